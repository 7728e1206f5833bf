package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

const ownProgram = `def longest_run(values):
    best, current, previous = 0, 0, None
    for value in values:  # recieve them one by one
        current = current + 1 if previous is not None and value == previous + 1 else 1
        if current > best:
            best = current
        previous = value
    return best

numbers = sorted(set(int(word) for word in input().split()))
print(longest_run(numbers), len(numbers) - longest_run(numbers))
`

func TestSimilarWorkSaysWhoHadTheCodeFirst(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	handIn := func(login, source string, after time.Duration) {
		file := submission.File{Name: "run.py", Data: []byte(source)}
		sent := model.Submission{User: s.users[login].ID, Problem: "exam", Name: file.Name, Time: noon.Add(after)}
		id := must(s.Storage.Submit(sent, []submission.File{file}, storage.Cap{}))
		wrong := result.Case{Measure: result.Measure{Name: "hidden-1", Verdict: result.WA}}
		wrong.Diff = "3 for 4"
		r := &result.Result{Cases: []result.Case{{Measure: result.Measure{Verdict: result.AC}}, wrong}}
		if len(source) < 20 {
			r.Cases = []result.Case{{Measure: result.Measure{Verdict: result.CE}},
				{Measure: result.Measure{Verdict: result.CE}}}
		}
		r.Conclude(s.Catalog.Get().Problems["exam"])
		must(s.Storage.Finish(model.Judging{Submission: id, Round: 1, Result: r}))
	}
	// The copier handed in first, but something else.
	handIn("other", "print(", 0)
	handIn("owner", ownProgram, 5*time.Minute)
	handIn("other", strings.NewReplacer("best", "top", "current", "now").Replace(ownProgram), 25*time.Minute)

	marker := s.as("assistant")
	pair := fmt.Sprintf("/marking/exam/exam/similar/%s/%s", alias("other"), alias("owner"))
	s.want(marker.get("/marking/exam/exam/similar"), http.StatusOK, pair, "the same wrong answers")
	s.want(marker.get("%s", pair), http.StatusOK, "<b>owner</b> handed in the shared code first, by 20 minutes",
		"other</a> had it in attempt 2", "recieve them one by one”", "rare wrong answer on hidden-1", `href="#part-b1"`)
	s.want(marker.get("%s?names=hidden", pair), http.StatusOK, "!owner", "!run.py")
	s.want(s.as("owner").get("%s", pair), http.StatusForbidden)
	if strings.Contains(strings.ToLower(s.feedback("exam")), "similar") {
		t.Error("the students' feedback tells of similar work")
	}
}
