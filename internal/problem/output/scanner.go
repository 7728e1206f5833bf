package output

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"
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

// scanner reads tokens, each with the white space before it. A token of more
// than chunkSize characters comes in parts.
type scanner struct {
	source *io.SectionReader
	reader *bufio.Reader
	mode   Mode
	offset int64 // of the next byte
	space  space
	token  []byte // empty at the end
	cut    bool   // more of the token follows
	sawLF  bool   // in this space; where there is none, a CR ends a line
	// spaceStart is the offset of the space, and indentStart that of its part after the last line end.
	spaceStart, indentStart int64
}

func newScanner(source *io.SectionReader, start int64, mode Mode) *scanner {
	rest := io.NewSectionReader(source, start, source.Size()-start)
	reader := bufio.NewReaderSize(rest, int(min(rest.Size(), chunkSize)))
	return &scanner{source: source, reader: reader, mode: mode, offset: start}
}

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

func (s *scanner) next() error {
	s.space = space{continued: s.cut}
	s.token = s.token[:0]
	s.cut = false
	s.sawLF = false
	s.spaceStart = s.offset
	s.indentStart = s.offset
	for characters := 0; ; s.offset++ {
		c, err := s.reader.ReadByte()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case !isSpace(c):
			// Parts end between characters, so that they can be compared in any case.
			if utf8.RuneStart(c) {
				characters++
			}
			s.cut = characters > chunkSize || len(s.token) == utf8.UTFMax*chunkSize
			if s.cut {
				return s.reader.UnreadByte()
			}
			s.token = append(s.token, c)
		case len(s.token) > 0:
			return s.reader.UnreadByte()
		default:
			s.addSpace(c)
		}
	}
}

// isPart reports whether the token is only a part of a long one.
func (s *scanner) isPart() bool { return s.cut || s.space.continued }

func (s *scanner) addSpace(c byte) {
	const fnvPrime = 1099511628211
	switch {
	case s.mode == Tokens:
	case s.mode == Lines && c == '\n' && !s.sawLF:
		s.space, s.sawLF = space{newlines: 1}, true
		s.indentStart = s.offset + 1
	case s.mode == Lines && (c == '\n' || c == '\r' && !s.sawLF):
		s.space = space{newlines: s.space.newlines + 1}
		s.indentStart = s.offset + 1
	default:
		s.space.hash = (s.space.hash ^ uint64(c)) * fnvPrime
	}
}

// tokenOffset returns where the current token starts.
func (s *scanner) tokenOffset() int64 { return s.offset - int64(len(s.token)) }
