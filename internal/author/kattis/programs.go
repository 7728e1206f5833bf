package kattis

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

var (
	python2  = lazy.Regexp(`^#!.*(python|pypy)2`)
	mainFile = lazy.Regexp(`(?i)^(main|__main__)\.`)
	mainBody = lazy.Regexp(`(?m)\b(int|signed|int32_t|void|func|fn)\s+main\s*\(`)

	// python2Code matches a print statement, or the name of a function that Python 3 lacks.
	python2Code = lazy.Regexp(`(?m)^\s*print +(["']|[\w.]+ *($|[(\[,%+*/-]))|^[^#\n]*\b(raw_input|xrange)\b`)
	// python3Code matches the signs of a program that was written for Python 3, or for both.
	python3Code = lazy.Regexp(
		`^#!.*(python|pypy)3|version_info|except( NameError)?:|\b(raw_input|xrange) *=|def (raw_input|xrange)`)
)

// findLanguage takes one of the format's codes, and returns nil if the judge lacks the language.
func (im *importer) findLanguage(code string) *language.Language {
	if code == "python3" {
		code = "python"
	}
	if l, err := language.Find(im.languages, code); err == nil && !l.IsBuilt() {
		return l
	}
	return nil
}

func (im *importer) languageOf(name string) (*language.Language, error) {
	var found []*language.Language
	for _, file := range im.walk(name) {
		l := im.languageOfFile(file)
		switch suffix := path.Ext(file); {
		case suffix == ".py2" || suffix == ".py" && python2().Match(im.peek(file)):
			return nil, errors.New("the judge has no Python 2")
		case suffix == ".ctd" || suffix == ".viva":
			return nil, errors.New("the judge does not run Checktestdata or VIVA")
		case l != nil && !slices.Contains(found, l):
			found = append(found, l)
		}
	}
	switch len(found) {
	case 0:
		return nil, errors.New("the judge lacks its language")
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("it has source in %s", strings.Join(language.IDs(found), " and "))
}

// languageOfFile returns nil if no language has the file's suffix. In the format, a capital .C is C++.
func (im *importer) languageOfFile(file string) *language.Language {
	if path.Ext(file) == ".C" {
		return im.findLanguage("cpp")
	}
	for _, l := range im.languages {
		if l.Owns(file) {
			return l
		}
	}
	return nil
}

// checkPython3 returns an error for a Python program that seems to be in Python 2, as the legacy format allows.
func (im *importer) checkPython3(name string) error {
	for _, file := range im.walk(name) {
		if !im.legacy || path.Ext(file) != ".py" {
			continue
		}
		source := im.peekText(file)
		sign := python2Code().FindString(source)
		if sign != "" && !python3Code().MatchString(source) {
			return fmt.Errorf("the judge has no Python 2, which this seems to be, from %.60q", strings.TrimSpace(sign))
		}
	}
	return nil
}

func (im *importer) hasScripts(name string) bool {
	return im.isFile(name+"/build") || im.isFile(name+"/run")
}

func (im *importer) readValidator(name string) (*program, error) {
	if im.hasScripts(name) {
		return &program{Program: im.copySource(name, im.packagePath(name)), Scripts: true}, nil
	}
	l, err := im.languageOf(name)
	if err != nil {
		return nil, err
	}
	for _, file := range im.walk(name) {
		if file != name && !l.Uses(file) {
			im.warn(file, "this is not %s source, so the validator is built and run without it", l.Name)
		}
	}
	return &program{Program: im.copySource(name, im.packagePath(name)), Language: l.ID}, nil
}

func (im *importer) readOutputValidator() {
	found := im.list("output_validators")
	// The folder is the program, though drafts put the program in a folder within it.
	inner := im.list("output_validator")
	if len(inner) > 1 || im.hasScripts("output_validator") {
		found = append(found, "output_validator")
	} else {
		found = append(found, inner...)
	}
	found = slices.DeleteFunc(found, isReadme)
	switch {
	case len(found) == 0 && (im.customValidator || im.interactive):
		im.refuse("problem.yaml", "this problem needs an output validator, and the package has none")
	case len(found) == 0:
		im.refuseInstalledPrograms()
		im.spec.Compare = "icpc"
	case len(found) > 1:
		im.refuse(strings.Join(found, ", "), "more than one output validator is not supported")
	case im.legacy && !im.customValidator:
		im.refuse(found[0],
			"problem.yaml does not say validation: custom, so it is unclear whether this validator decides")
	default:
		im.useOutputValidator(found[0])
	}
}

func isReadme(name string) bool { return strings.EqualFold(stem(path.Base(name)), "readme") }

func (im *importer) useOutputValidator(name string) {
	validator, err := im.readValidator(name)
	if err != nil {
		im.refuse(name, "the output validator cannot be run: %v", err)
		return
	}
	validator.Time = text.Number(im.limits.positive("validation_time", 60)) + "s"
	validator.Memory = text.Number(im.limits.positive("validation_memory", 2048)) + "MiB"
	if im.interactive {
		im.spec.Interactor = validator
	} else {
		im.spec.Checker = validator
	}
}

func (im *importer) readInputValidators() {
	for _, name := range slices.DeleteFunc(im.list("input_validators", "input_format_validators"), isReadme) {
		if err := im.readInputValidator(name); err != nil {
			im.leaveOut(name, "%v", err)
		}
	}
}

// readInputValidator returns why the validator is left out, if it is.
func (im *importer) readInputValidator(name string) error {
	if err := im.checkPython3(name); err != nil {
		return err
	}
	validator, err := im.readValidator(name)
	if err != nil {
		return err
	}
	im.spec.Validators = append(im.spec.Validators, validator)
	im.validatorNames = append(im.validatorNames, path.Base(name))
	return nil
}

// readIncludes makes modules of included source, and files for the work folder of the rest.
func (im *importer) readIncludes() {
	sources := map[string]string{}
	for _, dir := range im.list("include") {
		users := im.includers(dir)
		if len(users) == 0 {
			im.leaveOut(dir, "it is for none of the judge's languages")
			continue
		}
		for _, file := range im.walk(dir) {
			name := strings.TrimPrefix(file, dir+"/")
			if other, taken := sources[name]; taken && !bytes.Equal(im.peek(file), im.peek(other)) {
				im.refuse(file, "%s has the same name, "+
					"and included files that differ by language are not supported", other)
			}
			sources[name] = file
			if !slices.ContainsFunc(users, func(l *language.Language) bool { return l.Uses(name) }) {
				copied := im.copySource(file, im.packagePath("include/files/"+name))
				im.spec.Files = put(im.spec.Files, name, &fileRef{copied})
				continue
			}
			if mainFile().MatchString(name) || mainBody().Match(im.peek(file)) {
				im.refuse(file, "an included main program is not supported")
			}
			im.spec.Modules = []string{im.packagePath("include/modules")}
			im.copySource(file, path.Join(im.spec.Modules[0], name))
		}
	}
}

// includers returns the languages that get the files of a folder in include/.
func (im *importer) includers(dir string) []*language.Language {
	return slices.DeleteFunc(slices.Clone(im.languages), func(l *language.Language) bool {
		own := ""
		for _, other := range im.list("include") {
			if im.findLanguage(path.Base(other)) == l {
				own = other
			}
		}
		return !im.allows(l) || dir != cmp.Or(own, "include/default")
	})
}

func (im *importer) allows(l *language.Language) bool {
	return len(im.spec.Languages) == 0 || slices.Contains(im.spec.Languages, l.ID)
}

func put[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}
