package javascript

import (
	"fmt"
	"slices"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// request writes a script for call.cjs in the Plain dialect: a header, and then for each call [the index of its callee
// in the header, its object, the name of what it makes, every argument].
func request(p *problem.Problem, script language.Script) []byte {
	var callees []*problem.Function
	var descriptions, calls value.List
	for _, call := range script.Calls {
		if !slices.Contains(callees, call.Function) {
			callees = append(callees, call.Function)
			descriptions = append(descriptions, describe(p, call.Function))
		}
		var args value.Value = value.List(call.Arguments())
		if _, found := value.Find(args, isRounded); found {
			args = quoteBigInts(args)
		}
		calls = append(calls, value.List{int64(slices.Index(callees, call.Function)), call.Object, call.Makes, args})
	}
	header := value.Record{
		Fields: []string{"marker", "mostItems", "callees"},
		Values: []value.Value{script.Marker, int64(script.MostItems), descriptions},
	}
	return value.AppendJSON(nil, value.List{header, calls})
}

// describe writes a Callee of call.cjs.
func describe(p *problem.Problem, f *problem.Function) (callee value.Record) {
	add := func(field string, v value.Value) {
		callee.Fields = append(callee.Fields, field)
		callee.Values = append(callee.Values, v)
	}
	add("kind", language.CalleeKind(f))
	// These two are places in the manifest's definitions.
	add("definition", int64(language.DefinitionIndex(p, f)))
	madeClass := -1
	if f.Returns.Kind == value.KindObject {
		madeClass = language.DefinitionIndex(p, p.FindClass(f.Returns.Name).New)
	}
	add("madeClass", int64(madeClass))

	reads, writes := language.PropertyNames(p, f)
	add("names", language.Strings(p.Names(f)))
	add("reads", language.Strings(reads))
	add("writes", language.Strings(writes))

	// Changed has a place for each parameter, with its name if its value after the call is judged.
	var types value.List
	changed := make([]string, len(f.Params))
	for i, param := range f.Params {
		types = append(types, language.TypeTree(param.Type))
		if param.Changed {
			changed[i] = param.Name
		}
	}
	add("params", types)
	add("changed", language.Strings(changed))
	add("returns", language.TypeTree(f.Returns))
	add("needsArguments", slices.ContainsFunc(f.Params, func(param problem.Param) bool { return !param.HasDefault }))
	return callee
}

// isRounded reports whether JSON.parse would round a number.
func isRounded(v value.Value) bool {
	_, isLarge := v.(value.BigInt)
	return isLarge || needsBigInt(v)
}

// quoteBigInts turns into strings the integers that would be rounded.
func quoteBigInts(v value.Value) value.Value {
	if isRounded(v) {
		return fmt.Sprint(v)
	}
	items, isCollection := value.Items(v)
	if !isCollection {
		return v
	}
	quoted := make([]value.Value, len(items))
	for i, item := range items {
		quoted[i] = quoteBigInts(item)
	}
	return value.Like(v, quoted)
}
