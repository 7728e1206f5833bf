package contest

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamledit"
	"github.com/judge/judge/internal/util/yamlnode"
)

// Settings is the keys of an event's file as text, for a form. A key within another has a dot, as in "late.penalty".
// A list has a line for each item, a switch is "true" or "", and a key that is absent is "".
type Settings map[string]string

// settingKind says how a key is turned into text and back.
type settingKind int

const (
	oneLine settingKind = iota
	manyLines
	moment
	number
	onOff
	problemList
	loginList
)

type setting struct {
	key  string
	kind settingKind
}

// allSettings is in the order in which a new file gets its keys.
func allSettings() []setting {
	return []setting{
		{"title", oneLine}, {"description", manyLines}, {"problems", problemList},
		{"timezone", oneLine}, {"start", moment}, {"end", moment}, {"duration", oneLine},
		{"late.penalty", oneLine}, {"late.per", oneLine}, {"late.grace", oneLine}, {"late.max", oneLine},
		{"late.until", oneLine}, {"practice", onOff}, {"attempts", number}, {"counts", oneLine},
		{"feedback", oneLine}, {"counterexamples", onOff}, {"scoreboard", oneLine}, {"freeze", oneLine},
		{"penalty", oneLine}, {"only", loginList},
	}
}

// NewSettings takes the text of each key from a function, such as that of a form. It tidies the text, so that two
// that mean the same compare equal.
func NewSettings(textOf func(key string) string) Settings {
	settings := Settings{}
	for _, s := range allSettings() {
		settings[s.key] = s.kind.tidy(textOf(s.key))
	}
	return settings
}

func (kind settingKind) tidy(typed string) string {
	switch kind {
	case manyLines, problemList:
		return strings.TrimRightFunc(strings.ReplaceAll(typed, "\r\n", "\n"), unicode.IsSpace)
	case loginList:
		isSeparator := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
		return strings.Join(strings.FieldsFunc(typed, isSeparator), "\n")
	case moment:
		typed = strings.Replace(typed, "T", " ", 1)
	}
	return strings.Join(strings.Fields(typed), " ")
}

// value returns what is written in the file for some text.
func (kind settingKind) value(tidied string) any {
	switch kind {
	case onOff:
		return true
	case problemList, loginList:
		return strings.Split(tidied, "\n")
	case manyLines:
		if strings.Contains(tidied, "\n") {
			return tidied + "\n"
		}
	case number:
		if n, err := strconv.Atoi(tidied); err == nil {
			return n
		}
	}
	return tidied
}

// List returns the items of a key that is a list.
func (s Settings) List(key string) []string {
	return strings.FieldsFunc(s[key], func(r rune) bool { return r == '\n' })
}

// Changed returns the keys whose text differs in other settings.
func (s Settings) Changed(other Settings) (keys []string) {
	for _, setting := range allSettings() {
		if s[setting.key] != other[setting.key] {
			keys = append(keys, setting.key)
		}
	}
	return keys
}

// NewAssignment returns a file with no keys yet in a folder's assignments, or why it cannot have that id.
func NewAssignment(dir, id string) (File, error) {
	const longestID = 48
	name := id + ".yaml"
	if !isWellFormed(id) || text.IsClutter(name) || utf8.RuneCountInString(id) > longestID {
		const rule = "the id must have 1 to %d letters, digits and - _ . and may not start with a dot"
		return File{}, fmt.Errorf(rule, longestID)
	}
	return File{filepath.Join(dir, assignmentsFolder, name), []byte("format: " + formatVersion + "\n")}, nil
}

func (f File) parse() (yamlnode.Fields, error) {
	root, err := yamlnode.Parse(f.Path, bytes.NewReader(f.Data))
	if err != nil {
		return yamlnode.Fields{}, err
	}
	return root.Fields(Keys()...), root.Err()
}

// Settings reads the keys as they are written, whether or not they make a valid event.
func (f File) Settings() (Settings, error) {
	fields, err := f.parse()
	if err != nil {
		return nil, err
	}
	late := fields.Get("late").Fields("penalty", "per", "grace", "max", "until")
	settings := Settings{}
	for _, s := range allSettings() {
		n := fields.Get(s.key)
		if inner, isLate := strings.CutPrefix(s.key, "late."); isLate {
			n = late.Get(inner)
		}
		settings[s.key] = s.kind.tidy(s.kind.read(n))
	}
	return settings, fields.Err()
}

func (kind settingKind) read(n yamlnode.Node) string {
	switch kind {
	case onOff:
		if n.Bool() {
			return "true"
		}
		return ""
	case problemList, loginList:
		var items []string
		for _, item := range n.List() {
			items = append(items, item.String())
		}
		return strings.Join(items, "\n")
	}
	return n.String()
}

// With returns the file with other settings. It touches only the keys that differ.
func (f File) With(wanted Settings) (File, error) {
	current, err := f.Settings()
	if err != nil {
		return f, err
	}
	for _, s := range allSettings() {
		path := strings.Split(s.key, ".")
		switch typed := wanted[s.key]; typed {
		case current[s.key]:
		case "":
			f.Data, err = yamledit.Delete(f.Data, path)
		default:
			f.Data, err = yamledit.Set(f.Data, path, s.kind.value(typed))
		}
		if err != nil {
			return f, err
		}
	}
	return f, nil
}

// Extension is one entry under "students", as it is written. It has either Extra or End.
type Extension struct {
	Login string `yaml:"-"`
	Extra string `yaml:"extra,omitempty"`
	End   string `yaml:"end,omitempty"`
}

// NewExtension tidies what was typed. With neither extra time nor an end, it stands for no extension.
func NewExtension(login, extra, end string) Extension {
	return Extension{Login: login, Extra: oneLine.tidy(extra), End: moment.tidy(end)}
}

// IsNone reports whether it gives no time at all.
func (x Extension) IsNone() bool { return x.Extra == "" && x.End == "" }

// Extensions returns those of the file, in its order.
func (f File) Extensions() (extensions []Extension, err error) {
	fields, err := f.parse()
	if err != nil {
		return nil, err
	}
	for _, entry := range fields.Get("students").Entries() {
		own := entry.Value.Fields("extra", "end")
		extension := NewExtension(entry.Key.String(), own.Get("extra").String(), own.Get("end").String())
		extensions = append(extensions, extension)
	}
	return extensions, fields.Err()
}

// ExtensionOf returns a student's, with the login as the file spells it. If they have none, it IsNone.
func (f File) ExtensionOf(login string) (Extension, error) {
	extensions, err := f.Extensions()
	for _, extension := range extensions {
		if model.Fold(extension.Login) == model.Fold(login) {
			return extension, err
		}
	}
	return Extension{Login: login}, err
}

// WithExtension returns the file with an extension in place of any that its student has.
func (f File) WithExtension(extension Extension) (File, error) {
	old, err := f.ExtensionOf(extension.Login)
	if err != nil {
		return f, err
	}
	path := []string{"students", old.Login}
	if extension.IsNone() {
		f.Data, err = yamledit.Delete(f.Data, path)
	} else {
		f.Data, err = yamledit.Set(f.Data, path, extension)
	}
	return f, err
}
