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
			if s.isBoilerplate(st) {
				p.remove(file, st)
			}
		}
		for _, st := range s.unreachable() {
			p.remove(file, st)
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
	functions := p.functionNames()
	var names []string
	for file, s := range p.sources {
		for _, st := range s.statements {
			at := s.assigned(st)
			if at >= 0 && s.callsAny(st, functions) {
				continue // "unused = solve()" must not hide all that solve does
			}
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

func (p *pruning) functionNames() map[string]bool {
	names := map[string]bool{}
	for _, s := range p.sources {
		for _, st := range s.statements {
			if at := s.definedFunction(st); at >= 0 {
				names[s.text(at)] = true
			}
		}
	}
	return names
}

func (s *source) callsAny(st statement, functions map[string]bool) bool {
	for i := st.start; i < st.head; i++ {
		if s.text(i+1) == "(" && functions[s.text(i)] {
			return true
		}
	}
	return false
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
	first := s.text(st.start)
	switch {
	case st.end != st.head:
		return -1
	case (first == "++" || first == "--") && s.isName(st.start+1) && s.text(st.start+2) == ";":
		return st.start + 1
	case (first == "self" || first == "this") && s.isName(st.start+2) && s.text(st.start+3) == "=":
		return st.start + 2
	}
	for i := st.start; i < st.head; i++ {
		text := s.text(i)
		isLast := i == st.head-1 && text == ";"
		// As in "count: int = 0" and "count := 0", but not in "if found: stop()".
		isPythonName := s.dialect == tokens.Python && i == st.start+1
		isAnnotated := text == ":" && (isPythonName || first == "let" || s.text(i+1) == "=")
		switch {
		case slices.Contains(assignments, text), isLast && i-st.start > 1, isAnnotated:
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
