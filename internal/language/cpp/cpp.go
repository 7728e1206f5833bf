// Package cpp judges C++ and C source, with GCC or Clang.
package cpp

import (
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
)

// dialect is what sets C and C++ apart for a compiler.
type dialect struct {
	name, option string
	commands     []string
	suffixes     []string
}

var (
	cpp = &dialect{"C++", "c++", []string{"g++", "clang++", "c++"}, []string{".cpp", ".cc", ".cxx", ".c++"}}
	c   = &dialect{"C", "c", []string{"gcc", "clang", "cc"}, []string{".c"}}
)

var headerSuffixes = []string{".h", ".hpp", ".hh", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tpp", ".tcc"}

var outOfMemory = lazy.Regexp(`(?m)^(An allocation was refused\.$|` +
	`terminate called .* 'std::bad_alloc'|libc\+\+abi.* of type std::bad_alloc)`)

var canary = []byte("#include <stdio.h>\nint main(void) { return fputs(\"ok\", stdout) < 0; }\n")

// Language describes C++.
func Language() *language.Language {
	return &language.Language{
		ID: "cpp", Name: cpp.name, Aliases: []string{"c++", "cxx", "cc"}, Suffixes: cpp.suffixes,
		Companions:  headerSuffixes,
		Flags:       []string{"-O2", "-DONLINE_JUDGE"},
		Starter:     starter,
		SeesName:    seesName,
		Locate:      cpp.locate,
		Canary:      language.File{Name: "canary.cpp", Data: canary},
		OutOfMemory: outOfMemory(),
		Hints: []language.Hint{
			{Pattern: `std::out_of_range`, Advice: "An index or a key is out of range."},
			{Pattern: `std::(length_error|bad_array_new_length)`, Advice: "A size is negative, or far too large."},
			{Pattern: `(?m)^threw std::\w+\*`, Advice: "Throw the exception itself, without new."},
			heapHint, statusHint,
		},
		Calls: &language.Calls{
			Request:      request,
			Dialect:      value.Tagged,
			Signature:    language.InWords(notation{}.signature),
			Declarations: declarations,
			CannotHold:   cannotHold,
			Steps:        steps,
			Comment:      "//",
			Paste:        paste,
			Show:         language.ShowPositional(style),
			Style:        style,
		},
	}
}

// C describes C, which has no driver for functions.
func C() *language.Language {
	return &language.Language{
		ID: "c", Name: c.name, Suffixes: c.suffixes, Companions: []string{".h", ".inc"},
		Flags:       []string{"-O2", "-std=gnu17", "-DONLINE_JUDGE"},
		Starter:     cStarter,
		SeesName:    seesName,
		Locate:      c.locate,
		Canary:      language.File{Name: "canary.c", Data: canary},
		OutOfMemory: outOfMemory(),
		Hints:       []language.Hint{heapHint, statusHint},
	}
}

var statusHint = language.Hint{
	Pattern: `\AThe program ended with exit status`,
	Advice:  "Declare int main, and let it return 0.",
}

var heapHint = language.Hint{
	Pattern: `double free|free\(\): |malloc\(\): |corrupted (size|top|double)|stack smashing`,
	Advice:  "Memory was overwritten: look for a write past the end of an array, or a block that is freed twice.",
}
