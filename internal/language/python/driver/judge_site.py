"""Prepares an interpreter for a problem's packages. It is stored as sitecustomize.py, which Python runs as it starts.

Beside it is what judge_survey.py found: survey.json, and matplotlib's list of fonts.
"""

from __future__ import annotations

import json
import os
import sys
import warnings
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType

HERE = os.path.dirname(__file__)
LIBRARY = os.path.dirname(os.__file__) + os.sep
MATPLOTLIB_FOLDER = os.path.join(os.environ.get("HOME", "."), ".matplotlib")
LISTED_ONLY = "JUDGE_LISTED_ONLY" in os.environ

with open(os.path.join(HERE, "survey.json")) as survey_file:
    SURVEY = json.load(survey_file)
SITES = tuple(os.path.join(folder, "") for folder in SURVEY["sites"])
ELSEWHERE = tuple(origin.replace("__init__.py", "") for origin in SURVEY["elsewhere"].values())


def is_asked_by_package() -> bool:
    """Says whether the import that is under way comes from an installed package."""
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        file = frame.f_code.co_filename
        if file.startswith(SITES + ELSEWHERE):
            return True
        if frame.f_globals is not globals() and not file.startswith((LIBRARY, "<frozen")):
            return False
        frame = frame.f_back
    return True


def is_installed(name: str) -> bool:
    spec = PathFinder.find_spec(name)
    if spec is None:
        return False
    paths = spec.submodule_search_locations or [spec.origin or ""]
    return all(path.startswith(SITES) for path in paths)


def provide_fonts() -> None:
    """Gives matplotlib its list of fonts, in a folder that it can write to, as it demands."""
    os.makedirs(MATPLOTLIB_FOLDER, exist_ok=True)
    os.environ["MPLCONFIGDIR"] = MATPLOTLIB_FOLDER
    for name in os.listdir(HERE):
        if name.startswith("fontlist"):
            with open(os.path.join(HERE, name), "rb") as saved:
                with open(os.path.join(MATPLOTLIB_FOLDER, name), "wb") as copy:
                    copy.write(saved.read())
    # There is no screen, so plt.show() does nothing. That is not the student's fault.
    warnings.filterwarnings("ignore", message=".*(non-GUI backend|is non-interactive, and thus cannot be shown)")


class Finder:
    """Sees each import of a module that is not loaded yet, before Python's own finders do."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path is not None:
            return None
        # A verdict must not depend on what else happens to be installed.
        if LISTED_ONLY and name not in SURVEY["allowed"] and not is_asked_by_package() and is_installed(name):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        if name == "matplotlib":
            provide_fonts()
        if name in SURVEY["elsewhere"]:
            # The folder around it cannot be read, so Python would not find it.
            from importlib.util import spec_from_file_location

            return spec_from_file_location(name, SURVEY["elsewhere"][name])
        return None


def preload() -> None:
    for name in SURVEY["preload"]:
        try:
            __import__(name)
        except Exception as error:
            # Python would go on after an exception, and the student would get the blame.
            print(f"cannot load the package {name}: {type(error).__name__}: {error}", file=sys.stderr, flush=True)
            os._exit(1)
    # A case starts with an empty work folder.
    if os.path.isdir(MATPLOTLIB_FOLDER):
        __import__("shutil").rmtree(MATPLOTLIB_FOLDER)


sys.path.remove(HERE)
sys.meta_path.insert(0, Finder)
if os.environ.pop("JUDGE_PRELOAD", ""):
    preload()
