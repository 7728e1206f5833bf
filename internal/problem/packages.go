package problem

import "regexp"

var importName = regexp.MustCompile(`^[\pL_][\pL\pN_]*(\.[\pL_][\pL\pN_]*)*$`)

func (l *loader) readPackages() {
	for _, n := range l.spec.Get("packages").List() {
		if !importName.MatchString(n.String()) {
			n.Expected("the name by which Python imports a package, such as numpy or sklearn")
		}
		l.Packages = append(l.Packages, Mention{n.String(), n.Position()})
	}
}
