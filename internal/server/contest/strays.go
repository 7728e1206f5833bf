package contest

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// checkStrays refuses a file that is meant as an event and would not be read, since its problems would lie open.
func checkStrays(dir string) error {
	entries, _ := os.ReadDir(dir) // Load reports a folder that it cannot read
	for _, entry := range entries {
		folder := strings.TrimSuffix(strings.ToLower(entry.Name()), "s") + "s"
		if folder != assignmentsFolder && folder != contestsFolder {
			continue
		}
		top := filepath.Join(dir, entry.Name())
		// On a file system that ignores case, Contests is the folder that is read.
		isRead := len(distinct([]string{top, filepath.Join(dir, folder)})) == 1
		if stray := findStray(top, isRead); stray != "" {
			cause := "this would not be read, and its problems would be open to all; " +
				"it must be directly in " + folder + "/, and end in .yaml"
			return &yamlnode.Error{File: filepath.Join(top, stray), Cause: cause}
		}
	}
	return nil
}

// findStray returns the first file beneath a folder that looks like YAML and would not be read, or "".
func findStray(top string, isRead bool) (stray string) {
	// The walk has no error to give, since what cannot be read is passed over.
	_ = fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil
		}
		isClutter := text.IsClutter(entry.Name())
		if isClutter && entry.IsDir() {
			return fs.SkipDir
		}
		wouldBeRead := isRead && name == entry.Name() && problem.IsYAML(name)
		looksLikeYAML := problem.IsYAML(strings.TrimSuffix(name, ".txt"))
		if !isClutter && !entry.IsDir() && looksLikeYAML && !wouldBeRead {
			stray = name
			return fs.SkipAll
		}
		return nil
	})
	return stray
}
