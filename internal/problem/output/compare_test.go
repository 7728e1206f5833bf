package output

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

func section(s string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(s), 0, int64(len(s)))
}

func compare(t rapid.TB, want, got string, rules Rules) *Difference {
	t.Helper()
	d, err := Compare(section(want), section(got), rules)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

var (
	tokens   = Rules{Mode: Tokens}
	lines    = Rules{Mode: Lines}
	exact    = Rules{Mode: Exact}
	anyCase  = Rules{Mode: Tokens, IgnoreCase: true}
	tolerant = Rules{Mode: Tokens, Tolerance: new(1e-6)}
)

func TestVerdicts(t *testing.T) {
	long := strings.Repeat("x", chunkSize)
	zeros := strings.Repeat("0", chunkSize)
	for i, test := range []struct {
		rules     Rules
		want, got string
		same      bool
	}{
		{tokens, "1 2\n", "\t1\r\n\n2", true},
		{tokens, "", " \n", true},
		{tokens, "1 2", "12", false},
		{tokens, "1.0", "1.00", false},
		{tokens, "a b", "a\u00a0b", false},
		{tokens, "a", "a\x00", false},
		{tokens, "yes", "Yes", false},
		{tokens, long + " y", long + "y", false},
		{lines, "a b\nc\n", "a b \r\nc", true},
		{lines, "a\n", "a\n\n\n", true},
		{lines, "a\r\rb\r", "a\n\nb\n", true},
		{lines, "a\r\r\nb", "a\nb", true},
		{lines, "a b", "a  b", false},
		{lines, "a", "\na", false},
		{lines, "a\nb", "a\n b", false},
		{exact, "a\n", "a", false},
		{exact, "a\n", "a\r\n", false},
		{anyCase, "École", "éCOLE", true},
		{anyCase, "é\xff", "É\xff", true},
		{anyCase, "\xfe", "\xff", false},
		{anyCase, "\ufffd", "\xff", false},
		{anyCase, "[", "{", false},
		{anyCase, long[1:] + "éé", long[1:] + "ÉÉ", true},
		{tolerant, "0.5 1.0 0.0", "5e-1 1 -0.0000001", true},
		{tolerant, "0.100000", "0.100001", true},
		{tolerant, "0.100000", "0.100002", false},
		{tolerant, "10000000000.0", "10000000001", true},
		{tolerant, "10", "10.0", false},
		{tolerant, "10", "010", false},
		{tolerant, "8.0", "0x1p3", false},
		{tolerant, "10.0", "1_0", false},
		{tolerant, "1.0", "nan", false},
		{tolerant, "inf", "Infinity", true},
		{tolerant, "inf", "1e999", false},
		{tolerant, long + "1.0", long + "1.00", false},
		{tolerant, "0." + zeros[2:] + "x", "00" + zeros[2:] + "x", false},
	} {
		if d := compare(t, test.want, test.got, test.rules); (d == nil) != test.same {
			t.Errorf("row %d, %.30q for %.30q: %+v", i, test.got, test.want, d)
		}
	}
}

func TestFaultUnderAToleranceIntegersAndInfinitiesAreExact(t *testing.T) {
	for want, got := range map[string]string{"10000000000": "10000000001", "inf": "0", "-inf": "inf", "0.0": "inf"} {
		if compare(t, want, got, tolerant) == nil {
			t.Errorf("%s passed for %s", got, want)
		}
	}
}

// naive splits text into the pieces that a mode compares.
func naive(s string, rules Rules) []string {
	if rules.IgnoreCase {
		s = strings.ToLower(s)
	}
	switch rules.Mode {
	case Tokens:
		return strings.Fields(s)
	case Lines:
		// A CR ends a line only in white space that has no LF.
		runs := strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsSpace(r) })
		var rewritten strings.Builder
		for _, run := range runs {
			var token string
			token, s, _ = strings.Cut(s, run)
			if !strings.Contains(run, "\n") {
				run = strings.ReplaceAll(run, "\r", "\n")
			}
			rewritten.WriteString(token + run)
		}
		s = rewritten.String() + s
		pieces := strings.Split(strings.TrimRight(s, " \t\r\n"), "\n")
		for i := range pieces {
			pieces[i] = strings.TrimRight(pieces[i], " \t\r")
		}
		return pieces
	}
	return []string{s}
}

// checkAgainstNaive compares two texts that are an edit or two apart, after a common start.
func checkAgainstNaive(t *rapid.T, start string) {
	piece := rapid.SampledFrom([]string{"", " ", "\n", "a", "A", "é", "É", "\r\n", "\t", "\r"})
	want := rapid.SliceOfN(piece, 1, 8).Draw(t, "want")
	got := slices.Clone(want)
	for range rapid.IntRange(1, 2).Draw(t, "edits") {
		got[rapid.IntRange(0, len(got)-1).Draw(t, "at")] = piece.Draw(t, "piece")
	}
	w, g := start+strings.Join(want, ""), start+strings.Join(got, "")
	if rapid.Bool().Draw(t, "differ at once") {
		w, g = "a \n"+w, "a\n"+g
	}
	for _, mode := range []Mode{Tokens, Lines, Exact} {
		rules := Rules{Mode: mode, IgnoreCase: rapid.Bool().Draw(t, "ignore case")}
		if d := compare(t, w, g, rules); (d == nil) != slices.Equal(naive(w, rules), naive(g, rules)) {
			t.Fatalf("%+v: %+v", rules, d)
		}
	}
}

func TestModesAgainstNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			checkAgainstNaive(t, "")
		}
	})
}

func TestModesAcrossTheChunkBoundary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		unit := rapid.SampledFrom([]string{"x", " ", "\n", "a token\n", "é"}).Draw(t, "unit")
		checkAgainstNaive(t, strings.Repeat(unit, chunkSize/len(unit)-rapid.IntRange(-2, 6).Draw(t, "short")))
	})
}

func TestSentences(t *testing.T) {
	for _, test := range []struct {
		rules               Rules
		want, got, sentence string
	}{
		{tokens, "1\n", "", "The program printed nothing."},
		{tokens, "1\n2\n", "1\n", `The output ends too soon: "2" should come next.`},
		{tokens, "1\n", "1\ndone\n",
			`Line 2 has "done" after the end of the answer. Send debug prints to standard error.`},
		{tokens, "1\n2\n", "1\n\n3\n", `Line 3 has "3" where "2" should be.`},
		{tokens, "YES", "yes", `Line 1 has "yes" where "YES" should be. Check the capital letters.`},
		{tolerant, "3", "3.0", `Line 1 has "3.0" where "3" should be. Print it as a whole number: ` +
			`an answer that is written as one must match exactly.`},
		{tokens, "3.50", "3.5",
			`Line 1 has "3.5" where "3.50" should be. The value is right, but it must be written the same way.`},
		{tokens, "a\nb\nc\n", "a\nc\n", `Line 2 has "c" where "b" should be. A line seems to be missing here.`},
		{tokens, "a\nc\n", "a\nb\nc\n", `Line 2 has "b" where "c" should be. This line seems to be extra.`},
	} {
		if d := compare(t, test.want, test.got, test.rules); d == nil || d.Sentence != test.sentence {
			t.Errorf("%q for %q: got %+v, want %s", test.got, test.want, d, test.sentence)
		}
	}
}

// generated is a block over and over and then an ending, which counts the bytes read from it.
type generated struct {
	block, ending string
	body, read    int64
}

func (g *generated) ReadAt(buffer []byte, offset int64) (n int, err error) {
	for n < len(buffer) {
		if at := offset + int64(n); at < g.body {
			n += copy(buffer[n:], g.block[at%int64(len(g.block)):])
		} else {
			n += copy(buffer[n:], g.ending[at-g.body:])
		}
	}
	g.read += int64(n)
	return n, nil
}

func TestFault100MBAnswerThatDiffersInTheLastLine(t *testing.T) {
	const size = 100_000_000
	block := strings.Repeat("123456789\n", 1000)
	want, got := &generated{block: block, ending: "right\n", body: size},
		&generated{block: block, ending: "wrong\n", body: size}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	d, err := Compare(io.NewSectionReader(want, 0, size+6), io.NewSectionReader(got, 0, size+6), tolerant)
	runtime.ReadMemStats(&after)
	const context = "…\n123456789\n123456789\n"
	if d == nil || *d != (Difference{context + "right", context + "wrong",
		`Line 10000001 has "wrong" where "right" should be.`}) {
		t.Errorf("got %+v, %v", d, err)
	}
	// One pass over each, and one more to count the lines.
	if read := want.read + got.read; read > 3*size+1<<20 {
		t.Errorf("read %d bytes", read)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 2<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

type brokenDisk struct{}

var errDisk = errors.New("broken disk")

func (brokenDisk) ReadAt([]byte, int64) (int, error) { return 0, errDisk }

func TestAReadErrorIsNoVerdict(t *testing.T) {
	for _, got := range []string{"", "1"} {
		d, err := Compare(io.NewSectionReader(brokenDisk{}, 0, 1), section(got), tokens)
		if d != nil || !errors.Is(err, errDisk) {
			t.Errorf("got %+v, %v", d, err)
		}
	}
}
