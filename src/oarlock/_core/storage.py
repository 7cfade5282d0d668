"""The bare array behind a tensor or a scope's variable, as Paddle's core shows it."""

import itertools
from typing import Any

import numpy as np

from oarlock._backends import placement, places
from oarlock._core import dtypes, memory
from oarlock._core.tensor import Tensor, wrap


class DenseTensor:
    """Data with no name and no history."""

    def __init__(self, tensor: Tensor | None = None) -> None:
        self.tensor = wrap(np.zeros(0, "float32")) if tensor is None else tensor
        self._lengths: list[list[int]] = []

    def set_recursive_sequence_lengths(self, lengths: Any) -> None:
        """Say that the rows are sequences of these lengths: a list for each level, outer first."""
        self._lengths = [list(map(int, level)) for level in lengths]

    def recursive_sequence_lengths(self) -> list[list[int]]:
        return self._lengths

    def set_lod(self, lod: Any) -> None:
        """The same, given as the offsets at which the sequences start and end."""
        self.set_recursive_sequence_lengths(map(np.diff, lod))

    def lod(self) -> list[list[int]]:
        return [[0, *itertools.accumulate(level)] for level in self._lengths]

    def get_tensor(self) -> "DenseTensor":
        return self

    def set(self, array: Any, place: Any = None) -> None:
        array = np.array(array)
        dtype = dtypes.to_numpy(array.dtype)  # refuses text, and reads uint16 as bfloat16
        data = array.view(dtype) if array.dtype == np.uint16 else array
        self.tensor._data = placement.put(data, places.to_place(place))
        memory.mark_written(self.tensor._data)

    def shape(self) -> list[int]:
        return list(self.tensor._shape)

    def __array__(self, dtype: Any = None, copy: Any = None) -> np.ndarray:
        return np.array(placement.on_host(self.tensor._data), dtype, order="C")

    def _share_data_with(self, other: "DenseTensor") -> "DenseTensor":
        self.tensor.data = other.tensor
        return self

    def _clear(self) -> None:
        self.tensor._clear()

    def _numel(self) -> int:
        return self.tensor._numel()

    def _set_dims(self, dims: Any) -> None:
        self.tensor.data = self.tensor.detach().reshape(dims)

    def _dtype(self) -> dtypes.DType:
        return self.tensor.dtype

    def _place(self) -> places.Place:
        return self.tensor.place

    def _is_initialized(self) -> bool:
        return bool(self.tensor._data.size)
