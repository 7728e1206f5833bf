package java

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

const programStarter = `    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
%s    }
`

// withoutEscapes doubles the backslash of each \u, which Java reads even in a comment.
func withoutEscapes(comment string) string {
	return regexp.MustCompile(`\\+u`).ReplaceAllStringFunc(comment, func(escape string) string {
		if backslashes := len(escape) - 1; backslashes%2 == 1 {
			return `\` + escape
		}
		return escape
	})
}

// className is the problem's class, or else a name that hides none of the library's.
func className(p *problem.Problem) string {
	if p.Class != "" {
		return identifier(p.Class)
	}
	var name string
	for _, word := range language.IDWords(p) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	if name[0] <= '9' {
		return "Solution" + name
	}
	return name + "Solution"
}

// forbidsPackage reports whether a line that imports all of a package would break the problem's rules.
func forbidsPackage(p *problem.Problem, name string) bool {
	banned := p.SourceRules.Forbid.Imports
	return slices.Contains(banned, name) || slices.Contains(banned, name+".*")
}

func starter(p *problem.Problem, words problem.Translation) language.File {
	n := newNotation(p, words)
	var imports string
	if !forbidsPackage(p, "java.util") {
		imports = "import java.util.*;\n"
	}
	if p.Uses(value.KindBigInt) && !slices.Contains(n.hidden, "BigInteger") {
		imports = "import java.math.BigInteger;\n" + imports
	}
	var methods []string
	if !p.HasCalls() {
		imports = "import java.io.*;\n" + imports
		task := withoutEscapes(language.Comment("        //", language.MainTask(p, ".java")))
		methods = append(methods, fmt.Sprintf(programStarter, task))
	}
	for _, f := range p.Functions {
		methods = append(methods, n.unwritten(p, f))
	}
	// The first class is public, and gives the file its name.
	var names, classes []string
	addClass := func(name string, members []string) {
		names = append(names, name)
		classes = append(classes, fmt.Sprintf("class %s {\n%s}\n", name, strings.Join(members, "\n")))
	}
	supplied := readOutline(language.SuppliedFiles(p, ".java"))
	for _, class := range p.Classes {
		name := n.typeName(class.Type())
		if supplied.find(name) == nil {
			addClass(name, n.unwrittenMembers(p, class))
		}
	}
	if len(methods) > 0 || len(classes) == 0 {
		addClass(className(p), methods)
	}
	classes[0] = "public " + classes[0]
	for _, record := range p.Records {
		if supplied.find(identifier(record.Name)) == nil {
			classes = append(classes, n.recordClass(record)+"\n")
		}
	}
	preface := withoutEscapes(language.Comment("//", language.Preface(p, words)))
	code := preface + "\n" + imports + "\n" + n.nodesComment(p, supplied) + strings.Join(classes, "\n")
	return language.File{Name: names[0] + ".java", Data: []byte(code)}
}

// nodesComment shows the nodes that the judge supplies.
func (n notation) nodesComment(p *problem.Problem, supplied outline) (comment string) {
	for _, kind := range nodeKinds {
		if len(n.nodes[kind]) > 0 && supplied.find(nodeNames[kind]) == nil {
			class := n.nodeClass(kind, nodesFitInt(p))
			comment += language.Comment("//", "This class is supplied, unless you write your own:\n"+class) + "\n"
		}
	}
	return comment
}

func (n notation) unwrittenMembers(p *problem.Problem, class *problem.Class) []string {
	members := []string{n.unwritten(p, class.New)}
	for _, method := range class.Methods {
		members = append(members, n.unwritten(p, method))
	}
	return members
}

// unwritten writes a function, a method or a constructor for a student to fill in.
func (n notation) unwritten(p *problem.Problem, f *problem.Function) string {
	f = n.asInStarter(p, f)
	var body string
	// A tuple is a List<Object>, which does not say what it holds.
	hasTuple := func(param problem.Param) bool { return param.Type.Has(value.KindTuple) }
	if f.Returns.Has(value.KindTuple) || slices.ContainsFunc(f.Params, hasTuple) {
		body = language.Comment("        //", language.Contract(f))
	}
	if !f.IsConstructor() {
		body += fmt.Sprintf("        throw new UnsupportedOperationException(%q);\n", language.Unwritten)
	}
	return fmt.Sprintf("    %s {\n%s    }\n", n.signature(f), body)
}

// asInStarter returns a function with the names that a starter gives it and its parameters.
func (n notation) asInStarter(p *problem.Problem, f *problem.Function) *problem.Function {
	named := language.AvoidReserved(n.words.Function(f), keywords)
	named.Name = language.UsualName(p, n.words, f, problem.CamelCase)
	return named
}

// recordClass writes a record as a plain class, since Java 11 has no records of its own.
func (n notation) recordClass(record value.Type) string {
	var fields, assignments string
	var params []string
	for i, name := range record.Fields {
		declaration := n.typeName(record.Args[i]) + " " + fieldName(name)
		fields += "    " + declaration + ";\n"
		params = append(params, declaration)
		assignments += fmt.Sprintf("        this.%s = %[1]s;\n", fieldName(name))
	}
	return fmt.Sprintf("class %s {\n%s\n    %[1]s(%[3]s) {\n%s    }\n}",
		identifier(record.Name), fields, strings.Join(params, ", "), assignments)
}

// declarations writes the nodes, the records and the classes of a problem in short, for its statement.
func declarations(p *problem.Problem, words problem.Translation) (all []string) {
	n := newNotation(p, words)
	for _, kind := range nodeKinds {
		if len(n.nodes[kind]) > 0 {
			class, val := n.nodeHead(kind, nodesFitInt(p))
			links := strings.Join(nodeLinks[kind], ", ")
			all = append(all, fmt.Sprintf("class %s { %s val; %[1]s %[3]s; }  // supplied", class, val, links))
		}
	}
	for _, record := range p.Records {
		var fields string
		for i, name := range record.Fields {
			fields += n.typeName(record.Args[i]) + " " + fieldName(name) + "; "
		}
		all = append(all, fmt.Sprintf("class %s { %s}", identifier(record.Name), fields))
	}
	for _, class := range p.Classes {
		var heads string
		for _, f := range append([]*problem.Function{class.New}, class.Methods...) {
			heads += "    " + n.signature(n.asInStarter(p, f)) + "\n"
		}
		all = append(all, fmt.Sprintf("class %s {\n%s}", n.typeName(class.Type()), heads))
	}
	return all
}
