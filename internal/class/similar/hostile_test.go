package similar

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/language/tokens"
)

// compareWithItself does all that is done to a pair.
func compareWithItself(t testing.TB, text string, dialect tokens.Dialect) {
	t.Helper()
	c := compare(t, []Work{newWork("a", text, dialect), newWork("b", text, dialect)})
	e := evidenceOf(t, c, 0, 1)
	if !(e.Score >= 0 && e.Score <= 1) {
		t.Errorf("%s: the score of %.200q is %v", dialect, text, e.Score)
	}
	lines := strings.Count(text, "\n") + strings.Count(text, `\u000a`) + 1 // the second ends a line in Java
	for _, part := range e.Parts {
		if part.A.First < 1 || part.A.Last < part.A.First || part.A.Last > lines {
			t.Errorf("%s: %.200q has the part %v", dialect, text, part)
		}
	}
}

func TestAnyBytesCanBeCompared(t *testing.T) {
	pieces := append(strings.Fields(`if else elif while return break def func fn class case self this let import _ x f A
		0 1 false ( ) [ ] { } ; : , . = < != && => -> ++ # #if #endif " ' """ / // /* */ \ \u000a ${ @ r#" R"( é`),
		"`", "\n", "\n", "\n  ", "\r", "\t", "\x00", "\xff", "\\\n")
	random := rand.New(rand.NewPCG(16, 1))
	for round := range 3500 {
		var text strings.Builder
		for range random.IntN(60) {
			if round%10 == 0 {
				text.WriteByte(byte(random.IntN(256)))
			} else {
				text.WriteString(pieces[random.IntN(len(pieces))] + " "[:random.IntN(2)])
			}
		}
		compareWithItself(t, text.String(), allDialects[round%len(allDialects)])
	}
}

// repetition is a file that could make a step of the comparison quadratic.
type repetition struct {
	name             string
	dialect          tokens.Dialect
	opening, closing string
}

var repetitions = []repetition{
	{"one long line", tokens.Python, "total + ", ""},
	{"deep brackets", tokens.JavaScript, "call(", ")"},
	{"deep functions", tokens.C, "unused() { ", "}"},
	{"deep dead blocks", tokens.Java, "if (false) { ", "}"},
	{"one statement repeated", tokens.CPP, "call(value);", ""},
	{"one name assigned again and again", tokens.Python, "total = 1\n", ""},
}

func (r repetition) compare(t testing.TB, size int) {
	t.Helper()
	times := size / len(r.opening+r.closing)
	compareWithItself(t, strings.Repeat(r.opening, times)+strings.Repeat(r.closing, times), r.dialect)
}

func TestRepetitiveFilesCanBeCompared(t *testing.T) {
	for _, r := range repetitions {
		r.compare(t, longestSource/16)
	}
}

// BenchmarkRepetitiveFiles reports how much longer a file of 16 times the size takes. A quadratic step would give 256.
func BenchmarkRepetitiveFiles(b *testing.B) {
	for _, r := range repetitions {
		b.Run(r.name, func(b *testing.B) {
			var small, large time.Duration
			for b.Loop() {
				start := time.Now()
				r.compare(b, longestSource/16)
				small += time.Since(start)
				start = time.Now()
				r.compare(b, longestSource)
				large += time.Since(start)
			}
			b.ReportMetric(float64(large)/float64(small), "slowdown")
		})
	}
}
