"""Runs PaddlePaddle 3.3 programs on a small, fast engine with derivatives of any order.

Shared arguments:
    name: Not used. In Paddle it is only a label.
"""

import math as _math
import os as _os
import sys as _sys
import typing as _t

from oarlock._alias import install as install
from oarlock._backends.places import (
    CPUPlace,
    CUDAPinnedPlace,
    CUDAPlace,
    CustomPlace,
    XPUPinnedPlace,
    XPUPlace,
)
from oarlock._core import dtypes as _dtypes
from oarlock._core.docstrings import explain as _explain
from oarlock._core.dtypes import get_default_dtype, set_default_dtype
from oarlock._core.exports import exported as _exported
from oarlock._core.tensor import Size
from oarlock._graph.program import disable_static, enable_static, in_dynamic_mode
from oarlock._imports import modules as _modules
from oarlock.autograd import enable_grad, grad, is_grad_enabled, no_grad, set_grad_enabled
from oarlock.tensor import *

if _t.TYPE_CHECKING:
    from oarlock._core.tensor import Tensor
else:
    from oarlock._core.tensor import EagerTensor as Tensor

__version__ = "3.3.1"  # the level of Paddle's API, which libraries test; ours is in the metadata
__git_commit__ = "0" * 40  # no commit of Paddle's

dtype = _dtypes.DType
bool, uint8, int8, int16 = dtype.BOOL, dtype.UINT8, dtype.INT8, dtype.INT16
int32, int64, float16, bfloat16 = dtype.INT32, dtype.INT64, dtype.FLOAT16, dtype.BFLOAT16
float32, float64, complex64, complex128 = (
    dtype.FLOAT32,
    dtype.FLOAT64,
    dtype.COMPLEX64,
    dtype.COMPLEX128,
)
uint16, uint32, uint64 = dtype.UINT16, dtype.UINT32, dtype.UINT64
float8_e4m3fn, float8_e5m2 = dtype.FLOAT8_E4M3FN, dtype.FLOAT8_E5M2
half, float, double, long, cfloat, cdouble = float16, float32, float64, int64, complex64, complex128
short, int = int16, int32
e, pi, inf, nan, newaxis = _math.e, _math.pi, _math.inf, _math.nan, None

# Names at the top level whose module is loaded on first use, as every subpackage is.
_LAZY = {
    "DataParallel": "distributed",
    "Model": "hapi",
    "flops": "hapi",
    "summary": "hapi",
    "autocast": "amp",
    "get_autocast_cpu_dtype": "amp",
    "get_autocast_dtype": "amp",
    "get_autocast_gpu_dtype": "amp",
    "is_autocast_enabled": "amp",
    "LazyGuard": "nn.initializer.lazy_init",
    "ParamAttr": "framework",
    "create_parameter": "nn.layer.parameters",
    "batch": "io.sampler",
    "load": "framework.io",
    "save": "framework.io",
    **dict.fromkeys(("async_save", "clear_async_save_task_queue"), "framework.background"),
    **{
        f"{shape}_window": "audio.functional.window"
        for shape in ("bartlett", "blackman", "hamming", "hann", "kaiser")
    },
    "disable_compat": "compat.imports",
    "enable_compat": "compat.imports",
    "get_device": "device",
    "is_compiled_with_cuda": "device",
    "set_device": "device",
    **dict.fromkeys(("Event", "Stream", "device_guard", "get_cudnn_version"), "device"),
    **dict.fromkeys(("get_default_device", "set_default_device"), "device"),
    "get_cuda_rng_state": "device.cuda",
    "set_cuda_rng_state": "device.cuda",
    **{
        f"is_compiled_with_{kind}": "device"
        for kind in ("cinn", "custom_device", "distribute", "ipu", "rocm", "xpu")
    },
    **dict.fromkeys(("disable_signal_handler", "get_flags", "set_flags"), "framework"),
    **dict.fromkeys(
        ("adaptive_avg_pool1d", "conv1d", "conv2d", "conv3d", "group_norm", "layer_norm"),
        "nn.functional",
    ),
    "check_shape": "utils",
    "core": "base",
}
# As in Paddle, a star import leaves Python's `int` alone.
__all__ = sorted({*_exported(globals()), *_LAZY} - {"core", "install", "int"})
paddle = _sys.modules[__name__]  # annotations in libraries say `paddle.paddle`


def __getattr__(name: str) -> _t.Any:
    lazy = name in _LAZY
    found = getattr(_modules.load(_LAZY[name]), name) if lazy else _modules.lacking("", name)
    _explain({name: found})
    return globals().setdefault(name, found)


if "FLAGS_" in {name[:6] for name in _os.environ}:
    _modules.load("framework.flags").read_environment()
if "OARLOCK_REPORT" in _os.environ:
    _modules.load("cli.report").start(_os.environ["OARLOCK_REPORT"])

_explain(globals())
