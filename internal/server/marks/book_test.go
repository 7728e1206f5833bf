package marks

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/testenv"
)

// keptTerm is a server's books, on which things happen in the course of a term.
type keptTerm struct {
	course
	dir     string
	catalog *catalog.Current
	book    *Book
}

const keptStudents = 4

func newKeptTerm(t *testing.T) keptTerm {
	k := keptTerm{course: newCourse(t, "id\ns1\ns2\ns3\ns4\n"), dir: t.TempDir()}
	testenv.WriteTree(t, k.dir, map[string]string{
		"problems/a.yaml": agreementCases,
		"problems/b.yaml": agreementCases + "rubric: [{name: style, points: 10}]",
	})
	k.writeRules("")
	opened, err := problem.OpenCourse(k.dir)
	k.check(err)
	k.catalog, err = catalog.Open(opened, t.TempDir(), nil)
	k.check(err)
	k.book = NewBooks(k.db, k.catalog, time.Now).Of("week")
	return k
}

func (k keptTerm) writeRules(more string) {
	const rules = "problems: [a, b]\nstart: 2027-01-15 14:00Z\nend: 2027-01-15 15:00Z\n"
	testenv.WriteTree(k.T, k.dir, map[string]string{"assignments/week.yaml": rules + more})
}

func (k keptTerm) current() *Sheet {
	sheet, err := k.book.Current()
	k.check(err)
	return sheet
}

func (k keptTerm) finish(s model.Submission, verdict result.Verdict, score float64) {
	judged := &result.Result{Overall: result.Overall{Verdict: verdict, Score: &score}}
	judged.Cases = []result.Case{{Measure: result.Measure{Verdict: verdict}}}
	if verdict == result.JE {
		judged.Score = nil
	}
	_, err := k.db.Finish(model.Judging{Submission: s.ID, Round: s.Round, Result: judged})
	k.check(err)
}

func (k keptTerm) mark(row, column int, mark manual.Mark) {
	sheet := &k.current().Sheet
	w := sheet.WorkOf(sheet.Students[row], column)
	mark.By = "ta"
	_, err := marking.Save(k.book, w, sheet.Version(w), mark)
	k.check(err)
}

// step makes one thing happen. The last student is the one who comes and goes.
func (k keptTerm) step(random *rand.Rand) {
	user := 1 + random.Int64N(keptStudents)
	column := random.IntN(2)
	problemID := []string{"a", "b"}[column]
	var err error
	switch kind := random.IntN(20); {
	case kind < 5:
		at := start.Add(time.Duration(random.IntN(150)-10) * time.Minute)
		_, err = k.db.Submit(model.Submission{User: user, Problem: problemID, Time: at}, nil, storage.Cap{})
	case kind < 14:
		k.finishAny(random)
	case kind == 14:
		_, err = k.db.Rejudge(storage.Filter{User: user, Problems: []string{problemID}})
	case kind == 15:
		k.mark(random.IntN(keptStudents-1), 1, manual.Mark{Rubric: map[string]*big.Rat{"style": big.NewRat(user, 1)}})
	case kind == 16:
		k.mark(random.IntN(keptStudents-1), column, manual.Mark{Score: big.NewRat(user, 1), Reason: "Agreed."})
	case kind == 17:
		err = k.db.SetDisabled(keptStudents, column == 0)
	case kind == 18:
		k.writeRules([]string{"", "counts: last", "late: {penalty: 10%, per: 30m, until: 1h}"}[random.IntN(3)])
		err = k.catalog.Reload()
	}
	k.check(err)
}

func (k keptTerm) finishAny(random *rand.Rand) {
	all, err := k.db.Submissions(storage.Filter{})
	k.check(err)
	queued := slices.DeleteFunc(all, func(s model.Submission) bool { return !isUnjudged(s) })
	if len(queued) > 0 {
		which := random.IntN(5)
		verdict := []result.Verdict{result.AC, result.WA, result.WA, result.CE, result.JE}[which]
		k.finish(queued[random.IntN(len(queued))], verdict, []float64{100, 70, 40, 0, 0}[which])
	}
}

// wantSameAsAfresh compares the kept sheet with a new one, and the end of each mark's history with the mark.
func (k keptTerm) wantSameAsAfresh() {
	kept := k.current()
	facts, err := Gather(k.db, kept.Event, k.catalog.Get().Problems)
	k.check(err)
	given, err := k.db.ManualMarks("week")
	k.check(err)
	afresh := newSheet(k.db, k.catalog.Get().Event("week"), facts, given)
	if !reflect.DeepEqual(kept.Students, afresh.Students) || !reflect.DeepEqual(kept.progress, afresh.progress) ||
		!reflect.DeepEqual(kept.Manual, afresh.Manual) {
		k.Fatal("the kept sheet differs from a new one")
	}
	latest, err := k.book.readLatest()
	k.check(err)
	for _, s := range afresh.Students {
		for i, mark := range s.Marks {
			got, _ := kept.Counted(mark)
			if want, _ := afresh.Counted(mark); !reflect.DeepEqual(got, want) {
				k.Fatalf("%s has the submission %+v, want %+v", s.ID, got, want)
			}
			state := afresh.stateOf(s, i, "")
			last := latest[state.MarkKey]
			if !afresh.progress[state.MarkKey].isWaiting && !history.IsSameState(last.Entry, state.Entry) {
				k.Fatalf("the history of %s ends with %+v, want %+v", s.ID, last.Entry, state.Entry)
			}
		}
	}
}

func TestAKeptSheetEqualsANewOne(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			k := newKeptTerm(t)
			for range 100 {
				for range 1 + random.IntN(3) {
					k.step(random)
				}
				k.wantSameAsAfresh()
			}
		})
	}
}

func TestAMoveIsPutDownToItsRejudgeWhoeverLooksMeanwhile(t *testing.T) {
	k := newKeptTerm(t)
	first := k.send(1, 1, result.WA, 40)
	second := k.send(1, 2, result.AC, 100)
	k.mark(0, 0, manual.Mark{Add: big.NewRat(-5, 1), Reason: "Untidy."})
	_, err := k.db.Rejudge(storage.Filter{})
	k.check(err)
	for _, id := range []int64{second, first} {
		k.current()
		k.finish(model.Submission{ID: id, Round: 2}, result.AC, 100)
	}
	moves, err := k.book.Moves()
	k.check(err)
	if len(moves) != 1 || moves[0].After.Why != "rejudged; submission 1 counts" {
		t.Errorf("got %+v", moves)
	}
}
