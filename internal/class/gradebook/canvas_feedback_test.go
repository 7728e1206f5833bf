package gradebook

import (
	"strings"
	"testing"

	"github.com/judge/judge/internal/class"
)

func TestFeedbackForCanvasIsOfTheKindOfAnUpload(t *testing.T) {
	t.Parallel()
	for entries, want := range map[string]string{
		"a_11_5_Main.java":                   "Student_11_5_feedback.java",
		"a_11_5_a.png a_11_6_a.pdf":          "Student_11_6_feedback.pdf",
		"a_11_5_a.pdf a_11_6_a.py":           "Student_11_6_feedback.py",
		"a_11_5_a.py a_LATE_11_6_work-2.ZIP": "Student_11_6_feedback.zip",
		"a_11_5_Makefile":                    "Student_11_5_feedback.txt",
		"LATE_anon_11_5_a.c":                 "anon_11_5_feedback.c",
		"a_11_5_a.png":                       "",
		"a_11_text.html":                     "",
	} {
		s := student("a", nil, class.Origin{Platform: class.Canvas, Number: "11", Entries: strings.Fields(entries)})
		name, _ := canvasFeedback(s)
		warnings := FeedbackWarnings(classOf(s))
		if name != want || (len(warnings) > 0) != (want == "") {
			t.Errorf("%s: got %q and %v, want %q", entries, name, warnings, want)
		}
	}
}

func TestFeedbackForOtherPlatformsHasPlainNames(t *testing.T) {
	t.Parallel()
	for _, platform := range []class.Platform{class.Blackboard, class.Brightspace} {
		s := student("a", nil, class.Origin{Platform: platform, Number: "11", Entries: []string{"a_11_5_a.py"}})
		s.Key = "a"
		name, _ := feedbackFile(s)
		expect(t, name, nil, "a.html")
	}
}
