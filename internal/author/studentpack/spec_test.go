package studentpack

import (
	"bytes"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/yamlnode"
)

func TestEncodeKeepsText(t *testing.T) {
	for _, written := range []string{
		"|\n\n  after a blank line\n", "|2\n   indented\n  less\n", ">\n  folded\n  text\n\n   more\n  end\n",
		"|+\n  kept\n\n\n",
		"|2\n  \ttab\n  space \n", "007", "'null'", `"\0\r\n"`,
	} {
		root, err := yamlnode.Parse("", strings.NewReader("key: "+written))
		if err != nil {
			t.Fatal(err)
		}
		data, err := yamlnode.Encode(root.Plain())
		if err != nil {
			t.Fatal(err)
		}
		again, err := yamlnode.Parse("", bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		want, got := root.Entries()[0].Value, again.Entries()[0].Value
		if got.String() != want.String() || got.IsQuoted() != want.IsQuoted() {
			t.Errorf("%q became %q", written, data)
		}
	}
}

func TestGeneratorIsLeftOutAndBoundsStay(t *testing.T) {
	root, err := yamlnode.Parse("", strings.NewReader(`
generator: gen.py
a_later_key: secret
functions: [{name: f, where: [a < 3], params: [{name: a, range: [1, 2]}]}]
samples: [{args: [5], out_of_bounds: true, a_later_key: secret}]`))
	if err != nil {
		t.Fatal(err)
	}
	spec := root.Plain()
	reduce(spec, problem.Plain("f", &problem.Case{}))
	const want = "functions: [{name: f, where: [a < 3], params: [{name: a, range: [1, 2]}]}]\n" +
		"samples: [{args: [5], out_of_bounds: true}]\n"
	if got, err := yaml.Marshal(spec); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
