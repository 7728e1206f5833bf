package main

import (
	"bytes"
	"context"
	"errors"
	"os"

	"github.com/judge/judge/internal/class/gradescope"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/util/files"
)

// gradescopeFile is where --gradescope writes, or "".
type gradescopeFile string

// isReplaceable reports whether it is an ordinary file, and not a link or a stream such as /dev/stdout.
func (g gradescopeFile) isReplaceable() bool {
	info, err := os.Lstat(string(g))
	return err == nil && info.Mode().IsRegular()
}

func (g gradescopeFile) save(view result.View) error {
	if g == "" {
		return nil
	}
	var content bytes.Buffer
	if err := gradescope.WriteResults(&content, view); err != nil {
		return err
	}
	// Replacing leaves a whole file whenever the judge is killed, but needs a folder that can be written.
	if g.isReplaceable() && files.Replace(string(g), content.Bytes()) == nil {
		return nil
	}
	return os.WriteFile(string(g), content.Bytes(), 0o644)
}

// around runs judge so that the file holds a result however that ends, and never an earlier one.
func (g gradescopeFile) around(ctx context.Context, judge func() error) error {
	failure := func(cause string) result.View {
		return result.View{Overall: result.Overall{Verdict: result.JE, Message: cause}}
	}
	if err := g.save(failure("The judge was stopped before it finished.")); err != nil {
		return err
	}
	err := judge()
	exit, isExit := errors.AsType[*exitError](err)
	isSaved := err == nil || isExit && exit.cause == nil
	// After a signal, the file has the points that were earned until then.
	if isSaved || ctx.Err() != nil {
		return err
	}
	return errors.Join(err, g.save(failure(err.Error())))
}
