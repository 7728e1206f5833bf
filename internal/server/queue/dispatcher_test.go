package queue

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/snapshot"
	"github.com/judge/judge/internal/server/storage"
)

func TestUsersTakeTurnsAndTheStreamStaysSmall(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{beat: steadyBeat})
	flood := `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
		INSERT INTO submissions (user, problem, name, language, time, status, verdict)
		SELECT ?, 'double', 'a.py', '', 0, 'queued', ? FROM n`
	must(s.sql.Exec(flood, 3, result.WA)) // being rejudged
	must(s.sql.Exec(flood, 1, ""))
	s.submit(2, "double", "a.py", right)
	s.submit(2, "double", "a.py", right)
	p := s.puppet("one")
	var users []int64
	for range 9 {
		lease, job := p.claim()
		users = append(users, must(s.record.Submission(job.Job.ID)).User)
		if err := p.answer(lease, "double", result.AC); err != nil {
			t.Fatal(err)
		}
	}
	if want := []int64{1, 2, 1, 2, 1, 1, 1, 3, 1}; !slices.Equal(users, want) {
		t.Errorf("served %v, want %v", users, want)
	}
	if held := must(s.streams.Stream(t.Context(), s.secrets.stream())).CachedInfo().State.Msgs; held > 2 {
		t.Errorf("the stream holds %d references for one slot", held)
	}
}

func TestAFrozenWorkerLosesItsJob(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{beat: testBeat})
	id := s.submit(1, "double", "a.py", right)
	frozen := s.puppet("frozen")
	changed, stop := s.record.Watch(id)
	defer stop()
	late, _ := frozen.claim()
	if s.status(id) != model.Running || len(changed) != 1 {
		t.Error("the claim was not made known")
	}
	eventually(t, "progress shows", func() bool {
		done, total := s.Progress(id)
		return done == 1 && total == 2
	})
	frozen.freeze()
	other := s.puppet("other")
	lease, _ := other.claim()
	for _, stolen := range []string{late, lease} {
		if err := frozen.answer(stolen, "double", result.WA); !errors.Is(err, errNoLease) {
			t.Errorf("an answer with no lease gave %v", err)
		}
	}
	if err := other.answer(lease, "double", result.AC); err != nil || s.expect(id, result.AC).Worker != "other" {
		t.Errorf("the other worker's answer was not recorded: %v", err)
	}
	if got := s.Stats(); got.Finished != 1 || got.Retried != 1 || got.Stale != 2 || !got.Connected {
		t.Errorf("got %+v", got)
	}
}

func TestAPastRoundIsNotRecorded(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{beat: steadyBeat})
	id := s.submit(1, "double", "a.py", right)
	p := s.puppet("one")
	past, _ := p.claim()
	must(s.record.Rejudge(storage.Filter{ID: id}))
	s.Wake()
	current, _ := p.claim()
	if err := errors.Join(p.answer(past, "double", result.WA), p.answer(current, "double", result.AC)); err != nil {
		t.Fatal(err)
	}
	if s.expect(id, result.AC).Round != 2 || s.Stats().Stale != 1 {
		t.Errorf("got %+v", s.Stats())
	}
}

func TestAFailedJobGoesElsewhere(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{beat: steadyBeat})
	id := s.submit(1, "double", "a.py", right)
	broken := s.puppet("broken")
	sound := s.puppet("sound")
	lease, _ := broken.claim()
	if err := broken.answer(lease, "double", result.JE); err != nil {
		t.Fatal(err)
	}
	for range 3 {
		if _, _, err := broken.try(); err == nil {
			t.Fatal("the worker that failed got it again")
		}
	}
	// The broken worker has emptied the stream, as it would while the other is busy.
	s.submit(2, "double", "a.py", right)
	if lease, job := sound.claim(); job.Job.ID != id || sound.answer(lease, "double", result.AC) != nil {
		t.Fatalf("the other worker got %+v", job)
	}
	s.expect(id, result.AC)
}

func TestAJobThatKeepsFailingEndsAsJE(t *testing.T) {
	for name, spoil := range map[string]func(p *puppet, lease string) error{
		"judge error":   func(p *puppet, lease string) error { return p.answer(lease, "double", result.JE) },
		"other problem": func(p *puppet, lease string) error { return p.answer(lease, "triple", result.AC) },
		"death": func(p *puppet, lease string) error {
			p.freeze()
			// The last heartbeat may be from before the claim. It would disown the job, which then costs no try.
			_, _, err := p.call(p.t.Context(), verbBeat, request{Progress: map[string]progress{lease: {}}}, nil)
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, Config{beat: testBeat})
			id := s.submit(1, "double", "a.py", right)
			for range MaxTries {
				p := s.puppet(name)
				if lease, _ := p.claim(); spoil(p, lease) != nil {
					t.Fatal("the answer was refused")
				}
			}
			r := s.expect(id, result.JE).Result
			explained := strings.Contains(r.Message, "could not finish")
			if r.Problem != "double" || r.Score != nil || !explained || s.Stats().JudgeErrors != 1 {
				t.Errorf("got %+v", r.Overall)
			}
		})
	}
}

func TestAKillerIsRetriedApartFromItsNeighbour(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{beat: testBeat})
	ids := []int64{s.submit(1, "double", "a.py", right), s.submit(2, "double", "a.py", right)}
	dead := s.puppet("dead")
	dead.claim()
	dead.claim()
	dead.freeze()
	eventually(t, "both are back", func() bool { return s.tries(ids[0])+s.tries(ids[1]) == 2 })
	p := s.puppet("next")
	lease, _ := p.claim()
	if _, _, err := p.try(); err == nil {
		t.Error("one worker got both again")
	} else if err := p.answer(lease, "double", result.AC); err != nil {
		t.Error(err)
	}
	p.claim()
}

func TestALostStreamIsRefilled(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{beat: testBeat})
	p := s.puppet("one")
	for _, lose := range []func() error{
		func() error { return s.streams.DeleteStream(t.Context(), s.secrets.stream()) },
		func() error { return s.streams.DeleteConsumer(t.Context(), s.secrets.stream(), consumerName) },
	} {
		id := s.submit(1, "double", "a.py", right)
		eventually(t, "it is lost", func() bool { return lose() == nil })
		if lease, _ := p.claim(); p.answer(lease, "double", result.AC) != nil {
			t.Fatal("the answer was refused")
		}
		s.expect(id, result.AC)
	}
}

func TestAResultWaitsForTheDisk(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{beat: steadyBeat})
	id := s.submit(1, "double", "a.py", right)
	p := s.puppet("one")
	lease, _ := p.claim()
	must(s.sql.Exec("CREATE TRIGGER no_room BEFORE INSERT ON results BEGIN SELECT RAISE(ABORT, 'disk is full'); END"))
	accepted := &result.Result{Overall: result.Overall{Problem: "double", Verdict: result.AC, Score: new(100.0)}}
	answer := frame(report{Result: accepted}, nil)
	_, _, err := p.call(t.Context(), verbFinish, request{Lease: lease, Size: int64(len(answer))}, answer)
	if _, final := errors.AsType[refusal](err); err == nil || final || s.status(id) != model.Running {
		t.Fatalf("got %v, and the status %s", err, s.status(id))
	}
	must(s.sql.Exec("DROP TRIGGER no_room"))
	if err := p.upload(t.Context(), lease, answer); err != nil {
		t.Fatal(err)
	}
	s.expect(id, result.AC)
	if s.tries(id) != 0 {
		t.Error("the full disk cost a try")
	}
}

func TestAJobInFlightKeepsItsVersion(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{beat: steadyBeat})
	gone := s.submit(1, "removed", "a.py", right)
	s.submit(1, "double", "a.py", right)
	_, job := s.puppet("one").claim()
	if r := s.expect(gone, result.JE).Result; r.Problem != "removed" || !strings.Contains(r.Message, "no longer") {
		t.Errorf("a problem that is gone gave %+v", r.Overall)
	}
	if err := snapshot.Prune(snapshot.BlobDir(s.setup.Dir), nil); err != nil {
		t.Fatal(err)
	}
	if b, err := snapshot.Open(snapshot.BlobDir(s.setup.Dir), job.Version, nil); err != nil || b.Close() != nil {
		t.Errorf("the version was pruned: %v", err)
	}
}

func TestStart(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{Listen: "127.0.0.1:0", beat: testBeat})
	if mode := must(os.Stat(KeyFile(s.setup.Dir))).Mode(); mode != 0o600 {
		t.Errorf("the key's mode is %v", mode)
	}
	if quiet := newSite(t, Config{}); quiet.Addr() != "" || quiet.route.embedded.Addr() != nil {
		t.Error("it listens unasked")
	}
	for want, c := range map[string]Config{
		"another server": s.setup,
		"already in use": {Storage: s.record, Dir: t.TempDir(), Listen: strings.TrimPrefix(s.Addr(), "nats://")},
		"HOST:PORT":      {Storage: s.record, Dir: t.TempDir(), Listen: "4222"},
	} {
		if _, err := Start(t.Context(), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
