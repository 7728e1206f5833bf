package text

import "strings"

// leftOut is the line that stands for the middle of a long text.
const leftOut = "… the middle is left out …"

// Ends shortens s to about limit bytes from its start and its end. It cuts between lines where they are short.
func Ends(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	head := s[:runeStart(s, limit/2)]
	tail := s[runeStart(s, len(s)-limit/2):]
	if i := strings.LastIndexByte(head, '\n'); i > len(head)/2 {
		head = head[:i]
	}
	if i := strings.IndexByte(tail, '\n'); i >= 0 && i < len(tail)/2 {
		tail = tail[i+1:]
	}
	return head + "\n" + leftOut + "\n" + tail
}

// EndLines shortens s to a number of lines from its start and its end, and each of them to about width bytes.
func EndLines(s string, count, width int) string {
	lines := strings.Split(strings.TrimSuffix(s, "\n"), "\n")
	if len(lines) > count {
		last := lines[len(lines)-(count-1)/2:]
		lines = append(lines[:count/2], leftOut)
		lines = append(lines, last...)
	}
	for i, line := range lines {
		if len(line) > width {
			lines[i] = Clip(line, width/2) + line[runeStart(line, len(line)-width/2):]
		}
	}
	return strings.Join(lines, "\n")
}
