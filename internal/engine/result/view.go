package result

import "slices"

// View is a result as it may be shown. Whatever shows a result takes this type
// and not Result, so that it cannot leak a hidden case.
type View struct {
	Overall
	Cases          []CaseView      `json:"cases"`
	Counterexample *Counterexample `json:"counterexample,omitempty"`
}

// CaseView is a case's result as it may be shown.
type CaseView struct {
	Measure
	Detail
	// Language is that of the call, for a page to colour it. Result.View sets it.
	Language string `json:"-"`
}

// View returns what a student may see, or everything if reveal is set.
func (c Case) View(reveal bool) CaseView {
	if c.Hidden && !reveal {
		return CaseView{Measure: c.Measure, Detail: Detail{Message: c.Summary}}
	}
	return CaseView{Measure: c.Measure, Detail: c.Detail}
}

// View returns what a student may see, or everything if reveal is set.
func (r *Result) View(reveal bool) View {
	view := View{Overall: r.Overall, Cases: make([]CaseView, len(r.Cases))}
	// A counterexample to an accepted submission is for the instructor, who may make a hidden case of it.
	if r.Counterexample != nil && (r.Verdict != AC || reveal) {
		view.Counterexample = new(*r.Counterexample)
		view.Counterexample.Language = r.Language
	}
	for i, c := range r.Cases {
		view.Cases[i] = c.View(reveal)
		view.Cases[i].Language = r.Language
	}
	return view
}

// Samples returns the view as if the hidden cases were not there. It has no score.
func (v View) Samples() View {
	samples := v.VerdictAlone()
	samples.SamplesOnly = true
	if !slices.ContainsFunc(v.Cases, func(c CaseView) bool { return c.Verdict != Skip }) {
		return samples // it was never run
	}
	samples.Verdict = AC
	samples.Message = ""
	for _, c := range v.Cases {
		if c.Hidden {
			continue
		}
		samples.Cases = append(samples.Cases, c)
		samples.Total++
		if c.Verdict == AC {
			samples.Passed++
		} else if samples.Verdict == AC || c.Verdict == JE {
			samples.Verdict = c.Verdict
		}
	}
	return samples
}

// VerdictAlone returns the view with no case and no score. A compiler's message stays.
func (v View) VerdictAlone() View {
	alone := View{Overall: v.Overall, Cases: []CaseView{}}
	alone.Note = ""
	alone.Score = nil
	alone.Passed = 0
	alone.Total = 0
	alone.Groups = nil
	return alone
}

// FirstFailure returns the case that decided the verdict, or nil if none did.
func (v View) FirstFailure() *CaseView {
	for i, c := range v.Cases {
		if c.Verdict == v.Verdict && c.Verdict != AC && c.Verdict != Skip {
			return &v.Cases[i]
		}
	}
	return nil
}

// Check is a reference's result, in full, beside the verdict that it must get.
type Check struct {
	View
	// Expected is the verdict itself where the reference has rules, and keeps them.
	Expected Verdict `json:"expected"`
	// Breach says which of its rules it broke.
	Breach string `json:"breach,omitempty"`
}

// Holds reports whether the reference got its verdict.
func (c Check) Holds() bool { return c.Verdict == c.Expected && c.Breach == "" }
