package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
)

const trialSamples = 40

// trials measures Run on an idle server, and on one with a backlog.
func (b *bench) trials() (err error) {
	const samples = "samples: [{args: [0, 0], returns: 0}, {args: [1, 2], returns: 3}, {args: [2, 2], returns: 4}]\n"
	if err := b.write(map[string]string{"trials/problems/add.yaml": samples + addSpec(10)}); err != nil {
		return err
	}
	s, err := b.startSite("trials")
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, s.stop()) }()
	idle, err := s.usualTrial("idle")
	if err != nil {
		return err
	}
	slow := make([]string, backlog+backlog/5)
	for i := range slow {
		slow[i] = fmt.Sprintf("# %d\ndef add(a, b):\n    sum(range(3_000_000))\n    return a + b\n", i)
	}
	if _, err := s.submit(slow); err != nil {
		return err
	}
	busy, err := s.usualTrial("busy")
	if err != nil {
		return err
	}
	left, err := s.db.Backlog()
	if err != nil || left < backlog {
		return errors.Join(fmt.Errorf("the backlog fell to %d while runs were timed", left), err)
	}
	b.reportTime("Run on Python samples, with a backlog of 1,000", busy, "idle", idle, 3)
	return nil
}

// usualTrial returns the median time of a run. The label makes each source a new one, which has to be built.
func (s *site) usualTrial(label string) (time.Duration, error) {
	times := make([]time.Duration, trialSamples)
	for i := range times {
		source := fmt.Sprintf("# %s %d\ndef add(a, b):\n    return a + b\n", label, i)
		start := time.Now()
		answer, err := s.upload(i%siteUsers, "/api/v1/trials", source)
		times[i] = time.Since(start)
		if err != nil {
			return 0, err
		}
		if !bytes.Contains(answer, []byte(`"passed":3`)) {
			return 0, fmt.Errorf("a run gave %.500s", answer)
		}
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}
