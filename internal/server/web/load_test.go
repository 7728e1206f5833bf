package web

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestALongSourceMakesNoLargePage(t *testing.T) {
	s := newSite(t)
	c := s.as("owner")
	var many []string
	for i := range 20 {
		many = append(many, fmt.Sprintf("file:%d.py", i), strings.Repeat("<", 100<<10))
	}
	for i, files := range [][]string{{"file:a.py", strings.Repeat("\n", 500<<10) + "last_line"}, many} {
		s.want(c.submit("practised", files...), http.StatusAccepted)
		if page := c.get("/submissions/%d", i+1).Body; page.Len() > 5*shownSource {
			t.Errorf("page %d has %d bytes", i+1, page.Len())
		} else if i == 0 && !strings.Contains(page.String(), "last_line") {
			t.Error("the source is not shown")
		}
	}
}

func TestOnlyAPostHasItsBodyRead(t *testing.T) {
	const partHeader = "--b\r\nContent-Disposition: form-data; name=\"f\"; filename=\"f\"\r\n\r\n"
	body := strings.NewReader(partHeader + strings.Repeat("x", 1<<20) + "\r\n--b--\r\n")
	r := httptest.NewRequest(http.MethodGet, "/sign-in", io.NopCloser(body))
	r.Header.Set("Content-Type", "multipart/form-data; boundary=b")
	newSite(t).ServeHTTP(httptest.NewRecorder(), r)
	if read := body.Size() - int64(body.Len()); read > 0 {
		t.Errorf("%d bytes were read", read)
	}
}

func TestOneStudentCannotFillTheDisk(t *testing.T) {
	s := newSite(t)
	s.MaxUpload, s.Rate = 64<<10, 1000
	s.Server = New(s.Config)
	c := s.as("owner")
	large := strings.Repeat("x", 64<<10)
	for range 16 {
		s.want(c.submit("practised", "file:a.py", large), http.StatusAccepted)
	}
	s.want(c.submit("practised", "file:a.py", large), http.StatusTooManyRequests, "large")
	s.want(s.as("other").submit("practised", "file:a.py", large), http.StatusAccepted)
	s.now = noon.Add(time.Minute)
	s.want(c.submit("practised"), http.StatusAccepted)
}

func TestARefusedSubmissionUsesNoTurn(t *testing.T) {
	s := newSite(t)
	c := s.as("owner")
	for range 2 {
		s.want(c.submit("homework"), http.StatusAccepted)
	}
	for range s.Rate {
		s.want(c.submit("homework"), http.StatusForbidden)
	}
	s.want(c.submit("exam"), http.StatusAccepted)
}

func TestLongPollsAreBoundedAndHoldUpNobody(t *testing.T) {
	s := newSite(t)
	c := s.as("owner")
	s.want(c.submit("practised"), http.StatusAccepted)
	statuses := make(chan int, 257)
	var polls sync.WaitGroup
	for range cap(statuses) {
		polls.Go(func() { statuses <- c.get("/api/v1/submissions/1?wait=20").Code })
	}
	defer polls.Wait()
	defer close(s.closing)
	if status := <-statuses; status != http.StatusTooManyRequests {
		t.Fatalf("the poll beyond the limit gave %d", status)
	}
	s.want(c.get("/"), http.StatusOK)
	s.want(s.as("other").get("/"), http.StatusOK)
}
