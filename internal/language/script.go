package language

import (
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// Script is what a driver must do in one process: one call, or the steps of a case. It has nothing of the answers.
//
// For each call in turn, the driver flushes standard output and writes Marker to it, makes the call, and writes a Reply
// and a newline. It writes that at once, so that the judge can tell in which step a program crashed or was stopped.
// It goes on after an error, and an object whose method raised one lives on. It ends, with status 0, after the last
// call, after a reply of Missing or Mismatch, and before a call that needs an object which was never made.
type Script struct {
	Calls []*problem.Call
	// Marker is CallMarker, or is empty where nobody needs to know which call printed what.
	Marker string
	// MostItems is how many items a driver takes from an iterable before it reports it as endless.
	MostItems int
}

// NamedScript is the public form of a script, which built binaries read: a line for each call.
func NamedScript(_ *problem.Problem, script Script) []byte {
	var lines []byte
	for _, call := range script.Calls {
		lines = append(lines, NamedRequest(call)...)
	}
	return lines
}

// NamedRequest is the public form of a call, which built binaries and checkers read.
func NamedRequest(call *problem.Call) []byte {
	line := []byte{'{'}
	member := func(key string, v value.Value) {
		isFirst := line[len(line)-1] == '{'
		if !isFirst {
			line = append(line, ',')
		}
		line = value.AppendJSON(line, key)
		line = append(line, ':')
		line = value.AppendJSON(line, v)
	}
	f := call.Function
	if call.Object != "" {
		member("object", call.Object)
	}
	if f.IsConstructor() {
		member("new", f.Name)
	} else {
		member("call", f.Name)
	}
	if call.Makes != "" {
		member("as", call.Makes)
	}
	line = append(line, `,"args":{`...)
	for i, arg := range call.Arguments() {
		member(f.Params[i].Name, arg)
	}
	return append(line, "}}\n"...)
}
