// Package kattis turns an ICPC (Kattis) problem package into a problem of a
// course. What it cannot carry over it names, and it refuses a package that
// would be judged wrongly without it.
package kattis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// DefaultMaxSize is how many bytes a package may expand to.
const DefaultMaxSize = 1 << 30

// Options says what to import, and where to.
type Options struct {
	// Package is a folder or a zip. Course is a folder, which is made if need be.
	Package, Course string
	// ID, TimeLimit and MaxSize replace the package's name, its limit and DefaultMaxSize, if set.
	ID        string
	TimeLimit time.Duration
	MaxSize   int64
	// OnTiming is called before a submission is run to find the time limit, or the highest score.
	OnTiming func(submission string)
}

// Report is what an import did.
type Report struct {
	Problem    string `json:"problem"`
	Title      string `json:"title"`
	Format     string `json:"format"`
	Spec       string `json:"spec"`
	Cases      int    `json:"cases"`
	References int    `json:"references"`
	// TimeLimit is in seconds, and TimeLimitFrom says where it came from.
	TimeLimit     float64 `json:"time_limit"`
	TimeLimitFrom string  `json:"time_limit_from"`
	LeftOut       []Note  `json:"left_out"`
	Warnings      []Note  `json:"warnings"`
}

// Note is about a part of the package.
type Note struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// JudgeError is a failure of the judge or the machine, and not of the package.
type JudgeError struct{ error }

// importer converts one package. It keeps the first refusal, and goes on with zero values.
type importer struct {
	*tree
	Options
	report    Report
	err       error
	languages []*language.Language

	legacy, interactive, scored, customValidator bool
	validatorScores                              bool
	metadata, limits, domjudge                   *config
	constants                                    map[string]string
	timing                                       timing

	spec           spec
	cases          []*testCase
	openGroups     []*openGroup
	validatorNames []string
	references     []*reference

	// copies maps a file of the course to one of the package.
	copies map[string]fileCopy
	// accounted has the files that were used or named, and configs all the YAML that was read.
	accounted    map[string]bool
	configs      []*config
	groupConfigs map[string]*config
}

// Import adds a package to a course. If it fails, the course is as it was.
func Import(ctx context.Context, e *engine.Engine, options Options) (*Report, error) {
	a, err := openArchive(options.Package)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", options.Package, err)
	}
	defer func() { _ = a.close() }() // it was only read
	im := &importer{
		Options: options, report: Report{LeftOut: []Note{}, Warnings: []Note{}},
		copies: map[string]fileCopy{}, accounted: map[string]bool{}, groupConfigs: map[string]*config{},
	}
	if im.tree, err = a.expand(cmp.Or(options.MaxSize, DefaultMaxSize)); err != nil {
		return nil, fmt.Errorf("%s: %w", options.Package, err)
	}
	im.ID = cmp.Or(im.ID, a.name)
	if !isValidName(im.ID) || problem.IsSpecPath(im.ID) || text.IsClutter(im.ID) {
		return nil, fmt.Errorf("%q cannot be a problem's id; choose one of letters, digits and dashes with --id", im.ID)
	}
	if err := im.checkVacant(); err != nil {
		return nil, err
	}
	course := problem.NewCourse(os.DirFS(im.Course))
	course.Dir = im.Course
	if im.languages, err = e.Languages(course); err != nil {
		return nil, err
	}
	for _, step := range []func(){
		im.readMetadata, im.readLimits, im.readOutputValidator, im.readInputValidators, im.readIncludes,
		im.readCases, im.readScoring, im.readStatements, im.readSubmissions, im.reportUnused,
	} {
		step()
		if im.err != nil {
			return nil, im.err
		}
	}
	if err := im.install(ctx, e); err != nil {
		return nil, err
	}
	r := &im.report
	r.Problem = im.ID
	r.Title = im.spec.Title
	r.Spec = course.Path(im.specFile())
	r.Cases = len(im.cases)
	r.References = len(im.references)
	return r, nil
}

func (im *importer) refuse(where, format string, args ...any) {
	if im.err == nil {
		im.err = errors.New(im.Package + ": " + where + ": " + fmt.Sprintf(format, args...))
	}
}

func (im *importer) warn(where, format string, args ...any) {
	im.report.Warnings = append(im.report.Warnings, Note{where, fmt.Sprintf(format, args...)})
}

// leaveOut names a file, a folder or a place that is not carried over.
func (im *importer) leaveOut(where, format string, args ...any) {
	for _, file := range im.walk(where) {
		im.accounted[file] = true
	}
	im.report.LeftOut = append(im.report.LeftOut, Note{where, fmt.Sprintf(format, args...)})
}

// peek reads a file without counting it as carried over.
func (im *importer) peek(file string) []byte {
	data, err := im.files[file].read(yamlnode.MaxSize)
	if err != nil {
		im.refuse(file, "%v", err)
	}
	return data
}

func (im *importer) readText(file string) string {
	im.accounted[file] = true
	return im.peekText(file)
}

func (im *importer) peekText(file string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(string(text.Decode(im.peek(file))), "\uFFFD"), "\r\n", "\n")
}

func position(file string, line int) string { return file + ":" + strconv.Itoa(line) }

func parseAmount(s string) (float64, bool) {
	n, err := strconv.ParseFloat(s, 64)
	return n, err == nil && n >= 0 && !math.IsInf(n, 0)
}
