package handin

import (
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/problem"
)

func TestAClassIsFoundByItsDefinition(t *testing.T) {
	const spec = "classes: [{name: Shelf, methods: [{name: size, returns: int}]}]\nsamples: [{steps: [{new: Shelf}]}]"
	p, err := problem.NewCourse(fstest.MapFS{"problems/storage.yaml": {Data: []byte(spec)}}).Load("storage")
	must(t, err)
	const (
		python = "class Shelf:\n    def size(self):\n        return 0\n"
		header = "class Shelf {\n  int size() const;\n};\n"
		body   = "#include \"b.h\"\nint Shelf::size() const { return 0; }\n"
	)
	for name, c := range map[string]struct {
		files tree
		want  string
	}{
		"not a variable": {
			tree{"a.py": "from b import Shelf\nshelf = Shelf()\n", "b.py": python},
			"b.py | q.py | not used: a.py",
		},
		"not a method": {
			tree{"a.py": "def size():\n    pass\n", "b.py": python},
			"b.py | q.py | not used: a.py",
		},
		"not an import": {
			tree{"a.js": "const Shelf = require('./b')\n", "b.js": "exports.Shelf = class {}\n"},
			"b.js | q.py | not used: a.js",
		},
		"with its nodes": {
			tree{"b.py": "import node\n" + python, "node.py": "class Node: pass\n"},
			"hand-in[b.py node.py] | q.py",
		},
		"an old copy": {
			tree{"a_old.py": python, "b.py": python},
			"b.py | q.py | storage: chose b.py over a_old.py",
		},
		"methods apart": {
			tree{"a.go": "func (s *Shelf) Size() int { return 0 }\n", "b.go": "type (\n\tShelf struct{}\n)\n"},
			"hand-in[a.go b.go] | q.py",
		},
		"with its header": {tree{"b.h": header, "b.cpp": body}, "hand-in[b.cpp b.h] | q.py"},
		"all in a header": {
			tree{"b.h": header, "main.cpp": "#include \"b.h\"\nint main() {}\n"},
			"hand-in[b.h main.cpp] | q.py",
		},
		"not declared only": {
			tree{"a.cpp": "class Shelf;\nint main() {}", "b.cpp": header + "int main() {}"},
			"b.cpp | q.py | not used: a.cpp",
		},
		"no such class": {tree{"a.py": "x = 1\n"}, "- | q.py | no file for storage | not used: a.py"},
	} {
		t.Run(name, func(t *testing.T) {
			files := tree{"z/.keep": "x", "s/q.py": sum}
			for name, data := range c.files {
				files["s/"+name] = data
			}
			options := Options{Problems: []*problem.Problem{p, twoSum}}
			expect(t, files.folder(t), options, "s | "+c.want, "z | - | - | no files handed in")
		})
	}
}
