package engine_test

import (
	"bytes"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

func TestMeasureOfMemoryIsTheSubmissionsOwn(t *testing.T) {
	testenv.Slow(t)
	ballast := bytes.Repeat([]byte("x"), 400<<20)
	defer runtime.KeepAlive(ballast)
	eachProbe(t, func(t *testing.T, e *engine.Engine, probe *submission.Submission) {
		// The small case comes last too, in a box that a large one has used.
		p := probing("done", "touch 0", "touch 50", "touch 200", "touch 0", "touch 0", "touch 0", "touch 0", "touch 0")
		p.Cases[0].Input = problem.Literal("touch 0\n" + strings.Repeat("a large input\n", 3<<20))
		judged := judge(t, e, p, probe)
		wantVerdict(t, p, judged, result.AC)
		mebibytes := func(i int) float64 { return float64(judged.Cases[i].MemoryKB) / 1024 }
		for i := range judged.Cases {
			if i != 1 && i != 2 && (mebibytes(i) <= 0 || mebibytes(i) > 30) {
				t.Errorf("case %d touches nothing, and is reported at %.1f MiB", i, mebibytes(i))
			}
		}
		for i, touched := range map[int]float64{1: 50, 2: 200} {
			// The runtime's own use is at most what it holds when the program touches nothing, with its code.
			if beyond := mebibytes(i) - touched; beyond < -touched/10 || beyond > touched/10+max(mebibytes(0), 12) {
				t.Errorf("touching %v MiB is reported as %.1f MiB", touched, mebibytes(i))
			}
		}
		if step := mebibytes(2) - mebibytes(1); math.Abs(step-150) > 5 {
			t.Errorf("150 MiB more is reported as %.1f MiB more", step)
		}
	})
}

func TestMeasureCoversTheWholeTree(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	eachProbe(t, func(t *testing.T, e *engine.Engine, probe *submission.Submission) {
		p := probing("done", "share 40", "spin-child 0.3")
		p.Limits.Memory = 128 << 20
		judged := judge(t, e, p, probe)
		shared := judged.Cases[0]
		spun := judged.Cases[1]
		if shared.Verdict != result.MLE || spun.Verdict != result.AC || spun.CPUMs < 300 {
			t.Errorf("want MLE, and then AC in 300 ms or more:\n%s", shown(p, judged, true))
		}
		if runtime.GOOS == "linux" {
			p = probing("done", "spin-unwaited 0.1")
			p.Limits.Time = 400 * time.Millisecond
			wantVerdict(t, p, judge(t, e, p, probe), result.TLE)
		}
	})
}

func TestTimeJustOverTheLimitIsMeasuredAgain(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := engineAt(t, "")
	needLanguage(t, e, "python")
	p := probing("done", "spin 0.5", "spin 1.005")
	p.Limits.Time = time.Second
	start := time.Now()
	judged := judge(t, e, p, pythonProbe(t))
	if judged.Cases[0].Verdict != result.AC || judged.Cases[1].Verdict != result.TLE {
		t.Errorf("want AC and then TLE:\n%s", shown(p, judged, true))
	}
	// Two runs cannot take less than this, on any machine.
	if elapsed := time.Since(start); elapsed < 2*time.Second {
		t.Errorf("it ended after %v, so it ran once", elapsed)
	}
}

// This test runs alone, since it counts what the whole process allocates.
func TestOutputDoesNotGrowTheJudge(t *testing.T) {
	testenv.Slow(t)
	e := shellEngine(t, engineAt(t, ""), ":")
	for _, source := range []string{"cat /dev/zero", "cat /dev/zero >&2"} {
		p := probing("done", "")
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantVerdict(t, p, judge(t, e, p, script(source)), result.OLE)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > uint64(p.Limits.Output/4) {
			t.Errorf("%s: the judge allocated %d bytes for %d of output", source, allocated, p.Limits.Output)
		}
	}
}
