package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/sqlite"
)

// The size of a large course.
const largeStudents, largeProblems, largeSubmissions = 500, 10, 50_000

// largeSite is a server with one contest of many students, who have made many submissions.
type largeSite struct {
	*site
	// direct writes past the server, since judging that many submissions would take an hour.
	direct *sqlite.DB
}

func (b *bench) startLargeSite(course string) (s *largeSite, err error) {
	start := time.Now().Add(-time.Hour)
	files := map[string]string{}
	ids := []string{"add"}
	for i := 1; i < largeProblems; i++ {
		ids = append(ids, fmt.Sprint("add-", i))
	}
	for _, id := range ids {
		files[course+"/problems/"+id+".yaml"] = "samples: [{args: [0, 0], returns: 0}]\n" + addSpec(10)
	}
	files[course+"/contests/match.yaml"] = fmt.Sprintf("{problems: [%s], duration: 1d, start: %s}",
		strings.Join(ids, ", "), start.UTC().Format("2006-01-02 15:04Z"))
	if err := b.write(files); err != nil {
		return nil, err
	}
	s = &largeSite{}
	if s.site, err = b.startSite(course); err != nil {
		return nil, err
	}
	if s.direct, err = sqlite.Open(filepath.Join(b.path(course+"-data"), storage.File), sqlite.Quick); err == nil {
		err = s.fill(start)
	}
	if err != nil {
		return nil, errors.Join(err, s.site.stop())
	}
	return s, nil
}

func (s *largeSite) fill(start time.Time) error {
	const counter = "WITH RECURSIVE counter(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counter WHERE n + 1 < ?1) "
	const addUsers = counter + `INSERT INTO users (login, folded, name, role, aliases, password)
		SELECT 'more-' || n, 'more-' || n, 'Student ' || n, 'student', '[]', '' FROM counter`
	if _, err := s.direct.Exec(addUsers, largeStudents-siteUsers); err != nil {
		return err
	}
	const addSubmissions = counter + `INSERT INTO submissions
		(user, problem, name, language, time, status, verdict, sample_verdict, score)
		SELECT 1 + n % ?2, 'add' || iif(n / ?2 % ?3, '-' || (n / ?2 % ?3), ''), 'add.py', '', ?4 + n * 60, 'done',
			iif(n % 31, 'WA', 'AC'), 'AC', iif(n % 31, n % 7 * 10, 100) FROM counter`
	_, err := s.direct.Exec(addSubmissions, largeSubmissions, largeStudents, largeProblems, start.UnixMilli())
	return err
}

func (s *largeSite) stop() error { return errors.Join(s.direct.Close(), s.site.stop()) }

// tableOfMarks compares the table with the scoreboard, as an instructor opens them.
func (b *bench) tableOfMarks() (err error) {
	s, err := b.startLargeSite("term")
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, s.stop()) }()
	instructor, err := s.db.UserByLogin("admin")
	if err != nil {
		return err
	}
	if s.session, err = s.db.NewSecret(storage.Session, instructor.ID); err != nil {
		return err
	}
	open := func(path string) (time.Duration, error) {
		start := time.Now()
		_, err := s.request(0, path, "", nil)
		return time.Since(start), err
	}
	var times [2][]time.Duration
	for range b.rounds + 1 {
		for i, path := range []string{"/marking/match", "/events/match"} {
			// A score changes, and the scoreboard that the server has kept runs out.
			if _, err := s.direct.Exec("UPDATE submissions SET score = 199 - score WHERE id = 1"); err != nil {
				return err
			}
			time.Sleep(4 * time.Second)
			took, err := open(path)
			if err != nil {
				return err
			}
			times[i] = append(times[i], took)
		}
	}
	b.reportTime("the table of marks, with 500 students and 50,000 submissions", median(times[0][1:]),
		"the scoreboard", median(times[1][1:]), 1)
	return nil
}
