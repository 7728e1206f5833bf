package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/util/files"
)

const (
	// sizeFile holds a build's size, so that trimming need not walk it.
	sizeFile = ".size"
	// ledgerFile grows by a byte for each ledgerUnit that is added, so that
	// judges need not list the builds to know when to trim them.
	ledgerFile = "added"
	ledgerUnit = 16 << 10
	// unusedToolchain is how long a toolchain's folder outlives its last use.
	unusedToolchain = 30 * 24 * time.Hour
)

// Build is a folder in the cache, which stays until it is released.
type Build struct {
	Dir  string
	lock *os.File
	// needs has the other folders that its program reads as it runs, with the time at which each was made.
	needs map[string]time.Time
}

// Needs says that the build's program reads a folder from Derive as it runs.
func (b *Build) Needs(dir string) {
	if info, err := os.Stat(filepath.Join(dir, sumsFile)); err == nil {
		b.needs[dir] = info.ModTime()
	}
}

// Check tells whether the build and what it needs are still what they were. Its error is ErrDamaged.
func (b *Build) Check() error {
	for dir, made := range b.needs {
		if err := verify(dir); err != nil {
			return err
		}
		info, err := os.Stat(filepath.Join(dir, sumsFile))
		if err != nil || !info.ModTime().Equal(made) {
			return fmt.Errorf("%w: %s was made again while it was in use", ErrDamaged, dir)
		}
	}
	return verify(b.Dir)
}

func newBuild(dir string, lock *os.File) *Build {
	return &Build{Dir: dir, lock: lock, needs: map[string]time.Time{}}
}

// Release lets the build be evicted.
func (b *Build) Release() { b.lock.Close() }

// Build returns the build with a key, calling fill to make it if it is not there or is damaged.
func (c *Cache) Build(key string, fill func(dir string) error) (*Build, error) {
	dir := c.path("builds", key)
	if build := c.find(dir); build != nil {
		return build, nil
	}
	staging, err := os.MkdirTemp(c.Scratch(), "build-")
	if err != nil {
		return nil, err
	}
	held, err := Lock(staging, unix.LOCK_SH)
	if err != nil {
		return nil, err
	}
	if err = MakeDir(staging); err == nil {
		err = fill(staging)
	}
	if err == nil {
		err = seal(staging)
	}
	if err != nil {
		_ = files.RemoveAll(staging) // it goes with the scratch folder at the latest
		return nil, errors.Join(err, held.Close())
	}
	if os.Rename(staging, dir) != nil {
		return newBuild(staging, held), nil // another judge was first
	}
	c.account(recordedSize(dir))
	return newBuild(dir, held), nil
}

func (c *Cache) find(dir string) *Build {
	held, err := Lock(dir, unix.LOCK_SH)
	if err != nil {
		return nil
	}
	// It may have been evicted, or even made again, while the lock was awaited.
	locked, _ := held.Stat()
	current, err := os.Stat(dir)
	if err == nil && os.SameFile(locked, current) && recordedSize(dir) == treeSize(dir) && verify(dir) == nil {
		_ = os.Chtimes(dir, time.Time{}, time.Now()) // only the order of eviction depends on it
		return newBuild(dir, held)
	}
	held.Close()
	c.evict(dir)
	return nil
}

func recordSize(dir string) error {
	return os.WriteFile(filepath.Join(dir, sizeFile), []byte(strconv.FormatInt(treeSize(dir), 10)), 0o600)
}

func recordedSize(dir string) int64 {
	data, _ := os.ReadFile(filepath.Join(dir, sizeFile))
	size, err := strconv.ParseInt(string(data), 10, 64)
	if err != nil {
		return -1
	}
	return size
}

// treeSize counts a block for each entry, besides its contents.
func treeSize(dir string) (size int64) {
	const block = 4096
	// A file that cannot be seen makes the size differ, which is the signal.
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == sizeFile {
			return err
		}
		size += block
		if info, err := entry.Info(); err == nil && !entry.IsDir() {
			size += info.Size()
		}
		return nil
	})
	return size
}

// evict removes a build unless it is in use.
func (c *Cache) evict(dir string) bool {
	held, err := Lock(dir, unix.LOCK_EX|unix.LOCK_NB)
	if err != nil {
		return false
	}
	defer held.Close()
	return os.RemoveAll(dir) == nil
}

// account trims the cache to seven eighths of its limit each time that an eighth has been added.
func (c *Cache) account(size int64) {
	ledger, err := os.OpenFile(c.path(ledgerFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	defer ledger.Close()
	_, err = ledger.Write(make([]byte, size/ledgerUnit+1))
	if info, statErr := ledger.Stat(); err != nil || statErr != nil || info.Size()*ledgerUnit > c.limit/8 {
		_ = ledger.Truncate(0) // at worst the next build trims again
		c.trim(c.limit - c.limit/8)
	}
}

func (c *Cache) trim(target int64) {
	var total int64
	for _, build := range newestFirst(c.path("builds")) {
		dir := c.path("builds", build.Name())
		if size := max(0, recordedSize(dir)); total+size <= target || !c.evict(dir) {
			total += size
		}
	}
	for _, toolchain := range newestFirst(c.path("toolchains")) {
		if time.Since(toolchain.ModTime()) > unusedToolchain {
			c.evict(c.path("toolchains", toolchain.Name()))
		}
	}
}

func newestFirst(dir string) (infos []fs.FileInfo) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return infos
}
