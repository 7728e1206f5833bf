package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/snapshot"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/sqlite"
	"github.com/judge/judge/internal/util/testenv"
)

// Workers keep problems in the cache, and must fetch them in these tests.
func TestMain(m *testing.M) { os.Exit(testenv.RunWithEmptyCache(m, func() {})) }

// testBeat lets leases run out soon. Tests that count tries, and want none, set steadyBeat.
const testBeat, steadyBeat = 40 * time.Millisecond, 400 * time.Millisecond

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never came about that " + what)
		}
	}
}

// site is a server with three users and the problem "double".
type site struct {
	*Dispatcher
	t      *testing.T
	setup  Config
	record *storage.DB
	sql    *sqlite.DB
	tasks  sync.Map
}

const doubleSpec = `functions: [{name: double, params: [{name: n, type: int}], returns: int}]
samples: [{args: [1], returns: 2}]
hidden: [{args: [50], returns: 100}]
`

const right, wrong = "def double(n): return 2 * n\n", "def double(n): return 2 * n if n < 7 else 0\n"

func newSite(t *testing.T, c Config) *site {
	t.Helper()
	s := &site{t: t}
	c.Dir = t.TempDir()
	c.Log = slog.New(slog.NewTextHandler(t.Output(), nil))
	s.record = must(storage.Open(c.Dir))
	s.sql = must(sqlite.Open(filepath.Join(c.Dir, storage.File), sqlite.Quick))
	for i := range 3 {
		login := fmt.Sprint("student-", i+1)
		must(s.sql.Exec("INSERT INTO users VALUES (NULL, ?1, ?1, ?1, 'student', '[]', '', 0)", login))
	}
	c.Storage = s.record
	c.Task = func(id string) (model.Task, bool) {
		task, found := s.tasks.Load(id)
		if !found {
			return model.Task{}, false
		}
		return task.(model.Task), true
	}
	s.setup = c
	s.publish("double", false, "problems/double.yaml", doubleSpec)
	s.Dispatcher = must(Start(t.Context(), c))
	t.Cleanup(func() {
		s.Close()
		s.sql.Close()
		s.record.Close()
	})
	return s
}

func (s *site) publish(id string, counterexample bool, namesAndData ...string) string {
	files := fstest.MapFS{}
	for i := 0; i < len(namesAndData); i += 2 {
		files[namesAndData[i]] = &fstest.MapFile{Data: []byte(namesAndData[i+1])}
	}
	version := must(snapshot.Publish(must(problem.NewCourse(files).Load(id)), snapshot.BlobDir(s.setup.Dir)))
	s.tasks.Store(id, model.Task{Version: version, Counterexample: counterexample})
	return version
}

func (s *site) submit(user int64, problem, name, source string) int64 {
	defer s.Wake()
	return must(s.record.Submit(model.Submission{User: user, Problem: problem, Name: name, Time: time.Now()},
		[]submission.File{{Name: name, Data: []byte(source)}}, storage.Cap{}))
}

func (s *site) status(id int64) model.Status { return must(s.record.Submission(id)).Status }

func (s *site) tries(id int64) (tries int) {
	if err := s.sql.QueryRow("SELECT tries FROM submissions WHERE id = ?", id).Scan(&tries); err != nil {
		s.t.Fatal(err)
	}
	return tries
}

// expect waits for a submission's one result.
func (s *site) expect(id int64, want result.Verdict) model.Judging {
	s.t.Helper()
	eventually(s.t, "it is done", func() bool { return s.status(id) == model.Done })
	all := must(s.record.Judgings(id))
	if len(all) != 1 || all[0].Result.Verdict != want {
		s.t.Fatalf("got %d results, the latest %+v; want one %s", len(all), all[0].Result.Overall, want)
	}
	return all[0]
}

// work starts a real worker, which is remote if the site has an address, and returns what stops it.
func (s *site) work() (stop func()) {
	testenv.NeedTool(s.t, "python3")
	e := must(engine.New(engine.Config{Jobs: 2}))
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	d := s.Dispatcher
	config := WorkerConfig{
		URL: d.Addr(), Key: must(ReadKey(KeyFile(s.setup.Dir))), Name: "remote",
		Engine: e, Log: s.setup.Log, beat: s.setup.beat,
	}
	go func() {
		if config.URL == "" {
			ended <- d.RunLocal(ctx, e)
		} else {
			ended <- RunWorker(ctx, config)
		}
	}()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			s.t.Error(err)
		}
		e.Close()
	})
	s.t.Cleanup(stop)
	return stop
}

// puppet is a worker with one slot whose every step the test takes. It beats until it is frozen.
type puppet struct {
	*worker
	t      *testing.T
	freeze func()
}

func (s *site) puppet(name string) *puppet {
	w := &worker{
		client:  client{secrets: s.secrets, beat: s.setup.beat, id: rand.Text(), name: name, slots: 1},
		log:     s.setup.Log,
		running: map[string]*run{},
	}
	w.conn = must(s.route.connect(s.secrets, w.beat))
	var beating sync.WaitGroup
	w.session, w.endSession = context.WithCancel(context.Background())
	if _, _, err := w.insist(w.session, verbBeat, request{}, nil); err != nil {
		s.t.Fatal(err)
	}
	beating.Go(func() { _ = w.keepBeating(w.session, s.route) })
	p := &puppet{w, s.t, func() {
		w.endSession()
		beating.Wait()
	}}
	s.t.Cleanup(func() {
		p.freeze()
		w.conn.Close()
	})
	return p
}

// try takes one reference from the stream, and claims it.
func (p *puppet) try() (lease string, job work, err error) {
	ctx, cancel := context.WithTimeout(p.t.Context(), time.Second)
	defer cancel()
	consumer, err := must(jetstream.New(p.conn)).Consumer(ctx, p.secrets.stream(), consumerName)
	if err != nil {
		return "", job, err
	}
	taken, err := p.take(ctx, consumer)
	if err != nil {
		return "", job, err
	}
	lease = rand.Text()
	p.locked(func() { p.running[lease] = &run{progress: progress{1, 2}} })
	answer, _, err := p.call(p.t.Context(), verbClaim, request{Lease: lease, Job: taken}, nil)
	return lease, answer.Work, err
}

func (p *puppet) claim() (lease string, job work) {
	p.t.Helper()
	eventually(p.t, "a job is claimed", func() bool {
		var err error
		lease, job, err = p.try()
		return err == nil
	})
	return lease, job
}

func (p *puppet) answer(lease, problem string, verdict result.Verdict) error {
	overall := result.Overall{Problem: problem, Verdict: verdict, Score: new(1.0), Message: "the checker's source"}
	r := &result.Result{Overall: overall}
	return p.upload(p.t.Context(), lease, must(json.Marshal(report{Result: r})))
}

// cluster starts a NATS server of the test's own, with small messages, on a port or on any for -1.
func cluster(t *testing.T, port int) (*server.Server, int) {
	broker := must(server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: port, JetStream: true, StoreDir: t.TempDir(), NoSigs: true, MaxPayload: 16 << 10,
	}))
	broker.Start()
	t.Cleanup(broker.Shutdown)
	if !broker.ReadyForConnections(time.Minute) {
		t.Fatal("the cluster did not start")
	}
	return broker, broker.Addr().(*net.TCPAddr).Port
}
