package problem

import (
	"cmp"
	"slices"
)

// Translation is the problem in another human language. Its maps are keyed by the spec's own words.
type Translation struct {
	Language, Title, Statement string
	Names, Messages            map[string]string
}

// Name returns a function's or parameter's name in this language.
func (t Translation) Name(name string) string { return cmp.Or(t.Names[name], name) }

// Vocabularies returns the spec's own language, and then each translation.
func (p *Problem) Vocabularies() []Translation {
	return append([]Translation{{Title: p.Title, Statement: p.Statement}}, p.Translations...)
}

// Names returns every name under which a function, a method or a class is accepted, its own first.
// In a problem with classes, nodes or records, that is every spelling of a function or a method.
func (p *Problem) Names(f *Function) []string {
	var names []string
	for _, vocabulary := range p.Vocabularies() {
		spellings := []string{vocabulary.Name(f.Name)}
		if p.acceptsEverySpelling() && !f.IsConstructor() {
			spellings = Spellings(spellings[0])
		}
		for _, name := range spellings {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// MessageMatches reports whether got is the message want in any of the problem's languages.
func (p *Problem) MessageMatches(want, got string) bool {
	return slices.ContainsFunc(p.Vocabularies(), func(t Translation) bool {
		return got == cmp.Or(t.Messages[want], want)
	})
}

// Function returns a function as this language names it.
func (t Translation) Function(f *Function) *Function {
	translated := *f
	translated.Name = t.Name(f.Name)
	translated.Params = slices.Clone(f.Params)
	for i, param := range f.Params {
		translated.Params[i].Name = t.Name(param.Name)
	}
	return &translated
}

// Call returns a call as this language writes it.
func (t Translation) Call(c *Call) *Call {
	translated := &Call{Function: t.Function(c.Function), Args: c.Args, Object: c.Object, Makes: c.Makes}
	for _, keyword := range c.Keywords {
		translated.Keywords = append(translated.Keywords, Keyword{t.Name(keyword.Name), keyword.Value})
	}
	return translated
}

// Raises returns an expected error with its message in this language.
func (t Translation) Raises(r *Raises) *Raises {
	if r.Message == nil {
		return r
	}
	return &Raises{r.Type, new(cmp.Or(t.Messages[*r.Message], *r.Message))}
}
