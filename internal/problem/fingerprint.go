package problem

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

// Fingerprint tells which verdicts an edit of a problem can change.
type Fingerprint struct {
	// Setup stands for what bears on every case, and Cases for what each one holds.
	Setup string
	Cases []string
	// Whole also stands for what only labels or weighs a verdict.
	Whole string
}

// digest is a hash that remembers the files that it could not read.
type digest struct {
	hash.Hash
	err error
}

func newDigest() *digest { return &digest{Hash: sha256.New()} }

// add takes the types that encodePart knows.
func (d *digest) add(parts ...any) { fmt.Fprint(d, encodeLine(parts)) }

func (d *digest) addValue(v value.Value) { d.add(string(value.Tagged.Append(nil, v))) }

func (d *digest) addData(data Data) {
	contents, err := data.Open(true)
	if err == nil {
		defer contents.Close()
		d.add(contents.Size())
		_, err = io.Copy(d, contents)
	}
	d.err = errors.Join(d.err, err)
}

func (d *digest) addFiles(files []File) {
	for _, file := range files {
		d.add(file.Name)
		d.addData(file.Data)
	}
}

func (d *digest) addScale(scale *ScoreScale) {
	if scale == nil {
		return
	}
	d.add("out of", scale.OutOf, scale.Required)
	if scale.Default != nil {
		d.add("default score", *scale.Default)
	}
}

// addTree adds a file or folder of the course, if it is there.
func (d *digest) addTree(course *Course, root string) {
	err := fs.WalkDir(course.FS, root, func(name string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err == nil && !entry.IsDir() && !text.IsClutter(path.Base(name)) {
			d.addFiles([]File{{name, Data{course: course, name: name}}})
		}
		return err
	})
	d.err = errors.Join(d.err, err)
}

func (d *digest) String() string { return fmt.Sprintf("%x", d.Sum(nil)[:16]) }

// Fingerprint reads all of a problem's files. A new field that bears on a verdict must be added here, in the way that
// fingerprint_encoding.go describes.
func (p *Problem) Fingerprint() (Fingerprint, error) {
	setup := p.setupDigest()
	fingerprint := Fingerprint{Setup: setup.String()}
	errs := []error{setup.err}

	whole := newDigest()
	whole.add(fingerprint.Setup, p.Points.String(), string(p.Scoring))
	for _, group := range p.Groups {
		whole.add(group.Name, group.Points.String(), group.Requires, group.Scoring == PerCase)
		if group.Scoring == Lowest || group.Scoring == Sum || group.AllMustPass {
			whole.add("group scoring", string(group.Scoring), group.AllMustPass)
		}
	}
	suites := map[*Suite]string{}
	for _, suite := range p.Suites {
		d := suite.digest()
		errs = append(errs, d.err)
		suites[suite] = d.String()
		whole.add("suite", d.String())
	}
	for _, c := range p.Cases {
		d := c.digest()
		if c.Test != nil {
			d.add("suite", suites[c.Test.Suite])
		}
		d.addScale(p.ScaleFor(c))
		errs = append(errs, d.err)
		fingerprint.Cases = append(fingerprint.Cases, d.String())
		weight := "<nil>"
		if c.Weight != nil {
			weight = c.Weight.String()
		}
		whole.add(d.String(), c.Name, c.Hidden, c.Group, weight, c.Feedback)
	}
	fingerprint.Whole = whole.String()
	return fingerprint, errors.Join(errs...)
}

// setupDigest stands for what bears on every case.
func (p *Problem) setupDigest() *digest {
	d := newDigest()
	rules := p.OutputRules
	d.add(p.ID, p.Limits, p.Class, p.ValueRules,
		string(rules.Mode), rules.IgnoreCase, rules.Tolerance != nil, rules.ICPC != nil, p.RawInput, p.IgnorePrompts)
	for _, f := range p.Callables() {
		if f.Class != nil {
			d.add("class", f.Class.Name)
		}
		d.add(f.Name, f.Returns, f.Raises, f.Prints)
		for _, param := range f.Params {
			d.add(param.Name, param.Type, param.Default, param.HasDefault, param.Changed)
		}
	}
	for _, t := range p.Translations {
		d.add(t.Names, t.Messages)
	}
	for _, mention := range p.Languages {
		d.add(mention.Name)
	}
	for _, factor := range p.TimeFactors {
		d.add(factor.Language.Name, factor.Factor)
	}
	d.addFiles(p.Modules)
	d.addSourceRules(p.SourceRules)
	for _, name := range p.Packages {
		d.add("package", name.Name)
	}
	if p.Solution != "" {
		d.add("solution", p.Solution)
	}
	if p.Limits.Total > 0 {
		d.add("total time", p.Limits.Total.Nanoseconds())
	}
	for role, program := range []*Program{p.Checker, p.Interactor} {
		if program != nil {
			d.add(role, program.Language, string(program.Protocol), program.Args, program.Limits)
			if program.Scripts {
				d.add("scripts")
			}
			d.addTree(p.Course, program.Name)
		}
	}
	d.addTree(p.Course, "languages.yaml")
	d.addTree(p.Course, "languages.yml")
	return d
}

// digest stands for all of a suite's files, since its tests share a process and can bear on each other.
func (s *Suite) digest() *digest {
	d := newDigest()
	d.add(s.Runner)
	d.addFiles(s.Files)
	return d
}

func (c *Case) digest() *digest {
	d := newDigest()
	if c.Test != nil {
		d.add("test", c.Test.Name)
	}
	d.add(c.Prints, c.Reads, c.Argv, c.CheckerArgs)
	d.addData(c.Input)
	d.addData(c.Output)
	d.addFiles(c.Files)
	if len(c.Writes) > 0 {
		d.add("writes", len(c.Writes))
		d.addFiles(c.Writes)
	}
	if c.Exit != nil {
		d.add("exit", c.Exit.String())
	}
	if c.IgnoresOutput {
		d.add("any output")
	}
	for _, step := range c.Steps {
		inner := step.digest()
		d.add("step", string(step.Call.Object), string(step.Call.Makes), inner.String())
		d.err = errors.Join(d.err, inner.err)
	}
	if c.Call != nil {
		d.add(c.Call.Function.Name, len(c.Call.Args), len(c.Call.Keywords))
		d.addValue(c.Values())
		for _, keyword := range slices.Concat(c.Call.Keywords, c.Changes) {
			d.add(keyword.Name)
		}
	}
	if c.Raises != nil {
		d.add("raises", c.Raises.Type)
		if c.Raises.Message != nil {
			d.add(*c.Raises.Message)
		}
	}
	return d
}

// InputKey is the same for cases that give a submission the same data, however its arguments are passed.
func (p *Problem) InputKey(c *Case) (string, error) {
	d := newDigest()
	d.add(c.Argv)
	d.addFiles(c.Files)
	// Objects go by their numbers, since their names are nothing to a submission.
	numbers := map[value.Ref]value.Ref{}
	number := func(object value.Ref) value.Ref {
		if numbers[object] == "" {
			numbers[object] = value.Ref(strconv.Itoa(len(numbers)))
		}
		return numbers[object]
	}
	for _, step := range c.Calls() {
		call := step.Call.WithObjects(number)
		args := call.Arguments()
		for i, param := range call.Function.Params {
			// A set or a map is the same in any order.
			canonical, ok := value.Canonical(param.Type, args[i])
			if ok {
				args[i] = canonical
			}
		}
		d.add(call.Function.FullName(), string(value.AppendJSON(nil, value.List(args))))
		if call.Object != "" {
			d.add(string(call.Object))
		}
	}
	input, err := p.OpenInput(c)
	if err != nil {
		return "", err
	}
	defer input.Close()
	_, err = io.Copy(d, input)
	return d.String(), errors.Join(d.err, err)
}

// SameCase returns one of the problem's cases that asks and expects just what c does, or nil.
func (p *Problem) SameCase(c *Case) (*Case, error) {
	want := c.digest()
	for _, other := range p.Cases {
		d := other.digest()
		if d.err != nil {
			return nil, d.err
		}
		if d.String() == want.String() {
			return other, nil
		}
	}
	return nil, want.err
}

// SearchFingerprint stands for all that a search for a failing input depends on.
func (p *Problem) SearchFingerprint(judging Fingerprint) (string, error) {
	d := newDigest()
	d.add(judging.Whole, p.DescribeBounds(Translation{}))
	d.addTree(p.Course, path.Join("reference", p.ID))
	for _, program := range append([]*Program{p.Generator}, p.Validators...) {
		if program != nil {
			d.add(program.Args)
			d.addTree(p.Course, program.Name)
		}
	}
	return d.String(), d.err
}
