package problem

import (
	"github.com/judge/judge/internal/problem/value"
)

// mostRecordParts bounds a record with the records inside it, which could otherwise double at each level.
const mostRecordParts = 500

func (l *loader) readRecords() {
	for _, entry := range l.spec.Get("records").Entries() {
		record := value.Type{Kind: value.KindRecord, Name: l.readTypeName(entry.Key)}
		for _, field := range entry.Value.Entries() {
			name := readName(field.Key)
			checkSpelling(field.Key, name, record.Fields)
			t := l.readType(field.Value)
			if t.Kind == value.KindIterable {
				field.Value.Failf("only a result can be an iterable; write list<T> for a field")
			}
			record.Fields = append(record.Fields, name)
			record.Args = append(record.Args, t)
		}
		switch {
		case len(record.Fields) == 0:
			entry.Key.Failf("the record %s has no fields; write them as {x: int, y: int}", record.Name)
		case countParts(record) > mostRecordParts:
			entry.Key.Failf("the record %s has more than the limit of %d parts", record.Name, mostRecordParts)
		}
		if entry.Key.Err() != nil {
			return
		}
		l.Records = append(l.Records, record)
	}
}

func countParts(t value.Type) int {
	count := 1
	for _, arg := range t.Args {
		count += countParts(arg)
	}
	return count
}
