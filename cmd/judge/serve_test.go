package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"mime/multipart"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/testenv"
)

var crowd = flag.Int("crowd", 6, "how many users make 10 submissions each while the server and workers are killed")

// givenAddresses has what freeAddress has returned. A port is free again while its server restarts,
// and a parallel test must not be given it then.
var givenAddresses sync.Map

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	address := listener.Addr().String()
	if _, given := givenAddresses.LoadOrStore(address, true); given {
		return freeAddress(t)
	}
	return address
}

// daemon is a judge that the test starts, and can start again.
type daemon struct {
	*exec.Cmd
	t    *testing.T
	args []string
	// log has all that it printed.
	log string
}

func startDaemon(t *testing.T, args ...string) *daemon {
	d := &daemon{t: t, args: append(args, "--trust-submissions"), log: filepath.Join(t.TempDir(), "log")}
	d.start()
	t.Cleanup(func() {
		d.kill()
		if t.Failed() {
			said := d.said()
			t.Logf("judge %s ended with:\n%s", args[0], said[max(0, len(said)-3000):])
		}
	})
	return d
}

func (d *daemon) start() {
	log, err := os.OpenFile(d.log, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		d.t.Fatal(err)
	}
	defer log.Close()
	d.Cmd = exec.Command("judge", d.args...)
	d.Stdout = log
	d.Stderr = log
	d.Dir = filepath.Dir(d.log)
	if err := d.Start(); err != nil {
		d.t.Fatal("judge did not start:", err)
	}
}

func (d *daemon) kill() {
	_ = d.Process.Kill() // it may have ended already
	_ = d.Wait()
}

func (d *daemon) said() string {
	said, _ := os.ReadFile(d.log)
	return string(said)
}

func awaitHealth(t *testing.T, address string) {
	eventually(t, "the server", func() bool {
		response, err := http.Get("http://" + address + "/healthz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
}

// post returns the id of a submission, or 0 if it was not acknowledged.
func post(address, token, name, source string) int64 {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("file", name)
	_, _ = io.WriteString(file, source)
	_ = form.WriteField("problem", "double")
	_ = form.Close()
	request, _ := http.NewRequest(http.MethodPost, "http://"+address+"/api/v1/submissions", &body)
	request.Header = http.Header{"Content-Type": {form.FormDataContentType()}, "Authorization": {"Bearer " + token}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	var answer struct{ ID int64 }
	_ = json.NewDecoder(response.Body).Decode(&answer)
	return answer.ID
}

func addStudents(t *testing.T, data string, count int) (r *storage.DB, tokens []string) {
	r, err := storage.Open(data)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	for i := range count {
		user := model.User{Login: fmt.Sprint("student-", i+1), Role: model.Student}
		account := &storage.Account{User: user, Password: "a password"}
		if err := r.AddUsers(account); err != nil {
			t.Fatal(err)
		}
		token, err := r.NewSecret(storage.Token, account.ID)
		if err != nil {
			t.Fatal(err)
		}
		tokens = append(tokens, token)
	}
	return r, tokens
}

func doubleCourse(t *testing.T) string {
	course := t.TempDir()
	problems := writeFiles(t, map[string]string{"double.yaml": classSpec})
	if err := os.Rename(problems, filepath.Join(course, "problems")); err != nil {
		t.Fatal(err)
	}
	return course
}

func TestKillsLoseNoSubmissionAndRepeatNoResult(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	testenv.NeedTool(t, "python3")
	data := t.TempDir()
	address := freeAddress(t)
	queue := freeAddress(t)
	r, tokens := addStudents(t, data, *crowd)
	server := startDaemon(t, "serve", "--course", doubleCourse(t), "--data", data, "--addr", address,
		"--workers-addr", queue, "--no-local-worker")
	daemons := []*daemon{server}
	awaitHealth(t, address)
	for i := range 2 {
		name := fmt.Sprint("worker-", i)
		worker := startDaemon(t, "worker", "--nats", "nats://"+queue, "--data", data, "--jobs", "1", "--name", name)
		daemons = append(daemons, worker)
	}
	kinds := []struct{ source, want string }{
		{"print(2 * int(input()))", "AC 100"},
		{"n = int(input())\nprint(2 * n + (n == 3))", "WA 66.67"},
		{"print(2)", "WA 0"},
		{"n = int(input())\nprint(2 * n + 0 // (n < 3))", "RE 33.33"},
		{"print(", "CE 0"},
	}
	var acknowledged sync.Map
	var senders sync.WaitGroup
	for user, token := range tokens {
		senders.Go(func() {
			for i := 0; i < 10 && t.Context().Err() == nil; {
				kind := kinds[(user+i)%len(kinds)]
				if id := post(address, token, "a.py", fmt.Sprintf("# %d %d\n%s", user, i, kind.source)); id != 0 {
					if _, repeated := acknowledged.Swap(id, kind.want); repeated {
						t.Errorf("the id %d was given twice", id)
					}
					i++
				}
				time.Sleep(rand.N(time.Duration(*crowd) * 80 * time.Millisecond))
			}
		})
	}
	sent := make(chan struct{})
	go func() {
		senders.Wait()
		close(sent)
	}()
	random := rand.New(rand.NewPCG(1, 2))
	kills := map[string]int{}
	for sending := true; sending || len(kills) < 2; {
		select {
		case <-sent:
			sending = false
		default:
		}
		time.Sleep(time.Duration(300+random.IntN(1200)) * time.Millisecond)
		victim := daemons[random.IntN(len(daemons))]
		victim.kill()
		victim.start()
		kills[victim.args[0]]++
	}
	eventually(t, "the last result", func() bool {
		backlog, err := r.Backlog()
		return backlog == 0 && err == nil
	})
	count := 0
	for id, want := range acknowledged.Range {
		count++
		judgings, err := r.Judgings(id.(int64))
		if err != nil || len(judgings) != 1 || judgings[0].Result.Score == nil {
			t.Fatalf("submission %d has the results %+v: %v", id, judgings, err)
		}
		if got := fmt.Sprint(judgings[0].Result.Verdict, " ", *judgings[0].Result.Score); got != want {
			t.Errorf("submission %d got %s, want %s", id, got, want)
		}
	}
	t.Log(count, "submissions, with the kills", kills)
	if count != 10**crowd {
		t.Errorf("%d submissions were acknowledged", count)
	}
}

func TestServerFromTheTerminal(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	data := t.TempDir()
	address := freeAddress(t)
	course := doubleCourse(t)
	server := startDaemon(t, "serve", "--course", course, "--data", data, "--addr", address)
	awaitHealth(t, address)
	var environment []string
	judge := func(status int, want string, args ...string) string {
		t.Helper()
		command := exec.Command("judge", args...)
		command.Env = append(os.Environ(), environment...)
		said, _ := command.CombinedOutput()
		if command.ProcessState.ExitCode() != status || !strings.Contains(string(said), want) {
			t.Fatalf("%v ended with %v:\n%s", args, command.ProcessState, said)
		}
		return string(said)
	}
	words := strings.Fields(judge(0, "", "user", "add", "student-1", "--role", "student", "--data", data))
	environment = []string{"JUDGE_TOKEN=" + words[len(words)-1], "JUDGE_SERVER=http://" + address}
	dir := writeFiles(t, map[string]string{
		"a.go":  strings.NewReplacer("N", "", "W", "4").Replace(handIns[1].source),
		"a.pdf": "%PDF-1.7",
	})
	source := filepath.Join(dir, "a.go")
	judge(0, "this was no attempt", "submit", "double", source, "--samples")
	judge(1, "66.67", "submit", "double", source)
	judge(1, "a PDF", "submit", "double", filepath.Join(dir, "a.pdf"))
	judge(2, "no problem", "submit", "triple", source)
	judge(3, "another", "serve", "--course", course, "--data", data, "--addr", freeAddress(t), "--trust-submissions")

	spec := filepath.Join(course, "problems", "double.yaml")
	if err := os.WriteFile(spec, []byte("samples: [{input: 1, output: 2}]"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := server.Process.Signal(syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the reload", func() bool { return strings.Contains(server.said(), "course reloaded") })
	judge(0, "accepted", "submit", "double", source)

	restored := t.TempDir()
	judge(0, "", "backup", "--data", data, "-o", filepath.Join(restored, storage.File))
	if err := server.Process.Signal(syscall.SIGTERM); err != nil || server.Wait() != nil {
		t.Fatal("the shutdown was not clean:", server.ProcessState)
	}
	again := startDaemon(t, "serve", "--course", course, "--data", restored, "--addr", address)
	awaitHealth(t, address)
	judge(0, `"verdict": "AC"`, "submit", "double", source, "--json")
	if !strings.Contains(server.said(), "Sign in as admin") || strings.Contains(again.said(), "Sign in as") {
		t.Error("the first start alone should make an account")
	}
}
