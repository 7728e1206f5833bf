package handin

import (
	"cmp"
	"slices"
	"time"
)

// attempt is what a student handed in at one time, on a platform whose download has every attempt.
type attempt struct {
	// folder is the problem or the assignment that it is for, in a download of several.
	folder string
	// written is the time as the download has it, and time is zero if that could not be read.
	written string
	time    time.Time
	files   []file
}

// attemptAt returns the hand-in's attempt that a label belongs to, and adds it if it is new.
func (h *handIn) attemptAt(l label, folder string) *attempt {
	for _, a := range h.attempts {
		if a.folder == folder && a.written == l.attempt {
			return a
		}
	}
	a := &attempt{folder: folder, written: l.attempt, time: l.origin.HandedIn}
	h.attempts = append(h.attempts, a)
	return a
}

// takeLatestAttempts gives a hand-in the files and the time of the attempt that counts in each folder.
func (r *reader) takeLatestAttempts(h *handIn) {
	var folders []string
	byFolder := map[string][]*attempt{}
	for _, a := range h.attempts {
		if byFolder[a.folder] == nil {
			folders = append(folders, a.folder)
		}
		byFolder[a.folder] = append(byFolder[a.folder], a)
	}
	h.attempts = nil
	h.Origin.HandedIn = time.Time{}
	for _, folder := range folders {
		counted := r.chooseAttempt(h, byFolder[folder])
		h.files = append(h.files, counted.files...)
		if counted.time.After(h.Origin.HandedIn) {
			h.Origin.HandedIn = counted.time
		}
	}
}

// chooseAttempt returns the latest attempt that has a program, or else the latest, and notes what it passes over.
func (r *reader) chooseAttempt(h *handIn, attempts []*attempt) *attempt {
	if len(attempts) == 1 {
		return attempts[0]
	}
	slices.SortStableFunc(attempts, func(a, b *attempt) int { return b.time.Compare(a.time) })
	if oldest := attempts[len(attempts)-1]; oldest.time.IsZero() {
		h.doubt("the latest attempt is not known, since the date " + oldest.written + " could not be read")
		return attempts[0]
	}
	isProgram := func(f file) bool { return !f.isDir && (isZip(f.name) || r.languageOf(f.name) != nil) }
	hasProgram := func(a *attempt) bool { return slices.ContainsFunc(a.files, isProgram) }
	at := max(0, slices.IndexFunc(attempts, hasProgram))
	counted := attempts[at]
	when := counted.time.Format("2006-01-02 15:04")
	if at == 0 {
		h.note("graded the latest of %d attempts, from %s", len(attempts), when)
	} else {
		h.note("graded the attempt from %s, since no later one has a program", when)
	}
	seen := map[string]bool{}
	var lost []string
	for _, a := range attempts[at:] {
		for _, f := range a.files {
			if a != counted && isProgram(f) && !seen[f.name] {
				lost = append(lost, f.name)
			}
			seen[f.name] = true
		}
	}
	if len(lost) > 0 {
		h.note("not graded, being only in an earlier attempt: %s", brief(lost))
	}
	return counted
}

// doubt leaves a hand-in's scores empty, and says why.
func (h *handIn) doubt(cause string) {
	h.Doubt = cmp.Or(h.Doubt, cause)
	h.note("%s", cause)
}
