package gradebook

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/wallclock"
)

var timeHeadings = strings.Fields(`lastmodifiedsubmission handedin timehandedin handedinat
	submitted submittedat submittedon submissiontime submissiondate timesubmitted datesubmitted
	timestamp datetime time date`)

// ReadTimes reads when work was handed in, from a CSV file of ids and times or a Moodle worksheet.
// The keys are ids in lower case, and for Moodle class.Participant too. A time with no offset is in zone.
func ReadTimes(path string, zone *time.Location) (map[string]time.Time, error) {
	idHeadings := slices.Concat([]string{"identifier"}, idHeadings, []string{"student"})
	t, err := readTable(path, `a column of ids and one of times, such as "id" and "time"`, func(cells []string) int {
		if column(cells, idHeadings...) < 0 || column(cells, timeHeadings...) < 0 {
			return 0
		}
		return 1
	})
	if err != nil {
		return nil, err
	}
	ids := t.idColumns(idHeadings)[0]
	at := column(t.header, timeHeadings...)
	isMoodle := platformOf(t.header) == class.Moodle
	day := -1 // the column of the date, if it is apart from the time
	if heading(t.header[at]) == "time" {
		day = column(t.header, "date")
	}
	times := map[string]time.Time{}
	idColumns := columns(t.header, sheetIDHeadings...)
	for _, r := range t.rows {
		id := strings.ToLower(r.id(ids))
		written := strings.TrimSpace(r.get(day) + " " + r.get(at))
		if match := platformNumber().FindStringSubmatch(id); isMoodle && match != nil {
			id = class.Participant(match[1])
		}
		if written == "" || written == "-" {
			continue // nothing was handed in
		}
		moment, err := parseTime(written, cmp.Or(zone, time.UTC))
		earlier, repeated := times[id]
		switch {
		case id == "":
			return nil, t.errorf(r.line, "the row has a time and no id")
		case err != nil:
			return nil, t.errorf(r.line, "%q %v", written, err)
		case repeated && !earlier.Equal(moment):
			return nil, t.errorf(r.line, "%q has two times; keep the one that counts", id)
		}
		times[id] = moment
		if isMoodle {
			// A download that is not Moodle's has no participant numbers.
			p := person("", r, idColumns)
			for _, other := range append(p.Aliases, p.ID) {
				if other != "" {
					times[strings.ToLower(other)] = moment
				}
			}
		}
	}
	return times, nil
}

var (
	weekday  = lazy.Regexp(`^(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]* `)
	isoClock = lazy.Regexp(`(\d)T(\d)`)
	dateSign = lazy.Regexp(`^(\d+)[./](\d+)[./]`)
)

var (
	dateLayouts = []string{
		"2006-1-2", "2-1-2006", "1-2-2006", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006",
	}
	clockLayouts  = []string{"15:04", "15:04:05", "3:04 PM", "3:04:05 PM", "3:04PM", "3:04:05PM"}
	offsetLayouts = []string{"", "Z07:00", " Z07:00", "Z0700", " Z0700", "Z07"}
)

// parseTime tries every layout, and accepts a time only if all that fit agree.
func parseTime(written string, zone *time.Location) (time.Time, error) {
	s := strings.NewReplacer(", ", " ", " AT ", " ", " UTC", "Z", " GMT", "Z").Replace(strings.ToUpper(written))
	s = weekday().ReplaceAllString(s, "")
	s = isoClock().ReplaceAllString(s, "$1 $2")
	s = dateSign().ReplaceAllString(s, "$1-$2-")
	var readings []time.Time
	for _, date := range dateLayouts {
		for _, clock := range clockLayouts {
			for _, offset := range offsetLayouts {
				moment, err := time.Parse(date+" "+clock+offset, s)
				if err != nil {
					continue
				}
				if offset == "" {
					if moment, err = inZone(moment, zone); err != nil {
						return moment, err
					}
				}
				readings = append(readings, moment)
			}
		}
	}
	if len(readings) == 0 {
		return time.Time{}, errors.New("is not a date with a time of day; write it as 2026-10-05 23:59")
	}
	if len(slices.CompactFunc(readings, time.Time.Equal)) > 1 {
		return time.Time{}, errors.New("may have the day or the month first; write it as YYYY-MM-DD HH:MM")
	}
	return readings[0], nil
}

// inZone returns the one moment at which a zone's clocks show a time that is given in UTC.
func inZone(clock time.Time, zone *time.Location) (time.Time, error) {
	moments := wallclock.Moments(clock, zone)
	if len(moments) != 1 {
		return time.Time{}, errors.New("falls in a change of the clocks; add its offset, such as +01:00")
	}
	return moments[0], nil
}
