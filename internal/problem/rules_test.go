package problem_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/problem"
)

func TestFaultySourceRules(t *testing.T) {
	for rules, want := range map[string]string{
		"forbid: {names: [for]}":                                     "list it under constructs",
		"forbid: {names: ['sort()']}":                                "a name such as sorted",
		"forbid: {imports: ['<vector>']}":                            "a module, package or header",
		"forbid: {constructs: [recursoin]}":                          "recursion",
		"forbid: {constructs: [loop]}\nrequire: {constructs: [for]}": "both required and forbidden",
	} {
		spec := "samples: [{input: a, output: a}]\n" + rules
		_, err := problem.NewCourse(fstest.MapFS{"problems/p.yaml": {Data: []byte(spec)}}).Load("p")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", rules, err, want)
		}
	}
}
