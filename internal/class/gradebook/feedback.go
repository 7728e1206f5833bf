package gradebook

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/feedbackfile"
	"github.com/judge/judge/internal/util/text"
)

// WriteFeedbackZip writes a zip with each student's feedback. For a download from Canvas or Moodle, each file has the
// name by which the platform takes it back, and students whose feedback it would not take are left out.
func WriteFeedbackZip(w io.Writer, c *class.Class, writePage func(io.Writer, *class.Student) error) error {
	modified := time.Now()
	isForUpload := slices.ContainsFunc(c.Students, takesFeedback)
	if c.IsFromPlatform() {
		modified = feedbackfile.FixedDate
	}
	archive := zip.NewWriter(w)
	for _, student := range c.Students {
		name, kind := feedbackFile(student)
		if isForUpload && !takesFeedback(student) || kind.Fidelity == feedbackfile.Unwritable {
			continue
		}
		var page bytes.Buffer
		if err := writePage(&page, student); err != nil {
			return fmt.Errorf("the feedback for %s: %w", label(student.Person), err)
		}
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
		if err != nil {
			return err
		}
		if err := kind.Write(file, page.Bytes()); err != nil {
			return err
		}
	}
	return archive.Close()
}

// takesFeedback reports whether a student's platform is known to take feedback in a zip.
func takesFeedback(s *class.Student) bool {
	return s.Origin.Platform == class.Canvas || s.Origin.Platform == class.Moodle
}

func feedbackFile(s *class.Student) (name string, kind feedbackfile.Kind) {
	switch s.Origin.Platform {
	case class.Canvas:
		return canvasFeedback(s)
	case class.Moodle:
		name = lettersOf(s.Name) + "_" + s.Origin.Number + "_assignsubmission_file_feedback.html"
	default:
		name = s.Key + ".html"
	}
	return name, feedbackfile.For(name)
}

// lettersOf reduces a student's name, since both platforms split a file's name at underscores and look for numbers.
func lettersOf(name string) string {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text.Clip(name, 100))
	return cmp.Or(letters, "student")
}
