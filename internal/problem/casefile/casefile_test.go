package casefile_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
)

func TestASaveThatWouldDoHarmLeavesTheFile(t *testing.T) {
	for name, test := range map[string]struct{ before, output string }{
		"a block that would gain a newline": {"- input: a\n  output: |\n    a", "b"},
		"output that is not UTF-8":          {"- {input: a, output: a}\n", "\xff"},
		"a list in brackets":                {"[{input: a, output: a}]\n", "b"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			spec := filepath.Join(dir, "problems/p.yaml")
			file := filepath.Join(dir, "cases/p/stress.yaml")
			if err := casefile.Replace(spec, []byte("compare: exact")); err != nil {
				t.Fatal(err)
			}
			if err := casefile.Replace(file, []byte(test.before)); err != nil {
				t.Fatal(err)
			}
			p, err := problem.LoadFile(spec)
			if err != nil {
				t.Fatal(err)
			}
			added := &problem.Case{Input: problem.Literal("b"), Output: problem.Literal(test.output)}
			_, err = casefile.Append(p, "stress", added)
			if after, _ := os.ReadFile(file); err == nil || string(after) != test.before {
				t.Errorf("%q, %v", after, err)
			}
		})
	}
}
