package gradescope

import (
	"errors"
	"fmt"
	"time"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/text"
)

// Container is what the assignment's settings on Gradescope give the autograder.
type Container struct {
	Time   time.Duration
	Memory int64
	CPUs   float64
}

// DefaultContainer returns what Gradescope gives unless the settings are changed.
func DefaultContainer() Container {
	return Container{Time: 10 * time.Minute, Memory: 768 << 20, CPUs: 0.5}
}

// ownMemory is what the judge, its sandbox and the work folder are assumed to take of the container's memory.
const ownMemory = 128 << 20

// Check refuses a container that no setting gives.
func (c Container) Check() error {
	switch {
	case c.Time < 10*time.Second:
		return errors.New("--time must be 10s or more; Gradescope's default is 10m")
	case c.Memory <= ownMemory:
		return fmt.Errorf("--memory must be more than the %s that the judge needs for itself", text.Size(ownMemory))
	case c.CPUs > 0:
		return nil
	}
	return errors.New("--cpus must be above 0")
}

// margin is the time that is left over for the container to start, and for the results to be written and read.
func (c Container) margin() time.Duration {
	return min(max(c.Time/10, 4*time.Second), 30*time.Second)
}

// judgingTime is when the judge ends by itself.
func (c Container) judgingTime() time.Duration { return c.Time - c.margin() }

// killTime is when run_autograder ends a judge that has not.
func (c Container) killTime() time.Duration { return c.Time - c.margin()/2 }

// limitWarnings names the problem's limits that the container cannot meet.
func (a Autograder) limitWarnings() (warnings []string) {
	c := a.Container
	if limit := a.Problem.Limits.Memory; limit+ownMemory > c.Memory {
		warnings = append(warnings, fmt.Sprintf("the memory limit is %s, but a container of %s leaves a submission "+
			"about %s, so one within the limit may be killed; lower limits.memory, or choose a larger container "+
			"on Gradescope and pass --memory", text.Size(limit), text.Size(c.Memory), text.Size(c.Memory-ownMemory)))
	}
	factor := a.largestTimeFactor()
	limit := time.Duration(float64(a.Problem.Limits.Time) * factor)
	// A program is stopped a tenth past its limit, which on a part of a core takes longer by the clock.
	oneCase := limit.Seconds() * 1.1 / min(c.CPUs, 1)
	cases := len(a.Problem.Cases)
	allCases := oneCase * float64(cases)
	if total := a.Problem.Limits.Total; total > 0 {
		allCases = min(allCases, total.Seconds()*factor/min(c.CPUs, 1)+oneCase)
	}
	if allCases > c.judgingTime().Seconds() {
		fit := int(c.judgingTime().Seconds() / oneCase)
		warnings = append(warnings, fmt.Sprintf("the time limit is %v, but a container of %v with %s CPU has time for "+
			"only %d of the %d cases to reach it, so a slow submission may lose cases that are not run; "+
			"lower limits.time, or give the container more on Gradescope and pass --time and --cpus",
			limit, c.Time, text.Number(c.CPUs), fit, cases))
	}
	return warnings
}

// largestTimeFactor is the largest among the allowed languages.
func (a Autograder) largestTimeFactor() (largest float64) {
	for _, l := range a.Allowed {
		own := 1.0
		for _, factor := range a.Problem.TimeFactors {
			if named, _ := language.Find(a.Languages, factor.Language.Name); named == l {
				own = factor.Factor
			}
		}
		largest = max(largest, own)
	}
	return largest
}
