package web

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"
)

// Each form of a page carries a random field, onceField. This file makes two things true of all of them:
//
//   - The same form, sent again with the same contents, is not acted on again. It gets the first one's answer.
//   - The answer is always a redirect, so a reload sends nothing. A page that a handler writes, such as one with
//     an error or a new token, is kept for a while and shown at the form's own address, with pageParameter.
//
// A request without the field, as from a script, is answered directly.
const onceField, pageParameter = "once", "shown"

const (
	answerLife = 15 * time.Minute
	// These bound the answers that are kept for one user, and the bytes of everyone's together.
	answersEach, answerBytes = 32, 64 << 20
)

// answer is what a handler wrote. It is an http.ResponseWriter.
type answer struct {
	// key stands for the request, and id for the page that it gave.
	key, id, owner string
	made           time.Time
	// ready is closed once the handler is done.
	ready chan struct{}

	status int
	header http.Header
	body   bytes.Buffer
	// size is the length of the body, and 0 until it is ready.
	size int
}

func (a *answer) Header() http.Header         { return a.header }
func (a *answer) WriteHeader(status int)      { a.status = status }
func (a *answer) Write(b []byte) (int, error) { return a.body.Write(b) }

// answers has the latest last.
type answers struct {
	mutex sync.Mutex
	kept  []*answer
}

// find returns the latest answer that passes a test and has not run out, or nil.
func (all *answers) find(now time.Time, test func(*answer) bool) *answer {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	return all.findLocked(now, test)
}

func (all *answers) findLocked(now time.Time, test func(*answer) bool) *answer {
	all.kept = slices.DeleteFunc(all.kept, func(a *answer) bool { return now.Sub(a.made) > answerLife })
	for _, a := range slices.Backward(all.kept) {
		if test(a) {
			return a
		}
	}
	return nil
}

// begin returns the answer to an earlier request with a key, or else a new one that the caller must finish.
func (all *answers) begin(key, owner string, now time.Time) (a *answer, isNew bool) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	earlier := all.findLocked(now, func(a *answer) bool { return a.key == key })
	if earlier != nil {
		return earlier, false
	}
	a = &answer{key: key, id: rand.Text(), owner: owner, made: now, ready: make(chan struct{}), header: http.Header{}}
	all.kept = append(all.kept, a)
	return a, true
}

// finish lets the requests go on that wait for an answer. It also drops old answers, if there are too many.
func (all *answers) finish(a *answer) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	a.size = a.body.Len()
	if a.status >= http.StatusBadRequest {
		a.key = "" // nothing was done, so the same request may be tried again
	}
	close(a.ready)
	for {
		owner := all.ownerOfTooMuch()
		if owner == "" {
			return
		}
		oldest := slices.IndexFunc(all.kept, func(other *answer) bool { return other.owner == owner })
		all.kept = slices.Delete(all.kept, oldest, oldest+1)
	}
}

// ownerOfTooMuch says who must give up an answer, or returns "". When memory is short, that is whoever takes the most.
// So nobody can push out another's page, which may be the only place that has a new password.
func (all *answers) ownerOfTooMuch() string {
	counts := map[string]int{}
	sizes := map[string]int{}
	total := 0
	largest := ""
	for _, a := range all.kept {
		counts[a.owner]++
		if counts[a.owner] > answersEach {
			return a.owner
		}
		total += a.size
		sizes[a.owner] += a.size
		if sizes[a.owner] > sizes[largest] {
			largest = a.owner
		}
	}
	if total > answerBytes {
		return largest
	}
	return ""
}

// requestKey stands for a form with all its contents. It is empty if the form has no onceField.
func (v *visit) requestKey() (string, error) {
	if v.r.PostFormValue(onceField) == "" {
		return "", nil
	}
	fields := maps.Clone(v.r.PostForm)
	fields.Del(typedField) // the time of the draft, which is another at each click
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %s\n", v.r.URL.Path, fields.Encode())
	if v.r.MultipartForm != nil {
		for _, header := range v.r.MultipartForm.File["file"] {
			file, err := header.Open()
			if err != nil {
				return "", err
			}
			fmt.Fprintf(hash, "%q %d\n", header.Filename, header.Size)
			_, err = io.Copy(hash, file)
			file.Close()
			if err != nil {
				return "", err
			}
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// owner says whose a kept page is. Before signing in, that is the address.
func (v *visit) owner() string {
	if v.user.ID == 0 {
		return v.address()
	}
	return fmt.Sprint("user ", v.user.ID)
}

// sessionKey joins the request's key to its cookie, which a change of password may have ended since the first try.
func (v *visit) sessionKey() string {
	cookie, _ := v.r.Cookie(sessionCookie)
	return fmt.Sprint(v.formKey, cookie)
}

// once runs a handler for a form, unless it has been run for it before. Page is the address of the form.
func (v *visit) once(page string, handle func()) {
	a, isNew := v.answers.begin(v.sessionKey(), v.owner(), v.now)
	if isNew {
		v.record(a, handle)
	}
	v.sendAnswer(a, page)
}

// record runs a handler so that it writes to an answer, and not to the client.
func (v *visit) record(a *answer, handle func()) {
	direct := v.w
	v.w = &response{a, http.StatusOK}
	a.status = http.StatusInternalServerError // if the handler panics
	defer func() {
		v.w = direct
		v.answers.finish(a)
	}()
	handle()
}

// sendAnswer waits for an answer, and then redirects to where that leads, or to its kept page.
func (v *visit) sendAnswer(a *answer, page string) {
	v.endTurn()
	select {
	case <-a.ready:
	case <-v.r.Context().Done():
		return
	}
	v.w.Header()["Set-Cookie"] = a.header["Set-Cookie"]
	to := a.header.Get("Location")
	if to == "" {
		to = page + "?" + url.Values{pageParameter: {a.id}}.Encode()
	}
	http.Redirect(v.w, v.r, to, http.StatusSeeOther)
	// The log must tell a wrong password from a right one, although the browser gets a redirect for both.
	v.w.status = a.status
}

// showKeptPage answers with the page that the address names, and reports whether there is one for this user.
func (v *visit) showKeptPage() bool {
	id := v.r.URL.Query().Get(pageParameter)
	if id == "" {
		return false
	}
	a := v.answers.find(v.now, func(a *answer) bool { return a.id == id && a.owner == v.owner() && a.size > 0 })
	if a == nil {
		return false
	}
	header := maps.Clone(a.header)
	header.Del("Set-Cookie")
	maps.Copy(v.w.Header(), header)
	v.w.WriteHeader(a.status)
	_, _ = v.w.Write(a.body.Bytes()) // a client that has left cannot be told
	return true
}
