package kattis

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
	"gopkg.in/yaml.v3"
)

var (
	statementName = lazy.Regexp(`^problem(?:\.([a-z]{2,3}(?:-[A-Za-z]{2})?))?\.(md|tex|pdf)$`)
	sampleMarks   = strings.NewReplacer("{{nextsample}}", "", "{{remainingsamples}}", "")
)

func (im *importer) readStatements() {
	files := map[string]string{}
	for _, suffix := range []string{"pdf", "tex", "md"} { // the best comes last
		for _, file := range im.list("problem_statement", "statement") {
			if m := statementName().FindStringSubmatch(path.Base(file)); m != nil && m[2] == suffix && im.isFile(file) {
				files[cmp.Or(m[1], "en")] = file
			}
		}
	}
	first := "en"
	if len(files) == 0 {
		im.warn("problem.yaml", "the package has no statement")
		files[first] = ""
	} else if files[first] == "" {
		first = slices.Min(slices.Collect(maps.Keys(files)))
	}
	names := map[string]string{}
	if im.metadata.kind("name") == yaml.MappingNode {
		im.metadata.decode("name", "a name for each language", &names)
	} else {
		names[first] = cmp.Or(im.metadata.text("name"), im.domjudge.text("name"))
	}
	samples := im.showSamples()
	for _, code := range slices.Sorted(maps.Keys(files)) {
		title, body := im.readStatement(files[code])
		body = im.copyImages(files[code], body)
		t := translation{cmp.Or(names[code], title), strings.TrimLeft(strings.TrimSpace(body)+"\n"+samples, "\n")}
		if code == first {
			im.spec.Title = cmp.Or(t.Title, im.ID)
			im.spec.Statement = t.Statement
		} else {
			im.spec.Translations = put(im.spec.Translations, code, t)
		}
	}
}

func (im *importer) readStatement(file string) (title, body string) {
	switch path.Ext(file) {
	case ".md":
		return "", sampleMarks.Replace(im.withConstants(im.readText(file)))
	case ".pdf":
		im.warn(file, "a PDF is not converted; the statement only points to it")
		return "", "The statement is in `" + im.copyData(file).File + "`."
	case ".tex":
		d := convertLaTeX(im.withConstants(im.readText(file)), im.constants)
		if len(d.unknown) > 0 {
			im.warn(file, "this LaTeX was not converted: %s", strings.Join(d.unknown, " "))
		}
		return d.title, d.body
	}
	return "", ""
}

// showSamples writes out the samples that are judged as hidden cases.
func (im *importer) showSamples() string {
	var shown strings.Builder
	block := func(heading string, n int, files ...string) {
		file := files[slices.IndexFunc(files, im.isFile)]
		contents := strings.TrimSuffix(im.readText(file), "\n")
		fence := "```"
		for strings.Contains(contents, fence) {
			fence += "`"
		}
		fmt.Fprintf(&shown, "\n## Sample %s %d\n\n%s\n%s\n%[3]s\n", heading, n, fence, contents)
	}
	if im.interactive {
		isOther := func(file string) bool { return path.Ext(file) != ".interaction" }
		files := slices.DeleteFunc(im.walk("data/sample"), isOther)
		for i, file := range files {
			block("interaction", i+1, file)
		}
		if len(files) > 0 {
			shown.WriteString("\nYour program reads the lines marked `<` and writes those marked `>`.\n")
		}
		return shown.String()
	}
	for i, c := range im.spec.Hidden {
		if isWithin(c.Name, "sample") {
			base := "data/" + c.Name
			n := len(im.spec.Samples) + i + 1
			block("input", n, base+".in.statement", base+".in")
			block("output", n, base+".ans.statement", base+".out", base+".ans")
		}
	}
	return shown.String()
}
