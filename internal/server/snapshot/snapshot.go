// Package snapshot keeps a problem's files by content hash. A version is the hash
// of a manifest, which lists the files. Several processes may share a folder.
package snapshot

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/files"
)

type manifest struct {
	Problem string
	// Files are by their paths in the course. Folders matter only where they are empty.
	Files   map[string]blob
	Folders []string
	// Tests has the names of each suite's tests, so that every worker judges the same ones.
	Tests [][]string `json:",omitempty"`
}

type blob struct {
	Hash string
	Size int64
}

func readManifest(dir, version string) (m manifest, err error) {
	data, err := os.ReadFile(filepath.Join(dir, version+manifestSuffix))
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	return m, err
}

func (m manifest) size() (size int64) {
	for _, b := range m.Files {
		size += b.Size
	}
	return size
}

func (m manifest) load(dir string) (*problem.Problem, error) {
	p, err := problem.NewCourse(newTree(dir, m)).Load(m.Problem)
	if err != nil || m.Tests == nil {
		return p, err
	}
	return p.WithTests(m.Tests)
}

// Hold keeps a version from being pruned until it is closed, or the process ends.
func Hold(dir, version string) (io.Closer, error) {
	if !isHash(version) {
		return nil, fmt.Errorf("%.80q is not a version", version)
	}
	file, err := lock(filepath.Join(dir, version+manifestSuffix), unix.LOCK_SH)
	if err != nil {
		return nil, err
	}
	// It may have been pruned while this waited for the lock.
	opened, _ := file.Stat()
	if now, err := os.Stat(file.Name()); err != nil || !os.SameFile(opened, now) {
		return nil, errors.Join(fmt.Errorf("%s: %w", file.Name(), fs.ErrNotExist), file.Close())
	}
	return file, nil
}

// Bundle is one version of a problem. It is held until it is closed.
type Bundle struct {
	Problem *problem.Problem
	// Size is that of its files, in bytes.
	Size int64
	io.Closer

	dir      string
	manifest manifest
	// checking guards the rest. Stamps has each blob's stamp from when its hash was last checked.
	checking sync.Mutex
	stamps   map[string]files.Stamp
	hashed   time.Time
	changes  int
}

// Source writes the blob with some name, as OpenBlob gives it where the version was published.
type Source func(name string, to io.Writer) error

// Open loads a version, after it checks every hash. What is missing or damaged comes from the source, if there is one.
func Open(dir, version string, source Source) (_ *Bundle, err error) {
	if !isHash(version) {
		return nil, fmt.Errorf("%.80q is not a version", version)
	}
	adding, err := lockFolder(dir, unix.LOCK_SH)
	if err != nil {
		return nil, err
	}
	defer adding.Close()
	if err := ensure(dir, version+manifestSuffix, source); err != nil {
		return nil, err
	}
	m, err := readManifest(dir, version)
	if err != nil {
		return nil, err
	}
	b := &Bundle{Size: m.size(), dir: dir, manifest: m, stamps: map[string]files.Stamp{}, hashed: time.Now()}
	for name, file := range m.Files {
		if b.stamps[file.Hash], err = ensureStamped(dir, file.Hash, source); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if b.Problem, err = m.load(dir); err != nil {
		return nil, err
	}
	// The time only decides which versions Trim drops first, so a failure does no harm.
	_ = os.Chtimes(filepath.Join(dir, version+manifestSuffix), time.Time{}, time.Now())
	if b.Closer, err = Hold(dir, version); err != nil {
		return nil, err
	}
	return b, nil
}
