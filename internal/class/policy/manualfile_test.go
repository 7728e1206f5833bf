package policy

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestADecimalCommaInARubricIsExplained(t *testing.T) {
	path := filepath.Join(t.TempDir(), "marks.yaml")
	const file = "students: {ab12: {marks: {sum: {rubric: {style: 4,5, idea: 3}}}}}"
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadMarksFile(path, []string{"sum"}); err == nil || !strings.Contains(err.Error(), "write 4.5") {
		t.Errorf("got %v", err)
	}
}
