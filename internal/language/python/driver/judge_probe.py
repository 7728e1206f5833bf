"""Says where the real interpreter is, behind any shim or virtual environment."""

import json
import os
import site
import sys
import sysconfig


def can_serve() -> bool:
    """Forking cases needs ctypes, for prctl."""
    try:
        __import__("ctypes")
    except ImportError:
        return False
    return True


def loaded_folders() -> "set[str]":
    """Returns the folders of the shared libraries in use."""
    try:
        with open("/proc/self/maps") as maps:
            paths = [line.split(None, 5)[-1].strip() for line in maps]
    except OSError:
        return set()
    return {os.path.dirname(path) for path in paths if ".so" in os.path.basename(path)}


def installation_paths() -> "list[str]":
    """Returns the paths of which one changes when a package is installed. Some of them may not exist."""
    # Under -S, sys.prefix does not tell of a virtual environment.
    environment = os.path.dirname(os.path.dirname(sys.executable))
    folders = site.getsitepackages([environment, sys.base_prefix]) + [site.getusersitepackages()]
    # Debian's site module leaves this one out unless sys.prefix does tell.
    folders.append(os.path.join(environment, "lib", "python%d.%d" % sys.version_info[:2], "site-packages"))
    return folders + [os.path.join(environment, "pyvenv.cfg")]


def main() -> None:
    if sys.version_info < (3, 8):
        sys.exit("it is " + sys.version.split()[0])
    prefix = sys.base_exec_prefix
    executable = os.path.realpath(sys.executable)
    installed = os.path.join(prefix, "bin", "python%d.%d" % sys.version_info[:2])
    # A virtual environment may hold a copy of the interpreter instead of a link.
    if os.path.exists(os.path.join(os.path.dirname(executable), "..", "pyvenv.cfg")):
        executable = os.path.realpath(installed)
    libraries = os.path.join(prefix, "lib")
    serves = can_serve()
    time_zones = (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep)
    report = {
        "release": sys.version.split()[0],
        "executable": executable,
        "readable": sorted({executable, libraries, *sys.path, *loaded_folders(), *filter(os.path.isabs, time_zones)}),
        "packages": site.getsitepackages([sys.base_prefix]),
        "libraries": "" if prefix == "/usr" else libraries,
        "launcher": sys.executable,
        "installations": installation_paths(),
        "canServe": serves,
    }
    print(json.dumps(report))


main()
