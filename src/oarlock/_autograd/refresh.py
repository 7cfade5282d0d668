"""Brings the history of eager views up to date after a write to their base.

Note [Views that lag]
Each view of a tensor that was written to needs a new node, and a loop that keeps its views would
make one for each of them at each write. So only the first few get theirs at once. The others lag:
they leave their family, and take a class whose `_node` makes the node when somebody asks for it.
The views of a view that lags lag too, so a write need not look at them.
"""

import weakref
from typing import Any

from oarlock._autograd.history import owns_history, recorded, set_history
from oarlock._core import views
from oarlock._core.tape import Node
from oarlock._core.tensor import EagerTensor, Tensor

_AT_ONCE = 8


class _Lagging(EagerTensor):
    __slots__ = ()
    _behind: views.Family  # the family that it has left

    @property
    def _node(self) -> Node | None:
        catch_up(self)
        return self._node

    @_node.setter
    def _node(self, node: Node | None) -> None:
        catch_up(self)
        self._node = node


_Lagging.__name__ = _Lagging.__qualname__ = EagerTensor.__name__
_Lagging.__module__ = EagerTensor.__module__


def _derive(view: Any, base: Tensor) -> None:
    _, op, attrs = view._link
    set_history(view, recorded(op, view, (base,), attrs)._node)


def _keep_for_laggards(base: Tensor) -> None:
    """Keep the present history of `base`, from which its lagging views will derive theirs."""
    if (family := base._family) is not None:
        family.written = base._alias(base._node) if family.lagging else None


def catch_up(view: Any) -> None:
    """Give `view` its node, if it lags."""
    chain = []
    while type(view) is _Lagging:
        chain.append(view)
        view = view._link.base  # type: ignore[union-attr]
    for view in reversed(chain):
        family = vars(view).pop("_behind")
        del family.lagging[id(view)]
        view.__class__ = EagerTensor
        _derive(view, family.written)
        views.link(view, *view._link)
        _keep_for_laggards(view)


def _leave_behind(view: Any, family: views.Family) -> None:
    set_history(view, None)
    if family.lagging is None:
        family.lagging = weakref.WeakValueDictionary()
    family.lagging[id(view)], view._behind = view, family
    view.__class__ = _Lagging


def refresh_views(root: Tensor) -> None:
    """Give the views of `root`, and theirs, the history that follows from its own."""
    bases, left = [root], _AT_ONCE
    while bases:
        base = bases.pop()
        if (family := base._family) is None:
            continue
        own = views.views_of(base)
        family.clear()
        for view in own:
            if owns_history(view):
                views.link(view, *view._link)
                continue
            left -= 1
            if type(view) is EagerTensor and (left < 0 or type(base) is _Lagging):
                _leave_behind(view, family)
            else:
                _derive(view, base)
                views.link(view, *view._link)
            bases.append(view)
        if type(base) is not _Lagging:
            _keep_for_laggards(base)


def all_views(base: Tensor) -> list[Any]:
    """The views of `base`, none of which lags any more."""
    family = base._family
    for view in [*family.lagging.values()] if family is not None and family.lagging else ():
        catch_up(view)
    return views.views_of(base)
