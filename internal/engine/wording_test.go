package engine

import (
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

func TestWordingIsReadFromTheSource(t *testing.T) {
	const spec = `
functions:
  - {name: board, params: [{name: prices, type: int}], returns: int}
  - {name: price, params: [{name: steps, type: int}], returns: int}
translations: {nl: {names: {board: spelbord, prices: prijzen, price: prijs, steps: stappen}}}
samples: [{call: board, args: [1], returns: 1}, {call: price, args: [1], returns: 1}]`
	p, err := problem.NewCourse(fstest.MapFS{"problems/p.yaml": {Data: []byte(spec)}}).Load("p")
	if err != nil {
		t.Fatal(err)
	}
	const english, dutch = "board price", "spelbord prijs"
	for source, want := range map[string]string{
		"def board(prices): pass": english,
		"def helper(): pass":      english,
		"# or spelbord(prijzen)\ndef board(x): 'spelbord(prijzen)'":                 english,
		"\"\"\"board(prices)\n\"\"\"\ndef spelbord(x): board = x.price()":           dutch,
		"def spelbrod(prijzen): pass":                                               dutch,
		"def spelbord(x): pass\ndef price(x): pass":                                 "spelbord price",
		"// board(prices)\nfunc Spelbord(x int) int":                                dutch,
		"/* board(prices)\n*/ int spelbord(int prijzen) { vector<int> board(3); }":  dutch,
		"const spelbord = (x) => { const board = (x + 1) }; exports.prijs = x => 1": dutch,
		"module.exports = { spelbord: function (x) {} }":                            dutch,
	} {
		found := findWording(p, &language.Language{Suffixes: []string{".x"}}, []language.File{{Data: []byte(source)}})
		if got := found["board"].Name("board") + " " + found["price"].Name("price"); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
