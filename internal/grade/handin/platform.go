package handin

import (
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

var (
	canvasName = lazy.Regexp(`^(LATE_)?(.*?)_(LATE_)?(\d+)_(?:(\d+)_(.+)|(text|link)\.html)$`)
	// An anonymous id is five letters and digits, and has no zero. The groups are those of canvasName.
	canvasAnonymous = lazy.Regexp(`^(LATE_)?(anon)_()([1-9A-Za-z]{5})_(?:(\d+)_(.+)|(text|link)\.html)$`)
	notCanvasIDs    = lazy.Regexp(`(?:^|_)0\d|^(?:19|20)\d\d_1[0-2]$`) // a leading zero, or a year and a month
	moodleName      = lazy.Regexp(`^(.*?)_(\d+)_assignsubmission_([a-z]+)(?:[_.](.*))?$`)
	moodleGroup     = lazy.Regexp(`^Group\b`)
	uploadNumber    = lazy.Regexp(`^(.+)-[1-9]\d{0,2}(\.[^.]*)?$`)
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
	// login is the student's id at the school, and identity tells them from others if the name and number do not.
	login, identity string
	isAnonymous     bool
	// attempt is the time as it is written, if the download has every attempt.
	attempt string
	// assignment is Blackboard's title, in a download that has several.
	assignment string
	// isReceipt marks Blackboard's own text file, which may hold a comment from the student.
	isReceipt, hasComment bool
}

// platformLabels reads each name at the top of a download that a platform gave.
func (r *reader) platformLabels(files []file) map[string]label {
	labels := map[string]label{}
	counts := map[class.Platform]int{}
	for _, f := range files {
		top, isDir := f.top()
		if _, done := labels[top]; done {
			continue
		}
		if l, found := r.platformLabel(top, isDir); found {
			labels[top] = l
			counts[l.origin.Platform]++
		}
	}
	// A student may upload a file to Canvas that once came from Blackboard, and has its name.
	if counts[class.Canvas] > counts[class.Blackboard] {
		for top, l := range labels {
			asCanvas, fits := canvasLabel(top)
			if fits && l.origin.Platform == class.Blackboard {
				labels[top] = asCanvas
			}
		}
	}
	r.completeBlackboard(labels, files)
	return labels
}

// platformLabel reads a name that a platform gave. Canvas comes last, since two numbers in any name can pass for its.
func (r *reader) platformLabel(name string, isDir bool) (l label, found bool) {
	l, found = moodleLabel(name, isDir)
	if !found {
		l, found = r.brightspaceLabel(name, isDir)
	}
	if !found {
		l, found = blackboardLabel(name, isDir)
	}
	if !found && !isDir {
		l, found = canvasLabel(name)
	}
	return l, found
}

// orNumbered adds the number to a name that many hand-ins share.
func orNumbered(student, number string) string {
	if slices.Contains([]string{"", "anon", "Participant", "Group"}, student) {
		return strings.TrimSpace(student + " " + number)
	}
	return student
}

// moodleLabel reads a name such as "Student A_41_assignsubmission_file_main.py".
func moodleLabel(name string, isDir bool) (label, bool) {
	m := moodleName().FindStringSubmatch(name)
	if m == nil {
		return label{}, false
	}
	student := m[1]
	number := m[2]
	kind := m[3]
	own := m[4]
	l := label{
		origin:      class.Origin{Platform: class.Moodle, Number: number, IsGroup: moodleGroup().MatchString(student)},
		student:     orNumbered(student, number),
		isAnonymous: student == "Participant",
		own:         own,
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
	m := canvasAnonymous().FindStringSubmatch(name)
	isAnonymous := m != nil
	if !isAnonymous {
		m = canvasName().FindStringSubmatch(name)
	}
	if m == nil {
		return label{}, false
	}
	student := m[2]
	number := m[4]
	attachment := m[5]
	own := m[6]
	kind := m[7]
	if notCanvasIDs().MatchString(number + "_" + attachment) {
		return label{}, false
	}
	isLate := m[1] != "" || m[3] != ""
	l := label{
		origin:      class.Origin{Platform: class.Canvas, Number: number, Late: isLate},
		student:     orNumbered(student, number),
		isAnonymous: isAnonymous,
		own:         own,
		attachment:  attachment,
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
	undo := func(name string) string { return uploadNumber().ReplaceAllString(name, "$1$2") }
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
