"""The description of an input."""

from collections.abc import Sequence
from typing import Any

from oarlock._core import dtypes
from oarlock._core.sizes import known
from oarlock._core.tensor import Tensor


class InputSpec:
    """The shape, dtype and name of an input. A size of None or -1 may differ from call to call."""

    def __init__(
        self,
        shape: Sequence[int | None],
        dtype: Any = "float32",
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
    def from_tensor(cls, tensor: Tensor, name: str | None = None) -> "InputSpec":
        """The description of `tensor`."""
        if not isinstance(tensor, Tensor):
            raise ValueError(f"InputSpec.from_tensor: needs a tensor, got {type(tensor).__name__}")
        shape = [size if known(size) else None for size in tensor._shape]
        return cls(shape, tensor.dtype, name or tensor.name)

    @classmethod
    def from_numpy(cls, ndarray: Any, name: str | None = None) -> "InputSpec":
        """The description of an array."""
        return cls(ndarray.shape, ndarray.dtype, name)

    def batch(self, batch_size: Any) -> "InputSpec":
        """Put an axis in front. Returns this spec."""
        sizes = list(batch_size) if isinstance(batch_size, list | tuple) else [batch_size]
        if len(sizes) != 1:
            raise ValueError(f"InputSpec.batch: needs one size, got {batch_size}")
        if not isinstance(sizes[0], int):
            raise TypeError(f"InputSpec.batch: needs an int, got {type(sizes[0]).__name__}")
        self.shape = (*sizes, *self.shape)
        return self

    def unbatch(self) -> "InputSpec":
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
