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
}

// QueueStats is how the queue is doing. The counts are since the start.
type QueueStats struct {
	// Connected says whether the server has NATS, and can fill its stream.
	Connected bool
	// Workers has those that are alive, by name.
	Workers []Worker
	// Finished counts the results recorded, and JudgeErrors those of them that are JE.
	// Retried counts the tries in vain that led to another, and Stale the results that came too late.
	Finished, JudgeErrors, Retried, Stale uint64
}

// Worker is one that is alive.
type Worker struct {
	Name        string
	Slots, Busy int
	Seen        time.Time
}
