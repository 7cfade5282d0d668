"""The kinds of argument that public signatures name. Each is as wide as what programs pass."""

import os
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from oarlock._backends.places import Place
from oarlock._core.dtypes import DType, VarType
from oarlock._core.tensor import Tensor

# Wherever a number is expected, a tensor of one element serves too.
IntLike: TypeAlias = int | np.integer | Tensor
NumberLike: TypeAlias = float | np.number | Tensor

# One integer or several: axes, or a window's size for each axis.
IntsLike: TypeAlias = IntLike | Sequence[IntLike] | np.ndarray
ShapeLike: TypeAlias = IntsLike
# "SAME", "VALID", or sizes: one, one or two for each axis, or a pair for each.
PaddingLike: TypeAlias = str | IntsLike | Sequence[Sequence[int]]

# An operand, and all that `to_tensor` takes.
TensorLike: TypeAlias = Tensor | complex | np.generic | np.ndarray
TensorData: TypeAlias = TensorLike | Sequence[Any]
Tensors: TypeAlias = Tensor | Sequence[Tensor]

DTypeLike: TypeAlias = DType | VarType | str | np.dtype | type
PlaceLike: TypeAlias = Place | str | int
PathLike: TypeAlias = str | os.PathLike[str]
