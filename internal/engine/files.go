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

func checkSource(name string, data []byte) error {
	if what := filetype.Describe(data); what != "" {
		return language.Reject("%s is %s, not source code. Hand in the source itself, saved as plain text.", name, what)
	}
	if len(bytes.TrimSpace(text.StripBOM(data))) == 0 {
		return language.Reject("%s is an empty file. Was it saved?", name)
	}
	return nil
}

// readFiles returns the files that are in a language, decoded. A notebook comes as a script.
func readFiles(p *problem.Problem, s *submission.Submission, l *language.Language) (files []language.File, err error) {
	names, limit := s.Files, p.Limits.Source
	if l.IsBuilt() {
		limit = maxBinary
		if len(names) != 1 {
			return nil, handInErrorf("%s is a folder; name the built program in it", s.Name)
		}
	} else if s.IsFolder {
		if !slices.ContainsFunc(names, l.Owns) {
			return nil, language.Reject("The folder %s has no %s source.", s.Name, l.Name)
		}
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !l.Uses(name) })
	}
	tooLarge := language.Reject("%s is larger than the limit of %s.", s.Name, text.Size(limit))
	room, blank := limit, true
	for _, name := range names {
		if isNotebookIn(l, name) {
			continue
		}
		// The limit is on the decoded text, and UTF-16 with CRLF can be four times that.
		data, err := s.Read(name, 4*room+filetype.HeadSize)
		if err != nil {
			return nil, usageErrorf("%v", err)
		}
		if !l.IsBuilt() {
			if filetype.Describe(data) != "" {
				return nil, checkSource(name, data)
			}
			data = l.Source(data)
		}
		room -= int64(len(data))
		if room < 0 {
			return nil, tooLarge
		}
		blank = blank && len(bytes.TrimSpace(data)) == 0
		files = append(files, language.File{Name: name, Data: data})
	}
	scripts, err := readNotebooks(p, s, l, files)
	if err != nil {
		return nil, err
	}
	for _, script := range scripts {
		room -= int64(len(script.Data))
	}
	if room < 0 {
		return nil, tooLarge
	}
	if blank && len(scripts) == 0 {
		return nil, checkSource(files[0].Name, nil)
	}
	return append(files, scripts...), nil
}

// newJob reads a submission, and the instructor's modules that are in its language.
func newJob(p *problem.Problem, s *submission.Submission, l *language.Language) (job language.Job, err error) {
	job.Problem = p
	if job.Files, err = readFiles(p, s, l); err != nil {
		return job, err
	}
	for _, module := range p.Modules {
		if !l.Uses(module.Name) && !l.IsLibrary(module.Name) {
			continue
		}
		data, err := module.Data.Bytes()
		if err != nil {
			return job, err
		}
		if l.IsLibrary(module.Name) {
			job.Modules = append(job.Modules, language.File{Name: module.Name, Data: data})
			continue
		}
		job.Modules = append(job.Modules, language.File{Name: module.Name, Data: l.Source(data)})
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
