"""Values from the original Paddle, to test against.

Each of `MODULES` has `RUNS`: by name, functions of Paddle's API alone that give JSON. With the
original installed, `python tests/recording.py` writes their results to `recorded.json`.
"""

import importlib
import json
import multiprocessing
from pathlib import Path

import numpy as np

import paddle

MODULES = [
    "areas.cases",
    "distribution.cases",
    "hapi.cases",
    "vision.cases",
    "core.cases",
    "nn.cases",
    "optimizer.cases",
    "quantization.cases",
    "semantics.cases",
]


def recorded(module):
    """The original's results by name; None where it raises or crashes."""
    return json.loads(Path(module.__file__).with_name("recorded.json").read_text())


def digest(tensor):
    """The dtype, the shape, and two random projections, which any changed element moves."""
    array = tensor.numpy()
    directions = np.random.RandomState(0).normal(size=(2, array.size)) / max(array.size, 1) ** 0.5
    return [
        array.dtype.name,
        list(array.shape),
        *(float(f"{x:.6g}") for x in directions @ array.ravel()),
    ]


def assert_matches(got, expected, where=""):
    """Equal JSON, but for the rounding of floats."""
    if isinstance(expected, dict):
        assert got.keys() == expected.keys(), where
        for key in expected:
            assert_matches(got[key], expected[key], f"{where}/{key}")
    elif isinstance(expected, list):
        assert len(got) == len(expected), where
        for index, pair in enumerate(zip(got, expected, strict=True)):
            assert_matches(*pair, f"{where}/{index}")
    elif isinstance(expected, float):
        np.testing.assert_allclose(got, expected, rtol=1e-4, atol=2e-5, err_msg=where)
    else:
        assert got == expected, where


def _in_a_child(run):
    """A process for each run survives the original's crashes, and starts its names from zero."""
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    child = context.Process(target=lambda: writer.send(run()))
    child.start()
    writer.close()
    try:
        return reader.recv()
    except EOFError:
        return None
    finally:
        child.join()


if __name__ == "__main__":
    assert paddle.__name__ == "paddle", "recording needs the original Paddle"
    for module in map(importlib.import_module, MODULES):
        results = {name: _in_a_child(run) for name, run in module.RUNS.items()}
        lines = (f"{json.dumps(name)}: {json.dumps(result)}" for name, result in results.items())
        Path(module.__file__).with_name("recorded.json").write_text(
            "{\n" + ",\n".join(lines) + "\n}\n"
        )
        print(
            module.__name__, "could not record", [name for name in results if results[name] is None]
        )
