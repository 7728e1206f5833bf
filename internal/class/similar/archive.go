package similar

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// mostArchived bounds the files of an archive, and archiveRoom their bytes.
const mostArchived, archiveRoom = 50_000, 256 << 20

// ReadArchive returns a work for each source file in a folder or a zip, at any depth, and in the zips within it.
func ReadArchive(path string) ([]Work, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	a := &archive{room: archiveRoom}
	name := filepath.Base(filepath.Clean(path))
	if info.IsDir() {
		err = a.addFolder(os.DirFS(path), name, 0)
	} else {
		err = a.addFile(os.DirFS(filepath.Dir(path)), name, name, 0)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(a.works) == 0 {
		return nil, fmt.Errorf("%s: it has no source in a built-in language", path)
	}
	return a.works, nil
}

type archive struct {
	works []Work
	room  int64
}

// addFolder names each work by its path beneath a label. Depth counts the zips that the folder is in.
func (a *archive) addFolder(folder fs.FS, label string, depth int) error {
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		isClutter := err == nil && name != "." && text.IsClutter(entry.Name())
		switch {
		case err != nil:
			return err
		case isClutter && entry.IsDir():
			return fs.SkipDir
		case isClutter || !entry.Type().IsRegular():
			return nil
		}
		return a.addFile(folder, name, label+"/"+name, depth)
	})
}

func (a *archive) addFile(folder fs.FS, name, label string, depth int) error {
	const deepest = 2 // a download, and a student's own zip in it
	isZip := strings.EqualFold(filepath.Ext(name), ".zip") && depth < deepest
	if !isZip && !IsSource(name) {
		return nil
	}
	data, err := a.read(folder, name)
	if err != nil {
		return err
	}
	if isZip {
		inner, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if inner == nil && depth == 0 {
			return fmt.Errorf("%s: %w", name, err)
		} else if inner == nil {
			return nil // some student's damaged upload
		}
		return a.addFolder(inner, label, depth+1)
	}
	file, isSource := NewFile(filepath.Base(name), "", data)
	if !isSource || len(file.Text) > longestSource {
		return nil
	}
	if len(a.works) == mostArchived {
		return fmt.Errorf("it has more than the limit of %d source files", mostArchived)
	}
	files := func() ([]File, error) { return []File{file}, nil }
	a.works = append(a.works, Work{Name: label, IsArchived: true, Files: files})
	return nil
}

func (a *archive) read(folder fs.FS, name string) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, a.room+1))
	if a.room -= int64(len(data)); a.room < 0 {
		return nil, fmt.Errorf("its source and zips are larger than the limit of %s", text.Size(archiveRoom))
	}
	return data, err
}
