"""Activations of the stored elements, and attention between the pairs that a pattern stores."""

from __future__ import annotations

import math

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._core.calls import publish
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import segments
from oarlock.nn import functional as dense
from oarlock.sparse._tensor import checked
from oarlock.sparse.products import masked_matmul, matmul
from oarlock.sparse.unary import elementwise, on_values
from oarlock.tensor._arguments import one_axis

__all__ = ["attention", "leaky_relu", "relu", "relu6", "softmax"]

relu = elementwise(dense.relu)
relu6 = elementwise(dense.relu6)


def leaky_relu(x: Tensor, negative_slope: float = 0.01, name: str | None = None) -> Tensor:
    """`leaky_relu` of the stored elements."""
    return on_values(dense.leaky_relu, x, negative_slope)


def softmax(x: Tensor, axis: int = -1, name: str | None = None) -> Tensor:
    """The softmax among the stored elements along `axis`: the others count as minus infinity."""
    x = checked(x)
    axis, rank = one_axis(axis, x.ndim, "softmax"), x._sparse_rank
    if axis >= rank:
        return on_values(dense.softmax, x, axis - rank + 1)
    where = x._coordinates()
    lines, ids = segments.distinct([*where[:axis], ops.zeros_like(where[0]), *where[axis + 1 :]])
    count = lines[0]._shape[0]
    peaks = ops.gather(segments.extreme(detach(x._values), ids, count, largest=True), ids)
    hidden = peaks == -math.inf  # a line that is masked whole gives zeros
    weights = ops.exp(x._values - ops.where(hidden, 0, peaks))
    totals = ops.gather(segments.total(weights, ids, count), ids)
    return x._with_values(weights / ops.where(hidden, 1, totals))


def attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    sparse_mask: Tensor,
    key_padding_mask: Tensor | None = None,
    attn_mask: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """Attention between only those pairs of a query and a key that a pattern stores.

    Args:
        query, key, value: Dense, [batch, heads, length, depth].
        sparse_mask: The pattern: a sparse tensor of `[batch * heads, queries, keys]`.
        key_padding_mask: [batch, keys], in which a zero hides a key.
        attn_mask: [queries, keys], in which a zero hides a pair.
    """
    if {query.ndim, key.ndim, value.ndim} != {4}:
        shapes = [list(x._shape) for x in (query, key, value)]
        raise InvalidArgument(f"needs [batch, heads, length, depth], got {shapes}")
    batch, heads, length, depth = query._shape
    q, k, v = (ops.reshape(x, shape=(batch * heads, *x._shape[2:])) for x in (query, key, value))
    scores = checked(masked_matmul(q * depth**-0.5, ops.swap_axes(k), sparse_mask))
    (head, row, column), values = scores._coordinates(), scores._values
    for mask, first in (key_padding_mask, head // heads), (attn_mask, row):
        if mask is not None:
            values = ops.where(ops.gather(mask, first, column) == 0, -math.inf, values)
    out = matmul(softmax(scores._with_values(values)), v)
    return ops.reshape(out, shape=(batch, heads, length, value._shape[3]))


publish(globals(), __all__)
