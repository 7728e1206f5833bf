"""Finds the packages that a problem needs, and writes survey.json for packages.go and judge_site.py.

It runs outside the sandbox, once for each state of the installation. The
arguments are the folder to fill, the packages to find, and those to preload.
"""

from __future__ import annotations

import importlib.metadata
import importlib.util
import json
import os
import py_compile
import resource
import site
import sys
import sysconfig
import tempfile
from importlib.machinery import ModuleSpec

MIB = 1 << 20
# Memory is rounded up to this, so that two machines seldom differ.
MEMORY_STEP = 16 * MIB
# A name such as scipy.stats is never imported here, since a spec could then run any script of any package.
SUBMODULE_MEMORY = 48 * MIB
# What nearly every user of a package goes on to import, and the package does not load by itself.
USUAL_PARTS = {
    "numpy": ["numpy.random", "numpy.linalg"],
    "matplotlib": ["matplotlib.pyplot", "matplotlib.backends.backend_agg"],
}
# Modules that come with a package. Debian's packages do not always say so themselves.
COMPANIONS = {"matplotlib": ["mpl_toolkits", "pylab"], "pytest": ["_pytest", "pluggy", "py"]}


def top_level(name: str) -> str:
    return name.partition(".")[0]


def within(path: str, folders: list[str]) -> bool:
    return any((path + os.sep).startswith(folder.rstrip(os.sep) + os.sep) for folder in folders)


def locations(spec: ModuleSpec) -> list[str]:
    """Returns a package's folders or a module's file, and nothing for a module that is built in."""
    if spec.submodule_search_locations is not None:
        return list(spec.submodule_search_locations)
    return [spec.origin] if spec.has_location and spec.origin else []


def site_folders() -> list[str]:
    folders = site.getsitepackages()
    if site.ENABLE_USER_SITE:
        folders.append(site.getusersitepackages())
    return [folder for folder in folders if os.path.isdir(folder)]


def is_standard(spec: ModuleSpec, sites: list[str]) -> bool:
    library = [sysconfig.get_path("stdlib")]
    return all(within(path, library) and not within(path, sites) for path in locations(spec))


def provides(distribution: importlib.metadata.Distribution, name: str) -> bool:
    if name in (distribution.read_text("top_level.txt") or "").split():
        return True
    files = (distribution.read_text("RECORD") or "").splitlines()
    return any(file.startswith((name + "/", name + ".")) for file in files)


def describe(name: str) -> str:
    """Returns a package's name with its version, if it has one."""
    try:
        return f"{name} {importlib.metadata.version(name)}"
    except importlib.metadata.PackageNotFoundError:
        pass
    for distribution in importlib.metadata.distributions():
        if provides(distribution, name):
            return f"{name} {distribution.version}"
    return name


def link_targets(folders: list[str]) -> list[str]:
    """Returns where the links in some folders lead. Homebrew and Nix install packages as links."""
    links = [entry.path for folder in folders for entry in os.scandir(folder) if entry.is_symlink()]
    return [os.path.realpath(link) for link in links]


def loaded_libraries() -> list[str]:
    try:
        with open("/proc/self/maps") as maps:
            paths = [line.split(None, 5)[-1].strip() for line in maps]
    except OSError:
        return []
    return [path for path in paths if ".so" in os.path.basename(path)]


def memory_in_use() -> int:
    try:
        with open("/proc/self/statm") as statm:
            return int(statm.read().split()[1]) * resource.getpagesize()
    except OSError:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # macOS counts in bytes


def prepare_matplotlib(folder: str) -> list[str]:
    """Saves its list of fonts, which is slow to make. Returns the paths that it reads outside its own folder."""
    data = importlib.import_module("matplotlib").get_data_path()
    fonts = importlib.import_module("matplotlib.font_manager")
    manager = fonts.fontManager
    # The machine's other fonts are not in the sandbox, and would make a picture differ from machine to machine.
    manager.ttflist = [font for font in manager.ttflist if within(font.fname, [data]) or "DejaVu" in font.name]
    manager.afmlist = [font for font in manager.afmlist if within(font.fname, [data])]
    fonts.json_dump(manager, os.path.join(folder, f"fontlist-v{fonts.FontManager.__version__}.json"))
    return [data, "/etc/matplotlibrc", *(font.fname for font in manager.ttflist)]


def load_packages(folder: str, listed: list[str], installed: list[str]) -> dict[str, object]:
    """Imports the packages, to see that they work, what they read and how much memory they take."""
    preload = list(listed)
    for name in map(top_level, listed):
        preload += USUAL_PARTS.get(name, [])
    before = memory_in_use()
    for name in [name for name in map(top_level, listed) if name in installed]:
        try:
            for part in [name, *USUAL_PARTS.get(name, [])]:
                importlib.import_module(part)
        except (Exception, SystemExit) as error:
            return {"broken": f"{name}: {type(error).__name__}: {error}"}
    memory = memory_in_use() - before
    memory += SUBMODULE_MEMORY * sum(name not in sys.modules for name in listed)
    readable = loaded_libraries()
    # pandas draws with matplotlib, and loads it only then.
    if {"matplotlib", "pandas"} & sys.modules.keys():
        try:
            readable += prepare_matplotlib(folder)
        except Exception as error:
            if "matplotlib" in map(top_level, listed):
                return {"broken": f"matplotlib: {type(error).__name__}: {error}"}
    return {"preload": preload, "memory": (memory // MEMORY_STEP + 1) * MEMORY_STEP, "loaded": readable}


def survey(folder: str, needed: list[str], listed: list[str]) -> dict[str, object]:
    sites = site_folders()
    specs = {}
    for name in map(top_level, needed):
        spec = importlib.util.find_spec(name)
        if spec is None:
            return {"missing": name}
        if not is_standard(spec, sites):
            specs[name] = spec
    report = load_packages(folder, listed, list(specs))
    loaded = report.pop("loaded", [])
    assert isinstance(loaded, list)

    readable = [sys.executable, os.path.join(sys.prefix, "pyvenv.cfg"), *sites]
    # A .pth file may name any folder, even the course or a home. Only the listed packages are taken from there.
    elsewhere = {}
    for name, spec in specs.items():
        readable += locations(spec)
        if spec.has_location and not all(within(path, sites) for path in locations(spec)):
            elsewhere[name] = spec.origin
        readable.append("/usr/share/" + name if within(locations(spec)[0], ["/usr/lib"]) else "")
    home = os.path.realpath(os.path.expanduser("~"))
    has_user_site = site.ENABLE_USER_SITE and site.getusersitepackages() in sites
    report.update(
        versions=[describe(name) for name in specs],
        allowed=[allowed for name in specs for allowed in [name, *COMPANIONS.get(name, [])]],
        elsewhere=elsewhere,
        sites=sites,
        readable=sorted(set(filter(None, readable + loaded))),
        linked=sorted(path for path in link_targets(sites) if not within(home, [path])),
        userBase=site.getuserbase() if has_user_site else "",
    )
    return report


def main(folder: str, needed: str, listed: str) -> None:
    # The user's own settings for matplotlib are neither read nor written.
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        os.chdir(scratch)
        os.environ["MPLCONFIGDIR"] = scratch
        os.environ.pop("MATPLOTLIBRC", None)
        report = survey(folder, needed.split(), listed.split())
        os.chdir(folder)
    with open("survey.json", "w") as file:
        json.dump(report, file)
    py_compile.compile("sitecustomize.py", invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)


main(*sys.argv[1:])
