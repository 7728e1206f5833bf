package problem

import (
	"path"
	"slices"
	"strings"
)

// Reference is a solution whose verdict is known.
type Reference struct {
	// Name is its file or folder in the course.
	Name string
	// Expected is the verdict that it must get, such as "AC".
	Expected string
	// Rules, if there are any, decide in place of Expected, which is then the verdict that they aim at.
	Rules []Rule
	// Language is empty where the files tell.
	Language string
}

var verdictFolders = []string{"ac", "wa", "tle", "mle", "re", "ole", "ce"}

// References lists reference/<id>/, the accepted ones first.
func (p *Problem) References() ([]Reference, error) {
	ruled, err := p.ruledReferences()
	if err != nil {
		return nil, err
	}
	references := slices.Clone(ruled)
	top := path.Join("reference", p.ID)
	var read func(dir, expected string) error
	read = func(dir, expected string) error {
		entries, err := p.Course.list(dir)
		for _, e := range entries {
			name := path.Join(dir, e.name)
			isRuled := slices.ContainsFunc(ruled, func(r Reference) bool { return r.Name == name })
			switch {
			case name == path.Join(top, ExpectationsFile), isRuled:
			case e.IsDir() && dir == top && slices.Contains(verdictFolders, strings.ToLower(e.name)):
				if err := read(name, strings.ToUpper(e.name)); err != nil {
					return err
				}
			case slices.ContainsFunc(ruled, func(r Reference) bool { return isWithin(r.Name, name) }):
				if err := read(name, ""); err != nil {
					return err
				}
			case slices.Contains([]string{".md", ".txt"}, strings.ToLower(path.Ext(e.name))):
			case expected == "":
				return p.Course.errorf(name, "nothing says what verdict this must get; add it to %s", ExpectationsFile)
			default:
				references = append(references, Reference{Name: name, Expected: expected})
			}
		}
		return err
	}
	err = read(top, "AC")
	rank := func(r Reference) int { return slices.Index(verdictFolders, strings.ToLower(r.Expected)) }
	slices.SortStableFunc(references, func(a, b Reference) int { return rank(a) - rank(b) })
	return references, err
}

// CheckReferences reports a problem whose answers nothing confirms.
func CheckReferences(p *Problem, references []Reference) error {
	if p.RubricOnly {
		return nil // it has no answers
	}
	if len(references) == 0 || references[0].Expected != "AC" {
		folder := path.Join("reference", p.ID)
		return p.Course.errorf(folder, "there is no accepted reference, so nothing confirms the answers")
	}
	return nil
}
