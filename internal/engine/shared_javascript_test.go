package engine_test

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bundled"
	"github.com/judge/judge/internal/util/testenv"
	"github.com/judge/judge/reference"
)

const javaScriptDoubleSpec = `limits: {time: 1s, memory: 128MiB}
functions: [{name: double, params: [{name: n, type: int}], returns: int}]
samples: [{args: [1], returns: 2}]
hidden: [{args: [2], returns: 4}]
`

// javaScriptDouble is a right solution that first runs some statements.
func javaScriptDouble(statements string) sourceFiles {
	return sourceFiles{"main.js": "function double(n) {\n" + statements + "\nreturn 2 * n;\n}\n"}
}

// wantJavaScriptCases checks each case's verdict, written as "AC", or as "shared" for an AC in a shared process.
// The harness compares those with what fresh processes give.
func wantJavaScriptCases(t *testing.T, spec string, files sourceFiles, want string) {
	t.Helper()
	t.Parallel()
	p := parseProblem(t, spec)
	r := judge(t, engineAt(t, ""), p, files.handIn(t))
	var got []string
	for _, c := range r.Cases {
		if c.Shared {
			got = append(got, "shared")
		} else {
			got = append(got, string(c.Verdict))
		}
	}
	if strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s:\n%s", got, want, shown(p, r, true))
	}
}

func TestJavaScriptSharesAProcess(t *testing.T) {
	t.Parallel()
	for name, files := range map[string]sourceFiles{
		"guards for exports and main": {"main.js": `#!/usr/bin/env node
			const double = (n) => 2 * n;
			if (typeof module !== "undefined" && module.exports) module.exports = { double };
			if (typeof window !== "undefined" || require.main === module || !module.parent) process.exit(1);`},
		"state in modules and globals": {
			"count.js": "let calls = 0; exports.next = () => ++calls;",
			"main.js": `const { next } = require("./count");
				function double(n) {
				  seen = (globalThis.seen ?? 0) + 1;
				  Math.calls = (Math.calls ?? 0) + 1;
				  String.prototype.calls = ("".calls ?? 0) + 1;
				  return 2 * n * next() * seen * Math.calls * "".calls;
				}`,
		},
		"state in ES modules": {
			"count.js": "let calls = 0; export const next = () => ++calls;",
			"main.js":  `import { next } from "./count.js"; export function double(n) { return 2 * n * next(); }`,
		},
		"async, with a job left over": {"main.js": `async function double(n) {
			(async () => { for (let i = 0; i < 100; i++) await null; globalThis.isLate = true; })();
			await null;
			return globalThis.isLate ? 0 : 2 * n;
		}`},
		"errors of its own": javaScriptDouble(`class Mine extends Error {
			constructor() { super("mine"); this.name = "Mine"; }
		}
		try { throw new Mine(); } catch (e) { if (!(e instanceof Error)) return 0; }`),
	} {
		t.Run(name, func(t *testing.T) { wantJavaScriptCases(t, javaScriptDoubleSpec, files, "shared shared") })
	}
}

func TestJavaScriptThatNeedsAProcessOfItsOwn(t *testing.T) {
	t.Parallel()
	// Most of these would pass in a realm that merely lacked what they touch.
	for name, row := range map[string]struct{ statements, want string }{
		"typeof process":   {`if (typeof process === "object") return 0;`, "WA WA"},
		"a caught require": {`try { require("fs"); return 0; } catch {}`, "WA WA"},
		"more of module":   {`if (module.id) return 0;`, "WA WA"},
		"a timer":          {`setTimeout(() => {}, 1e6);`, "AC AC"},
		"an exit":          {`const { exit } = process; if (n === 2) exit(3);`, "AC RE"},
		"Atomics":          {`Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);`, "AC AC"},
		"a constructor":    {`try { this.constructor.constructor("return process")(); return 0; } catch {}`, "WA WA"},
		"a generator's":    {`try { (function* () {}).constructor("yield 1"); return 0; } catch {}`, "WA WA"},
		"import()":         {`import /**/ ("fs").catch(() => {});`, "AC AC"},
		"a stack":          {`if (!new Error().stack.includes("inside.cjs")) return 0;`, "WA WA"},
		"a stack's hook":   {`globalThis.Error = { prepareStackTrace: () => 0 }; n *= new TypeError().stack;`, "WA WA"},
		"a descriptor":     {`if (Object.getOwnPropertyDescriptor(globalThis, "setTimeout").value) return 0;`, "WA WA"},
		"a prototype":      {`Array.prototype.last = function () { return this.at(-1); };`, "AC AC"},
		"chance":           {`Math.random();`, "AC AC"},
		"a rejection":      {`Promise.reject(new Error("nobody waits"));`, "AC AC"},
		"a late print":     {`(async () => { for (let i = 0; i < 100; i++) await null; console.log(1); })();`, "AC AC"},
		"a printing hook":  {`console.log({ [Symbol.for("nodejs.util.inspect.custom")]: () => (n = 0) });`, "WA WA"},
	} {
		t.Run(name, func(t *testing.T) {
			wantJavaScriptCases(t, javaScriptDoubleSpec, javaScriptDouble(row.statements), row.want)
		})
	}
}

func TestJavaScriptLeavesTheSharedProcessForOneCase(t *testing.T) {
	t.Parallel()
	for name, row := range map[string]struct{ statements, want string }{
		"wrong":         {`return 0;`, "shared WA"},
		"never settled": {`return new Promise(() => {});`, "shared RE"},
		"slow":          {`for (;;);`, "shared TLE"},
		"large":         {`new Uint8Array(50 << 20).fill(1);`, "shared AC"},
		"too large":     {`new Uint8Array(200 << 20).fill(1);`, "shared MLE"},
	} {
		t.Run(name, func(t *testing.T) {
			wantJavaScriptCases(t, javaScriptDoubleSpec, javaScriptDouble("if (n === 2) "+row.statements), row.want)
		})
	}
}

func TestJavaScriptPrintsAndThrowsInASharedProcess(t *testing.T) {
	const spec = `functions: [{name: show, raises: true, params: [{name: counts, type: "map<string,list<int>>"}]}]
samples:
- {args: [{a: [1]}], prints: "a has 1%\nMap(1) { 'a' => [ 1 ] } { holes: [ <2 empty items> ], set: Set(1) { 1n } }\n"}
- {args: [{}], raises: {message: nothing to show}}
`
	wantJavaScriptCases(t, spec, sourceFiles{"main.js": `function show(counts) {
		if (counts.size === 0) throw new RangeError("nothing to show");
		if (!(counts instanceof Map && counts.get("a") instanceof Array)) return;
		console.error("not judged");
		console.log("%s has %d%%", "a", 1);
		console.log(counts, { holes: new Array(2), set: new Set([1n]) });
	}`}, "shared shared")
}

func TestJavaScriptCannotCarryAHiddenCaseToASample(t *testing.T) {
	t.Parallel()
	e := engineAt(t, "")
	needLanguage(t, e, "javascript")
	p := parseProblem(t, strings.Replace(javaScriptDoubleSpec, "[2], returns: 4", "[7654321], returns: 15308642", 1))
	// The hidden case comes both before and after the sample.
	p.Cases = append(p.Cases[1:2:2], p.Cases...)
	files := javaScriptDouble(`for (const place of [globalThis, Object, JSON, Symbol.for, double, exports]) {
		place.seen = (place.seen ?? "") + " " + n;
		console.log(place.seen);
		if (place.seen !== " " + n) return 0;
	}`)
	r := need[*result.Result](t)(e.Judge(t.Context(), p, files.handIn(t), engine.Options{Serial: true}))
	wantVerdict(t, p, r, result.AC)
	if countShared(r) != len(p.Cases) || strings.Contains(shown(p, r, false), "7654321") {
		t.Errorf("%d cases were shared:\n%s", countShared(r), shown(p, r, false))
	}
}

func TestJavaScriptReferencesShareAProcess(t *testing.T) {
	t.Parallel()
	names := need[[]string](t)(fs.Glob(reference.Files, "*/*.js"))
	if len(names) == 0 {
		t.Fatal("there are no references")
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			p := need[*problem.Problem](t)(bundled.Course().Load(path.Dir(name)))
			p.Cases = p.Cases[:2]
			files := sourceFiles{path.Base(name): string(need[[]byte](t)(reference.Files.ReadFile(name)))}
			r := judge(t, engineAt(t, ""), p, files.handIn(t))
			wantVerdict(t, p, r, result.AC)
			if countShared(r) == 0 {
				t.Error("no case was shared")
			}
		})
	}
}

func TestAPrintedArgumentIsNotTakenForTheAnswer(t *testing.T) {
	testenv.NeedTool(t, "node")
	t.Parallel()
	p := parseProblem(t, `functions: [{name: least, params: [{name: values, type: list<int>}], returns: int}]
samples: [{args: [[4, 7]], returns: 4}]`)
	source := "function least(values) { console.log(values); return 0; }"
	judged := judge(t, engineAt(t, ""), p, submission.FromSource("least.js", source))
	wantVerdict(t, p, judged, result.WA)
	if message := judged.Cases[0].Message; strings.Contains(message, "prints the answer") {
		t.Error(message)
	}
}
