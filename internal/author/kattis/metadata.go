package kattis

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

const draftFormat = "2023-07-draft"

func (im *importer) readMetadata() {
	m := im.readConfig("problem.yaml")
	im.metadata = m
	im.domjudge = im.readDOMjudgeFile()
	im.spec = spec{Format: 1, RawInput: true}
	im.report.Format = cmp.Or(m.text("problem_format_version"), "legacy")
	switch im.report.Format {
	case "legacy", "legacy-icpc":
		im.legacy = true
	case draftFormat, "2023-07":
		im.report.Format = draftFormat
	case "2025-09", "2025-09-draft":
	default:
		m.refuse("problem_format_version",
			"%s is not known; the known ones are legacy, legacy-icpc, 2023-07-draft and 2025-09", im.report.Format)
	}
	im.readType()
	im.readCredits()
	im.readConstants()
	im.readLanguages()
}

func (im *importer) readType() {
	m := im.metadata
	for _, key := range []string{"type", "validation"} {
		for _, word := range m.words(key) {
			switch key + " " + word {
			case "type pass-fail", "validation default":
			case "type scoring":
				im.scored = true
			case "type interactive", "validation interactive":
				im.interactive = true
			case "validation custom":
				im.customValidator = true
			case "validation score":
				im.validatorScores = true
			default:
				m.refuse(key, "%s is not supported", word)
			}
		}
	}
	if im.validatorScores && !im.scored {
		m.refuse("validation", "a score from the output validator needs type: scoring")
	}
	for _, key := range []string{"grading", "scoring"} {
		if grading := m.section(key); cmp.Or(grading.text("objective"), "max") != "max" {
			grading.refuse("objective", "only max is supported")
		}
	}
	if im.isFolder("static_validator") {
		im.refuse("static_validator",
			"static validators are not supported, and without it a submission could pass that should not")
	}
}

// readCredits puts the source, the authors and the licence in one line.
func (im *importer) readCredits() {
	m := im.metadata
	add := func(label string, c *config, key string) {
		var value any
		c.decode(key, "names", &value)
		if names := namesIn(value); len(names) > 0 {
			im.spec.Source = strings.TrimPrefix(im.spec.Source+"; "+label+strings.Join(names, ", "), "; ")
		}
	}
	add("", m, "source")
	add("", m, "source_url")
	add("by ", m, "author")
	if m.kind("credits") == yaml.MappingNode {
		add("by ", m.section("credits"), "authors")
	} else {
		add("by ", m, "credits")
	}
	add("rights: ", m, "rights_owner")
	add("licence: ", m, "license")
}

func namesIn(value any) (names []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case int:
		return []string{text.Number(float64(value))}
	case map[string]any:
		return append(namesIn(value["name"]), namesIn(value["url"])...)
	case []any:
		for _, item := range value {
			names = append(names, namesIn(item)...)
		}
	}
	return names
}

func (im *importer) readConstants() {
	constants := im.metadata.section("constants")
	im.constants = map[string]string{}
	for _, name := range constants.keys() {
		if constants.kind(name) == yaml.MappingNode {
			variants := constants.section(name)
			for _, variant := range variants.keys() {
				im.constants[name+"."+variant] = variants.text(variant)
			}
		} else {
			im.constants[name+".value"] = constants.text(name)
		}
		im.constants[name] = im.constants[name+".value"]
	}
}

var constantUse = lazy.Regexp(`\{\{[\w.]+\}\}`)

func (im *importer) withConstants(s string) string {
	return constantUse().ReplaceAllStringFunc(s, func(use string) string {
		if value, defined := im.constants[strings.Trim(use, "{}")]; defined {
			return value
		}
		return use
	})
}

func (im *importer) readLanguages() {
	codes := im.metadata.words("languages")
	if len(codes) == 0 || slices.Contains(codes, "all") {
		return
	}
	for _, code := range codes {
		if l := im.findLanguage(code); l == nil {
			im.leaveOut("problem.yaml", "the language %s, which the judge lacks", code)
		} else if !slices.Contains(im.spec.Languages, l.ID) {
			im.spec.Languages = append(im.spec.Languages, l.ID)
		}
	}
	if len(im.spec.Languages) == 0 {
		im.metadata.refuse("languages", "the judge has none of %s", strings.Join(codes, ", "))
	}
}

// readLimits falls back on what the format calls the typical system defaults.
func (im *importer) readLimits() {
	im.limits = im.metadata.section("limits")
	output := 8.0
	for _, file := range im.walk("data") {
		if path.Ext(file) == ".ans" {
			output = max(output, math.Ceil(2*float64(im.files[file].size)/(1<<20)))
		}
	}
	im.spec.Limits = specLimits{
		Memory: text.Number(im.limits.positive("memory", 2048)) + "MiB",
		Output: text.Number(im.limits.positive("output", output)) + "MiB",
		Source: text.Number(im.limits.positive("code", 128)) + "KiB",
	}
	im.readTiming()
}
