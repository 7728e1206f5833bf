package queue

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// startTimeout allows for a machine that is busy, as when everything on it starts at once.
const startTimeout = time.Minute

// startBroker starts the embedded NATS server. With nowhere to listen, it opens no socket.
func startBroker(dataDir, listen, token string) (*server.Server, error) {
	options := &server.Options{
		DontListen: listen == "", Authorization: token, NoSigs: true,
		// The stream is in memory, but JetStream wants a folder.
		JetStream: true, StoreDir: filepath.Join(dataDir, "queue"),
		JetStreamMaxMemory: 64 << 20, JetStreamMaxStore: 1 << 20,
	}
	if listen != "" {
		host, port, err := net.SplitHostPort(listen)
		number, badPort := strconv.ParseUint(port, 10, 16)
		if err != nil || badPort != nil {
			return nil, fmt.Errorf("the address for workers must be HOST:PORT, not %q", listen)
		}
		options.Host = host
		options.Port = cmp.Or(int(number), server.RANDOM_PORT)
	}
	broker, err := server.NewServer(options)
	if err != nil {
		return nil, err
	}
	log := &brokerLog{}
	broker.SetLogger(log, false, false)
	broker.Start()
	if log.fatal.Load() == nil && broker.ReadyForConnections(startTimeout) {
		return broker, nil
	}
	broker.Shutdown()
	return nil, errors.New("the queue cannot start: " + *cmp.Or(log.fatal.Load(), new("it is not ready in time")))
}

// brokerLog keeps why the embedded server cannot start, which it tells only its log.
type brokerLog struct{ fatal atomic.Pointer[string] }

func (l *brokerLog) Fatalf(format string, args ...any) {
	l.fatal.CompareAndSwap(nil, new(fmt.Sprintf(format, args...)))
}

func (*brokerLog) Noticef(string, ...any) {}
func (*brokerLog) Warnf(string, ...any)   {}
func (*brokerLog) Errorf(string, ...any)  {}
func (*brokerLog) Debugf(string, ...any)  {}
func (*brokerLog) Tracef(string, ...any)  {}

// route is the way to a NATS server.
type route struct {
	url, credentials string
	embedded         *server.Server
}

// connect makes a connection that always reconnects, and that fails a request at once while it is broken.
func (r route) connect(s *secrets, beat time.Duration, more ...nats.Option) (*nats.Conn, error) {
	options := []nats.Option{
		nats.Name("judge"), nats.Timeout(2 * requestTimeout),
		nats.MaxReconnects(-1), nats.ReconnectWait(beat / 4), nats.ReconnectJitter(beat/10, beat/10),
		nats.ReconnectBufSize(-1), nats.PingInterval(requestTimeout), nats.NoCallbacksAfterClientClose(),
	}
	if r.credentials != "" {
		options = append(options, nats.UserCredentials(r.credentials))
	} else if !strings.Contains(r.url, "@") {
		options = append(options, nats.Token(s.token))
	}
	if r.embedded != nil {
		options = append(options, nats.InProcessServer(r.embedded))
	}
	conn, err := nats.Connect(r.url, append(options, more...)...)
	if bad, is := errors.AsType[*url.Error](err); is {
		err = bad.Err // the rest would show a password
	}
	if err != nil {
		return nil, fmt.Errorf("cannot connect to NATS at %s: %w", r, err)
	}
	return conn, nil
}

// String leaves out passwords and tokens.
func (r route) String() string {
	urls := strings.Split(r.url, ",")
	for i, u := range urls {
		if at := strings.LastIndex(u, "@"); at >= 0 {
			urls[i] = u[at+1:]
		}
	}
	return cmp.Or(strings.Join(urls, ","), "this process")
}
