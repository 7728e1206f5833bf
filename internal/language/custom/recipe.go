package custom

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/cache"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// recipe is a language's commands, as a course wrote them or with their programs found.
type recipe struct {
	language      *language.Language
	build         [][]string
	run           []string
	env, readable []string
	// identity is set once the toolchain is found.
	identity string
}

var (
	placeholder  = lazy.Regexp(`\{[a-z_]+\}`)
	placeholders = []string{"{main}", "{files}", "{flags}", "{source}", "{out}", "{work}", "{memory_mib}"}
)

func readCommand(n yamlnode.Node) []string {
	command := n.Strings()
	if n.Exists() && len(command) == 0 {
		n.Expected("a command, as a list of its words")
	}
	for _, word := range command {
		for _, name := range placeholder().FindAllString(word, -1) {
			if !slices.Contains(placeholders, name) {
				n.Failf("unknown placeholder %s%s", name, text.Suggest(name, placeholders))
			} else if (name == "{files}" || name == "{flags}") && word != name {
				n.Failf("%s stands for several words, so it must be a word of its own", name)
			}
		}
	}
	return command
}

func readRecipe(l *language.Language, fields yamlnode.Fields) recipe {
	r := recipe{language: l, run: readCommand(fields.Need("run"))}
	if steps := fields.Get("build").List(); len(steps) > 0 && steps[0].IsList() {
		for _, step := range steps {
			r.build = append(r.build, readCommand(step))
		}
	} else if fields.Has("build") {
		r.build = [][]string{readCommand(fields.Get("build"))}
	}
	for _, entry := range fields.Get("env").Entries() {
		r.env = append(r.env, entry.Key.String()+"="+entry.Value.String())
	}
	for _, n := range fields.Get("readable").List() {
		r.readable = append(r.readable, n.String())
		if !filepath.IsAbs(n.String()) {
			n.Expected("an absolute path")
		}
	}
	return r
}

// locate finds each command's program on PATH.
func (r recipe) locate(ctx context.Context, _ *cache.Cache) (language.Toolchain, error) {
	commands := slices.Concat(r.build, [][]string{r.run})
	var programs []string
	for i, command := range commands {
		if placeholder().MatchString(command[0]) {
			continue
		}
		program, err := exec.LookPath(command[0])
		if err != nil || !filepath.IsAbs(program) {
			advice := fmt.Sprintf("there is no %s on PATH (see %s)", command[0], r.language.Origin)
			return nil, &language.MissingError{Language: r.language.Name, Advice: advice}
		}
		programs = append(programs, program)
		commands[i] = append([]string{program}, command[1:]...)
	}
	r.run = commands[len(r.build)]
	r.build = commands[:len(r.build)]
	r.readable = slices.Concat(r.readable, programs)
	r.identity = language.Identify(r.language.ID, programs...)
	return r, ctx.Err()
}

func (r recipe) Version() string { return r.language.Name }

func (r recipe) Plan(_ context.Context, job language.Job) (*language.Plan, error) {
	plan := &language.Plan{Files: map[string][]byte{}, Names: map[string]string{"source/": ""}, Identity: r.identity}
	var sources []string
	for _, file := range slices.Concat(job.Files, job.Modules) {
		plan.Files["source/"+file.Name] = file.Data
		if r.language.Owns(file.Name) || len(job.Files) == 1 && file.Name == job.Files[0].Name {
			sources = append(sources, "{program}/source/"+file.Name)
		}
	}
	candidates := slices.DeleteFunc(slices.Clone(job.Files), func(f language.File) bool {
		return len(job.Files) > 1 && !r.language.Owns(f.Name)
	})
	entry, err := language.Entry(job.Problem, candidates)
	allWords := slices.Concat(slices.Concat(r.build...), r.run)
	needsMain := slices.ContainsFunc(allWords, func(word string) bool { return strings.Contains(word, "{main}") })
	if err != nil && needsMain {
		return nil, err
	}
	// What a build leaves in its {out} is in the {out} of each run.
	stage := func(out string, commands ...[]string) language.Stage {
		words := strings.NewReplacer(
			"{main}", "{program}/source/"+entry.Name,
			"{source}", "{program}/source",
			"{out}", out,
			"{memory_mib}", fmt.Sprint(job.Problem.Limits.Memory>>20),
		)
		stage := language.Stage{Readable: r.readable}
		for _, variable := range r.env {
			stage.Env = append(stage.Env, words.Replace(variable))
		}
		for _, command := range commands {
			var expanded []string
			for _, word := range command {
				switch word {
				case "{files}":
					expanded = append(expanded, sources...)
				case "{flags}":
					expanded = append(expanded, job.Flags...)
				default:
					expanded = append(expanded, words.Replace(word))
				}
			}
			stage.Commands = append(stage.Commands, expanded)
		}
		return stage
	}
	plan.Build = stage("{work}/out", r.build...)
	plan.Run = stage("{program}", r.run)
	return plan, nil
}
