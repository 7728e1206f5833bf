package kattis

import (
	"context"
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

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
)

// fileCopy is a file of the package. In source, constants are filled in.
type fileCopy struct {
	from     string
	isSource bool
}

func (im *importer) specFile() string { return "problems/" + im.ID + ".yaml" }

func (im *importer) packagePath(name string) string { return path.Join("packages", im.ID, name) }

func (im *importer) copyData(file string) *fileRef {
	im.copies[im.packagePath(file)] = fileCopy{from: file}
	im.accounted[file] = true
	return &fileRef{im.packagePath(file)}
}

// copySource plans the copy of a file or a folder, and returns where it goes.
func (im *importer) copySource(name, to string) string {
	for _, file := range im.walk(name) {
		im.copies[to+strings.TrimPrefix(file, name)] = fileCopy{from: file, isSource: true}
		im.accounted[file] = true
	}
	return to
}

// checkVacant refuses an id that the course already has. It disregards case, as some file systems do.
func (im *importer) checkVacant() error {
	for _, dir := range []string{"problems", "cases", "reference", "packages"} {
		entries, err := os.ReadDir(filepath.Join(im.Course, dir))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for _, e := range entries {
			id := e.Name()
			if problem.IsSpecPath(id) {
				id = stem(id)
			}
			if strings.EqualFold(id, im.ID) {
				taken := filepath.Join(im.Course, dir, e.Name())
				return fmt.Errorf("%s already exists; remove it, or choose another id with --id", taken)
			}
		}
	}
	return nil
}

// install builds the problem in a hidden folder of the course, tries it there, and then moves it into place.
func (im *importer) install(ctx context.Context, e *engine.Engine) (err error) {
	var undo undoLog
	defer func() {
		if err != nil {
			err = errors.Join(err, undo.run())
		}
	}()
	if err := undo.makeDir(im.Course); err != nil {
		return err
	}
	stage, err := os.MkdirTemp(im.Course, ".import-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	if err := im.writeFiles(ctx, stage); err != nil {
		return err
	}
	p, err := im.writeSpec(stage)
	if err != nil {
		return err
	}
	if len(im.openGroups) > 0 {
		if err := im.deriveMaximums(ctx, e, p); err != nil {
			return err
		}
	}
	if im.spec.Limits.Time == "" {
		if err := im.deriveTimeLimit(ctx, e, p); err != nil {
			return err
		}
	}
	if _, err := im.writeSpec(stage); err != nil {
		return err
	}
	if err := errors.Join(ctx.Err(), im.checkVacant()); err != nil {
		return err
	}
	for _, name := range []string{im.packagePath(""), "reference/" + im.ID, im.specFile()} {
		if err := undo.move(filepath.Join(stage, name), filepath.Join(im.Course, name)); err != nil {
			return err
		}
	}
	return nil
}

func (im *importer) writeFiles(ctx context.Context, stage string) error {
	for _, name := range slices.Sorted(maps.Keys(im.copies)) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := im.writeCopy(filepath.Join(stage, name), im.copies[name]); err != nil {
			return fmt.Errorf("%s: %s: %w", im.Package, im.copies[name].from, err)
		}
	}
	for _, name := range []string{"languages.yaml", "languages.yml"} {
		if data, err := os.ReadFile(filepath.Join(im.Course, name)); err == nil {
			if err := os.WriteFile(filepath.Join(stage, name), data, 0o666); err != nil {
				return err
			}
		}
	}
	expected := map[string]*reference{}
	for _, r := range im.references {
		expected[r.name] = r
	}
	if len(expected) == 0 {
		return im.err
	}
	return errors.Join(im.err, writeYAML(filepath.Join(stage, "reference", im.ID, problem.ExpectationsFile), expected))
}

func (im *importer) writeCopy(to string, c fileCopy) error {
	if c.isSource && len(im.constants) > 0 {
		return writeFile(to, strings.NewReader(im.withConstants(string(im.peek(c.from)))), os.O_EXCL)
	}
	file, err := im.files[c.from].open()
	if err != nil {
		return err
	}
	defer file.Close()
	return writeFile(to, file, os.O_EXCL)
}

// writeSpec writes the spec, and loads it as any command would.
func (im *importer) writeSpec(stage string) (*problem.Problem, error) {
	if err := writeYAML(filepath.Join(stage, im.specFile()), im.spec); err != nil {
		return nil, err
	}
	p, err := problem.NewCourse(os.DirFS(stage)).Load(im.ID)
	if err == nil {
		_, err = p.References()
	}
	if err != nil {
		return nil, fmt.Errorf("%s does not make a valid problem: %w", im.Package, err)
	}
	return p, nil
}

func writeYAML(name string, v any) error {
	data, err := encodeYAML(v)
	if err != nil {
		return err
	}
	return writeFile(name, strings.NewReader(string(data)), os.O_TRUNC)
}

func writeFile(name string, contents io.Reader, flag int) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|flag, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, contents)
	return errors.Join(err, file.Close())
}

// undoLog takes back what an import has added to the course.
type undoLog []func() error

func (u *undoLog) makeDir(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := u.makeDir(filepath.Dir(filepath.Clean(dir))); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	*u = append(*u, func() error { return os.Remove(dir) })
	return nil
}

// move does nothing if there is nothing to move.
func (u *undoLog) move(from, to string) error {
	if _, err := os.Stat(from); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := u.makeDir(filepath.Dir(to)); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil {
		return err
	}
	*u = append(*u, func() error { return os.RemoveAll(to) })
	return nil
}

func (u undoLog) run() (err error) {
	for _, step := range slices.Backward(u) {
		err = errors.Join(err, step())
	}
	return err
}
