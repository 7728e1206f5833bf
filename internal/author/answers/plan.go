package answers

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamledit"
)

// changes is the files to write, by their names in the course.
type changes struct {
	draft     *problem.Draft
	documents map[string]*document
	// edited has the YAML files with the answers of accepted in them, and created the new .ans files.
	edited, created map[string][]byte
	accepted        []place
}

// place is the cases whose answers go into the same mappings: several, if those have aliases.
type place []*fill

// spot is where a case or a step is defined.
type spot struct {
	file         string
	line, column int
}

func (f *fill) spot() spot { return spot{f.File, f.Line, f.Column} }

// plan makes the edits in memory, and refuses each answer that cannot be written safely.
func plan(ctx context.Context, draft *problem.Draft, fills []*fill) (*changes, error) {
	c := &changes{draft: draft, documents: map[string]*document{}, created: map[string][]byte{}}
	var places []place
	indexes := map[spot]int{}
	for _, f := range fills {
		if f.cause != "" {
			continue
		}
		if f.Line == 0 {
			c.create(f)
			continue
		}
		index := len(places)
		for _, part := range f.parts() {
			if i, seen := indexes[part.spot()]; seen {
				index = i
			}
		}
		if index == len(places) {
			places = append(places, nil)
		}
		places[index] = append(places[index], f)
		for _, part := range f.parts() {
			indexes[part.spot()] = index
		}
	}
	for _, at := range places {
		if name := at[0].File; c.documents[name] == nil {
			data, err := fs.ReadFile(draft.Course.FS, name)
			if err == nil {
				c.documents[name], err = readDocument(data)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", draft.Course.Path(name), err)
			}
		}
	}
	if len(places) > 0 {
		if err := c.try(nil); err != nil {
			return nil, fmt.Errorf("%s changed while the references ran, so nothing was written; try again", draft.ID)
		}
		c.acceptMost(ctx, places)
	}
	return c, ctx.Err()
}

func (c *changes) create(f *fill) {
	data, err := f.answered.Output.Bytes()
	_, statErr := fs.Lstat(c.draft.Course.FS, f.File)
	switch {
	case statErr == nil:
		f.refuse("%s is in the way", c.draft.Course.Path(f.File))
	case err != nil:
		f.refuse("%v", err)
	case text.IsUTF16(data) || bytes.HasPrefix(data, []byte(text.BOM)):
		f.refuse("the reference prints a byte order mark, which would not be read back from a file")
	default:
		c.created[f.File] = data
	}
}

// acceptMost accepts as many places as it can, by halving a batch that fails. The later
// half goes first: a case that merges another needs its own answer before that one has any.
func (c *changes) acceptMost(ctx context.Context, batch []place) {
	err := c.try(batch)
	if err == nil || ctx.Err() != nil {
		return
	}
	if half := len(batch) / 2; half > 0 {
		c.acceptMost(ctx, batch[half:])
		c.acceptMost(ctx, batch[:half])
		return
	}
	for _, f := range batch[0] {
		for _, part := range f.parts() {
			part.cautious = true
		}
	}
	if c.try(batch) == nil {
		return
	}
	for _, f := range batch[0] {
		if answer, fault := f.onOneLine(); fault != nil {
			f.refuse("the answer cannot be written as YAML (%v); keep it in a file of its own", fault)
		} else {
			f.refuse("the answer cannot be added here: %v\nWrite it by hand: %s", err, text.Clip(answer, shownAnswer))
		}
	}
}

// try accepts some more places, if the edited text loads as the problem with just those answers added.
func (c *changes) try(more []place) error {
	places := slices.Concat(c.accepted, more)
	splices := map[string][]yamledit.Splice{}
	answered := map[*problem.Case]*problem.Case{}
	inserted := map[spot]bool{}
	for _, f := range slices.Concat(places...) {
		answered[f.Case] = f.answered
		for _, part := range f.parts() {
			if inserted[part.spot()] {
				continue
			}
			inserted[part.spot()] = true
			added, err := c.documents[part.File].insert(part)
			if err != nil {
				return err
			}
			splices[part.File] = append(splices[part.File], added...)
		}
	}
	edited := map[string][]byte{}
	for name, d := range c.documents {
		edited[name] = d.Apply(splices[name])
	}
	reloaded, err := c.draft.With(edited)
	if err != nil {
		return fmt.Errorf("the problem would not load (%w)", err)
	}
	if err := compare(c.draft, answered, reloaded); err != nil {
		return err
	}
	c.accepted = places
	c.edited = edited
	return nil
}

// compare says how a reloaded draft differs from the first with some of its cases answered.
func compare(before *problem.Draft, answered map[*problem.Case]*problem.Case, after *problem.Draft) error {
	want := *before.Problem
	open := map[string]int{}
	want.Cases = slices.Clone(want.Cases)
	for i, c := range want.Cases {
		if answered[c] != nil {
			want.Cases[i] = answered[c]
		}
	}
	for _, gap := range before.Gaps {
		if answered[gap.Case] == nil && !gap.Optional {
			open[gap.Case.Name]++
		}
	}
	for _, gap := range after.Gaps {
		if !gap.Optional {
			open[gap.Case.Name]--
		}
	}
	wanted, err := want.Fingerprint()
	if err != nil {
		return err
	}
	got, err := after.Fingerprint()
	if err != nil {
		return err
	}
	if len(after.Cases) != len(want.Cases) {
		return errors.New("the number of cases would change")
	}
	for i, c := range want.Cases {
		sameWords := after.Cases[i].Name == c.Name && after.Cases[i].Feedback == c.Feedback
		if sameWords && got.Cases[i] == wanted.Cases[i] && open[c.Name] == 0 {
			continue
		}
		if answered[before.Cases[i]] != nil {
			return fmt.Errorf("%s would not be read back as it should", c.Name)
		}
		return fmt.Errorf("it would change the case %s too", c.Name)
	}
	return nil
}

func (c *changes) write() error {
	course := c.draft.Course
	files := maps.Clone(c.created)
	if err := casefile.Writable(c.draft.Problem); err != nil {
		return err
	}
	for name, data := range c.edited {
		original := c.documents[name].Original
		if bytes.Equal(data, original) {
			continue
		}
		if now, err := os.ReadFile(course.Path(name)); err != nil || !bytes.Equal(now, original) {
			return fmt.Errorf("%s changed meanwhile, so nothing was written; try again", course.Path(name))
		}
		files[name] = data
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := casefile.Replace(course.Path(name), files[name]); err != nil {
			return JudgeError{fmt.Errorf("%s was not written: %w", course.Path(name), err)}
		}
	}
	return nil
}
