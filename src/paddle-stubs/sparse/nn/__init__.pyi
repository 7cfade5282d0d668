# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.sparse.nn.layer import BatchNorm as BatchNorm
from oarlock.sparse.nn.layer import Conv2D as Conv2D
from oarlock.sparse.nn.layer import Conv3D as Conv3D
from oarlock.sparse.nn.layer import LeakyReLU as LeakyReLU
from oarlock.sparse.nn.layer import MaxPool3D as MaxPool3D
from oarlock.sparse.nn.layer import ReLU as ReLU
from oarlock.sparse.nn.layer import ReLU6 as ReLU6
from oarlock.sparse.nn.layer import Softmax as Softmax
from oarlock.sparse.nn.layer import SubmConv2D as SubmConv2D
from oarlock.sparse.nn.layer import SubmConv3D as SubmConv3D
from oarlock.sparse.nn.layer import SyncBatchNorm as SyncBatchNorm
from . import functional as functional
layer: Any
