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
	keep := func(version string, _ manifest) bool { return slices.Contains(keepVersions, version) }
	return sweep(dir, unix.LOCK_EX, keep)
}

// Trim keeps the versions that are held, and the most recently opened ones that fit in limit bytes.
// It does nothing while another process is adding to the folder.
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

// sweep removes the versions that keep rejects, and the blobs that only they need. It asks about the latest first.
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
		unwanted := err != nil || !keep(version, m)
		if unwanted && removeUnlessHeld(filepath.Join(dir, version+manifestSuffix)) {
			continue
		}
		if err != nil {
			return err // there is no telling which blobs it needs
		}
		for _, b := range m.Files {
			needed[b.Hash] = true
		}
	}
	for _, name := range names {
		if isHash(name) && !needed[name] || isPartial(name) {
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
