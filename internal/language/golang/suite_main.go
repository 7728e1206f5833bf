package golang

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/doc"
	"slices"
	"strings"
	"text/template"
	"unicode"
	"unicode/utf8"

	"github.com/judge/judge/internal/language"
)

// testPackage is what the generated main needs to know of a folder of tests.
type testPackage struct {
	Folder, Prefix, ImportPath string
	Imports                    []testImport
	Tests, FuzzTests, Examples []testFunction
	// Main is the instructor's TestMain, or "".
	Main string
}

type testImport struct{ Name, Path string }

type testFunction struct {
	// Name is the function's own, and Code the way to refer to it.
	Name, Code  string
	Output      string
	IsUnordered bool
}

// mainTemplate does for each package what the main of go test does, but that it lists no benchmarks.
const mainTemplate = `package main

import (
	driver "judge_suite"
	"os"
	"testing"
	"testing/internal/testdeps"
{{range .}}{{range .Imports}}
	{{.Name}} {{printf "%q" .Path}}
{{end}}{{end}}
)

var status int

func main() {
	driver.Main([]driver.Package{ {{range .}}{
		Folder: {{printf "%q" .Folder}},
		Prefix: {{printf "%q" .Prefix}},
		HasMain: {{ne .Main ""}},
		Tests: map[string]any{
			{{range .Tests}}"{{.Name}}": {{.Code}},
			{{end}}{{range .FuzzTests}}"{{.Name}}": {{.Code}},
			{{end}}
		},
		Start: func() (any, func()) {
			testdeps.ImportPath = {{printf "%q" .ImportPath}}
			tests := []testing.InternalTest{
				{{range .Tests}}{"{{.Name}}", {{.Code}}},
				{{end}}
			}
			fuzzTests := []testing.InternalFuzzTarget{
				{{range .FuzzTests}}{"{{.Name}}", {{.Code}}},
				{{end}}
			}
			examples := []testing.InternalExample{
				{{range .Examples}}{{$output := printf "%q" .Output}}
				{"{{.Name}}", driver.Example("{{.Name}}", {{$output}}, {{.Code}}), {{$output}}, {{.IsUnordered}}},
				{{end}}
			}
			m := testing.MainStart(testdeps.TestDeps{}, tests, nil, fuzzTests, examples)
			return m, func() { {{with .Main}}{{.}}(m){{else}}status |= m.Run(){{end}} }
		},
	}, {{end}} })
	os.Exit(status)
}
`

// generateTestMain writes the program that runs the tests.
func generateTestMain(packages []testPackage) ([]byte, error) {
	var code bytes.Buffer
	err := template.Must(template.New("main").Parse(mainTemplate)).Execute(&code, packages)
	return code.Bytes(), err
}

// findTests lists the tests of a folder, in the order of go test. It looks only in the suite's files.
func (o *buildOrder) findTests(dir string) (testPackage, error) {
	s := o.source
	found := testPackage{Folder: dir, ImportPath: o.packageIn(dir).importPath}
	if len(s.testDirs) > 1 && dir != "." {
		found.Prefix = dir + "."
	}
	for _, u := range []unit{o.packageIn(dir), o.externalTestsIn(dir)} {
		if len(u.files) == 0 {
			continue
		}
		if err := o.add(u); err != nil {
			return found, err
		}
		name := fmt.Sprintf("tests%d_%d", slices.Index(s.testDirs, dir), len(found.Imports))
		before := found.count()
		for _, file := range u.files {
			if !s.isSupplied(file) || !isTestFile(file.File) {
				continue
			}
			if err := s.addTests(&found, name, file.syntax); err != nil {
				return found, err
			}
		}
		if found.count() == before {
			name = "_"
		}
		found.Imports = append(found.Imports, testImport{name, u.importPath})
	}
	return found, nil
}

func (p *testPackage) functions() []testFunction {
	return slices.Concat(p.Tests, p.FuzzTests, p.Examples)
}

// count returns the number of functions that the main refers to.
func (p *testPackage) count() int {
	if p.Main != "" {
		return len(p.functions()) + 1
	}
	return len(p.functions())
}

// addTests adds the tests of a file, whose package is imported under some name.
func (s *suiteSource) addTests(p *testPackage, imported string, file *ast.File) error {
	for _, declaration := range file.Decls {
		d, isFunction := declaration.(*ast.FuncDecl)
		if !isFunction || d.Recv != nil {
			continue
		}
		f := testFunction{Name: d.Name.Name, Code: imported + "." + d.Name.Name}
		where := s.positions.Position(d.Pos())
		isMain := f.Name == "TestMain" && takesOnly(d, "M")
		isTest := hasTestName(f.Name, "Test")
		isFuzzTest := hasTestName(f.Name, "Fuzz")
		hasSameName := func(other testFunction) bool { return other.Name == f.Name }
		switch {
		case isMain && p.Main != "":
			return language.Reject("%s: there is a TestMain already", where)
		case isMain:
			p.Main = f.Code
		case (isTest || isFuzzTest) && slices.ContainsFunc(p.functions(), hasSameName):
			return language.Reject("%s: there is a %s already, and each test needs a name of its own", where, f.Name)
		case isTest && takesOnly(d, "T"):
			p.Tests = append(p.Tests, f)
		case isFuzzTest && takesOnly(d, "F"):
			p.FuzzTests = append(p.FuzzTests, f)
		case isTest:
			return language.Reject("%s: a test must be declared as func %s(t *testing.T)", where, f.Name)
		case isFuzzTest:
			return language.Reject("%s: a fuzz test must be declared as func %s(f *testing.F)", where, f.Name)
		}
	}
	examples := doc.Examples(file)
	slices.SortFunc(examples, func(a, b *doc.Example) int { return a.Order - b.Order })
	for _, e := range examples {
		// An example without an output comment is compiled, and not run.
		if e.Output != "" || e.EmptyOutput {
			name := "Example" + e.Name
			p.Examples = append(p.Examples, testFunction{name, imported + "." + name, e.Output, e.Unordered})
		}
	}
	return nil
}

// hasTestName reports whether a name has a prefix as a word of its own: TestAdd does, and Testify does not.
func hasTestName(name, prefix string) bool {
	rest, found := strings.CutPrefix(name, prefix)
	next, _ := utf8.DecodeRuneInString(rest)
	return found && !unicode.IsLower(next)
}

// takesOnly reports whether a function takes one pointer to a type of the testing package, and returns nothing.
func takesOnly(d *ast.FuncDecl, typeName string) bool {
	if d.Type.TypeParams != nil || d.Type.Params.NumFields() != 1 || d.Type.Results.NumFields() != 0 {
		return false
	}
	pointer, isPointer := d.Type.Params.List[0].Type.(*ast.StarExpr)
	if !isPointer {
		return false
	}
	switch pointee := pointer.X.(type) {
	case *ast.SelectorExpr:
		return pointee.Sel.Name == typeName
	case *ast.Ident:
		return pointee.Name == typeName
	}
	return false
}
