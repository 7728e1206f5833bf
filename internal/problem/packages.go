package problem

import "github.com/judge/judge/internal/util/lazy"

var importName = lazy.Regexp(`^[\pL_][\pL\pN_]*(\.[\pL_][\pL\pN_]*)*$`)

func (l *loader) readPackages() {
	for _, n := range l.spec.Get("packages").List() {
		if !importName().MatchString(n.String()) {
			n.Expected("the name by which Python imports a package, such as numpy or sklearn")
		}
		l.Packages = append(l.Packages, Mention{n.String(), n.Position()})
	}
}
