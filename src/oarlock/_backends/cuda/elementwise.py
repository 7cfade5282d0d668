"""Drivers of elementwise ops. A chain of named loops, or a single one, is one generated kernel."""

import functools
import re
from collections.abc import Callable, Sequence
from math import prod
from typing import Any

import cupy
import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.cuda import indexing, library
from oarlock._backends.cuda.launch import MOST_AXES, Module, dense, is_float, layout, read, serves
from oarlock._backends.native.programs import Program

Ints = tuple[int, ...]
Step = tuple[str, Ints]  # a loop, and the values that it reads: the inputs, then each step's result

LOOPS = re.findall(r"^LOOP\((\w+),", read("elementwise.cu"), re.MULTILINE)
_BITS = Module(read("bits.cu"))
_PREDICATES = ("equal", "not_equal", "less", "less_equal", "isnan", "isinf", "isfinite")
_MOST_ARGUMENT_BYTES = 4096
_LAYOUT_BYTES = 8 * (1 + 2 * MOST_AXES)


@functools.cache
def chain(steps: tuple[Step, ...], inputs: tuple[tuple[bool, bool], ...], outputs: Any) -> Module:
    """The kernel of these steps.

    Each of `inputs` is a pair: whether it is bool, and whether it has axes. Each of `outputs` is
    another: the number of its value, and whether it is bool.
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


@functools.lru_cache(maxsize=4096)
def _prepared(steps: tuple[Step, ...], outputs: Any, operands: Any) -> Any:
    """The shape of the results, the kernel and the layouts; None for too many arguments."""
    shape = np.broadcast_shapes(*{each for each, _, _ in operands})
    inputs = tuple((dtype.kind == "b", bool(each)) for each, _, dtype in operands)
    layout_bytes = _LAYOUT_BYTES * sum(has_axes for _, has_axes in inputs)
    if 8 * (1 + len(inputs) + len(outputs)) + layout_bytes > _MOST_ARGUMENT_BYTES:
        return None
    layouts = [layout(each, strides, dtype.itemsize, shape) for each, strides, dtype in operands]
    return shape, chain(steps, inputs, outputs), layouts


def _run(
    steps: tuple[Step, ...], outputs: Any, dtype: np.dtype, arrays: Sequence[Array]
) -> list[Array] | None:
    prepared = _prepared(steps, outputs, tuple([(x.shape, x.strides, x.dtype) for x in arrays]))
    if prepared is None:
        return None
    (shape, module, layouts), arguments = prepared, []
    if None in layouts:  # too many axes, which dense operands do not need
        return _run(steps, outputs, dtype, [dense(cupy.broadcast_to(x, shape)) for x in arrays])
    for x, where in zip(arrays, layouts, strict=True):
        arguments += [x, where] if x.ndim else [x]
    results = [cupy.empty(shape, bool if is_bool else dtype) for _, is_bool in outputs]
    count = prod(shape)
    module.each("chain", dtype, count, count, *arguments, *results)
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


def dividing(name: str) -> Callable[..., Array]:
    """The driver of `floor_divide` or `remainder`. See Note [Faults] for a divisor of zero."""
    of_floats = loop(name)

    def driver(x: Array, y: Array) -> Array:
        if y.dtype.kind not in "biu":
            return of_floats(x, y)
        if x.size:
            indexing.require(y != 0, f"{name}: an integer divisor must not be zero")
        return getattr(cupy, name)(x, y)

    return driver


def nextafter(x: Array, y: Array) -> Array:
    if not serves(x, y):
        return None
    word = np.dtype(f"u{x.itemsize}")
    x, y = (dense(each) for each in cupy.broadcast_arrays(x, y))
    out, infinite = cupy.empty(x.shape, x.dtype), int(np.array(np.inf, x.dtype).view(word))
    _BITS.each("next_after", word, out.size, out, x, y, out.size, infinite)
    return out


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
