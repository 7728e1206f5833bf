// Package python judges Python. Each case is forked from a warm interpreter
// that has loaded the driver and nothing of the submission.
package python

import (
	"bytes"
	"context"
	_ "embed" // for the driver
	"encoding/json"
	"fmt"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/cache"
)

var (
	//go:embed driver/judge_driver.py
	driverSource []byte
	//go:embed driver/judge_server.py
	serverSource []byte
	//go:embed driver/judge_build.py
	buildSource []byte
	//go:embed driver/judge_probe.py
	probeSource string
)

// Language describes Python.
func Language() *language.Language {
	return &language.Language{
		ID: "python", Name: "Python", Aliases: []string{"py", "python3"}, Suffixes: []string{".py"},
		// -S leaves out installed packages, so that a verdict is the same on every machine.
		Flags:       []string{"-S"},
		Crash:       regexp.MustCompile(`(?m)^Traceback \(most recent call last\)`),
		Starter:     starter,
		Locate:      locate,
		Canary:      language.File{Name: "canary.py", Data: []byte("import datetime, decimal, random\nprint('ok')\n")},
		OutOfMemory: regexp.MustCompile(`(?m)^(MemoryError\b.*|OSError: \[Errno 12\].*)\s*\z`),
		Hints: []language.Hint{
			{Pattern: `ModuleNotFoundError`, Advice: "Only the standard library is installed. If the module is your own, hand in its folder."},
			{Pattern: `(?s)Ran \d+ tests? in|usage: `, Advice: `Put your own tests and option parsing under if __name__ == "__main__":.`},
			{Pattern: `(?m)^PermissionError: \[Errno 13\] Permission denied$`, Advice: "This machine's sandbox has no shared memory, which multiprocessing needs."},
		},
		Calls: &language.Calls{
			Request: request, Dialect: value.Tagged, TypedErrors: true,
			Style: style, Show: show, Signature: signature,
		},
	}
}

// interpreter is what judge_probe.py reports.
type interpreter struct {
	Release    string
	Executable string
	Readable   []string
	Packages   []string
	Libraries  string
	CanServe   bool
}

func locate(ctx context.Context, _ *cache.Cache) (language.Toolchain, error) {
	missing := &language.MissingError{Language: "Python", Advice: "there is no python3 on PATH; install Python 3.8 or later"}
	for _, name := range []string{"python3", "python"} {
		command, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		// -I keeps the user's settings from changing the answer.
		answer, err := language.Ask(ctx, nil, command, "-I", "-S", "-c", probeSource)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		var found interpreter
		if err == nil {
			err = json.Unmarshal([]byte(answer), &found)
		}
		if err == nil {
			return found, nil
		}
		missing.Advice = fmt.Sprintf("%s does not work as Python 3.8 or later (%v)", name, err)
	}
	return nil, missing
}

func (i interpreter) Version() string { return "Python " + i.Release }

var codingLine = regexp.MustCompile(`^[ \t\f]*#.*coding[:=]`)

// dropEncoding removes declared encodings, which no longer hold once a file is decoded.
func dropEncoding(source []byte) []byte {
	lines := bytes.SplitN(source, []byte("\n"), 3)
	for i := range lines[:min(2, len(lines))] {
		if codingLine.Match(lines[i]) {
			lines[i] = []byte("#")
		}
	}
	return bytes.Join(lines, []byte("\n"))
}

func (i interpreter) Plan(_ context.Context, job language.Job) (*language.Plan, error) {
	p, files := job.Problem, job.Files
	plan := &language.Plan{
		Files:    map[string][]byte{"judge_driver.py": driverSource, "judge_server.py": serverSource, "judge_build.py": buildSource},
		Names:    map[string]string{"source/": ""},
		Identity: language.Identify(i.Release, i.Executable),
	}
	entries, err := findEntries(p, files)
	if err != nil {
		return nil, err
	}
	stored := func(name string) string {
		if len(files) == 1 && name == files[0].Name {
			// Its own name could be random.py, and hide the module that it imports.
			plan.Names["source/__solution__.py"] = name
			return "source/__solution__.py"
		}
		return "source/" + strings.TrimSuffix(name, path.Ext(name)) + ".py"
	}
	for _, file := range slices.Concat(files, job.Modules) {
		plan.Files[stored(file.Name)] = dropEncoding(file.Data)
	}
	for i, entry := range entries {
		entries[i] = "{program}/" + stored(entry)
	}
	mode := "script"
	if len(p.Functions) > 0 {
		mode = "call"
	}

	python := slices.Concat([]string{i.Executable, "-s", "-B"}, job.Flags)
	stage := language.Stage{Readable: i.Readable, Env: []string{"PYTHONHASHSEED=0", "PYTHONUTF8=1"}}
	if !slices.Contains(job.Flags, "-S") {
		stage.Readable = slices.Concat(i.Readable, i.Packages)
	}
	if p.IgnorePrompts {
		stage.Env = append(stage.Env, "JUDGE_IGNORE_PROMPTS=1")
	}
	if i.Libraries != "" {
		stage.Env = append(stage.Env, "LD_LIBRARY_PATH="+i.Libraries)
	}
	plan.Build, plan.Run = stage, stage
	plan.Build.Commands = [][]string{slices.Concat(python, []string{"{program}/judge_build.py"}, entries)}
	run := append([]string{mode}, entries...)
	if i.CanServe {
		plan.Server = slices.Concat(python, []string{"{program}/judge_server.pyc"})
	} else {
		run = slices.Concat(python, []string{"{program}/judge_driver.pyc"}, run)
	}
	plan.Run.Commands = [][]string{run}
	return plan, nil
}

var mainGuard = regexp.MustCompile(`(?m)^if\s+__name__\s*==`)

// findEntries returns the file to load for each function, or the one script.
func findEntries(p *problem.Problem, files []language.File) (entries []string, err error) {
	// An entry is a file that no other imports, unless it defines the function itself.
	topmost := func(f language.File) bool {
		stem := regexp.QuoteMeta(strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)))
		imports := regexp.MustCompile(`(?m)^\s*(from|import)\s.*\b` + stem + `\b`)
		return stem != "__init__" && !slices.ContainsFunc(files, func(other language.File) bool {
			return other.Name != f.Name && !language.IsTest(other) && imports.Match(other.Data)
		})
	}
	if len(p.Functions) == 0 {
		guarded := func(f language.File) bool { return mainGuard.Match(f.Data) }
		// A script may itself be imported, by a helper that times it.
		entry, err := language.Entry(p, files, func(f language.File) bool { return topmost(f) || guarded(f) })
		if err != nil {
			entry, err = language.Entry(p, files, topmost, guarded)
		}
		return []string{entry.Name}, err
	}
	for _, f := range p.Functions {
		names := strings.Join(p.Names(f), "|")
		definition := regexp.MustCompile(`(?m)^(def\s+(` + names + `)\s*\(|class\s+` + p.Class + `\s*[:(])`)
		assignment := regexp.MustCompile(`(?m)^(` + names + `)\s*=`)
		defines := func(f language.File) bool { return definition.Match(f.Data) }
		if !slices.ContainsFunc(files, defines) {
			defines = func(f language.File) bool { return assignment.Match(f.Data) }
		}
		entry, err := language.Entry(p, files, defines)
		if err != nil && slices.ContainsFunc(files, defines) {
			return nil, err
		} else if err != nil {
			entry = files[0] // the driver will say that the function is missing
		}
		entries = append(entries, entry.Name)
	}
	return entries, nil
}

// request is [index of the function, class, [[name, keywords], …], args, the keywords' values, the marker,
// [[name, index among all the arguments], …] for the changed ones].
func request(p *problem.Problem, call *problem.Call) []byte {
	var spellings, values value.List
	for _, vocabulary := range p.Vocabularies() {
		var keywords value.List
		for _, keyword := range call.Keywords {
			keywords = append(keywords, vocabulary.Name(keyword.Name))
		}
		spellings = append(spellings, value.List{vocabulary.Name(call.Function.Name), keywords})
	}
	for _, keyword := range call.Keywords {
		values = append(values, keyword.Value)
	}
	passed := call.Function.ParamNames()[:len(call.Args)]
	for _, keyword := range call.Keywords {
		passed = append(passed, keyword.Name)
	}
	var changed value.List
	for i, name := range passed {
		if call.Function.Param(name).Changed {
			changed = append(changed, value.List{name, int64(i)})
		}
	}
	index := int64(slices.Index(p.Functions, call.Function))
	return value.Tagged.Append(nil, value.List{index, p.Class, spellings, value.List(call.Args), values, language.Marker(call.Function), changed})
}
