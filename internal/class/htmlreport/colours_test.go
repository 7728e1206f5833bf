package htmlreport

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine/result"
)

func TestCodeIsColouredAndDifferencesAreMarked(t *testing.T) {
	c, results := newClass("WA AC AC")
	r := results["s0"]
	r.Language = "python"
	r.Cases[0].Detail = result.Detail{Call: "f('<b>')", Diff: "expected  [1, 2]\nreturned  [1, 3]", Trace: "sum.py:12"}
	r.Counterexample = &result.Counterexample{Verdict: result.WA, Paste: "import sum"}
	for _, page := range []string{reportOf(t, c), feedbackOf(t, c, true)} {
		for _, part := range []string{
			`f(<span class="string">&#39;&lt;b&gt;&#39;</span>)`, "[1, <mark>2</mark>]", "[1, <mark>3</mark>]",
			`<span class="keyword">import</span> sum`, "<pre>\nsum.py:12</pre>",
		} {
			if !strings.Contains(page, part) {
				t.Errorf("a page lacks %s", part)
			}
		}
	}
	wantCounts(t, reportOf(t, c), map[string]int{`<span class="line">print(<span class="string">`: 1})
}

// luminance follows WCAG 2, for a colour such as "1b2130".
func luminance(hex string) (total float64) {
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		level, _ := strconv.ParseUint(hex[2*i:2*i+2], 16, 8)
		share := float64(level) / 255
		if share <= 0.04045 {
			total += weight * share / 12.92
		} else {
			total += weight * math.Pow((share+0.055)/1.055, 2.4)
		}
	}
	return total
}

func TestColoursOfSourceHaveEnoughContrast(t *testing.T) {
	light, dark, _ := strings.Cut(style, "prefers-color-scheme: dark")
	for theme, sheet := range map[string]string{"light": light, "dark": dark} {
		levels := map[string]float64{}
		for _, found := range regexp.MustCompile(`--([a-z-]+): #(\w{6})`).FindAllStringSubmatch(sheet, -1) {
			levels[found[1]] = luminance(found[2]) + 0.05
		}
		for _, ink := range []string{"ink", "keyword", "string", "number", "comment", "builtin"} {
			// Source stands in a block, in a line that was added or removed, and in a mark.
			for _, ground := range []string{"page", "good-back", "bad-back", "warn-back"} {
				lighter, darker := max(levels[ink], levels[ground]), min(levels[ink], levels[ground])
				if darker == 0 || lighter/darker < 4.5 {
					t.Errorf("in the %s theme, %s on %s has a contrast of %.2f", theme, ink, ground, lighter/darker)
				}
			}
		}
	}
}
