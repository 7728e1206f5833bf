package problem

import "path"

// SpecPath returns a path from which LoadFile loads the problem again. It is empty if the course is built in.
func (p *Problem) SpecPath() string {
	if p.Course.Dir == "" {
		return ""
	}
	file, err := p.Course.specFile(p.ID)
	if err != nil {
		file = p.ID + ".yaml" // loading it will say what is wrong
	}
	return p.Course.Path(path.Join(p.Course.specDir, file))
}
