"""Rotary position embedding."""

from __future__ import annotations

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.calls import publish
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument

__all__ = ["fused_rotary_position_embedding"]


def _quarter_turn(x: Tensor, adjacent: bool) -> Tensor:
    """(-b, a) for each pair (a, b): of neighbours, or from the two halves of the last axis."""
    *outer, depth = x._shape
    split, axis = ((depth // 2, 2), x.ndim) if adjacent else ((2, depth // 2), x.ndim - 1)
    pairs = ops.reshape(x, shape=(*outer, *split))
    a, b = ops.slice_axis(pairs, axis, 0, 1), ops.slice_axis(pairs, axis, 1, 2)
    return ops.reshape(ops.concat(-b, a, axis=axis), shape=x._shape)


def fused_rotary_position_embedding(
    q: Tensor,
    k: Tensor | None = None,
    v: Tensor | None = None,
    sin: Tensor | None = None,
    cos: Tensor | None = None,
    position_ids: Tensor | None = None,
    use_neox_rotary_style: bool = True,
    time_major: bool = False,
    rotary_emb_base: float = 10000.0,
) -> tuple[Tensor | None, ...]:
    """Turn pairs of features by angles that grow with their position.

    Args:
        q, k, v: [batch, length, heads, depth], with an even depth.
        sin, cos: A table with a row of `depth` numbers for each position. Give both or neither.
        position_ids: Each token's position, [batch, length]; by default its place.
        use_neox_rotary_style: Whether the pairs are neighbours, and not half the depth apart.
        time_major: Whether the tensors are [length, batch, heads, depth] instead.
        rotary_emb_base: Without tables, pair `i` turns by `position * base ** (-2 * i / depth)`.

    Returns:
        `q`, `k` and `v`, turned; None for one that was not given.
    """
    if q.ndim != 4 or differ(q._shape[3] % 2, 0) or (sin is None) != (cos is None):
        raise InvalidArgument(
            "fused_rotary_position_embedding: needs 4 axes, an even depth, and both tables or "
            f"neither, got shape {list(q._shape)}"
        )
    length, depth = q._shape[0 if time_major else 1], q._shape[3]
    places = ops.arange(shape=(1, length)) if position_ids is None else position_ids
    places = ops.insert_axes(ops.swap_axes(places) if time_major else places, (2,))
    if sin is None or cos is None:
        features = ops.arange(shape=(depth,))
        pair = features // 2 if use_neox_rotary_style else features % (depth // 2)
        rates = rotary_emb_base ** (ops.cast(pair, dtypes.FLOAT64) * (-2 / depth))
        angles = ops.insert_axes(places, (3,)) * rates
        sin, cos = (ops.cast(f(angles), q._dtype) for f in (ops.sin, ops.cos))
    else:
        sin, cos = (ops.gather(ops.reshape(t, shape=(-1, depth)), places) for t in (sin, cos))

    def turned(x: Tensor) -> Tensor:
        return ops.cast(x * cos + _quarter_turn(x, use_neox_rotary_style) * sin, x._dtype)

    return tuple(None if x is None else turned(x) for x in (q, k, v))


publish(globals(), __all__)
