package python

import (
	"slices"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// request is [index of the function, class, [[name, keywords], …], args, the keywords' values, the marker,
// [[name, index among all the arguments], …] for the changed ones].
func request(p *problem.Problem, script language.Script) []byte {
	call := script.Calls[0]
	var spellings, values value.List
	for _, vocabulary := range p.Vocabularies() {
		var keywords value.List
		for _, keyword := range call.Keywords {
			keywords = append(keywords, vocabulary.Name(keyword.Name))
		}
		spellings = append(spellings, value.List{vocabulary.Name(call.Function.Name), keywords})
	}
	for _, keyword := range call.Keywords {
		values = append(values, keyword.Value)
	}
	passed := call.Function.ParamNames()[:len(call.Args)]
	for _, keyword := range call.Keywords {
		passed = append(passed, keyword.Name)
	}
	var changed value.List
	for i, name := range passed {
		if call.Function.Param(name).Changed {
			changed = append(changed, value.List{name, int64(i)})
		}
	}
	index := int64(slices.Index(p.Functions, call.Function))
	return value.Tagged.Append(nil, value.List{
		index, p.Class, spellings, value.List(call.Args), values, language.Marker(call.Function), changed,
	})
}
