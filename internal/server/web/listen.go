package web

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// shutdownTime is how long the requests in progress have to finish.
const shutdownTime = 10 * time.Second

// Listener is where a server is reached. With the two files it speaks HTTPS.
type Listener struct {
	Address, CertFile, KeyFile string

	socket      net.Listener
	certificate atomic.Pointer[tls.Certificate]
}

// Open takes the address.
func (l *Listener) Open() (err error) {
	if err := l.LoadCertificate(); err != nil {
		return err
	}
	l.socket, err = net.Listen("tcp", l.Address)
	return err
}

// Close gives the address up.
func (l *Listener) Close() { _ = l.socket.Close() }

// LoadCertificate reads the certificate, if there is one, for the connections from now on.
func (l *Listener) LoadCertificate() error {
	if l.CertFile == "" {
		return nil
	}
	certificate, err := tls.LoadX509KeyPair(l.CertFile, l.KeyFile)
	if err != nil {
		return fmt.Errorf("%s and %s: %w", l.CertFile, l.KeyFile, err)
	}
	l.certificate.Store(&certificate)
	return nil
}

// URL returns the address as a browser takes it.
func (l *Listener) URL() string {
	if l.CertFile != "" {
		return "https://" + l.socket.Addr().String()
	}
	return "http://" + l.socket.Addr().String()
}

// IsExposed reports whether passwords would cross a network as they are.
func (l *Listener) IsExposed() bool {
	return l.CertFile == "" && !l.socket.Addr().(*net.TCPAddr).IP.IsLoopback()
}

// Serve answers requests until the context ends, and then lets those in progress finish.
func (s *Server) Serve(ctx context.Context, l *Listener) error {
	latestCertificate := func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return l.certificate.Load(), nil }
	server := &http.Server{
		Handler:           s,
		ErrorLog:          slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
		MaxHeaderBytes:    32 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      10 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		TLSConfig:         &tls.Config{GetCertificate: latestCertificate},
	}
	failed := make(chan error, 1)
	go func() {
		if l.CertFile != "" {
			failed <- server.ServeTLS(l.socket, "", "")
		} else {
			failed <- server.Serve(l.socket)
		}
	}()
	var background sync.WaitGroup
	defer background.Wait()
	background.Go(s.keepRecording)
	if s.referee != nil {
		testing, stopTesting := context.WithCancel(ctx)
		defer stopTesting()
		background.Go(func() { s.referee.Run(testing) })
	}
	select {
	case err := <-failed:
		close(s.closing)
		return err
	case <-ctx.Done():
	}
	close(s.closing)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	if err := server.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
