"""Completes public docstrings, so that the meaning of a shared argument is written once.

Note [Shared arguments]
A docstring lists under "Args:" only what is particular to it. Any other parameter gets the first
meaning that is found:

1. in the function or class that the docstring names as "See `paddle.x.y`";
2. under "Shared arguments:" in the docstring of its file;
3. in each base class, and in that one's file;
4. under "Shared arguments:" in the packages around its file, from the inside out.

An entry may name several parameters, as in "low, high: The bounds". Each public module ends in
`explain(globals())`.
"""

import functools
import importlib
import inspect
import sys
from collections.abc import Mapping
from types import FunctionType
from typing import Any

Meanings = dict[str, str]

_SECTIONS = ("Args:", "Returns:", "Yields:", "Shapes:", "Example:")
_seen: set[Any] = set()


def explain(namespace: Mapping[str, Any]) -> None:
    """Complete our public functions and classes among these, and the methods of the classes."""
    for name, member in list(namespace.items()):
        if type(member) in (staticmethod, classmethod):
            member = member.__func__
        if name[0] == "_" or not isinstance(member, FunctionType | type) or member in _seen:
            continue
        for each in member.__mro__ if isinstance(member, type) else (member,):
            if each not in _seen and _is_ours(each):
                _seen.add(each)
                _complete(each)
                explain(vars(each) if isinstance(each, type) else {})


def _is_ours(member: Any) -> bool:
    return (member.__module__ or "").startswith(("oarlock", "paddle"))


def _complete(member: Any) -> None:
    if not member.__doc__:
        return
    meanings = _meanings(member)
    if meanings.keys() <= {"name"} and "Args:" not in member.__doc__:  # not worth a section
        return
    paragraphs = _paragraphs(member.__doc__)
    at = next((at for at, text in enumerate(paragraphs) if text.startswith(_SECTIONS)), None)
    later = [text for text in paragraphs[at:] if not text.startswith("Args:")] if at else []
    entries = "".join([f"\n    {name}: {text}" for name, text in meanings.items()])
    member.__doc__ = "\n\n".join([*paragraphs[:at], f"Args:{entries}", *later])


def _meanings(member: Any) -> Meanings:
    """Of its parameters, in their order, and of any further keywords that it lists."""
    own = _listed(member.__doc__, "Args:")
    if isinstance(member, type):
        function = _unwrapped(member.__init__)  # type: ignore[misc]
        layers = [(base.__doc__, base.__module__) for base in member.__mro__ if _is_ours(base)]
    else:
        function = _unwrapped(member)  # an in-place twin has the arguments of what it wraps
        layers = [(function.__doc__, function.__globals__["__name__"])]
    known = _around(layers[0][1])
    for doc, file in reversed(layers):
        known = known | _shared(file) | _referred_to(doc) | _listed(doc, "Args:")
    return {name: known[name] for name in _parameters(function) if name in known} | own


def _unwrapped(function: Any) -> Any:
    inner = getattr(function, "__wrapped__", None)
    return _unwrapped(inner) if type(inner) is FunctionType else function


def _parameters(function: Any) -> tuple[str, ...]:
    """`inspect.signature` would make `import paddle` a tenth slower."""
    if (code := getattr(function, "__code__", None)) is None:
        return ()
    starred = (code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)).bit_count()
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]


def _referred_to(doc: str | None) -> Meanings:
    _, found, rest = (doc or "").partition("See `paddle")
    if not found:
        return {}
    module, _, name = f"oarlock{rest.partition('`')[0]}".rpartition(".")
    return _meanings(getattr(importlib.import_module(module), name))


@functools.cache
def _shared(module: str) -> Meanings:
    return _listed(getattr(sys.modules.get(module), "__doc__", None), "Shared arguments:")


@functools.cache
def _around(module: str) -> Meanings:
    package = module.rpartition(".")[0]
    return _around(package) | _shared(package) if package else {}


def _paragraphs(doc: str) -> list[str]:
    return inspect.cleandoc(doc).split("\n\n") if "\n" in doc else [doc]


def _listed(doc: str | None, heading: str) -> Meanings:
    """The entries of a section, each of which may go on in lines that are indented further."""
    if not doc or heading not in doc:
        return {}
    section = next((text for text in _paragraphs(doc) if text.startswith(heading)), "")
    meanings: Meanings = {}
    for entry in section.replace("\n        ", "\n\t").split("\n    ")[1:]:
        names, _, text = entry.partition(": ")
        meanings |= dict.fromkeys(names.split(", "), text.replace("\t", "        "))
    return meanings
