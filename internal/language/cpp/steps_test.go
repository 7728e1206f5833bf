package cpp

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

func TestStepsFollowTheSubmission(t *testing.T) {
	const spec = `
classes:
  - name: Shelf
    methods:
      - {name: put_at, params: [{name: place, type: int}, {name: item, type: string}]}
      - {name: size, returns: int}
      - {name: copy, returns: Shelf}
      - {name: union, params: [{name: other, type: Shelf}]}
samples:
  - steps:
      - {new: Shelf, as: a}
      - {call: put_at, args: [0, x]}
      - {call: copy, as: b}
      - {call: union, args: [!ref a]}
      - {call: size, returns: 1}
`
	p, err := problem.NewCourse(fstest.MapFS{"problems/shelf.yaml": {Data: []byte(spec)}}).Load("shelf")
	if err != nil {
		t.Fatal(err)
	}
	plain := []string{"Shelf a;", `a.put_at(0, "x");`, "auto b = a.copy();", "b.Union(a);", "b.size();"}
	for _, row := range []struct {
		label, source string
		want          []string
	}{
		{"no submission", "", plain},
		{"a private field is no method", "class Shelf { int size; public: Shelf() : size(0) {} };", plain},
		{
			"a template with pointers and a public field",
			`template <class T> struct Shelf {
				typedef T item_type;
				int size = 0;
				void putAt(int place, const item_type& item);
				Shelf* copy();
				void union_(Shelf<T>* other);
			};`,
			[]string{"Shelf<string> a;", `a.putAt(0, "x");`, "auto b = a.copy();", "b->union_(&a);", "b->size;"},
		},
	} {
		files := []language.File{{Name: "shelf.cpp", Data: []byte(row.source)}}
		got := steps(language.Listing{Problem: p, Calls: p.Cases[0].Steps, Files: files, Limit: 100})
		if !slices.Equal(got, row.want) {
			t.Errorf("%s: got %q, want %q", row.label, got, row.want)
		}
	}
}
