# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any

from oarlock import __version__ as __version__
from oarlock.tensor import *
from oarlock import CPUPlace as CPUPlace
from oarlock import CUDAPinnedPlace as CUDAPinnedPlace
from oarlock import CUDAPlace as CUDAPlace
from oarlock import CustomPlace as CustomPlace
from oarlock.distributed import DataParallel as DataParallel
from oarlock.device import Event as Event
from oarlock.nn.initializer.lazy_init import LazyGuard as LazyGuard
from oarlock.hapi import Model as Model
from oarlock.framework import ParamAttr as ParamAttr
from oarlock import Size as Size
from oarlock.device import Stream as Stream
from oarlock import Tensor as Tensor
from oarlock import XPUPinnedPlace as XPUPinnedPlace
from oarlock import XPUPlace as XPUPlace
from oarlock.nn.functional import adaptive_avg_pool1d as adaptive_avg_pool1d
from oarlock import amp as amp
from oarlock.framework.background import async_save as async_save
from oarlock import audio as audio
from oarlock.amp import autocast as autocast
from oarlock import autograd as autograd
from oarlock.audio.functional.window import bartlett_window as bartlett_window
from oarlock import base as base
from oarlock.io.sampler import batch as batch
from oarlock import bfloat16 as bfloat16
from oarlock.audio.functional.window import blackman_window as blackman_window
from oarlock import bool as bool
from oarlock import callbacks as callbacks
from oarlock import cdouble as cdouble
from oarlock import cfloat as cfloat
from oarlock.utils import check_shape as check_shape
from oarlock.framework.background import clear_async_save_task_queue as clear_async_save_task_queue
from oarlock import compat as compat
from oarlock import complex128 as complex128
from oarlock import complex64 as complex64
from oarlock.nn.functional import conv1d as conv1d
from oarlock.nn.functional import conv2d as conv2d
from oarlock.nn.functional import conv3d as conv3d
from oarlock.base import core as core
from oarlock.nn.layer.parameters import create_parameter as create_parameter
from oarlock import cuda as cuda
from oarlock import device as device
from oarlock.device import device_guard as device_guard
from oarlock.compat.imports import disable_compat as disable_compat
from oarlock.framework import disable_signal_handler as disable_signal_handler
from oarlock import disable_static as disable_static
from oarlock import distributed as distributed
from oarlock import distribution as distribution
from oarlock import double as double
from oarlock import dtype as dtype
from oarlock import e as e
from oarlock.compat.imports import enable_compat as enable_compat
from oarlock import enable_grad as enable_grad
from oarlock import enable_static as enable_static
from oarlock import fft as fft
from oarlock import float as float
from oarlock import float16 as float16
from oarlock import float32 as float32
from oarlock import float64 as float64
from oarlock import float8_e4m3fn as float8_e4m3fn
from oarlock import float8_e5m2 as float8_e5m2
from oarlock.hapi import flops as flops
from oarlock import framework as framework
from oarlock import func as func
from oarlock import functional as functional
from oarlock import geometric as geometric
from oarlock.amp import get_autocast_cpu_dtype as get_autocast_cpu_dtype
from oarlock.amp import get_autocast_dtype as get_autocast_dtype
from oarlock.amp import get_autocast_gpu_dtype as get_autocast_gpu_dtype
from oarlock.device.cuda import get_cuda_rng_state as get_cuda_rng_state
from oarlock.device import get_cudnn_version as get_cudnn_version
from oarlock.device import get_default_device as get_default_device
from oarlock import get_default_dtype as get_default_dtype
from oarlock.device import get_device as get_device
from oarlock.framework import get_flags as get_flags
from oarlock import grad as grad
from oarlock.nn.functional import group_norm as group_norm
from oarlock import half as half
from oarlock.audio.functional.window import hamming_window as hamming_window
from oarlock.audio.functional.window import hann_window as hann_window
from oarlock import hapi as hapi
from oarlock import hub as hub
from oarlock import in_dynamic_mode as in_dynamic_mode
from oarlock import incubate as incubate
from oarlock import inf as inf
from oarlock import inference as inference
from oarlock import install as install
from oarlock import int as int
from oarlock import int16 as int16
from oarlock import int32 as int32
from oarlock import int64 as int64
from oarlock import int8 as int8
from oarlock import io as io
from oarlock.amp import is_autocast_enabled as is_autocast_enabled
from oarlock.device import is_compiled_with_cinn as is_compiled_with_cinn
from oarlock.device import is_compiled_with_cuda as is_compiled_with_cuda
from oarlock.device import is_compiled_with_custom_device as is_compiled_with_custom_device
from oarlock.device import is_compiled_with_distribute as is_compiled_with_distribute
from oarlock.device import is_compiled_with_ipu as is_compiled_with_ipu
from oarlock.device import is_compiled_with_rocm as is_compiled_with_rocm
from oarlock.device import is_compiled_with_xpu as is_compiled_with_xpu
from oarlock import is_grad_enabled as is_grad_enabled
from oarlock import jit as jit
from oarlock.audio.functional.window import kaiser_window as kaiser_window
from oarlock.nn.functional import layer_norm as layer_norm
from oarlock import linalg as linalg
from oarlock.framework.io import load as load
from oarlock import long as long
from oarlock import metric as metric
from oarlock import nan as nan
from oarlock import newaxis as newaxis
from oarlock import nn as nn
from oarlock import no_grad as no_grad
from oarlock import onnx as onnx
from oarlock import optimizer as optimizer
from oarlock import pi as pi
from oarlock import pir as pir
from oarlock import pir_utils as pir_utils
from oarlock import plugins as plugins
from oarlock import profiler as profiler
from oarlock import quantization as quantization
from oarlock import random as random
from oarlock import regularizer as regularizer
from oarlock.framework.io import save as save
from oarlock.device.cuda import set_cuda_rng_state as set_cuda_rng_state
from oarlock.device import set_default_device as set_default_device
from oarlock import set_default_dtype as set_default_dtype
from oarlock.device import set_device as set_device
from oarlock.framework import set_flags as set_flags
from oarlock import set_grad_enabled as set_grad_enabled
from oarlock import short as short
from oarlock import signal as signal
from oarlock import sparse as sparse
from oarlock import special as special
from oarlock import static as static
from oarlock.hapi import summary as summary
from oarlock import tensor as tensor
from oarlock import text as text
from oarlock import uint16 as uint16
from oarlock import uint32 as uint32
from oarlock import uint64 as uint64
from oarlock import uint8 as uint8
from oarlock import utils as utils
from oarlock import version as version
from oarlock import vision as vision
abs_ = Tensor.abs_
acos_ = Tensor.acos_
acosh_ = Tensor.acosh_
add_ = Tensor.add_
addmm_ = Tensor.addmm_
angle_ = Tensor.angle_
asin_ = Tensor.asin_
asinh_ = Tensor.asinh_
atan2_ = Tensor.atan2_
atan_ = Tensor.atan_
atanh_ = Tensor.atanh_
baddbmm_ = Tensor.baddbmm_
bitwise_and_ = Tensor.bitwise_and_
bitwise_invert_ = Tensor.bitwise_invert_
bitwise_left_shift_ = Tensor.bitwise_left_shift_
bitwise_not_ = Tensor.bitwise_not_
bitwise_or_ = Tensor.bitwise_or_
bitwise_right_shift_ = Tensor.bitwise_right_shift_
bitwise_xor_ = Tensor.bitwise_xor_
cast_ = Tensor.cast_
ceil_ = Tensor.ceil_
clamp_ = Tensor.clamp_
clip_ = Tensor.clip_
conj_ = Tensor.conj_
copysign_ = Tensor.copysign_
cos_ = Tensor.cos_
cosh_ = Tensor.cosh_
cumprod_ = Tensor.cumprod_
cumsum_ = Tensor.cumsum_
deg2rad_ = Tensor.deg2rad_
digamma_ = Tensor.digamma_
div_ = Tensor.div_
divide_ = Tensor.divide_
eq_ = Tensor.eq_
equal_ = Tensor.equal_
erf_ = Tensor.erf_
erfinv_ = Tensor.erfinv_
exp_ = Tensor.exp_
expm1_ = Tensor.expm1_
fill_diagonal_tensor_ = Tensor.fill_diagonal_tensor_
flatten_ = Tensor.flatten_
floor_ = Tensor.floor_
floor_divide_ = Tensor.floor_divide_
floor_mod_ = Tensor.floor_mod_
fmax_ = Tensor.fmax_
fmin_ = Tensor.fmin_
frac_ = Tensor.frac_
gammainc_ = Tensor.gammainc_
gammaincc_ = Tensor.gammaincc_
gammaln_ = Tensor.gammaln_
gcd_ = Tensor.gcd_
ge_ = Tensor.ge_
greater_ = Tensor.greater_
greater_equal_ = Tensor.greater_equal_
greater_than_ = Tensor.greater_than_
gt_ = Tensor.gt_
heaviside_ = Tensor.heaviside_
hypot_ = Tensor.hypot_
i0_ = Tensor.i0_
i0e_ = Tensor.i0e_
i1_ = Tensor.i1_
i1e_ = Tensor.i1e_
index_add_ = Tensor.index_add_
index_fill_ = Tensor.index_fill_
index_put_ = Tensor.index_put_
isfinite_ = Tensor.isfinite_
isinf_ = Tensor.isinf_
isnan_ = Tensor.isnan_
isneginf_ = Tensor.isneginf_
isposinf_ = Tensor.isposinf_
isreal_ = Tensor.isreal_
lcm_ = Tensor.lcm_
ldexp_ = Tensor.ldexp_
le_ = Tensor.le_
lerp_ = Tensor.lerp_
less_ = Tensor.less_
less_equal_ = Tensor.less_equal_
less_than_ = Tensor.less_than_
lgamma_ = Tensor.lgamma_
log10_ = Tensor.log10_
log1p_ = Tensor.log1p_
log2_ = Tensor.log2_
log_ = Tensor.log_
logaddexp_ = Tensor.logaddexp_
logical_and_ = Tensor.logical_and_
logical_not_ = Tensor.logical_not_
logical_or_ = Tensor.logical_or_
logical_xor_ = Tensor.logical_xor_
logit_ = Tensor.logit_
lt_ = Tensor.lt_
masked_fill_ = Tensor.masked_fill_
masked_scatter_ = Tensor.masked_scatter_
maximum_ = Tensor.maximum_
minimum_ = Tensor.minimum_
mod_ = Tensor.mod_
mul_ = Tensor.mul_
multigammaln_ = Tensor.multigammaln_
multiply_ = Tensor.multiply_
nan_to_num_ = Tensor.nan_to_num_
ne_ = Tensor.ne_
neg_ = Tensor.neg_
negative_ = Tensor.negative_
nextafter_ = Tensor.nextafter_
not_equal_ = Tensor.not_equal_
polygamma_ = Tensor.polygamma_
pow_ = Tensor.pow_
put_along_axis_ = Tensor.put_along_axis_
rad2deg_ = Tensor.rad2deg_
reciprocal_ = Tensor.reciprocal_
remainder_ = Tensor.remainder_
renorm_ = Tensor.renorm_
reshape_ = Tensor.reshape_
round_ = Tensor.round_
rsqrt_ = Tensor.rsqrt_
scale_ = Tensor.scale_
scatter_ = Tensor.scatter_
scatter_add_ = Tensor.scatter_add_
sgn_ = Tensor.sgn_
sigmoid_ = Tensor.sigmoid_
sign_ = Tensor.sign_
signbit_ = Tensor.signbit_
sin_ = Tensor.sin_
sinc_ = Tensor.sinc_
sinh_ = Tensor.sinh_
sqrt_ = Tensor.sqrt_
square_ = Tensor.square_
squeeze_ = Tensor.squeeze_
sub_ = Tensor.sub_
subtract_ = Tensor.subtract_
swapaxes_ = Tensor.swapaxes_
swapdims_ = Tensor.swapdims_
t_ = Tensor.t_
tan_ = Tensor.tan_
tanh_ = Tensor.tanh_
transpose_ = Tensor.transpose_
tril_ = Tensor.tril_
triu_ = Tensor.triu_
trunc_ = Tensor.trunc_
unsqueeze_ = Tensor.unsqueeze_

def __getattr__(name: str) -> Any: ...
