// Package driver is linked into each Go submission, and makes the calls of one
// case. It imports little, since every import lengthens every link, and it
// keeps to Go 1.18, since it is compiled by the user's toolchain. Its entry
// points are not inlined, which would compile them again for each submission.
package driver

import (
	"strconv"
	"syscall"
)

const replyFD, requestFD = 3, 4

// step is one call of a script.
type step struct {
	// object is the name of the receiver, and makes the name for the result. Either may be empty.
	object, makes string
	args          []any
}

// Entry is one function, constructor or method of the problem. It answers a step, and says whether more can follow.
type Entry func(s step) (reply []byte, goOn bool)

// These two are those of language.Script.
var (
	marker    []byte
	mostItems int
)

// Serve reads a request, writes the replies and exits. The request is [marker, most items], followed by
// [index of the entry, object, makes, [every argument]] for each call.
//
//go:noinline
func Serve(entries ...Entry) {
	// Goroutines that run during init are tied to a thread, which makes channels slow.
	go func() {
		// This is also reached if the submission ends the goroutine.
		defer syscall.Exit(0)
		follow(&parser{text: string(readRequest())}, entries)
	}()
	select {}
}

func follow(request *parser, entries []Entry) {
	settings := request.value().([]any)
	marker = []byte(settings[0].(string))
	mostItems, _ = strconv.Atoi(string(settings[1].(number)))
	for request.at < len(request.text) {
		call := request.value().([]any)
		index, _ := strconv.Atoi(string(call[0].(number)))
		reply, goOn := entries[index](step{object: call[1].(string), makes: call[2].(string), args: call[3].([]any)})
		if reply != nil {
			write(replyFD, append(reply, '\n'))
		}
		if !goOn {
			return
		}
	}
}

func write(fd int, data []byte) {
	for len(data) > 0 {
		n, err := syscall.Write(fd, data)
		if err == nil {
			data = data[n:]
		} else if err != syscall.EINTR {
			return
		}
	}
}

func readRequest() []byte {
	data := make([]byte, 0, 4096)
	for {
		n, err := syscall.Read(requestFD, data[len(data):cap(data)])
		if err == syscall.EINTR {
			continue
		}
		if n <= 0 {
			return data
		}
		data = data[:len(data)+n]
		if len(data) == cap(data) {
			data = append(data, 0)[:len(data)]
		}
	}
}

// Missing stands for something that is not there. Found has the names that are, with spaces between.
//
//go:noinline
func Missing(found string) Entry {
	return func(step) ([]byte, bool) { return missingReply(found), false }
}

func missingReply(found string) []byte {
	reply := []byte(`{"missing":[`)
	for start, i := 0, 1; i <= len(found); i++ {
		if i == len(found) || found[i] == ' ' {
			reply = appendString(separate(reply), found[start:i])
			start = i + 1
		}
	}
	return append(reply, "]}"...)
}

// Mismatch stands for something that is there, but that no call can use.
//
//go:noinline
func Mismatch(reason string) Entry {
	return func(step) ([]byte, bool) { return mismatchReply(reason), false }
}

func mismatchReply(reason string) []byte {
	return append(appendString([]byte(`{"mismatch":`), reason), '}')
}
