package bundled

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

const prices = "($100 $200 $300 $400 $500 $600 $700 $800 $900 $1000 whammy $1100 $1200 $1300 $1400 $1500)"

// published has the samples as the problems' sources give them.
var published = map[string][]string{
	"press-your-luck": {
		"board(" + prices + ") = [[$100] [$200] [$300] [$400] [$500] [$600] [$700] [$800] " +
			"[$900] [$1000] [whammy] [$1100] [$1200] [$1300] [$1400] [$1500]]",
		"board(" + prices + ", screens=2) = [[$100 $200] [$300 $400] [$500 $600] [$700 $800] " +
			"[$900 $1000] [whammy $1100] [$1200 $1300] [$1400 $1500]]",
		"board(" + prices + ", screens=4) = [[$100 $200 $300 $400] [$500 $600 $700 $800] " +
			"[$900 $1000 whammy $1100] [$1200 $1300 $1400 $1500]]",
		"board(" + prices + ", screens=3) raises AssertionError: invalid board",
		"price(pattern=[1 3 7], steps=1, prices=" + prices + ", screens=2) = $400",
		"price(pattern=[1 3 7], steps=2, prices=" + prices + ", screens=2, start=1) = whammy",
		"price(pattern=[5 2 9 3], steps=20, prices=" + prices + ", screens=4, start=4) = $1200",
	},
	"itemized-list": {
		`generateList([apple orange apple banana apple orange]) = ["apple - 3" "banana - 1" "orange - 2"]`,
		`generateList([apple apple apple apple]) = ["apple - 4"]`,
		`generateList([apple orange banana]) = ["apple - 1" "banana - 1" "orange - 1"]`,
		"generateList([apple orange apple banana apple apple orange apple banana apple " +
			"apple orange apple banana apple])" +
			` = ["apple - 9" "banana - 3" "orange - 3"]`,
		`generateList([apple]) = ["apple - 1"]`,
	},
	"fraction-points": {
		"findPoint([1 2 3 5 7], 1, 2) = 3",
		"findPoint([1 2 3 6 7 8], 3, 4) = 7",
		"findPoint([7 3 1 5 2], 1, 4) = 1.5",
		"findPoint([7], 1, 2) = 7",
		"findPoint([983 126 1078 -512 1 9876 -1234 2387], 3, 8) = 63.5",
	},
	"yahtzee-adversary": {
		"reRollDice([50 40 30 25], [1 1 1 1 1]) = [0 1 2]",
		"reRollDice([50 40 30 25], [1 2 3 4 5]) = [2 3]",
		"reRollDice([50 40 30 25], [5 4 3 2 1]) = [1 2]",
		"reRollDice([10000 0 0 0], [1 1 1 1 1]) = [0 1 2 3]",
		"reRollDice([0 0 10000 0], [4 2 3 4 4]) = [1 2]",
		"reRollDice([0 0 0 1], [3 3 3 3 3]) = [0 1 2 3]",
	},
}

// original has the problems that were written for this project, and so have no source to agree with.
var original = []string{"conveyor", "pruning"}

func show(v value.Value) string {
	items, isCollection := value.Items(v)
	if s, ok := v.(string); ok && strings.Contains(s, " ") {
		return `"` + s + `"`
	} else if !isCollection {
		return fmt.Sprint(v)
	}
	var shown []string
	for _, item := range items {
		shown = append(shown, show(item))
	}
	if value.KindOf(v) == value.KindTuple {
		return "(" + strings.Join(shown, " ") + ")"
	}
	return fmt.Sprint(shown)
}

func showCase(c *problem.Case) string {
	var args []string
	for _, arg := range c.Call.Args {
		args = append(args, show(arg))
	}
	for _, keyword := range c.Call.Keywords {
		args = append(args, keyword.Name+"="+show(keyword.Value))
	}
	call := c.Call.Function.Name + "(" + strings.Join(args, ", ") + ")"
	if c.Raises != nil {
		return call + " raises " + c.Raises.Type + ": " + *c.Raises.Message
	}
	return call + " = " + show(c.Returns)
}

func TestProblemsHaveThePublishedSamples(t *testing.T) {
	ids, err := Course().IDs()
	if err != nil {
		t.Fatal(err)
	}
	got := map[string][]string{}
	for _, id := range ids {
		p, err := Course().Load(id)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range p.Samples().Cases {
			if !slices.Contains(original, id) {
				got[id] = append(got[id], showCase(c))
			}
		}
		if !slices.ContainsFunc(p.Cases, func(c *problem.Case) bool { return strings.HasPrefix(c.Position, "cases") }) {
			t.Errorf("%s has no cases from files", id)
		}
		references, err := p.References()
		if err != nil || problem.CheckReferences(p, references) != nil {
			t.Errorf("%s has the references %v, %v", id, references, err)
		}
	}
	if diff := cmp.Diff(published, got); diff != "" {
		t.Errorf("-published +bundled:\n%s", diff)
	}
}

// embed leaves out some names in silence, such as those that start with "_".
func TestSameFilesAsOnDisk(t *testing.T) {
	read := func(files fs.FS, top string) map[string]string {
		contents := map[string]string{}
		err := fs.WalkDir(files, top, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && text.IsClutter(path.Base(name)):
				return fs.SkipDir
			case entry.IsDir() || text.IsClutter(path.Base(name)) || path.Dir(name) == top && path.Ext(name) == ".go":
				return nil
			}
			data, err := fs.ReadFile(files, name)
			contents[name] = string(data)
			return err
		})
		if err != nil || len(contents) == 0 {
			t.Fatalf("%s has %d files, %v", top, len(contents), err)
		}
		return contents
	}
	for _, top := range []string{"problems", "cases", "reference"} {
		if diff := cmp.Diff(read(os.DirFS("../../.."), top), read(Course().FS, top)); diff != "" {
			t.Errorf("-on disk +embedded:\n%s", diff)
		}
	}
}
