package engine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// wording says in which of a problem's vocabularies a submission has each function, by the spec's name for it.
// It is read from the source, because a run that crashes or is stopped gives no reply. It changes no verdict.
type wording map[string]problem.Translation

// findWording reads which names a submission uses.
func findWording(p *problem.Problem, l *language.Language, files []language.File) wording {
	// A built program is always called by the spec's own names.
	if len(p.Translations) == 0 || !p.HasCalls() || l.IsBuilt() {
		return nil
	}
	code := language.Code(files)
	callables := p.Callables()
	// The vocabulary that is used most comes first, and so wins a tie.
	vocabularies := p.Vocabularies()
	words := language.Identifiers(strings.ToLower(code))
	slices.SortStableFunc(vocabularies, func(a, b problem.Translation) int {
		return countNames(b, callables, words) - countNames(a, callables, words)
	})
	found := wording{}
	usual := vocabularies[0]
	for _, f := range callables {
		best := 0
		for _, vocabulary := range vocabularies {
			if score := definitionScore(vocabulary, f, code); score > best {
				found[f.Name] = vocabulary
				usual = vocabulary
				best = score
			}
		}
	}
	// A function that is missing or misspelt follows the others.
	for _, f := range callables {
		if _, defined := found[f.Name]; !defined {
			found[f.Name] = usual
		}
	}
	return found
}

// countNames returns how many of the names of some functions and their parameters are among words in lower case.
func countNames(vocabulary problem.Translation, functions []*problem.Function, words []string) (count int) {
	for _, f := range functions {
		for _, name := range append(f.ParamNames(), f.Name) {
			if slices.Contains(words, strings.ToLower(vocabulary.Name(name))) {
				count++
			}
		}
	}
	return count
}

// definitionScore is 0 if the code has no function by a vocabulary's name for f. It grows with the parameters that
// have that vocabulary's names, which tells the function from a variable such as C++'s `vector<int> board(n)`.
func definitionScore(vocabulary problem.Translation, f *problem.Function, code string) (score int) {
	// Go may start the name with a capital, and Java ends a reserved word with an underscore.
	name := `(?:^|[^.\pL\pN_])(?i:` + regexp.QuoteMeta(vocabulary.Name(f.Name)) + `)_?\s*`
	const (
		declared = `\(([^)]*)`
		assigned = `[=:]\s*(?:async\s*)?(?:function\b[^(]*\(([^)]*)|lambda\b([^:]*)|(\([^)]*\)|\w+)\s*=>)`
	)
	for _, match := range regexp.MustCompile(name+`(?:`+declared+`|`+assigned+`)`).FindAllStringSubmatch(code, -1) {
		params := language.Identifiers(strings.ToLower(strings.Join(match[1:], " ")))
		score = max(score, 1+countNames(vocabulary, []*problem.Function{f}, params))
	}
	return score
}

// words returns the vocabulary in which to show a case.
func (p *program) words(c *problem.Case) problem.Translation { return p.wording[c.Call.Function.Name] }
