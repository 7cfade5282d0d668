# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.nn.initializer.fixed import Assign as Assign
from oarlock.nn.initializer.fixed import Bilinear as Bilinear
from oarlock.nn.initializer.fixed import Constant as Constant
from oarlock.nn.initializer.legacy import ConstantInitializer as ConstantInitializer
from oarlock.nn.initializer.fixed import Dirac as Dirac
from oarlock.nn.initializer.initializer import Initializer as Initializer
from oarlock.nn.initializer.sampled import KaimingNormal as KaimingNormal
from oarlock.nn.initializer.sampled import KaimingUniform as KaimingUniform
from oarlock.nn.initializer.legacy import MSRAInitializer as MSRAInitializer
from oarlock.nn.initializer.sampled import Normal as Normal
from oarlock.nn.initializer.legacy import NormalInitializer as NormalInitializer
from oarlock.nn.initializer import NumpyArrayInitializer as NumpyArrayInitializer
from oarlock.nn.initializer.sampled import Orthogonal as Orthogonal
from oarlock.nn.initializer.sampled import TruncatedNormal as TruncatedNormal
from oarlock.nn.initializer.legacy import TruncatedNormalInitializer as TruncatedNormalInitializer
from oarlock.nn.initializer.sampled import Uniform as Uniform
from oarlock.nn.initializer.legacy import UniformInitializer as UniformInitializer
from oarlock.nn.initializer.legacy import XavierInitializer as XavierInitializer
from oarlock.nn.initializer.sampled import XavierNormal as XavierNormal
from oarlock.nn.initializer.sampled import XavierUniform as XavierUniform
from oarlock.nn.initializer.initializer import calculate_gain as calculate_gain
from oarlock.nn.initializer.initializer import set_global_initializer as set_global_initializer
assign: Any
bilinear: Any
constant: Any
dirac: Any
kaiming: Any
from . import lazy_init as lazy_init
normal: Any
orthogonal: Any
uniform: Any
xavier: Any
