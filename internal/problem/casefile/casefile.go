// Package casefile adds hidden cases to a course.
package casefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/files"
)

// Writable says why no case can be added to a problem, or returns nil.
func Writable(p *problem.Problem) error {
	if p.Course.Dir == "" {
		return fmt.Errorf("%s is built in, so it has no folder to save a case in", p.ID)
	}
	return nil
}

// Append adds cases to cases/<id>/<stem>.yaml, named <stem>-1 and so on, and returns the file.
// If the problem would no longer load, or another case would change, the file is put back as it was.
func Append(p *problem.Problem, stem string, cases ...*problem.Case) (file string, err error) {
	if err := Writable(p); err != nil {
		return "", err
	}
	file = p.Course.Path(path.Join("cases", p.ID, stem+".yaml"))
	before, err := os.ReadFile(file)
	existed := err == nil
	if !existed && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	after := slices.Clone(before)
	if len(after) > 0 && !bytes.HasSuffix(after, []byte("\n")) {
		after = append(after, '\n')
	}
	number := 0
	for _, c := range cases {
		name := ""
		for name == "" || slices.ContainsFunc(p.Cases, func(other *problem.Case) bool { return other.Name == name }) {
			number++
			name = fmt.Sprintf("%s-%d", stem, number)
		}
		entry, err := Format(p, c, name)
		if err != nil {
			return "", err
		}
		after = append(after, entry...)
	}
	fingerprint, err := p.Fingerprint()
	if err != nil {
		return "", err
	}
	if err := Replace(file, after); err != nil {
		return "", err
	}
	err = checkReloaded(p, fingerprint, file)
	if err == nil {
		return file, nil
	}
	err = fmt.Errorf("the case was not saved, since %w", err)
	if existed {
		return "", errors.Join(err, Replace(file, before))
	}
	return "", errors.Join(err, os.Remove(file))
}

// checkReloaded says why a problem does not load with all the cases that it had.
func checkReloaded(p *problem.Problem, before problem.Fingerprint, file string) error {
	reloaded, err := p.Course.Load(p.ID)
	if err != nil {
		return fmt.Errorf("the problem would not load: %w", err)
	}
	after, err := reloaded.Fingerprint()
	if err != nil {
		return fmt.Errorf("the problem would not load: %w", err)
	}
	slices.Sort(after.Cases)
	for i, digest := range before.Cases {
		if _, kept := slices.BinarySearch(after.Cases, digest); !kept {
			return fmt.Errorf("the case %s would change; check that %s ends in a newline", p.Cases[i].Name, file)
		}
	}
	return nil
}

// Replace is files.Replace, and makes the file's folder if need be.
func Replace(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return files.Replace(file, data)
}
