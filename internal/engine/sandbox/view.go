package sandbox

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// insideRoot holds the work folder and Config.Folders where a box has a root of its own.
const insideRoot = "/sandbox"

// systemPaths is what ordinary programs need. It leaves out /usr/local,
// /usr/share and /usr/src, where courses are kept.
var systemPaths = []string{
	"/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec",
	"/etc/ld.so.cache", "/etc/alternatives", "/etc/mime.types", "/usr/share/zoneinfo", "/nix/store",
}

var devices = []string{"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"}

// view is the part of the file system that a box can read.
type view struct {
	Binds []bind
	// Links are the symbolic links on the way to the binds, by path.
	Links map[string]string
	// Masks are files within the binds that must not be read.
	Masks []string
}

type bind struct {
	Source, Target string
	IsDir          bool
}

func within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}

// newView plans what a box sees. Folders maps where each is seen to where it is.
func newView(level Level, readable, hide []string, folders map[string]string) view {
	v := view{Links: map[string]string{}}
	var paths, hidden []string
	for _, path := range slices.Concat(systemPaths, readable) {
		if resolved, ok := resolve(path, v.Links); ok {
			paths = append(paths, resolved)
		}
	}
	for _, path := range hide {
		absolute, err := filepath.Abs(path)
		if resolved, ok := resolve(absolute, map[string]string{}); ok && err == nil && path != "" {
			hidden = append(hidden, resolved)
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	for _, path := range paths {
		v.add(level, path, hidden)
	}
	for link := range v.Links {
		if v.covers(link) {
			delete(v.Links, link)
		}
	}
	for target, source := range folders {
		v.Binds = append(v.Binds, bind{source, target, true})
	}
	return v
}

func (v *view) covers(path string) bool {
	return slices.ContainsFunc(v.Binds, func(b bind) bool { return within(path, b.Source) })
}

// add makes a path readable, less what is hidden beneath it.
func (v *view) add(level Level, path string, hidden []string) {
	info, err := os.Lstat(path)
	if err != nil || slices.Contains(hidden, path) || v.covers(path) {
		return
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		v.Links[path], _ = os.Readlink(path)
		return
	}
	var masks []string
	for _, secret := range hidden {
		if !within(secret, path) {
			continue
		}
		if info, err := os.Stat(secret); err == nil && !info.IsDir() && level.hasNamespaces() {
			masks = append(masks, secret)
			continue
		}
		entries, _ := os.ReadDir(path) // what cannot be listed stays unseen
		for _, entry := range entries {
			v.add(level, filepath.Join(path, entry.Name()), hidden)
		}
		return
	}
	v.Binds = append(v.Binds, bind{path, path, info.IsDir()})
	v.Masks = append(v.Masks, masks...)
}

// resolve follows the symbolic links in an absolute path, and records each.
func resolve(path string, links map[string]string) (resolved string, exists bool) {
	const maxLinks = 40
	resolved = "/"
	rest := strings.Split(path, "/")
	followed := 0
	for len(rest) > 0 {
		next := filepath.Join(resolved, rest[0])
		rest = rest[1:]
		target, err := os.Readlink(next)
		if os.IsNotExist(err) || followed > maxLinks {
			return "", false
		}
		if err != nil {
			resolved = next
			continue
		}
		links[next] = withoutDetour(next, target)
		followed++
		rest = append(strings.Split(target, "/"), rest...)
		if filepath.IsAbs(target) {
			resolved = "/"
		}
	}
	return resolved, true
}

// withoutDetour returns a link's target, or where it leads if it goes into a folder and out again, as in
// /course/../python. A box does not have that folder.
func withoutDetour(link, target string) string {
	if !strings.Contains(target, "..") || filepath.Clean(target) == target {
		return target
	}
	resolved, err := filepath.EvalSymlinks(link)
	if err != nil {
		return target
	}
	return resolved
}
