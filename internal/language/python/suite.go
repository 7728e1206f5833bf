package python

import "github.com/judge/judge/internal/language"

func runners() []language.Runner { return nil }
