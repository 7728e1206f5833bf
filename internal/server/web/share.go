package web

import (
	"net/http"
	"sync/atomic"
)

// These bound the memory, the cores and the readers of the record that one user takes.
const uploadsAtOnce, requestsAtOnce, pollsAtOnce = 4, 4, 256

// share is what one user has under way.
type share struct {
	uploads, requests chan struct{}
	polls             atomic.Int32
}

func (v *visit) share() *share {
	stored, found := v.shares.Load(v.user.ID)
	if !found {
		stored, _ = v.shares.LoadOrStore(v.user.ID, &share{uploads: make(chan struct{}, uploadsAtOnce), requests: make(chan struct{}, requestsAtOnce)})
	}
	return stored.(*share)
}

// enter waits for a place among some turns, for as long as the client does.
func (v *visit) enter(turns chan struct{}) error {
	select {
	case turns <- struct{}{}:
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
