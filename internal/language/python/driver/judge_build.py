"""Compiles the submission, so that no case pays for it.

The arguments are the files that cases start from. A syntax error in one of
them is a compile error. In any other file it matters only if that is imported.
"""

import marshal
import os
import sys
import warnings
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash

PROGRAM = os.path.dirname(__file__)
# The flags of PEP 552 for a compiled file that is used with no look at its source.
UNCHECKED_HASH = (1).to_bytes(4, "little")


def build(source: str) -> None:
    """Does the work of py_compile, which takes longer to import than Python takes to start."""
    with open(source, "rb") as file:
        text = file.read()
    code = compile(text, source, "exec", dont_inherit=True)
    target = os.path.join("out", os.path.relpath(cache_from_source(source), PROGRAM))
    os.makedirs(os.path.dirname(target), exist_ok=True)
    digest = bytes(source_hash(text))  # older type stubs call it an int
    with open(target, "wb") as output:
        output.write(MAGIC_NUMBER + UNCHECKED_HASH + digest + marshal.dumps(code))


def main(entries: "list[str]") -> None:
    warnings.simplefilter("ignore")
    for folder, _, names in os.walk(os.path.join(PROGRAM, "source")):
        for name in names:
            source = os.path.join(folder, name)
            try:
                build(source)
            except OSError:
                raise  # the disk is at fault, and not the source
            except Exception as error:
                if source in entries:
                    import traceback

                    sys.exit("".join(traceback.format_exception_only(type(error), error)))


main(sys.argv[1:])
