package cpp

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
)

// definition is a class, or another name for a type, as a scan shows it.
type definition struct {
	name string
	// namespace is as in a scope.
	namespace string
	// isConditional says that it stands within an #if, so the compiler may never see it.
	isConditional bool
	// parameters has those of a template.
	parameters []templateParameter
	// bases has every name in its list of base classes.
	bases []string
	// fields has all of them in order, and publicFields those that are under public:.
	fields, publicFields []string
	// isPrivateHere says what holds at the place that the scan has reached.
	isPrivateHere bool
	// aliases has the tokens of each type that it gives a name to, as in `using value_type = T`.
	aliases map[string][]string
}

type templateParameter struct {
	name               string
	isType, hasDefault bool
}

// unnamed stands for a namespace that has no name.
const unnamed = "::(unnamed)"

// fullName is how code outside any namespace refers to it.
func (d *definition) fullName() string {
	return strings.ReplaceAll(d.namespace, unnamed, "") + "::" + d.name
}

func (d *definition) isGeneric() bool { return d != nil && len(d.parameters) > 0 }

func texts(tokens []token) []string {
	var words []string
	for _, t := range tokens {
		if t.text[0] != '#' {
			words = append(words, t.text)
		}
	}
	return words
}

// enter returns the scope that a brace opens after some tokens, and notes the class that they define.
func (s *source) enter(outer scope, head []token, isConditional bool) scope {
	inner := scope{kind: opened(head), namespace: outer.namespace}
	if inner.kind == inBody || outer.kind != inNamespace {
		return inner
	}
	words := texts(head)
	if inner.kind == inClass {
		inner.class = readClassHead(words)
		if inner.class != nil {
			inner.class.namespace = outer.namespace
			inner.class.isConditional = isConditional
			s.definitions = append(s.definitions, inner.class)
		}
		return inner
	}
	keyword := slices.Index(words, "namespace")
	switch {
	case keyword == len(words)-1:
		inner.namespace += unnamed
	case keyword >= 0:
		inner.namespace += "::" + strings.Join(words[keyword+1:], "")
	}
	return inner
}

var (
	classKeywords = []string{"class", "struct", "union"}
	// valueTypes start a template's parameter that is no type.
	valueTypes = strings.Fields("int long short unsigned bool char auto size_t")
)

// readClassHead reads `template <class T> class Stack : public Base<T>`. It returns nil if that defines no new name.
func readClassHead(words []string) *definition {
	d := &definition{aliases: map[string][]string{}}
	keyword := slices.Index(words, "template")
	if keyword >= 0 {
		var parameters [][]string
		parameters, words = splitBrackets(words[keyword+1:])
		for _, parameter := range parameters {
			d.parameters = append(d.parameters, readTemplateParameter(parameter))
		}
	}
	colon := slices.Index(words, ":")
	if colon >= 0 {
		d.bases = words[colon+1:]
		words = words[:colon]
	}
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "final" })
	n := len(words)
	if n < 2 || !isName(words[n-1]) || words[n-2] == "::" || slices.Contains(classKeywords, words[n-1]) {
		return nil
	}
	d.name = words[n-1]
	d.isPrivateHere = slices.Contains(words, "class")
	return d
}

func readTemplateParameter(words []string) templateParameter {
	isPack := slices.Contains(words, ".")
	parameter := templateParameter{hasDefault: slices.Contains(words, "=") || isPack}
	words = withoutDefault(words)
	parameter.isType = !slices.ContainsFunc(words, func(word string) bool { return slices.Contains(valueTypes, word) })
	if len(words) > 0 {
		parameter.name = words[len(words)-1]
	}
	return parameter
}

// splitBrackets splits what is within the bracket that opens some tokens at its commas. It also returns what follows.
func splitBrackets(words []string) (parts [][]string, rest []string) {
	depth := 0
	start := 1
	for i, word := range words {
		switch word {
		case "<", "(", "{", "[":
			depth++
		case ">", ")", "}", "]":
			depth--
		}
		endsPart := depth <= 0 || depth == 1 && word == ","
		if endsPart && i > start {
			parts = append(parts, words[start:i])
		}
		if depth <= 0 {
			return parts, words[i+1:]
		}
		if endsPart {
			start = i + 1
		}
	}
	return parts, nil
}

// noteName notes a token outside any function if it names a field or an alias. Its statement begins at start.
func (s *source) noteName(tokens []token, start, at int, outer scope, isConditional bool) {
	const longestStatement = 200 // in tokens
	name := tokens[at].text
	if outer.class != nil && slices.Contains([]string{"public", "protected", "private"}, name) {
		outer.class.isPrivateHere = name != "public"
	}
	if at+1 == len(tokens) || !isName(name) || !slices.Contains([]string{";", ",", "=", "{", "["}, tokens[at+1].text) {
		return
	}
	before := texts(tokens[max(start, at-longestStatement):at])
	var meaning []string
	switch {
	case slices.Contains(before, "typedef") && tokens[at+1].text == ";":
		meaning = before[slices.Index(before, "typedef")+1:]
	case len(before) > 0 && before[len(before)-1] == "using":
		meaning = texts(tokens[at+2 : min(len(tokens), at+longestStatement)])
		meaning = meaning[:max(0, slices.Index(meaning, ";"))]
	case outer.kind == inNamespace && at > 0 && tokens[at-1].text == "}" && tokens[at+1].text == ";":
		meaning = []string{"struct"} // as in `typedef struct { … } Point;`
	case outer.class != nil:
		outer.class.fields = append(outer.class.fields, name)
		if !outer.class.isPrivateHere {
			outer.class.publicFields = append(outer.class.publicFields, name)
		}
	}
	// `typedef struct Node Node;` only declares it.
	if len(meaning) == 0 || meaning[len(meaning)-1] == name {
		return
	}
	if outer.class != nil {
		outer.class.aliases[name] = meaning
	} else if outer.kind == inNamespace && !slices.Contains(before, "template") {
		alias := &definition{name: name, namespace: outer.namespace, isConditional: isConditional, bases: meaning}
		s.definitions = append(s.definitions, alias)
	}
}

// definitionOf returns the class or the alias with one of some names, and its file. The student's tests come last.
func (all sources) definitionOf(names ...string) (*definition, *source) {
	isTest := func(s *source) bool { return language.IsTest(s.File) }
	isNoTest := func(s *source) bool { return !isTest(s) }
	for _, s := range slices.Concat(all.filter(isNoTest), all.filter(isTest)) {
		for _, d := range s.definitions {
			if slices.Contains(names, d.name) {
				return d, s
			}
		}
	}
	return nil, nil
}

// family returns a class and those that it inherits from.
func (all sources) family(d *definition) []*definition {
	if d == nil {
		return nil
	}
	family := []*definition{d}
	for i := 0; i < len(family); i++ {
		for _, name := range family[i].bases {
			base, _ := all.definitionOf(name)
			if base != nil && !slices.Contains(family, base) {
				family = append(family, base)
			}
		}
	}
	return family
}

// hasBody reports whether a method is defined, in its class or outside it. One with `= 0` or `= default` needs no more.
func (all sources) hasBody(method declaration) bool {
	_, params := method.parts()
	defines := func(other declaration) bool {
		result, otherParams := other.parts()
		isOfClass := slices.Contains(result, method.owner.name) && slices.Contains(result, "::")
		isDefined := other.isDefined || slices.Contains(other.suffix, "=")
		return isDefined && isOfClass && len(otherParams) == len(params)
	}
	isInside := method.isDefined || slices.Contains(method.suffix, "=")
	return isInside || slices.ContainsFunc(all.declarationsOf(method.name), defines)
}

// methodsOf returns the methods and the constructors of a class, with those that it inherits.
func (all sources) methodsOf(class *definition) (methods []declaration) {
	for _, owner := range all.family(class) {
		for _, s := range all {
			for _, d := range s.declarations {
				if d.owner == owner && d.isCall {
					methods = append(methods, d)
				}
			}
		}
	}
	return methods
}
