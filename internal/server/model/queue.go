package model

import "time"

// Job is one round of one submission.
type Job struct {
	ID    int64
	Round int
}

// Task is how a problem's submissions are judged now.
type Task struct {
	// Version is what snapshot.Publish gave.
	Version string
	// Counterexample asks for the smallest failing input of a submission that fails.
	Counterexample bool
	// Obstacle, if set, says why nothing can be judged. No worker gets such a task.
	Obstacle string `json:"-"`
}

// QueueStats is how the queue is doing. The counts are since the start.
type QueueStats struct {
	// Connected says whether the server has NATS, and can fill its stream.
	Connected bool
	// Workers has those that are alive, by name.
	Workers []Worker
	// Unserved has the submissions that wait because every worker lacks a toolchain, each with what is lacking.
	Unserved map[int64]string
	// Finished counts the results recorded, and JudgeErrors those of them that are JE.
	// Retried counts the tries in vain that led to another, and Stale the results that came too late.
	Finished, JudgeErrors, Retried, Stale uint64
}

// Lacks returns how many submissions wait for each toolchain that no worker has.
func (s QueueStats) Lacks() map[string]int {
	counts := map[string]int{}
	for _, lack := range s.Unserved {
		counts[lack]++
	}
	return counts
}

// Worker is one that is alive.
type Worker struct {
	Name        string
	Slots, Busy int
	Seen        time.Time
}
