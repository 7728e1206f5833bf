package mutate

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"strings"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// pythonMutator is a Python program, since only Python's own parser knows every version of its syntax.
//
//go:embed python/*.py
var pythonMutator embed.FS

// The mutator's limits leave room for the largest source that gives no more than MaxMutants.
const (
	mutatorTime   = time.Minute
	mutatorMemory = 1 << 30
)

// pythonEdit is a change as the mutator prints it. Its offsets count bytes.
type pythonEdit struct {
	File         string
	Kind         Kind
	Start, End   int
	Shown, Built string
}

// Python returns the different mutants of a Python program's files, in the order of the source. It leaves alone
// imports, annotations, docstrings, tests and files that are not Python. With skipMain, it also leaves a function
// called main, and what is under if __name__ == "__main__".
//
// The files are parsed, and never run, in a sandbox with the interpreter that judges the course.
func Python(
	ctx context.Context, e *engine.Engine, course *problem.Course, files map[string]string, skipMain bool,
) ([]Mutant, error) {
	sources := maps.Clone(files)
	maps.DeleteFunc(sources, func(name, _ string) bool {
		return !strings.EqualFold(path.Ext(name), ".py") || len(files) > 1 && language.IsTest(language.File{Name: name})
	})
	request, err := json.Marshal(map[string]any{"files": sources, "skip_main": skipMain})
	if err != nil {
		return nil, err
	}
	printed, err := runPythonMutator(ctx, e, course, string(request))
	if err != nil {
		return nil, err
	}
	var edits []pythonEdit
	if err := json.Unmarshal(printed, &edits); err != nil {
		return nil, fmt.Errorf("the list of mutants cannot be read: %w", err)
	}
	var mutants []Mutant
	for _, edit := range edits {
		source := sources[edit.File]
		mutants = append(mutants, Mutant{
			File: edit.File, Line: 1 + strings.Count(source[:edit.Start], "\n"), Kind: edit.Kind,
			original: source, start: edit.Start, end: edit.End, shown: edit.Shown, built: edit.Built,
		})
	}
	return finish(mutants)
}

// runPythonMutator runs the mutator as a submission to a standard-input problem, and returns what it prints.
func runPythonMutator(ctx context.Context, e *engine.Engine, course *problem.Course, input string) ([]byte, error) {
	question := &problem.Case{Name: "mutants", Input: problem.Literal(input)}
	p := problem.Plain("mutants", question)
	p.Course = course
	p.Limits.Time = mutatorTime
	p.Limits.Memory = mutatorMemory
	program, err := submission.OpenFS(pythonMutator, "python", "the mutator")
	if err != nil {
		return nil, err
	}
	session, err := e.Open(ctx, p, program, "python")
	if err != nil {
		return nil, err
	}
	defer session.Close()
	answered, outcome := session.Answer(ctx, question)
	if answered == nil {
		return nil, fmt.Errorf("listing the mutants ended in %s\n%s", outcome.Verdict, outcome.Plain())
	}
	return answered.Output.Bytes()
}
