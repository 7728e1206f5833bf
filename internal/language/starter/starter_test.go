package starter

import (
	"bytes"
	"go/format"
	"testing"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/golang"
	"github.com/judge/judge/internal/language/java"
	"github.com/judge/judge/internal/language/python"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bundled"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestGoStartersAreFormatted(t *testing.T) {
	for _, p := range []*problem.Problem{must(bundled.Course().Load("press-your-luck")), problem.Plain("sum")} {
		source := must(For(p, p.Vocabularies()[0], golang.Language())).Data
		if formatted := must(format.Source(source)); !bytes.Equal(source, formatted) {
			t.Errorf("gofmt changes\n%s\nto\n%s", source, formatted)
		}
	}
}

func TestStarterLeavesRoomUnderTheSourceLimit(t *testing.T) {
	p := must(bundled.Course().Load("press-your-luck"))
	p.Limits.Source = 1024
	for _, l := range []*language.Language{python.Language(), golang.Language()} {
		source := must(For(p, p.Vocabularies()[0], l)).Data
		if len(source) > 1024 || !bytes.Contains(source, []byte("judge show press-your-luck")) {
			t.Errorf("%s", source)
		}
	}
	p.Limits.Source = 10
	if _, err := For(p, p.Vocabularies()[0], python.Language()); err == nil {
		t.Error("a starter is over the limit")
	}
}

func TestJavaStarterLeavesOutAForbiddenImport(t *testing.T) {
	rows := map[string]bool{"java.util": false, "java.util.*": false, "java.util.TreeSet": true}
	for banned, wantsImport := range rows {
		p := problem.Plain("sum")
		p.SourceRules.Forbid.Imports = []string{banned}
		source := must(For(p, p.Vocabularies()[0], java.Language())).Data
		if bytes.Contains(source, []byte("import java.util.*;")) != wantsImport {
			t.Errorf("with a ban on %s:\n%s", banned, source)
		}
	}
}

func TestNameHidesNoModule(t *testing.T) {
	stack := problem.Plain("stack")
	stack.Modules = []problem.File{{Name: "stack.py"}}
	for p, want := range map[*problem.Problem]string{
		stack:                   "stack-solution.py",
		problem.Plain("queue"):  "queue-solution.py",
		problem.Plain("a_test"): "a-test.py",
		problem.Plain("数"):      "solution.py",
	} {
		if got := must(For(p, p.Vocabularies()[0], python.Language())).Name; got != want {
			t.Errorf("%s gives %s, want %s", p.ID, got, want)
		}
	}
}
