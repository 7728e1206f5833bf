package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"github.com/judge/judge/internal/util/parallel"
)

const (
	siteUsers = 100
	// batch is the submissions in a round of the race with judge grade.
	batch       = 200
	backlog     = 1000
	pageSamples = 2000
)

func (b *bench) server() (err error) {
	start := time.Now().UTC().Format("2006-01-02 15:04Z")
	if err := b.write(map[string]string{
		"site/problems/add.yaml":   "samples: [{args: [0, 0], returns: 0}]\n" + addSpec(10),
		"site/contests/match.yaml": "{problems: [add], duration: 1d, start: " + start + "}",
	}); err != nil {
		return err
	}
	s, err := b.startSite("site")
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, s.stop()) }()
	// Each call has sources of its own, so that neither side reuses the other's builds.
	calls := 0
	sources := func(n int, body string) (all []string) {
		calls++
		for i := range n {
			const format = "# %d of %d\ndef add(a, b):\n%s    return a + b + (a == %d)\n"
			all = append(all, fmt.Sprintf(format, i, calls, body, i%30))
		}
		return all
	}
	times, err := b.race(
		func() error { return s.judge(sources(batch, "")) },
		func() error {
			files := map[string]string{}
			for i, source := range sources(batch, "") {
				files[fmt.Sprintf("batch-%d/s%d.py", calls, i)] = source
			}
			folder := b.path(fmt.Sprint("batch-", calls))
			if err := b.write(files); err != nil {
				return err
			}
			return execute(exec.Command(b.judge, "grade", "--course", b.path("site"), "--isolation", b.isolation,
				"--trust-submissions", "add", folder, "--out", folder+"-graded"))
		})
	if err != nil {
		return err
	}
	b.reportTime(fmt.Sprint(batch, " submissions through the server"), times[0], "`judge grade`", times[1], 1/0.8)

	idle, err := s.slowPage()
	if err != nil {
		return err
	}
	if _, err := s.submit(sources(backlog+backlog/5, "    sum(range(3_000_000))\n")); err != nil {
		return err
	}
	busy, err := s.slowPage()
	if err != nil {
		return err
	}
	if left, err := s.db.Backlog(); err != nil || left < backlog {
		return errors.Join(fmt.Errorf("the backlog fell to %d while pages were timed", left), err)
	}
	b.report("pages with a backlog of 1,000, 99th percentile", "%.1f ms",
		busy.Seconds()*1000, "idle", idle.Seconds()*1000, 5)
	return nil
}

// submit sends sources from all the users, a few at a time.
func (s *site) submit(sources []string) (ids []int64, err error) {
	ids = make([]int64, len(sources))
	parallel.Each(context.Background(), len(sources), 4,
		func(_ context.Context, i int) (err error) {
			ids[i], err = s.post(i%siteUsers, sources[i])
			return err
		},
		func(_ int, failure error) bool {
			err = failure
			return err == nil
		})
	return ids, err
}

// judge ends once each source's result has been fetched.
func (s *site) judge(sources []string) error {
	ids, err := s.submit(sources)
	for i, id := range ids {
		for done := false; !done && err == nil; {
			done, err = s.isDone(i%siteUsers, id)
		}
	}
	return err
}

// slowPage returns the 99th percentile of the times of a student's pages.
func (s *site) slowPage() (time.Duration, error) {
	own, err := s.post(0, "def add(a, b): return a")
	if err != nil {
		return 0, err
	}
	pages := []string{"/", "/problems/add", "/submissions", fmt.Sprint("/submissions/", own), "/events/match"}
	times := make([]time.Duration, pageSamples)
	for i := range times {
		time.Sleep(5 * time.Millisecond) // so that the workers have the cores when the request comes
		start := time.Now()
		if _, err := s.request(0, pages[i%len(pages)], "", nil); err != nil {
			return 0, err
		}
		times[i] = time.Since(start)
	}
	slices.Sort(times)
	return times[len(times)*99/100], nil
}
