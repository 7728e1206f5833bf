package java

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

const shelfSpec = `classes:
  - name: Shelf
    methods: [{name: put_all, params: [{name: items, type: list<int>}]}, {name: count, returns: int}]
samples: [{steps: [{new: Shelf}, {call: put_all, args: [[1]]}, {call: count, returns: 1}]}]`

func TestStepsAreWrittenInTheStudentsOwnForm(t *testing.T) {
	p, err := problem.NewCourse(fstest.MapFS{"problems/shelf.yaml": {Data: []byte(shelfSpec)}}).Load("shelf")
	if err != nil {
		t.Fatal(err)
	}
	listing := func(source string) language.Listing {
		files := []language.File{{Name: "Shelf.java", Data: []byte(source)}}
		return language.Listing{Problem: p, Calls: p.Cases[0].Steps, Files: files, Limit: 100}
	}
	for _, row := range []struct{ label, source, want string }{
		{"nothing is written yet", "", "Shelf shelf = new Shelf(); shelf.putAll(new long[]{1}); shelf.count();"},
		{
			"a generic class with a field",
			`class Shelf<T> { int[] a = {1}, b; public int count = 0;
			@Override void put_all(final List<? extends T> l) {} }`,
			"Shelf<Integer> shelf = new Shelf<>(); shelf.put_all(Arrays.asList(1)); shelf.count;",
		},
		{
			"an inherited overload and a getter",
			`class Base<E> { void putAll(String s) { f("}"); } void putAll(E... items) {} }
			class Shelf extends Base<Long> { private int count; int getCount() { return count; } }`,
			"Shelf shelf = new Shelf(); shelf.putAll(new Long[]{1L}); shelf.getCount();",
		},
	} {
		got := strings.Join(steps(listing(row.source)), " ")
		if got != row.want {
			t.Errorf("%s:\n got %s\nwant %s", row.label, got, row.want)
		}
		// The reading is rough, so it must get through code that makes no sense to it.
		for i := range row.source {
			for _, part := range []string{row.source[:i], row.source[i:], row.source[:i] + row.source[i+1:]} {
				if !strings.Contains(paste(listing(part)), "void main(") {
					t.Errorf("there is no main to paste for %q", part)
				}
			}
		}
	}
}
