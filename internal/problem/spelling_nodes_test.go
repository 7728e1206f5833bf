package problem

import (
	"slices"
	"testing"
)

func TestFunctionOnNodesHasEverySpelling(t *testing.T) {
	for returns, want := range map[string]bool{"linked<int>": true, "list<int>": false} {
		p := load(t, "functions: [{name: make_list, returns: "+returns+"}]\nsamples: [{args: [], returns: []}]", nil)
		got := slices.Contains(p.Names(p.Functions[0]), "makeList")
		if got != want {
			t.Errorf("%s: makeList is accepted: %t", returns, got)
		}
	}
}
