// Package catalog is a course as the web judge offers it at one moment: the
// problems, the version of each that workers fetch, and the events that hold them.
package catalog

import (
	"errors"
	"slices"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/snapshot"
)

// Catalog never changes once it is loaded.
type Catalog struct {
	Problems map[string]*problem.Problem
	// Events ends with the practice problems, if any are in no other.
	Events  []*contest.Event
	entries map[string]Entry
}

// Entry is a problem with all that goes with it.
type Entry struct {
	*problem.Problem
	Event *contest.Event
	// Allowed has the languages that it may be solved in.
	Allowed []*language.Language
	Version string
}

// Load reads and checks a whole course, with the events in it and in the data folder.
func Load(course *problem.Course, dataDir string) (*Catalog, error) {
	ids, err := course.IDs()
	if err != nil {
		return nil, err
	}
	languages, err := engine.CourseLanguages(course)
	if err != nil {
		return nil, err
	}
	c := &Catalog{Problems: map[string]*problem.Problem{}, entries: map[string]Entry{}}
	var faults []error
	for _, id := range ids {
		entry, err := loadEntry(course, id, languages, dataDir)
		c.Problems[id] = entry.Problem
		c.entries[id] = entry
		faults = append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	if c.Events, err = contest.Load([]string{course.Dir, dataDir}, c.Problems); err != nil {
		return nil, err
	}
	for _, event := range c.Events {
		ids = slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(event.Problems, id) })
	}
	if len(ids) > 0 {
		practice := &contest.Event{ID: contest.PracticeID, Title: "Practice", Problems: ids, Board: contest.NoBoard}
		c.Events = append(c.Events, practice)
	}
	for _, event := range c.Events {
		for _, id := range event.Problems {
			entry := c.entries[id]
			entry.Event = event
			c.entries[id] = entry
		}
	}
	return c, nil
}

func loadEntry(course *problem.Course, id string, languages []*language.Language, dataDir string) (Entry, error) {
	var entry Entry
	var err error
	if entry.Problem, err = course.Load(id); err != nil {
		return entry, err
	}
	if entry.Allowed, err = engine.Allowed(entry.Problem, languages); err != nil {
		return entry, err
	}
	entry.Version, err = snapshot.Publish(entry.Problem, snapshot.BlobDir(dataDir))
	return entry, err
}

// Entry returns the problem with an id.
func (c *Catalog) Entry(id string) (entry Entry, found bool) {
	entry, found = c.entries[id]
	return entry, found
}

// Event returns the event with an id, or nil.
func (c *Catalog) Event(id string) *contest.Event {
	if i := slices.IndexFunc(c.Events, func(e *contest.Event) bool { return e.ID == id }); i >= 0 {
		return c.Events[i]
	}
	return nil
}

// Versions returns that of every problem.
func (c *Catalog) Versions() (versions []string) {
	for _, entry := range c.entries {
		versions = append(versions, entry.Version)
	}
	return versions
}
