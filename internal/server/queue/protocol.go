package queue

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
)

// protocol goes up with any change that an older worker or server would misread.
const protocol = 1

// The last words of the subjects. The stream takes verbJobs, and the dispatcher answers the rest.
const verbJobs, verbBeat, verbClaim, verbRead, verbFinish = "jobs", "beat", "claim", "read", "finish"

const consumerName = "workers"

// All waits are counted in heartbeats.
const (
	defaultBeat = time.Second
	// leaseBeats of silence lose a worker its jobs.
	leaseBeats = 5
	// After resendBeats with no claim, what is on offer may have been lost, and is sent again.
	resendBeats = 2
	epochBeats  = 60
	// After lackBeats, a worker that lacked a job's toolchain is asked again, since it may have been installed.
	lackBeats = 30
	// requestTimeout is generous, since silence is found by heartbeats and a lost link by NATS.
	requestTimeout = 5 * time.Second
)

// MaxTries is how often a job may fail, or its worker die, before it ends as JE.
const MaxTries = 5

const largestResult = 256 << 20

// request is any that a worker makes. Bulk data follows it as bytes.
type request struct {
	Protocol int
	Epoch    string
	// Worker is new with each start of one.
	Worker, Name string
	Slots        int

	// A heartbeat has the progress of each lease.
	Progress map[string]progress `json:",omitempty"`
	Leaving  bool                `json:",omitempty"`

	// Lease stands for one claim of one job. The worker chooses it.
	Lease string    `json:",omitempty"`
	Job   model.Job `json:",omitzero"`
	// Blob is empty to read the submission. Size is the most to read, or that of the whole report.
	Blob         string `json:",omitempty"`
	Offset, Size int64
}

type progress struct{ Done, Total int }

// reply is any that the dispatcher gives. Bulk data follows it as bytes.
type reply struct {
	// Epoch asks for the request again, with this one.
	Epoch string `json:",omitempty"`
	// Refusal is final, and Failure may pass.
	Refusal, Failure string `json:",omitempty"`
	// Lost has the leases of a heartbeat that are no longer the worker's.
	Lost []string `json:",omitempty"`
	// Work answers a claim, and Size is that of all there is to read.
	Work work `json:",omitzero"`
	Size int64
}

// work is a job that was claimed.
type work struct {
	model.Task
	Job                     model.Job
	Problem, Name, Language string
	// Busy says that other jobs are waiting.
	Busy bool
}

// report is a worker's answer: a result, or why it has none.
type report struct {
	Result *result.Result
	// MissingToolchain is no part of a result's JSON.
	MissingToolchain bool
	Failure          string
}

func frame(header any, bulk []byte) []byte {
	data, _ := json.Marshal(header) // it holds only strings and numbers
	return append(append(data, '\n'), bulk...)
}

func unframe(data []byte, header any) (bulk []byte, err error) {
	data, bulk, _ = bytes.Cut(data, []byte{'\n'})
	return bulk, json.Unmarshal(data, header)
}

// chunkSize leaves half of a message for its header, and lets heartbeats through on a slow link.
func chunkSize(conn *nats.Conn) int64 { return max(1, min(256<<10, conn.MaxPayload()/2)) }

// replays detects a request that was overheard and sent again. Each request names
// a recent epoch, so only the nonces of two epochs are kept, and no clocks need agree.
type replays struct {
	mutex  sync.Mutex
	epochs [2]string
	seen   [2]map[string]bool
}

func (r *replays) turn() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.epochs = [2]string{rand.Text(), r.epochs[0]}
	r.seen = [2]map[string]bool{{}, r.seen[0]}
}

// admit reports whether a request is new, and gives the epoch to use.
func (r *replays) admit(epoch, nonce string) (current string, isNew bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for i, seen := range r.seen {
		if epoch == r.epochs[i] && seen != nil && !seen[nonce] {
			seen[nonce] = true
			return r.epochs[0], true
		}
	}
	return r.epochs[0], false
}
