package schema_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/util/testenv"
)

func TestKeysOfMarksAreTheReaders(t *testing.T) {
	const file = "marks.schema.json"
	if _, err := jsonschema.NewCompiler().Compile(file); err != nil {
		t.Fatal(err)
	}
	type mapping struct {
		Properties  map[string]any
		Definitions map[string]mapping
	}
	var top mapping
	if err := json.Unmarshal(must(os.ReadFile(file)), &top); err != nil {
		t.Fatal(err)
	}
	top.Definitions["top"] = top
	listed := regexp.MustCompile(`"zzz".*\(valid here: (.*)\)`)
	for name, probe := range map[string]string{
		"top":     "zzz: 1",
		"late":    "deadline: 2026-11-01 12:00Z\nlate: {zzz: 1}",
		"shared":  "mistakes: {p: {a: {zzz: 1}}}",
		"student": "students: {a: {zzz: 1}}",
		"mark":    "students: {a: {marks: {p: {zzz: 1}}}}",
		"comment": "students: {a: {marks: {p: {comments: [{zzz: 1}]}}}}",
	} {
		dir := t.TempDir()
		testenv.WriteTree(t, dir, map[string]string{"marks.yaml": probe})
		_, err := policy.ReadMarksFile(filepath.Join(dir, "marks.yaml"), []string{"p"})
		if err == nil || !listed.MatchString(err.Error()) {
			t.Fatalf("%s: got %v", probe, err)
		}
		known := strings.Split(listed.FindStringSubmatch(err.Error())[1], ", ")
		slices.Sort(known)
		if diff := cmp.Diff(known, slices.Sorted(maps.Keys(top.Definitions[name].Properties))); diff != "" {
			t.Errorf("%s (-reader +schema):\n%s", name, diff)
		}
	}
}
