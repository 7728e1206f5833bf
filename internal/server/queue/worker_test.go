package queue

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/snapshot"
	"github.com/judge/judge/internal/util/testenv"
)

func TestALocalWorkerJudges(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	s := newSite(t, Config{beat: steadyBeat})
	s.publish("double", true, "problems/double.yaml", doubleSpec, "reference/double/good.py", right)
	s.publish("unsearched", true, "problems/unsearched.yaml", doubleSpec)
	s.publish("broken", false, "problems/broken.yaml", doubleSpec+"languages: [no-such-language]\n")
	s.work()
	s.expect(s.submit(1, "double", "a.py", right), result.AC)
	s.expect(s.submit(1, "double", "a.docx", right), result.CE)
	s.expect(s.submit(1, "broken", "a.py", right), result.JE)
	found := s.expect(s.submit(1, "double", "a.py", wrong), result.WA).Result.Counterexample
	if found == nil || found.Call != "double(7)" {
		t.Errorf("the counterexample is %+v", found)
	}
	if found := s.expect(s.submit(1, "unsearched", "a.py", wrong), result.WA).Result.Counterexample; found != nil {
		t.Errorf("with no reference, the counterexample is %+v", found)
	}
}

func TestANewVersionBringsItsOwnLanguages(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{beat: steadyBeat})
	s.work()
	for _, version := range []struct {
		command string
		want    result.Verdict
	}{{"no-such-program", result.JE}, {"sh", result.AC}} {
		const definition = "shell: {suffixes: [.sh], run: [%s, '{main}'], canary: 'echo ok'}"
		s.publish("greet", false, "problems/greet.yaml", "samples: [{input: '', output: hi}]",
			"languages.yaml", fmt.Sprintf(definition, version.command))
		r := s.expect(s.submit(1, "greet", "a.sh", "echo hi"), version.want).Result
		if r.Verdict == result.JE && !strings.Contains(r.Message, version.command) {
			t.Errorf("a missing toolchain gave %q", r.Message)
		}
	}
}

func TestTwoJudgesShareAClusterAndSealWhatTheySend(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	broker, port := cluster(t, -1)
	var mutex sync.Mutex
	var heard []byte
	var claim *nats.Msg
	tenant := must(nats.Connect(broker.ClientURL(), nats.NoReconnect(), nats.Timeout(time.Minute)))
	defer tenant.Close()
	listening := must(tenant.Subscribe(">", func(m *nats.Msg) {
		mutex.Lock()
		defer mutex.Unlock()
		heard = append(heard, m.Data...)
		if strings.HasSuffix(m.Subject, verbClaim) {
			claim = m
		}
	}))
	a := newSite(t, Config{URL: broker.ClientURL(), beat: steadyBeat})
	b := newSite(t, Config{URL: broker.ClientURL(), beat: steadyBeat})
	// The case, the source and the result are each larger than a message.
	large := strings.Repeat("confidential ", 4000)
	a.publish("echo", false, "problems/echo.yaml", "hidden: [{input: a, output: x, feedback: "+large+"}]",
		"cases/echo/1.in", large, "cases/echo/1.ans", large)
	a.work()
	b.work()
	first := a.submit(1, "echo", "a.py", "print(input()) # "+large)
	second := b.submit(1, "double", "a.py", right)
	b.expect(second, result.AC)
	r := a.expect(first, result.WA).Result
	if r.Cases[0].Feedback != strings.TrimSpace(large) || r.Cases[1].Verdict != result.AC {
		t.Errorf("got %+v", r.Overall)
	}
	if err := errors.Join(tenant.Flush(), listening.Unsubscribe()); err != nil {
		t.Fatal(err)
	}
	mutex.Lock()
	defer mutex.Unlock()
	readable := bytes.Contains(heard, []byte("confidential")) || bytes.Contains(heard, []byte("double"))
	if len(heard) < len(large) || readable {
		t.Errorf("the %d bytes on the cluster are not all sealed", len(heard))
	}
	keys := a.secrets
	if claim.Subject != keys.subject(verbClaim) {
		keys = b.secrets
	}
	var again reply
	sealed := must(tenant.Request(claim.Subject, claim.Data, time.Minute)).Data
	opened := must(keys.open(replyBinding(claim.Subject, claim.Data), sealed))
	must(unframe(opened, &again))
	if again.Epoch == "" {
		t.Errorf("a request that was sent twice was acted on: %+v", again)
	}
	for _, data := range [][]byte{nil, claim.Data, frame(request{Protocol: protocol}, nil)} {
		if _, err := tenant.Request(keys.subject(verbFinish), data, testBeat); !errors.Is(err, nats.ErrTimeout) {
			t.Errorf("a request that is not sealed for its subject gave %v", err)
		}
	}

	broker.Shutdown()
	eventually(t, "the loss shows", func() bool { return !b.Stats().Connected })
	id := b.submit(1, "double", "a.py", right)
	cluster(t, port)
	b.expect(id, result.AC)
	if b.tries(id) != 0 {
		t.Error("the cluster's restart cost a try")
	}
}

func TestStoppingCostsNoTry(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{Listen: "127.0.0.1:0", beat: steadyBeat})
	s.publish("slow", false, "problems/slow.yaml", doubleSpec+"limits: {time: 30s}\n")
	id := s.submit(1, "slow", "a.py", "import time\ntime.sleep(50)\n"+right)
	isRunning := func() bool { return s.status(id) == model.Running }
	stop := s.work()
	eventually(t, "it runs", isRunning)
	stop()
	if s.status(id) != model.Queued || len(s.Stats().Workers) != 0 {
		t.Errorf("after the worker left, it is %s, with %+v", s.status(id), s.Stats())
	}

	s.work()
	eventually(t, "it runs again", isRunning)
	s.setup.Listen = strings.TrimPrefix(s.Addr(), "nats://")
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	must(s.sql.Exec("UPDATE submissions SET status = 'running'")) // as a kill leaves it
	must(s.sql.Exec("UPDATE files SET data = ?", []byte(right)))
	s.Dispatcher = must(Start(t.Context(), s.setup))
	s.expect(id, result.AC)
	if s.tries(id) != 0 {
		t.Errorf("it cost %d tries", s.tries(id))
	}
}

func TestAWrongKeyIsRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{Listen: "127.0.0.1:0"})
	e := must(engine.New(engine.Config{}))
	defer e.Close()
	wrongKey := strings.Repeat("k", shortestKey)
	config := WorkerConfig{URL: s.Addr(), Key: wrongKey, Engine: e, Log: s.setup.Log, beat: testBeat}
	err := RunWorker(t.Context(), config)
	if !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), "the key is not") {
		t.Errorf("got %v", err)
	}
}

func TestTheProblemCacheIsBounded(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{})
	e := must(engine.New(engine.Config{}))
	defer e.Close()
	problems := &problemCache{engine: e, dir: t.TempDir(), limit: 25_000}
	defer problems.close()
	source := func(name string, to io.Writer) error {
		_, err := to.Write(must(os.ReadFile(filepath.Join(snapshot.BlobDir(s.setup.Dir), name))))
		return err
	}
	var inUse *version
	for _, id := range []string{"a", "b", "c", "d", "e"} {
		hash := s.publish(id, false, "problems/"+id+".yaml", doubleSpec+"title: "+strings.Repeat(id, 10_000))
		v := must(problems.take(hash, source))
		if inUse == nil {
			inUse = v
		} else {
			problems.putBack(v)
		}
	}
	if kept := must(filepath.Glob(filepath.Join(problems.dir, "*.manifest"))); len(kept) != 3 {
		t.Errorf("%d versions are kept; want the two that fit, and the one in use", len(kept))
	}
	must(snapshot.Open(problems.dir, inUse.hash, nil)).Close()
}
