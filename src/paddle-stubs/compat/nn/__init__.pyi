# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.compat.nn.layers import AvgPool1D as AvgPool1D
from oarlock.compat.nn.layers import AvgPool1d as AvgPool1d
from oarlock.compat.nn.layers import AvgPool2D as AvgPool2D
from oarlock.compat.nn.layers import AvgPool2d as AvgPool2d
from oarlock.compat.nn.layers import AvgPool3D as AvgPool3D
from oarlock.compat.nn.layers import AvgPool3d as AvgPool3d
from oarlock.compat.nn.layers import Linear as Linear
from oarlock.compat.nn.attention import MultiheadAttention as MultiheadAttention
from oarlock.compat.nn.layers import Softmax as Softmax
from oarlock.compat.nn.layers import Unfold as Unfold
from . import functional as functional
transformer: Any
