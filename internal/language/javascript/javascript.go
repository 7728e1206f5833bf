// Package javascript judges JavaScript on Node.js, as CommonJS or as ES modules.
package javascript

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
)

// Language describes JavaScript.
func Language() *language.Language {
	return &language.Language{
		ID:       "javascript",
		Name:     "JavaScript",
		Aliases:  []string{"js", "node", "nodejs"},
		Suffixes: []string{".js", ".mjs", ".cjs"},
		Starter:  starter,
		Locate:   locate,
		Runners:  []language.Runner{{ID: "node", IsOwnTest: isOwnTest}},
		Canary:   language.File{Name: "canary.js", Data: []byte("import 'node:readline';\nconsole.log('ok');\n")},
		OutOfMemory: regexp.MustCompile(`(?m)^(FATAL ERROR: .*out of memory|` +
			`# Fatal (JavaScript|javascript|process) (invalid size|out of memory|OOM)|` +
			`RangeError: Array buffer allocation failed|terminate called .*std::bad_alloc)`),
		Crash: regexp.MustCompile(`(?m)^Node\.js v\d+`),
		Tidy:  tidy,
		Hints: []language.Hint{
			{
				Pattern: `Cannot find (module|package)`,
				Advice:  "Only Node's own modules are installed. If the module is yours, hand in its folder.",
			},
			{
				Pattern: `Cannot mix BigInt|Cannot convert a BigInt`,
				Advice:  "An integer beyond ±(2^53 − 1) is a BigInt. Convert the other operand with BigInt().",
			},
			{
				Pattern: `ReferenceError: (prompt|alert|document|window|readline|print) is not`,
				Advice: `This is Node.js: read with require("fs").readFileSync(0, "utf8"), ` +
					`and write with console.log.`,
			},
			{
				Pattern: `ReferenceError: (describe|test|it|expect) is not`,
				Advice:  "Put your own tests in a file of their own, such as solution.test.js.",
			},
			{
				Pattern: `\AThe program ended with exit status 13\.`,
				Advice: "An await never finished. " +
					"Lines that arrive between two questions are lost: read them with for await.",
			},
		},
		Calls: &language.Calls{
			Steps: steps, Comment: "//", Paste: paste,
			Request: request, Dialect: value.Tagged, CannotHold: cannotHold,
			Style: style, Show: language.ShowPositional(style),
			Signature: language.InWords(signature), Declarations: declarations,
		},
	}
}

const maxSafeInteger = 1<<53 - 1

func needsBigInt(v value.Value) bool {
	n, ok := v.(int64)
	return ok && (n > maxSafeInteger || n < -maxSafeInteger)
}

func cannotHold(v value.Value) string {
	if n, found := value.Find(v, needsBigInt); found {
		return fmt.Sprintf("a number cannot hold %d, so it is passed, and must be returned, as a BigInt", n)
	}
	return ""
}

var (
	// foreignExcerpt is the line of Node's or the driver's source that heads a report.
	foreignExcerpt = lazy.Regexp(`(?m)^(node:\S+|.*/judge_driver/\S+):\d+\n.*\n *\^+\n`)
	foreignLine    = lazy.Regexp(`^\s+at (.* \(|async )?node:|/judge_driver/|^Node\.js v\d|` +
		`^Require stack:|^\s*\d+: 0x[0-9a-f]+ |^-+ Native stack trace|^\(Use .node --trace`)
	fileURL = lazy.Regexp(`file://(/[^\s:]*)`)
)

func tidy(report string) string {
	report = strings.ReplaceAll(report, ".js.mjs", ".js") // a copy that the build made
	var kept strings.Builder
	for line := range strings.Lines(foreignExcerpt().ReplaceAllString(report, "")) {
		if !foreignLine().MatchString(line) {
			kept.WriteString(line)
		} else if strings.HasSuffix(line, " {\n") { // the error's properties follow its last frame
			kept.WriteString("{\n")
		}
	}
	return fileURL().ReplaceAllStringFunc(kept.String(), func(address string) string {
		if name, err := url.PathUnescape(strings.TrimPrefix(address, "file://")); err == nil {
			return name
		}
		return address
	})
}
