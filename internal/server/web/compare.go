package web

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/judge/judge/internal/language/highlight"
	"github.com/judge/judge/internal/server/model"
)

// markedLines is how many lines of a file's changes are compared word by word, which takes far longer.
const markedLines = 500

// comparedLines bounds the lines of both attempts that a page compares, since each takes a while to write.
const comparedLines = 2 * numberedLines

// comparePage shows what changed from one attempt to another.
type comparePage struct {
	Earlier, Later listed
	// Files is empty if they are the same.
	Files []changedFile
}

type changedFile struct {
	Name, Remark string
	Lines        []changedLine
}

// changedLine has the Kind "added", "removed", "same", or "gap" where lines are left out.
type changedLine struct {
	Kind string
	Text highlight.Text
}

func (v *visit) compare() error {
	var pair []listed
	var sources []map[string]sourceFile
	owners := map[int64]model.User{v.user.ID: v.user}
	for _, field := range []string{"from", "to"} {
		id, _ := strconv.ParseInt(v.r.FormValue(field), 10, 64)
		s, _, err := v.submission(id)
		if err != nil {
			return err
		}
		row, err := v.list(s, owners)
		if err != nil {
			return err
		}
		files, err := v.Storage.Files(id)
		if err != nil {
			return err
		}
		byName := map[string]sourceFile{}
		for _, file := range sourceFiles(files, s.Language) {
			byName[file.Name] = file
		}
		pair = append(pair, row)
		sources = append(sources, byName)
	}
	body := comparePage{Earlier: pair[0], Later: pair[1], Files: compareFiles(sources[0], sources[1])}
	return v.render(http.StatusOK, "compare", fmt.Sprintf("From #%d to #%d", pair[0].ID, pair[1].ID), body)
}

func compareFiles(earlier, later map[string]sourceFile) []changedFile {
	names := slices.Concat(slices.Collect(maps.Keys(earlier)), slices.Collect(maps.Keys(later)))
	// The one file of a submission is the same file, whatever it was called.
	if len(earlier) == 1 && len(later) == 1 {
		earlier = map[string]sourceFile{names[1]: earlier[names[0]]}
		names = names[1:]
	}
	slices.Sort(names)
	var changed []changedFile
	linesLeft := comparedLines
	for _, name := range slices.Compact(names) {
		before, wasThere := earlier[name]
		after, isThere := later[name]
		file := changedFile{Name: name}
		lines := strings.Count(before.Text, "\n") + strings.Count(after.Text, "\n")
		hasChanged := before.Text != after.Text
		isTooLong := hasChanged && lines > linesLeft
		if hasChanged && !isTooLong {
			linesLeft -= lines
			file.Lines = changedLines(before, after)
		}
		switch {
		case !wasThere:
			file.Remark = "This file is new."
		case !isThere:
			file.Remark = "This file is gone."
		case isTooLong:
			file.Remark = "This file has changed, but has too many lines to compare."
		case before.Remark != "" && before.Text == "" || after.Remark != "" && after.Text == "":
			file.Remark = "This file cannot be compared, since it is empty, too large, or not text."
		}
		if len(file.Lines) > 0 || file.Remark != "" {
			changed = append(changed, file)
		}
	}
	return changed
}

func changedLines(before, after sourceFile) []changedLine {
	before.Text = withLastNewline(before.Text)
	after.Text = withLastNewline(after.Text)
	unified := string(diff.Diff("", []byte(before.Text), "", []byte(after.Text)))
	_, hunks, _ := strings.Cut(unified, "\n@@")
	if hunks == "" {
		return nil
	}
	// Whole files are coloured, since a hunk may start within a comment or a string.
	earlier := before.Coloured().Lines()
	later := after.Coloured().Lines()
	var earlierAt, laterAt int
	var lines []changedLine
	for line := range strings.Lines("@@" + hunks) {
		switch line[0] {
		case '@':
			// A hunk starts with "@@ -3,7 +3,8 @@".
			ranges := strings.Fields(line)
			earlierAt = firstIndex(ranges[1])
			laterAt = firstIndex(ranges[2])
			lines = append(lines, changedLine{"gap", highlight.Plain(fmt.Sprintf("from line %d\n", laterAt+1))})
		case '-':
			lines = append(lines, changedLine{"removed", earlier[earlierAt]})
			earlierAt++
		case '+':
			lines = append(lines, changedLine{"added", later[laterAt]})
			laterAt++
		default:
			lines = append(lines, changedLine{"same", later[laterAt]})
			earlierAt++
			laterAt++
		}
	}
	markEdits(lines[:min(len(lines), markedLines)])
	return lines
}

func withLastNewline(source string) string {
	if source == "" {
		return ""
	}
	return strings.TrimSuffix(source, "\n") + "\n"
}

// firstIndex returns the index of the first line in a range such as "-3,7". That of an empty file is "-0,0".
func firstIndex(lineRange string) int {
	digits, _, _ := strings.Cut(lineRange[1:], ",")
	number, _ := strconv.Atoi(digits)
	return max(0, number-1)
}

// markEdits marks what changed within lines, wherever some lines gave way to as many others.
func markEdits(lines []changedLine) {
	for len(lines) > 0 {
		removed := countLeading(lines, "removed")
		added := countLeading(lines[removed:], "added")
		if removed == added {
			for i := range removed {
				highlight.MarkDifferences(lines[i].Text, lines[removed+i].Text)
			}
		}
		lines = lines[max(1, removed+added):]
	}
}

func countLeading(lines []changedLine, kind string) (count int) {
	for count < len(lines) && lines[count].Kind == kind {
		count++
	}
	return count
}

// attemptBefore returns the id that follows one in a list of attempts, which has the latest first.
func attemptBefore(attempts []model.Submission, id int64) int64 {
	for _, s := range attempts {
		if s.ID < id {
			return s.ID
		}
	}
	return id
}
