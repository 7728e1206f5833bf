package java

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

// systemJars is where Debian and Ubuntu install jars.
const systemJars = "/usr/share/java"

// library is something that tests are written with. It comes from the course's jars, or else from the system's.
type library struct {
	name string
	// mention matches source that needs it.
	mention func() *regexp.Regexp
	// classes must all be in the course's jars, for those to count as having it.
	classes []string
	// jars are its files in systemJars, and debian is the package that installs them.
	jars   []string
	debian string
	// download names what a course can supply in place of that package.
	download string
}

// junit4Mention matches org.junit.Test, org.junit.* and the like, but not JUnit 5's packages.
const junit4Mention = `\borg\.junit\.([A-Z*]|rules\b|runners?\b|experimental\b)|\bjunit\.framework\.`

var (
	junit4 = &library{
		name: "JUnit 4", mention: lazy.Regexp(junit4Mention),
		classes: []string{"org/junit/Test.class", "org/junit/ClassRule.class"},
		jars:    []string{"junit4"}, debian: "junit4", download: "the jars of junit and hamcrest-core",
	}
	junit5 = &library{
		name: "JUnit 5", mention: lazy.Regexp(`\borg\.junit\.jupiter\.`),
		classes: []string{
			"org/junit/jupiter/api/extension/InvocationInterceptor.class", // since 5.5
			"org/junit/jupiter/engine/JupiterTestEngine.class", "org/junit/platform/launcher/Launcher.class",
			"org/junit/platform/engine/TestEngine.class", "org/junit/platform/commons/JUnitException.class",
			"org/opentest4j/TestAbortedException.class",
		},
		jars: []string{
			"junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params", "junit-platform-commons",
			"junit-platform-engine", "junit-platform-launcher", "opentest4j", "apiguardian-api", "univocity-parsers",
		},
		debian: "junit5", download: "the jar of junit-platform-console-standalone (1.5 or later)",
	}
	hamcrest = &library{
		name: "Hamcrest", mention: lazy.Regexp(`\borg\.hamcrest\.`),
		classes: []string{"org/hamcrest/Matcher.class"},
		jars:    []string{"hamcrest"}, debian: "libhamcrest-java", download: "the jar of hamcrest",
	}
	assertJ = &library{
		name: "AssertJ", mention: lazy.Regexp(`\borg\.assertj\.core\.`),
		classes: []string{"org/assertj/core/api/Assertions.class"},
		jars:    []string{"assertj-core"}, debian: "libassertj-core-java", download: "the jar of assertj-core",
	}
)

// suppliedBy returns the course's jars that make up a library, or nil if they have only a part of it, or none.
func (l *library) suppliedBy(jars []jar) (found []jar) {
	for _, class := range l.classes {
		i := slices.IndexFunc(jars, func(j jar) bool { return j.entries[class] })
		if i < 0 {
			return nil
		}
		found = append(found, jars[i])
	}
	return found
}

// installed returns the paths of a library's jars on this machine, or nil if one is missing.
func (l *library) installed() (paths []string) {
	for _, name := range l.jars {
		path, err := filepath.EvalSymlinks(filepath.Join(systemJars, name+".jar"))
		if err != nil {
			return nil
		}
		paths = append(paths, path)
	}
	return paths
}

func (l *library) missing() error {
	return &language.MissingError{
		Language: l.name,
		Advice: fmt.Sprintf(`on Debian or Ubuntu, run "apt install %s"; or put %s in the course, `+
			"and list that under modules", l.debian, l.download),
	}
}

// testKit is the libraries that one suite is compiled and run with.
type testKit struct {
	libraries []*library
	// installed has the jars of those that come from the system, and supplied all the course's.
	installed []string
	supplied  []jar
}

// findKit takes a suite's files and the problem's modules.
func findKit(files []language.File) (testKit, error) {
	supplied, err := openJars(files)
	if err != nil {
		return testKit{}, err
	}
	kit := testKit{supplied: supplied, libraries: neededLibraries(files, supplied)}
	for _, l := range kit.libraries {
		if l.suppliedBy(supplied) != nil {
			continue
		}
		paths := l.installed()
		if paths == nil {
			return testKit{}, l.missing()
		}
		kit.installed = append(kit.installed, paths...)
	}
	return kit, nil
}

func neededLibraries(files []language.File, supplied []jar) (needed []*library) {
	isMentioned := func(l *library) bool {
		return slices.ContainsFunc(files,
			func(f language.File) bool { return isSource(f) && l.mention().Match(f.Data) })
	}
	// Tests that name no JUnit may inherit all of it from a class in a jar.
	namesNone := !isMentioned(junit4) && !isMentioned(junit5)
	for _, l := range []*library{junit4, junit5} {
		isThere := l.suppliedBy(supplied) != nil || l.installed() != nil
		if isMentioned(l) || namesNone && isThere {
			needed = append(needed, l)
		}
	}
	if needed == nil {
		needed = append(needed, junit5)
	}
	if isMentioned(hamcrest) || slices.Contains(needed, junit4) {
		needed = append(needed, hamcrest)
	}
	if isMentioned(assertJ) {
		needed = append(needed, assertJ)
	}
	return needed
}

// Equipment names the test libraries of a problem's suites, each with its version or the course's jar.
func (j *jdk) Equipment(_ context.Context, p *problem.Problem) (names []string, err error) {
	for _, suite := range p.Suites {
		files, err := readJavaFiles(slices.Concat(suite.Files, p.Modules))
		if err != nil {
			return nil, err
		}
		kit, err := findKit(files)
		if err != nil {
			return nil, err
		}
		for _, l := range kit.libraries {
			name := kit.describe(l)
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names, nil
}

// readJavaFiles reads the source files and the jars among a problem's files.
func readJavaFiles(listed []problem.File) (files []language.File, err error) {
	for _, each := range listed {
		file := language.File{Name: each.Name}
		if !isSource(file) && !isJar(file) {
			continue
		}
		file.Data, err = each.Data.Bytes()
		if err != nil {
			return nil, err
		}
		if isSource(file) {
			file.Data = text.Decode(file.Data)
		}
		files = append(files, file)
	}
	return files, nil
}

func (k testKit) describe(l *library) string {
	jars := l.suppliedBy(k.supplied)
	if jars != nil {
		return l.name + " from " + jars[0].Name
	}
	version := installedVersion(l.jars[0])
	if version == "" {
		return l.name
	}
	product, _, _ := strings.Cut(l.name, " ")
	return product + " " + version
}

// installedVersion reads the version from the second name that Debian gives each jar, as in junit4-4.13.2.jar.
func installedVersion(name string) string {
	stem := filepath.Join(systemJars, name)
	plain, err := os.Stat(stem + ".jar")
	if err != nil {
		return ""
	}
	candidates, _ := filepath.Glob(stem + "-[0-9]*.jar") // the pattern is well formed
	for _, candidate := range candidates {
		info, err := os.Stat(candidate)
		if err == nil && os.SameFile(plain, info) {
			return strings.TrimSuffix(strings.TrimPrefix(candidate, stem+"-"), ".jar")
		}
	}
	return ""
}
