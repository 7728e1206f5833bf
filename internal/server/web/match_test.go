package web

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/testenv"
)

const (
	matchFile = `{problems: [largest, double], scoreboard: falling, start: 2027-03-01 11:00Z, end: 2027-03-01 13:00Z,
intermission: 5m, challenge: 15m}`
	// These pass the spec's own cases. The two wrong ones fail if every value is below 0.
	rightLargest = "def largest(values, name):\n    return max(values)  # RIGHT\n"
	wrongLargest = "def largest(values, name):\n    return max(values + [0])  # WRONG\n"
)

var (
	intermission = noon.Add(62 * time.Minute)
	challenging  = noon.Add(70 * time.Minute)
	afterMatch   = noon.Add(81 * time.Minute)
)

// newMatch has the competitors owner, other, third and fourth, and can run programs.
func newMatch(t *testing.T) *site {
	testenv.NeedTool(t, "python3")
	t.Parallel()
	s := newSite(t)
	s.write("problems/largest.yaml", `
functions:
  - name: largest
    params:
      - {name: values, type: list<int>, length: [1, 5], items: {range: [-9, 9]}}
      - {name: name, type: string, length: [0, 5]}
    returns: int
samples: [{args: [[1, 2], a], returns: 2}]
hidden: [{args: [[7, 3], b], returns: 7}]`)
	s.write("reference/largest/right.py", rightLargest)
	s.write("problems/double.yaml", `{validators: [valid.py], samples: [{input: "1", output: "2"}],
hidden: [{input: "2", output: "4"}]}`)
	s.write("valid.py", "import sys\nif abs(int(input())) > 50:\n    sys.exit('too large')\nsys.exit(42)\n")
	s.write("reference/double/right.py", "n = int(input())\nassert n != 13\nprint(2 * n)\n")
	s.write("contests/match.yaml", matchFile)
	must(0, s.Catalog.Reload())
	for _, login := range []string{"third", "fourth"} {
		account := &storage.Account{User: model.User{Login: login, Role: model.Student}, Password: password}
		must(0, s.Storage.AddUsers(account))
		s.users[login] = account.User
	}
	s.Trials = must(engine.New(engine.Config{Jobs: 2}))
	t.Cleanup(func() { must(0, s.Trials.Close()) })
	s.Rate = 100
	s.Server = New(s.Config)
	return s
}

// solve records a solution that was opened and sent at noon, and so is worth all its points, with the verdicts on the
// samples and on the hidden cases.
func (s *site) solve(login, problemID, source string, sample, hidden result.Verdict) int64 {
	user := s.users[login].ID
	must(0, s.Storage.OpenProblem(model.Opening{User: user, Problem: problemID, Time: noon}, noon))
	file := submission.File{Name: "solution.py", Data: []byte(source)}
	sent := model.Submission{User: user, Problem: problemID, Name: file.Name, Time: noon}
	id := must(s.Storage.Submit(sent, []submission.File{file}, storage.Cap{}))
	s.finish(id, sample, hidden)
	return id
}

// finish records a queued submission's verdicts on the samples and on the hidden cases.
func (s *site) finish(id int64, sample, hidden result.Verdict) {
	queued := must(s.Storage.Submission(id))
	entry, _ := s.Catalog.Get().Entry(queued.Problem)
	r := &result.Result{}
	for _, c := range entry.Cases {
		measure := result.Measure{Hidden: c.Hidden, Verdict: sample}
		if c.Hidden {
			measure.Verdict = hidden
		}
		r.Cases = append(r.Cases, result.Case{Measure: measure})
	}
	r.Conclude(entry.Problem)
	must(s.Storage.Finish(model.Judging{Submission: id, Round: queued.Round, Result: r, Version: entry.Version}))
}

func (c *caller) challenge(id int64, input string) *httptest.ResponseRecorder {
	return c.postChallenge(strings.NewReader(fmt.Sprintf(`{"submission": %d, %s}`, id, input)))
}

func (c *caller) postChallenge(body io.Reader) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodPost, "/api/v1/challenges", body)
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Authorization", "Bearer "+c.token)
	w := httptest.NewRecorder()
	c.ServeHTTP(w, r)
	return w
}

// wantTotals checks the scoreboard that students see, in the order owner, other, third, fourth.
func (s *site) wantTotals(want ...float64) {
	s.t.Helper()
	course := s.Catalog.Get()
	e := course.Event("match")
	totals := map[string]float64{}
	for _, row := range e.Standings(must(marks.Gather(s.Storage, e, course.Problems)), s.now, false).Rows {
		totals[row.User.Login] = row.Score
	}
	if got := []float64{totals["owner"], totals["other"], totals["third"], totals["fourth"]}; !slices.Equal(got, want) {
		s.t.Errorf("the totals are %v, want %v", got, want)
	}
}

func (s *site) runSystemTests() { must(0, s.referee.TestAll(s.t.Context())) }

func TestAMatchFromCodingToItsSummary(t *testing.T) {
	s := newMatch(t)
	right := s.solve("owner", "largest", rightLargest, result.AC, result.AC)
	wrong := s.solve("other", "largest", wrongLargest, result.AC, result.AC)
	s.solve("third", "largest", wrongLargest, result.AC, result.AC)
	broken := s.solve("fourth", "largest", "def largest(values, name): return 0", result.WA, result.WA)
	owner, other := s.as("owner"), s.as("other")

	s.now = intermission
	s.want(owner.challenge(wrong, allNegative), http.StatusNotFound)
	s.now = challenging
	s.want(owner.challenge(wrong, `"args": [[-30], "x"]`), http.StatusUnprocessableEntity, "outside the bounds")
	s.want(owner.challenge(wrong, `"args": ["a", "x"]`), http.StatusUnprocessableEntity, "It cost you nothing")
	s.want(owner.submit("largest"), http.StatusForbidden, "Coding in match ended")
	s.want(owner.challenge(wrong, `"input": "1"`), http.StatusUnprocessableEntity)
	s.want(owner.challenge(right, allNegative), http.StatusForbidden, "your own")
	s.want(owner.challenge(broken, allNegative), http.StatusConflict, "no points to lose")
	s.want(s.as("teacher").challenge(wrong, allNegative), http.StatusForbidden)
	s.wantTotals(100, 100, 100, 0)
	// A request that is repeated costs, and earns, nothing more.
	for range 2 {
		s.want(other.challenge(right, allNegative), http.StatusOK, `"succeeded":false`)
		s.want(owner.challenge(wrong, allNegative), http.StatusOK, `"succeeded":true`)
	}
	s.want(s.as("third").challenge(wrong, `"args": [[1], ""]`), http.StatusConflict, "fallen")
	s.runSystemTests()
	s.wantTotals(150, -25, 100, 0)
	s.want(s.as("third").get("/events/match/challenges"), http.StatusOK, "fell to a challenge", "!-3", "!system tests")
	s.want(other.get("/events/match/solutions/%d", wrong), http.StatusOK, "A challenge by owner", "!-3")

	s.now = afterMatch
	s.want(other.challenge(right, `"args": [[1], ""]`), http.StatusForbidden, "over")
	s.wantTotals(150, -25, 0, 0)
	s.wantGrades("match", "owner,owner,100,0,100", "other,other,0,0,0,largest: it fell to a challenge",
		"third,third,0,0,0")
	s.want(other.get("/events/match"), http.StatusOK, "<td>4<td>1<td>1<td>1<td>1",
		"1 challenge succeeded, and 1 failed")
	s.want(other.get("/events/match/solutions/%d", wrong), http.StatusOK, "-3")

	teacher := s.as("teacher")
	for range 2 {
		s.want(teacher.do(http.MethodPost, "/events/match/challenges/save", "problem", "largest"), http.StatusSeeOther)
	}
	if cases := s.Catalog.Get().Problems["largest"].Cases; len(cases) != 3 || cases[2].Returns != int64(-3) {
		t.Errorf("after saving, the last of %d cases returns %v", len(cases), cases[len(cases)-1].Returns)
	}
	s.want(teacher.do(http.MethodPost, "/events/match/challenges/withdraw", "challenge", "2"), http.StatusSeeOther)
	s.runSystemTests()
	s.wantTotals(100, 75, 100, 0)
}

func TestOnlyTheFirstOfTwoSuccessesEarnsPoints(t *testing.T) {
	s := newMatch(t)
	wrong := s.solve("other", "largest", wrongLargest, result.AC, result.AC)
	s.now = challenging
	var together sync.WaitGroup
	statuses := make([]int, 3)
	for i, login := range []string{"owner", "third", "fourth"} {
		c := s.as(login)
		together.Go(func() { statuses[i] = c.challenge(wrong, `"args": [[-1], ""]`).Code })
	}
	together.Wait()
	earned := map[int]float64{http.StatusOK: 50}
	s.wantTotals(earned[statuses[0]], 0, earned[statuses[1]], earned[statuses[2]])
	if slices.Sort(statuses); !slices.Equal(statuses, []int{http.StatusOK, http.StatusConflict, http.StatusConflict}) {
		t.Errorf("the answers are %v", statuses)
	}
}

func TestAnInputThatCannotBeJudgedCostsNothing(t *testing.T) {
	s := newMatch(t)
	square := s.solve("other", "double", "n = int(input())\nprint(2 if n == 1 else n * n)\n", result.AC, result.AC)
	s.now = challenging
	owner := s.as("owner")
	s.want(owner.challenge(square, `"input": "51"`), http.StatusUnprocessableEntity, "too large", "!"+s.course)
	s.want(owner.challenge(square, `"input": "13"`), http.StatusUnprocessableEntity, "no answer")
	s.write("reference/double/right.py", "print(")
	s.want(owner.challenge(square, `"input": "3"`), http.StatusServiceUnavailable, "costs nobody anything")
	s.wantTotals(0, 100, 0, 0)
	s.write("reference/double/right.py", "print(2 * int(input()))")
	page, _ := owner.send(fmt.Sprint("/events/match/solutions/", square), "input", "3\r\n")
	s.want(page, http.StatusOK, "fell to a challenge", "<b>&#43;50</b>")
}

func TestTheFormIsMadeFromTheTypes(t *testing.T) {
	s := newMatch(t)
	path := fmt.Sprint("/events/match/solutions/", s.solve("other", "largest", wrongLargest, result.AC, result.WA))
	s.now = challenging
	// The owner never opened the problem, and the solution's failure on the hidden case is not known yet.
	owner := s.as("owner")
	s.want(owner.get("%s", path), http.StatusOK, "WRONG", "stands", `name="arg.values"`, "1 to 5 items", "!WA")
	s.want(owner.get("/problems/largest"), http.StatusOK)
	send := func(values, name string) *httptest.ResponseRecorder {
		page, _ := owner.send(path, "call", "largest", "arg.values", values, "arg.name", name)
		return page
	}
	s.want(send("1, [", "TYPED"), http.StatusUnprocessableEntity, "values cannot be read", "TYPED")
	s.want(send("1 2", ""), http.StatusUnprocessableEntity, "values cannot be read", "found 1 2. It cost you nothing")
	s.want(send("1, 2, 3, 4, 5, 6", ""), http.StatusUnprocessableEntity, "outside the bounds")
	s.want(send("1, 2", "a: #1"), http.StatusOK, "gave the right answer", "-25")
	s.want(send("[-1]", "007"), http.StatusOK, "<b>&#43;50</b>")
	s.wantTotals(25, 0, 0, 0)
}

func TestAListMayHaveAnItemOnEachLine(t *testing.T) {
	param := problem.Param{Name: "words", Type: value.Type{Kind: value.KindSequence}}
	param.Type.Args = []value.Type{{Kind: value.KindString}}
	for _, typed := range []string{"a, b", "a\nb", "a,\n\nb\n", "[a\nb]", "[\n  a,\n  b\n]"} {
		var words []string
		must(0, must(readArgument(param, typed)).Decode(&words))
		if !slices.Equal(words, []string{"a", "b"}) {
			t.Errorf("%q is read as %q", typed, words)
		}
	}
}

func TestNobodyReadsASolutionBeforeThePhase(t *testing.T) {
	s := newMatch(t)
	earlier := s.solve("owner", "largest", "# EARLIER", result.AC, result.AC)
	counted := s.solve("owner", "largest", rightLargest, result.AC, result.AC)
	values := map[string][]string{"{event}": {"match"}, "{submission}": {fmt.Sprint(earlier), fmt.Sprint(counted)}}
	for _, route := range routes() {
		for _, name := range placeholder.FindAllString(route.pattern, -1) {
			if values[name] == nil {
				values[name] = []string{"largest", "0"}
			}
		}
	}
	seen := func(login string) string {
		var all strings.Builder
		c := s.as(login)
		for _, route := range routes() {
			if pattern, isGet := strings.CutPrefix(route.pattern, "GET "); isGet {
				for _, path := range expand(t, pattern, values) {
					all.WriteString(c.get("%s?from=%d&to=%d&edit=%[3]d&attempt=%[3]d", path, earlier,
						counted).Body.String())
				}
			}
		}
		return all.String()
	}
	for _, test := range []struct {
		now     time.Time
		login   string
		isShown bool
	}{{noon, "other", false}, {intermission, "other", false}, {challenging, "nobody", false}, {challenging, "other",
		true}} {
		s.now = test.now
		if all := seen(test.login); strings.Contains(all, "RIGHT") != test.isShown || strings.Contains(all, "EARLIER") {
			t.Errorf("at %v, %s sees the wrong solutions", test.now, test.login)
		}
	}
	s.write("assignments/resit.yaml", "{problems: [largest], start: 2027-03-05 11:00Z, duration: 1h}")
	must(0, s.Reload())
	if strings.Contains(seen("other"), "RIGHT") {
		t.Error("a solution is shown although its problem will be used again")
	}
}

func TestAProblemThatCannotBeChallengedIsRefused(t *testing.T) {
	t.Parallel()
	const bounded = "{functions: [{name: f, params: [{name: n, type: int, range: [1, 2]}], returns: int}], " +
		"samples: [{args: [1], returns: 1}]}"
	for cause, spec := range map[string]string{
		"no accepted reference":           bounded,
		"f has no bounds":                 strings.Replace(bounded, ", range: [1, 2]", "", 1),
		"which files":                     "samples: [{input: a, output: b, writes: {out.txt: c}}]",
		"bring more than their arguments": strings.Replace(bounded, "args: [1]", "args: [1], input: a", 1),
		"no validator":                    "samples: [{input: a, output: b}]",
	} {
		s := newSite(t)
		s.write("problems/p.yaml", spec)
		if spec != bounded {
			s.write("reference/p/right.py", "")
		}
		s.write("contests/match.yaml", strings.Replace(matchFile, "largest, double", "p", 1))
		if err := s.Reload(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func TestAReloadAsksBeforeItMovesAMatchToAnotherPhase(t *testing.T) {
	s := newMatch(t)
	teacher := s.as("teacher")
	s.write("contests/match.yaml", strings.Replace(matchFile, "13:00Z", "11:50Z", 1))
	page, _ := teacher.send("/manage/reload")
	s.want(page, statusUnconfirmed, "solutions at once")

	s.now = challenging
	s.write("contests/match.yaml", strings.Replace(matchFile, "13:00Z", "14:00Z", 1))
	page, _ = s.as("teacher").send("/manage/reload")
	s.want(page, statusUnconfirmed, "Coding opens again")
}

func TestThePublicBoardOfAMatchShowsItsPhase(t *testing.T) {
	s := newMatch(t)
	s.write("contests/match.yaml", strings.Replace(matchFile, "falling", "falling, public: true", 1))
	must(0, s.Catalog.Reload())
	for phase, at := range map[string]time.Time{"Intermission": intermission, "Challenge phase": challenging} {
		s.now = at
		s.want(s.as("owner").get("/events/match/public"), http.StatusOK, phase)
	}
}
