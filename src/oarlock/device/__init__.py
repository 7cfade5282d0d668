"""Which device tensors are made on."""

from typing import Any

from oarlock._core import places


def set_device(device: Any) -> places.Place:
    """Make new tensors on `device`."""
    return places.to_place(device)


def get_device() -> str:
    """The name of the current device."""
    return "cpu"


def is_compiled_with_cuda() -> bool:
    """Whether a GPU can be used."""
    return False
