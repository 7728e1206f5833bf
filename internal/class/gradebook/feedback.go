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

// WriteFeedbackZip writes a zip with a page for each student. For a download from a platform, each page has the name
// by which the platform takes it back, and students who are not in the download are left out.
func WriteFeedbackZip(w io.Writer, c *class.Class, writePage func(io.Writer, *class.Student) error) error {
	modified := time.Now()
	isForPlatform := c.IsFromPlatform()
	if isForPlatform {
		// Nobody sees these dates, and with a fixed one the same marks give the same zip.
		modified = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	archive := zip.NewWriter(w)
	for _, student := range c.Students {
		if isForPlatform && student.Origin.Platform == "" {
			continue
		}
		header := &zip.FileHeader{Name: feedbackName(student), Method: zip.Deflate, Modified: modified}
		page, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if err := writePage(page, student); err != nil {
			return fmt.Errorf("the feedback for %s: %w", label(student.Person), err)
		}
	}
	return archive.Close()
}

var canvasUpload = regexp.MustCompile(`(?:^|_)(\d+)_(\d+)_`)

func feedbackName(student *class.Student) string {
	if student.Origin.Platform == "" {
		return student.Key + ".html"
	}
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
