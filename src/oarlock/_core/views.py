"""The records that tie a view to its base. `_autograd/writes.py` follows them."""

import weakref
from typing import Any, NamedTuple


class Link(NamedTuple):
    """The view is `op(base, **attrs)`."""

    base: Any
    op: Any
    attrs: dict[str, Any]


class Family(list[weakref.ref[Any]]):
    """The views of one tensor, held weakly. Dead ones are swept whenever the list has doubled."""

    sweep_at = 16

    def alive(self) -> list[Any]:
        return [view for ref in self if (view := ref()) is not None]


def link(view: Any, base: Any, op: Any, attrs: dict[str, Any]) -> None:
    view._link = tuple.__new__(Link, (base, op, attrs))
    family = base._family
    if family is None:
        family = base._family = Family()
    elif len(family) >= family.sweep_at:
        family[:] = [ref for ref in family if ref() is not None]
        family.sweep_at = 2 * len(family) + 16
    family.append(weakref.ref(view))
