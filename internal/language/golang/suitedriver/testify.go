package suitedriver

import "strings"

// readTestify shortens a message of the library testify, and finds its two sides. It leaves any other message as it is.
// Testify writes a table, in which each line has a label or blanks, a tab and some text.
func readTestify(text string) (shortened string, found *sides) {
	if !strings.HasPrefix(text, "Error Trace:\t") {
		return text, nil
	}
	var kept []string
	var compared sides
	label := ""
	isInStack := false
	for _, line := range strings.Split(text, "\n") {
		left, right, _ := strings.Cut(strings.TrimPrefix(line, "\t"), "\t")
		if strings.TrimSpace(left) != "" {
			label = strings.TrimSpace(left)
			isInStack = false
		}
		isInStack = isInStack || strings.HasPrefix(right, "\tPanic stack:")
		switch {
		case label == "Error Trace:" || label == "Test:":
			// The judge shows the place and the name itself.
		case isInStack && strings.HasPrefix(right, "\t"+submissionPrefix):
			kept = append(kept, "    at "+strings.Fields(right)[0])
		case isInStack:
		case label == "Error:" && strings.HasPrefix(right, "expected: ") && compared.expected == "":
			compared.expected = strings.TrimPrefix(right, "expected: ")
			kept = append(kept, right)
		case label == "Error:" && strings.HasPrefix(right, "actual  : ") && compared.got == "":
			compared.got = strings.TrimPrefix(right, "actual  : ")
			kept = append(kept, right)
		default:
			kept = append(kept, strings.TrimRight(right, " "))
		}
	}
	if compared.expected != "" && compared.got != "" {
		found = &compared
	}
	return strings.Join(kept, "\n"), found
}
