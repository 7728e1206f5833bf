package web

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"

	"github.com/judge/judge/internal/class/htmlreport"
	"github.com/judge/judge/internal/server/model"
)

//go:embed templates static
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	functions := templateFunctions()
	functions["challengePoints"] = challengePoints
	functions["span"] = span
	return template.Must(htmlreport.Templates().Funcs(functions).ParseFS(assets, "templates/*.html"))
})

// page is what the frame of every page needs. Body is the page's own.
type page struct {
	Title, Path, Home string
	User              model.User
	Staff, Instructor bool
	FormToken         string
	// Once is new for each page: see once.go.
	Once string
	// Changes is the query with which the page waits for a change, and Waiting counts the questions for the jury.
	Changes string
	Waiting int
	// Error is why a form has come back, and Typed has its fields.
	Error string
	Typed url.Values
	// Now is the server's time, in Unix milliseconds. Refresh makes a page without the script load again and again.
	Now                           int64
	Refresh, HasEditor, IsMarking bool
	Body                          any
}

func (v *visit) render(status int, name, title string, body any) error {
	var html bytes.Buffer
	p := page{
		Title: title, Path: v.r.URL.Path, Home: v.homePath(), Body: body,
		User: v.user, Staff: v.isStaff(), Instructor: v.isInstructor(), FormToken: v.formToken(),
		Once: rand.Text(), Now: v.now.UnixMilli(), Refresh: v.refresh, HasEditor: name == "problem",
	}
	p.Changes = v.liveQuery.Encode()
	p.Waiting = v.countWaiting()
	p.IsMarking = strings.HasPrefix(p.Path, "/marking")
	if v.refused != nil {
		status = v.refused.status
		p.Error = v.refused.message
		p.Typed = v.r.PostForm
	}
	if err := templates().ExecuteTemplate(&html, name+"-page", p); err != nil {
		return err
	}
	return v.send(status, "text/html; charset=utf-8", v.withBoard(html.Bytes())...)
}

// send writes a body, which may be in several parts.
func (v *visit) send(status int, contentType string, body ...[]byte) error {
	size := 0
	for _, part := range body {
		size += len(part)
	}
	v.w.Header().Set("Content-Type", contentType)
	v.w.Header().Set("Content-Length", fmt.Sprint(size))
	v.w.WriteHeader(status)
	for _, part := range body {
		_, _ = v.w.Write(part) // a client that has left cannot be told
	}
	return nil
}

func (v *visit) sendJSON(status int, body any) error {
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return v.send(status, "application/json", append(data, '\n'))
}

// download sends a file that a browser saves, and never shows.
func (v *visit) download(name string, data []byte) error {
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": path.Base(name)})
	v.w.Header().Set("Content-Disposition", disposition)
	return v.send(http.StatusOK, "application/octet-stream", data)
}

// inlineFile is a link that holds a file, for one that the server does not keep.
func inlineFile(data []byte) template.URL {
	return template.URL("data:text/csv;base64," + base64.StdEncoding.EncodeToString(data))
}

type staticFile struct {
	contentType, version string
	data                 []byte
}

var staticFiles = sync.OnceValue(func() map[string]staticFile {
	files := map[string]staticFile{}
	contentTypes := map[string]string{".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
	entries, _ := assets.ReadDir("static") // it is embedded
	for _, entry := range entries {
		name := entry.Name()
		contentType := contentTypes[path.Ext(name)]
		data, _ := assets.ReadFile("static/" + name)
		if name == "site.css" {
			data = append([]byte(htmlreport.Style()), data...)
		}
		files[name] = staticFile{contentType + "; charset=utf-8", fmt.Sprintf("%.4x", sha256.Sum256(data)), data}
	}
	return files
})

func (v *visit) static() error {
	file, found := staticFiles()[v.r.PathValue("name")]
	if !found {
		return errNotFound
	}
	v.w.Header().Set("Cache-Control", "public, max-age=31536000") // its address changes when it does
	return v.send(http.StatusOK, file.contentType, file.data)
}
