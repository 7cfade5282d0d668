"""The bare array behind a tensor or a scope's variable, as Paddle's core shows it."""

from typing import Any

import numpy as np

from oarlock._backends import placement, places
from oarlock._core import dtypes, memory
from oarlock._core.tensor import Tensor, wrap


class DenseTensor:
    """Data with no name and no history."""

    def __init__(self, tensor: Tensor | None = None) -> None:
        self.tensor = wrap(np.zeros(0, "float32")) if tensor is None else tensor

    def get_tensor(self) -> "DenseTensor":
        return self

    def set(self, array: Any, place: Any = None) -> None:
        self.tensor._data = placement.put(np.array(array), places.to_place(place))
        memory.mark_written(self.tensor._data)

    def shape(self) -> list[int]:
        return list(self.tensor._shape)

    def __array__(self, dtype: Any = None, copy: Any = None) -> np.ndarray:
        return np.array(placement.on_host(self.tensor._data), dtype, order="C")

    def _to_dlpack(self) -> Any:
        return self.tensor._data.__dlpack__()

    def _dtype(self) -> dtypes.DType:
        return self.tensor.dtype

    def _place(self) -> places.Place:
        return self.tensor.place

    def _is_initialized(self) -> bool:
        return bool(self.tensor._data.size)
