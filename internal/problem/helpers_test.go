package problem

import (
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/util/yamlnode"
)

// files is a course, less the spec of its problem "p".
type files map[string]string

const (
	specFile = "problems/p.yaml"
	// Each of these takes one line.
	oneSample = "samples: [{input: a, output: b}]\n"
	declareF  = "functions: [{name: f, params: [{name: xs, type: list<int>}, {name: k, type: int, default: 7}], " +
		"returns: int, raises: true}]\n"
)

func course(spec string, others files) *Course {
	all := fstest.MapFS{}
	if spec != "" {
		all[specFile] = &fstest.MapFile{Data: []byte(spec)}
	}
	for name, data := range others {
		all[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return NewCourse(all)
}

func load(t *testing.T, spec string, others files) *Problem {
	t.Helper()
	p, err := course(spec, others).Load("p")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// refusal is a course that must not load. Its file is the spec, unless it says otherwise.
type refusal struct {
	name, spec string
	others     files
	file       string
	line       int
	cause      string
}

func checkRefusals(t *testing.T, tests []refusal) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if test.file == "" {
				test.file = specFile
			}
			_, err := course(test.spec, test.others).Load("p")
			wantError(t, err, test.file, test.line, test.cause)
		})
	}
}

func wantError(t *testing.T, err error, file string, line int, cause string) {
	t.Helper()
	e, ok := errors.AsType[*yamlnode.Error](err)
	if !ok || e.File != filepath.FromSlash(file) || e.Line != line || !strings.Contains(e.Cause, cause) {
		t.Errorf("got %v\nwant %s, line %d: %s", err, file, line, cause)
	}
}

func caseNames(p *Problem) string {
	var names []string
	for _, c := range p.Cases {
		names = append(names, c.Name)
	}
	return strings.Join(names, " ")
}

func readAll(t *testing.T, open func() (io.ReadCloser, error)) string {
	t.Helper()
	r, err := open()
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(r)
	if err := errors.Join(err, r.Close()); err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func inputOf(t *testing.T, p *Problem) string {
	return readAll(t, func() (io.ReadCloser, error) { return p.OpenInput(p.Cases[0]) })
}

func answerOf(t *testing.T, p *Problem) string {
	return readAll(t, func() (io.ReadCloser, error) { return p.Cases[0].Output.Open(false) })
}
