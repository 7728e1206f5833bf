package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os/exec"
	"syscall"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// site is a running judge serve, with its users.
type site struct {
	server  *exec.Cmd
	url     string
	db      *storage.DB
	tokens  []string
	session string
}

// startSite serves the course in a folder, with a database of its own.
func (b *bench) startSite(course string) (s *site, err error) {
	data := b.path(course + "-data")
	s = &site{}
	if s.db, err = storage.Open(data); err != nil {
		return nil, err
	}
	for i := range siteUsers {
		user := model.User{Login: fmt.Sprint("student-", i), Role: model.Student}
		account := &storage.Account{User: user, Password: storage.NewPassword()}
		if err := s.db.AddUsers(account); err != nil {
			return nil, err
		}
		token, err := s.db.NewSecret(storage.Token, account.ID)
		if err != nil {
			return nil, err
		}
		s.tokens = append(s.tokens, token)
		if i == 0 {
			if s.session, err = s.db.NewSecret(storage.Session, account.ID); err != nil {
				return nil, err
			}
		}
	}
	s.server = exec.Command(b.judge, "serve", "--json", "--course", b.path(course), "--data", data,
		"--addr", "127.0.0.1:0", "--isolation", b.isolation, "--trust-submissions", "--rate", "1000")
	stdout, err := s.server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := s.server.Start(); err != nil {
		return nil, err
	}
	var facts struct{ URL string }
	if err := json.NewDecoder(stdout).Decode(&facts); err != nil {
		return nil, errors.Join(err, s.stop())
	}
	s.url = facts.URL
	return s, nil
}

func (s *site) stop() error {
	return errors.Join(s.server.Process.Signal(syscall.SIGTERM), s.server.Wait(), s.db.Close())
}

// request is a POST if it has a body. Pages are always the first user's.
func (s *site) request(user int, path, contentType string, body io.Reader) ([]byte, error) {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequest(method, s.url+path, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("Authorization", "Bearer "+s.tokens[user])
	request.Header.Set("Cookie", "judge_session="+s.session)
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("%s: %s: %.500s", path, response.Status, answer)
	}
	return answer, err
}

func (s *site) upload(user int, path, source string) ([]byte, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("file", "add.py") // a bytes.Buffer cannot fail
	fmt.Fprint(file, source)
	_ = form.WriteField("problem", "add")
	_ = form.Close()
	return s.request(user, path, form.FormDataContentType(), &body)
}

func (s *site) post(user int, source string) (id int64, err error) {
	answer, err := s.upload(user, "/api/v1/submissions", source)
	if err != nil {
		return 0, err
	}
	var accepted struct{ ID int64 }
	err = json.Unmarshal(answer, &accepted)
	return accepted.ID, err
}

func (s *site) isDone(user int, id int64) (bool, error) {
	answer, err := s.request(user, fmt.Sprintf("/api/v1/submissions/%d?wait=30", id), "", nil)
	if bytes.Contains(answer, []byte(`"verdict":"JE"`)) {
		return false, fmt.Errorf("submission %d: %.500s", id, answer)
	}
	return bytes.Contains(answer, []byte(`"status":"done"`)), err
}
