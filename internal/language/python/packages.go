package python

import (
	"bytes"
	"context"
	_ "embed" // for the scripts
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/cache"
)

var (
	//go:embed driver/judge_survey.py
	surveySource string
	//go:embed driver/judge_site.py
	siteSource []byte
)

// projectNames has the name that pip knows a package by, where that is not the name by which it is imported.
var projectNames = map[string]string{
	"sklearn": "scikit-learn", "skimage": "scikit-image", "PIL": "pillow", "cv2": "opencv-python-headless",
	"yaml": "pyyaml", "bs4": "beautifulsoup4", "dateutil": "python-dateutil", "Bio": "biopython",
}

// survey is what judge_survey.py reports of the packages that a problem needs.
type survey struct {
	// Missing is a package that is not installed, and Broken says why one does not load. The rest is then empty.
	Missing, Broken string
	// Versions has an entry such as "numpy 1.24.2" for each package.
	Versions []string
	// Readable has the paths that the packages need. Linked has those that others beside them are links to.
	Readable, Linked []string
	// UserBase is where "pip install --user" installs, if this Python looks there.
	UserBase string
	// Memory is how many bytes the packages take once they are loaded.
	Memory int64

	dir string
}

// Equipment names the versions of a problem's packages, and that of pytest if a suite needs it.
func (i interpreter) Equipment(ctx context.Context, p *problem.Problem) ([]string, error) {
	if len(neededPackages(p)) == 0 {
		return nil, nil
	}
	found, err := i.survey(ctx, p)
	if errors.Is(err, cache.ErrDamaged) {
		if err := i.store.Repair(nil); err != nil {
			return nil, err
		}
		found, err = i.survey(ctx, p)
	}
	return found.Versions, err
}

func listedPackages(p *problem.Problem) []string {
	var names []string
	for _, mention := range p.Packages {
		names = append(names, mention.Name)
	}
	return names
}

func neededPackages(p *problem.Problem) []string {
	names := listedPackages(p)
	if slices.ContainsFunc(p.Suites, func(s *problem.Suite) bool { return s.Runner == "pytest" }) {
		names = append(names, "pytest")
	}
	return names
}

// survey looks for what a problem needs. The answer is kept in the cache until something is installed or removed.
func (i interpreter) survey(ctx context.Context, p *problem.Problem) (found survey, err error) {
	request := []string{strings.Join(neededPackages(p), " "), strings.Join(listedPackages(p), " ")}
	identity := slices.Concat([]string{i.installationIdentity(), surveySource, string(siteSource)}, request)
	dir, err := i.store.Derive(strings.Join(identity, "\n"), func(dir string) error {
		return i.runSurvey(ctx, dir, request)
	})
	if err != nil {
		return survey{}, err
	}
	if err := i.store.Check([]string{dir}); err != nil {
		return survey{}, err
	}
	return readSurvey(dir)
}

// installationIdentity changes whenever a package is installed, upgraded or removed.
func (i interpreter) installationIdentity() string {
	paths := slices.Concat([]string{i.Executable, i.Launcher}, i.Installations)
	for _, folder := range i.Installations {
		entries, _ := os.ReadDir(folder) // most of them do not exist
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), ".pth") {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return language.Identify("Python packages "+i.Release, paths...)
}

// runSurvey fills a folder for the cache. It fails if a package cannot be used, so that such an answer is never kept.
func (i interpreter) runSurvey(ctx context.Context, dir string, request []string) error {
	if err := cache.WriteFile(filepath.Join(dir, "sitecustomize.py"), bytes.NewReader(siteSource)); err != nil {
		return err
	}
	// As a file, since -c would look for modules in the current folder. -I would leave out what --user installed.
	script := filepath.Join(dir, "judge_survey.py")
	if err := cache.WriteFile(script, strings.NewReader(surveySource)); err != nil {
		return err
	}
	command := slices.Concat([]string{i.Launcher, "-E", script, dir}, request)
	if _, err := language.Ask(ctx, packageEnv, command...); err != nil {
		return fmt.Errorf("cannot look for Python's packages: %w", err)
	}
	found, err := readSurvey(dir)
	switch {
	case err != nil:
		return err
	case found.Missing != "":
		return i.missingPackage(found.Missing)
	case found.Broken != "":
		return fmt.Errorf("%s cannot load %s", i.Launcher, found.Broken)
	}
	return nil
}

func readSurvey(dir string) (found survey, err error) {
	data, err := os.ReadFile(filepath.Join(dir, "survey.json"))
	if err != nil {
		return found, err
	}
	found.dir = dir
	err = json.Unmarshal(data, &found)
	return found, err
}

func (i interpreter) missingPackage(name string) error {
	topLevel, _, _ := strings.Cut(name, ".")
	project, isRenamed := projectNames[topLevel]
	if !isRenamed {
		project = topLevel
	}
	return &language.MissingError{
		Language: "The Python package " + name,
		Advice: fmt.Sprintf(`%s does not find it; run "%[1]s -m pip install %s", `+
			"or activate a virtual environment that has it", i.Launcher, project),
	}
}

// readable returns the paths that a sandbox needs. A package that the problem does not list never opens its course.
func (s survey) readable(p *problem.Problem) []string {
	if p.Course == nil || p.Course.Dir == "" {
		return slices.Concat(s.Readable, s.Linked)
	}
	course, err := filepath.Abs(p.Course.Dir)
	if err == nil {
		course, err = filepath.EvalSymlinks(course)
	}
	if err != nil {
		return s.Readable
	}
	paths := slices.Clone(s.Readable)
	for _, path := range s.Linked {
		relative, err := filepath.Rel(course, path)
		if err == nil && !filepath.IsLocal(relative) {
			paths = append(paths, path)
		}
	}
	return paths
}
