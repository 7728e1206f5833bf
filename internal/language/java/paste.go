package java

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
)

// paste writes a class with a main that makes the calls. It is empty if a list or a tree is too large to be code.
func paste(l language.Listing) string {
	for _, step := range l.Calls {
		if !value.CanCode(value.List(step.Call.Arguments())) {
			return ""
		}
	}
	w := newWriter(l)
	w.mustRun = true
	w.notation = w.withoutImports()
	if importsUtil(l.Files) {
		w.notation = w.withImported("java.util", w.outline)
	}
	nodes := w.addLackingNodes()
	var lines []string
	for _, step := range w.Calls[:len(w.Calls)-1] {
		lines = append(lines, w.earlierStep(step))
	}
	lines = append(lines, w.lastStep(w.Calls[len(w.Calls)-1].Call)...)
	for _, c := range w.receivers {
		lines = slices.Insert(lines, 0, fmt.Sprintf("var %s = %s();", receiverName(c), w.creation(c, "")))
	}
	main := fmt.Sprintf("public static void main(%s[] %s) throws Throwable {\n%s\n}",
		w.library("String"), w.freeName("args"), indent(strings.Join(lines, "\n")))
	members := []string{main}
	for _, name := range slices.Sorted(maps.Keys(w.helpers)) {
		members = append(members, w.helpers[name])
	}
	name := w.freeName("Replay")
	classes := append([]string{fmt.Sprintf("class %s {\n%s\n}", name, indent(strings.Join(members, "\n\n")))}, nodes...)
	if w.inside != nil {
		for i := range classes {
			classes[i] = "static " + classes[i]
		}
	}
	return withoutEscapes(language.Comment("//", w.instructions(name))) + strings.Join(classes, "\n\n")
}

var lineStart = lazy.Regexp(`(?m)^(.)`)

func indent(code string) string { return lineStart().ReplaceAllString(code, "    $1") }

var utilImport = lazy.Regexp(`\bimport\s+java\.util\.\*`)

// importsUtil reports whether java.util is imported in whichever file the code goes into.
func importsUtil(files []language.File) bool {
	return !slices.ContainsFunc(files, func(f language.File) bool {
		return !utilImport().MatchString(language.Code([]language.File{f}))
	})
}

// withImported returns the notation for a file that imports a package, but has some classes of its own.
func (n notation) withImported(home string, own outline) notation {
	n.hidden = slices.DeleteFunc(slices.Clone(n.hidden), func(name string) bool {
		return libraryClasses[name] == home && own.find(name) == nil
	})
	return n
}

// freeName returns a name that no class and no object has.
func (w *writer) freeName(name string) string {
	isMade := func(step *problem.Case) bool { return string(step.Call.Makes) == name }
	for w.outline.find(name) != nil || slices.ContainsFunc(w.Calls, isMade) {
		name += "_"
	}
	return name
}

var longWord = lazy.Regexp(`\b[lL]ong\b`)

// addLackingNodes returns the nodes that the judge supplies to the submission, and adds them to its outline.
func (w *writer) addLackingNodes() (classes []string) {
	// The judge gives an int to code that does not compile with a long, which is likely if it never names one.
	isLong := func(step *problem.Case) bool { return hasLong(value.List(step.Call.Arguments())) }
	needsLong := longWord().MatchString(language.Code(w.Files)) || slices.ContainsFunc(w.Calls, isLong)
	narrow := nodesFitInt(w.Problem) || !needsLong
	for _, kind := range nodeKinds {
		if len(w.nodes[kind]) == 0 || w.outline.find(nodeNames[kind]) != nil {
			continue
		}
		n := w.notation
		n.marksRecords = true
		source := markedRecord().ReplaceAllStringFunc(n.nodeClass(kind, narrow), func(marked string) string {
			return w.erased(javaType{name: strings.Trim(marked, "«»")})
		})
		classes = append(classes, source)
		w.outline = append(w.outline, readOutline([]language.File{{Data: []byte(source)}})...)
	}
	return classes
}

var markedRecord = lazy.Regexp(`«.*?»`)

// earlierStep writes a step that must not stop the run, even if it ends in an error.
func (w *writer) earlierStep(step *problem.Case) string {
	callee := w.callee(step.Call)
	args := w.arguments(step.Call, callee)
	if step.Raises == nil || callee.isField {
		return w.statement(step.Call, callee, args)
	}
	code := w.expression(step.Call, callee, args)
	return fmt.Sprintf("try { %s; } catch (Throwable %s) { }", code, w.freeName("expected"))
}

// lastStep writes a call, and prints its result and the arguments that it should change.
func (w *writer) lastStep(call *problem.Call) (lines []string) {
	f := call.Function
	callee := w.callee(call)
	args := w.arguments(call, callee)
	var changes []string
	for i, param := range f.Params {
		if !param.Changed || args[i] == "null" {
			continue
		}
		name := w.freeName(identifier(w.Words.Name(param.Name)))
		lines = append(lines, fmt.Sprintf("%s %s = %s;", w.localType(callee.paramType(i)), name, args[i]))
		changes = append(changes, w.printing(param.Type, callee.paramType(i), name))
		args[i] = name
	}
	if f.Returns.Kind == value.KindVoid || f.IsConstructor() || callee.result.name == "void" {
		lines = append(lines, w.expression(call, callee, args)+";")
	} else {
		lines = append(lines, w.printing(f.Returns, callee.result, w.expression(call, callee, args)))
	}
	return append(lines, changes...)
}

// localType writes the type of a variable, or var where that has the type variable of a method in it.
func (w *writer) localType(t javaType) string {
	var isKnown func(t javaType) bool
	isKnown = func(t javaType) bool {
		isUnknown := func(arg javaType) bool { return !isKnown(arg) }
		return (isHolder(t.name) || libraryClasses[t.name] != "" || w.outline.find(t.name) != nil) &&
			!slices.ContainsFunc(t.args, isUnknown)
	}
	if isKnown(t) {
		return w.written(t)
	}
	return "var"
}

// instructions says where the code goes, and how a class of it is run.
func (w *writer) instructions(name string) string {
	host := cmp.Or(w.inside, w.first, &class{})
	var files []string
	modules := language.SuppliedFiles(w.Problem, ".java")
	for _, file := range slices.Concat(ownFiles(language.Job{Files: w.Files}), modules) {
		if !slices.Contains(files, file.Name) {
			files = append(files, file.Name)
		}
	}
	if len(files) == 0 {
		return "Paste this at the end of your file, and run the class " + name + "."
	}
	isOwn := slices.ContainsFunc(w.Files, func(f language.File) bool { return f.Name == host.file })
	if !isOwn {
		host = cmp.Or(w.outline.firstIn(files[0]), &class{file: files[0]})
	}
	where := "Paste this at the end of " + host.file
	if w.inside != nil {
		where = fmt.Sprintf("Paste this into %s, just before the } that ends the class %s", host.file, host.name)
		name = host.name + "$" + name
	}
	if host.packageName != "" {
		name = host.packageName + "." + name
	}
	// The judge lets a public class be in a file of any name, and javac does not.
	for _, c := range w.outline {
		i := slices.Index(files, c.file)
		if i >= 0 && c.outer == nil && c.is("public") && path.Base(c.file) != c.name+".java" {
			files[i] = path.Join(path.Dir(c.file), c.name+".java")
			where += fmt.Sprintf(", rename %s to %s", c.file, files[i])
		}
	}
	for i := range files {
		files[i] = shellWord(files[i])
	}
	return fmt.Sprintf("%s, and run:\njavac -d out %s && java -ea -cp out %s",
		where, strings.Join(files, " "), shellWord(name))
}

// firstIn returns the first class of a file, or nil.
func (o outline) firstIn(file string) *class {
	i := slices.IndexFunc(o, func(c *class) bool { return c.file == file })
	if i < 0 {
		return nil
	}
	return o[i]
}

var plainWord = lazy.Regexp(`^[\pL\pN_./-]+$`)

// shellWord keeps a name from meaning anything else to a shell or to javac.
func shellWord(name string) string {
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") {
		name = "./" + name
	}
	if plainWord().MatchString(name) {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}
