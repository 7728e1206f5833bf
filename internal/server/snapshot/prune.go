package snapshot

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Prune removes the blobs that no version to keep needs. A version that is held, as for a job in flight, stays too.
func Prune(dir string, keepVersions []string) error {
	return sweep(dir, unix.LOCK_EX, func(version string, _ manifest) bool { return slices.Contains(keepVersions, version) })
}

// Trim keeps the versions that are held, and those opened last that fit in some bytes.
// It does nothing while another is adding to the folder.
func Trim(dir string, limit int64) error {
	err := sweep(dir, unix.LOCK_EX|unix.LOCK_NB, func(_ string, m manifest) bool {
		limit -= m.size()
		return limit >= 0
	})
	if errors.Is(err, errInUse) {
		return nil
	}
	return err
}

// sweep asks about each version, the latest first.
func sweep(dir string, how int, keep func(version string, m manifest) bool) error {
	folder, err := lockFolder(dir, how)
	if err != nil {
		return err
	}
	defer folder.Close()
	names, err := folder.Readdirnames(0)
	if err != nil {
		return err
	}
	needed := map[string]bool{}
	for _, version := range versionsByUse(dir, names) {
		m, err := readManifest(dir, version)
		if (err != nil || !keep(version, m)) && removeUnlessHeld(filepath.Join(dir, version+manifestSuffix)) {
			continue
		} else if err != nil {
			return err // there is no telling which blobs it needs
		}
		for _, b := range m.Files {
			needed[b.Hash] = true
		}
	}
	for _, name := range names {
		if isHash(name) && !needed[name] || strings.HasPrefix(name, partialPrefix) {
			err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
		}
	}
	return err
}

func versionsByUse(dir string, names []string) (versions []string) {
	used := map[string]time.Time{}
	for _, name := range names {
		if version, found := strings.CutSuffix(name, manifestSuffix); found && isHash(version) {
			if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
				used[version] = info.ModTime()
			}
			versions = append(versions, version)
		}
	}
	slices.SortFunc(versions, func(a, b string) int { return used[b].Compare(used[a]) })
	return versions
}

func removeUnlessHeld(path string) bool {
	file, err := lock(path, unix.LOCK_EX|unix.LOCK_NB)
	if err != nil {
		return false
	}
	defer file.Close()
	return os.Remove(path) == nil
}
