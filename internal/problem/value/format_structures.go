package value

import "slices"

// writeRecord writes every field, and those beside a difference in short.
func (f *formatter) writeRecord(t Type, r Record, path []int) {
	open, closing, labels := f.recordParts(r)
	f.WriteString(open)
	for i, field := range r.Values {
		if i > 0 {
			f.WriteString(", ")
		}
		f.WriteString(labels[i])
		switch {
		case len(path) == 0:
			f.write(t.Item(i), field, nil, 0)
		case i == path[0]:
			f.write(t.Item(i), field, path[1:], 0)
		default:
			f.WriteString(f.Format(t.Item(i), field, 60))
		}
	}
	f.WriteString(closing)
}

func (s Style) recordParts(r Record) (open, closing string, labels []string) {
	if s.Record != nil {
		return s.Record(r)
	}
	for _, name := range r.Fields {
		labels = append(labels, name+": ")
	}
	return r.Name + "{", "}", labels
}

// mostCodedNodes bounds a list or a tree that is written as code. Compilers refuse much deeper nesting.
const mostCodedNodes = 150

// CanCode reports whether every list and tree in v is small enough for Style.Node to write.
func CanCode(v Value) bool {
	_, tooLarge := Find(v, func(part Value) bool {
		items, _ := Items(part)
		isNodes := KindOf(part) == KindLinked || KindOf(part) == KindTree
		return isNodes && len(items) > mostCodedNodes
	})
	return !tooLarge
}

// nodeCode writes a linked list or a tree as nested nodes, from the last node up.
func (f *formatter) nodeCode(t Type, v Value) string {
	if !CanCode(v) {
		plain := f.Style
		plain.Node = nil
		return plain.Format(t, v, f.limit)
	}
	code := map[int]string{NoChild: f.Node(t)}
	list, isList := v.(Linked)
	if isList {
		rest := code[NoChild]
		for _, item := range slices.Backward(list) {
			rest = f.Node(t, f.Format(t.Args[0], item, f.limit), rest)
		}
		return rest
	}
	tree, _ := v.(Tree)
	if len(tree) == 0 {
		return code[NoChild]
	}
	for i, node := range slices.Backward(tree.Nodes()) {
		code[i] = f.Node(t, f.Format(t.Args[0], node.Value, f.limit), code[node.Left], code[node.Right])
	}
	return code[0]
}
