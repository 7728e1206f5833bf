package python

import (
	"bytes"
	_ "embed" // for the stand-ins
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/notebook"
)

//go:embed driver/judge_notebook.py
var jupyterSource string

// withJupyterNames gives display, get_ipython and IPython to the files that came from notebooks and use them.
// It is done this late so that a problem's rules see only the student's own code. No line moves.
func withJupyterNames(files []language.File) []language.File {
	files = slices.Clone(files)
	for i, file := range files {
		mentions := func(name string) bool { return bytes.Contains(file.Data, []byte(name)) }
		if mentions(notebook.Heading) && slices.ContainsFunc([]string{"display", "get_ipython", "IPython"}, mentions) {
			// Python reads a quoted string of ASCII just as Go does.
			setUp := fmt.Appendf(nil, "exec(%q, {'notebook': globals()})\n", jupyterSource)
			files[i].Data = bytes.Replace(file.Data, []byte(notebook.Heading), setUp, 1)
		}
	}
	return files
}

// isNotebook reports whether the file with a name was made from a notebook.
func isNotebook(files []language.File, name string) bool {
	return slices.ContainsFunc(files, func(f language.File) bool { return f.Name == name && f.Locate != nil })
}

// needsNotebooks reports whether a folder's solution is in its notebooks. It is not if the scripts beside them have it.
func needsNotebooks(p *problem.Problem, scripts, notebooks []language.File) bool {
	scripts = slices.DeleteFunc(slices.Clone(scripts), func(f language.File) bool {
		return language.IsTest(f) || isSupplied(p, f) || len(bytes.TrimSpace(f.Data)) == 0
	})
	for _, f := range language.Definitions(p) {
		if !slices.ContainsFunc(scripts, definerOf(p, f, scripts)) {
			return true
		}
	}
	if p.HasCalls() {
		return false
	}
	// Tests that name no solution may import any file.
	if len(p.Suites) > 0 && p.Solution == "" {
		return true
	}
	hasSolutionName := func(f language.File) bool { return strings.EqualFold(stem(f.Name), stem(p.Solution)) }
	if p.Solution != "" && slices.ContainsFunc(slices.Concat(scripts, notebooks), hasSolutionName) {
		return !slices.ContainsFunc(scripts, hasSolutionName)
	}
	reads := func(f language.File) bool { return readsInput().Match(f.Data) }
	isProgram := func(script language.File) bool {
		name := stem(script.Name)
		importsIt := func(f language.File) bool { return mentionsInImport(name).Match(f.Data) }
		isHelper := name == "__init__" || slices.ContainsFunc(slices.Concat(scripts, notebooks), importsIt)
		// A notebook may import the program to try it out.
		isTriedOut := name == "main" || reads(script) && !slices.ContainsFunc(notebooks, reads)
		return !isHelper || isTriedOut
	}
	return !slices.ContainsFunc(scripts, isProgram)
}

// isSupplied reports whether a file is the student's copy of one of the problem's modules.
func isSupplied(p *problem.Problem, f language.File) bool {
	return slices.ContainsFunc(p.Modules, func(m problem.File) bool { return strings.EqualFold(m.Name, f.Name) })
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func mentionsInImport(module string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\s*(from|import)\s.*\b` + regexp.QuoteMeta(strings.ToValidUTF8(module, "?")) + `\b`)
}
