"""The lines of `expressions.txt`: options, dtypes, ties, NaN and mistakes, as in Paddle."""

import functools
from pathlib import Path

import numpy as np

import paddle


def t(data, dtype="float32"):
    return paddle.to_tensor(data).astype(dtype)


def describe(result):
    if isinstance(result, list | tuple):
        return [describe(item) for item in result]
    if not isinstance(result, paddle.Tensor):
        return result
    array = result.numpy().ravel()
    parts = [*array.real, *array.imag] if array.dtype.kind == "c" else array
    return [array.dtype.name, list(result.shape), *(float(f"{float(x):.6g}") for x in parts)]


def run(expression):
    nan = np.nan
    names = {"paddle": paddle, "np": np, "t": t, "nan": nan, "inf": np.inf}
    names["ties"] = t([[3, 1, 3, 2], [0, 5, 5, -1]])
    names["gaps"] = t([[3, nan, 1, 2], [nan] * 4, [4, 1, 2, 2]])
    names["ints"] = t([[3, 1, 3], [2, 2, 1]], "int64")
    try:
        return describe(eval(expression, names))
    except (ValueError, TypeError, IndexError) as error:
        return {"raises": [k.__name__ for k in type(error).__mro__ if k.__module__ == "builtins"]}


LINES = Path(__file__).with_name("expressions.txt").read_text().splitlines()
RUNS = {line: functools.partial(run, line) for line in LINES}
