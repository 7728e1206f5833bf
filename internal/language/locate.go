package language

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// Ask runs a trusted tool outside the sandbox, and returns what it prints. The
// variables are added to the user's own, which a version manager's shim needs.
// A tool that is killed from outside is asked again, since it would otherwise pass for one that is not installed.
func Ask(ctx context.Context, env []string, args ...string) (answer string, err error) {
	const tries = 3
	for range tries {
		answer, err = askOnce(ctx, env, args)
		if !wasKilled(err) || ctx.Err() != nil {
			break
		}
	}
	return answer, err
}

func wasKilled(err error) bool {
	exit, isExit := errors.AsType[*exec.ExitError](err)
	return isExit && !exit.Exited()
}

func askOnce(ctx context.Context, env, args []string) (string, error) {
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	var complaint bytes.Buffer
	command.Env = append(os.Environ(), env...)
	command.Stderr = &complaint
	// The current folder may be a student's, with a file that tells a shim which program to run.
	command.Dir = "/"
	answer, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", args[0], err, text.Clip(strings.TrimSpace(complaint.String()), 1000))
	}
	return strings.TrimSpace(string(answer)), nil
}

// Identify returns text that changes when one of a toolchain's files is replaced.
func Identify(version string, paths ...string) string {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			version += fmt.Sprintf("\n%s %d %d", path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return version
}
