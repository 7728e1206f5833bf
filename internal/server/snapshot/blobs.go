package snapshot

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/util/cache"
	"github.com/judge/judge/internal/util/files"
)

const (
	// A blob's name is its SHA-256, with manifestSuffix if it is a manifest.
	manifestSuffix = ".manifest"
	partialLabel   = "partial-"
)

// isPartial reports whether a name is that of a blob that was not written to its end.
// Folders from earlier releases have such names without the dot.
func isPartial(name string) bool {
	return strings.HasPrefix(strings.TrimPrefix(name, "."), partialLabel)
}

func isHash(s string) bool {
	return len(s) == 2*sha256.Size && strings.Trim(s, "0123456789abcdef") == ""
}

func measure(r io.Reader) (blob, error) {
	hash := sha256.New()
	size, err := io.Copy(hash, r)
	return blob{hex.EncodeToString(hash.Sum(nil)), size}, err
}

// OpenBlob opens a blob by the name that a Source is asked for.
func OpenBlob(dir, name string) (*os.File, error) {
	if !isHash(strings.TrimSuffix(name, manifestSuffix)) {
		return nil, fmt.Errorf("%.80q is not the name of a blob", name)
	}
	return os.Open(filepath.Join(dir, name))
}

// ensure leaves a blob in the folder with the hash that its name says. It writes nothing if that is there.
func ensure(dir, name string, source Source) error {
	want := strings.TrimSuffix(name, manifestSuffix)
	path := filepath.Join(dir, name)
	file, err := OpenBlob(dir, name)
	existed := err == nil
	if existed {
		found, err := measure(file)
		file.Close()
		if err == nil && found.Hash == want {
			return nil
		}
		_ = os.Remove(path) // if it stays, it is replaced below
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if source == nil {
		return fmt.Errorf("%s is missing or damaged", path)
	}
	partial, err := files.NewDraft(path, partialLabel)
	if err != nil {
		return err
	}
	defer partial.Cleanup()
	hash := sha256.New()
	err = source(name, io.MultiWriter(partial, hash))
	if err := errors.Join(err, partial.Close()); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != want {
		return errors.New("its contents do not have the hash that they should")
	}
	// A link never replaces what another process has just put there, and perhaps holds.
	if err := partial.Link(); err == nil || errors.Is(err, fs.ErrExist) && !existed {
		return nil
	}
	return partial.Replace()
}

// lockFolder locks the folder of blobs. Take a shared lock to add blobs, and an exclusive one to remove them.
func lockFolder(dir string, how int) (*locked, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	return lock(dir, how)
}

func lock(path string, how int) (*locked, error) {
	file, err := cache.Lock(path, how)
	// Only opening fails with a path, and only locking with a bare errno.
	if _, unopened := errors.AsType[*fs.PathError](err); unopened {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errInUse)
	}
	return &locked{file}, nil
}

type locked struct{ *os.File }

// Close unlocks first, since a child that is being started shares the open file until it runs its program.
func (l *locked) Close() error {
	_ = unix.Flock(int(l.Fd()), unix.LOCK_UN) // closing does the same, only later
	return l.File.Close()
}

var errInUse = errors.New("in use")

// BlobDir returns where a data folder has the problems' files.
func BlobDir(dataDir string) string { return filepath.Join(dataDir, "blobs") }
