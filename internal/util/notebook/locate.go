package notebook

import (
	"regexp"
	"strconv"
	"strings"
)

// otherLine matches a syntax error's mention of a second line, such as the one with the bracket that is not closed.
var otherLine = lazyPattern(`(?m)^((?:Syntax|Indentation|Tab)Error: .* (?:on|at) )line (\d+)`)

// Locator returns a function that rewrites a message about the script so that it is about the notebook.
// Both `File "hw.py", line 9` and `hw.py:9` then name the notebook, the cell and the line within it.
func (s *Script) Locator(scriptName, notebookName string) func(message string) string {
	// The name must not be the end of a longer one, as wallet.py is of test_wallet.py.
	name := regexp.QuoteMeta(strings.ToValidUTF8(scriptName, "?"))
	mention := regexp.MustCompile(`(^|[^\pL\w./-])` + name + `\b(?:(", line |, line |:)(\d+)(?::\d+)?)?`)
	return func(message string) string {
		if !strings.Contains(message, scriptName) {
			return message
		}
		message = s.locateOtherLines(message, scriptName)
		return mention.ReplaceAllStringFunc(message, func(found string) string {
			parts := mention.FindStringSubmatch(found)
			before, separator := parts[1], parts[2]
			named := before + notebookName
			if strings.HasPrefix(separator, `"`) {
				named += `"`
			}
			number, _ := strconv.Atoi(parts[3]) // 0 if there is none
			if place := s.place(number); place != "" {
				return named + ", " + place
			}
			return named
		})
	}
}

// locateOtherLines rewrites the second line that a syntax error names, if the error is in this script.
func (s *Script) locateOtherLines(message, scriptName string) string {
	lastFile := strings.LastIndex(message, `File "`)
	if lastFile < 0 || !strings.HasPrefix(message[lastFile:], `File "`+scriptName+`"`) {
		return message
	}
	return otherLine().ReplaceAllStringFunc(message, func(found string) string {
		parts := otherLine().FindStringSubmatch(found)
		number, _ := strconv.Atoi(parts[2]) // a number too large for an int has no place
		if place := s.place(number); place != "" {
			return parts[1] + place
		}
		return found
	})
}
