"""Image files as tensors."""

from __future__ import annotations

import numpy as np

import oarlock
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import PathLike
from oarlock.vision import image

_MODES = {"unchanged": None, "gray": "L", "rgb": "RGB"}


def read_file(filename: PathLike, name: str | None = None) -> Tensor:
    """The bytes of the file `filename`, as a uint8 vector."""
    return oarlock.to_tensor(np.fromfile(filename, np.uint8))


def decode_jpeg(x: Tensor, mode: str = "unchanged", name: str | None = None) -> Tensor:
    """The uint8 image `[C, H, W]` in the bytes `x`. `mode` is "unchanged", "gray" or "rgb"."""
    if mode not in _MODES:
        raise InvalidArgument(f"decode_jpeg: mode must be one of {list(_MODES)}, got {mode!r}")
    return image.in_backend(image.decode(x.numpy().tobytes(), x.name, _MODES[mode]), "tensor")
