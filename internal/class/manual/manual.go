// Package manual has the marks that people give by hand. It is data: package policy decides what they do to a score,
// and a marks.yaml or the web judge's database keeps them.
package manual

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
)

// Mark is what markers gave one student on one problem. The web judge stores it as JSON.
type Mark struct {
	// Score replaces the mark, and Add adds to it. At most one is set, and then Reason is too.
	Score  *big.Rat `json:"score,omitempty"`
	Add    *big.Rat `json:"add,omitempty"`
	Reason string   `json:"reason,omitempty"`
	// Rubric has the points of each item that is marked, by its name.
	Rubric   map[string]*big.Rat `json:"rubric,omitempty"`
	Comments []Comment           `json:"comments,omitempty"`
	// Mistakes has the names of the Shared marks that the student gets.
	Mistakes []string `json:"mistakes,omitempty"`
	// HandIn stands for the work that was marked. It may be empty in a mark that was typed into a file.
	HandIn string `json:"hand_in,omitempty"`
	// By names the marker who saved it last.
	By string `json:"by,omitempty"`
}

// NoHandIn is the HandIn of a student who has handed in nothing.
const NoHandIn = "none"

// Comment is a marker's remark. File is empty in one on the whole hand-in, and Line is 0 in one on a whole file.
type Comment struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Text string `json:"text"`
}

// FileIn returns the place of the comment's file among those of a hand-in, or -1. A single file may have any name,
// since platforms rename it.
func (c Comment) FileIn(names []string) int {
	if len(names) == 1 && (c.File != "" || c.Line > 0) {
		return 0
	}
	return slices.Index(names, c.File)
}

// Shared is a comment, perhaps with an adjustment, that is written once for all who made one mistake.
type Shared struct {
	Problem string `json:"problem"`
	// Name is unique within the problem.
	Name string   `json:"name"`
	Text string   `json:"text"`
	Add  *big.Rat `json:"add,omitempty"`
	By   string   `json:"by,omitempty"`
}

// Key says whose a mark is. Student is the student's Key in the class.
type Key struct{ Student, Problem string }

// Set is all the manual marks of one assignment.
type Set struct {
	Marks  map[Key]Mark
	Shared []Shared
}

// Clone returns a set in which marks can be replaced without changing this one.
func (s Set) Clone() Set {
	marks := make(map[Key]Mark, len(s.Marks))
	maps.Copy(marks, s.Marks)
	return Set{Marks: marks, Shared: slices.Clone(s.Shared)}
}

// SharedWith returns the shared marks that go to one student on one problem.
func (s Set) SharedWith(key Key) []Shared { return s.Marks[key].SharedAmong(s.Shared, key.Problem) }

// SharedAmong returns those of an assignment's shared marks that go with this one, which is for some problem.
func (m Mark) SharedAmong(all []Shared, problemID string) (given []Shared) {
	for _, shared := range all {
		if shared.Problem == problemID && slices.Contains(m.Mistakes, shared.Name) {
			given = append(given, shared)
		}
	}
	return given
}

// Changed returns the keys of the marks that are different in an edited set, or that get a shared mark that is.
func (s Set) Changed(edited Set) (keys []Key) {
	for key, mark := range edited.Marks {
		if !reflect.DeepEqual(s.Marks[key], mark) || !reflect.DeepEqual(s.SharedWith(key), edited.SharedWith(key)) {
			keys = append(keys, key)
		}
	}
	for key := range s.Marks {
		if _, stays := edited.Marks[key]; !stays {
			keys = append(keys, key)
		}
	}
	return keys
}

// IsBlank reports whether the mark gives neither points nor comments. It may still say that someone read the work.
func (m Mark) IsBlank() bool {
	return m.Score == nil && m.Add == nil && len(m.Rubric) == 0 && len(m.Comments) == 0 && len(m.Mistakes) == 0
}

// IsZero reports whether nobody has marked the work at all.
func (m Mark) IsZero() bool { return m.IsBlank() && m.HandIn == "" && m.By == "" }

// IsFor reports whether the mark was given to a hand-in, as far as that is known.
func (m Mark) IsFor(handIn string) bool { return m.HandIn == "" || m.HandIn == handIn }

// Version is the same for marks that are the same.
func (m Mark) Version() string { return versionOf(m) }

// Version is the same for shared marks that are the same.
func (s Shared) Version() string { return versionOf(s) }

func versionOf(mark any) string {
	data, _ := json.Marshal(mark) // it holds only text and numbers
	return fmt.Sprintf("%.8x", sha256.Sum256(data))
}

// State is how far the marking of one hand-in has come.
type State string

// The states. Work that was marked is Outdated once another hand-in counts in its place.
const (
	NothingToMark State = ""
	Unmarked      State = "unmarked"
	Outdated      State = "outdated"
	Marked        State = "marked"
)

// NeedsMarker reports whether a marker has yet to look at the work.
func (s State) NeedsMarker() bool { return s == Unmarked || s == Outdated }
