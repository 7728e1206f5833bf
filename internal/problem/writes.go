package problem

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/yamlnode"
)

// ExpectedFolder is where a checker finds what a case expects of each file that is written.
const ExpectedFolder = "expected"

// readWrites reads the files that a case expects. It returns the names of those whose contents are left blank.
func (l *loader) readWrites(c *Case, fields yamlnode.Fields) (blanks []string) {
	if !fields.Has("writes") {
		return nil
	}
	n := fields.Get("writes")
	if !n.IsMapping() || len(n.Entries()) == 0 {
		n.Expected(`the names of files with their contents, such as {out.txt: "42\n"}`)
		return nil
	}
	for _, entry := range n.Entries() {
		name := entry.Key.String()
		l.checkWrittenName(c, entry.Key)
		if !entry.Value.IsBlank() {
			c.Writes = putFile(c.Writes, entry.Key, l.readData(entry.Value))
			continue
		}
		if l.draft == nil {
			entry.Value.Failf(`expected the contents of %s, found nothing; write them, or "" for an empty file%s`,
				name, orRunAnswers)
		}
		c.Writes = putFile(c.Writes, entry.Key, Data{})
		blanks = append(blanks, name)
	}
	return blanks
}

// checkWrittenName refuses a name that is in the way of another file, in the work folder or in the checker's.
func (l *loader) checkWrittenName(c *Case, key yamlnode.Node) {
	name := key.String()
	if strings.ContainsRune(name, 0) {
		key.Failf("a file name cannot hold a NUL character")
	}
	for _, given := range c.Files {
		if given.Name != name && (isWithin(name, given.Name) || isWithin(given.Name, name)) {
			key.Failf("%s and %s cannot both be files", given.Name, name)
		}
	}
	if l.Checker == nil {
		return
	}
	taken := []string{"input", "answer", "feedback", ExpectedFolder}
	if l.Checker.Protocol == Testlib {
		taken = append(taken, "output")
	}
	top, _, _ := strings.Cut(name, "/")
	if slices.Contains(taken, strings.ToLower(top)) {
		key.Failf("the checker's folder has its own %q; give this file another name, such as %s.txt", top, top)
	}
}

// WritesFiles reports whether some case judges a file that the submission writes.
func (p *Problem) WritesFiles() bool {
	return slices.ContainsFunc(p.Cases, func(c *Case) bool { return len(c.Writes) > 0 })
}
