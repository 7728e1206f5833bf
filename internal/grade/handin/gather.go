package handin

import (
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
)

// folderLabel is the name of several files that the student put in no folder.
const folderLabel = "hand-in"

// gather returns a file and those that belong with it. Claimed has the first choice for each problem.
func gather(p *problem.Problem, entry *source, all []*source, claimed map[*source]int) []*source {
	chosen := []*source{entry}
	if entry.language == nil || entry.language.IsBuilt() {
		return chosen
	}
	home := path.Dir(entry.name)
	pool := where(all, func(s *source) bool { return s != entry && entry.language.Uses(s.name) })
	atHome := map[string]bool{}
	for _, s := range all {
		atHome[path.Base(s.name)] = atHome[path.Base(s.name)] || path.Dir(s.name) == home
	}
	// together has the names of all that is chosen so far.
	together := &source{defines: map[string]bool{}, imports: map[string]bool{}, uses: map[string]bool{}}
	belongs := func(s *source) bool {
		dir := path.Dir(s.name)
		isAbove := dir == "." || strings.HasPrefix(entry.name, dir+"/")
		inPackage := slices.ContainsFunc(folders(s.name), func(dir string) bool {
			return together.imports[squash(path.Base(dir))] && (!strings.HasPrefix(entry.name, dir+"/") || stem(s.name) == "__init__")
		})
		repeats := slices.ContainsFunc(p.Functions, func(f *problem.Function) bool { return s.definesFunction(p, f) && together.definesFunction(p, f) })
		isRival := repeats || entry.isLinked() && s.defines["main"] && together.defines["main"]
		switch {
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
	for next := entry; ; {
		for _, pair := range [][2]map[string]bool{{together.defines, next.defines}, {together.imports, next.imports}, {together.uses, next.uses}} {
			for name := range pair[1] {
				pair[0][name] = true
			}
		}
		i := slices.IndexFunc(pool, belongs)
		if i < 0 {
			return chosen
		}
		next = pool[i]
		chosen, pool = append(chosen, next), slices.Delete(pool, i, i+1)
	}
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
	if entry := chosen[0]; len(chosen) == 1 {
		return submission.OpenFS(view{entry.name: entry.disk}, entry.name, entry.name)
	}
	prefix, label := "", folderLabel
	for _, dir := range folders(chosen[0].name) {
		// Python imports a package by its folder's name, so that folder must stay.
		if !slices.ContainsFunc(chosen, func(s *source) bool {
			return !strings.HasPrefix(s.name, dir+"/") || s.isIn("python") && s.imports[squash(path.Base(dir))] &&
				!slices.ContainsFunc(chosen, func(m *source) bool { return m.name == dir+"/"+path.Base(dir)+".py" })
		}) {
			prefix, label = dir+"/", dir
			break
		}
	}
	files := view{}
	for _, s := range chosen {
		files[strings.TrimPrefix(s.name, prefix)] = s.disk
	}
	return submission.OpenFS(files, ".", label)
}
