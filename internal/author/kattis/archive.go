package kattis

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

const (
	maxEntries    = 200_000
	maxLinkLength = 4096
)

// entry is a file, or a link that has not been followed yet.
type entry struct {
	size   int64
	open   func() (io.ReadCloser, error)
	target string
}

// archive is a package as it is stored. Nothing is unpacked until all its names are known to be safe.
type archive struct {
	name    string
	entries map[string]entry
	close   func() error
}

var errTooMany = fmt.Errorf("the package has more than the limit of %d files", maxEntries)

func openArchive(file string) (*archive, error) {
	info, err := os.Stat(file)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	absolute, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	a := &archive{name: filepath.Base(absolute), entries: map[string]entry{}, close: func() error { return nil }}
	switch {
	case info.IsDir():
		err = a.readFolder(absolute)
	case info.Mode().IsRegular():
		a.name = stem(a.name)
		err = a.readZip(file)
	default:
		err = errors.New("not a folder or a zip")
	}
	if err == nil {
		err = a.unwrap()
	}
	if err != nil {
		return nil, errors.Join(err, a.close())
	}
	return a, nil
}

func (a *archive) readFolder(dir string) error {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	files := os.DirFS(dir)
	return fs.WalkDir(files, ".", func(name string, found fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case len(a.entries) > maxEntries:
			return errTooMany
		case found.Name() == ".git" && found.IsDir():
			return fs.SkipDir
		case found.IsDir():
		case found.Type()&fs.ModeSymlink != 0:
			target, err := fs.ReadLink(files, name)
			if err != nil {
				return err
			}
			resolved, err := filepath.EvalSymlinks(target)
			if err == nil && filepath.IsAbs(target) && isWithin(resolved, dir) {
				target, _ = filepath.Rel(filepath.Join(dir, path.Dir(name)), resolved) // both are absolute
			}
			a.entries[name] = entry{target: target}
		case !found.Type().IsRegular():
			return fmt.Errorf("%s: not a regular file", name)
		default:
			info, err := found.Info()
			if err != nil {
				return err
			}
			a.entries[name] = entry{size: info.Size(), open: func() (io.ReadCloser, error) { return files.Open(name) }}
		}
		return nil
	})
}

func (a *archive) readZip(file string) error {
	reader, err := zip.OpenReader(file)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return fmt.Errorf("not a folder or a zip: %w", err)
	}
	a.close = reader.Close
	if len(reader.File) > maxEntries {
		return errTooMany
	}
	for _, f := range reader.File {
		name := strings.ReplaceAll(f.Name, `\`, "/")
		if path.IsAbs(name) || strings.Index(name, ":/") == 1 || slices.Contains(strings.Split(name, "/"), "..") {
			return fmt.Errorf("%s: this path leads outside the package", f.Name)
		}
		if strings.HasSuffix(name, "/") || f.Mode().IsDir() {
			continue
		}
		name = path.Clean(name)
		if _, taken := a.entries[name]; taken {
			return fmt.Errorf("%s: the zip has two files of this name", name)
		}
		// The reader fails on a file that is longer than it claims to be.
		e := entry{size: int64(min(f.UncompressedSize64, 1<<60)), open: f.Open}
		if f.Mode()&fs.ModeSymlink != 0 {
			target, err := e.read(maxLinkLength)
			if err != nil || len(target) == 0 {
				return fmt.Errorf("%s: this link cannot be read", name)
			}
			e = entry{target: string(target)}
		}
		a.entries[name] = e
	}
	return nil
}

// unwrap enters the one folder that holds the package, unless that is the top.
func (a *archive) unwrap() error {
	marks := []string{"problem.yaml", domjudgeFile}
	var tops []string
	for name := range a.entries {
		if slices.Contains(marks, name) {
			return nil
		}
		top, rest, _ := strings.Cut(name, "/")
		if slices.Contains(marks, rest) && !slices.Contains(tops, top) {
			tops = append(tops, top)
		}
	}
	if len(tops) == 0 {
		return errors.New("not a problem package: it has no problem.yaml")
	}
	if len(tops) > 1 {
		slices.Sort(tops)
		return fmt.Errorf("this holds several packages (%s); import them one at a time", strings.Join(tops, ", "))
	}
	inner := map[string]entry{}
	for name, e := range a.entries {
		if top, rest, _ := strings.Cut(name, "/"); top == tops[0] {
			inner[rest] = e
		} else if !text.IsClutter(top) {
			return fmt.Errorf("%s lies beside the package %s, which must be alone", name, tops[0])
		}
	}
	a.name = tops[0]
	a.entries = inner
	return nil
}

func (e entry) read(limit int64) ([]byte, error) {
	if e.size > limit {
		return nil, fmt.Errorf("the file is larger than the limit of %s", text.Size(limit))
	}
	file, err := e.open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit+1))
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func isWithin(name, folder string) bool { return strings.HasPrefix(name+"/", folder+"/") }
