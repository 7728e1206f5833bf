package problem

import (
	"maps"
	"slices"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

var identifier = lazy.Regexp(`^[\pL_][\pL\d_]*$`)

// readName reads a name that drivers write into source code.
func readName(n yamlnode.Node) string {
	name := n.String()
	if n.Exists() && !identifier().MatchString(name) {
		n.Expected("a name of letters, digits and _")
	}
	return name
}

func (l *loader) readType(n yamlnode.Node) value.Type {
	if !n.Exists() {
		return value.Type{}
	}
	t, err := value.ParseType(n.Scalar("a type such as list<int>"), l.namedTypes()...)
	if err != nil {
		n.Failf("%v", err)
	}
	return t
}

func (l *loader) readFunctions() {
	l.Class = readName(l.spec.Get("class"))
	l.readRecords()
	l.declareClasses()
	for _, n := range l.spec.Get("functions").List() {
		f := l.readFunction(n, nil)
		if l.function(f.Name) != nil {
			n.Failf("the function %s is declared twice", f.Name)
		}
		l.Functions = append(l.Functions, f)
	}
	if l.acceptsEverySpelling() {
		names := l.functionNames()
		for i, n := range l.spec.Get("functions").List() {
			checkSpelling(n, names[i], names[:i])
		}
	}
	l.readClasses()
	if l.spec.Has("functions") && len(l.Functions) == 0 {
		l.spec.Get("functions").Failf("the list of functions is empty; leave it out in a standard-input problem")
	}
	for _, entry := range l.spec.Get("translations").Entries() {
		l.Translations = append(l.Translations, l.readTranslation(entry))
	}
}

// readFunction reads a function, or a method if it has a class.
func (l *loader) readFunction(n yamlnode.Node, class *Class) *Function {
	fields := n.Fields("name", "params", "returns", "raises", "where")
	f := &Function{Name: readName(fields.Need("name")), Class: class, Returns: l.readType(fields.Get("returns"))}
	if f.Returns.Has(value.KindObject) && f.Returns.Kind != value.KindObject {
		fields.Get("returns").Failf("an object can only be the whole of a result, and not a part of %s", f.Returns)
	}
	l.readSignature(f, fields)
	return f
}

// readSignature reads what functions, methods and constructors have in common.
func (l *loader) readSignature(f *Function, fields yamlnode.Fields) {
	f.Raises = fields.Get("raises").Bool()
	for _, n := range fields.Get("params").List() {
		f.Params = append(f.Params, l.readParam(f, n))
	}
	f.Where = readConditions(f, fields.Get("where"))
}

func (l *loader) readParam(f *Function, n yamlnode.Node) Param {
	// YAML splits {type: map<K,V>} at the comma, so the type's own error comes first.
	for _, entry := range n.Entries() {
		if entry.Key.String() == "type" {
			l.readType(entry.Value)
		}
	}
	fields := bounds.Fields(n, "name", "type", "default")
	param := Param{
		Name:       readName(fields.Need("name")),
		Type:       l.readType(fields.Need("type")),
		HasDefault: fields.Has("default"),
	}
	switch {
	case n.Err() != nil:
	case f.Param(param.Name) != nil:
		n.Failf("the parameter %s is declared twice", param.Name)
	case param.Type.Kind == value.KindIterable:
		n.Failf("only a result can be an iterable; write list<T> or sequence<T> for a parameter")
	case param.HasDefault && param.Type.Has(value.KindObject) && !fields.Get("default").IsNull():
		n.Failf("%s takes an object, so its only default can be null", param.Name)
	case param.HasDefault:
		param.Default = value.FromYAML(param.Type, fields.Get("default"))
	case len(f.Params) > 0 && f.Params[len(f.Params)-1].HasDefault:
		n.Failf("%s needs a default, since the parameter before it has one", param.Name)
	}
	if n.Err() == nil {
		param.Bounds = bounds.Read(param.Type, fields)
	}
	if breach := param.Bounds.Breach(param.Type, param.Default, "the default"); breach != "" {
		fields.Get("default").Failf("%s", breach)
	}
	return param
}

func (p *Problem) function(name string) *Function { return findFunction(p.Functions, name) }

func (p *Problem) functionNames() []string { return namesOf(p.Functions) }

func namesOf(functions []*Function) (names []string) {
	for _, f := range functions {
		names = append(names, f.Name)
	}
	return names
}

func findFunction(functions []*Function, name string) *Function {
	i := slices.IndexFunc(functions, func(f *Function) bool { return f.Name == name })
	if i < 0 {
		return nil
	}
	return functions[i]
}

func translationFields(n yamlnode.Node) yamlnode.Fields {
	return n.Fields("title", "statement", "names", "messages")
}

func (l *loader) readTranslation(entry yamlnode.Entry) Translation {
	fields := translationFields(entry.Value)
	t := Translation{
		Language:  entry.Key.String(),
		Title:     fields.Get("title").String(),
		Statement: fields.Get("statement").String(),
		Names:     map[string]string{},
		Messages:  map[string]string{},
	}
	known := namesOf(l.Callables())
	for _, f := range l.Callables() {
		known = append(known, f.ParamNames()...)
	}
	for _, pair := range fields.Get("names").Entries() {
		name := pair.Key.String()
		if !slices.Contains(known, name) {
			pair.Key.Failf("no function or parameter is called %q%s", name, text.Suggest(name, known))
		}
		t.Names[name] = readName(pair.Value)
	}
	distinct := func(names []string) {
		for i, name := range names {
			sameName := func(other string) bool { return t.Name(other) == t.Name(name) }
			if j := slices.IndexFunc(names[:i], sameName); j >= 0 {
				fields.Get("names").Failf("%s and %s would both be called %s", names[j], name, t.Name(name))
			}
		}
	}
	distinct(l.functionNames())
	for _, class := range l.Classes {
		distinct(namesOf(class.Methods))
	}
	for _, f := range l.Callables() {
		distinct(f.ParamNames())
	}
	for _, pair := range fields.Get("messages").Entries() {
		t.Messages[pair.Key.String()] = pair.Value.String()
	}
	return t
}

// checkTranslatedMessages catches a misspelt message, which would fail the
// students who write in that language. One that resembles no case's message
// may be for cases that this copy of the course lacks.
func (l *loader) checkTranslatedMessages() {
	used := map[string]bool{}
	for _, c := range l.AllCalls() {
		if c.Raises != nil && c.Raises.Message != nil {
			used[*c.Raises.Message] = true
		}
	}
	for _, entry := range l.spec.Get("translations").Entries() {
		pairs := translationFields(entry.Value).Get("messages").Entries()
		untranslated := maps.Clone(used)
		for _, pair := range pairs {
			delete(untranslated, pair.Key.String())
		}
		for _, pair := range pairs {
			message := pair.Key.String()
			nearest, likely := text.Nearest(message, slices.Sorted(maps.Keys(untranslated)))
			if likely && !used[message] {
				pair.Key.Failf("no case has the message %q; did you mean %q?", message, nearest)
			}
		}
	}
}
