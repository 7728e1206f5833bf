package web

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/judge/judge/internal/server/model"
)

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
type changedLine struct{ Kind, Text string }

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
		for _, file := range sourceFiles(files) {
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
	for _, name := range slices.Compact(names) {
		before, wasThere := earlier[name]
		after, isThere := later[name]
		file := changedFile{Name: name, Lines: changedLines(before.Text, after.Text)}
		switch {
		case !wasThere:
			file.Remark = "This file is new."
		case !isThere:
			file.Remark = "This file is gone."
		case before.Remark != "" && before.Text == "" || after.Remark != "" && after.Text == "":
			file.Remark = "This file cannot be compared, since it is empty, too large, or not text."
		}
		if len(file.Lines) > 0 || file.Remark != "" {
			changed = append(changed, file)
		}
	}
	return changed
}

func changedLines(before, after string) []changedLine {
	ended := func(source string) []byte {
		if source != "" && !strings.HasSuffix(source, "\n") {
			source += "\n"
		}
		return []byte(source)
	}
	unified := string(diff.Diff("", ended(before), "", ended(after)))
	_, hunks, _ := strings.Cut(unified, "\n@@")
	if hunks == "" {
		return nil
	}
	kinds := map[byte]string{'+': "added", '-': "removed", ' ': "same"}
	var lines []changedLine
	for line := range strings.Lines("@@" + hunks) {
		if line[0] != '@' {
			lines = append(lines, changedLine{kinds[line[0]], line[1:]})
			continue
		}
		// A hunk starts with "@@ -3,7 +3,8 @@".
		_, place, _ := strings.Cut(line, "+")
		number, _, _ := strings.Cut(place, ",")
		lines = append(lines, changedLine{"gap", "from line " + number + "\n"})
	}
	return lines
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
