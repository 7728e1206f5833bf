package gradebook

import (
	"path"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/feedbackfile"
	"github.com/judge/judge/internal/util/lazy"
)

// canvasUpload matches what follows the student's number in a name: the attachment's number, and the file's own name.
var canvasUpload = lazy.Regexp(`^(\d+)_(.+)$`)

// canvasFeedback returns the name by which Canvas takes a student's feedback back, and the kind of file that it must
// be. Canvas needs the number of one of their uploads, and shows the feedback under that upload's name. So this picks
// the upload whose kind suits feedback best. If there is none, the kind is Unwritable.
func canvasFeedback(s *class.Student) (name string, kind feedbackfile.Kind) {
	for _, entry := range s.Origin.Entries {
		before, after, _ := strings.Cut("_"+path.Base(entry), "_"+s.Origin.Number+"_")
		upload := canvasUpload().FindStringSubmatch(after)
		if upload == nil {
			continue
		}
		candidate := feedbackfile.For(upload[2])
		if candidate.Fidelity <= kind.Fidelity {
			continue
		}
		student := lettersOf(s.Name)
		// This word tells Canvas that the number is an anonymous id.
		if strings.ReplaceAll(before, "_LATE", "") == "_anon" {
			student = "anon"
		} else if student == "anon" {
			student = "student"
		}
		name = student + "_" + s.Origin.Number + "_" + upload[1] + "_feedback" + candidate.Suffix
		kind = candidate
	}
	return name, kind
}

// FeedbackWarnings names the students whose feedback Canvas cannot take in a form that opens.
func FeedbackWarnings(c *class.Class) (warnings []string) {
	for _, s := range c.Students {
		if s.Origin.Platform != class.Canvas {
			continue
		}
		if _, kind := canvasFeedback(s); kind.Fidelity == feedbackfile.Unwritable {
			warnings = append(warnings, label(s.Person)+" is left out of feedback.zip, since Canvas names feedback "+
				"after an upload, and none of theirs can hold it; send them their page")
		}
	}
	return warnings
}
