// Package gradescope writes Gradescope's results.json, and builds its autograder zip.
package gradescope

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/util/text"
)

// The format is always plain text, since Gradescope would otherwise read a submission's output as HTML.
const plainText = "text"

type results struct {
	Score            *float64 `json:"score,omitempty"`
	Output           string   `json:"output"`
	OutputFormat     string   `json:"output_format"`
	TestOutputFormat string   `json:"test_output_format"`
	TestNameFormat   string   `json:"test_name_format"`
	StdoutVisibility string   `json:"stdout_visibility"`
	Tests            []test   `json:"tests,omitempty"`
}

type test struct {
	Name       string `json:"name"`
	Status     string `json:"status"`
	Output     string `json:"output"`
	Visibility string `json:"visibility"`
}

// WriteResults writes results.json. After a judge error it holds the cause and
// no score at all, so that it cannot pass for a mark of zero.
func WriteResults(w io.Writer, v result.View) error {
	r := results{
		OutputFormat:     plainText,
		TestOutputFormat: plainText,
		TestNameFormat:   plainText,
		StdoutVisibility: "hidden",
	}
	if v.Verdict == result.JE || v.Score == nil {
		const notGraded = "NOT GRADED: the judge could not give this submission a score. Please tell your instructor."
		r.Output = sections("", notGraded, "", v.Message)
	} else {
		r.Score = v.Score
		r.Output = sections("", v.Verdict.Words(), "", v.Message, "", v.Note)
		r.Tests = newTests(v.Cases)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// newTests gives an error's report once, however many cases it fails.
func newTests(cases []result.CaseView) (tests []test) {
	reported := map[result.Explanation]string{}
	for _, c := range cases {
		hasReport := c.Trace != "" || c.Verdict == result.CE
		if first, seen := reported[c.Explanation()]; seen {
			c.Detail = result.Detail{Message: "The same error as in " + text.Line(first) + "."}
		} else if hasReport {
			reported[c.Explanation()] = c.Name
		}
		tests = append(tests, newTest(c))
	}
	return tests
}

func newTest(c result.CaseView) test {
	t := test{Name: text.Line(c.Name), Status: "passed", Output: c.Verdict.Words(), Visibility: "visible"}
	if c.Hidden {
		t.Visibility = "after_published"
	}
	if c.Verdict != result.AC {
		t.Status = "failed"
		t.Output = sections(
			"", t.Output,
			"Call:\n", c.Call,
			"Input:\n", c.Input,
			"With ", c.Setting,
			"", c.Message,
			"", c.Diff,
			"", c.Trace,
			"It printed:\n", c.Prints,
			"Feedback: ", c.Feedback,
		)
	}
	return t
}

// sections joins pairs of a label and a text, less those with no text.
func sections(pairs ...string) string {
	var parts []string
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			parts = append(parts, pairs[i]+strings.TrimRight(text.Printable(pairs[i+1]), "\n"))
		}
	}
	return strings.Join(parts, "\n\n")
}
