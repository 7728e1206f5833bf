package engine_test

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/util/testenv"
)

type staticDataRow struct {
	name, source string
	want         result.Verdict
	says         string
}

func (row staticDataRow) check(t *testing.T) {
	t.Parallel()
	p := loadProblem(t, "roomy")
	judged := judge(t, engineAt(t, ""), p, submission.FromSource(row.name, row.source))
	wantVerdict(t, p, judged, row.want)
	if screen := shown(p, judged, false); !strings.Contains(screen, row.says) {
		t.Errorf("expected %q:\n%s", row.says, screen)
	}
}

// withArray is a C program that has a global array a, and prints 3 after a statement.
func withArray(declaration, statement string) string {
	return "#include <stdio.h>\nvolatile int " + declaration + ";\nint main(void) { " + statement + `; puts("3"); }`
}

func TestStaticDataThatCannotBeLoaded(t *testing.T) {
	testenv.Slow(t)
	needLinux(t)
	t.Parallel()
	if mode, _ := os.ReadFile("/proc/sys/vm/overcommit_memory"); string(mode) != "0\n" || runtime.GOARCH != "amd64" {
		t.Skip("this test needs x86-64, and the kernel's usual rule for promising memory")
	}
	for _, row := range []staticDataRow{
		{"huge.c", withArray("a[1000000][1000000]", "a[1][2] = 3"), result.MLE, "too large: it takes 3725 GiB"},
		{"huge.cpp", withArray("a[1000000][1000000]", "a[1][2] = 3"), result.MLE, "static data is too large"},
		{"untouched.c", withArray("a[1 << 28]", "a[1] = 3"), result.AC, ""},
		{"untouched.cpp", withArray("a[3 << 28]", "a[1] = 3"), result.AC, ""},
		{"bad-index.c", withArray("a[1 << 28], i = 1 << 30", "a[i] = 3"), result.RE, "Check indexes"},
		{
			"filled.c", withArray("a[1 << 28]", "for (int i = 0; i < 1 << 28; i += 512) a[i] = 3"),
			result.MLE, "static data alone takes 1024 MiB",
		},
	} {
		t.Run(row.name, row.check)
	}
}

func TestStaticDataThatCannotBeLinked(t *testing.T) {
	testenv.Slow(t)
	needLinux(t)
	t.Parallel()
	const says = "static data is too large: it takes more than"
	const three = "a[1 << 30], b[1 << 30], c[1 << 30]"
	for _, row := range []staticDataRow{
		{"three.c", withArray(three, "a[1] = b[1] = c[1] = 3"), result.MLE, says},
		{"three.cpp", withArray(three, "a[1] = b[1] = c[1] = 3"), result.MLE, says},
		{"huge.go", "package main\nvar a [1e10]int\nfunc main() { a[1] = 3 }", result.MLE, says},
		{"two.go", "package main\nvar a, b [2e8]int\nfunc main() { a[1], b[1] = 1, 2 }", result.MLE, says},
		{"huge.rs", "static mut A: [u8; 1 << 45] = [0; 1 << 45];\nfn main() { unsafe { A[1] = 3 } }", result.MLE, says},
		{"undefined.c", withArray("a[1 << 28]", "int f(void); a[1] = f()"), result.CE, "undefined"},
	} {
		t.Run(row.name, row.check)
	}
}
