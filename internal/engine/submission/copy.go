package submission

import (
	"errors"
	"io"
	"io/fs"
	"os"
)

// CopyTo returns the submission with its files copied into a folder, where no later edit reaches them.
func (s *Submission) CopyTo(dir string) (*Submission, error) {
	paths := map[string]string{}
	for _, name := range s.Files {
		path, err := s.copyFile(name, dir)
		if err != nil {
			return nil, err
		}
		paths[name] = path
	}
	copied := *s
	copied.open = func(name string) (io.ReadCloser, error) {
		if paths[name] == "" {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
		return os.Open(paths[name])
	}
	return &copied, nil
}

func (s *Submission) copyFile(name, dir string) (path string, err error) {
	from, err := s.open(name)
	if err != nil {
		return "", err
	}
	defer from.Close()
	to, err := os.CreateTemp(dir, "")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(to, from)
	return to.Name(), errors.Join(err, to.Close())
}
