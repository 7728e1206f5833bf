package engine

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/text"
)

const maxBinary = 256 << 20

func chooseLanguage(languages []*language.Language, s *submission.Submission, name string) (*language.Language, error) {
	if name != "" {
		l, err := language.Find(languages, name)
		if err != nil {
			return nil, usageErrorf("%v", err)
		}
		return l, nil
	}
	// A suffix belongs to the first language that has it, and the others must be named.
	var found []*language.Language
	for _, name := range s.Files {
		i := slices.IndexFunc(languages, func(l *language.Language) bool { return l.Owns(name) })
		if i >= 0 && !slices.Contains(found, languages[i]) {
			found = append(found, languages[i])
		}
	}
	known := strings.Join(language.IDs(languages), ", ")
	switch {
	case len(found) > 1:
		names := strings.Join(language.IDs(found), " and ")
		return nil, usageErrorf("%s has source in %s; choose one with --language", s.Name, names)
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
	if strings.HasSuffix(strings.ToLower(s.Files[0]), ".ipynb") {
		return nil, language.Reject("%s is a Jupyter notebook, not source code. "+
			"Export it as a script, and hand that in.", s.Files[0])
	}
	return nil, usageErrorf("%s: its suffix is not that of a known language (%s); "+
		"rename it, or name the language, as judge run --language does", s.Name, known)
}

func checkSource(name string, data []byte) error {
	if what := filetype.Describe(data); what != "" {
		return language.Reject("%s is %s, not source code. Hand in the source itself, saved as plain text.", name, what)
	}
	if len(bytes.TrimSpace(text.StripBOM(data))) == 0 {
		return language.Reject("%s is an empty file. Was it saved?", name)
	}
	return nil
}

// readFiles returns the files that are in a language, decoded.
func readFiles(s *submission.Submission, l *language.Language, limit int64) (files []language.File, err error) {
	names := s.Files
	if l.IsBuilt() {
		limit = maxBinary
		if len(names) != 1 {
			return nil, usageErrorf("%s is a folder; name the built program in it", s.Name)
		}
	} else if s.IsFolder {
		if !slices.ContainsFunc(names, l.Owns) {
			return nil, language.Reject("The folder %s has no %s source.", s.Name, l.Name)
		}
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !l.Uses(name) })
	}
	room, blank := limit, true
	for _, name := range names {
		// The limit is on the decoded text, and UTF-16 with CRLF can be four times that.
		data, err := s.Read(name, 4*room+filetype.HeadSize)
		if err != nil {
			return nil, usageErrorf("%v", err)
		}
		if !l.IsBuilt() {
			if filetype.Describe(data) != "" {
				return nil, checkSource(name, data)
			}
			data = text.Decode(data)
		}
		room -= int64(len(data))
		if room < 0 {
			return nil, language.Reject("%s is larger than the limit of %s.", s.Name, text.Size(limit))
		}
		blank = blank && len(bytes.TrimSpace(data)) == 0
		files = append(files, language.File{Name: name, Data: data})
	}
	if blank {
		return nil, checkSource(names[0], nil)
	}
	return files, nil
}

// newJob reads a submission, and the instructor's modules that are in its language.
func newJob(p *problem.Problem, s *submission.Submission, l *language.Language) (job language.Job, err error) {
	job.Problem = p
	if job.Files, err = readFiles(s, l, p.Limits.Source); err != nil {
		return job, err
	}
	for _, module := range p.Modules {
		if !l.Uses(module.Name) {
			continue
		}
		data, err := module.Data.Bytes()
		if err != nil {
			return job, err
		}
		job.Modules = append(job.Modules, language.File{Name: module.Name, Data: text.Decode(data)})
		// A student's copy may have been changed.
		asPackage := strings.TrimSuffix(module.Name, path.Ext(module.Name)) + "/"
		job.Files = slices.DeleteFunc(job.Files, func(f language.File) bool {
			return strings.EqualFold(f.Name, module.Name) || strings.HasPrefix(f.Name, asPackage)
		})
		if !slices.ContainsFunc(job.Files, func(f language.File) bool { return !s.IsFolder || l.Owns(f.Name) }) {
			return job, language.Reject("%s is a module that the problem supplies. "+
				"Put the solution in a file with another name.", module.Name)
		}
	}
	return job, nil
}
