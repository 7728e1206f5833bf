package engine

import (
	"encoding/json"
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
	returned := reply.Return != nil || reply.Void || reply.Made
	if returned || reply.Error != nil || reply.Missing != nil || reply.Mismatch != "" {
		return reply, replyValid
	}
	return reply, replyInvalid
}

// printedByCall leaves out what a program printed before its function was called. A step's prints have no marker left.
func (p *program) printedByCall(prints *io.SectionReader) (*io.SectionReader, error) {
	if p.language.Calls.OnStdio {
		return prints, nil
	}
	parts, err := splitAtMarkers(prints, 1)
	if len(parts) == 0 {
		return prints, err
	}
	return parts[0].of(prints), nil
}
