package usage

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
)

// maxWork bounds the search, to a few tenths of a second. A real file of 256 KiB takes under a hundredth of it.
const maxWork = 20_000_000

// use is a name, an import or a construct at a line. Only one of the three is set.
type use struct {
	file       *Outline
	line       int
	isDoubtful bool

	// name is a path into a library. A rule must reach its part at the index written, since those before are implied.
	name    []string
	written int
	// isMember says that the name is a member of a value, and not of a package.
	isMember bool

	imported  string
	construct problem.Construct
	// detail is said after the construct.
	detail string
}

// finder works out what each reference of a submission means.
type finder struct {
	*index
	uses  []use
	calls []call
	// reaches has, for each file, the others whose definitions it mentions.
	reaches map[*Outline]map[*Outline]bool

	// file and ref are what is being worked on.
	file *Outline
	ref  *Reference
}

// find returns a finder that has been through all the files, or the file at which it had to give up.
func find(language habits, files []*Outline) (f *finder, tooComplex *Outline) {
	f = &finder{index: newIndex(language, files), reaches: map[*Outline]map[*Outline]bool{}}
	for _, file := range files {
		f.file = file
		f.reaches[file] = map[*Outline]bool{}
		for _, imported := range file.Imports {
			f.uses = append(f.uses, use{file: file, line: imported.Line, imported: imported.Path})
		}
		for _, mark := range file.Marks {
			f.uses = append(f.uses,
				use{file: file, line: mark.Line, construct: mark.Construct, isDoubtful: mark.IsDoubtful})
		}
		for i := range file.References {
			f.ref = &file.References[i]
			f.resolve()
			if f.work > maxWork {
				return nil, file
			}
		}
		if file.TooComplex {
			return nil, file
		}
	}
	f.uses = append(f.uses, findRecursion(f.calls)...)
	return f, nil
}

func (f *finder) note(u use) {
	const cost = 20 // a use takes memory, and is later held against every rule
	f.work += cost + len(u.name)
	u.file, u.line = f.file, f.ref.Line
	f.uses = append(f.uses, u)
}

func (f *finder) resolve() {
	path := f.ref.Path
	if f.ref.OnValue {
		f.followMembers(f.ref.Type, path)
		return
	}
	if found := f.lookUp(f.file, f.ref); found != nil {
		f.follow(found, path[1:], 0)
		return
	}
	wildcards := f.wildcards(place{f.file, f.ref.Scope})
	for _, wildcard := range wildcards {
		if found := f.findOwn(wildcard, path[0]); found != nil {
			f.follow(found, path[1:], 0)
			return
		}
	}
	noteBeneath := func(prefix []string) {
		isDoubtful := f.ref.MayBeOwn && f.isDefined[path[0]]
		f.note(use{name: slices.Concat(prefix, path), written: len(prefix), isDoubtful: isDoubtful})
	}
	noteBeneath(nil)
	if f.prelude != nil {
		noteBeneath(f.prelude)
	}
	for _, wildcard := range wildcards {
		noteBeneath(wildcard.Target)
	}
}

// findOwn returns the student's definitions of a name that an import of everything brings in, or nil.
func (f *finder) findOwn(wildcard definition, name string) []definition {
	if !wildcard.MayBeOwn {
		return nil
	}
	if len(wildcard.Target) > 0 {
		if members := f.membersOf(wildcard.Target[len(wildcard.Target)-1], name); members != nil {
			return members
		}
	}
	return f.keep(f.topLevel[name], func(d definition) bool { return d.file != f.file })
}

// follow goes on from the definitions of one name of a path, through the rest of it.
func (f *finder) follow(found []definition, rest []string, hops int) {
	// A name that is both imported and defined, as in "try: import … except: def …", is the student's.
	own := f.keep(found, func(d definition) bool { return d.Kind != Alias })
	if own == nil {
		f.followAlias(found[0], rest, hops)
		return
	}
	if own[0].Kind == Namespace && len(rest) > 0 {
		f.followAlias(definition{&Definition{MayBeOwn: true}, f.file}, rest, hops)
		return
	}
	f.reach(own, rest)
	f.followMembers(f.typeOf(own), rest)
}

func (f *finder) followAlias(alias definition, rest []string, hops int) {
	path := slices.Concat(alias.Target, rest)
	if hops > maxHops || len(path) == 0 {
		return
	}
	if !alias.MayBeOwn {
		f.note(use{name: path})
		return
	}
	// The path may start with the names of folders and files, which nothing defines.
	for i, name := range path {
		isTarget := func(d definition) bool { return d.file != alias.file || d.Kind != Alias && f.sharesTopLevel }
		if found := f.keep(f.topLevel[name], isTarget); found != nil {
			f.follow(found, path[i+1:], hops+1)
			return
		}
	}
	f.note(use{name: path, isDoubtful: f.membersByName[path[len(path)-1]] != nil})
}

// followMembers goes through a path of members, from a value of some type. The type is "" if it is not known.
func (f *finder) followMembers(class string, path []string) {
	for i, name := range path {
		rest := path[i+1:]
		isCall := f.ref.IsCall && len(rest) == 0
		fits := func(d definition) bool { return !isCall || d.accepts(f.ref.Args) }
		found := f.membersOf(class, name)
		if f.overloads {
			found = f.keep(found, fits)
		}
		if found != nil {
			f.reach(found, rest)
			if isCall && f.isBase[class] {
				f.noteCalls(f.keep(f.membersByName[name], fits), true) // a subclass may have its own
			}
			class = f.typeOf(found)
			continue
		}

		isLibrary := isDataType(class) && !f.isClass[class] && !f.isBase[class]
		possible := f.membersByName[name]
		if isLibrary {
			possible = f.members[nameInClass{AnyClass, name}]
		}
		possible = f.keep(possible, fits)
		if len(rest) == 0 && possible != nil && (isCall || !f.meansField(possible[0])) {
			f.noteCalls(possible, true)
		}
		// What is not called may be a field of a supplied class, as in node.next.
		owner, isBuiltin := f.file.Builtins[name]
		member := use{name: []string{name}, isMember: true, isDoubtful: possible != nil || !isCall && !isBuiltin}
		if class != "" {
			owner = strings.TrimPrefix(class, LibraryPrefix)
		}
		if owner != "" {
			member.name, member.written = []string{owner, name}, 1
		}
		f.note(member)
		class = ""
	}
}

// reach notes that the reference has come to the student's own definitions, with some of its path still to go.
func (f *finder) reach(found []definition, rest []string) {
	for _, d := range found {
		f.reaches[f.file][d.file] = true
	}
	if len(rest) > 0 {
		return
	}
	first := found[0]
	if f.ref.Assigns && first.Scope == 0 && f.function(place{f.file, f.ref.Scope}).scope != 0 {
		f.note(use{construct: problem.ConstructGlobal})
	}
	if first.Kind == Type && f.ref.IsCall {
		f.noteCalls(f.members[nameInClass{first.Name, Constructor}], true)
	}

	if !f.ref.IsCall && f.meansField(first) {
		return
	}
	functions := f.bodiesOf(found)
	mayBeAbstract := f.callsOnlyFunctions && len(found) > 1
	f.noteCalls(functions, !f.ref.IsCall || mayBeAbstract || len(functions) != 1 || f.mayBeLibrary(functions[0]))
}

// meansField reports whether a name that is not called is sure to be no method, though a method has it too.
func (f *finder) meansField(first definition) bool {
	return f.callsOnlyFunctions || first.Kind == Variable && first.file.Scopes[first.Scope].Class != ""
}

// mayBeLibrary reports whether a call that fits one of the student's functions could be meant for the library's.
func (f *finder) mayBeLibrary(function definition) bool {
	// In Rust, a method that a trait adds to Vec gives way to Vec's own.
	class := function.file.Scopes[function.Scope].Class
	if f.ref.MayBeLibrary || isDataType(class) && !f.isClass[class] {
		return true
	}
	if !f.overloads || class != "" {
		return false
	}
	if args, isOverloaded := libraryOverloads[function.Name]; isOverloaded && args == f.ref.Args {
		return true
	}
	// As when pow(Matrix, int) calls pow with two numbers.
	return headerOf()[function.Name] != "" && f.takesOwnType[place{function.file, function.Body}]
}

func (f *finder) noteCalls(callees []definition, isDoubtful bool) {
	const cost = 20
	for _, callee := range f.keep(callees, isFunction) {
		f.work += cost
		f.calls = append(f.calls, call{
			from: f.function(place{f.file, f.ref.Scope}), to: place{callee.file, callee.Body},
			name: strings.TrimSuffix(callee.Name, "!"), line: f.ref.Line, isDoubtful: isDoubtful,
		})
	}
}
