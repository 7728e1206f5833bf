package contest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	example "github.com/judge/judge/docs/example-contest"
)

// WriteExample writes contests/example.yaml, a match that starts now. It keeps a file that is there.
func WriteExample(dataDir string, now time.Time) (file string, err error) {
	file = filepath.Join(dataDir, contestsFolder, "example.yaml")
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return "", err
	}
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return file, nil
	} else if err != nil {
		return "", err
	}
	start := "start: " + now.Format("2006-01-02 15:04:05Z07:00")
	contents := regexp.MustCompile("(?m)^start: .*").ReplaceAllLiteralString(example.Contest, start)
	_, err = out.WriteString(contents)
	if err = errors.Join(err, out.Close()); err != nil {
		return "", errors.Join(err, os.Remove(file))
	}
	return file, nil
}
