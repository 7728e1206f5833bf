package web

import (
	"html/template"
	"net/http"
	"net/url"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/util/markdown"
)

// imagePolicy keeps an SVG file from running a script as this site, should someone open it on its own.
const imagePolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"

// statementHTML converts a statement of a problem, with the addresses of its images.
func statementHTML(entry catalog.Entry, statement string) template.HTML {
	addresses := map[string]string{}
	for _, image := range entry.Images {
		name := url.URL{Path: image.Data.CoursePath()}
		addresses[image.Place] = "/problems/" + url.PathEscape(entry.ID) + "/images/" + name.EscapedPath()
	}
	return template.HTML(markdown.HTML(statement, addresses))
}

// image serves only the files that a statement names, and only to those who may read it.
func (v *visit) image() error {
	entry, err := v.problem(v.r.PathValue("problem"))
	if err != nil {
		return err
	}
	name := v.r.PathValue("image")
	for _, image := range entry.Images {
		if image.Data.CoursePath() != name {
			continue
		}
		data, err := image.Data.Bytes()
		if err != nil {
			return err
		}
		v.w.Header().Set("Content-Security-Policy", imagePolicy)
		return v.send(http.StatusOK, problem.ImageType(name), data)
	}
	return errNotFound
}
