"""Runs the `understudy` command that the wheel carries."""

import os
import sys
from pathlib import Path


def main() -> None:
    # An environment or a contender runs under the same interpreter.
    os.environ.setdefault("UNDERSTUDY_PYTHON", sys.executable)
    os.execv(Path(__file__).parent / "bin" / "understudy", ["understudy", *sys.argv[1:]])


if __name__ == "__main__":
    main()
