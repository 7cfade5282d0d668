"""Every write to a tensor: a pure op, then a rebinding.

Note [Writes]
A write to a view is first turned into a new value for its root, through each link's `put_back`.
The root takes that value and its history, and every live view is derived from the root again.
Eager views share the memory, so there only the part is written, and the ops on the way to the root
are put on the tape without being run. With no history to keep, the write is all.
"""

import functools
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.exposure import spare_mirrors
from oarlock._autograd.history import graft, owns_history, recorded, set_history
from oarlock._autograd.refresh import all_views, catch_up, refresh_views
from oarlock._backends.native.movement import add_into
from oarlock._backends.placement import copy_into
from oarlock._core import dtypes, memory, tape, views
from oarlock._core.context import context, has_values, recording, resolve, watchers
from oarlock._core.dispatch import Op, OpFunction
from oarlock._core.outside import outside_graphs
from oarlock._core.parameter import Parameter
from oarlock._core.sizes import differ
from oarlock._core.tape import Node
from oarlock._core.tensor import EagerTensor, Tensor, wrap
from oarlock._core.watching import Work, is_watched
from oarlock._errors import InvalidArgument


def _keeps_history(*tensors: Any) -> bool:
    return context.grad_enabled and any(
        isinstance(x, Tensor) and x._node is not None for x in tensors
    )


def overwrite(x: Tensor, new: Tensor) -> Tensor:
    """Give `x` the value of `new`, and its history if gradients are being recorded. Returns `x`."""
    target, new = resolve(x), resolve(new)
    if differ(target._shape, new._shape):
        raise InvalidArgument(
            f"an in-place op must keep the shape {list(target._shape)}, got {list(new._shape)}"
        )
    history = _keeps_history(target, new)
    new = ops.cast(new, target._dtype)
    if target._has_data and has_values():
        spare_mirrors(target)
    if target._has_data and not new._level and not history:  # the write is all
        target._store(new)
        return x
    if target._has_data and new._has_data and has_values():
        _write_eagerly(target, new, lambda: target._store(new))
        return x
    # In a graph or a transform, no memory is shared. See Note [Writes].
    with recording(history):
        chain = _new_values(target, new)
        # History stops at a detached view; the tensors beyond it only change their value.
        top, value = next((pair for pair in chain if owns_history(pair[0])), chain[-1])
        if history:
            _check_writable(target)
        root, new = chain[-1]
        if not root.is_leaf and not (history and root is top):
            with recording(True):  # the write is off the tape, so the root keeps its old history
                new = graft(root, new)
        _store(root, new)
        if history:
            _take_history(top, value._node)
    with recording(True):
        _derive_views(root, history)
    return x


def _store(x: Tensor, new: Tensor) -> None:
    if new._level:
        new._level.admit(x)
    x._store(new)


def take_over(x: Tensor, node: Node | None) -> Tensor:
    """Give the history `node` to `x`, whose memory was written to off the tape. Returns `x`."""
    return overwrite(x, ops.copy(x._alias(node)))


def _new_values(x: Tensor, new: Tensor) -> list[tuple[Tensor, Tensor]]:
    """`x` and each of its bases, with the value that it has after the write."""
    chain = [(x, new)]
    while x._link is not None:
        x, op, attrs = x._link
        new = op.put_back(x, new, **attrs)
        chain.append((x, new))
    return chain


def _history_after(x: Tensor, new: Tensor) -> tuple[Tensor, Node | None]:
    """The tensor that owns the history of `x`, and its node once `x` holds `new`."""
    _check_writable(x)
    while x._link is not None and not owns_history(x):
        x, op, attrs = x._link
        if op is ops.get_slice.op:  # whose `put_back` would copy all of the base
            new = recorded(ops.set_slice.op, x, (x, new), attrs)
        else:
            new = op.put_back(x, new, **attrs)
    return x, new._node


def _write_eagerly(x: Tensor, new: Tensor, write: Callable[[], Any]) -> None:
    """`write()` gives the memory of `x` its value, and `new` brings the history."""
    top, node = _history_after(x, new)
    write()
    _take_history(top, node)
    refresh_views(top)


def _check_writable(x: Tensor) -> None:
    """As in Paddle, a view may write to a leaf, unless that is a parameter."""
    _check_not_leaf(x)
    while x._link is not None and not owns_history(x):
        x = x._link.base
        if isinstance(x, Parameter):
            _check_not_leaf(x)


def refuse_leaf(x: Tensor) -> None:
    """Raise if `x` is a leaf that needs a gradient, while gradients are being recorded.

    `overwrite` checks that too. This is for a rebinding, and for a write through a view that our
    own code makes, which would be allowed as the user's views are.
    """
    if context.grad_enabled:
        _check_not_leaf(resolve(x))


def _check_not_leaf(x: Tensor) -> None:
    if x._node is not None and x._node.is_leaf:
        raise InvalidArgument(
            f"Leaf Var ({x.name}) that doesn't stop gradient can't use inplace strategy; "
            "write under no_grad, or to a clone"
        )


def _take_history(x: Tensor, node: Node | None) -> None:
    if node is not None:  # a node of its own, since hooks and `.grad` belong to one tensor
        node = tape.continued(x._alias(node))._node
    set_history(x, node)


def _derive_views(root: Tensor, history: bool) -> None:
    bases = [root]
    while bases:
        base = bases.pop()
        for view in all_views(base):
            fresh = view._link.op.call(base._alias(base._node), **view._link.attrs)
            if not (view._has_data and fresh._has_data):
                _store(view, fresh)
            if history and not owns_history(view):
                _take_history(view, fresh._node)
            bases.append(view)


def _written(op: Op, inputs: Sequence[Any], attrs: dict[str, Any]) -> Sequence[Any] | None:
    """The leading arrays, if a driver could write the op's results over them."""
    if not op.writes or not has_values():
        return None
    arrays = [None if x is None else x._data for x in inputs]
    seen = watchers and is_watched()
    return op.shown(Work.IN_PLACE, op.write, arrays, attrs) if seen else op.write(arrays, attrs)


def update(function: OpFunction, *inputs: Any, **attrs: Any) -> None:
    """Overwrite the leading inputs with the op's results, without a copy where it can."""
    history = _keeps_history(*inputs)
    if function.op.erase and has_values():
        spare_mirrors(inputs[0])
    if not history and (written := _written(function.op, inputs, attrs)):
        memory.mark_written(*written)
    elif history and function.op.erase and has_values():

        def write() -> None:
            with recording(False):
                update(function, *inputs, **attrs)

        _write_eagerly(inputs[0], recorded(function.op, inputs[0], inputs, attrs), write)
    else:
        results = function(*inputs, **attrs)
        for x, new in zip(inputs, results if type(results) is tuple else (results,), strict=False):
            overwrite(x, new)


def update_each(function: OpFunction, groups: list[tuple[Tensor, ...]], **attrs: Any) -> None:
    """`update` of a step for each group of inputs, in one call of its driver if it has one."""
    together = [x for inputs in groups for x in inputs]
    if not context.grad_enabled and (written := _written(function.op, together, attrs)):
        memory.mark_written(*written)
    else:
        for inputs in groups:
            update(function, *inputs, **attrs)


def add_to(total: Tensor, part: Tensor, private: bool = False) -> None:
    """`total += part`, for a gradient. A write to `private` memory need not be counted."""
    if not total._has_data:
        return total._store(total + part)
    data = total._data
    quick = not watchers and add_into(data, part._data)  # what `_written` would come to
    if not quick and not _written(ops.add.op, (total, part), {}):
        copy_into(data, (total + part)._data)
    if not private or memory.is_mirror(data):
        memory.mark_written(data)


def store(x: Tensor, array: Any) -> None:
    """Give the eager tensor `x` the value that a graph has left for it, off the tape."""
    if array is x._data:
        memory.mark_written(array)
    else:
        x._store(wrap(array))


def _stays_in_programs(x: Any, function: Callable[..., Tensor]) -> bool:
    """As in Paddle, a twin leaves a Program's value alone, and says so."""
    if isinstance(x, EagerTensor) or not isinstance(x, Tensor) or context.inlined:
        return False
    name = function.__name__
    warnings.warn(f"{name}_: in a Program this is {name}, so use its result", stacklevel=6)
    return True


def _changes_type(x: Tensor, new: Tensor, others: Iterable[Any]) -> bool:
    """Whether a twin gives `x` the dtype of `new`, rather than casting `new` to that of `x`.

    `exp_` of integers does, and so does `add_` of wider floats unless `x` is a view.
    """
    if new._dtype == x._dtype:
        return False
    if dtypes.category(new._dtype) != dtypes.category(x._dtype):
        return True
    promoted = any(isinstance(y, Tensor) and y._dtype == new._dtype for y in others)
    return promoted and dtypes.is_inexact(x._dtype) and x._link is None


def in_place(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """The twin of `function` that writes its result over its first argument."""

    @functools.wraps(function)
    def twin(x: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        if _stays_in_programs(x, function):
            return function(x, *args, **kwargs)
        before = x
        if _keeps_history(x, *args, *kwargs.values()):  # the gradient may need the old value
            before = ops.copy(x)
            args = tuple(before if arg is x else arg for arg in args)
        new = function(before, *args, **kwargs)
        if _changes_type(x, new, (*args, *kwargs.values())):
            return rebind(x, lambda _: new)
        return overwrite(x, new)

    twin.__name__ = twin.__qualname__ = f"{function.__name__}_"
    twin.__doc__ = f"`{function.__name__}`, written over its first argument, which is returned."
    return twin


class Target(EagerTensor):
    """What a twin from `partly_in_place` passes for its first argument, which is `tensor`."""

    tensor: Tensor


def partly_in_place(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """`in_place` for a function that changes a part, and that writes it if it gets a `Target`."""
    as_a_whole = in_place(function)

    @functools.wraps(as_a_whole)
    def twin(x: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        is_eager = isinstance(x, Tensor) and x._has_data and has_values()
        if not is_eager or not x._shape or any(y is x for y in (*args, *kwargs.values())):
            return as_a_whole(x, *args, **kwargs)
        refuse_leaf(x)
        target = object.__new__(Target)
        target._data, target._node, target.tensor = x._data, x._node, x
        function(target, *args, **kwargs)
        return x

    return twin


def reshaping_in_place(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """The twin of `function` whose first argument becomes the result, of any shape and type."""

    @functools.wraps(function)
    def twin(x: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        if _stays_in_programs(x, function):
            return function(x, *args, **kwargs)
        return rebind(x, lambda old: function(old, *args, **kwargs))

    twin.__name__ = twin.__qualname__ = f"{function.__name__}_"
    twin.__doc__ = f"`{function.__name__}`, but its first argument becomes the result."
    return twin


def rebind(x: Tensor, change: Callable[[Tensor], Tensor]) -> Tensor:
    """Make `x` the tensor `change(x)`. Its former self lives on among its base and its views."""
    x = resolve(x)
    refuse_leaf(x)
    old = x._alias(None if x.is_leaf else x._node)
    with recording(True):
        new = change(old)
    if new is old:
        return x
    if new._level:
        new._level.admit(x)
    for view in all_views(x):
        views.link(view, old, view._link.op, view._link.attrs)
    if x._link is not None:
        views.link(old, *x._link)
    was_leaf = x._node is not None and x._node.is_leaf
    if hasattr(new._data, "strides"):
        memory.mark_written(x._data)  # the tape may have saved `x`, and would misread it now
    x._data, x._link, x._family = new._data, None, None
    if was_leaf:
        _fit_node(x)
    else:
        _take_history(x, new._node)
    if new._link is not None and not was_leaf:
        views.link(x, *new._link)
    return x


@outside_graphs
def replace_data(x: Tensor, data: Any) -> None:
    """Point the eager tensor `x` at other memory, of any shape and type. Its views stay behind."""
    catch_up(x)
    x._data, x._link, x._family = data, None, None
    memory.mark_written(data)
    _fit_node(x)


def share_data(x: Tensor, source: Tensor) -> None:
    """`replace_data` with the memory of `source`."""
    replace_data(x, source._array())
    if x._data is source._data and x is not source:
        views.share(x, source)


def _fit_node(x: Tensor) -> None:
    """Make `x` a fresh leaf, with its hooks, if its node no longer describes its data."""
    node, data = x._node or x._parked, x._data
    if node is not None and (node.shape, node.dtype) != (data.shape, data.dtype):
        tap, node.tap = node.tapped(), None
        tap.keeps, tap.grad, tap.dtype = x._node is not None, None, None
        fresh = tape.leaf(data, tap)
        x._node, x._parked = (fresh, None) if x._node else (None, fresh)
