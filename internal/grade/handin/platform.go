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

// platformLabel reads a name that Moodle or Canvas gave.
func platformLabel(name string, isDir bool) (l label, found bool) {
	l, found = moodleLabel(name, isDir)
	if !found && !isDir {
		l, found = canvasLabel(name)
	}
	if !found {
		return label{}, false
	}
	if slices.Contains([]string{"", "anon", "Participant", "Group"}, l.student) {
		l.student = strings.TrimSpace(l.student + " " + l.origin.Number)
	}
	return l, true
}

// moodleLabel reads a name such as "Student A_41_assignsubmission_file_main.py".
func moodleLabel(name string, isDir bool) (label, bool) {
	m := moodleName.FindStringSubmatch(name)
	if m == nil {
		return label{}, false
	}
	student := m[1]
	number := m[2]
	kind := m[3]
	own := m[4]
	l := label{
		origin:  class.Origin{Platform: class.Moodle, Number: number, IsGroup: moodleGroup.MatchString(student)},
		student: student,
		own:     own,
	}
	if kind == "onlinetext" {
		l.instead = "typed text"
	} else if own == "" && !isDir || own == "zip" {
		l.own = name
	}
	return l, true
}

// canvasLabel reads a name such as "studenta_LATE_11_56_main.py".
func canvasLabel(name string) (label, bool) {
	m := canvasName.FindStringSubmatch(name)
	if m == nil {
		return label{}, false
	}
	student := m[2]
	number := m[4]
	attachment := m[5]
	own := m[6]
	kind := m[7]
	if notCanvasIDs.MatchString(number + "_" + attachment) {
		return label{}, false
	}
	isLate := m[1] != "" || m[3] != ""
	l := label{
		origin:     class.Origin{Platform: class.Canvas, Number: number, Late: isLate},
		student:    student,
		own:        own,
		attachment: attachment,
	}
	switch kind {
	case "text":
		l.instead = "typed text"
	case "link":
		l.instead = "a link"
	}
	return l, true
}

// undoRenames takes off the -2 that Canvas adds to a name that was uploaded before.
func (r *reader) undoRenames(h *handIn) {
	undo := func(name string) string { return uploadNumber.ReplaceAllString(name, "$1$2") }
	present := map[string]bool{}
	series := map[string]int{}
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
		uploaded := f.name
		original := undo(f.name)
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
