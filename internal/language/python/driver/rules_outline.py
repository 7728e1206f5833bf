"""Writes an outline of each file of a submission, for forbid and require. It runs none of them.

The fields are those of Outline in internal/language/usage, which says what they mean.
"""

from __future__ import annotations

import ast
import json
import os
import sys
import warnings

UNKNOWN = -1
DATA_TYPES = (list, str, dict, set, tuple, int, float)
CONSTRUCTS = {
    "For": "for", "AsyncFor": "for", "While": "while", "If": "if", "IfExp": "ternary", "Match": "switch",
    "ListComp": "comprehension", "SetComp": "comprehension", "DictComp": "comprehension",
    "GeneratorExp": "comprehension", "Break": "break", "Continue": "continue", "Try": "try", "TryStar": "try",
    "Lambda": "lambda", "ClassDef": "class", "Global": "global", "Slice": "slice", "With": "with",
    "AsyncWith": "with", "Yield": "yield", "YieldFrom": "yield",
}
LITERAL_TYPES = {
    "List": "list", "ListComp": "list", "Dict": "dict", "DictComp": "dict", "Set": "set", "SetComp": "set",
    "Tuple": "tuple", "JoinedStr": "str",
}


def position(line: int | None, column: int | None) -> int:
    return ((line or 0) << 32) + (column or 0)


def start(node: ast.AST) -> int:
    return position(getattr(node, "lineno", 0), getattr(node, "col_offset", 0))


def end(node: ast.AST) -> int:
    return position(getattr(node, "end_lineno", 0), getattr(node, "end_col_offset", 0))


def last_name(node: ast.AST | None) -> str:
    """Returns the last part of a dotted name, such as that of a function that is called."""
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


def plain_name(node: ast.AST | None) -> str:
    """Returns the name in an annotation or a list of bases, but not that of queue.Queue, which is the library's."""
    if isinstance(node, ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and isinstance(node.test, ast.Compare) and last_name(node.test.left) == "__name__"


def text_argument(call: ast.Call, index: int) -> str:
    node = call.args[index] if index < len(call.args) else None
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def type_of(value: ast.AST | None) -> str:
    """Returns the type of an expression where that is plain to see. What is called may turn out to be no class."""
    if isinstance(value, ast.Constant):
        return type(value.value).__name__
    if isinstance(value, ast.Call) and isinstance(value.func, ast.Name):
        return value.func.id
    return LITERAL_TYPES.get(type(value).__name__, "")


class Scope:
    def __init__(self, index: int, parent: Scope | None, class_name: str = "") -> None:
        self.index = index
        self.parent = parent
        self.class_name = class_name
        self.is_comprehension = False
        self.bases: list[str] = []
        # The names that global and nonlocal send to another scope.
        self.outer: dict[str, Scope] = {}
        # In a method, this is the name of its first parameter.
        self.receiver = ""


class Reader:
    """Goes through a tree with a stack of its own, since a long expression is deeper than Python lets calls go."""

    def __init__(self, own_modules: set[str]) -> None:
        self.own_modules = own_modules
        self.outline: dict[str, list[dict[str, object]]] = {
            "Scopes": [{}], "Definitions": [], "References": [], "Imports": [], "Marks": [],
        }
        self.own_imports: list[str] = []
        self.module = self.scope = Scope(0, None)
        self.any_class = self.add_scope("*")
        self.pending: list[tuple[ast.AST, Scope, int]] = []
        # Where the outermost loop around the node starts, or 0.
        self.loop = 0

    def read(self, tree: ast.AST) -> None:
        self.push(self.module, tree)
        while self.pending:
            node, self.scope, self.loop = self.pending.pop()
            kind = type(node).__name__
            if kind in CONSTRUCTS and hasattr(node, "lineno") and not is_main_guard(node):
                self.mark(CONSTRUCTS[kind], node)
            if CONSTRUCTS.get(kind) in ("for", "while"):
                self.loop = self.loop or start(node)
            waiting = len(self.pending)
            getattr(self, "read_" + kind, self.read_children)(node)
            # They are taken in the order written, so that a global statement comes before what it bears on.
            self.pending[waiting:] = reversed(self.pending[waiting:])

    def push(self, scope: Scope, *nodes: ast.AST | None) -> None:
        self.pending.extend((node, scope, self.loop) for node in nodes if node)

    def add(self, kind: str, **fields: object) -> None:
        self.outline[kind].append(fields)

    def mark(self, construct: str, node: ast.AST) -> None:
        self.add("Marks", Construct=construct, Line=start(node) >> 32)

    def add_scope(self, class_name: str = "", **fields: object) -> Scope:
        self.add("Scopes", Parent=self.scope.index, Class=class_name, **fields)
        return Scope(len(self.outline["Scopes"]) - 1, self.scope, class_name)

    def define(self, name: str, kind: str, after: int, **fields: object) -> None:
        """Defines a name. A function's locals hold in all of it, and other names once their statement has run."""
        scope = self.scope.outer.get(name, self.scope)
        if scope is not self.scope or scope is not self.module and not scope.class_name:
            after = 0
        elif self.loop:
            after = self.loop
        self.add("Definitions", Name=name, Kind=kind, Scope=scope.index, From=after, **fields)

    def read_children(self, node: ast.AST) -> None:
        # The names that "except … as" and the patterns of a match bind are plain strings.
        for field in ("name", "rest"):
            name = getattr(node, field, None)
            if isinstance(name, str):
                self.define(name, "variable", start(node))
        self.push(self.scope, *ast.iter_child_nodes(node))

    def read_Subscript(self, node: ast.Subscript) -> None:
        if isinstance(node.slice, ast.Slice):  # which has no line of its own before Python 3.9
            self.mark("slice", node)
        self.read_children(node)

    def read_Global(self, node: ast.Global) -> None:
        self.scope.outer.update(dict.fromkeys(node.names, self.module))

    def read_Nonlocal(self, node: ast.Nonlocal) -> None:
        self.scope.outer.update(dict.fromkeys(node.names, self.scope.parent or self.module))

    def read_ClassDef(self, node: ast.ClassDef) -> None:
        self.define(node.name, "type", start(node))
        self.push(self.scope, *node.decorator_list, *node.bases, *node.keywords)
        bases = [name for name in map(plain_name, node.bases) if name not in ("", node.name)]
        body = self.add_scope(node.name, Bases=bases)
        body.bases = bases
        self.push(body, *node.body)

    def read_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        decorators = {last_name(decorator) for decorator in node.decorator_list}
        body = self.read_parameters(node.args, True, "staticmethod" not in decorators)
        least, most = 0, UNKNOWN
        if decorators <= {"staticmethod", "classmethod"}:  # any other may change the parameters
            count = len(node.args.posonlyargs + node.args.args) - bool(body.receiver)
            least = count - len(node.args.defaults)
            if not node.args.vararg and not node.args.kwarg:
                most = count + len(node.args.kwonlyargs)
        name = "constructor" if node.name == "__init__" else node.name
        self.define(name, "function", start(node), Body=body.index, MinArgs=least, MaxArgs=most)
        self.push(self.scope, *node.decorator_list)
        self.push(body, *node.body)

    read_AsyncFunctionDef = read_FunctionDef

    def read_Lambda(self, node: ast.Lambda, name: str = "") -> None:
        body = self.read_parameters(node.args, bool(name), False)
        if name:
            self.define(name, "function", start(node), Body=body.index, MaxArgs=UNKNOWN)
        self.push(body, node.body)

    def read_parameters(self, args: ast.arguments, is_named: bool, may_have_receiver: bool) -> Scope:
        """Returns the scope of a function. Annotations are left out, since list[int] there is no use of list."""
        self.push(self.scope, *args.defaults, *args.kw_defaults)
        body = self.add_scope(IsFunction=is_named, RunsLater=True)
        positional = args.posonlyargs + args.args
        if may_have_receiver and self.scope.class_name and positional:
            body.receiver = positional[0].arg
        for arg in filter(None, [*positional, *args.kwonlyargs, args.vararg, args.kwarg]):
            type_name = self.scope.class_name if arg.arg == body.receiver else plain_name(arg.annotation)
            self.add("Definitions", Name=arg.arg, Kind="variable", Scope=body.index, Type=type_name)
        return body

    def read_ListComp(self, node: ast.ListComp) -> None:
        inner = self.add_scope()
        inner.is_comprehension = True
        first = node.generators[0]
        self.push(self.scope, first.iter)
        self.push(inner, first.target, *first.ifs)
        self.push(inner, *(child for child in ast.iter_child_nodes(node) if child is not first))

    read_SetComp = read_DictComp = read_GeneratorExp = read_ListComp

    def read_NamedExpr(self, node: ast.NamedExpr) -> None:
        self.push(self.scope, node.value)
        while self.scope.is_comprehension and self.scope.parent:
            self.scope = self.scope.parent
        self.define(last_name(node.target), "variable", 0)

    def read_Assign(self, node: ast.Assign) -> None:
        if isinstance(node.value, ast.Lambda) and len(node.targets) == 1 and isinstance(node.targets[0], ast.Name):
            self.mark("lambda", node.value)
            self.read_Lambda(node.value, node.targets[0].id)
            return
        self.push(self.scope, node.value)
        for target in node.targets:
            self.bind(target, type_of(node.value), end(node))

    def read_AnnAssign(self, node: ast.AnnAssign) -> None:
        self.push(self.scope, node.value)
        self.bind(node.target, plain_name(node.annotation) or type_of(node.value), end(node))

    def bind(self, target: ast.AST, type_name: str, after: int) -> None:
        # None says nothing of what a variable will hold, and must not outvote the assignment that does.
        kind = "placeholder" if type_name == "NoneType" else "variable"
        if isinstance(target, ast.Name):
            self.define(target.id, kind, after, Type=type_name)
        elif isinstance(target, (ast.Tuple, ast.List)):
            for item in target.elts:
                self.bind(item, "", after)
        elif isinstance(target, ast.Attribute):
            owner = self.any_class
            if self.scope.parent and isinstance(target.value, ast.Name) and target.value.id == self.scope.receiver:
                owner = self.scope.parent
            # No name in the body of the class can mean this member.
            never = position(1 << 30, 0)
            self.add("Definitions", Name=target.attr, Kind=kind, Scope=owner.index, From=never, Type=type_name)
            self.push(self.scope, target.value)
        else:
            self.push(self.scope, target)

    def read_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            path = alias.name.split(".")
            is_own = path[0] in self.own_modules
            if is_own:
                self.own_imports += path
            else:
                self.add("Imports", Path=alias.name, Line=node.lineno)
            target = [] if is_own else path if alias.asname else path[:1]
            self.define(alias.asname or path[0], "alias", 0, Target=target, MayBeOwn=is_own)

    def read_ImportFrom(self, node: ast.ImportFrom) -> None:
        module = node.module.split(".") if node.module else []
        is_own = node.level > 0 or module[0] in self.own_modules
        for alias in node.names:
            path = [] if is_own else list(module)
            if alias.name != "*" and not (is_own and alias.name in self.own_modules and not module):
                path.append(alias.name)
            if is_own:
                self.own_imports += [*module, alias.name]
            else:
                self.add("Imports", Path=".".join(path), Line=node.lineno)
            self.define(alias.asname or alias.name, "alias", 0, Target=path, MayBeOwn=is_own)

    def read_Call(self, node: ast.Call) -> None:
        function = last_name(node.func)
        arguments: list[ast.AST] = [*node.args, *node.keywords]
        is_spread = any(isinstance(a, ast.Starred) or isinstance(a, ast.keyword) and not a.arg for a in arguments)
        self.refer(node.func, [], UNKNOWN if is_spread else len(arguments))
        module = text_argument(node, 0)
        if function in ("__import__", "import_module") and module and module not in self.own_modules:
            self.add("Imports", Path=module, Line=node.lineno)
        elif function == "getattr" and text_argument(node, 1):
            self.refer(arguments.pop(0), [text_argument(node, 1)], None)
        elif function in ("map", "filter") and node.args:
            self.refer(arguments.pop(0), [], UNKNOWN)
        self.push(self.scope, *arguments)

    def read_Name(self, node: ast.Name | ast.Attribute) -> None:
        if isinstance(node.ctx, ast.Store):
            self.bind(node, "", start(node))
        else:
            self.refer(node, [], None)

    read_Attribute = read_Name

    def read_AugAssign(self, node: ast.AugAssign) -> None:
        # The target must have been bound before, so this says nothing new of it.
        self.push(self.scope, node.value)
        if isinstance(node.target, ast.Name):
            self.define(node.target.id, "placeholder", start(node))
        else:
            self.push(self.scope, node.target.value if isinstance(node.target, ast.Attribute) else node.target)

    def refer(self, node: ast.AST, path: list[str], args: int | None) -> None:
        """Notes a dotted name, which ends with the path given. The number of arguments is None if it is not called."""
        line = end(node) >> 32
        while isinstance(node, ast.Attribute):
            path.append(node.attr)
            node = node.value
        fields: dict[str, object] = {}
        if isinstance(node, ast.Name):
            path.append(node.id)
        else:
            self.push(self.scope, node)
            fields = {"OnValue": True, "Type": type_of(node)}
            if fields["Type"] == "super" and self.scope.parent and self.scope.parent.bases:
                fields["Type"] = self.scope.parent.bases[0]
        if args is not None:
            fields.update(IsCall=True, Args=args)
        if path:
            self.add("References", Path=path[::-1], Scope=self.scope.index, Line=line, At=start(node), **fields)


def find_builtins() -> dict[str, str]:
    owners: dict[str, str] = {}
    for data_type in DATA_TYPES:
        for member in dir(data_type):
            if callable(getattr(data_type, member)):
                owners[member] = "" if member in owners else data_type.__name__
    return owners


def outline_file(name: str, source: bytes, names: list[str]) -> dict[str, object]:
    # A file is not among its own modules: a submission of one file may be called heapq.py.
    others = (os.path.splitext(other)[0] for other in names if other != name)
    reader = Reader({part for other in others for part in other.split("/")})
    outline: dict[str, object] = {"File": name, "Builtins": find_builtins(), **reader.outline}
    try:
        reader.read(ast.parse(source))
        outline["OwnImports"] = reader.own_imports
    except (SyntaxError, ValueError) as error:
        outline["Fault"] = f"{name}:{getattr(error, 'lineno', 0) or 1}: {getattr(error, 'msg', error)}"
    except (RecursionError, MemoryError):
        outline["TooComplex"] = True
    return outline


def main(output: str) -> None:
    warnings.simplefilter("ignore")
    folder = os.path.join(os.path.dirname(__file__), "source")
    with open(os.path.join(folder, "names.json"), "rb") as listing:
        names = json.load(listing)
    outlines = []
    for number, name in enumerate(names):
        with open(os.path.join(folder, str(number)), "rb") as source:
            outlines.append(outline_file(name, source.read(), names))
    with open(output, "w") as file:
        file.write(json.dumps(outlines))


main(sys.argv[1])
