import json
import os
import signal
import threading
import time

import gymnasium
import pytest
from distributed import Client, LocalCluster
from understudy import Refusal
from understudy.experiments import compare

EXPERIMENT = """
seeds = 3
tasks = [{ teacher = "dribbling", minutes = 0.5, matches = 2, match_minutes = 0.5 }]
contenders = [{ method = "clone" }, { method = "python", function = "chaser:learn" }]
"""
CHASER = """
def learn(recording, seed):
    assert open(recording, "rb").read(4) == b"\\x89HDF"
    print("this must not reach the protocol")
    return lambda situation: ({"move": situation["ball"]}, 0.5)
"""


@pytest.fixture
def experiment(tmp_path):
    (tmp_path / "chaser.py").write_text(CHASER)
    (tmp_path / "experiment.toml").write_text(EXPERIMENT)
    return tmp_path / "experiment.toml"


def without_timings(results):
    return results | {"runs": [run | {"timings": None} for run in results["runs"]]}


def test_a_cluster_gives_the_local_results_although_a_worker_is_killed(experiment, tmp_path):
    local = compare(experiment, tmp_path / "local")
    assert local["failures"] == []
    assert local == json.loads((tmp_path / "local/results.json").read_text())

    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings) as cluster, Client(cluster) as client:
        workers = client.run(os.getpid)
        killed = []

        def kill_a_busy_worker():
            while not any((tmp_path / "cluster/runs").glob("*")):
                time.sleep(0.01)
            busy = next(address for address, runs in client.processing().items() if runs)
            os.kill(workers[busy], signal.SIGKILL)
            killed.append(busy)

        threading.Thread(target=kill_a_busy_worker, daemon=True).start()
        spread = compare(experiment, tmp_path / "cluster", scheduler=cluster.scheduler_address)
    assert killed
    assert without_timings(spread) == without_timings(local)
    assert (tmp_path / "cluster/results.csv").read_text() == (tmp_path / "local/results.csv").read_text()


def test_a_gymnasium_task_is_judged_in_closed_loop_from_a_table(tmp_path):
    rows = ["episode,cart,speed,angle,spin,push"]
    with gymnasium.make("CartPole-v1") as env:
        for episode in range(6):
            seen, _ = env.reset(seed=episode)
            for _ in range(300):
                push = int(seen @ [0.05, 0.3, 3, 1] > 0)
                rows.append(",".join(map(str, [episode, *seen, ["left", "right"][push]])))
                seen, *_ = env.step(push)
    (tmp_path / "pole.csv").write_text("\n".join(rows))
    sensors = ", ".join(
        f'{{ name = "{name}", kind = "number" }}' for name in ("cart", "speed", "angle", "spin")
    )
    push = '{ name = "push", kind = "category", categories = ["left", "right"] }'
    (tmp_path / "pole.toml").write_text(f"sensors = [{sensors}]\nactuators = [{push}]\n")
    (tmp_path / "lazy.py").write_text("def learn(recording, seed):\n    return lambda _: {'push': 'left'}\n")
    experiment = """
        seeds = 1
        contenders = [{ method = "clone" }, { method = "python", function = "lazy:learn" }]
        [[tasks]]
        environment = "CartPole-v1"
        demonstrations = "pole.csv"
        matches = 3
    """
    (tmp_path / "experiment.toml").write_text(experiment + 'actions = ["push"]')
    with pytest.raises(Refusal, match="lists the categories of 'push' in the order of their ids"):
        compare(tmp_path / "experiment.toml", tmp_path / "results")
    (tmp_path / "experiment.toml").write_text(experiment + 'schema = "pole.toml"')
    clone, lazy = compare(tmp_path / "experiment.toml", tmp_path / "results")["summary"]
    assert clone["value"] > 200
    assert lazy["value"] < 15
