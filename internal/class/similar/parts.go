package similar

import (
	"slices"
)

// Part is a stretch of code that two programs share.
type Part struct {
	A Span `json:"a"`
	B Span `json:"b"`
}

// Span is some lines of one file.
type Span struct {
	File  string `json:"file"`
	First int    `json:"first"`
	Last  int    `json:"last"`
	// Place is that of the file among the work's.
	Place int `json:"-"`
}

// match is a run of words with the same shapes, from a place in each program.
type match struct{ a, b, length int }

// findMatches returns runs that do not overlap, in the order of the first program. Longer ones win.
func findMatches(a, b []word) (kept []match) {
	// These bound the time on a program that repeats itself. No match starts more than mostOverlap words before the
	// end of another.
	const mostPlaces, mostOverlap = 20, 50
	places := map[uint64][]int{}
	for start := range b {
		if run := runFrom(b, start, shapeRun); len(run) == shapeRun && len(places[shapeHash(run)]) < mostPlaces {
			places[shapeHash(run)] = append(places[shapeHash(run)], start)
		}
	}
	var all []match
	// reached has, for each distance between the two places, how far the last match at that distance went.
	reached := map[int]int{}
	furthest := 0
	for i := range a {
		if i+mostOverlap < furthest {
			continue
		}
		for _, j := range places[shapeHash(runFrom(a, i, shapeRun))] {
			if i >= reached[i-j] {
				m := extend(a, b, i, j)
				reached[i-j] = i + m.length
				furthest = max(furthest, i+m.length)
				all = append(all, m)
			}
		}
	}
	slices.SortStableFunc(all, func(x, y match) int { return y.length - x.length })
	takenA, takenB := make([]bool, len(a)), make([]bool, len(b))
	for _, m := range all {
		if m = m.firstFree(takenA, takenB); m.length < shapeRun {
			continue
		}
		for n := range m.length {
			takenA[m.a+n] = true
			takenB[m.b+n] = true
		}
		kept = append(kept, m)
	}
	slices.SortFunc(kept, func(x, y match) int { return x.a - y.a })
	return kept
}

func extend(a, b []word, i, j int) match {
	m := match{a: i, b: j, length: 1}
	for i+m.length < len(a) && j+m.length < len(b) {
		x, y := a[i+m.length], b[j+m.length]
		if x.shape != y.shape || x.startsPiece || y.startsPiece {
			break
		}
		m.length++
	}
	return m
}

// firstFree returns the first stretch of a match that is in no other.
func (m match) firstFree(takenA, takenB []bool) match {
	isTaken := func(n int) bool { return takenA[m.a+n] || takenB[m.b+n] }
	from := 0
	for from < m.length && isTaken(from) {
		from++
	}
	to := from
	for to < m.length && !isTaken(to) {
		to++
	}
	return match{m.a + from, m.b + from, to - from}
}

// parts leaves out the matches that were given, or that much of the class has.
func (c *Comparison) parts(a, b *program, filesA, filesB []File) (parts []Part) {
	const leastWeight = 0.5
	for _, m := range findMatches(a.words, b.words) {
		wordsA := c.trimGiven(a.words, &m)
		ids := c.idsOf(fingerprints(wordsA), a.dialect())
		if c.shared(ids, ids) >= leastWeight {
			parts = append(parts, Part{spanOf(wordsA, filesA), spanOf(b.words[m.b:m.b+m.length], filesB)})
		}
	}
	return parts
}

// trimGiven takes the starter's code off both ends of a match, and returns its words in the first program.
func (c *Comparison) trimGiven(a []word, m *match) []word {
	isGiven := func(from int) bool { return c.given.prints[exactHash(a[from:from+shortRun])] }
	for m.length > shortRun && isGiven(m.a) {
		*m = match{m.a + 1, m.b + 1, m.length - 1}
	}
	for m.length > shortRun && isGiven(m.a+m.length-shortRun) {
		m.length--
	}
	return a[m.a : m.a+m.length]
}

func spanOf(words []word, files []File) Span {
	first, last := words[0], words[len(words)-1]
	return Span{File: files[first.file].Name, Place: first.file, First: first.line, Last: last.line}
}
