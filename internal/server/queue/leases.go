package queue

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/snapshot"
	"github.com/judge/judge/internal/server/storage"
)

// member is a worker that the dispatcher knows. Silence counts the heartbeats since it was last heard from.
type member struct {
	model.Worker
	id      string
	silence int
}

// lease is one worker's claim of one job.
type lease struct {
	id     string
	job    *job
	member *member
	work   work
	// tries were made before this one.
	tries int
	// hold keeps the problem's version from being pruned.
	hold   io.Closer
	source []byte

	silence  int
	progress progress
	// disowned says that the worker lives and does not have it, as when the reply to its claim was lost.
	disowned bool
	// report is what has come of the answer.
	report []byte
}

// hear notes that a worker is alive, and adds it if it is new.
func (d *Dispatcher) hear(r request) *member {
	m := d.members[r.Worker]
	if m == nil {
		m = &member{id: r.Worker, Worker: model.Worker{Name: r.Name, Slots: r.Slots}}
		d.members[m.id] = m
		d.config.Log.Info("a worker joined", "worker", m.Name, "slots", m.Slots)
		d.Wake()
	}
	m.Seen = time.Now()
	m.silence = 0
	return m
}

// age counts one beat, and reports whether something has been on offer for too long.
func (d *Dispatcher) age() (overdue bool) {
	// Silence means nothing while this side cannot hear.
	if !d.conn.IsConnected() || d.route.embedded == nil && d.conn.FlushTimeout(requestTimeout) != nil {
		return false
	}
	d.mutex.Lock()
	defer d.unlock()
	for _, l := range d.leases {
		l.silence++
		if l.silence <= leaseBeats {
			continue
		}
		var err error
		if l.disowned {
			err = d.release(l, false)
		} else {
			err = d.fail(l, report{Failure: "the worker stopped answering"})
		}
		if err != nil {
			d.config.Log.Error("cannot queue a submission again", "submission", l.job.ID, "error", err)
		}
	}
	for _, m := range d.members {
		m.silence++
		if m.silence > leaseBeats && m.Busy == 0 {
			d.config.Log.Warn("a worker stopped answering", "worker", m.Name)
			d.dismiss(m)
		}
	}
	for _, j := range d.waiting {
		j.age++
		j.pause = max(0, j.pause-1)
		for id := range j.lacking {
			j.lacking[id]--
			if j.lacking[id] == 0 {
				delete(j.lacking, id)
			}
		}
		j.sent = j.sent && d.isDue(j)
		overdue = overdue || j.sent && j.age >= resendBeats
	}
	return overdue
}

func (d *Dispatcher) excuseSilence() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, l := range d.leases {
		l.silence, l.member.silence = 0, 0
	}
}

func (d *Dispatcher) dismiss(m *member) {
	delete(d.members, m.id)
	d.offerRetries()
}

// offerRetries sends the failed jobs again, since a suitable worker may now be free.
func (d *Dispatcher) offerRetries() {
	for _, j := range d.waiting {
		if j.isRetry() {
			j.sent, j.bounces = false, 0
		}
	}
	d.Wake()
}

func (d *Dispatcher) forget(l *lease) {
	delete(d.leases, l.id)
	l.member.Busy--
	if l.hold != nil {
		l.hold.Close()
	}
	if l.job.isRetry() {
		d.offerRetries()
	}
}

// release puts a job back on offer. Here and below, a lease stays if the database cannot be written.
func (d *Dispatcher) release(l *lease, failed bool) error {
	err := d.config.Storage.Release(l.job.Job, failed)
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	d.forget(l)
	if err == nil {
		l.job.sent = false
		l.job.bounces = 0
		if failed {
			l.job.failedOn = append(l.job.failedOn, l.member.id)
			l.job.pause = 1 << l.tries
			d.board.count(func(s *model.QueueStats) { s.Retried++ })
		}
		d.waiting = append(d.waiting, l.job)
	}
	d.Wake()
	return nil
}

// decline takes back a job from a worker that lacks a toolchain for it. That costs no try, and the job waits for
// another worker, however long that takes. A server that no other worker can reach has nothing to wait for.
func (d *Dispatcher) decline(l *lease, r report) error {
	isAlone := d.config.URL == "" && d.config.Listen == ""
	if l.job.lack == "" {
		d.config.Log.Warn("a worker lacks a toolchain",
			"submission", l.job.ID, "problem", l.work.Problem, "worker", l.member.Name, "cause", r.Result.Message)
	}
	if isAlone {
		r.Result.Score = nil
		return d.conclude(l, r.Result)
	}
	l.job.lack = cmp.Or(r.Result.Message, "a toolchain is not installed")
	l.job.lacking[l.member.id] = lackBeats
	return d.release(l, false)
}

// repair looks for damage to a problem's files, which may take a while, in time for the next try.
func (d *Dispatcher) repair(problemID string) {
	if d.config.Repair == nil {
		return
	}
	d.repairs.Go(func() {
		if err := d.config.Repair(problemID); err != nil {
			d.config.Log.Error("the files of a problem are damaged", "problem", problemID, "error", err)
		}
	})
}

// fail counts a try. The cause goes only to the log, since it may quote a checker or a hidden case.
func (d *Dispatcher) fail(l *lease, r report) error {
	cause := r.Failure
	if r.Result != nil {
		cause = r.Result.Message
	}
	d.config.Log.Warn("a try failed",
		"submission", l.job.ID, "problem", l.work.Problem, "worker", l.member.Name, "try", l.tries+1, "cause", cause)
	if l.tries+1 < MaxTries {
		d.repair(l.work.Problem)
		return d.release(l, true)
	}
	const gaveUp = "The judge could not finish with this submission. Its log has the cause, for the instructor."
	if r.Result == nil {
		return d.conclude(l, d.judgeError(l, gaveUp))
	}
	// A case's summary is in the judge's own words.
	isCaseSummary := slices.ContainsFunc(r.Result.Cases, func(c result.Case) bool {
		return c.Verdict == result.JE && c.Summary == cause
	})
	if !isCaseSummary {
		r.Result.Message = gaveUp
	}
	r.Result.Score = nil
	return d.conclude(l, r.Result)
}

// judgeError makes the result of a job that no worker has one for.
func (d *Dispatcher) judgeError(l *lease, message string) *result.Result {
	r := &result.Result{Cases: []result.Case{}, Overall: result.Overall{
		Problem: l.work.Problem, Submission: l.work.Name, Language: l.work.Language,
		Verdict: result.JE, Message: message,
	}}
	if b, err := snapshot.Open(snapshot.BlobDir(d.config.Dir), l.work.Version, nil); err == nil {
		defer b.Close()
		r.MaxScore = problem.Round(b.Problem.Points)
		r.Total = len(b.Problem.Cases)
		for _, c := range b.Problem.Cases {
			skipped := result.Measure{Name: c.Name, Hidden: c.Hidden, Verdict: result.Skip}
			r.Cases = append(r.Cases, result.Case{Measure: skipped})
		}
	}
	return r
}

func (d *Dispatcher) conclude(l *lease, r *result.Result) error {
	recorded, err := d.config.Storage.Finish(model.Judging{
		Submission: l.job.ID, Round: l.job.Round, Worker: l.member.Name, Version: l.work.Version, Result: r,
	})
	if err != nil {
		return err
	}
	d.forget(l)
	d.board.count(func(s *model.QueueStats) {
		if !recorded {
			s.Stale++
			return
		}
		s.Finished++
		if r.Verdict == result.JE {
			s.JudgeErrors++
		}
	})
	return nil
}
