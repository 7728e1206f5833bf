package problem

import (
	"strconv"

	"github.com/judge/judge/internal/util/yamlnode"
)

// ExitStatus is what a case expects a program to end with: a number from 0 to 255, or AnyFailure.
type ExitStatus int

// AnyFailure stands for every status but 0.
const AnyFailure ExitStatus = -1

const highestExitStatus = 255

// Allows reports whether a program may end with a status.
func (s ExitStatus) Allows(status int) bool {
	if s == AnyFailure {
		return status != 0
	}
	return status == int(s)
}

// String writes the status as a spec does.
func (s ExitStatus) String() string {
	if s == AnyFailure {
		return "nonzero"
	}
	return strconv.Itoa(int(s))
}

// Phrase is how a message speaks of the status.
func (s ExitStatus) Phrase() string {
	if s == AnyFailure {
		return "any exit status but 0"
	}
	return "exit status " + s.String()
}

// readExit returns nil if the node is absent.
func readExit(n yamlnode.Node) *ExitStatus {
	if !n.Exists() {
		return nil
	}
	const what = "an exit status from 0 to 255, or nonzero"
	written := n.Scalar(what)
	if written == AnyFailure.String() {
		return new(AnyFailure)
	}
	status, err := strconv.Atoi(written)
	if err != nil || status < 0 || status > highestExitStatus {
		n.Expected(what)
	}
	return new(ExitStatus(status))
}
