package similar

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/problem"
)

// pythonClass returns a work for each program, followed by seven independent ones.
func pythonClass(t *testing.T, programs ...string) (works []Work) {
	t.Helper()
	for i, text := range programs {
		works = append(works, newWork(fmt.Sprint("work-", i), text, tokens.Python))
	}
	return append(works, loadSolutions(t, tokens.Python).independent...)
}

func pythonProgram(t *testing.T) string {
	t.Helper()
	return withoutDeadCode(loadSolutions(t, tokens.Python).original)
}

func textOf(work Work) string {
	files, _ := work.Files()
	return files[0].Text
}

func evidenceOf(t testing.TB, c *Comparison, a, b int) Evidence {
	t.Helper()
	e, err := c.Evidence(c.Pair(a, b), Clusters(c.Pairs(LeastScore)))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func writeFile(t *testing.T, path, data string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestGivenCodeCountsForNothing(t *testing.T) {
	given := "# Fill in the rest yourself.\n" + pythonProgram(t)
	for key, wantsPair := range map[string]bool{"": true, "starters: [given.py]": false, "modules: [given.py]": false} {
		dir := t.TempDir()
		writeFile(t, dir+"/given.py", given)
		writeFile(t, dir+"/busy.yaml", key+"\nsamples: [{input: '0', output: '0 0'}]\n")
		p, err := problem.LoadFile(dir + "/busy.yaml")
		if err != nil {
			t.Fatal(err)
		}
		f, err := Find(p, pythonClass(t, given+"print(1)\n", given+"exit()\n"), LeastScore, 1)
		if err != nil {
			t.Fatal(err)
		}
		e := evidenceOf(t, f.Comparison, 0, 1)
		if got := e.Score > 0.05 || len(e.Parts)+len(e.Oddities) > 0; got != wantsPair {
			t.Errorf("with %q: the score is %v, with %v and %q", key, e.Score, e.Parts, e.Oddities)
		}
	}
}

func TestWhatMostHaveIsDiscounted(t *testing.T) {
	works := pythonClass(t, slices.Repeat([]string{pythonProgram(t)}, 30)...)
	if pairs := compare(t, works).Pairs(LeastScore); len(pairs) > 0 {
		t.Errorf("a program that 30 of 37 wrote gives the pair %v", pairs[0])
	}
}

func TestTheOnlyTwoInALanguageAreNotAlikeForItsUsualLines(t *testing.T) {
	const usual = `public class Main { public static void main(String[] args) { Scanner in = new Scanner(System.in);
		int n = in.nextInt(); long sum = 0; for (int i = 0; i < n; i++) `
	works := append(pythonClass(t),
		newWork("a", usual+"sum += in.nextInt(); System.out.println(sum / n); } }", tokens.Java),
		newWork("b", usual+"sum = sum + in.nextLong(); System.out.println(Math.floorDiv(sum, n)); } }", tokens.Java))
	if pairs := compare(t, works).Pairs(LeastScore); len(pairs) > 0 {
		t.Errorf("there is the pair %v", pairs[0])
	}
}

func TestClusters(t *testing.T) {
	s := loadSolutions(t, tokens.Python)
	text := pythonProgram(t)
	works := pythonClass(t, text, s.rename(text), withDeadCode(s.layout), textOf(s.independent[4]))
	pairs := compare(t, works).Pairs(LeastScore)
	if len(pairs) != 4 {
		t.Errorf("the pairs are %v, and should be three of the cluster and one apart", pairs)
	}
	if diff := cmp.Diff([]Cluster{{0, 1, 2}}, Clusters(pairs)); diff != "" {
		t.Error(diff)
	}
}

func TestOddities(t *testing.T) {
	text := pythonProgram(t)
	const usual = "# Homework number three\n"
	renamed := loadSolutions(t, tokens.Python).rename(text)
	works := pythonClass(t, usual+"# sort the bookigns first\n"+text, usual+renamed+"# join bookigns\n",
		usual+"# all bookings", usual+"# the bookings", usual+"# bookings", text, text, text+"# done\n")
	c := compare(t, works)
	for pair, want := range map[[2]int][]string{
		{0, 1}: {"the spelling “bookigns”, where others have “bookings”"},
		{5, 6}: {"the same text throughout"},
		{5, 7}: {"the same text throughout, but for comments and layout"},
	} {
		e, err := c.Evidence(c.Pair(pair[0], pair[1]), nil)
		if diff := cmp.Diff(want, e.Oddities); err != nil || diff != "" {
			t.Errorf("%v: %v %s", pair, err, diff)
		}
	}
}

func TestOnlyRareWrongAnswersAreEvidence(t *testing.T) {
	works := pythonClass(t)
	answer := func(name, diff, message string) (c result.Case) {
		c.Name = name
		c.Verdict = result.WA
		c.Diff = diff
		c.Message = message
		return c
	}
	for i := range works {
		r := &result.Result{Cases: []result.Case{answer("common", "printed 0", ""), answer("own", fmt.Sprint(i), "")}}
		if i < 2 {
			r.Cases = append(r.Cases, answer("rare", "expected 4\nprinted  17", ""), answer("checked", "", "no path"))
		}
		works[i].Result = func() (*result.Result, error) { return r, nil }
	}
	e := evidenceOf(t, compare(t, works), 0, 1)
	if !slices.Equal(e.WrongAnswers, []string{"rare"}) || e.WrongAnswer != "expected 4 printed 17" {
		t.Errorf("the cases are %q, and the answer is %q", e.WrongAnswers, e.WrongAnswer)
	}
}

func TestTooShort(t *testing.T) {
	var works []Work
	for _, body := range []string{"a + b", "a + b", "b + a", "sum([a, b])"} {
		works = append(works, newWork(body, "def add(a, b):\n    return "+body+"\n", tokens.Python))
	}
	if c := compare(t, works); !c.IsTooShort || len(c.Pairs(LeastScore)) > 0 {
		t.Errorf("one-line solutions: too short is %v, with the pairs %v", c.IsTooShort, c.Pairs(LeastScore))
	}
	if compare(t, pythonClass(t, pythonProgram(t))).IsTooShort {
		t.Error("solutions of 15 lines are said to be too short")
	}
}

func TestANotebookIsComparedByItsCode(t *testing.T) {
	cells := []map[string]any{{"cell_type": "markdown", "source": "My own work."}}
	for piece := range strings.SplitSeq(pythonProgram(t), "\n\n") {
		cells = append(cells, map[string]any{"cell_type": "code", "source": piece})
	}
	data, _ := json.Marshal(map[string]any{"nbformat": 4, "metadata": map[string]any{}, "cells": cells})
	file, _ := NewFile("busy.ipynb", "", data)
	works := append(pythonClass(t, pythonProgram(t)), newWork(file.Name, file.Text, file.Dialect))
	if pair := compare(t, works).Pair(0, len(works)-1); pair.Score < 0.9 {
		t.Errorf("the score is %v", pair.Score)
	}
}

func TestAWorkWithNoSourceIsInNoPair(t *testing.T) {
	works := append(pythonClass(t), Work{Name: "essay", Files: func() ([]File, error) { return nil, nil }})
	if c := compare(t, works); !slices.Equal(c.Skipped, []int{7}) || len(c.Pairs(0)) != 7*6/2 {
		t.Errorf("%v are skipped, and there are %d pairs", c.Skipped, len(c.Pairs(0)))
	}
}

func TestALibraryIsComparedThoughItsMainCallsLittleOfIt(t *testing.T) {
	independent := loadSolutions(t, tokens.Python).independent
	library := "class Library:\n    def unused(self):\n"
	for line := range strings.Lines(pythonProgram(t)) {
		library += "        " + line
	}
	works := []Work{
		newWork("original", library+"\n"+textOf(independent[0]), tokens.Python),
		newWork("copy", library+"\n"+textOf(independent[1]), tokens.Python),
	}
	c := compare(t, append(works, independent[2:]...))
	if best := c.Pairs(0)[0]; best.A != 0 || best.B != 1 || best.Score < 0.4 {
		t.Errorf("the best pair is %+v", best)
	}
}
