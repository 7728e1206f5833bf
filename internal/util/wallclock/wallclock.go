// Package wallclock finds the moments that a time without an offset can stand for.
package wallclock

import (
	"slices"
	"time"
)

// Moments returns when a zone's clocks show a time, which is given as if in UTC. There is none if a change of the
// clocks skips that time, and there are two, the earlier first, if a change repeats it.
func Moments(clock time.Time, zone *time.Location) []time.Time {
	var moments []time.Time
	for _, days := range []int{-1, 1} {
		_, offset := clock.AddDate(0, 0, days).In(zone).Zone()
		moment := clock.Add(-time.Duration(offset) * time.Second).In(zone)
		if _, actual := moment.Zone(); actual == offset {
			moments = append(moments, moment)
		}
	}
	return slices.CompactFunc(moments, time.Time.Equal)
}
