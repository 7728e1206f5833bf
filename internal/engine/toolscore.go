package engine

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

const (
	// testlibPoints is the exit status of quitp.
	testlibPoints = 7
	// testlibPartialBase is added to the exit status of _pc(n) in a checker that was built with -DTESTSYS.
	testlibPartialBase = 50
	// scoreRounding is how far a printed score may be from the full one, as a share of it, and still be full.
	scoreRounding = 1e-6
)

// givenScore is a score as a checker or an interactor wrote it.
type givenScore struct {
	text string
	// isShare says that it runs from 0 to 1.
	isShare bool
}

var (
	testlibPartial = lazy.Regexp(`(?m)^(.*?)partially correct \((\d+)\)`)
	testlibScore   = lazy.Regexp(`(?m)^points (\S+)`)
)

// readTestlibScore returns the score of _pc(n) or quitp, or nil if the tool ended otherwise. The exit status of _pc(n)
// is n, which may also stand for AC or WA, so only the words tell them apart.
func readTestlibScore(status int, said string) *givenScore {
	if status == testlibPoints {
		if m := testlibScore().FindStringSubmatch(said); m != nil {
			return &givenScore{text: m[1]}
		}
	}
	// A tool that rejects an answer may quote it, so with such a status only the tool's first words are believed.
	mayReject := status >= testlibWrong && status <= testlibUnexpectedEOF
	if mayReject && !strings.HasPrefix(said, "partially correct (") {
		return nil
	}
	for _, m := range testlibPartial().FindAllStringSubmatch(said, -1) {
		n, err := strconv.Atoi(m[2])
		fitsStatus := n%256 == status || (n+testlibPartialBase)%256 == status
		if err == nil && fitsStatus && !strings.HasPrefix(m[1], "ok ") {
			return &givenScore{text: m[2]}
		}
	}
	return nil
}

// readICPCScore returns the score in the feedback folder, or nil if there is none.
func (t *tool) readICPCScore(work *os.Root) (score *givenScore, err error) {
	exists := func(name string) bool {
		_, err := work.Lstat("feedback/" + name)
		return !errors.Is(err, fs.ErrNotExist)
	}
	switch {
	case exists("nextpass.in"):
		return nil, t.errorf("", "wrote nextpass.in, and further passes are not supported")
	case exists("score.txt") && exists("score_multiplier.txt"):
		return nil, t.errorf("", "wrote both score.txt and score_multiplier.txt")
	case exists("score.txt"):
		return &givenScore{text: readNote(work, "feedback/score.txt")}, nil
	case exists("score_multiplier.txt"):
		return &givenScore{text: readNote(work, "feedback/score_multiplier.txt"), isShare: true}, nil
	}
	return nil, nil
}

// scored returns an accepted outcome with the score that the tool gave, which may be nil.
func (t *tool) scored(c *problem.Case, given *givenScore) (result.Case, error) {
	scale := t.judged.ScaleFor(c)
	switch {
	case scale == nil && given != nil:
		return result.Case{}, t.errorf(given.text, "gave a score, and partial scores need out_of in the spec")
	case scale == nil || scale.OutOf == 0:
		return accepted(), nil
	case given == nil && scale.Required:
		return result.Case{}, t.errorf("", "gave no score, and the group adds up the scores of its cases")
	case given == nil && scale.Default == nil:
		return accepted(), nil
	case given == nil:
		given = &givenScore{text: text.Number(*scale.Default)}
	}
	score, err := strconv.ParseFloat(strings.TrimSpace(given.text), 64)
	if given.isShare {
		score *= scale.OutOf
	}
	if math.Abs(score-scale.OutOf) <= scoreRounding*scale.OutOf {
		score = scale.OutOf
	}
	inRange := score >= 0 && score <= scale.OutOf // NaN is in no range
	if err != nil || !inRange {
		most := scale.OutOf
		if given.isShare {
			most = 1
		}
		return result.Case{}, t.errorf(given.text, "gave a score that is not a number from 0 to %s", text.Number(most))
	}
	outcome := accepted()
	outcome.Score = &score
	outcome.OutOf = scale.OutOf
	return outcome, nil
}

// partlyRight returns the outcome of testlib's _pc(n) or quitp. Only the full score is accepted.
func (t *tool) partlyRight(c *problem.Case, given *givenScore, message string) (result.Case, error) {
	score, err := strconv.ParseFloat(given.text, 64)
	if err == nil && score == 0 {
		return explained(failure(result.WA, wrongAnswer), "%s", message), nil
	}
	outcome, err := t.scored(c, given)
	if err != nil || outcome.Credit().IsFull() {
		return outcome, err
	}
	partial := explained(failure(result.WA, "The answer is only partly right."), "%s", message)
	partial.Score = outcome.Score
	partial.OutOf = outcome.OutOf
	return partial, nil
}
