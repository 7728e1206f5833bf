package queue

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nats-io/nats.go"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/snapshot"
	"github.com/judge/judge/internal/server/storage"
)

// refusal is an answer that asking again will not change.
type refusal string

func (r refusal) Error() string { return string(r) }

const (
	errNoLease = refusal("the job is not this worker's")
	errNoJob   = refusal("the job is not on offer")
)

var errClosed = errors.New("the server is stopping")

type handler func(r request, bulk []byte) (reply, []byte, error)

func (d *Dispatcher) subscribe(context.Context) error {
	handlers := map[string]handler{verbBeat: d.beat, verbClaim: d.claim, verbRead: d.read, verbFinish: d.finish}
	for verb, handle := range handlers {
		if _, err := d.conn.Subscribe(d.secrets.subject(verb), func(m *nats.Msg) { d.answer(m, handle) }); err != nil {
			return err
		}
	}
	return d.conn.FlushTimeout(requestTimeout)
}

// answer serves one request. It does not reply to a message that was not sealed with the workers' key.
func (d *Dispatcher) answer(m *nats.Msg, handle handler) {
	plain, err := d.secrets.open(m.Subject, m.Data)
	if err != nil {
		return
	}
	var in request
	var out reply
	var outBulk []byte
	bulk, err := unframe(plain, &in)
	if err != nil || in.Protocol != protocol {
		err = refusal("the server and this worker are different versions of judge; install the same on both")
	} else if epoch, isNew := d.replays.admit(in.Epoch, string(m.Data[:nonceSize])); !isNew {
		out.Epoch = epoch
	} else {
		out, outBulk, err = handle(in, bulk)
	}
	if _, final := errors.AsType[refusal](err); final {
		out.Refusal = err.Error()
	} else if err != nil {
		out.Failure = err.Error()
		if !errors.Is(err, errClosed) {
			d.config.Log.Error("cannot serve a worker", "worker", in.Name, "error", err)
		}
	}
	_ = m.Respond(d.secrets.seal(replyBinding(m.Subject, m.Data), frame(out, outBulk))) // the worker asks again
}

func (d *Dispatcher) beat(r request, _ []byte) (out reply, _ []byte, err error) {
	d.mutex.Lock()
	defer d.unlock()
	if d.closed {
		return out, nil, errClosed
	}
	m := d.hear(r)
	for _, l := range d.leases {
		if l.member != m {
			continue
		}
		progress, has := r.Progress[l.id]
		l.disowned = !has
		if r.Leaving {
			err = errors.Join(err, d.release(l, false))
		} else if has {
			l.silence = 0
			l.progress = progress
		}
	}
	for id := range r.Progress {
		if d.leases[id] == nil {
			out.Lost = append(out.Lost, id)
		}
	}
	if r.Leaving {
		d.config.Log.Info("a worker left", "worker", m.Name)
		d.dismiss(m)
	}
	return out, nil, err
}

func (d *Dispatcher) claim(r request, _ []byte) (reply, []byte, error) {
	d.mutex.Lock()
	defer d.unlock()
	if d.closed {
		return reply{}, nil, errClosed
	}
	defer d.Wake()
	l := &lease{id: r.Lease, member: d.hear(r)}
	l.job = d.choose(l.member, r.Job)
	if l.job == nil || d.leases[l.id] != nil {
		return reply{}, nil, errNoJob
	}
	err := d.readJob(l)
	if err == nil {
		l.tries, err = d.config.Storage.Claim(l.job.Job)
	}
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return reply{}, nil, err
	}
	d.waiting = slices.DeleteFunc(d.waiting, func(j *job) bool { return j == l.job })
	if err != nil {
		return reply{}, nil, errNoJob
	}
	// The lease counts as disowned until the worker gets it, so that no try is counted if it runs out before then.
	d.leases[l.id] = l
	l.disowned = true
	l.member.Busy++
	var exists bool
	l.work.Task, exists = d.config.Task(l.work.Problem)
	if !exists {
		l.work.Obstacle = "The course no longer has this problem."
	}
	if l.work.Obstacle != "" {
		if err := d.conclude(l, d.judgeError(l, l.work.Obstacle)); err != nil {
			return reply{}, nil, err
		}
		return reply{}, nil, errNoJob
	}
	if l.hold, err = snapshot.Hold(snapshot.BlobDir(d.config.Dir), l.work.Version); err != nil {
		if err := d.fail(l, report{Failure: err.Error()}); err != nil {
			return reply{}, nil, err
		}
		return reply{}, nil, errNoJob
	}
	l.work.Busy = len(d.waiting) > 0
	l.disowned = false
	size := int64(len(l.source))
	return reply{Work: l.work, Size: size}, l.source[:min(size, r.Size, chunkSize(d.conn))], nil
}

func (d *Dispatcher) readJob(l *lease) error {
	s, err := d.config.Storage.Submission(l.job.ID)
	if err != nil {
		return err
	}
	l.work = work{Job: l.job.Job, Problem: s.Problem, Name: s.Name, Language: s.Language}
	files, err := d.config.Storage.Files(s.ID)
	if err == nil {
		l.source, err = json.Marshal(files)
	}
	return err
}

// leased returns the lease that a request names, or nil if it is not that worker's. The caller holds the mutex.
func (d *Dispatcher) leased(r request) *lease {
	if l := d.leases[r.Lease]; l != nil && l.member.id == r.Worker {
		return l
	}
	return nil
}

func (d *Dispatcher) read(r request, _ []byte) (reply, []byte, error) {
	d.mutex.Lock()
	l := d.leased(r)
	d.mutex.Unlock()
	if l == nil {
		return reply{}, nil, errNoLease
	}
	var from io.ReaderAt = bytes.NewReader(l.source)
	size := int64(len(l.source))
	if r.Blob != "" {
		file, err := snapshot.OpenBlob(snapshot.BlobDir(d.config.Dir), r.Blob)
		if err != nil {
			return reply{}, nil, refusal(err.Error())
		}
		defer file.Close()
		if size, err = file.Seek(0, io.SeekEnd); err != nil {
			return reply{}, nil, refusal(err.Error())
		}
		from = file
	}
	chunk := make([]byte, max(0, min(size-r.Offset, r.Size, chunkSize(d.conn))))
	if n, err := from.ReadAt(chunk, r.Offset); n < len(chunk) {
		return reply{}, nil, refusal(err.Error())
	}
	return reply{Size: size}, chunk, nil
}

// finish takes a chunk of a report. The same chunk may come twice.
func (d *Dispatcher) finish(r request, chunk []byte) (reply, []byte, error) {
	d.mutex.Lock()
	defer d.unlock()
	l := d.leased(r)
	if l == nil {
		d.board.count(func(s *model.QueueStats) { s.Stale++ })
		return reply{}, nil, errNoLease
	}
	if r.Offset < 0 || r.Offset > int64(len(l.report)) || r.Size > largestResult {
		return reply{}, nil, d.fail(l, report{Failure: "the result is too large, or came out of order"})
	}
	l.report = append(l.report[:r.Offset], chunk...)
	if int64(len(l.report)) < r.Size {
		return reply{}, nil, nil
	}
	var answer report
	if err := json.Unmarshal(l.report, &answer); err != nil {
		answer = report{Failure: err.Error()}
	} else if got := answer.Result; got != nil && !fitsJob(got, l.work) {
		answer = report{Failure: fmt.Sprintf("the result, %q for %q, does not fit the job", got.Verdict, got.Problem)}
	}
	if answer.Result != nil && answer.MissingToolchain {
		return reply{}, nil, d.decline(l, answer)
	}
	if answer.Result == nil || answer.Result.Verdict == result.JE {
		return reply{}, nil, d.fail(l, answer)
	}
	return reply{}, nil, d.conclude(l, answer.Result)
}

// fitsJob reports whether a result is for the job's problem, and has a known verdict and, unless that is JE, a score.
func fitsJob(r *result.Result, w work) bool {
	return r.Problem == w.Problem && r.Verdict.Words() != "" && (r.Score != nil || r.Verdict == result.JE)
}
