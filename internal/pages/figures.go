package pages

import (
	"fmt"
	"slices"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/result"
)

// figures sums up the marks on one problem.
type figures struct {
	students, submitted, judged, correct int
	high                                 *float64
	correctSum                           float64
}

const noFigure = "–"

func (f *figures) add(m *class.Mark) {
	f.students++
	if m.Submission == nil {
		return
	}
	f.submitted++
	if m.Verdict != result.JE {
		f.judged++
	}
	if m.Score == nil {
		return
	}
	if f.high == nil || *m.Score > *f.high {
		f.high = m.Score
	}
	if m.Verdict == result.AC {
		f.correct++
		f.correctSum += *m.Score
	}
}

// SubmissionRate is the share of the class that handed in.
func (f figures) SubmissionRate() string { return rate(f.submitted, f.students) }

// SuccessRate is the share of the judged submissions that were accepted.
func (f figures) SuccessRate() string { return rate(f.correct, f.judged) }

// HighScore is the best score of any submission.
func (f figures) HighScore() string {
	if f.high == nil {
		return noFigure
	}
	return number(*f.high)
}

// AverageOfCorrect is the mean score of the accepted submissions.
func (f figures) AverageOfCorrect() string {
	if f.correct == 0 {
		return noFigure
	}
	return number(f.correctSum / float64(f.correct))
}

func rate(part, whole int) string {
	if whole == 0 {
		return noFigure
	}
	return fmt.Sprintf("%d/%d (%.2f%%)", part, whole, 100*float64(part)/float64(whole))
}

// The chart's geometry, in the units of its viewBox.
const (
	bands     = 10
	bandWidth = 44
	baseline  = 130
	tallest   = 110
)

// distribution is the class's totals, in tenths of the points.
type distribution struct {
	Bars            [bands]bar
	Marked, Pending int
	Mean, Median    float64
}

type bar struct{ From, To, Count, X, Y, Height int }

func distribute(c *class.Class) (d distribution) {
	points := totalPoints(c)
	var totals []float64
	for _, s := range c.Students {
		if s.Total == nil {
			d.Pending++
			continue
		}
		totals = append(totals, *s.Total)
		d.Mean += *s.Total
		band := 0
		if points > 0 {
			// The small addend keeps a total on a boundary from rounding into the band below.
			band = int(min(max(*s.Total*bands/points+1e-9, 0), bands-1))
		}
		d.Bars[band].Count++
	}
	if d.Marked = len(totals); d.Marked > 0 {
		slices.Sort(totals)
		d.Mean /= float64(d.Marked)
		d.Median = (totals[(d.Marked-1)/2] + totals[d.Marked/2]) / 2
	}
	most := 1
	for _, b := range d.Bars {
		most = max(most, b.Count)
	}
	for i, b := range d.Bars {
		height := (b.Count*tallest + most - 1) / most
		d.Bars[i] = bar{From: i * 100 / bands, To: (i + 1) * 100 / bands, Count: b.Count, X: i * bandWidth, Y: baseline - height, Height: height}
	}
	return d
}
