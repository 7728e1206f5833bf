package grade

import "sync"

// counter reports work as it ends, in whatever order that is.
type counter struct {
	mutex       sync.Mutex
	done, total int
	report      func(done, total int)
}

func newCounter(total int, report func(done, total int)) *counter {
	return &counter{total: total, report: report}
}

func (c *counter) step() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.done++; c.report != nil {
		c.report(c.done, c.total)
	}
}
