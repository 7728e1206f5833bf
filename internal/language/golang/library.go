package golang

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/cache"
)

// libraryFlags leave out debugging symbols, which the linker would spend an eighth of its time loading.
const libraryFlags = "-gcflags=all=-dwarf=false"

// library is the compiled standard library, as PATH.a for each package. It
// grows as submissions need packages. A package is there only once all that it
// imports are.
type library struct {
	root, dir string
	store     *cache.Cache
	mutex     sync.Mutex
}

func openLibrary(t *toolchain, store *cache.Cache) (*library, error) {
	dir, err := store.Toolchain(t.identity)
	return &library{root: t.root, dir: dir, store: store}, err
}

// has reports whether a submission may import a package.
func (l *library) has(path string) bool {
	for i, part := range strings.Split(path, "/") {
		isPlain := part != "" && strings.Trim(part, "abcdefghijklmnopqrstuvwxyz0123456789") == ""
		isPrivate := part == "internal" || part == "vendor" || part == "testdata"
		if !isPlain || isPrivate || i == 0 && (part == "cmd" || part == "builtin") {
			return false
		}
	}
	if l.holds(path) {
		return true
	}
	entries, _ := os.ReadDir(filepath.Join(l.root, "src", path))
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasSuffix(e.Name(), ".go") })
}

func (l *library) holds(path string) bool {
	info, err := os.Stat(filepath.Join(l.dir, path+".a"))
	return path == "unsafe" || err == nil && info.Size() > 0
}

// provide adds packages. The go command sees their names and nothing else of a submission.
func (l *library) provide(ctx context.Context, paths []string) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	paths = slices.DeleteFunc(slices.Clone(paths), l.holds)
	if len(paths) == 0 {
		return nil
	}
	// With -e, a package that this system lacks is left for the compiler to report.
	list := []string{
		filepath.Join(l.root, "bin", "go"), "list", "-e", "-export", "-deps", libraryFlags,
		"-f", "{{.ImportPath}} {{if .Export}}{{.Export}}{{else if .GoFiles}}!{{.Error}}{{end}}",
	}
	list = append(list, paths...)
	env := append(slices.Clone(plainEnv), "TMPDIR="+l.store.Scratch())
	err := l.copyListed(language.Ask(ctx, env, list...))
	if err != nil && ctx.Err() == nil {
		// The user's build cache saves time, but may be read-only or turned off.
		env = append(env, "GOCACHE="+filepath.Join(l.store.Scratch(), "go-build"))
		err = l.copyListed(language.Ask(ctx, env, list...))
	}
	if err != nil {
		return fmt.Errorf("cannot compile Go's standard library: %w", err)
	}
	return nil
}

// copyListed relies on go list naming each package after its imports.
func (l *library) copyListed(listing string, err error) error {
	for line := range strings.Lines(listing) {
		path, archive, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch {
		case archive == "" || l.holds(path):
		case strings.HasPrefix(archive, "!"):
			return fmt.Errorf("%s: %s", path, archive[1:])
		default:
			target := filepath.Join(l.dir, path+".a")
			if err := cache.CopyFile(target, os.DirFS(filepath.Dir(archive)), filepath.Base(archive)); err != nil {
				return err
			}
		}
	}
	return err
}
