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
		top, proper := filepath.Join(dir, entry.Name()), filepath.Join(dir, folder)
		isProper := len(distinct([]string{top, proper})) == 1
		if err := fs.WalkDir(os.DirFS(top), ".", func(name string, file fs.DirEntry, err error) error {
			switch {
			case err != nil || name == ".":
			case text.IsClutter(file.Name()) && file.IsDir():
				return fs.SkipDir
			case text.IsClutter(file.Name()) || file.IsDir() || isProper && name == file.Name() && problem.IsYAML(name):
			case problem.IsYAML(name) || problem.IsYAML(strings.TrimSuffix(name, ".txt")):
				return &yamlnode.Error{File: filepath.Join(top, name), Cause: "this would not be read, and its problems would be open to all; " +
					"it must be directly in " + folder + "/, and end in .yaml"}
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}
