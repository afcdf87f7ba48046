"""The time to learn, against a 128 x 128 network on the same samples. Both get one thread."""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from common import PROGRAMS, print_table
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits


def report(_options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "examples"
        request = json.dumps({"teacher": "buckland", "minutes": 30, "seed": 1, "examples": str(table)})
        ours = json.loads(
            subprocess.run([PROGRAMS / "bench_clone", request], stdout=subprocess.PIPE, check=True).stdout
        )
        rows = np.fromfile(table, np.float32).reshape(ours["example_count"], -1)

    # Each actuator is a point or nothing: the network predicts whether it is used, and where.
    inputs, points = np.hsplit(rows, [ours["feature_count"]])
    targets = np.hstack([np.isnan(points[:, ::2]), np.nan_to_num(points) / 10]).astype(np.float32)
    network = MLPRegressor(
        hidden_layer_sizes=(128, 128),
        batch_size=256,
        early_stopping=True,
        n_iter_no_change=5,
        tol=1e-3,
        random_state=1,
    )
    with threadpool_limits(1):
        began = time.process_time()
        network.fit(StandardScaler().fit_transform(inputs), targets)
        seconds = time.process_time() - began
    row = [
        f"{ours['learn_seconds']:.1f} s",
        f"{seconds:.1f} s, {network.n_iter_} epochs",
        f"{ours['learn_seconds'] / seconds:.2f}",
    ]
    print_table(["Understudy", "Network", "Ratio"], [row])
