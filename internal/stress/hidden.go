package stress

import (
	"slices"

	"github.com/judge/judge/internal/problem"
)

// hiddenInputs knows the inputs that must not be shown.
type hiddenInputs struct {
	problem *problem.Problem
	// keys has the input key of each hidden case.
	keys map[string]bool
	// lengths has each number of steps that a hidden case has, from 2 up. A single step gives nothing away.
	lengths []int
}

func findHiddenInputs(p *problem.Problem) (hiddenInputs, error) {
	h := hiddenInputs{problem: p, keys: map[string]bool{}}
	// The samples come first, and an input that one of them has is no secret.
	public := map[string]bool{}
	for _, c := range p.Cases {
		key, err := p.InputKey(c)
		if err != nil {
			return h, err
		}
		public[key] = public[key] || !c.Hidden
		h.keys[key] = !public[key]
		if c.Hidden && len(c.Steps) > 1 && !slices.Contains(h.lengths, len(c.Steps)) {
			h.lengths = append(h.lengths, len(c.Steps))
		}
	}
	return h, nil
}

// isShownBy reports whether an input is that of a hidden case, or starts with all the steps of one.
func (h hiddenInputs) isShownBy(c *problem.Case) (bool, error) {
	shown := []*problem.Case{c}
	for _, length := range h.lengths {
		if length < len(c.Steps) {
			shown = append(shown, withSteps(c, c.Steps[:length]))
		}
	}
	for _, part := range shown {
		key, err := h.problem.InputKey(part)
		if err != nil || h.keys[key] {
			return true, err
		}
	}
	return false, nil
}
