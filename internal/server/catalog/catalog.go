// Package catalog is a course as the web judge offers it at one moment: the
// problems, the version of each that workers fetch, and the events that hold them.
package catalog

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/snapshot"
)

// Catalog never changes once it is loaded.
type Catalog struct {
	Problems map[string]*problem.Problem
	// Events ends with the practice problems, if any are in no other.
	Events []*contest.Event
	// Warnings are for instructors, and name the problems that cannot be judged and the images that cannot be shown.
	Warnings []string
	// Reloads counts the catalogs that this process had before it.
	Reloads int
	entries map[string]Entry
}

// Entry is a problem with all that goes with it.
type Entry struct {
	*problem.Problem
	// Event is the one of Uses whose rules apply. It is the first, unless At has chosen.
	Event *contest.Event
	Uses  contest.Uses
	// Allowed has the languages that it may be solved in.
	Allowed []*language.Language
	Version string
	// Images are those that its statements show.
	Images []problem.Image
	// missing is the runner or package without which the problem's tests could not be listed, if there is one.
	missing *language.MissingError
}

// At returns the entry with the Event that a user's attempt at some time belongs to.
func (e Entry) At(u model.User, at time.Time) Entry {
	e.Event = e.Uses.At(u, at)
	return e
}

// Lister finds the tests of a problem's suites, as Engine.ListCheckedTests does.
type Lister func(*problem.Problem) (*problem.Problem, error)

// Load reads and checks a whole course, with the events in it and in the data folder.
func Load(course *problem.Course, dataDir string, list Lister) (*Catalog, error) {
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
		entry, err := loadEntry(course, id, languages, dataDir, list)
		if err == nil {
			var unshown []string
			entry.Images, unshown = entry.Problem.Images()
			c.Warnings = append(c.Warnings, unshown...)
		}
		c.Problems[id] = entry.Problem
		c.entries[id] = entry
		faults = append(faults, err)
		if entry.missing != nil {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s cannot be judged, since its tests cannot be listed on "+
				"the server's own machine: %v. Then rejudge it.", id, entry.missing))
		}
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
			entry.Uses = append(entry.Uses, event)
			entry.Event = entry.Uses[0]
			c.entries[id] = entry
		}
	}
	return c, nil
}

func loadEntry(
	course *problem.Course, id string, languages []*language.Language, dataDir string, list Lister,
) (Entry, error) {
	var entry Entry
	var err error
	if entry.Problem, err = course.Load(id); err != nil {
		return entry, err
	}
	if entry.Allowed, err = engine.Allowed(entry.Problem, languages); err != nil {
		return entry, err
	}
	// The list of tests must come from the very files that are published.
	frozen := entry.Freeze()
	if len(frozen.Suites) > 0 {
		if frozen, err = entry.addTests(frozen, list); err != nil {
			return entry, err
		}
	}
	entry.Version, err = snapshot.Publish(frozen, snapshot.BlobDir(dataDir))
	return entry, err
}

// addTests lists the tests of the entry's frozen copy, gives them to both, and returns the copy.
// A missing runner costs only this problem, which stays without them.
func (e *Entry) addTests(frozen *problem.Problem, list Lister) (*problem.Problem, error) {
	listed, err := list(frozen)
	if errors.As(err, &e.missing) {
		return frozen, nil
	}
	if err != nil {
		return nil, err
	}
	e.Problem, err = e.WithTests(listed.TestNames())
	return listed, err
}

// Entry returns the problem with an id. A problem may be in several events, so see Entry.At before using its Event.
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
