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
}

type index map[string][]int

func (x index) add(key string, row int) {
	if rows := x[key]; key != "" && (len(rows) == 0 || rows[len(rows)-1] != row) {
		x[key] = append(rows, row)
	}
}

func loose(name string) string { return squash(fold(unaccent(name))) }

func newRoster(people []class.Person) *roster {
	r := &roster{people, index{}, index{}, index{}, index{}}
	for row, person := range people {
		r.ids.add(fold(person.ID), row)
		for _, alias := range person.Aliases {
			r.aliases.add(fold(alias), row)
		}
		r.names.add(fold(person.Name), row)
		// Canvas puts the family name first and Moodle last, and it may be several words.
		parts := words(person.Name)
		for i := range parts {
			r.looseNames.add(loose(strings.Join(slices.Concat(parts[i:], parts[:i]), "")), row)
		}
	}
	return r
}

func first(choices ...[]int) []int {
	if i := slices.IndexFunc(choices, func(rows []int) bool { return len(rows) > 0 }); i >= 0 {
		return choices[i]
	}
	return nil
}

func (r *roster) knows(name string) bool {
	return len(r.people) > 0 && first(r.ids[fold(name)], r.aliases[fold(name)], r.byName(name)) != nil
}

func (r *roster) byName(name string) []int {
	return first(r.names[fold(name)], r.looseNames[loose(name)])
}

func (r *roster) byID(h *handIn) []int {
	switch number := h.Origin.Number; h.Origin.Platform {
	case class.Canvas:
		return first(r.unlessAnothers(h, r.aliases[number]), r.unlessAnothers(h, r.ids[number]))
	case class.Moodle:
		// A participant number is no user id, so an equal id counts only if the name agrees.
		agreed := slices.DeleteFunc(slices.Clone(r.ids[number]), func(row int) bool { return !slices.Contains(r.byName(h.Name), row) })
		return first(r.aliases[class.Participant(number)], r.ids[class.Participant(number)], r.unlessAnothers(h, r.aliases[number]), agreed)
	}
	return first(r.ids[fold(h.Name)], r.aliases[fold(h.Name)])
}

// unlessAnothers drops the rows that a platform's number fits by chance, as the name is someone else's.
func (r *roster) unlessAnothers(h *handIn, rows []int) []int {
	named := slices.Concat(r.names[fold(h.Name)], r.looseNames[loose(h.Name)])
	return slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return len(named) > 0 && !slices.Contains(named, row) })
}

// enrol gives hand-ins their rows, and returns the people who are left. It never guesses.
func (r *roster) enrol(handIns []*handIn) (absent []class.Person) {
	if r.people == nil {
		return nil
	}
	taken, placed, doubted := map[int]bool{}, map[*handIn]bool{}, map[*handIn]bool{}
	asSpelt := func(h *handIn) []int {
		return slices.DeleteFunc(slices.Clone(r.ids[fold(h.Name)]), func(row int) bool { return h.Origin.Platform != "" || r.people[row].ID != h.Name })
	}
	for _, find := range []func(*handIn) []int{asSpelt, r.byID, func(h *handIn) []int { return r.byName(h.Name) }} {
		claims := map[int][]*handIn{}
		for _, h := range handIns {
			if placed[h] || doubted[h] || h.Origin.IsGroup {
				continue
			}
			rows := find(h)
			if doubted[h] = len(rows) > 0; len(rows) == 1 && !taken[rows[0]] {
				claims[rows[0]] = append(claims[rows[0]], h)
			}
		}
		for row, claimants := range claims {
			if h := claimants[0]; len(claimants) == 1 {
				h.Person, taken[row], placed[h] = r.people[row], true, true
				h.Name = cmp.Or(h.Name, h.ID)
			}
		}
	}
	for _, h := range handIns {
		if !placed[h] && doubted[h] {
			h.note("not matched to the roster: the name or id is not unique")
		} else if !placed[h] {
			h.note("not on the roster")
		}
	}
	for row, person := range r.people {
		if !taken[row] {
			person.Name = cmp.Or(person.Name, person.ID)
			absent = append(absent, person)
		}
	}
	return absent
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
	twins := map[string]int{}
	for _, h := range handIns {
		if uses[h.Key] > 1 {
			twins[h.identity]++
			sum := sha256.Sum256(fmt.Append(nil, h.identity, "/", twins[h.identity]))
			h.Key = fmt.Sprintf("%s_%x", h.Key, sum[:6])
		}
	}
}
