package value

import (
	"encoding/json"
	"fmt"
)

// A driver that cannot write a structure, since it has no end, sends one of these in either dialect:
//
//	{"broken":"cycle","items":[…],"at":1}    the last of a list's items leads back to the one at index 1
//	{"broken":"shared","items":[…],"at":1}   the place after a tree's items, which keep their last gaps, has the
//	                                         node that is also at place 1
//	{"broken":"endless","items":[…],"at":N}  an iterable gave more than N items, of which these are the first few
const (
	brokenCycle   = "cycle"
	brokenShared  = "shared"
	brokenEndless = "endless"
)

// shownOfBroken is how many bytes of a broken structure are shown.
const shownOfBroken = 160

// convertBroken puts a driver's report of a broken structure into words. It returns false for any other object.
func (d Dialect) convertBroken(object map[string]any, t Type) (Other, bool) {
	items, hasItems := object["items"].([]any)
	number, _ := object["at"].(json.Number)
	at, err := number.Int64()
	if !hasItems || err != nil || at < 0 {
		return Other{}, false
	}
	for i, item := range items {
		items[i] = d.convert(item, t.Item(i))
	}
	show := func(v Value, limit int) string { return Style{}.Format(Type{}, v, limit) }
	pointsWithin := at < int64(len(items))
	switch kind := object["broken"]; {
	case kind == brokenCycle && pointsWithin:
		last := len(items) - 1
		fault := fmt.Sprintf("has a cycle, so it never ends: the node at index %d (%s) leads back to ",
			last, show(items[last], 60))
		if int(at) == last {
			fault += "itself."
		} else {
			fault += fmt.Sprintf("the one at index %d (%s).", at, show(items[at], 60))
		}
		shown := fmt.Sprintf("%s, and then from index %d again", show(Linked(items), shownOfBroken), at)
		return Other{Type: "list with a cycle", Text: shown, Fault: fault}, true
	case kind == brokenShared && pointsWithin && Tree(items).orphan() < 0:
		tree := Tree(items)
		fault := fmt.Sprintf("is not a tree: %s and %s are the same node (%s). Each node may have only one parent.",
			tree.route(int(at)), tree.route(len(items)), show(items[at], 60))
		return Other{Type: "tree with a shared node", Text: "a tree with a shared node", Fault: fault}, true
	case kind == brokenEndless:
		shown := show(append(List(items), Other{Text: "…"}), shownOfBroken)
		fault := fmt.Sprintf("goes on for more than %d items, and may never end.", at)
		return Other{Type: "endless iterable", Text: shown, Fault: fault}, true
	}
	return Other{}, false
}
