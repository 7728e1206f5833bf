// Package scaffold writes a new problem: a small one that already verifies, or one around a course's own tests.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/judge/judge/docs/schema"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

//go:embed templates
var templates embed.FS

// Options says what problem to write, and where.
type Options struct {
	ID string
	// Course is a folder, which need not be a course yet, or exist.
	Course string
	// Language is that of the references, the generator and the validator: go or python.
	Language string
	// Stdin asks for a program that reads standard input, and Class for a class. The default is a function.
	Stdin, Class bool
}

// File is one that was written.
type File struct {
	Path    string `json:"path"`
	Purpose string `json:"purpose"`

	data []byte
}

// Write adds a problem to a course, whole or not at all. It replaces no file.
func Write(o Options) ([]File, error) {
	if err := o.checkID(); err != nil {
		return nil, err
	}
	files, err := o.files()
	if err != nil {
		return nil, err
	}
	if err := o.checkFree("generators", "validators"); err != nil {
		return nil, err
	}
	return files, create(files)
}

func (o Options) checkID() error {
	isValid, _ := regexp.MatchString(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`, o.ID)
	if !isValid || text.IsClutter(o.ID) {
		return fmt.Errorf("%q cannot be a problem's id; use up to 64 letters, digits and dashes, as in running-total",
			text.Clip(o.ID, 80))
	}
	return nil
}

func (o Options) title() string {
	return strings.NewReplacer("-", " ", "_", " ").Replace(strings.ToUpper(o.ID[:1]) + o.ID[1:])
}

func (o Options) suffix() string {
	switch strings.ToLower(o.Language) {
	case "go", "golang":
		return ".go"
	case "python", "py":
		return ".py"
	}
	return ""
}

func (o Options) files() (files []File, err error) {
	suffix := o.suffix()
	if suffix == "" {
		return nil, fmt.Errorf("--language must be go or python, not %q; "+
			"references in other languages can be added afterwards", o.Language)
	}
	kind := "function"
	generator := path.Join("generators", o.ID, "generate"+suffix)
	validator := path.Join("validators", o.ID, "validate"+suffix)
	if o.Stdin {
		kind = "stdin"
	} else if o.Class {
		kind = "class"
	}
	words := strings.NewReplacer(
		"{{id}}", o.ID, "{{title}}", o.title(), "{{generator}}", generator, "{{validator}}", validator)
	add := func(name, template, purpose string) {
		data, fault := templates.ReadFile("templates/" + template + ".txt")
		err = errors.Join(err, fault)
		files = append(files, File{o.path(name), purpose, []byte(words.Replace(string(data)))})
	}
	add("problems/"+o.ID+".yaml", kind+".yaml", "the statement and the cases")
	add("reference/"+o.ID+"/solution"+suffix, kind+suffix, "a solution that must be accepted")
	add("reference/"+o.ID+"/wa/mistake"+suffix, kind+"-wrong"+suffix, "one that must get WA")
	if o.Stdin {
		add(generator, "generator"+suffix, "makes inputs for stress and audit")
		add(validator, "validator"+suffix, "says whether an input is valid")
	}
	schemas, fault := o.missingSchemas()
	return append(files, schemas...), errors.Join(err, fault)
}

func (o Options) missingSchemas() (files []File, err error) {
	for _, kind := range []string{"spec", "cases"} {
		name := o.path(".judge/" + schema.FileName(kind))
		if _, missing := os.Lstat(name); missing != nil {
			data, fault := schema.Read(kind)
			err = errors.Join(err, fault)
			files = append(files, File{name, "for your editor", data})
		}
	}
	return files, err
}

func (o Options) path(name string) string { return filepath.Join(o.Course, filepath.FromSlash(name)) }

// checkFree refuses an id that the course has in any spelling, since some file systems disregard case.
// It looks in the folders that every problem has, and in some others.
func (o Options) checkFree(others ...string) error {
	for _, dir := range append([]string{"problems", "cases", "reference"}, others...) {
		entries, err := os.ReadDir(o.path(dir))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for _, e := range entries {
			id := e.Name()
			if problem.IsSpecPath(id) {
				id = strings.TrimSuffix(id, path.Ext(id))
			}
			if strings.EqualFold(id, o.ID) {
				return fmt.Errorf("%s already exists; choose another id, or remove it", o.path(dir+"/"+e.Name()))
			}
		}
	}
	return nil
}
