package engine_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// The tests of classes in Python and in JavaScript share these problems and helpers.

const pileSpec = `
classes:
  - name: Pile
    new: {params: [{name: room, type: int}], raises: true}
    methods:
      - {name: add_top, params: [{name: item, type: int}], raises: true}
      - {name: take, returns: int, raises: true}
      - {name: size, returns: int}
      - {name: is_empty, returns: bool}
      - {name: get_label, returns: string}
      - {name: set_label, params: [{name: label, type: string}]}
      - {name: contains, params: [{name: item, type: int}], returns: bool}
      - {name: to_string, returns: string}
      - {name: items, returns: iterable<int>, raises: true}
      - {name: show}
      - {name: copy, returns: Pile}
  - name: Yard
    new: {params: [{name: piles, type: list<Pile>}, {name: spare, type: optional<Pile>}]}
    methods:
      - {name: first, returns: Pile}
      - {name: total, returns: int}
samples:
  - name: errors
    steps:
      - {new: Pile, args: [-1], raises: {message: no room}}
      - {new: Pile, args: [1]}
      - {call: take, raises: {message: empty}}
      - {call: add_top, kwargs: {item: 4}}
      - {call: add_top, args: [5], raises: {message: full}}
      - {call: take, returns: 4}
  - name: forms
    steps:
      - {new: Pile, args: [3]}
      - {call: is_empty, returns: true}
      - {call: add_top, args: [7]}
      - {call: size, returns: 1}
      - {call: contains, args: [7], returns: true}
      - {call: to_string, returns: pile of 1}
      - {call: set_label, args: [coal]}
      - {call: get_label, returns: coal}
  - name: items
    steps: [{new: Pile, args: [3]}, {call: add_top, args: [1]},
	{call: show, prints: "1\n"}, {call: items, returns: [1]}]
  - name: copy
    steps: [{new: Pile, args: [3]}, {call: copy}, {call: add_top, args: [1]}, {object: pile, call: size, returns: 0}]
  - name: identity
    steps:
      - {new: Pile, args: [3], as: a}
      - {new: Pile, args: [3], as: b}
      - {new: Yard, args: [[!ref a], !ref b]}
      - {call: first}
      - {call: add_top, args: [1]}
      - {object: b, call: add_top, args: [2]}
      - {object: yard, call: total, returns: 2}
`

const knotsSpec = `
records:
  Span: {low_end: int, high_end: int}
functions:
  - {name: reverse, params: [{name: head, type: linked<int>}], returns: linked<int>}
  - {name: mirror, params: [{name: root, type: tree<int>}]}
  - {name: widen, params: [{name: span, type: Span}], returns: Span}
  - {name: square, params: [{name: n, type: bigint}], returns: bigint}
  - {name: upto, params: [{name: n, type: int}], returns: iterable<int>}
samples:
  - {name: reverse, call: reverse, args: [[1, 2, 3]], returns: [3, 2, 1]}
  - {name: mirror, call: mirror, args: [[1, 2, 3, 4]], changes: {root: [1, 3, 2, null, null, null, 4]}}
  - {name: widen, call: widen, args: [{low_end: 1, high_end: 2}], returns: {low_end: 0, high_end: 3}}
  - {name: square, call: square, args: [100000000000000000000], returns: 10000000000000000000000000000000000000000}
  - {name: small, call: square, args: [3], returns: 9}
  - {name: upto, call: upto, args: [2], returns: [0, 1]}
`

// knotsProblem adds a list and a tree that are too large to be pasted as nested nodes.
func knotsProblem(t *testing.T) *problem.Problem {
	p := parseProblem(t, knotsSpec)
	ones := slices.Repeat([]value.Value{int64(1)}, 127)
	p.Cases = append(p.Cases,
		&problem.Case{
			Name: "long", Returns: value.Linked(ones),
			Call: &problem.Call{Function: p.Functions[0], Args: []value.Value{value.Linked(ones)}},
		},
		&problem.Case{
			Name: "wide", Changes: []problem.Keyword{{Name: "root", Value: value.Tree(ones)}},
			Call: &problem.Call{Function: p.Functions[1], Args: []value.Value{value.Tree(ones)}},
		})
	return p
}

// manyPileSteps returns a problem with one case of the most steps that are allowed, of which half end in errors.
func manyPileSteps(t *testing.T) *problem.Problem {
	p := parseProblem(t, "limits: {time: 10s}"+pileSpec)
	p.Cases = p.Cases[:1]
	steps := p.Cases[0].Steps
	p.Cases[0].Steps = append(steps[:2:2], slices.Repeat(steps[2:], 24_999)...)
	return p
}

// sourceFiles is a submission, by the names of its files.
type sourceFiles map[string]string

func (files sourceFiles) write(t *testing.T) (dir string) {
	dir = t.TempDir()
	for name, source := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(source), 0o644))
	}
	return dir
}

func (files sourceFiles) handIn(t *testing.T) *submission.Submission {
	return need[*submission.Submission](t)(submission.Open(files.write(t)))
}

// wantCaseFailures checks that each named case has a verdict and a text, written as "WA text", and that the rest pass.
func wantCaseFailures(t *testing.T, p *problem.Problem, files sourceFiles, failures map[string]string) {
	t.Helper()
	r := judge(t, engineAt(t, ""), p, files.handIn(t))
	if len(r.Cases) != len(p.Cases) {
		t.Fatal(shown(p, r, true))
	}
	for _, c := range r.Cases {
		verdict, text, fails := strings.Cut(failures[c.Name], " ")
		if !fails {
			verdict = string(result.AC)
		}
		said := c.Message + "\n" + c.Trace + "\n" + c.Call
		if string(c.Verdict) != verdict || !strings.Contains(said, text) {
			t.Errorf("%s: got %s, want %s with %q:\n%s", c.Name, c.Verdict, verdict, text, said)
		}
	}
}

// wantPastesToPrint runs the pasted code of each named case with an interpreter, and looks for a text in its output.
// The code goes into the file called host, unless its first comment says otherwise.
func wantPastesToPrint(
	t *testing.T, p *problem.Problem, files sourceFiles, interpreter, host string, prints map[string]string,
) {
	t.Helper()
	session := need[*engine.Session](t)(engineAt(t, "").Open(t.Context(), p, files.handIn(t), ""))
	defer session.Close()
	for _, c := range p.Cases {
		want, isWanted := prints[c.Name]
		if !isWanted {
			continue
		}
		code := session.Paste(c)
		dir := files.write(t)
		name, source := host, files[host]+"\n"+code
		if top, rest, inTwoParts := strings.Cut(code, "# Paste the rest at its end."); inTwoParts {
			source = top + files[host] + rest
		} else if strings.Contains(code, "Save this as a new file") {
			name, source = "try_it"+filepath.Ext(host), code
		}
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(source), 0o644))
		command := exec.CommandContext(t.Context(), interpreter, name)
		command.Dir = dir
		output, _ := command.CombinedOutput() // the last call may end in an error
		if !strings.Contains(string(output), want) {
			t.Errorf("%s: want %q, got\n%s\nfrom\n%s", c.Name, want, output, code)
		}
	}
}
