package kattis

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// unusedReasons goes by a file's suffix, or by the folder that it is in.
var unusedReasons = map[string]string{
	".out":                "a .out file is not an answer",
	".ans":                "this answer has no input",
	".desc":               "the judge keeps no descriptions of cases",
	"attachments":         "the judge has no attachments; hand them out yourself",
	"statement":           "no statement that was imported shows it",
	"problem_statement":   "no statement that was imported shows it",
	"data/invalid_input":  "tests of the validators are not run",
	"data/invalid_output": "tests of the validators are not run",
	"data/valid_output":   "tests of the validators are not run",
}

// reportUnused reports every file and every key that nothing has asked for.
func (im *importer) reportUnused() {
	im.reportUnusedFiles(".")
	for _, name := range im.ignored {
		im.leaveOut(name, "the format ignores this name")
	}
	var files []string
	unasked := map[string][]string{}
	for _, c := range im.configs {
		for _, key := range c.keys() {
			if !c.asked[key] {
				files = append(files, c.file)
				unasked[c.file] = append(unasked[c.file], c.prefix+key)
			}
		}
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		im.leaveOut(file, "the judge has no use for %s", strings.Join(unasked[file], ", "))
	}
}

func (im *importer) reportUnusedFiles(name string) {
	if slices.ContainsFunc(im.walk(name), func(file string) bool { return im.accounted[file] }) {
		for _, child := range im.list(name) {
			im.reportUnusedFiles(child)
		}
		return
	}
	reason := cmp.Or(unusedReasons[name], unusedReasons[path.Dir(name)], unusedReasons[path.Ext(name)])
	im.leaveOut(name, "%s", cmp.Or(reason, "the judge has no use for it"))
}
