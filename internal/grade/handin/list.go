package handin

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// file is an entry of the download, on disk or still in a zip.
type file struct {
	// name is slash-separated. It is never used as a path on disk.
	name   string
	disk   string
	zipped *zip.File
	isDir  bool
	// isLink marks a link or a special file on disk.
	isLink bool
	// fault is a cause to refuse the hand-in that it is part of.
	fault string
	// failure is why a folder could not be listed.
	failure error
	// attachment is Canvas's id, which grows with each upload.
	attachment string
	// problemFolder is the folder that it was taken out of, in a download with one for each problem.
	problemFolder string
}

// venvMarker is the file that marks a Python virtual environment, which is no part of a hand-in.
const venvMarker = "pyvenv.cfg"

func (r *reader) list(download string) ([]file, error) {
	info, err := os.Stat(download)
	if err != nil {
		return nil, withoutPath(err)
	}
	if info.IsDir() {
		var skipped []fs.FileInfo
		for _, folder := range []string{r.Skip, r.Scratch} {
			if info, err := os.Stat(folder); err == nil {
				skipped = append(skipped, info)
			}
		}
		return r.listFolder(download, "", skipped)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a folder or a zip")
	}
	archive, err := openZip(download)
	if err != nil {
		return nil, fmt.Errorf("not a folder or a readable zip: %w", err)
	}
	r.archives = append(r.archives, archive)
	return listZip(archive, r.names), nil
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func (r *reader) listFolder(folder, prefix string, skipped []fs.FileInfo) (files []file, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, withoutPath(err)
	}
	if prefix != "" && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == venvMarker }) {
		return nil, nil
	}
	if prefix != "" {
		files = append(files, file{name: strings.TrimSuffix(prefix, "/"), isDir: true})
	}
	for _, entry := range entries {
		if text.IsClutter(entry.Name()) {
			continue
		}
		f := file{name: prefix + r.names.decode(entry.Name(), nil), disk: filepath.Join(folder, entry.Name())}
		if !entry.IsDir() {
			f.isLink = !entry.Type().IsRegular()
			files = append(files, f)
			continue
		}
		if isOneOf(entry, skipped) {
			// A folder that only leads to the output is no student either.
			if len(entries) == 1 {
				return nil, nil
			}
			continue
		}
		inner, err := r.listFolder(f.disk, f.name+"/", skipped)
		if err != nil {
			inner = []file{{name: f.name, isDir: true, failure: err}}
		}
		files = append(files, inner...)
	}
	return files, nil
}

func isOneOf(entry fs.DirEntry, folders []fs.FileInfo) bool {
	info, err := entry.Info()
	if err != nil {
		return false
	}
	return slices.ContainsFunc(folders, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) })
}

func openZip(name string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(name)
	if errors.Is(err, zip.ErrInsecurePath) {
		err = nil // listZip finds whose it is
	}
	return archive, withoutPath(err)
}

func listZip(archive *zip.ReadCloser, names *nameDecoder) (files []file) {
	votes := pageVotes(archive.File)
	venvs := map[string]bool{}
	for _, entry := range archive.File {
		stored := strings.ReplaceAll(storedName(entry), `\`, "/")
		parts := strings.Split(stored, "/")
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" || part == "." })
		for i := range parts {
			parts[i] = names.decode(parts[i], votes)
		}
		f := file{zipped: entry, isDir: strings.HasSuffix(stored, "/") || entry.Mode().IsDir()}
		clutter := slices.IndexFunc(parts, text.IsClutter)
		switch {
		case len(parts) == 0:
		case stored[0] == '/':
			parts = append([]string{""}, parts...)
			f.fault = "is an absolute path"
		case slices.Contains(parts, ".."):
			f.fault = "leads out of its folder"
		case clutter >= 0:
			// Its folder stays, so that a student with only clutter is still found.
			parts = parts[:clutter]
			f.isDir = true
		case !f.isDir && !entry.Mode().IsRegular():
			f.fault = "is a link or a special file"
		case len(parts) > 1 && parts[len(parts)-1] == venvMarker:
			venvs[path.Join(parts[:len(parts)-1]...)] = true
		}
		f.name = strings.Join(parts, "/")
		if f.name != "" {
			files = append(files, f)
		}
	}
	files = slices.DeleteFunc(files, func(f file) bool {
		for dir := f.name; len(venvs) > 0 && dir != "." && dir != "/"; dir = path.Dir(dir) {
			if venvs[dir] {
				return true
			}
		}
		return false
	})
	slices.SortStableFunc(files, func(a, b file) int { return strings.Compare(a.name, b.name) })
	return files
}
