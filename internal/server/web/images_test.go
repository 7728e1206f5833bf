package web

import (
	"net/http"
	"strings"
	"testing"
)

func TestAnImageIsServedOnlyWithItsProblem(t *testing.T) {
	s := newSite(t)
	s.write("images/a tree.svg", "<svg>TREE</svg>")
	s.write("problems/beside.png", "BESIDE")
	s.write("images/later.png", "LATER")
	s.write("problems/practised.yaml", `
statement: "![one](images/a%20tree.svg) ![two](beside.png) ![three](gone.png) ![four](problems/exam.yaml) $a^2$"
samples: [{input: a, output: b}]`)
	s.write("problems/embargoed.yaml", "statement: '![](images/later.png)'\nsamples: [{input: a, output: b}]")
	must(0, s.Catalog.Reload())

	student := s.as("owner")
	s.want(student.get("/problems/practised"), http.StatusOK, "<msup>", "Image: three", "Image: four",
		`src="/problems/practised/images/images/a%20tree.svg"`, `src="/problems/practised/images/problems/beside.png"`)
	tree := student.get("/problems/practised/images/%s", "images/a%20tree.svg")
	s.want(tree, http.StatusOK, "TREE")
	if !strings.Contains(tree.Header().Get("Content-Security-Policy"), "sandbox") {
		t.Errorf("the image came with the headers %v", tree.Header())
	}
	for _, path := range []string{
		"embargoed/images/images/later.png", "practised/images/images/later.png", "practised/images/problems/exam.yaml",
	} {
		s.want(student.get("/problems/%s", path), http.StatusNotFound)
	}
	s.want(s.as("").get("/problems/practised/images/problems/beside.png"), http.StatusSeeOther, "!BESIDE")
	s.want(s.as("teacher").get("/problems/embargoed/images/images/later.png"), http.StatusOK, "LATER")
	s.want(s.as("teacher").get("/manage"), http.StatusOK, "gone.png: the course has no such file")
}
