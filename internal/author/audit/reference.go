package audit

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/judge/judge/internal/author/mutate"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// Reference is the program whose mutants are judged.
type Reference struct {
	// Name is its file or folder: in the course, or as the user gave it.
	Name     string
	isFolder bool
	language string
	files    map[string]string
}

// Path names one of its files.
func (r *Reference) Path(file string) string {
	if r.isFolder {
		return path.Join(r.Name, file)
	}
	return r.Name
}

func accepted(p *problem.Problem) ([]problem.Reference, error) {
	references, err := p.References()
	if err != nil {
		return nil, unfit("%v", err)
	}
	return slices.DeleteFunc(references, func(r problem.Reference) bool { return r.Expected != string(result.AC) }), nil
}

// mutable is a language whose source can be mutated.
type mutable struct{ id, suffix string }

// mutables is in the order of preference.
var mutables = []mutable{{"go", ".go"}, {"python", ".py"}}

func (m mutable) owns(file string) bool { return strings.EqualFold(path.Ext(file), m.suffix) }

// findReferences returns those that may be mutated, the best first: the chosen one, or else the first accepted one in
// each language.
func findReferences(p *problem.Problem, chosen string) (found []*Reference, err error) {
	candidates, err := openCandidates(p, chosen)
	if err != nil {
		return nil, err
	}
	for _, m := range mutables {
		i := slices.IndexFunc(candidates, func(s *submission.Submission) bool {
			return slices.ContainsFunc(s.Files, m.owns)
		})
		if i < 0 {
			continue
		}
		r, err := read(p, candidates[i], m)
		if err != nil {
			return nil, err
		}
		found = append(found, r)
	}
	switch {
	case len(found) > 0:
		return found, nil
	case chosen != "":
		return nil, unfit("%s is neither Go nor Python source, and only those can be mutated", chosen)
	}
	return nil, unfit("%s has no accepted reference in Go or Python to mutate; "+
		"add one to %s, or name one with --reference", p.ID, p.Course.Path(path.Join("reference", p.ID)))
}

// openCandidates returns the chosen reference, or else all the accepted ones.
func openCandidates(p *problem.Problem, chosen string) (candidates []*submission.Submission, err error) {
	references, err := accepted(p)
	if err != nil {
		return nil, err
	}
	if chosen != "" {
		s, err := submission.Open(chosen)
		named := func(r problem.Reference) bool { return r.Name == chosen || path.Base(r.Name) == chosen }
		if i := slices.IndexFunc(references, named); err != nil && i >= 0 {
			s, err = submission.OpenFS(p.Course.FS, references[i].Name, references[i].Name)
		}
		if err != nil {
			return nil, unfit("%v", err)
		}
		return []*submission.Submission{s}, nil
	}
	for _, r := range references {
		s, err := submission.OpenFS(p.Course.FS, r.Name, r.Name)
		if err != nil {
			return nil, unfit("%v", err)
		}
		candidates = append(candidates, s)
	}
	return candidates, nil
}

func read(p *problem.Problem, s *submission.Submission, m mutable) (*Reference, error) {
	r := &Reference{Name: s.Name, isFolder: s.IsFolder, language: m.id, files: map[string]string{}}
	for _, name := range s.Files {
		if !m.owns(name) && path.Base(name) != "go.mod" {
			continue
		}
		data, err := s.Read(name, p.Limits.Source+1)
		if err != nil {
			return nil, unfit("%v", err)
		}
		if int64(len(data)) > p.Limits.Source {
			return nil, unfit("%s is larger than the limit of %s on source", r.Path(name), text.Size(p.Limits.Source))
		}
		r.files[name] = string(text.Decode(data))
	}
	return r, nil
}

// open builds the reference, with a change unless that is nil.
func (r *Reference) open(
	ctx context.Context, e *engine.Engine, p *problem.Problem, change *mutate.Mutant,
) (*engine.Session, error) {
	const folder = "reference"
	files := fstest.MapFS{}
	root := folder
	for name, source := range r.files {
		if change != nil && change.File == name {
			source = change.Source()
		}
		files[path.Join(folder, name)] = &fstest.MapFile{Data: []byte(source)}
		if !r.isFolder {
			root = path.Join(folder, name)
		}
	}
	s, err := submission.OpenFS(files, root, r.Name)
	if err != nil {
		return nil, err
	}
	return e.Open(ctx, p, s, r.language)
}

// mutants lists the changes to the reference. Where the judge calls the program, its main is left alone.
func (r *Reference) mutants(ctx context.Context, e *engine.Engine, p *problem.Problem) ([]mutate.Mutant, error) {
	asksForMain := slices.ContainsFunc(p.Functions, func(f *problem.Function) bool { return f.Name == "main" })
	skipMain := p.HasCalls() && !asksForMain
	if r.language == "go" {
		mutants, err := mutate.Go(r.files, skipMain)
		if err != nil {
			return nil, unfit("cannot audit %s: %v", r.Name, err)
		}
		return mutants, nil
	}
	mutants, err := mutate.Python(ctx, e, p.Course, r.files, skipMain)
	if errors.Is(err, mutate.ErrTooMany) {
		return nil, unfit("cannot audit %s: %v", r.Name, err)
	}
	return mutants, err
}
