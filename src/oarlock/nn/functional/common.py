"""Linear maps, embeddings, dropout and distances."""

from __future__ import annotations

import math
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._autograd.rows import lookup
from oarlock._autograd.writes import overwrite, update
from oarlock._core import dtypes
from oarlock._core.context import recording
from oarlock._core.sizes import Shape, differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused import beams
from oarlock._fused.chains import Chained, products, squares
from oarlock._fused.softmax import check_classes
from oarlock._typing import DTypeLike, IntLike, IntsLike, NumberLike
from oarlock.nn.functional._shared import at_least, check_choice, vector_norm
from oarlock.tensor._arguments import axes_of, integer, number

__all__ = [
    "alpha_dropout",
    "bilinear",
    "cosine_similarity",
    "dropout",
    "dropout1d",
    "dropout2d",
    "dropout3d",
    "embedding",
    "feature_alpha_dropout",
    "label_smooth",
    "linear",
    "gather_tree",
    "one_hot",
    "pairwise_distance",
    "sequence_mask",
]


def linear(
    x: Tensor, weight: Tensor, bias: Tensor | None = None, name: str | None = None
) -> Tensor:
    """`x @ weight + bias`.

    Args:
        x: Of shape `[..., in]`.
        weight: Of shape `[in, out]`, which is the transpose of PyTorch's.
        bias: Of shape `[out]`, or None.

    Returns:
        A tensor of shape `[..., out]`.

    Example:
        >>> x, weight = paddle.to_tensor([[1.0, 2.0]]), paddle.ones([2, 3])
        >>> paddle.nn.functional.linear(x, weight, paddle.to_tensor([0.0, 1.0, 2.0])).tolist()
        [[3.0, 4.0, 5.0]]
    """
    try:
        plain = x.ndim > 1 and weight.ndim > 1
    except AttributeError:
        raise ops.matmul.op.not_tensors([x, weight]) from None
    if plain and (bias is None or bias._data.shape == weight._data.shape[-1:]):
        return ops.matmul(x, weight, bias)
    return x @ weight if bias is None else x @ weight + bias


def bilinear(
    x1: Tensor, x2: Tensor, weight: Tensor, bias: Tensor | None = None, name: str | None = None
) -> Tensor:
    """`x1 @ weight[k] @ x2 + bias[k]` for each row and each output `k`.

    The shapes `[n, a]`, `[n, b]`, `[out, a, b]` and `[1, out]` give `[n, out]`.
    """
    if (x1.ndim, x2.ndim) != (2, 2) or differ(weight._shape[1:], (x1._shape[1], x2._shape[1])):
        shapes = [list(x._shape) for x in (x1, x2, weight)]
        raise InvalidArgument(f"bilinear: needs shapes [n, a], [n, b], [out, a, b], got {shapes}")
    out = ops.sum_(ops.move_axis(ops.matmul(x1, weight) * x2, 0, 1), axes=(2,))
    return out if bias is None else out + bias


def padding_row(padding_idx: Any, rows: int) -> int | None:
    """An embedding's `padding_idx`, counted from the front."""
    if padding_idx is not None and not -rows <= padding_idx < rows:
        raise InvalidArgument(
            f"embedding: padding_idx must be in [{-rows}, {rows}), got {padding_idx}"
        )
    return None if padding_idx is None else padding_idx % rows


def embedding(
    x: Tensor,
    weight: Tensor,
    padding_idx: IntLike | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    sparse: bool = False,
    scale_grad_by_freq: bool = False,
    name: str | None = None,
) -> Tensor:
    """The rows `x` of `weight`, along a new last axis.

    Args:
        x: Row numbers, in a tensor of any shape.
        weight: The table, of shape `[rows, features]`.
        padding_idx: A row number that gives zeros and gets no gradient. A negative one counts from
            the end.
        max_norm: Rows that are read and have a larger norm are first shrunk to it, in the table
            itself.
        norm_type: The `p` of that norm.
        sparse: Whether the eager gradient holds only the rows that were read.
        scale_grad_by_freq: Whether a row's gradient is divided by how often `x` names it.
    """
    if weight.ndim != 2:
        raise InvalidArgument(f"embedding: the weight must be a matrix, got {list(weight._shape)}")
    count = weight._shape[0]
    padding = padding_row(padding_idx, count)
    x = check_classes(x, count=count, ignored=None)
    if max_norm:
        with recording(False):
            rows = ops.gather(weight, x)
            norms = vector_norm(rows, norm_type, x.ndim, keepdim=True)
            rows = ops.where(norms > max_norm, rows * (max_norm / (norms + 1e-7)), rows)
            update(ops.scatter, weight, rows, x)
    out = lookup(weight, x) if sparse else ops.gather(weight, x)  # see Note [Sparse gradients]
    if scale_grad_by_freq:
        uses = ops.gather(ops.scatter_add(ops.ones_like(x), x, shape=(count,)), x)
        out = detach(out) + (out - detach(out)) / ops.insert_axes(uses, (x.ndim,))
    return out if padding is None else ops.where(ops.insert_axes(x == padding, (x.ndim,)), 0, out)


def _largest(x: Tensor) -> Any:
    return number(ops.max_(x, axes=tuple(range(x.ndim))))


def one_hot(x: Tensor, num_classes: IntLike = -1, name: str | None = None) -> Tensor:
    """Rows of zeros with a one at each class number.

    Args:
        x: Class numbers in `[0, num_classes)`, in a tensor of any shape.
        num_classes: The length of a row. -1 means the largest of `x` plus one.

    Returns:
        A float32 tensor of shape `[*x.shape, num_classes]`.

    Example:
        >>> paddle.nn.functional.one_hot(paddle.to_tensor([2, 0]), 3).tolist()
        [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]
    """
    count = integer(num_classes)
    count = _largest(x) + 1 if count == -1 else count
    classes = ops.insert_axes(check_classes(x, count=count, ignored=None), (x.ndim,))
    return ops.cast(classes == ops.arange(shape=(count,)), dtypes.FLOAT32)


def sequence_mask(
    x: Tensor, maxlen: IntLike | None = None, dtype: DTypeLike = "int64", name: str | None = None
) -> Tensor:
    """For each length in `x`, that many ones and then zeros, along a new last axis.

    Args:
        maxlen: The size of the new axis. None means the longest length.
        dtype: The type of the result.
    """
    width = _largest(ops.cast(x, dtypes.INT64)) if maxlen is None else integer(maxlen)
    mask = ops.arange(shape=(width,)) < ops.insert_axes(x, (x.ndim,))
    return ops.cast(mask, dtypes.to_numpy(dtype))


def gather_tree(ids: Tensor, parents: Tensor) -> Tensor:
    """The whole sequences of a beam search, traced back from its last step.

    Args:
        ids: The token that each beam chose at each step, of shape `[time, batch, beams]`.
        parents: The beam of the step before that each choice continues, in the same shape.
    """
    return beams.gather_tree(ids, parents)


@Chained
def _smooth(label: Tensor, *, epsilon: float, prior: Any) -> Tensor:
    return label * (1 - epsilon) + epsilon * prior


def label_smooth(
    label: Tensor, prior_dist: Tensor | None = None, epsilon: float = 0.1, name: str | None = None
) -> Tensor:
    """`label` with the share `epsilon` given to `prior_dist`, or to all classes alike."""
    if not 0 <= epsilon <= 1:
        raise InvalidArgument(f"label_smooth: epsilon must be in [0, 1], got {epsilon}")
    prior = 1 / label._shape[-1] if prior_dist is None else ops.reshape(prior_dist, shape=(-1,))
    return _smooth(label, epsilon=epsilon, prior=prior)


def _probability(p: Any, caller: str) -> Any:
    p = number(p)
    if known(p) and not isinstance(p, float | int):
        raise TypeError(f"{caller}: p must be a number, got {type(p).__name__}")
    if known(p) and not 0 <= p <= 1:
        raise InvalidArgument(f"{caller}: p must be in [0, 1], got {p}")
    return p


def _mask(x: Tensor, axes: Shape, **options: Any) -> Tensor:
    """Dropout's factors, which differ along `axes` alone."""
    shape = tuple(size if axis in axes else 1 for axis, size in enumerate(x._shape))
    return ops.dropout(ops.full(shape=shape, value=1, dtype=x._dtype), ops.draw_key(), **options)


def dropout(
    x: Tensor,
    p: NumberLike = 0.5,
    axis: IntsLike | None = None,
    training: bool = True,
    inplace: bool = False,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """In training, zeroes each element with probability `p`.

    Args:
        x: A tensor of any shape.
        p: The probability of dropping, from 0 to 1.
        axis: The axis or axes along which the choice varies, so that whole slices are dropped. None
            means all.
        training: False drops nothing.
        mode: How the mean is kept. "upscale_in_train" divides by `1 - p` in training, and
            "downscale_in_infer" multiplies by it in inference.

    Returns:
        A tensor with the shape of `x`.

    Example:
        >>> y = paddle.nn.functional.dropout(paddle.ones([1000]), p=0.5)
        >>> sorted(set(y.tolist()))
        [0.0, 2.0]
    """
    check_choice("dropout", "mode", mode, ("upscale_in_train", "downscale_in_infer"))
    p, upscale = _probability(p, "dropout"), mode == "upscale_in_train"
    if p == 0:
        return x
    if not training:
        out = ops.copy(x) if upscale else x * (1 - p)
    elif axis is None:
        out = ops.dropout(ops.floating(x), ops.draw_key(), p=p, upscale=upscale, training=True)
    else:
        x, axes = ops.floating(x), axes_of(axis, x.ndim, "dropout")
        out = x * _mask(x, axes, p=p, upscale=upscale, training=True)
    return overwrite(x, out) if inplace else out


def _drop_channels(
    x: Tensor, p: float, training: bool, data_format: str, formats: tuple[str, str]
) -> Tensor:
    rank = len(formats[0])
    caller = f"dropout{rank - 2}d"
    check_choice(caller, "data_format", data_format, formats)
    if x.ndim != rank:
        raise InvalidArgument(f"{caller}: needs {rank} axes, got shape {list(x._shape)}")
    return dropout(x, p, [0, data_format.index("C")], training)


def dropout1d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """Dropout of whole channels of `[N, C, L]` or `[C, L]`. See `paddle.nn.functional.dropout`."""
    if input.ndim not in (2, 3):
        raise RuntimeError(f"dropout1d: needs 2 or 3 axes, got shape {list(input._shape)}")
    return dropout(input, p, list(range(input.ndim - 1)), training, inplace)


def dropout2d(
    x: Tensor,
    p: float = 0.5,
    training: bool = True,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Dropout of whole channels of images. What is kept is divided by `1 - p`.

    Args:
        p: The probability that a channel of a sample is zeroed.
    """
    return _drop_channels(x, p, training, data_format, ("NCHW", "NHWC"))


def dropout3d(
    x: Tensor,
    p: float = 0.5,
    training: bool = True,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """Dropout of whole channels of volumes. See `paddle.nn.functional.dropout2d`."""
    return _drop_channels(x, p, training, data_format, ("NCDHW", "NDHWC"))


_SELU_FLOOR = -1.7580993408473766  # selu(-inf)


def _alpha_dropout(x: Tensor, p: float, axes: Shape) -> Tensor:
    if p == 1:
        return dropout(x, p)
    scale = 1 / math.sqrt((1 - p) * (1 + p * _SELU_FLOOR**2))
    # Written so that a Program switched to inference, where both masks are ones, gives `x`.
    mask = _mask(x, axes, p=p, upscale=True, training=True)
    dropped = (ops.where(mask == 0, _SELU_FLOOR, x) - _SELU_FLOOR * p) * scale
    return ops.where(_mask(x, (), p=1.0, upscale=True, training=True) == 0, dropped, x)


def alpha_dropout(
    x: Tensor, p: float = 0.5, training: bool = True, name: str | None = None
) -> Tensor:
    """Dropout for SELU networks, which keeps a mean of zero and a variance of one.

    Args:
        p: The probability that an element is replaced by the lowest value of `selu`.
    """
    p = _probability(p, "alpha_dropout")
    return _alpha_dropout(x, p, tuple(range(x.ndim))) if training and p else x


def feature_alpha_dropout(
    x: Tensor, p: float = 0.5, training: bool = True, name: str | None = None
) -> Tensor:
    """`alpha_dropout` of whole channels of `[N, C, ...]`, each with probability `p`."""
    p = _probability(p, "feature_alpha_dropout")
    if x.ndim < 2:
        raise InvalidArgument(f"feature_alpha_dropout: needs [N, C, ...], got {list(x._shape)}")
    return _alpha_dropout(x, p, (0, 1)) if training and p else x


def cosine_similarity(x1: Tensor, x2: Tensor, axis: int = 1, eps: float = 1e-8) -> Tensor:
    """The cosine of the angle between the vectors of `x1` and `x2`, which broadcast.

    Args:
        axis: The axis that the vectors lie along, which the result lacks.
        eps: The least that the product of their norms counts as.
    """
    if x1._shape != x2._shape:
        shape = (x1 * x2)._shape
        x1, x2 = (x if x._shape == shape else ops.broadcast_to(x, shape=shape) for x in (x1, x2))
    axes = axes_of(axis, x1.ndim, "cosine_similarity")
    lengths = squares.sum(x1, axes=axes) * squares.sum(x2, axes=axes)
    return products.sum(x1, x2, axes=axes) / ops.sqrt(at_least(lengths, eps * eps))


@Chained
def _difference(x: Tensor, y: Tensor, epsilon: Any) -> Tensor:
    return x - y + epsilon


def pairwise_distance(
    x: Tensor,
    y: Tensor,
    p: float = 2.0,
    epsilon: float = 1e-6,
    keepdim: bool = False,
    name: str | None = None,
) -> Tensor:
    """The `p`-norm of `x - y + epsilon` along the last axis.

    Args:
        p: The order of the norm: 2 is Euclidean, and infinity takes the largest magnitude.
        epsilon: Added to each difference.
        keepdim: Whether the last axis stays, with size 1.
    """
    difference = _difference(x, y, epsilon)
    return vector_norm(difference, p, difference.ndim - 1, keepdim)
