package queue

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/snapshot"
	"github.com/judge/judge/internal/util/text"
)

// run is a job on a worker. The worker's mutex guards it.
type run struct {
	progress progress
	// stop is nil until the lease is granted.
	stop context.CancelFunc
}

// progress returns what a heartbeat says, and how to stop the runs that the server should know of.
func (w *worker) progress() (map[string]progress, map[string]context.CancelFunc) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	all := map[string]progress{}
	granted := map[string]context.CancelFunc{}
	for lease, r := range w.running {
		all[lease] = r.progress
		granted[lease] = r.stop
	}
	return all, granted
}

func (w *worker) locked(change func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change()
}

// do claims a job, judges it and reports. It says nothing if it is stopped,
// since the signal that stops a worker may have reached the submission too.
func (w *worker) do(ctx context.Context, taken model.Job) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	lease := rand.Text()
	started := time.Now()
	w.locked(func() { w.running[lease] = &run{} })
	defer w.locked(func() { delete(w.running, lease) })
	// A claim is never cancelled, so that it cannot arrive after the worker has said that it is leaving.
	claim := request{Lease: lease, Job: taken, Size: chunkSize(w.conn)}
	claimed, head, err := w.call(context.WithoutCancel(ctx), verbClaim, claim, nil)
	if err != nil {
		return // if it is still to do, it is offered again
	}
	w.locked(func() { w.running[lease].stop = stop })

	var answer report
	if answer.Result, err = w.judge(ctx, lease, claimed, head); err != nil {
		answer.Failure = err.Error()
	} else {
		answer.MissingToolchain = answer.Result.MissingToolchain
	}
	data, err := json.Marshal(answer)
	if err == nil && len(data) > largestResult {
		err = errors.New("the result is over the limit of " + text.Size(largestResult))
	}
	if err != nil {
		answer = report{Failure: err.Error()}
		data = frame(answer, nil)
	}
	if err = ctx.Err(); err == nil {
		err = w.upload(ctx, lease, data)
	}
	log := w.log.With("submission", claimed.Work.Job.ID, "problem", claimed.Work.Problem)
	switch {
	case err != nil:
		log.Info("gave up a submission", "cause", err)
	case answer.Result == nil:
		log.Error("cannot judge a submission", "cause", answer.Failure)
	case answer.MissingToolchain:
		log.Warn("cannot judge a submission", "cause", answer.Result.Message) // another worker may
	case answer.Result.Verdict == result.JE:
		log.Error("cannot judge a submission", "cause", answer.Result.Message)
	default:
		log.Info("judged", "verdict", answer.Result.Verdict, "ms", time.Since(started).Milliseconds())
	}
}

func (w *worker) judge(ctx context.Context, lease string, claimed reply, head []byte) (*result.Result, error) {
	job := claimed.Work
	source := bytes.NewBuffer(head)
	if int64(len(head)) < claimed.Size {
		if err := w.download(ctx, lease, "", int64(len(head)), source); err != nil {
			return nil, err
		}
	}
	var files []submission.File
	if err := json.Unmarshal(source.Bytes(), &files); err != nil {
		return nil, err
	}
	// The server's own worker shares its folder, and so has nowhere to fetch a blob from.
	var fetchBlob snapshot.Source
	if !w.problems.borrowed {
		fetchBlob = func(name string, to io.Writer) error { return w.download(ctx, lease, name, 0, to) }
	}
	version, err := w.problems.take(job.Version, fetchBlob)
	if err != nil {
		return nil, err
	}
	defer w.problems.putBack(version)
	changesBefore, err := version.bundle.Check(fetchBlob, false)
	if err != nil {
		return nil, err
	}

	p := version.bundle.Problem
	s := submission.FromFiles(job.Name, files)
	options := engine.Options{Language: job.Language, OnCase: func(result.Case) {
		w.locked(func() { w.running[lease].progress.Done++ })
	}}
	w.locked(func() {
		w.running[lease].progress.Total = len(p.Cases)
		options.Serial = job.Busy || len(w.running) > 1 && len(w.running) >= w.slots
	})
	r, err := w.engine.JudgeHandIn(ctx, p, s, options)
	if err != nil {
		return nil, err
	}
	if !r.Verdict.IsSuccess() && r.Verdict != result.JE && !w.problems.borrowed {
		if err := version.checkTests(ctx, w.engine); err != nil {
			return nil, err
		}
	}
	if job.Counterexample && !r.Verdict.IsSuccess() && r.Verdict != result.CE && r.Verdict != result.JE {
		if r.Counterexample, err = version.explain(ctx, w.engine, s, job.Language); err != nil && ctx.Err() == nil {
			w.log.Warn("no counterexample", "submission", job.Job.ID, "problem", job.Problem, "cause", err)
		}
	}
	changesAfter, err := version.bundle.Check(fetchBlob, r.Verdict != result.AC)
	if err != nil {
		return nil, err
	}
	if changesAfter != changesBefore {
		return nil, errors.New("a file of the problem was damaged while the submission was judged")
	}
	return r, nil
}
