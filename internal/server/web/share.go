package web

import (
	"net/http"
	"sync/atomic"
)

// These bound the memory, the cores and the database connections that one user can take.
const uploadsAtOnce, requestsAtOnce, pollsAtOnce = 4, 4, 256

// share counts the requests that one user has under way. Its channels are semaphores.
type share struct {
	uploads, requests chan struct{}
	polls             atomic.Int32
	trying            atomic.Bool
}

func (v *visit) share() *share {
	stored, found := v.shares.Load(v.user.ID)
	if !found {
		stored, _ = v.shares.LoadOrStore(v.user.ID, &share{
			uploads:  make(chan struct{}, uploadsAtOnce),
			requests: make(chan struct{}, requestsAtOnce),
		})
	}
	return stored.(*share)
}

// enter waits for a free slot in a semaphore, for as long as the client stays.
func (v *visit) enter(slots chan struct{}) error {
	select {
	case slots <- struct{}{}:
		return nil
	case <-v.r.Context().Done():
		return refusef(http.StatusRequestTimeout, "The request was broken off.")
	}
}

// takeTurn makes a user's requests wait for each other, so that others do not wait for them.
func (v *visit) takeTurn() error {
	err := v.enter(v.share().requests)
	v.hasTurn = err == nil
	return err
}

func (v *visit) endTurn() {
	if v.hasTurn {
		v.hasTurn = false
		<-v.share().requests
	}
}
