package similar

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/language/tokens"
)

// This file finds what bears on nothing that a program does, which is the cheapest way to make a copy look different.
// It need not be right in every case: what it takes out of an original, it takes out of the copy too.

// pruning is a program while its dead code is being found.
type pruning struct {
	sources []*source
	// dead has a flag for each token of each source.
	dead [][]bool
	// uses counts each name's tokens that are not dead.
	uses map[string]int
}

// findDead flags imports, blocks that can never run, variables that are never read and functions that are never
// called. Called has the folded names that the judge may call.
func findDead(sources []*source, called map[string]bool) [][]bool {
	p := newPruning(sources)
	p.prune(called)
	// If next to nothing is left, the way into the program was not known.
	if live, all := p.count(); live*6 < all {
		p = newPruning(sources)
		p.prune(nil)
	}
	return p.dead
}

func newPruning(sources []*source) *pruning {
	p := &pruning{sources: sources, uses: map[string]int{}}
	for file, s := range sources {
		p.dead = append(p.dead, make([]bool, len(s.tokens)))
		for i := range s.tokens {
			if s.isName(i) {
				p.uses[s.text(i)]++
			}
		}
		for _, st := range s.statements {
			if s.isBoilerplate(st) || s.neverRuns(st) {
				p.remove(file, st)
			}
		}
	}
	return p
}

func (p *pruning) count() (live, all int) {
	for _, flags := range p.dead {
		for _, isDead := range flags {
			all++
			if !isDead {
				live++
			}
		}
	}
	return live, all
}

func (p *pruning) remove(file int, st statement) {
	s := p.sources[file]
	for i := st.start; i < st.end; i++ {
		if !p.dead[file][i] && s.isName(i) {
			p.uses[s.text(i)]--
		}
		p.dead[file][i] = true
	}
}

// definition is a statement that gives a name its meaning or its value.
type definition struct {
	file int
	statement
}

// prune keeps every function if called is nil.
func (p *pruning) prune(called map[string]bool) {
	definitions := map[string][]definition{}
	var names []string
	for file, s := range p.sources {
		for _, st := range s.statements {
			at := s.assigned(st)
			if at < 0 && called != nil {
				at = s.definedFunction(st)
			}
			if name := s.text(at); at >= 0 && !isEntry(name, called) {
				names = append(names, name)
				definitions[name] = append(definitions[name], definition{file, st})
			}
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	// Dead code may be all that uses other code. A few rounds find such chains, and bound the time.
	const mostRounds = 6
	for range mostRounds {
		before := len(names)
		names = slices.DeleteFunc(names, func(name string) bool { return p.removeIfUnused(name, definitions[name]) })
		if len(names) == before {
			return
		}
	}
}

// removeIfUnused removes a name's definitions if it occurs nowhere else.
func (p *pruning) removeIfUnused(name string, definitions []definition) bool {
	within := 0
	for _, d := range definitions {
		for i := d.start; i < d.end; i++ {
			if !p.dead[d.file][i] && p.sources[d.file].text(i) == name {
				within++
			}
		}
	}
	if within < p.uses[name] {
		return false
	}
	for _, d := range definitions {
		p.remove(d.file, d.statement)
	}
	return true
}

// fold makes add_first, addFirst and AddFirst the same, as the judge does.
func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func isEntry(name string, called map[string]bool) bool {
	return name == "main" || name == "constructor" || strings.HasPrefix(name, "__") || called[fold(name)]
}

var assignments = []string{"=", "+=", "-=", "*=", "/=", "%=", "++", "--"}

// assigned returns the place of the variable that a statement does nothing but declare or assign, or -1.
func (s *source) assigned(st statement) int {
	if st.end != st.head {
		return -1
	}
	for i := st.start; i < st.head; i++ {
		text := s.text(i)
		isLast := i == st.head-1 && text == ";"
		switch {
		case slices.Contains(assignments, text), isLast && i-st.start > 1, text == ":" && s.text(i+1) == "=":
			if s.isName(i - 1) {
				return i - 1
			}
			return -1
		case text == "." || text == "," || text == "(" || text == "->" || text == "<<" || text == "return":
			return -1
		}
	}
	return -1
}

// isBoilerplate reports whether a statement is an import, a docstring, or does nothing at all.
func (s *source) isBoilerplate(st statement) bool {
	switch first := s.text(st.start); first {
	case "import", "pass":
		return true
	case "package", "using", "use", "from":
		return s.keywords[first]
	case "#":
		return s.text(st.start+1) == "include"
	case "_": // how Go is told that a variable is unused
		return s.text(st.start+1) == "=" && st.head-st.start <= 4
	}
	return s.tokens[st.start].Kind == tokens.Text && st.head == st.start+1
}

// neverRuns reports whether a statement is an if or a while on a constant that is not plainly true.
func (s *source) neverRuns(st statement) bool {
	if first := s.text(st.start); first != "if" && first != "while" {
		return false
	}
	var condition []string
	depth := 0
	for i := st.start + 1; i < st.head; i++ {
		text := s.text(i)
		depth += nesting(text)
		if text == "{" || text == ":" || text == ")" && depth == 0 &&
			s.tokens[min(i+1, st.head-1)].Kind == tokens.Name {
			break
		}
		if s.tokens[i].Kind == tokens.Name && !strings.EqualFold(text, "false") {
			return false
		}
		if nesting(text) == 0 {
			condition = append(condition, text)
		}
	}
	return len(condition) > 0 && !slices.Equal(condition, []string{"1"})
}
