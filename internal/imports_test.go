// Package internal has no code of its own. Its test holds the direction of imports between the folders beneath it.
package internal

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const prefix = "github.com/judge/judge/internal/"

// mayImport has every folder directly under internal/, with the other folders that its packages may import.
// Each names only folders above it, so there is no cycle.
var mayImport = map[string]string{
	"util":     "",
	"problem":  "util",
	"language": "util problem",
	"engine":   "util problem language",
	"stress":   "util problem language engine",
	"author":   "util problem language engine stress",
	"class":    "util problem language engine",
	"grade":    "util problem language engine stress class",
	"server":   "util problem language engine stress class",
	"cli":      "util problem language engine stress class author",
	"bench":    "util problem language engine server",
}

// mustNotReach has packages with the start of a path that they must not import, directly or through others.
var mustNotReach = []struct{ from, to, why string }{
	{"server/model", "modernc.org/sqlite", "the server's types stand apart from its storage"},
	{"server/contest", "modernc.org/sqlite", "the rules of a contest store nothing"},
	{"class/policy", "modernc.org/sqlite", "the rules of a mark store nothing"},
	{"server/catalog", "github.com/nats-io/", "the catalog does not know how jobs travel"},
	{"server/web", "github.com/nats-io/", "pages do not know how jobs travel"},
	{"server/web", prefix + "author/", "pages need no tool for authors"},
}

// listPackages returns a list from "go list", such as Imports, for each package by its path under internal/.
func listPackages(t *testing.T, field string) map[string][]string {
	format := `{{.ImportPath}} {{join .` + field + ` " "}}`
	output, err := exec.CommandContext(t.Context(), "go", "list", "-f", format, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(output)) {
		paths := strings.Fields(line)
		if name, isBeneath := strings.CutPrefix(paths[0], prefix); isBeneath {
			packages[name] = paths[1:]
		}
	}
	return packages
}

func folderOf(name string) string {
	folder, _, _ := strings.Cut(name, "/")
	return folder
}

func TestEveryFolderHasItsPlace(t *testing.T) {
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if _, known := mayImport[entry.Name()]; entry.IsDir() && !known {
			t.Errorf("internal/%s is in neither mayImport nor, presumably, docs/development.md", entry.Name())
		}
	}
}

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	for name, imports := range listPackages(t, "Imports") {
		allowed := append(strings.Fields(mayImport[folderOf(name)]), folderOf(name))
		for _, path := range imports {
			imported, isInternal := strings.CutPrefix(path, prefix)
			if isInternal && !slices.Contains(allowed, folderOf(imported)) {
				t.Errorf("%s imports %s, and may import only from %v", name, imported, allowed)
			}
		}
	}
}

func TestRulesStayApartFromHeavyParts(t *testing.T) {
	t.Parallel()
	packages := listPackages(t, "Deps")
	for _, rule := range mustNotReach {
		if packages[rule.from] == nil {
			t.Errorf("there is no package %s", rule.from)
		}
		isForbidden := func(path string) bool { return strings.HasPrefix(path, rule.to) }
		if i := slices.IndexFunc(packages[rule.from], isForbidden); i >= 0 {
			t.Errorf("%s depends on %s, but %s", rule.from, packages[rule.from][i], rule.why)
		}
	}
}

func TestTimeZonesAreBuiltIn(t *testing.T) {
	t.Parallel()
	if !slices.Contains(listPackages(t, "Deps")["class/policy"], "time/tzdata") {
		t.Error("without time/tzdata, a deadline's zone is refused on a machine that has no list of zones")
	}
}
