package cache

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func open(t *testing.T) *Cache {
	c, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func fresh(t *testing.T) *Cache {
	t.Setenv(dirVariable, t.TempDir())
	t.Setenv(sizeVariable, "1")
	return open(t)
}

// build reports whether it had to be made.
func build(t *testing.T, c *Cache, key string) (b *Build, made bool) {
	b, err := c.Build(key, func(dir string) error {
		made = true
		return WriteFile(filepath.Join(dir, "program"), strings.NewReader(strings.Repeat("x", 100<<10)))
	})
	if err != nil {
		t.Fatal(err)
	}
	return b, made
}

func TestSizeIsBoundedAndWhatIsInUseStays(t *testing.T) {
	c := fresh(t)
	held, _ := build(t, c, "held")
	for i := range 50 {
		b, _ := build(t, c, fmt.Sprint(i))
		b.Release()
		if treeSize(c.path("builds")) > c.limit+200<<10 {
			t.Fatalf("after %d builds the cache holds %d bytes", i, treeSize(c.path("builds")))
		}
	}
	held.Release()
	for key, kept := range map[string]bool{"held": true, "0": false} {
		if _, err := os.Stat(c.path("builds", key)); (err == nil) != kept {
			t.Errorf("%s: %v", key, err)
		}
	}
}

func TestBuildIsMadeOnceUnlessItIsDamaged(t *testing.T) {
	c := fresh(t)
	for i, want := range []bool{true, false, true, false} {
		b, made := build(t, c, "key")
		b.Release()
		if made != want {
			t.Errorf("use %d: made is %v", i, made)
		}
		if i == 1 {
			if err := os.Truncate(filepath.Join(b.Dir, "program"), 0); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestFailedBuildIsNotKept(t *testing.T) {
	c := fresh(t)
	failure := errors.New("failed")
	if _, err := c.Build("key", func(string) error { return failure }); !errors.Is(err, failure) {
		t.Fatal(err)
	}
	if _, made := build(t, c, "key"); !made {
		t.Error("the failed build was used")
	}
}

func TestOnlyAbandonedScratchIsCleared(t *testing.T) {
	living := fresh(t)
	killed := open(t)
	killed.scratch.Close()
	open(t)
	_, livingErr := os.Stat(living.Scratch())
	_, killedErr := os.Stat(killed.Scratch())
	if livingErr != nil || killedErr == nil {
		t.Errorf("a living judge's folder: %v; a killed one's: %v", livingErr, killedErr)
	}
}

func TestKeyKeepsPartsApart(t *testing.T) {
	if Key([]byte("ab"), []byte("c")) == Key([]byte("a"), []byte("bc")) {
		t.Error("two lists have one key")
	}
}
