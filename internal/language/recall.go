package language

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/cache"
	"github.com/judge/judge/internal/util/lazy"
)

// Recall is Ask for a question about a toolchain, whose answer it keeps in the cache. That saves every command the
// start of an interpreter, and of the version manager before it, which may take longer than judging does.
//
// Executable finds the real interpreter's path in an answer. The answer is kept until that file changes, or anything
// that decides which interpreter the command starts. If the judge cannot tell what decides that, it asks each time.
func Recall(
	ctx context.Context, store *cache.Cache, env, args []string, executable func(answer string) string,
) (string, error) {
	choice, isManaged := describeChoice(args[0])
	identity := strings.Join(slices.Concat([]string{"answer", choice}, env, args), "\n")
	// The second round is for an interpreter that was upgraded since the first answer was kept.
	for range 2 {
		kept, isNew, err := keptAnswer(ctx, store, identity, env, args, executable)
		if isNew {
			return kept.Answer, err
		}
		path := executable(kept.Answer)
		// Any other wrapper may choose by rules of its own. An answer that names no file would never be seen to age.
		isTraceable := kept.Executable != "" && (isManaged || isSameFile(args[0], path))
		if err != nil || !isTraceable {
			break
		}
		if kept.Executable == Identify("", path) {
			return kept.Answer, nil
		}
		identity += "\nafter " + kept.Executable + "\nnow " + Identify("", path)
	}
	return Ask(ctx, env, args...)
}

// toolAnswer is an answer, with what Identify said of the executable then.
type toolAnswer struct{ Answer, Executable string }

// keptAnswer asks if the cache has no answer. IsNew says so, and the error is then that of Ask.
func keptAnswer(
	ctx context.Context, store *cache.Cache, identity string, env, args []string, executable func(string) string,
) (kept toolAnswer, isNew bool, err error) {
	const file = "answer.json"
	var askErr error
	dir, err := store.Derive(identity, func(dir string) error {
		isNew = true
		if kept.Answer, askErr = Ask(ctx, env, args...); askErr != nil {
			return askErr
		}
		kept.Executable = Identify("", executable(kept.Answer))
		data, _ := json.Marshal(kept) // it holds only strings
		return os.WriteFile(filepath.Join(dir, file), data, 0o644)
	})
	if isNew {
		return kept, true, askErr
	}
	if err == nil {
		err = store.Check([]string{dir})
	}
	if err != nil {
		return kept, false, err
	}
	data, err := os.ReadFile(filepath.Join(dir, file))
	if err == nil {
		err = json.Unmarshal(data, &kept)
	}
	return kept, false, err
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// describeChoice returns text that changes with whatever makes a command start another interpreter, or start it in
// another way. IsManaged says that the command is a shim of pyenv, nodenv or asdf, whose rules it knows.
func describeChoice(command string) (choice string, isManaged bool) {
	root := filepath.Dir(filepath.Dir(command))
	paths := []string{command, filepath.Join(root, "pyvenv.cfg")}
	variables := []string{"HOME=", "PYTHON", "LD_", "DYLD_"}
	if isManaged = isKnownShim(command); isManaged {
		paths = append(paths, managerPaths(root, filepath.Base(command))...)
		variables = append(variables, "PATH=", "PYENV_", "NODENV_", "ASDF_")
	}
	bearing := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return !slices.ContainsFunc(variables, func(start string) bool { return strings.HasPrefix(variable, start) })
	})
	slices.Sort(bearing)
	return Identify(strings.Join(bearing, "\n"), paths...), isManaged
}

// managerPaths lists the files by which a version manager in root chooses what the command with some name starts.
func managerPaths(root, name string) []string {
	home, _ := os.UserHomeDir()
	paths, _ := filepath.Glob(filepath.Join(root, "installs", "*"))
	paths = append(paths, filepath.Join(root, "version"), filepath.Join(root, "versions"))
	// Ask runs in the top folder, so no project's own file has a say.
	for _, file := range []string{".python-version", ".node-version", ".nvmrc", ".tool-versions", ".asdfrc"} {
		paths = append(paths, filepath.Join("/", file), filepath.Join(home, file))
	}
	// The version called "system" is the next such command on PATH.
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

var shimScript = lazy.Regexp(`(?m)^exec \S*\b(pyenv|nodenv|asdf)"? exec `)

func isKnownShim(command string) bool {
	const largestShim = 4 << 10
	info, err := os.Stat(command)
	if err != nil || info.Size() > largestShim || filepath.Base(filepath.Dir(command)) != "shims" {
		return false
	}
	// These move the files that choose the version.
	for _, variable := range []string{
		"PYENV_DIR", "NODENV_DIR", "ASDF_TOOL_VERSIONS_FILENAME", "ASDF_DEFAULT_TOOL_VERSIONS_FILENAME",
	} {
		if os.Getenv(variable) != "" {
			return false
		}
	}
	script, _ := os.ReadFile(command) // one that cannot be read is not known
	return shimScript().Match(script)
}
