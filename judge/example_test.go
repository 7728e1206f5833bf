package judge_test

import (
	"context"
	"fmt"
	"log"

	"github.com/judge/judge/judge"
)

func Example() {
	problem, err := judge.Bundled().Load("fraction-points")
	if err != nil {
		log.Fatal(err)
	}
	j, err := judge.New(judge.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer j.Close()

	result, err := j.Run(context.Background(), problem, "testdata/median.go", judge.RunOptions{SamplesOnly: true})
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Printf("%s: %d of %d samples passed\n", result.Verdict, result.Passed, result.Total)
	for _, c := range result.Cases {
		if c.Verdict != judge.AC {
			fmt.Println(c.Call)
			fmt.Println(c.Message)
			break
		}
	}
	// Output:
	// WA: 2 of 5 samples passed
	// findPoint([]int{1, 2, 3, 6, 7, 8}, 3, 4)
	// The result is 6.0; it should be 7.0. It is off by 1, and the tolerance allows 7e-09 (1e-09 times the answer).
}
