"""Uses the installed package and its neighbours in one process, in the order that the arguments give."""

import ctypes
import subprocess
import sys
import tempfile
from pathlib import Path


def libstdcxx() -> None:
    """The system's, which is older than ours, where it comes first for every symbol."""
    path = subprocess.check_output(["/usr/bin/g++", "-print-file-name=libstdc++.so.6"], text=True)
    ctypes.CDLL(path.strip(), ctypes.RTLD_GLOBAL)


def h5py() -> None:
    import h5py

    with h5py.File(folder / "theirs.h5", "w") as file:
        file["steps"] = [1, 2, 3]
        assert list(file["steps"]) == [1, 2, 3]


def pyarrow() -> None:
    import pyarrow.parquet

    table = pyarrow.table({"steps": [1, 2, 3]})
    pyarrow.parquet.write_table(table, folder / "theirs.parquet")
    assert pyarrow.parquet.read_table(folder / "theirs.parquet") == table


def torch() -> None:
    import torch

    assert torch.get_num_threads() == threads.setdefault("torch", torch.get_num_threads())
    weights = torch.ones(300, 300, requires_grad=True)
    (weights @ weights).sum().backward()
    assert (weights.grad == 600).all()


def learn() -> None:
    from understudy import Policy, Recording, Refusal, match, record

    record("soccer", "buckland", minutes=0.2).save(folder / "ours.h5", replace=True)
    policy = Policy.learn(Recording.load(folder / "ours.h5"))
    assert 0 <= match(policy, "chasers", matches=1, minutes=0.2).goal_share <= 1
    assert len(Recording.load("a.parquet").episodes) == len(Recording.load("a.h5").episodes)
    (folder / "cut.parquet").write_bytes(Path("a.parquet").read_bytes()[:500])
    try:
        Recording.load(folder / "cut.parquet", actions=["move"])
    except Refusal as refusal:
        assert refusal.code == "damaged", refusal
    else:
        raise AssertionError("half a file was read")


def tune() -> None:
    from understudy import Policy, Regimen, TuneOptions

    options = TuneOptions(decisions=1000, regimen=Regimen(decisions_a_round=500))
    assert Policy.load("a.policy").tune_against(["chasers"], options).tuning_rounds


threads: dict[str, int] = {}
with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    for step in sys.argv[1:]:
        globals()[step]()
