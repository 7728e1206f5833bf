package handin

import (
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

func (r *reader) isProblem(name string) bool {
	name = squash(name)
	return slices.ContainsFunc(r.Problems, func(p *problem.Problem) bool { return squash(p.ID) == name })
}

// problemsNamed returns the problems whose id or title is among a name's words, leaving out sum for two-sum.
func (r *reader) problemsNamed(name string) (named []*problem.Problem) {
	parts := words(name)
	reached := 0 // where the last match ended
	for start := range parts {
		for end := len(parts); end > max(start, reached); end-- {
			run := strings.Join(parts[start:end], "")
			for _, p := range r.Problems {
				if run == squash(p.ID) || run == squash(p.Title) {
					named = append(named, p)
					reached = end
				}
			}
		}
	}
	return named
}

// namedFor goes by the file's name, or else by that of the nearest folder to name a problem.
func (r *reader) namedFor(name string) []*problem.Problem {
	named := r.problemsNamed(stem(name))
	for _, dir := range folders(name) {
		if named == nil {
			named = r.problemsNamed(path.Base(dir))
		}
	}
	return named
}

func where(all []*source, test func(*source) bool) []*source {
	return slices.DeleteFunc(slices.Clone(all), func(s *source) bool { return !test(s) })
}

func namesOf(all []*source) (names []string) {
	for _, s := range all {
		names = append(names, s.name)
	}
	return names
}

// match gives each problem its submission from a student's files, and notes each choice that it makes.
func (r *reader) match(h *handIn, files []file) error {
	slices.SortFunc(files, func(a, b file) int { return text.CompareNatural(a.name, b.name) })
	var all []*source
	for _, f := range files {
		s, err := r.scan(f, len(files) == 1 && len(r.Problems) == 1)
		if err != nil {
			return h.fail(unreadable{f.name, err})
		}
		all = append(all, s)
	}
	if len(all) == 0 {
		h.note("no files handed in")
		return nil
	}
	candidates := make([][]*source, len(r.Problems))
	claimed := map[*source]int{}
	for i, p := range r.Problems {
		if p.RubricOnly {
			continue
		}
		candidates[i] = r.candidates(p, all)
		if len(candidates[i]) > 0 {
			claimed[candidates[i][0]]++
		}
	}
	if i, last := r.leftOver(candidates, all, claimed); last != nil {
		h.note("%s: took %s, the only program left", r.Problems[i].ID, last.name)
		candidates[i] = slices.Insert(candidates[i], 0, last)
		claimed[last]++
	}
	accounted := map[*source]bool{}
	for i, p := range r.Problems {
		if p.RubricOnly {
			continue
		}
		if len(candidates[i]) == 0 {
			h.note("no file for %s", p.ID)
			continue
		}
		entry := candidates[i][0]
		chosen := gather(p, entry, all, claimed)
		passedOver := where(candidates[i], func(s *source) bool { return !slices.Contains(chosen, s) })
		if len(passedOver) > 0 {
			h.note("%s: chose %s over %s", p.ID, entry.name, brief(namesOf(passedOver)))
		}
		for _, s := range slices.Concat(chosen, candidates[i]) {
			accounted[s] = true
		}
		var err error
		if h.Marks[i].Submission, err = assemble(chosen); err != nil {
			return err
		}
		if l := r.allowedLanguage(p, entry); l != nil && l != entry.language {
			h.Marks[i].Language = l.ID
		}
	}
	if err := r.matchForMarkers(h, all, accounted); err != nil {
		return err
	}
	unused := where(all, func(s *source) bool { return !accounted[s] && (s.language != nil || len(accounted) == 0) })
	if len(unused) > 0 {
		h.note("not used: %s", brief(namesOf(unused)))
	}
	return nil
}

// leftOver returns the one problem that has no program and the one program that has no problem, if there are such.
func (r *reader) leftOver(candidates [][]*source, all []*source, claimed map[*source]int) (open int, last *source) {
	var lacking []int
	spare := where(all, func(s *source) bool { return s.isProgram() && !s.isTest() && r.namedFor(s.name) == nil })
	for i, found := range candidates {
		if r.Problems[i].RubricOnly {
			continue
		}
		if len(found) == 0 || !found[0].isProgram() {
			lacking = append(lacking, i)
			continue
		}
		used := slices.Concat(found, gather(r.Problems[i], found[0], all, claimed))
		spare = where(spare, func(s *source) bool { return !slices.Contains(used, s) })
	}
	// A program that had a problem's functions or classes would have been found by them.
	if len(lacking) != 1 || len(spare) != 1 || r.Problems[lacking[0]].HasCalls() {
		return 0, nil
	}
	if course := r.Problems[lacking[0]].Course; course != nil {
		others, _ := course.IDs() // without them, only the graded problems are known
		if slices.ContainsFunc(others, func(id string) bool { return squash(id) == squash(stem(spare[0].name)) }) {
			return 0, nil
		}
	}
	return lacking[0], spare[0]
}

// allowedLanguage returns the language in which a problem takes a file, or nil. Two may share a suffix.
func (r *reader) allowedLanguage(p *problem.Problem, s *source) *language.Language {
	return engine.AllowedForFile(p, r.Languages, s.name, s.language)
}

// candidates returns the files that could be meant for a problem, the likeliest first.
func (r *reader) candidates(p *problem.Problem, all []*source) []*source {
	programs := where(all, func(s *source) bool { return s.isProgram() })
	solutions := where(programs, func(s *source) bool {
		return !s.isTest() || slices.Contains(r.problemsNamed(stem(s.name)), p) && isTestProblem(p)
	})
	if len(solutions) == 0 {
		solutions = programs
	}
	isNamed := func(s *source) bool { return slices.Contains(r.namedFor(s.name), p) }
	// What several problems ask for, such as solve or Solution, does not tell them apart.
	defines := func(s *source) bool {
		return slices.ContainsFunc(askedFor(p), func(f *problem.Function) bool {
			hasSameName := func(g *problem.Function) bool { return g.Name == f.Name }
			asksForItToo := func(other *problem.Problem) bool {
				return other != p && slices.ContainsFunc(askedFor(other), hasSameName)
			}
			return s.definesFunction(p, f) && !slices.ContainsFunc(r.namedFor(s.name), asksForItToo)
		})
	}
	sharesClass := slices.ContainsFunc(r.Problems, func(other *problem.Problem) bool {
		return other != p && other.Class == p.Class
	})
	hasClass := func(s *source) bool { return p.Class != "" && !sharesClass && s.defines[squash(p.Class)] }
	// A C++ class may be wholly in its header, which is no program.
	headers := where(all, func(s *source) bool { return s.language == nil && defines(s) })
	includesClass := func(s *source) bool {
		return slices.ContainsFunc(headers, func(header *source) bool { return s.imports[squash(stem(header.name))] })
	}
	// What bears the name may be only a helper, or a starter that was never filled in.
	named := where(solutions, isNamed)
	if len(named) > 0 && !slices.ContainsFunc(named, defines) {
		named = where(solutions, func(s *source) bool {
			importsNamed := slices.ContainsFunc(named, func(n *source) bool {
				return s.imports[squash(stem(n.name))] && squash(stem(n.name)) != squash(p.ID)
			})
			return isNamed(s) || defines(s) || !p.HasCalls() && importsNamed && r.namedFor(s.name) == nil
		})
	}
	isOnly := len(r.Problems) == 1
	for _, found := range [][]*source{
		named,
		where(solutions, defines),
		where(solutions, hasClass),
		where(solutions, includesClass),
		headers,
		where(solutions, func(*source) bool { return isOnly }),
		// The engine says what is wrong with a file that is no program.
		where(all, func(s *source) bool {
			mayBeForAny := len(all) == 1 && r.namedFor(s.name) == nil && !r.takesDocuments()
			return !s.isProgram() && (isNamed(s) || isOnly || mayBeForAny)
		}),
	} {
		if len(found) > 0 {
			return r.rank(p, found)
		}
	}
	return nil
}

func isTestProblem(p *problem.Problem) bool { return language.IsTest(language.File{Name: p.ID}) }
