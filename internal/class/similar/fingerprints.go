package similar

import "slices"

// A fingerprint is the hash of a few words in a row. Short ones outlast edits, and long ones are seldom shared by
// chance.
// An exact one also has the constants, and which of its names are the same name: "a = a + b" differs from "a = b + c".
const (
	shortRun, longRun = 5, 10
	// shapeRun is the length of those that have only the shapes, and of the shortest part that a page marks.
	shapeRun = 8
)

// fingerprints returns those of a program, sorted and each once.
func fingerprints(words []word) []uint64 {
	var all []uint64
	for start := range words {
		run := runFrom(words, start, longRun)
		if len(run) >= shortRun {
			all = append(all, exactHash(run[:shortRun]))
		}
		if len(run) >= shapeRun {
			all = append(all, shapeHash(run[:shapeRun]))
		}
		if len(run) == longRun {
			all = append(all, exactHash(run))
		}
	}
	slices.Sort(all)
	return slices.Clone(slices.Compact(all))
}

// bridges returns the fingerprints that a program would have without any one of its statements, or any few in a row.
// With them a copy still has all of its original, whatever was put in between the lines.
func (p *program) bridges() (all []uint64) {
	// mostStatements bounds the time and the memory. No student writes that many by hand.
	const mostSkipped, mostStatements = 3, 10_000
	endOf := map[int]int{}
	for _, st := range slices.Backward(p.statements) {
		endOf[st[0]] = st[1]
	}
	for _, st := range p.statements[:min(len(p.statements), mostStatements)] {
		if p.words[st[0]].startsPiece {
			continue
		}
		before := p.words[max(0, st[0]-longRun+1):st[0]]
		end := st[1]
		for skipped := 0; skipped < mostSkipped && end > 0 && end < len(p.words); skipped++ {
			after := p.words[end:min(len(p.words), end+longRun-1)]
			all = append(all, fingerprints(slices.Concat(before, after))...)
			end = endOf[end]
		}
	}
	return all
}

// runFrom returns up to some number of words, as far as they are in one piece.
func runFrom(words []word, start, most int) []word {
	end := start + 1
	for end < len(words) && end-start < most && !words[end].startsPiece {
		end++
	}
	return words[start:end]
}

func shapeHash(run []word) uint64 {
	hash := uint64(1)
	for _, w := range run {
		hash = mix(hash, w.shape)
	}
	return hash
}

func exactHash(run []word) uint64 {
	hash := uint64(2)
	for i, w := range run {
		if w.name == 0 {
			hash = mix(hash, w.exact)
			continue
		}
		// A name is known by where in the run it first stands.
		first := slices.IndexFunc(run[:i+1], func(other word) bool { return other.name == w.name })
		hash = mix(hash, uint64(first))
	}
	return hash
}
