// Package history describes how a mark came to be what it is. "judge grade" and the web judge each store its entries.
package history

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/judge/judge/internal/engine/result"
)

// Entry is one state in the history of a mark. Its JSON is part of results.json.
type Entry struct {
	Student string `json:"-"`
	Problem string `json:"-"`
	// Time is in RFC 3339.
	Time string `json:"time"`
	// Digest stands for the hand-in, and Whole for the state of the problem on which it was judged.
	Digest    string   `json:"digest"`
	Whole     string   `json:"-"`
	Verdict   string   `json:"verdict"`
	Judged    *float64 `json:"judged"`
	Score     *float64 `json:"score"`
	Reasons   string   `json:"reasons,omitempty"`
	Toolchain string   `json:"toolchain,omitempty"`
	Judge     string   `json:"judge"`
	// Manual stands for what markers had given, so that a comment is a change too. It may be empty.
	Manual string `json:"-"`
	// Why says what changed since the entry before.
	Why string `json:"why"`
	// By names the marker who made the change. It is empty if no marker did.
	By string `json:"by,omitempty"`
}

// First is the Why of a mark's first entry.
const First = "first graded"

// IsSameState compares two entries, apart from when, by whom and why they were made.
func IsSameState(a, b Entry) bool {
	a.Time = b.Time
	a.Judge = b.Judge
	a.Why = b.Why
	a.By = b.By
	return reflect.DeepEqual(a, b)
}

// Move is a score that changed although no marker changed it: by a rejudge, or by a change of the rules.
type Move struct{ Before, After Entry }

// HasMoved reports whether two entries differ in the score, or in the judge's part of a score that is not given yet.
func HasMoved(before, after Entry) bool {
	if before.Score == nil && after.Score == nil {
		return !reflect.DeepEqual(before.Judged, after.Judged)
	}
	return !reflect.DeepEqual(before.Score, after.Score)
}

// Explain says what changed between two entries.
func Explain(before, after Entry) string {
	var causes []string
	switch {
	case after.Digest == "" && before.Digest != "":
		causes = append(causes, "the hand-in is gone")
	case after.Digest != before.Digest:
		causes = append(causes, "the hand-in changed")
	case before.Verdict == string(result.JE) && after.Verdict != before.Verdict:
		causes = append(causes, "the judge error is mended")
	case after.Whole != before.Whole:
		causes = append(causes, "the problem changed")
	case after.Toolchain != before.Toolchain || !reflect.DeepEqual(before.Judged, after.Judged):
		causes = append(causes, "it was judged again")
	}
	if before.Verdict != after.Verdict && before.Verdict != "" && after.Verdict != "" {
		causes = append(causes, before.Verdict+" became "+after.Verdict)
	}
	// Where there is no score to take a penalty from, the student may be as late as before.
	isMoot := after.Reasons == "" && len(causes) > 0 && (after.Judged == nil || *after.Judged == 0)
	if before.Reasons != after.Reasons && !isMoot {
		causes = append(causes, cmp.Or(after.Reasons, "no longer "+before.Reasons))
	}
	if len(causes) == 0 && before.Manual != after.Manual {
		return "the marking by hand changed"
	}
	return cmp.Or(strings.Join(causes, "; "), "the adjustments changed")
}
