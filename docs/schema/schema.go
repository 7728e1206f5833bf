// Package schema embeds the JSON Schemas of a course's YAML files.
package schema

import (
	"embed"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/util/text"
)

//go:embed *.schema.json
var files embed.FS

// Kinds returns the kinds of file that have a schema.
func Kinds() []string { return []string{"spec", "cases", "languages", "assignment", "marks"} }

// FileName returns the name under which a kind's schema is published.
func FileName(kind string) string { return kind + ".schema.json" }

// Read returns a kind's schema.
func Read(kind string) ([]byte, error) {
	if !slices.Contains(Kinds(), kind) {
		return nil, fmt.Errorf("there is no schema called %q%s", kind, text.Suggest(kind, Kinds()))
	}
	return files.ReadFile(FileName(kind))
}
