import re
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster

DOCS = Path(__file__).parents[3] / "docs"
BLOCKS = re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("code", BLOCKS, ids=len)
def test_the_manuals_code_runs(code, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(code, {})  # noqa: S102
    assert capsys.readouterr().out


def test_the_manuals_command_runs_an_experiment_on_a_cluster(tmp_path):
    (command,) = re.findall(r"\npython (-m .*)", (DOCS / "research.md").read_text())
    (tmp_path / "experiment.toml").write_text("""
        seeds = 1
        tasks = [{ teacher = "dribbling", minutes = 0.5, matches = 1, match_minutes = 0.5 }]
        contenders = [{ method = "script" }]
    """)
    settings = {"n_workers": 1, "processes": False, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(protocol="tcp", **settings) as cluster:
        arguments = command.replace("tcp://HOST:8786", cluster.scheduler_address).split()
        subprocess.run([sys.executable, *arguments], cwd=tmp_path, check=True)
    assert (tmp_path / "results/report.html").exists()
