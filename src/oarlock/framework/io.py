"""`paddle.save` and `paddle.load`: between objects that hold tensors and checkpoint files.

Shared arguments:
    path: The name of a file, or an open binary file.
"""

from __future__ import annotations

import contextlib
import io
import operator
import os
import sys
import warnings
from collections.abc import Callable, Iterable
from typing import IO, Any

import numpy as np

import oarlock
from oarlock._backends.placement import on_host
from oarlock._core.dtypes import bfloat16_as_bits
from oarlock._core.parameter import EagerParamBase as EagerParamBase
from oarlock._core.storage import DenseTensor
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._formats import checkpoints, pickles, records, safetensors
from oarlock._formats.atomic import atomic_write
from oarlock._formats.checkpoints import NAME_TABLE, is_mapping
from oarlock._formats.files import BadFile, Source
from oarlock._formats.pickled import writing
from oarlock._formats.pickled.names import allow
from oarlock._graph.program import Program
from oarlock._typing import PathLike
from oarlock.tensor.construction import adopt, holds_numbers

File = PathLike | bytes | IO[bytes] | io.IOBase
_Stored = Tensor | DenseTensor
MAX_NESTING = 100


class MissingFile(FileNotFoundError, ValueError):
    """Paddle raises ValueError for a checkpoint that is not there."""


def allow_in_checkpoints(*items: Any) -> None:
    """Let `paddle.load` build these classes and call these functions, with a file's arguments."""
    for item in items:
        if not (callable(item) and hasattr(item, "__qualname__")):
            raise TypeError(f"allow_in_checkpoints: needs classes or functions, got {item!r}")
        allow(item)


def _check_options(caller: str, options: dict[str, Any], known: tuple[str, ...]) -> None:
    for option in options:
        if option not in known:
            raise InvalidArgument(f"{caller}: the options are {', '.join(known)}, got {option!r}")


def _file_name(caller: str, path: Any) -> str:
    if not isinstance(path, str | bytes | os.PathLike):
        raise InvalidArgument(f"{caller}: needs a path or a binary file, got {type(path).__name__}")
    return os.fsdecode(path)


def writing_to(target: Any) -> contextlib.AbstractContextManager[IO[bytes]]:
    """A binary file as it is, or one that replaces the file at a path once it is whole."""
    return contextlib.nullcontext(target) if hasattr(target, "write") else atomic_write(target)


def _array(x: Any) -> np.ndarray:
    return on_host((x.tensor if isinstance(x, DenseTensor) else x)._array())


def pickled_array(x: _Stored) -> np.ndarray:
    array = np.asarray(_array(x), order="C")
    if array.dtype.name.startswith("float8"):
        raise Unsupported(f"save: a tensor of {array.dtype} needs safetensors=True")
    return bfloat16_as_bits(array)


class _Pickler(writing.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, Tensor):
            return tuple, ((obj.name, pickled_array(obj)),)
        if isinstance(obj, DenseTensor):
            return tuple, ((obj.tensor.name, pickled_array(obj)),)
        if isinstance(obj, Program):
            raise Unsupported("save: a Program needs a file of its own")
        # No layer can exist before `nn` is loaded, and saving should not be what loads it.
        if isinstance(obj, getattr(sys.modules.get("oarlock.nn"), "Layer", ())):
            raise InvalidArgument("save: needs a layer's state_dict(), got the layer itself")
        return super().reducer_override(obj)


class _Rehearsal(_Pickler):
    """Leaves out the numbers, which always load, so that trying a checkpoint costs little."""

    def reducer_override(self, obj: Any) -> Any:
        is_large = type(obj) is np.ndarray and obj.dtype.kind in "biufc" and obj.size > 1024
        if is_large or isinstance(obj, _Stored):
            return tuple, ()
        return super().reducer_override(obj)


def _items(container: dict[Any, Any] | list[Any] | tuple[Any, ...]) -> Iterable[Any]:
    """By the methods of Python's own class: those of a subclass are not for a file to run."""
    if isinstance(container, dict):
        return dict.values(container)
    return list.__iter__(container) if isinstance(container, list) else tuple.__iter__(container)


def _contains(root: Any, wanted: Callable[[Any], bool]) -> bool:
    seen, stack = set(), [root]
    while stack:
        item = stack.pop()
        if wanted(item):
            return True
        if isinstance(item, dict | list | tuple) and id(item) not in seen:
            seen.add(id(item))
            stack.extend(_items(item))
    return False


def _check_nesting(root: Any) -> None:
    """Pickle writes deeper nestings than `load` can read back."""
    seen, stack = set(), [(root, 1)]
    while stack:
        item, depth = stack.pop()
        if isinstance(item, dict | list | tuple) and id(item) not in seen:
            if depth > MAX_NESTING:
                raise InvalidArgument(f"save: containers may be nested at most {MAX_NESTING} deep")
            seen.add(id(item))
            items = item.values() if isinstance(item, dict) else item
            stack += [(x, depth + 1) for x in reversed(items) if isinstance(x, dict | list | tuple)]


def _is_state_dict(obj: Any) -> bool:
    """Tensors by key, and perhaps dicts without tensors, such as a scheduler's state."""
    return isinstance(obj, dict) and all(
        isinstance(value, _Stored)
        or (isinstance(value, dict) and not _contains(value, lambda x: isinstance(x, _Stored)))
        for value in obj.values()
    )


def _rehearse(obj: Any, protocol: int) -> list[type]:
    """Warn if `obj` would not load again. Gives the classes in it that Paddle has too."""
    rehearsal = _Rehearsal(file := io.BytesIO(), protocol, writing.SHARED)
    rehearsal.dump(dict(obj) if _is_state_dict(obj) else obj)
    try:
        pickles.rehearse(file.getvalue())
    except BadFile as error:
        warnings.warn(f"save: paddle.load will refuse this checkpoint: {error}", stacklevel=4)
    return list(rehearsal.met)


def _write_pickle(file: IO[bytes], obj: Any, protocol: int) -> None:
    if isinstance(obj, Program):  # which is JSON, and holds no values
        file.write(oarlock.static.models.serialize_whole(obj))
        return
    _check_nesting(obj)
    shared = _rehearse(obj, protocol)
    if _is_state_dict(obj):
        names = {key: x.name for key, x in obj.items() if isinstance(x, Tensor)}
        obj = {key: pickled_array(x) if isinstance(x, _Stored) else x for key, x in obj.items()}
        obj[NAME_TABLE] = names
        if protocol < 4:
            checkpoints.split_large_arrays(obj)
    _Pickler(file, protocol, shared).dump(obj)


def _write_safetensors(file: IO[bytes], obj: Any) -> None:
    if not isinstance(obj, dict):
        raise InvalidArgument(f"save: safetensors=True needs a dict, got {type(obj).__name__}")
    for key, value in obj.items():
        if not isinstance(value, _Stored | np.ndarray):
            raise InvalidArgument(
                f"save: safetensors=True needs tensors, got {type(value).__name__} for {key!r}"
            )
    safetensors.write(file, {k: _array(x) if isinstance(x, _Stored) else x for k, x in obj.items()})


def save(obj: object, path: File, protocol: int = 4, **configs: Any) -> None:
    """Write a tensor, a state dict or any nesting of them as a checkpoint.

    A path holds the old file or the whole new one, whatever happens meanwhile. Missing folders are
    made.

    Args:
        obj: What to save, which may hold plain Python values too. A layer itself raises: save its
            `state_dict()`.
        protocol: The version of pickle, from 2 to 5.
        configs: `safetensors=True` writes a dict of tensors in that format, rather than as a
            pickle. `use_binary_format=True` writes the binary record of one tensor.

    Example:
        >>> paddle.save({"epoch": 3, "w": paddle.to_tensor([1, 2])}, "run/last.pdparams")
        >>> state = paddle.load("run/last.pdparams")
        >>> state["epoch"], state["w"].tolist()
        (3, [1, 2])
    """
    _check_options("save", configs, ("use_binary_format", "safetensors", "pickle_protocol"))
    protocol = configs.get("pickle_protocol") or protocol
    if not isinstance(protocol, int) or not 2 <= protocol <= 5:
        raise InvalidArgument(f"save: protocol must be 2, 3, 4 or 5, got {protocol!r}")
    binary = configs.get("use_binary_format", False)
    if not isinstance(binary, bool):
        raise TypeError(f"save: use_binary_format must be a bool, got {binary!r}")
    if binary and configs.get("safetensors"):
        raise InvalidArgument("save: needs one of use_binary_format and safetensors, got both")
    if binary and not isinstance(obj, _Stored):
        raise Unsupported(f"save: use_binary_format needs one tensor, got {type(obj).__name__}")
    if not hasattr(path, "write") and not os.path.basename(path := _file_name("save", path)):
        raise InvalidArgument(f"save: needs a path that ends in a file name, got {path!r}")
    with writing_to(path) as file:
        if binary:
            records.write(file, _array(obj))
        elif configs.get("safetensors"):
            _write_safetensors(file, obj)
        else:
            _write_pickle(file, obj, protocol)


def _is_tensor_data(value: Any) -> bool:
    return isinstance(value, np.ndarray) and holds_numbers(value)


class _Restorer:
    """Puts tensors back into what is read. What was shared or circular stays so."""

    def __init__(self, as_numpy: bool) -> None:
        self.as_numpy = as_numpy
        self.done: dict[int, tuple[Any, Any]] = {}  # holds the original too, to keep its id taken
        self.adopted: dict[int, np.ndarray] = {}

    def tensor(self, array: np.ndarray, name: Any = None) -> Any:
        if self.as_numpy:
            return bfloat16_as_bits(array)
        x = adopt(array.copy() if id(array) in self.adopted else array)
        self.adopted[id(array)] = array
        if isinstance(name, str):
            x.name = name
        return x

    def named(self, name: str, array: np.ndarray) -> Any:
        """A tensor outside a state dict is stored as such a pair."""
        return self.tensor(array, name) if holds_numbers(array) else (name, array)

    def finish(self, content: Any, keep_name_table: bool) -> Any:
        if not (is_mapping(content) and is_mapping(names := content.get(NAME_TABLE))):
            # As in Paddle: where nothing is marked as a tensor, every array is taken for one.
            is_marked = _contains(content, lambda x: isinstance(x, Tensor))
            return content if is_marked else self.restore(content)
        for key, value in list(content.items()):
            if _is_tensor_data(value):
                content[key] = self.tensor(value, names.get(key))
        if not keep_name_table:
            del content[NAME_TABLE]
        return content

    def restore(self, value: Any) -> Any:
        if not isinstance(value, np.ndarray | dict | list | tuple):
            return value
        if id(value) not in self.done:
            self.done[id(value)] = value, value
            self.done[id(value)] = value, self._restored(value)
        return self.done[id(value)][1]

    def _restored(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return self.tensor(value) if holds_numbers(value) else value
        items = [self.restore(item) for item in _items(value)]
        if all(map(operator.is_, items, _items(value))):
            return value
        if isinstance(value, tuple):
            return tuple.__new__(type(value), items)
        if isinstance(value, list):
            list.__setitem__(value, slice(None), items)
        else:
            dict.update(value, zip(list(dict.keys(value)), items, strict=True))
        return value


def _content(source: Source, named: pickles.Named) -> Any:
    if source.peek(13) == b'{"base_code":':
        return oarlock.static.deserialize_program(source.read(source.remaining))
    return checkpoints.read(source, named)


def _read(path: Any, named: pickles.Named) -> Any:
    if hasattr(path, "read"):
        return _content(Source(path), named)
    name = _file_name("load", path)
    if not os.path.exists(name):
        raise MissingFile(f"load: there is no file {name!r}")
    if os.path.isdir(name):
        raise BadFile("it is a folder")
    with open(name, "rb") as file:
        source = Source(file)
        is_record = records.matches(source.peek(4))
        content = _content(source, named)
    if is_record and source.remaining:
        raise BadFile(
            "it holds more than one tensor and no names, as a .pdiparams file does; "
            "read that together with its program, by paddle.jit.load"
        )
    return content


def load(path: File, **configs: Any) -> Any:
    """Read what `save` wrote, without running code from it.

    The bytes tell the format, so `safetensors=True` is not needed.

    Args:
        configs: `return_numpy=True` gives arrays for tensors. `keep_name_table=True` keeps a state
            dict's table of tensor names.

    Returns:
        What was saved, with its tensors on the current device.

    Example:
        >>> paddle.save(paddle.nn.Linear(2, 3).state_dict(), "linear.pdparams")
        >>> {key: x.shape for key, x in paddle.load("linear.pdparams", return_numpy=True).items()}
        {'weight': (2, 3), 'bias': (3,)}
    """
    for option in ("model_filename", "params_filename"):
        if configs.pop(option, None) is not None:
            raise Unsupported(f"load: {option} names part of a program; use paddle.jit.load")
    _check_options("load", configs, ("return_numpy", "keep_name_table", "safetensors"))
    restorer = _Restorer(bool(configs.get("return_numpy")))
    try:
        return restorer.finish(_read(path, restorer.named), bool(configs.get("keep_name_table")))
    except (BadFile, RecursionError) as error:
        is_stream = hasattr(path, "read")
        name = (
            getattr(path, "name", f"<{type(path).__name__}>")
            if is_stream
            else _file_name("load", path)
        )
        if isinstance(error, RecursionError):
            raise BadFile(f"load: cannot read {name!r}: it is nested too deeply") from None
        raise type(error)(f"load: cannot read {name!r}: {error}") from error.__cause__
