package grade

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/judge/judge/internal/util/yamlnode"
)

// marksFile is the file of deadlines and manual marks, at one moment. Its path is empty if there is none.
type marksFile struct {
	path string
	data []byte
}

func (m marksFile) isSame(other marksFile) bool {
	return m.path == other.path && bytes.Equal(m.data, other.data)
}

// version is the same for files with the same contents, and is never empty.
func (m marksFile) version() string { return fmt.Sprintf("%.16x", sha256.Sum256(m.data)) }

// readMarksFile reads the file only to tell later whether it has changed. So it leaves a pipe unread.
func (g *Grading) readMarksFile() (marksFile, error) {
	path, err := g.findMarksFile()
	if path == "" || err != nil {
		return marksFile{}, err
	}
	marks := marksFile{path: path}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return marks, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return marks, err
	}
	defer file.Close()
	marks.data, err = io.ReadAll(io.LimitReader(file, yamlnode.MaxSize+1))
	return marks, err
}

// findMarksFile returns the file of deadlines and manual marks, or "" if there is none.
func (g *Grading) findMarksFile() (string, error) {
	if g.request.Marks != "" || g.request.Out == "" {
		return g.request.Marks, nil
	}
	found := ""
	for _, name := range []string{"marks.yaml", "marks.yml"} {
		path := filepath.Join(g.request.Out, name)
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if found != "" {
			return "", fmt.Errorf("%s has both marks.yaml and marks.yml; keep one", g.request.Out)
		}
		found = path
	}
	return found, nil
}
