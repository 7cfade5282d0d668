"""How a training step of resnet18 scales with the batch, the threads, and a rival process."""

import json
import os
import subprocess
import sys

import workloads


def work(batch, seconds):
    fw = workloads.Paddle()
    model, images = workloads.resnet18_model(fw, 64), workloads.floats(batch, 3, 128, 128)
    workloads.report(workloads.classifying(fw, model, images, False), seconds)


def measure(batch=16, threads=2, copies=1):
    """The slowest of `copies` processes that run at once."""
    command = [sys.executable, __file__, str(batch), str(2 * copies**2)]
    env = os.environ | {"OMP_NUM_THREADS": str(threads)}
    running = [subprocess.Popen(command, env=env, stdout=subprocess.PIPE) for _ in range(copies)]
    return max((json.loads(each.communicate()[0]) for each in running), key=lambda r: r["ms"])


def main():
    settings = [{}, {"batch": 160}, {"threads": 1}, {"copies": 2}]
    rounds = [[measure(**setting) for setting in settings] for _ in range(2)]
    base, large, single, shared = (min(r, key=lambda x: x["ms"]) for r in zip(*rounds, strict=True))
    print("| Change | Effect |\n|---|---|")
    time, memory = (large[key] / base[key] for key in ("ms", "peak_mb"))
    print(f"| Ten times the batch | {time:.1f} times the time, {memory:.1f} times the memory |")
    print(f"| Two threads for one | {single['ms'] / base['ms']:.2f} times the speed |")
    print(f"| A second process on the same cores | {base['ms'] / shared['ms']:.2f} of the speed |")


if __name__ == "__main__":
    work(*map(int, sys.argv[1:])) if sys.argv[1:] else main()
