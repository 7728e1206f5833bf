package problem

import (
	"errors"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/transform"
	"pgregory.net/rapid"

	"github.com/judge/judge/internal/util/text"
)

func TestLineEndsAgainstNaiveWithTinyBuffers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		input := rapid.StringMatching(`[a\r\n]{0,20}`).Draw(t, "input")
		want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(input)
		if want != "" && !strings.HasSuffix(want, "\n") {
			want += "\n"
		}
		var got []byte
		var ends lineEnds
		for rest, done := []byte(input), false; !done; {
			dst := make([]byte, rapid.IntRange(1, 3).Draw(t, "room"))
			src := rest[:min(len(rest), rapid.IntRange(1, 3).Draw(t, "given"))]
			atEOF := len(src) == len(rest)
			written, read, err := ends.Transform(dst, src, atEOF)
			if err != nil && (!errors.Is(err, transform.ErrShortDst) || written+read == 0) {
				t.Fatal(err)
			}
			got = append(got, dst[:written]...)
			rest = rest[read:]
			done = atEOF && err == nil
		}
		if string(got) != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestAnswersLoseOnlyTheirBOM(t *testing.T) {
	examples := map[string]string{
		"": "", "1": "1", text.BOM: "", text.BOM + "1\r\n": "1\r\n", "\xfe\xff\x001": "1", "\xe9": "\xe9",
	}
	for stored, want := range examples {
		got := answerOf(t, load(t, "raw_input: true", files{"cases/p/1.in": "", "cases/p/1.ans": stored}))
		if got != want {
			t.Errorf("%q became %q", stored, got)
		}
	}
}

func TestAnAnswerEditedAfterLoadingIsReadWhole(t *testing.T) {
	onDisk(t, files{specFile: "title: T", "cases/p/1.in": "", "cases/p/1.ans": "1"})
	p, err := LoadFile(specFile)
	if err := errors.Join(err, os.WriteFile("cases/p/1.ans", []byte("123"), 0o600)); err != nil {
		t.Fatal(err)
	}
	if got := answerOf(t, p); got != "123" {
		t.Errorf("got %q", got)
	}
}

func TestHeadMarksTheCut(t *testing.T) {
	for limit, want := range map[int]string{4: "a\nb…", 20: "a\nb\nc"} {
		if got, err := Literal("a\r\nb\r\nc").Head(limit); got != want || err != nil {
			t.Errorf("Head(%d) = %q, %v", limit, got, err)
		}
	}
}
