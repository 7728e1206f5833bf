package cpp

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

var keywords = strings.Fields(`alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t
	char16_t char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
	constinit continue decltype default delete do double dynamic_cast else enum explicit export extern false float
	for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private
	protected public register reinterpret_cast requires return short signed sizeof static static_assert static_cast
	struct switch template this thread_local throw true try typedef typeid typename typeof union unsigned using
	virtual void volatile wchar_t while xor xor_eq`)

// reservedNames has the keywords, the macros in small letters, and the types that a parameter must not hide.
var reservedNames = slices.Concat(keywords,
	strings.Fields("errno linux stderr stdin stdout unix EOF NULL"),
	strings.Fields("logic_error map optional pair set string tuple vector"))

// legalName returns the name of a method or a field, or its spelling with a capital if it is a keyword, as union is.
func legalName(name string) string {
	if slices.Contains(keywords, name) {
		return problem.PascalCase(name)
	}
	return name
}

// legalNames gives each keyword among some names the underscore that C++ programmers add to it.
func legalNames(names []string) []string {
	legal := slices.Clone(names)
	for i, name := range names {
		if slices.Contains(keywords, name) {
			legal[i] += "_"
		}
	}
	return legal
}

// prefixed returns the spellings of get_x or set_x, given those of x.
func prefixed(prefix string, names []string) (spellings []string) {
	for _, name := range names {
		for _, spelling := range problem.Spellings(prefix + problem.SnakeCase(name)) {
			if !slices.Contains(spellings, spelling) {
				spellings = append(spellings, spelling)
			}
		}
	}
	return spellings
}

// unprefixed returns the spellings of x, given those of get_x or set_x.
func unprefixed(prefix string, names []string) []string {
	var rests []string
	for _, name := range names {
		rest, found := strings.CutPrefix(problem.SnakeCase(name), prefix)
		if found && isName(rest) {
			rests = append(rests, rest)
		}
	}
	return prefixed("", rests)
}

// member is a way in which a class can offer one of the spec's methods.
type member struct {
	name string
	form memberForm
}

type memberForm int

const (
	calledMethod memberForm = iota
	readField
	assignedField
)

// members returns the ways in which a class can offer a method, the closest first.
func members(p *problem.Problem, f *problem.Function) (all []member) {
	add := func(form memberForm, names []string) {
		for _, name := range legalNames(names) {
			// One method of the spec never stands in for another.
			isOther := func(other *problem.Function) bool { return other != f && slices.Contains(p.Names(other), name) }
			if form != calledMethod || !slices.ContainsFunc(f.Class.Methods, isOther) {
				all = append(all, member{name, form})
			}
		}
	}
	names := p.Names(f)
	add(calledMethod, names)
	switch {
	case len(f.Params) == 0 && f.Returns.Kind != value.KindVoid:
		add(readField, names)
		add(readField, unprefixed("get_", names))
		add(calledMethod, unprefixed("get_", names))
		add(calledMethod, prefixed("get_", names))
	case len(f.Params) == 1 && f.Returns.Kind == value.KindVoid:
		add(assignedField, unprefixed("set_", names))
	}
	return all
}
