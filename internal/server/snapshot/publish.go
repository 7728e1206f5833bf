package snapshot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/problem"
)

// Publish copies all that judging and stress need of a problem into a folder, and returns the version.
// It refuses if the copy would be judged otherwise than p, as when the spec was edited since p was loaded.
func Publish(p *problem.Problem, dir string) (version string, err error) {
	p = p.Freeze()
	want, err := p.Fingerprint()
	if err != nil {
		return "", err
	}
	seen, err := observe(p)
	if err != nil {
		return "", err
	}
	adding, err := lockFolder(dir, unix.LOCK_SH)
	if err != nil {
		return "", err
	}
	defer adding.Close()
	m := manifest{Problem: p.ID, Files: map[string]blob{}, Folders: slices.Sorted(maps.Keys(seen.folders))}
	if !p.LacksTests() {
		m.Tests = p.TestNames()
	}
	for name := range seen.files {
		open := func() (io.ReadCloser, error) { return p.Course.FS.Open(name) }
		if m.Files[name], err = put(dir, "", open); err != nil {
			return "", fmt.Errorf("cannot copy %s: %w", p.Course.Path(name), err)
		}
	}
	// A spec that stands alone goes where a course would have it.
	if path.Dir(seen.spec) == "." {
		m.Files[path.Join("problems", seen.spec)] = m.Files[seen.spec]
	}
	copied, err := m.load(dir)
	if err != nil {
		return "", fmt.Errorf("the copy of %s cannot be loaded: %w", p.ID, err)
	}
	got, err := copied.Fingerprint()
	if err != nil {
		return "", err
	}
	if got.Whole != want.Whole {
		return "", fmt.Errorf("%s changed while it was being copied; try again", p.Course.Path(seen.spec))
	}
	data, err := json.Marshal(m)
	if err != nil {
		return "", err
	}
	openManifest := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	written, err := put(dir, manifestSuffix, openManifest)
	if err != nil {
		return "", err
	}
	return written.Hash, nil
}

// put stores a blob. It reads the data once for the hash, and again only if the folder does not have it yet.
func put(dir, suffix string, open func() (io.ReadCloser, error)) (blob, error) {
	from, err := open()
	if err != nil {
		return blob{}, err
	}
	defer from.Close()
	b, err := measure(from)
	if err != nil {
		return b, err
	}
	return b, ensure(dir, b.Hash+suffix, func(_ string, to io.Writer) error {
		again, err := open()
		if err != nil {
			return err
		}
		defer again.Close()
		_, err = io.Copy(to, again)
		return err
	})
}

// observe finds a problem's files by loading it again and taking its fingerprints, which read them all.
func observe(p *problem.Problem) (*observer, error) {
	seen := &observer{FS: p.Course.FS, id: p.ID, files: map[string]bool{}, folders: map[string]bool{}}
	course := *p.Course
	course.FS = seen
	p, err := course.Load(p.ID)
	if err != nil {
		return nil, err
	}
	fingerprint, err := p.Fingerprint()
	if err != nil {
		return nil, err
	}
	_, _ = p.SearchFingerprint(fingerprint) // a reference that cannot be read costs only the counterexamples
	for _, f := range p.Blank.Files {
		if _, err := f.Data.Head(0); err != nil {
			return nil, err
		}
	}
	return seen, nil
}

// observer notes the files that are opened, and the folders that are listed.
type observer struct {
	fs.FS
	id, spec       string
	files, folders map[string]bool
}

func (o *observer) Stat(name string) (fs.FileInfo, error) { return fs.Stat(o.FS, name) }

func (o *observer) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.FS, name)
	// Whether another problem has cases is no part of this one's version.
	if err == nil && name != "cases" {
		o.folders[name] = true
	}
	return entries, err
}

func (o *observer) Open(name string) (fs.File, error) {
	info, err := o.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	file, err := o.FS.Open(name)
	if err != nil {
		return nil, err
	}
	o.files[name] = true
	if o.spec == "" && strings.HasPrefix(path.Base(name), o.id+".") {
		o.spec = name
	}
	return file, nil
}
