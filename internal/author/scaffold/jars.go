package scaffold

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
)

var (
	// javaImport gives the package of an import, which is its parts in lower case.
	javaImport  = lazy.Regexp(`(?m)^\s*import\s+(?:static\s+)?((?:[a-z]\w*\.)+)[A-Z*]`)
	javaPackage = lazy.Regexp(`(?m)^\s*package\s+([\w.]+)`)
	// javaProvided matches the packages of the JDK, and of the libraries that the runner finds by itself.
	javaProvided = lazy.Regexp(
		`^(javax?|jdk|sun|com\.sun|junit|org\.(junit|hamcrest|assertj|opentest4j|apiguardian|w3c|xml))\b`)
)

// takeJars moves the jars in the reference's folder to the suite, since those of a submission are not used.
func (s *suite) takeJars() {
	for _, file := range s.reference.files {
		file.name = "lib/" + path.Base(file.name)
		if file.isJar() && !hasOrigin(s.files, file.origin) && !hasName(s.files, file.name) {
			s.files = append(s.files, file)
		}
	}
}

// packagesIn returns the Java packages that a source file or a jar has classes of.
func packagesIn(file source) (packages []string) {
	if !file.isJar() {
		for _, m := range javaPackage().FindAllStringSubmatch(file.code, 1) {
			packages = append(packages, m[1])
		}
		return packages
	}
	jar, err := zip.NewReader(bytes.NewReader(file.data), int64(len(file.data)))
	if err != nil {
		return nil
	}
	for _, entry := range jar.File {
		packages = append(packages, strings.ReplaceAll(path.Dir(entry.Name), "/", "."))
	}
	return slices.Compact(packages)
}

// missingJars warns of the packages that Java files import, and that none of the files has.
func (s *suite) missingJars() (warnings []string) {
	all := slices.Concat(s.files, s.reference.files, s.starter.files)
	var known []string
	for _, file := range all {
		known = append(known, packagesIn(file)...)
	}
	for _, file := range all {
		var missing []string
		for _, m := range javaImport().FindAllStringSubmatch(javaComment().ReplaceAllString(file.code, ""), -1) {
			name := strings.TrimSuffix(m[1], ".")
			if !javaProvided().MatchString(name) && !slices.Contains(known, name) {
				missing = append(missing, name)
				known = append(known, name)
			}
		}
		if len(missing) > 0 {
			warnings = append(warnings, fmt.Sprintf("%s imports from %s, which none of the files has. "+
				"If that is a library, copy its jar to suites/%s/lib/.", file.name, strings.Join(missing,
				" and "), s.id))
		}
	}
	return warnings
}
