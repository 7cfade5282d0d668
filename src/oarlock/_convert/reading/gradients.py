"""Paddle's gradient ops, as the gradients of ours. See Note [Reading an op].

A row of `_ROWS` is `operands > results: ops`. For each op `NAME` that it lists, it gives the
operands and the results of `NAME_grad`, a character for each:

| Character | Meaning |
|---|---|
| A digit | That operand of `NAME`; among the results, its gradient |
| `g`, `h`, `i` | The gradient of the first, second or third result of `NAME` |
| `.` | An operand that we do not need |
| `[12]` | One operand that serves as both 1 and 2, where the value of one does not matter |

So `01g > 01: add` says that `add_grad` takes x, y and the gradient of their sum, and gives the
gradients of x and y. Where operand 0 is not given, the op keeps its shape and is linear or constant
in it, so `g` takes its place. The gradient of `NAME_grad` is `NAME_double_grad`, and so on.
"""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any

from oarlock import _ops as ops
from oarlock import geometric as G
from oarlock import linalg
from oarlock import tensor as T
from oarlock._autograd.walk import pullback
from oarlock._convert.reading.algebra import fft_c2c, fft_c2r
from oarlock._convert.reading.entry import IDLE, Entry, entries, extending, only, plain
from oarlock._convert.reading.layers import pool
from oarlock._convert.reading.listed import as_tensors
from oarlock._core import dtypes, trees
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._ops.factorisations import eig_grad
from oarlock._ops.shapes import inverse_permutation
from oarlock.nn import functional as F

_ROWS = """
0g > 0: abs acos acosh angle asin asinh atan atanh broadcast_tensors celu cos cosh diag diagonal
    digamma erf expand_as fft_r2c fold frame gammaln gelu hardshrink hardswish hardtanh i0
    identity_loss l1_norm leaky_relu lgamma log log10 log1p log2 logit logsigmoid mean_all meshgrid
    mish multi_dot nansum overlap_add polygamma pow renorm repeat_interleave sin sinh softplus
    softshrink softsign square squared_l2_norm stack stanh svdvals swish tan tanh_shrink
    thresholded_relu trace unfold var as_strided
0.g > 0: amax amin cummax cummin cumprod det einsum elu fractional_max_pool2d fractional_max_pool3d
    i0e i1 i1e kthvalue logcumsumexp logsumexp lp_pool2d matrix_power max_pool2d_with_index
    max_pool3d_with_index maxout mode norm p_norm pool3d silu slogdet soft_relu std
0..g > 0: lrn lu max_with_index median min_with_index nanmedian
0..gh > 0: qr slogdet_v2
0...gih > 0: svd
01...hi > 0: lu_unpack
.0g > 0: argsort
0g1 > 0: affine_grid concat cumsum expand mean pad pad3d roll sum tile
0.g1 > 0: frobenius_norm max min pool2d prod topk
0g12 > 0: clip slice
0g123 > 0: strided_slice
01g > 0: bce_loss gather_nd index_sample index_select kldiv_loss log_loss masked_select multiplex
    reduce_as repeat_interleave_with_tensor_index stft take_along_axis
01g > 1: embedding embedding_with_scaled_gradient gammaincc
01g > 01: add atan2 bmm complex conv2d conv3d conv3d_transpose copysign cross depthwise_conv2d dot
    elementwise_pow fmax fmin grid_sample heaviside kron legacy_matmul matmul matmul_with_flatten
    maximum minimum multiply mv prelu remainder subtract swiglu
01.g > 01: cholesky_solve dist divide rms_norm solve triangular_solve
01.g > 0: unpool3d
01.g2 > 0: unpool
01g2 > 0: gather
01g2 > 01: conv2d_transpose depthwise_conv2d_transpose
012g > 0: psroi_pool roi_align sigmoid_cross_entropy_with_logits spectral_norm
012g > 02: index_put masked_fill
012g > 12: where
012g > 012: addmm affine_channel baddbmm linear_v2
012.g > 0: nll_loss roi_pool
012.g > 01: lerp lu_solve
012.g > 02: put_along_axis
012..g > 012: instance_norm layer_norm
012...g > 012: group_norm
0123g > 0: bicubic_interp bilinear_interp interp_antialias linear_interp nearest_interp
    trilinear_interp
0123g > 0123: deformable_conv
01..g > 0: segment_pool
0123g > 01: send_uv
03412...g > 034: batch_norm
021453.g > 023: hsigmoid_loss
g > 0: ceil channel_shuffle conj flip floor label_smooth rint round sign temporal_shift tril triu
    trunc
12g > 02: index_add scatter scatter_nd_add
1g234 > 01: set_value_with_tensor
01g > 01: acos_grad celu_grad cos_grad exp_grad log_grad pow_grad sigmoid_grad sin_grad
    softplus_grad square_grad tanh_grad
02g > 02: elu_grad
012g > 02: silu_grad
012gh > 012: bmm_grad conv2d_grad conv3d_grad depthwise_conv2d_grad matmul_grad multiply_grad
012gh3 > 012: conv2d_transpose_grad
0[12]..5ghi > 015: instance_norm_grad
0[12]34..8ghi > 018: batch_norm_grad
012gh > 012: cos_double_grad pow_double_grad sigmoid_double_grad sin_double_grad tanh_double_grad
01234ghi > 01234: matmul_double_grad multiply_double_grad
"""
_SEEDS = "ghi"


class Gradient(Entry):
    """Runs the op of `base` again, and walks back through it."""

    def __init__(self, base: Entry, operands: str, results: str) -> None:
        super().__init__(base.function)
        self.base, self.targets = base, list(map(int, results))
        self.roles = re.findall(r"\[\d+\]|.", operands)

    def unread(self, operands: list[Any], attrs: dict[str, Any]) -> Iterator[str]:
        if len(operands) != len(self.roles):
            yield f"{len(operands)} operands in place of {len(self.roles)}"
        yield from self.unread_attributes(attrs)

    def unread_attributes(self, attrs: dict[str, Any]) -> Iterator[str]:
        return self.base.unread_attributes(attrs)

    def __call__(
        self,
        operands: list[Any],
        attrs: dict[str, Any],
        context: dict[str, Any],
        lift: Callable[[Any], Any] = as_tensors,
    ) -> Any:
        given = {r: plain(x) for roles, x in zip(self.roles, operands, strict=False) for r in roles}
        seeds = {at: as_tensors(g) for at, g in enumerate(map(given.get, _SEEDS)) if g is not None}
        given.setdefault("0", seeds.get(0))
        forward = [given.get(role) for role in "0123456789"]
        varied = {
            at: as_tensors(forward[at])
            for at, kind in zip(self.targets, context["declared"], strict=False)
            if kind is not None and forward[at] is not None
        }

        def run(*xs: Tensor) -> tuple[Tensor, ...]:
            mixed = dict(enumerate(forward)) | trees.with_leaves(varied, xs)
            found = self.base(list(mixed.values()), attrs, context | {"declared": forward})
            found = found if isinstance(found, tuple) else (found,)
            chosen = trees.leaves([as_tensors(plain(found[at])) for at in seeds])
            return tuple(map(_like_seed, chosen, trees.leaves(seeds)))

        slopes = trees.with_leaves(varied, _slopes(run, trees.leaves(varied), trees.leaves(seeds)))
        return tuple(map(slopes.get, self.targets))


def _like_seed(y: Tensor | None, g: Tensor) -> Tensor:
    y = ops.zeros_like(g) if y is None else ops.cast(y, g._dtype)
    return y if y.ndim == g.ndim else ops.reshape(y, shape=g._shape)


def _slopes(function: Callable[..., Any], xs: list[Tensor], seeds: list[Tensor]) -> list[Tensor]:
    """Paddle's gradients of complex numbers are the conjugates of those that `pullback` passes."""
    needs = [dtypes.is_inexact(x._dtype) for x in xs]
    if not seeds:
        return list(map(ops.zeros_like, xs))
    found = pullback(function, xs, needs, tuple(map(ops.conj, seeds)))
    return [ops.zeros_like(x) if g is None else ops.conj(g) for x, g in zip(xs, found, strict=True)]


def _slope(function: Callable[[Tensor], Tensor], x: Tensor, g: Tensor) -> Tensor:
    return _slopes(lambda x: (function(x),), [x], [g])[0]


def _cross_entropy(
    label: Tensor,
    chances: Tensor,
    g: Tensor,
    soft_label: bool,
    use_softmax: bool,
    ignore_index: int,
    axis: int,
) -> Tensor:
    label = T.unsqueeze(label, axis) if label.ndim < chances.ndim else label
    if not soft_label:
        classes = ops.arange(shape=(chances._shape[axis], *[1] * (~axis % chances.ndim)))
        label = ops.cast((label == classes) & (label != ignore_index), g._dtype)
    if not use_softmax:
        return -g * label / chances
    return g * (chances * label.sum(axis, keepdim=True) - label)


def _dropout(_mask: Any, g: Tensor, p: Any, training: bool, mode: str) -> Tensor:
    if training:
        raise Unsupported("is for inference only, got an op that drops")
    return g if mode == "upscale_in_train" else g * (1 - p)


def _double_sum(sign: int) -> Entry:
    def double(_y: Any, g: Tensor, first: Tensor | None, second: Tensor | None) -> Tensor:
        y = ops.zeros_like(g) if first is None else ops.broadcast_to(first, shape=g._shape)
        return y if second is None else y + sign * second

    return Entry(double, axis=only(-1))


def _double_divide(
    y: Tensor, out: Tensor, g: Tensor, _slope: Any, first: Tensor | None, second: Tensor | None
) -> tuple[Tensor, ...]:
    """The gradients for `y`, the quotient and `g`, which Paddle takes as independent operands."""
    first, second = (ops.zeros_like(y) if x is None else x for x in (first, second))
    along = (first - out * second) / y
    return T.reduce_as(-g * along / y, y), -g * second / y, along


@extending(pool, without="x pooling_type")
def _double_pool(_x: Any, g: Tensor, **others: Any) -> Tensor:
    return pool(g, pooling_type="avg", **others)


def _fft_c2r(g: Tensor, axes: Any, normalization: str, forward: bool, last_dim_size: int) -> Tensor:
    size, last = g._shape[axes[-1]], axes[-1] % g.ndim
    shape = (*g._shape[:last], size // 2 + 1, *g._shape[last + 1 :])
    x = ops.full(shape=shape, value=0, dtype=dtypes.promote(g._dtype, dtypes.COMPLEX64))
    return _slope(lambda x: fft_c2r(x, axes, normalization, forward, size), x, g)


def _adjoint(x: Tensor) -> Tensor:
    return ops.conj(ops.swap_axes(x))


def _eigh(values: Tensor, vectors: Tensor, g: Tensor | None, h: Tensor | None = None) -> Tensor:
    inner = T.diag_embed(ops.zeros_like(values) if g is None else g)
    if h is not None:
        gaps, turn = T.unsqueeze(values, -2) - T.unsqueeze(values, -1), _adjoint(vectors) @ h
        inner = inner + ops.where(gaps == 0, 0, (turn - _adjoint(turn)) / (2 * gaps))
    return vectors @ ops.cast(inner, vectors._dtype) @ _adjoint(vectors)


def _eig(values: Tensor, vectors: Tensor, g: Any, h: Any, declared: list[Any]) -> Tensor:
    slope = eig_grad(g, h, values, vectors)
    return slope if declared[0].dtype.kind == "c" else T.real(slope)


def _bilinear(x: Tensor, y: Tensor, weight: Tensor, g: Tensor) -> tuple[Tensor, ...]:
    slopes = _slopes(lambda *xs: (F.bilinear(*xs),), [x, y, weight], [g])
    return *slopes, g.sum(0, keepdim=True)


def _send(
    x: Tensor, start: Tensor, end: Tensor, _y: Any, _n: Any, g: Tensor, reduce_op: str
) -> Any:
    return _slope(lambda x: G.send_u_recv(x, start, end, reduce_op.lower(), g._shape[0]), x, g)


def _send_with_edges(
    x: Tensor,
    y: Tensor,
    start: Tensor,
    end: Tensor,
    _z: Any,
    _n: Any,
    g: Tensor,
    message_op: str,
    reduce_op: str,
) -> tuple[Tensor, ...]:
    others = start, end, message_op.lower(), reduce_op.lower(), g._shape[0]
    return tuple(_slopes(lambda x, y: (G.send_ue_recv(x, y, *others),), [x, y], [g]))


def _huber_loss(error: Tensor, g: Tensor, delta: float) -> tuple[Tensor, Tensor]:
    slope = g * T.clip(error, -delta, delta)
    return -slope, slope


def _cholesky(out: Tensor, g: Tensor, upper: bool) -> Tensor:
    x = _adjoint(out) @ out if upper else out @ _adjoint(out)
    return _slope(lambda x: linalg.cholesky(x, upper), x, g)


# No row can describe these: most are given the op's result in place of its operand, or neither.
_SPELLED_OUT = entries(
    {
        "abs_triple_grad": lambda x, g: g * T.sign(x),
        "add_double_grad": _double_sum(1),
        "add_triple_grad": Entry(
            lambda x, y, g: (T.reduce_as(g, x), T.reduce_as(g, y)), axis=only(-1)
        ),
        "as_complex_grad": lambda g: T.as_real(g),
        "as_real_grad": lambda g: T.as_complex(g),
        "bilinear_grad": _bilinear,
        "cholesky_grad": _cholesky,
        "crop_grad": lambda x, g, offsets: _slope(lambda x: T.crop(x, g._shape, offsets), x, g),
        "cross_entropy_with_softmax_grad": Entry(_cross_entropy, numeric_stable_mode=IDLE),
        "divide_double_grad": Entry(_double_divide, axis=only(-1)),
        "dropout_grad": _dropout,
        "eig_grad": _eig,
        "eigh_grad": _eigh,
        "eigvalsh_grad": Entry(lambda vectors, g: _eigh(g, vectors, g), uplo=IDLE),
        "erfinv_grad": lambda out, g: g * T.exp(out * out) * (math.sqrt(math.pi) / 2),
        "exp_grad": lambda out, g: g * ops.conj(out),
        "expm1_grad": lambda out, g: g * ops.conj(out + 1),
        "fft_c2c_grad": lambda g, axes, normalization, forward: _slope(
            lambda x: fft_c2c(x, axes, normalization, forward), g, g
        ),
        "fft_c2r_grad": _fft_c2r,
        "flatten_grad reshape_grad squeeze_grad unsqueeze_grad": lambda x, g, _axes=None: (
            ops.reshape(g, shape=x._shape)
        ),
        "hardsigmoid_grad": Entry(
            lambda out, g, slope: ops.where((out > 0) & (out < 1), g * slope, 0), offset=IDLE
        ),
        "huber_loss_grad": _huber_loss,
        "imag_grad": lambda g: T.complex(ops.zeros_like(g), g),
        "inverse_grad": lambda out, g: -_adjoint(out) @ g @ _adjoint(out),
        "log_softmax_grad": lambda out, g, axis: g - T.exp(out) * g.sum(axis, keepdim=True),
        "pad3d_double_grad": Entry(
            lambda g, paddings, mode, data_format: F.pad(g, list(paddings), mode, 0, data_format),
            pad_value=IDLE,
        ),
        "pad_double_grad": lambda g, _value, paddings: F.pad(g, list(paddings)),
        "pixel_shuffle_grad": Entry(F.pixel_unshuffle, upscale_factor="downscale_factor"),
        "pixel_unshuffle_grad": Entry(F.pixel_shuffle, downscale_factor="upscale_factor"),
        "pool2d_double_grad": Entry(_double_pool, pooling_type=only("avg")),
        "real_grad": lambda g: T.complex(g, ops.zeros_like(g)),
        "reciprocal_grad": lambda out, g: -g * ops.conj(out * out),
        "relu_grad relu_double_grad": lambda out, g: ops.where(out > 0, g, 0),
        "relu6_grad": lambda out, g: ops.where((out > 0) & (out < 6), g, 0),
        "reshape_double_grad": lambda like, g: ops.reshape(g, shape=like._shape),
        "rrelu_grad": lambda _x, slopes, g: g * slopes,
        "rsqrt_double_grad": lambda out, slope, g: (3 * slope * g / out, -0.5 * g * out**3),
        "rsqrt_grad": lambda out, g: -0.5 * g * out**3,
        "selu_grad": lambda out, g, scale, alpha: (
            g * ops.where(out > 0, scale, out + scale * alpha)
        ),
        "send_u_recv_grad": _send,
        "send_ue_recv_grad": _send_with_edges,
        "sigmoid_grad": lambda out, g: g * out * (1 - out),
        "softmax_grad": lambda out, g, axis: out * (g - (g * out).sum(axis, keepdim=True)),
        "split_grad": lambda g, axis: T.concat(g, axis),
        "sqrt_double_grad": lambda out, slope, g: (-slope * g / out, 0.5 * g / out),
        "sqrt_grad": lambda out, g: 0.5 * g / ops.conj(out),
        "subtract_double_grad": _double_sum(-1),
        "tanh_grad": lambda out, g: g * ops.conj(1 - out * out),
        "transpose_grad": lambda g, perm: T.transpose(
            g, inverse_permutation(tuple(at % g.ndim for at in perm))
        ),
        "unstack_grad": lambda g, axis: T.stack(g, axis),
        "warpctc_grad": Entry(
            lambda _x, _times, slopes, g: slopes * g, blank=IDLE, norm_by_times=IDLE
        ),
        "warprnnt_grad": Entry(
            lambda _x, _times, slopes, g: slopes * T.reshape(g, [-1, 1, 1, 1]),
            blank=IDLE,
            fastemit_lambda=IDLE,
        ),
    }
)


def _next_order(name: str) -> str:
    if name.endswith("_double_grad"):
        return name.replace("_double_", "_triple_")
    if name == "conv2d_grad":
        return "conv2d_grad_grad"
    return name.replace("_grad", "_double_grad") if name.endswith("_grad") else f"{name}_grad"


def gradients_of(forward: dict[str, Entry]) -> dict[str, Entry]:
    """The entries of the gradient ops."""
    found = dict(_SPELLED_OUT)
    for operands, results, names in re.findall(r"(\S+) > (\d+): (.*(?:\n .*)*)", _ROWS):
        for name in names.split():
            base = forward.get(name) or found[name]
            found[_next_order(name)] = Gradient(base, operands, results)
    # These gradients are linear in `g`, by a factor that is constant between kinks.
    return found | {f"{x}_double_grad": found[f"{x}_grad"] for x in ("abs", "clip", "leaky_relu")}
