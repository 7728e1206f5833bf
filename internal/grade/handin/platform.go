package handin

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/util/text"
)

var (
	canvasName   = regexp.MustCompile(`^(LATE_)?(.*?)_(LATE_)?(\d+)_(?:(\d+)_(.+)|(text|link)\.html)$`)
	notCanvasIDs = regexp.MustCompile(`(?:^|_)0\d|^(?:19|20)\d\d_1[0-2]$`) // a leading zero, or a year and a month
	moodleName   = regexp.MustCompile(`^(.*?)_(\d+)_assignsubmission_([a-z]+)(?:[_.](.*))?$`)
	moodleGroup  = regexp.MustCompile(`^Group\b`)
	uploadNumber = regexp.MustCompile(`^(.+)-[1-9]\d{0,2}(\.[^.]*)?$`)
)

// label is what a name at the top of a download says.
type label struct {
	origin class.Origin
	// own is the student's name for the file, and empty for a folder that is only a container.
	student, own, attachment string
	// instead says what was handed in, if not a file.
	instead string
	// isPart says that the name has a problem's beside the student's.
	isPart bool
}

func platformLabel(name string, isDir bool) (l label, found bool) {
	if m := moodleName.FindStringSubmatch(name); m != nil {
		l = label{student: m[1], own: m[4], origin: class.Origin{Platform: class.Moodle, Number: m[2], IsGroup: moodleGroup.MatchString(m[1])}}
		if m[3] == "onlinetext" {
			l.instead = "typed text"
		} else if l.own == "" && !isDir || l.own == "zip" {
			l.own = name
		}
	} else if m := canvasName.FindStringSubmatch(name); m != nil && !isDir && !notCanvasIDs.MatchString(m[4]+"_"+m[5]) {
		l = label{student: m[2], own: m[6], attachment: m[5], origin: class.Origin{Platform: class.Canvas, Number: m[4], Late: m[1]+m[3] != ""}}
		l.instead = map[string]string{"text": "typed text", "link": "a link"}[m[7]]
	} else {
		return l, false
	}
	if slices.Contains([]string{"", "anon", "Participant", "Group"}, l.student) {
		l.student = strings.TrimSpace(l.student + " " + l.origin.Number)
	}
	return l, true
}

// undoRenames takes off the -2 that Canvas adds to a name that was uploaded before.
func (r *reader) undoRenames(h *handIn) {
	undo := func(name string) string { return uploadNumber.ReplaceAllString(name, "$1$2") }
	present, series := map[string]bool{}, map[string]int{}
	for _, f := range h.files {
		present[f.name] = true
		// part-1-2.py is of a series with part-2.py.
		for name := f.name; undo(name) != name; name = undo(name) {
			series[undo(name)]++
		}
	}
	slices.SortStableFunc(h.files, func(a, b file) int { return text.CompareNatural(b.attachment, a.attachment) })
	latest := map[string]string{}
	var kept []file
	for _, f := range h.files {
		uploaded, original := f.name, undo(f.name)
		meant := r.problemsNamed(stem(uploaded))
		isUpload := present[original] || series[original] == 1 || r.isProblem(stem(original))
		if isUpload && (len(meant) == 0 || slices.Equal(meant, r.problemsNamed(stem(original)))) {
			f.name = original
		}
		if later, found := latest[f.name]; found {
			h.note("chose %s over the earlier upload %s", later, path.Base(uploaded))
			continue
		}
		latest[f.name] = uploaded
		kept = append(kept, f)
	}
	h.files = kept
}
