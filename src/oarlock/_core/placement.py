"""Which device an array is on, and how it gets to another.

Note [The device follows the arguments]
A function may make tensors of its own, such as a mask or zeros, which must lie beside those that it
was given. So while a public function, a layer, a graph or a backward pass runs, the current device
is that of its arguments.
"""

import contextlib
import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from oarlock._core import errors, gpus
from oarlock._core.places import CPU, CUDAPinnedPlace, CUDAPlace, Place, current_place, placed_on
from oarlock._kernels.arrays import Array, on_gpu

_gpu = functools.cache(CUDAPlace)


def place_of(data: Any) -> Place:
    """Where an array lies. A variable of a graph counts as being on the current device."""
    if on_gpu(data):
        return _gpu(data.device.id)
    if not isinstance(data, np.ndarray):
        return current_place()
    return CUDAPinnedPlace() if gpus.started() and gpus.kernels("memory").is_pinned(data) else CPU


@contextlib.contextmanager
def reporting_faults() -> Iterator[None]:
    """Gives Paddle's types to what a wait for a GPU raises. See Note [Faults]."""
    try:
        yield
    except (IndexError, ValueError) as error:
        kind = errors.OutOfRange if isinstance(error, IndexError) else errors.InvalidArgument
        raise kind(str(error)) from None


def on_host(array: Array) -> np.ndarray:
    """`array`, or a copy of it if it is on a GPU."""
    if not on_gpu(array):
        return array
    with reporting_faults():
        return gpus.kernels("memory").download(array)


@contextlib.contextmanager
def allocating(caller: str, place: Place) -> Iterator[None]:
    """`placed_on`, and words the error of a full card."""
    with placed_on(place):
        try:
            yield
        except errors.OutOfMemory:
            raise
        except MemoryError as error:
            advice = "use a smaller batch, or let go of tensors"
            raise errors.OutOfMemory(
                f"{caller}: {place._name} is full ({error}); {advice}"
            ) from None


def put(array: Array, place: Place) -> Array:
    """`array`, or a copy of it if it is not at `place`."""
    if not gpus.started() or place_of(array) == place:
        return array
    if place.is_gpu_place():
        with allocating("to", place):
            return gpus.kernels("memory").upload(array)
    if place.is_cuda_pinned_place():
        return gpus.kernels("memory").pin(on_host(array))
    return on_host(array) if on_gpu(array) else array.copy()


def shared_gpu_array(source: Any) -> Array:
    """An array on the GPU memory of an object with `__cuda_array_interface__` or `__dlpack__`."""
    gpus.require("of that array")
    cards = gpus.kernels("cards")
    share = cards.shared_array if hasattr(source, "__cuda_array_interface__") else cards.from_dlpack
    return share(source)


def zeros(shape: Any, dtype: np.dtype) -> Array:
    """On the current device."""
    if not (place := current_place()).is_gpu_place():
        return np.zeros(shape, dtype)
    with allocating("zeros", place):
        return gpus.kernels("library").full(shape=tuple(shape), value=0, dtype=dtype)


def _data_of_tensors(*arguments: Any, **keywords: Any) -> Iterator[Any]:
    for argument in (*arguments, *keywords.values()):
        for item in argument[:8] if type(argument) in (list, tuple) else (argument,):
            if getattr(type(item), "_has_data", False):
                yield item._data


def following(
    function: Callable[..., Any], arrays: Callable[..., Iterable[Any]] = _data_of_tensors
) -> Callable[..., Any]:
    """`function`, on the first GPU among `arrays(*its arguments)`, or else on their host."""

    @functools.wraps(function)
    def follower(*arguments: Any, **keywords: Any) -> Any:
        wanted = current_place()
        for place in map(place_of, arrays(*arguments, **keywords)):
            if not place.is_cuda_pinned_place() and (wanted := place).is_gpu_place():
                break
        with placed_on(wanted):
            return function(*arguments, **keywords)

    return follower


def follow_arguments(
    owner: type, *methods: str, arrays: Callable[..., Iterable[Any]] = _data_of_tensors
) -> None:
    """See Note [The device follows the arguments]."""

    def prepare() -> None:
        for name in methods:
            setattr(owner, name, following(getattr(owner, name), arrays))

    gpus.when_started(prepare)
