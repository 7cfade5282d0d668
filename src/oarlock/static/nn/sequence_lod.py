"""Functions of sequences whose rows lie one after another. See `static/sequences.py`.

Shared arguments:
    input: The rows of all sequences, end to end: a feed that `static.data` declared with
        `lod_level=1`, or what was computed from one row by row.
"""

from __future__ import annotations

from oarlock import _ops as ops
from oarlock._convert.reading import sequences
from oarlock._convert.reading.entry import Sequences
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._typing import IntLike
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.nn.functional._shared import check_choice
from oarlock.static.nn.common import LayerHelper
from oarlock.static.sequences import has_lengths, lengths_of, with_lengths

__all__ = [
    "row_conv", "sequence_conv", "sequence_expand", "sequence_first_step", "sequence_last_step",
    "sequence_pool", "sequence_softmax",
]  # fmt: skip


def _cut(x: Tensor, caller: str) -> Sequences:
    """`x` as the ops of saved models take it, which do the arithmetic."""
    return Sequences(x, lengths_of(x, caller))


def _cut_matrix(x: Tensor, caller: str) -> Sequences:
    if x.ndim != 2:
        raise InvalidArgument(f"{caller}: needs a matrix, got shape {x.shape}")
    return _cut(x, caller)


def sequence_pool(
    input: Tensor, pool_type: str, is_test: bool = False, pad_value: float = 0.0
) -> Tensor:
    """One row for each sequence.

    Args:
        pool_type: "sum", "average", "max", "first", "last", or "sqrt" for the sum divided by the
            root of the length.
        is_test: Has no effect.
        pad_value: What an empty sequence gives.
    """
    kinds = ("sum", "average", "sqrt", "max", "first", "last")
    check_choice("sequence_pool", "pool_type", pool_type.lower(), kinds)
    return sequences.pooled(_cut(input, "sequence_pool"), pool_type.upper(), pad_value).rows


def sequence_first_step(input: Tensor) -> Tensor:
    """The first row of each sequence."""
    return sequence_pool(input, "first")


def sequence_last_step(input: Tensor) -> Tensor:
    """The last row of each sequence."""
    return sequence_pool(input, "last")


def sequence_softmax(input: Tensor, use_cudnn: bool = False, name: str | None = None) -> Tensor:
    """The softmax within each sequence. `use_cudnn` has no effect."""
    return sequences.softmax(_cut(input, "sequence_softmax"))


def sequence_expand(x: Tensor, y: Tensor, ref_level: int = -1, name: str | None = None) -> Tensor:
    """Sequence i of `x`, or row i if it has none, as often as sequence i of `y` is long.

    Args:
        ref_level: The level of the lengths of `y`. There is only one, so it must be 0 or -1.
    """
    if ref_level not in (0, -1):
        raise Unsupported(f"sequence_expand: ref_level must be 0 or -1, got {ref_level}")
    guide = _cut(y, "sequence_expand")
    if not has_lengths(x):  # the result has the rows of `y`, and so its lengths
        return ops.gather(x, sequences.places_in(guide)[1])
    out = sequences.expanded(_cut(x, "sequence_expand"), guide)
    return with_lengths(out.rows, out.lengths)


def sequence_conv(
    input: Tensor,
    num_filters: IntLike,
    filter_size: int = 3,
    filter_stride: int = 1,
    padding: bool = True,
    padding_start: int | None = None,
    bias_attr: ParamAttrLike | None = None,
    param_attr: ParamAttrLike | None = None,
    act: str | None = None,
    name: str | None = None,
) -> Tensor:
    """A convolution along each sequence, with new filters.

    Args:
        filter_size: The number of rows in a window.
        filter_stride: Must be 1.
        padding: Has no effect: as in Paddle, the rows beyond a sequence always count as zeros.
        padding_start: Where a window begins, counted from its own row. By default it is centred.
        name: The prefix of the parameters' names.
    """
    if filter_stride != 1:
        raise InvalidArgument(f"sequence_conv: filter_stride must be 1, got {filter_stride}")
    helper, x = (
        LayerHelper("sequence_conv", name=name, act=act),
        _cut_matrix(input, "sequence_conv"),
    )
    start = -(filter_size // 2) if padding_start is None else padding_start
    width = filter_size * helper.sizes(input._shape[1:])[0]
    weight = helper.create_parameter(param_attr, [width, num_filters], input._dtype)
    bias = helper.create_parameter(bias_attr, [num_filters], input._dtype, True)
    out = sequences.convolved(x, None, weight, filter_size, start)
    return helper.append_activation(out if bias is None else out + bias)


def row_conv(
    input: Tensor,
    future_context_size: int,
    param_attr: ParamAttrLike | None = None,
    act: str | None = None,
) -> Tensor:
    """A weighted sum of each step and the next ones, with new weights for each channel.

    Args:
        input: Sequences, or a padded batch of [batch, steps, channels].
        future_context_size: How many later steps count.
    """
    helper = LayerHelper("row_conv", act=act)
    x = Sequences(input, None) if input.ndim == 3 else _cut_matrix(input, "row_conv")
    shape = (future_context_size + 1, *helper.sizes(input._shape[-1:]))
    weight = helper.create_parameter(param_attr, shape, input._dtype)
    return helper.append_activation(sequences.row_conv(x, weight))
