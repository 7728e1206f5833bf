package main

import (
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// mockJudge answers for a problem with the script's file PROBLEM.json, and writes what it was sent to the file "sent".
type mockJudge struct {
	sync.Mutex
	dir, problem string
}

func (m *mockJudge) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.Lock()
	defer m.Unlock()
	route := r.Method + " " + r.URL.RequestURI()
	switch {
	case r.Header.Get("Authorization") != "Bearer TOKEN":
		http.Error(w, `{"error": "unknown token\u001b[2J"}`, http.StatusUnauthorized)
	case route == "POST /moved/api/v1/submissions":
		http.Redirect(w, r, "/api/v1/submissions", http.StatusTemporaryRedirect)
	case route == "POST /api/v1/submissions":
		m.receive(w, r)
	case route == "GET /api/v1/submissions/7?wait=25":
		view, _ := os.ReadFile(m.dir + "/" + m.problem + ".json")
		fmt.Fprintf(w, `{"id": 7, "problem": %q, "status": "done", "result": %s}`, m.problem, view)
	default:
		http.Error(w, `{"error": "shutting down"}`, http.StatusServiceUnavailable)
	}
}

func (m *mockJudge) receive(w http.ResponseWriter, r *http.Request) {
	parts, err := r.MultipartReader()
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	var sent []byte
	for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
		_, names, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		data, _ := io.ReadAll(part)
		sent = fmt.Appendf(sent, "%s(%s) %q\n", names["name"], names["filename"], data)
		if names["name"] == "problem" {
			m.problem = string(data)
		}
	}
	_ = os.WriteFile(m.dir+"/sent", sent, 0o600) // the script reads it
	w.WriteHeader(http.StatusAccepted)
	fmt.Fprint(w, `{"id": 7}`)
}

func TestSubmit(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Files: []string{"testdata/submit.txtar"},
		Setup: func(env *testscript.Env) error {
			server := httptest.NewServer(&mockJudge{dir: env.WorkDir})
			env.Defer(server.Close)
			env.Setenv("SERVER", server.URL)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "json": jsonAt},
	})
}
