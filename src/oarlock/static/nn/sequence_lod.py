"""Functions of sequences whose rows lie one after another. See `static/sequences.py`."""

import math
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._ops.selection import scatter_extreme
from oarlock.nn.functional._shared import check_choice
from oarlock.static.nn.common import LayerHelper
from oarlock.static.sequences import has_lengths, lengths_of, with_lengths
from oarlock.tensor import repeat_interleave

__all__ = [
    "row_conv", "sequence_conv", "sequence_expand", "sequence_first_step", "sequence_last_step",
    "sequence_pool", "sequence_softmax",
]  # fmt: skip


def _owners(lengths: Tensor) -> Tensor:
    """For each row, the number of its sequence."""
    return repeat_interleave(ops.arange(shape=lengths._shape), lengths)


def _starts(lengths: Tensor) -> Tensor:
    return lengths.cumsum() - lengths


def _per_row(x: Tensor, like: Tensor) -> Tensor:
    return ops.insert_axes(x, tuple(range(1, like.ndim)))


def sequence_pool(
    input: Tensor, pool_type: str, is_test: bool = False, pad_value: float = 0.0
) -> Tensor:
    """One row for each sequence: its "sum", "average", "max", "first" or "last", or for "sqrt" the
    sum over the root of its length. An empty one gives `pad_value`. `is_test` has no effect."""
    kind, lengths = pool_type.lower(), lengths_of(input, "sequence_pool")
    kinds = ("sum", "average", "sqrt", "max", "first", "last")
    check_choice("sequence_pool", "pool_type", kind, kinds)
    shape, counts = (*lengths._shape, *input._shape[1:]), _per_row(lengths, input)
    if kind in ("first", "last"):
        rows = _starts(lengths) if kind == "first" else lengths.cumsum() - 1
        out = ops.gather(input, ops.where(lengths > 0, rows, 0))
    elif kind == "max":
        least = ops.full(shape=shape, value=-math.inf, dtype=input._dtype)
        out = scatter_extreme(least, input, _owners(lengths), largest=True)
    else:
        power = {"sum": 0, "average": 1, "sqrt": 0.5}[kind]
        total = ops.scatter_add(input, _owners(lengths), shape=shape)
        out = total / ops.cast(ops.maximum(counts, 1), input._dtype) ** power
    return ops.where(counts > 0, out, pad_value)


def sequence_first_step(input: Tensor) -> Tensor:
    """The first row of each sequence."""
    return sequence_pool(input, "first")


def sequence_last_step(input: Tensor) -> Tensor:
    """The last row of each sequence."""
    return sequence_pool(input, "last")


def _spread(pooled: Tensor, x: Tensor, lengths: Tensor) -> Tensor:
    """For each row of `x`, that of its sequence."""
    return ops.gather(pooled, ops.reshape(_owners(lengths), shape=x._shape[:1]))


def sequence_softmax(input: Tensor, use_cudnn: bool = False, name: str | None = None) -> Tensor:
    """The softmax within each sequence. `use_cudnn` has no effect."""
    lengths = lengths_of(input, "sequence_softmax")
    powers = ops.exp(input - _spread(detach(sequence_pool(input, "max")), input, lengths))
    return powers / _spread(sequence_pool(powers, "sum"), input, lengths)


def sequence_expand(x: Tensor, y: Tensor, ref_level: int = -1, name: str | None = None) -> Tensor:
    """Sequence i of `x`, or row i if it has none, as often as sequence i of `y` is long."""
    if ref_level not in (0, -1):
        raise Unsupported(f"sequence_expand: ref_level must be 0 or -1, got {ref_level}")
    repeats = lengths_of(y, "sequence_expand")
    if not has_lengths(x):
        return _spread(x, y, repeats)
    own = lengths_of(x, "sequence_expand")
    lengths, sources = (ops.gather(each, _owners(repeats)) for each in (own, _starts(own)))
    shifts = ops.gather(sources - _starts(lengths), _owners(lengths))
    return with_lengths(ops.gather(x, ops.arange(shape=shifts._shape) + shifts), lengths)


def _neighbours(x: Tensor, offsets: range, caller: str) -> Tensor:
    """[rows, offsets, width]: the rows at those distances, or zeros beyond the sequence."""
    if x.ndim != 2:
        raise InvalidArgument(f"{caller}: needs a matrix, got shape {x.shape}")
    lengths = lengths_of(x, caller)
    first, end = (
        _spread(each, x, lengths)[:, None] for each in (_starts(lengths), lengths.cumsum())
    )
    rows = ops.arange(shape=(x._shape[0], 1)) + ops.constant(list(offsets))
    inside = (first <= rows) & (rows < end)
    return ops.where(inside[..., None], ops.gather(x, ops.where(inside, rows, 0)), 0)


def sequence_conv(
    input: Tensor,
    num_filters: int,
    filter_size: int = 3,
    filter_stride: int = 1,
    padding: bool = True,
    padding_start: int | None = None,
    bias_attr: Any = None,
    param_attr: Any = None,
    act: str | None = None,
    name: str | None = None,
) -> Tensor:
    """A convolution along each sequence with new filters, whose window begins `padding_start`
    rows on; by default it is centred. As in Paddle, it always pads with zeros."""
    if filter_stride != 1:
        raise InvalidArgument(f"sequence_conv: filter_stride must be 1, got {filter_stride}")
    helper = LayerHelper("sequence_conv", name=name, act=act)
    start = -(filter_size // 2) if padding_start is None else padding_start
    windows = _neighbours(input, range(start, start + filter_size), "sequence_conv")
    width = filter_size * helper.sizes(input._shape[1:])[0]
    weight = helper.create_parameter(param_attr, [width, num_filters], input._dtype)
    bias = helper.create_parameter(bias_attr, [num_filters], input._dtype, True)
    out = ops.reshape(windows, shape=(input._shape[0], width)) @ weight
    return helper.append_activation(out if bias is None else out + bias)


def row_conv(
    input: Tensor, future_context_size: int, param_attr: Any = None, act: str | None = None
) -> Tensor:
    """Each step plus the next ones, each channel with new weights of its own. It takes sequences,
    or [batch, steps, channels]."""
    helper, steps = LayerHelper("row_conv", act=act), range(future_context_size + 1)
    shape = (len(steps), *helper.sizes(input._shape[-1:]))
    weight = helper.create_parameter(param_attr, shape, input._dtype)
    if input.ndim == 3:
        batch, length, width = input._shape
        padded = ops.pad_slice(
            input, index=(slice(None), slice(length)), shape=(batch, length + len(steps), width)
        )
        windows = padded[:, ops.arange(shape=(length, 1)) + ops.constant(list(steps))]
    else:
        windows = _neighbours(input, steps, "row_conv")
    return helper.append_activation((windows * weight).sum(-2))
