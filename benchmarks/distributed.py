"""Time resnet18 on one-thread ranks, and print the table of docs/distributed.md.

    python benchmarks/distributed.py [--peers VENV/bin/python]

The peers' environment holds torch. Each rank takes a batch of 16. Run it on an idle machine.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

import workloads

BATCH, GLOBAL_BATCH, WARM_UP = 16, 1024, 3
ONE, TWO, APART = "One rank", "Two ranks", "Two ranks that do not average"
TORCH = "PyTorch `DistributedDataParallel` on gloo, two ranks"


def paddle_model(framework, args):
    framework.lib.distributed.init_parallel_env()
    model = framework.lib.DataParallel(workloads.resnet18_model(framework, 64), None, args.bucket)
    size = sum(x.numpy().nbytes for x in model.parameters() if not x.stop_gradient)
    return model, size


def torch_model(framework, args):
    framework.lib.distributed.init_process_group(
        "gloo", f"file://{args.store}", world_size=2, rank=args.rank
    )
    model = framework.nn.parallel.DistributedDataParallel(
        workloads.resnet18_model(framework, 64),
        forward_sync_buffers=False,
        gradient_as_bucket_view=True,
    )
    return model, None


def work(args):
    """What one rank does. The first prints its median step."""
    framework = workloads.FRAMEWORKS[args.worker]()
    model, size = (paddle_model if args.worker == "paddle" else torch_model)(framework, args)
    images = workloads.floats(BATCH, 3, 128, 128)
    step = workloads.classifying(framework, model, images, compiled=False)
    distributed, times = framework.lib.distributed, []
    with model.no_sync() if args.apart else contextlib.nullcontext():
        for _ in range(WARM_UP + args.steps):
            start = time.perf_counter()
            step()
            distributed.barrier()
            times.append(time.perf_counter() - start)
    if distributed.get_rank() == 0:
        print(json.dumps({"seconds": statistics.median(times[WARM_UP:]), "bytes": size}))
    distributed.destroy_process_group()


def contenders(args, folder):
    """Each contender's name, and the commands that run together for it."""
    script = [__file__, "--steps", str(args.steps), "--bucket", str(args.bucket), "--worker"]
    launch = [sys.executable, "-m", "paddle.distributed.launch", "--nproc_per_node"]
    yield ONE, [[*launch, "1", *script, "paddle"]]
    yield TWO, [[*launch, "2", *script, "paddle"]]
    yield APART, [[*launch, "2", *script, "paddle", "--apart"]]
    for layout in ("torch", "torch-nhwc") if args.peers else ():
        command = [args.peers, *script, layout, "--store", os.path.join(folder, layout)]
        yield TORCH, [[*command, "--rank", rank] for rank in "01"]


def run(commands):
    env = os.environ | {"OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo"}
    with contextlib.ExitStack() as stack:
        processes = []
        for command in commands:
            processes.append(subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True))
            stack.callback(processes[-1].kill)
        outputs = [process.communicate()[0] for process in processes]
    if any(process.returncode for process in processes):
        sys.exit(f"failed: {' '.join(commands[0])}")
    return json.loads(outputs[0].splitlines()[-1])


def table(seconds, size):
    rows = [("Quantity", "Value"), ("---", "---")]
    for name, step in seconds.items():
        ranks = 1 if name == ONE else 2
        rate = f"{ranks * BATCH / step:.1f} images/s, {ranks * seconds[ONE] / step:.2f} x one rank"
        rows.append((name, f"{1e3 * step:.0f} ms a step, {rate}"))
    rows.append(("Gradients", f"{size / 1e6:.1f} MB"))
    for gigabits in (10, 100):
        on_link = 2 * size * 8 / (gigabits * 1e9)
        cores = GLOBAL_BATCH / BATCH * seconds[ONE] / on_link
        limit = (
            f"a global batch of {GLOBAL_BATCH} stops scaling near {float(f'{cores:.2g}'):.0f} cores"
        )
        rows.append(
            (f"{gigabits} Gbit/s (estimate)", f"{1e3 * on_link:.0f} ms on the link; {limit}")
        )
    return "\n".join(f"| {name} | {value} |" for name, value in rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", help="the Python of an environment with torch")
    parser.add_argument("--rounds", type=int, default=3, help="each contender's best one counts")
    parser.add_argument("--steps", type=int, default=10)
    parser.add_argument("--bucket", type=float, default=25, help="our buckets, in megabytes")
    parser.add_argument("--worker", choices=workloads.FRAMEWORKS, help=argparse.SUPPRESS)
    parser.add_argument("--apart", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--rank", type=int, help=argparse.SUPPRESS)
    parser.add_argument("--store", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.worker:
        return work(args)
    results = {}
    for _ in range(args.rounds):
        with tempfile.TemporaryDirectory() as folder:
            for name, commands in contenders(args, folder):
                results.setdefault(name, []).append(run(commands))
    seconds = {name: min(x["seconds"] for x in rounds) for name, rounds in results.items()}
    print(table(seconds, results[ONE][0]["bytes"]))


if __name__ == "__main__":
    main()
