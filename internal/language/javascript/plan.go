package javascript

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/judge/judge/internal/language"
)

const driverFolder = "{program}/judge_driver/"

const mebibyte = 1 << 20

//go:embed driver/*.cjs
var driver embed.FS

//go:embed driver/shared/*.cjs
var sharedDriver embed.FS

// manifest tells the driver about a submission. Its paths are within the folder of source.
type manifest struct {
	Files []string `json:"files"`
	// Script is the file to run in a standard-input problem.
	Script string `json:"script"`
	// Definitions follows language.Definitions.
	Definitions []target `json:"definitions"`
	Class       string   `json:"className"`
	// Nodes has the names of the classes of node that are supplied.
	Nodes         []string `json:"nodes"`
	IgnorePrompts bool     `json:"ignorePrompts"`
}

// target says where to look for a function or a class.
type target struct {
	File  string   `json:"file"`
	Names []string `json:"names"`
}

func (t *toolchain) Plan(_ context.Context, job language.Job) (*language.Plan, error) {
	p := job.Problem
	plan := &language.Plan{
		Files: map[string][]byte{}, Names: map[string]string{"source/": ""},
		Identity: language.Identify(t.release, t.executable),
	}
	driverModule, files, hasDriver := findDriverModule(job)
	if hasDriver {
		plan.Names["source/"+files[0].Name] = job.Files[0].Name
		job.Files = files
	}
	stored := func(name string) string {
		suffix := strings.ToLower(path.Ext(name))
		if suffix != ".mjs" && suffix != ".cjs" {
			suffix = ".js"
		}
		if !hasDriver && len(job.Files) == 1 && name == job.Files[0].Name && !strings.Contains(name, "/") {
			plan.Names["source/__solution__"+suffix] = name
			return "__solution__" + suffix
		}
		return strings.ToValidUTF8(strings.TrimSuffix(name, path.Ext(name)), "\uFFFD") + suffix
	}
	m := manifest{Definitions: []target{}, Class: p.Class, IgnorePrompts: p.IgnorePrompts}
	m.Nodes = append([]string{}, language.NodeNames(p)...)
	for _, file := range slices.Concat(job.Files, job.Modules) {
		m.Files = append(m.Files, stored(file.Name))
		plan.Files["given/"+stored(file.Name)] = file.Data
	}
	for _, f := range language.Definitions(p) {
		entry, err := findDefinition(p, f, job.Files)
		if err != nil {
			return nil, err
		}
		m.Definitions = append(m.Definitions, target{stored(entry.Name), p.Names(f)})
	}
	if hasDriver {
		m.Script = stored(driverModule.Name)
	} else if !p.HasCalls() {
		entry, err := findScript(p, job.Files)
		if err != nil {
			return nil, err
		}
		m.Script = stored(entry.Name)
	}
	if err := addDriver(plan, driver, m); err != nil {
		return nil, err
	}
	t.addCommands(plan, job, "build.cjs", "run.cjs")
	if p.HasCalls() {
		return plan, addSharedDriver(plan, m, p.Limits.Memory)
	}
	return plan, nil
}

// addSharedDriver lets a plan's cases share a process, which has the flags of a fresh one.
func addSharedDriver(plan *language.Plan, m manifest, memory int64) error {
	run := plan.Run.Commands[0]
	plan.Shared = slices.Concat(run[:len(run)-1], []string{
		// Only the realms run the submission, so Node's own has no need to compile strings.
		"--experimental-vm-modules", "--disallow-code-generation-from-strings",
		// The realms fill the young generation at once, and V8 would grow it by one collection after another.
		fmt.Sprintf("--min-semi-space-size=%d", youngSize(memory)/mebibyte),
		driverFolder + "shared/run.cjs",
	})
	plan.SharedStartsEarly = true
	return addDriver(plan, sharedDriver, m)
}

// addCommands makes a plan build with one script of the driver, and run with another.
func (t *toolchain) addCommands(plan *language.Plan, job language.Job, buildScript, runScript string) {
	node := []string{t.executable}
	flags := append([]string{"--no-warnings", "--no-global-search-paths", "--v8-pool-size=1"}, job.Flags...)
	build := slices.Concat(node, flags, []string{"--experimental-vm-modules", driverFolder + buildScript})
	run := slices.Concat(node, memoryFlags(job.Problem.Limits.Memory), flags, []string{driverFolder + runScript})
	plan.Build = language.Stage{Commands: [][]string{build}, Readable: t.readable, Env: t.env}
	plan.Run = language.Stage{Commands: [][]string{run}, Readable: t.readable, Env: t.env}
}

// addDriver stores a driver's scripts in a plan, with the manifest that they read.
func addDriver(plan *language.Plan, scripts embed.FS, manifest any) error {
	err := fs.WalkDir(scripts, "driver", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		plan.Files["judge_"+name], err = scripts.ReadFile(name)
		return err
	})
	if err != nil {
		return err
	}
	plan.Files["judge_driver/manifest.json"], err = json.Marshal(manifest)
	return err
}

// memoryFlags sizes the heap so that V8 collects garbage before the process
// reaches the limit, and the stack so that endless recursion is a RangeError.
func memoryFlags(limit int64) []string {
	const nodeItself = 40 * mebibyte
	young := youngSize(limit)
	room := max(limit-nodeItself-3*young, limit/2)
	stack := uint64(min(max(room-8*mebibyte, limit/2), 1<<30))
	var system syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &system) == nil {
		stack = min(stack, system.Max-system.Max/8)
	}
	return []string{
		fmt.Sprintf("--max-semi-space-size=%d", young/mebibyte), fmt.Sprintf("--max-old-space-size=%d", room/mebibyte),
		fmt.Sprintf("--stack-size=%d", stack>>10), "--single-threaded-gc",
	}
}

// youngSize is the size of a semi-space. V8 takes three times this for its young generation.
func youngSize(limit int64) int64 { return min(max(limit/32, mebibyte), 16*mebibyte) }
