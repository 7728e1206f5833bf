package marking

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
)

// Masker hides a student's name and ids in what they wrote, and keeps the lines where they are. It leaves a name of
// one word and an id of letters alone, since such a word may be part of the program.
func Masker(s *class.Student) func(string) string {
	var patterns []string
	if words := strings.Fields(strings.ReplaceAll(s.Name, ",", " ")); len(words) > 1 {
		for i := range words {
			words[i] = regexp.QuoteMeta(words[i])
		}
		const between = `[ ,._-]*`
		// A roster may have the family name first or last.
		patterns = append(patterns, strings.Join(words, between),
			strings.Join(slices.Concat(words[1:], words[:1]), between),
			strings.Join(slices.Concat(words[len(words)-1:], words[:len(words)-1]), between))
	}
	for _, id := range s.IDs() {
		isShortNumber := len(id) < 6 && strings.Trim(id, "0123456789") == ""
		if len(id) >= 4 && strings.ContainsAny(id, "0123456789@") && !isShortNumber {
			patterns = append(patterns, regexp.QuoteMeta(id))
		}
	}
	// The longest goes first, since an e-mail address may begin with the login.
	slices.SortFunc(patterns, func(a, b string) int { return len(b) - len(a) })
	names, err := regexp.Compile("(?i)" + strings.Join(patterns, "|"))
	if err != nil || len(patterns) == 0 {
		return func(text string) string { return text }
	}
	return func(text string) string { return names.ReplaceAllLiteralString(text, "▒▒▒▒") }
}

// MaskView hides a student's name, and the name of their file, in what the compiler and their program said.
func MaskView(s *class.Student, view result.View) result.View {
	maskName := Masker(s)
	file := path.Base(view.Submission)
	mask := func(text string) string {
		if suffix := path.Ext(file); len(suffix) > 1 {
			text = strings.ReplaceAll(text, file, "file-1"+suffix)
		}
		return maskName(text)
	}
	view.Message = mask(view.Message)
	view.Counterexample = nil
	view.Cases = slices.Clone(view.Cases)
	for i := range view.Cases {
		c := &view.Cases[i]
		for _, field := range []*string{&c.Message, &c.Trace, &c.Prints, &c.Diff} {
			*field = mask(*field)
		}
	}
	return view
}
