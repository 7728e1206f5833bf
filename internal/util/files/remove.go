// Package files has the operations on files and folders that several parts share.
package files

import (
	"errors"
	"io/fs"
	"os"
)

// RemoveAll removes a folder that commands wrote in, whatever modes they gave its subfolders.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	// Each step is tried even if the one before fails, so that as much as possible goes.
	chmodErr := os.Chmod(dir, 0o700)
	walkErr := WalkUnlocking(dir, func(fs.FileInfo) bool { return true })
	removeErr := os.RemoveAll(dir)
	return errors.Join(chmodErr, walkErr, removeErr)
}

// WalkUnlocking visits all beneath a folder, whatever modes a command gave its
// subfolders. It fails if visit returns false.
func WalkUnlocking(dir string, visit func(fs.FileInfo) bool) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if err == nil && info.IsDir() && info.Mode()&0o700 != 0o700 {
			err = root.Chmod(name, 0o700)
		}
		if err == nil && !visit(info) {
			return fs.ErrInvalid
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil // a running command removed it
		}
		return err
	})
}
