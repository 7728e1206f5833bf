package model

import (
	"time"

	"github.com/judge/judge/internal/engine/result"
)

// Status is how far a submission has come.
type Status string

// The statuses, named as in the API.
const (
	Queued  Status = "queued"
	Running Status = "running"
	Done    Status = "done"
)

// Submission is one that was acknowledged, without its files.
type Submission struct {
	ID, User int64
	Problem  string
	// Name is its file's, or its folder's. Language is empty where the files tell.
	Name, Language string
	Time           time.Time
	Status         Status
	// Key, if set, stands for the request that makes it. A request with the same key makes no other. It is
	// not read back.
	Key string
	// Round starts at 1, and each rejudge adds one.
	Round int

	// The rest sums up the latest result. During a rejudge, that is the one before.
	Verdict result.Verdict
	// SampleVerdict is what the samples alone give.
	SampleVerdict result.Verdict
	Score         *float64
	// Free says that it takes no attempt: the judge failed, or nothing of it could be run.
	Free bool
	// Version is that of the problem under which it was judged. Score follows the problem's points as they are now.
	Version string
	// OutOfDate says that the problem has since been edited in a way that can change the verdicts.
	OutOfDate bool
	// Fell says that it failed on the input of the challenge FellTo. Verdict and Score are then those of a failure.
	Fell   Fall
	FellTo int64
	// Untested says that it is accepted, but has yet to be run on some successful challenge.
	Untested bool
	// SamplesOnly is set in a copy whose Verdict has been replaced by that of the samples.
	SamplesOnly bool
}

// Judging is one round's result, and where it came from.
type Judging struct {
	Submission int64
	Round      int
	Time       time.Time
	// Worker names who judged it, and Version is the hash of the problem's files.
	Worker, Version string
	Result          *result.Result
}

// Opening is when a competitor first saw a problem.
type Opening struct {
	User    int64
	Problem string
	Time    time.Time
}
