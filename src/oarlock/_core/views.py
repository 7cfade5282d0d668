"""The records that tie together the tensors on one memory. `_autograd/` follows them."""

import weakref
from typing import Any, NamedTuple

from oarlock._backends.arrays import Array, is_row_major


class Link(NamedTuple):
    """The view is `op(base, **attrs)`."""

    base: Any
    op: Any
    attrs: dict[str, Any]


class Family(list[weakref.ref[Any]]):
    """The views of one tensor, held weakly. Dead ones are swept whenever the list has doubled."""

    sweep_at = 16
    # See Note [Views that lag].
    lagging: Any = None  # the views that have left the list until they catch up, by id
    written: Any = None  # for those: the tensor as its last write left it

    def alive(self) -> list[Any]:
        return [view for ref in self if (view := ref()) is not None]

    def add(self, x: Any) -> None:
        if len(self) >= self.sweep_at:
            self[:] = [ref for ref in self if ref() is not None]
            self.sweep_at = 2 * len(self) + 16
        self.append(weakref.ref(x))


def link(view: Any, base: Any, op: Any, attrs: dict[str, Any]) -> None:
    view._link = tuple.__new__(Link, (base, op, attrs))  # `Link(...)` would be a call to Python
    if base._family is None:
        base._family = Family((weakref.ref(view),))
    else:
        base._family.add(view)


def views_of(base: Any) -> list[Any]:
    alive = base._family.alive() if base._family else ()
    return [view for view in alive if view._link is not None and view._link.base is base]


def root_of(x: Any) -> tuple[Any, list[Link]]:
    """The tensor whose elements `x` shows, and the views that lead from it to `x`."""
    links: list[Link] = []
    while x._link is not None and x._dtype == x._link.base._dtype:
        links.insert(0, x._link)
        x = x._link.base
    return x, links


class Sharers(Family):
    """Tensors that show one array with no link between them, as a detached one and its source do.

    They are listed only where that array is not row-major, or some show just a view of it.
    """

    def __init__(self, array: Array, foreign: bool = False) -> None:
        self.array = array
        self.foreign = foreign  # another library chose its strides


class Origin(NamedTuple):
    """While its tensor has this `data`, that is the sharers' array seen through `links`."""

    sharers: Sharers
    links: tuple[Link, ...]
    data: Array


def origin_of(x: Any) -> Origin | None:
    """The origin of `x`, unless `x` has been pointed at other memory since it was noted."""
    return x._origin if x._origin is not None and x._origin.data is x._data else None


def join(x: Any, sharers: Sharers, links: tuple[Link, ...] = ()) -> Origin:
    x._origin = Origin(sharers, links, x._data)
    sharers.add(x)
    return x._origin


def share(x: Any, source: Any) -> None:
    """Note that `x` has been given the array of `source`."""
    if source._link is None and source._origin is None and is_row_major(source._data):
        return
    root, links = root_of(source)
    sharers, first, _ = origin_of(root) or join(root, Sharers(root._data))
    join(x, sharers, (*first, *[Link(None, op, attrs) for _, op, attrs in links]))
