package main

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"time"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/reference"
)

const (
	// javaUnshared never runs. That it names System.in gives each case a process, as if none could be shared.
	javaUnshared = "class Unshared { Object in = System.in; }\n"
	stressTime   = 10 * time.Second
)

// javaStress measures judge stress on a Java solution to a bundled problem.
func (b *bench) javaStress() error {
	if _, err := exec.LookPath("javac"); err != nil {
		b.skip("an input of `stress`, Java against Java", "javac is not installed")
		return nil
	}
	solution, err := reference.Files.ReadFile("itemized-list/TrieWalk.java")
	if err != nil {
		return err
	}
	return b.stressedJava(string(solution))
}

// stressedJava has the same solution as the submission and as the only reference. One search is many
// measurements, so there is just one round.
func (b *bench) stressedJava(solution string) error {
	shared, sharedErr := b.stressedInput("stress-shared", solution)
	fresh, freshErr := b.stressedInput("stress-fresh", solution+javaUnshared)
	if err := errors.Join(sharedErr, freshErr); err != nil {
		return err
	}
	b.report("an input of `stress`, Java against Java", "%.1f ms", shared, "a process each", fresh, 0.1)
	return nil
}

// stressedInput makes a course, and returns the milliseconds that a search takes for each input.
func (b *bench) stressedInput(course, solution string) (float64, error) {
	spec, err := problems.Files.ReadFile("itemized-list.yaml")
	if err != nil {
		return 0, err
	}
	file := course + "/reference/itemized-list/Solution.java"
	err = b.write(map[string]string{course + "/problems/itemized-list.yaml": string(spec), file: solution})
	if err != nil {
		return 0, err
	}
	command := exec.Command(b.judge, "stress", "--course", b.path(course), "--isolation", b.isolation, "--jobs", "1",
		"--seed", "1", "--time", stressTime.String(), "itemized-list", b.path(file))
	said, err := command.CombinedOutput()
	found := regexp.MustCompile(`(\d+) inputs? tried`).FindSubmatch(said)
	if err != nil || found == nil {
		return 0, errors.Join(fmt.Errorf("%s said %.2000s", command, said), err)
	}
	tried, err := strconv.ParseFloat(string(found[1]), 64)
	return float64(stressTime.Milliseconds()) / tried, err
}
