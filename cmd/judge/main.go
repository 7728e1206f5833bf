// Command judge runs solutions against a problem's cases, under limits, and
// gives each a verdict. See "judge help".
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/judge/judge/internal/util/text"
)

// The exit statuses.
const (
	exitAccepted    = 0
	exitNotAccepted = 1
	exitUsage       = 2
	exitJudgeFailed = 3
	exitInterrupted = 130
)

// exitError ends the program with a status. Its cause may be nil, if that has been shown already.
// Any other error is wrong usage.
type exitError struct {
	status int
	cause  error
}

func (e *exitError) Error() string { return fmt.Sprint(e.cause) }

func exitWith(status int) error {
	if status == exitAccepted {
		return nil
	}
	return &exitError{status: status}
}

func judgeFailed(cause error) error {
	if cause == nil {
		return nil
	}
	return &exitError{exitJudgeFailed, cause}
}

func complain(err error) { fmt.Fprintln(os.Stderr, "judge:", text.Printable(err.Error())) }

func main() {
	putOffFirstCollection()
	os.Exit(execute())
}

// putOffFirstCollection lets the heap reach 32 MiB before the collector first runs. Most commands end before that.
func putOffFirstCollection() {
	usual := debug.SetGCPercent(800)
	garbage := new(*byte)
	runtime.AddCleanup(garbage, func(percent int) { debug.SetGCPercent(percent) }, usual)
}

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends it at once
	err := newRootCommand().ExecuteContext(ctx)
	status := exitUsage
	if exit, ok := errors.AsType[*exitError](err); ok {
		status, err = exit.status, exit.cause
	} else if err == nil {
		return exitAccepted
	}
	if ctx.Err() != nil {
		status = exitInterrupted
		err = errors.New("interrupted")
	}
	if err != nil {
		complain(err)
	}
	return status
}
