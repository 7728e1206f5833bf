package apiclient

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// serve returns a client of a server that gives each reply in turn, and the last from then on. 0 drops the connection.
func serve(t *testing.T, replies ...any) *Client {
	var turn atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		switch reply := replies[min(int(turn.Add(1)), len(replies))-1]; reply {
		case 0:
			panic(http.ErrAbortHandler)
		case 404, 429, 503:
			w.WriteHeader(reply.(int))
		default:
			fmt.Fprint(w, reply)
		}
	}))
	t.Cleanup(server.Close)
	c, err := New(server.URL, "token")
	if err != nil {
		t.Fatal(err)
	}
	c.Pause = time.Millisecond
	return c
}

const done = `{"status": "done", "result": {"verdict": "AC"}}`

func TestWaitRidesOutRestarts(t *testing.T) {
	losses := 0
	rejudging := `{"status": "queued", "result": {"verdict": "WA"}}`
	state, err := serve(t, 0, 0, 503, rejudging, 429, done).Wait(t.Context(), 1, func(error) { losses++ })
	if err != nil || state.Result.Verdict != "AC" || losses != 2 {
		t.Error(state, err, losses)
	}
}

func TestWaitGivesUp(t *testing.T) {
	for reply, want := range map[any]string{
		0: "did not answer:", 404: "404", "<html>": "as a web judge", `{"status": "done"}`: "as a web judge",
		`{"status": "done", "result": {"verdict": "UNHEARD-OF"}}`: "as a web judge",
	} {
		c := serve(t, reply)
		c.Patience = 0
		_, err := c.Wait(t.Context(), 1, func(error) {})
		if err == nil || !strings.Contains(err.Error(), want) || IsUsersFault(err) != (reply == 404) {
			t.Errorf("%v: %v", reply, err)
		}
	}
}

func TestSubmitNeverTriesTwice(t *testing.T) {
	for _, failure := range []any{0, 503, "{}"} {
		if id, err := serve(t, failure, `{"id": 1}`).Submit(t.Context(), &Form{body: []byte("x")}); err == nil {
			t.Errorf("%v: got %v", failure, id)
		}
	}
}

func TestIsExposed(t *testing.T) {
	for server, want := range map[string]bool{
		"http://localhost:8080": false, "http://127.0.0.1": false, "http://[::1]:80": false,
		"https://judge.example.edu": false,
		"http://judge.example.edu":  true, "http://192.0.2.1": true, "http://localhost.example.edu": true,
	} {
		if c, err := New(server, "token"); err != nil || c.IsExposed() != want {
			t.Error(server, err)
		}
	}
}
