"""The original saves each record of the op table with a free batch, loads it and runs it.

    python sweep.py FOLDER json|pdmodel [ORDER]

What it can do all that for gets a model in FOLDER, and an `.npz` with inputs and results. A folder
of the same name has those for batches of 1 and 0, as far as the original runs them. With an ORDER,
the model returns the record's derivatives of that order.
"""

import multiprocessing
import os
import signal
import sys
import warnings
from pathlib import Path
from unittest import mock

import numpy as np

# The records need these for their references, and for the few that call our own ops.
ABSENT = """oarlock oarlock._fused scipy scipy.fft scipy.integrate scipy.linalg scipy.signal
    scipy.spatial scipy.spatial.distance scipy.special scipy.stats"""
BATCH = 3


def arrays_of(case, n):
    return [x.astype("float32") if x.dtype == "float64" else x for x in case.arrays(n)]


def build(case, prefix, order):
    """Saves the model, and returns a function that runs the saved file."""
    import paddle

    program, executor = paddle.static.Program(), paddle.static.Executor()
    with paddle.static.program_guard(program, paddle.static.Program()):
        described = enumerate(zip(case.static_shapes(), arrays_of(case, BATCH), strict=True))
        xs = [paddle.static.data(f"x{at}", shape, x.dtype) for at, (shape, x) in described]
        varied = [xs[at] for at in case.differentiable()] if order else []
        for x in varied:
            x.stop_gradient = False
        ys = case.run(*xs)
        for _ in range(order):
            ys = paddle.static.gradients([(ys[0] * ys[0]).sum()], varied)
        paddle.static.save_inference_model(prefix, xs, ys, executor, program=program)
    program, names, fetches = paddle.static.load_inference_model(prefix, executor)

    def run(n):
        arrays = arrays_of(case, n)
        feeds = {name: arrays[int(name[1:])] for name in names}
        return feeds, executor.run(program, feeds, fetches)

    return run


def save(case, prefix, order):
    run = build(case, prefix, order)
    (feeds, found), *again = (run(BATCH) for _ in range(4))
    pairs = [pair for _, other in again for pair in zip(found, other, strict=True)]
    random = any(a.tobytes() != b.tobytes() for a, b in pairs)
    np.savez(f"{prefix}.npz", *found, **feeds, id=case.id, random=random)
    os.mkdir(prefix)
    if any(None in shape for shape in case.static_shapes()):
        for n in (1, 0) if case.empty else (1,):
            feeds, found = run(n)
            np.savez(f"{prefix}/{n}.npz", *found, **feeds)


def work(cases, taken, folder, order):
    while (at := taken.value) < len(cases):
        taken.value += 1
        signal.alarm(30)  # the original's executor can wait for ever after a kernel has raised
        try:
            save(cases[at], f"{folder}/{at}", order)
        except Exception as error:
            print(f"{cases[at].id}: {type(error).__name__}: {str(error).strip():.100}", flush=True)


def main(folder, kind, order="0"):
    os.environ.update(FLAGS_enable_pir_api=str(int(kind == "json")))
    warnings.simplefilter("ignore")
    sys.modules.update({name: mock.MagicMock() for name in ABSENT.split()})
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from table import all_cases

    import paddle

    cases = [case for case in all_cases() if case.inputs and case.order >= int(order)]
    paddle.enable_static()
    processes = multiprocessing.get_context("fork")
    taken = processes.Value("i", 0)
    while taken.value < len(cases):  # some records end the original's process
        worker = processes.Process(target=work, args=(cases, taken, folder, int(order)))
        worker.start()
        worker.join()


if __name__ == "__main__":
    main(*sys.argv[1:])
