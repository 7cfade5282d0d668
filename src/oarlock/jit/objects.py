"""Takes Python's objects apart and puts them together, without running their code."""

import collections
import functools
import types
import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from oarlock._core.tensor import Tensor
from oarlock._core.trees import Nest
from oarlock._graph.conditional import ABSENT

T = TypeVar("T")

_HEAP_TYPE, _ONLY_IN_C = 1 << 9, 1 << 7 | 1 << 8  # the latter: not instantiable, or immutable
MAPPINGS = dict, collections.OrderedDict, collections.defaultdict
RECORDS = object, types.SimpleNamespace


def per_class(function: Callable[[type], T]) -> Callable[[type], T]:
    """A cache that keeps no class alive, as long as the answers do not hold it."""
    answers: weakref.WeakKeyDictionary[type, T] = weakref.WeakKeyDictionary()

    @functools.wraps(function)
    def cached(kind: type) -> T:
        return answers[kind] if kind in answers else answers.setdefault(kind, function(kind))

    return cached


def is_dense(item: Any) -> bool:
    """Whether it is a tensor, and not a nest of them as a sparse one is."""
    return isinstance(item, Tensor) and not isinstance(item, Nest)


def is_python_class(kind: type) -> bool:
    if kind.__flags__ & (_HEAP_TYPE | _ONLY_IN_C) != _HEAP_TYPE:
        return False
    return not isinstance(vars(kind).get("__new__"), types.BuiltinFunctionType)


@per_class
def native_base(kind: type) -> Any:
    """The nearest class that is written in C. It alone can hide state from Python."""
    natives = (base for base in kind.__mro__ if not is_python_class(base))
    return next(base for base in natives if base.__name__ != "Generic")


@per_class
def slot_names(kind: type) -> list[str]:
    members = (vars(base).items() for base in kind.__mro__ if is_python_class(base))
    return [name for own in members for name, x in own if type(x) is types.MemberDescriptorType]


def namespace(item: Any) -> dict[str, Any] | None:
    return object.__getattribute__(item, "__dict__") if type(item).__dictoffset__ else None


def contents(container: Any) -> list[Iterable[Any]]:
    """Live views of what a container holds: for a mapping, its keys and its values."""
    base = native_base(type(container))
    return [base.keys(container), base.values(container)] if base in MAPPINGS else [container]


def refill(container: Any, *content: Sequence[Any]) -> None:
    """Make `contents(container)` give this. Other threads may be reading one that does already."""
    base = native_base(type(container))
    now = [list(map(id, part)) for part in contents(container)]
    if now == [list(map(id, part)) for part in content]:
        return
    base.clear(container)
    if base in MAPPINGS:
        for key, item in zip(*content, strict=True):
            base.__setitem__(container, key, item)
    else:
        (base.update if base is set else base.extend)(container, *content)


def opened(item: Any) -> tuple[tuple[Any, ...], list[Any], dict[str, Any]] | None:
    """The keys, items and attributes of a list, a tuple, a dict or an object of Python's."""
    kind = type(item)
    if kind is tuple or kind is list:
        return (), list(item), {}
    if issubclass(kind, Nest):
        return (), item._parts(), {}
    if (base := native_base(kind)) not in (tuple, list, *MAPPINGS, *RECORDS) or kind is object:
        return None
    slots = {name: getattr(item, name, ABSENT) for name in slot_names(kind)}
    own = {name: x for name, x in slots.items() if x is not ABSENT} | (namespace(item) or {})
    if base is collections.defaultdict:
        own["default_factory"] = item.default_factory
    if base in MAPPINGS:
        return tuple(base.keys(item)), list(base.values(item)), own
    return (), [] if base in RECORDS else list(base.__iter__(item)), own


def mapped(change: Callable[[Any], Any], item: Any) -> Any:
    """A new object like the `opened` one, with `change` applied to its items and attributes."""
    kind = type(item)
    if kind is tuple or kind is list:
        return kind(map(change, item))
    if issubclass(kind, Nest):
        return item._with_parts(list(map(change, item._parts())))
    keys, items, own = opened(item) or ((), [], {})
    base, items = native_base(kind), list(map(change, items))
    new = tuple.__new__(kind, items) if base is tuple else base.__new__(kind)
    if items and base is not tuple:
        refill(new, *([keys, items] if base in MAPPINGS else [items]))
    for name, x in own.items():
        object.__setattr__(new, name, change(x))
    return new
