"""Each record of the op table, saved by the original with a free batch, and run here."""

import os
import re
import subprocess

import numpy as np
import pytest
from files import sweep, zoo
from table import all_cases

import paddle
from paddle import inference

pytestmark = pytest.mark.skipif(
    "OARLOCK_ORACLE" not in os.environ, reason="needs a Python with Paddle 3.3.1"
)
CASES = {case.id: case for case in all_cases()}

# The order of the derivative, the record, and perhaps the batch. For these we must give what the
# record does in eager mode, which `test_table.py` holds to NumPy and to finite differences.
BATCH_NORM = "nn.functional.batch_norm-use_global_stats=False,data_format=NC"
ORIGINAL_DIFFERS = {
    (0, "linalg.eigvals"),  # its eigenvalues come in another order
    (0, "gammaincc"),  # it does not broadcast, and reads past the shorter operand
    (0, BATCH_NORM, 1),  # it copies a batch of one
    # It gives another shape or dtype where there are no elements.
    (0, "histogram-bins=3", 0),
    *((0, name, 0) for name in CASES if re.search("(send_u|graph_send)_recv.*out_size", name)),
    (0, "gather-axis=-1", 0),
    (0, "gather-0-D-axis=1", 0),
    (1, "crop-shape=[-1,2],offsets=[0,1]", 0),
    # Its gradient is not the derivative of its result.
    (1, BATCH_NORM),
    (1, "acosh-complex"),
    (1, "index_put-assigned"),
    (1, "linalg.cholesky_solve"),
    (1, "linalg.eig"),
    (1, "linalg.eigh"),
    (1, "linalg.lu_solve-T"),
    (1, "linalg.slogdet-complex(2, 2)"),
    (1, "masked_fill"),
    (1, "nn.MaxUnPool2D-kernel_size=3,stride=2,padding=1"),
    (1, "nn.functional.normalize-epsilon=1.5"),
    (1, "prod-complex"),
    (1, "scatter"),
    (2, "as_complex"),
    (2, "view_as_complex"),
}


def eager(case, n, order):
    xs = list(map(paddle.to_tensor, sweep.arrays_of(case, n)))
    varied = [xs[at] for at in case.differentiable()] if order else []
    for x in varied:
        x.stop_gradient = False
    ys = case.run(*xs)
    for _ in range(order):
        ys = paddle.grad((ys[0] * ys[0]).sum(), varied, create_graph=True)
    return [y.numpy() for y in ys]


def agree(found, expected, random, name):
    if name.startswith("incubate.graph_khop_sampler"):  # its sizes are random too
        return [(y.ndim, y.dtype) for y in found] == [(y.ndim, y.dtype) for y in expected]
    if random:
        return [(y.shape, y.dtype) for y in found] == [(y.shape, y.dtype) for y in expected]
    try:
        zoo.compare(found, expected)
    except AssertionError:
        return False
    return True


def outcome(prefix, order):
    """The record's id, and "passes", "wrong" or the error."""
    with np.load(f"{prefix}.npz") as file:
        name, random = str(file["id"]), bool(file["random"])
    batches = {sweep.BATCH: f"{prefix}.npz"} | {int(x.stem): x for x in prefix.glob("*.npz")}
    try:
        predictor = inference.create_predictor(inference.Config(str(prefix.parent), prefix.name))
        for n, path in batches.items():
            with np.load(path) as file:
                inputs = [paddle.to_tensor(file[feed]) for feed in predictor.get_input_names()]
                expected = [file[key] for key in file if key.startswith("arr_")]
            found = [y.numpy() for y in predictor.run(inputs)]
            if (order, name, n) in ORIGINAL_DIFFERS or (order, name) in ORIGINAL_DIFFERS:
                expected = eager(CASES[name], n, order)
            if not agree(found, expected, random, name):
                return name, "wrong"
    except (NotImplementedError, ValueError) as error:
        return name, str(error)
    return name, "passes"


@pytest.mark.parametrize(
    "kind, order, at_least",
    [("json", 0, 800), ("pdmodel", 0, 500), ("json", 1, 700), ("json", 2, 150)],
)
def test_we_run_what_the_original_saves(tmp_path, kind, order, at_least):
    command = [os.environ["OARLOCK_ORACLE"], sweep.__file__, tmp_path, kind, str(order)]
    subprocess.run(command, check=True, capture_output=True)
    outcomes = [outcome(path.with_suffix(""), order) for path in tmp_path.glob("*.npz")]
    failures = {name: why for name, why in outcomes if why != "passes"}
    print(f"{kind}, order {order}: {len(outcomes) - len(failures)} of {len(outcomes)}", failures)
    assert len(outcomes) >= at_least
    assert [name for name, why in failures.items() if why == "wrong"] == []
    assert len(failures) <= 0.02 * len(outcomes), failures
