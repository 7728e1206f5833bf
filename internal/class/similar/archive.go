package similar

import (
	"archive/zip"
	"bytes"
	"errors"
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
// It leaves out the download that is being compared, where each student would match their own work, and says if it did.
func ReadArchive(path, download string) (works []Work, hadDownload bool, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, fmt.Errorf("%s: there is no such folder or zip", path)
	} else if err != nil {
		return nil, false, err
	}
	a := &archive{room: archiveRoom}
	a.download, _ = os.Stat(download) // if it is not there, it is not in the archive
	name := filepath.Base(filepath.Clean(path))
	switch {
	case os.SameFile(info, a.download):
		err = errors.New("it is the hand-ins themselves")
	case info.IsDir():
		err = a.addFolder(os.DirFS(path), name, 0)
	default:
		err = a.addFile(os.DirFS(filepath.Dir(path)), name, name, 0)
	}
	if err == nil && len(a.works) == 0 {
		err = errors.New("it has no source in a built-in language")
	}
	if err != nil {
		return nil, false, fmt.Errorf("%s: %w", path, err)
	}
	return a.works, a.hadDownload, nil
}

type archive struct {
	works       []Work
	room        int64
	download    fs.FileInfo
	hadDownload bool
}

func (a *archive) isDownload(entry fs.DirEntry) bool {
	info, err := entry.Info()
	return err == nil && os.SameFile(info, a.download)
}

// addFolder names each work by its path beneath a label. Depth counts the zips that the folder is in.
func (a *archive) addFolder(folder fs.FS, label string, depth int) error {
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isLeftOut := name != "." && text.IsClutter(entry.Name())
		if a.isDownload(entry) {
			a.hadDownload = true
			isLeftOut = true
		}
		switch {
		case isLeftOut && entry.IsDir():
			return fs.SkipDir
		case isLeftOut || !entry.Type().IsRegular():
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
	// One student's damaged upload, which is a zip in the download, must not spoil the archive.
	isInUpload := depth == deepest
	data, err := a.read(folder, name)
	if err != nil && isInUpload && a.room >= 0 {
		return nil
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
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
