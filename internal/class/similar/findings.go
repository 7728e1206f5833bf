package similar

import "github.com/judge/judge/internal/problem"

// Findings is a comparison as it is shown.
type Findings struct {
	*Comparison
	// Pairs has the best first. Explained has the evidence for the first of them.
	Pairs     []Pair
	Explained []Evidence
	Clusters  []Cluster
}

// Find compares the works on a problem. It lists the pairs with at least some score, and explains the first few.
func Find(p *problem.Problem, works []Work, least float64, explained int) (*Findings, error) {
	given, err := NewGiven(p)
	if err != nil {
		return nil, err
	}
	c, err := Compare(works, given)
	if err != nil {
		return nil, err
	}
	f := &Findings{Comparison: c, Pairs: c.Pairs(least)}
	f.Clusters = Clusters(f.Pairs)
	for _, pair := range f.Pairs[:min(len(f.Pairs), explained)] {
		evidence, err := c.Evidence(pair, f.Clusters)
		if err != nil {
			return nil, err
		}
		f.Explained = append(f.Explained, evidence)
	}
	return f, nil
}

// Compared counts the works that have source.
func (c *Comparison) Compared() int { return len(c.Works) - len(c.Skipped) }

// Label is a work's name, with its id if that says more.
func (w Work) Label() string {
	if w.ID == "" || w.ID == w.Name {
		return w.Name
	}
	return w.Name + " (" + w.ID + ")"
}

// Labels returns those of the works in some places.
func (c *Comparison) Labels(places []int) (labels []string) {
	for _, place := range places {
		labels = append(labels, c.Works[place].Label())
	}
	return labels
}

// These are said wherever findings are shown.
const (
	Caution  = "A score is evidence for a person to weigh, and no proof. It changes no mark."
	TooShort = "The solutions to this problem are too short, or too much alike, to tell a copy from a coincidence. " +
		"Trust a pair only for its other evidence."
)
