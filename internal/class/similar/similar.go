// Package similar finds the hand-ins that are alike, and the evidence for a person to weigh.
//
// A program is read without its comments, layout, dead code and the names that its author chose, and cut into
// fingerprints of a few words each. A fingerprint weighs less the more programs have it, and nothing if the instructor
// gave it. A pair's score is the part of one program's weight that is found in the other.
package similar

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/util/parallel"
)

// Work is one program to compare.
type Work struct {
	Name, ID string
	// IsArchived is set for one that is not of this class. Two such are not compared with each other.
	IsArchived bool
	// Files is called again for the evidence, so that a large class need not be held in memory.
	Files func() ([]File, error)
	// Result is nil if the work was not judged, or is accepted.
	Result func() (*result.Result, error)
}

// Pair is two works, by their places. A is never archived.
type Pair struct {
	A, B int
	// Score is from 0 to 1, in hundredths.
	Score float64
	// exact ranks pairs of one Score.
	exact float64
}

// Comparison is the works on one problem, ready to be paired.
type Comparison struct {
	Works []Work
	// Skipped has the places of the works with no source in a built-in language.
	Skipped []int
	// IsTooShort says that the usual solution has too little of its own to tell a copy from a coincidence.
	IsTooShort bool

	given    *Given
	profiles []profile
	// ids numbers the fingerprints. The holders and the weight of each are under its number.
	ids     map[uint64]int32
	holders [][]int32
	weights []float32
	// oddities counts the works that have each comment, name and so on. answers does so for wrong answers.
	oddities, answers map[uint64]int
}

// profile is what is kept of one work.
type profile struct {
	// prints has the numbers of its fingerprints, sorted. called has those without the functions that nothing calls.
	prints, called []int32
	// covered also has those of its bridges that another work has as fingerprints.
	covered []int32
	// These are the weights of prints and of called.
	weight, calledWeight float64
	// doubt is added to the weight that a score is out of, so that a match of a line or two never scores high.
	doubt   float64
	dialect tokens.Dialect
}

// LeastScore is the score from which a pair is worth a look, unless the user sets another.
const LeastScore = 0.5

// doubtAmong returns the doubt for a language in which some number of programs are written. A few cannot show what is
// commonplace: the only two in Java share all its usual first lines.
func doubtAmong(programs int) float64 {
	const leastDoubt, enoughPrograms = 25, 8
	return leastDoubt * max(1, enoughPrograms/float64(max(programs, 2)))
}

// Compare reads all the works.
func Compare(works []Work, given *Given) (*Comparison, error) {
	c := &Comparison{Works: works, given: given, ids: map[uint64]int32{}, oddities: map[uint64]int{}}
	c.profiles = make([]profile, len(works))
	// The works are read twice, since most bridges lead nowhere, and which ones is known only after the first round.
	err := c.readAll(func(work int, files []File, p *program) func() {
		// Leaving functions out can change which names are the author's, and so gives fingerprints of its own.
		called := given.without(fingerprints(p.calledPart(given.names).words))
		prints := given.without(fingerprints(p.words))
		oddities := findOddities(files, p)
		return func() {
			c.add(work, prints, called, p.dialect())
			for _, odd := range oddities {
				c.oddities[odd.key()]++
			}
		}
	})
	if err != nil {
		return nil, err
	}
	c.weigh()
	return c, c.readAll(func(work int, _ []File, p *program) func() {
		own := &c.profiles[work]
		covered := slices.Concat(c.idsOf(p.bridges(), own.dialect), own.prints, own.called)
		slices.Sort(covered)
		return func() { own.covered = slices.Clone(slices.Compact(covered)) }
	})
}

// readAll calls study for each work that has source, several at a time. It calls what that returns one at a time, and
// in the order of the works.
func (c *Comparison) readAll(study func(work int, files []File, p *program) (keep func())) (err error) {
	readWork := func(_ context.Context, i int) (keep func()) {
		files, failure := c.Works[i].Files()
		switch {
		case failure != nil:
			return func() { err = fmt.Errorf("%s: %w", c.Works[i].Name, failure) }
		case len(files) == 0:
			return func() {}
		}
		return study(i, files, read(files))
	}
	parallel.Each(context.Background(), len(c.Works), runtime.GOMAXPROCS(0), readWork, func(_ int, keep func()) bool {
		keep()
		return err == nil
	})
	return err
}

// idsOf returns the numbers of those fingerprints that any work has, sorted and each once.
func (c *Comparison) idsOf(prints []uint64, dialect tokens.Dialect) (ids []int32) {
	for _, fingerprint := range prints {
		if id, isKnown := c.ids[keyOf(fingerprint, dialect)]; isKnown {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// dialect returns that of the longest file. C and C++ count as one.
func (p *program) dialect() tokens.Dialect {
	longest := slices.MaxFunc(p.sources, func(a, b *source) int { return len(a.tokens) - len(b.tokens) })
	if longest.dialect == tokens.C {
		return tokens.CPP
	}
	return longest.dialect
}

// keyOf keeps the languages apart, since what is common in one may be rare in another.
func keyOf(fingerprint uint64, dialect tokens.Dialect) uint64 {
	return fingerprint ^ hashText(string(dialect))
}

func (c *Comparison) add(work int, prints, called []uint64, dialect tokens.Dialect) {
	for _, fingerprint := range slices.Concat(prints, called) {
		id, isKnown := c.ids[keyOf(fingerprint, dialect)]
		if !isKnown {
			id = int32(len(c.holders))
			c.ids[keyOf(fingerprint, dialect)] = id
			c.holders = append(c.holders, nil)
		}
		if holders := c.holders[id]; len(holders) == 0 || holders[len(holders)-1] != int32(work) {
			c.holders[id] = append(holders, int32(work))
		}
	}
	own := profile{dialect: dialect, prints: c.idsOf(prints, dialect), called: c.idsOf(called, dialect)}
	if slices.Equal(own.called, own.prints) {
		own.called = own.prints // as in most programs, so one list will do
	}
	c.profiles[work] = own
}

// rarity is 1 for what at most two of some programs have, and near 0 for what all have.
func rarity(holders, programs int) float64 {
	if holders <= 2 {
		return 1
	}
	share := math.Log(float64(programs+1)/float64(holders)) / math.Log(float64(programs+1)/2)
	return share * share
}

func (c *Comparison) weigh() {
	inAll := map[tokens.Dialect]int{}
	inClass := map[tokens.Dialect]int{}
	for i, own := range c.profiles {
		inAll[own.dialect]++
		if !c.Works[i].IsArchived {
			inClass[own.dialect]++
		}
	}
	c.weights = make([]float32, len(c.holders))
	for id, holders := range c.holders {
		students := 0
		for _, work := range holders {
			if !c.Works[work].IsArchived {
				students++
			}
		}
		// An archive may have other problems' solutions too, which must not make the class's commonplaces look rare.
		dialect := c.profiles[holders[0]].dialect
		c.weights[id] = float32(min(rarity(students, inClass[dialect]), rarity(len(holders), inAll[dialect])))
	}
	judged, tooLight := 0, 0
	for i := range c.profiles {
		own := &c.profiles[i]
		own.weight = c.shared(own.prints, own.prints)
		own.calledWeight = c.shared(own.called, own.called)
		own.doubt = doubtAmong(inAll[own.dialect])
		if own.dialect == "" {
			c.Skipped = append(c.Skipped, i)
		} else if !c.Works[i].IsArchived {
			judged++
			// Below this, even an exact copy does not score well above LeastScore.
			if own.weight < 2*own.doubt {
				tooLight++
			}
		}
	}
	c.IsTooShort = judged > 1 && tooLight > judged/2
}

// shared returns the weight of the fingerprints that are in both of two sorted lists.
func (c *Comparison) shared(a, b []int32) (weight float64) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			weight += float64(c.weights[a[0]])
			a = a[1:]
			b = b[1:]
		}
	}
	return weight
}

// foundIn returns how much of one work is in another.
func (c *Comparison) foundIn(work, other int) float64 {
	own := c.profiles[work]
	covered := c.profiles[other].covered
	whole := c.shared(own.prints, covered) / (own.weight + own.doubt)
	// A function that nothing calls may be padding, or a part of a library.
	return max(whole, c.shared(own.called, covered)/(own.calledWeight+own.doubt))
}

// Pair scores two works by the one that is more wholly in the other, so that nothing is gained by adding to a copy.
func (c *Comparison) Pair(a, b int) Pair {
	if c.Works[a].IsArchived {
		a, b = b, a
	}
	exact := max(c.foundIn(a, b), c.foundIn(b, a))
	return Pair{A: a, B: b, Score: math.Round(exact*100) / 100, exact: exact}
}
