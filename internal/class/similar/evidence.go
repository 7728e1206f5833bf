package similar

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/util/text"
)

// Evidence is what there is to say of one pair, beside its score.
type Evidence struct {
	Pair
	FilesA, FilesB []File
	Parts          []Part
	// Oddities are phrases, such as: the comment “chek the bounds”.
	Oddities []string
	// WrongAnswers names the cases on which both give one wrong answer that hardly anyone else gives.
	WrongAnswers []string
	// WrongAnswer is what was expected and what both gave on the first of those, as one short line.
	WrongAnswer string
}

// Evidence looks at one pair. What only its cluster has counts as rare. It is not safe for concurrent use.
func (c *Comparison) Evidence(pair Pair, clusters []Cluster) (e Evidence, err error) {
	e.Pair = pair
	if e.FilesA, err = c.Works[pair.A].Files(); err != nil {
		return e, err
	}
	if e.FilesB, err = c.Works[pair.B].Files(); err != nil {
		return e, err
	}
	few := c.few(pair, clusters)
	if len(e.FilesA) > 0 && len(e.FilesB) > 0 {
		a, b := read(e.FilesA), read(e.FilesB)
		e.Parts = c.parts(a, b, e.FilesA, e.FilesB)
		oddities := c.sharedOddities(findOddities(e.FilesA, a), findOddities(e.FilesB, b), few)
		e.Oddities = append(sameness(e, a, b), oddities...)
	}
	answers, err := c.sharedWrongAnswers(pair, few)
	for _, answer := range answers {
		e.WrongAnswers = append(e.WrongAnswers, answer.name)
	}
	if len(answers) > 0 {
		e.WrongAnswer = text.Clip(strings.Join(strings.Fields(answers[0].diff), " "), 120)
	}
	return e, err
}

// sameness has a phrase if two programs are the same throughout, which their score does not tell.
func sameness(e Evidence, a, b *program) []string {
	hasSameTokens := func(x, y *source) bool {
		return slices.EqualFunc(x.tokens, y.tokens, func(p, q tokens.Token) bool { return p.Text == q.Text })
	}
	switch {
	case slices.EqualFunc(e.FilesA, e.FilesB, func(x, y File) bool { return x.Text == y.Text }):
		return []string{"the same text throughout"}
	case slices.EqualFunc(a.sources, b.sources, hasSameTokens):
		return []string{"the same text throughout, but for comments and layout"}
	}
	return nil
}

// few returns how many works may have something for it to be rare.
func (c *Comparison) few(pair Pair, clusters []Cluster) int {
	const largest = 6
	few := 2 + len(c.Works)/200
	for _, cluster := range clusters {
		if slices.Contains(cluster, pair.A) && slices.Contains(cluster, pair.B) {
			few = max(few, min(len(cluster), largest))
		}
	}
	return few
}

// wrongAnswer is one case's name and diff, with a key that stands for the case and for what the program answered.
type wrongAnswer struct {
	name, diff string
	key        uint64
}

func (c *Comparison) wrongAnswersOf(work int) (answers []wrongAnswer, err error) {
	if c.Works[work].Result == nil {
		return nil, nil
	}
	r, err := c.Works[work].Result()
	if err != nil {
		return nil, err
	}
	for _, judged := range r.Cases {
		// A message alone will not do, since a checker says the same of many different answers.
		if judged.Verdict == result.WA && judged.Diff != "" {
			key := mix(hashText(judged.Name), hashText(judged.Diff))
			answers = append(answers, wrongAnswer{judged.Name, judged.Diff, key})
		}
	}
	return answers, nil
}

func (c *Comparison) sharedWrongAnswers(pair Pair, mostHolders int) (shared []wrongAnswer, err error) {
	a, err := c.wrongAnswersOf(pair.A)
	if err != nil {
		return nil, err
	}
	b, err := c.wrongAnswersOf(pair.B)
	if err != nil {
		return nil, err
	}
	for _, answer := range a {
		if !slices.Contains(b, answer) {
			continue
		}
		if err := c.countAnswers(); err != nil {
			return nil, err
		}
		if c.answers[answer.key] <= mostHolders {
			shared = append(shared, answer)
		}
	}
	return shared, nil
}

// countAnswers reads the whole class's results, the first time that they are needed.
func (c *Comparison) countAnswers() error {
	if c.answers != nil {
		return nil
	}
	counts := map[uint64]int{}
	for work := range c.Works {
		answers, err := c.wrongAnswersOf(work)
		if err != nil {
			return err
		}
		for _, answer := range answers {
			counts[answer.key]++
		}
	}
	c.answers = counts
	return nil
}

// HasShared reports whether a program, such as an earlier attempt, has nearly all the code that a pair shares.
func (c *Comparison) HasShared(pair Pair, files []File) bool {
	const nearlyAll = 0.8
	if len(files) == 0 {
		return false
	}
	p := read(files)
	a, b := c.profiles[pair.A].prints, c.profiles[pair.B].prints
	inBoth := slices.DeleteFunc(slices.Clone(a), func(id int32) bool {
		_, isInB := slices.BinarySearch(b, id)
		return !isInB
	})
	whole := c.shared(inBoth, inBoth)
	return whole > 0 && c.shared(inBoth, c.idsOf(fingerprints(p.words), p.dialect())) >= nearlyAll*whole
}
