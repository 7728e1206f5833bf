package web

import (
	"sync"
	"time"

	"github.com/judge/judge/internal/server/catalog"
)

// lookEvery is how often the server looks for changed submissions. That is one query, however many pages are open.
const lookEvery = 250 * time.Millisecond

// openPage is a request that waits for a change.
type openPage struct {
	user    int64
	isStaff bool
	// reads is the user whose submission the page shows, or 0.
	reads int64
	// woken gets a value when the page's stamp may have changed.
	woken chan struct{}
}

// openPages has all that wait. Its zero value is ready for use.
type openPages struct {
	mutex sync.Mutex
	all   map[*openPage]bool
	// isWatched says that watchForChanges is running.
	isWatched bool
}

func everyPage(*openPage) bool { return true }

// wake makes the pages that pass a test work out their stamps again.
func (pages *openPages) wake(isConcerned func(*openPage) bool) {
	pages.mutex.Lock()
	defer pages.mutex.Unlock()
	for page := range pages.all {
		if len(page.woken) == 0 && isConcerned(page) {
			page.woken <- struct{}{}
		}
	}
}

func (pages *openPages) remove(page *openPage) {
	pages.mutex.Lock()
	defer pages.mutex.Unlock()
	delete(pages.all, page)
}

// keepWatching reports whether any page is open. If none is, the next one starts the watch anew.
func (pages *openPages) keepWatching() bool {
	pages.mutex.Lock()
	defer pages.mutex.Unlock()
	pages.isWatched = len(pages.all) > 0
	return pages.isWatched
}

// addOpenPage sees to it that a page is woken for each change from now on.
func (s *Server) addOpenPage(page *openPage) error {
	pages := &s.openPages
	pages.mutex.Lock()
	defer pages.mutex.Unlock()
	if !pages.isWatched {
		revision, err := s.Storage.Revision()
		if err != nil {
			return err
		}
		pages.all = map[*openPage]bool{}
		pages.isWatched = true
		go s.watchForChanges(revision, s.Catalog.Get())
	}
	pages.all[page] = true
	return nil
}

// watchForChanges wakes the pages that a change concerns, for as long as any is open. It asks the database, and so
// notices a change whichever code or process made it.
func (s *Server) watchForChanges(revision int64, course *catalog.Catalog) {
	for {
		time.Sleep(lookEvery)
		if !s.openPages.keepWatching() {
			return
		}
		if latest := s.Catalog.Get(); latest != course {
			course = latest
			s.openPages.wake(everyPage)
		}
		latest, err := s.wakeSubmitters(revision)
		if err != nil {
			// Each page meets the error itself when it asks again, and reports it.
			s.Log.Debug("open pages were not told of changes", "error", err)
			continue
		}
		revision = latest
	}
}

// wakeSubmitters wakes the pages of those whose submissions have changed since a revision, and returns the latest.
func (s *Server) wakeSubmitters(since int64) (int64, error) {
	latest, err := s.Storage.Revision()
	if err != nil || latest == since {
		return latest, err
	}
	users, _, err := s.Storage.Submitters(since)
	hasChanged := map[int64]bool{}
	for _, user := range users {
		hasChanged[user] = true
	}
	s.openPages.wake(func(p *openPage) bool { return hasChanged[p.user] || hasChanged[p.reads] })
	return latest, err
}
