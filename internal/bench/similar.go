package main

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"time"
)

// statementForms are the lines from which the programs of a class are made. V stands for a variable, and N a number.
var statementForms = []string{
	"V = V + N", "V = max(V, V) - N", "V = (V * N + V) % 1009", "V = abs(V - V) // N", "V, V = V, V + N",
	"if V > V:\n        V = V - N", "for step in range(N):\n        V += step * V % N", "V = len(str(V)) + V",
	"if V % N == 0:\n        V //= 2", "V = sum([V, V, N])", "V = min(V, N) if V % 2 else V",
}

// inventProgram returns a correct solution of about 40 lines that is unlike any other.
func inventProgram(random *rand.Rand) string {
	variables := []string{"total", "count", "best", "low", "high"}
	var program strings.Builder
	program.WriteString("def add(a, b):\n    total, count, best, low, high = a, b, 1, 2, 3\n")
	for range 30 {
		program.WriteString("    ")
		for _, r := range statementForms[random.IntN(len(statementForms))] {
			switch r {
			case 'V':
				program.WriteString(variables[random.IntN(len(variables))])
			case 'N':
				fmt.Fprint(&program, 2+random.IntN(8))
			default:
				program.WriteRune(r)
			}
		}
		program.WriteString("\n")
	}
	program.WriteString("    return a + b + 0 * (total + count + best + low + high)\n")
	return program.String()
}

// writeAlikeClass writes a class in which one student in twenty has copied from another.
func (b *bench) writeAlikeClass(n int) (folder string, err error) {
	folder = fmt.Sprint("alike-", n)
	random := rand.New(rand.NewPCG(1, uint64(n)))
	files := map[string]string{"problems/alike.yaml": addSpec(10)}
	program := ""
	for i := range n {
		if i%20 == 1 {
			program = strings.ReplaceAll(program, "total", "result")
		} else {
			program = inventProgram(random)
		}
		files[fmt.Sprintf("%s/s%d/alike.py", folder, i)] = program
	}
	return b.path(folder), b.write(files)
}

func (b *bench) similar() error {
	small, err := b.writeAlikeClass(300)
	if err != nil {
		return err
	}
	large, err := b.writeAlikeClass(3000)
	if err != nil {
		return err
	}
	compare := func(folder string) func() error {
		return func() error { return execute(exec.Command(b.judge, "similar", "--course", b.dir, "alike", folder)) }
	}
	times, err := b.race(compare(small), compare(large))
	if err != nil {
		return err
	}
	b.reportTime("comparing 3,000 hand-ins", times[1], "300", times[0], 15)
	start := time.Now()
	err = execute(exec.Command(b.judge, "grade", "--course", b.dir, "--isolation", b.isolation, "--trust-submissions",
		"alike", small, "--out", small+"-graded"))
	if err != nil {
		return err
	}
	b.reportTime("comparing 300 hand-ins", times[0], "grading them", time.Since(start), 0.2)
	return nil
}
