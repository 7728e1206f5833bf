package cache

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// sumsFile has a line for each file of its folder: a checksum, a space and the quoted name.
const sumsFile = ".sums"

// ErrDamaged says that a file in the cache is missing, or is no longer what was written.
var ErrDamaged = errors.New("the cache is damaged")

// checksum guards against accidents and not against forgery, since only the judge can write here.
// CRC-32 is about as fast as reading the file.
func checksum(from fs.FS, name string) (string, error) {
	file, err := from.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := crc32.NewIEEE()
	size, err := io.Copy(hash, file)
	return fmt.Sprintf("%d-%08x", size, hash.Sum32()), err
}

// fileAt is like os.DirFS, but also opens names that are not UTF-8, as a student's may be.
type fileAt string

func (dir fileAt) Open(name string) (fs.File, error) {
	return os.Open(filepath.Join(string(dir), name))
}

func sumLine(sum, name string) string { return sum + " " + strconv.Quote(name) + "\n" }

// seal records the checksums and the size of a folder that is complete.
func seal(dir string) error {
	var lines strings.Builder
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(path, dir+"/")
		if err != nil || !entry.Type().IsRegular() || name == sumsFile || name == sizeFile {
			return err
		}
		sum, err := checksum(fileAt(dir), name)
		lines.WriteString(sumLine(sum, name))
		return err
	})
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, sumsFile), []byte(lines.String()), 0o600); err != nil {
		return err
	}
	return recordSize(dir)
}

// appendSum records the checksum of one more file in a folder that grows.
func appendSum(dir, sum, name string) error {
	list, err := os.OpenFile(filepath.Join(dir, sumsFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = list.WriteString(sumLine(sum, name))
	return errors.Join(err, list.Close())
}

// verify reads every file that a folder should have. Its error is ErrDamaged.
func verify(dir string) error {
	damaged := func(name string) error { return fmt.Errorf("%w at %s", ErrDamaged, filepath.Join(dir, name)) }
	list, err := os.ReadFile(filepath.Join(dir, sumsFile))
	if err != nil || len(list) == 0 {
		return damaged(sumsFile)
	}
	// A file that was written twice has the checksum of its last line.
	sums := map[string]string{}
	for line := range strings.Lines(string(list)) {
		sum, quoted, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		name, err := strconv.Unquote(quoted)
		if err != nil {
			return damaged(sumsFile)
		}
		sums[name] = sum
	}
	for name, want := range sums {
		got, err := checksum(fileAt(dir), name)
		if err != nil || got != want {
			return damaged(name)
		}
	}
	return nil
}
