"""Where a tensor lives, and where new ones are made."""

from __future__ import annotations

import contextlib
import operator
import os
import threading
from collections.abc import Iterator
from typing import Any

from oarlock._backends import gpus, plugins
from oarlock._backends.base import Backend
from oarlock._backends.native.backend import HOST
from oarlock._errors import InvalidArgument


class Place:
    """A device. Two places are equal if they name the same one."""

    _name = "cpu"

    def __repr__(self) -> str:
        return f"Place({self._name})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Place) and self._name == other._name

    def __hash__(self) -> int:
        return hash(self._name)

    def _equals(self, other: Place) -> bool:
        return self == other

    def is_cpu_place(self) -> bool:
        return self._name == "cpu"

    def is_gpu_place(self) -> bool:
        return self._name.startswith("gpu:")

    def is_cuda_pinned_place(self) -> bool:
        return self._name == "gpu_pinned"

    def get_device_id(self) -> int:
        return int(self._name.partition(":")[2] or 0)

    def get_device_type(self) -> str:
        return self._name.partition(":")[0]

    gpu_device_id = custom_device_id = get_device_id
    custom_device_type = get_device_type

    def is_xpu_place(self) -> bool:
        return False

    is_xpu_pinned_place = is_xpu_place

    def is_custom_place(self) -> bool:
        return ":" in self._name and not self.is_gpu_place()

    def _backend(self) -> Backend:
        if self.is_custom_place():
            return plugins.backend(self.get_device_type())
        return gpus.backend() if self.is_gpu_place() else HOST


class CPUPlace(Place):
    """The host, on which tensors are made unless `set_device` chose another device.

    Example:
        >>> paddle.to_tensor([1.0], place=paddle.CPUPlace()).place
        Place(cpu)
    """


def _no_such_device(name: str) -> InvalidArgument:
    kinds = ", ".join(["cpu", "gpu", "gpu:N", *plugins.offered()])
    return InvalidArgument(f"a device must be {kinds} or gpu_pinned, got {name!r}")


class CUDAPlace(Place):
    """The NVIDIA GPU of the number `device_id`. Asking for one that is not there raises."""

    def __init__(self, device_id: int) -> None:
        if not gpus.cpu_stands_in():
            self._name = f"gpu:{operator.index(device_id)}"
            gpus.require(self._name, device_id)


class CUDAPinnedPlace(Place):
    """Page-locked host memory, which a GPU reads faster. It needs a GPU too."""

    def __init__(self) -> None:
        if not gpus.cpu_stands_in():
            self._name = "gpu_pinned"
            gpus.require(self._name)


class XPUPlace(Place):
    """A Kunlun accelerator. There is no such back end, so any `dev_id` raises."""

    def __init__(self, dev_id: int) -> None:
        raise _no_such_device(f"xpu:{dev_id}")


class XPUPinnedPlace(Place):
    """Page-locked memory for a Kunlun accelerator. Asking for it raises."""

    def __init__(self) -> None:
        raise _no_such_device("xpu_pinned")


class CustomPlace(Place):
    """A device of a kind that an installed plug-in offers.

    Args:
        device_type: The kind, among `paddle.device.get_all_custom_device_type()`.
        device_id: The device's number among those of its kind, from 0.
    """

    def __init__(self, device_type: str, device_id: int = 0) -> None:
        self._name = f"{device_type}:{operator.index(device_id)}"
        if device_type not in plugins.offered():
            raise _no_such_device(self._name)
        if not 0 <= device_id < (count := plugins.backend(device_type).count()):
            raise InvalidArgument(f"there is no device {self._name}: its plug-in finds {count}")


_TORCH_NAMES = {"gpu_pinned": "cpu"}


class Device(str):
    """The name of a device, as PyTorch has it. It may be one that is not there.

    `type` is a place, a GPU's number, or a name such as "cpu", "cuda" or "gpu:1". `index` is the
    number for a name that has none.
    """

    def __new__(cls, type: Place | str | int, index: int | None = None) -> Device:
        if isinstance(type, int):
            index = type
            type = "cuda"
        name = (
            _TORCH_NAMES.get(type._name, type._name.replace("gpu", "cuda"))
            if isinstance(type, Place)
            else type
        )
        if not isinstance(name, str):
            raise TypeError(f"device: needs a name, a number or a place, got {type!r}")
        kind, _, number = name.lower().partition(":")
        if kind not in ("cpu", "gpu", "cuda", "xpu") and kind not in plugins.offered():
            raise InvalidArgument(f"device: needs cpu, gpu, cuda or xpu, got {name!r}")
        return super().__new__(
            cls, kind if kind == "cpu" else f"{kind}:{int(number or index or 0)}"
        )

    @property
    def type(self) -> str:
        return self.partition(":")[0]

    @property
    def index(self) -> int | None:  # type: ignore[override]
        return int(self.partition(":")[2]) if ":" in self else None


CPU = CPUPlace()


def to_place(place: Any) -> Place:
    """The place for a `Place`, a name such as "gpu:0", a GPU's number, or None for the current."""
    if place is None:
        return current_place()
    if isinstance(place, Place):
        return CPU if place.is_cpu_place() else place
    name = f"gpu:{place}" if type(place) is int else str(place).strip().lower()
    kind, colon, number = name.partition(":")
    if kind == "cpu":
        return CPU
    if kind in ("gpu", "cuda") and (number.isdecimal() or not colon):
        # A launcher gives each process its GPU in this variable.
        selected = os.environ.get("FLAGS_selected_gpus", "").partition(",")[0].strip()  # noqa: SIM112
        return to_place(CUDAPlace(int(number or selected or 0)))
    if name in ("gpu_pinned", "cuda_pinned"):
        return to_place(CUDAPinnedPlace())
    if kind in plugins.offered() and (number.isdecimal() or not colon):
        return CustomPlace(kind, int(number or 0))
    raise _no_such_device(str(place))


def to_gpu(place: Any) -> Place:
    """`to_place`, where None is the current GPU or the first. The CPU must be standing in."""
    if place is None:
        place = current_place() if current_place().is_gpu_place() else "gpu"
    if not (found := to_place(place)).is_gpu_place() and not gpus.cpu_stands_in():
        raise InvalidArgument(f"needs a GPU, got {found._name}")
    return found


class _Current(threading.local):
    place: Place = CPU  # on the class by `set_device`; on the instance for a block of one thread


current = _Current()


def current_place() -> Place:
    return current.place


def set_current_place(place: Place) -> None:
    if place.is_gpu_place():
        gpus.kernels("cards").device(place.get_device_id()).use()
    _Current.place = place
    if "place" in vars(current):
        current.place = place


if hasattr(os, "register_at_fork"):  # a device's driver does not survive a fork
    os.register_at_fork(after_in_child=lambda: set_current_place(CPU))


@contextlib.contextmanager
def placed_on(place: Place) -> Iterator[None]:
    """Make `place` the current device of this thread."""
    own = vars(current)
    previous = own.copy()
    try:
        own["place"] = place
        with place._backend().selected(place.get_device_id()):
            yield
    finally:
        own.clear()
        own.update(previous)
