package studentpack

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/yamlnode"
)

// hiddenSuiteFiles returns the real paths of the files that a hidden suite has, and no sample suite.
func (s *support) hiddenSuiteFiles() (hidden []string) {
	public := map[string]bool{}
	for _, suite := range s.problem.Suites {
		for _, file := range suite.Files {
			name := s.secrets.real(file.Data.CoursePath())
			public[name] = public[name] || suite.Sample
		}
	}
	for name, isPublic := range public {
		if !isPublic {
			hidden = append(hidden, name)
		}
	}
	return hidden
}

// addSuites takes the sample suites, each into a folder of its own, and drops the others from the spec.
func (s *support) addSuites(spec *yaml.Node, allowed []*language.Language) error {
	written := yamlnode.Get(spec, "suites")
	if written == nil {
		if len(s.problem.Suites) > 0 {
			// The hidden suites allow only their own language, and nothing else would tell the student so.
			yamlnode.SetList(spec, "languages", language.IDs(allowed)...)
		}
		return nil
	}
	if err := s.checkSharedFolders(written.Content); err != nil {
		return err
	}
	var kept []*yaml.Node
	for i, suite := range s.problem.Suites {
		if !suite.Sample {
			continue
		}
		folder := fmt.Sprintf("suite-%d", len(kept)+1)
		if err := s.addSuiteFiles(suite, folder); err != nil {
			return err
		}
		n := written.Content[i]
		keep(n, func(key string) bool { return slices.Contains(suiteKeys, key) })
		yamlnode.SetList(n, "files", s.place(folder))
		kept = append(kept, n)
	}
	written.Content = kept
	return nil
}

func (s *support) addSuiteFiles(suite *problem.Suite, folder string) error {
	for _, file := range suite.Files {
		to := s.place(folder, file.Name)
		if err := s.copy(file.Data.CoursePath(), to, "a file of a sample suite"); err != nil {
			return err
		}
		if strings.EqualFold(file.Name, s.problem.Solution) {
			s.warnf("%s: students can read %s for its doctests, so check that it holds no solution", s.problem.ID, to)
		}
	}
	return nil
}

// checkSharedFolders refuses a sample suite that takes a whole folder, within which a hidden suite names something.
// That was meant to be hidden, unless a sample suite names it just as exactly.
func (s *support) checkSharedFolders(written []*yaml.Node) error {
	var public, hidden []string
	for i, suite := range s.problem.Suites {
		for _, n := range items(yamlnode.Get(written[i], "files")) {
			if suite.Sample {
				public = append(public, s.secrets.real(n.Value))
			} else {
				hidden = append(hidden, n.Value)
			}
		}
	}
	for _, name := range hidden {
		place := s.secrets.real(name)
		holdsIt := func(folder string) bool { return within(place, folder) }
		if slices.ContainsFunc(public, holdsIt) && !slices.Contains(public, place) {
			return fmt.Errorf("%s: this belongs to a hidden suite, but a sample suite takes the whole folder around "+
				"it; move it, or list the sample suite's files one by one", s.problem.Course.Path(name))
		}
	}
	return nil
}
