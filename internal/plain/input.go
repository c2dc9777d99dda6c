package plain

import (
	"bufio"
	"context"
	"io"
	"strings"
)

const maxLineBytes = 4096

// Input is the lines that a player types.
type Input struct {
	lines chan string
	// live says that a person is typing, and not a script. A person may speak at
	// any time, while a script's next line waits for the next question.
	live bool
}

// NewInput starts reading. A line that is too long is cut.
func NewInput(r io.Reader, live bool) *Input {
	in := &Input{make(chan string), live}
	go func() {
		defer close(in.lines)
		reader := bufio.NewReaderSize(r, maxLineBytes)
		for {
			start, more, err := reader.ReadLine()
			line := string(start)
			for more && err == nil {
				_, more, err = reader.ReadLine()
			}
			if err != nil {
				return
			}
			in.lines <- strings.TrimSpace(line)
		}
	}()
	return in
}

// Line waits for the next line, and reports false if there will be none.
func (in *Input) Line(ctx context.Context) (string, bool) {
	select {
	case line, ok := <-in.lines:
		return line, ok
	case <-ctx.Done():
		return "", false
	}
}
