"""One experiment on one Dask worker and on two, each with one thread."""

import argparse
import tempfile
import time
from pathlib import Path

from common import import_package, print_table
from distributed import LocalCluster

EXPERIMENT = """
seeds = 8
tasks = [{ teacher = "long-ball", minutes = 2, matches = 4 }]
contenders = [{ method = "clone" }]
"""


def report(_options: argparse.Namespace) -> None:
    compare = import_package("understudy.experiments").compare

    def seconds(workers: int) -> float:
        with (
            tempfile.TemporaryDirectory() as folder,
            LocalCluster(
                n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
            ) as cluster,
        ):
            file = Path(folder) / "experiment.toml"
            file.write_text(EXPERIMENT)
            began = time.perf_counter()
            failures = compare(file, Path(folder) / "results", scheduler=cluster.scheduler_address)[
                "failures"
            ]
            assert not failures, failures
            return time.perf_counter() - began

    one, two = seconds(1), seconds(2)
    print_table(["One worker", "Two", "Ratio"], [[f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}"]])
