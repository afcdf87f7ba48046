"""Runs an experiment on this machine's threads, or on a Dask cluster."""

import argparse
import functools
import json
import os
import sys
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

from understudy._native import Comparison, Refusal

type Done = Iterator[tuple[int, str]]


def compare(
    experiment: str | os.PathLike[str],
    folder: str | os.PathLike[str],
    *,
    scheduler: str | None = None,
    threads: int | None = None,
    afresh: bool = False,
) -> dict[str, Any]:
    """Does as `understudy compare` does, and returns what results.json holds. Its `failures` lists failed runs.

    With a scheduler's address, the runs go to its workers. They need this package, and the experiment and its
    data at the same paths. Only this process writes to the folder.
    """
    file = Path(experiment).absolute()
    comparison = _read(file)
    pending = comparison.open(folder, afresh)
    done = (
        _on_cluster(comparison, file, pending, scheduler)
        if scheduler
        else _here(comparison, pending, threads)
    )
    for run, result in done:
        comparison.keep(run, result)
    results: dict[str, Any] = json.loads(comparison.finish())
    return results


def _read(file: Path) -> Comparison:
    # A contender's Python function runs under the same interpreter.
    os.environ.setdefault("UNDERSTUDY_PYTHON", sys.executable)
    return Comparison(file)


def _here(comparison: Comparison, pending: list[int], threads: int | None) -> Done:
    pool = ThreadPoolExecutor(threads or os.cpu_count())
    try:
        runs = {pool.submit(comparison.perform, run): run for run in pending}
        for future in as_completed(runs):
            yield runs[future], future.result()
    finally:
        pool.shutdown(cancel_futures=True)


@functools.lru_cache(maxsize=1)
def _read_once(file: Path, _visit: str) -> Comparison:
    return _read(file)


def _perform(file: Path, visit: str, run: int, key: str) -> str:
    comparison = _read_once(file, visit)
    if comparison.key(run) != key:
        raise Refusal(f"{file}: a worker has another version of the experiment, its data or Understudy")
    return comparison.perform(run)


def _on_cluster(comparison: Comparison, file: Path, pending: list[int], scheduler: str) -> Done:
    import distributed

    visit = uuid.uuid4().hex
    with distributed.Client(scheduler) as client:
        runs = {client.submit(_perform, file, visit, run, comparison.key(run)): run for run in pending}
        for future, result in distributed.as_completed(runs, with_results=True, raise_errors=False):
            worked = future.status == "finished"
            cause = result[1] if isinstance(result, tuple) else result
            yield runs[future], result if worked else json.dumps({"error": str(cause)})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m understudy.experiments", description=__doc__)
    parser.add_argument("experiment", help="EXPERIMENT.toml")
    parser.add_argument("-o", "--output", required=True, help="the folder for the results and the report")
    parser.add_argument("--scheduler", help="a Dask scheduler's address")
    parser.add_argument("--afresh", action="store_true", help="do every run again")
    options = parser.parse_args()
    try:
        results = compare(
            options.experiment, options.output, scheduler=options.scheduler, afresh=options.afresh
        )
    except (Refusal, OSError) as failure:
        sys.exit(f"understudy: {failure}")
    print("Wrote", Path(options.output) / "report.html")
    if results["failures"]:
        sys.exit("\n".join(f"Failed: {failure}" for failure in results["failures"]))


if __name__ == "__main__":
    # Workers find a function by its module's name, and cannot import this one as __main__.
    from understudy import experiments  # noqa: PLW0406

    experiments.main()
