package queue

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/snapshot"
	"github.com/judge/judge/internal/util/testenv"
)

const noPython = "Python is not installed"

func (p *puppet) lackPython(lease string) {
	r := &result.Result{Overall: result.Overall{Problem: "double", Verdict: result.JE, Message: noPython}}
	answer := must(json.Marshal(report{Result: r, MissingToolchain: true}))
	if err := p.upload(p.t.Context(), lease, answer); err != nil {
		p.t.Fatal(err)
	}
}

func TestAJobWaitsForAWorkerThatHasItsToolchain(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{Listen: "127.0.0.1:0", beat: steadyBeat})
	local := s.puppet("local")
	var ids []int64
	for range retryRoom + 1 {
		ids = append(ids, s.submit(1, "double", "a.py", right))
	}
	// What it can judge is not held up behind them.
	other := s.submit(1, "double", "a.go", right)
	for s.status(other) != model.Done {
		if lease, job := local.claim(); job.Name == "a.py" {
			local.lackPython(lease)
		} else if err := local.answer(lease, "double", result.AC); err != nil {
			t.Fatal(err)
		}
	}
	eventually(t, "the lack shows", func() bool { return s.Stats().Lacks()[noPython] == len(ids) })

	remote := s.puppet("remote")
	for range ids {
		lease, job := remote.claim()
		if err := remote.answer(lease, "double", result.AC); err != nil {
			t.Fatal(err)
		}
		s.expect(job.Job.ID, result.AC)
	}
	if stats := s.Stats(); stats.Retried != 0 || len(stats.Unserved) != 0 {
		t.Errorf("got %+v", stats)
	}
}

func TestTriesAreSpacedOut(t *testing.T) {
	t.Parallel()
	s := newSite(t, Config{beat: steadyBeat})
	id := s.submit(1, "double", "a.py", right)
	must(s.sql.Exec("UPDATE submissions SET tries = ?", MaxTries-2))
	p := s.puppet("one")
	lease, job := p.claim()
	if err := p.answer(lease, "double", result.JE); err != nil {
		t.Fatal(err)
	}
	if _, _, err := p.call(t.Context(), verbClaim, request{Lease: "again", Job: job.Job}, nil); err == nil {
		t.Errorf("submission %d was tried again at once", id)
	}
}

func TestADamagedBlobIsMadeAgain(t *testing.T) {
	for name, listen := range map[string]string{"local": "", "remote": "127.0.0.1:0"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			course := t.TempDir()
			answer := "the answer of " + name
			testenv.WriteTree(t, course, map[string]string{
				"problems/echo.yaml": "title: Echo", "languages.yaml": testenv.ShellLanguage,
				"cases/echo/1.in": "", "cases/echo/1.ans": answer,
			})
			p := must(must(problem.OpenCourse(course)).Load("echo"))
			var blobs string
			repair := func(string) error {
				_, err := snapshot.Publish(p, blobs)
				return err
			}
			s := newSite(t, Config{Listen: listen, Repair: repair, beat: steadyBeat})
			blobs = snapshot.BlobDir(s.setup.Dir)
			s.tasks.Store("echo", model.Task{Version: must(snapshot.Publish(p, blobs))})
			s.work()
			s.expect(s.submit(1, "echo", "a.sh", "echo "+answer), result.AC)

			// The worker has loaded the problem. Both its copy and the server's are spoilt.
			spoilt := 0
			for _, dir := range []string{blobs, filepath.Join(os.Getenv("JUDGE_CACHE"), "problems")} {
				for _, path := range must(filepath.Glob(filepath.Join(dir, "*"))) {
					if data, _ := os.ReadFile(path); string(data) == answer {
						testenv.WriteTree(t, dir, map[string]string{filepath.Base(path): "T" + answer[1:]})
						spoilt++
					}
				}
			}
			if spoilt == 0 {
				t.Fatal("no blob has the answer")
			}
			s.expect(s.submit(1, "echo", "a.sh", "echo "+answer), result.AC)
		})
	}
}
