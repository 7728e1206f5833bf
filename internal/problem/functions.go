package problem

import (
	"maps"
	"regexp"
	"slices"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

var identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

// readName reads a name that drivers write into source code.
func readName(n yamlnode.Node) string {
	name := n.String()
	if n.Exists() && !identifier.MatchString(name) {
		n.Expected("a name of letters, digits and _")
	}
	return name
}

func readType(n yamlnode.Node) value.Type {
	if !n.Exists() {
		return value.Type{}
	}
	t, err := value.ParseType(n.Scalar("a type such as list<int>"))
	if err != nil {
		n.Failf("%v", err)
	}
	return t
}

func (l *loader) readFunctions() {
	l.Class = readName(l.spec.Get("class"))
	for _, n := range l.spec.Get("functions").List() {
		fields := n.Fields("name", "params", "returns", "raises", "where")
		f := &Function{
			Name:    readName(fields.Need("name")),
			Returns: readType(fields.Get("returns")),
			Raises:  fields.Get("raises").Bool(),
		}
		if l.function(f.Name) != nil {
			n.Failf("the function %s is declared twice", f.Name)
		}
		for _, n := range fields.Get("params").List() {
			f.Params = append(f.Params, readParam(f, n))
		}
		f.Where = readConditions(f, fields.Get("where"))
		l.Functions = append(l.Functions, f)
	}
	if l.spec.Has("functions") && len(l.Functions) == 0 {
		l.spec.Get("functions").Failf("the list of functions is empty; leave it out in a standard-input problem")
	}
	for _, entry := range l.spec.Get("translations").Entries() {
		l.Translations = append(l.Translations, l.readTranslation(entry))
	}
}

func readParam(f *Function, n yamlnode.Node) Param {
	// YAML splits {type: map<K,V>} at the comma, so the type's own error comes first.
	for _, entry := range n.Entries() {
		if entry.Key.String() == "type" {
			readType(entry.Value)
		}
	}
	fields := bounds.Fields(n, "name", "type", "default")
	param := Param{
		Name:       readName(fields.Need("name")),
		Type:       readType(fields.Need("type")),
		HasDefault: fields.Has("default"),
	}
	switch {
	case n.Err() != nil:
	case f.Param(param.Name) != nil:
		n.Failf("the parameter %s is declared twice", param.Name)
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

func (p *Problem) function(name string) *Function {
	if i := slices.IndexFunc(p.Functions, func(f *Function) bool { return f.Name == name }); i >= 0 {
		return p.Functions[i]
	}
	return nil
}

func (p *Problem) functionNames() (names []string) {
	for _, f := range p.Functions {
		names = append(names, f.Name)
	}
	return names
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
	known := l.functionNames()
	for _, f := range l.Functions {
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
	for _, f := range l.Functions {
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
	for _, c := range l.Cases {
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
