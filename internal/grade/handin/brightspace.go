package handin

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
)

// The parts of a time in a Brightspace name. Its form follows the language of whoever made the download.
const (
	brightspaceDay   = `(?:(?P<month>\pL+)\.? (?P<day>\d\d?)|(?P<day>\d\d?) (?P<month>\pL+)\.?),? (?P<year>\d{4})`
	brightspaceClock = `(?P<hour>\d\d?)[:_.]?(?P<minute>\d\d)(?:\p{Zs}?(?P<half>[AaPp])\.?[Mm]\.?)?`
)

var (
	brightspaceName = lazyPattern(`^(?P<number>\d+)-\d+ - (?P<who>.+?) ?- ` +
		`(?P<when>` + brightspaceDay + `,? ` + brightspaceClock + `)(?: ?- (?P<own>.+)|\.\w+)?$`)
	brightspaceGroup = lazyPattern(`(?i)^(.*?\b(?:group|team|groep)(?:\b|\d|_).*?)(?: - |$)`)
	// These find a word at the start or the end of a name, where a site may add the student's id.
	firstWord = lazyPattern(`^(?P<id>[^ _]+)(?: - |[ _])(?P<name>.+)$`)
	lastWord  = lazyPattern(`^(?P<name>.+?)(?: - |[ _])\(?(?P<id>[^ _()]+)\)?$`)

	// dutchMonths has the months that do not begin as the English ones do.
	dutchMonths = strings.NewReplacer("maa", "mar", "mrt", "mar", "mei", "may", "okt", "oct")
)

// namedGroups returns what each named group of a pattern matched, or nil.
func namedGroups(pattern *regexp.Regexp, s string) map[string]string {
	m := pattern.FindStringSubmatch(s)
	if m == nil {
		return nil
	}
	groups := map[string]string{}
	for i, name := range pattern.SubexpNames() {
		if m[i] != "" {
			groups[name] = m[i]
		}
	}
	return groups
}

// brightspaceLabel reads a name such as "12345-67890 - Student A - Oct 5, 2026 203 PM", which is a folder's or has
// the file's own name after it. The first number is the student's or the group's, and the second the assignment's.
func (r *reader) brightspaceLabel(name string, isDir bool) (label, bool) {
	m := namedGroups(brightspaceName(), name)
	if m == nil {
		return label{}, false
	}
	l := label{
		origin:  class.Origin{Platform: class.Brightspace, Number: m["number"], HandedIn: brightspaceTime(m)},
		own:     m["own"],
		attempt: m["when"],
	}
	if l.own == "" && !isDir {
		l.own = name
	}
	group := brightspaceGroup().FindStringSubmatch(m["who"])
	if group != nil && !r.roster.knows(m["who"]) {
		// The member who uploaded may follow the group's name, and differ between attempts.
		l.student = group[1]
		l.origin.IsGroup = true
		return l, true
	}
	l.student, l.login = r.splitID(m["who"])
	return l, true
}

// brightspaceTime returns the zero time if the month is in a language that is not known, or there is no such time.
func brightspaceTime(m map[string]string) time.Time {
	month := []rune(dutchMonths.Replace(strings.ToLower(m["month"])))
	month = month[:min(len(month), 3)]
	layout := "Jan 2 2006 15:04"
	written := fmt.Sprintf("%s %s %s %s:%s", string(month), m["day"], m["year"], m["hour"], m["minute"])
	if m["half"] != "" {
		layout = "Jan 2 2006 3:04PM"
		written += strings.ToUpper(m["half"]) + "M"
	}
	parsed, err := time.Parse(layout, written)
	if err != nil {
		return time.Time{}
	}
	return parsed
}

// splitID parts a student's name from the id that a site may put before or after it.
func (r *reader) splitID(who string) (name, id string) {
	const shortestID = 4 // so that the 1 of "Student 1" is no id
	if len(r.roster.byName(who)) > 0 {
		return who, ""
	}
	for _, pattern := range []*regexp.Regexp{firstWord(), lastWord()} {
		m := namedGroups(pattern, who)
		looksLikeID := len(m["id"]) >= shortestID && strings.ContainsAny(m["id"], "0123456789")
		named := r.roster.byName(m["name"])
		isTheirID := slices.ContainsFunc(r.roster.withID(m["id"]), func(row int) bool {
			return slices.Contains(named, row)
		})
		if looksLikeID || isTheirID {
			return m["name"], m["id"]
		}
	}
	return who, ""
}
