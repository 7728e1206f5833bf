// Package cache keeps builds and scratch files on disk, within a bounded size.
// Any number of judges may use it at once. What is in use holds a shared lock,
// which the kernel releases however its holder ends. Every file has a checksum,
// and what is damaged is made again.
package cache

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/util/files"
)

const (
	dirVariable  = "JUDGE_CACHE"
	sizeVariable = "JUDGE_CACHE_MIB"
	defaultLimit = 1 << 30
	// layout keeps apart the folders of releases that could not share them.
	layout = "v1"
)

// Cache is one judge's handle on the cache.
type Cache struct {
	dir     string
	limit   int64
	scratch *os.File
	// handedOut has the folders that Toolchain and Derive have returned.
	handedOut sync.Map
}

// Open finds a cache folder that can be written, and clears what killed judges left in it.
func Open() (*Cache, error) {
	limit := int64(defaultLimit)
	if s := os.Getenv(sizeVariable); s != "" {
		mebibytes, err := strconv.ParseUint(s, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("%s must be a number of mebibytes, not %q", sizeVariable, s)
		}
		limit = int64(mebibytes) << 20
	}
	var failures []error
	for _, dir := range candidates() {
		c := &Cache{limit: limit}
		err := c.open(dir)
		if err == nil {
			return c, nil
		}
		failures = append(failures, err)
	}
	err := errors.Join(failures...)
	return nil, fmt.Errorf("cannot use a cache folder (set %s to choose one): %w", dirVariable, err)
}

func candidates() (dirs []string) {
	if dir := os.Getenv(dirVariable); dir != "" {
		return []string{dir}
	}
	if dir, err := os.UserCacheDir(); err == nil {
		dirs = append(dirs, filepath.Join(dir, "judge"))
	}
	return append(dirs, filepath.Join(os.TempDir(), fmt.Sprintf("judge-%d", os.Geteuid())))
}

func (c *Cache) open(dir string) (err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	// Whoever can write here decides what runs as a submission.
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() {
		return fmt.Errorf("%s belongs to another user", dir)
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return err
	}
	c.dir = filepath.Join(dir, layout)
	for _, part := range []string{"scratch", "builds", "toolchains"} {
		if err := os.MkdirAll(c.path(part), 0o700); err != nil {
			return err
		}
	}
	return c.claimScratch()
}

func (c *Cache) path(parts ...string) string { return filepath.Join(c.dir, filepath.Join(parts...)) }

func (c *Cache) claimScratch() error {
	// The parent's lock keeps a new folder from being swept before it is locked.
	parent, err := Lock(c.path("scratch"), unix.LOCK_EX)
	if err != nil {
		return err
	}
	defer parent.Close()
	names, _ := parent.Readdirnames(0)
	for _, name := range names {
		if abandoned, err := Lock(c.path("scratch", name), unix.LOCK_EX|unix.LOCK_NB); err == nil {
			_ = files.RemoveAll(abandoned.Name()) // the next judge tries again
			abandoned.Close()
		}
	}
	dir, err := os.MkdirTemp(parent.Name(), "")
	if err == nil {
		c.scratch, err = Lock(dir, unix.LOCK_SH)
	}
	return err
}

// Lock opens a file or folder and locks it until it is closed. Where the file
// system has no locks, everything counts as in use.
func Lock(path string, how int) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	err = unix.Flock(int(file.Fd()), how)
	for errors.Is(err, unix.EINTR) {
		err = unix.Flock(int(file.Fd()), how)
	}
	if err != nil && how&unix.LOCK_NB != 0 {
		file.Close()
		return nil, err
	}
	return file, nil
}

// Dir returns the folder of the cache.
func (c *Cache) Dir() string { return filepath.Dir(c.dir) }

// Scratch returns a private folder that lasts until Close.
func (c *Cache) Scratch() string { return c.scratch.Name() }

// Close removes the scratch folder.
func (c *Cache) Close() error {
	return errors.Join(files.RemoveAll(c.Scratch()), c.scratch.Close())
}

// Key returns a name that stands for all the parts.
func Key(parts ...[]byte) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:", len(part))
		hash.Write(part)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:20])
}
