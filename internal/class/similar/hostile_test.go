package similar

import (
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/judge/judge/internal/language/tokens"
)

// compareWithItself does all that is done to a pair.
func compareWithItself(t *testing.T, text string, dialect tokens.Dialect) {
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

// processorTime does not count the time that other programs on the machine take.
func processorTime(t *testing.T) time.Duration {
	t.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		t.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func TestTimeIsNearLinearOnHostileFiles(t *testing.T) {
	// With 16 times the size, a quadratic step takes 256 times as long.
	const growth, mostSlowdown = 16, 100
	for _, test := range []struct {
		name             string
		dialect          tokens.Dialect
		opening, closing string
	}{
		{"one long line", tokens.Python, "total + ", ""},
		{"deep brackets", tokens.JavaScript, "call(", ")"},
		{"deep functions", tokens.C, "unused() { ", "}"},
		{"deep dead blocks", tokens.Java, "if (false) { ", "}"},
		{"one statement repeated", tokens.CPP, "call(value);", ""},
		{"one name assigned 50,000 times", tokens.Python, "total = 1\n", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			cost := func(size int) time.Duration {
				times := size / len(test.opening+test.closing)
				text := strings.Repeat(test.opening, times) + strings.Repeat(test.closing, times)
				before := processorTime(t)
				compareWithItself(t, text, test.dialect)
				return processorTime(t) - before
			}
			small, large := cost(longestSource/growth), cost(longestSource)
			t.Logf("%v, and then %v", small, large)
			if large > mostSlowdown*small {
				t.Errorf("%d times the size takes %d times as long", growth, large/max(small, 1))
			}
		})
	}
}
