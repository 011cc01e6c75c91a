"""`perfteach report` on a million rows, against a script with pandas and scikit-learn."""

import json
import math
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.harness import Row, race

PEER = "pandas.read_csv and scikit-learn"

WRITE = """
import sys, numpy as np
rng = np.random.default_rng(0)
with open(sys.argv[1], "w") as file:
    file.write("id,actual,predicted,score\\n")
    for block in range(0, int(sys.argv[2]), 100_000):
        ill = rng.random(100_000) < 0.3
        score = 1 / (1 + np.exp(-rng.normal(2 * ill - 1.5)))
        classes = np.where([ill, score >= 0.5], "malignant", "benign").tolist()
        rows = zip(range(block, block + 100_000), *classes, score.tolist())
        file.writelines(f"{n},{y},{p},{s}\\n" for n, y, p, s in rows)
"""

# Booleans, because scikit-learn is many times slower on text.
SCRIPT = """
import json, sys, pandas as pd
from sklearn import metrics
path, column = sys.argv[1:]
frame = pd.read_csv(path, usecols=["actual", column])
actual, other, found = frame["actual"] == "malignant", frame[column], {}
if column == "score":
    found["auc"] = metrics.roc_auc_score(actual, other)
    found["average_precision"] = metrics.average_precision_score(actual, other)
    found["log_loss"] = metrics.log_loss(actual, other)
flagged = other >= 0.5 if column == "score" else other == "malignant"
found["tp"] = int(metrics.confusion_matrix(actual, flagged)[1, 1])
found["kappa"] = metrics.cohen_kappa_score(actual, flagged)
print(json.dumps(found))
"""


def python(*arguments):
    """The JSON that a new Python process prints, and its peak memory in MB."""
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return json.loads(printed), peak / 1e6 * (1 if sys.platform == "darwin" else 1024)


def ours(path, column):
    flags = ["--actual", "actual", f"--{column}", column, "--positive", "malignant", "--json"]
    return python("-m", "perfteach", "report", path, *flags)


def theirs(path, column):
    return python("-c", SCRIPT, path, column)


def run():
    with tempfile.TemporaryDirectory() as folder:
        files = {rows: Path(folder, f"{rows}.csv") for rows in (10**6, 10**7)}
        for rows, path in files.items():
            subprocess.run([sys.executable, "-c", WRITE, path, str(rows)], check=True)
        million, ten_million = files.values()
        for column in ("score", "predicted"):
            (found, peak), (expected, _) = ours(million, column), theirs(million, column)
            assert all(math.isclose(found[key], expected[key], rel_tol=1e-9) for key in expected)
            work = f"Report on a million-row CSV, by --{column}"
            rivals = (partial(rival, million, column) for rival in (ours, theirs))
            yield Row(work, PEER, *race(*rivals, rounds=3), "s", target=1)
            yield Row(f"{work}: peak memory", "the budget", peak, 500, "MB", target=1)
        sizes = [partial(ours, path, "score") for path in (ten_million, million)]
        work = "Report on ten million rows"
        yield Row(work, "one million", *race(*sizes, rounds=3), "s", 1 / 12)
        # Without the system's time, most of which goes on handing out fresh memory.
        computing = race(*sizes, rounds=3, clock=lambda: os.times().children_user)
        yield Row(f"{work}: user CPU time", "one million", *computing, "s", 1 / 12)
