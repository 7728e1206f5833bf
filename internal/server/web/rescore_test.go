package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

const (
	caseA = "{input: a, output: a}"
	caseB = "{input: b, output: b}"
	caseC = "{input: c, output: c}"
	// threeCases is the spec under which startJudging judges.
	threeCases = "points: 20\nhidden: [" + caseA + ", " + caseB + ", " + caseC + "]"
)

// edit gives a problem another spec, and reloads the course.
func (s *site) edit(problemID, spec string) {
	s.write("problems/"+problemID+".yaml", "samples: [{input: s, output: s}]\n"+spec)
	must(0, s.Reload())
}

// startJudging submits to homework, and returns what a worker would bring back: only the last case fails.
func (s *site) startJudging() model.Judging {
	sent := model.Submission{User: s.users["owner"].ID, Problem: "homework", Name: "a.py", Time: s.now}
	id := must(s.Storage.Submit(sent, nil, storage.Cap{}))
	entry, _ := s.Catalog.Get().Entry("homework")
	r := &result.Result{Overall: result.Overall{Problem: "homework", Total: 4, MaxScore: 20}}
	for _, c := range entry.Cases {
		measure := result.Measure{Name: c.Name, Hidden: c.Hidden, Verdict: result.AC}
		r.Cases = append(r.Cases, result.Case{Measure: measure})
	}
	r.Cases[3].Verdict = result.WA
	r.Conclude(entry.Problem)
	return model.Judging{Submission: id, Round: 1, Version: entry.Version, Result: r}
}

// state sums up a submission, and checks that its result says the same.
func (s *site) state(id int64) string {
	sent := must(s.Storage.Submission(id))
	r := must(s.Storage.Result(sent))
	if r.Verdict != sent.Verdict || *r.Score != *sent.Score {
		s.t.Errorf("the result has %s %v, and the submission %s %v", r.Verdict, *r.Score, sent.Verdict, *sent.Score)
	}
	state := fmt.Sprint(r.Verdict, " ", *r.Score, "/", r.MaxScore)
	entry, _ := s.Catalog.Get().Entry(sent.Problem)
	if entry.IsOutOfDate(sent) {
		state += ", out of date"
	}
	return state
}

func TestScoresFollowAnEditedProblem(t *testing.T) {
	s := newSite(t)
	s.edit("homework", threeCases)
	stored := s.startJudging()
	must(s.Storage.Finish(stored))
	hidden := func(cases ...string) string { return "\nhidden: [" + strings.Join(cases, ", ") + "]" }
	abc := hidden(caseA, caseB, caseC)
	for _, test := range []struct{ edit, spec, want string }{
		{"the words", "title: New\nstatement: New\n" + threeCases, "WA 13.33/20"},
		{"the points, which are not scaled from a rounded score", "points: 1000" + abc, "WA 666.67/1000"},
		{"the scoring", "points: 10\nscoring: all-or-nothing" + abc, "WA 0/10"},
		{"a weight", "points: 10" + hidden(caseA, caseB, "{input: c, output: c, weight: 8}"), "WA 2/10"},
		{"the order", "points: 10" + hidden("{input: c, output: c, weight: 8}", caseA, caseB), "WA 2/10"},
		{"the failed case is removed", "points: 10" + hidden(caseA, caseB), "AC 10/10"},
		{"a mended case", "points: 10" + hidden(caseA, caseB, "{input: c, output: d}"), "WA 6.67/10, out of date"},
		{"a new case", "points: 40" + hidden("{input: n, output: n}", caseA, caseB, caseC), "WA 26.66/40, out of date"},
		{"a limit", "limits: {time: 9s}\n" + threeCases, "WA 13.33/20, out of date"},
		{"nothing", threeCases, "WA 13.33/20"},
	} {
		s.edit("homework", threeCases)
		onItsWay := s.startJudging()
		s.edit("homework", test.spec)
		must(s.Storage.Finish(onItsWay))
		for _, j := range []model.Judging{stored, onItsWay} {
			if got := s.state(j.Submission); got != test.want {
				t.Errorf("after a change of %s, submission %d has %s, want %s", test.edit, j.Submission, got, test.want)
			}
		}
	}
}

func TestEveryPageHasTheNewPoints(t *testing.T) {
	s := newSite(t)
	s.edit("homework", threeCases)
	j := s.startJudging()
	must(s.Storage.Finish(j))
	s.edit("homework", strings.Replace(threeCases, "20", "10", 1))
	pages := []string{"/", "/submissions", "/submissions/1", "/problems/homework", "/api/v1/submissions/1"}
	for _, page := range pages {
		s.want(s.as("owner").get("%s", page), http.StatusOK, "6.67", "!13.33")
	}
	s.want(s.as("teacher").get("/manage/marks/homework/grades.csv"), http.StatusOK, "6.67", "!13.33")
	if judged := must(s.Storage.Judgings(j.Submission))[0].Result; *judged.Score != 13.33 {
		t.Errorf("the history has %v, not the score as it was judged", *judged.Score)
	}
}

// The first release kept no fingerprints, so its versions are known only by the files that are still there.
func TestAFirstStartKnowsTheVersionBefore(t *testing.T) {
	s := newSite(t)
	s.write("problems/homework.yaml", "samples: [{input: s, output: s}]\n"+threeCases)
	must(0, s.Catalog.Reload())
	known := s.startJudging()
	pruned := s.startJudging()
	pruned.Version = strings.Repeat("0", 64)
	must(s.Storage.Finish(known))
	must(s.Storage.Finish(pruned))

	s.write("problems/homework.yaml", "samples: [{input: s, output: s}]\n"+strings.Replace(threeCases, "20", "10", 1))
	s.Catalog = must(catalog.Open(must(problem.OpenCourse(s.course)), s.data, nil))
	must(0, s.Catalog.Rescore(s.Storage))
	got := s.state(known.Submission) + "; " + s.state(pruned.Submission)
	if want := "WA 6.67/10; WA 6.67/10, out of date"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
