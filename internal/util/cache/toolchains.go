package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/util/files"
)

// Toolchain returns a lasting folder for what is derived from a toolchain alone, such as its compiled standard
// library. Add to it with CopyFile. Nothing from a submission may go there.
func (c *Cache) Toolchain(identity string) (string, error) {
	dir, err := c.toolchainHome(identity)
	if err != nil {
		return "", err
	}
	c.handedOut.Store(dir, true)
	return dir, nil
}

func (c *Cache) toolchainHome(identity string) (string, error) {
	// Releases that keep no checksums name their folders by the identity alone, so none is shared with them.
	dir := c.path("toolchains", Key([]byte(identity), []byte(sumsFile)))
	if err := MakeDir(dir); err != nil {
		return "", err
	}
	return dir, os.Chtimes(dir, time.Time{}, time.Now())
}

// toolchainAbove returns the toolchain's folder in which a path lies, or "".
func toolchainAbove(path string) string {
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if strings.HasSuffix(filepath.Dir(dir), "/"+layout+"/toolchains") {
			return dir
		}
	}
	return ""
}

// addToToolchain calls write once the checksum of what it will write is recorded. So a judge that is killed between
// the two leaves a missing file, which is noticed, and not a file that nothing checks.
func addToToolchain(home, path, sum string, write func() error) error {
	if err := MakeDir(home); err != nil {
		return err
	}
	held, err := Lock(home, unix.LOCK_EX)
	if err != nil {
		return err
	}
	defer held.Close()
	if err := appendSum(home, sum, strings.TrimPrefix(path, home+"/")); err != nil {
		return err
	}
	return write()
}

// Check reads those of some folders that came from Toolchain or Derive. Its error is ErrDamaged.
func (c *Cache) Check(dirs []string) error {
	for _, dir := range dirs {
		if _, ours := c.handedOut.Load(dir); !ours {
			continue
		}
		if err := verifyLocked(dir); err != nil {
			return err
		}
	}
	return nil
}

// verifyLocked waits for a file that is being added.
func verifyLocked(dir string) error {
	if held, err := Lock(dir, unix.LOCK_SH); err == nil {
		defer held.Close()
	}
	return verify(dir)
}

// UseToolchains keeps every judge from removing a damaged folder until release is called. Without it, a build could
// lose its files half way, and then find a new and sound folder when it looks for the cause.
func (c *Cache) UseToolchains() (release func(), err error) {
	held, err := c.lockToolchains(unix.LOCK_SH)
	if err != nil {
		return nil, err
	}
	return func() { held.Close() }, nil
}

func (c *Cache) lockToolchains(how int) (*os.File, error) {
	if err := os.MkdirAll(c.path("toolchains"), 0o700); err != nil {
		return nil, err
	}
	// Everyone queues at this lock first, so that new builds cannot keep a repair waiting for ever.
	queue, err := Lock(c.dir, unix.LOCK_EX)
	if err != nil {
		return nil, err
	}
	defer queue.Close()
	return Lock(c.path("toolchains"), how)
}

// Repair removes the damaged folders among those from Toolchain and Derive, so that they are made again. If there are
// any, the related folders go too, since they may have been made from those. Do not call it under UseToolchains.
func (c *Cache) Repair(related []string) error {
	if len(c.damagedFolders()) == 0 {
		return nil
	}
	held, err := c.lockToolchains(unix.LOCK_EX)
	if err != nil {
		return err
	}
	defer held.Close()
	// Another judge may have repaired them while the lock was awaited.
	damaged := c.damagedFolders()
	if len(damaged) == 0 {
		return nil
	}
	for _, dir := range append(damaged, related...) {
		if _, ours := c.handedOut.Load(dir); ours {
			err = errors.Join(err, files.RemoveAll(dir))
		}
	}
	return err
}

func (c *Cache) damagedFolders() (damaged []string) {
	for key := range c.handedOut.Range {
		dir := key.(string)
		// A folder that is empty or gone will be filled anyway.
		entries, err := os.ReadDir(dir)
		if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
			continue
		}
		if verifyLocked(dir) != nil {
			damaged = append(damaged, dir)
		}
	}
	return damaged
}
