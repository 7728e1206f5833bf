package storage

import "sync"

// watchers tells those who wait on a submission that it has changed.
type watchers struct {
	mutex sync.Mutex
	// all has the id of the submission that each channel waits on.
	all map[chan struct{}]int64
}

// Watch returns a channel that gets a value when this process changes a submission, and a function that ends that.
func (r *DB) Watch(id int64) (changed <-chan struct{}, stop func()) {
	w := &r.watchers
	channel := make(chan struct{}, 1)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.all == nil {
		w.all = map[chan struct{}]int64{}
	}
	w.all[channel] = id
	return channel, func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		delete(w.all, channel)
	}
}

func (w *watchers) notify(id int64) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for channel, watched := range w.all {
		if watched == id && len(channel) == 0 {
			channel <- struct{}{}
		}
	}
}
