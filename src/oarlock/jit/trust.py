"""What a traced function may use without having it watched: ops, values and pure builtins."""

import abc
import collections
import enum
import functools
import importlib.util
import operator
import os
import re
import sys
import sysconfig
import types
import typing
from typing import Any

import numpy as np

from oarlock._core.lines import PACKAGE

# These parts of ours compute with ops, and what else they do is declared with `outside_graphs`.
_ENGINE = "_backends _core _ops _autograd _fused _transforms _graph _formats _convert"
_COMPOSED = """__init__ _alias _errors _imports _C_ops amp autograd compat distribution fft
    func functional geometric incubate/nn jit linalg nn signal sparse special static/nn tensor
    optimizer/(optimizer|_accumulators|_adam|_adaptive|_descent) regularizer
    vision/ops vision/transforms/_images"""
# NumPy's Python that computes on its arguments. Its files, settings and generators are elsewhere.
_ARITHMETIC = """fromnumeric numeric function_base shape_base methods multiarray einsumfunc
    getlimits twodim_base arraysetops arraypad stride_tricks type_check index_tricks linalg"""


def _either(names: str) -> str:
    return f"({'|'.join(names.split())})"


def _home(function: Any) -> str:
    """Its file as frames name it, which in a frozen program differs from `__file__`."""
    return function.__code__.co_filename


def _below(folder: str, pattern: str) -> str:
    return re.escape(os.path.join(folder, "")) + pattern.replace("/", re.escape(os.sep))


_OURS = _below(PACKAGE, _either(f"{_ENGINE} {_COMPOSED}") + r"\b")
_NUMPY = _below(
    os.path.dirname(_home(np.__getattr__)), rf"\w+/_?{_either(_ARITHMETIC)}(_impl)?\.py"
)
_TRUSTED = re.compile(f"{_OURS}|{_NUMPY}")
_STANDARD = sysconfig.get_path("stdlib")
_DEPENDENCIES = "numpy", "scipy", "ml_dtypes", "opt_einsum"

# Their functions and classes in C read and write nothing but what they are given.
_PURE = """builtins math cmath operator itertools functools collections types typing abc re sre
    numpy ml_dtypes bisect heapq dataclasses numbers"""
_IMPURE = """print input open exec eval compile globals locals breakpoint __import__ id hash
    fromfile _load_from_filelike datetime64 random _random"""
_PURE_MODULES, _IMPURE_NAMES = frozenset(_PURE.split()), frozenset(_IMPURE.split())

# With these, code reads attributes whose names it does not spell out.
BY_ANY_NAME = (
    *(getattr, hasattr, setattr, delattr, vars, dir),
    *(operator.attrgetter, operator.methodcaller),
)
ANY_NAME_ATTRIBUTES = frozenset(
    "__dict__ __getattribute__ __setattr__ __delattr__ __reduce__ __reduce_ex__".split()  # noqa: SIM905
)
# With these, it reaches what no name leads to, or a file.
UNFOLLOWED_ATTRIBUTES = frozenset(
    "__globals__ __closure__ __subclasses__ tb_frame gi_frame tofile dump".split()  # noqa: SIM905
)

VALUES = (
    *(object, types.NoneType, types.EllipsisType, types.NotImplementedType, types.SimpleNamespace),
    *(int, bool, float, complex, str, bytes, range, types.CodeType, re.Pattern),
    *(types.WrapperDescriptorType, types.MethodDescriptorType, types.MemberDescriptorType),
    *(types.GetSetDescriptorType, types.ClassMethodDescriptorType),
    *(types.UnionType, types.GenericAlias, typing.TypeVar, operator.itemgetter),
    type(vars(abc.ABC)["_abc_impl"]),
    type(vars(collections.namedtuple("Pair", "field"))["field"]),
)
# They never change, and `gc.get_referents` shows all that they hold.
HOLDERS: tuple[type, ...] = (
    *(tuple, frozenset, slice, property, staticmethod, classmethod, functools.partial),
    *(types.MethodType, types.MethodWrapperType, types.MappingProxyType, operator.attrgetter),
    *(type({}.keys()), type({}.values()), type({}.items()), operator.methodcaller),
)


def file_of(frame: types.FrameType) -> str:
    """The code that `dataclass` and `namedtuple` generate has none, and counts as its owner's."""
    if (filename := frame.f_code.co_filename) != "<string>":
        return filename
    if str(frame.f_globals.get("__name__")).startswith("namedtuple_"):
        return _home(collections.namedtuple)
    package, _, rest = str(frame.f_globals.get("__name__")).partition(".")
    if package == "oarlock":
        return os.path.join(PACKAGE, *rest.split(".")) + ".py"
    return str(frame.f_globals.get("__file__", filename))


@functools.cache
def is_trusted(filename: str) -> bool:
    # `isinstance` of an abstract class runs Python, until its answer is cached.
    standard = _home(abc.abstractmethod), _home(enum.unique)
    return bool(_TRUSTED.match(filename)) or filename in standard


@functools.cache
def _helper_folders() -> tuple[str, ...]:
    found = filter(None, map(importlib.util.find_spec, _DEPENDENCIES))
    return tuple(os.path.dirname(str(spec.origin)) + os.sep for spec in found)


@functools.cache
def is_helper(filename: str) -> bool:
    """Whether our own code may call into this file for its own ends."""
    if filename.startswith(_STANDARD) and "-packages" not in filename:
        return True
    top = filename.partition(os.sep)[0].removesuffix(".py")  # a frozen program's are relative
    if top in sys.stdlib_module_names or top in _DEPENDENCIES:
        return hasattr(sys, "frozen")
    return filename.startswith(("<frozen ", *_helper_folders()))


def is_library(filename: str) -> bool:
    return filename.startswith(PACKAGE) or is_helper(filename)


def part_of_ours(kind: type) -> str:
    """As in "nn/layer/conv", or empty for a class of someone else's."""
    package, _, rest = str(kind.__module__).partition(".")
    return rest.replace(".", os.sep) if package == "oarlock" else ""


def is_trusted_class(kind: type) -> bool:
    return bool(part := part_of_ours(kind)) and is_trusted(os.path.join(PACKAGE, part))


def is_value(item: Any) -> bool:
    """Whether `item` can be shared: a number, a text, a dtype, a place and the like."""
    kind = type(item)
    if kind in VALUES:
        return kind is not types.SimpleNamespace
    engine = part_of_ours(kind).partition(os.sep)[0] in _ENGINE.split()
    engine = engine and not issubclass(kind, list)
    return engine or (issubclass(kind, np.generic | np.dtype) and kind is not np.void)


def is_pure_module(name: str) -> bool:
    parts = name.split(".")
    return parts[0].lstrip("_") in _PURE_MODULES and _IMPURE_NAMES.isdisjoint(parts)


def is_pure(native: Any) -> bool:
    """For a function or a class that is written in C."""
    module = "numpy" if isinstance(native, np.ufunc) else getattr(native, "__module__", None)
    return is_pure_module(str(module)) and native.__name__ not in _IMPURE_NAMES
