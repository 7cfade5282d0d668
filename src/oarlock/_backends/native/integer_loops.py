"""Drivers of elementwise ops on integers and bools."""

import functools
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib, table

DTYPES = ("int64", "int32", "uint8", "bool")
_BOOL, _TRUE = np.dtype(bool), table(True, bool)
_COMPARISONS = ("equal", "not_equal", "less", "less_equal")
_LOGIC = (*_COMPARISONS, "bitwise_and", "bitwise_or", "bitwise_xor", "maximum", "minimum", "select")
_ARITHMETIC = (
    "add",
    "subtract",
    "multiply",
    "floor_divide",
    "remainder",
    "negative",
    "abs",
    "clamp",
)


def _run(name: str, *arrays: Array) -> Array:
    dtype = arrays[-1].dtype
    if dtype == _BOOL and name not in _LOGIC:
        return _run("bitwise_xor", *arrays, _TRUE) if name == "bitwise_not" else None
    values = arrays[1:] if name == "select" else arrays  # its first is the condition
    if any(x.dtype != dtype for x in values[:-1]):
        return None
    out = lib.empty_result(_BOOL if name in _COMPARISONS else dtype, *arrays)
    if out is not None and out.size:
        getattr(lib, f"integer_{name}")(out, *arrays)
    return out


DRIVERS: dict[str, Any] = {
    name: functools.partial(_run, name) for name in (*_LOGIC, *_ARITHMETIC, "bitwise_not")
}
