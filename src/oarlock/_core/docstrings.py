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

_LATER_SECTIONS = [f"\n\n{heading}:" for heading in ("Returns", "Yields", "Shapes", "Example")]
_seen: set[Any] = set()


def explain(namespace: Mapping[str, Any]) -> None:
    """Complete our public functions and classes among these, and the methods of the classes."""
    for name, member in list(namespace.items()):
        if type(member) in (staticmethod, classmethod):
            member = member.__func__
        if name[0] == "_" or not isinstance(member, (FunctionType, type)) or member in _seen:
            continue
        for each in member.__mro__ if isinstance(member, type) else (member,):
            if each not in _seen and _is_ours(each):
                _seen.add(each)
                _complete(each)
                if isinstance(each, type):
                    explain(vars(each))


def _is_ours(member: Any) -> bool:
    return (member.__module__ or "").startswith(("oarlock", "paddle"))


def _complete(member: Any) -> None:
    meanings = _meanings(member) if member.__doc__ else {}
    if not meanings or (meanings.keys() == {"name"} and "Args:" not in member.__doc__):
        return  # the one line would not be worth a section
    before, _, after = _cut(member.__doc__, "Args:")
    entries = "".join([f"\n    {name}: {text}" for name, text in meanings.items()])
    member.__doc__ = f"{before}\n\nArgs:{entries}{after}"


def _meanings(member: Any) -> Meanings:
    """Of its parameters, in their order, and of any further keywords that it lists."""
    if isinstance(member, type):
        function = _unwrapped(member.__init__)  # type: ignore[misc]
        known = _in_and_around(member.__module__)
        for base in filter(_is_ours, reversed(member.__mro__)):
            known = known | _shared(base.__module__) | _given(base.__doc__)
    else:
        function = _unwrapped(member)  # an in-place twin has the arguments of what it wraps
        known = _in_and_around(function.__globals__["__name__"]) | _given(function.__doc__)
    found = {name: known[name] for name in _parameters(function) if name in known}
    return found | _listed(member.__doc__, "Args:")


def _unwrapped(function: Any) -> Any:
    while type(inner := getattr(function, "__wrapped__", None)) is FunctionType:
        function = inner
    return function


def _parameters(function: Any) -> tuple[str, ...]:
    """From its code, since `inspect.signature` is too slow to run at import."""
    if (code := getattr(function, "__code__", None)) is None:
        return ()
    starred = (code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)).bit_count()
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]


def _given(doc: str | None) -> Meanings:
    """What a docstring lists, and what it takes from the name that it refers to."""
    if not doc or "See `paddle" not in doc:
        return _listed(doc, "Args:")
    path = doc.partition("See `paddle")[2].partition("`")[0]
    module, _, name = f"oarlock{path}".rpartition(".")
    return _meanings(getattr(importlib.import_module(module), name)) | _listed(doc, "Args:")


@functools.cache
def _shared(module: str) -> Meanings:
    return _listed(getattr(sys.modules.get(module), "__doc__", None), "Shared arguments:")


@functools.cache
def _in_and_around(module: str) -> Meanings:
    return _in_and_around(module.rpartition(".")[0]) | _shared(module) if module else {}


@functools.cache
def _listed(doc: str | None, heading: str) -> Meanings:
    """The entries of a section, each of which may go on in lines that are indented further."""
    meanings: Meanings = {}
    if doc and heading in doc:
        for entry in _cut(doc, heading)[1].replace("\n        ", "\t").split("\n    ")[1:]:
            names, _, text = entry.replace("\t", "\n        ").partition(": ")
            for name in names.split(", "):
                meanings[name] = text
    return meanings


@functools.cache
def _cut(doc: str, heading: str) -> tuple[str, str, str]:
    """The text before a section, its entries, and the text after. If it has none, where it goes."""
    if (margin := doc.rpartition("\n")[2]).isspace():  # that of the closing quotes
        doc = doc.replace(f"\n{margin}", "\n")
    before, found, rest = doc.rstrip().partition(f"\n\n{heading}")
    if found:
        entries, gap, after = rest.partition("\n\n")
        return before, entries, gap + after
    for later in _LATER_SECTIONS:
        if (at := before.find(later)) >= 0:
            return before[:at], "", before[at:]
    return before, "", ""
