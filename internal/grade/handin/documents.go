package handin

import (
	"slices"

	"github.com/judge/judge/internal/problem"
)

// This file matches files to the problems that have only a rubric. Those take any kind of file, and a marker can pass
// over one too many, but cannot read one that was left out.

// takesDocuments reports whether some problem takes files that are no programs.
func (r *reader) takesDocuments() bool {
	return slices.ContainsFunc(r.Problems, func(p *problem.Problem) bool { return p.RubricOnly })
}

// matchForMarkers gives each such problem the files that are named for it, and those that no problem has a claim to.
// Accounted has the files of the tested problems, and gets these too.
func (r *reader) matchForMarkers(h *handIn, all []*source, accounted map[*source]bool) (err error) {
	spare := where(all, func(s *source) bool { return !accounted[s] && r.namedFor(s.name) == nil })
	for i, p := range r.Problems {
		if !p.RubricOnly {
			continue
		}
		named := where(all, func(s *source) bool { return slices.Contains(r.namedFor(s.name), p) })
		chosen := slices.Concat(named, spare)
		if len(chosen) == 0 {
			h.note("no file for %s", p.ID)
			continue
		}
		if len(named) == 0 && len(r.Problems) > 1 {
			h.note("%s: took %s, since no file is named for it", p.ID, brief(namesOf(spare)))
		}
		for _, s := range chosen {
			accounted[s] = true
		}
		if h.Marks[i].Submission, err = assemble(chosen); err != nil {
			return err
		}
	}
	return nil
}
