package handin

import (
	"slices"
	"strings"
)

// byProblem reads a download that has a folder for each problem, with the students inside. It
// returns the files under their names within those folders, or nil if the layout is another,
// and the folders of the course's other problems.
func (r *reader) byProblem(files []file) (moved []file, left []string) {
	var others []string
	for _, p := range r.Problems {
		if p.Course != nil {
			ids, _ := p.Course.IDs() // without them, only the graded problems' folders are known
			others = append(others, ids...)
		}
	}
	for _, f := range files {
		top, isDir := f.top()
		switch {
		case r.isStray(f):
		case !isDir || f.name == top && f.fault != "" || r.isClaimed(top, true):
			return nil, nil
		case r.isProblem(top):
			_, f.name, _ = strings.Cut(f.name, "/")
			if f.name != "" {
				f.problemFolder = top
				moved = append(moved, f)
			}
		case !slices.ContainsFunc(others, func(id string) bool { return squash(id) == squash(top) }):
			return nil, nil
		case !slices.Contains(left, top):
			left = append(left, top)
		}
	}
	// One student's own folders hold files such as main.py, which name nobody.
	if !r.isClass(moved) {
		return nil, nil
	}
	return moved, left
}

// leaveProblemFolders brings the students to the top, if the download has a folder for each problem.
func (r *reader) leaveProblemFolders(files []file) []file {
	moved, left := r.byProblem(files)
	if moved == nil {
		return files
	}
	r.warnStrays(files)
	for _, top := range left {
		r.warn("%s is for a problem that is not being graded, and was left out", top)
	}
	return moved
}
