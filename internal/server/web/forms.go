package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
)

// signedOutRoom bounds what is read of a form from someone who is not signed in, only to hand it back to them.
const signedOutRoom = 1 << 20

var wildcard = lazy.Regexp(`\{[^}]*\}`)

// formAddress returns the address of the page that has a route's form.
func (v *visit) formAddress(route route) string {
	return wildcard().ReplaceAllStringFunc(route.form, func(name string) string {
		return url.PathEscape(v.r.PathValue(strings.Trim(name, "{}")))
	})
}

// post handles a form that has been read. If that ends in an error, the user gets the form back with what they typed.
func (v *visit) post(route route) (err error) {
	if route.form == "" {
		return v.act(route)
	}
	v.formKey, err = v.requestKey()
	if err != nil {
		return err
	}
	handle := func() {
		err := v.act(route)
		if err != nil {
			v.returnToForm(route, err)
		}
	}
	if v.formKey == "" {
		handle()
	} else {
		v.once(v.formAddress(route), handle)
	}
	return nil
}

// act runs a route's handler, if the form is from this session.
func (v *visit) act(route route) error {
	if route.audience.hasSession() {
		if err := v.checkFormToken(); err != nil {
			return err
		}
	}
	return route.handle(v)
}

// returnToForm shows the page that has a route's form, with an error and with what was typed.
func (v *visit) returnToForm(route route, cause error) {
	v.refused = v.explain(cause)
	if textSize(v.r.PostForm) > textRoom {
		clear(v.r.PostForm)
	}
	for _, page := range routes() {
		if page.pattern != "GET "+route.form {
			continue
		}
		err := page.handle(v)
		if err == nil {
			return
		}
	}
	// The form's page is gone too, as when its problem has left the course.
	refused := v.refused
	v.refused = nil
	v.fail(refused)
}

// signedOutPage hands a form back to someone whose session has ended.
type signedOutPage struct {
	// Next is the form's page.
	Next string
	// Editor is nil unless it was the form of a problem.
	Editor *editor
	// Texts has the comments, reasons, questions, answers and inputs that were typed into any other form.
	Texts []string
}

// postSignedOut answers a form that came with no session.
func (v *visit) postSignedOut(route route) (err error) {
	v.r.Body = http.MaxBytesReader(v.w.ResponseWriter, v.r.Body, signedOutRoom)
	_ = v.r.ParseMultipartForm(signedOutRoom) // what cannot be read is only not handed back
	v.formKey, err = v.requestKey()
	if err != nil {
		return err
	}
	// The first of two clicks may have ended the session itself, by signing out or with a new password.
	key := v.sessionKey()
	earlier := v.answers.find(v.now, func(a *answer) bool { return v.formKey != "" && a.key == key })
	if earlier != nil {
		v.sendAnswer(earlier, v.formAddress(route))
		return nil
	}
	body := signedOutPage{Next: v.formAddress(route)}
	if route.form == problemForm && v.r.PostForm.Has("source") {
		body.Editor = &editor{Files: v.typedFiles(), Language: v.r.PostFormValue("shown")}
	}
	for _, name := range []string{"comment", "reason", "answer", "text"} {
		body.Texts = append(body.Texts, v.r.PostForm[name]...)
	}
	if route.form == solutionForm {
		body.Texts = append(body.Texts, typedInputFields(v.r.PostForm)...)
	}
	body.Texts = slices.DeleteFunc(body.Texts, func(text string) bool { return text == "" })
	return v.render(http.StatusForbidden, "signed-out", "Signed out", body)
}
