package audit

import (
	"context"
	"fmt"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// Margin is how many times an accepted reference's slowest case should fit in its time limit.
const Margin = 2

// Timing sets an accepted reference's slowest case beside the limit of its language.
type Timing struct {
	Reference string `json:"reference"`
	Language  string `json:"language,omitempty"`
	// Verdict is SKIP if the toolchain is missing.
	Verdict  result.Verdict `json:"verdict"`
	Case     string         `json:"case,omitempty"`
	CPUMs    float64        `json:"cpu_ms"`
	LimitMs  float64        `json:"limit_ms"`
	TooClose bool           `json:"too_close"`
}

// Timings runs each accepted reference.
func Timings(ctx context.Context, e *engine.Engine, p *problem.Problem, options Options) (timings []Timing, err error) {
	references, err := accepted(p)
	if err != nil {
		return nil, err
	}
	languages, err := e.Languages(p.Course)
	if err != nil {
		return nil, err
	}
	progress := options.stage("Timing the accepted references")
	for i, reference := range references {
		check, err := e.Verify(ctx, p, reference)
		if err != nil {
			return nil, err
		}
		if check.Verdict == result.JE {
			return nil, fmt.Errorf("cannot time %s: %s", reference.Name, judgeFault(check.View))
		}
		t := Timing{Reference: reference.Name, Language: check.Language, Verdict: check.Verdict}
		t.LimitMs = float64(p.Limits.Time.Microseconds()) / 1000 * timeFactor(p, languages, check.Language)
		for _, c := range check.Cases {
			if c.CPUMs > t.CPUMs {
				t.Case = c.Name
				t.CPUMs = c.CPUMs
			}
		}
		t.TooClose = t.CPUMs*Margin > t.LimitMs
		timings = append(timings, t)
		if progress != nil {
			progress(i+1, len(references))
		}
	}
	return timings, nil
}

func judgeFault(v result.View) string {
	for _, c := range v.Cases {
		if c.Verdict == result.JE && v.Message == "" {
			return c.Message
		}
	}
	return v.Message
}

func timeFactor(p *problem.Problem, languages []*language.Language, id string) float64 {
	factor := 1.0
	for _, f := range p.TimeFactors {
		if l, err := language.Find(languages, f.Language.Name); err == nil && l.ID == id {
			factor = f.Factor
		}
	}
	return factor
}
