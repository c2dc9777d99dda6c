package jsonfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

const byteOrderMark = '\ufeff'

type scanner struct {
	File
	in   *bufio.Reader
	line int
	buf  []byte

	inArray    bool
	afterFence bool // a code fence has closed since the last object
	// These have been noted.
	skipped, garbled bool
}

func (s *scanner) scan() error {
	for {
		r, _, err := s.in.ReadRune()
		switch {
		case err != nil:
		case len(s.Lines) > maxLines:
			err = fmt.Errorf("it has more than the limit of %d lines", maxLines)
		case r == '\n':
			s.line++
		case unicode.IsSpace(r), r == byteOrderMark, r == ',' && s.inArray:
		case r == ']' && s.inArray:
			s.inArray = false
		case r == '[' && !s.inArray && s.opensArray():
			s.inArray = true
		case r == '{':
			err = s.object()
		default:
			err = s.text(r)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// opensArray tells "[{…" from a title in brackets.
func (s *scanner) opensArray() bool {
	ahead, _ := s.in.Peek(sniffBytes)
	ahead = bytes.TrimSpace(ahead)
	return len(ahead) > 0 && (ahead[0] == '{' || ahead[0] == ']')
}

// object reads on from an opening brace to the one that closes it. An object
// that is broken ends with its line, so that it cannot swallow those after it.
func (s *scanner) object() error {
	first := s.line
	depth := 1
	inString := false
	escaped := false
	s.buf = append(s.buf[:0], '{')
	for depth > 0 {
		if inString && !escaped {
			s.skim()
		}
		c, err := s.in.ReadByte()
		if err != nil {
			return s.cutOff(err)
		}
		s.buf = append(s.buf, c)
		if len(s.buf) > chain.MaxLineBytes {
			return tooLong(first)
		}
		switch {
		case c == '\n':
			s.line++
			if next, _ := s.in.Peek(1); inString || len(next) == 0 || next[0] == '{' || next[0] == '`' {
				depth = 0
			}
		case inString:
			inString = escaped || c != '"'
			escaped = !escaped && c == '\\'
		case c == '"':
			inString = true
		case c == '}' || c == ']':
			depth--
		case c == '{' || c == '[':
			depth++
			if depth > maxDepth {
				return fmt.Errorf("line %d is nested deeper than the limit of %d", s.line, maxDepth)
			}
		}
	}
	s.keep(first)
	return nil
}

// skim takes the plain run at the start of a string, which is most of a chain file.
func (s *scanner) skim() {
	ahead, _ := s.in.Peek(s.in.Buffered())
	n := slices.IndexFunc(ahead, func(c byte) bool { return c == '"' || c == '\\' || c == '\n' })
	if n > 0 {
		s.buf = append(s.buf, ahead[:n]...)
		_, _ = s.in.Discard(n) // they are buffered
	}
}

// text reads a line that is no object.
func (s *scanner) text(first rune) error {
	s.buf = utf8.AppendRune(s.buf[:0], first)
	var end error
	for end == nil {
		var next []byte
		next, end = s.in.Peek(1)
		if end != nil || next[0] == '\n' || next[0] == '\r' {
			break
		}
		s.buf = append(s.buf, next[0])
		if len(s.buf) > chain.MaxLineBytes {
			return tooLong(s.line)
		}
		_, end = s.in.Discard(1)
	}

	fence := bytes.HasPrefix(s.buf, []byte("```")) || bytes.HasPrefix(s.buf, []byte("~~~"))
	remains := bytes.Contains(s.buf, []byte(`":`)) // of an object
	s.afterFence = s.afterFence || fence
	switch {
	case !remains && (len(s.Lines) == 0 || s.afterFence):
		if !s.skipped {
			s.Notes = append(s.Notes, fmt.Sprintf("Text around the JSON, such as line %d, was skipped.", s.line))
		}
		s.skipped = true
	case end != nil:
		return s.cutOff(end)
	default:
		s.keep(s.line)
	}
	return end
}

func (s *scanner) keep(line int) {
	if !s.garbled && bytes.ContainsRune(s.buf, utf8.RuneError) {
		s.garbled = true
		s.Notes = append(s.Notes, fmt.Sprintf("What begins on line %d is not UTF-8. "+
			"If the file was saved again as ANSI, use the original.", line))
	}
	s.Lines = append(s.Lines, chain.Line{Number: line, Data: slices.Clone(s.buf)})
	s.afterFence = false
}

func (s *scanner) cutOff(err error) error {
	if errors.Is(err, io.EOF) {
		s.CutOff = true
		s.Notes = append(s.Notes, fmt.Sprintf("The last line (%d) is cut off, as after a crash, and was left out.", s.line))
	}
	return err
}

func tooLong(line int) error {
	return fmt.Errorf("what begins on line %d is longer than the limit of %d KiB", line, chain.MaxLineBytes>>10)
}
