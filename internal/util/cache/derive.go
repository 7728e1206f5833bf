package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Derive returns a lasting folder that sandboxes can read, and calls fill to
// make it if it is not there. It is for what comes from a toolchain and the
// judge alone, such as a precompiled header, and the identity must stand for
// all of that. Fill gets another path than the one that is returned.
// Damage is left to Check and Repair, since a build that is in the cache needs none of these files.
func (c *Cache) Derive(identity string, fill func(dir string) error) (string, error) {
	home, err := c.toolchainHome(identity)
	if err != nil {
		return "", err
	}
	// Other judges wait on this lock, which is quicker than making the folder themselves.
	held, err := Lock(home, unix.LOCK_EX)
	if err != nil {
		return "", err
	}
	defer held.Close()
	dir := filepath.Join(home, "derived")
	c.handedOut.Store(dir, true)
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return dir, nil
	}
	staging, err := os.MkdirTemp(c.Scratch(), "derive-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging) // it is no longer there if all went well
	if err := fill(staging); err != nil {
		return "", err
	}
	err = filepath.WalkDir(staging, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink != 0 {
			return err
		}
		return os.Chmod(path, openMode)
	})
	if err := errors.Join(err, seal(staging), os.RemoveAll(dir)); err != nil {
		return "", err
	}
	return dir, os.Rename(staging, dir)
}
