package python

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
)

// These make print show the values of nodes. They stop in time, since a list or a tree may have a cycle.
const (
	listPrinter = `def show_list(node):
    values = []
    while node is not None and len(values) < 200:
        values.append(repr(node.val))
        node = node.next
    return "[" + " -> ".join(values) + ("]" if node is None else " -> ...]")


ListNode.__repr__ = show_list`
	treePrinter = `def show_tree(root):
    nodes = [root]
    for node in nodes:
        if node is not None and len(nodes) < 400:
            nodes += [node.left, node.right]
    while nodes[-1] is None:
        nodes.pop()
    return "tree" + repr([None if node is None else node.val for node in nodes])


TreeNode.__repr__ = show_tree`
)

// These build the lists and trees that are too large to be written as nested nodes.
const (
	listBuilder = `def make_list(values):
    head = None
    for value in reversed(values):
        head = %s
    return head`
	treeBuilder = `def make_tree(values):
    nodes = [None if value is None else %s for value in values]
    children = iter(nodes[1:])
    for node in nodes:
        if node is not None:
            node.left = next(children, None)
            node.right = next(children, None)
    return nodes[0]`
)

// nodeMaker stands in for a constructor of the student's own that does not take the value and then the links.
const nodeMaker = `def new_node(kind, **fields):
    node = %s
    for name, value in fields.items():
        setattr(node, name, value)
    return node`

// paster writes a listing as code that runs.
type paster struct {
	*stepWriter
	// helpers has the definitions that the calls turned out to need.
	helpers []string
}

func paste(l language.Listing) string {
	p := &paster{stepWriter: newStepWriter(l)}
	p.format = p.valueCode
	calls := p.calls()
	sections := append(p.helpers, calls)
	files := p.definingFiles()
	if p.needsOwnFile(files) {
		sections = p.inNewFile(files, sections)
	} else {
		sections = p.inStudentsFile(files, sections)
	}
	return strings.Join(sections, "\n\n\n")
}

func (p *paster) need(helper string) {
	if !slices.Contains(p.helpers, helper) {
		p.helpers = append(p.helpers, helper)
	}
}

func (p *paster) valueCode(t value.Type, v value.Value) string {
	coding := style
	coding.Node = p.nodeCode
	v = language.FlattenLargeNodes(t, v, func(t value.Type, items value.List) string {
		values := style.Format(value.Type{Kind: value.KindList, Args: t.Args}, items, math.MaxInt32)
		if t.Kind == value.KindLinked {
			p.need(fmt.Sprintf(listBuilder, p.nodeCode(t, "value", "head")))
			return "make_list(" + values + ")"
		}
		p.need(fmt.Sprintf(treeBuilder, p.nodeCode(t, "value", "None", "None")))
		return "make_tree(" + values + ")"
	})
	return coding.Format(t, v, math.MaxInt32)
}

var initParams = lazy.Regexp(`def\s+__init__\s*\(([^)]*)`)

// nodeCode writes one node, in a way that the class which the submission works with can take.
func (p *paster) nodeCode(t value.Type, parts ...string) string {
	if len(parts) == 0 {
		return "None"
	}
	class, fields := language.NodeOf(t)
	own := classBody(p.code, []string{class}, map[string]bool{})
	if own == "" {
		for len(parts) > 1 && parts[len(parts)-1] == "None" {
			parts = parts[:len(parts)-1]
		}
		return class + "(" + strings.Join(parts, ", ") + ")"
	}
	params := initParams().FindStringSubmatch(own)
	named := make([]string, len(fields))
	for i, field := range fields {
		named[i] = field + "=" + parts[i]
	}
	lacks := func(field string) bool { return !slices.Contains(language.Identifiers(params[1]), field) }
	if params == nil || !slices.ContainsFunc(fields, lacks) {
		return class + "(" + strings.Join(named, ", ") + ")"
	}
	if strings.Contains(params[1], ",") {
		p.need(fmt.Sprintf(nodeMaker, `kind(*[fields["val"], None, None][: kind.__init__.__code__.co_argcount - 1])`))
	} else {
		p.need(fmt.Sprintf(nodeMaker, "kind()"))
	}
	return "new_node(" + class + ", " + strings.Join(named, ", ") + ")"
}

// calls writes the steps, and prints what the last of them gives.
func (p *paster) calls() string {
	lines := p.ownerOfFunctions()
	for _, step := range p.Calls[:len(p.Calls)-1] {
		if step.Raises == nil {
			lines = append(lines, p.statement(step.Call))
		} else {
			lines = append(lines, "try:", "    "+p.statement(step.Call))
			lines = append(lines, "except Exception:", "    pass  # it should raise")
		}
	}
	last, variables := language.NameChangedArguments(p.Calls[len(p.Calls)-1], append(p.TakenNames(), p.reserved...))
	for _, variable := range variables {
		lines = append(lines, variable.Name+" = "+p.format(variable.Type, variable.Value))
	}
	switch f := last.Call.Function; {
	case f.Returns.Kind == value.KindVoid || f.IsConstructor():
		lines = append(lines, p.statement(last.Call))
	case f.Returns.Kind == value.KindIterable:
		lines = append(lines, "from itertools import islice",
			fmt.Sprintf("print(list(islice(%s, %d)))", p.expression(last.Call), language.PastedItems(last)))
	case f.Returns.Kind == value.KindString || f.Returns.Kind == value.KindOptional:
		lines = append(lines, "print(repr("+p.expression(last.Call)+"))")
	default:
		lines = append(lines, "print("+p.expression(last.Call)+")")
	}
	for _, variable := range variables {
		lines = append(lines, "print("+variable.Name+")")
	}
	if language.ShowsNodes(last, value.KindLinked) {
		p.need(listPrinter)
	}
	if language.ShowsNodes(last, value.KindTree) {
		p.need(treePrinter)
	}
	return strings.Join(lines, "\n")
}

// isOwned reports whether the submission has a function as a method of the class that the problem allows for that.
func (p *paster) isOwned(f *problem.Function, name string) bool {
	if f.Class != nil || p.Problem.Class == "" {
		return false
	}
	body := classBody(p.code, []string{p.Problem.Class}, map[string]bool{})
	return regexp.MustCompile(`\bdef\s+` + regexp.QuoteMeta(name) + `\s*\(`).MatchString(body)
}

// ownerOfFunctions makes the object whose methods stand for the problem's functions, if there is one.
func (p *paster) ownerOfFunctions() (lines []string) {
	owner := "my_" + problem.SnakeCase(p.Problem.Class)
	for f, name := range p.Names(problem.SnakeCase) {
		if p.isOwned(f, name) {
			p.forms[f] = calling(owner + "." + name)
			lines = []string{owner + " = " + p.Problem.Class + "()"}
		}
	}
	return lines
}
