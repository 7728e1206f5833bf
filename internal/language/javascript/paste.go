package javascript

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

// These build the lists and trees that are too large to be written as nested nodes.
const (
	listBuilder = `const makeList = (values) => values.reduceRight((next, val) => %s, null);`
	treeBuilder = `const makeTree = (values) => {
  const nodes = values.map((val) => (val === null ? null : %s));
  let child = 1;
  for (const node of nodes.filter(Boolean)) {
    node.left = nodes[child++] ?? null;
    node.right = nodes[child++] ?? null;
  }
  return nodes[0];
};`
)

// nodeMaker stands in for a constructor of the student's own that does not take the value and then the links.
const nodeMaker = `const newNode = (Class, fields) => Object.assign(new Class(fields.val), fields);`

// itemPrinter stops in time, since an iterable may be endless.
const itemPrinter = `const items = [];
for (const item of %s) {
  if (items.push(item) === %d) break;
}
console.dir(items, { depth: null });`

var (
	mayAwait     = lazy.Regexp(`\b(async|Promise)\b`)
	moduleSyntax = lazy.Regexp(`(?m)^\s*(import\s*[^(\s]|export\b)`)
)

// paster writes a listing as code that runs.
type paster struct {
	*stepWriter
	// host is the file that the code is for. It has no name where there is no submission.
	host language.File
	// setUp has the statements that the calls turned out to need.
	setUp []string
}

func paste(l language.Listing) string {
	p := &paster{stepWriter: newStepWriter(l)}
	p.format = p.valueCode
	p.awaits = mayAwait().MatchString(p.code)
	p.bindDefinitions()
	var sections []string
	for _, node := range language.NodeNames(p.Problem) {
		sections = append(sections, p.supplyNode(node)...)
	}
	calls := p.calls()
	body := strings.Join(append(p.setUp, calls...), "\n")

	// In a function, the names of the objects cannot clash with the file's own.
	head := "function tryIt() {\n  "
	if strings.Contains(body, "await ") {
		head = "async " + head
	}
	sections = append(sections, head+strings.ReplaceAll(body, "\n", "\n  ")+"\n}\ntryIt();")
	if len(p.Files) > 1 {
		sections[0] = "// Paste this at the end of " + text.Line(p.host.Name) + ".\n" + sections[0]
	}
	return strings.Join(sections, "\n\n")
}

func (p *paster) need(statement string) {
	if !slices.Contains(p.setUp, statement) {
		p.setUp = append(p.setUp, statement)
	}
}

// declares reports whether a name can be used at the end of a file.
func declares(file language.File, name string) bool {
	const declaration = `(?m)^(export\s+(default\s+)?)?((async\s+)?function[\s*]+|class\s+)NAME\b|` +
		`^(import|(export\s+)?(const|let|var))\b[^=;]*\bNAME\b|^NAME\s*=`
	return matches(language.Code([]language.File{file}), declaration, name)
}

// bindDefinitions chooses the host, and gives a name there to each function and class that the calls need.
func (p *paster) bindDefinitions() {
	if len(p.Files) == 0 {
		return
	}
	fileOf := map[*problem.Function]language.File{}
	var needed []*problem.Function
	for _, step := range p.Calls {
		f := step.Call.Function
		if !f.IsMethod() && !slices.Contains(needed, f) {
			needed = append(needed, f)
			fileOf[f], _ = findDefinition(p.Problem, f, p.Files) // an error has kept the submission from running
			// What is used later tends to import what is used earlier.
			p.host = fileOf[f]
		}
	}
	for _, f := range needed {
		name := p.forms[f].name
		if f.Class == nil && p.bindOwner(f, fileOf[f]) {
			continue
		}
		if slices.Contains(reservedWords, name) {
			p.forms[f] = form{name: name + "_"}
			name += "_"
		}
		p.bind(name, fileOf[f])
	}
}

// bindOwner reports whether a function is a method of the class that the problem allows for that, and calls it so.
func (p *paster) bindOwner(f *problem.Function, file language.File) bool {
	class, name := p.Problem.Class, p.forms[f].name
	body := classBody(p.code, []string{class}, map[string]bool{})
	if class == "" || !matches(body, `\bNAME\s*[(=]`, name) {
		return false
	}
	p.bind(class, file)
	owner := class
	if !matches(body, `\bstatic\s+(async\s+)?NAME\b`, name) {
		owner = "my" + problem.PascalCase(class)
		p.need("const " + owner + " = new " + class + "();")
	}
	p.forms[f] = form{name: owner + "." + name}
	return true
}

// bind takes a name from what a file exports, unless the host has that name already.
func (p *paster) bind(name string, file language.File) {
	if declares(p.host, name) {
		return
	}
	relative, err := filepath.Rel(filepath.Dir(p.host.Name), file.Name)
	if err != nil {
		return
	}
	exports := fmt.Sprintf("await import(%s)", value.AppendJSON(nil, "./"+filepath.ToSlash(relative)))
	if file.Name == p.host.Name && moduleSyntax().Match(file.Data) {
		exports = "await import(import.meta.url)"
	} else if file.Name == p.host.Name {
		p.need(fmt.Sprintf("const %s = module.exports.%[1]s ?? module.exports;", name))
		return
	}
	p.need(fmt.Sprintf("const fileOf%s = %s;", name, exports))
	p.need(fmt.Sprintf("const %s = fileOf%[1]s.%[1]s ?? fileOf%[1]s.default.%[1]s ?? fileOf%[1]s.default;", name))
}

// supplyNode returns the definition of a node if the submission has none, and else makes sure that the host has it.
func (p *paster) supplyNode(node string) []string {
	defines := func(f language.File) bool { return !isTest(f) && declares(f, node) }
	if i := slices.IndexFunc(p.Files, defines); i >= 0 {
		p.bind(node, p.Files[i])
		return nil
	}
	if len(p.Files) > 1 {
		return []string{nodeFunctions[node] + "\nglobalThis." + node + " = " + node + ";"}
	}
	return []string{nodeFunctions[node]}
}

func (p *paster) valueCode(t value.Type, v value.Value) string {
	coding := style
	coding.Node = p.nodeCode
	v = language.FlattenLargeNodes(t, v, func(t value.Type, items value.List) string {
		values := style.Format(value.Type{Kind: value.KindList, Args: t.Args}, items, math.MaxInt32)
		if t.Kind == value.KindLinked {
			p.need(fmt.Sprintf(listBuilder, p.nodeCode(t, "val", "next")))
			return "makeList(" + values + ")"
		}
		p.need(fmt.Sprintf(treeBuilder, p.nodeCode(t, "val", "null", "null")))
		return "makeTree(" + values + ")"
	})
	return coding.Format(t, v, math.MaxInt32)
}

// nodeCode writes one node, in a way that the class which the submission works with can take.
func (p *paster) nodeCode(t value.Type, parts ...string) string {
	if len(parts) == 0 {
		return "null"
	}
	class, fields := language.NodeOf(t)
	if !matches(p.code, `\b(class|function|const|let|var)\s+NAME\b`, class) {
		for len(parts) > 1 && parts[len(parts)-1] == "null" {
			parts = parts[:len(parts)-1]
		}
		return "new " + class + "(" + strings.Join(parts, ", ") + ")"
	}
	usualParams := `\([^,)]*,\s*` + strings.Join(fields[1:], `\b[^,)]*,\s*`) + `\b`
	own := classBody(p.code, []string{class}, map[string]bool{})
	if matches(own, `constructor\s*`+usualParams, "") || matches(p.code, `function\s+NAME\s*`+usualParams, class) {
		return "new " + class + "(" + strings.Join(parts, ", ") + ")"
	}
	p.need(nodeMaker)
	named := make([]string, len(fields))
	for i, field := range fields {
		named[i] = field + ": " + parts[i]
	}
	return "newNode(" + class + ", { " + strings.Join(named, ", ") + " })"
}

// calls writes the steps, and prints what the last of them gives.
func (p *paster) calls() (lines []string) {
	for _, step := range p.Calls[:len(p.Calls)-1] {
		if step.Raises == nil {
			lines = append(lines, p.statement(step.Call))
		} else {
			lines = append(lines, "try { "+p.statement(step.Call)+" } catch {} // it should throw")
		}
	}
	taken := slices.Concat(p.TakenNames(), reservedWords, usedNames)
	last, variables := language.NameChangedArguments(p.Calls[len(p.Calls)-1], taken)
	for _, variable := range variables {
		lines = append(lines, "const "+variable.Name+" = "+p.format(variable.Type, variable.Value)+";")
	}
	switch f := last.Call.Function; {
	case f.Returns.Kind == value.KindVoid || f.IsConstructor():
		lines = append(lines, p.statement(last.Call))
	case f.Returns.Kind == value.KindIterable:
		lines = append(lines, fmt.Sprintf(itemPrinter, p.expression(last.Call), language.PastedItems(last)))
	default:
		lines = append(lines, printing(f.Returns, p.expression(last.Call)))
	}
	for _, variable := range variables {
		lines = append(lines, printing(variable.Type, variable.Name))
	}
	return lines
}

// printing returns the statement that prints a value. console.log would leave out what is nested deeply.
func printing(t value.Type, code string) string {
	if len(t.Args) == 0 && t.Kind != value.KindString {
		return "console.log(" + code + ");"
	}
	return "console.dir(" + code + ", { depth: null });"
}
