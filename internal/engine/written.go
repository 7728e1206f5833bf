package engine

import (
	"bytes"
	"crypto/sha256"
	"io"
	"slices"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/output"
)

// writtenFile is what a run left under the name of a file that its case expects.
type writtenFile struct {
	expected problem.File
	contents spool
	// fault says why there is nothing to compare. It may quote the submission, so it must stay out of a summary.
	fault string
}

const wrongFile = "A file that the program must write is wrong."

// lackingFile returns the failure for the first file that could not be collected, if there is one.
func lackingFile(written []*writtenFile) (outcome result.Case, lacking bool) {
	for _, file := range written {
		if file.fault != "" {
			outcome = failure(result.WA, "A file that the program must write is missing, or cannot be read.")
			return explained(outcome, "%s", file.fault), true
		}
	}
	return outcome, false
}

// compareFiles compares each file as output is compared.
func (p *program) compareFiles(c *problem.Case, written []*writtenFile) (result.Case, error) {
	for _, file := range written {
		outcome, err := p.compareFile(c, file)
		if outcome.Verdict != result.AC || err != nil {
			return outcome, err
		}
	}
	return accepted(), nil
}

func (p *program) compareFile(c *problem.Case, file *writtenFile) (result.Case, error) {
	name := file.expected.Name
	answer, err := file.expected.Data.Open(false)
	if err != nil {
		return result.Case{}, err
	}
	defer answer.Close()
	rules := p.problem.RulesFor(c)
	rules.OfFile = true
	difference, err := output.Compare(answer.SectionReader, file.contents.contents(), rules)
	if difference == nil {
		return accepted(), err
	}
	// The answer was read as text. An exact copy of it is right too, with its byte order mark.
	isCopy, err := file.equals(file.expected.Data)
	if isCopy || err != nil {
		return accepted(), err
	}
	outcome := explained(failure(result.WA, wrongFile), "The file %s is wrong. %s", name, difference.Sentence)
	outcome.Diff = diff(difference.Want, "wrote", difference.Got)
	i := slices.IndexFunc(c.Files, func(given problem.File) bool { return given.Name == name })
	if i < 0 {
		return outcome, nil
	}
	unchanged, err := file.equals(c.Files[i].Data)
	if unchanged {
		outcome.Message = "The program left the file " + name + " as it was. " +
			"Write the changes back to it, and close or flush it before the program ends."
		outcome.Diff = diff(difference.Want, "left", difference.Got)
	}
	return outcome, err
}

// equals reports whether the file holds some data, byte for byte.
func (f *writtenFile) equals(data problem.Data) (bool, error) {
	stored, err := data.Open(true)
	if err != nil {
		return false, err
	}
	defer stored.Close()
	if stored.Size() != f.contents.size {
		return false, nil
	}
	want, got := sha256.New(), sha256.New()
	if _, err := io.Copy(want, stored); err != nil {
		return false, err
	}
	if _, err := io.Copy(got, f.contents.contents()); err != nil {
		return false, err
	}
	return bytes.Equal(want.Sum(nil), got.Sum(nil)), nil
}
