package cpp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem/value"
)

// mostPrinted ends the printing of a structure that may have no end.
const mostPrinted = 1000

// isPrintable reports whether cout takes a value of some type.
func isPrintable(t value.Type) bool { return len(t.Args) == 0 }

// heldAs returns the type by which to print a value that the submission declares with some tokens.
func heldAs(t value.Type, words []string) value.Type {
	if t.Kind == value.KindTuple && slices.Index(undecorated(words), "vector") == 0 {
		return value.Type{Kind: value.KindList, Args: t.Args[:1]}
	}
	return t
}

func (g *program) printLine(label, code string, t value.Type) {
	if label != "" {
		g.emit(literal(label))
	}
	g.print(code, t)
	g.emit(`'\n'`)
}

// emit prints something, in the same statement as what was printed just before.
func (g *program) emit(code string) {
	last := len(g.lines) - 1
	if strings.HasPrefix(g.lines[last], "std::cout") {
		g.lines[last] = strings.TrimSuffix(g.lines[last], ";") + " << " + code + ";"
	} else {
		g.add("std::cout << %s;", code)
	}
}

// print adds the statements that print a value.
func (g *program) print(code string, t value.Type) {
	switch t.Kind {
	case value.KindBool:
		g.emit("std::boolalpha << " + code)
	case value.KindFloat:
		g.headers["iomanip"] = true
		g.emit("std::setprecision(15) << " + code)
	case value.KindOptional:
		g.add(`if (!%s) std::cout << "nullopt";`, code)
		g.block("else", func() { g.print("(*"+code+")", t.Args[0]) })
	case value.KindTuple, value.KindRecord:
		g.printParts(code, t)
	case value.KindLinked:
		g.printLinked(code, t)
	case value.KindTree:
		g.printTree(code, t)
	case value.KindList, value.KindSequence, value.KindSet, value.KindMap, value.KindIterable:
		item := g.variable("item")
		g.printItems("for (auto&& "+item+" : "+code+")", t, func() { g.print(item, t.Item(0)) })
	default:
		g.emit(code)
	}
}

// printItems writes a loop that prints an item in each turn.
func (g *program) printItems(loop string, t value.Type, printItem func()) {
	open, separator, closing := "{", ", ", "}"
	switch t.Kind {
	case value.KindLinked:
		open, separator, closing = "[", " -> ", "]"
	case value.KindTree:
		open, closing = "tree[", "]"
	}
	count := g.variable("count")
	g.emit(literal(open))
	g.add("int %s = 0;", count)
	g.block(loop, func() {
		if t.IsNodes() || t.Kind == value.KindIterable {
			g.add("if (%s == %d) break;", count, mostPrinted)
		}
		g.emit(fmt.Sprintf(`(%s++ ? %q : "")`, count, separator))
		printItem()
	})
	g.emit(literal(closing))
}

func (g *program) printParts(code string, t value.Type) {
	separator := t.Name + "{"
	for i, part := range t.Args {
		g.emit(literal(separator))
		separator = ", "
		if t.Kind == value.KindRecord {
			g.print(code+"."+g.fieldAccess(t, i), part)
		} else {
			g.print(fmt.Sprintf("std::get<%d>(%s)", i, code), part)
		}
	}
	g.emit(`"}"`)
}

// fieldAccess returns the field, or the call of its getter, as the submission has it.
func (g *program) fieldAccess(record value.Type, index int) string {
	d, _ := g.all.definitionOf(record.Name)
	accesses := fieldAccesses(record.Fields[index])
	for _, access := range accesses {
		isGetter := func(method declaration) bool { return method.name+"()" == access }
		if d != nil && slices.Contains(d.publicFields, access) || slices.ContainsFunc(g.all.methodsOf(d), isGetter) {
			return access
		}
	}
	return accesses[0]
}

// rawPointer turns a pointer to a node into a raw one, if the submission may have smart ones.
func (g *program) rawPointer(code string) string {
	if g.hasSmartPointers() {
		return fmt.Sprintf("%s ? &*%[1]s : nullptr", code)
	}
	return code
}

func (g *program) hasSmartPointers() bool {
	return slices.ContainsFunc(g.all, func(s *source) bool { return s.words["unique_ptr"] || s.words["shared_ptr"] })
}

func (g *program) printLinked(code string, t value.Type) {
	node := g.variable("node")
	next := g.rawPointer(node + "->next")
	loop := fmt.Sprintf("for (auto* %s = %s; %[1]s; %[1]s = %[3]s)", node, g.rawPointer(code), next)
	g.printItems(loop, t, func() { g.print(node+"->"+g.nodeValue(t), t.Args[0]) })
}

// printTree prints level by level, as the judge does. It stops where only gaps are left.
func (g *program) printTree(code string, t value.Type) {
	g.headers["deque"] = true
	g.headers["algorithm"] = true
	places := g.variable("places")
	node := g.variable("node")
	g.add("std::deque %s{%s};", places, g.rawPointer(code))
	loop := fmt.Sprintf("while (std::any_of(%s.begin(), %[1]s.end(), [](auto* place) { return place; }))", places)
	g.printItems(loop, t, func() {
		g.add("auto* %s = %s.front();", node, places)
		g.add("%s.pop_front();", places)
		g.add(`if (!%s) { std::cout << "null"; continue; }`, node)
		g.print(node+"->"+g.nodeValue(t), t.Args[0])
		g.add("%s.insert(%[1]s.end(), {%s, %s});", places, g.rawPointer(node+"->left"), g.rawPointer(node+"->right"))
	})
}
