"""Loads the submission of a function problem in an interpreter that multiprocessing has started.

The submission's functions are pickled as members of __solution__, which need not be the name of its file.
"""

import os
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType

NAME = "__solution__"
SOURCE = os.path.join(os.path.dirname(__file__), "source")


def load(entry: str) -> None:
    module = sys.modules[NAME] = ModuleType(NAME)
    module.__file__ = entry
    module.__package__ = os.path.dirname(entry)[len(SOURCE) + 1 :].replace(os.sep, ".")
    SourceFileLoader(NAME, entry).exec_module(module)


if NAME not in sys.modules:
    load(os.environ["JUDGE_SOLUTION"])
