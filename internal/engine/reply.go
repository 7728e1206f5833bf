package engine

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"

	"github.com/judge/judge/internal/language"
)

// replyState says whether a driver's reply can be used, or why not.
type replyState int

const (
	replyInvalid replyState = iota
	replyEmpty
	replyTooLarge
	replyValid
)

// callOutput is what a run of a function problem left behind.
type callOutput struct {
	state replyState
	reply language.Reply
	// prints is standard output, without the reply.
	prints *io.SectionReader
}

// readCall finds the driver's reply in a run and parses it, unless it is too large to hold in memory.
func (p *program) readCall(r *run, tooLarge func(size int64) bool) (call callOutput, err error) {
	onStdio := p.language.Calls.OnStdio
	call.prints = r.stdout.contents()
	encoded := r.reply.contents()
	if onStdio {
		call.prints, encoded, err = splitLastLine(call.prints)
		if err != nil {
			return call, err
		}
	}
	if tooLarge(encoded.Size()) {
		call.state = replyTooLarge
		return call, nil
	}
	data := make([]byte, encoded.Size())
	if _, err := io.ReadFull(encoded, data); err != nil {
		return call, err
	}
	call.reply, call.state = parseReply(data, onStdio)
	return call, nil
}

// parseReply decodes a reply. The public protocol, which built binaries speak, has fewer fields than a driver's.
func parseReply(data []byte, public bool) (language.Reply, replyState) {
	var reply language.Reply
	if len(data) == 0 {
		return reply, replyEmpty
	}
	if json.Unmarshal(data, &reply) != nil {
		return reply, replyInvalid
	}
	if public {
		// A struct with both fields and no omitempty prints a null beside its error.
		reply = language.Reply{Return: reply.Return, Error: reply.Error, Changed: reply.Changed}
	}
	if reply.Return != nil || reply.Error != nil || reply.Void || reply.Missing != nil || reply.Mismatch != "" {
		return reply, replyValid
	}
	return reply, replyInvalid
}

// printedByCall leaves out what a program printed before its function was called.
func (p *program) printedByCall(prints *io.SectionReader) (*io.SectionReader, error) {
	if p.language.Calls.OnStdio {
		return prints, nil
	}
	start, err := afterMarker(prints)
	if err != nil {
		return nil, err
	}
	return io.NewSectionReader(prints, start, prints.Size()-start), nil
}

// afterMarker returns where the output of the call itself starts, or 0 if that is not marked.
func afterMarker(prints *io.SectionReader) (int64, error) {
	reader := bufio.NewReader(io.NewSectionReader(prints, 0, prints.Size()))
	for offset := int64(0); ; offset++ {
		next, err := reader.Peek(len(language.CallMarker))
		switch {
		case errors.Is(err, io.EOF):
			return 0, nil
		case err != nil:
			return 0, err
		case string(next) == language.CallMarker:
			return offset + int64(len(next)), nil
		}
		_, _ = reader.Discard(1) // it has just been seen
	}
}
