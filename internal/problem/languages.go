package problem

import (
	"errors"
	"io/fs"

	"github.com/judge/judge/internal/util/yamlnode"
)

const maxTimeFactor = 100

// Mention is the name of a language or a package in a spec. It is checked by whoever knows those.
type Mention struct {
	Name, Position string
}

// TimeFactor multiplies the time limit for one language.
type TimeFactor struct {
	Language Mention
	Factor   float64
}

func (l *loader) readLanguages() {
	for _, n := range l.spec.Get("languages").List() {
		l.Languages = append(l.Languages, Mention{n.String(), n.Position()})
	}
	if l.spec.Has("languages") && len(l.Languages) == 0 {
		l.spec.Get("languages").Failf("the list of languages is empty; leave it out to allow them all")
	}
	for _, entry := range l.limitFields().Get("time_factor").Entries() {
		factor, _ := entry.Value.Amount().Float64()
		if factor < 1.0/maxTimeFactor || factor > maxTimeFactor {
			entry.Value.Expected("a factor from 0.01 to 100")
		}
		l.TimeFactors = append(l.TimeFactors, TimeFactor{Mention{entry.Key.String(), entry.Key.Position()}, factor})
	}
}

// LanguageFile returns the course's languages.yaml, and whether there is one.
func (c *Course) LanguageFile() (root yamlnode.Node, exists bool, err error) {
	for _, name := range []string{"languages.yaml", "languages.yml"} {
		if _, err := fs.Stat(c.FS, name); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if exists {
			return root, true, c.errorf(name, "languages.yaml is there too; remove one of them")
		}
		if root, err = c.parse(name); err != nil {
			return root, true, err
		}
		exists = true
	}
	return root, exists, nil
}
