"""Serves requests of varying size from several threads, checks each answer, and watches memory.

    python benchmarks/soak.py [--requests 10000] [--threads 4]

It fails on a wrong answer, or if the last quarter of the run takes a tenth more memory than the
second. It needs Linux.
"""

import argparse
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from paddle.nn import functional as F

import paddle
from paddle import inference, nn

SIZES = 500  # more than a graph keeps plans for


class Reader(nn.Layer):
    """The shape of a text recogniser: mobile convolutions, a gate, and attention over columns."""

    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(
            *(nn.Conv2D(3, 16, 3, 2, 1), nn.BatchNorm2D(16), nn.Hardswish()),
            *(nn.Conv2D(16, 16, 3, 1, 1), nn.ReLU(), nn.Conv2D(16, 48, 1), nn.Hardswish()),
            *(nn.Conv2D(48, 48, 5, 2, 2, groups=48), nn.Conv2D(48, 32, 1)),
        )
        self.gate = nn.Conv2D(32, 32, 1)
        self.encoder = nn.TransformerEncoderLayer(32, 2, 64, activation="gelu")

    def forward(self, x):
        x = self.stem(x)
        x = x * F.hardsigmoid(self.gate(F.adaptive_avg_pool2d(x, 1)))
        return self.encoder(x.mean(2).transpose([0, 2, 1]))


def request(number):
    rng = np.random.default_rng(number)
    return rng.random((rng.integers(1, 4), 3, *rng.integers(16, 200, 2)), "float32")


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=10_000)
    parser.add_argument("--threads", type=int, default=4)
    args = parser.parse_args()
    net = Reader().eval()
    with paddle.no_grad():
        expected = [net(paddle.to_tensor(request(number))).numpy() for number in range(SIZES)]
    with tempfile.TemporaryDirectory() as folder:
        paddle.jit.save(net, f"{folder}/net", [paddle.static.InputSpec([None, 3, None, None])])
        first = inference.create_predictor(inference.Config(folder, "net"))
    first.try_shrink_memory()
    memory = []

    def wrong_answers(thread):
        predictor, wrong = first.clone(), 0
        count = len(range(thread, args.requests, args.threads))
        for number in np.random.default_rng(thread).integers(SIZES, size=count):
            (y,) = predictor.run([request(number)])
            wrong += not np.allclose(y.numpy(), expected[number], atol=1e-4)
            memory.append(resident_mb())
        return wrong

    start = time.perf_counter()
    with ThreadPoolExecutor(args.threads) as pool:
        wrong = sum(pool.map(wrong_answers, range(args.threads)))
    peaks = [part.max() for part in np.array_split(memory, 4)]
    print(f"{len(memory)} requests in {time.perf_counter() - start:.0f} s, {wrong} wrong")
    print("peak MB in each quarter:", *[f"{peak:.0f}" for peak in peaks])
    sys.exit(bool(wrong or peaks[3] > 1.1 * peaks[1]))


if __name__ == "__main__":
    main()
