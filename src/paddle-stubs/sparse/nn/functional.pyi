# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock._core.tensor import Tensor
from typing import Any, overload
import builtins as _builtins

from oarlock.sparse.nn.functional.activation import attention as attention
from oarlock.sparse.nn.functional.windows import conv2d as conv2d
from oarlock.sparse.nn.functional.windows import conv3d as conv3d
from oarlock.sparse.nn.functional.activation import leaky_relu as leaky_relu
from oarlock.sparse.nn.functional.windows import max_pool3d as max_pool3d
def relu(x: Tensor, name: _builtins.str | None = None) -> Tensor:
    '`relu` of the stored elements.'
def relu6(x: Tensor, name: _builtins.str | None = None) -> Tensor:
    '`relu6` of the stored elements.'
from oarlock.sparse.nn.functional.activation import softmax as softmax
from oarlock.sparse.nn.functional.windows import subm_conv2d as subm_conv2d
from oarlock.sparse.nn.functional.windows import subm_conv2d_igemm as subm_conv2d_igemm
from oarlock.sparse.nn.functional.windows import subm_conv3d as subm_conv3d
from oarlock.sparse.nn.functional.windows import subm_conv3d_igemm as subm_conv3d_igemm
conv: Any
pooling: Any
transformer: Any
