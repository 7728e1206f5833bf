package scaffold

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// create writes all the files or none, and replaces none.
func create(files []File) error {
	var made creation
	for _, file := range files {
		if err := made.file(file.Path, file.data); err != nil {
			return errors.Join(err, made.undo())
		}
	}
	return nil
}

// creation is the files and folders made so far.
type creation []string

func (c *creation) folder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := c.folder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	*c = append(*c, dir)
	return nil
}

func (c *creation) file(name string, data []byte) error {
	if err := c.folder(filepath.Dir(name)); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	*c = append(*c, name)
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func (c *creation) undo() (err error) {
	for _, name := range slices.Backward(*c) {
		err = errors.Join(err, os.Remove(name))
	}
	return err
}
