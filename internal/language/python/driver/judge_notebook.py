"""Stands in for what Jupyter gives a notebook. Nothing is shown, since only what is printed is judged.

It runs before the first cell, with the notebook's variables as `notebook`.
"""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

DISPLAY_NAMES = "display clear_output Audio HTML IFrame Image Latex Markdown Math SVG Video YouTubeVideo".split()


class Nothing:
    """Takes any call and has any attribute. It is false, as get_ipython() is outside Jupyter."""

    def __call__(self, *args: object, **kwargs: object) -> "Nothing":
        return self

    def __getattr__(self, name: str) -> "Nothing":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __bool__(self) -> bool:
        return False


class Importer:
    """Makes IPython and each of its modules out of nothing."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if name.partition(".")[0] != "IPython":
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        # matplotlib asks for the version of an IPython that it finds loaded.
        vars(module).update(__getattr__=Nothing().__getattr__, __all__=DISPLAY_NAMES, version_info=(9, 0, 0))


globals()["notebook"].update(display=Nothing(), get_ipython=Nothing())
# A problem may list the real one among its packages.
if "IPython" not in sys.modules:
    sys.meta_path.insert(0, Importer())
