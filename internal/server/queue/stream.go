package queue

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// job is one that was chosen from the database, and is on offer or leased.
type job struct {
	model.Job
	// sent says that it was put in the stream, and age how many beats ago.
	sent bool
	age  int
	// failedOn has the workers that tried it in vain, and bounces counts the times that one of those took it again.
	failedOn []string
	bounces  int
	// pause is how many beats must pass before its next try.
	pause int
	// lacking has the workers that lack a toolchain for it, each with the beats until it is asked again.
	// Lack is what the last of them said.
	lacking map[string]int
	lack    string
}

func (j *job) hasFailed() bool { return len(j.failedOn) > 0 }

// isRetry reports whether some worker has had the job before, so that it may be waiting for a particular other.
func (j *job) isRetry() bool { return j.hasFailed() || j.lack != "" }

// isUnserved reports whether there are workers, and all of them lack a toolchain for a job.
func (d *Dispatcher) isUnserved(j *job) bool {
	for id := range d.members {
		if j.lacking[id] == 0 {
			return false
		}
	}
	return len(d.members) > 0
}

// isDue reports whether some worker could take a job now.
func (d *Dispatcher) isDue(j *job) bool { return j.pause == 0 && !d.isUnserved(j) }

// reconcile keeps the stream filled from the database, and takes back the jobs of silent workers.
// It counts beats and not time, so that workers are not blamed for this process standing still.
func (d *Dispatcher) reconcile(ctx context.Context) {
	ticker := time.NewTicker(d.config.beat)
	defer ticker.Stop()
	var failure error
	for beats := 0; ; {
		suspect := false
		select {
		case <-ctx.Done():
			return
		case <-d.wake:
		case <-ticker.C:
			beats++
			if beats%epochBeats == 0 {
				d.replays.turn()
			}
			suspect = d.age()
		}
		if d.reconnected.Swap(false) {
			suspect = true
			d.excuseSilence()
		}
		if !d.conn.IsConnected() {
			continue
		}
		var err error
		suspect = suspect || failure != nil
		if !suspect {
			err = d.offer(ctx)
		}
		if suspect || err != nil {
			if err = d.renewStream(ctx); err == nil {
				err = d.offer(ctx)
			}
		}
		if err != nil && failure == nil && ctx.Err() == nil {
			d.config.Log.Error("cannot fill the queue; trying again", "error", err)
		}
		failure = err
		d.stalled.Store(err != nil)
	}
}

// firstStream allows for a cluster that is still electing its leaders.
func (d *Dispatcher) firstStream(ctx context.Context) error {
	const tries = 3
	for try := 1; ; try++ {
		err := d.renewStream(ctx)
		if err == nil || try == tries || !sleep(ctx, d.config.beat) {
			return err
		}
	}
}

// renewStream leaves an empty stream with its consumer, and all that is on offer to be sent again.
func (d *Dispatcher) renewStream(ctx context.Context) error {
	name := d.secrets.stream()
	stream, err := d.streams.Stream(ctx, name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = d.createStream(ctx)
	} else if err == nil {
		err = stream.Purge(ctx)
	} else {
		// Its node may be gone. Nothing in it is needed, so the next try can make it elsewhere.
		_ = d.streams.DeleteStream(ctx, name)
	}
	if err == nil {
		if _, err = stream.Consumer(ctx, consumerName); errors.Is(err, jetstream.ErrConsumerNotFound) {
			_, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
				Durable: consumerName, MemoryStorage: true, MaxAckPending: -1, MaxWaiting: 4096,
			})
		}
	}
	if err != nil {
		return fmt.Errorf("cannot set up the JetStream stream at %s: %w", d.route, err)
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, j := range d.waiting {
		j.sent = false
	}
	return nil
}

// createStream asks a cluster for three copies, so that the loss of a node costs no more than an election.
func (d *Dispatcher) createStream(ctx context.Context) (jetstream.Stream, error) {
	config := jetstream.StreamConfig{
		Name: d.secrets.stream(), Subjects: []string{d.secrets.subject(verbJobs)},
		Storage: jetstream.MemoryStorage, Retention: jetstream.WorkQueuePolicy, MaxBytes: 4 << 20, Replicas: 3,
	}
	if d.conn.ConnectedClusterName() != "" {
		if stream, err := d.streams.CreateStream(ctx, config); err == nil {
			return stream, nil
		}
	}
	config.Replicas = 1
	stream, err := d.streams.CreateStream(ctx, config)
	// The request for three copies may have been granted, and only its answer have come too late.
	if errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		return d.streams.Stream(ctx, config.Name)
	}
	return stream, err
}

func (d *Dispatcher) offer(ctx context.Context) error {
	unsent, err := d.fill()
	subject := d.secrets.subject(verbJobs)
	for _, j := range unsent {
		sealed := d.secrets.seal(subject, frame(j, nil))
		if _, err := d.streams.Publish(ctx, subject, sealed, jetstream.WithRetryAttempts(0)); err != nil {
			return err
		}
	}
	return err
}

// retryRoom bounds the jobs that wait for a particular worker, as a multiple of the window.
const retryRoom = 4

// fill keeps one job on offer for each slot, so that a worker never waits for the choice and
// a newcomer never waits behind much. It returns the jobs to send.
func (d *Dispatcher) fill() (unsent []model.Job, err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	window, offered := 0, 0
	for _, m := range d.members {
		window += m.Slots
	}
	var ids []int64
	// A job that is not due takes no room, or a few of them would hold up all the others.
	var due []*job
	for _, j := range d.waiting {
		ids = append(ids, j.ID)
		if d.isDue(j) {
			due = append(due, j)
		}
		if !j.isRetry() {
			offered++
		}
	}
	for ; offered < window && len(due) < retryRoom*window; offered++ {
		var next model.Job
		if next, err = d.config.Storage.Next(&d.turns, ids); err != nil {
			break
		}
		fresh := &job{Job: next, lacking: map[string]int{}}
		d.waiting = append(d.waiting, fresh)
		due = append(due, fresh)
		ids = append(ids, next.ID)
	}
	for _, j := range due[:min(len(due), retryRoom*window)] {
		if !j.sent {
			j.sent = true
			j.age = 0
			unsent = append(unsent, j.Job)
		}
	}
	if errors.Is(err, storage.ErrNotFound) {
		err = nil
	}
	return unsent, err
}

// choose returns the job for a worker that took a reference from the stream, or nil. A job
// that failed elsewhere comes first, since the worker that it needs may never be idle.
func (d *Dispatcher) choose(m *member, taken model.Job) *job {
	var named, chosen *job
	for _, j := range d.waiting {
		if j.Job == taken {
			named = j
		}
		if chosen == nil && j.isRetry() && d.suits(m, j) {
			chosen = j
		}
	}
	switch {
	case named == nil || named == chosen:
	case chosen != nil:
		named.sent = false
	case !named.isRetry():
		chosen = named
	case named.bounces < len(d.members): // idle workers take turns, so each gets to see it
		named.sent = false
		named.bounces++
	}
	return chosen
}

// suits says whether a worker should retry a job. Of those that have failed it retries one at a time,
// so that a job that kills workers does not use up the tries of its neighbours.
func (d *Dispatcher) suits(m *member, j *job) bool {
	if j.pause > 0 || j.lacking[m.id] > 0 {
		return false
	}
	for _, l := range d.leases {
		if l.member == m && l.job.hasFailed() && j.hasFailed() {
			return false
		}
	}
	for id := range d.members {
		if !slices.Contains(j.failedOn, id) && j.lacking[id] == 0 {
			return !slices.Contains(j.failedOn, m.id)
		}
	}
	return true
}
