package golang

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/lazy"
)

// unnamedModule is the path of a module that nothing imports by name.
const unnamedModule = "solution"

// versionWithoutGoLine is what the go command takes a module to be written for, if that does not say.
const versionWithoutGoLine = "go1.16"

// findModule sets the module's path and language version, from the suite's go.mod or else from its imports.
func (s *suiteSource) findModule(suiteFiles []language.File, isStandard func(string) bool) {
	isCandidate := func(f language.File) bool {
		return isGoMod(f) && !isVendored(f.Name) && !isPassedOver(path.Dir(f.Name))
	}
	goMods := slices.DeleteFunc(slices.Clone(suiteFiles), func(f language.File) bool { return !isCandidate(f) })
	declared := ""
	if len(goMods) > 0 {
		outermost := slices.MinFunc(goMods, func(a, b language.File) int { return len(a.Name) - len(b.Name) })
		s.moduleDir = path.Dir(outermost.Name)
		s.goVersion = versionWithoutGoLine
		if m := goLine().FindSubmatch(outermost.Data); m != nil {
			s.goVersion = "go" + string(m[1])
		}
		if m := moduleLine().FindSubmatch(outermost.Data); m != nil {
			declared = string(m[1])
		}
	}
	for _, file := range suiteFiles {
		if file.Name == path.Join(s.moduleDir, "vendor/modules.txt") {
			s.vendorVersions = readVendorVersions(file.Data)
		}
	}
	s.module = cmp.Or(declared, s.inferModule(isStandard), s.module, unnamedModule)
}

// suiteImports returns what the suite's own files import.
func (s *suiteSource) suiteImports() (paths []string) {
	for dir := range s.packages {
		if isVendored(dir) {
			continue
		}
		paths = append(paths, importsOf(s.suiteFilesIn(dir))...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func importsOf(files []sourceFile) (paths []string) {
	for _, file := range files {
		for _, spec := range file.syntax.Imports {
			paths = append(paths, importPathOf(spec))
		}
	}
	return paths
}

// inferModule works out the module's path from what the suite imports, or returns "". The student's folders are the
// last clue, so that they cannot take the place of the suite's.
func (s *suiteSource) inferModule(isStandard func(string) bool) string {
	imports := slices.DeleteFunc(s.suiteImports(), func(importPath string) bool {
		return isStandard(importPath) || s.packages[s.vendorDir(importPath)] != nil
	})
	if len(imports) == 0 {
		return ""
	}
	dirs := slices.Sorted(maps.Keys(s.packages))
	suiteDirs := slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return len(s.suiteFilesIn(dir)) == 0 })
	if module := moduleAbove(imports, suiteDirs); module != "" {
		return module
	}
	// Tests that stand outside the package at the top import that by the module's own path.
	isTopImported := len(s.packages["."]) > 0 && (len(s.external["."]) > 0 || !slices.Contains(s.testDirs, "."))
	if !isTopImported {
		return moduleAbove(imports, dirs)
	}
	for _, importPath := range imports {
		if path.Base(importPath) == s.packageName(".") {
			return importPath
		}
	}
	shortest := slices.MinFunc(imports, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	return cmp.Or(moduleAbove(imports, dirs), shortest)
}

// moduleAbove returns the shortest module path under which one of the imports names one of the folders, or "".
func moduleAbove(imports, dirs []string) (shortest string) {
	for _, importPath := range imports {
		for _, dir := range dirs {
			module, found := strings.CutSuffix(importPath, "/"+dir)
			if found && (shortest == "" || len(module) < len(shortest)) {
				shortest = module
			}
		}
	}
	return shortest
}

func (s *suiteSource) vendorDir(importPath string) string {
	return path.Join(s.moduleDir, "vendor", importPath)
}

var vendoredModule = lazy.Regexp(`(?m)^# (\S+) .*\n(?:## .*\bgo (1\.\d+))?`)

// readVendorVersions returns the language version of each module in a vendor/modules.txt.
func readVendorVersions(data []byte) map[string]string {
	versions := map[string]string{}
	for _, m := range vendoredModule().FindAllStringSubmatch(string(data), -1) {
		if m[2] != "" {
			versions[m[1]] = "go" + m[2]
		} else if versions[m[1]] == "" {
			versions[m[1]] = versionWithoutGoLine
		}
	}
	return versions
}

// vendorVersion returns the language version of a vendored package, or "" if that is not known.
func (s *suiteSource) vendorVersion(importPath string) string {
	for module := importPath; module != "."; module = path.Dir(module) {
		if found := s.vendorVersions[module]; found != "" {
			return found
		}
	}
	return ""
}

var changedSetting = lazy.Regexp(`Name: "(\w+)".* Changed: (\d+), Old: "(\w*)"`)

// olderBehaviour returns the GODEBUG settings that the go command builds into a program with an older go line.
// With them, for one, rand.Seed still seeds.
func (t *toolchain) olderBehaviour(goVersion string) string {
	if goVersion == "" {
		return ""
	}
	// There is no such table before Go 1.21, and nothing to bring back.
	table, _ := os.ReadFile(filepath.Join(t.root, "src", "internal", "godebugs", "table.go"))
	const oldestRestored = 20
	var settings []string
	for _, m := range changedSetting().FindAllStringSubmatch(string(table), -1) {
		changedIn, _ := strconv.Atoi(m[2])
		if max(minorOf(goVersion), oldestRestored) < changedIn {
			settings = append(settings, fmt.Sprintf("%s=%s", m[1], m[3]))
		}
	}
	return strings.Join(settings, ",")
}
