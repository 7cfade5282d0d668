"""Parting a value from its history, and giving it another."""

from collections.abc import Sequence
from typing import Any

from oarlock._core import tape, views
from oarlock._core.context import resolve
from oarlock._core.dispatch import Op, op
from oarlock._core.sizes import Spec
from oarlock._core.tensor import Tensor, wrap


@op(lambda x: x, put_back=lambda base, view: view, batch="axes")
def stop_gradient(x: Spec) -> Spec:
    """A graph's `detach`: an op, so that it still holds when the graph is replayed."""
    return x


@op(lambda old, new: new, old=lambda g: g, batch="axes")
def graft(old: Spec, new: Spec) -> Spec:
    """The value of `new` with the history of `old`: a graph's record of an unrecorded write."""
    return new


def detach(x: Tensor) -> Tensor:
    """The same data with no history."""
    x = resolve(x)
    if not x._has_data:
        return stop_gradient(x)
    # Eagerly there is no link to `x`, which would keep alive the history that was to be dropped.
    views.share(plain := wrap(x._data), x)
    return plain


def set_history(x: Tensor, node: tape.Node | None) -> None:
    """Give `x` another history, or none, and leave its data alone."""
    x._node, x._parked = node, None


def owns_history(x: Tensor) -> bool:
    """Whether no gradient passes from `x` to a base."""
    return x._link is None or x._link.op.rules[0] is None


def recorded(op: Op, x: Tensor, inputs: Sequence[Tensor], attrs: dict[str, Any]) -> Tensor:
    """An alias of `x` that the tape takes for the result of `op`, whose rules save no values."""
    tape.record(op, inputs, attrs, out := x._alias(), tape.line_if_needed(x._data))
    return out
