// Package starter gives a student a file to begin from.
package starter

import (
	"fmt"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// For returns the starter of a problem in a language, in one of the problem's vocabularies.
// It holds nothing of any case. Whether the problem allows the language is for the caller to check.
func For(p *problem.Problem, words problem.Translation, l *language.Language) (language.File, error) {
	switch {
	case len(p.Functions) > 0 && l.Calls == nil:
		return language.File{}, fmt.Errorf("%s can be used only for standard-input problems, and %s has functions",
			l.Name, p.ID)
	case l.Starter == nil:
		return language.File{}, fmt.Errorf("%s: %s has no starter; the course can give one, under the key starter",
			l.Origin, l.Name)
	}
	file := l.Starter(p, words)
	// Comments count against the limit on source, and the student needs the room.
	if int64(len(file.Data)) > p.Limits.Source/2 {
		words.Statement = "For the statement, run: judge show " + p.ID
		if short := l.Starter(p, words); len(short.Data) < len(file.Data) {
			file = short
		}
	}
	if int64(len(file.Data)) > p.Limits.Source {
		return language.File{}, fmt.Errorf("a starter in %s would be over the limit of %s that %s sets on source",
			l.Name, text.Size(p.Limits.Source), p.ID)
	}
	return file, nil
}
