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


class XPUPlace(Place):
    """A Kunlun accelerator. There is no such back end, so asking for one raises."""

    def __init__(self, dev_id: int) -> None:
        raise _no_such_device(f"xpu:{dev_id}")


class XPUPinnedPlace(Place):
    """Page-locked memory for a Kunlun accelerator. Asking for it raises."""

    def __init__(self) -> None:
        raise _no_such_device("xpu_pinned")


class CustomPlace(Place):
    """A device of one of Paddle's plug-ins. Asking for one raises."""

    def __init__(self, device_type: str, device_id: int = 0) -> None:
        raise _no_such_device(f"{device_type}:{device_id}")


class Device(str):
    """The name of a device, as PyTorch has it. It may be one that is not there."""

    def __new__(cls, type: Any, index: int | None = None) -> "Device":
        if isinstance(type, int):
            type, index = "cuda", type
        name = type._name.replace("gpu", "cuda") if isinstance(type, Place) else type
        if not isinstance(name, str):
            raise TypeError(f"device: needs a name, a number or a place, got {type!r}")
        kind, _, number = name.lower().partition(":")
        if kind not in ("cpu", "gpu", "cuda", "xpu"):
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
