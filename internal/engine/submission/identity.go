package submission

import (
	"crypto/sha256"
	"fmt"
	"io"
	"path"
	"strings"
)

// Digest is the same for submissions with the same contents, in the same
// context. Of a single file's name, only the suffix counts.
func (s *Submission) Digest(context ...string) (string, error) {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %v", context, s.IsFolder)
	for _, name := range s.Files {
		file, err := s.open(name)
		if err != nil {
			return "", err
		}
		size, err := io.Copy(hash, file)
		file.Close()
		if err != nil {
			return "", err
		}
		if !s.IsFolder {
			name = path.Ext(name)
		}
		fmt.Fprintf(hash, "%q %d\n", name, size)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:20]), nil
}

// Renamed returns the submission with nothing of its name but a single file's suffix.
func (s *Submission) Renamed(stem string) *Submission {
	renamed := *s
	renamed.Name = stem
	if !s.IsFolder {
		renamed.Name += path.Ext(s.Files[0])
		renamed.Files = []string{renamed.Name}
		renamed.open = func(string) (io.ReadCloser, error) { return s.open(s.Files[0]) }
	}
	return &renamed
}

// Restorer puts the submission's own name back into text about its Renamed self.
func (s *Submission) Restorer(stem string) *strings.Replacer {
	return strings.NewReplacer(s.Renamed(stem).Name, path.Base(s.Name))
}
