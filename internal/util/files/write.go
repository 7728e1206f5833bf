package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Replace writes a file whole or not at all, even across a power cut. It keeps the file's permissions, and writes
// through a symbolic link. A new file can be read by everyone.
func Replace(path string, data []byte) error {
	if _, err := os.Stat(path); err == nil {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	return renameio.WriteFile(path, data, 0o644, renameio.IgnoreUmask(), renameio.WithTempDir(filepath.Dir(path)))
}

// WritePrivate writes a new file that only its owner can read, whole or not at all, even across a power cut.
func WritePrivate(path string, data []byte) error {
	return renameio.WriteFile(path, data, 0o600, renameio.WithTempDir(filepath.Dir(path)))
}

// Draft is a temporary file that gets its real path once it is complete, so that others never see a part of it.
// It does not wait for the disk: call Sync if the file must survive a power cut.
type Draft struct {
	*os.File
	pending *renameio.PendingFile
	path    string
}

// NewDraft starts a file that only its owner can read, in the folder of path. Its temporary name is a dot, the label
// and a random number. The path's own name is not used, since that may be as long as a name can be already.
// The caller must defer Cleanup.
func NewDraft(path, label string) (*Draft, error) {
	dir := filepath.Dir(path)
	pending, err := renameio.NewPendingFile(label, renameio.WithTempDir(dir))
	if err != nil {
		return nil, err
	}
	return &Draft{File: pending.File, pending: pending, path: path}, nil
}

// Cleanup closes the draft and removes its temporary name. A file that has its real path stays.
func (d *Draft) Cleanup() {
	_ = d.pending.Cleanup() // it may be closed or renamed already
}

// Replace gives a closed draft its real path, in place of any file that has it.
func (d *Draft) Replace() error { return os.Rename(d.Name(), d.path) }

// Link gives a closed draft its real path, or fails with fs.ErrExist. It needs a file system with hard links.
func (d *Draft) Link() error { return os.Link(d.Name(), d.path) }

// Create is like Link, on any file system. Where there are no hard links, as on a USB stick, it claims the path with
// an empty file first, which others may see for a moment.
func (d *Draft) Create() error {
	if err := d.Link(); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	claim, err := os.OpenFile(d.path, os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	claim.Close()
	if err := d.Replace(); err != nil {
		return errors.Join(err, os.Remove(d.path))
	}
	return nil
}
