package judge

import (
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bundled"
)

// Course is a folder with specs in problems/, and perhaps cases/ and reference/ beside it.
type Course struct {
	course *problem.Course
}

// OpenCourse returns the course in a folder.
func OpenCourse(dir string) (*Course, error) {
	course, err := problem.OpenCourse(dir)
	if err != nil {
		return nil, err
	}
	return &Course{course}, nil
}

// Bundled returns the practice problems that are built in.
func Bundled() *Course { return &Course{bundled.Course()} }

// IDs returns the ids of the course's problems, in order.
func (c *Course) IDs() ([]string, error) { return c.course.IDs() }

// Load reads and checks a problem. An error gives the file, the line and the cause.
func (c *Course) Load(id string) (*Problem, error) {
	spec, err := c.course.Load(id)
	if err != nil {
		return nil, err
	}
	return &Problem{spec}, nil
}

// Problem is a checked spec with its cases.
type Problem struct {
	spec *problem.Problem
}

// ID returns the name of the spec's file, less its suffix.
func (p *Problem) ID() string { return p.spec.ID }

// Title returns the problem's title.
func (p *Problem) Title() string { return p.spec.Title }

// Statement returns the statement, in Markdown.
func (p *Problem) Statement() string { return p.spec.Statement }
