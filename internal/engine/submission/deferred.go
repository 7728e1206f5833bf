package submission

import "io"

// Deferred returns the submission without its contents, which load brings back each time that they are read.
func (s *Submission) Deferred(load func() ([]File, error)) *Submission {
	open := func(name string) (io.ReadCloser, error) {
		files, err := load()
		if err != nil {
			return nil, err
		}
		return FromFiles("", files).open(name)
	}
	return &Submission{Name: s.Name, IsFolder: s.IsFolder, Files: s.Files, open: open}
}
