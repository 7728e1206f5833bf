package gradescope

import (
	"archive/zip"
	"debug/elf"
	_ "embed" // for the scripts
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

var (
	//go:embed setup.sh
	setupScript string
	//go:embed run_autograder
	runScript string
)

// aptPackages has Ubuntu's packages for each built-in language.
var aptPackages = map[string][]string{
	"python":     {"python3"},
	"go":         {"golang-go"},
	"cpp":        {"g++"},
	"c":          {"gcc", "libc6-dev"},
	"java":       {"default-jdk-headless"},
	"javascript": {"nodejs"},
	"rust":       {"rustc", "gcc", "libc6-dev"},
	"binary":     nil,
}

// Autograder is what goes into the zip.
type Autograder struct {
	// Problem must have its tests listed.
	Problem *problem.Problem
	// Languages are all that the course has, and Allowed those in which the problem may be solved.
	Languages, Allowed []*language.Language
	// Binary is the path of a judge for linux/amd64.
	Binary    string
	Container Container
}

// Write writes the zip. The warnings name the languages that setup.sh cannot install, and the limits that the
// container cannot meet.
func (a Autograder) Write(w io.Writer) (warnings []string, err error) {
	binary, err := os.Open(a.Binary)
	if err != nil {
		return nil, err
	}
	defer func() { _ = binary.Close() }()
	if header, err := elf.NewFile(binary); err != nil || header.Machine != elf.EM_X86_64 {
		return nil, fmt.Errorf("%s: not a program for linux/amd64, which is what Gradescope runs; "+
			"name such a judge with --binary", a.Binary)
	}
	spec, names, err := courseFiles(a.Problem)
	if err != nil {
		return nil, err
	}
	trial, trialFiles, err := trialReference(a.Problem)
	if err != nil {
		return nil, err
	}
	names = slices.Compact(slices.Sorted(slices.Values(append(names, trialFiles...))))
	packages, warnings, err := a.packages()
	if err != nil {
		return nil, err
	}
	warnings = append(warnings, a.limitWarnings()...)
	settings := strings.NewReplacer(
		"@SPEC@", shellWords(spec),
		"@PACKAGES@", strings.Join(packages, " "),
		"@REFERENCE@", shellWords(trial...),
		"@JUDGING_TIME@", text.Number(a.Container.judgingTime().Seconds())+"s",
		"@KILL_TIME@", text.Number(a.Container.killTime().Seconds())+"s",
	)
	archive := zip.NewWriter(w)
	for _, program := range []struct {
		name    string
		content io.Reader
	}{
		{"setup.sh", strings.NewReader(settings.Replace(setupScript))},
		{"run_autograder", strings.NewReader(settings.Replace(runScript))},
		{"judge", binary},
	} {
		if err := add(archive, program.name, 0o755, program.content); err != nil {
			return nil, err
		}
	}
	for _, name := range names {
		if name == spec && len(a.Problem.Suites) > 0 {
			err = addListedSpec(archive, a.Problem, name)
		} else {
			err = addCourseFile(archive, a.Problem.Course.FS, name)
		}
		if err != nil {
			return nil, err
		}
	}
	return warnings, archive.Close()
}

func shellWords(words ...string) string {
	var quoted []string
	for _, word := range words {
		quoted = append(quoted, "'"+strings.ReplaceAll(word, "'", `'\''`)+"'")
	}
	return strings.Join(quoted, " ")
}

// packages covers the allowed languages, those of the instructor's own programs, the runners and Python's packages.
func (a Autograder) packages() (packages, warnings []string, err error) {
	packages, warnings = equipment(a.Problem)
	needed := slices.Clone(a.Allowed)
	for _, program := range programs(a.Problem) {
		files, err := filesAt(a.Problem.Course.FS, program.Name)
		if err != nil {
			return nil, nil, err
		}
		named, _ := language.Find(a.Languages, program.Language)
		for _, l := range a.Languages {
			isSource := func(name string) bool { return slices.Contains(l.Suffixes, strings.ToLower(path.Ext(name))) }
			if (l == named || slices.ContainsFunc(files, isSource)) && !slices.Contains(needed, l) {
				needed = append(needed, l)
			}
		}
	}
	for _, l := range needed {
		names, known := aptPackages[l.ID]
		packages = append(packages, names...)
		if !known {
			const advice = "add its package to that script in the zip"
			warnings = append(warnings, fmt.Sprintf("setup.sh does not install %s; %s", l.ID, advice))
		}
	}
	slices.Sort(packages)
	return slices.Compact(packages), warnings, nil
}

func addCourseFile(archive *zip.Writer, course fs.FS, name string) error {
	file, err := course.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return add(archive, path.Join("course", name), 0o644, file)
}

func add(archive *zip.Writer, name string, mode fs.FileMode, content io.Reader) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(mode)
	file, err := archive.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(file, content)
	}
	return err
}
