package engine

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/notebook"
)

// A notebook is judged as a script of the same name, such as hw.py for hw.ipynb. Nothing else in the engine or the
// language knows of it, so what they say of the script is rewritten before it is shown.

func isNotebookIn(l *language.Language, name string) bool {
	return l.NeedsNotebooks != nil && notebook.HasSuffix(name)
}

// readNotebooks returns the scripts of a submission's notebooks, unless its other files have the solution.
func readNotebooks(
	p *problem.Problem, s *submission.Submission, l *language.Language, others []language.File,
) ([]language.File, error) {
	var scripts []language.File
	var firstFault error
	for _, name := range s.Files {
		if !isNotebookIn(l, name) {
			continue
		}
		scriptName := strings.TrimSuffix(name, path.Ext(name)) + l.Suffixes[0]
		if slices.ContainsFunc(others, func(f language.File) bool { return strings.EqualFold(f.Name, scriptName) }) {
			continue // the student has exported it
		}
		script, err := readNotebook(s, name)
		if err != nil {
			firstFault = cmp.Or(firstFault, err)
			continue
		}
		locate := script.Locator(scriptName, name)
		scripts = append(scripts, language.File{Name: scriptName, Data: l.Source(script.Bytes()), Locate: locate})
	}
	switch {
	case len(scripts) == 0 && firstFault == nil:
		return nil, nil
	case len(others) > 0 && !l.NeedsNotebooks(p, others, scripts):
		return nil, nil
	case len(scripts) == 0 && (len(others) == 0 || len(p.Suites) == 0 || p.Solution != ""):
		return nil, firstFault
	}
	// A stray notebook, such as an empty Untitled.ipynb, must not fail the one that can be read.
	return scripts, nil
}

func readNotebook(s *submission.Submission, name string) (*notebook.Script, error) {
	data, err := s.Read(name, notebook.MaxSize+1)
	if err != nil {
		return nil, usageErrorf("%v", err)
	}
	script, err := notebook.Read(data)
	if err != nil {
		if what := filetype.Describe(data); what != "" && what != filetype.Notebook {
			return nil, language.Reject("%s is %s, not a Jupyter notebook.", name, what)
		}
		return nil, language.Reject("%s %v.", name, err)
	}
	if !script.HasCode() {
		return nil, language.Reject("%s has no Python in its code cells. Was it saved?", name)
	}
	return script, nil
}

// locate rewrites a message about some files so that it names the cells of the notebooks that they came from.
func locate(files []language.File, message string) string {
	for _, file := range files {
		if file.Locate != nil {
			message = file.Locate(message)
		}
	}
	return message
}

// locateCase is locate for what explains a case. A Diff has the submission's answer, which stays as it came.
func locateCase(files []language.File, c result.Case) result.Case {
	c.Message = locate(files, c.Message)
	c.Trace = locate(files, c.Trace)
	c.Prints = locate(files, c.Prints)
	return c
}

// locateError is locate for a compile error. Any other error stays as it is.
func locateError(files []language.File, err error) error {
	fault, isFault := errors.AsType[*language.SourceError](err)
	if !isFault {
		return err
	}
	located := locate(files, fault.Message)
	if located == fault.Message {
		return err
	}
	return language.Reject("%s", located)
}
