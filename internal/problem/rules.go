package problem

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// SourceRules has what a submission's source must not use, and what it must.
type SourceRules struct {
	Forbid, Require Features
}

// Features is a list of things that source can use, as the spec wrote them.
type Features struct {
	Names, Imports []string
	Constructs     []Construct
}

// IsEmpty reports whether the problem has no rule, so that its submissions need not be read.
func (r SourceRules) IsEmpty() bool { return r.Forbid.isEmpty() && r.Require.isEmpty() }

func (f Features) isEmpty() bool { return len(f.Names)+len(f.Imports)+len(f.Constructs) == 0 }

// Describe states the rules to a student, in a sentence for each of the two lists that has something.
func (r SourceRules) Describe() (sentences []string) {
	if !r.Forbid.isEmpty() {
		sentences = append(sentences, "You may not use: "+r.Forbid.describe()+".")
	}
	if !r.Require.isEmpty() {
		sentences = append(sentences, "You must use: "+r.Require.describe()+".")
	}
	return sentences
}

func (f Features) describe() string {
	var phrases []string
	for _, name := range f.Names {
		phrases = append(phrases, NamePhrase(name))
	}
	for _, name := range f.Imports {
		phrases = append(phrases, ImportPhrase(name))
	}
	for _, construct := range f.Constructs {
		phrases = append(phrases, construct.Phrase())
	}
	return strings.Join(phrases, ", ")
}

// NamePhrase is how a message speaks of an item under names.
func NamePhrase(name string) string { return "the name " + name }

// ImportPhrase is how a message speaks of an item under imports.
func ImportPhrase(name string) string { return "an import of " + name }

var (
	dottedName = lazy.Regexp(`^[\pL_$][\pL\pN_$]*((\.|::)[\pL_$][\pL\pN_$]*)*!?$`)
	modulePath = lazy.Regexp(`^[\pL\pN_@][\pL\pN_@+./:-]*(\.\*|::\*)?$`)
)

func (l *loader) readSourceRules() SourceRules {
	forbid := readFeatures(l.spec.Get("forbid"))
	require := readFeatures(l.spec.Get("require"))
	refuse := func(phrase string) {
		l.spec.Get("require").Failf("no submission can pass, since %s is both required and forbidden", phrase)
	}
	for _, name := range require.Names {
		if slices.Contains(forbid.Names, name) {
			refuse(NamePhrase(name))
		}
	}
	for _, name := range require.Imports {
		if slices.Contains(forbid.Imports, name) {
			refuse(ImportPhrase(name))
		}
	}
	for _, construct := range require.Constructs {
		if slices.ContainsFunc(forbid.Constructs, construct.Is) {
			refuse(construct.Phrase())
		}
	}
	return SourceRules{Forbid: forbid, Require: require}
}

func readFeatures(n yamlnode.Node) (features Features) {
	fields := n.Fields("names", "imports", "constructs")
	for _, item := range fields.Get("names").List() {
		name := item.String()
		if !dottedName().MatchString(name) {
			item.Expected("a name such as sorted, Arrays.sort or std::sort")
		}
		if slices.Contains(keywordConstructs, Construct(name)) {
			item.Failf("%s is a keyword and not a name; list it under constructs", name)
		}
		features.Names = append(features.Names, name)
	}
	for _, item := range fields.Get("imports").List() {
		if !modulePath().MatchString(item.String()) {
			item.Expected("a module, package or header, such as heapq, java.util.Arrays or string.h")
		}
		features.Imports = append(features.Imports, item.String())
	}
	for _, item := range fields.Get("constructs").List() {
		name := item.String()
		if Construct(name).Phrase() == "" {
			item.Failf("unknown construct %q%s", text.Clip(name, 60), text.Suggest(name, ConstructNames()))
		}
		features.Constructs = append(features.Constructs, Construct(name))
	}
	return features
}

// addSourceRules writes nothing for a problem that has no rule, whose fingerprint must stay as it was.
func (d *digest) addSourceRules(rules SourceRules) {
	add := func(label string, features Features) {
		for _, name := range features.Names {
			d.add(label, "name", name)
		}
		for _, name := range features.Imports {
			d.add(label, "import", name)
		}
		for _, construct := range features.Constructs {
			d.add(label, "construct", string(construct))
		}
	}
	add("forbid", rules.Forbid)
	add("require", rules.Require)
}
