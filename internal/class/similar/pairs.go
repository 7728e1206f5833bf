package similar

import (
	"cmp"
	"slices"
)

// A work is compared in full only with the closestCount works that share the most of its rarest fingerprints, and the
// search for those looks at mostVisits holders. So the time grows with the class, and not with its square.
const closestCount, mostVisits = 30, 4000

// Pairs returns those with at least some score, the best first. With a score of 0 it returns every pair.
func (c *Comparison) Pairs(least float64) (pairs []Pair) {
	search := closestSearch{Comparison: c, shares: make([]float32, len(c.Works))}
	isListed := map[[2]int]bool{}
	for a := range c.Works {
		if least <= 0 {
			pairs = append(pairs, c.allPairsOf(a)...)
			continue
		}
		for _, b := range search.closestTo(a) {
			pair := c.Pair(min(a, b), max(a, b))
			if key := [2]int{pair.A, pair.B}; pair.Score >= least && !isListed[key] {
				isListed[key] = true
				pairs = append(pairs, pair)
			}
		}
	}
	slices.SortFunc(pairs, func(x, y Pair) int { return cmp.Or(cmp.Compare(y.exact, x.exact), x.A-y.A, x.B-y.B) })
	return pairs
}

// allPairsOf pairs a student's work with those of the students after them, and with the archive.
func (c *Comparison) allPairsOf(a int) (pairs []Pair) {
	if c.Works[a].IsArchived {
		return nil
	}
	for b, other := range c.Works {
		if (b > a || other.IsArchived) && c.mayPair(a, b) {
			pairs = append(pairs, c.Pair(a, b))
		}
	}
	return pairs
}

func (c *Comparison) mayPair(a, b int) bool {
	haveSource := c.profiles[a].dialect != "" && c.profiles[b].dialect != ""
	return a != b && haveSource && (!c.Works[a].IsArchived || !c.Works[b].IsArchived)
}

type closestSearch struct {
	*Comparison
	// shares has the weight that each work has in common with the one in hand. It is all zero between searches.
	shares []float32
}

func (s closestSearch) closestTo(work int) (closest []int) {
	prints := slices.DeleteFunc(slices.Clone(s.profiles[work].prints), func(id int32) bool {
		return len(s.holders[id]) == 1
	})
	slices.SortFunc(prints, func(a, b int32) int { return cmp.Or(len(s.holders[a])-len(s.holders[b]), int(a-b)) })
	visits := 0
	for _, id := range prints {
		if visits += len(s.holders[id]); visits > mostVisits && len(closest) > 0 {
			break
		}
		for _, other := range s.holders[id] {
			if !s.mayPair(work, int(other)) {
				continue
			}
			if s.shares[other] == 0 {
				closest = append(closest, int(other))
			}
			s.shares[other] += s.weights[id]
		}
	}
	slices.SortFunc(closest, func(a, b int) int { return cmp.Or(cmp.Compare(s.shares[b], s.shares[a]), a-b) })
	for _, other := range closest {
		s.shares[other] = 0
	}
	return closest[:min(len(closest), closestCount)]
}

// Cluster is three or more works, each of which is alike to another of them.
type Cluster []int

// Clusters joins the pairs that score at least LeastScore. The cluster with the best pair is first.
func Clusters(pairs []Pair) (clusters []Cluster) {
	neighbours := map[int][]int{}
	for _, pair := range pairs {
		if pair.Score >= LeastScore {
			neighbours[pair.A] = append(neighbours[pair.A], pair.B)
			neighbours[pair.B] = append(neighbours[pair.B], pair.A)
		}
	}
	isTaken := map[int]bool{}
	for _, pair := range pairs {
		if pair.Score < LeastScore || isTaken[pair.A] {
			continue
		}
		isTaken[pair.A] = true
		cluster := Cluster{pair.A}
		for i := 0; i < len(cluster); i++ {
			for _, other := range neighbours[cluster[i]] {
				if !isTaken[other] {
					isTaken[other] = true
					cluster = append(cluster, other)
				}
			}
		}
		if len(cluster) > 2 {
			slices.Sort(cluster)
			clusters = append(clusters, cluster)
		}
	}
	return clusters
}
