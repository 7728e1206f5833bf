package judgetest_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/judge/judge/internal/util/testenv"
	"github.com/judge/judge/judge/judgetest"
)

func TestMain(m *testing.M) { os.Exit(testenv.Run(m, func() {})) }

// Verify fails the test that calls it, so this test calls it in a process of its own.
func TestVerifySuites(t *testing.T) {
	const variable = "JUDGETEST_COURSE"
	if course := os.Getenv(variable); course != "" {
		judgetest.Verify(t, course)
		return
	}
	testenv.NeedTool(t, "python3")
	for _, c := range []struct{ name, right, wrong, want string }{
		{"as expected", "VALUE = 1", "VALUE = 2", "--- PASS: TestVerifySuites/one/wa/two.py"},
		{"a wrong reference passes", "VALUE = 1", "VALUE = 1.0", "expected WA, got AC"},
		{"the suite is faulty", "VALUE = 3", "VALUE = 2", "does not work with the accepted reference"},
	} {
		t.Run(c.name, func(t *testing.T) {
			course := t.TempDir()
			testenv.WriteTree(t, course, map[string]string{
				"problems/one.yaml":       "solution: one.py\nsuites: [{runner: unittest, files: [test_one.py]}]\n",
				"reference/one/one.py":    c.right,
				"reference/one/wa/two.py": c.wrong,
				"test_one.py": "import unittest, one\nclass T(unittest.TestCase):\n" +
					"    def test_value(self): self.assertEqual(one.VALUE, 1)\n",
			})
			command := exec.Command(os.Args[0], "-test.run=^TestVerifySuites$", "-test.v")
			command.Env = append(os.Environ(), variable+"="+course)
			said, err := command.CombinedOutput()
			shouldPass := strings.Contains(c.want, "PASS")
			if (err == nil) != shouldPass || !strings.Contains(string(said), c.want) {
				t.Errorf("%v:\n%s", err, said)
			}
		})
	}
}
