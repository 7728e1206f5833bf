package output

import (
	"bufio"
	"errors"
	"io"
)

const chunkSize = 64 << 10

// space stands for a run of white space of any length. Runs that the mode
// takes for equal have equal values.
type space struct {
	newlines int64
	hash     uint64
	// continued marks no space at all: the token is the next part of a long one.
	continued bool
}

// scanner reads tokens, each with the white space before it. A token that is
// longer than a chunk comes in parts.
type scanner struct {
	source *io.SectionReader
	reader *bufio.Reader
	mode   Mode
	offset int64 // of the next byte
	space  space
	token  []byte // empty at the end
}

func newScanner(source *io.SectionReader, start int64, mode Mode) *scanner {
	rest := io.NewSectionReader(source, start, source.Size()-start)
	return &scanner{source: source, reader: bufio.NewReaderSize(rest, int(min(rest.Size(), chunkSize))), mode: mode, offset: start}
}

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

func (s *scanner) next() error {
	s.space, s.token = space{continued: len(s.token) == chunkSize}, s.token[:0]
	for len(s.token) < chunkSize {
		c, err := s.reader.ReadByte()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case !isSpace(c):
			s.token = append(s.token, c)
		case len(s.token) > 0:
			return s.reader.UnreadByte()
		default:
			s.addSpace(c)
		}
		s.offset++
	}
	return nil
}

func (s *scanner) addSpace(c byte) {
	const fnvPrime = 1099511628211
	s.space.continued = false
	switch {
	case s.mode == Tokens:
	case s.mode == Lines && c == '\n':
		s.space = space{newlines: s.space.newlines + 1}
	default:
		s.space.hash = (s.space.hash ^ uint64(c)) * fnvPrime
	}
}

// tokenOffset returns where the current token starts.
func (s *scanner) tokenOffset() int64 { return s.offset - int64(len(s.token)) }
