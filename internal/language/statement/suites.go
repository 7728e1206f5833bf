package statement

import (
	"bytes"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// Suite is tests that a student may see. It has no Tests if they have not been listed.
type Suite struct {
	Runner string   `json:"runner"`
	Files  []string `json:"files"`
	Tests  []string `json:"tests,omitempty"`
	// Sources has the files that hold the tests, as far as there is room.
	Sources []File `json:"sources,omitempty"`
}

func newSuite(suite *problem.Suite, languages []*language.Language) (Suite, error) {
	shown := Suite{Runner: suite.Runner, Files: fileNames(suite.Files), Tests: suite.Tests}
	room := int64(shownSample)
	for _, file := range suite.Files {
		if file.Data.Size > room {
			continue
		}
		data, err := file.Data.Bytes()
		if err != nil {
			return shown, err
		}
		source := language.File{Name: file.Name, Data: text.Decode(data)}
		if holdsTests(suite.Runner, source, languages) {
			shown.Sources = append(shown.Sources, File{Name: source.Name, Contents: string(source.Data)})
			room -= file.Data.Size
		}
	}
	return shown, nil
}

// holdsTests is false for helpers and for a doctest suite's copy of the student's file, which may hold a solution.
func holdsTests(runnerID string, file language.File, languages []*language.Language) bool {
	for _, l := range languages {
		for _, runner := range l.Runners {
			if runner.ID != runnerID {
				continue
			}
			if runnerID == "doctest" {
				return !l.Owns(file.Name) && bytes.Contains(file.Data, []byte(">>> "))
			}
			return l.Owns(file.Name) && runner.IsOwnTest(file)
		}
	}
	return false
}

func fileNames(files []problem.File) (names []string) {
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names
}
