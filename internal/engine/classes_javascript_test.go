package engine_test

import (
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine/result"
)

const javaScriptPile = `class Base {
  get isEmpty() { return this.held.length === 0; }
  toString() { return "pile of " + this.size; }
}
class Pile extends Base {
  #room;
  label = "";
  contains = (item) => this.held.includes(item);
  constructor(room) {
    super();
    if (room < 0) throw new RangeError("no room");
    this.#room = room;
    this.held = [];
  }
  get size() { return this.held.length; }
  add_top(item) {
    if (this.size === this.#room) throw "full";
    this.held.push(item);
    return this;
  }
  take() {
    if (this.isEmpty) throw new Error("empty");
    return this.held.pop();
  }
  *items() { yield* this.held; }
  show() { console.log(this.held.join(" ")); }
  copy() { return new Pile(this.#room); }
}
`

const javaScriptYard = `function Yard(piles, spare) {
  if (!(spare instanceof Pile)) throw new Error("not a pile");
  this.piles = [...piles, spare];
}
Yard.prototype.first = function () { return this.piles[0]; };
Yard.prototype.total = async function () { return this.piles[0].size + this.piles[1].size; };
`

func TestJavaScriptClassesInTheFormsThatStudentsWrite(t *testing.T) {
	t.Parallel()
	p := parseProblem(t, pileSpec)
	script := sourceFiles{"main.js": javaScriptPile + javaScriptYard}
	wantCaseFailures(t, p, script, nil)
	wantPastesToPrint(t, p, script, "node", "main.js", map[string]string{
		"errors": "4\n", "forms": "'coal'\n", "items": "1\n[ 1 ]\n", "copy": "0\n", "identity": "2\n",
	})

	p.Cases = p.Cases[len(p.Cases)-1:]
	for host, files := range map[string]sourceFiles{
		"yard.js": {
			"pile.js": strings.Replace(javaScriptPile, "class Pile", "module.exports = class Pile", 1),
			"yard.js": "const Pile = require('./pile');\n" + javaScriptYard,
		},
		"yard.mjs": {
			"pile.mjs": strings.Replace(javaScriptPile, "class Pile", "export default class Pile", 1),
			"yard.mjs": "import Heap from './pile.mjs';\nexport " + strings.Replace(javaScriptYard, "Pile", "Heap", 1),
		},
	} {
		wantCaseFailures(t, p, files, nil)
		wantPastesToPrint(t, p, files, "node", host, map[string]string{"identity": "2\n"})
	}
}

func TestJavaScriptClassFailsOnlyTheCasesThatReachItsFault(t *testing.T) {
	t.Parallel()
	edits := strings.NewReplacer(
		"take()", "tkae()", "yield* this.held", "yield this.no.such", "return new Pile(this.#room)", "return {}",
		"Yard", "Yrad", `label = ""`, `label = ""; toString = ""`)
	files := sourceFiles{"main.js": edits.Replace(javaScriptPile + javaScriptYard)}
	wantCaseFailures(t, parseProblem(t, pileSpec), files, map[string]string{
		"errors": "CE The nearest one found is tkae", "items": "RE TypeError", "copy": "WA of the class Pile",
		"identity": "CE There is no class Yard", "forms": "CE this.toString hides the method",
	})
}

func TestJavaScriptFollowsTheMostSteps(t *testing.T) {
	t.Parallel()
	p := manyPileSteps(t)
	r := judge(t, engineAt(t, ""), p, sourceFiles{"main.js": javaScriptPile}.handIn(t))
	wantVerdict(t, p, r, result.AC)
	t.Logf("%+v", r.Cases[0].Measure)
}

const javaScriptKnots = `
var reverse = function (head) {
  let turned = null;
  for (; head; head = head.next) {
    const node = new ListNode(head.val);
    node.next = turned;
    turned = node;
  }
  return turned;
};
function mirror(root) {
  if (!root) return;
  if (!(root instanceof TreeNode)) throw new Error("not a node");
  [root.left, root.right] = [root.right, root.left];
  mirror(root.left), mirror(root.right);
}
exports.widen = (span) => ({ lowEnd: span.low_end - 1, highEnd: span.high_end + 1 });
const square = (n) => n ** 2n;
const upto = (n) => Array(n).keys();
`

const javaScriptOwnNodes = `function ListNode(val, next) {
  this.val = val;
  this.next = next;
}
class TreeNode {
  constructor(val, parent = null) { Object.assign(this, { val, parent }); }
}
`

func TestJavaScriptStructures(t *testing.T) {
	t.Parallel()
	p := knotsProblem(t)
	for _, source := range []string{javaScriptKnots, javaScriptOwnNodes + javaScriptKnots} {
		files := sourceFiles{"main.js": source}
		wantCaseFailures(t, p, files, nil)
		wantPastesToPrint(t, p, files, "node", "main.js", map[string]string{
			"reverse": "val: 3,\n  next: ListNode { val: 2", "mirror": "val: 4", "widen": "lowEnd: 0", "small": "9n",
			"upto": "[ 0, 1 ]", "long": "next: null", "wide": "left: null",
		})
	}
}

func TestJavaScriptStructuresThatAreBroken(t *testing.T) {
	t.Parallel()
	files := sourceFiles{"main.js": `
function reverse(head) { head.next.next.next = head.next; return head; }
function mirror(root) { root.right = root.left; }
function widen(span) { return { ...span, width: 1 }; }
function square(n) { return Number(n) ** 2; }
function* upto(n) { for (;;) yield n; }
`}
	wantCaseFailures(t, parseProblem(t, knotsSpec), files, map[string]string{
		"reverse": "WA has a cycle", "mirror": "WA root.left and root.right are the same node",
		"widen": `WA the extra field "width"`, "square": "WA use a BigInt", "upto": "WA may never end",
	})
}
