package audit

import (
	"context"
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

// Reference is the Go program whose mutants are judged.
type Reference struct {
	// Name is its file or folder: in the course, or as the user gave it.
	Name     string
	isFolder bool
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

func isGo(file string) bool { return strings.EqualFold(path.Ext(file), ".go") }

// findReference takes the chosen one, or else the first accepted one in Go.
func findReference(p *problem.Problem, chosen string) (*Reference, error) {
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
		if !slices.ContainsFunc(s.Files, isGo) {
			return nil, unfit("%s is not Go source, and only that can be mutated", chosen)
		}
		return read(p, s)
	}
	for _, r := range references {
		s, err := submission.OpenFS(p.Course.FS, r.Name, r.Name)
		if err != nil {
			return nil, unfit("%v", err)
		}
		if slices.ContainsFunc(s.Files, isGo) {
			return read(p, s)
		}
	}
	return nil, unfit("%s has no accepted reference in Go to mutate; add one to %s, or name one with --reference",
		p.ID, p.Course.Path(path.Join("reference", p.ID)))
}

func read(p *problem.Problem, s *submission.Submission) (*Reference, error) {
	r := &Reference{Name: s.Name, isFolder: s.IsFolder, files: map[string]string{}}
	for _, name := range s.Files {
		if !isGo(name) && path.Base(name) != "go.mod" {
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
	return e.Open(ctx, p, s, "go")
}
