"""How a tensor prints."""

import numpy as np

from oarlock._core import dtypes
from oarlock._core.parameter import Parameter
from oarlock._core.tensor import EagerTensor, Tensor

_INDENT = " " * len("Tensor(")


def _describe(x: Tensor) -> str:
    array = x._data.astype("float64") if dtypes.is_floating(x._dtype) else x._data
    values = np.array2string(array, 80, 8, separator=", ", prefix=_INDENT, threshold=1000)
    heading = "Parameter containing:\n" if isinstance(x, Parameter) else ""
    return (
        f"{heading}Tensor(shape={list(x._shape)}, dtype={x._dtype}, place={x.place}, "
        f"stop_gradient={x.stop_gradient},\n{_INDENT}{values})"
    )


EagerTensor.__repr__ = _describe  # type: ignore[method-assign,assignment]
