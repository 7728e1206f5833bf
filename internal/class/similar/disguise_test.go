package similar

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/judge/judge/internal/language/tokens"
)

// solutions is one file of testdata. Its numbered programs are independent. "original" is another, and "layout" is the
// same program laid out anew. In those two, a line that starts with a plus sign is dead code that a test may put in,
// and empty lines part the functions. "names" has each name of the original, followed by a new one.
type solutions struct {
	dialect                 tokens.Dialect
	original, layout, names string
	independent             []Work
}

func loadSolutions(t *testing.T, dialect tokens.Dialect) solutions {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/" + string(dialect) + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	s := solutions{dialect: dialect}
	for _, file := range archive.Files {
		switch text := string(file.Data); file.Name {
		case "original":
			s.original = text
		case "layout":
			s.layout = text
		case "names":
			s.names = text
		default:
			s.independent = append(s.independent, newWork(file.Name, text, dialect))
		}
	}
	return s
}

func newWork(name, text string, dialect tokens.Dialect) Work {
	files := []File{{Name: name, Text: text, Dialect: dialect}}
	return Work{Name: name, Files: func() ([]File, error) { return files, nil }}
}

func withDeadCode(text string) string { return strings.ReplaceAll(text, "\n+", "\n") }

func withoutDeadCode(text string) string {
	return regexp.MustCompile(`(?m)^\+.*\n`).ReplaceAllString(text, "")
}

func (s solutions) rename(text string) string {
	names := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(s.names), 2) {
		names[pair[0]] = pair[1]
	}
	return regexp.MustCompile(`System\.\w+|\w+`).ReplaceAllStringFunc(text, func(name string) string {
		if newName, isRenamed := names[name]; isRenamed {
			return newName
		}
		return name
	})
}

func (s solutions) comment(text string) string {
	mark := "//"
	if s.dialect == tokens.Python {
		mark = "#"
	}
	var commented strings.Builder
	for line := range strings.Lines(text) {
		commented.WriteString(line)
		if !strings.HasSuffix(line, "\\\n") {
			fmt.Fprintf(&commented, "%s it's step %d: if (done) { return }\n", mark, commented.Len())
		}
	}
	return commented.String()
}

// reorder reverses the functions. What is before the first and after the last stays.
func reorder(text string) string {
	pieces := strings.Split(text, "\n\n")
	end := len(pieces)
	if strings.Count(pieces[end-1], "\n") == 1 {
		end--
	}
	slices.Reverse(pieces[1:end])
	return strings.Join(pieces, "\n\n")
}

func TestDisguisedCopiesRankFirst(t *testing.T) {
	// A copy loses at most mostLost of the score of an exact one, and is at least leastLead above any other pair.
	const mostLost, leastLead = 0.15, 0.5
	for _, dialect := range allDialects {
		s := loadSolutions(t, dialect)
		plain := withoutDeadCode(s.original)
		all := s.comment(s.rename(reorder(withDeadCode(s.layout))))
		exactScore := 0.0
		for _, test := range []struct{ disguise, original, copy string }{
			{"none", plain, plain},
			{"names", plain, s.rename(plain)},
			{"comments", plain, s.comment(plain)},
			{"layout", plain, withoutDeadCode(s.layout)},
			{"order", plain, reorder(plain)},
			{"dead code", plain, withDeadCode(s.original)},
			{"other dead code", withoutDeadCode(s.layout), withDeadCode(s.layout)},
			{"all", plain, all},
			{"all, and dead code on both sides", withDeadCode(s.original), all},
		} {
			works := []Work{newWork("original", test.original, dialect), newWork("copy", test.copy, dialect)}
			pairs := compare(t, append(works, s.independent...)).Pairs(0)
			first, second := pairs[0], pairs[1]
			exactScore = max(exactScore, first.Score)
			label := fmt.Sprintf("%s, disguised by %s", dialect, test.disguise)
			t.Logf("%s: %.2f, and then %.2f", label, first.Score, second.Score)
			switch {
			case first.A != 0 || first.B != 1:
				t.Errorf("%s: the first pair is %v", label, first)
			case first.Score < exactScore-mostLost:
				t.Errorf("%s: the score is %v, and that of an exact copy %v", label, first.Score, exactScore)
			case second.Score >= LeastScore || first.Score < second.Score+leastLead:
				t.Errorf("%s: the score is %v, and an independent pair has %v", label, first.Score, second.Score)
			}
		}
	}
}

var allDialects = []tokens.Dialect{
	tokens.Python, tokens.Go, tokens.Java, tokens.CPP, tokens.JavaScript, tokens.C, tokens.Rust,
}

// compare compares works on a problem that gave the students nothing.
func compare(t testing.TB, works []Work) *Comparison {
	t.Helper()
	c, err := Compare(works, &Given{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}
