// Package studentpack writes a course for students: statements, samples and starters,
// with no hidden case and no reference. It copies only what it has a reason to.
package studentpack

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/yamlnode"
)

// Pack is the plan of a students' course.
type Pack struct {
	// Warnings are for the instructor.
	Warnings []string

	problems []*problem.Problem
	files    map[string]source
}

// source is a file of a course, or else data.
type source struct {
	course *problem.Course
	name   string
	data   []byte
}

// New plans a pack of problems whose tests are listed. It refuses a problem whose samples need a file that is secret.
func New(problems []*problem.Problem) (*Pack, error) {
	k := &Pack{Warnings: []string{}, files: map[string]source{}}
	for _, p := range problems {
		if slices.ContainsFunc(k.problems, func(other *problem.Problem) bool { return other.ID == p.ID }) {
			return nil, fmt.Errorf("%s is named twice", p.ID)
		}
		if err := k.add(p); err != nil {
			return nil, err
		}
		k.problems = append(k.problems, p)
	}
	if !slices.ContainsFunc(problems, getsSpec) {
		return nil, errors.New("no problem to pack has a sample, so students would have nothing to run; " +
			"add some under samples, or give a suite sample: true")
	}
	k.files["README.md"] = source{data: readme(problems)}
	return k, nil
}

// getsSpec reports whether a problem's spec still stands without its hidden cases.
func getsSpec(p *problem.Problem) bool { return p.RubricOnly || !p.Cases[0].Hidden }

func (k *Pack) warnf(format string, args ...any) {
	k.Warnings = append(k.Warnings, fmt.Sprintf(format, args...))
}

func (k *Pack) add(p *problem.Problem) error {
	languages, err := engine.CourseLanguages(p.Course)
	if err != nil {
		return err
	}
	allowed, err := engine.Allowed(p, languages)
	if err != nil {
		return err
	}
	if err := k.addLanguages(p); err != nil {
		return err
	}
	if err := k.addStarters(p, allowed); err != nil {
		return err
	}
	k.addImages(p)
	if !getsSpec(p) {
		// A spec with no case would not load.
		name := path.Join("statements", p.ID+".md")
		page := "# " + language.Preface(p, p.Vocabularies()[0]) + "\n"
		if len(p.Rubric) > 0 {
			page += "\n" + p.DescribeRubric() + "\n"
		}
		k.files[name] = source{data: []byte(page)}
		k.warnf("%s has no samples, so students cannot run it; they get its starters and %s", p.ID, name)
		return nil
	}
	k.warnOfUnseenEffects(p)
	return k.addSpec(p, languages, allowed)
}

// warnOfUnseenEffects reports what only hidden cases judge. A spec declares that
// through its cases, so in the pack, judge init and judge show would not know of it.
func (k *Pack) warnOfUnseenEffects(p *problem.Problem) {
	seen := map[string]bool{}
	for _, c := range p.Cases { // the samples come first
		for _, effect := range judgedEffects(c) {
			if c.Hidden && !seen[effect] {
				k.warnf("%s: only hidden cases judge %s; "+
					"add such a sample, or else what judge init writes in the pack may not suit them", p.ID, effect)
			}
			seen[effect] = true
		}
	}
}

// judgedEffects names what a case checks besides results and errors.
func judgedEffects(c *problem.Case) (effects []string) {
	for _, call := range c.Calls() {
		name := call.Call.Function.FullName()
		for _, change := range call.Changes {
			effects = append(effects, fmt.Sprintf("how %s changes %s", name, change.Name))
		}
		if call.Prints {
			effects = append(effects, fmt.Sprintf("what %s prints", name))
		}
	}
	return effects
}

func (k *Pack) addSpec(p *problem.Problem, languages, allowed []*language.Language) error {
	spec, name, err := p.SpecWithTests()
	if err != nil {
		return err
	}
	lacksSamples := !p.RubricOnly && len(p.Samples().Suites) == 0 && yamlnode.Get(spec, "samples") == nil
	if lacksSamples || len(p.Modules) > 0 && yamlnode.Get(spec, "modules") == nil {
		return fmt.Errorf("%s: the file changed while it was read", p.Course.Path(name))
	}
	s := k.newSupport(p, languages, spec, name)
	reduce(spec, p)
	if err := s.addData(spec); err != nil {
		return err
	}
	if err := s.addSuites(spec, allowed); err != nil {
		return err
	}
	if err := s.addOwnStarters(spec, allowed); err != nil {
		return err
	}
	if err := s.addModules(spec, allowed); err != nil {
		return err
	}
	if err := s.addProgram(spec, "checker", p.Checker); err != nil {
		return err
	}
	if err := s.addProgram(spec, "interactor", p.Interactor); err != nil {
		return err
	}
	data, err := yamlnode.Encode(spec)
	if err != nil {
		return fmt.Errorf("%s: %w", p.Course.Path(name), err)
	}
	k.files[path.Join("problems", p.ID+".yaml")] = source{data: data}
	return nil
}

// addLanguages takes languages.yaml, of which a pack can have only one.
func (k *Pack) addLanguages(p *problem.Problem) error {
	const name = "languages.yaml"
	root, exists, err := p.Course.LanguageFile()
	if err != nil {
		return err
	}
	var data []byte
	if exists {
		if data, err = yamlnode.Encode(root.Plain()); err != nil {
			return fmt.Errorf("%s: %w", p.Course.Path(name), err)
		}
	}
	if len(k.problems) > 0 && !bytes.Equal(data, k.files[name].data) {
		return fmt.Errorf("%s and %s are from courses that differ in %s; pack them apart", k.problems[0].ID, p.ID, name)
	}
	if exists {
		k.files[name] = source{data: data}
	}
	return nil
}
