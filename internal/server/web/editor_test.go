package web

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
)

func TestADraftIsForOneUserProblemAndLanguage(t *testing.T) {
	s := newSite(t)
	owner := s.as("owner")
	save := func(language, source string, typed time.Time) {
		s.want(owner.do(http.MethodPost, "/problems/homework/draft", "shown",
			language, "typed", fmt.Sprint(typed.UnixMilli()),
			"name", "a.py", "source", source, "name", "b.py", "source", "SECOND"), http.StatusNoContent)
	}
	save("go", "IN-GO", noon.Add(-time.Hour))
	save("python", "NEWER", noon.Add(-time.Second))
	save("python", "OVERTAKEN", noon.Add(-time.Minute))

	s.want(s.as("owner").get("/problems/homework"), http.StatusOK, "NEWER</textarea>", "SECOND</textarea>", "!IN-GO")
	s.want(owner.get("/problems/homework?language=go"), http.StatusOK, "IN-GO</textarea>")
	s.want(owner.get("/problems/homework?language=python&starter"), http.StatusOK, "def main", "!NEWER")
	s.want(owner.get("/problems/exam?language=python"), http.StatusOK, "!NEWER")
	s.want(s.as("other").get("/problems/homework?language=python"), http.StatusOK, "!NEWER")
	s.want(owner.do(http.MethodPost, "/problems/embargoed/draft", "shown", "go", "source", "a"), http.StatusNotFound)
}

func TestWithNoScriptAnotherLanguageKeepsTheDraft(t *testing.T) {
	s := newSite(t)
	owner := s.as("owner")
	page, _ := owner.send("/problems/homework/reopen", "shown", "python", "language", "go", "source", "TYPED")
	s.want(page, http.StatusOK, "package main", "!TYPED")
	s.want(owner.get("/problems/homework?language=python"), http.StatusOK, "TYPED</textarea>")
}

func TestOnlyOnesOwnAttemptsAreOpenedAndCompared(t *testing.T) {
	s := newSite(t)
	owner := s.as("owner")
	others := s.judged("other", "practised", result.WA)
	owner.submit("practised", "file:a.py", "same\nFIRST\n")
	owner.submit("practised", "file:b.py", "same\n<SECOND>")

	s.want(owner.get("/problems/practised?edit=2"), http.StatusOK, "FIRST\n</textarea>", "This is attempt #2.")
	s.want(owner.get("/problems/practised?edit=%d&attempt=%[1]d", others),
		http.StatusOK, "!SOURCE-other", "!FILE-other")
	s.want(owner.get("/compare?from=2&to=3"), http.StatusOK, "<del>", "FIRST", "<ins>", "&lt;SECOND&gt;")
	s.want(owner.get("/compare?from=2&to=2"), http.StatusOK, "is the same")
	s.want(owner.get("/compare?from=2&to=%d", others), http.StatusNotFound)
	s.want(owner.get("/compare?from=%d&to=2", others), http.StatusNotFound)
}
