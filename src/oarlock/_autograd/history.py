"""Parting a value from its history."""

from oarlock._core.context import resolve
from oarlock._core.dispatch import op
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
    # Eagerly there is no link to `x`, which would keep alive the history that was to be dropped.
    return wrap(x._data) if x._has_data else stop_gradient(x)
