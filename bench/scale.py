"""Time and memory at ten times the usual size."""

import argparse
import gzip
import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

from common import DATA, PROGRAMS, print_table, understudy

# A child's peak memory starts from its parent's, so a small parent runs it.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)
"""


def cost(*arguments: object, lines: bytes = b"") -> tuple[float, float]:
    """Processor seconds, and the megabytes of its largest process."""
    command = [sys.executable, "-c", METER, str(PROGRAMS / "understudy"), *map(str, arguments)]
    seconds, megabytes = subprocess.run(
        command, input=lines, stdout=subprocess.PIPE, check=True
    ).stdout.split()
    return float(seconds), float(megabytes)


def teaching(folder: Path, times: int) -> Path:
    understudy("record", "--minutes", 30 * times, "-o", folder / f"{times}.h5")
    return folder / f"{times}.h5"


def tracking(folder: Path, times: int) -> Path:
    """The highlight plays over and over, as other games."""
    plays = folder / f"{times} times"
    plays.mkdir()
    sources = itertools.cycle(sorted((DATA / "nfl" / "highlights" / "learn").glob("*.gz")))
    for game, source in enumerate(itertools.islice(sources, 300 * times)):
        header, *rows = gzip.decompress(source.read_bytes()).splitlines(keepends=True)
        text = header + b"".join(b"%d" % game + row[row.index(b"\t") :] for row in rows)
        (plays / f"{game}.tsv.gz").write_bytes(gzip.compress(text, 1))
    return plays


def report(_options: argparse.Namespace) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for data, make in (("30 minutes of soccer", teaching), ("300 tracked plays", tracking)):
            sources = [make(folder, times) for times in (1, 10)]
            for command, output in (("import", "x.h5"), ("learn", "x.policy")):
                usual, large = (cost(command, source, "--force", "-o", folder / output) for source in sources)
                cells = [f"{a:.3g} to {b:.4g} ({b / a:.1f})" for a, b in zip(usual, large, strict=True)]
                rows.append([f"{command}, {data}", *cells])
    print_table(["Job", "Seconds", "Megabytes"], rows)
