// Package binary runs programs that are built already.
package binary

import (
	"bytes"
	"context"
	"debug/elf"
	"io"
	"runtime"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/golang"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/cache"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/lazy"
)

// Language describes built programs. They may be in any language, but only Go's runtime is known.
func Language() *language.Language {
	source := golang.Language()
	return &language.Language{
		ID: "binary", Name: "Built binary", Aliases: []string{"go-binary", "bin"},
		Starter:     source.Starter,
		Locate:      func(context.Context, *cache.Cache) (language.Toolchain, error) { return machine{}, nil },
		OutOfMemory: source.OutOfMemory, Deadlock: source.Deadlock, Crash: source.Crash,
		Calls: &language.Calls{
			Steps: language.PlainSteps, Comment: "//",
			Request: language.NamedScript, OnStdio: true,
			Show:      language.ShowPositional(value.Style{}),
			Signature: language.InWords(signature), Declarations: declarations,
		},
	}
}

// machine is the toolchain of a program that needs none.
type machine struct{}

func (machine) Version() string { return "binary for " + runtime.GOOS + "/" + runtime.GOARCH }

func (machine) Plan(_ context.Context, job language.Job) (*language.Plan, error) {
	files := job.Files
	if what := foreign(files[0].Data); what != "" {
		return nil, language.Reject("%s is %s, and this judge runs on %s/%s. "+
			"Hand in the source, or build it with GOOS=%[3]s GOARCH=%[4]s.",
			files[0].Name, what, runtime.GOOS, runtime.GOARCH)
	}
	return &language.Plan{
		Files: map[string][]byte{"program": files[0].Data},
		Run:   language.Stage{Commands: [][]string{{"{program}/program"}}, Env: golang.RuntimeEnv(job.Problem.Limits)},
	}, nil
}

var elfMachines = map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}

var systemLoader = lazy.Regexp(`^(/usr)?(/lib(64)?|/nix/store/[\w.+-]+/lib)/ld-[\w.-]+\x00`)

// foreign says what a file is, unless this machine can run it.
func foreign(data []byte) string {
	what := filetype.Describe(data)
	switch {
	case what == "":
		return "text, not a built program"
	case runtime.GOOS == "darwin" && what == "a program for macOS":
		return ""
	case runtime.GOOS != "linux" || !bytes.HasPrefix(data, []byte(elf.ELFMAG)):
		return what
	}
	file, err := elf.NewFile(bytes.NewReader(data))
	switch {
	case err != nil:
		return "a damaged or incomplete program"
	case file.OSABI != elf.ELFOSABI_NONE && file.OSABI != elf.ELFOSABI_LINUX:
		return "a program for another system (" + file.OSABI.String() + ")"
	case file.Machine != elfMachines[runtime.GOARCH]:
		return "a program for another processor (" + file.Machine.String() + ")"
	case file.Type != elf.ET_EXEC && file.Type != elf.ET_DYN:
		return "an object file that has not been linked"
	}
	for _, segment := range file.Progs {
		loader, _ := io.ReadAll(io.LimitReader(segment.Open(), 4096))
		if segment.Type == elf.PT_INTERP && !systemLoader().Match(loader) {
			return "a program that needs a loader of its own"
		}
	}
	return ""
}
