// Package custom reads a course's languages.yaml, which adds standard-input
// languages and changes the flags of the built-in ones.
package custom

import (
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// Load returns the built-in languages as a course changes and extends them.
func Load(course *problem.Course, builtin []*language.Language) ([]*language.Language, error) {
	root, exists, err := course.LanguageFile()
	if !exists || err != nil {
		return builtin, err
	}
	languages := slices.Clone(builtin)
	for _, entry := range root.Entries() {
		id := entry.Key.String()
		known, err := language.Find(languages, id)
		isNotFlags := func(e yamlnode.Entry) bool { return e.Key.String() != "flags" }
		switch {
		case err == nil && slices.Contains(builtin, known):
			changed := *known
			changed.Flags = entry.Value.Fields("flags").Need("flags").Strings()
			languages[slices.Index(languages, known)] = &changed
		case err == nil:
			entry.Key.Failf("%s is set twice", known.ID)
		case !slices.ContainsFunc(entry.Value.Entries(), isNotFlags):
			entry.Key.Failf("no language is called %q, and a new one needs suffixes, run and canary%s",
				id, text.Suggest(id, language.IDs(builtin)))
		default:
			languages = append(languages, define(entry))
		}
	}
	return languages, root.Err()
}

var (
	validID     = lazy.Regexp(`^[a-z][a-z0-9+#_-]*$`)
	validSuffix = lazy.Regexp(`^\.[^./\s]+$`)
)

func define(entry yamlnode.Entry) *language.Language {
	fields := entry.Value.Fields("name", "suffixes", "companions", "build", "run", "flags", "env", "readable",
		"canary", "out_of_memory", "starter", "comment")
	l := &language.Language{
		ID: entry.Key.String(), Name: entry.Key.String(), Origin: entry.Key.Position(),
		Flags: fields.Get("flags").Strings(), Companions: fields.Get("companions").Strings(),
	}
	if !validID().MatchString(l.ID) {
		entry.Key.Expected("an id in small letters, such as ruby")
	}
	if fields.Has("name") {
		l.Name = fields.Get("name").String()
	}
	for _, n := range fields.Need("suffixes").List() {
		suffix := strings.ToLower(n.String())
		if !validSuffix().MatchString(suffix) {
			n.Expected("a suffix such as .rb")
		}
		l.Suffixes = append(l.Suffixes, suffix)
	}
	if len(l.Suffixes) == 0 {
		fields.Get("suffixes").Failf("a language needs a suffix")
		return l
	}
	l.Canary = language.File{Name: "main" + l.Suffixes[0], Data: []byte(fields.Need("canary").String())}
	if n := fields.Get("out_of_memory"); n.Exists() {
		var err error
		if l.OutOfMemory, err = regexp.Compile(n.String()); err != nil {
			n.Failf("%v", err)
		}
	}
	l.SeesName = func(language.File) bool { return true } // its commands are given the file under its own name
	l.Starter = readStarter(fields, l.Suffixes[0])
	l.Locate = readRecipe(l, fields).locate
	return l
}
