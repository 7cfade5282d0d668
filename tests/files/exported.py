"""Saves each record of the op table with a free batch, and has another runtime run it.

    PYTHONPATH=tests python -m files.exported json|pdmodel|onnx [ORDER [OPSET [PATTERN]]]

prints each record that does not pass. With an ORDER, a model returns derivatives of that order.
"""

import contextlib
import os
import pickle
import re
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np
from files import zoo
from helpers import scalar_of
from paddle.static import InputSpec
from table import all_cases

import paddle


class Trial(NamedTuple):
    inputs: list
    expected: list
    random: bool


class Failure(NamedTuple):
    record: str
    verdict: str  # "refused" by us, "failed" in the runtime, or "wrong"
    reason: str


def records(order=0):
    return [case for case in all_cases() if case.static and case.inputs and case.order >= order]


def function_of(case, order):
    def function(*xs):
        xs = [x.detach() for x in xs]
        varied = [xs[at] for at in case.differentiable()] if order else []
        for x in varied:
            x.stop_gradient = False
        ys = case.run(*xs)
        for _ in range(order):
            total = scalar_of(ys) + sum(x.sum() for x in varied) ** 2 / 8
            ys = paddle.grad(total, varied, create_graph=True)
        return ys

    return function


def trials(case, order, batches):
    """What eager mode gives at the first batch, and at the others that a graph could serve."""
    found = []
    dtype = "float64" if case.name == "as_strided" else "float32"  # its offset counts bytes
    for n in batches if any(None in shape for shape in case.static_shapes()) else batches[:1]:
        inputs = [x.astype(dtype) if x.dtype == "float64" else x for x in case.arrays(n)]
        with contextlib.suppress(*[ValueError, IndexError] * bool(found)):
            state = paddle.get_rng_state()
            ys = [y.numpy() for y in function_of(case, order)(*map(paddle.to_tensor, inputs))]
            random = state != paddle.get_rng_state() or case.name == "attention"  # which has a key
            if not found or ((n or case.empty) and ranks(ys) == ranks(found[0].expected)):
                found.append(Trial(inputs, ys, random))
    return found


def ranks(arrays):
    return [x.ndim for x in arrays]


def save(function, prefix, spec, kind, opset=18):
    if kind == "onnx":
        return paddle.onnx.export(function, prefix, spec, opset_version=opset)
    paddle.set_flags({"FLAGS_enable_pir_api": kind == "json"})
    try:
        paddle.jit.save(function, prefix, spec)
    finally:
        paddle.set_flags({"FLAGS_enable_pir_api": True})


def run_all(folder, kind, feeds):
    """For each name in `feeds`, the results of that model for each of its feeds."""
    for name, given in feeds.items():
        Path(folder, f"{name}.feeds").write_bytes(pickle.dumps(given))
    python = sys.executable if kind == "onnx" else os.environ["OARLOCK_ORACLE"]
    command = [
        python,
        "-E",
        Path(__file__).with_name("run_saved.py"),
        folder,
        kind,
    ]  # no PYTHONPATH
    subprocess.run(command, check=True, capture_output=True)
    return {name: pickle.loads(Path(folder, f"{name}.found").read_bytes()) for name in feeds}


def as_held(x, kind):
    return np.stack([x.real, x.imag], -1) if x.dtype.kind == "c" and kind == "onnx" else x


def fault_in(found, tried, kind):
    """A runtime may give up on an empty batch, as many of Paddle's kernels do, but not be wrong."""
    for trial, results in zip(tried, [*found, "the process ended"], strict=False):
        sizes = [list(x.shape) for x in trial.inputs]
        if isinstance(results, str):
            empty = trial is not tried[0] and any(0 in shape for shape in sizes)
            return None if empty else ("failed", f"for {sizes}: {results}")
        expected = [as_held(y, kind) for y in trial.expected]
        if trial.random:
            results, expected = (list(map(np.zeros_like, ys)) for ys in (results, expected))
        try:
            zoo.compare(results, expected)
        except AssertionError as error:
            return "wrong", f"for {sizes}: {error}"


def failures(cases, folder, kind, order=0, opset=18):
    batches = (3, 1) if kind == "pdmodel" else (3, 1, 0)  # the old executor mishandles empty ones
    failed, tried, feeds = [], {}, {}
    for at, case in enumerate(cases):
        tried[at], names = trials(case, order, batches), [f"x{n}" for n in range(len(case.inputs))]
        kinds = [x.dtype for x in tried[at][0].inputs]
        spec = list(map(InputSpec, case.static_shapes(), kinds, names))
        try:
            save(function_of(case, order), Path(folder, str(at)), spec, kind, opset)
        except NotImplementedError as error:
            failed.append(Failure(case.id, "refused", str(error)))
            continue
        held = ([as_held(x, kind) for x in trial.inputs] for trial in tried[at])
        feeds[at] = [dict(zip(names, inputs, strict=True)) for inputs in held]
    for at, found in run_all(folder, kind, feeds).items():
        if fault := fault_in(found, tried[at], kind):
            failed.append(Failure(cases[at].id, *fault))
    return failed


def check_samplers(samplers, folder, kind):
    """The limits are more than six standard errors wide."""
    for name, (draw, _, _) in samplers.items():
        save(draw, Path(folder, name), [InputSpec([None, 10], "float32", "x")], kind)
    feeds = [{"x": np.ones((4000, 10), "float32")}] * 2
    for name, found in run_all(folder, kind, dict.fromkeys(samplers, feeds)).items():
        assert [type(results) for results in found] == [list, list], (name, found)
        ((first,), (second,)), (_, mean, variance) = found, samplers[name]
        assert abs(first.mean() - mean) < 0.05 * variance**0.5, name
        assert abs(first.var() / variance - 1) < 0.08, name
        assert not np.array_equal(first, second), name


def main(kind, order="0", opset="18", pattern=""):
    warnings.simplefilter("ignore")
    cases = [case for case in records(int(order)) if re.search(pattern, case.id)]
    with tempfile.TemporaryDirectory() as folder:
        failed = failures(cases, folder, kind, int(order), int(opset))
    for record, verdict, reason in failed:
        print(verdict, record, *reason.split())
    print(f"{len(cases) - len(failed)} of {len(cases)} passed")


if __name__ == "__main__":
    main(*sys.argv[1:])
