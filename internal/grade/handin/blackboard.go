package handin

import (
	"cmp"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/util/text"
)

var (
	blackboardName = lazyPattern(`^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|(\.\w+))?$`)
	receiptName    = lazyPattern(`^\pL+ ?: *(.*?) *\(([^()]+)\) *(?:\n|$)`)
	receiptFile    = lazyPattern(`(?m)^\s+Original filename: (.+)\n\s+Filename: (.+)$`)
)

// blackboardLabel reads a name such as "Lab 1_ab12_attempt_2026-10-05-14-03-22_sol.py". Both the title and the
// username may have underscores, so it leaves them together as the student, for completeBlackboard to part.
func blackboardLabel(name string, isDir bool) (label, bool) {
	m := blackboardName().FindStringSubmatch(name)
	if m == nil {
		return label{}, false
	}
	stamp := m[2]
	suffix := m[4]
	handedIn, err := time.Parse("2006-01-02-15-04-05", stamp)
	if err != nil {
		return label{}, false
	}
	l := label{
		origin:    class.Origin{Platform: class.Blackboard, HandedIn: handedIn},
		student:   m[1],
		own:       m[3],
		attempt:   stamp,
		isReceipt: suffix == ".txt" && !isDir,
	}
	if l.own == "" && !isDir {
		l.own = name
	}
	return l, true
}

// receipt is what Blackboard's own text file says of an attempt.
type receipt struct {
	name, username string
	// originals has the student's names for the files, by their names in the download.
	originals           map[string]string
	hasText, hasComment bool
}

// readReceipt returns an empty receipt for a file that cannot be read, since the names alone are enough to grade by.
func readReceipt(f file) receipt {
	const maxSize = 1 << 20
	var opened io.ReadCloser
	var err error
	switch {
	case f.isLink || f.fault != "":
		return receipt{}
	case f.zipped != nil:
		opened, err = f.zipped.Open()
	default:
		opened, err = openFile(f.disk)
	}
	if err != nil {
		return receipt{}
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, maxSize))
	if err != nil {
		return receipt{}
	}
	return parseReceipt(string(text.Decode(data)))
}

func parseReceipt(content string) receipt {
	// Blackboard writes a sentence that begins "There is no" or "There are no" under a heading that was left empty.
	isFilledIn := func(heading string) bool {
		_, below, found := strings.Cut(content, "\n"+heading+"\n")
		isEmpty := strings.HasPrefix(below, "There is no student") || strings.HasPrefix(below, "There are no student")
		return found && !isEmpty
	}
	r := receipt{
		originals:  map[string]string{},
		hasText:    isFilledIn("Submission Field:"),
		hasComment: isFilledIn("Comments:"),
	}
	if m := receiptName().FindStringSubmatch(content); m != nil {
		r.name = m[1]
		r.username = m[2]
	}
	// The list of files is last, after all that the student typed.
	if start := strings.LastIndex(content, "\nFiles:\n"); start >= 0 {
		for _, m := range receiptFile().FindAllStringSubmatch(content[start:], -1) {
			r.originals[m[2]] = path.Base(m[1])
		}
	}
	return r
}

// completeBlackboard gives Blackboard's labels their usernames, and what the receipts say.
func (r *reader) completeBlackboard(labels map[string]label, files []file) {
	type attemptID struct{ prefix, stamp string }
	receipts := map[attemptID]receipt{}
	people := map[string]receipt{} // by the title and the username together
	for _, f := range files {
		top, _ := f.top()
		l := labels[top]
		if l.origin.Platform != class.Blackboard {
			continue
		}
		person := people[l.student]
		if l.isReceipt {
			found := readReceipt(f)
			receipts[attemptID{l.student, l.attempt}] = found
			if strings.HasSuffix(l.student, "_"+found.username) {
				person = found
			}
		}
		people[l.student] = person
	}
	titles := r.findTitles(people)
	hasSeveralTitles := len(slices.Compact(slices.Sorted(maps.Values(titles)))) > 1
	for top, l := range labels {
		if l.origin.Platform != class.Blackboard {
			continue
		}
		prefix := l.student
		username := strings.TrimPrefix(prefix, titles[prefix]+"_")
		l.student = cmp.Or(people[prefix].name, username)
		l.identity = username
		// A group's name stands in place of the username, which never has a space.
		l.origin.IsGroup = strings.Contains(username, " ") && !r.roster.knows(username)
		if !l.origin.IsGroup {
			l.login = username
		}
		if hasSeveralTitles {
			l.assignment = titles[prefix]
		}
		found := receipts[attemptID{prefix, l.attempt}]
		l.own = cmp.Or(found.originals[top], l.own)
		l.hasComment = l.isReceipt && found.hasComment
		if l.isReceipt && found.hasText {
			l.instead = "typed text"
		}
		labels[top] = l
	}
}

// findTitles returns the assignment's title in each "title_username". A receipt settles it. Otherwise the best title
// is the one that leaves the most known usernames, then the one that the most names share, and then the longest.
func (r *reader) findTitles(people map[string]receipt) map[string]string {
	known := map[string]int{}
	shared := map[string]int{}
	for prefix, person := range people {
		for _, title := range possibleTitles(prefix) {
			username := prefix[len(title)+1:]
			shared[title]++
			if username == person.username || len(r.roster.withID(username)) > 0 {
				known[title]++
			}
		}
	}
	titles := map[string]string{}
	for prefix, person := range people {
		if person.username != "" {
			titles[prefix] = strings.TrimSuffix(prefix, "_"+person.username)
			continue
		}
		titles[prefix] = slices.MaxFunc(possibleTitles(prefix), func(a, b string) int {
			return cmp.Or(known[a]-known[b], shared[a]-shared[b], len(a)-len(b))
		})
	}
	return titles
}

// possibleTitles returns what stands before each underscore that is not the last character.
func possibleTitles(prefix string) (titles []string) {
	for i := range len(prefix) - 1 {
		if prefix[i] == '_' {
			titles = append(titles, prefix[:i])
		}
	}
	return titles
}
