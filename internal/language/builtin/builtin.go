// Package builtin lists the languages that ship with the judge.
package builtin

import (
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/binary"
	"github.com/judge/judge/internal/language/cpp"
	"github.com/judge/judge/internal/language/golang"
	"github.com/judge/judge/internal/language/java"
	"github.com/judge/judge/internal/language/javascript"
	"github.com/judge/judge/internal/language/python"
	"github.com/judge/judge/internal/language/rust"
)

// Languages returns them all. Samples are shown in the first, unless another is asked for.
func Languages() []*language.Language {
	return []*language.Language{
		python.Language(), golang.Language(), cpp.Language(), java.Language(), javascript.Language(),
		cpp.C(), rust.Language(), binary.Language(),
	}
}
