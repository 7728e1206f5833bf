package marking

import (
	"fmt"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/problem"
)

// These limit what a marker can save on one hand-in. A text's length is in characters.
const mostComments, longestText = 200, 5000

func refusef(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// CleanText returns typed text as it is kept: in UTF-8, with plain line ends, and with no space around it.
func CleanText(typed string) string {
	typed = strings.ToValidUTF8(typed, "\uFFFD")
	return strings.TrimSpace(strings.ReplaceAll(typed, "\r\n", "\n"))
}

// CheckText refuses a comment, a reason or an answer that is too long.
func CheckText(text string) error {
	if length := utf8.RuneCountInString(text); length > longestText {
		return refusef("A text may have %d characters, and one has %d.", longestText, length)
	}
	return nil
}

// ReadPoints reads typed points, in which a comma may be the decimal sign. It returns nil if the field is empty.
func ReadPoints(typed, label string) (*big.Rat, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return nil, nil
	}
	points := manual.ParsePoints(strings.NewReplacer(",", ".", "−", "-").Replace(typed))
	_, decimals, _ := strings.Cut(strings.ReplaceAll(typed, ",", "."), ".")
	// With more than two decimals, 1,000 could be a thousand.
	if points == nil || len(decimals) > 2 {
		return nil, refusef("%s: %.20q is not a number of points, such as 7 or 7.25.", label, typed)
	}
	return points, nil
}

// Check refuses a mark that does not fit its problem, or is too large.
func Check(mark manual.Mark, p *problem.Problem) error {
	for _, item := range p.Rubric {
		given := mark.Rubric[item.Name]
		if given != nil && (given.Sign() < 0 || given.Cmp(item.Points) > 0) {
			return refusef("%s takes from 0 to %v points.", item.Label(), problem.Round(item.Points))
		}
	}
	isAdjusted := mark.Score != nil || mark.Add != nil
	switch {
	case mark.Score != nil && (mark.Score.Sign() < 0 || problem.Round(mark.Score) > p.Worth()):
		return refusef("A score is from 0 to %v. For a bonus, add points.", p.Worth())
	case isAdjusted && mark.Reason == "":
		return Refusal("A change to the score needs a reason, which the student sees.")
	case !isAdjusted && mark.Reason != "":
		return Refusal("There is a reason, but no points to go with it. Give the points, or make it a comment.")
	case len(mark.Comments) > mostComments:
		return refusef("A hand-in may have %d comments.", mostComments)
	}
	for _, comment := range mark.Comments {
		if err := CheckText(comment.Text); err != nil {
			return err
		}
	}
	return CheckText(mark.Reason)
}
