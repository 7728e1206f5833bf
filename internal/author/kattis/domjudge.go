package kattis

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/yamlnode"
)

// This file reads what DOMjudge adds to the format.

const (
	timeLimitFile = ".timelimit"
	domjudgeFile  = "domjudge-problem.ini"
)

// iniLine matches a key and its value, which may be quoted, or followed by a comment.
var iniLine = lazy.Regexp(`^\s*([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^;]*))`)

// readDOMjudgeFile returns nil if the package has none.
func (im *importer) readDOMjudgeFile() *config {
	if !im.isFile(domjudgeFile) {
		return nil
	}
	c := im.newConfig(domjudgeFile, "")
	c.values = map[string]yaml.Node{}
	for i, line := range strings.Split(im.readText(domjudgeFile), "\n") {
		m := iniLine().FindStringSubmatch(line)
		if m == nil {
			continue
		}
		value := strings.TrimSpace(m[2] + m[3] + m[4])
		if value != "" {
			c.values[m[1]] = yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value, Line: i + 1}
		}
	}
	return c
}

// refuseInstalledPrograms refuses a package that leaves the verdict to a program on a DOMjudge server.
func (im *importer) refuseInstalledPrograms() {
	for _, usual := range []string{"compare", "run"} {
		key := "special_" + usual
		name := im.domjudge.text(key)
		if name != "" && name != usual {
			im.domjudge.refuse(key, "%s is a program on a DOMjudge server; "+
				"put it in the package as an output validator, or remove this line", name)
		}
	}
}

// readTimeLimitFile returns 0 if the package has none.
func (im *importer) readTimeLimitFile() float64 {
	if !im.isFile(timeLimitFile) {
		return 0
	}
	stated := strings.TrimSpace(im.readText(timeLimitFile))
	seconds, ok := parseAmount(stated)
	if !ok || seconds == 0 {
		im.refuse(timeLimitFile, "expected a number of seconds above 0, found %.40q", stated)
	}
	return seconds
}

var (
	// annotation matches to the end of the line, or of the comment.
	annotation = lazy.Regexp(`(?i)@EXPECTED_(?:RESULTS|SCORE)@:([\w \t,.-]*)`)

	// annotatedVerdicts has DOMjudge's names and the format's. DOMjudge reports a lack of memory as a crash.
	annotatedVerdicts = map[string][]string{
		"CORRECT": {"AC"}, "ACCEPTED": {"AC"},
		"WRONG-ANSWER": {"WA"}, "NO-OUTPUT": {"WA"}, "PRESENTATION-ERROR": {"WA"},
		"TIMELIMIT": {"TLE"}, "TIME-LIMIT-EXCEEDED": {"TLE"},
		"RUN-ERROR": {"RE", "MLE"}, "RUN-TIME-ERROR": {"RE", "MLE"},
		"MEMORY-LIMIT": {"MLE"}, "OUTPUT-LIMIT": {"OLE"}, "COMPILER-ERROR": {"CE"},
	}
)

// annotatedRule returns what a submission demands of itself, with @EXPECTED_RESULTS@ or @EXPECTED_SCORE@.
func (im *importer) annotatedRule(submission string) (rule problem.Rule, found bool) {
	for _, file := range im.walk(submission) {
		if im.files[file].size > yamlnode.MaxSize {
			continue // it is data, and too large to read
		}
		for _, m := range annotation().FindAllStringSubmatch(im.peekText(file), -1) {
			im.addAnnotation(&rule, file, m[1])
		}
	}
	found = rule.Verdict != nil || rule.Score != nil
	if slices.Equal(rule.Verdict, []string{"AC"}) {
		rule.Permitted = rule.Verdict
		rule.Verdict = nil
	}
	return rule, found
}

func (im *importer) addAnnotation(rule *problem.Rule, file, value string) {
	score, isScore := parseAmount(strings.TrimSpace(value))
	if isScore && im.scored {
		rule.Score = []float64{score, score}
		return
	}
	for _, word := range strings.Fields(strings.ReplaceAll(value, ",", " ")) {
		name := strings.ReplaceAll(strings.ToUpper(strings.TrimRight(word, ".")), "_", "-")
		if annotatedVerdicts[name] == nil {
			im.warn(file, "its expected result %q is not known, and is disregarded", word)
		}
		for _, verdict := range annotatedVerdicts[name] {
			if !slices.Contains(rule.Verdict, verdict) {
				rule.Verdict = append(rule.Verdict, verdict)
			}
		}
	}
}
