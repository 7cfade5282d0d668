"""Paddle 1's ops on sequences that are laid end to end, as ours. See Note [Reading an op]."""

from collections.abc import Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._convert.reading.entry import IDLE, Entry, Sequences, entries, only
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, smaller
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._graph.effects import require
from oarlock._ops.selection import repeat_indices, scatter_extreme
from oarlock.nn import functional as F


def counted(lengths: Tensor) -> Tensor:
    """Counts of any shape and dtype, as the vector of int64 that a LoD is."""
    return ops.cast(T.flatten(lengths), dtypes.INT64)


def _starts(lengths: Tensor) -> Tensor:
    return T.cumsum(lengths, 0) - lengths


def _spread(lengths: Tensor) -> tuple[Tensor, Tensor]:
    """For each row, its place in its sequence, and which sequence that is."""
    owners = repeat_indices(lengths, size=lengths._shape[0])
    return ops.arange(shape=owners._shape) - ops.gather(_starts(lengths), owners), owners


def places_in(x: Sequences, reverse: bool = False) -> tuple[Tensor, Tensor]:
    """`_spread` for the rows of `x`, where a place may be counted from the end."""
    message = "a LoD must end at the number of rows of its tensor"
    require(x.lengths.sum() == x.rows._shape[0], message=message, error=ValueError)
    places, owners = (ops.reshape(y, shape=x.rows._shape[:1]) for y in _spread(x.lengths))
    return ops.gather(x.lengths, owners) - 1 - places if reverse else places, owners


def tally(owners: Tensor, count: int, marks: Any = 1) -> Tensor:
    """How many rows, of those that are marked, each of `count` sequences has."""
    marks = ops.cast(ops.operand(marks, dtypes.INT64), dtypes.INT64)
    return ops.scatter_add(marks, owners, shape=(count,))


def longest(lengths: Tensor) -> Any:
    return T.max(lengths)._number()


def padded(x: Sequences, reverse: bool = False) -> tuple[Tensor, tuple[Tensor, Tensor]]:
    """As [time, batch, ...] with zeros after the ends; and the index that gathers the rows back."""
    index, shape = places_in(x, reverse), (longest(x.lengths), *x.lengths._shape)
    return ops.scatter_add(x.rows, *index, shape=(*shape, *x.rows._shape[1:])), index


def _by_row(vector: Tensor, x: Tensor) -> Tensor:
    return ops.reshape(vector, shape=(vector._shape[0], *[1] * (x.ndim - 1)))


def pooled(sequences: Sequences, pooltype: str, pad_value: float = 0) -> Sequences:
    x, lengths, owners = sequences.rows, sequences.lengths, places_in(sequences)[1]
    shape, sizes = (*lengths._shape, *x._shape[1:]), ops.cast(_by_row(lengths, x), x._dtype)
    if pooltype == "MAX":
        lowest = ops.full(shape=shape, value=float("-inf"), dtype=x._dtype)
        y = scatter_extreme(lowest, x, owners, largest=True)
    elif pooltype in ("FIRST", "LAST"):
        places = _starts(lengths) + (lengths - 1 if pooltype == "LAST" else 0)
        y = ops.gather(x, ops.where(lengths > 0, places, 0))
    else:
        power = {"SUM": 0, "SQRT": 0.5, "AVERAGE": 1}[pooltype]
        y = ops.scatter_add(x, owners, shape=shape) / T.clip(sizes, 1) ** power
    return Sequences(ops.where(sizes > 0, y, pad_value), None)


def softmax(sequences: Sequences) -> Tensor:
    owners = places_in(sequences)[1]
    powers = T.exp(sequences.rows - ops.gather(pooled(sequences, "MAX").rows, owners))
    return powers / ops.gather(pooled(sequences.holding(powers), "SUM").rows, owners)


def expanded(sequences: Sequences, guide: Sequences) -> Sequences:
    """Each sequence as often as the guide's is long. Without a LoD, a row is a sequence."""
    x, chosen = sequences.rows, _spread(guide.lengths)[1]
    if sequences.known_lengths is None:
        return Sequences(ops.gather(x, chosen), guide.lengths)
    lengths = ops.gather(sequences.lengths, chosen)
    places, owners = _spread(lengths)
    starts = ops.gather(_starts(sequences.lengths), chosen)
    return Sequences(ops.gather(x, ops.gather(starts, owners) + places), lengths)


def _concat(sequences: list[Sequences]) -> Sequences:
    owners = T.concat([places_in(x)[1] for x in sequences])
    rows = ops.gather(T.concat([x.rows for x in sequences]), T.argsort(owners))
    return Sequences(rows, T.add_n([x.lengths for x in sequences]))


def _reversed(sequences: Sequences) -> Tensor:
    places, owners = places_in(sequences, reverse=True)
    return ops.gather(sequences.rows, ops.gather(_starts(sequences.lengths), owners) + places)


def _pad(sequences: Sequences, filler: Tensor, padded_length: int = -1) -> Any:
    x, lengths, (places, owners) = sequences.rows, sequences.lengths, places_in(sequences)
    time = longest(lengths) if padded_length == -1 else padded_length
    y = ops.scatter_add(x, owners, places, shape=(*lengths._shape, time, *x._shape[1:]))
    inside = ops.arange(shape=(time, *[1] * (x.ndim - 1))) < _by_row(lengths, y)
    return Sequences(ops.where(inside, y, filler), None), Sequences(lengths, None)


def unpadded(x: Tensor, lengths: Tensor) -> Sequences:
    """From [batch, time, ...]. A row has an axis of its own."""
    rows = ops.gather(x, *_spread(counted(lengths))[::-1])
    return Sequences(rows if x.ndim > 2 else T.unsqueeze(rows, 1), counted(lengths))


def _reset(x: Tensor, guide: Sequences | None, target_lod: Shape = ()) -> Sequences:
    """A guide that has no LoD holds the offsets itself."""
    if guide is not None and guide.known_lengths is not None:
        return Sequences(x, guide.lengths)
    return Sequences(x, T.diff(counted(T.to_tensor(target_lod) if guide is None else guide.rows)))


def _filtered(x: Sequences, kept: Tensor) -> Sequences:
    lengths = tally(places_in(x)[1], x.lengths._shape[0], kept)
    return Sequences(ops.gather(x.rows, T.flatten(T.nonzero(kept))), lengths)


def _slice(sequences: Sequences, first: Tensor, lengths: Tensor) -> Sequences:
    places, owners = places_in(sequences)
    places = places - ops.gather(counted(first), owners)
    return _filtered(sequences, (places >= 0) & (places < ops.gather(counted(lengths), owners)))


def _neighbours(x: Sequences, shifts: Sequence[int], filler: float = 0) -> list[Tensor]:
    """For each shift, the rows that lie so much later in their sequence, or else the filler."""
    (places, owners), own = places_in(x), ops.arange(shape=x.rows._shape[:1])
    ends, found = ops.gather(x.lengths, owners), []
    for shift in shifts:
        inside = (places + shift >= 0) & (places + shift < ends)
        rows = ops.gather(x.rows, ops.where(inside, own + shift, 0))
        found.append(ops.where(_by_row(inside, rows), rows, filler))
    return found


def _windows(sequences: Sequences, win_size: int, pad_value: int = 0) -> Tensor:
    return T.concat(_neighbours(sequences, range(win_size), pad_value), 1)


def _with_positions(x: Tensor, alpha: float, beta: float) -> Tensor:
    """Of [batch, time, width]. The sines fill the first half of the width."""
    if x.ndim != 3:
        raise Unsupported(f"needs a padded batch, got the shape {x.shape}")
    rates = 1e4 ** -T.linspace(0, 1, x._shape[2] // 2, "float64")
    angles = ops.cast(ops.arange(shape=(x._shape[1], 1)), dtypes.FLOAT64) * rates
    return x * alpha + ops.cast(T.concat([T.sin(angles), T.cos(angles)], 1), x._dtype) * beta


def convolved(
    sequences: Sequences, _padding: Any, weight: Tensor, context_length: int, context_start: int = 0
) -> Tensor:
    shifts = range(context_start, context_start + context_length)
    return T.concat(_neighbours(sequences, shifts), 1) @ weight


def row_conv(sequences: Sequences, weight: Tensor) -> Tensor:
    if (x := sequences.rows).ndim == 3:  # a padded batch
        lengths = T.full(x._shape[:1], x._shape[1], "int64")
        return T.reshape(row_conv(Sequences(T.flatten(x, 0, 1), lengths), weight), x._shape)
    return (T.stack(_neighbours(sequences, range(weight._shape[0])), 1) * weight).sum(1)


def _patches(x: Tensor, *, kernels: Shape, strides: Shape, paddings: Shape) -> Sequences:
    """Each image's patches, row by row, as a sequence."""
    top, left, bottom, right = paddings
    y = F.unfold(F.pad(x, [left, right, top, bottom]), list(kernels), list(strides))
    lengths = ops.full(shape=y._shape[:1], value=y._shape[2], dtype=dtypes.INT64)
    return Sequences(T.flatten(ops.swap_axes(y), 0, 1), lengths)


def or_minus_one(x: Sequences) -> Sequences:
    """Paddle 1 had no empty tensors, and gave [[-1]] in place of one."""
    count, width = x.rows._shape
    flat = T.concat([T.flatten(x.rows), T.full([1], -1, x.rows.dtype)])
    some = smaller(count, 1)
    shape = count + 1 - some, 1 + (width - 1) * some
    return x.holding(ops.reshape(ops.slice_axis(flat, 0, 0, shape[0] * shape[1]), shape=shape))


def _ctc_align(
    sequences: Sequences,
    lengths: Tensor | None,
    blank: int = 0,
    merge_repeated: bool = True,
    padding_value: int = 0,
) -> Any:
    """With `lengths`, the operand and the result are padded batches."""
    x = sequences if lengths is None else unpadded(sequences.rows, lengths)
    tokens, places = T.flatten(x.rows), places_in(x)[0]
    kept = tokens != blank
    if merge_repeated:
        kept = kept & ((places == 0) | (tokens != T.roll(tokens, 1, 0)))
    y = _filtered(x.holding(tokens), kept)
    if lengths is None:
        return or_minus_one(y.holding(T.unsqueeze(y.rows, 1)))
    filler = ops.constant(padding_value, tokens._dtype)
    found = _pad(y, filler, sequences.rows._shape[1])[0]
    return found, Sequences(ops.cast(T.unsqueeze(y.lengths, 1), tokens._dtype), None)


def _regrouped(sequences: Sequences, new_dim: int) -> Sequences:
    rows, lengths = sequences.rows, sequences.lengths
    return Sequences(T.reshape(rows, [-1, new_dim]), lengths * rows._shape[1] // new_dim)


OPS = entries(
    {
        "add_position_encoding": _with_positions,
        "ctc_align": _ctc_align,
        "fusion_seqconv_eltadd_relu": Entry(
            lambda sequences, weight, bias, context_length, context_start: F.relu(
                convolved(sequences, None, weight, context_length, context_start) + bias
            ),
            context_stride=only(1),
        ),
        "fusion_seqpool_concat": lambda sequences, pooltype, axis: Sequences(
            T.concat([pooled(x, pooltype).rows for x in sequences], axis),
            T.ones_like(sequences[0].lengths),
        ),
        "im2sequence": Entry(_patches, out_stride=IDLE),  # only for the operand that is refused
        "lod_reset": Entry(_reset, append=only(False)),
        "row_conv": row_conv,
        "sequence_concat": _concat,
        "sequence_conv": Entry(convolved, padding_trainable=only(False), context_stride=only(1)),
        "sequence_enumerate": _windows,
        "sequence_erase": lambda sequences, tokens: _filtered(
            sequences, ~T.isin(T.flatten(sequences.rows), T.to_tensor(tokens, sequences.rows.dtype))
        ),
        "sequence_expand": Entry(expanded, ref_level=only(-1, 0)),
        "sequence_expand_as": lambda x, guide: expanded(Sequences(x, None), guide),
        "sequence_pad": _pad,
        "sequence_pool": pooled,
        "sequence_reshape": _regrouped,
        "sequence_reverse": _reversed,
        "sequence_slice": _slice,
        "sequence_softmax": Entry(softmax, data_format=IDLE),
        "sequence_unpad": unpadded,
    }
)
