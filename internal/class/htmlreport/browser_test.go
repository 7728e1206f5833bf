package htmlreport

import (
	"context"
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/util/testenv"
)

//go:embed testdata/drive.js
var drive string

const hostile = `"'></pre></template></script><script>window.injected=1</script>` +
	`<img src=x onerror="window.injected=1">` + "\u202e"

func TestReportInChromium(t *testing.T) {
	testenv.Slow(t)
	chromium := testenv.NeedTool(t, "chromium")
	c, results := newClass("WA AC AC", "JE AC AC", "AC AC AC", "")
	s := c.Students[0]
	c.Problems[0].Title = hostile
	s.Name = hostile
	s.Notes = []string{hostile}
	s.Marks[0].Reasons = []string{hostile}
	s.Marks[0].Submission = submission.FromSource(hostile, "the source "+hostile)
	results["s1"].Message = hostile
	first := &results["s0"].Cases[0]
	first.Name, first.Feedback = hostile, hostile
	first.Detail = result.Detail{
		Message: hostile, Diff: "the diff " + hostile + "\x00", Call: hostile, Input: hostile,
		Setting: hostile, Trace: hostile, Prints: hostile,
	}
	scripts := "<script>" + drive + "</script><script>window.unlisted=1</script>"
	page := strings.Replace(reportOf(t, c), "</body>", scripts+"</body>", 1)
	withDriveAllowed := strings.Replace(page, "script-src ", "script-src "+hashSource(drive)+" ", 1)

	const works = "down=s2,s0,s3,s1 up=s3,s0,s2,s1 focus=true " +
		"opens=true shows=true closes=true link=true styled=true injected=false"
	for _, test := range []struct{ name, page, want string }{
		{"with its policy", withDriveAllowed, works + " unlisted=false"},
		{"by escaping alone", strings.Replace(page, "Content-Security-Policy", "none", 1), works + " unlisted=true"},
	} {
		t.Run(test.name, func(t *testing.T) {
			found := regexp.MustCompile(`data-outcome="([^"]*)"`).FindStringSubmatch(dumpDOM(t, chromium, test.page))
			if found == nil || found[1] != test.want {
				t.Errorf("got %q, want %q", found, test.want)
			}
		})
	}
}

func dumpDOM(t *testing.T, chromium, page string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(file, []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stderr strings.Builder
	command := exec.CommandContext(ctx, chromium, append(args, "file://"+file)...)
	command.Stderr, command.WaitDelay = &stderr, 10*time.Second
	dom, err := command.Output()
	if err != nil {
		t.Fatalf("chromium: %v\n%s", err, &stderr)
	}
	return string(dom)
}
