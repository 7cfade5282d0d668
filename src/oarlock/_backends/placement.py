"""Which device an array is on, and how it gets to another.

Note [Operands from the host]
An op refuses tensors of two devices. But a number has no device, so 0-D tensors and constants go to
the device that needs them, as does pinned memory. A random key stays where it is.
"""

import contextlib
import functools
import weakref
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from oarlock._backends import gpus
from oarlock._backends.arrays import BACKENDS, Array, owner
from oarlock._backends.native.backend import HOST
from oarlock._backends.places import CPU, CUDAPinnedPlace, Place, current, placed_on, to_place
from oarlock._errors import InvalidArgument, OutOfMemory

_pinned: weakref.WeakValueDictionary[int, np.ndarray] = weakref.WeakValueDictionary()
_named = functools.cache(to_place)


def on_device(data: Any) -> bool:
    """Whether this is an array that the host cannot read."""
    return type(data) in BACKENDS


def place_of(data: Any) -> Place:
    """Where an array lies. A variable of a graph counts as being on the current device."""
    if isinstance(data, np.ndarray):
        return CUDAPinnedPlace() if _pinned and id(owner(data)) in _pinned else CPU
    if (backend := BACKENDS.get(type(data))) is None:
        return current.place
    return _named(f"{backend.kind}:{backend.index_of(data)}")


def on_host(array: Array) -> np.ndarray:
    """`array`, or a copy of it if it is on another device."""
    return BACKENDS[type(array)].download(array) if type(array) in BACKENDS else array


@contextlib.contextmanager
def allocating(caller: str, place: Place) -> Iterator[None]:
    """`placed_on`, with a clear error if the device runs out of memory."""
    with placed_on(place):
        try:
            yield
        except MemoryError as error:
            if place is CPU or isinstance(error, OutOfMemory):
                raise
            advice = "use a smaller batch, or let go of tensors"
            raise OutOfMemory(f"{caller}: {place._name} is full ({error}); {advice}") from None


def put(array: Array, place: Place) -> Array:
    """`array`, or a copy of it if it is not at `place`."""
    if (source := place_of(array)) is place or source == place:
        return array
    if place.is_cuda_pinned_place():
        pinned = gpus.kernels("memory").pin(on_host(array))
        _pinned[id(owner(pinned))] = owner(pinned)
        return pinned
    if (backend := place._backend()) is HOST:
        return on_host(array) if on_device(array) else array.copy()
    with allocating("to", place):
        if type(array) is backend.array:
            return backend.copy(array)
        return backend.upload(on_host(array))


def copy_into(target: Array, source: Array) -> None:
    """Give `target` the elements of `source`, from any device. The two may overlap."""
    if not on_device(target):
        return HOST.write(target, on_host(source))
    place = place_of(target)
    with placed_on(place):
        place._backend().write(target, put(source, place))


def zeros(shape: Any, dtype: np.dtype) -> Array:
    """On the current device."""
    with allocating("zeros", current.place):
        return current.place._backend().zeros(shape, dtype)


def shared_gpu_array(source: Any) -> Array:
    """An array on the GPU memory of an object with `__cuda_array_interface__` or `__dlpack__`."""
    gpus.require("of that array")
    cards = gpus.kernels("cards")
    share = cards.shared_array if hasattr(source, "__cuda_array_interface__") else cards.from_dlpack
    return share(source)


def leading_place(arrays: Iterable[Array]) -> Place:
    """The first device among the arrays, or else their host. With none, the current device."""
    found = current.place
    for place in map(place_of, arrays):
        if place is CPU:
            found = CPU
        elif not place.is_cuda_pinned_place():
            return place
    return found


def _is_constant(array: np.ndarray) -> bool:
    return not owner(array).flags.writeable


def _stays(array: Array) -> bool:
    """Whether an operand binds the op to its device. See Note [Operands from the host]."""
    if on_device(array):
        return True
    is_number = not (array.ndim and owner(array).ndim)
    return not (is_number or _is_constant(array) or place_of(array) is not CPU)


def common_place(caller: str, operands: Sequence[Array], fixed: int) -> Place:
    """Where an op runs, whose first `fixed` operands stay. See Note [Operands from the host]."""
    if not any(map(on_device, operands)):
        return current.place if not fixed and all(map(_is_constant, operands)) else CPU
    first, *others = map(place_of, operands)
    if others.count(first) == len(others):
        return first
    places = dict.fromkeys(map(place_of, [*filter(_stays, operands), *operands[:fixed]]))
    if len(places) > 1:
        raise InvalidArgument(
            f"{caller}: needs tensors on one device, got {' and '.join(x._name for x in places)}; "
            "move one with .to()"
        )
    return next(iter(places))


def brought_here(array: Array) -> Array:
    """An operand on the current device."""
    if array is None or on_device(array) or (backend := current.place._backend()) is HOST:
        return array
    return backend.constant(array) if _is_constant(array) else backend.upload(array)
