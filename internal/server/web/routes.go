package web

import "slices"

// audience is who may use a route at all. A handler then checks what they may see there.
type audience int

const (
	anyone audience = iota
	// users, staff and instructors have a session, and programs a token.
	users
	staff
	instructors
	programs
)

func (a audience) hasSession() bool { return a != anyone && a != programs }

type route struct {
	pattern  string
	audience audience
	handle   func(*visit) error
	// uploads lets the body be as large as an upload.
	uploads bool
	// form is the page that has the route's form, which an error returns to. It is empty if no page's form posts here.
	form string
}

const problemForm = "/problems/{problem}"

func get(path string, to audience, handle func(*visit) error) route {
	return route{pattern: "GET " + path, audience: to, handle: handle}
}

func post(path string, to audience, handle func(*visit) error, form string) route {
	return route{pattern: "POST " + path, audience: to, handle: handle, form: form}
}

func upload(path string, to audience, handle func(*visit) error, form string) route {
	r := post(path, to, handle, form)
	r.uploads = true
	return r
}

func routes() []route {
	return slices.Concat(workRoutes(), accountRoutes(), manageRoutes(), termRoutes(),
		markingRoutes(), courseMarkingRoutes(), boardRoutes(), juryRoutes(), matchRoutes())
}

// workRoutes are those for reading problems and handing in work.
func workRoutes() []route {
	return []route{
		get("/healthz", anyone, (*visit).health),
		get("/metrics", anyone, (*visit).showMetrics),
		get("/static/{name}", anyone, (*visit).static),
		{pattern: "/", audience: anyone, handle: func(*visit) error { return errNotFound }},

		get("/{$}", users, (*visit).home),
		get("/events/{event}", users, (*visit).eventPage),
		post("/events/{event}/open", users, (*visit).openProblem, "/events/{event}"),
		get("/problems/{problem}", users, (*visit).problemPage),
		get("/problems/{problem}/starter", users, (*visit).starter),
		get("/problems/{problem}/images/{image...}", users, (*visit).image),
		upload("/problems/{problem}/submit", users, (*visit).submitForm, problemForm),
		upload("/problems/{problem}/run", users, (*visit).runForm, problemForm),
		upload("/problems/{problem}/reopen", users, (*visit).reopen, problemForm),
		upload("/problems/{problem}/draft", users, (*visit).saveDraft, ""),
		get("/problems/{problem}/panel", users, (*visit).panelPage),
		get("/compare", users, (*visit).compare),
		get("/submissions", users, (*visit).submissionList),
		get("/submissions/{submission}", users, (*visit).submissionPage),
		get("/submissions/{submission}/files/{file}", users, (*visit).submissionFile),

		get("/api/v1/problems", programs, (*visit).apiProblems),
		upload("/api/v1/submissions", programs, (*visit).apiSubmit, ""),
		upload("/api/v1/trials", programs, (*visit).apiTrial, ""),
		get("/api/v1/submissions/{submission}", programs, (*visit).apiSubmission),
	}
}
