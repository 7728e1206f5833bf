// Package yamltime reads the zones, times and spans in an instructor's YAML files.
package yamltime

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // so that a zone can be named on a machine that has no list of them

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/wallclock"
	"github.com/judge/judge/internal/util/yamlnode"
)

// Day is the span that "1d" stands for.
const Day = 24 * time.Hour

// Zone reads the name of a time zone, and returns nil if the node is absent.
func Zone(n yamlnode.Node) *time.Location {
	if !n.Exists() {
		return nil
	}
	zone, err := time.LoadLocation(n.String())
	if err != nil || n.String() == "Local" {
		n.Expected("a time zone such as Europe/Brussels or UTC")
	}
	return zone
}

var span = lazy.Regexp(`^(\d{1,4}) ?(m|min|minutes?|h|hours?|d|days?)$`)

// Span reads a number of minutes, hours or days.
func Span(n yamlnode.Node, absent time.Duration) time.Duration {
	m := span().FindStringSubmatch(n.String())
	if m == nil {
		if n.Exists() {
			n.Expected("whole minutes, hours or days, such as 15m, 6h or 2d")
		}
		return absent
	}
	count, _ := strconv.Atoi(m[1])
	return time.Duration(count) * map[byte]time.Duration{'m': time.Minute, 'h': time.Hour, 'd': Day}[m[2][0]]
}

// Add returns the time a span later. Days are the calendar's, so the hour stays when the clocks change.
func Add(t time.Time, span time.Duration) time.Time {
	if span < Day {
		return t.Add(span) // AddDate may move a time within the hour that the clocks repeat
	}
	return t.AddDate(0, 0, int(span/Day)).Add(span % Day)
}

// Time reads a date and a time, which is zero if the node is absent. One with no offset needs a zone.
// If a change of the clocks skips or repeats the time, doubt says so, and how it was read.
func Time(n yamlnode.Node, zone *time.Location) (moment time.Time, doubt string) {
	if !n.Exists() {
		return time.Time{}, ""
	}
	s := strings.Replace(n.String(), "T", " ", 1)
	for _, layout := range []string{"2006-01-02 15:04", "2006-01-02 15:04:05"} {
		for _, offset := range []string{"Z07:00", " Z07:00"} {
			// In UTC, so that an offset is never taken for this machine's zone.
			if t, err := time.ParseInLocation(layout+offset, s, time.UTC); err == nil {
				return t, ""
			}
		}
		clock, err := time.Parse(layout, s)
		if err != nil {
			continue
		}
		if zone == nil {
			n.Failf("this time has no zone; set timezone, or add an offset such as +01:00")
			return time.Time{}, ""
		}
		moment, _ = time.ParseInLocation(layout, s, zone)
		count := len(wallclock.Moments(clock, zone))
		if count == 1 {
			return moment, ""
		}
		change := "repeat"
		if count == 0 {
			change = "skip"
		}
		const format = "the clocks of %s %s %s, so it is read as %s; add an offset to choose"
		return moment, fmt.Sprintf(format, zone, change, s, moment.Format(layout+"-07:00"))
	}
	n.Expected("a date and a time, such as 2026-11-01 23:59")
	return time.Time{}, ""
}
