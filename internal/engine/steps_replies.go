package engine

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// span is a part of a run's output, from its start to just before its end.
type span struct{ start, end int64 }

func (s span) of(r *io.SectionReader) *io.SectionReader {
	return io.NewSectionReader(r, s.start, s.end-s.start)
}

// stepAnswers is what a run of a case with steps left behind.
type stepAnswers struct {
	// calls has an entry for each step that was answered, in order. Only the last can be too large.
	calls []callOutput
	// prints has what each step printed, as far as that is known. It may be longer or shorter than calls.
	prints []span
	stdout *io.SectionReader
	// onStdio says that the replies are in stdout, between the prints.
	onStdio bool
}

// readSteps finds the replies to a case's steps, and what each step printed.
func (p *program) readSteps(c *problem.Case, r *run, tooLarge func(step int, size int64) bool) (stepAnswers, error) {
	a := stepAnswers{stdout: r.stdout.contents(), onStdio: p.language.Calls.OnStdio}
	replies := r.reply.contents()
	if a.onStdio {
		replies = a.stdout
	}
	var afterReply int64
	err := eachLine(replies, func(line span) (more bool, err error) {
		if a.onStdio && !startsAsReply(line.of(replies)) {
			return true, nil
		}
		call, err := readStepReply(line.of(replies), a.onStdio, tooLarge(len(a.calls), line.end-line.start))
		if call.state != replyValid && call.state != replyTooLarge {
			// In a built binary's output, any other line is a print. A driver's was cut short by a crash.
			return a.onStdio, err
		}
		if a.onStdio {
			a.prints = append(a.prints, span{afterReply, line.start})
			afterReply = line.end
		}
		a.calls = append(a.calls, call)
		return call.state == replyValid && len(a.calls) < len(c.Steps), err
	})
	if err != nil {
		return a, err
	}
	if a.onStdio {
		a.prints = append(a.prints, span{afterReply, a.stdout.Size()})
	} else {
		a.prints, err = splitAtMarkers(a.stdout, len(c.Steps))
	}
	if err != nil {
		return a, err
	}
	for i := range a.calls {
		a.calls[i].prints = span{}.of(a.stdout)
		if i < len(a.prints) {
			a.calls[i].prints = a.prints[i].of(a.stdout)
		}
	}
	return a, nil
}

// startsAsReply keeps a long line of prints from being taken for a reply that is too large.
func startsAsReply(line *io.SectionReader) bool {
	const longestIndent = 100
	return strings.HasPrefix(strings.TrimSpace(head(line, longestIndent)), "{")
}

func readStepReply(line *io.SectionReader, public, tooLarge bool) (call callOutput, err error) {
	if tooLarge {
		call.state = replyTooLarge
		return call, nil
	}
	data := make([]byte, line.Size())
	if _, err := io.ReadFull(line, data); err != nil {
		return call, err
	}
	call.reply, call.state = parseReply(bytes.TrimSpace(data), public)
	return call, nil
}

// printedSize returns the size of standard output, less the replies or the markers in it.
func (a stepAnswers) printedSize() (size int64) {
	if !a.onStdio {
		return a.stdout.Size() - int64(len(a.prints)*len(language.CallMarker))
	}
	for _, part := range a.prints {
		size += part.end - part.start
	}
	return size
}

// printedUpTo returns what was printed until the end of a step, to be shown.
func (a stepAnswers) printedUpTo(step int) *io.SectionReader {
	if !a.onStdio {
		end := a.stdout.Size()
		if step < len(a.prints) {
			end = a.prints[step].end
		}
		return io.NewSectionReader(a.stdout, 0, end)
	}
	var printed []byte
	for _, part := range a.prints[:min(step+1, len(a.prints))] {
		if len(printed) < shownCase {
			printed = append(printed, bytes.TrimLeft([]byte(head(part.of(a.stdout), shownPrints)), "\n")...)
		}
	}
	return io.NewSectionReader(bytes.NewReader(printed), 0, int64(len(printed)))
}

// eachLine visits each line with its newline, until told to stop. It holds no line in memory.
func eachLine(r *io.SectionReader, visit func(line span) (more bool, err error)) error {
	reader := bufio.NewReader(io.NewSectionReader(r, 0, r.Size()))
	var line span
	for {
		chunk, err := reader.ReadSlice('\n')
		line.end += int64(len(chunk))
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if line.start == line.end {
			return nil
		}
		more, err := visit(line)
		if !more || err != nil {
			return err
		}
		line.start = line.end
	}
}

// splitAtMarkers returns what follows each marker, up to the next one. The last part runs to the end.
func splitAtMarkers(prints *io.SectionReader, most int) ([]span, error) {
	var parts []span
	reader := bufio.NewReader(io.NewSectionReader(prints, 0, prints.Size()))
	for offset := int64(0); len(parts) < most; {
		next, err := reader.Peek(len(language.CallMarker))
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		length := 1
		if string(next) == language.CallMarker {
			length = len(next)
			if len(parts) > 0 {
				parts[len(parts)-1].end = offset
			}
			parts = append(parts, span{offset + int64(length), prints.Size()})
		}
		_, _ = reader.Discard(length) // it has just been seen
		offset += int64(length)
	}
	return parts, nil
}
