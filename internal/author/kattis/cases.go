package kattis

import (
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/problem/output"
)

// groupConfig returns the configuration in a folder under data/, or nil.
func (im *importer) groupConfig(name string) *config {
	c, known := im.groupConfigs[name]
	if known {
		return c
	}
	current := path.Join("data", name, "test_group.yaml")
	former := path.Join("data", name, "testdata.yaml")
	switch {
	case im.isFile(current) && im.isFile(former):
		im.refuse(current, "testdata.yaml is there too; remove one of them")
	case im.isFile(current) && im.legacy:
		im.refuse(current, "the legacy format has no such file; is problem_format_version missing from problem.yaml?")
	case im.isFile(current):
		c = im.readConfig(current)
	default:
		c = im.readConfig(former)
		if len(c.keys()) > 0 && !im.legacy && im.report.Format != draftFormat {
			im.warn(former, "read as test_group.yaml, which is its name in %s", im.report.Format)
		}
	}
	if c.has("static_validation_score") {
		c.refuse("static_validation_score", "static validators are not supported")
	}
	im.groupConfigs[name] = c
	return c
}

func (im *importer) configsFrom(folder string) chain {
	if folder == "." {
		return chain{im.groupConfig(folder)}
	}
	return append(chain{im.groupConfig(folder)}, im.configsFrom(path.Dir(folder))...)
}

// caseNames lists the cases under a folder in the format's order.
func (im *importer) caseNames(folder string) (names []string) {
	type part struct {
		key   string
		names []string
	}
	var parts []part
	for _, file := range im.list("data/" + folder) {
		name := strings.TrimPrefix(file, "data/")
		switch {
		case im.isFile(file) && path.Ext(file) == ".in":
			parts = append(parts, part{stem(name), []string{stem(name)}})
		case im.isFile(file) || path.Ext(file) == ".files" && !im.legacy:
		case im.legacy || im.groupConfig(name) != nil:
			parts = append(parts, part{name, im.caseNames(name)})
		default: // a folder that is no group is only a part of its cases' names
			parts = append(parts, part{name + "/", im.caseNames(name)})
		}
	}
	slices.SortStableFunc(parts, func(a, b part) int { return strings.Compare(a.key, b.key) })
	for _, p := range parts {
		names = append(names, p.names...)
	}
	return names
}

func (im *importer) readCases() {
	samples := im.caseNames("sample")
	secret := im.caseNames("secret")
	if len(samples)+len(secret) == 0 {
		im.refuse("data", "the package has no test case")
	} else if len(secret) == 0 {
		im.warn("data/secret", "the package has no secret test case, so the samples alone decide: "+
			"a wrong submission that passes them gets all the points")
	}
	for _, name := range append(samples, secret...) {
		c := im.readCase(name)
		im.cases = append(im.cases, c)
		// The judge runs its samples first, so after a hidden one the order allows no more.
		if isWithin(name, "sample") && len(im.spec.Hidden) == 0 && !im.hasOwnDisplay(name) {
			im.spec.Samples = append(im.spec.Samples, c)
		} else {
			im.spec.Hidden = append(im.spec.Hidden, c)
		}
	}
}

// hasOwnDisplay reports whether students must see something other than a sample's .in and .ans.
func (im *importer) hasOwnDisplay(name string) bool {
	base := "data/" + name
	hasStatementFile := im.isFile(base+".in.statement") || im.isFile(base+".ans.statement")
	hasShownOutput := im.spec.Checker != nil && im.isFile(base+".out")
	return im.interactive || !im.legacy && (hasStatementFile || hasShownOutput)
}

func (im *importer) readCase(name string) *testCase {
	base := "data/" + name
	c := &testCase{Name: name, Input: im.copyData(base + ".in")}
	if im.isFile(base + ".ans") {
		c.Output = im.copyData(base + ".ans")
	} else if !im.interactive {
		im.refuse(base+".in", "this input has no answer: %s.ans is missing", path.Base(name))
	}
	var own *config
	if !im.legacy {
		if !slices.Contains([]string{"test_group", "testdata"}, path.Base(name)) {
			own = im.readConfig(base + ".yaml")
		}
		for _, file := range im.walk(base + ".files") {
			c.Files = put(c.Files, strings.TrimPrefix(file, base+".files/"), im.copyData(file))
		}
		if len(c.Files) > 0 && len(im.spec.Validators) > 0 {
			im.warn(base+".files", "submissions get these files, but input validators do not")
		}
	}
	c.Feedback = own.text("hint")
	if c.Feedback == "" && im.isFile(base+".hint") {
		c.Feedback = strings.TrimSpace(im.readText(base + ".hint"))
	}
	configs := append(chain{own}, im.configsFrom(path.Dir(name))...)
	c.Argv = configs.words("args")
	c.CheckerArgs = slices.Concat(im.metadata.words("validator_flags"), outputArgs(configs))
	if _, err := output.ParseICPC(c.CheckerArgs); err != nil && im.spec.Compare != "" {
		im.refuse(base+".in", "the default output validator cannot take this case's arguments: %v", err)
	}
	c.ValidatorArgs = im.inputArgs(configs, c.Argv)
	return c
}

func outputArgs(configs chain) []string {
	c, key := configs.find("output_validator_args", "output_validator_flags")
	if c.kind(key) != yaml.MappingNode {
		return c.words(key)
	}
	var named struct{ Name, Flags string }
	c.decode(key, "a name and flags", &named)
	if named.Name == "" {
		c.refuse(key, "expected arguments, or a name and flags")
	}
	return strings.Fields(named.Flags)
}

// inputArgs returns a list for each input validator, or nothing if all would be empty.
func (im *importer) inputArgs(configs chain, argv []string) (lists [][]string) {
	c, key := configs.find("input_validator_args", "input_validator_flags")
	var byName *config
	if c.kind(key) == yaml.MappingNode {
		byName = &config{im: im, file: c.file, prefix: key + ".", asked: map[string]bool{}}
		c.decode(key, "a mapping", &byName.values)
	}
	for _, name := range im.validatorNames {
		var args []string
		switch {
		case byName == nil:
			args = c.words(key)
		case byName.has("flags") && (byName.text("name") == name || byName.text("name") == stem(name)):
			args = byName.words("flags")
		case byName.has(name):
			args = byName.words(name)
		default:
			args = byName.words(stem(name))
		}
		lists = append(lists, slices.Concat(args, argv))
	}
	if len(slices.Concat(lists...)) == 0 {
		return nil
	}
	return lists
}
