package web

import (
	"fmt"
	"html/template"
	"math/big"
	"net/url"
	"time"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/util/text"
)

func templateFunctions() template.FuncMap {
	return template.FuncMap{
		"when": when, "clock": clock, "letter": letter, "size": text.Size, "segment": url.PathEscape,
		"minutes": func(d time.Duration) int { return int(d.Minutes()) },
		"seconds": func(milliseconds int64) float64 { return float64(milliseconds) / 1000 },
		"pair":    func(a string, x any, b string, y any) map[string]any { return map[string]any{a: x, b: y} },
		"clip":    text.Clip,
		"exact":   manual.FormatPoints,
		"signed":  func(points *big.Rat) string { return fmt.Sprintf("%+g", problem.Round(points)) },
		"before":  attemptBefore,
		"static":  func(name string) string { return "/static/" + name + "?v=" + staticFiles()[name].version },
	}
}

// when writes a time in an event's zone, or else in the server's.
func when(e *contest.Event, t time.Time) string {
	if e != nil && e.Zone != nil {
		t = t.In(e.Zone)
	}
	if t.Second() != 0 {
		return t.Format("2 Jan 2006, 15:04:05 MST")
	}
	return t.Format("2 Jan 2006, 15:04 MST")
}

func clock(d time.Duration) string {
	seconds := int(d.Seconds())
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// letter labels an event's problem by its place.
func letter(i int) string {
	if i < 26 {
		return string(rune('A' + i))
	}
	return letter(i/26-1) + letter(i%26)
}
