# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock._typing import Any as Any
from oarlock._core.dtypes import DType as DType
from oarlock._typing import DTypeLike as DTypeLike
from oarlock._typing import IntLike as IntLike
from oarlock._typing import IntsLike as IntsLike
from oarlock._typing import NumberLike as NumberLike
from oarlock._typing import PaddingLike as PaddingLike
from oarlock._typing import PathLike as PathLike
from oarlock._backends.places import Place as Place
from oarlock._typing import PlaceLike as PlaceLike
from oarlock._typing import Sequence as Sequence
from oarlock._typing import ShapeLike as ShapeLike
from oarlock._core.tensor import Tensor as Tensor
from oarlock._typing import TensorData as TensorData
from oarlock._typing import TensorLike as TensorLike
from oarlock._typing import Tensors as Tensors
from oarlock._typing import TypeAlias as TypeAlias
from oarlock._core.dtypes import VarType as VarType
