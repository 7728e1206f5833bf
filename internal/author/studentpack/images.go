package studentpack

import "github.com/judge/judge/internal/problem"

// addImages copies the images of a statement to the same paths in the pack, so that the statement stays as it is.
func (k *Pack) addImages(p *problem.Problem) {
	images, unshown := p.Images()
	k.Warnings = append(k.Warnings, unshown...)
	for _, image := range images {
		name := image.Data.CoursePath()
		if problem.IsSecretPath(name) {
			k.warnf("%s: the image %s is left out, since its folder is secret; move it to another", p.ID, name)
			continue
		}
		k.files[name] = source{course: p.Course, name: name}
	}
}
