// Package notebook turns a Jupyter notebook into a Python script, and traces the script's lines back to their cells.
package notebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

const (
	// Suffix marks a notebook.
	Suffix = ".ipynb"
	// MaxSize bounds a notebook's file, with its outputs and pictures.
	MaxSize = 32 << 20
)

// HasSuffix reports whether a file's name marks it as a notebook.
func HasSuffix(name string) bool { return strings.EqualFold(path.Ext(name), Suffix) }

// document is what matters of versions 3 and 4 of the format. Version 3 keeps its cells in worksheets.
type document struct {
	Cells      []cell
	Worksheets []struct{ Cells []cell }
	Metadata   struct {
		Kernel       struct{ Language string } `json:"kernelspec"`
		LanguageInfo struct{ Name string }     `json:"language_info"`
	}
}

type cell struct {
	Type string `json:"cell_type"`
	// Input is version 3's name for the Source of a code cell.
	Source, Input multiline
}

// multiline is text that is stored as one string, or as a list of its lines.
type multiline string

// UnmarshalJSON takes either form.
func (m *multiline) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) {
		return json.Unmarshal(data, (*string)(m))
	}
	var lines []string
	err := json.Unmarshal(data, &lines)
	*m = multiline(strings.Join(lines, ""))
	return err
}

// Read returns the code of a notebook. Its error goes on from the file's name, as in "is damaged".
func Read(data []byte) (*Script, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("is larger than the limit of %s for a notebook; clear its outputs", text.Size(MaxSize))
	}
	data = text.Decode(data)
	var d document
	if err := json.Unmarshal(data, &d); err != nil {
		return nil, describeDamage(data, err)
	}
	if d.Cells == nil && d.Worksheets == nil {
		return nil, errors.New("is not a Jupyter notebook: it has no list of cells")
	}
	kernel, info := d.Metadata.Kernel.Language, d.Metadata.LanguageInfo.Name
	if named := cmp.Or(kernel, info); named != "" && !isPython(kernel) && !isPython(info) {
		return nil, fmt.Errorf("is a notebook in %q, and only notebooks in Python can be judged", text.Clip(named, 40))
	}
	for _, worksheet := range d.Worksheets {
		d.Cells = append(d.Cells, worksheet.Cells...)
	}
	return newScript(d.Cells), nil
}

func isPython(language string) bool { return strings.Contains(strings.ToLower(language), "python") }

func describeDamage(data []byte, err error) error {
	const advice = "save it again from Jupyter"
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return errors.New("is an empty file; " + advice)
	case !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")):
		return errors.New("is not a Jupyter notebook, though it has the name of one; " + advice)
	case !isSyntax:
		return errors.New("is a damaged notebook: its parts are not laid out as Jupyter's are; " + advice)
	case syntax.Offset >= int64(len(data)):
		return errors.New("is a damaged notebook: it is cut short; " + advice)
	}
	line := 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
	return fmt.Errorf("is a damaged notebook: line %d of the file is not valid JSON; %s", line, advice)
}
