package main

import (
	"bytes"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/judge/judge/internal/util/testenv"
)

// releasedAccount is a user of the released server, with the secrets that it printed for them.
type releasedAccount struct {
	Login    string
	Password string
	Token    string
	Disabled bool
}

// siteVisitor makes one user's requests, with their token and any session that they open.
type siteVisitor struct {
	releasedAccount
	site   string
	client *http.Client
}

func (v *siteVisitor) request(t *testing.T, method, path string, form url.Values) (status int, body []byte) {
	t.Helper()
	request, err := http.NewRequest(method, v.site+path, strings.NewReader(form.Encode()))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+v.Token)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := v.client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, body
}

func (v *siteVisitor) get(t *testing.T, path string) []byte {
	t.Helper()
	status, body := v.request(t, http.MethodGet, path, nil)
	if status != http.StatusOK {
		t.Fatalf("%s gives %s the status %d:\n%s", path, v.Login, status, body)
	}
	return body
}

// signInReleased tries the old password and token of every account, and returns the visitors by login.
func signInReleased(t *testing.T, dir, site string) map[string]*siteVisitor {
	t.Helper()
	visitors := map[string]*siteVisitor{}
	for _, account := range parseAnswer[[]releasedAccount](t, readFixture(t, dir, "accounts.json")) {
		jar, err := cookiejar.New(nil)
		if err != nil {
			t.Fatal(err)
		}
		v := &siteVisitor{releasedAccount: account, site: site, client: &http.Client{Jar: jar}}
		visitors[v.Login] = v

		want := http.StatusOK
		if v.Disabled {
			want = http.StatusUnauthorized
		}
		form := url.Values{"login": {v.Login}, "password": {v.Password}}
		if status, _ := v.request(t, http.MethodPost, "/sign-in", form); status != want {
			t.Errorf("the password of %s gives the status %d, want %d", v.Login, status, want)
		}
		if status, _ := v.request(t, http.MethodGet, "/api/v1/problems", nil); status != want {
			t.Errorf("the token of %s gives the status %d, want %d", v.Login, status, want)
		}
	}
	return visitors
}

// checkReleasedServer serves dir/data, and compares what it shows with what the released server showed.
func checkReleasedServer(t *testing.T, dir string) {
	address := freeAddress(t)
	startDaemon(t, "serve", "--course", filepath.Join(dir, "course"), "--data", filepath.Join(dir, "data"),
		"--addr", address)
	awaitHealth(t, address)

	checkJSONKept(t, "judge user list",
		parseAnswer[any](t, readFixture(t, dir, "answers/users.json")),
		parseAnswer[any](t, judgeOutput(t, dir, "user", "list", "--data", "data", "--json")))
	visitors := signInReleased(t, dir, "http://"+address)
	for _, login := range []string{"teacher", "student-2"} {
		answers := parseAnswer[map[string]any](t, readFixture(t, dir, "answers/api-"+login+".json"))
		for path, released := range answers {
			checkJSONKept(t, login+": "+path, released, parseAnswer[any](t, visitors[login].get(t, path)))
		}
	}

	teacher := visitors["teacher"]
	for _, event := range []string{"week-1", "sprint"} {
		path := "/manage/marks/" + event + "/grades.csv"
		checkBytesKept(t, path, readFixture(t, dir, "answers/"+event+".csv"), teacher.get(t, path))
		checkMarkingPages(t, teacher, event)
	}
	// Submission 8 has two files.
	for path, source := range map[string]string{
		"/submissions/8/files/0": "class/student-1/echo/main.go",
		"/submissions/8/files/1": "class/student-1/echo/show.go",
	} {
		checkBytesKept(t, path, readFixture(t, dir, source), teacher.get(t, path))
	}
	// Submission 5 was rejudged, and its page gives the problem's version for each judging.
	if count := bytes.Count(teacher.get(t, "/submissions/5"), []byte("072c9e9640")); count != 2 {
		t.Errorf("submission 5 shows %d judgings, want 2", count)
	}
}

// checkMarkingPages opens an event's table of marks, and each page of work or mistakes that it links to.
func checkMarkingPages(t *testing.T, marker *siteVisitor, event string) {
	t.Helper()
	table := marker.get(t, "/marking/"+event)
	links := regexp.MustCompile(`href="(/marking/[^"]*/(work/\w+|mistakes))"`).FindAllSubmatch(table, -1)
	if len(links) == 0 {
		t.Errorf("the table of %s links to no work:\n%s", event, table)
	}
	for _, link := range links {
		page := marker.get(t, string(link[1]))
		hasHistory := bytes.Contains(page, []byte("first graded")) || bytes.Contains(page, []byte("no hand-in yet"))
		if string(link[2]) != "mistakes" && !hasHistory {
			t.Errorf("%s has no history", link[1])
		}
	}
}

func TestReleasedDataFolderShowsTheSame(t *testing.T) {
	t.Parallel()
	checkReleasedServer(t, copyReleased(t))
}

func TestReleasedBackupRestores(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	dir := copyReleased(t)
	// As the manual says: the backup becomes judge.db, with only assignments/ and contests/ beside it.
	if err := os.RemoveAll(filepath.Join(dir, "data", "blobs")); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(filepath.Join(dir, "backup.db"), filepath.Join(dir, "data", "judge.db")); err != nil {
		t.Fatal(err)
	}
	checkReleasedServer(t, dir)
}
