package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"
)

func TestSubmitSaysThatWorkIsLate(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"id": 7, "late": {"percent_off": 20, "seconds": 86460}}`)
	}))
	defer server.Close()
	command := exec.Command("judge", "submit", "double", "a.py", "--no-wait", "--json",
		"--server", server.URL, "--token", "token")
	command.Dir = writeFiles(t, map[string]string{"a.py": "print(2)"})
	said, err := command.CombinedOutput()
	for _, want := range []string{"late by 24h01m: 20% off", `"percent_off": 20`} {
		if err != nil || !strings.Contains(string(said), want) {
			t.Errorf("got %v, and no %q in:\n%s", err, want, said)
		}
	}
}
