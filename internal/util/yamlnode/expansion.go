package yamlnode

import (
	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/util/text"
)

// Limits on a document once its aliases are written out.
const (
	maxDepth    = 64
	maxExpanded = 256 << 20
	// nodeSize is about what one decoded value takes, apart from its text.
	nodeSize = 24
)

const tooDeep = "the nesting is deeper than the limit of %d levels"

// ExpandedSize returns about how many bytes a document's root takes once it is read, with each alias written out.
func (n Node) ExpandedSize() int { return new(expansion).measure(n, n.yaml, 0).size }

// expansion measures a document without expanding it: each anchor is visited once.
type expansion struct {
	anchors map[*yaml.Node]*extent
}

type extent struct {
	size, depth int
	complete    bool
}

func (e *expansion) measure(root Node, n *yaml.Node, depth int) extent {
	fail := func(format string, args ...any) extent {
		Node{file: root.file, line: n.Line}.Failf(format, args...)
		return extent{}
	}
	if p := root.file.pieceFor(n); p != nil {
		if depth+p.extent.depth > maxDepth {
			// Only its items can say on which line.
			for _, item := range p.items(n) {
				e.measure(root, item, depth)
			}
		}
		return p.extent
	}
	total := extent{size: nodeSize + len(n.Value)}
	if n.Kind == yaml.AliasNode {
		target := e.anchors[n.Alias]
		if target == nil || !target.complete {
			return fail("the alias *%s is inside its own anchor, so it expands without end", n.Value)
		}
		total = *target
	}
	if depth+total.depth > maxDepth {
		return fail(tooDeep, maxDepth)
	}
	if n.Anchor != "" {
		if e.anchors == nil {
			e.anchors = map[*yaml.Node]*extent{}
		}
		e.anchors[n] = &total
	}
	for _, child := range n.Content {
		part := e.measure(root, child, depth+1)
		if root.Err() != nil {
			return extent{}
		}
		total.size += part.size
		total.depth = max(total.depth, part.depth+1)
		if total.size > maxExpanded {
			return fail("the aliases expand past the limit of %s", text.Size(maxExpanded))
		}
	}
	total.complete = true
	return total
}
