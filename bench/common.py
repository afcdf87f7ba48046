"""What the benchmarks share."""

import importlib
import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "build" / "bin"
DATA = ROOT.parent / "shared" / "data"

type Json = dict[str, Any]


def understudy(*arguments: object) -> Json:
    command = [str(PROGRAMS / "understudy"), *map(str, arguments), "--json"]
    result: Json = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return result


def import_package(name: str = "understudy") -> Any:
    """The Python package as it was just built."""
    sys.path.append(str(ROOT / "build" / "python"))
    return importlib.import_module(name)


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    print("|", " | ".join(header), "|")
    print("|", " | ".join("---" for _ in header), "|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
    print()
