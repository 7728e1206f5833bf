package golang

import (
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/lazy"
)

// embedLink is a link in a build's work folder to the suite's files. The compiler reads the paths of embedded files
// from a file, in which {program} cannot stand.
const embedLink = "suite"

var embedPattern = lazy.Regexp("\"(\\\\.|[^\"\\\\])*\"|`[^`]*`|\\S+")

// embedConfig returns what the compiler's -embedcfg needs for a package, or nil if it embeds nothing. Only the suite's
// files can embed, so that a submission cannot read the tests as it is compiled.
func (s *suiteSource) embedConfig(u unit, suiteFiles []language.File) ([]byte, error) {
	patterns := map[string][]string{}
	paths := map[string]string{}
	for _, file := range u.files {
		for _, group := range file.syntax.Comments {
			for _, comment := range group.List {
				list, isDirective := strings.CutPrefix(comment.Text, "//go:embed ")
				if !isDirective || !s.isSupplied(file) {
					continue
				}
				for _, pattern := range embedPattern().FindAllString(list, -1) {
					if unquoted, err := strconv.Unquote(pattern); err == nil {
						pattern = unquoted
					}
					patterns[pattern] = embeddedFiles(pattern, u.dir, suiteFiles)
					if len(patterns[pattern]) == 0 {
						where := s.positions.Position(comment.Pos())
						return nil, language.Reject("%s: none of the suite's files matches %s", where, pattern)
					}
				}
			}
		}
	}
	if len(patterns) == 0 {
		return nil, nil
	}
	for _, names := range patterns {
		for _, name := range names {
			paths[name] = path.Join(embedLink, u.dir, name)
		}
	}
	return json.Marshal(map[string]any{"Patterns": patterns, "Files": paths})
}

// embeddedFiles returns the files that a pattern names, by their paths within a folder.
func embeddedFiles(pattern, dir string, files []language.File) (names []string) {
	pattern, takesAll := strings.CutPrefix(pattern, "all:")
	depth := strings.Count(pattern, "/") + 1
	isHidden := func(part string) bool { return strings.HasPrefix(part, ".") || strings.HasPrefix(part, "_") }
	for _, file := range files {
		name, isWithin := strings.CutPrefix(file.Name, dir+"/")
		parts := strings.Split(name, "/")
		if !isWithin && dir != "." || len(parts) < depth {
			continue
		}
		// A pattern that names a folder takes all within it. A faulty pattern matches nothing.
		isMatch, _ := path.Match(pattern, path.Join(parts[:depth]...))
		if isMatch && (takesAll || !slices.ContainsFunc(parts[depth:], isHidden)) {
			names = append(names, name)
		}
	}
	return names
}
