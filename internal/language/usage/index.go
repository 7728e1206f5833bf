package usage

import "slices"

// maxHops bounds a chain of base classes or of aliases, which may be a circle.
const maxHops = 32

// definition is a Definition that knows its file.
type definition struct {
	*Definition
	file *Outline
}

// place is a scope of a file.
type place struct {
	file  *Outline
	scope int
}

type nameInScope struct {
	place
	name string
}

type nameInClass struct{ class, name string }

// index has all the definitions of a submission, in the ways that they are looked up.
type index struct {
	habits
	byScope  map[nameInScope][]definition
	topLevel map[string][]definition
	members  map[nameInClass][]definition
	// membersByName has those of all classes.
	membersByName map[string][]definition
	bases         map[string][]string
	// isClass has the student's classes, and isBase the classes that those extend.
	isClass, isBase map[string]bool
	// isDefined has every name that the student defines, in any scope, and isNamespace those of namespaces.
	isDefined, isNamespace map[string]bool
	// takesOwnType has the functions with a parameter of one of the student's classes.
	takesOwnType map[place]bool
	// work counts the scopes and definitions that have been looked at.
	work int
}

func newIndex(language habits, files []*Outline) *index {
	x := &index{
		habits:        language,
		byScope:       map[nameInScope][]definition{},
		topLevel:      map[string][]definition{},
		members:       map[nameInClass][]definition{},
		membersByName: map[string][]definition{},
		bases:         map[string][]string{},
		isClass:       map[string]bool{},
		isBase:        map[string]bool{},
		isDefined:     map[string]bool{},
		isNamespace:   map[string]bool{},
		takesOwnType:  map[place]bool{},
	}
	for _, file := range files {
		for _, d := range file.Definitions {
			x.isDefined[d.Name] = x.isDefined[d.Name] || d.Kind != Alias
			x.isClass[d.Name] = x.isClass[d.Name] || d.Kind == Type
			x.isNamespace[d.Name] = x.isNamespace[d.Name] || d.Kind == Namespace
		}
	}
	for _, file := range files {
		for _, scope := range file.Scopes {
			for _, base := range scope.Bases {
				x.bases[scope.Class] = append(x.bases[scope.Class], base)
				x.isBase[base] = true
			}
		}
		for i := range file.Definitions {
			x.add(definition{&file.Definitions[i], file})
		}
	}
	return x
}

func (x *index) add(d definition) {
	key := nameInScope{place{d.file, d.Scope}, d.Name}
	x.byScope[key] = append(x.byScope[key], d)
	scope := d.file.Scopes[d.Scope]
	if scope.IsFunction && x.isClass[d.Type] {
		x.takesOwnType[key.place] = true
	}
	isInModule := scope.Class == Exports || x.isNamespace[scope.Class] && !x.isClass[scope.Class]
	if d.Scope == 0 || isInModule {
		x.topLevel[d.Name] = append(x.topLevel[d.Name], d)
	}
	if scope.Class == "" {
		return
	}
	member := nameInClass{scope.Class, d.Name}
	x.members[member] = append(x.members[member], d)
	if !isInModule {
		x.membersByName[d.Name] = append(x.membersByName[d.Name], d)
	}
}

// keep returns the definitions that pass a test.
func (x *index) keep(all []definition, test func(definition) bool) (kept []definition) {
	x.work += 1 + len(all)
	for _, d := range all {
		if test(d) {
			kept = append(kept, d)
		}
	}
	return kept
}

// lookUp returns the student's definitions that the first name of a reference may mean, or nil.
func (x *index) lookUp(file *Outline, ref *Reference) []definition {
	name := ref.Path[0]
	isCall := ref.IsCall && len(ref.Path) == 1
	fits := func(d definition) bool {
		if x.callsOnlyFunctions && isCall && d.Kind == Variable {
			return false
		}
		if x.callsOnlyFunctions && len(ref.Path) > 1 && (d.Kind == Function || d.Kind == Prototype) {
			return false
		}
		return !x.overloads || !isCall || d.Kind == Variable || d.accepts(ref.Args)
	}
	// A function runs later than it is written, so it sees all that is defined around it.
	runsLater := false
	isVisible := func(d definition) bool { return fits(d) && (d.From <= ref.At || runsLater && d.Scope == 0) }

	for at := ref.Scope; ; at = file.Scopes[at].Parent {
		scope := file.Scopes[at]
		var found []definition
		switch {
		case scope.Class != "" && x.seesMembers:
			found = x.keep(x.membersOf(scope.Class, name), fits)
		case scope.Class == "" || at == ref.Scope && x.classBodyIsCode:
			found = x.keep(x.byScope[nameInScope{place{file, at}, name}], isVisible)
		}
		if at == 0 && x.sharesTopLevel {
			isShared := func(d definition) bool { return d.file != file && d.Kind != Alias && fits(d) }
			found = append(found, x.keep(x.topLevel[name], isShared)...)
		}
		if scope.Class == "" && isCall && x.areOnlyDeclared(found) {
			found = nil
		}
		if found != nil || at == 0 {
			return found
		}
		runsLater = runsLater || scope.RunsLater
	}
}

// areOnlyDeclared reports whether some definitions are prototypes of a function that the student does not write.
func (x *index) areOnlyDeclared(found []definition) bool {
	if len(found) == 0 || slices.ContainsFunc(found, func(d definition) bool { return d.Kind != Prototype }) {
		return false
	}
	return x.keep(x.topLevel[found[0].Name], isFunction) == nil
}

func isFunction(d definition) bool { return d.Kind == Function }

// bodiesOf returns the functions among some definitions, with those that the prototypes among them stand for. Only a
// prototype has the default arguments, so a call may fit it and not its function.
func (x *index) bodiesOf(found []definition) []definition {
	functions := x.keep(found, isFunction)
	for _, prototype := range x.keep(found, func(d definition) bool { return d.Kind == Prototype }) {
		candidates := x.topLevel[prototype.Name]
		if class := prototype.file.Scopes[prototype.Scope].Class; class != "" {
			candidates = x.members[nameInClass{class, prototype.Name}]
		}
		isItsBody := func(d definition) bool {
			x.work += len(functions)
			return isFunction(d) && d.MaxArgs == prototype.MaxArgs && !slices.Contains(functions, d)
		}
		if x.work > maxWork {
			break
		}
		functions = append(functions, x.keep(candidates, isItsBody)...)
	}
	return functions
}

// membersOf returns the members of a name in a class, or else in the nearest of its bases that has any. Where functions
// can be overloaded, those of every base count.
func (x *index) membersOf(class, name string) (found []definition) {
	classes := []string{class}
	for i := 0; i < len(classes) && i < maxHops; i++ {
		found = append(found, x.members[nameInClass{classes[i], name}]...)
		x.work += 1 + len(found) + len(x.bases[classes[i]])
		if found != nil && (!x.overloads || found[0].Kind == Variable) {
			return found
		}
		classes = append(classes, x.bases[classes[i]]...)
	}
	return found
}

// wildcards returns the imports of everything that are in force in a scope.
func (x *index) wildcards(at place) (found []definition) {
	for {
		found = append(found, x.byScope[nameInScope{at, Wildcard}]...)
		x.work += 1 + len(found)
		if at.scope == 0 {
			return found
		}
		at.scope = at.file.Scopes[at.scope].Parent
	}
}

// function returns the scope of the function that a place is in, which is the file's if there is none.
func (x *index) function(at place) place {
	for at.scope != 0 && !at.file.Scopes[at.scope].IsFunction {
		at.scope = at.file.Scopes[at.scope].Parent
		x.work++
	}
	return at
}

// typeOf returns the type that all of some definitions give to their name, or "".
func (x *index) typeOf(found []definition) (common string) {
	x.work += len(found)
	isFirst := true
	for _, d := range found {
		if d.Kind == Placeholder {
			continue
		}
		name := d.Type
		if d.Kind == Type {
			name = d.Name
		}
		if !isFirst && name != common {
			return ""
		}
		common, isFirst = name, false
	}
	return common
}
