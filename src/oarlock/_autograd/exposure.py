"""Makes a tensor's memory fit for others to read and write.

Note [Memory that others read]
A tensor reports Paddle's strides, while its memory may be channels-last. Before an address leaves,
the elements move to row-major memory for good, and so do all tensors that are known to show them:
views, and the sharers of `_core/views.py`. Any other is kept equal as a mirror.
"""

from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.refresh import all_views
from oarlock._backends.arrays import Array, is_row_major, owner
from oarlock._backends.native.movement import memory_order
from oarlock._core import memory, views
from oarlock._core.context import unseen
from oarlock._core.tensor import Tensor, wrap

_MOST_MIRRORS = 8


def exposed(x: Tensor) -> Array:
    """The array of `x`, whose strides are now those that `x` reports."""
    array = x._array()
    if array is not x._data:  # a tensor of a graph, with a value that is known
        return array if is_row_major(array) else array.copy("C")
    root = views.root_of(x)[0]
    if root._link is not None:  # it shows the bytes of another dtype
        exposed(root._link.base)
    origin = views.origin_of(root)
    old = root._data if origin is None else origin.sharers.array
    if is_row_major(old) or (origin and origin.sharers.foreign):
        return x._data
    with unseen():
        new = ops.copy(wrap(old), order="C")._data
        _keep_equal(old, new)
        if origin is None:
            _move(root, new)
        else:
            _move_sharers(origin.sharers, new)
    return x._data


def spare_mirrors(x: Tensor) -> None:
    """Before a write that many mirrors would repeat, make them views of row-major memory."""
    if memory.mirror_count(x._data) > _MOST_MIRRORS:
        exposed(x)


def _keep_equal(old: Array, new: Array) -> None:
    """Make the old memory and its row-major copy mirrors of each other.

    A mirror keeps its source alive. So the new memory is the source wherever `old` is all of its
    block, and the old memory then goes with its last user.
    """
    memory.take_versions(new, old)
    whole, order = owner(old), memory_order(old)
    ordered = old.transpose(order)
    if whole is old and old.base is None:
        memory.mirror(new, old, np.asarray)
    elif whole.base is None and (whole.shape, whole.strides) == (ordered.shape, ordered.strides):
        memory.mirror(new, whole, lambda array: array.transpose(order))
    else:
        memory.mirror(old, new, np.asarray)


def _viewed(array: Array, links: Any) -> Array:
    for _, op, attrs in links:
        array = op.call(wrap(array), **attrs)._data
    return array


def _move_sharers(sharers: views.Sharers, new: Array) -> None:
    sharers.array = new
    for x in sharers.alive():
        if (origin := views.origin_of(x)) and origin.sharers is sharers:
            _move(x, _viewed(new, origin.links))
            x._origin = origin._replace(data=x._data)


def _move(root: Tensor, array: Array) -> None:
    root._data, bases = array, [root]
    while bases:
        for view in all_views(base := bases.pop()):
            view._data = _viewed(base._data, [view._link])
            bases.append(view)
