package driver

import "reflect"

// nodeFields has the indexes of the fields of a node's struct. A list's node has one link, and a tree's has two.
type nodeFields struct {
	value int
	links []int
}

// ValueNames are the names that a node's value is looked for under, in this order.
var ValueNames = []string{"val", "value", "data", "item", "elem", "element", "key"}

type nodeKey struct {
	pointer reflect.Type
	kind    string
}

var knownNodes = map[nodeKey]*nodeFields{}

// fieldsOfNode returns nil unless a type points to a node of a linked list or of a tree, as the kind says.
func fieldsOfNode(pointer reflect.Type, kind string) *nodeFields {
	key := nodeKey{pointer, kind}
	fields, isKnown := knownNodes[key]
	if !isKnown && pointer.Kind() == reflect.Pointer && pointer.Elem().Kind() == reflect.Struct {
		fields = findNodeFields(pointer.Elem(), kind)
		knownNodes[key] = fields
	}
	return fields
}

// findNodeFields goes by the usual names, and else by the order of the fields.
func findNodeFields(node reflect.Type, kind string) *nodeFields {
	var links, others []int
	for i := 0; i < node.NumField(); i++ {
		t := node.Field(i).Type
		if t.Kind() == reflect.Pointer && t.Elem() == node {
			links = append(links, i)
		} else {
			others = append(others, i)
		}
	}
	linkNames := []string{"next"}
	if kind == "tree" {
		linkNames = []string{"left", "right"}
	}
	fields := &nodeFields{value: firstNamed(node, others, ValueNames...)}
	for _, name := range linkNames {
		if link := firstNamed(node, links, name); link >= 0 {
			fields.links = append(fields.links, link)
		}
	}
	if len(fields.links) < len(linkNames) && len(links) == len(linkNames) {
		fields.links = links
	}
	if len(fields.links) < len(linkNames) || len(others) == 0 {
		return nil
	}
	if fields.value < 0 {
		fields.value = others[0]
	}
	return fields
}

// firstNamed returns the one of some fields that has the earliest of some names, or -1.
func firstNamed(node reflect.Type, indexes []int, names ...string) int {
	for _, name := range names {
		for _, i := range indexes {
			if Fold(node.Field(i).Name) == name {
				return i
			}
		}
	}
	return -1
}

// decodeNodes builds a list or a tree. Each item goes into the first link that is still open, and for a tree that is
// level by level.
func decodeNodes(target reflect.Value, items []any, t spec) (fault string) {
	fields := fieldsOfNode(target.Type(), t.kind())
	if fields == nil && target.Kind() == reflect.Pointer && fieldsOfNode(target.Type().Elem(), t.kind()) != nil {
		target.Set(reflect.New(target.Type().Elem()))
		return decodeNodes(target.Elem(), items, t)
	}
	if fields == nil && t.kind() == "tree" {
		return target.Type().String() + " is not a pointer to a node with Val, Left and Right"
	}
	if fields == nil {
		return target.Type().String() + " is not a pointer to a node with Val and Next"
	}
	open := []reflect.Value{target}
	for _, item := range items {
		link := open[0]
		open = open[1:]
		if item == nil && t.kind() == "tree" {
			continue
		}
		link.Set(reflect.New(target.Type().Elem()))
		if fault := decode(field(link.Elem(), fields.value), item, t.item(0)); fault != "" {
			return fault
		}
		for _, i := range fields.links {
			open = append(open, field(link.Elem(), i))
		}
	}
	return ""
}

// encodeNodes writes the list or the tree that starts at a node, which may be nil.
func encodeNodes(b []byte, first reflect.Value, fields *nodeFields, t spec, depth int) []byte {
	if t.kind() == "tree" {
		return encodeTree(b, first, fields, t, depth)
	}
	next := func(node reflect.Value) reflect.Value { return node.Elem().Field(fields.links[0]) }
	cycleStart, length := measureList(first, next)
	start := len(b)
	b = append(b, '[')
	for i, node := 0, first; i < length; i, node = i+1, next(node) {
		b = encode(separate(b), field(node.Elem(), fields.value), t.item(0), depth+1)
	}
	if cycleStart >= 0 {
		return appendBroken(b[:start:start], "cycle", b[start:], cycleStart)
	}
	return append(b, ']')
}

// measureList counts a list's nodes, and finds the index at which its cycle starts, or -1. This is Floyd's method,
// which takes none of the submission's memory.
func measureList(head reflect.Value, next func(reflect.Value) reflect.Value) (cycleStart, length int) {
	slow := head
	fast := head
	for {
		if fast.IsNil() {
			return -1, length
		}
		if next(fast).IsNil() {
			return -1, length + 1
		}
		slow = next(slow)
		fast = next(next(fast))
		length += 2
		if slow.Pointer() == fast.Pointer() {
			break
		}
	}
	for slow = head; slow.Pointer() != fast.Pointer(); cycleStart++ {
		slow = next(slow)
		fast = next(fast)
	}
	length = cycleStart + 1
	for fast = next(fast); fast.Pointer() != slow.Pointer(); length++ {
		fast = next(fast)
	}
	return cycleStart, length
}

func encodeTree(b []byte, root reflect.Value, fields *nodeFields, t spec, depth int) []byte {
	places := map[uintptr]int{}
	start := len(b)
	b = append(b, '[')
	end := len(b)
	queue := []reflect.Value{root}
	for place := 0; len(queue) > 0; place++ {
		node := queue[0]
		queue = queue[1:]
		if node.IsNil() {
			b = append(separate(b), "null"...)
			continue
		}
		if earlier, isShared := places[node.Pointer()]; isShared {
			return appendBroken(b[:start:start], "shared", b[start:], earlier)
		}
		places[node.Pointer()] = place
		b = encode(separate(b), field(node.Elem(), fields.value), t.item(0), depth+1)
		end = len(b)
		queue = append(queue, node.Elem().Field(fields.links[0]), node.Elem().Field(fields.links[1]))
	}
	// The gaps after the last node are left out.
	return append(b[:end], ']')
}
