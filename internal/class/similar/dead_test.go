package similar

import (
	"strings"
	"testing"

	"github.com/judge/judge/internal/language/tokens"
)

// In each program, all that is named live must be kept, and all that is named dead must be left out.
func TestDeadCode(t *testing.T) {
	for dialect, programs := range map[tokens.Dialect][]string{
		tokens.Python: {
			"if 1 < 2:\n  live()\nelif False:\n  dead()\nelse:\n  live()\n",
			"if x:\n  return 1\n  dead()\nlive()\n",
			"if x: a(); return 1\nlive()\n",
			"debug = False\nif debug:\n  dead()\nlive(1, 2, 3)\n",
			"found = False\nfor x in y:\n  found |= x\nif found:\n  live()\n",
			"if len(x) < 0: dead()\nif len(x) - 1 < 0: live()\nif x or False: live()\nif not False: live()\n",
			"def solve():\n  live()\nunused = solve()\nprint(1, 2, 3)\n",
			"live: int = 0\ndead: str = ''\nprint(live)\n",
		},
		tokens.Java: {
			"if (x != x) { dead(); } if (2 == 2) { live(); } if (!false) live(); if (x && false) dead();",
			"if (!(x && false)) live(); if (!true) dead(); while (1 >= 1) live();",
			"switch (x) { case 1: live(); break; dead(); case 2: live(); break; default: live(); }",
			"if (x) return; live(); return list.map(v -> { return v; dead(); }).live();",
		},
		tokens.JavaScript: {
			"if (x)\n  return 1\nlive()\nif (y) a()\nelse\n  return 2\nlive()\n",
			"on('close', () => {\n  let dead = 1\n  if (false)\n    dead()\n  live()\n})\n",
			"const used = x => { live() }\nconst unused = x => { dead() }\nused(1, 2, 3)\n",
			"function main() { const o = { __f() { return 1 }, b: 2 }; live(o); return; dead() }",
			"function main() { return helper(); function helper() { live() } }",
		},
		tokens.C: {
			"int main() {\n#if 0\ndead();\n#else\nlive();\n#endif\nreturn 0; dead(); fail: live(); }",
			"int main() { int dead = 0; ++dead; do { live(); } while (0); live(); }",
		},
		tokens.Go: {"func main() { run(func() bool { if false { dead() }; return live() }); live() }"},
	} {
		for _, text := range programs {
			s := split(text, dialect)
			for i, isDead := range findDead([]*source{s}, map[string]bool{})[0] {
				if name := s.text(i); name == "live" && isDead || name == "dead" && !isDead {
					t.Errorf("%s: wrong about token %d, %s, of\n%s", dialect, i, name, strings.TrimSpace(text))
				}
			}
		}
	}
}
