package web

// audience is who may use a route at all. A handler then checks what they may see there.
type audience int

const (
	anyone audience = iota
	// users and instructors have a session, and programs a token.
	users
	instructors
	programs
)

type route struct {
	pattern  string
	audience audience
	handle   func(*visit) error
	// uploads lets the body be as large as an upload.
	uploads bool
}

func routes() []route {
	return []route{
		{"GET /healthz", anyone, (*visit).health, false},
		{"GET /metrics", anyone, (*visit).showMetrics, false},
		{"GET /static/{name}", anyone, (*visit).static, false},
		{"GET /sign-in", anyone, (*visit).signInPage, false},
		{"POST /sign-in", anyone, (*visit).signIn, false},
		{"/", anyone, func(*visit) error { return errNotFound }, false},

		{"GET /{$}", users, (*visit).home, false},
		{"POST /sign-out", users, (*visit).signOut, false},
		{"GET /account", users, (*visit).account, false},
		{"POST /account/password", users, (*visit).changePassword, false},
		{"POST /account/token", users, (*visit).newToken, false},
		{"GET /events/{event}", users, (*visit).eventPage, false},
		{"POST /events/{event}/open", users, (*visit).openProblem, false},
		{"GET /problems/{problem}", users, (*visit).problemPage, false},
		{"GET /problems/{problem}/starter", users, (*visit).starter, false},
		{"GET /problems/{problem}/images/{image...}", users, (*visit).image, false},
		{"POST /problems/{problem}/submit", users, (*visit).submitForm, true},
		{"GET /submissions", users, (*visit).submissionList, false},
		{"GET /submissions/{submission}", users, (*visit).submissionPage, false},
		{"GET /submissions/{submission}/files/{file}", users, (*visit).submissionFile, false},

		{"GET /manage", instructors, (*visit).manage, false},
		{"POST /manage/reload", instructors, (*visit).reload, false},
		{"POST /manage/rejudge", instructors, (*visit).rejudge, false},
		{"GET /manage/marks/{event}/{download}", instructors, (*visit).downloadMarks, false},
		{"POST /manage/marks/{event}/gradebook", instructors, (*visit).fillGradebook, true},
		{"GET /manage/users", instructors, (*visit).userList, false},
		{"POST /manage/users", instructors, (*visit).addUser, false},
		{"POST /manage/roster", instructors, (*visit).importRoster, true},
		{"POST /manage/users/{user}/reset", instructors, (*visit).resetPassword, false},
		{"POST /manage/users/{user}/access", instructors, (*visit).setAccess, false},

		{"GET /api/v1/problems", programs, (*visit).apiProblems, false},
		{"POST /api/v1/submissions", programs, (*visit).apiSubmit, true},
		{"GET /api/v1/submissions/{submission}", programs, (*visit).apiSubmission, false},
	}
}
