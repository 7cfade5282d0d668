"""How well the workloads are cut for many threads, measured on one.

    python many_cores.py [--threads 16 64] [--compiled] [--odd] [--most 1.15 1.5] [WORKLOAD ...]

Each step is rehearsed: its kernels are cut for so many threads, and this one runs all the tasks.
The work is the CPU time of that over the time of a step that is not cut. The path is what would
remain with that many cores: the longest task of each job, or a thread's share of the job if that is
more, and all that lies outside jobs, Python included. Neither sees what cores cost each other, in
memory traffic and in waiting.
"""

import argparse
import sys
import tempfile
import time

import numpy as np
import workloads

import paddle
from oarlock._backends.native import lib


class Unchanging(workloads.Paddle):
    """Learns nothing, so that each step meets the same data and has the same jobs."""

    def adamw(self, model):
        optimizer = paddle.optimizer.AdamW(0.0, parameters=model.parameters())
        return optimizer.step, optimizer.clear_grad


def serving(model, x):
    """One request to the model, saved and loaded as for a server."""
    model.eval()
    with tempfile.TemporaryDirectory() as folder:
        paddle.jit.save(model, f"{folder}/model", [paddle.static.InputSpec(x.shape, x.dtype)])
        config = paddle.inference.Config(f"{folder}/model.json", f"{folder}/model.pdiparams")
        predictor = paddle.inference.create_predictor(config)
    x = paddle.to_tensor(x)
    return lambda: predictor.run([x])


def resnet50_serve(fw, compiled, odd):
    x = workloads.floats(2, 3, 150, 200) if odd else workloads.floats(1, 3, 224, 224)
    return serving(paddle.vision.models.resnet50(), x)


def bert_serve(fw, compiled, odd):
    """Six layers of BERT-base, on one sentence."""
    layer = paddle.nn.TransformerEncoderLayer(768, 12, 3072, activation="gelu")
    model = paddle.nn.Sequential(
        paddle.nn.Embedding(8000, 768), paddle.nn.TransformerEncoder(layer, 6)
    )
    return serving(model, workloads.rng.integers(0, 8000, (1, 75 if odd else 128)))


WORKLOADS = workloads.WORKLOADS | {f.__name__: f for f in (resnet50_serve, bert_serve)}


def rehearse(step, threads):
    """A step's CPU time, the times between its jobs, and those of each job's tasks."""
    cpu, start = time.thread_time(), time.monotonic()
    jobs = lib.rehearse(threads, step)
    end, cpu = time.monotonic(), time.thread_time() - cpu
    edges = [start, *(edge for job in jobs for edge in (job[0], job[-1])), end]
    return cpu, np.diff(edges)[::2], [np.diff(job) for job in jobs]


def critical_path(rounds, threads):
    """The time outside jobs and inside, with each piece at its least, which drops interruptions."""
    cpu, gaps, jobs = zip(*rounds, strict=True)
    tasks = [np.min(job, axis=0) for job in zip(*jobs, strict=True)]
    outside = min(np.min(gaps, axis=0).sum(), *cpu)
    return outside, sum(max(t.max(), t.sum() / threads) for t in tasks)


def measure(step, counts, seconds):
    """Yields the work, and the two parts of the path, for each count of threads."""
    for threads in (1, *counts):  # compiles, and fills the cache of buffers
        rehearse(step, threads)
    rounds, end = {threads: [] for threads in (1, *counts)}, time.thread_time() + seconds
    while len(rounds[1]) < 5 or time.thread_time() < end:
        for threads, results in rounds.items():
            results.append(rehearse(step, threads))
    cpu = {threads: np.array([cpu for cpu, *_ in results]) for threads, results in rounds.items()}
    for threads in counts:
        outside, inside = critical_path(rounds[threads], threads)
        yield np.median(cpu[threads] / cpu[1]), outside / cpu[1].min(), inside / cpu[1].min()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=WORKLOADS)
    parser.add_argument("--threads", type=int, nargs="+", default=[16, 64])
    parser.add_argument("--most", type=float, nargs="+", help="fail above this work, for each")
    parser.add_argument("--compiled", action="store_true")
    parser.add_argument("--odd", action="store_true")
    parser.add_argument("--seconds", type=float, default=3)
    args = parser.parse_args()
    if args.most and len(args.most) != len(args.threads):
        parser.error("--most needs a figure for each count of threads")

    titles = [f"Work, {n} threads | Path | Of that, outside jobs" for n in args.threads]
    print("| Workload |", " | ".join(titles), "|\n|---|" + "---|" * 3 * len(titles))
    works = []
    for name in args.workloads:
        step = WORKLOADS[name](Unchanging(), args.compiled, args.odd)
        results = list(measure(step, args.threads, args.seconds))
        cells = [f"{work:.2f} | 1/{1 / (a + b):.1f} | {a / (a + b):.0%}" for work, a, b in results]
        print(f"| `{name}` |", " | ".join(cells), "|", flush=True)
        works.append([work for work, *_ in results])
    sys.exit(bool(args.most and (np.array(works) > args.most).any()))


if __name__ == "__main__":
    main()
