package problem

import (
	"io"
	"strings"

	"golang.org/x/text/transform"

	"github.com/judge/judge/internal/util/text"
)

// Data is a case's input or output. One that is in a file is not read until it is used.
type Data struct {
	// Size is in bytes, as stored.
	Size    int64
	literal string
	course  *Course
	name    string
}

// Literal returns data that is held in memory.
func Literal(s string) Data { return Data{Size: int64(len(s)), literal: s} }

// Contents is open data.
type Contents struct {
	*io.SectionReader
	file io.Closer
}

// Close releases the file, if there is one.
func (c Contents) Close() error {
	if c.file == nil {
		return nil
	}
	return c.file.Close()
}

// Open returns the data as stored if raw is set, and else as UTF-8 with no byte order mark.
func (d Data) Open(raw bool) (Contents, error) {
	if d.course == nil {
		return Contents{SectionReader: io.NewSectionReader(strings.NewReader(d.literal), 0, d.Size)}, nil
	}
	file, err := d.course.FS.Open(d.name)
	if err != nil {
		return Contents{}, d.course.fileError(d.name, err)
	}
	// The file may have been edited since the problem was loaded.
	if info, err := file.Stat(); err == nil {
		d.Size = info.Size()
	}
	head := make([]byte, len(text.BOM))
	random, seekable := file.(io.ReaderAt)
	if seekable && !raw {
		_, _ = random.ReadAt(head, 0) // a failing file fails again when it is read
	}
	if seekable && !text.IsUTF16(head) {
		skip := int64(len(head) - len(text.StripBOM(head)))
		return Contents{io.NewSectionReader(random, skip, d.Size-skip), file}, nil
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(file)
	if err != nil {
		return Contents{}, d.course.fileError(d.name, err)
	}
	if !raw {
		data = text.StripBOM(data)
	}
	return Literal(string(data)).Open(true)
}

// Bytes returns all of the data, as stored.
func (d Data) Bytes() ([]byte, error) {
	contents, err := d.Open(true)
	if err != nil {
		return nil, err
	}
	defer contents.Close()
	return io.ReadAll(contents)
}

// Head returns the start of the data, to show.
func (d Data) Head(limit int) (string, error) {
	contents, err := d.Open(false)
	if err != nil {
		return "", err
	}
	defer func() { _ = contents.Close() }()
	head, err := io.ReadAll(io.LimitReader(contents, int64(limit)+1))
	return strings.ReplaceAll(text.Clip(string(head), limit), "\r\n", "\n"), err
}

// OpenInput returns what a submission reads in a case: text with LF line ends
// and a last newline, unless the spec sets raw_input.
func (p *Problem) OpenInput(c *Case) (io.ReadCloser, error) {
	contents, err := c.Input.Open(p.RawInput)
	if err != nil || p.RawInput {
		return contents, err
	}
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(contents, &lineEnds{}), contents}, nil
}

// lineEnds turns CRLF and a lone CR into LF, and ends the last line.
type lineEnds struct {
	inLine, afterCR bool
}

func (t *lineEnds) Reset() { *t = lineEnds{} }

func (t *lineEnds) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for ; read < len(src); read++ {
		c := src[read]
		if c == '\n' && t.afterCR {
			t.afterCR = false
			continue
		}
		if written == len(dst) {
			return written, read, transform.ErrShortDst
		}
		t.afterCR = c == '\r'
		if t.afterCR {
			c = '\n'
		}
		dst[written] = c
		t.inLine = c != '\n'
		written++
	}
	if atEOF && t.inLine {
		if copy(dst[written:], "\n") == 0 {
			return written, read, transform.ErrShortDst
		}
		written++
		t.inLine = false
	}
	return written, read, nil
}
