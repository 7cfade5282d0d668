"""Objects that are plain data: which classes have them, and making one without its class's code."""

import collections
import enum
import sys
import types
from collections.abc import Iterable
from inspect import getattr_static
from typing import Any

from oarlock._formats.files import require

# Python's own containers. A file may call these with arguments, since we know what their code does.
CONTAINERS: dict[str, type] = {
    "builtins.dict": dict,
    "builtins.list": list,
    "collections.OrderedDict": collections.OrderedDict,
    "collections.defaultdict": collections.defaultdict,
    "collections.deque": collections.deque,
    "types.SimpleNamespace": types.SimpleNamespace,
}
_DESCRIPTORS = types.GetSetDescriptorType, types.MemberDescriptorType
_HOOKS = "__reduce__ __reduce_ex__ __setstate__ __del__ __getattribute__ __class__ __new__".split()  # noqa: SIM905


def imported_class(module: str, name: str) -> type | None:
    """The class, if it is there to be had without an import or a module's `__getattr__`."""
    found: Any = sys.modules.get(module)
    for part in name.split("."):
        found = getattr_static(found, part, None)
    return found if issubclass(type(found), type) else None


def _base(kind: type) -> Any:
    return next(base for base in (dict, list, tuple, object) if issubclass(kind, base))


def _defined(kind: type, name: str) -> Any:
    return next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None)


def objection(kind: type) -> str | None:
    """Why the objects of `kind` are not plain data."""
    if issubclass(kind, enum.Enum):
        return None
    is_standard = kind.__module__.partition(".")[0] in sys.stdlib_module_names
    if is_standard and (kind.__module__, kind.__name__) != ("argparse", "Namespace"):
        return "is not plain data"  # some of these import or call what their fields name
    usual = {hook: _defined(_base(kind), hook) for hook in _HOOKS}
    for base in kind.__mro__:  # a named tuple's `__new__` only gathers its arguments
        if "_make" in vars(base) and tuple in base.__bases__:
            usual["__new__"] = _defined(base, "__new__")
    for hook in _HOOKS:
        if _defined(kind, hook) is not usual[hook]:
            return f"has its own {hook}"
    return None


def member(kind: type, value: Any) -> enum.Enum:
    found = [x for x in vars(kind)["_member_map_"].values() if vars(x)["_value_"] == value]
    require(found, f"a value that is no member of {kind.__name__}")
    return found[0]


def blank(kind: type, arguments: list[Any]) -> Any:
    """An object with no fields yet. Only a tuple gets its items now."""
    if not issubclass(kind, tuple):
        require(not arguments, f"arguments for {kind.__name__}")
        return _base(kind).__new__(kind)
    names = _defined(kind, "_fields")
    require(len(arguments) == (1 if names is None else len(names)), f"another {kind.__name__}")
    require(names is not None or type(arguments[0]) is tuple, f"another {kind.__name__}")
    return tuple.__new__(kind, arguments[0] if names is None else arguments)


def fill(target: Any, items: list[Any], pairs: Iterable[tuple[Any, Any]], state: Any) -> None:
    """Give `target` its items and fields, by the methods of Python's own classes."""
    kind = type(target)
    base = kind if kind in CONTAINERS.values() else _base(kind)
    if items:
        base.extend(target, items)
    for key, value in pairs:
        base.__setitem__(target, key, value)
    fields, slots = state if type(state) is tuple else (state, None)
    if fields is not None:
        own = _defined(kind, "__dict__")
        require(isinstance(own, _DESCRIPTORS), f"fields that {kind.__name__} lacks")
        dict.update(own.__get__(target), list(dict.items(fields)))
    for name, value in dict.items(slots if slots is not None else {}):
        slot = _defined(kind, name)
        require(type(slot) is types.MemberDescriptorType, f"fields that {kind.__name__} lacks")
        slot.__set__(target, value)
