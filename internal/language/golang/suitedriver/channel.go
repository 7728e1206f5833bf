// Package suitedriver is linked into each Go suite, and tells the judge of every test's start and end. The judge
// compiles the toolchain's own testing package with calls to it added, so it must not import that package.
// It keeps to Go 1.18, since it is compiled by the user's toolchain. A submission cannot import it.
package suitedriver

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"syscall"
)

const eventFD, requestFD = 3, 4

// judgeFlag is the first argument when the judge starts the program. The file of statements and the folder of the
// first package follow it. A test may start its own program again, and that then runs as it would under go test.
const judgeFlag = "-judge"

// The outcomes are those of language.Outcome.
const passed, failed, crashed, skipped = "passed", "failed", "crashed", "skipped"

// event is a language.TestEvent.
type event map[string]any

var (
	isActive bool
	token    string
	skip     = map[string]bool{}
	// workFolder is the folder that the program was started in.
	workFolder string
	// programName is os.Args[0], as it was before any code of the submission ran.
	programName string
)

// descriptor is read and written without an os.File, whose finalizer could close it.
type descriptor int

func (d descriptor) Read(data []byte) (int, error) {
	for {
		n, err := syscall.Read(int(d), data)
		if n > 0 {
			return n, nil
		}
		if err != syscall.EINTR {
			return 0, syscall.EPIPE
		}
	}
}

func (d descriptor) writeAll(data []byte) error {
	for len(data) > 0 {
		n, err := syscall.Write(int(d), data)
		if err == nil {
			data = data[n:]
		} else if err != syscall.EINTR {
			return err
		}
	}
	return nil
}

// Every package of the submission is made to import this one, so this runs before their variables are set.
func init() {
	if len(os.Args) != 4 || os.Args[1] != judgeFlag {
		return
	}
	isActive = true
	programName = os.Args[0]
	statementsPath = os.Args[2]
	firstFolder := os.Args[3]
	os.Args = []string{programName}

	// A program that a test starts must not inherit the channel.
	syscall.CloseOnExec(eventFD)
	syscall.CloseOnExec(requestFD)
	readRequest()

	var err error
	workFolder, err = os.Getwd()
	check(err)
	check(os.Chdir(firstFolder))
}

func readRequest() {
	line, err := bufio.NewReader(descriptor(requestFD)).ReadBytes('\n')
	check(err)
	var request struct {
		Token string
		Skip  []string
	}
	check(json.Unmarshal(line, &request))
	token = request.Token
	for _, name := range request.Skip {
		skip[name] = true
	}
}

// send reports an event, and waits until the judge has measured. The caller holds the lock.
func send(e event) {
	data, err := json.Marshal(e)
	check(err)
	check(descriptor(eventFD).writeAll([]byte("\n" + token + string(data) + "\n")))
	_, err = descriptor(requestFD).Read(make([]byte, 1))
	check(err)
}

// check ends the program if the driver cannot do its job. A panic could be recovered from.
func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "The tests cannot go on:", err)
		os.Exit(1)
	}
}
