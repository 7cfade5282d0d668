"""Paddle 1's recurrent ops, and the decoders of tags, as ours. See Note [Reading an op].

Their cells are not those of `nn`: they have peepholes, any activations, and another reset gate.
"""

from collections.abc import Callable, Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._convert.reading.entry import IDLE, Entry, Sequences, entries, extending
from oarlock._convert.reading.fused import activated
from oarlock._convert.reading.sequences import counted, longest, padded
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._graph.loop import while_loop

_BY_NUMBER = "identity", "sigmoid", "tanh", "relu"


def _scan(step: Callable[..., Any], time: int, states: Sequence[Tensor]) -> list[Tensor]:
    """Each state after each `step(t, *states)`, with time as its first axis."""

    def body(carried: Any) -> Any:
        now, states, found = carried
        t = now._number()
        states = list(step(t, *states))
        found = [ops.set_slice(y, x, index=(t,)) for y, x in zip(found, states, strict=True)]
        return (now + 1, states, found), now + 1 < time

    blank = [ops.full(shape=(time, *x._shape), value=0, dtype=x._dtype) for x in states]
    start = ops.full(shape=(), value=0, dtype=dtypes.INT64)
    found = while_loop(start < time, body, (start, list(states), blank))[2]
    return [ops.reshape(y, shape=like._shape) for y, like in zip(found, blank, strict=True)]


def _at(x: Tensor, t: Any) -> Tensor:
    return ops.get_slice(x, index=(t,))


def _recur(
    cell: Callable[..., Any], x: Sequences, states: Sequence[Any], width: int, reverse: bool
) -> list[Tensor]:
    steps, index = padded(x, reverse)
    zeros = ops.full(shape=(steps._shape[1], width), value=0, dtype=steps._dtype)
    first = [zeros if state is None else state for state in states]
    found = _scan(lambda t, *states: cell(_at(steps, t), *states), steps._shape[0], first)
    return [ops.gather(y, *index) for y in found]


def _lstm(
    sequences: Sequences,
    h: Tensor | None,
    c: Tensor | None,
    weight: Tensor,
    bias: Tensor,
    *,
    use_peepholes: bool = True,
    is_reverse: bool = False,
    gate_activation: str = "sigmoid",
    cell_activation: str = "tanh",
    candidate_activation: str = "tanh",
) -> tuple[Tensor, ...]:
    """The gates lie in the order candidate, input, forget, output. Peepholes follow the biases."""
    width, bias = weight._shape[0], T.flatten(bias)
    peepholes = T.split(bias[4 * width :], 3) if use_peepholes else ()

    def gate(x: Tensor, c: Tensor, at: int) -> Tensor:
        return activated(x + c * peepholes[at] if peepholes else x, gate_activation)

    def cell(x: Tensor, h: Tensor, c: Tensor) -> tuple[Tensor, Tensor]:
        new, admit, keep, emit = T.split(x + h @ weight, 4, 1)
        c = gate(keep, c, 1) * c + gate(admit, c, 0) * activated(new, candidate_activation)
        return gate(emit, c, 2) * activated(c, cell_activation), c

    x = sequences.holding(sequences.rows + bias[: 4 * width])
    return tuple(_recur(cell, x, (h, c), width, is_reverse))


def _gru_step(
    x: Tensor, h: Tensor, weight: Tensor, activation: str, gate_activation: str, origin_mode: bool
) -> tuple[Tensor, Tensor, Tensor]:
    """The gates, the state that was reset, and the new one. `weight` is two matrices in a row."""
    width, flat = weight._shape[0], T.flatten(weight)
    for_gates, for_new = (T.reshape(y, [width, -1]) for y in T.split(flat, [2 * width**2, -1]))
    update, reset = T.split(activated(x[:, : 2 * width] + h @ for_gates, gate_activation), 2, 1)
    new = activated(x[:, 2 * width :] + (reset * h) @ for_new, activation)
    after = new + update * (h - new) if origin_mode else h + update * (new - h)
    return T.concat([update, reset, new], 1), reset * h, after


def _gru(
    sequences: Sequences,
    h: Tensor | None,
    weight: Tensor,
    bias: Tensor | None,
    *,
    activation: str = "tanh",
    gate_activation: str = "sigmoid",
    is_reverse: bool = False,
    origin_mode: bool = False,
) -> tuple[Any, ...]:
    def cell(x: Tensor, h: Tensor) -> tuple[Tensor, ...]:
        return _gru_step(x, h, weight, activation, gate_activation, origin_mode)[2:]

    x = sequences if bias is None else sequences.holding(sequences.rows + bias)
    return None, None, None, *_recur(cell, x, [h], weight._shape[0], is_reverse)


def _gru_unit(
    x: Tensor,
    h: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    activation: int,
    gate_activation: int,
    origin_mode: bool = False,
) -> tuple[Tensor, ...]:
    names = _BY_NUMBER[activation], _BY_NUMBER[gate_activation]
    return _gru_step(x if bias is None else x + bias, h, weight, *names, origin_mode)


@extending(_gru)
def _fusion_gru(sequences: Sequences, h: Any, first: Tensor, **others: Any) -> tuple[Any, ...]:
    return None, *_gru(sequences.holding(sequences.rows @ first), h, **others)


@extending(_lstm)
def _fusion_lstm(
    sequences: Sequences, first: Tensor, weight: Tensor, bias: Tensor, **others: Any
) -> tuple[Tensor, ...]:
    x = sequences.holding(sequences.rows @ first)
    return _lstm(x, weight=weight, bias=bias, **others)


def _best_path(
    emissions: Tensor, lengths: Tensor, moves: Tensor, first: Any, last: Any
) -> tuple[Tensor, Tensor]:
    """The best scores, and their tags as [time, batch] with zeros after the ends."""
    time, batch, tags = emissions._shape
    stay, ends = T.expand(ops.arange(shape=(tags,)), [batch, tags]), T.unsqueeze(lengths, 1)

    def forward(t: Any, scores: Tensor, _: Tensor) -> tuple[Tensor, Tensor]:
        options, live = T.unsqueeze(scores, 2) + moves, (ends > t) & (t * T.ones_like(ends) > 0)
        scores = ops.where(live, options.max(1) + _at(emissions, t), scores)
        return scores, ops.where(live, options.argmax(1), stay)

    scores, sources = _scan(forward, time, [emissions[0] + first, stay])
    totals, samples = scores[-1] + last, ops.arange(shape=(batch,))

    def backward(t: Any, tag: Tensor, _: Tensor) -> tuple[Tensor, Tensor]:
        return ops.gather(_at(sources, time - 1 - t), samples, tag), tag

    path = T.flip(_scan(backward, time, [totals.argmax(1)] * 2)[1], 0)
    return totals.max(1), ops.where(ops.arange(shape=(time, 1)) < lengths, path, 0)


def _crf_decoding(
    sequences: Sequences, moves: Tensor, label: Tensor | None, lengths: Tensor | None
) -> Tensor:
    """With `lengths` the batch is padded. With a `label`, the result says where the path has it."""
    weights = moves[2:], moves[0], moves[1]
    if lengths is None:
        steps, index = padded(sequences)
        path = T.unsqueeze(ops.gather(_best_path(steps, sequences.lengths, *weights)[1], *index), 1)
        return path if label is None else ops.cast(path == label, dtypes.INT64)
    lengths = counted(lengths)
    path = _best_path(T.transpose(sequences.rows, [1, 0, 2]), lengths, *weights)[1].T
    if label is None:
        return path
    inside = ops.arange(shape=path._shape[1:]) < T.unsqueeze(lengths, 1)
    return ops.cast(inside & (path == ops.reshape(label, shape=path._shape)), dtypes.INT64)


def _viterbi_decode(
    x: Tensor, moves: Tensor, lengths: Tensor, include_bos_eos_tag: bool = True
) -> tuple[Tensor, Tensor]:
    ends = (moves[-1], moves[-2]) if include_bos_eos_tag else (0, 0)
    steps = ops.slice_axis(T.transpose(x, [1, 0, 2]), 0, 0, longest(lengths))
    scores, path = _best_path(steps, lengths, moves, *ends)
    return scores, path.T


OPS = entries(
    {
        "crf_decoding": _crf_decoding,
        "fusion_gru": Entry(_fusion_gru, use_seq=IDLE),
        "fusion_lstm": Entry(_fusion_lstm, use_seq=IDLE),
        "gru": _gru,
        "gru_unit": _gru_unit,
        "lstm": _lstm,
        "viterbi_decode": _viterbi_decode,
    }
)
