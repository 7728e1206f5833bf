package handin

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
)

// roster finds rows by id, alias or name.
type roster struct {
	people                          []class.Person
	ids, aliases, names, looseNames index
	// listed has the rows by their platform and its number for them.
	listed, groups index
	rowNumbers     index
	// clues has the rows by what a stray file may bear, and words has each word of every name and id.
	clues index
	words map[string]bool
	// hasLogins says that some row has a login from the download.
	hasLogins bool
}

type index map[string][]int

func (x index) add(key string, row int) {
	if rows := x[key]; key != "" && (len(rows) == 0 || rows[len(rows)-1] != row) {
		x[key] = append(rows, row)
	}
}

// loose reduces a name to its letters and digits, without case or accents.
func loose(name string) string { return squash(fold(unaccent(name))) }

func newRoster(people []class.Person) *roster {
	r := &roster{
		people: people,
		ids:    index{}, aliases: index{}, names: index{}, looseNames: index{},
		listed: index{}, groups: index{}, rowNumbers: index{},
		clues: index{}, words: map[string]bool{},
	}
	for row, person := range people {
		r.addClues(row)
		r.ids.add(fold(person.ID), row)
		r.rowNumbers.add(person.RowNumber, row)
		for _, alias := range person.Aliases {
			r.aliases.add(fold(alias), row)
		}
		if l := person.Listing; l.Platform != "" {
			r.listed.add(string(l.Platform)+l.Number, row)
			r.groups.add(loose(l.Group), row)
		}
		for _, name := range []string{person.Name, person.Listing.Name} {
			r.names.add(fold(name), row)
			// Canvas puts the family name first and Moodle last, and it may be several words.
			parts := words(name)
			for i := range parts {
				r.looseNames.add(loose(strings.Join(slices.Concat(parts[i:], parts[:i]), "")), row)
			}
		}
	}
	return r
}

// firstNonEmpty returns the first choice that is not empty.
func firstNonEmpty(choices ...[]int) []int {
	if i := slices.IndexFunc(choices, func(rows []int) bool { return len(rows) > 0 }); i >= 0 {
		return choices[i]
	}
	return nil
}

func (r *roster) knows(name string) bool {
	return len(r.people) > 0 && firstNonEmpty(r.withID(name), r.byName(name)) != nil
}

func (r *roster) withID(id string) []int { return firstNonEmpty(r.ids[fold(id)], r.aliases[fold(id)]) }

func (r *roster) byName(name string) []int {
	return firstNonEmpty(r.names[fold(name)], r.looseNames[loose(name)])
}

func (r *roster) allNamed(name string) []int {
	return slices.Concat(r.names[fold(name)], r.looseNames[loose(name)])
}

// isGroup reports whether a Moodle folder bears the name of one of the worksheet's groups.
func (r *roster) isGroup(l label) bool {
	return l.origin.Platform == class.Moodle && len(r.groups[loose(l.student)]) > 0
}

var groupWord = lazyPattern(`(?i)group|team|groep`)

// isNamedLikeGroup reports whether a platform's hand-in seems to be a group's, though its layout does not say so.
func (r *roster) isNamedLikeGroup(h *handIn) bool {
	isUnmarked := h.Origin.Platform != "" && !h.Origin.IsGroup
	return isUnmarked && groupWord().MatchString(h.Name) && !r.knows(h.Name)
}

// assignKeys tells equal keys apart by a hash and not a count, so that a newcomer cannot take over another's key.
func assignKeys(handIns []*handIn) {
	const maxLength = 40
	uses := map[string]int{}
	for _, h := range handIns {
		key := []rune(strings.Join(words(fold(unaccent(cmp.Or(h.ID, h.Name)))), "-"))
		h.Key = cmp.Or(string(key[:min(len(key), maxLength)]), "student")
		uses[h.Key]++
	}
	seen := map[string]int{}
	for _, h := range handIns {
		if uses[h.Key] > 1 {
			seen[h.identity]++
			sum := sha256.Sum256(fmt.Append(nil, h.identity, "/", seen[h.identity]))
			h.Key = fmt.Sprintf("%s_%x", h.Key, sum[:6])
		}
	}
}
