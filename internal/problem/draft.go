package problem

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/util/yamlnode"
)

const orRunAnswers = `, or let "judge answers" fill it in from a reference`

// Draft is a problem in which some cases have no answer yet. Nothing may be marked by it.
type Draft struct {
	*Problem
	// Gaps is in the order of the cases.
	Gaps []Gap

	spec string
	// edits has text to read in place of some YAML files, by their names in the course.
	edits map[string][]byte
}

// Gap is a case that lacks its answer, or a part of it.
type Gap struct {
	Case *Case
	// File is where the answer belongs, as a name in the course.
	File string
	// Line and Column are where the case's mapping starts. They are 0 if File is to hold the answer alone.
	Line, Column int
	// Written has the keys of the answer that have a value, and Blank those with nothing after them.
	Written, Blank []string
	// BlankFiles has the names under writes that have nothing after them.
	BlankFiles []string
	// Steps has a gap for each step that lacks its answer. The Case of such a gap is the step.
	Steps []Gap
	// Optional marks a step that expects nothing, and a case whose only gaps are such steps. The step lacks an answer
	// only if it turns out to end in an error, or if other calls of its function are judged on their effects.
	Optional bool
}

// LoadDraft is Load for a problem whose cases may lack their answers.
func (c *Course) LoadDraft(id string) (*Draft, error) {
	file, err := c.specFile(id)
	if err != nil {
		return nil, err
	}
	return c.loadDraft(file, nil)
}

// LoadDraftFile is LoadFile for a problem whose cases may lack their answers.
func LoadDraftFile(file string) (*Draft, error) {
	course, err := courseOf(file)
	if err != nil {
		return nil, err
	}
	return course.loadDraft(filepath.Base(file), nil)
}

// With loads the problem again, as it would be if some of its YAML files had other contents.
func (d *Draft) With(edits map[string][]byte) (*Draft, error) {
	return d.Course.loadDraft(d.spec, edits)
}

func (c *Course) loadDraft(file string, edits map[string][]byte) (d *Draft, err error) {
	d = &Draft{spec: file, edits: edits}
	if d.Problem, err = c.read(file, d); err != nil {
		return nil, err
	}
	d.settleSteps()
	return d, nil
}

// settleSteps drops the gaps of steps that can have nothing to expect. That is known only once all cases are read,
// since any of them may show that a function is judged on what it prints or changes.
func (d *Draft) settleSteps() {
	cannotExpect := func(step Gap) bool {
		f := step.Case.Call.Function
		changes := slices.ContainsFunc(f.Params, func(param Param) bool { return param.Changed })
		return step.Optional && !f.Raises && !f.Prints && !changes
	}
	isRequired := func(step Gap) bool { return !step.Optional }
	for i := range d.Gaps {
		gap := &d.Gaps[i]
		if len(gap.Steps) > 0 {
			gap.Steps = slices.DeleteFunc(gap.Steps, cannotExpect)
			gap.Optional = len(gap.BlankFiles) == 0 && !slices.ContainsFunc(gap.Steps, isRequired)
		}
	}
	d.Gaps = slices.DeleteFunc(d.Gaps, func(gap Gap) bool { return gap.Optional && len(gap.Steps) == 0 })
}

// parse reads a file of the course, or what the draft has in its place. The draft may be nil.
func (d *Draft) parse(c *Course, name string) (yamlnode.Node, error) {
	if d != nil && d.edits[name] != nil {
		return yamlnode.Parse(c.Path(name), bytes.NewReader(d.edits[name]))
	}
	return c.parse(name)
}

func newGap(c *Case, file string, fields yamlnode.Fields, blanks []string) Gap {
	gap := Gap{Case: c, File: file, Blank: blanks}
	gap.Line, gap.Column = fields.Start()
	answerKeys := []string{"returns", "raises", "prints", "changes", "output", "writes", "exit"}
	gap.Written = slices.DeleteFunc(answerKeys, func(key string) bool { return !fields.Has(key) })
	return gap
}

// withoutBlanks takes out the keys that an author has left for the answer to follow.
func (l *loader) withoutBlanks(fields yamlnode.Fields) (rest yamlnode.Fields, blanks []string) {
	for _, key := range []string{"returns", "prints", "output"} {
		if !fields.Get(key).IsBlank() || l.Interactor != nil {
			continue
		}
		if l.draft == nil {
			fields.Get(key).Failf("expected the answer after %q, found nothing; write it%s", key, orRunAnswers)
		}
		fields = fields.Without(key)
		blanks = append(blanks, key)
	}
	return fields, blanks
}

func (l *loader) lacksAnswer(fields yamlnode.Fields, cause string) {
	if l.draft == nil {
		fields.Failf("%s; write the answer%s", cause, orRunAnswers)
	}
}
