"""Each example runs as a user runs it, and its last line is the figure that it promises."""

import gzip
import re
import subprocess
import sys
from pathlib import Path

import numpy as np

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(name, *arguments):
    return subprocess.run(
        [sys.executable, EXAMPLES / name, *arguments], capture_output=True, text=True
    )


def figure(label, *command):
    done = run(*command)
    assert done.returncode == 0, done.stderr
    return float(re.fullmatch(rf"{label}: (\d\.\d{{4}})", done.stdout.splitlines()[-1])[1])


def test_digits():
    assert figure("test accuracy", "train_images.py") >= 0.97


def test_a_folder_of_idx_files(tmp_path):
    labels = np.arange(640, dtype="uint8") % 2
    images = np.random.RandomState(0).randint(100, size=(640, 4, 8)) + 150 * labels[:, None, None]
    for name, array in {"images": images.astype("uint8"), "labels": labels}.items():
        data = (
            bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes() + array.tobytes()
        )
        (tmp_path / f"train-{name}-idx{array.ndim}-ubyte.gz").write_bytes(gzip.compress(data))
        (tmp_path / f"t10k-{name}.idx{array.ndim}-ubyte").write_bytes(data)
    assert figure("test accuracy", "train_images.py", "--data", tmp_path, "--epochs", "5") >= 0.97
    (tmp_path / "t10k-labels.idx1-ubyte").write_bytes(data[:-1])
    assert (
        "t10k-labels.idx1-ubyte is not a whole" in run("train_images.py", "--data", tmp_path).stderr
    )


def test_beam():
    assert figure("largest error", "beam_pinn.py") <= 0.02


def test_fit_model():
    assert figure("test accuracy", "fit_model.py") >= 0.93


def test_poisson():
    assert figure("error, as a share of the spread", "poisson.py") <= 0.15
