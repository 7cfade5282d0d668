"""What a tensor says about itself, and the methods that lie in modules loaded later."""

from __future__ import annotations

import importlib
from typing import Any

from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph.program import default_main_program
from oarlock.tensor._methods import bind, extends_tensor, method

__all__ = ["is_empty", "is_tensor"]


@method
def is_tensor(x: object) -> bool:
    """Whether `x` is a tensor, eager or in a graph.

    Args:
        x: Anything.

    Returns:
        A Python bool. Parameters are tensors, and NumPy arrays are not.

    Example:
        >>> x = paddle.ones([2])
        >>> paddle.is_tensor(x), paddle.is_tensor(x.numpy())
        (True, False)
    """
    return isinstance(x, Tensor)


@method
def is_empty(x: Tensor, name: str | None = None) -> Tensor:
    """Whether `x` has no elements, as a 0-D tensor."""
    return x.numel() == 0


def _from_module(module: str, name: str) -> None:
    """Bind a method whose function lies in a module that is loaded on first use."""

    def call(*args: Any, **kwargs: Any) -> Any:
        return getattr(importlib.import_module(f"oarlock.{module}"), name)(*args, **kwargs)

    call.__doc__ = f"`paddle.{module}.{name}`, as a method."
    bind(name, call)


_from_module("signal", "stft")
_from_module("signal", "istft")
_from_module("nn.layer.parameters", "create_parameter")


@extends_tensor
class _Members(Tensor):
    @property
    def itemsize(self) -> int:
        """The bytes of one element."""
        return self._dtype.itemsize

    def element_size(self) -> int:
        """The bytes of one element."""
        return self._dtype.itemsize

    def is_same_shape(self, y: Tensor) -> bool:
        """Whether `y` has the same shape."""
        return not differ(self._shape, y._shape)

    @property
    def block(self) -> Any:
        """The top block of the default Program, which legacy code passes to initializers."""
        return default_main_program().global_block()

    def is_dist(self) -> bool:
        """False: every tensor is whole in its process."""
        return False

    @property
    def num_shard(self) -> None:
        """None: no tensor is cut into shards."""
        return None

    def set_vocab(self, vocab: dict[str, int]) -> None:
        """Attach `vocab`, a table from words to numbers, for `get_map_tensor` to read."""
        vars(self)["_vocab"] = dict(vocab)

    def get_map_tensor(self) -> dict[str, int]:
        """The table that `set_vocab` attached."""
        if "_vocab" not in vars(self):
            raise InvalidArgument("get_map_tensor: needs a tensor with a table from set_vocab")
        return dict(vars(self)["_vocab"])
