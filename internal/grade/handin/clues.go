package handin

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/util/text"
)

const bearsTheirID = "a file that could not be matched bears their id or name"

var (
	// piece is a number or a word, also where nothing parts it from the next: hw1ab12, AnnSmithLab.
	piece = lazyPattern(`\pN+|\p{Lu}?[\p{Ll}\pM]+|\p{Lu}+|\pL+`)
	// beyondASCII is what a wrong code page may have changed.
	beyondASCII = lazyPattern(`(?:[[:^ascii:]]|\?)+`)
)

// addClues indexes all by which a file's name could point to a row.
func (r *roster) addClues(row int) {
	person := r.people[row]
	for _, id := range append([]string{person.ID}, person.Aliases...) {
		mailbox, _, _ := strings.Cut(id, "@")
		r.clues.add(loose(mailbox), row)
		r.addWords(id)
	}
	for _, name := range []string{person.Name, person.Listing.Name} {
		r.addWords(name)
		r.clues.add(outline(name), row)
		// Middle names are often left out, and so is a second family name.
		parts := words(name)
		for i := 1; i < len(parts); i++ {
			r.clues.add(loose(parts[0]+parts[i]), row)
			r.clues.add(loose(parts[i]+parts[0]), row)
		}
	}
}

func (r *roster) addWords(name string) {
	for _, word := range words(name) {
		r.words[loose(word)] = true
	}
}

// countAccentedWords counts the words of a name that are not ASCII, and are on the roster.
func (r *roster) countAccentedWords(name string) (count int) {
	for _, word := range words(name) {
		if !isASCII(word) && (r.words[loose(word)] || len(r.looseNames[loose(word)]) > 0) {
			count++
		}
	}
	return count
}

// outline returns what stays of a name in any code page, such as "strau?". It is empty if all stays, or no letter.
func outline(name string) string {
	marked := strings.ToLower(beyondASCII().ReplaceAllString(name, "?"))
	if !strings.Contains(marked, "?") || squash(marked) == "" {
		return ""
	}
	return marked
}

// borneBy returns the rows whose id or name is somewhere in the name of one file or folder.
func (r *roster) borneBy(name string) []int {
	const longestRun = 8
	const shortestInWord = 4 // a shorter id would turn up inside other words by chance
	rows := slices.Concat(r.clues[outline(name)], r.clues[outline(stem(name))])
	addRuns := func(parts []string, shortest int) {
		for start := range parts {
			run := ""
			for _, part := range parts[start:min(len(parts), start+longestRun)] {
				run += loose(part)
				if len(run) >= shortest {
					rows = slices.Concat(rows, r.clues[run], r.looseNames[run])
				}
			}
		}
	}
	parts := words(name)
	addRuns(parts, 1)
	addRuns(piece().FindAllString(name, -1), shortestInWord)
	// The file may have a middle name that the roster lacks.
	for i := 2; i < len(parts); i++ {
		rows = append(rows, r.looseNames[loose(parts[i-2]+parts[i])]...)
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// sighting is a file that is nobody's hand-in, and bears a student's id or name.
type sighting struct {
	file string
	// isShared says that it bears another student's too.
	isShared bool
}

// note names the file, unless that would name another student.
func (s sighting) note() string {
	if s.isShared {
		return bearsTheirID
	}
	return bearsTheirID + ": " + text.Line(text.Clip(s.file, 200))
}

// sightings returns the first of the paths that bears each row's id or name.
func (r *roster) sightings(paths []string) map[int]sighting {
	seen := map[int]sighting{}
	borne := map[string][]int{} // many paths have folders in common
	for _, name := range paths {
		var rows []int
		for part := range strings.SplitSeq(name, "/") {
			if _, done := borne[part]; !done {
				borne[part] = r.borneBy(part)
			}
			rows = append(rows, borne[part]...)
		}
		for _, row := range rows {
			if _, found := seen[row]; !found {
				isShared := slices.ContainsFunc(rows, func(other int) bool { return other != row })
				seen[row] = sighting{name, isShared}
			}
		}
	}
	return seen
}

// clues returns the names by which the hand-ins that have no row may yet point to a student.
func (e enrolment) clues() (clues []string) {
	// Any name with two numbers passes for Canvas's, so the layout is known only once such a name has matched.
	isCanvas := false
	for _, h := range e.taken {
		isCanvas = isCanvas || h.Origin.Platform == class.Canvas
	}
	for _, h := range e.unplaced {
		switch {
		case h.isAnonymous || h.Origin.IsGroup:
		case h.Origin.Platform == "":
			// What was taken for a student may be a section, with the students inside.
			clues = append(clues, h.Origin.Entries...)
			for _, name := range h.paths {
				clues = append(clues, path.Join(h.Name, name))
			}
		case h.Origin.Platform == class.Canvas && !isCanvas:
			clues = append(clues, h.Origin.Entries...)
		default:
			// The rest of a platform's name is numbers and times, which can equal an id by chance.
			clues = append(clues, h.Name, h.login)
		}
	}
	return clues
}

// warnOfSightings says what to do about the students whose scores are empty because of a stray file.
func (r *reader) warnOfSightings(files []string) {
	if len(files) == 0 {
		return
	}
	const advice = "Give each student a folder that is named for their id, or a manual score"
	count := text.Count(len(files), "student")
	slices.Sort(files)
	cause := fmt.Sprintf("files that were not matched bear their ids or names (%s)", brief(slices.Compact(files)))
	r.warn("the scores of %s are left empty, because %s. %s", count, cause, advice)
}
