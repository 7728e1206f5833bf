package engine

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// excerptHalf is how much an excerpt keeps of each end.
const excerptHalf = 16 << 10

// excerpt keeps the start and the end of what is written to it.
type excerpt struct {
	head, tail []byte
	size       int64
}

func (e *excerpt) Write(p []byte) (int, error) {
	e.size += int64(len(p))
	n := min(len(p), excerptHalf-len(e.head))
	e.head = append(e.head, p[:n]...)
	e.tail = append(e.tail, p[max(n, len(p)-excerptHalf):]...)
	if extra := len(e.tail) - excerptHalf; extra > 0 {
		e.tail = append(e.tail[:0], e.tail[extra:]...)
	}
	return len(p), nil
}

func (e *excerpt) String() string {
	if dropped := e.size - int64(len(e.head)+len(e.tail)); dropped > 0 {
		return fmt.Sprintf("%s\n… %d bytes left out …\n%s", e.head, dropped, e.tail)
	}
	return string(e.head) + string(e.tail)
}

// spoolMemory is how much a spool holds before it moves to disk.
const spoolMemory = 256 << 10

// spool keeps all that is written to it, with the judge's memory flat.
type spool struct {
	dir  string
	data []byte
	file *os.File
	size int64
}

func (s *spool) Write(p []byte) (n int, err error) {
	s.size += int64(len(p))
	if s.size <= spoolMemory {
		s.data = append(s.data, p...)
		return len(p), nil
	}
	if s.file == nil {
		if s.file, err = os.CreateTemp(s.dir, "output-"); err != nil {
			return 0, err
		}
		if err := os.Remove(s.file.Name()); err != nil {
			return 0, err
		}
		if _, err := s.file.Write(s.data); err != nil {
			return 0, err
		}
	}
	return s.file.Write(p)
}

func (s *spool) contents() *io.SectionReader {
	if s.file != nil {
		return io.NewSectionReader(s.file, 0, s.size)
	}
	return io.NewSectionReader(bytes.NewReader(s.data), 0, s.size)
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
	}
}

// splitLastLine returns the last line that is not blank, and all before it.
func splitLastLine(r *io.SectionReader) (before, line *io.SectionReader, err error) {
	buffer := make([]byte, min(r.Size(), 64<<10))
	start := r.Size()
	end := int64(0)
	for start > 0 {
		chunk := buffer[:min(start, int64(len(buffer)))]
		start -= int64(len(chunk))
		if n, err := r.ReadAt(chunk, start); n < len(chunk) {
			return nil, nil, err
		}
		if end == 0 {
			chunk = bytes.TrimRight(chunk, " \t\r\n")
			if len(chunk) > 0 {
				end = start + int64(len(chunk))
			}
		}
		if i := bytes.LastIndexByte(chunk, '\n'); i >= 0 {
			start += int64(i) + 1
			break
		}
	}
	return io.NewSectionReader(r, 0, start), io.NewSectionReader(r, start, end-start), nil
}
