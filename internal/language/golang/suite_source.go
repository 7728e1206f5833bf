package golang

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/version"
	"io"
	"maps"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/language"
)

// suiteSource is a submission and a suite, laid out as one module. Its packages have the files of both.
type suiteSource struct {
	*source
	// isSuites tells the suite's Go files from those of the student and the modules, by name.
	isSuites map[string]bool
	// external has each folder's files of tests that are in a package of their own, such as wallet_test.
	external map[string][]sourceFile
	// testDirs are the folders that have tests.
	testDirs []string
	// vendorVersions has the go line of each vendored module.
	vendorVersions map[string]string
}

func isTestFile(f language.File) bool { return strings.HasSuffix(f.Name, "_test.go") }

func isGoMod(f language.File) bool { return path.Base(f.Name) == "go.mod" }

// isVendored reports whether a file or folder is within a vendor folder.
func isVendored(name string) bool { return strings.Contains("/"+name+"/", "/vendor/") }

// isPassedOver reports whether the go command looks for no packages in a folder, as with testdata.
func isPassedOver(dir string) bool {
	return dir != "." && slices.ContainsFunc(strings.Split(dir, "/"), func(part string) bool {
		return part == "testdata" || strings.HasPrefix(part, "_") || strings.HasPrefix(part, ".")
	})
}

// parseSuite reads a job's Go files.
func (t *toolchain) parseSuite(job language.SuiteJob) (*suiteSource, error) {
	s, err := t.parseSubmission(job.Job)
	if err != nil {
		return nil, err
	}
	for _, file := range job.SuiteFiles {
		dir := path.Dir(file.Name)
		if isPassedOver(dir) || isVendored(dir) && isTestFile(file) || !t.isBuilt(file) {
			continue
		}
		if err := s.addSuiteFile(file); err != nil {
			return nil, err
		}
	}
	if len(s.testDirs) == 0 {
		return nil, language.Reject("The suite has no file of tests. The name of one ends in _test.go, " +
			"and its //go:build line, if it has one, must need no tags.")
	}
	slices.Sort(s.testDirs)
	s.findModule(job.SuiteFiles, t.library.has)
	s.moveToTests()
	s.dropSuppliedMains(job.Modules)
	return s, nil
}

// parseSubmission reads the student's files and the modules.
func (t *toolchain) parseSubmission(job language.Job) (*suiteSource, error) {
	own := t.ownFiles(job.Files)
	if len(own) == 0 {
		return nil, language.Reject("The submission has no Go file other than tests.")
	}
	s := &suiteSource{
		source:   &source{positions: token.NewFileSet(), packages: map[string][]sourceFile{}, moduleDir: "."},
		isSuites: map[string]bool{}, external: map[string][]sourceFile{},
	}
	isOtherThanSource := func(f language.File) bool { return path.Ext(f.Name) != ".go" || isTestFile(f) }
	for _, file := range slices.Concat(own, slices.DeleteFunc(slices.Clone(job.Modules), isOtherThanSource)) {
		if err := s.addFile(file); err != nil {
			return nil, err
		}
	}
	// The student's go.mod may name the student's own packages, where the suite does not. It does nothing else.
	for _, file := range job.Files {
		if m := moduleLine().FindSubmatch(file.Data); m != nil && file.Name == "go.mod" {
			s.module = string(m[1])
		}
	}
	return s, s.refuseLinknames(own)
}

// ownFiles returns the student's files that are compiled. Build constraints choose among those of a folder, unless
// they leave none: a reference starts with //go:build ignore.
func (t *toolchain) ownFiles(files []language.File) []language.File {
	if len(files) == 1 {
		return files
	}
	files = slices.DeleteFunc(slices.Clone(files), func(f language.File) bool {
		return isGoMod(f) || isTestFile(f) || isVendored(f.Name) || isPassedOver(path.Dir(f.Name))
	})
	hasBuilt := map[string]bool{}
	for _, file := range files {
		if t.isBuilt(file) {
			hasBuilt[path.Dir(file.Name)] = true
		}
	}
	return slices.DeleteFunc(files, func(f language.File) bool { return hasBuilt[path.Dir(f.Name)] && !t.isBuilt(f) })
}

// isBuilt reports whether the go command would compile a file, going by its name and its build constraints.
func (t *toolchain) isBuilt(file language.File) bool {
	if path.Ext(file.Name) != ".go" {
		return false
	}
	target := build.Context{
		GOOS: runtime.GOOS, GOARCH: runtime.GOARCH, Compiler: "gc", ReleaseTags: t.releaseTags(),
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(file.Data)), nil },
	}
	isMatch, err := target.MatchFile(".", path.Base(file.Name))
	// A file that cannot be read this far is left for the compiler to report.
	return isMatch || err != nil
}

func (t *toolchain) releaseTags() (tags []string) {
	if !version.IsValid(t.release) {
		return build.Default.ReleaseTags
	}
	for minor := 1; minor <= minorOf(t.release); minor++ {
		tags = append(tags, "go1."+strconv.Itoa(minor))
	}
	return tags
}

// minorOf returns 21 for go1.21.3, and 0 for what is no version.
func minorOf(release string) int {
	minor, _ := strconv.Atoi(strings.TrimPrefix(version.Lang(release), "go1."))
	return minor
}

// refuseLinknames keeps the submission from naming the driver's variables.
func (s *suiteSource) refuseLinknames(own []language.File) error {
	for _, file := range own {
		if !bytes.Contains(file.Data, []byte("//go:linkname")) {
			continue
		}
		syntax, _ := parser.ParseFile(s.positions, file.Name, file.Data, parser.ParseComments)
		for _, group := range syntax.Comments {
			for _, comment := range group.List {
				if strings.HasPrefix(comment.Text, "//go:linkname") {
					where := s.positions.Position(comment.Pos())
					return language.Reject("%s: //go:linkname cannot be used with a suite of tests", where)
				}
			}
		}
		if s.syntaxError != nil {
			return s.syntaxError // it may have hidden one
		}
	}
	return nil
}

func (s *suiteSource) addSuiteFile(file language.File) error {
	if err := s.addFile(file); err != nil {
		return err
	}
	s.isSuites[file.Name] = true
	if !isTestFile(file) {
		return nil
	}
	dir := path.Dir(file.Name)
	if !slices.Contains(s.testDirs, dir) {
		s.testDirs = append(s.testDirs, dir)
	}
	last := len(s.packages[dir]) - 1
	added := s.packages[dir][last]
	if strings.HasSuffix(added.syntax.Name.Name, "_test") {
		s.external[dir] = append(s.external[dir], added)
		s.packages[dir] = s.packages[dir][:last]
	}
	return nil
}

func (s *suiteSource) isSupplied(f sourceFile) bool { return s.isSuites[f.Name] }

// suiteFilesIn returns the suite's files in a folder, in either of its packages.
func (s *suiteSource) suiteFilesIn(dir string) []sourceFile {
	all := slices.Concat(s.packages[dir], s.external[dir])
	return slices.DeleteFunc(all, func(f sourceFile) bool { return !s.isSupplied(f) })
}

// packageName returns the name that the suite has for a folder's package, or else the name in its first file.
func (s *suiteSource) packageName(dir string) string {
	if files := s.suiteFilesIn(dir); len(files) > 0 {
		return strings.TrimSuffix(files[0].syntax.Name.Name, "_test")
	}
	return s.packages[dir][0].syntax.Name.Name
}

// moveToTests puts a submission that is all in one folder beside the tests, if they could not reach it otherwise.
func (s *suiteSource) moveToTests() {
	own := s.without(s.isSupplied)
	if len(own.packages) != 1 || len(s.testDirs) != 1 {
		return
	}
	home := slices.Collect(maps.Keys(own.packages))[0]
	target := s.testDirs[0]
	importsHome := func(importPath string) bool {
		dir, found := s.localDir(importPath)
		return found && dir == home
	}
	if len(s.suiteFilesIn(home)) > 0 || slices.ContainsFunc(s.suiteImports(), importsHome) {
		return
	}
	s.packages[target] = append(s.packages[target], s.packages[home]...)
	delete(s.packages, home)
}

// dropSuppliedMains lets the student's main stand, where the instructor's files have one too.
func (s *suiteSource) dropSuppliedMains(modules []language.File) {
	isInstructors := func(f sourceFile) bool {
		return s.isSupplied(f) || slices.ContainsFunc(modules, func(m language.File) bool { return m.Name == f.Name })
	}
	own := s.without(isInstructors)
	s.dropMains(func(f sourceFile) bool {
		return isInstructors(f) && own.declarations(path.Dir(f.Name))["main"] != nil
	})
}

func importPathOf(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value) // the compiler reports a faulty one
	return importPath
}
