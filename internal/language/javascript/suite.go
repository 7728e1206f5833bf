package javascript

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

//go:embed driver/suite/*.cjs driver/syntax.cjs driver/output.cjs
var suiteDriver embed.FS

// suiteManifest tells the driver about a suite and a submission. Its paths are within the work folder.
type suiteManifest struct {
	// Tests are the files to run.
	Tests []string `json:"tests"`
	// Supplied has all the instructor's scripts.
	Supplied []string `json:"supplied"`
	// Submitted has the student's, each with the style in which Node will load it.
	Submitted map[string]moduleStyle `json:"submitted"`
	// Entries are the files that are sure to be loaded.
	Entries []string `json:"entries"`
}

// moduleStyle is "commonjs" or "module", as in a package.json, or one of the constants below.
type moduleStyle string

const (
	// undeclaredStyle leaves it to Node: an old one takes CommonJS, and a new one looks at the file.
	undeclaredStyle moduleStyle = ""
	// anyStyle is for a file that the suites of a problem load in different styles.
	anyStyle moduleStyle = "any"
)

var (
	// testName matches the names of files that "node --test" runs, and the common name.spec.js.
	testName        = lazy.Regexp(`(^|/)(test|test-[^/]+|[^/]+[._-]test|[^/]+\.spec)\.[cm]?js$`)
	importsNodeTest = lazy.Regexp(`["']node:test["']`)
)

func isScript(name string) bool {
	return slices.Contains([]string{".js", ".mjs", ".cjs"}, path.Ext(name))
}

func isDependency(name string) bool { return strings.Contains("/"+name, "/node_modules/") }

func isOwnTest(f language.File) bool {
	return testName().MatchString(f.Name) || path.Base(f.Name) == "package.json" || isDependency(f.Name)
}

// PlanSuite lays a node:test suite out with a submission. The build only checks the submission's syntax.
func (t *toolchain) PlanSuite(_ context.Context, job language.SuiteJob) (*language.Plan, error) {
	supplied := slices.Concat(job.Modules, job.SuiteFiles)
	m := suiteManifest{Tests: testFiles(job.SuiteFiles), Submitted: map[string]moduleStyle{}}
	if len(m.Tests) == 0 {
		return nil, errors.New("no file of the suite imports node:test or has a name like slug.test.js")
	}
	m.Entries = append([]string{job.Problem.Solution}, m.Tests...)
	// Without a package.json, Node would look for one above the work folder.
	laid := []language.File{{Name: "package.json", Data: []byte("{}\n")}}
	for _, file := range job.Files {
		if file.Name != job.Problem.Solution && shadows(file, supplied) {
			continue
		}
		style, err := styleOf(file.Name, supplied)
		if err != nil {
			return nil, err
		}
		m.Submitted[file.Name] = style
		laid = append(laid, file)
	}
	for _, file := range supplied {
		if isScript(file.Name) {
			m.Supplied = append(m.Supplied, file.Name)
		}
	}
	return t.planWith(job.Job, slices.Concat(laid, supplied), m)
}

// PlanAlone checks the syntax of a submission, and that it is in the module style that the problem's suites expect.
func (t *toolchain) PlanAlone(_ context.Context, job language.Job) (*language.Plan, error) {
	m := suiteManifest{Supplied: []string{}, Submitted: map[string]moduleStyle{}}
	for _, file := range job.Files {
		style, err := styleInSuites(file.Name, job)
		if err != nil {
			return nil, err
		}
		m.Submitted[file.Name] = style
		m.Entries = append(m.Entries, file.Name)
	}
	if slices.Contains(m.Entries, job.Problem.Solution) {
		m.Entries = []string{job.Problem.Solution}
	}
	return t.planWith(job, job.Files, m)
}

// planWith returns a plan with files for the work folder. Of two that have one name, the later is kept.
func (t *toolchain) planWith(job language.Job, files []language.File, m suiteManifest) (*language.Plan, error) {
	plan := &language.Plan{
		Files:    map[string][]byte{},
		Names:    map[string]string{language.WorkFolder: ""},
		Identity: language.Identify(t.release, t.executable),
	}
	for _, file := range files {
		plan.Files[language.WorkFolder+file.Name] = file.Data
	}
	t.addCommands(plan, job, "suite/build.cjs", "suite/run.cjs")
	// "node --test" sets this for each file that it runs.
	plan.Run.Env = append(slices.Clone(t.env), "NODE_TEST_CONTEXT=child-v8")
	return plan, addDriver(plan, suiteDriver, m)
}

// testFiles returns the files of a suite to run, in the order of "node --test". The others are helpers and data.
func testFiles(files []language.File) (names []string) {
	scripts := slices.DeleteFunc(slices.Clone(files), func(f language.File) bool {
		return !isScript(f.Name) || isDependency(f.Name)
	})
	for _, file := range scripts {
		stem := strings.TrimSuffix(path.Base(file.Name), path.Ext(file.Name))
		isHelper := slices.ContainsFunc(scripts, func(other language.File) bool {
			return other.Name != file.Name && imports(other, stem)
		})
		if !isHelper && (testName().MatchString(file.Name) || importsNodeTest().Match(file.Data)) {
			names = append(names, file.Name)
		}
	}
	slices.Sort(names)
	return names
}

// shadows reports whether require would take a student's file for one of the instructor's, as it takes helper.js
// before helper.json and helper/index.js.
func shadows(file language.File, supplied []language.File) bool {
	stem, isJS := strings.CutSuffix(file.Name, ".js")
	return isJS && slices.ContainsFunc(supplied, func(other language.File) bool {
		return other.Name == stem+".json" || other.Name == stem+"/index.js"
	})
}

// styleOf returns the style that a file has from its suffix, or else from the nearest package.json.
func styleOf(name string, supplied []language.File) (moduleStyle, error) {
	switch path.Ext(name) {
	case ".mjs":
		return "module", nil
	case ".cjs":
		return "commonjs", nil
	}
	for folder := name; folder != "."; {
		folder = path.Dir(folder)
		wanted := path.Join(folder, "package.json")
		i := slices.IndexFunc(supplied, func(f language.File) bool { return f.Name == wanted })
		if i < 0 {
			continue
		}
		var settings struct{ Type moduleStyle }
		if err := json.Unmarshal(text.Decode(supplied[i].Data), &settings); err != nil {
			return "", fmt.Errorf("the suite's %s is not valid: %w", wanted, err)
		}
		return settings.Type, nil
	}
	return undeclaredStyle, nil
}

// styleInSuites returns the style in which all the suites of a problem load a file.
func styleInSuites(name string, job language.Job) (moduleStyle, error) {
	agreed := anyStyle
	for i, suite := range job.Problem.Suites {
		packages, err := readPackageFiles(suite)
		if err != nil {
			return "", err
		}
		style, err := styleOf(name, slices.Concat(packages, job.Modules))
		if err != nil {
			return "", err
		}
		if i > 0 && style != agreed {
			return anyStyle, nil
		}
		agreed = style
	}
	return agreed, nil
}

func readPackageFiles(suite *problem.Suite) (files []language.File, err error) {
	for _, file := range suite.Files {
		if path.Base(file.Name) != "package.json" {
			continue
		}
		data, err := file.Data.Bytes()
		if err != nil {
			return nil, err
		}
		files = append(files, language.File{Name: file.Name, Data: data})
	}
	return files, nil
}
