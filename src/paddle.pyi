# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any

from oarlock import __version__ as __version__
from oarlock import BFloat16Tensor as BFloat16Tensor
from oarlock import BoolTensor as BoolTensor
from oarlock import ByteTensor as ByteTensor
from oarlock import CPUPlace as CPUPlace
from oarlock import CUDAPinnedPlace as CUDAPinnedPlace
from oarlock import CUDAPlace as CUDAPlace
from oarlock import CharTensor as CharTensor
from oarlock import CustomPlace as CustomPlace
from oarlock.distributed import DataParallel as DataParallel
from oarlock import DoubleTensor as DoubleTensor
from oarlock import FloatTensor as FloatTensor
from oarlock import Generator as Generator
from oarlock import HalfTensor as HalfTensor
from oarlock import IntTensor as IntTensor
from oarlock.nn.initializer.lazy_init import LazyGuard as LazyGuard
from oarlock import LongTensor as LongTensor
from oarlock import MmapStorage as MmapStorage
from oarlock.hapi import Model as Model
from oarlock.framework import ParamAttr as ParamAttr
from oarlock import ShortTensor as ShortTensor
from oarlock import Size as Size
from oarlock import Tensor as Tensor
from oarlock import XPUPinnedPlace as XPUPinnedPlace
from oarlock import XPUPlace as XPUPlace
from oarlock import abs as abs
from oarlock import acos as acos
from oarlock import acosh as acosh
from oarlock.nn.functional import adaptive_avg_pool1d as adaptive_avg_pool1d
from oarlock import add as add
from oarlock import add_n as add_n
from oarlock import addmm as addmm
from oarlock import all as all
from oarlock import allclose as allclose
from oarlock import amax as amax
from oarlock import amin as amin
from oarlock import amp as amp
from oarlock import angle as angle
from oarlock import any as any
from oarlock import arange as arange
from oarlock import argmax as argmax
from oarlock import argmin as argmin
from oarlock import argsort as argsort
from oarlock import argwhere as argwhere
from oarlock import array_length as array_length
from oarlock import array_read as array_read
from oarlock import array_write as array_write
from oarlock import as_complex as as_complex
from oarlock import as_real as as_real
from oarlock import as_strided as as_strided
from oarlock import as_tensor as as_tensor
from oarlock import asarray as asarray
from oarlock import asin as asin
from oarlock import asinh as asinh
from oarlock import assign as assign
from oarlock import atan as atan
from oarlock import atan2 as atan2
from oarlock import atanh as atanh
from oarlock import atleast_1d as atleast_1d
from oarlock import atleast_2d as atleast_2d
from oarlock import atleast_3d as atleast_3d
from oarlock.amp import autocast as autocast
from oarlock import autograd as autograd
from oarlock import baddbmm as baddbmm
from oarlock import base as base
from oarlock.io.sampler import batch as batch
from oarlock import bernoulli as bernoulli
from oarlock import bernoulli_ as bernoulli_
from oarlock import bfloat16 as bfloat16
from oarlock import bincount as bincount
from oarlock import binomial as binomial
from oarlock import bitwise_and as bitwise_and
from oarlock import bitwise_invert as bitwise_invert
from oarlock import bitwise_left_shift as bitwise_left_shift
from oarlock import bitwise_not as bitwise_not
from oarlock import bitwise_or as bitwise_or
from oarlock import bitwise_right_shift as bitwise_right_shift
from oarlock import bitwise_xor as bitwise_xor
from oarlock import block_diag as block_diag
from oarlock import bmm as bmm
from oarlock import bool as bool
from oarlock import broadcast_shape as broadcast_shape
from oarlock import broadcast_shapes as broadcast_shapes
from oarlock import broadcast_tensors as broadcast_tensors
from oarlock import broadcast_to as broadcast_to
from oarlock import bucketize as bucketize
from oarlock import callbacks as callbacks
from oarlock import cartesian_prod as cartesian_prod
from oarlock import cast as cast
from oarlock import cat as cat
from oarlock import cauchy_ as cauchy_
from oarlock import cdist as cdist
from oarlock import cdouble as cdouble
from oarlock import ceil as ceil
from oarlock import cfloat as cfloat
from oarlock.utils import check_shape as check_shape
from oarlock import cholesky as cholesky
from oarlock import chunk as chunk
from oarlock import clamp as clamp
from oarlock import clip as clip
from oarlock import clone as clone
from oarlock import column_stack as column_stack
from oarlock import combinations as combinations
from oarlock import compat as compat
from oarlock import complex as complex
from oarlock import complex128 as complex128
from oarlock import complex64 as complex64
from oarlock import concat as concat
from oarlock import concatenate as concatenate
from oarlock import conj as conj
from oarlock.nn.functional import conv1d as conv1d
from oarlock.nn.functional import conv2d as conv2d
from oarlock.nn.functional import conv3d as conv3d
from oarlock import copysign as copysign
from oarlock.base import core as core
from oarlock import cos as cos
from oarlock import cosh as cosh
from oarlock import count_nonzero as count_nonzero
from oarlock import create_array as create_array
from oarlock.nn.layer.parameters import create_parameter as create_parameter
from oarlock import create_tensor as create_tensor
from oarlock import crop as crop
from oarlock import cross as cross
from oarlock import cuda as cuda
from oarlock import cummax as cummax
from oarlock import cummin as cummin
from oarlock import cumprod as cumprod
from oarlock import cumsum as cumsum
from oarlock import cumulative_trapezoid as cumulative_trapezoid
from oarlock import deg2rad as deg2rad
from oarlock import device as device
from oarlock import diag as diag
from oarlock import diag_embed as diag_embed
from oarlock import diagflat as diagflat
from oarlock import diagonal as diagonal
from oarlock import diagonal_scatter as diagonal_scatter
from oarlock import diff as diff
from oarlock import digamma as digamma
from oarlock.compat.imports import disable_compat as disable_compat
from oarlock.framework import disable_signal_handler as disable_signal_handler
from oarlock import disable_static as disable_static
from oarlock import dist as dist
from oarlock import distributed as distributed
from oarlock import distribution as distribution
from oarlock import div as div
from oarlock import divide as divide
from oarlock import dot as dot
from oarlock import double as double
from oarlock import dsplit as dsplit
from oarlock import dstack as dstack
from oarlock import dtype as dtype
from oarlock import e as e
from oarlock import eigvalsh as eigvalsh
from oarlock import einsum as einsum
from oarlock import empty as empty
from oarlock import empty_like as empty_like
from oarlock.compat.imports import enable_compat as enable_compat
from oarlock import enable_grad as enable_grad
from oarlock import enable_static as enable_static
from oarlock import eq as eq
from oarlock import equal as equal
from oarlock import equal_all as equal_all
from oarlock import erf as erf
from oarlock import erfinv as erfinv
from oarlock import exp as exp
from oarlock import expand as expand
from oarlock import expand_as as expand_as
from oarlock import expm1 as expm1
from oarlock import eye as eye
from oarlock import fft as fft
from oarlock import finfo as finfo
from oarlock import flatten as flatten
from oarlock import flip as flip
from oarlock import float as float
from oarlock import float16 as float16
from oarlock import float32 as float32
from oarlock import float64 as float64
from oarlock import float8_e4m3fn as float8_e4m3fn
from oarlock import float8_e5m2 as float8_e5m2
from oarlock import floor as floor
from oarlock import floor_divide as floor_divide
from oarlock import floor_mod as floor_mod
from oarlock.hapi import flops as flops
from oarlock import fmax as fmax
from oarlock import fmin as fmin
from oarlock import frac as frac
from oarlock import framework as framework
from oarlock import frexp as frexp
from oarlock import from_dlpack as from_dlpack
from oarlock import from_numpy as from_numpy
from oarlock import full as full
from oarlock import full_like as full_like
from oarlock import functional as functional
from oarlock import gammainc as gammainc
from oarlock import gammaincc as gammaincc
from oarlock import gammaln as gammaln
from oarlock import gather as gather
from oarlock import gather_nd as gather_nd
from oarlock import gcd as gcd
from oarlock import ge as ge
from oarlock import geometric_ as geometric_
from oarlock import ger as ger
from oarlock.amp import get_autocast_cpu_dtype as get_autocast_cpu_dtype
from oarlock.amp import get_autocast_dtype as get_autocast_dtype
from oarlock.amp import get_autocast_gpu_dtype as get_autocast_gpu_dtype
from oarlock.device.cuda import get_cuda_rng_state as get_cuda_rng_state
from oarlock.device import get_cudnn_version as get_cudnn_version
from oarlock import get_default_dtype as get_default_dtype
from oarlock.device import get_device as get_device
from oarlock.framework import get_flags as get_flags
from oarlock import get_rng_state as get_rng_state
from oarlock import grad as grad
from oarlock import greater as greater
from oarlock import greater_equal as greater_equal
from oarlock import greater_than as greater_than
from oarlock.nn.functional import group_norm as group_norm
from oarlock import gt as gt
from oarlock import half as half
from oarlock import hapi as hapi
from oarlock import heaviside as heaviside
from oarlock import histogram as histogram
from oarlock import histogram_bin_edges as histogram_bin_edges
from oarlock import histogramdd as histogramdd
from oarlock import hsplit as hsplit
from oarlock import hstack as hstack
from oarlock import hypot as hypot
from oarlock import i0 as i0
from oarlock import i0e as i0e
from oarlock import i1 as i1
from oarlock import i1e as i1e
from oarlock import iinfo as iinfo
from oarlock import imag as imag
from oarlock import in_dynamic_mode as in_dynamic_mode
from oarlock import increment as increment
from oarlock import incubate as incubate
from oarlock import index_add as index_add
from oarlock import index_fill as index_fill
from oarlock import index_put as index_put
from oarlock import index_sample as index_sample
from oarlock import index_select as index_select
from oarlock import inf as inf
from oarlock import inference as inference
from oarlock import inner as inner
from oarlock import install as install
from oarlock import int16 as int16
from oarlock import int32 as int32
from oarlock import int64 as int64
from oarlock import int8 as int8
from oarlock import inverse as inverse
from oarlock import io as io
from oarlock.amp import is_autocast_enabled as is_autocast_enabled
from oarlock.device import is_compiled_with_cinn as is_compiled_with_cinn
from oarlock.device import is_compiled_with_cuda as is_compiled_with_cuda
from oarlock.device import is_compiled_with_custom_device as is_compiled_with_custom_device
from oarlock.device import is_compiled_with_distribute as is_compiled_with_distribute
from oarlock.device import is_compiled_with_ipu as is_compiled_with_ipu
from oarlock.device import is_compiled_with_rocm as is_compiled_with_rocm
from oarlock.device import is_compiled_with_xpu as is_compiled_with_xpu
from oarlock import is_complex as is_complex
from oarlock import is_empty as is_empty
from oarlock import is_floating_point as is_floating_point
from oarlock import is_grad_enabled as is_grad_enabled
from oarlock import is_integer as is_integer
from oarlock import is_tensor as is_tensor
from oarlock import isclose as isclose
from oarlock import isfinite as isfinite
from oarlock import isin as isin
from oarlock import isinf as isinf
from oarlock import isnan as isnan
from oarlock import isneginf as isneginf
from oarlock import isposinf as isposinf
from oarlock import isreal as isreal
from oarlock import jit as jit
from oarlock import kron as kron
from oarlock import kthvalue as kthvalue
from oarlock.nn.functional import layer_norm as layer_norm
from oarlock import lcm as lcm
from oarlock import ldexp as ldexp
from oarlock import le as le
from oarlock import lerp as lerp
from oarlock import less as less
from oarlock import less_equal as less_equal
from oarlock import less_than as less_than
from oarlock import lgamma as lgamma
from oarlock import linalg as linalg
from oarlock import linspace as linspace
from oarlock.framework.io import load as load
from oarlock import log as log
from oarlock import log10 as log10
from oarlock import log1p as log1p
from oarlock import log2 as log2
from oarlock import log_normal as log_normal
from oarlock import log_normal_ as log_normal_
from oarlock import logaddexp as logaddexp
from oarlock import logcumsumexp as logcumsumexp
from oarlock import logical_and as logical_and
from oarlock import logical_not as logical_not
from oarlock import logical_or as logical_or
from oarlock import logical_xor as logical_xor
from oarlock import logit as logit
from oarlock import logspace as logspace
from oarlock import logsumexp as logsumexp
from oarlock import long as long
from oarlock import lt as lt
from oarlock import manual_seed as manual_seed
from oarlock import masked_fill as masked_fill
from oarlock import masked_scatter as masked_scatter
from oarlock import masked_select as masked_select
from oarlock import matmul as matmul
from oarlock import matrix_transpose as matrix_transpose
from oarlock import max as max
from oarlock import maximum as maximum
from oarlock import mean as mean
from oarlock import median as median
from oarlock import meshgrid as meshgrid
from oarlock import metric as metric
from oarlock import min as min
from oarlock import minimum as minimum
from oarlock import mm as mm
from oarlock import mod as mod
from oarlock import mode as mode
from oarlock import moveaxis as moveaxis
from oarlock import msort as msort
from oarlock import mul as mul
from oarlock import multi_dot as multi_dot
from oarlock import multigammaln as multigammaln
from oarlock import multinomial as multinomial
from oarlock import multiplex as multiplex
from oarlock import multiply as multiply
from oarlock import mv as mv
from oarlock import nan as nan
from oarlock import nan_to_num as nan_to_num
from oarlock import nanmean as nanmean
from oarlock import nanmedian as nanmedian
from oarlock import nanquantile as nanquantile
from oarlock import nansum as nansum
from oarlock import narrow as narrow
from oarlock import ne as ne
from oarlock import neg as neg
from oarlock import negative as negative
from oarlock import newaxis as newaxis
from oarlock import nextafter as nextafter
from oarlock import nn as nn
from oarlock import no_grad as no_grad
from oarlock import nonzero as nonzero
from oarlock import norm as norm
from oarlock import normal as normal
from oarlock import normal_ as normal_
from oarlock import not_equal as not_equal
from oarlock import numel as numel
from oarlock import ones as ones
from oarlock import ones_like as ones_like
from oarlock import onnx as onnx
from oarlock import optimizer as optimizer
from oarlock import outer as outer
from oarlock import pdist as pdist
from oarlock import permute as permute
from oarlock import pi as pi
from oarlock import pir as pir
from oarlock import pir_utils as pir_utils
from oarlock import poisson as poisson
from oarlock import polar as polar
from oarlock import polygamma as polygamma
from oarlock import positive as positive
from oarlock import pow as pow
from oarlock import prod as prod
from oarlock import profiler as profiler
from oarlock import put_along_axis as put_along_axis
from oarlock import quantile as quantile
from oarlock import rad2deg as rad2deg
from oarlock import rand as rand
from oarlock import rand_like as rand_like
from oarlock import randint as randint
from oarlock import randint_like as randint_like
from oarlock import randn as randn
from oarlock import randn_like as randn_like
from oarlock import randperm as randperm
from oarlock import range as range
from oarlock import rank as rank
from oarlock import ravel as ravel
from oarlock import real as real
from oarlock import reciprocal as reciprocal
from oarlock import reduce_as as reduce_as
from oarlock import regularizer as regularizer
from oarlock import remainder as remainder
from oarlock import renorm as renorm
from oarlock import repeat_interleave as repeat_interleave
from oarlock import reshape as reshape
from oarlock import reverse as reverse
from oarlock import roll as roll
from oarlock import rot90 as rot90
from oarlock import round as round
from oarlock import row_stack as row_stack
from oarlock import rsqrt as rsqrt
from oarlock.framework.io import save as save
from oarlock import scale as scale
from oarlock import scatter as scatter
from oarlock import scatter_add as scatter_add
from oarlock import scatter_nd as scatter_nd
from oarlock import scatter_nd_add as scatter_nd_add
from oarlock import scatter_reduce as scatter_reduce
from oarlock import searchsorted as searchsorted
from oarlock import seed as seed
from oarlock import select_scatter as select_scatter
from oarlock.device.cuda import set_cuda_rng_state as set_cuda_rng_state
from oarlock import set_default_dtype as set_default_dtype
from oarlock.device import set_device as set_device
from oarlock.framework import set_flags as set_flags
from oarlock import set_grad_enabled as set_grad_enabled
from oarlock import set_printoptions as set_printoptions
from oarlock import set_rng_state as set_rng_state
from oarlock import sgn as sgn
from oarlock import shape as shape
from oarlock import shard_index as shard_index
from oarlock import sigmoid as sigmoid
from oarlock import sign as sign
from oarlock import signal as signal
from oarlock import signbit as signbit
from oarlock import sin as sin
from oarlock import sinc as sinc
from oarlock import sinh as sinh
from oarlock import slice as slice
from oarlock import slice_scatter as slice_scatter
from oarlock import softmax as softmax
from oarlock import sort as sort
from oarlock import special as special
from oarlock import split as split
from oarlock import sqrt as sqrt
from oarlock import square as square
from oarlock import squeeze as squeeze
from oarlock import stack as stack
from oarlock import standard_gamma as standard_gamma
from oarlock import standard_normal as standard_normal
from oarlock import stanh as stanh
from oarlock import static as static
from oarlock import std as std
from oarlock import strided_slice as strided_slice
from oarlock import sub as sub
from oarlock import subtract as subtract
from oarlock import sum as sum
from oarlock.hapi import summary as summary
from oarlock import swapaxes as swapaxes
from oarlock import swapdims as swapdims
from oarlock import t as t
from oarlock import take as take
from oarlock import take_along_axis as take_along_axis
from oarlock import take_along_dim as take_along_dim
from oarlock import tan as tan
from oarlock import tanh as tanh
from oarlock import tensor as tensor
from oarlock import tensor_split as tensor_split
from oarlock import tensordot as tensordot
from oarlock import text as text
from oarlock import tile as tile
from oarlock import to_dlpack as to_dlpack
from oarlock import to_tensor as to_tensor
from oarlock import tolist as tolist
from oarlock import top_p_sampling as top_p_sampling
from oarlock import topk as topk
from oarlock import trace as trace
from oarlock import transpose as transpose
from oarlock import trapezoid as trapezoid
from oarlock import tril as tril
from oarlock import tril_indices as tril_indices
from oarlock import triu as triu
from oarlock import triu_indices as triu_indices
from oarlock import true_divide as true_divide
from oarlock import trunc as trunc
from oarlock import uint16 as uint16
from oarlock import uint32 as uint32
from oarlock import uint64 as uint64
from oarlock import uint8 as uint8
from oarlock import unbind as unbind
from oarlock import unflatten as unflatten
from oarlock import unfold as unfold
from oarlock import uniform as uniform
from oarlock import unique as unique
from oarlock import unique_consecutive as unique_consecutive
from oarlock import unsqueeze as unsqueeze
from oarlock import unstack as unstack
from oarlock import utils as utils
from oarlock import vander as vander
from oarlock import var as var
from oarlock import vecdot as vecdot
from oarlock import version as version
from oarlock import view as view
from oarlock import view_as as view_as
from oarlock import view_as_complex as view_as_complex
from oarlock import view_as_real as view_as_real
from oarlock import vision as vision
from oarlock import vsplit as vsplit
from oarlock import vstack as vstack
from oarlock import where as where
from oarlock import where_ as where_
from oarlock import zeros as zeros
from oarlock import zeros_like as zeros_like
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
