package problem

import (
	"strconv"
	"strings"
	"time"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

const (
	maxTime      = 10 * time.Minute
	maxTotalTime = 10 * time.Hour
	maxSize      = 64 << 30
)

var (
	quantity  = lazy.Regexp(`^(\d+\.?\d*|\.\d+)\s*([a-z]*)$`)
	timeUnits = map[string]float64{
		"ms": 1e6,
		"s":  1e9, "sec": 1e9, "second": 1e9, "seconds": 1e9,
		"m": 60e9, "min": 60e9,
	}
	// Contests write MB and mean MiB, so all units are binary.
	sizeUnits = map[string]float64{
		"b": 1, "byte": 1, "bytes": 1,
		"k": 1 << 10, "kb": 1 << 10, "ki": 1 << 10, "kib": 1 << 10,
		"m": 1 << 20, "mb": 1 << 20, "mi": 1 << 20, "mib": 1 << 20,
		"g": 1 << 30, "gb": 1 << 30, "gi": 1 << 30, "gib": 1 << 30,
	}
)

func (l *loader) limitFields() yamlnode.Fields {
	return l.spec.Get("limits").Fields("time", "memory", "output", "source", "time_factor", "total")
}

func (l *loader) readLimits() {
	fields := l.limitFields()
	l.Limits = DefaultLimits()
	readTime(fields.Get("time"), &l.Limits.Time)
	readTotalTime(fields.Get("total"), &l.Limits.Total)
	readSize(fields.Get("memory"), "MiB", 1<<20, &l.Limits.Memory)
	readSize(fields.Get("output"), "MiB", 1, &l.Limits.Output)
	readSize(fields.Get("source"), "KiB", 1, &l.Limits.Source)
}

func readTime(n yamlnode.Node, limit *time.Duration) {
	if !n.Exists() {
		return
	}
	*limit = time.Duration(readQuantity(n, timeUnits, "s", "a time such as 2s or 500ms"))
	if *limit < time.Millisecond || *limit > maxTime {
		n.Failf("the time limit must be from 1ms to 600s; a number with no unit is in seconds")
	}
}

func readTotalTime(n yamlnode.Node, limit *time.Duration) {
	if !n.Exists() {
		return
	}
	*limit = time.Duration(readQuantity(n, timeUnits, "s", "a time such as 60s or 2min"))
	if *limit < time.Millisecond || *limit > maxTotalTime {
		n.Failf("the total time must be from 1ms to 600min; a number with no unit is in seconds")
	}
}

func readSize(n yamlnode.Node, unit string, least int64, size *int64) {
	if !n.Exists() {
		return
	}
	*size = readQuantity(n, sizeUnits, strings.ToLower(unit), "a size such as 256"+unit)
	if *size < least || *size > maxSize {
		n.Failf("the size must be from %s to %s; a number with no unit is in %s",
			text.Size(least), text.Size(maxSize), unit)
	}
}

func readQuantity(n yamlnode.Node, units map[string]float64, defaultUnit, what string) int64 {
	m := quantity().FindStringSubmatch(strings.ToLower(strings.TrimSpace(n.Scalar(what))))
	if m != nil && m[2] == "" {
		m[2] = defaultUnit
	}
	if m == nil || units[m[2]] == 0 {
		n.Expected(what)
		return 0
	}
	number, _ := strconv.ParseFloat(m[1], 64)
	return int64(min(number*units[m[2]]+0.5, 1<<62))
}

// fitOutputLimit makes sure that printing the answer is never too much output.
func (l *loader) fitOutputLimit() {
	stated := l.limitFields().Get("output")
	if stated.Exists() && (l.Checker != nil || l.Interactor != nil) {
		return // their answer files need not be output
	}
	for _, c := range l.Cases {
		size := c.Output.Size
		for _, step := range c.Steps {
			size += step.Output.Size
		}
		if !stated.Exists() {
			// Twice the answer, and then up to the next whole MiB.
			mebibytes := (2*size)>>20 + 1
			l.Limits.Output = max(l.Limits.Output, mebibytes<<20)
		} else if size > l.Limits.Output {
			stated.Failf("the output limit is below the %d bytes of the answer to %s", size, c.Position)
		}
	}
}
