# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock._errors import InvalidArgument as InvalidArgument
from oarlock.nn.init import NumberLike as NumberLike
from oarlock._core.tensor import Tensor as Tensor
from oarlock.nn.init import annotations as annotations
from oarlock.nn.initializer.initializer import calculate_gain as calculate_gain
from oarlock.nn.init import constant_ as constant_
from oarlock.nn.init import dirac_ as dirac_
from oarlock.nn.init import eye_ as eye_
from oarlock.nn.initializer.initializer import fans as fans
from oarlock.nn.init import kaiming_normal_ as kaiming_normal_
from oarlock.nn.init import kaiming_uniform_ as kaiming_uniform_
from oarlock.nn.init import normal_ as normal_
from oarlock.nn.init import ones_ as ones_
from oarlock.nn.init import orthogonal_ as orthogonal_
from oarlock._autograd.writes import overwrite as overwrite
from oarlock._core.context import recording as recording
from oarlock.nn.init import trunc_normal_ as trunc_normal_
from oarlock.nn.init import uniform_ as uniform_
from oarlock.nn.init import xavier_normal_ as xavier_normal_
from oarlock.nn.init import xavier_uniform_ as xavier_uniform_
from oarlock.nn.init import zeros_ as zeros_
