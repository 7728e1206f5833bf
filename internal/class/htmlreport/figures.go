package htmlreport

import (
	"slices"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/figures"
	"github.com/judge/judge/internal/engine/result"
)

// problemFigures sums up the marks on one problem.
type problemFigures struct{ figures.Figures }

func (f *problemFigures) add(m *class.Mark) {
	f.Add(figures.Entry{
		Submitted: m.Submission != nil,
		Judged:    m.Verdict != result.JE && m.Verdict != result.HandedIn,
		Correct:   m.Verdict == result.AC,
		Score:     m.Score,
	})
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
	d.Marked = len(totals)
	if d.Marked > 0 {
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
		d.Bars[i] = bar{
			From: i * 100 / bands, To: (i + 1) * 100 / bands, Count: b.Count,
			X: i * bandWidth, Y: baseline - height, Height: height,
		}
	}
	return d
}
