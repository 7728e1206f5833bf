package engine_test

import (
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine/result"
)

const pythonPile = `from collections import deque as pile
from typing import Generic, TypeVar

T = TypeVar("T")


class Base(Generic[T]):
    def __len__(self):
        return len(self.held)

    def __contains__(self, item):
        return item in self.held

    def __str__(self):
        return f"pile of {len(self)}"


class Pile(Base[T]):
    def __init__(self, room):
        if room < 0:
            raise ValueError("no room")
        self.size = room
        self.held = pile()
        self.label = ""

    def addTop(self, item):
        if len(self) == self.size:
            raise TypeError("full")
        self.held.append(item)
        return self

    def take(self):
        if not self.held:
            raise KeyError("empty")
        return self.held.pop()

    @property
    def is_empty(self):
        return not self.held

    def items(self):
        yield from self.held

    def show(self):
        print(*self.held)

    def copy(self):
        return Pile(self.size)
`

const pythonYard = `
class Yard:
    def __init__(self, piles, spare):
        assert isinstance(spare, Pile)
        self.piles = piles + [spare]

    def first(self):
        return self.piles[0]

    def total(self):
        return sum(map(len, self.piles))
`

var pythonPilePrints = map[string]string{
	"errors": "4\n", "forms": "'coal'\n", "items": "1\n[1]\n", "copy": "0\n", "identity": "2\n",
}

func TestPythonClassesInTheFormsThatStudentsWrite(t *testing.T) {
	t.Parallel()
	p := parseProblem(t, pileSpec)
	for name, files := range map[string]sourceFiles{
		"one file":  {"main.py": pythonPile + pythonYard},
		"two files": {"queue.py": pythonPile, "main.py": "from queue import Pile\n" + pythonYard},
		"a package": {
			"notes.py": "", "store/__init__.py": "from .yard import Yard\n",
			"store/pile.py": pythonPile, "store/yard.py": "from .pile import Pile\n" + pythonYard,
		},
	} {
		t.Run(name, func(t *testing.T) {
			wantCaseFailures(t, p, files, nil)
			prints := pythonPilePrints
			if name != "one file" {
				prints = map[string]string{"identity": "2\n"}
			}
			wantPastesToPrint(t, p, files, "python3", "main.py", prints)
		})
	}
}

func TestPythonClassFailsOnlyTheCasesThatReachItsFault(t *testing.T) {
	t.Parallel()
	p := parseProblem(t, pileSpec)
	for name, test := range map[string]struct {
		edits    []string
		failures map[string]string
	}{
		"missing, misfit and wrong": {
			[]string{
				"def take(self)", "def take()", "def items", "def itmes", "return Pile(self.size)", "return []",
				"class Yard", "class yard", "pile of", "heap of",
			},
			map[string]string{
				"errors": "CE needs self", "items": "CE The nearest one found is itmes", "copy": "WA of the class Pile",
				"identity": "CE There is no class Yard", "forms": "WA 7 in my_pile",
			},
		},
		"late errors": {
			[]string{
				"yield from self.held", "yield 1 // 0", "def __init__(self, piles", "def _init_(self, piles",
				`self.label = ""`, `self.label = self.copy = ""`,
			},
			map[string]string{
				"items": "RE ZeroDivisionError", "identity": "CE two underscores",
				"copy": "CE self.copy hides the method",
			},
		},
		"an import after an error": {
			[]string{"        return self.held.pop()", "        import token\n        return token.pop(self.held)"},
			nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			source := strings.NewReplacer(test.edits...).Replace(pythonPile + pythonYard)
			files := sourceFiles{"main.py": source, "token.py": "def pop(held): return held.pop()\n"}
			wantCaseFailures(t, p, files, test.failures)
		})
	}
}

func TestPythonFollowsTheMostSteps(t *testing.T) {
	t.Parallel()
	p := manyPileSteps(t)
	r := judge(t, engineAt(t, ""), p, sourceFiles{"main.py": pythonPile}.handIn(t))
	wantVerdict(t, p, r, result.AC)
	t.Logf("%+v", r.Cases[0].Measure)
}

const pythonKnots = `
def reverse(head: Optional[ListNode]) -> Optional[ListNode]:
    turned = None
    while head:
        head.next, turned, head = turned, head, head.next
    return turned


def mirror(root):
    if root:
        assert isinstance(root, TreeNode)
        root.left, root.right = root.right, root.left
        mirror(root.left), mirror(root.right)


def widen(span):
    from collections import namedtuple
    return namedtuple("Span", "lowEnd highEnd")(span["low_end"] - 1, span["high_end"] + 1)


def square(n):
    return n * n


def upto(n):
    return range(n)
`

const pythonOwnNodes = `from dataclasses import dataclass
from typing import Optional


@dataclass
class ListNode:
    val: int
    next: "Optional[ListNode]"


class TreeNode:
    __slots__ = "val", "left", "right", "height"

    def __init__(self, x):
        self.val, self.height = x, 1
`

func TestPythonStructures(t *testing.T) {
	t.Parallel()
	p := knotsProblem(t)
	prints := map[string]string{
		"reverse": "[3 -> 2 -> 1]", "mirror": "tree[1, 3, 2, None, None, None, 4]", "widen": "lowEnd=0",
		"upto": "[0, 1]", "long": "1 -> 1]", "wide": "tree[1, 1, 1",
	}
	for name, files := range map[string]sourceFiles{
		"supplied nodes": {"main.py": pythonKnots},
		"own nodes":      {"main.py": pythonOwnNodes + pythonKnots},
		"imported nodes": {"main.py": "from nodes import *\n" + pythonKnots, "nodes.py": pythonOwnNodes},
	} {
		t.Run(name, func(t *testing.T) {
			wantCaseFailures(t, p, files, nil)
			wantPastesToPrint(t, p, files, "python3", "main.py", prints)
		})
	}
}

func TestPythonStructuresThatAreBroken(t *testing.T) {
	t.Parallel()
	p := parseProblem(t, knotsSpec)
	files := sourceFiles{"main.py": `import dataclasses, itertools
def reverse(head):
    head.next.next.next = head.next
    return head
def mirror(root): root.right = root.left
def widen(span): return dataclasses.make_dataclass("Span", ["low_end"])(0)
def square(n): return float(n * n)
def upto(n): return itertools.count()
`}
	wantCaseFailures(t, p, files, map[string]string{
		"reverse": "WA has a cycle", "mirror": "WA root.left and root.right are the same node",
		"widen": `WA lacks the field "high_end"`, "square": "WA a float", "small": "WA a float",
		"upto": "WA may never end",
	})
	wantPastesToPrint(t, p, files, "python3", "main.py", map[string]string{"reverse": "-> ...]", "upto": "99]"})

	// A node without a value must not pass for a node that is not there.
	source := strings.Replace(pythonKnots, "mirror(root.left), mirror(root.right)",
		"mirror(root.left), mirror(root.right); root.left = root.left or TreeNode(None)", 1)
	wantCaseFailures(t, p, sourceFiles{"main.py": source}, map[string]string{"mirror": "WA None"})
}
