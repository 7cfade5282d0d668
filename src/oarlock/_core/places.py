"""Where a tensor lives."""

from typing import Any

from oarlock._core.errors import InvalidArgument


class Place:
    """A device."""

    _name = "cpu"

    def __repr__(self) -> str:
        return f"Place({self._name})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Place) and self._name == other._name

    def __hash__(self) -> int:
        return hash(self._name)

    def _equals(self, other: "Place") -> bool:
        return self == other

    def is_cpu_place(self) -> bool:
        return self._name == "cpu"

    def is_gpu_place(self) -> bool:
        return self._name.startswith("gpu:")

    def is_cuda_pinned_place(self) -> bool:
        return self._name == "gpu_pinned"

    def is_xpu_place(self) -> bool:
        return False

    def is_custom_place(self) -> bool:
        return False


class CPUPlace(Place):
    """The host."""


def _no_such_device(name: str) -> InvalidArgument:
    return InvalidArgument(f"the only device is 'cpu', got {name!r}")


class CUDAPlace(Place):
    """An NVIDIA GPU. There is no GPU back end, so asking for one raises."""

    def __init__(self, device_id: int) -> None:
        raise _no_such_device(f"gpu:{device_id}")


class CUDAPinnedPlace(Place):
    """Page-locked host memory. There is no GPU back end, so asking for it raises."""

    def __init__(self) -> None:
        raise _no_such_device("gpu_pinned")


CPU = CPUPlace()


def current_place() -> Place:
    return CPU


def to_place(place: Any) -> Place:
    """The place for a `Place`, a name such as "cpu", or None for the current one."""
    if place is None:
        return current_place()
    if isinstance(place, Place):
        return place
    if str(place).lower().partition(":")[0] != "cpu":
        raise _no_such_device(str(place))
    return CPU
