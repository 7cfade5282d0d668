"""What a GPU is, and waiting for it.

A `device` is a place, a name or a number; None is the current GPU, or else the first. Under
`OARLOCK_DEVICE=cpu` these functions answer for a CPU with no memory of its own.
"""

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from oarlock._backends import gpus, places
from oarlock._errors import Unsupported


@contextlib.contextmanager
def card(device: Any) -> Iterator[Any]:
    """Within the block that GPU is current. Gives `cuda/cards.py`, or None if the CPU stands in."""
    with places.placed_on(place := places.to_gpu(device)):
        yield gpus.kernels("cards") if place.is_gpu_place() else None


class Properties(NamedTuple):
    """A card's name, its compute capability, its bytes of memory and its count of processors."""

    name: str = "cpu"
    major: int = 0
    minor: int = 0
    total_memory: int = 0
    multi_processor_count: int = 0


def get_device_properties(device: Any = None) -> Properties:
    """What the card is."""
    with card(device) as cards:
        return Properties(**cards.properties()) if cards else Properties()


def get_device_name(device: Any = None) -> str:
    """The card's product name."""
    return get_device_properties(device).name


def get_device_capability(device: Any = None) -> tuple[int, int]:
    """The major and minor number of the card's compute capability."""
    properties = get_device_properties(device)
    return properties.major, properties.minor


def device_count() -> int:
    """How many GPUs can be used."""
    return gpus.count()


def synchronize(device: Any = None) -> None:
    """Wait for all work on the GPU, and raise for any bad index that it has met."""
    with card(device):
        places.current_place()._backend().synchronize()


def ipc_collect() -> None:
    """Raises: GPU memory is never shared between processes."""
    raise Unsupported("ipc_collect: oarlock does not share GPU memory between processes")
