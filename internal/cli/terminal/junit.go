package terminal

import (
	"encoding/xml"
	"io"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/util/text"
)

// JUnit collects results in the XML that CI systems read.
type JUnit struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	Time    seconds    `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
	Error   *junitNote `xml:"error"`
	Skipped *junitNote `xml:"skipped"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// seconds is a decimal with no exponent, as JUnit's schema requires.
type seconds float64

func (s seconds) MarshalText() ([]byte, error) {
	return []byte(text.Number(float64(int64(s*1000)) / 1000)), nil
}

// add records a test that passed, was skipped, met a judge error or else failed.
func (j *JUnit) add(suite, name string, wallMs float64, verdict result.Verdict, passed bool, message, body string) {
	suite = text.Line(suite)
	if len(j.Suites) == 0 || j.Suites[len(j.Suites)-1].Name != suite {
		j.Suites = append(j.Suites, &junitSuite{Name: suite})
	}
	current := j.Suites[len(j.Suites)-1]
	test := junitCase{Name: text.Line(name), Class: suite, Time: seconds(wallMs / 1000)}
	note := &junitNote{text.Line(message), text.Printable(body)}
	for _, counts := range []*junitCounts{&j.junitCounts, &current.junitCounts} {
		counts.Tests++
		counts.Time += test.Time
		switch {
		case passed:
		case verdict == result.Skip:
			test.Skipped = note
			counts.Skipped++
		case verdict == result.JE:
			test.Error = note
			counts.Errors++
		default:
			test.Failure = note
			counts.Failures++
		}
	}
	current.Cases = append(current.Cases, test)
}

// AddRun adds a test for each case of a submission, and one for the build if that failed.
func (j *JUnit) AddRun(v result.View) {
	if !v.Verdict.IsSuccess() && v.FirstFailure() == nil {
		j.add(v.Problem, "build", 0, v.Verdict, false, v.Verdict.Words(), v.Message)
	}
	for _, c := range v.Cases {
		message := string(c.Verdict) + ": " + c.Verdict.Words()
		body := c.Plain()
		j.add(v.Problem, c.Name, c.WallMs, c.Verdict, c.Verdict == result.AC, message, body)
	}
}

// AddCheck adds a test for a reference. If strict, a skipped one fails.
func (j *JUnit) AddCheck(c result.Check, strict bool) {
	var wallMs float64
	for _, one := range c.Cases {
		wallMs += one.WallMs
	}
	verdict := c.Verdict
	if strict && verdict == result.Skip {
		verdict = result.WA
	}
	j.add(c.Problem, c.Submission, wallMs, verdict, c.Holds(), Mismatch(c), Cause(c.View))
}

// AddFailure adds a failed test that is no reference, such as an invalid spec.
func (j *JUnit) AddFailure(suite, name, message string) {
	j.add(suite, name, 0, result.WA, false, message, "")
}

// Write writes the document.
func (j *JUnit) Write(w io.Writer) error {
	data, err := xml.MarshalIndent(j, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(data)+"\n")
	}
	return err
}

// Cause explains a submission's verdict, without colour.
func Cause(v result.View) string {
	if failed := v.FirstFailure(); failed != nil {
		return failed.Plain()
	}
	return result.Detail{Message: v.Message}.Plain()
}
