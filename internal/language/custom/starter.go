package custom

import (
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/yamlnode"
)

// readStarter returns nil if the course gives the language no starter.
func readStarter(fields yamlnode.Fields, suffix string) func(*problem.Problem, problem.Translation) language.File {
	if !fields.Has("starter") {
		fields.Forbid("is for the statement in a starter, and there is no starter", "comment")
		return nil
	}
	code := strings.TrimSuffix(fields.Get("starter").String(), "\n") + "\n"
	marker := fields.Get("comment").String()
	if fields.Has("comment") && (strings.TrimSpace(marker) == "" || strings.ContainsAny(marker, "\r\n")) {
		fields.Get("comment").Expected(`what starts a line comment, such as "#"`)
	}
	return func(p *problem.Problem, words problem.Translation) language.File {
		source := code
		if marker != "" {
			// It goes last, since the first line may have to be #! or <?php.
			source += "\n" + language.Comment(marker, language.Preface(p, words))
		}
		return language.File{Name: language.StarterName(p, suffix), Data: []byte(source)}
	}
}
