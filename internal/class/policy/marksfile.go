package policy

import (
	"math/big"
	"os"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/yamlnode"
	"github.com/judge/judge/internal/util/yamltime"
)

const needsDeadline = "has no effect, since the file sets no deadline"

// ReadMarksFile reads a marks.yaml. Problems has the id of every problem that it may name.
func ReadMarksFile(path string, problems []string) (*Policy, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	root, err := yamlnode.Parse(path, file)
	if err != nil {
		return nil, err
	}
	fields := root.Fields("timezone", "deadline", "late", "mistakes", "students")
	p := &Policy{Zone: yamltime.Zone(fields.Get("timezone"))}
	p.End = p.readTime(fields.Get("deadline"))
	if fields.Has("deadline") || fields.Has("late") {
		fields.Need("deadline")
		p.Late = readLate(fields.Need("late"))
	}
	p.shared = readShared(fields.Get("mistakes"), problems)
	for _, entry := range fields.Get("students").Entries() {
		p.Exceptions = append(p.Exceptions, p.readException(entry, problems))
	}
	return p, root.Err()
}

func (p *Policy) readException(entry yamlnode.Entry, problems []string) Exception {
	fields := entry.Value.Fields("extension", "deadline", "handed_in", "marks")
	exception := Exception{
		ID:       entry.Key.String(),
		Deadline: p.readTime(fields.Get("deadline")),
		HandedIn: p.readTime(fields.Get("handed_in")),
		at:       entry.Key,
	}
	if !p.HasDeadline() {
		fields.Forbid(needsDeadline, "extension", "deadline", "handed_in")
	}
	if fields.Has("extension") {
		fields.Forbid("cannot go with extension", "deadline")
		exception.Deadline = p.after(p.End, yamltime.Span(fields.Get("extension"), 0))
	}
	for _, mark := range fields.Get("marks").Entries() {
		exception.marks = append(exception.marks, p.readManualMark(mark, problems))
	}
	return exception
}

var percentage = lazy.Regexp(`^(\d{1,3}(?:\.\d{1,9})?) ?%$`)

// readShare reads a percentage as a fraction. It returns the whole if the node is absent.
func readShare(n yamlnode.Node) *big.Rat {
	whole := big.NewRat(1, 1)
	if !n.Exists() {
		return whole
	}
	if match := percentage().FindStringSubmatch(n.String()); match != nil {
		share, _ := new(big.Rat).SetString(match[1])
		share.Quo(share, big.NewRat(100, 1))
		if share.Cmp(whole) <= 0 {
			return share
		}
	}
	n.Expected("a percentage from 0% to 100%, with its % sign")
	return whole
}
