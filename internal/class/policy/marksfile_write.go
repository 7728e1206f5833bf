package policy

import (
	"cmp"
	"fmt"
	"math/big"
	"time"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/util/yamlnode"
	"github.com/judge/judge/internal/util/yamltime"
	"gopkg.in/yaml.v3"
)

// This file writes a whole marks.yaml, as marksfile.go reads it.

// StudentRecord is what a marks.yaml is to say of one student of the web judge.
type StudentRecord struct {
	Login string
	Marks []MarkRecord
}

// MarkRecord is a student's work on one problem. Its manual mark may be the zero value, and so may its time.
type MarkRecord struct {
	Problem  string
	HandedIn time.Time
	Manual   manual.Mark
}

// EncodeMarksFile returns a marks.yaml that marks the students' counted attempts as this policy does. Without a late
// penalty every such attempt was in time, so the file then has no deadline and no times.
func (p *Policy) EncodeMarksFile(shared []manual.Shared, students []StudentRecord) ([]byte, error) {
	root := &yaml.Node{Kind: yaml.MappingNode}
	if p.Zone != nil {
		putText(root, "timezone", p.Zone.String())
	}
	if p.Late != nil {
		put(root, "deadline", p.timeNode(p.End))
		put(root, "late", lateNode(p.Late))
	}
	mistakes := &yaml.Node{Kind: yaml.MappingNode}
	for _, one := range shared {
		if yamlnode.Get(mistakes, one.Problem) == nil {
			put(mistakes, one.Problem, &yaml.Node{Kind: yaml.MappingNode})
		}
		put(yamlnode.Get(mistakes, one.Problem), one.Name, SharedNode(one))
	}
	putUnlessEmpty(root, "mistakes", mistakes)
	listed := &yaml.Node{Kind: yaml.MappingNode}
	for _, student := range students {
		putUnlessEmpty(listed, student.Login, p.studentNode(student))
	}
	put(root, "students", listed)
	return yamlnode.Encode(root)
}

func (p *Policy) studentNode(student StudentRecord) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode}
	own := p.ForLogin(student.Login).Deadline
	if p.Late != nil && !own.Equal(p.End) {
		put(node, "deadline", p.timeNode(own))
	}
	marks := &yaml.Node{Kind: yaml.MappingNode}
	for _, record := range student.Marks {
		mark := MarkNode(record.Manual)
		if p.Late != nil && !record.HandedIn.IsZero() {
			put(mark, "handed_in", p.timeNode(record.HandedIn))
		}
		putUnlessEmpty(marks, record.Problem, mark)
	}
	putUnlessEmpty(node, "marks", marks)
	return node
}

// timeNode keeps the offset, for the hour that the clocks repeat, and fractions of a second, which can make work late.
func (p *Policy) timeNode(t time.Time) *yaml.Node {
	written := t.In(cmp.Or(p.Zone, p.End.Location())).Format(time.RFC3339Nano)
	return &yaml.Node{Kind: yaml.ScalarNode, Value: written}
}

func lateNode(late *Late) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	putText(node, "penalty", writeShare(late.Share))
	putText(node, "per", writeSpan(late.Period))
	if late.Grace > 0 {
		putText(node, "grace", writeSpan(late.Grace))
	}
	putText(node, "max", writeShare(late.Most))
	return node
}

func writeShare(share *big.Rat) string {
	percent := new(big.Rat).Mul(share, big.NewRat(100, 1))
	decimals, _ := percent.FloatPrec() // it was read from a decimal
	return percent.FloatString(decimals) + "%"
}

// writeSpan takes the largest unit that fits, since a span has at most four digits.
func writeSpan(span time.Duration) string {
	switch {
	case span%yamltime.Day == 0:
		return fmt.Sprintf("%dd", span/yamltime.Day)
	case span%time.Hour == 0:
		return fmt.Sprintf("%dh", span/time.Hour)
	}
	return fmt.Sprintf("%dm", span/time.Minute)
}
