package web

import (
	"errors"
	"maps"
	"math"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

// allowance lets each key do something so many times at once, and then once in each interval.
// Unlike x/time/rate it can give a turn back, so that only wrong passwords count.
type allowance struct {
	burst    int
	interval time.Duration

	mutex sync.Mutex
	// whole has the time at which each key has all its turns again.
	whole map[string]time.Time
	swept time.Time
}

func newAllowance(burst int, interval time.Duration) *allowance {
	return &allowance{burst: burst, interval: interval, whole: map[string]time.Time{}}
}

// take uses some turns and returns 0, or returns how long it is until there are as many.
func (a *allowance) take(key string, turns int, now time.Time) (wait time.Duration) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if now.Sub(a.swept) > time.Minute {
		maps.DeleteFunc(a.whole, func(_ string, whole time.Time) bool { return whole.Before(now) })
		a.swept = now
	}
	owed := max(a.whole[key].Sub(now), 0) + time.Duration(turns)*a.interval
	if wait = owed - time.Duration(a.burst)*a.interval; wait > 0 {
		return wait
	}
	a.whole[key] = now.Add(owed)
	return 0
}

func (a *allowance) giveBack(key string, turns int) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.whole[key] = a.whole[key].Add(-time.Duration(turns) * a.interval)
}

type limits struct {
	// A turn of kibibytes is one of them, stored.
	submissions, kibibytes *allowance
	// The tightest is for one login from one address, so that a stranger cannot lock a student out.
	// A whole class may share an address.
	guessesAtLoginFromAddress, guessesAtLogin, guessesFromAddress *allowance
}

// largestUploads is how many of them a student may store at once. After that it is one in an hour.
const largestUploads = 16

func newLimits(rate int, maxUpload int64) limits {
	largest := max(1, int(maxUpload>>10))
	return limits{
		kibibytes:                 newAllowance(largestUploads*largest, time.Hour/time.Duration(largest)),
		submissions:               newAllowance(rate, time.Minute/time.Duration(rate)),
		guessesAtLoginFromAddress: newAllowance(5, time.Minute),
		guessesAtLogin:            newAllowance(50, 20*time.Second),
		guessesFromAddress:        newAllowance(300, 2*time.Second),
	}
}

func (v *visit) tooSoon(wait time.Duration, what string) error {
	seconds := int(math.Ceil(wait.Seconds()))
	v.w.Header().Set("Retry-After", strconv.Itoa(seconds))
	return refusef(http.StatusTooManyRequests, "Too many %s. Try again in %s.", what, text.Count(seconds, "second"))
}

// spend takes what a student's submission of some bytes costs them, and returns what undoes that.
func (v *visit) spend(size int64) (giveBack func(), err error) {
	if v.isInstructor() {
		return func() {}, nil
	}
	key, kibibytes := strconv.FormatInt(v.user.ID, 10), int(size>>10)
	if wait := v.limits.submissions.take(key, 1, v.now); wait > 0 {
		return nil, v.tooSoon(wait, "submissions")
	} else if wait := v.limits.kibibytes.take(key, kibibytes, v.now); wait > 0 {
		v.limits.submissions.giveBack(key, 1)
		return nil, v.tooSoon(wait, "large submissions")
	}
	return func() {
		v.limits.submissions.giveBack(key, 1)
		v.limits.kibibytes.giveBack(key, kibibytes)
	}, nil
}

// guess takes its turns before it checks a password, so that guesses made at once all count.
func (v *visit) guess(login string, check func() error) (err error) {
	folded := text.Clip(model.Fold(login), 256)
	for _, limit := range []struct {
		*allowance
		key string
	}{
		{v.limits.guessesFromAddress, v.address()},
		{v.limits.guessesAtLoginFromAddress, v.address() + " " + folded},
		{v.limits.guessesAtLogin, folded},
	} {
		if wait := limit.take(limit.key, 1, v.now); wait > 0 {
			return v.tooSoon(wait, "wrong passwords")
		}
		defer func() {
			if !errors.Is(err, storage.ErrNotFound) {
				limit.giveBack(limit.key, 1)
			}
		}()
	}
	return check()
}
