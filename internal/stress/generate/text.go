package generate

import (
	"regexp"
	"slices"
	"strconv"
	"sync"
)

// countsTried is how many earlier numbers are tried as the count of what is removed.
const countsTried = 3

// TextPasses returns the kinds of step from an input to smaller ones. They know
// nothing of its format, so only a validator can tell which results are inputs.
func TextPasses() []func(input string) []func() string {
	return []func(string) []func() string{lineRemovals, tokenRemovals, numberDecreases}
}

type span struct{ from, to int }

var (
	linePattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`.*\n`) })
	tokenPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\S+`) })
)

func spans(input string, pattern *regexp.Regexp) (found []span) {
	for _, at := range pattern.FindAllStringIndex(input, -1) {
		found = append(found, span{at[0], at[1]})
	}
	return found
}

func integers(input string) []span {
	return slices.DeleteFunc(spans(input, tokenPattern()), func(s span) bool {
		_, err := strconv.ParseInt(input[s.from:s.to], 10, 64)
		return err != nil
	})
}

func (s span) number(input string) int64 {
	n, _ := strconv.ParseInt(input[s.from:s.to], 10, 64)
	return n
}

func (s span) replace(input string, n int64) string {
	return input[:s.from] + strconv.FormatInt(n, 10) + input[s.to:]
}

// removal lists the steps that take some items out: alone, and with an earlier number that may count them.
func removal(input string, cut span, items int, counts []span) []func() string {
	rest := func() string { return input[:cut.from] + input[cut.to:] }
	var steps []func() string
	for _, count := range counts {
		if n := count.number(input); count.to <= cut.from && n >= int64(items) {
			steps = append(steps, func() string { return count.replace(rest(), n-int64(items)) })
		}
	}
	return append(steps, rest)
}

func lineRemovals(input string) (steps []func() string) {
	lines := spans(input, linePattern())
	numbers := integers(input)
	counts := numbers[:min(len(numbers), countsTried)]
	for from, to := range cuts(len(lines), 0) {
		if len(steps) >= MostSteps {
			break
		}
		cut := span{lines[from].from, lines[to-1].to}
		steps = append(steps, removal(input, cut, to-from, counts)...)
	}
	return steps
}

func tokenRemovals(input string) (steps []func() string) {
	// latest has the last number so far with each value.
	latest := map[int64]span{}
	for _, line := range spans(input, linePattern()) {
		if len(steps) >= MostSteps {
			break
		}
		content := input[line.from:line.to]
		tokens := spans(content, tokenPattern())
		var counts []span
		if count, found := latest[int64(len(tokens))]; found {
			counts = append(counts, count)
		}
		if len(tokens) > 0 && content[tokens[0].from:tokens[0].to] == strconv.Itoa(len(tokens)-1) {
			counts = append(counts, span{line.from + tokens[0].from, line.from + tokens[0].to})
		}
		for from, to := range cuts(len(tokens), 1) {
			cut := span{tokens[0].from, tokens[min(to, len(tokens)-1)].from}
			if from > 0 {
				cut = span{tokens[from-1].to, tokens[to-1].to}
			}
			steps = append(steps, removal(input, span{line.from + cut.from, line.from + cut.to}, to-from, counts)...)
		}
		for _, number := range integers(content) {
			latest[number.number(content)] = span{line.from + number.from, line.from + number.to}
		}
	}
	return steps
}

func numberDecreases(input string) (steps []func() string) {
	for _, number := range integers(input) {
		if len(steps) >= MostSteps {
			break
		}
		for _, m := range towards(0, number.number(input)) {
			steps = append(steps, func() string { return number.replace(input, m) })
		}
	}
	return steps
}
