package studentpack

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/yamlnode"
)

// support copies the files that a problem's samples need into support/<id>/, and points the spec at
// them. It takes single files and never a whole folder, so nothing comes along by lying beside them.
type support struct {
	*Pack
	problem   *problem.Problem
	languages []*language.Language
	secrets   *secrets
	// private has the real paths of the validators, the generator and the files that only hidden cases use.
	private []string
}

func (k *Pack) newSupport(
	p *problem.Problem, languages []*language.Language, spec *yaml.Node, specName string,
) *support {
	s := &support{Pack: k, problem: p, languages: languages, secrets: findSecrets(p, specName)}
	public := map[string]bool{"": true}
	for _, c := range p.Cases { // the samples come first
		for _, file := range slices.Concat([]problem.File{{Data: c.Input}, {Data: c.Output}}, c.Files, c.Writes) {
			name := file.Data.CoursePath()
			if !c.Hidden {
				public[name] = true
			} else if !public[name] && !strings.HasPrefix(name, "cases/") {
				s.private = append(s.private, s.secrets.real(name))
			}
		}
	}
	s.private = append(s.private, s.hiddenSuiteFiles()...)
	for _, validator := range p.Validators {
		s.private = append(s.private, s.secrets.real(validator.Name))
	}
	if generator := programPath(yamlnode.Get(spec, "generator")); generator != nil && generator.Value != "" {
		s.private = append(s.private, s.secrets.real(generator.Value))
	}
	return s
}

func (s *support) place(parts ...string) string {
	return path.Join("support", s.problem.ID, path.Join(parts...))
}

func (s *support) copy(from, to, role string) error {
	s.files[to] = source{course: s.problem.Course, name: from}
	return s.secrets.check(from, role)
}

// isStray reports whether a file is in a folder of source for another purpose than the folder's.
func (s *support) isStray(name, folder string) bool {
	name = s.secrets.real(name)
	folder = s.secrets.real(folder)
	return slices.ContainsFunc(s.private, func(private string) bool {
		return within(name, private) && !within(folder, private)
	})
}

func (s *support) addData(spec *yaml.Node) error {
	placed := map[string]string{}
	for _, n := range dataPaths(spec) {
		from := path.Clean(n.Value)
		if placed[from] == "" {
			placed[from] = s.place("data", fmt.Sprintf("%d-%s", len(placed)+1, path.Base(from)))
			if err := s.copy(from, placed[from], "a sample's data"); err != nil {
				return err
			}
		}
		*n = *yamlnode.Text(placed[from])
	}
	return nil
}

// addModules takes the modules that some allowed language is built with.
func (s *support) addModules(spec *yaml.Node, allowed []*language.Language) error {
	some := false
	for _, module := range s.problem.Modules {
		from := module.Data.CoursePath()
		named := slices.ContainsFunc(yamlnode.Get(spec, "modules").Content, func(n *yaml.Node) bool {
			return path.Clean(n.Value) == from
		})
		used := slices.ContainsFunc(allowed, func(l *language.Language) bool {
			return l.Uses(module.Name) || l.IsLibrary(module.Name)
		})
		if !used || !named && s.isStray(from, ".") {
			continue
		}
		if err := s.copy(from, s.place("modules", module.Name), "a module"); err != nil {
			return err
		}
		some = true
	}
	if some {
		yamlnode.Get(spec, "modules").Content = []*yaml.Node{yamlnode.Text(s.place("modules"))}
	} else {
		keep(spec, func(key string) bool { return key != "modules" })
	}
	return nil
}

// addProgram takes a checker or an interactor, and of a folder only what is built.
func (s *support) addProgram(spec *yaml.Node, key string, program *problem.Program) error {
	if program == nil || yamlnode.Get(spec, key) == nil {
		return nil
	}
	course := s.problem.Course
	folder := program.Name
	info, err := fs.Stat(course.FS, program.Name)
	if err != nil {
		return err
	}
	var names []string
	entry := s.place(key)
	if info.IsDir() {
		names, err = engine.FolderSources(course, program, s.languages)
		if err != nil {
			return fmt.Errorf("%s: %w", program.Position, err)
		}
		names = slices.DeleteFunc(names, func(name string) bool { return s.isStray(path.Join(folder, name), folder) })
	} else {
		folder = path.Dir(program.Name)
		names = []string{path.Base(program.Name)}
		entry = s.place(key, names[0])
	}
	for _, name := range names {
		if err := s.copy(path.Join(folder, name), s.place(key, name), "the "+key); err != nil {
			return err
		}
	}
	*programPath(yamlnode.Get(spec, key)) = *yamlnode.Text(entry)
	s.warnf("%s: students can read the %s, so check that it holds no solution: %s in %s",
		s.problem.ID, key, strings.Join(names, ", "), s.place(key))
	return nil
}
