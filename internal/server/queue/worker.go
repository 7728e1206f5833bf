package queue

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/server/model"
)

// DefaultCacheBytes bounds the problems that a worker keeps on disk.
const DefaultCacheBytes = 2 << 30

// ErrRefused says that a server will not have a worker as it is set up.
var ErrRefused = errors.New("the server refused this worker")

// WorkerConfig sets up a worker on any machine.
type WorkerConfig struct {
	// URL is the server's Addr, and Credentials the .creds file of a cluster that needs one.
	URL, Credentials string
	Key, Name        string
	// Engine gives a slot for each of its jobs. Problems are kept in its cache folder, which no sandbox can read.
	Engine *engine.Engine
	// CacheBytes is DefaultCacheBytes if 0.
	CacheBytes int64
	Log        *slog.Logger

	beat time.Duration
}

// RunWorker judges until the context ends, and then hands its jobs back. It waits for a server that is away.
func RunWorker(ctx context.Context, c WorkerConfig) error {
	if err := CheckKey(c.Key); err != nil {
		return err
	}
	problems := &problemCache{
		engine: c.Engine,
		dir:    filepath.Join(c.Engine.CacheDir(), "problems"),
		limit:  cmp.Or(c.CacheBytes, DefaultCacheBytes),
	}
	return runWorker(ctx, c, newSecrets(c.Key), route{url: c.URL, credentials: c.Credentials}, problems)
}

type worker struct {
	client
	engine   *engine.Engine
	log      *slog.Logger
	problems *problemCache

	mutex   sync.Mutex
	running map[string]*run
	// session ends with each new connection, since what was asked over the old one is never answered.
	session    context.Context
	endSession context.CancelFunc
}

func runWorker(outer context.Context, c WorkerConfig, s *secrets, way route, problems *problemCache) (err error) {
	ctx, fail := context.WithCancelCause(outer)
	defer fail(nil)
	w := &worker{
		client: client{
			secrets: s, beat: cmp.Or(c.beat, defaultBeat), id: rand.Text(), name: c.Name, slots: c.Engine.Jobs(),
		},
		engine:   c.Engine,
		log:      cmp.Or(c.Log, slog.Default()).With("worker", c.Name),
		problems: problems,
		running:  map[string]*run{},
	}
	w.session, w.endSession = context.WithCancel(ctx)
	renew := func(*nats.Conn) {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.endSession()
		w.session, w.endSession = context.WithCancel(ctx)
	}
	w.conn, err = way.connect(s, w.beat, nats.RetryOnFailedConnect(true), nats.ReconnectHandler(renew),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			w.log.Warn("NATS reports an error", "error", err)
		}),
		nats.ClosedHandler(func(conn *nats.Conn) { fail(whyClosed(conn, way)) }))
	if err != nil {
		return err
	}
	defer w.conn.Close()
	defer problems.close()
	streams, err := jetstream.New(w.conn)
	if err != nil {
		return err
	}
	var tasks sync.WaitGroup
	tasks.Go(func() { fail(w.keepBeating(ctx, way)) })
	w.takeJobs(ctx, streams, &tasks)
	tasks.Wait()
	// If this is not heard, the leases run out.
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*defaultBeat)
	defer cancel()
	_, _, _ = w.call(leaving, verbBeat, request{Leaving: true}, nil)
	if outer.Err() != nil {
		return nil
	}
	return context.Cause(ctx)
}

func whyClosed(conn *nats.Conn, way route) error {
	if errors.Is(conn.LastError(), nats.ErrAuthorization) {
		return fmt.Errorf("%w: the key is not that of %s, or else its cluster needs other NATS credentials",
			ErrRefused, way)
	}
	return fmt.Errorf("%s closed the connection for good: %w", way, cmp.Or(conn.LastError(), nats.ErrConnectionClosed))
}

func (w *worker) currentSession() context.Context {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.session
}

// keepBeating returns when the context ends, or the server refuses the worker.
func (w *worker) keepBeating(ctx context.Context, way route) error {
	for said := ""; ctx.Err() == nil; {
		session := w.currentSession()
		progress, granted := w.progress()
		// The wait for a lost heartbeat must end before the leases do.
		brief, cancel := context.WithTimeout(session, 2*w.beat)
		answer, _, err := w.call(brief, verbBeat, request{Progress: progress}, nil)
		cancel()
		if _, refused := errors.AsType[refusal](err); refused {
			return fmt.Errorf("%w: %w", ErrRefused, err)
		}
		level, state := slog.LevelWarn, "waiting for the server"
		wait := w.beat / 4
		if errors.Is(err, nats.ErrNoResponders) {
			state = "NATS answers, but no judge with this key does; waiting in case it is only stopped"
		} else if err == nil {
			level, state = slog.LevelInfo, "ready"
			wait = w.beat
		}
		if state != said && session.Err() == nil {
			w.log.Log(ctx, level, state, "nats", way.String(), "slots", w.slots)
			said = state
		}
		for _, lease := range answer.Lost {
			if stop := granted[lease]; stop != nil {
				stop()
			}
		}
		sleep(session, wait)
	}
	return nil
}

// takeJobs asks the stream for one reference whenever a slot is free.
func (w *worker) takeJobs(ctx context.Context, streams jetstream.JetStream, tasks *sync.WaitGroup) {
	slots := make(chan struct{}, w.slots)
	var consumer jetstream.Consumer
	for ctx.Err() == nil {
		select {
		case slots <- struct{}{}:
		case <-ctx.Done():
			return
		}
		session := w.currentSession()
		asking, cancel := context.WithTimeout(session, max(leaseBeats*w.beat, time.Second))
		var err error
		var taken model.Job
		if consumer == nil {
			consumer, err = streams.Consumer(asking, w.secrets.stream(), consumerName)
		}
		if err == nil {
			taken, err = w.take(asking, consumer)
		}
		cancel()
		if err == nil {
			tasks.Go(func() {
				w.do(ctx, taken)
				<-slots
			})
			continue
		}
		<-slots
		if !errors.Is(err, nats.ErrTimeout) && !errors.Is(err, context.DeadlineExceeded) {
			consumer = nil
			sleep(session, w.beat/4)
		}
	}
}

// take acknowledges at once, since from here on it is the dispatcher that sees to a job.
func (w *worker) take(ctx context.Context, consumer jetstream.Consumer) (taken model.Job, err error) {
	for {
		message, err := consumer.Next(jetstream.FetchContext(ctx))
		if err != nil {
			return taken, err
		}
		_ = message.Ack() // at worst it comes again, and the claim is refused
		if plain, err := w.secrets.open(w.secrets.subject(verbJobs), message.Data()); err == nil {
			_, err = unframe(plain, &taken)
			return taken, err
		}
	}
}
