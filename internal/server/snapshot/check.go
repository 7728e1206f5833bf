package snapshot

import (
	"fmt"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/util/files"
)

// hashLife is how long Check, when it is thorough, trusts hashes that it has checked.
const hashLife = time.Minute

// Check makes sure that the bundle's files are sound, and takes those that are not from the source, if there is one.
// It returns how many changes it has seen since Open. What was read between two calls that return the same is sound.
//
// It reads only the files that were written to. A failing disk changes a file with no sign of that, so a thorough check
// reads them all, unless that was done lately.
func (b *Bundle) Check(source Source, thorough bool) (changes int, err error) {
	b.checking.Lock()
	defer b.checking.Unlock()
	readAll := thorough && time.Since(b.hashed) > hashLife
	for name, file := range b.manifest.Files {
		known := b.stamps[file.Hash]
		if !readAll && files.StampAt(filepath.Join(b.dir, file.Hash)) == known {
			continue
		}
		stamp, err := ensureStamped(b.dir, file.Hash, source)
		if stamp != known {
			b.changes++
		}
		if err != nil {
			return b.changes, fmt.Errorf("%s: %w", name, err)
		}
		b.stamps[file.Hash] = stamp
	}
	if readAll {
		b.hashed = time.Now()
	}
	return b.changes, nil
}

// ensureStamped is ensure, and returns a stamp that the blob had all the while that its hash was checked.
func ensureStamped(dir, name string, source Source) (files.Stamp, error) {
	adding, err := lockFolder(dir, unix.LOCK_SH)
	if err != nil {
		return files.Stamp{}, err
	}
	defer adding.Close()
	path := filepath.Join(dir, name)
	const tries = 5
	for range tries {
		before := files.StampAt(path)
		if err := ensure(dir, name, source); err != nil {
			return files.Stamp{}, err
		}
		if files.StampAt(path) == before {
			return before, nil
		}
	}
	return files.Stamp{}, fmt.Errorf("%s keeps changing", path)
}

// Verify reads all of a version. A blob that is damaged is an error, and is removed so that Publish writes it again.
func Verify(dir, version string) error {
	if err := ensure(dir, version+manifestSuffix, nil); err != nil {
		return err
	}
	m, err := readManifest(dir, version)
	if err != nil {
		return err
	}
	for name, file := range m.Files {
		if err := ensure(dir, file.Hash, nil); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
