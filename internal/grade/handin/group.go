package handin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/util/text"
)

// group shares the files out among students, under the students' own names for them.
func (r *reader) group(files []file) (handIns []*handIn) {
	labels := r.platformLabels(files)
	known := map[string]*handIn{}
	spellings := map[string]string{}
	for _, f := range files {
		top, isDir := f.top()
		l, found := labels[top]
		isNoProgram := !isDir && !isZip(top) && r.languageOf(top) == nil
		if r.isStray(f) || len(labels) > 0 && isNoProgram && !r.isClaimed(top, false) {
			r.warnStray(f)
			continue
		}
		l.origin.IsGroup = l.origin.IsGroup || r.roster.isGroup(l)
		// The name counts too, since numbers in plain names can pass for Canvas's numbers.
		identity := string(l.origin.Platform) + "/" + l.origin.Number + "/" + cmp.Or(l.identity, l.student)
		if !found {
			l = r.plainLabel(top, isDir)
			if l.isPart || f.problemFolder != "" {
				// Named once for each problem, a student may be ab12 here and AB12 there.
				l.student = cmp.Or(spellings[fold(l.student)], l.student)
				spellings[fold(l.student)] = l.student
			}
			identity = "/" + l.student
		}
		if known[identity] == nil {
			known[identity] = newHandIn(l, identity)
			handIns = append(handIns, known[identity])
		}
		known[identity].add(f, l)
	}
	for _, h := range handIns {
		r.takeLatestAttempts(h)
		h.isNameGuessed = !isASCII(h.Name) && slices.ContainsFunc(h.Origin.Entries, r.names.wasGuessed)
	}
	return handIns
}

func newHandIn(l label, identity string) *handIn {
	h := &handIn{
		Student:     &class.Student{Person: class.Person{Name: l.student}, Origin: l.origin},
		identity:    identity,
		login:       l.login,
		isAnonymous: l.isAnonymous,
	}
	if !l.origin.IsGroup {
		h.ID = cmp.Or(l.login, l.origin.Number)
	}
	return h
}

// add gives a hand-in an entry of the download, whose name at the top has the label l.
func (h *handIn) add(f file, l label) {
	top, _ := f.top()
	h.Origin.Late = h.Origin.Late || l.origin.Late
	if !slices.Contains(h.Origin.Entries, top) {
		h.Origin.Entries = append(h.Origin.Entries, top)
	}
	folder := cmp.Or(f.problemFolder, l.assignment)
	files := &h.files
	if l.attempt != "" {
		files = &h.attemptAt(l, folder).files
	}
	if l.hasComment {
		h.note("left a comment in %s", top)
	}
	if l.instead != "" {
		h.note("handed in %s, which is not graded", l.instead)
		return
	}
	if l.isReceipt || f.fault == "" && text.IsClutter(l.own) {
		return
	}
	f.name = cmp.Or(strings.TrimPrefix(l.own+f.name[len(top):], "/"), top)
	f.attachment = l.attachment
	if folder != "" {
		f.name = folder + "/" + f.name
	}
	*files = append(*files, f)
}
