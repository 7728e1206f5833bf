package cpp

import (
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
)

// sources is a submission's files, and then the instructor's modules.
type sources []*source

func (all sources) filter(test func(*source) bool) sources {
	return slices.DeleteFunc(slices.Clone(all), func(s *source) bool { return !test(s) })
}

// find returns the file that an #include names, or nil for one of the system's.
func (all sources) find(from *source, name string) *source {
	places := []string{path.Join(path.Dir(from.Name), name), path.Clean(name), path.Join(headerFolder, name)}
	for _, place := range places {
		if i := slices.IndexFunc(all, func(s *source) bool { return s.Name == place }); i >= 0 {
			return all[i]
		}
	}
	return nil
}

// headerFolder is searched for includes, as it is in most projects that have one.
const headerFolder = "include"

// reach returns a file and all that it includes.
func (all sources) reach(s *source) sources {
	reached := sources{s}
	for i := 0; i < len(reached); i++ {
		for _, include := range reached[i].includes {
			if found := all.find(reached[i], include.path); found != nil && !slices.Contains(reached, found) {
				reached = append(reached, found)
			}
		}
	}
	return reached
}

// reachAll returns some units and all that they include, in the order of the submission.
func (all sources) reachAll(units sources) sources {
	var reached sources
	for _, unit := range units {
		reached = append(reached, all.reach(unit)...)
	}
	return all.filter(func(s *source) bool { return slices.Contains(reached, s) })
}

// withoutIncluded leaves out each unit that is part of another.
func (all sources) withoutIncluded(units sources) sources {
	for _, unit := range slices.Clone(units) {
		if slices.Contains(units, unit) {
			parts := all.reach(unit)[1:]
			units = units.filter(func(s *source) bool { return !slices.Contains(parts, s) })
		}
	}
	return units
}

var device = lazy.Regexp(`^(/|(\.\./)+)dev/`)

// checkIncludes spares the compiler from reading until it runs out of memory.
func (all sources) checkIncludes() error {
	for _, s := range all {
		for _, include := range s.includes {
			name := path.Clean(include.path)
			if device().MatchString(name) && path.Base(name) != "null" && all.find(s, name) == nil {
				return language.Reject("%s:%d: %s is a device, and cannot be included.",
					s.Name, include.line, include.path)
			}
		}
	}
	return nil
}

// compilable returns the files that are not headers. A file that is handed in alone may have any name.
func (all sources) compilable(d *dialect) sources {
	alone := len(all.filter(func(s *source) bool { return !s.isModule })) == 1
	return all.filter(func(s *source) bool {
		return alone && !s.isModule || slices.Contains(d.suffixes, strings.ToLower(path.Ext(s.Name)))
	})
}

func (all sources) entry(p *problem.Problem) (*source, error) {
	files := make([]language.File, len(all))
	for i, s := range all {
		files[i] = s.File
	}
	entry, err := language.Entry(p, files)
	if err != nil {
		return nil, err
	}
	return all[slices.IndexFunc(all, func(s *source) bool { return s.Name == entry.Name })], nil
}

// supporting adds to some units the others that are no program or test of their own.
func (all sources) supporting(d *dialect, chosen sources) sources {
	others := all.compilable(d).filter(func(s *source) bool {
		if slices.Contains(chosen, s) {
			return false
		}
		return s.isModule || !s.hasMain() && (!language.IsTest(s.File) || all.needs(chosen, s))
	})
	return all.withoutIncluded(slices.Concat(chosen, others))
}

// needs reports whether some units use a function that a file defines. So prime_test.cpp need not be a test.
func (all sources) needs(units sources, s *source) bool {
	return s.declares(func(d declaration) bool {
		isUsed := func(unit *source) bool { return unit.words[d.name] }
		return d.isCall && d.isDefined && slices.ContainsFunc(units, isUsed)
	})
}

// programUnits returns what to compile for a standard-input problem.
func (all sources) programUnits(d *dialect, p *problem.Problem) (sources, error) {
	own := all.compilable(d).filter(func(s *source) bool { return !s.isModule })
	if !slices.ContainsFunc(all, func(s *source) bool { return s.words["main"] }) && len(own) > 0 {
		return nil, language.Reject("%s has no function main. "+
			"This problem needs a whole program, which reads standard input.", own[0].Name)
	}
	mains := own.filter((*source).hasMain)
	if len(mains) == 0 { // a macro or a header may make it
		return all.supporting(d, own), nil
	}
	entry, err := mains.entry(p)
	if err != nil {
		return nil, err
	}
	return all.supporting(d, sources{entry}), nil
}

// driverModule returns the module whose main starts the program, or nil if the student may have a main.
func (all sources) driverModule(d *dialect) *source {
	for _, own := range all.filter(func(s *source) bool { return !s.isModule }) {
		if slices.ContainsFunc(all.reach(own), func(s *source) bool { return s.words["main"] }) {
			return nil
		}
	}
	for _, unit := range all.compilable(d) {
		if unit.isModule && unit.hasMain() {
			return unit
		}
	}
	return nil
}

// hostOf returns the file from which a function, a method or a constructor is called, or nil if there is none.
func (all sources) hostOf(p *problem.Problem, f *problem.Function) (*source, error) {
	if f.Class != nil {
		return all.classHost(p, f.Class)
	}
	return all.host(p, f)
}

// host returns the unit from which a function is called: the one that defines it, or includes the file that does.
func (all sources) host(p *problem.Problem, f *problem.Function) (*source, error) {
	names := p.Names(f)
	own := all.filter(func(s *source) bool { return !s.isModule })
	units := own.filter(func(s *source) bool { return slices.Contains(all.compilable(cpp), s) })
	defining := own.filter(func(s *source) bool {
		return s.declares(func(d declaration) bool { return d.isDefined && slices.Contains(names, d.name) })
	})
	if len(defining) == 0 {
		mentioning := units.filter(func(s *source) bool { return s.words[f.Name] && !language.IsTest(s.File) })
		if len(mentioning) > 0 {
			return mentioning[0], nil
		}
		if len(own) == 1 {
			return own[0], nil
		}
		return nil, nil
	}
	home, err := defining.entry(p)
	if err != nil {
		return nil, err
	}
	for _, unit := range units {
		if unit != home && !language.IsTest(unit.File) && slices.Contains(all.reach(unit), home) {
			return unit, nil
		}
	}
	return home, nil
}

// classHost returns the unit from which a class is called, or its header if no unit includes that.
func (all sources) classHost(p *problem.Problem, class *problem.Class) (*source, error) {
	isOwn := func(s *source) bool { return !s.isModule }
	own := all.filter(isOwn)
	defining := all.filter(func(s *source) bool {
		d, _ := sources{s}.definitionOf(p.Names(class.New)...)
		return d != nil
	})
	if slices.ContainsFunc(defining, isOwn) {
		defining = defining.filter(isOwn)
	}
	if len(defining) == 0 {
		// A lone file is compiled all the same, since a mistake in it may be what hides the class.
		if len(own) == 1 {
			return own[0], nil
		}
		return nil, nil
	}
	home, err := defining.entry(p)
	if err != nil {
		return nil, err
	}
	includers := all.compilable(cpp).filter(func(s *source) bool {
		includesHome := slices.Contains(all.reach(s), home) && !slices.Contains(all.reach(home), s)
		return isOwn(s) && includesHome && (len(own) == 1 || !language.IsTest(s.File))
	})
	// The methods of a template can only be called from the unit that defines them.
	definesMethod := func(d declaration) bool {
		isOfClass := func(name string) bool { return slices.Contains(language.Identifiers(d.head), name) }
		return d.isMember && d.isDefined && d.owner == nil && slices.ContainsFunc(p.Names(class.New), isOfClass)
	}
	withMethods := includers.filter(func(s *source) bool { return s.declares(definesMethod) })
	withoutMain := includers.filter(func(s *source) bool { return !s.hasMain() })
	return slices.Concat(withMethods, withoutMain, includers, sources{home})[0], nil
}
