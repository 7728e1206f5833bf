package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/judge/judge/internal/util/testenv"
)

func TestAnAssignmentIsSetInChromium(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	data := t.TempDir()
	address := freeAddress(t)
	teacher := newBrowser(startChromium(t), t, "http://"+address)
	server := startDaemon(t, "serve", "--data", data, "--addr", address)
	awaitHealth(t, address)
	pickEnd := func(fromNow time.Duration) string {
		end := time.Now().UTC().Add(fromNow)
		const pick = `document.querySelector("[name=end]").value = %q`
		teacher.await(fmt.Sprintf(pick, end.Format("2006-01-02T15:04")), "T")
		return end.Format("2006-01-02 15:04")
	}

	teacher.open("/manage/assignments/new")
	teacher.signIn("admin", regexp.MustCompile(`with the password (\S+)`).FindStringSubmatch(server.said())[1])
	teacher.fill("id", "week-1")
	teacher.fill("title", "Week 1")
	teacher.fill("'late.penalty'", "10%")
	teacher.fill("'late.until'", "soon")
	teacher.tick("[value=fraction-points]")
	pickEnd(time.Hour)
	teacher.follow("Make the assignment")
	teacher.see(`Nothing was saved(?s).*until: soon`)
	teacher.look("new-assignment")
	teacher.fill("'late.until'", "1d")
	teacher.follow("Make the assignment")
	teacher.see("It is saved")

	pickEnd(-48 * time.Hour)
	teacher.follow("Save")
	teacher.see("It is over at once")
	end := pickEnd(-time.Hour)
	teacher.tick("[name=confirmed]")
	teacher.look("assignment")
	teacher.follow("Save")
	teacher.see("It is saved")
	teacher.follow("Its page")
	teacher.see(`late work is taken until .* now at 10% off(?s).*Late work is taken for 1 day`)
	teacher.follow("Fraction Points")
	teacher.see(`Late.*closes in`)
	teacher.look("late-problem")

	want := "format: 1\ntitle: Week 1\nproblems: [fraction-points]\ntimezone: UTC\nend: " + end +
		"\nlate: {penalty: 10%, until: 1d}\n"
	if got, err := os.ReadFile(filepath.Join(data, "assignments", "week-1.yaml")); string(got) != want {
		t.Errorf("the file has %q, %v; want %q", got, err, want)
	}
}
