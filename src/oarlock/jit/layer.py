"""A saved model's methods for inference alone, as Paddle's C++ runtime gives them."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from oarlock._core import trees
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._typing import PathLike, PlaceLike
from oarlock.jit import translated_layer


def _infer(method: Callable[..., Any], *inputs: Tensor) -> list[Tensor]:
    with recording(False):
        return trees.as_list(method(*inputs))


class Layer:
    """After `load`, each saved method is an attribute, which returns a list of tensors."""

    def __init__(self) -> None:
        self.functions: dict[str, Callable[..., list[Tensor]]] = {}

    def load(self, load_path: PathLike, place: PlaceLike) -> None:
        """Read what `jit.save` wrote at the prefix `load_path`, and put it on `place`."""
        model = translated_layer.load(load_path).to(place)
        for name in model._models:
            self.functions[name] = functools.partial(_infer, getattr(model, name))
            setattr(self, name, self.functions[name])
