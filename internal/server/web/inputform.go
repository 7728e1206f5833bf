package web

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
	"gopkg.in/yaml.v3"
)

// argumentField comes before a parameter's name in the name of its field.
const argumentField = "arg."

var errEmptyField = errors.New("the field is empty")

// inputForm is a form for a challenge's input. It has a field for each parameter of one function, or else one box.
type inputForm struct {
	Function string
	Fields   []inputField
	// Label and Text are those of the box.
	Label, Text string
	IsOpen      bool
}

type inputField struct {
	Name, Type, Bounds string
	// Example is from a sample, and Typed is what has come back with an error.
	Example, Typed string
	IsBool         bool
}

// inputForms makes the forms from a problem's types.
func (v *visit) inputForms(p *problem.Problem) (forms []inputForm) {
	typed := v.r.PostForm
	for _, f := range p.Functions {
		form := inputForm{Function: f.Name, IsOpen: typed.Get("call") == f.Name}
		examples := exampleArguments(p, f)
		for i, param := range f.Params {
			field := inputField{Name: param.Name, Type: param.Type.String(), Bounds: param.Bounds.Describe(param.Type)}
			field.IsBool = param.Type.Kind == value.KindBool
			if i < len(examples) {
				field.Example = examples[i]
			}
			if form.IsOpen {
				field.Typed = typed.Get(argumentField + param.Name)
			}
			form.Fields = append(form.Fields, field)
		}
		forms = append(forms, form)
	}
	if !p.HasCalls() || len(p.Classes) > 0 {
		box := inputForm{Label: "The input", Text: typed.Get("input"), IsOpen: typed.Has("input")}
		if p.HasCalls() {
			box.Label = "The steps, written as in this sample"
		}
		if example, err := casefile.Question(p.FirstOrdinarySample()); !box.IsOpen && p.HasCalls() && err == nil {
			box.Text = text.Clip(example, longestExample)
		}
		forms = append(forms, box)
	}
	if !typed.Has("call") && !typed.Has("input") {
		forms[0].IsOpen = true
	}
	return forms
}

// exampleArguments returns those of the first sample that calls a function, as they are typed into its form.
func exampleArguments(p *problem.Problem, f *problem.Function) (examples []string) {
	const longest = 80
	for _, c := range p.Cases {
		if c.Hidden || c.Call == nil || c.Call.Function != f {
			continue
		}
		for i, argument := range c.Call.Arguments() {
			example := string(value.AppendJSON(nil, argument))
			if plain, isText := argument.(string); isText && f.Params[i].Type.Kind == value.KindString {
				example = plain
			}
			examples = append(examples, text.Clip(example, longest))
		}
		break
	}
	return examples
}

// typedInputFields returns all that was typed into an inputForm, with each argument after its name.
func typedInputFields(form url.Values) []string {
	texts := slices.Clone(form["input"])
	for _, field := range slices.Sorted(maps.Keys(form)) {
		if name, isArgument := strings.CutPrefix(field, argumentField); isArgument {
			texts = append(texts, name+": "+form.Get(field))
		}
	}
	return texts
}

// typedInput returns what a form has, as Problem.ReadQuestion reads it.
func (v *visit) typedInput(p *problem.Problem) (string, error) {
	for _, typed := range typedInputFields(v.r.PostForm) {
		if !utf8.ValidString(typed) {
			return "", refusef(http.StatusUnprocessableEntity, "The input is not UTF-8 text. It cost you nothing.")
		}
	}
	// A browser sends every line end as CRLF.
	field := func(name string) string { return strings.ReplaceAll(v.r.PostFormValue(name), "\r\n", "\n") }
	i := slices.IndexFunc(p.Functions, func(f *problem.Function) bool { return f.Name == field("call") })
	if i < 0 {
		return field("input"), nil
	}
	f := p.Functions[i]
	// They go by name, so that any can be left out. The solution gets them as the problem's cases pass them.
	args := &yaml.Node{Kind: yaml.MappingNode}
	for _, param := range f.Params {
		argument, err := readArgument(param, field(argumentField+param.Name))
		if errors.Is(err, errEmptyField) && param.HasDefault {
			continue
		}
		if err != nil {
			return "", refusef(http.StatusUnprocessableEntity, "%s It cost you nothing.", whyUnreadable(param, err))
		}
		args.Content = append(args.Content, yamlnode.Text(param.Name), argument)
	}
	call := []*yaml.Node{yamlnode.Text("call"), yamlnode.Text(f.Name), yamlnode.Text("kwargs"), args}
	typed, err := yamlnode.Encode(&yaml.Node{Kind: yaml.MappingNode, Content: call})
	return string(typed), err
}

func whyUnreadable(param problem.Param, err error) string {
	cause := err.Error()
	if fault, ok := errors.AsType[*yamlnode.Error](err); ok {
		cause = fault.Cause
	}
	return fmt.Sprintf("%s cannot be read as %s: %s.", param.Name, param.Type, strings.TrimSuffix(cause, "."))
}

// readArgument takes a string as it is typed, and anything else as in a spec. A list needs no brackets, and may
// have an item on each line.
func readArgument(param problem.Param, typed string) (*yaml.Node, error) {
	if len(typed) > largestQuestion {
		return nil, fmt.Errorf("it is larger than the limit of %s", text.Size(largestQuestion))
	}
	kind := param.Type.Kind
	if kind == value.KindString {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: typed}, nil
	}
	typed = strings.TrimSpace(typed)
	if kind == value.KindList || kind == value.KindSequence || kind == value.KindSet {
		typed = joinLines(typed)
		if !strings.HasPrefix(typed, "[") && !strings.HasPrefix(typed, "!") {
			typed = "[" + typed + "]"
		}
	}
	if typed == "" {
		return nil, errEmptyField
	}
	node, err := yamlnode.Parse(param.Name, strings.NewReader(typed))
	if err != nil {
		return nil, err
	}
	if node.ExpandedSize() > 16*largestQuestion {
		return nil, errors.New("it is too large once its aliases are written out")
	}
	value.FromYAML(param.Type, node) // only for its fault, which can name the field here
	return node.Plain(), node.Err()
}

// joinLines puts a comma where a line break alone parts two items of a list. YAML would make one string of them.
func joinLines(list string) string {
	var joined strings.Builder
	wantsComma := false
	for line := range strings.Lines(list) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if wantsComma && !strings.ContainsAny(line[:1], "]},") {
			joined.WriteString(",")
		}
		joined.WriteString(" " + line)
		wantsComma = !strings.ContainsAny(line[len(line)-1:], "[{,:")
	}
	return strings.TrimSpace(joined.String())
}
