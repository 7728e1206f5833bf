// Package queue hands submissions to workers through NATS JetStream.
//
// The database alone says what is to be judged. The stream holds a few references
// to it, and may be lost or repeat itself at any time. A worker that takes one
// asks the dispatcher for a lease, keeps that with heartbeats, and only with it
// can read the submission and give a result.
package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/snapshot"
	"github.com/judge/judge/internal/server/storage"
)

// Config sets up a dispatcher.
type Config struct {
	Storage *storage.DB
	// Dir is the data folder. The workers' key is made in it on the first start.
	Dir string
	// URL is an existing NATS cluster, and Credentials its .creds file if it needs one.
	// With no URL, a server is embedded.
	URL, Credentials string
	// Listen is where the embedded server takes remote workers. If it is empty, no socket is opened.
	Listen string
	// Task gives a problem's current version, or false if the course no longer has it.
	Task func(problemID string) (model.Task, bool)
	// Repair, if set, is called after a try has failed, to write again what is damaged of the problem's files.
	Repair func(problemID string) error
	Log    *slog.Logger

	beat time.Duration
}

// Dispatcher is the server's side of the queue. It is safe for concurrent use.
type Dispatcher struct {
	config  Config
	secrets *secrets
	route   route
	conn    *nats.Conn
	streams jetstream.JetStream
	replays replays
	board   board

	wake                 chan struct{}
	reconnected, stalled atomic.Bool
	// undo has the steps of Close, the last first.
	undo      []func() error
	closeOnce sync.Once
	repairs   sync.WaitGroup

	// mutex is held from a change in the database to the same change below. Pages never wait for it.
	mutex  sync.Mutex
	closed bool
	turns  storage.Turns
	// waiting has the jobs on offer, in order.
	waiting []*job
	leases  map[string]*lease
	members map[string]*member
}

// Start queues again what was running, and hands out work until Close. The context bounds only the start.
func Start(ctx context.Context, c Config) (*Dispatcher, error) {
	if c.URL != "" && c.Listen != "" {
		return nil, errors.New("workers reach an existing NATS cluster by themselves, " +
			"so there is nothing to listen for")
	}
	if c.URL == "" && c.Credentials != "" {
		return nil, errors.New("NATS credentials are for an existing cluster, which needs its URL")
	}
	c.Log = cmp.Or(c.Log, slog.Default())
	c.beat = cmp.Or(c.beat, defaultBeat)
	d := &Dispatcher{
		config:  c,
		wake:    make(chan struct{}, 1),
		leases:  map[string]*lease{},
		members: map[string]*member{},
	}
	d.replays.turn()
	for _, step := range []func(context.Context) error{d.takeFolder, d.connect, d.firstStream, d.subscribe} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, d.Close())
		}
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	var loop sync.WaitGroup
	loop.Go(func() { d.reconcile(running) })
	d.undo = append(d.undo, func() error {
		stop()
		loop.Wait()
		return nil
	})
	return d, nil
}

// takeFolder locks the data folder. A second server would think that this one's running jobs were abandoned.
func (d *Dispatcher) takeFolder(ctx context.Context) error {
	if err := os.MkdirAll(snapshot.BlobDir(d.config.Dir), 0o700); err != nil {
		return err
	}
	owner, err := os.OpenFile(KeyFile(d.config.Dir)+".lock", os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	d.undo = append(d.undo, owner.Close)
	// A server that has just ended may leave its lock, for a moment, with a child that it was starting.
	for waits := 0; errors.Is(unix.Flock(int(owner.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK); waits++ {
		if waits == 20 || !sleep(ctx, d.config.beat/10) {
			return fmt.Errorf("%s: another server is using this data folder", d.config.Dir)
		}
	}
	key, err := ensureKey(KeyFile(d.config.Dir))
	if err != nil {
		return err
	}
	d.secrets = newSecrets(key)
	d.undo = append(d.undo, d.endLeases)
	return d.config.Storage.ReleaseAll()
}

func (d *Dispatcher) connect(context.Context) (err error) {
	d.route = route{url: d.config.URL, credentials: d.config.Credentials}
	if d.config.URL == "" {
		if d.route.embedded, err = startBroker(d.config.Dir, d.config.Listen, d.secrets.token); err != nil {
			return err
		}
		d.undo = append(d.undo, func() error {
			d.route.embedded.Shutdown()
			d.route.embedded.WaitForShutdown()
			return nil
		})
	}
	log := d.config.Log
	d.conn, err = d.route.connect(d.secrets, d.config.beat, nats.IgnoreAuthErrorAbort(),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			log.Warn("NATS reports an error", "error", err)
		}),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			log.Warn("lost NATS; submissions wait", "error", err)
		}),
		nats.ReconnectHandler(func(*nats.Conn) {
			log.Info("NATS is back")
			d.reconnected.Store(true)
			d.Wake()
		}))
	if err != nil {
		return err
	}
	d.undo = append(d.undo, func() error {
		d.conn.Close()
		return nil
	})
	d.streams, err = jetstream.New(d.conn, jetstream.WithDefaultTimeout(requestTimeout))
	return err
}

// Wake says that something was queued or rejudged. It never blocks.
func (d *Dispatcher) Wake() {
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

// Addr returns the URL for remote workers, less any password, or "" if they cannot connect.
func (d *Dispatcher) Addr() string {
	if d.config.Listen != "" {
		return "nats://" + d.route.embedded.Addr().String()
	}
	if d.config.URL != "" {
		return d.route.String()
	}
	return ""
}

// RunLocal is a worker in this process, with a slot for each of the engine's jobs. It reads the
// problems where they are, so the engine must hide the data folder. It returns after the context ends.
func (d *Dispatcher) RunLocal(ctx context.Context, e *engine.Engine) error {
	config := WorkerConfig{Name: "local", Engine: e, Log: d.config.Log, beat: d.config.beat}
	problems := &problemCache{engine: e, dir: snapshot.BlobDir(d.config.Dir), borrowed: true}
	return runWorker(ctx, config, d.secrets, d.route, problems)
}

// Close queues again what is running, at the cost of no try. The database stays open.
func (d *Dispatcher) Close() (err error) {
	d.closeOnce.Do(func() {
		for i := len(d.undo) - 1; i >= 0; i-- {
			err = errors.Join(err, d.undo[i]())
		}
		d.repairs.Wait()
	})
	return err
}

func (d *Dispatcher) endLeases() error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.closed = true
	for _, l := range d.leases {
		d.forget(l)
	}
	return d.config.Storage.ReleaseAll()
}
