package problem

import (
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/yamlnode"
)

func (l *loader) readStarters() {
	list := l.spec.Get("starters")
	l.Starters = l.readFileList(list, "starters")
	if list.Exists() && len(l.Starters) == 0 {
		list.Failf("there is no file among the starters; leave the key out to have starters generated")
	}
	// No fingerprint reads the starters. Opening them here also makes them part of a snapshot of the problem.
	for _, file := range l.Starters {
		if _, err := file.Data.Head(0); err != nil {
			list.Failf("%v", err)
		}
		l.checkStarterIsPublic(list, file.Data.CoursePath())
	}
}

// checkStarterIsPublic refuses a starter that was surely not meant for students, since every one of them gets it.
func (l *loader) checkStarterIsPublic(list yamlnode.Node, name string) {
	top, _, _ := strings.Cut(name, "/")
	if IsSecretPath(name) {
		list.Failf("students get the starters, but %s lies under %s/, which is secret; move it to another folder",
			name, top)
	}
	isNamed := slices.ContainsFunc(list.List(), func(n yamlnode.Node) bool { return path.Clean(n.String()) == name })
	if !isNamed && l.inSuite(name, false) && !l.inSuite(name, true) {
		list.Failf("students get the starters, but %s belongs to a hidden suite; "+
			"move it, or list the starters one by one", name)
	}
}

// inSuite reports whether a file of the course belongs to a sample suite, or else to a hidden one.
func (l *loader) inSuite(name string, sample bool) bool {
	isIt := func(file File) bool { return file.Data.CoursePath() == name }
	return slices.ContainsFunc(l.Suites, func(s *Suite) bool {
		return s.Sample == sample && slices.ContainsFunc(s.Files, isIt)
	})
}

// IsSecretPath reports whether a path of the course lies in one of the folders that students never get.
func IsSecretPath(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return top == "cases" || top == "reference"
}
