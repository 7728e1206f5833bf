package kattis

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

const (
	maxLinkHops = 40
	maxDepth    = 32
)

var nameLetters = lazy.Regexp(`^[a-zA-Z0-9_][a-zA-Z0-9_.-]*$`)

func isValidName(name string) bool { return len(name) <= 255 && nameLetters().MatchString(name) }

// tree is a package with its links followed, less the names that the format ignores.
type tree struct {
	files map[string]entry
	// folders has the sorted names in each folder. The top is ".".
	folders map[string][]string
	ignored []string
}

func listFolders(entries map[string]entry) (map[string][]string, error) {
	folders := map[string][]string{}
	for _, file := range slices.Sorted(maps.Keys(entries)) {
		if strings.Count(file, "/") > maxDepth {
			return nil, fmt.Errorf("%s: folders are nested deeper than the limit of %d", text.Clip(file, 200), maxDepth)
		}
		for name, known := file, false; !known && name != "."; name = path.Dir(name) {
			dir := path.Dir(name)
			if _, isFile := entries[dir]; isFile {
				return nil, fmt.Errorf("%s: %s is both a folder and a file or a link", file, dir)
			}
			_, known = folders[dir]
			folders[dir] = append(folders[dir], path.Base(name))
		}
	}
	for _, names := range folders {
		slices.Sort(names)
	}
	return folders, nil
}

// follow returns what a name stands for once all links are followed.
func (a *archive) follow(name string) (string, error) {
	at := "."
	rest := strings.Split(name, "/")
	for hops := 0; len(rest) > 0; {
		next := path.Join(at, rest[0])
		target := a.entries[next].target
		rest = rest[1:]
		switch {
		case next == ".." || path.IsAbs(target):
			return "", fmt.Errorf("%s: this link, to %s, leads outside the package", name, a.entries[name].target)
		case target == "":
			at = next
		case hops == maxLinkHops:
			return "", fmt.Errorf("%s: this link goes round in a circle", name)
		default:
			hops++
			rest = append(strings.Split(target, "/"), rest...)
		}
	}
	return at, nil
}

// expand counts a file once for every link to it, since each becomes a copy.
func (a *archive) expand(maxSize int64) (*tree, error) {
	stored, err := listFolders(a.entries)
	if err != nil {
		return nil, err
	}
	t := &tree{files: map[string]entry{}}
	room := maxSize
	visits := 0
	var visit func(name, source string, above []string) error
	visit = func(name, source string, above []string) error {
		visits++
		if visits > maxEntries {
			return errTooMany
		}
		target, err := a.follow(source)
		e, isFile := a.entries[target]
		switch {
		case err != nil:
			return err
		case isFile:
			t.files[name] = e
			room -= e.size
			if room < 0 {
				return fmt.Errorf("%s: with this file the package expands past the limit of %s; "+
					"--max-size raises it", name, text.Size(maxSize))
			}
		case stored[target] == nil:
			return fmt.Errorf("%s: this is a link to %s, which is not there", source, a.entries[source].target)
		case slices.Contains(above, target):
			return fmt.Errorf("%s: this link goes round in a circle", source)
		}
		for _, child := range stored[target] {
			isIgnored := !isValidName(child) || child == "__pycache__" || child == "__MACOSX"
			if isIgnored && path.Join(name, child) != timeLimitFile {
				t.ignored = append(t.ignored, path.Join(name, child))
				continue
			}
			if err := visit(path.Join(name, child), path.Join(target, child), append(above, target)); err != nil {
				return err
			}
		}
		return nil
	}
	if err := visit(".", ".", nil); err != nil {
		return nil, err
	}
	t.folders, err = listFolders(t.files)
	return t, err
}

func (t *tree) isFile(name string) bool { return t.files[name].open != nil }

func (t *tree) isFolder(name string) bool { return t.folders[name] != nil }

// list returns the paths of what is directly in some folders.
func (t *tree) list(dirs ...string) (names []string) {
	for _, dir := range dirs {
		for _, name := range t.folders[dir] {
			names = append(names, path.Join(dir, name))
		}
	}
	return names
}

// walk returns the paths of a folder's files at any depth, or of the one file.
func (t *tree) walk(name string) (files []string) {
	if t.isFile(name) {
		return []string{name}
	}
	for _, child := range t.list(name) {
		files = append(files, t.walk(child)...)
	}
	return files
}
