package schema_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/judge/judge/docs/schema"
	"github.com/judge/judge/internal/language/custom"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/contest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func document(kind string) map[string]any {
	return must(jsonschema.UnmarshalJSON(bytes.NewReader(must(schema.Read(kind))))).(map[string]any)
}

func definitions(kind string) map[string]any { return document(kind)["definitions"].(map[string]any) }

func validator(t *testing.T, kind string) func(text string) error {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(kind, document(kind)); err != nil {
		t.Fatal(err)
	}
	compiled := compiler.MustCompile(kind)
	return func(text string) error {
		var data any
		if err := yaml.Unmarshal([]byte(text), &data); err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		return compiled.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(must(json.Marshal(data))))))
	}
}

// load gives a spec, or a languages.yaml, to the judge's own loader.
func load(kind, text string) (err error) {
	file := &fstest.MapFile{Data: []byte(text)}
	course := problem.NewCourse(fstest.MapFS{"problems/p.yaml": file, "languages.yaml": file})
	if kind == "languages" {
		_, err = custom.Load(course, nil)
	} else {
		_, err = course.Load("p")
	}
	return err
}

const raising = "functions: [{name: f, raises: true}]\n"

// probes put an unknown key in each kind of mapping, which makes the loader list the keys that it knows there.
var probes = map[string][]string{
	"spec":            {"zzz: 1"},
	"limits":          {"limits: {zzz: 1}"},
	"function":        {"functions: [{zzz: 1}]"},
	"param":           {"functions: [{name: f, params: [{zzz: 1}]}]"},
	"bounds":          {"functions: [{name: f, params: [{name: a, type: list<int>, items: {zzz: 1}}]}]"},
	"translation":     {"translations: {nl: {zzz: 1}}"},
	"group":           {"scoring: groups\ngroups: [{zzz: 1}]"},
	"rubricItem":      {"rubric: [{zzz: 1}]"},
	"programSettings": {"checker: {zzz: 1}"},
	"file":            {"files: {a: {zzz: 1}}"},
	"case":            {"samples: [{zzz: 1}]", raising + "samples: [{zzz: 1}]"},
	"raises":          {raising + "samples: [{raises: {zzz: 1}}]"},
	"class":           {"classes: [{zzz: 1}]"},
	"new":             {"classes: [{name: C, new: {zzz: 1}}]"},
	"step":            {"classes: [{name: C}]\nsamples: [{steps: [{zzz: 1}]}]"},
	"suite":           {"suites: [{zzz: 1}]"},
	"features":        {"forbid: {zzz: 1}", "require: {zzz: 1}"},
	"language":        {"ruby: {zzz: 1}"},
}

func TestKeysAreTheLoaders(t *testing.T) {
	listed := regexp.MustCompile(`"zzz".*\(valid here: (.*)\)`)
	probed := 0
	for _, kind := range []string{"spec", "languages"} {
		mappings := definitions(kind)
		mappings[kind] = document(kind)
		for name, mapping := range mappings {
			properties, hasKeys := mapping.(map[string]any)["properties"].(map[string]any)
			if !hasKeys {
				continue
			}
			probed++
			var known []string
			for _, probe := range probes[name] {
				err := load(kind, probe)
				if err == nil || !listed.MatchString(err.Error()) {
					t.Fatalf("%s: got %v", probe, err)
				}
				known = append(known, strings.Split(listed.FindStringSubmatch(err.Error())[1], ", ")...)
			}
			slices.Sort(known)
			if diff := cmp.Diff(slices.Compact(known), slices.Sorted(maps.Keys(properties))); diff != "" {
				t.Errorf("%s (-loader +schema):\n%s", name, diff)
			}
			if mapping.(map[string]any)["additionalProperties"] != false {
				t.Errorf("%s allows unknown keys", name)
			}
			for key, property := range properties {
				if property.(map[string]any)["description"] == nil {
					t.Errorf("%s.%s has no description", name, key)
				}
			}
		}
	}
	if probed != len(probes) {
		t.Errorf("the schemas have %d kinds of mapping, and the loader %d", probed, len(probes))
	}
}

func TestAnAssignmentsKeysAreTheLoaders(t *testing.T) {
	properties := document("assignment")["properties"].(map[string]any)
	loaders := slices.Sorted(slices.Values(contest.Keys()))
	if diff := cmp.Diff(loaders, slices.Sorted(maps.Keys(properties))); diff != "" {
		t.Errorf("(-loader +schema):\n%s", diff)
	}
}

func TestChoicesAreTheLoaders(t *testing.T) {
	at := func(node any, path ...string) []string {
		for _, key := range path {
			node = node.(map[string]any)[key]
		}
		var choices []string
		for _, choice := range node.([]any) {
			choices = append(choices, choice.(string))
		}
		return choices
	}
	runners := at(definitions("spec"), "suite", "properties", "runner", "enum")
	if diff := cmp.Diff(problem.Runners(), runners); diff != "" {
		t.Errorf("runners (-loader +schema):\n%s", diff)
	}
	constructs := at(definitions("spec"), "features", "properties", "constructs", "items", "enum")
	if diff := cmp.Diff(problem.ConstructNames(), constructs); diff != "" {
		t.Errorf("constructs (-loader +schema):\n%s", diff)
	}
}

// Each schema stands alone, so that it can be copied alone.
func TestCasesAreDefinedAlikeInBoth(t *testing.T) {
	inSpec := definitions("spec")
	for name, definition := range definitions("cases") {
		if diff := cmp.Diff(inSpec[name], definition); diff != "" {
			t.Errorf("%s (-spec +cases):\n%s", name, diff)
		}
	}
}

func TestTheProjectsFilesAreValid(t *testing.T) {
	for pattern, kind := range map[string]string{
		"problems/*.yaml": "spec", "cases/*/*.yaml": "cases", "internal/engine/testdata/course/problems/*.yaml": "spec",
		"internal/author/scaffold/templates/function.yaml.txt": "spec",
		"internal/author/scaffold/templates/class.yaml.txt":    "spec",
		"internal/author/scaffold/templates/stdin.yaml.txt":    "spec",
	} {
		names := must(filepath.Glob("../../" + pattern))
		validate := validator(t, kind)
		if len(names) == 0 {
			t.Errorf("nothing matches %s", pattern)
		}
		for _, name := range names {
			if err := validate(string(must(os.ReadFile(name)))); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestTheManualsExamplesAreValid(t *testing.T) {
	example := regexp.MustCompile("(?s)```yaml\n(.*?)```")
	examples := map[string]string{
		"problems": "spec", "assignments": "spec", "checkers": "spec", "languages": "languages",
		"classes": "spec", "contests": "assignment", "term": "assignment",
	}
	for page, kind := range examples {
		examples := example.FindAllStringSubmatch(string(must(os.ReadFile("../"+page+".md"))), -1)
		validate := validator(t, kind)
		if len(examples) == 0 {
			t.Errorf("%s has no examples", page)
		}
		for _, match := range examples {
			if err := validate(match[1]); err != nil && validator(t, "cases")(match[1]) != nil {
				t.Errorf("%s: %v in\n%s", page, err, match[1])
			}
		}
	}
}

func TestWrongFilesAreInvalid(t *testing.T) {
	for kind, texts := range map[string][]string{
		"spec": {
			"titel: T", "format: 2", "points: -1", "limits: {time: fast}", "limits: {memory: 1 parsec}",
			"compare: words", "tolerance: 1",
			"functions: []", "functions: [{name: 1f}]", "functions: [{name: f, returns: list<int}]",
			"functions: [{name: f, raises: maybe}]",
			"functions: [{name: f, params: [{name: a}]}]",
			"functions: [{name: f, params: [{name: a, type: int, range: 1..5}]}]",
			"samples: [{args: 1}]", "samples: {}", "checker: {protocol: icpc}", "groups: [{name: a}]",
			"suites: [{runner: nose, files: [a.py]}]", "suites: [{runner: go}]", "limits: {total: long}",
			"classes: [{methods: []}]", "records: {Point: {}}", "records: {Point: [x, y]}",
			"rubric: []", "rubric: [{name: a}]", "rubric: [{name: a, points: 0}]",
			"starters: a.py", "packages: numpy", "forbid: {constructs: [loops]}",
		},
		"cases": {"name: a", "- {retruns: 1}", "- {returns: 1, raises: {}}", "- {raises: oops}",
			"- {input: {path: a}}", "- {weight: heavy}", "- {exit: 256}", "- {exit: failure}", "- {writes: [a.txt]}",
			"- {steps: []}", "- {steps: [{args: [1]}]}", "- {steps: [{new: A, call: b}]}"},
		"assignment": {"title: T", "{problems: [a], late: {until: 1d}}", "{problems: [a], late: {penalty: 10}}",
			"{problems: [a], only: []}", "{problems: [a], end: soon}", "{problems: [a], students: {s: {}}}"},
		"languages": {"ruby: {run: [ruby]}", "cpp: {flags: -O2}", "ruby: {suffixes: [rb], run: [ruby], canary: x}"},
	} {
		validate := validator(t, kind)
		for _, text := range texts {
			if validate(text) == nil {
				t.Errorf("%s is valid as %s", text, kind)
			}
		}
	}
}
