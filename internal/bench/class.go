package main

import (
	"fmt"
	"os/exec"
	"time"
)

// gradeClass grades n distinct Python submissions, a third of them wrong, and then again with nothing changed.
func (b *bench) gradeClass(n int) (first, again time.Duration, mebibytes float64, err error) {
	name := fmt.Sprint("class-", n)
	files := map[string]string{"problems/class.yaml": addSpec(10)}
	for i := range n {
		source := fmt.Sprintf("# %d of %d\ndef add(a, b):\n    return a + b + (a == %d)\n", i, n, i%30)
		files[fmt.Sprintf("%s/s%d/class.py", name, i)] = source
	}
	if err := b.write(files); err != nil {
		return 0, 0, 0, err
	}
	grade := func() *exec.Cmd {
		return exec.Command(b.judge, "grade", "--course", b.dir, "--isolation", b.isolation, "--trust-submissions",
			"class", b.path(name), "--out", b.path(name+"-graded"))
	}
	start := time.Now()
	if mebibytes, err = peakMemory(grade()); err != nil {
		return 0, 0, 0, err
	}
	first = time.Since(start)
	start = time.Now()
	err = execute(grade())
	return first, time.Since(start), mebibytes, err
}

// classes measures each size once, since the large one takes minutes.
func (b *bench) classes() error {
	small, again, less, err := b.gradeClass(300)
	if err != nil {
		return err
	}
	b.reportTime("grading 300 students again", again, "the first time", small, 0.05)
	large, _, more, err := b.gradeClass(3000)
	if err != nil {
		return err
	}
	b.reportTime("grading 3,000 students, time", large, "300", small, 11)
	if less > 0 {
		b.report("grading 3,000 students, the judge's memory", "%.1f MiB", more, "300", less, 2)
	}
	return nil
}
