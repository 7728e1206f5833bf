// Package bundled is the course that is built into the binary.
package bundled

import (
	"cmp"
	"io/fs"
	"strings"

	"github.com/judge/judge/cases"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/reference"
)

// Course returns the bundled course.
func Course() *problem.Course {
	return problem.NewCourse(folders{"problems": problems.Files, "cases": cases.Files, "reference": reference.Files})
}

// folders joins file systems, since embed cannot reach from one folder into another.
type folders map[string]fs.FS

func (f folders) Open(name string) (fs.File, error) {
	top, rest, _ := strings.Cut(name, "/")
	if f[top] == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return f[top].Open(cmp.Or(rest, "."))
}
