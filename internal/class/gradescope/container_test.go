package gradescope

import (
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

func TestLimitWarnings(t *testing.T) {
	languages := []*language.Language{{ID: "python"}, {ID: "c"}}
	usual := DefaultContainer()
	for _, test := range []struct {
		name      string
		container Container
		memory    int64
		factor    float64
		allowed   []*language.Language
		want      string
	}{
		{"all fits", usual, 640 << 20, 1, languages, ""},
		{"no room for the judge", usual, 768 << 20, 1, languages, "leaves a submission about 640 MiB"},
		{"a slow language", usual, 256 << 20, 5, languages, "only 25 of the 72 cases"},
		{"a slow language that is not allowed", usual, 256 << 20, 5, languages[1:], ""},
		{"a case uses one core", Container{10 * time.Minute, 6 << 30, 4}, 1 << 30, 5, languages, "only 51"},
		{"more time", Container{40 * time.Minute, 768 << 20, 0.5}, 256 << 20, 5, languages, ""},
	} {
		p := problem.Plain("p", make([]*problem.Case, 72)...)
		p.Limits.Memory = test.memory
		p.TimeFactors = []problem.TimeFactor{{Language: problem.Mention{Name: "python"}, Factor: test.factor}}
		a := Autograder{Problem: p, Languages: languages, Allowed: test.allowed, Container: test.container}
		got := strings.Join(a.limitWarnings(), "\n")
		if !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
