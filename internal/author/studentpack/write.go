package studentpack

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
)

// Files returns the pack's files, by their paths within it.
func (k *Pack) Files() []string { return slices.Sorted(maps.Keys(k.files)) }

// Write writes the pack into a folder that is new or empty, and loads it as a student would.
// If it fails, it removes what it wrote.
func (k *Pack) Write(dir string) (err error) {
	if err := k.checkPlace(dir); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	isNew := errors.Is(err, fs.ErrNotExist)
	if isNew {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return err
	}
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty, and what it holds would reach the students; name a new folder", dir)
	}
	defer func() {
		if err != nil {
			k.remove(dir, isNew)
		}
	}()
	for _, name := range k.Files() {
		if err := k.files[name].write(filepath.Join(dir, filepath.FromSlash(name))); err != nil {
			return err
		}
	}
	if err := k.load(dir); err != nil {
		return fmt.Errorf("the pack would not load, so none was written: %w", err)
	}
	return nil
}

func (k *Pack) remove(dir string, whole bool) {
	for name := range k.files {
		top, _, _ := strings.Cut(name, "/")
		_ = os.RemoveAll(filepath.Join(dir, top)) // the first error is the one to report
	}
	if whole {
		_ = os.Remove(dir)
	}
}

// checkPlace refuses a folder where the course would take the pack for a part of itself.
func (k *Pack) checkPlace(dir string) error {
	target := realPath(dir)
	for _, p := range k.problems {
		read := []string{"problems", "cases", "reference", "packages", "cases/" + p.ID, "reference/" + p.ID}
		for _, program := range append([]*problem.Program{p.Checker, p.Interactor}, p.Validators...) {
			if program != nil {
				read = append(read, program.Name)
			}
		}
		listed := slices.Concat(p.Modules, p.Starters)
		for _, suite := range p.Suites {
			listed = append(listed, suite.Files...)
		}
		for _, file := range listed {
			if folder, inFolder := strings.CutSuffix(file.Data.CoursePath(), "/"+file.Name); inFolder {
				read = append(read, folder)
			}
		}
		for _, name := range read {
			if p.Course.Dir != "" && within(target, realPath(p.Course.Path(name))) {
				return fmt.Errorf("%s is within %s, which the course reads; name a folder elsewhere",
					dir, path.Clean(name)+"/")
			}
		}
	}
	return nil
}

func (s source) write(name string) error {
	var from io.Reader = bytes.NewReader(s.data)
	if s.course != nil {
		file, err := s.course.FS.Open(s.name)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		from = file
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	to, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

func (k *Pack) load(dir string) error {
	course, err := problem.OpenCourse(dir)
	if err != nil {
		return err
	}
	for _, p := range k.problems {
		if !getsSpec(p) {
			continue
		}
		packed, err := course.Load(p.ID)
		if err != nil {
			return err
		}
		if want := len(p.Samples().Cases); len(packed.Cases) != want {
			return fmt.Errorf("%s has %d cases in it, and should have its %d samples", p.ID, len(packed.Cases), want)
		}
	}
	return nil
}
