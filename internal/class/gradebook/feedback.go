package gradebook

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/util/text"
)

// WriteFeedbackZip writes each student's page under the name by which the platform takes it back.
// A student with no platform is left out.
func WriteFeedbackZip(w io.Writer, c *class.Class, page func(*class.Student) ([]byte, error)) error {
	archive := zip.NewWriter(w)
	for _, student := range c.Students {
		if student.Origin.Platform == "" {
			continue
		}
		content, err := page(student)
		if err != nil {
			return fmt.Errorf("the feedback for %s: %w", label(student.Person), err)
		}
		fixed := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
		file, err := archive.CreateHeader(&zip.FileHeader{Name: feedbackName(student), Method: zip.Deflate, Modified: fixed})
		if err != nil {
			return err
		}
		if _, err := file.Write(content); err != nil {
			return err
		}
	}
	return archive.Close()
}

var canvasUpload = regexp.MustCompile(`(?:^|_)(\d+)_(\d+)_`)

func feedbackName(student *class.Student) string {
	// Both systems split a name at underscores and look for numbers, so the student's name may hold neither.
	name := cmp.Or(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text.Clip(student.Name, 100)), "student")
	origin := student.Origin
	if origin.Platform == class.Moodle {
		return name + "_" + origin.Number + "_assignsubmission_file_feedback.html"
	}
	for _, entry := range origin.Entries {
		if ids := canvasUpload.FindStringSubmatch(path.Base(entry)); ids != nil && ids[1] == origin.Number {
			return name + "_" + origin.Number + "_" + ids[2] + "_feedback.html"
		}
	}
	return name + "_" + origin.Number + "_feedback.html" // Canvas will list it as ignored
}
