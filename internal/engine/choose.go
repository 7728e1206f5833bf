package engine

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/notebook"
)

// chooseForProblem is chooseLanguage for a submission. Where its files leave a choice, the problem's languages decide.
func chooseForProblem(
	p *problem.Problem, languages []*language.Language, s *submission.Submission, name string,
) (*language.Language, error) {
	allowed := languagesOf(s.Files, func(file string) *language.Language {
		return AllowedForFile(p, languages, file, usualLanguage(languages, file))
	})
	if name == "" && len(allowed) == 1 {
		return allowed[0], nil
	}
	return chooseLanguage(languages, s, name)
}

// languagesOf returns the languages of some files. Notebooks count only if nothing else does, since beside a program
// in another language they are a report or a scratch pad.
func languagesOf(files []string, languageOf func(file string) *language.Language) (found []*language.Language) {
	for _, group := range [][]string{slices.DeleteFunc(slices.Clone(files), notebook.HasSuffix), files} {
		for _, file := range group {
			l := languageOf(file)
			if l != nil && !slices.Contains(found, l) {
				found = append(found, l)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

// usualLanguage returns the first language that has a file's suffix, or nil. Any other that has it must be named.
func usualLanguage(languages []*language.Language, file string) *language.Language {
	for _, l := range languages {
		if l.Owns(file) {
			return l
		}
	}
	return nil
}

// chooseLanguage returns the language with a name, or else the one that the files tell.
func chooseLanguage(languages []*language.Language, s *submission.Submission, name string) (*language.Language, error) {
	if name != "" {
		l, err := language.Find(languages, name)
		if err != nil {
			return nil, handInErrorf("%v", err)
		}
		return l, nil
	}
	found := languagesOf(s.Files, func(file string) *language.Language { return usualLanguage(languages, file) })
	known := strings.Join(language.IDs(languages), ", ")
	switch {
	case len(found) > 1:
		names := strings.Join(language.IDs(found), " and ")
		return nil, &UsageError{
			Message:     fmt.Sprintf("%s has source in %s; choose one with --language", s.Name, names),
			forStudents: fmt.Sprintf("%s has source in %s; hand in the files of one language", s.Name, names),
			ofHandIn:    true,
		}
	case len(found) == 1:
		return found[0], nil
	case len(s.Files) != 1:
		return nil, language.Reject("The folder %s has no source file in a known language (%s).", s.Name, known)
	}
	head, err := s.Read(s.Files[0], filetype.HeadSize)
	if err != nil {
		return nil, usageErrorf("%v", err)
	}
	if i := slices.IndexFunc(languages, (*language.Language).IsBuilt); i >= 0 && filetype.IsExecutable(head) {
		return languages[i], nil
	}
	if err := checkSource(s.Files[0], head); err != nil {
		return nil, err
	}
	if notebook.HasSuffix(s.Files[0]) {
		return nil, language.Reject("%s is a Jupyter notebook, and no language of this course takes notebooks. "+
			"Export it as a script, and hand that in.", s.Files[0])
	}
	advice := fmt.Sprintf("%s: its suffix is not that of a known language (%s); rename it", s.Name, known)
	return nil, &UsageError{
		Message: advice + ", or name the language, as judge run --language does", forStudents: advice, ofHandIn: true,
	}
}

// NameMatters reports whether a submission's verdict could depend on what its one file is called. Where it cannot,
// files with the same contents and suffix may share a result.
func (e *Engine) NameMatters(p *problem.Problem, s *submission.Submission, languageName string) bool {
	if s.IsFolder {
		return false // the names within a folder are never changed
	}
	languages, err := e.Languages(p.Course)
	if err != nil {
		return false
	}
	l, err := chooseForProblem(p, languages, s, languageName)
	if err != nil || l.IsBuilt() {
		return false
	}
	if len(p.Suites) > 0 && p.Solution == "" {
		return true // the tests import it by its name
	}
	file := language.File{Name: s.Files[0]}
	knowsName := func(module problem.File) bool { return l.Uses(module.Name) && moduleKnowsName(module, file.Name) }
	if slices.ContainsFunc(p.Modules, knowsName) || language.IsTest(file) {
		return true
	}
	if l.SeesName == nil {
		return false
	}
	files, err := readFiles(p, s, l)
	return err == nil && l.SeesName(files[0])
}

// moduleKnowsName reports whether one of the instructor's modules has a file's name, or may import the file by it.
func moduleKnowsName(module problem.File, name string) bool {
	if strings.EqualFold(path.Base(module.Name), name) {
		return true
	}
	source, _ := module.Data.Bytes() // judging reports a module that cannot be read
	return bytes.Contains(source, []byte(strings.TrimSuffix(name, path.Ext(name))))
}
