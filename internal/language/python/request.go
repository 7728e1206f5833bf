package python

import (
	"slices"
	"strconv"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// request writes a script for judge_calls.py, in the Tagged dialect.
//
// The first line is [marker, most items, the class of the functions, the names to supply, whether it is one call of a
// function, [describe of each callee]]. Each call then has a line: the index of its callee, and after it [the object or
// null, the name of what it makes, the arguments, the index of the parameter for each of the last that has a keyword].
func request(p *problem.Problem, script language.Script) []byte {
	var callees []*problem.Function
	var lines []byte
	for _, call := range script.Calls {
		if !slices.Contains(callees, call.Function) {
			callees = append(callees, call.Function)
		}
		lines = strconv.AppendInt(lines, int64(slices.Index(callees, call.Function)), 10)
		lines = append(value.Tagged.Append(lines, callParts(call)), '\n')
	}
	var descriptions value.List
	for _, f := range callees {
		descriptions = append(descriptions, describe(p, f))
	}
	isPlainCall := len(script.Calls) == 1 && len(p.Classes) == 0
	header := value.AppendJSON(nil, value.List{
		script.Marker, int64(script.MostItems), p.Class, language.Strings(suppliedNames(p)), isPlainCall, descriptions,
	})
	return slices.Concat(header, []byte("\n"), lines)
}

func callParts(call *problem.Call) value.List {
	var object value.Value
	if call.Object != "" {
		object = call.Object
	}
	args := slices.Clone(call.Args)
	var byKeyword value.List
	for _, keyword := range call.Keywords {
		args = append(args, keyword.Value)
		byKeyword = append(byKeyword, int64(slices.Index(call.Function.ParamNames(), keyword.Name)))
	}
	return value.List{object, string(call.Makes), value.List(args), byKeyword}
}

// describe writes the fields of a Callee in judge_callees.py.
func describe(p *problem.Problem, f *problem.Function) value.Map {
	var changed value.List
	for i, param := range f.Params {
		if param.Changed {
			changed = append(changed, value.List{param.Name, int64(i), structure(param.Type)})
		}
	}
	var madeClass []string
	if f.Returns.Kind == value.KindObject {
		madeClass = p.Names(p.FindClass(f.Returns.Name).New)
	}
	reads, writes := language.PropertyNames(p, f)
	return value.Map{
		value.Tuple{"kind", language.CalleeKind(f)},
		value.Tuple{"entry", int64(language.DefinitionIndex(p, f))},
		value.Tuple{"names", language.Strings(acceptedNames(p, f))},
		value.Tuple{"vocabularies", vocabularies(p, f)},
		value.Tuple{"returns", structure(f.Returns)},
		value.Tuple{"changed", changed},
		value.Tuple{"madeClass", language.Strings(madeClass)},
		value.Tuple{"hasResult", f.HasResult()},
		value.Tuple{"specialForms", language.Strings(specialFormOf(f).methods)},
		value.Tuple{"reads", language.Strings(reads)},
		value.Tuple{"writes", language.Strings(writes)},
	}
}

// vocabularies returns [the name of f, the names of its parameters] in each of the problem's vocabularies.
func vocabularies(p *problem.Problem, f *problem.Function) (all value.List) {
	for _, words := range p.Vocabularies() {
		translated := words.Function(f)
		all = append(all, value.List{translated.Name, language.Strings(translated.ParamNames())})
	}
	return all
}

// structure returns a type for judge_structures.py, or nil if its values can be written without knowing it.
func structure(t value.Type) value.Value {
	kinds := []value.Kind{value.KindLinked, value.KindTree, value.KindRecord, value.KindBigInt, value.KindIterable}
	if !slices.ContainsFunc(kinds, t.Has) {
		return nil
	}
	return language.TypeTree(t)
}
