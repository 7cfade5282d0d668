"""The description of an input."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock._core import dtypes, trees
from oarlock._core.sizes import known
from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike, IntLike


class InputSpec:
    """Describes an input, for `jit.to_static`, `jit.save` and `Model`.

    Args:
        shape: A list or tuple of sizes, of which None or -1 may differ from call to call.
        dtype: The type of its elements.
        name: What a saved model calls the input; by default the name of the function's argument.
        stop_gradient: Only kept, as an attribute.

    Example:
        >>> spec = paddle.static.InputSpec([3, None], "int64", "ids")
        >>> spec.shape, spec.batch(8).shape
        ((3, -1), (8, 3, -1))
    """

    def __init__(
        self,
        shape: Sequence[IntLike | None],
        dtype: DTypeLike = "float32",
        name: str | None = None,
        stop_gradient: bool = False,
    ) -> None:
        if not isinstance(shape, list | tuple):
            raise TypeError(f"InputSpec: shape must be a list or a tuple, got {shape!r}")
        if not all(size is None or hasattr(size, "__index__") for size in shape):
            raise ValueError(f"InputSpec: a size must be an int or None, got {list(shape)}")
        self.shape = tuple(-1 if size is None or size < 0 else int(size) for size in shape)
        self.dtype = dtypes.to_paddle(dtypes.to_numpy(dtype))
        self.name, self.stop_gradient = name, stop_gradient

    @classmethod
    def from_tensor(cls, tensor: Tensor, name: str | None = None) -> InputSpec:
        """The description of `tensor`, under `name` or else the tensor's own."""
        if not isinstance(tensor, Tensor):
            raise ValueError(f"InputSpec.from_tensor: needs a tensor, got {type(tensor).__name__}")
        shape = [size if known(size) else None for size in tensor._shape]
        return cls(shape, tensor.dtype, name or tensor.name)

    @classmethod
    def from_numpy(cls, ndarray: np.ndarray, name: str | None = None) -> InputSpec:
        """The description of the array `ndarray`, under `name`."""
        return cls(ndarray.shape, ndarray.dtype, name)

    def batch(self, batch_size: int | Sequence[int]) -> InputSpec:
        """Put an axis of `batch_size` in front, where -1 leaves it free. Returns this spec."""
        sizes = trees.as_list(batch_size)
        if len(sizes) != 1:
            raise ValueError(f"InputSpec.batch: needs one size, got {batch_size}")
        if not isinstance(sizes[0], int):
            raise TypeError(f"InputSpec.batch: needs an int, got {type(sizes[0]).__name__}")
        self.shape = (*sizes, *self.shape)
        return self

    def unbatch(self) -> InputSpec:
        """Drop the first axis. Returns this spec."""
        if not self.shape:
            raise ValueError("InputSpec.unbatch: needs an axis, got shape []")
        self.shape = self.shape[1:]
        return self

    def _key(self) -> tuple[Any, ...]:
        return self.shape, self.dtype, self.name, self.stop_gradient

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InputSpec) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return "InputSpec(shape={}, dtype={}, name={}, stop_gradient={})".format(*self._key())
