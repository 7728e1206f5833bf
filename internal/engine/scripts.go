package engine

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/cache"
)

// This file builds a tool that is a folder with its own build and run scripts, as in an ICPC package.
// Both scripts run in a sandbox, like any other build or run.

// buildScript runs build in a copy of the folder. Links become copies, since only regular files are kept of a build.
const buildScript = `set -e
cp -R "$1" folder
chmod -R u+rwx folder
cd folder
if [ -f build ]; then ./build; fi
if [ ! -f run ]; then echo "There is no file called run, and no build script made one."; exit 1; fi
cp -RL . ../out/built`

// scriptLanguages are those whose toolchains the format lets a script count on.
var scriptLanguages = []string{"python", "cpp", "c"}

// scriptToolchain is the shell, with those of scriptLanguages that are installed.
type scriptToolchain struct {
	stage    language.Stage
	identity string
}

func (e *Engine) scriptLanguage() *language.Language {
	const name = "build and run scripts" // no course can give a language this id
	return &language.Language{ID: name, Name: name, Locate: e.locateScriptTools}
}

func (e *Engine) locateScriptTools(ctx context.Context, _ *cache.Cache) (language.Toolchain, error) {
	var found scriptToolchain
	var searchPath []string
	systemPath := []string{"/usr/bin", "/bin"}
	for _, l := range e.languages {
		if !slices.Contains(scriptLanguages, l.ID) {
			continue
		}
		toolchain, err := e.Toolchain(ctx, l)
		if isError[*language.MissingError](err) {
			continue // a script that needs it says so when it fails
		}
		if err != nil {
			return nil, err
		}
		// The plan of any program tells where the toolchain is.
		job := language.Job{Problem: problem.Plain("scripts"), Files: []language.File{l.Canary}, Flags: l.Flags}
		plan, err := toolchain.Plan(ctx, job)
		if err != nil {
			return nil, err
		}
		found.identity += plan.Identity + "\n"
		found.stage.Readable = slices.Concat(found.stage.Readable, plan.Build.Readable, plan.Run.Readable)
		for _, variable := range plan.Build.Env {
			if strings.HasPrefix(variable, "LD_LIBRARY_PATH=") {
				found.stage.Env = append(found.stage.Env, variable)
			}
		}
		folder := filepath.Dir(plan.Build.Commands[0][0])
		if !slices.Contains(systemPath, folder) {
			searchPath = append(searchPath, folder)
		}
	}
	found.stage.Env = append(found.stage.Env, "PATH="+strings.Join(append(searchPath, systemPath...), ":"))
	return found, nil
}

func (scriptToolchain) Version() string { return "sh" }

func (s scriptToolchain) Plan(_ context.Context, job language.Job) (*language.Plan, error) {
	plan := &language.Plan{
		Files: map[string][]byte{}, Names: map[string]string{"built/": ""},
		Identity: s.identity, Build: s.stage, Run: s.stage,
	}
	for _, file := range job.Files {
		plan.Files["source/"+file.Name] = file.Data
	}
	plan.Build.Commands = [][]string{{"/bin/sh", "-c", buildScript, "sh", "{program}/source"}}
	// The shell starts run, so that a script needs no #! line.
	plan.Run.Commands = [][]string{{"/bin/sh", "-c", `exec "$0" "$@"`, "{program}/built/run"}}
	return plan, nil
}

// readScriptFolder returns every file of the folder, since a script may read any.
func readScriptFolder(s *submission.Submission, limit int64) (files []language.File, err error) {
	room := limit
	for _, name := range s.Files {
		data, err := s.Read(name, room+1)
		if err != nil {
			return nil, err
		}
		room -= int64(len(data))
		if room < 0 {
			return nil, fmt.Errorf("the folder is larger than the limit of %d MiB", limit>>20)
		}
		// The shell cannot read the line ends of Windows.
		isScript := name == "build" || name == "run" || bytes.HasPrefix(data, []byte("#!"))
		if isScript && !bytes.Contains(data, []byte{0}) {
			data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		}
		files = append(files, language.File{Name: name, Data: data})
	}
	return files, nil
}
