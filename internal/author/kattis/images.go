package kattis

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/markdown"
)

// imageTag is how a statement in Markdown often shows an image, since that lets it give a width.
var imageTag = lazy.Regexp(`(?i)<img\s[^>]*?\bsrc\s*=\s*["']([^"'<>]+)["'][^>]*>`)

// figure writes an image in Markdown. The brackets let its name have spaces.
func figure(file string) string { return "![Figure](<" + strings.Trim(file, " \n\"{}<>") + ">)" }

// copyImages plans the copy of each image of a statement, and returns the statement with their places in the course.
func (im *importer) copyImages(statementFile, body string) string {
	body = imageTag().ReplaceAllString(body, figure("${1}"))
	places := markdown.Images(body)
	slices.Sort(places)
	for _, place := range slices.Compact(places) {
		if markdown.IsRemote(place) || markdown.IsInline(place) {
			continue
		}
		file := im.findImage(path.Join(path.Dir(statementFile), place))
		if file == "" {
			im.warn(statementFile, "the image %s is not shown: it is missing, or is no PNG, JPEG, GIF, WebP or SVG",
				place)
			// The statement then still says that there was one.
			body = strings.ReplaceAll(body, figure(place), "(Figure: "+place+")")
			continue
		}
		copied := (&url.URL{Path: im.copyData(file).File}).EscapedPath()
		body = strings.NewReplacer(
			"](<"+place+">", "](<"+copied+">", "]("+place+")", "](<"+copied+">)", "]("+place+" ", "](<"+copied+"> ",
		).Replace(body)
	}
	return body
}

// findImage tries the suffixes that LaTeX lets an author leave out. It also finds a PNG beside a PDF
// of the same figure.
func (im *importer) findImage(name string) string {
	stem := strings.TrimSuffix(name, path.Ext(name))
	candidates := []string{name}
	for _, suffix := range []string{".png", ".jpg", ".jpeg", ".svg"} {
		candidates = append(candidates, name+suffix, stem+suffix)
	}
	for _, file := range candidates {
		if problem.ImageType(file) != "" && im.isFile(file) {
			return file
		}
	}
	return ""
}
