package terminal

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/stress"
	"github.com/judge/judge/internal/util/text"
)

// Stress is the end of a search for a failing input.
type Stress struct {
	Found   bool           `json:"found"`
	Problem string         `json:"problem"`
	Seed    uint64         `json:"seed"`
	Tried   int            `json:"tried"`
	Verdict result.Verdict `json:"verdict,omitempty"`
	// Call is the function's name, and Paste the call as the student would type it.
	// A sequence has Steps in place of Call and Args.
	Call  string          `json:"call,omitempty"`
	Args  json.RawMessage `json:"args,omitempty"`
	Steps json.RawMessage `json:"steps,omitempty"`
	Paste string          `json:"paste,omitempty"`
	Input *string         `json:"input,omitempty"`
	// Expected and Got are a value, {"error": …}, or the text that is printed. Got is null after a crash.
	Expected json.RawMessage `json:"expected,omitempty"`
	Got      json.RawMessage `json:"got,omitempty"`
	Message  string          `json:"message,omitempty"`
	Minimal  bool            `json:"minimal"`
	// OutOfTime says that the time ended the shrinking.
	OutOfTime bool `json:"out_of_time,omitempty"`
	// Hidden says that the only failing inputs found are those of hidden cases.
	Hidden bool   `json:"hidden,omitempty"`
	Saved  string `json:"saved,omitempty"`
	// Doubts counts the inputs that the references could not answer.
	Doubts int `json:"doubts,omitempty"`
	// DroppedSteps counts the steps of sequences that the reference could not do.
	DroppedSteps int `json:"dropped_steps,omitempty"`

	detail result.Detail
	// code is Paste, where that is more than the call which detail shows.
	code  string
	doubt string
}

// Uncompiled is the end of a search that could not begin.
func Uncompiled(p *problem.Problem, seed uint64, message string) Stress {
	return Stress{Found: true, Problem: p.ID, Seed: seed, Verdict: result.CE, Message: message}
}

// NewStress describes an outcome for a submission.
func NewStress(p *problem.Problem, subject *engine.Session, seed uint64, outcome stress.Outcome) Stress {
	l := subject.Language()
	s := Stress{
		Found:   outcome.Failure != nil || outcome.Withheld,
		Problem: p.ID,
		Seed:    seed,
		Tried:   outcome.Tried,
		Doubts:  outcome.Doubts,

		DroppedSteps: outcome.Dropped,
	}
	if doubt := outcome.Doubt; doubt != nil {
		s.doubt = ", such as " + text.Clip(given(l, doubt.Case), 300)
	}
	failure := outcome.Failure
	if failure == nil {
		s.Hidden = s.Found
		return s
	}
	c, observed := failure.Case, failure.Observed
	s.OutOfTime = outcome.OutOfTime
	s.Minimal = outcome.Minimal
	s.Verdict = failure.Result.Verdict
	s.Message = failure.Result.Message
	s.detail = failure.Result.Detail
	s.code = stress.Paste(subject, c)
	switch {
	case len(c.Steps) > 0:
		s.Steps, _ = casefile.StepsJSON(c.Steps) // their prints have just been read for the verdict
		s.Paste = cmp.Or(s.code, given(l, c))
		c, observed = failedStep(failure)
	case c.Call != nil:
		var request struct{ Args json.RawMessage }
		_ = json.Unmarshal(language.NamedRequest(c.Call), &request) // the judge wrote it
		s.Call = c.Call.Function.Name
		s.Args = request.Args
		s.Paste = cmp.Or(s.code, given(l, c))
	default:
		s.Input = new(given(l, c))
	}
	s.setAnswers(c, observed)
	return s
}

// failedStep returns the step at which a sequence failed, and what that gave. It is the last if none is to blame.
func failedStep(failure *stress.Failure) (*problem.Case, engine.Observed) {
	i := cmp.Or(failure.Result.Step, len(failure.Case.Steps)) - 1
	if i >= len(failure.Observed.Steps) {
		return failure.Case.Steps[i], engine.Observed{}
	}
	return failure.Case.Steps[i], failure.Observed.Steps[i]
}

// setAnswers sets Expected and Got, for a standard input, a single call or a step.
func (s *Stress) setAnswers(c *problem.Case, observed engine.Observed) {
	output, _ := c.Output.Head(math.MaxInt32) // it has just been read for the verdict
	s.Expected = jsonOf(output)
	s.Got = jsonOf(observed.Output)
	switch {
	case c.Call == nil:
	case c.Raises != nil:
		s.Expected = jsonError(c.Raises.Type, c.Raises.Message)
	case c.Call.Function.Returns.Kind != value.KindVoid:
		s.Expected = jsonOf(c.Returns)
		s.Got = jsonOf(observed.Value)
	case len(c.Changes) > 0:
		s.Expected = jsonKeywords(c.Changes)
		s.Got = jsonKeywords(observed.Changes)
	case !c.Prints:
		s.Expected = jsonOf(nil)
		s.Got = jsonOf(nil)
	}
	if thrown := observed.Thrown; thrown != nil {
		kind := ""
		if len(thrown.Types) > 0 {
			kind = thrown.Types[0]
		}
		s.Got = jsonError(kind, &thrown.Message)
	} else if c.Raises != nil {
		s.Got = jsonOf(observed.Value)
	}
}

// given writes a case's calls or its input in full.
func given(l *language.Language, c *problem.Case) string {
	if len(c.Steps) > 0 {
		return strings.Join(language.PlainSteps(language.Listing{Calls: c.Steps, Limit: math.MaxInt32}), "\n")
	}
	if c.Call != nil {
		return l.Calls.Show(c.Call, math.MaxInt32)
	}
	input, _ := c.Input.Head(math.MaxInt32) // it has just been read for the run
	return input
}

func jsonOf(v value.Value) json.RawMessage { return value.AppendJSON(nil, v) }

func jsonError(kind string, message *string) json.RawMessage {
	type thrown struct {
		Type    string  `json:"type,omitempty"`
		Message *string `json:"message,omitempty"`
	}
	data, _ := json.Marshal(map[string]thrown{"error": {kind, message}}) // it holds only strings
	return data
}

func jsonKeywords(keywords []problem.Keyword) json.RawMessage {
	object := map[string]json.RawMessage{}
	for _, keyword := range keywords {
		object[keyword.Name] = jsonOf(keyword.Value)
	}
	data, _ := json.Marshal(object) // each part is JSON already
	return data
}

// Stress prints the end of a search.
func (t *Terminal) Stress(s Stress) {
	tried := fmt.Sprintf("%s tried, with --seed %d", text.Count(s.Tried, "input"), s.Seed)
	switch {
	case !s.Found:
		t.printf("%s%s: %s\n", t.verdict(result.AC), t.paint("no failing input found", color.Bold), tried)
		const advice = "That is no proof. A longer --time tries more, and judge run tries the problem's own cases."
		t.block("", advice, color.Faint)
	case s.Hidden:
		heading := t.paint("it fails, but only on hidden cases, which are not shown", color.Bold)
		t.printf("%s%s: %s\n", t.verdict(result.WA), heading, tried)
	case s.Expected == nil:
		t.printf("%s%s\n", t.verdict(s.Verdict), t.paint(s.Verdict.Words(), color.Bold))
		t.block("", s.Message)
	default:
		t.printf("%s%s: %s\n\n", t.verdict(s.Verdict), t.paint(s.Verdict.Words(), color.Bold), tried)
		t.detail(s.detail, true)
		t.printf("\n")
		t.shrinkingNote(s)
	}
	if s.DroppedSteps > 0 {
		const note = "Left out: %s on which the reference fails, and which the statement presumably rules out."
		t.block("", fmt.Sprintf(note, text.Count(s.DroppedSteps, "call")), color.Faint)
	}
	if s.Saved != "" {
		t.block("", "Saved in "+s.Saved+".")
	}
	t.paste(s.code)
	if s.Doubts > 0 {
		inputs := text.Count(s.Doubts, "input")
		t.Warning(fmt.Sprintf("the references failed or differed on %s, left out here%s", inputs, s.doubt))
	}
}

// paste prints code with no margin, since an indent would be copied with it.
func (t *Terminal) paste(code string) {
	if code == "" {
		return
	}
	t.block("", result.PasteAdvice)
	t.printf("\n")
	for line := range strings.Lines(code) {
		t.printf("%s\n", t.paint(strings.TrimSuffix(line, "\n")))
	}
	t.printf("\n")
}

// briefInput puts a failing input into part of a line.
func briefInput(failure *result.Counterexample) string {
	if failure.Step > 1 {
		return fmt.Sprintf("a sequence of %d calls", failure.Step)
	}
	return text.Clip(text.Line(failure.Call+failure.Input), 200)
}

// shrinkingNote says whether a smaller input may fail too.
func (t *Terminal) shrinkingNote(s Stress) {
	switch {
	case s.OutOfTime:
		const note = "The time ran out while this was being shrunk. A longer --time may find a smaller input."
		t.block("", note, color.FgYellow)
	case s.Minimal && s.Steps != nil:
		t.block("", "None of these steps can be left out. Some other sequence may still be shorter.", color.Faint)
	case s.Minimal:
		const note = "This is as far as removing items and lowering numbers went. A smaller input may still fail."
		t.block("", note, color.Faint)
	default:
		t.block("", "A smaller input may fail too.", color.Faint)
	}
}
