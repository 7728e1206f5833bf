package python

import (
	"bytes"
	"testing"

	"github.com/judge/judge/internal/problem"
)

func TestTheStarterTellsOfADriverModule(t *testing.T) {
	for source, want := range map[string]bool{"import solution": true, "def helper(): pass": false} {
		p := problem.Plain("sum")
		p.Modules = []problem.File{{Name: "driver.py", Data: problem.Literal(source)}}
		code := starter(p, problem.Translation{}).Data
		if bytes.Contains(code, []byte("supplies driver.py")) != want {
			t.Errorf("with the module %q, the starter is\n%s", source, code)
		}
	}
}
