package maths

import (
	"encoding/xml"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestText(t *testing.T) {
	for source, want := range map[string]string{
		`1 \le a_i \leq 10^9`:                    "1 ≤ a_i ≤ 10^9",
		`-10^{18} < x_{i+1}, y \neq -1`:          "−10^18 < x_(i+1), y ≠ −1",
		`2 \cdot 100\,000`:                       "2 ⋅ 100 000",
		`\frac{n(n+1)}{2} + \frac12 x`:           "(n(n + 1))/2 + (1/2)x",
		`\frac{1}{2n}`:                           "1/(2n)",
		`\left\lfloor \frac{a}{b} \right\rfloor`: "⌊a/b⌋",
		`O(n \log n)`:                            "O(n log n)",
		`\sum_{i=1}^{n} a_i b_i`:                 "∑_(i=1)^n a_i b_i",
		`\sqrt{x^2+y^2} \bmod m`:                 "√(x^2 + y^2) mod m",
		`\binom{n}{k} = {n \choose k}`:           "(n choose k) = (n choose k)",
		`\max(a, b)' \in \mathbb{Z}`:             "max(a, b)′ ∈ ℤ",
		`90^\circ`:                               "90°",
		`s = \texttt{a\_b} \text{ or not}`:       "s = a_b or not",
		`f = \begin{cases} 1 & n = 0 \\ 2 & \text{else} \end{cases}`: "f = {1 n = 0; 2 else}",
	} {
		formula, err := Parse(source)
		if err != nil || formula.Text() != want {
			t.Errorf("%s\ngot  %s (%v)\nwant %s", source, formula.Text(), err, want)
		}
	}
}

func TestMathML(t *testing.T) {
	formula, err := Parse(`x^12 < \frac ab`)
	want := `<math display="block"><mrow><msup><mi>x</mi><mn>1</mn></msup><mn>2</mn><mo>&lt;</mo>` +
		`<mfrac><mi>a</mi><mi>b</mi></mfrac></mrow></math>`
	if got := formula.MathML(true); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestWhatIsNotKnownIsRefused(t *testing.T) {
	for _, source := range []string{
		`\href{a}{b}`, `{a`, `a}`, `a^`, `\frac{1}`, `\left( a`, `\begin{tikzpicture}\end{tikzpicture}`,
		`\text{if $x$}`, `\begin{cases} a \end{matrix}`, strings.Repeat("{", 5000),
	} {
		if _, err := Parse(source); err == nil {
			t.Errorf("%.40s was accepted", source)
		}
	}
}

func TestAnySourceGivesAnErrorOrWellFormedMathML(t *testing.T) {
	tokens := strings.Fields(`x 1 < > & " ' ^ _ { } { } [ ] \\ \ \frac \sqrt \left \right ( \text \mathbf \not \choose
		\begin{cases} \end{cases} \sum \hat <script> é`)
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(tokens), 0, 8).Draw(t, "tokens"), " ")
		formula, err := Parse(source)
		if err != nil {
			return
		}
		mathML := formula.MathML(false)
		if err := xml.Unmarshal([]byte(mathML), new(struct{})); err != nil || strings.Contains(mathML, "<script") {
			t.Fatalf("%s gave %s (%v), and as text %s", source, mathML, err, formula.Text())
		}
		if strings.Contains(formula.Text(), "\n") {
			t.Fatalf("%s takes more than a line", source)
		}
	})
}
