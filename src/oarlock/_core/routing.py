"""Sends each op to the device of its operands. It is loaded with the first GPU.

Note [Operands from the host]
An op refuses tensors of two devices. But a number has no device, so 0-D tensors and constants go to
the GPU that needs them, as does pinned memory. A random key stays where it is.
"""

import functools
import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock._core import dispatch, memory
from oarlock._core.dispatch import Op
from oarlock._core.errors import InvalidArgument
from oarlock._core.placement import allocating, on_host, place_of
from oarlock._core.places import CPU, Place, current_place, placed_on
from oarlock._kernels.arrays import Array, Kernel, on_gpu, owner
from oarlock._kernels.cuda import table
from oarlock._kernels.cuda.memory import constant, is_pinned, upload


def install() -> None:
    """Route the ops that there are, and those declared later."""
    dispatch.on_declaration.append(_route)
    for op in dispatch.REGISTRY.values():
        _route(op)


def _route(op: Op) -> None:
    if op.name not in table.UNROUTED:
        op.kernel = _routed(op, op.kernel, table.DRIVERS.get(op.name), writes=False)
        op.driver = op.driver and _on_cpu_only(op.driver)
    if op.in_place is not None:
        op.in_place = _routed(op, op.in_place, table.IN_PLACE.get(op.name), writes=True)


def _on_cpu_only(driver: Kernel) -> Kernel:
    def guarded(*arrays: Array, **attrs: Any) -> Any:
        elsewhere = current_place().is_gpu_place() or any(map(on_gpu, arrays))
        return None if elsewhere else driver(*arrays, **attrs)

    return guarded


def _is_constant(array: np.ndarray) -> bool:
    return not owner(array).flags.writeable


def _place(op: Op, operands: Sequence[Array], writes: bool) -> Place:
    """See Note [Operands from the host]."""
    if not any(map(on_gpu, operands)):
        stays = op.put_back is not None or not all(map(_is_constant, operands))
        return CPU if stays else current_place()
    bound = [x for x in operands if on_gpu(x) or not _may_move(x)] + [*operands[:writes]]
    places = dict.fromkeys(map(place_of, bound))
    if op.name in table.CARRIERS:
        return next(place for place in places if place.is_gpu_place())
    if len(places) > 1:
        raise InvalidArgument(
            f"{op.name}: needs tensors on one device, got {' and '.join(x._name for x in places)}; "
            "move one with .to()"
        )
    return next(iter(places))


def _may_move(array: np.ndarray) -> bool:
    return not array.ndim or not owner(array).ndim or _is_constant(array) or is_pinned(array)


def _here(array: Array) -> Array:
    if array is None or on_gpu(array):
        return array
    return constant(array) if _is_constant(array) else upload(array)


def _through_host(kernel: Kernel, *arrays: Array, **attrs: Any) -> Any:
    with placed_on(CPU):
        out = kernel(*map(on_host, arrays), **attrs)
    if isinstance(out, tuple | list):
        return [upload(np.asarray(y)) for y in out]
    return upload(np.asarray(out))


def _routed(op: Op, kernel: Kernel, driver: Kernel | None, writes: bool) -> Kernel:
    names = list(inspect.signature(op.composite or op.infer).parameters)
    key_at = names.index("key") if "key" in names else None
    fallback = functools.partial(_through_host, kernel) if op.name in table.THROUGH_HOST else kernel

    @functools.wraps(kernel)
    def routed(*arrays: Array, **attrs: Any) -> Any:
        operands = [x for at, x in enumerate(arrays) if x is not None and at != key_at]
        place = _place(op, operands, writes)
        if not place.is_gpu_place():
            with placed_on(CPU):
                return kernel(*arrays, **attrs)
        with allocating(op.name, place):
            if op.name not in table.CARRIERS:
                arrays = tuple(x if at == key_at else _here(x) for at, x in enumerate(arrays))
            if driver is None or (out := driver(*arrays, **attrs)) is None:
                return fallback(*arrays, **attrs)
        if op.put_back is not None and out.size:  # CuPy does not know what a driver's view is of
            memory.alias(arrays[0], out)
        return out

    return routed
