package engine_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
)

// archivedCourse reads a course from a txtar file in testdata. The submissions are among its files.
func archivedCourse(t *testing.T, name string) fstest.MapFS {
	t.Helper()
	archive := need[[]byte](t)(testdata.ReadFile("testdata/" + name + ".txtar"))
	course := fstest.MapFS{}
	for _, file := range txtar.Parse(archive).Files {
		course[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return course
}

// judgeInCourse judges a file or folder of a course, and returns what judge run shows a student too.
func judgeInCourse(t *testing.T, e *engine.Engine, course fstest.MapFS, name string) (*result.Result, string) {
	t.Helper()
	p := need[*problem.Problem](t)(problem.NewCourse(course).Load("p"))
	s := need[*submission.Submission](t)(submission.OpenFS(course, name, name))
	r := judge(t, e, p, s)
	return r, shown(p, r, false)
}

// wantScreen looks for each wanted text, whatever the spaces between its words, and for the unwanted ones.
func wantScreen(t *testing.T, screen string, wanted, unwanted []string) {
	t.Helper()
	words := strings.Join(strings.Fields(screen), " ")
	for _, text := range wanted {
		if !strings.Contains(words, text) {
			t.Errorf("%q is not in:\n%s", text, screen)
		}
	}
	for _, text := range unwanted {
		if strings.Contains(screen, text) {
			t.Errorf("%q is in:\n%s", text, screen)
		}
	}
}
