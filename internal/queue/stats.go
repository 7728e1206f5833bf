package queue

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/judge/judge/internal/record"
)

// Stats is how the queue is doing. The counts are since the start.
type Stats struct {
	// Connected says whether the server has NATS, and can fill its stream.
	Connected bool
	// Workers has those that are alive, by name.
	Workers []Worker
	// Finished counts the results recorded, and JudgeErrors those of them that are JE.
	// Retried counts the tries in vain that led to another, and Stale the results that came too late.
	Finished, JudgeErrors, Retried, Stale uint64
}

// Worker is one that is alive.
type Worker struct {
	Name        string
	Slots, Busy int
	Seen        time.Time
}

// board is a copy of the dispatcher's state that can be read while that waits for the disk.
type board struct {
	mutex    sync.Mutex
	stats    Stats
	progress map[int64]progress
}

func (b *board) count(change func(*Stats)) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	change(&b.stats)
}

// unlock brings the board up to date, and releases the dispatcher's mutex.
func (d *Dispatcher) unlock() {
	defer d.mutex.Unlock()
	var workers []Worker
	for _, m := range d.members {
		workers = append(workers, m.Worker)
	}
	latest, progress := map[int64]record.Job{}, map[int64]progress{}
	for _, l := range d.leases {
		if l.job.Round > latest[l.job.ID].Round {
			latest[l.job.ID], progress[l.job.ID] = l.job.Job, l.progress
		}
	}
	d.board.count(func(s *Stats) { s.Workers, d.board.progress = workers, progress })
}

// Stats returns how the queue is doing. It is cheap.
func (d *Dispatcher) Stats() Stats {
	d.board.mutex.Lock()
	stats := d.board.stats
	d.board.mutex.Unlock()
	stats.Connected = d.conn.IsConnected() && !d.stalled.Load()
	stats.Workers = slices.SortedFunc(slices.Values(stats.Workers), func(a, b Worker) int { return cmp.Compare(a.Name, b.Name) })
	return stats
}

// Progress returns how many cases of a running submission were done at the last heartbeat, or 0, 0.
func (d *Dispatcher) Progress(id int64) (done, total int) {
	d.board.mutex.Lock()
	defer d.board.mutex.Unlock()
	return d.board.progress[id].Done, d.board.progress[id].Total
}
