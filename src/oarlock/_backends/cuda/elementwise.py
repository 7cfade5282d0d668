"""Drivers of elementwise ops. A chain of named loops, or a single one, is one generated kernel."""

import functools
import re
from collections.abc import Callable, Sequence
from math import prod
from typing import Any

import cupy
import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.cuda import library
from oarlock._backends.cuda.launch import Module, is_float, read
from oarlock._backends.native.programs import Program

Ints = tuple[int, ...]
Step = tuple[str, Ints]  # a loop, and the values that it reads: the inputs, then each step's result

LOOPS = re.findall(r"^LOOP\((\w+),", read("elementwise.cu"), re.MULTILINE)
_PREDICATES = ("equal", "not_equal", "less", "less_equal")
_MOST_AXES = 8
_MOST_ARGUMENT_BYTES = 4096
_LAYOUT_BYTES = 8 * (1 + 2 * _MOST_AXES)


@functools.cache
def chain(steps: tuple[Step, ...], inputs: tuple[tuple[bool, bool], ...], outputs: Any) -> Module:
    """The kernel of these steps.

    An input says whether it is bool and has axes; an output, which value it is and whether bool.
    """
    parameters, body = ["Size count"], []
    for at, (is_bool, has_axes) in enumerate(inputs):
        parameters.append(f"const {'bool' if is_bool else 'T'}* x{at}")
        parameters += [f"Layout layout{at}"] * has_axes
        body.append(f"A v{at} = A(x{at}[{f'offset(i, layout{at})' if has_axes else 0}]);")
    for at, (name, operands) in enumerate(steps, len(inputs)):
        body.append(f"A v{at} = loop_{name}({', '.join(f'v{x}' for x in operands)});")
    for at, is_bool in outputs:
        parameters.append(f"{'bool' if is_bool else 'T'}* y{at}")
        body.append(f"y{at}[i] = {'bool' if is_bool else 'T'}(v{at});")
    lines = "".join(f"    {line}\n" for line in body)
    kernel = f"KERNEL chain({', '.join(parameters)}) {{\n  EACH(i, count) {{\n{lines}  }}\n}}\n"
    return Module(read("elementwise.cu") + kernel)


@functools.lru_cache(maxsize=1024)
def _layout(shape: Ints, strides: Ints, itemsize: int, result: Ints) -> Ints | None:
    """A `Layout`, in which axes that run on in memory are joined."""
    own = [stride // itemsize * (size > 1) for size, stride in zip(shape, strides, strict=True)]
    sizes: list[int] = []
    steps: list[int] = []
    for size, step in zip(result, [0] * (len(result) - len(own)) + own, strict=True):
        if size > 1 and steps and steps[-1] == step * size:
            sizes[-1], steps[-1] = sizes[-1] * size, step
        elif size > 1:
            sizes.append(size)
            steps.append(step)
    unused = [0] * (_MOST_AXES - len(sizes))
    return (len(sizes), *sizes, *unused, *steps, *unused) if len(sizes) <= _MOST_AXES else None


def _run(
    steps: tuple[Step, ...], outputs: Any, dtype: np.dtype, arrays: Sequence[Array]
) -> list[Array] | None:
    shape = np.broadcast_shapes(*{x.shape for x in arrays})
    inputs = tuple((x.dtype.kind == "b", x.ndim > 0) for x in arrays)
    layout_bytes = _LAYOUT_BYTES * sum(has_axes for _, has_axes in inputs)
    if 8 * (1 + len(inputs) + len(outputs)) + layout_bytes > _MOST_ARGUMENT_BYTES:
        return None
    arguments = []
    for x in arrays:
        arguments += [x, _layout(x.shape, x.strides, x.itemsize, shape)] if x.ndim else [x]
    if any(argument is None for argument in arguments):
        return None
    results = [cupy.empty(shape, bool if is_bool else dtype) for _, is_bool in outputs]
    count = prod(shape)
    chain(steps, inputs, outputs).each("chain", dtype, count, count, *arguments, *results)
    return results


def loop(name: str) -> Callable[..., Array]:
    """The driver of the op that has the name of a loop."""

    def driver(*arrays: Array) -> Array:
        dtype, values = arrays[-1].dtype, arrays[1:] if name == "select" else arrays
        if not is_float(dtype) or any(x.dtype != dtype for x in values):
            return None
        steps = ((name, tuple(range(len(arrays)))),)
        results = _run(steps, ((len(arrays), name in _PREDICATES),), dtype, arrays)
        return None if results is None else results[0]

    return driver


def bundle(*arrays: Array, body: Any, driver: Any) -> list[Array] | None:
    """A chain runs as one kernel. Any other bundle is left to its ops."""
    if not isinstance(driver, Program):
        return None
    formulas = driver.formulas
    if any(name not in LOOPS for name, _, _ in formulas):
        return None
    values = [*driver.inputs, *(result for _, result, _ in formulas)]
    numbers = {value: at for at, value in enumerate(values)}
    steps = tuple((name, tuple(numbers[x] for x in operands)) for name, _, operands in formulas)
    written: Any = [*driver.outputs, values[-1]] if driver.total else driver.outputs
    outputs = tuple((numbers[y], y.dtype.kind == "b") for y in written)
    results = _run(steps, outputs, driver.dtype, arrays)
    if results and driver.total:
        results[-1] = library.sum_to(results[-1], shape=driver.total[0]).reshape(driver.total[1])
    return results
