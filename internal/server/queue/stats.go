package queue

import (
	"cmp"
	"slices"
	"sync"

	"github.com/judge/judge/internal/server/model"
)

// board is a copy of the dispatcher's state that can be read while that waits for the disk.
type board struct {
	mutex    sync.Mutex
	stats    model.QueueStats
	progress map[int64]progress
}

func (b *board) count(change func(*model.QueueStats)) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	change(&b.stats)
}

// unlock brings the board up to date, and releases the dispatcher's mutex.
func (d *Dispatcher) unlock() {
	defer d.mutex.Unlock()
	var workers []model.Worker
	for _, m := range d.members {
		workers = append(workers, m.Worker)
	}
	latest := map[int64]model.Job{}
	progress := map[int64]progress{}
	for _, l := range d.leases {
		if l.job.Round > latest[l.job.ID].Round {
			latest[l.job.ID] = l.job.Job
			progress[l.job.ID] = l.progress
		}
	}
	unserved := map[int64]string{}
	for _, j := range d.waiting {
		if d.isUnserved(j) {
			unserved[j.ID] = j.lack
		}
	}
	d.board.mutex.Lock()
	defer d.board.mutex.Unlock()
	d.board.stats.Unserved = unserved
	d.board.stats.Workers = workers
	d.board.progress = progress
}

// Stats returns how the queue is doing. It is cheap.
func (d *Dispatcher) Stats() model.QueueStats {
	d.board.mutex.Lock()
	stats := d.board.stats
	d.board.mutex.Unlock()
	stats.Connected = d.conn.IsConnected() && !d.stalled.Load()
	byName := func(a, b model.Worker) int { return cmp.Compare(a.Name, b.Name) }
	stats.Workers = slices.SortedFunc(slices.Values(stats.Workers), byName)
	return stats
}

// Progress returns how many cases of a running submission were done at the last heartbeat, or 0, 0.
func (d *Dispatcher) Progress(id int64) (done, total int) {
	d.board.mutex.Lock()
	defer d.board.mutex.Unlock()
	return d.board.progress[id].Done, d.board.progress[id].Total
}
