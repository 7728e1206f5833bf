package problem

// AsksForDocument reports whether the work is a text or a file to be read: there are no cases, and no starter, language
// or function says that it is a program.
func (p *Problem) AsksForDocument() bool {
	return p.RubricOnly && len(p.Starters) == 0 && len(p.Languages) == 0 && !p.HasCalls()
}
