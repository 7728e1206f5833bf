package gradescope

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/yamlnode"
)

// runnerPackages has Ubuntu's packages for each runner that does not come with its language.
var runnerPackages = map[string][]string{
	"pytest": {"python3-pytest"},
	"junit":  {"junit4", "junit5"},
}

// pythonPackages has Ubuntu's package for each of the Python packages that courses use most, by its import name.
var pythonPackages = map[string]string{
	"numpy": "python3-numpy", "scipy": "python3-scipy", "pandas": "python3-pandas", "sympy": "python3-sympy",
	"matplotlib": "python3-matplotlib", "mpl_toolkits": "python3-matplotlib", "seaborn": "python3-seaborn",
	"sklearn": "python3-sklearn", "skimage": "python3-skimage", "statsmodels": "python3-statsmodels",
	"networkx": "python3-networkx", "nltk": "python3-nltk", "PIL": "python3-pil", "cv2": "python3-opencv",
	"yaml": "python3-yaml", "bs4": "python3-bs4", "requests": "python3-requests", "Bio": "python3-biopython",
	"pytest": "python3-pytest", "hypothesis": "python3-hypothesis",
}

// equipment returns Ubuntu's packages for a problem's runners and Python packages, and warns of each that is a guess.
func equipment(p *problem.Problem) (packages, warnings []string) {
	for _, suite := range p.Suites {
		packages = append(packages, runnerPackages[suite.Runner]...)
	}
	for _, mention := range p.Packages {
		module, _, _ := strings.Cut(mention.Name, ".")
		name, known := pythonPackages[module]
		if !known {
			// This is how Debian, and so Ubuntu, names them as a rule.
			name = "python3-" + strings.ReplaceAll(strings.ToLower(module), "_", "-")
			warnings = append(warnings, fmt.Sprintf("setup.sh installs %s as %s; "+
				"if Ubuntu has no such package, change that script in the zip", module, name))
		}
		packages = append(packages, name)
	}
	return packages, warnings
}

// addListedSpec adds the spec with the names of its suites' tests, so that no container has to find them.
func addListedSpec(archive *zip.Writer, p *problem.Problem, name string) error {
	spec, _, err := p.SpecWithTests()
	if err != nil {
		return err
	}
	data, err := yamlnode.Encode(spec)
	if err != nil {
		return fmt.Errorf("%s: %w", p.Course.Path(name), err)
	}
	return add(archive, path.Join("course", name), 0o644, bytes.NewReader(data))
}

// trialReference returns the arguments of judge run with which setup.sh tries the suites, and the files that they
// name. The image's runner may be another version than the instructor's. If it named a test otherwise, or failed it,
// every student would lose that test. There are none unless the problem has suites and an accepted reference.
func trialReference(p *problem.Problem) (arguments, names []string, err error) {
	if len(p.Suites) == 0 {
		return nil, nil, nil
	}
	references, err := p.References()
	first := slices.IndexFunc(references, func(r problem.Reference) bool { return r.Expected == "AC" })
	if err != nil || first < 0 {
		return nil, nil, err
	}
	reference := references[first]
	arguments = []string{reference.Name}
	if reference.Language != "" {
		arguments = append(arguments, "--language", reference.Language)
	}
	names, err = filesAt(p.Course.FS, reference.Name)
	return arguments, names, err
}
