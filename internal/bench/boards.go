package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/judge/judge/internal/server/storage"
)

// boardInterval is how often each open scoreboard asks again.
const boardInterval = 3 * time.Second

// openBoards times judging while every student of a large contest has its scoreboard open.
func (b *bench) openBoards() (err error) {
	s, err := b.startLargeSite("hall")
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, s.stop()) }()
	viewers, err := s.seatViewers()
	if err != nil {
		return err
	}
	calls := 0
	judge := func() error {
		calls++
		sources := make([]string, batch)
		for i := range sources {
			sources[i] = fmt.Sprintf("# %d of %d\ndef add(a, b):\n    return a + b + (a == %d)\n", i, calls, i%30)
		}
		return s.judge(sources)
	}
	watched := func(path string) func() error {
		return func() error { return whileWatching(viewers, s.url+path, judge) }
	}
	times, err := b.race(judge, watched("/events/match/board"), watched("/events/match"))
	if err != nil {
		return err
	}
	const work = "%d submissions with 50,000 stored, and 500 scoreboards that fetch %s"
	b.reportTime(fmt.Sprintf(work, batch, "the board"), times[1], "none open", times[0], 1.2)
	b.reportTime(fmt.Sprintf(work, batch, "the whole page"), times[2], "none open", times[0], 1.2)
	return nil
}

// viewer is a student's browser, with a connection and a cache of its own.
type viewer struct {
	transport     http.Transport
	session, etag string
}

func (s *largeSite) seatViewers() (viewers []*viewer, err error) {
	for id := range int64(largeStudents) {
		session, err := s.db.NewSecret(storage.Session, id+1)
		if err != nil {
			return nil, err
		}
		viewers = append(viewers, &viewer{session: session})
	}
	return viewers, nil
}

// whileWatching does some work while the viewers, evenly spread in time, fetch an address again and again.
func whileWatching(viewers []*viewer, address string, work func() error) error {
	ctx, stop := context.WithCancel(context.Background())
	failures := make([]error, len(viewers))
	var watching sync.WaitGroup
	for i, v := range viewers {
		delay := boardInterval * time.Duration(i) / time.Duration(len(viewers))
		watching.Go(func() { failures[i] = v.watch(ctx, address, delay) })
	}
	err := work()
	stop()
	watching.Wait()
	return errors.Join(err, cmp.Or(failures...))
}

func (v *viewer) watch(ctx context.Context, address string, delay time.Duration) error {
	next := time.Now().Add(delay)
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Until(next)):
		}
		// The time counts from the request, or a slow server would be spared some of them.
		next = time.Now().Add(boardInterval)
		if err := v.fetch(ctx, address); err != nil && ctx.Err() == nil {
			return err
		}
	}
}

// fetch reads the answer without unpacking it, which is work for the viewer's own machine.
func (v *viewer) fetch(ctx context.Context, address string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Cookie", "judge_session="+v.session)
	request.Header.Set("Accept-Encoding", "gzip")
	request.Header.Set("If-None-Match", v.etag)
	response, err := v.transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusNotModified {
		return fmt.Errorf("%s: %s", address, response.Status)
	}
	v.etag = response.Header.Get("ETag")
	_, err = io.Copy(io.Discard, response.Body)
	return err
}
