"""What a GPU is, and waiting for it.

Under `OARLOCK_DEVICE=cpu` these functions answer for a CPU with no memory of its own.

Shared arguments:
    device: A GPU's place, name or number. None means the current GPU, or else the first.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from oarlock._backends import gpus, places
from oarlock._errors import Unsupported
from oarlock._typing import PlaceLike


@contextlib.contextmanager
def card(device: PlaceLike | None) -> Iterator[Any]:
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


def get_device_properties(device: PlaceLike | None = None) -> Properties:
    """What the card is."""
    with card(device) as cards:
        return Properties(**cards.properties()) if cards else Properties()


def get_device_name(device: PlaceLike | None = None) -> str:
    """The card's product name."""
    return get_device_properties(device).name


def get_device_capability(device: PlaceLike | None = None) -> tuple[int, int]:
    """The major and minor number of the card's compute capability."""
    properties = get_device_properties(device)
    return properties.major, properties.minor


def device_count() -> int:
    """How many GPUs can be used."""
    return gpus.count()


def synchronize(device: PlaceLike | None = None) -> None:
    """Wait for all work on the GPU, and raise for any bad index that it has met."""
    with card(device):
        places.current_place()._backend().synchronize()


def ipc_collect() -> None:
    """Raises: GPU memory is never shared between processes."""
    raise Unsupported("ipc_collect: oarlock does not share GPU memory between processes")
