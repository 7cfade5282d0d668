# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from paddle import atleast_1d as atleast_1d
from paddle import atleast_2d as atleast_2d
from paddle import atleast_3d as atleast_3d
from paddle import broadcast_shapes as broadcast_shapes
from oarlock.tensor.contraction import einsum as einsum
from oarlock.tensor.grids import meshgrid as meshgrid
from paddle import norm as norm
from oarlock.compat import split as split
from paddle import unique_consecutive as unique_consecutive
