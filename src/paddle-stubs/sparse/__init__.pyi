# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.sparse.unary import abs as abs
from oarlock.sparse.binary import add as add
from oarlock.sparse.products import addmm as addmm
from oarlock.sparse.unary import asin as asin
from oarlock.sparse.unary import asinh as asinh
from oarlock.sparse.unary import atan as atan
from oarlock.sparse.unary import atanh as atanh
from oarlock.sparse.unary import cast as cast
from oarlock.sparse.movement import coalesce as coalesce
from oarlock.sparse.unary import deg2rad as deg2rad
from oarlock.sparse.binary import divide as divide
from oarlock.sparse.unary import expm1 as expm1
from oarlock.sparse.binary import is_same_shape as is_same_shape
from oarlock.sparse.unary import isnan as isnan
from oarlock.sparse.unary import log1p as log1p
from oarlock.sparse.creation import mask_as as mask_as
from oarlock.sparse.products import masked_matmul as masked_matmul
from oarlock.sparse.products import matmul as matmul
from oarlock.sparse.binary import multiply as multiply
from oarlock.sparse.products import mv as mv
from oarlock.sparse.unary import neg as neg
from oarlock.sparse.products import pca_lowrank as pca_lowrank
from oarlock.sparse.unary import pow as pow
from oarlock.sparse.unary import rad2deg as rad2deg
from oarlock.sparse.movement import reshape as reshape
from oarlock.sparse.unary import sin as sin
from oarlock.sparse.unary import sinh as sinh
from oarlock.sparse.movement import slice as slice
from oarlock.sparse.creation import sparse_coo_tensor as sparse_coo_tensor
from oarlock.sparse.creation import sparse_csr_tensor as sparse_csr_tensor
from oarlock.sparse.unary import sqrt as sqrt
from oarlock.sparse.unary import square as square
from oarlock.sparse.binary import subtract as subtract
from oarlock.sparse.movement import sum as sum
from oarlock.sparse.unary import tan as tan
from oarlock.sparse.unary import tanh as tanh
from oarlock.sparse.movement import transpose as transpose
binary: Any
from . import creation as creation
multiary: Any
from . import nn as nn
unary: Any
