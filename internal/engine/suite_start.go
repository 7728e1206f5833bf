package engine

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
)

// streamTo passes what is printed to whichever test is current.
type streamTo func() *excerpt

func (s streamTo) Write(p []byte) (int, error) { return s().Write(p) }

// startRunner runs a suite's runner once, to its end or to a limit, and fills in the record.
// The processes of a runner that has one for each file count as one.
func (p *program) startRunner(ctx context.Context, r *runnerProcess, skip []string, patience time.Duration) error {
	for {
		r.restartWithout = ""
		if err := p.startProcess(ctx, r, skip, patience); err != nil {
			return err
		}
		if r.restartWithout == "" || !r.last.OK() || slices.Contains(skip, r.restartWithout) {
			return nil
		}
		skip = append(slices.Clone(skip), r.restartWithout)
	}
}

func (p *program) startProcess(ctx context.Context, r *runnerProcess, skip []string, patience time.Duration) error {
	release, err := p.engine.occupy(ctx)
	if err != nil {
		return err
	}
	defer release()
	box, err := p.pool.Get()
	if err != nil {
		return fmt.Errorf("cannot run the tests: %w", err)
	}
	defer box.Close()
	if err := p.layOutSuite(box); err != nil {
		return fmt.Errorf("cannot lay out the tests: %w", err)
	}
	token := rand.Text()
	request, err := json.Marshal(language.SuiteRequest{Token: token, Skip: append([]string{}, skip...)})
	if err != nil {
		return err
	}
	r.workPath = box.WorkPath()
	r.last, err = box.Run(ctx, sandbox.Command{
		Args:     p.args,
		Stdout:   streamTo(func() *excerpt { return &r.current().stdout }),
		Stderr:   streamTo(func() *excerpt { return &r.current().stderr }),
		Laps:     &sandbox.Laps{Request: append(request, '\n'), Prefix: token, First: r.allowance(), OnLap: r.onLap},
		Patience: patience,
	})
	if err != nil {
		return fmt.Errorf("cannot run the tests: %w", err)
	}
	r.charge(sandbox.Lap{Usage: sandbox.Usage{CPU: r.last.CPU, Wall: r.last.Wall}})
	if r.statusCounts && r.last.ExitCode > 0 && r.last.Breaches == 0 {
		said := fmt.Sprintf("The tests passed, but a check after them failed, with exit status %d.", r.last.ExitCode)
		r.end(&language.TestEvent{Outcome: language.TestFailed, Message: said})
	}
	return nil
}

// layOutSuite fills a work folder with what the build has for it, and with the files that the spec gives every case.
func (p *program) layOutSuite(box *sandbox.Box) error {
	work := os.DirFS(filepath.Join(p.build.Dir, strings.TrimSuffix(language.WorkFolder, "/")))
	err := fs.WalkDir(work, ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "." && errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := work.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		return box.WriteFile(name, file)
	})
	for _, file := range p.problem.Blank.Files {
		err = errors.Join(err, provide(box, file.Name, file.Data, true))
	}
	return err
}
