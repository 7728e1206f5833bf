package handin

import (
	"errors"
	"path"
	"slices"
	"strings"
)

const (
	maxWrappers    = 8
	maxWrappingZip = 4 << 30
)

var (
	straySuffixes = []string{
		".html", ".htm", ".csv", ".tsv", ".xls", ".xlsx", ".ods", ".json", ".yaml", ".yml", ".xml", ".md", ".log",
	}
	strayStems = []string{"readme", "index", "notes", "roster", "instructions"}
	entryStems = []string{"main", "solution", "sol"}
)

// top returns the first part of a file's name, and whether that is a folder.
func (f file) top() (name string, isDir bool) {
	name, _, isDir = strings.Cut(f.name, "/")
	return name, isDir || f.isDir
}

// isOutside reports whether a name in a zip is absolute, or leads out of the download.
func (f file) isOutside() bool {
	top, _ := f.top()
	return top == "" || top == ".."
}

// isClaimed reports whether a name at the top is certainly a student's.
func (r *reader) isClaimed(top string, isDir bool) bool {
	_, found := r.platformLabel(top, isDir)
	return found || r.roster.knows(r.plainLabel(top, isDir).student)
}

// isStray reports whether a file is no student's, such as a list of marks or a README beside the hand-ins.
func (r *reader) isStray(f file) bool {
	if f.isOutside() {
		return true
	}
	top, isDir := f.top()
	if isDir || r.isClaimed(top, false) {
		return false
	}
	suffix := strings.ToLower(path.Ext(top))
	mayBeEssay := suffix == ".md" && r.takesDocuments()
	return slices.Contains(straySuffixes, suffix) && !mayBeEssay || slices.Contains(strayStems, squash(stem(top)))
}

func (r *reader) warnStray(f file) {
	r.strays = append(r.strays, f.name)
	if f.isOutside() {
		r.warn("%s %s and is in no student's hand-in; it was left out", f.name, f.fault)
	} else {
		r.warn("%s is not a hand-in, and was left out", f.name)
	}
}

func (r *reader) warnStrays(files []file) {
	for _, f := range files {
		if r.isStray(f) {
			r.warnStray(f)
		}
	}
}

// unwrap goes into a folder or a zip that holds the whole class.
func (r *reader) unwrap(files []file) ([]file, error) {
	for range maxWrappers {
		rest := slices.DeleteFunc(slices.Clone(files), r.isStray)
		if len(rest) == 0 {
			break
		}
		top, isDir := rest[0].top()
		hasOtherTop := func(f file) bool {
			other, _ := f.top()
			return other != top
		}
		if r.isClaimed(top, isDir) || slices.ContainsFunc(rest, hasOtherTop) {
			break
		}
		inner, err := r.contents(rest)
		if err != nil {
			return nil, err
		}
		if moved, _ := r.byProblem(inner); moved == nil && !r.isClass(inner) {
			break
		}
		r.warnStrays(files)
		files = inner
	}
	return files, nil
}

// contents lists what is in one folder or zip. A zip that cannot be read has none, and is refused later.
func (r *reader) contents(files []file) (inner []file, err error) {
	only := files[0]
	isPlainFile := !only.isDir && !only.isLink && only.fault == ""
	if len(files) == 1 && isPlainFile && isZip(only.name) && !strings.Contains(only.name, "/") {
		return r.zipContents(only)
	}
	for _, f := range files {
		_, f.name, _ = strings.Cut(f.name, "/")
		if f.name != "" {
			inner = append(inner, f)
		}
	}
	return inner, nil
}

func (r *reader) zipContents(f file) ([]file, error) {
	u := &unpacker{scratch: r.Scratch, room: maxWrappingZip}
	f, err := u.extract(f)
	if _, refused := errors.AsType[refusal](err); refused {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	archive, err := openZip(f.disk)
	if err != nil {
		return nil, nil
	}
	r.archives = append(r.archives, archive)
	return listZip(archive, r.names), nil
}

// isClass tells the contents of a wrapper from those of the only student's folder.
func (r *reader) isClass(files []file) bool {
	tops := map[string]bool{}
	work := map[string]bool{} // the names at the top that look like a solution's, and not like a student's
	for _, f := range files {
		top, isDir := f.top()
		if r.isStray(f) || tops[top] {
			continue
		}
		if r.isClaimed(top, isDir) {
			return true
		}
		tops[top] = true
		name := squash(stem(top))
		isOnlyFile := len(files) == 1 && !isDir && !isZip(top)
		if slices.Contains(entryStems, name) || name == "src" || r.isProblem(name) || isOnlyFile {
			work[top] = true
		}
	}
	return len(tops) > 2*len(work)
}

// plainLabel reads a name such as ab12, ab12.py or ab12_two-sum.py.
func (r *reader) plainLabel(top string, isDir bool) label {
	if isDir {
		return label{student: top}
	}
	name := stem(top)
	l := label{student: name, own: top}
	for i, c := range name {
		if i == 0 || i == len(name)-1 || !strings.ContainsRune("_- .", c) || r.isProblem(name) {
			continue
		}
		student := name
		before, after := name[:i], name[i+1:]
		if r.isProblem(after) {
			student = strings.TrimRight(before, "_- .")
		} else if r.isProblem(before) {
			student = strings.TrimLeft(after, "_- .")
		}
		// The longest id wins, since sum-two_ab12 also begins with sum.
		if len(student) < len(l.student) {
			l.student = student
			l.isPart = true
		}
	}
	return l
}
