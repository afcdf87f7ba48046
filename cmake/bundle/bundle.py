"""Run on installing: copies the libraries that our programs need, and makes them private.

A Python process may hold another libstdc++, HDF5, Arrow or LibTorch. New file names, which auditwheel would give,
do not keep two copies apart: the loader shares a library's "unique" symbols across the process, and prefers any that
were loaded globally. So the symbols are renamed as well.
"""

import argparse
import re
import subprocess
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from os.path import relpath
from pathlib import Path

# glibc loads this one by name to unwind a thread, so there must be no second copy.
LEFT_TO_THE_SYSTEM = re.compile(r"libgcc_s\.")
# The system's graphics drivers load these by name, and must get the copy that the viewer has.
SHARED_WITH_DRIVERS = re.compile(r"lib(GL|X|xcb)")
# Arrow and HDF5 link these for cloud storage and ORC, ImGui for other kinds of window, and LibTorch for threads. We
# use none of that, and with all that they need in turn they are as large as the rest. Each gets a stand-in.
UNUSED = re.compile(r"lib(aws-|azure-|google_cloud_|curl\.|orc\.|SDL2|vulkan\.|omp\.)")


@dataclass(frozen=True)
class Symbol:
    name: str
    version: str
    kind: str  # nm's letter.
    size: int

    @property
    def is_defined(self) -> bool:
        return self.kind not in "Uvw"


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@cache
def symbols_of(file: Path) -> list[Symbol]:
    symbols = []
    for line in run("nm", "--dynamic", "--portability", "--no-sort", file).splitlines():
        label, kind, *place = line.split()
        name, _, version = label.replace("@@", "@").partition("@")
        symbols.append(Symbol(name, version, kind, int(place[1], 16) if place[1:] else 0))
    return symbols


@cache
def dynamic_entries(file: Path, tag: str) -> list[str]:
    return re.findall(rf"\({tag}\).*\[(.*)\]", run("readelf", "--dynamic", file))


def name_of(library: Path) -> str:
    return next(iter(dynamic_entries(library, "SONAME")), library.name)


def is_private(library: Path) -> bool:
    return not SHARED_WITH_DRIVERS.match(library.name)


def bundled_name(library: Path) -> str:
    return name_of(library).replace(".so", "-understudy.so", is_private(library))


def find_libraries(programs: list[Path], folders: list[Path]) -> dict[str, Path]:
    """By the names that they are asked for. One that is in none of the folders is the system's."""
    found: dict[str, Path] = {}
    unread = list(programs)
    while unread:
        for name in dynamic_entries(unread.pop(), "NEEDED"):
            copies = [folder / name for folder in folders if (folder / name).exists()]
            if copies and name not in found and not LEFT_TO_THE_SYSTEM.match(name):
                found[name] = copies[0].resolve()
                if not UNUSED.match(found[name].name):
                    unread.append(found[name])
    return found


def versions_in(libraries: Iterable[Path]) -> set[str]:
    return {each.name for library in libraries for each in symbols_of(library) if each.kind == "A"}


def private_names(programs: list[Path], libraries: list[Path]) -> set[str]:
    """All that the libraries define, and our own C++. Our C names are the ones that are looked up."""
    names = {each.name for library in libraries for each in symbols_of(library) if each.is_defined}
    names |= {
        each.name
        for file in programs
        for each in symbols_of(file)
        if each.is_defined and each.name[:2] == "_Z"
    }
    versions = versions_in(libraries)
    symbols = (each for file in programs + libraries for each in symbols_of(file))
    the_systems = {each.name for each in symbols if each.version and each.version not in versions}
    return names - versions - the_systems


def make_stand_in(library: Path, wanted: set[str], target: Path, compiler: str) -> None:
    """It has what others want of the library, so that they load. Its data is zero, and its functions stop."""
    code = ["#include <stdio.h>", "#include <stdlib.h>"]
    code += [
        f'static void stop(void) {{ fputs("Understudy is packaged without {library.name}\\n", stderr); abort(); }}'
    ]
    for symbol in {
        each.name: each for each in symbols_of(library) if each.name in wanted and each.is_defined
    }.values():
        if symbol.kind in "TWi":
            code.append(f'void {symbol.name}(void) __attribute__((weak, alias("stop")));')
        else:
            code.append(f"char {symbol.name}[{symbol.size}];")
    with tempfile.TemporaryDirectory() as folder:
        source, versions = Path(folder, "stand_in.c"), Path(folder, "versions")
        source.write_text("\n".join(code))
        versions.write_text(
            "".join(f"{name} {{}};" for name in sorted(versions_in([library]) | {"STAND_IN"}))
        )
        working_parts = Path(__file__).parent.glob(library.name.split(".")[0] + ".c")
        run(
            compiler,
            "-shared",
            "-fPIC",
            "-s",
            f"-Wl,--version-script={versions}",
            "-o",
            target,
            source,
            *working_parts,
        )


def bundle(programs: list[Path], folders: list[Path], destination: Path, compiler: str) -> None:
    found = find_libraries(programs, folders)
    libraries = sorted(set(found.values()))
    renamed = private_names(programs, [each for each in libraries if is_private(each)])
    used = programs + [each for each in libraries if not UNUSED.match(each.name)]
    wanted = {each.name for file in used for each in symbols_of(file) if not each.is_defined}

    def patch(file: Path, *changes: str) -> None:
        if names := renamed & {each.name for each in symbols_of(file)}:
            with tempfile.NamedTemporaryFile("w") as pairs:
                print(*(f"{name} {name}.us" for name in sorted(names)), sep="\n", file=pairs, flush=True)
                run("patchelf", "--rename-dynamic-symbols", pairs.name, file)
        for name in dynamic_entries(file, "NEEDED"):
            if name in found:
                changes += ("--replace-needed", name, bundled_name(found[name]))
        run(
            "patchelf",
            *changes,
            "--force-rpath",
            "--set-rpath",
            f"$ORIGIN/{relpath(destination, file.parent)}",
            file,
        )

    def add(library: Path) -> None:
        copy = destination / bundled_name(library)
        copy.unlink(missing_ok=True)
        if UNUSED.match(library.name):
            make_stand_in(library, wanted, copy, compiler)
        else:
            run("strip", "--strip-unneeded", library, "-o", copy)
        patch(copy, "--set-soname", copy.name)

    destination.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(add, libraries))
        list(pool.map(patch, programs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, nargs="+", help="our installed programs and modules")
    parser.add_argument(
        "--prefixes", type=Path, nargs="*", required=True, help="where libraries are taken from"
    )
    parser.add_argument("--destination", type=Path, required=True)
    parser.add_argument("--compiler", required=True, help="for C")
    given = parser.parse_args()
    bundle(given.programs, [prefix / "lib" for prefix in given.prefixes], given.destination, given.compiler)


if __name__ == "__main__":
    main()
