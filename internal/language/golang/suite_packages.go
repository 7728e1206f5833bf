package golang

import (
	"fmt"
	"go/ast"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
)

// unit is a package to compile.
type unit struct {
	dir, importPath, goVersion string
	files                      []sourceFile
}

// buildOrder lists the packages that a build needs, each after those that it imports.
type buildOrder struct {
	source     *suiteSource
	isStandard func(string) bool
	units      []unit
	// standard has the standard packages that they import.
	standard []string
	// isDone has an entry for each import path that has been reached, and is false while its imports are followed.
	isDone map[string]bool
}

// packageIn returns a folder's package, with the tests that are inside it.
func (o *buildOrder) packageIn(dir string) unit {
	s := o.source
	u := unit{dir: dir, goVersion: s.goVersion, files: slices.Clone(s.packages[dir])}
	// This is the order in which the go command gives files to the compiler, and so that of their init functions.
	slices.SortStableFunc(u.files, func(a, b sourceFile) int { return strings.Compare(sortKey(a), sortKey(b)) })
	if vendored, found := strings.CutPrefix(dir, s.vendorDir("")+"/"); found {
		u.importPath = vendored
		u.goVersion = s.vendorVersion(vendored)
		return u
	}
	u.importPath = path.Join(s.module, strings.TrimPrefix(dir+"/", s.moduleDir+"/"))
	if u.importPath == "main" || u.importPath == suiteDriverPath || o.isStandard(u.importPath) {
		// Nothing can import it by that path.
		u.importPath = path.Join(unnamedModule, u.importPath)
	}
	return u
}

func sortKey(f sourceFile) string {
	if isTestFile(f.File) {
		return "2" + f.Name
	}
	return "1" + f.Name
}

// externalTestsIn returns the package of a folder's tests that stand outside the package that they test.
func (o *buildOrder) externalTestsIn(dir string) unit {
	u := o.packageIn(dir)
	u.importPath += "_test"
	u.files = slices.Clone(o.source.external[dir])
	slices.SortFunc(u.files, func(a, b sourceFile) int { return strings.Compare(a.Name, b.Name) })
	return u
}

// add puts a package into the order, after all that it imports.
func (o *buildOrder) add(u unit) error {
	if _, isReached := o.isDone[u.importPath]; isReached || len(u.files) == 0 {
		return nil
	}
	if len(u.importPath) > maxImportPath || !fs.ValidPath(u.importPath) || u.importPath == "." {
		return language.Reject("%q cannot be the path of a package.", u.importPath)
	}
	o.isDone[u.importPath] = false
	for _, file := range u.files {
		for _, spec := range file.syntax.Imports {
			if err := o.follow(file, spec); err != nil {
				return err
			}
		}
	}
	o.isDone[u.importPath] = true
	o.units = append(o.units, u)
	return nil
}

func (o *buildOrder) follow(file sourceFile, spec *ast.ImportSpec) error {
	s := o.source
	importPath := importPathOf(spec)
	if o.isStandard(importPath) {
		o.standard = append(o.standard, importPath)
		return nil
	}
	dir, isLocal := s.localDir(importPath)
	if !isLocal {
		dir = s.vendorDir(importPath)
	}
	where := s.positions.Position(spec.Pos())
	imported := o.packageIn(dir)
	if len(imported.files) == 0 || imported.importPath != importPath {
		return language.Reject("%s: cannot import %q: %s", where, importPath, s.whyMissing(file, importPath))
	}
	if isDone, isReached := o.isDone[importPath]; isReached && !isDone {
		return language.Reject("%s: import cycle through %q", where, importPath)
	}
	return o.add(imported)
}

func (s *suiteSource) whyMissing(importer sourceFile, importPath string) string {
	rest, isInModule := strings.CutPrefix(importPath+"/", s.module+"/")
	switch {
	case isInModule && path.Join(s.moduleDir, rest) == ".":
		return "the submission has no Go file in its top folder"
	case isInModule:
		return "the submission has no Go file in the folder " + path.Join(s.moduleDir, rest)
	case s.isSupplied(importer):
		return "it is in neither the standard library, the submission nor the suite. The judge downloads nothing: " +
			"to use another module, run go mod vendor, and have go.mod and vendor/ among the suite's files."
	case s.module == unnamedModule:
		return "only the standard library and the submission's own packages are there"
	}
	return fmt.Sprintf("only the standard library and the packages of the module %s are there", s.module)
}
