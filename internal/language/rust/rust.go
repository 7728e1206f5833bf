// Package rust judges Rust programs that read standard input. It calls rustc
// itself, so a submission has no build script and no crates.
package rust

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/lazy"
)

// Language describes Rust.
func Language() *language.Language {
	return &language.Language{
		ID: "rust", Name: "Rust", Aliases: []string{"rs"}, Suffixes: []string{".rs"},
		Flags:       []string{"-O"},
		Starter:     starter,
		Locate:      locate,
		Canary:      language.File{Name: "canary.rs", Data: []byte(`fn main() { println!("ok"); }`)},
		OutOfMemory: regexp.MustCompile(`memory allocation of \d+ bytes failed`),
		Crash:       regexp.MustCompile(`(?m)^thread '.*'.* panicked at `),
		Tidy:        tidy,
		Hints: []language.Hint{
			{
				Pattern: `ParseIntError|ParseFloatError`,
				Advice:  "A line that is read keeps its newline: trim or split it before parsing.",
			},
		},
	}
}

var (
	backtraceAdvice = lazy.Regexp("(?m)^note: run with `RUST_BACKTRACE=.*\n?")
	threadID        = lazy.Regexp(`(?m)^(thread '.*') \(\d+\)`)
)

func tidy(report string) string {
	return threadID().ReplaceAllString(backtraceAdvice().ReplaceAllString(report, ""), "$1")
}

// rootName replaces the name of the crate's root, which could be that of a module or hold a placeholder.
const rootName = "__solution__.rs"

var (
	mainFunction = lazy.Regexp(`\bfn\s+main\s*\(`)
	// Cargo builds these apart from the program.
	cargoExtras = lazy.Regexp(`(^|/)(tests|examples|benches)/|(^|/)build\.rs$`)
)

func isInCrate(f language.File) bool { return !cargoExtras().MatchString(f.Name) }

func hasMain(f language.File) bool { return mainFunction().Match(f.Data) }

func (t *toolchain) Plan(_ context.Context, job language.Job) (*language.Plan, error) {
	driverPlan := t.planDriverModule(job)
	hasOwnMain := slices.ContainsFunc(job.Files, func(f language.File) bool { return isInCrate(f) && hasMain(f) })
	if driverPlan != nil && !hasOwnMain {
		return driverPlan, nil
	}
	entry, err := language.Entry(job.Problem, job.Files, isInCrate, hasMain)
	if err != nil {
		return nil, err
	}
	plan := t.planCrate(job, entry)
	if driverPlan != nil {
		// The student's main may be in a comment.
		plan.Fallbacks = []language.Planner{func() (*language.Plan, error) { return driverPlan, nil }}
	}
	return plan, nil
}

// planDriverModule returns a plan whose root is a module with a main that takes in the student's code, or nil.
func (t *toolchain) planDriverModule(job language.Job) *language.Plan {
	takesIn := func(importer language.File, stem string) bool {
		name := regexp.QuoteMeta(strings.ToValidUTF8(stem, "?"))
		declaration := regexp.MustCompile(`\bmod\s+` + name + `\s*;|"` + name + `\.rs"`)
		return hasMain(importer) && declaration.Match(importer.Data)
	}
	driver, files, found := language.ImportingModule(job, takesIn)
	if !found {
		return nil
	}
	// The root must lie beside the files that it declares, which may be in src.
	for _, file := range files {
		if takesIn(driver, strings.TrimSuffix(path.Base(file.Name), path.Ext(file.Name))) {
			driver.Name = path.Join(path.Dir(file.Name), path.Base(driver.Name))
		}
	}
	ownName := job.Files[0].Name
	job.Files = files
	plan := t.planCrate(job, driver)
	plan.Names[files[0].Name] = ownName
	return plan
}

// planCrate builds a program whose root is entry.
func (t *toolchain) planCrate(job language.Job, entry language.File) *language.Plan {
	home := path.Join("source", path.Dir(entry.Name))
	plan := &language.Plan{
		Files:    map[string][]byte{path.Join(home, rootName): entry.Data},
		Names:    map[string]string{"source/": "", rootName: path.Base(entry.Name)},
		Identity: t.identity,
	}
	for _, file := range job.Files {
		if file.Name != entry.Name {
			plan.Files[path.Join("source", file.Name)] = file.Data
		}
	}
	for _, module := range job.Modules {
		plan.Files[path.Join(home, module.Name)] = module.Data
	}

	command := slices.Concat([]string{
		t.compiler, "--sysroot", t.sysroot, "--crate-name=solution", "--crate-type=bin", "--color=never", "-Awarnings",
		"--remap-path-prefix={program}/source=", "-Ccodegen-units=1", "-Cstrip=debuginfo",
	}, t.linkFlags, job.Flags)
	if !slices.ContainsFunc(job.Flags, func(flag string) bool { return strings.HasPrefix(flag, "--edition") }) {
		command = append(command, "--edition=2021")
	}
	memory := job.Problem.Limits.Memory
	if runtime.GOOS == "darwin" {
		// There the linker sizes the main stack, in whole pages and up to 512 MiB.
		command = append(command, fmt.Sprintf("-Clink-arg=-Wl,-stack_size,%#x", min(memory, 512<<20)&^(16<<10-1)))
	}
	plan.Build = language.Stage{
		Commands: [][]string{append(command, "-o", "out/program", "{program}/"+path.Join(home, rootName))},
		// Without /proc, the loader cannot find libraries relative to the compiler.
		Env:      []string{"LD_LIBRARY_PATH=" + filepath.Join(t.sysroot, "lib")},
		Readable: t.readable,
	}
	plan.Run = language.Stage{
		Commands: [][]string{{"{program}/program"}},
		Env:      []string{fmt.Sprintf("RUST_MIN_STACK=%d", memory)},
	}
	return plan
}
