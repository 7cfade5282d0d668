# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.version import cuda as cuda
from oarlock.version import cuda_archs as cuda_archs
from oarlock.version import cudnn as cudnn
from oarlock.version import hip as hip
from oarlock.version import nccl as nccl
from oarlock.version import show as show
from oarlock.version import tensorrt as tensorrt
from oarlock.version import xpu as xpu
from oarlock.version import xpu_xccl as xpu_xccl
from oarlock.version import xpu_xhpc as xpu_xhpc
from oarlock.version import xpu_xre as xpu_xre
