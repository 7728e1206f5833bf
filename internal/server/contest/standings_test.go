package contest

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
)

var start = time.Date(2027, 1, 15, 14, 0, 0, 0, time.UTC)

func at(minute float64) time.Time { return start.Add(time.Duration(minute*60+0.5) * time.Second) }

func event(board Board) *Event {
	rules := policy.Policy{Start: start, End: at(75), LastCounts: board == Falling, Falls: board == Falling}
	return &Event{IsContest: true, Board: board, Policy: rules, Penalty: defaultPenalty}
}

// facts has students 1 to n, and problems a, b, … with some values.
func facts(n int, values ...int64) (f Facts) {
	for i := range n {
		f.Users = append(f.Users, model.User{ID: int64(i + 1), Login: fmt.Sprint("student-", i+1), Role: model.Student})
	}
	for i, value := range values {
		f.Problems = append(f.Problems, &problem.Problem{ID: string(rune('a' + i)), Points: big.NewRat(value, 1)})
	}
	return f
}

func (f *Facts) send(
	user int64, problem string, minute float64, verdict result.Verdict, score float64,
) *model.Submission {
	s := model.Submission{ID: int64(len(f.Submissions) + 1), User: user, Problem: problem, Time: at(minute),
		Status: model.Done, Verdict: verdict, SampleVerdict: verdict, Score: &score,
		Free: verdict == result.CE || verdict == result.JE}
	if verdict == "" || verdict == result.JE {
		s.Score = nil
	}
	f.Submissions = append(f.Submissions, s)
	return &f.Submissions[len(f.Submissions)-1]
}

func (f *Facts) open(user int64, problem string, minute float64) {
	f.Openings = append(f.Openings, model.Opening{User: user, Problem: problem, Time: at(minute)})
}

func wantRows(t *testing.T, s Standings, want ...string) {
	t.Helper()
	var got []string
	for _, r := range s.Rows {
		line := fmt.Sprintf("%d. #%d %v/%d", r.Rank, r.User.ID, r.Score, r.Penalty)
		for _, c := range r.Cells {
			line += fmt.Sprintf(" [%s %d+%d]", c.State, c.Attempts, c.Pending)
		}
		got = append(got, line)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestCounted(t *testing.T) {
	for _, test := range []struct {
		verdicts   []result.Verdict
		scores     []float64
		best, last int64
	}{
		{[]result.Verdict{"WA", "WA", "WA"}, []float64{10, 60, 30}, 2, 3},
		{[]result.Verdict{"AC", "AC"}, []float64{100, 100}, 1, 2},
		{[]result.Verdict{"WA", "AC"}, []float64{100, 100}, 2, 2},
		{[]result.Verdict{"WA", "CE", "JE", ""}, []float64{0, 0, 0, 0}, 1, 1},
		{[]result.Verdict{"CE", "JE"}, []float64{0, 0}, 1, 1},
		{[]result.Verdict{"JE"}, []float64{0}, 1, 1},
	} {
		f := facts(1)
		e := event(Points)
		for i, verdict := range test.verdicts {
			f.send(1, "a", float64(i), verdict, test.scores[i])
		}
		f.send(1, "a", -1, "AC", 100)
		f.send(1, "a", 76, "AC", 100)
		slices.Reverse(f.Submissions)
		best := e.OwnMark(f.Users[0], problem.Plain("a"), f.Submissions, time.Time{}, model.ManualMarks{},
			false).Counted
		e.LastCounts = true
		last := e.OwnMark(f.Users[0], problem.Plain("a"), f.Submissions, time.Time{}, model.ManualMarks{},
			false).Counted
		if best.ID != test.best || last.ID != test.last {
			t.Errorf("%v: the best is %d and the last %d", test, best.ID, last.ID)
		}
		if s := e.OwnMark(f.Users[0], problem.Plain("a"), f.Submissions[:2], time.Time{}, model.ManualMarks{},
			false).Counted; s != nil {
			t.Errorf("one out of time counts: %v", s)
		}
	}
}

func TestPoints(t *testing.T) {
	f := facts(6, 100, 100)
	e := event(Points)
	f.Users[4].Role, f.Users[5].Disabled = model.Instructor, true
	e.Exceptions = []policy.Exception{{ID: "student-2", Deadline: at(90)}}
	f.send(1, "a", 1, "WA", 0.1)
	f.send(1, "b", 75, "WA", 0.2)
	f.send(2, "a", 90, "WA", 0.3)
	f.send(3, "a", 76, "AC", 100)
	f.send(3, "b", 5, "JE", 0)
	f.send(4, "b", 5, "AC", 100)
	f.send(5, "a", 5, "AC", 100)
	f.send(6, "a", 5, "AC", 100)
	wantRows(t, e.Standings(f, at(91), false), "1. #4 100/0 [ 0+0] [solved 1+0]",
		"2. #1 0.3/0 [partial 1+0] [partial 1+0]", "2. #2 0.3/0 [partial 1+0] [ 0+0]", "4. #3 0/0 [ 0+0] [ 0+0]")
	e.VerdictAlone = true
	wantRows(t, e.Standings(f, at(90), false), "1. #4 100/0 [ 0+0] [solved 1+0]",
		"2. #1 0/0 [failed 1+0] [failed 1+0]", "2. #2 0/0 [failed 1+0] [ 0+0]", "2. #3 0/0 [ 0+0] [ 0+0]")
	if s := e.Standings(f, at(-1), false); s.Rows != nil || s.Figures != nil {
		t.Errorf("before the start, students see %v", s)
	}
	e.Board = NoBoard
	if e.Standings(f, at(91), false).Rows != nil || len(e.Standings(f, at(91), true).Rows) != 4 {
		t.Error("with no board, the instructor alone has rows")
	}
}

func TestICPC(t *testing.T) {
	f := facts(4, 1, 1)
	e := event(ICPC)
	e.Freeze = 15 * time.Minute
	for i, verdict := range []result.Verdict{"CE", "JE", "WA", "AC", "WA"} {
		f.send(1, "a", float64(i+7)+0.9, verdict, 0)
	}
	f.send(1, "b", 30, "AC", 1)
	f.send(2, "a", 20, "AC", 1)
	f.send(2, "b", 40, "AC", 1)
	f.send(3, "a", 59, "TLE", 0)
	f.send(3, "a", 60, "AC", 1)
	f.send(3, "a", 61, "CE", 0)
	f.send(4, "a", 3, "WA", 0)
	leaders := []string{"1. #1 2/60 [solved 2+0] [solved 1+0]", "2. #2 2/60 [solved 1+0] [solved 1+0]"}
	frozen := e.Standings(f, at(75), false)
	wantRows(t, frozen, append(leaders, "3. #3 0/0 [pending 1+2] [ 0+0]", "3. #4 0/0 [failed 1+0] [ 0+0]")...)
	for _, s := range []Standings{e.Standings(f, at(75), true), e.Standings(f, at(76), false)} {
		wantRows(t, s, append(leaders, "3. #3 1/80 [solved 2+0] [ 0+0]", "4. #4 0/0 [failed 1+0] [ 0+0]")...)
		if s.Frozen || !frozen.Frozen {
			t.Error("only the students' board is frozen, and only until the end")
		}
	}
}

func TestICPCChargesACompileErrorBesideTestsThatRan(t *testing.T) {
	f := facts(1, 1, 1)
	f.Problems[1].Suites = []*problem.Suite{{}}
	for _, id := range []string{"a", "b"} {
		f.send(1, id, 1, "CE", 0)
		f.send(1, id, 2, "CE", 0).Free = false
		f.send(1, id, 3, "AC", 1)
	}
	wantRows(t, event(ICPC).Standings(f, at(76), false), "1. #1 2/26 [solved 1+0] [solved 2+0]")
}

func TestFallingGivesTheEditorialsHighScores(t *testing.T) {
	f := facts(35, 250, 500, 1000)
	for i, took := range []float64{2 + 25./60, 8 + 45./60, 33 + 20./60} {
		f.open(1, f.Problems[i].ID, 10)
		f.send(1, f.Problems[i].ID, 10+took, "AC", 0)
	}
	for user := range int64(33) {
		f.send(user+2, "a", 75, map[bool]result.Verdict{true: "WA", false: "AC"}[user < 2], 0)
	}
	s := event(Falling).Standings(f, at(76), false)
	for i, want := range []float64{248.19, 458.12, 535.21} {
		if got := s.Rows[0].Cells[i].Score; math.Abs(got-want) > 0.1 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	// 31 get 250 × (0.3 + 0.7/11) = 90.91.
	want := Figures{f.Problems[0], "250", "34/35 (97.14%)", "32/34 (94.12%)", "248.2 at 2 min 25 s", "95.83"}
	if s.Figures[0] != want {
		t.Errorf("got %v, want %v", s.Figures[0], want)
	}
}

func TestFalling(t *testing.T) {
	f := facts(4, 110)
	e := event(Falling)
	e.Exceptions = []policy.Exception{{ID: "student-2", Deadline: at(150)}}
	f.open(1, "a", 5)
	f.send(1, "a", 5, "AC", 110)
	f.send(1, "a", 5, "WA", 50).SampleVerdict = "AC"
	f.open(2, "a", 0)
	f.send(2, "a", 150, "AC", 110)
	f.send(3, "a", 70, "WA", 0)
	f.open(3, "a", 75) // after an attempt, so the clock ran from the start
	f.send(3, "a", 75, "AC", 110)
	f.open(4, "a", 1)
	wantRows(t, e.Standings(f, at(150), false),
		"1. #1 110/0 [solved 2+0]", "2. #2 40/0 [solved 1+0]", "2. #3 40/0 [solved 2+0]", "4. #4 0/0 [opened 0+0]")
	wantRows(t, e.Standings(f, at(151), false),
		"1. #2 40/0 [solved 1+0]", "1. #3 40/0 [solved 2+0]", "3. #1 0/0 [failed 2+0]", "3. #4 0/0 [opened 0+0]")
}

func TestWhatStudentsMayNotSeeNeverChangesTheirStandings(t *testing.T) {
	verdicts := rapid.SampledFrom([]result.Verdict{"AC", "AC", "WA", "TLE", "CE", "JE", ""})
	rapid.Check(t, func(t *rapid.T) {
		f := facts(3, 100, 100)
		e := event(rapid.SampledFrom([]Board{Points, ICPC, Falling, NoBoard}).Draw(t, "board"))
		e.VerdictAlone = rapid.Bool().Draw(t, "alone")
		e.Exceptions = []policy.Exception{{ID: "student-1", Deadline: at(90)}}
		if e.Board == ICPC {
			e.Freeze = 40 * time.Minute
		} else if e.Board != Falling {
			e.LastCounts = rapid.Bool().Draw(t, "last")
		}
		minute := rapid.Float64Range(-5, 90)
		score := rapid.Float64Range(0, 100)
		for range 30 {
			f.send(rapid.Int64Range(1, 3).Draw(t, "user"), rapid.SampledFrom([]string{"a", "b"}).Draw(t, "problem"),
				minute.Draw(t, "minute"), verdicts.Draw(t, "verdict"), score.Draw(t, "score"))
		}
		now := at(90 - rapid.Float64Range(0, 90).Draw(t, "before the end"))
		other := f
		other.Submissions = slices.Clone(f.Submissions)
		for i := range other.Submissions {
			s := &other.Submissions[i]
			isSecret := e.Board == Falling || e.Board == ICPC && !s.Time.Before(at(35)) || s.Time.After(now)
			if isSecret {
				s.Verdict = verdicts.Draw(t, "verdict")
				s.Free = rapid.Bool().Draw(t, "free")
			}
			if isSecret || e.VerdictAlone {
				s.Score = new(score.Draw(t, "score"))
			}
		}
		slices.Reverse(other.Submissions)
		a := e.Standings(f, now, false)
		b := e.Standings(other, now, false)
		if !reflect.DeepEqual(a, b) {
			t.Fatalf("%v\nbecame\n%v", a, b)
		}
	})
}

func BenchmarkStandings(b *testing.B) {
	f := facts(1000, 250, 500, 1000, 100, 100)
	for i := range 20000 {
		verdict := []result.Verdict{"WA", "AC", "TLE"}[i%3]
		f.send(int64(i*7%1000+1), f.Problems[i/1000%5].ID, float64(i%73), verdict, float64(i%100))
	}
	for _, board := range []Board{Points, ICPC, Falling} {
		b.Run(string(board), func(b *testing.B) {
			for b.Loop() {
				event(board).Standings(f, at(74), false)
			}
		})
	}
}
