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

// rateLimiter is a token bucket for each key: it holds up to burst tokens, and gains one in each interval.
// Unlike x/time/rate it can give a token back, so that only wrong passwords count.
type rateLimiter struct {
	burst    int
	interval time.Duration

	mutex sync.Mutex
	// fullAt has the time at which each key's bucket is full again.
	fullAt map[string]time.Time
	swept  time.Time
}

func newRateLimiter(burst int, interval time.Duration) *rateLimiter {
	return &rateLimiter{burst: burst, interval: interval, fullAt: map[string]time.Time{}}
}

// take uses some tokens and returns 0, or returns how long it is until there are that many.
func (l *rateLimiter) take(key string, tokens int, now time.Time) time.Duration {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if now.Sub(l.swept) > time.Minute {
		maps.DeleteFunc(l.fullAt, func(_ string, fullAt time.Time) bool { return fullAt.Before(now) })
		l.swept = now
	}
	owed := max(l.fullAt[key].Sub(now), 0) + time.Duration(tokens)*l.interval
	if wait := owed - time.Duration(l.burst)*l.interval; wait > 0 {
		return wait
	}
	l.fullAt[key] = now.Add(owed)
	return 0
}

func (l *rateLimiter) giveBack(key string, tokens int) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.fullAt[key] = l.fullAt[key].Add(-time.Duration(tokens) * l.interval)
}

type limits struct {
	// A submission costs one token of submissions, and one token of kibibytes for each KiB that it stores.
	submissions, kibibytes    *rateLimiter
	trials, drafts, questions *rateLimiter
	// The tightest is for one login from one address, so that a stranger cannot lock a student out.
	// A whole class may share an address.
	guessesAtLoginFromAddress, guessesAtLogin, guessesFromAddress *rateLimiter
	// providerFailures counts the failed sign-ins through the provider, by address.
	providerFailures *rateLimiter
}

// largestUploads is how many uploads of the largest size a student may make at once. After that it is one an hour.
const largestUploads = 16

func newLimits(rate int, maxUpload int64) limits {
	largest := max(1, int(maxUpload>>10))
	return limits{
		kibibytes:                 newRateLimiter(largestUploads*largest, time.Hour/time.Duration(largest)),
		submissions:               newRateLimiter(rate, time.Minute/time.Duration(rate)),
		trials:                    newRateLimiter(rate, time.Minute/time.Duration(rate)),
		drafts:                    newRateLimiter(60, 500*time.Millisecond),
		questions:                 newRateLimiter(5, time.Minute),
		guessesAtLoginFromAddress: newRateLimiter(5, time.Minute),
		guessesAtLogin:            newRateLimiter(50, 20*time.Second),
		guessesFromAddress:        newRateLimiter(300, 2*time.Second),
		providerFailures:          newRateLimiter(300, 2*time.Second),
	}
}

func (v *visit) tooSoon(wait time.Duration, what string) error {
	seconds := int(math.Ceil(wait.Seconds()))
	v.w.Header().Set("Retry-After", strconv.Itoa(seconds))
	return refusef(http.StatusTooManyRequests, "Too many %s. Try again in %s.", what, text.Count(seconds, "second"))
}

// chargeSubmission counts a submission of some bytes against a student's limits, and returns a function to undo that.
func (v *visit) chargeSubmission(size int64) (giveBack func(), err error) {
	if v.isStaff() {
		return func() {}, nil
	}
	key := strconv.FormatInt(v.user.ID, 10)
	kibibytes := int(size >> 10)
	if wait := v.limits.submissions.take(key, 1, v.now); wait > 0 {
		return nil, v.tooSoon(wait, "submissions")
	}
	if wait := v.limits.kibibytes.take(key, kibibytes, v.now); wait > 0 {
		v.limits.submissions.giveBack(key, 1)
		return nil, v.tooSoon(wait, "large submissions")
	}
	return func() {
		v.limits.submissions.giveBack(key, 1)
		v.limits.kibibytes.giveBack(key, kibibytes)
	}, nil
}

// limitGuesses checks a password within the limits on wrong ones. It takes the tokens before the check,
// so that guesses made at the same time all count, and gives them back unless the password was wrong.
func (v *visit) limitGuesses(login string, check func() error) (err error) {
	folded := text.Clip(model.Fold(login), 256)
	buckets := []struct {
		*rateLimiter
		key string
	}{
		{v.limits.guessesFromAddress, v.address()},
		{v.limits.guessesAtLoginFromAddress, v.address() + " " + folded},
		{v.limits.guessesAtLogin, folded},
	}
	for _, limit := range buckets {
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
