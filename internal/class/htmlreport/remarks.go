package htmlreport

import (
	"cmp"
	"slices"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language/highlight"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/notebook"
)

// Remark is a marker's comment as a student reads it, with the line that it is about.
type Remark struct {
	manual.Comment
	// Code is nil if the comment is on no line, or the hand-in has no such line.
	Code *highlight.Text
}

// Remarks puts comments in the order of the source, and quotes their lines. Those on the whole hand-in are first.
func Remarks(comments []manual.Comment, handIn *submission.Submission, language string) (remarks []Remark) {
	lines := map[string][]highlight.Text{}
	for _, comment := range comments {
		remark := Remark{Comment: comment}
		if handIn != nil && comment.Line > 0 && comment.FileIn(handIn.Files) >= 0 {
			name := handIn.Files[comment.FileIn(handIn.Files)]
			if lines[name] == nil {
				lines[name] = sourceLines(handIn, name, language)
			}
			if comment.Line <= len(lines[name]) {
				remark.Code = &lines[name][comment.Line-1]
			}
		}
		remarks = append(remarks, remark)
	}
	slices.SortStableFunc(remarks, func(a, b Remark) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return remarks
}

// sourceLines gives nothing for a file that cannot be read, whose comments then go without their lines.
func sourceLines(handIn *submission.Submission, name, language string) []highlight.Text {
	data, _ := handIn.Read(name, notebook.MaxSize)
	source, _ := filetype.Source(data)
	return highlight.File(name, language, source).Lines()
}
