package cpp

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
)

// builder makes one plan.
type builder struct {
	*toolchain
	plan *language.Plan
	all  sources
	// stored has the path of each source in the plan.
	stored map[*source]string
	flags  []string
	// driverModule is the module whose main starts the program, if the student has none.
	driverModule *source
	// preludes has the headers that come before a unit's own code.
	preludes map[*source][]string
}

func (t *toolchain) Plan(ctx context.Context, job language.Job) (*language.Plan, error) {
	return t.makePlan(ctx, attempt{job: job, nodes: wideNodes})
}

func (t *toolchain) makePlan(ctx context.Context, try attempt) (*language.Plan, error) {
	job := try.job
	b := &builder{toolchain: t, stored: map[*source]string{}, preludes: map[*source][]string{}, plan: &language.Plan{
		Files: map[string][]byte{}, Names: map[string]string{"source/": ""}, Identity: t.identity,
		Build: language.Stage{Env: t.env, Readable: t.readable, Folders: map[string]string{}},
		Run: language.Stage{
			Commands: [][]string{{"{program}/program"}}, Readable: t.libraries, Env: []string{language.BufferedPrints},
		},
	}}
	for i, file := range slices.Concat(job.Files, job.Modules) {
		s := scan(file)
		s.isModule = i >= len(job.Files)
		b.add(s)
	}
	if err := b.all.checkIncludes(); err != nil {
		return nil, err
	}
	hasCalls := job.Problem.HasCalls()
	standard := b.standard(job.Flags, hasCalls)
	b.flags = slices.Concat(job.Flags, standard)
	var units sources
	var err error
	if hasCalls {
		units, err = b.addCalls(job.Problem, try.skipsBodiless)
	} else {
		units, err = b.all.programUnits(t.dialect, job.Problem)
		b.driverModule = b.all.driverModule(t.dialect)
	}
	if err != nil {
		return nil, err
	}
	var remedies []remedy
	if slices.Contains(standard, newerStandard) {
		remedies = append(remedies, useOlderStandard)
	}
	if b.mayNeedLessCode(job) {
		remedies = append(remedies, leaveOutUndefined)
	}
	if hasCalls && b.supplyNodes(job.Problem, units, try.nodes) {
		remedies = append(remedies, useLeetCodeNodes)
	}
	for _, next := range combinations(try, remedies) {
		b.plan.Fallbacks = append(b.plan.Fallbacks, func() (*language.Plan, error) { return t.makePlan(ctx, next) })
	}
	var objects []string
	for i, unit := range units {
		objects = append(objects, fmt.Sprintf("unit%d.o", i))
		b.compile(ctx, unit, objects[i])
	}
	return b.plan, b.link(ctx, objects, hasCalls)
}

// awkward matches what would be taken for a placeholder, or would garble a message.
var awkward = lazy.Regexp(`[{}\x00-\x1f\x{fffd}]`)

// add keeps a file's own path where it can, so that includes find it.
func (b *builder) add(s *source) {
	name := "source/" + awkward().ReplaceAllString(s.Name, "_")
	for b.plan.Names[name] != "" {
		name += "_"
	}
	b.all = append(b.all, s)
	b.stored[s] = name
	b.plan.Files[name] = s.Data
	b.plan.Names[name] = s.Name
}

const usualStandard, newerStandard = "-std=gnu++17", "-std=gnu++2a"

var (
	oldStandard = lazy.Regexp(`^-std=(c|gnu)\+\+(98|03|0x|11|1y|14)$`)
	newerWords  = strings.Fields(`<=> concept requires consteval constinit co_await co_yield co_return char8_t
	ranges views span ssize contains starts_with ends_with erase_if to_array midpoint lerp popcount bit_width
	bit_ceil bit_floor bit_cast countl_zero countr_zero has_single_bit integral floating_point remove_cvref_t
	source_location jthread pi_v`)
)

// standard returns the flag for the version of C++, unless the course has set one that will do.
// C++20 takes names that older solutions use for their own, so it is only for those that seem to need it.
func (b *builder) standard(flags []string, hasCalls bool) []string {
	isSet := slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "-std=") })
	isNewer := func(s *source) bool {
		usesNewerWord := slices.ContainsFunc(newerWords, func(w string) bool { return s.words[w] })
		return usesNewerWord || newerForm().Match(s.Data)
	}
	switch {
	case b.dialect == c || isSet && (!hasCalls || !slices.ContainsFunc(flags, oldStandard().MatchString)):
		return nil
	case !isSet && slices.ContainsFunc(b.all, isNewer):
		return []string{newerStandard}
	}
	return []string{usualStandard}
}

var newerForm = lazy.Regexp(`\bnumbers::|operator\s*==[^;{]*=\s*default`)

// lastLine takes the error for unfinished code, which would otherwise point into the driver. If the body of a method is
// left open, the error is on the driver's last line all the same, so that has the comment too.
const (
	endOfFile = "// The file ends here. Is a } or a ; missing above?"
	lastLine  = "namespace {} " + endOfFile
)

// findHosts returns the unit from which each callable is called, which is nil if the submission lacks it.
func (b *builder) findHosts(p *problem.Problem) (hosts sources, err error) {
	var headers sources
	for _, f := range p.Callables() {
		host, err := b.all.hostOf(p, f)
		if err != nil {
			return nil, err
		}
		isLoneHeader := f.Class != nil && host != nil && !slices.Contains(b.all.compilable(cpp), host)
		if isLoneHeader && !slices.Contains(headers, host) {
			headers = append(headers, host)
		}
		hosts = append(hosts, host)
	}
	if len(headers) == 0 {
		return hosts, nil
	}
	unit := b.addUnitFor(b.all.withoutIncluded(headers))
	for i, host := range hosts {
		if slices.Contains(b.all.reach(unit), host) {
			hosts[i] = unit
		}
	}
	return hosts, nil
}

// addUnitFor adds a unit that only includes some headers. A template's header may include a file that includes it
// again, so it cannot be the unit itself.
func (b *builder) addUnitFor(headers sources) *source {
	var code []byte
	for _, header := range headers {
		code = fmt.Appendf(code, "#include \"%s\"\n", header.Name)
	}
	unit := scan(language.File{Name: "judge-start.cpp", Data: code})
	b.add(unit)
	return unit
}

// addCalls appends each call to the unit that has what it calls, and returns what to compile.
func (b *builder) addCalls(p *problem.Problem, skipsBodiless bool) (sources, error) {
	hosts, err := b.findHosts(p)
	if err != nil {
		return nil, err
	}
	var chosen sources
	for _, host := range hosts {
		if host != nil && !slices.Contains(chosen, host) {
			chosen = append(chosen, host)
		}
	}
	if len(chosen) == 0 {
		chosen = sources{b.addUnitFor(nil)}
	}
	units := b.all.supporting(cpp, chosen)
	for i, host := range hosts {
		if host != nil && !slices.Contains(units, host) {
			hosts[i] = units.filter(func(s *source) bool { return slices.Contains(b.all.reach(s), host) })[0]
		}
	}
	for number, unit := range units {
		if number > 0 && !slices.Contains(hosts, unit) {
			continue
		}
		calls := newCalls(p, b.all, units, unit)
		for i, f := range p.Callables() {
			if hosts[i] == unit && skipsBodiless && calls.isBodiless(f) {
				calls.addBodiless(i, f)
			} else if hosts[i] == unit {
				calls.add(i, f)
			}
		}
		if number == 0 {
			calls.dispatcher(hosts)
		}
		// As a system header it gives no warnings, whatever the flags.
		name := fmt.Sprintf("judge-calls-%d.h", number)
		b.plan.Files["system/"+name] = calls.header()
		b.plan.Names["system/"+name] = "(after the end of " + unit.Name + ")"
		b.plan.Files[b.stored[unit]] = fmt.Appendf(slices.Clone(unit.Data), "\n\n%s\n#include <%s>\n", lastLine, name)
	}
	return units, nil
}

func (b *builder) compile(ctx context.Context, unit *source, object string) {
	command := slices.Concat([]string{b.command}, b.flags, []string{
		"-iquote", "{program}/source", "-idirafter", "{program}/source",
		"-iquote", "{program}/source/" + headerFolder, "-isystem", "{program}/system",
	})
	if b.isClang {
		b.plan.Files["fallback/"+everything] = driverFile("everything.h")
		command = append(command, "-idirafter", "{program}/fallback", "-ferror-limit=5", "-Qunused-arguments")
	} else {
		command = append(command, "-fmax-errors=5", "-pipe")
	}
	if b.dialect == cpp && b.opensWithEverything(unit) {
		if dir := b.precompiledHeader(ctx, b.flags); dir != "" {
			b.plan.Build.Folders["header"] = dir
			command = append(command, "-include", "{header}/all.h")
		}
	}
	for _, header := range b.preludes[unit] {
		command = append(command, "-include", "{program}/"+header)
	}
	if unit.isUnclosed {
		command = append(command, "-Wfatal-errors")
	}
	if unit.isModule && unit.hasMain() && unit != b.driverModule {
		command = append(command, "-Dmain=main_of_"+strings.TrimSuffix(object, ".o"))
	}
	command = append(command, "-c", "-x", b.option, "{program}/"+b.stored[unit], "-o", object)
	b.plan.Build.Commands = append(b.plan.Build.Commands, command)
}

// opensWithEverything reports whether nothing comes before the whole library that could change its meaning.
func (b *builder) opensWithEverything(unit *source) bool {
	for _, include := range unit.includes[:unit.opening] {
		if b.all.find(unit, include.path) != nil {
			return false
		}
		if include.path == everything {
			return true
		}
	}
	return false
}

func (b *builder) link(ctx context.Context, objects []string, hasCalls bool) (err error) {
	folders := b.plan.Build.Folders
	if folders["prints"], err = b.printsObject(ctx); err != nil {
		return err
	}
	// It comes first, so that its data is within reach however large the program's arrays are.
	command := slices.Concat([]string{b.command, "-o", "out/program", "{prints}/prints.o"}, objects)
	if hasCalls {
		if folders["runtime"], err = b.runtimeObject(ctx); err != nil {
			return err
		}
		start := "-Wl,--wrap=main"
		if runtime.GOOS == "darwin" {
			start = "-Wl,-e,___wrap_main"
		}
		command = append(command, "{runtime}/runtime.o", start)
	}
	if runtime.GOOS == "linux" {
		if folders["allocation"], err = b.allocationObject(ctx); err != nil {
			return err
		}
		command = append(command, "{allocation}/allocation.o", "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc")
	}
	for _, dir := range b.libraries {
		command = append(command, "-Wl,-rpath,"+dir)
	}
	b.plan.Build.Commands = append(b.plan.Build.Commands, slices.Concat(command, b.flags, []string{"-pthread", "-lm"}))
	return nil
}
