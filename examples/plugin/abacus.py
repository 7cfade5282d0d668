"""A whole plug-in: the device "abacus", which keeps its arrays in Python's bytearrays.

    pip install ./examples/plugin
    python -c "import paddle; paddle.set_device('abacus'); print(paddle.ones([2]).exp())"

A real one would call its maker's library where this one calls NumPy.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock.plugins import Backend, DeviceArray


class Beads(DeviceArray):
    """Row-major elements, which nothing outside this file can read."""

    def __init__(self, shape: tuple[int, ...], dtype: np.dtype, base: "Beads | None" = None):
        super().__init__(shape, dtype)
        self.base = base
        self.memory: bytearray = bytearray(self.nbytes) if base is None else base.memory

    def mapped(self) -> np.ndarray:
        return np.ndarray(self.shape, self.dtype, self.memory)


def _uploaded(array: np.ndarray) -> Beads:
    out = Beads(array.shape, array.dtype)
    out.mapped()[...] = array
    return out


def _driver(function: Callable[..., Any]) -> Callable[..., Beads]:
    return lambda *arrays: _uploaded(function(*[x.mapped() for x in arrays]))


def _matmul(x: Beads, y: Beads, bias: Beads | None = None) -> Beads | None:
    if x.ndim != 2 or y.ndim != 2:
        return None  # a driver may decline
    product = x.mapped() @ y.mapped()
    return _uploaded(product if bias is None else product + bias.mapped())


def _reshape(x: Beads, *, shape: tuple[int, ...]) -> Beads:
    """A view that shares memory names its base. Others are copies, which oarlock keeps equal."""
    return Beads(x.mapped().reshape(shape).shape, x.dtype, base=x)


def _sgd(*arrays: Beads, rate: float) -> bool:
    """An optimizer's driver gets each parameter, then its state if any, then its gradient."""
    for param, grad in zip(arrays[::2], arrays[1::2], strict=True):
        param.mapped()[...] -= rate * grad.mapped()
    return True


class Abacus(Backend):
    array = Beads

    def __init__(self) -> None:
        super().__init__()
        floats = ["float32", "float64"]
        for name in ("add", "subtract", "multiply", "divide", "exp"):
            self.drivers.add({name: _driver(getattr(np, name))}, floats)
        self.drivers.add({"matmul": _matmul, "relu": _driver(lambda x: np.maximum(x, 0))}, floats)
        self.drivers.add({"reshape": _reshape})
        self.in_place.add({"sgd": _sgd}, floats)

    def upload(self, array: np.ndarray) -> Beads:
        return _uploaded(array)

    def download(self, array: Beads) -> np.ndarray:
        return array.mapped().copy()

    def write(self, target: Beads, source: Beads) -> None:
        target.memory[:] = source.memory
