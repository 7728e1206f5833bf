package problem

import (
	"path"

	"github.com/judge/judge/internal/util/yamlnode"
)

// WrittenSpec reads the problem's spec again, as YAML, and gives its path in the course.
func (p *Problem) WrittenSpec() (root yamlnode.Node, name string, err error) {
	files, err := p.Course.specFiles()
	if err != nil {
		return root, "", err
	}
	for _, file := range files {
		if stem(file) == p.ID {
			name = path.Join(p.Course.specDir, file)
			root, err = p.Course.parse(name)
			return root, name, err
		}
	}
	return root, "", p.Course.errorf(p.Course.specDir, "the spec of %s is not here", p.ID)
}

// CoursePath returns the data's file, from the course's top folder, or "" if it was written out in YAML.
func (d Data) CoursePath() string { return d.name }
