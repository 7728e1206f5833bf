// Package htmlreport writes the web pages of a graded class: the instructor's
// report, and each student's feedback. A page is one file that works offline.
package htmlreport

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"
	"sync"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/similar"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language/highlight"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

var (
	//go:embed assets/*.html
	templateFiles embed.FS
	//go:embed assets/page.css
	style string
	//go:embed assets/report.js
	script string
)

var templates = sync.OnceValue(Templates)

// Style is the style sheet of every page.
func Style() string { return style }

// Templates returns a new set of the pages' templates. Other pages build on those in shared.html.
func Templates() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"line":       text.Line,
		"lines":      text.Printable,
		"count":      text.Count,
		"name":       displayName,
		"title":      title,
		"failed":     failed,
		"hasDrawing": value.HasDrawing,
		"code":       highlight.Source,
		"file":       highlight.File,
		"fences":     highlight.Fences,
		"difference": highlight.Difference,
		"nameCases":  result.NameCases,
		"number":     text.Points,
		"points":     func(p *problem.Problem) string { return text.Points(p.Worth()) },
		"style":      func() template.CSS { return template.CSS(style) },
		"script":     func() template.JS { return template.JS(script) },
		"policy":     sync.OnceValue(Policy),
		"caution":    func() string { return similar.Caution },
		"tooShort":   func() string { return similar.TooShort },
		"howToRun":   func() string { return result.PasteAdvice },
	}).ParseFS(templateFiles, "assets/*.html"))
}

// Policy allows the page's own style and script, and nothing else.
func Policy() string {
	return fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s",
		hashSource(style), hashSource(script))
}

func hashSource(content string) string {
	// A browser hashes the text after it has made every line end LF.
	sum := sha256.Sum256([]byte(strings.ReplaceAll(content, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func totalPoints(c *class.Class) (total float64) {
	for _, p := range c.Problems {
		total += p.Worth()
	}
	return total
}

func loadView(c *class.Class, s *class.Student, index int, reveal bool) (result.View, error) {
	r, err := c.Result(s.Marks[index])
	if err != nil {
		return result.View{}, fmt.Errorf("the result of %s on %s: %w", s.Key, c.Problems[index].ID, err)
	}
	return r.View(reveal), nil
}

func failed(v result.Verdict) bool { return !v.IsSuccess() && v != result.Skip }

func displayName(s *class.Student) string { return cmp.Or(s.Name, s.ID, s.Key) }

func title(p *problem.Problem) string { return cmp.Or(p.Title, p.ID) }
