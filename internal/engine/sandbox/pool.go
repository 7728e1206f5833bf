package sandbox

import (
	"context"
	"sync"
)

// Pool keeps boxes of one kind ready. It is safe for concurrent use.
type Pool struct {
	host   *Host
	config Config
	mutex  sync.Mutex
	idle   []*Box
}

// NewPool returns an empty pool, which opens boxes as they are needed.
func (h *Host) NewPool(config Config) *Pool { return &Pool{host: h, config: config} }

// Get returns a box that no command has left a trace in.
func (p *Pool) Get() (*Box, error) {
	p.mutex.Lock()
	if n := len(p.idle); n > 0 {
		defer p.mutex.Unlock()
		box := p.idle[n-1]
		p.idle = p.idle[:n-1]
		return box, nil
	}
	p.mutex.Unlock()
	return p.host.Open(context.Background(), p.config)
}

// Put gives a box back. One that was written in or interrupted is closed, not
// cleaned: a new box is cheap, and cannot have missed anything.
func (p *Pool) Put(box *Box) {
	if !box.pristine() {
		box.Close()
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, box)
}

// Run runs a command in one of the pool's boxes.
func (p *Pool) Run(ctx context.Context, command Command) (Usage, error) {
	box, err := p.Get()
	if err != nil {
		return Usage{}, err
	}
	defer p.Put(box)
	return box.Run(ctx, command)
}

// Close closes the idle boxes.
func (p *Pool) Close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, box := range p.idle {
		box.Close()
	}
	p.idle = nil
}
