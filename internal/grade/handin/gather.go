package handin

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
)

// folderLabel is the name of several files that the student put in no folder.
const folderLabel = "hand-in"

// gather returns a file and those that belong with it. Claimed counts the problems that each file is
// the first choice for.
func gather(p *problem.Problem, entry *source, all []*source, claimed map[*source]int) []*source {
	chosen := []*source{entry}
	if entry.language == nil || entry.language.IsBuilt() {
		return chosen
	}
	home := path.Dir(entry.name)
	pool := where(all, func(s *source) bool { return s != entry && entry.language.Uses(s.name) })
	atHome := map[string]bool{} // the names of the files beside the entry
	for _, s := range all {
		if path.Dir(s.name) == home {
			atHome[path.Base(s.name)] = true
		}
	}
	// together has the names that are defined, imported and used in all that is chosen so far.
	together := &source{
		defines: map[string]bool{}, imports: map[string]bool{}, uses: map[string]bool{}, classes: map[string]bool{},
	}
	together.addNames(entry)
	belongs := func(s *source) bool {
		dir := path.Dir(s.name)
		isAbove := dir == "." || strings.HasPrefix(entry.name, dir+"/")
		inPackage := slices.ContainsFunc(folders(s.name), func(dir string) bool {
			holdsEntry := strings.HasPrefix(entry.name, dir+"/")
			return together.imports[squash(path.Base(dir))] && (!holdsEntry || stem(s.name) == "__init__")
		})
		repeats := slices.ContainsFunc(askedFor(p), func(f *problem.Function) bool {
			return s.definesFunction(p, f) && together.definesFunction(p, f)
		})
		// A rival is another solution, and no part of this one.
		isRival := repeats || entry.isLinked() && s.defines["main"] && together.defines["main"]
		switch {
		case s.isNotebook():
			// It cannot be imported, but may have another of the problem's functions.
			return dir == home && !isRival && s.functionsOf(p) > 0
		case inPackage:
			return true
		case !isAbove && atHome[path.Base(s.name)]:
			return false
		case together.imports[squash(stem(s.name))] && (!isRival || !entry.isLinked() || s.language == nil):
			return true
		case s.language == nil:
			return isAbove && !entry.isIn("c", "cpp")
		case dir != home || s.isTest() || isRival:
			return false
		case s.functionsOf(p) > 0:
			return true
		case claimed[s] > 0 || s.defines["main"]:
			return entry.isLinked() && supplies(s, together)
		}
		return entry.isLinked()
	}
	// Each file that is added may import others, so the search starts again.
	for {
		i := slices.IndexFunc(pool, belongs)
		if i < 0 {
			return chosen
		}
		together.addNames(pool[i])
		chosen = append(chosen, pool[i])
		pool = slices.Delete(pool, i, i+1)
	}
}

// addNames adds the names that another file defines, imports and uses.
func (s *source) addNames(other *source) {
	maps.Copy(s.defines, other.defines)
	maps.Copy(s.imports, other.imports)
	maps.Copy(s.uses, other.uses)
	maps.Copy(s.classes, other.classes)
}

// supplies reports whether a file defines a name that another uses and lacks.
func supplies(s, user *source) bool {
	for name := range s.defines {
		if name != "main" && user.uses[name] && !user.defines[name] {
			return true
		}
	}
	return false
}

// assemble makes a submission of one file, or of the smallest folder that holds several.
func assemble(chosen []*source) (*submission.Submission, error) {
	entry := chosen[0]
	if len(chosen) == 1 {
		return submission.OpenFS(view{entry.name: entry.disk}, entry.name, entry.name)
	}
	prefix := ""
	label := folderLabel
	for _, dir := range folders(entry.name) {
		if canBeRoot(dir, chosen) {
			prefix = dir + "/"
			label = dir
			break
		}
	}
	files := view{}
	for _, s := range chosen {
		files[strings.TrimPrefix(s.name, prefix)] = s.disk
	}
	return submission.OpenFS(files, ".", label)
}

// canBeRoot reports whether a folder holds all the files, and its own name is of no use to them.
func canBeRoot(dir string, files []*source) bool {
	name := path.Base(dir)
	hasModule := slices.ContainsFunc(files, func(s *source) bool { return s.name == dir+"/"+name+".py" })
	for _, s := range files {
		if !strings.HasPrefix(s.name, dir+"/") {
			return false
		}
		// Python imports a package by its folder's name, so that folder must stay.
		if s.isIn("python") && s.imports[squash(name)] && !hasModule {
			return false
		}
	}
	return true
}
