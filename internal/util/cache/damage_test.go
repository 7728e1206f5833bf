package cache

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

const contents = "the contents of a file"

var damages = map[string]func(path string) error{
	"truncated": func(path string) error { return os.Truncate(path, 3) },
	"zeroed":    func(path string) error { return os.WriteFile(path, make([]byte, len(contents)), 0) },
	"flipped":   func(path string) error { return os.WriteFile(path, []byte("T"+contents[1:]), 0) },
	"missing":   os.Remove,
	"no sums":   func(path string) error { return os.Remove(filepath.Join(filepath.Dir(path), sumsFile)) },
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestADamagedBuildIsMadeAgainEvenWhileItIsHeld(t *testing.T) {
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			c := fresh(t)
			const file = "a name with\ntwo lines"
			fill := func(dir string) error { return WriteFile(filepath.Join(dir, file), strings.NewReader(contents)) }
			first, err := c.Build("key", fill)
			must(t, err)
			defer first.Release()
			must(t, first.Check())
			must(t, damage(filepath.Join(first.Dir, file)))
			if err := first.Check(); !errors.Is(err, ErrDamaged) {
				t.Errorf("got %v", err)
			}
			second, err := c.Build("key", fill)
			must(t, err)
			defer second.Release()
			must(t, second.Check())
		})
	}
}

func TestADamagedToolchainFolderIsMadeAgain(t *testing.T) {
	source := fstest.MapFS{"file": {Data: []byte(contents)}}
	makers := map[string]func(c *Cache) (string, error){
		"derived": func(c *Cache) (string, error) {
			return c.Derive("header", func(dir string) error { return CopyTree(dir, source) })
		},
		"grown": func(c *Cache) (string, error) {
			dir, err := c.Toolchain("library")
			if _, absent := os.Stat(filepath.Join(dir, "file")); err == nil && absent != nil {
				err = CopyFile(filepath.Join(dir, "file"), source, "file")
			}
			return dir, err
		},
	}
	for kind, provide := range makers {
		for name, damage := range damages {
			t.Run(kind+"/"+name, func(t *testing.T) {
				c := fresh(t)
				dir, err := provide(c)
				must(t, err)
				must(t, c.Check([]string{dir}))
				must(t, damage(filepath.Join(dir, "file")))
				if err := c.Check([]string{dir}); !errors.Is(err, ErrDamaged) {
					t.Errorf("got %v", err)
				}
				must(t, c.Repair(nil))
				_, err = provide(c)
				must(t, err)
				must(t, c.Check([]string{dir}))
			})
		}
	}
}
