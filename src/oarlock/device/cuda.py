"""What programs ask about NVIDIA GPUs even where there is none."""

from oarlock.device import get_available_device


def device_count() -> int:
    """How many GPUs can be used."""
    return sum(name.startswith("gpu:") for name in get_available_device())


def empty_cache() -> None:
    """Give back the GPU memory that no tensor uses. Without a GPU there is none."""
