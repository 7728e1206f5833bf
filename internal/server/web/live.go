package web

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// An open page holds one request to livePath, with the stamp that the page was made under. A stamp is a hash of what
// can change on the user's pages, as far as they may see it. The request is answered when the stamp is another, and the
// page then fetches its live regions again (see static/live.js). So a change that is hidden from the user shows neither
// in the answer nor in its timing.
const livePath = "/live"

// longestLiveWait is in seconds. Many proxies give up on a request after 60.
const longestLiveWait = 45

// stamp also covers one submission of anyone's, unless its id is 0.
func (v *visit) stamp(submission int64) (string, error) {
	hash := sha256.New()
	fmt.Fprintln(hash, v.user.Role, v.course.Reloads)
	for _, e := range v.course.Events {
		if e.IsFor(v.user) {
			t := v.times(e)
			fmt.Fprintln(hash, t.Phase, t.Open, t.IsLate, t.PercentOff, t.Left < 48*time.Hour)
			// A restart can move these with no reload.
			fmt.Fprintln(hash, e.Start.Unix(), t.End.Unix(), t.Closes.Unix(), e.Intermission, e.Challenge)
		}
	}

	attempts, _, err := v.submissions(storage.Filter{User: v.user.ID})
	if err != nil {
		return "", err
	}
	if submission != 0 {
		s, _, err := v.submission(submission)
		if err != nil {
			return "", err
		}
		attempts = append(attempts, s)
	}
	for _, s := range attempts {
		fmt.Fprintln(hash, s.ID, s.Round, s.Status == model.Done, s.Verdict, s.Free, s.Fell, s.Untested)
		if s.Score != nil {
			fmt.Fprintln(hash, *s.Score)
		}
	}

	if err := v.stampClarifications(hash); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)[:12]), nil
}

func (v *visit) stampClarifications(hash io.Writer) error {
	if v.isStaff() {
		revision, err := v.Storage.JuryRevision()
		fmt.Fprintln(hash, revision)
		return err
	}
	all, err := v.clarifications()
	for _, c := range all {
		fmt.Fprintln(hash, c.ID, c.Version, c.IsHeld)
	}
	return err
}

// followChanges gives the page its stamp. It must come before the page reads anything, or a change in between would be
// missed. A page with no stamp follows changes too, but fetches its live regions once more than it need.
func (v *visit) followChanges(submission int64) error {
	v.readClarifications = sync.OnceValues(v.visibleClarifications) // the stamp and the page both need them
	stamp, err := v.stamp(submission)
	v.liveQuery = url.Values{"stamp": {stamp}}
	if submission != 0 {
		v.liveQuery.Set("submission", fmt.Sprint(submission))
	}
	return err
}

// untilNextPhase returns how long it is until some event begins, ends or enters a phase for the user, up to a limit.
func (v *visit) untilNextPhase(limit time.Duration) time.Duration {
	for _, e := range v.course.Events {
		if !e.IsFor(v.user) {
			continue
		}
		moments := []time.Time{e.Start, e.EndFor(v.user), e.ClosesFor(v.user)}
		if !e.IsOver(v.now) {
			moments = append(moments, e.Closes(), e.ChallengeStart(), e.ChallengeEnd())
		}
		for _, moment := range moments {
			// A phase includes the moment at which it ends.
			if !moment.Before(v.now) && moment.Before(v.now.Add(limit)) {
				limit = moment.Sub(v.now) + time.Millisecond
			}
		}
	}
	return limit
}

// awaitChange answers with the user's stamp, once it differs from ?stamp or after ?wait=SECONDS.
func (v *visit) awaitChange() error {
	if reader := v.r.FormValue("for"); reader != "" && reader != fmt.Sprint(v.user.ID) {
		return refusef(http.StatusUnauthorized, "Someone else has signed in since that page was opened.")
	}
	polls := &v.share().polls
	defer polls.Add(-1)
	if polls.Add(1) > pollsAtOnce {
		return v.tooSoon(time.Second, "pages are open")
	}
	page := &openPage{user: v.user.ID, isStaff: v.isStaff(), woken: make(chan struct{}, 1)}
	submission, _ := strconv.ParseInt(v.r.FormValue("submission"), 10, 64)
	if submission != 0 {
		s, _, err := v.submission(submission)
		if err != nil {
			return err
		}
		page.reads = s.User
	}
	if err := v.addOpenPage(page); err != nil {
		return err
	}
	defer v.openPages.remove(page)

	seconds, _ := strconv.Atoi(v.r.FormValue("wait"))
	wait := time.Duration(min(max(seconds, 0), longestLiveWait)) * time.Second
	timeout := time.After(wait)
	for {
		v.now = v.Now()
		v.course = v.Catalog.Get()
		stamp, err := v.stamp(submission)
		if err != nil {
			return err
		}
		if stamp != v.r.FormValue("stamp") || !v.sleep(page, timeout) {
			return v.sendJSON(http.StatusOK, map[string]string{"stamp": stamp})
		}
		if err := v.takeTurn(); err != nil {
			return err
		}
	}
}

// sleep gives up the user's turn, and waits until something may have changed. It returns false if the wait is over.
func (v *visit) sleep(page *openPage, timeout <-chan time.Time) bool {
	v.endTurn()
	select {
	case <-page.woken:
		return true
	case <-time.After(v.untilNextPhase(time.Hour)):
		return true
	case <-timeout:
	case <-v.closing:
	case <-v.r.Context().Done():
	}
	return false
}
