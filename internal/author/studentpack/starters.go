package studentpack

import (
	"path"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/starter"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/yamlnode"
)

// addStarters takes what judge init writes in each language.
func (k *Pack) addStarters(p *problem.Problem, allowed []*language.Language) error {
	// A problem with no samples gets no spec, so this may be the only check of its starters.
	secrets := findSecrets(p, path.Join("problems", p.ID+".yaml"))
	for _, file := range p.Starters {
		if err := secrets.check(file.Data.CoursePath(), "a starter"); err != nil {
			return err
		}
	}
	if p.AsksForDocument() {
		return nil // nothing says that it asks for a program
	}
	for _, l := range allowed {
		files, err := starter.Files(p, p.Vocabularies()[0], l)
		if err != nil {
			k.warnf("%s: %v", p.ID, err)
		}
		for _, file := range files {
			k.files[path.Join("starters", p.ID, file.Name)] = source{data: file.Data}
		}
	}
	return nil
}

// addOwnStarters takes the instructor's starters for judge init. They lie apart from starters/, which students edit.
func (s *support) addOwnStarters(spec *yaml.Node, allowed []*language.Language) error {
	some := false
	for _, l := range allowed {
		own, err := starter.Own(s.problem, l)
		if err != nil {
			return err
		}
		for _, file := range own {
			if err := s.copy(file.Data.CoursePath(), s.place("starters", file.Name), "a starter"); err != nil {
				return err
			}
			some = true
		}
	}
	if some {
		yamlnode.SetList(spec, "starters", s.place("starters"))
	} else {
		keep(spec, func(key string) bool { return key != "starters" })
	}
	return nil
}
