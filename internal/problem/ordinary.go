package problem

import "slices"

// WithoutTests returns the problem with only the cases that come from no suite. Only those have a call or an input.
// The suites stay, since they bear on how a submission is built.
func (p *Problem) WithoutTests() *Problem {
	ordinary := *p
	ordinary.Cases = slices.DeleteFunc(slices.Clone(p.Cases), func(c *Case) bool { return c.Test != nil })
	return &ordinary
}

// HasOnlySuites reports whether all of a problem's cases come from suites.
func (p *Problem) HasOnlySuites() bool {
	return len(p.Suites) > 0 && !slices.ContainsFunc(p.Cases, func(c *Case) bool { return c.Test == nil })
}
