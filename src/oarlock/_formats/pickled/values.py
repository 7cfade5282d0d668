"""Python's and Paddle's values from what a pickle says of them."""

import collections
import datetime
import decimal
import enum
import fractions
import pathlib
import random
import uuid
import zoneinfo
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._backends import gpus, places
from oarlock._core.dtypes import DType, VarType
from oarlock._core.random import GeneratorState
from oarlock._core.tensor import Size
from oarlock._formats.files import require


def _of(kinds: tuple[type, ...], make: Callable[..., Any]) -> Callable[..., Any]:
    """`make` for arguments of these types. A size or a range could take any amount of memory."""

    def checked(*arguments: Any) -> Any:
        require(all(type(x) in kinds for x in arguments), "a call that pickle would not write")
        return make(*arguments)

    return checked


def _encode(text: str, encoding: str) -> bytes:
    require(encoding == "latin1", "text in a codec that pickle does not use")
    return text.encode("latin1")


def _dense_tensor(expression: Any, variables: Any) -> np.ndarray:
    """Paddle stores a static graph's tensor as the call `eval("data", {"data": array})`."""
    is_array = expression == "data" and isinstance(variables.get("data"), np.ndarray)
    require(is_array, "a call of builtins.eval, which would run code")
    return variables["data"]


def _attribute(owner: Any, name: str) -> Any:
    """The members of enums in some versions of Python, and time zones, are saved by `getattr`."""
    if isinstance(owner, enum.EnumMeta):
        return vars(owner)["_member_map_"][name]
    is_zone = owner is zoneinfo.ZoneInfo and name == "_unpickle"
    require(is_zone, "a call of builtins.getattr, which could reach any code")
    return zoneinfo.ZoneInfo


def _fraction(*parts: Any) -> fractions.Fraction:
    """Python 3.10 gives it as text."""
    return fractions.Fraction(*map(int, parts[0].split("/") if len(parts) == 1 else parts))


def _random(*, state: Any) -> random.Random:
    generator = random.Random()
    generator.setstate(state)
    return generator


def _path(pure: type) -> Callable[..., Any]:
    """The path of another system can be held, though not opened."""
    return pathlib.Path if isinstance(pathlib.Path(), pure) else pure


def _member(kind: type[enum.Enum]) -> Callable[..., Any]:
    return lambda number=None, *, state=None: kind(state if number is None else number)


def _generator_state(*, state: Any) -> GeneratorState:
    loaded = GeneratorState()
    loaded.__setstate__(state)
    return loaded


def _place(kind: type[places.Place], template: str) -> Callable[..., Any]:
    """Makes a place without asking for its device, so that the checkpoint loads anywhere.

    The files of our first release hold its name in a `state`.
    """

    def make(*parts: Any, state: Any = None) -> places.Place:
        name = state["_name"] if state else template.format(*parts)
        place = object.__new__(kind)
        place._name = "cpu" if name.startswith("gpu") and gpus.cpu_stands_in() else name
        return place

    return make


def _device(name: str, *, state: Any = None) -> places.Device:
    return places.Device(name)


_NATIVE = "paddle.base.libpaddle"
_PLACES = {
    places.Place: "cpu",
    places.CPUPlace: "cpu",
    places.CUDAPlace: "gpu:{:d}",
    places.CUDAPinnedPlace: "gpu_pinned",
    places.CustomPlace: "{:s}:{:d}",
}
# Our classes that Paddle has too: its module and name for each, and how one is made.
PADDLES: dict[type, tuple[str, str, Callable[..., Any]]] = {
    DType: ("paddle", "dtype", _member(DType)),
    VarType: (_NATIVE, "VarDesc.VarType", _member(VarType)),
    GeneratorState: (_NATIVE, "GeneratorState", _generator_state),
    Size: (_NATIVE, "Size", _of((tuple, list), Size)),
    places.Device: ("paddle.device", "Device", _device),
    **{kind: (_NATIVE, kind.__name__, _place(kind, name)) for kind, name in _PLACES.items()},
}

MAKERS: dict[str, Callable[..., Any]] = {
    "_codecs.encode": _encode,
    "builtins.bytearray": _of((bytes,), bytearray),
    "builtins.bytes": _of((bytes,), bytes),
    "builtins.complex": complex,
    "builtins.eval": _dense_tensor,
    "builtins.float": float,
    "builtins.frozenset": _of((list,), frozenset),
    "builtins.getattr": _attribute,
    "builtins.int": _of((int,), int),
    "builtins.range": range,
    "builtins.set": _of((list,), set),
    "builtins.slice": slice,
    "builtins.tuple": lambda items=(): items,  # which is a tuple, or the tensor that it stood for
    "collections.Counter": _of((dict,), collections.Counter),
    "datetime.date": datetime.date,
    "datetime.datetime": datetime.datetime,
    "datetime.time": datetime.time,
    "datetime.timedelta": datetime.timedelta,
    "datetime.timezone": datetime.timezone,
    "decimal.Decimal": decimal.Decimal,
    "fractions.Fraction": _of((int, str), _fraction),
    "pathlib.PosixPath": _path(pathlib.PurePosixPath),
    "pathlib.PurePosixPath": pathlib.PurePosixPath,
    "pathlib.PureWindowsPath": pathlib.PureWindowsPath,
    "pathlib.WindowsPath": _path(pathlib.PureWindowsPath),
    "random.Random": _random,
    "uuid.UUID": lambda *, state: uuid.UUID(int=state["int"]),
    "zoneinfo.ZoneInfo": lambda key, *_: zoneinfo.ZoneInfo(key),
    **{f"{module}.{name}": make for module, name, make in PADDLES.values()},
    **{f"{kind.__module__}.{kind.__name__}": make for kind, (_, _, make) in PADDLES.items()},
    f"{_NATIVE}.DataType": _member(DType),  # until Paddle 3.1
    "paddle.fluid.libpaddle.VarDesc.VarType": _member(VarType),  # until 2.5
}
# Classes that a file may mention, and never call.
CLASSES = {"builtins.bool", "builtins.str"}
