package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

// The exit statuses of the ICPC's validators, and of testlib's.
const (
	icpcAccept, icpcReject = 42, 43

	testlibOK            = 0
	testlibWrong         = 1
	testlibPresentation  = 2
	testlibDirt          = 4
	testlibUnexpectedEOF = 8
)

// tool is one of the instructor's programs, built. It runs in sandboxes of its own.
type tool struct {
	*program
	spec *problem.Program
	role string
	// unused lists the files in its folder that are not source, and that it therefore cannot read.
	unused []string
	// judged is the problem that it serves.
	judged *problem.Problem
}

// toolError is a failure of a tool, and so a judge error.
type toolError struct {
	// summary holds nothing of a case, and said is what the tool wrote.
	summary, said string
	hung          bool
}

func (e *toolError) Error() string { return strings.TrimSpace(e.summary + "\n" + e.said) }

// buildTool returns nil for a program that the problem does not have.
func (e *Engine) buildTool(ctx context.Context, p *problem.Problem, spec *problem.Program, role string) (*tool, error) {
	if spec == nil {
		return nil, nil
	}
	t := &tool{spec: spec, role: role, judged: p}
	err := t.compile(ctx, e)
	switch {
	case isError[*language.MissingError](err):
		return nil, fmt.Errorf("for the %s %s: %w", role, spec.Name, err)
	case err != nil:
		// Not wrapped: the cause must not pass for a fault in the submission.
		return nil, fmt.Errorf("the %s %s cannot be built: %s", role, p.Course.Path(spec.Name), err.Error())
	}
	return t, nil
}

func (t *tool) compile(ctx context.Context, e *Engine) error {
	p, spec := t.judged, t.spec
	s, err := submission.OpenFS(p.Course.FS, spec.Name, p.Course.Path(spec.Name))
	if err != nil {
		return err
	}
	own := problem.Plain(p.ID)
	own.Course, own.Limits = p.Course, spec.Limits
	l, job, err := t.readSource(e, own, s)
	if err != nil {
		return err
	}
	// Its folder holds a case and a submission's output. UTF-16 grows by half when it is decoded.
	var largest int64
	for _, c := range p.Cases {
		size := 2 * (c.Input.Size + c.Output.Size)
		for _, file := range c.Writes {
			size += 2*file.Data.Size + writtenLimit(p.Limits, file)
		}
		largest = max(largest, size)
	}
	t.program, err = e.build(ctx, l, job, largest+p.Limits.Output)
	return err
}

// readSource returns the tool's language and files. Own is the problem that holds the tool's limits.
func (t *tool) readSource(
	e *Engine, own *problem.Problem, s *submission.Submission,
) (l *language.Language, job language.Job, err error) {
	if t.spec.Scripts {
		job.Problem = own
		job.Files, err = readScriptFolder(s, own.Limits.Source)
		return e.scriptLanguage(), job, err
	}
	languages, err := e.Languages(own.Course)
	if err != nil {
		return nil, job, err
	}
	l, err = chooseLanguage(languages, s, t.spec.Language)
	if err != nil {
		return nil, job, err
	}
	t.unused = slices.DeleteFunc(slices.Clone(s.Files), func(name string) bool { return !s.IsFolder || l.Uses(name) })
	job, err = newJob(own, s, l)
	return l, job, err
}

// open returns a box that holds a case's input and answer, and an empty feedback folder.
func (t *tool) open(c *problem.Case, answer problem.Data) (*sandbox.Box, error) {
	input, err := t.judged.OpenInput(c)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	var given io.Reader = input
	if c.Call != nil {
		given = io.MultiReader(strings.NewReader(string(language.NamedRequest(c.Call))), input)
	}
	box, err := t.pool.Get()
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		box.WriteFile("input", given),
		provide(box, "answer", answer, t.judged.RawInput),
		box.MakeDir("feedback"),
	)
	if err != nil {
		box.Close()
		return nil, err
	}
	return box, nil
}

// command is the call of a checker or an interactor, which both protocols make alike.
func (t *tool) command(c *problem.Case, said io.Writer) sandbox.Command {
	files := []string{"input", "answer", "feedback/"}
	if t.spec.Protocol == problem.Testlib {
		files = []string{"input", "output", "answer"}
	}
	args := slices.Concat(files, t.spec.Args, c.CheckerArgs)
	return sandbox.Command{Args: t.args, Verbatim: args, Stderr: said, Patience: buildPatience}
}

// failed returns the error for a tool that did not end with a verdict, and nil if it may have.
func (t *tool) failed(usage sandbox.Usage, said string) error {
	switch {
	case usage.Broke(sandbox.Starved):
		return errBusy
	case usage.Broke(sandbox.OverCPU | sandbox.OverWall):
		fault := t.errorf(said, "took too long; its time limit is %v", t.spec.Limits.Time)
		fault.hung = true
		return fault
	case usage.Breaches != 0:
		return t.errorf(said, "passed a limit on memory, output, files or processes")
	case usage.Signal != 0 || usage.ExitCode != 0 && usage.ExitCode < icpcAccept && t.looksCrashed(said):
		return t.errorf(said, "crashed")
	}
	return nil
}

var testlibRejection = lazy.Regexp(`(?m)^(wrong answer|wrong output format|unexpected eof)\b`)

// looksCrashed tells an uncaught error from testlib's wrong answer, since both
// often end in status 1. Where a language's crashes are not known, only testlib's own words are believed.
func (t *tool) looksCrashed(said string) bool {
	rejection := testlibRejection().FindStringIndex(said)
	if t.language.Crash == nil {
		return rejection == nil && (t.language.Origin != "" || t.spec.Scripts)
	}
	// What follows a rejection may be quoted from the submission.
	crash := t.language.Crash.FindStringIndex(said)
	return crash != nil && (rejection == nil || crash[0] < rejection[0])
}

func (t *tool) errorf(said, format string, args ...any) *toolError {
	summary := fmt.Sprintf("The %s %s %s.", t.role, t.spec.Name, fmt.Sprintf(format, args...))
	return &toolError{summary: summary, said: t.tidy(said)}
}

// verdict reads what a checker or an interactor decided.
func (t *tool) verdict(c *problem.Case, box *sandbox.Box, usage sandbox.Usage, said string) (result.Case, error) {
	if t.spec.Protocol == problem.Testlib && usage.Breaches == 0 && usage.Signal == 0 {
		if score := readTestlibScore(usage.ExitCode, said); score != nil {
			return t.partlyRight(c, score, text.Clip(strings.TrimSpace(said), shownPrints))
		}
	}
	if err := t.failed(usage, said); err != nil {
		return result.Case{}, err
	}
	work, err := box.Work()
	if err != nil {
		return result.Case{}, err
	}
	defer work.Close()
	status := usage.ExitCode
	message := said
	accepts := status == testlibOK
	rejects := slices.Contains([]int{testlibWrong, testlibPresentation, testlibDirt, testlibUnexpectedEOF}, status)
	if t.spec.Protocol == problem.ICPC {
		accepts = status == icpcAccept
		rejects = status == icpcReject
		message = joinLines(readNote(work, "feedback/teammessage.txt"), readNote(work, "feedback/judgemessage.txt"))
		said = joinLines(message, said)
	}
	message = text.Clip(strings.TrimSpace(message), shownPrints)
	switch {
	case accepts && t.spec.Protocol == problem.ICPC:
		score, err := t.readICPCScore(work)
		if err != nil {
			return result.Case{}, err
		}
		return t.scored(c, score)
	case accepts && t.spec == t.judged.Interactor && t.judged.Checker != nil:
		return accepted(), nil // the checker gives the score
	case accepts:
		return t.scored(c, nil)
	case !rejects:
		said = fmt.Sprintf("exit status %d\n%s", status, said)
		return result.Case{}, t.errorf(said, "gave no verdict in the protocol %s", t.spec.Protocol)
	case message == "":
		return failure(result.WA, wrongAnswer), nil
	}
	return explained(failure(result.WA, wrongAnswer), "%s", message), nil
}

func readNote(work *os.Root, name string) string {
	file, err := work.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	return head(io.NewSectionReader(file, 0, shownPrints+1), shownPrints)
}
