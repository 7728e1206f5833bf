package python

import (
	"context"
	_ "embed" // for the probe
	"encoding/json"
	"fmt"
	"os/exec"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/cache"
)

//go:embed driver/judge_probe.py
var probeSource string

// interpreter is what judge_probe.py reports.
type interpreter struct {
	Release    string
	Executable string
	Readable   []string
	Packages   []string
	Libraries  string
	CanServe   bool
	// Launcher is the path by which it was started, and so tells it of its virtual environment.
	Launcher string
	// Installations are the paths of which one changes when a package is installed.
	Installations []string

	store *cache.Cache
}

func locate(ctx context.Context, store *cache.Cache) (language.Toolchain, error) {
	missing := &language.MissingError{
		Language: "Python",
		Advice:   "there is no python3 on PATH; install Python 3.8 or later",
	}
	for _, name := range []string{"python3", "python"} {
		command, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		// -I keeps the user's settings from changing the answer.
		answer, err := language.Recall(ctx, store, nil, []string{command, "-I", "-S", "-c", probeSource}, executableIn)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		found := interpreter{store: store}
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

func executableIn(answer string) string {
	var found interpreter
	_ = json.Unmarshal([]byte(answer), &found) // an answer that cannot be read names none
	return found.Executable
}

func (i interpreter) Version() string { return "Python " + i.Release }
