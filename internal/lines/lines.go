// Package lines reads what a person types or a program writes, a line at a time.
package lines

import (
	"bufio"
	"io"
	"strings"
)

// MaxBytes is where a line is cut.
const MaxBytes = 4096

// Read starts reading, and closes the channel at the end of the input, or when it cannot be read.
func Read(r io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		reader := bufio.NewReaderSize(r, MaxBytes)
		for {
			start, more, err := reader.ReadLine()
			if err != nil {
				return
			}
			line := strings.TrimPrefix(string(start), "\ufeff") // Windows puts one before a file or a pipe
			for more {
				_, more, _ = reader.ReadLine() // an error ends the line, and comes again at the next
			}
			lines <- line
		}
	}()
	return lines
}
