"""`paddle.save` and `paddle.load`: between objects that hold tensors and checkpoint files."""

import contextlib
import os
import pickle
import sys
from collections.abc import Callable
from typing import IO, Any

import numpy as np

import oarlock
from oarlock._backends.placement import on_host
from oarlock._core.dtypes import bfloat16_as_bits
from oarlock._core.parameter import EagerParamBase as EagerParamBase
from oarlock._core.storage import DenseTensor
from oarlock._core.tensor import Size, Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._formats import checkpoints, pickles, records, safetensors
from oarlock._formats.checkpoints import NAME_TABLE
from oarlock._formats.files import BadFile, Source, atomic_write
from oarlock._graph.program import Program
from oarlock.tensor.construction import adopt, holds_numbers

_Stored = Tensor | DenseTensor
MAX_NESTING = 100


class MissingFile(FileNotFoundError, ValueError):
    """Paddle raises ValueError for a checkpoint that is not there."""


def allow_in_checkpoints(*items: Any) -> None:
    """Let `paddle.load` build these classes and call these functions, with a file's arguments."""
    for item in items:
        if not (callable(item) and hasattr(item, "__qualname__")):
            raise TypeError(f"allow_in_checkpoints: needs classes or functions, got {item!r}")
        pickles.allow(item)


def _check_options(caller: str, options: dict[str, Any], known: tuple[str, ...]) -> None:
    for option in options:
        if option not in known:
            raise InvalidArgument(f"{caller}: the options are {', '.join(known)}, got {option!r}")


def _file_name(caller: str, path: Any) -> str:
    if not isinstance(path, str | bytes | os.PathLike):
        raise InvalidArgument(f"{caller}: needs a path or a binary file, got {type(path).__name__}")
    return os.fsdecode(path)


def _array(x: _Stored) -> np.ndarray:
    return on_host((x.tensor if isinstance(x, DenseTensor) else x)._array())


def pickled_array(x: _Stored) -> np.ndarray:
    array = np.asarray(_array(x), order="C")
    if array.dtype.name.startswith("float8"):
        raise Unsupported(f"save: a tensor of {array.dtype} needs safetensors=True")
    return bfloat16_as_bits(array)


class _Pickler(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, Tensor):
            return tuple, ((obj.name, pickled_array(obj)),)
        if isinstance(obj, DenseTensor):
            return tuple, ((obj.tensor.name, pickled_array(obj)),)
        if isinstance(obj, Size):  # a file names no class of ours, or Paddle could not read it
            return list, (list(obj),)
        if isinstance(obj, Program):
            raise Unsupported("save: a Program needs a file of its own")
        # No layer can exist before `nn` is loaded, and saving should not be what loads it.
        if isinstance(obj, getattr(sys.modules.get("oarlock.nn"), "Layer", ())):
            raise InvalidArgument("save: needs a layer's state_dict(), got the layer itself")
        return NotImplemented


def _contains(root: Any, wanted: Callable[[Any], bool]) -> bool:
    seen, stack = set(), [root]
    while stack:
        item = stack.pop()
        if wanted(item):
            return True
        if isinstance(item, dict | list | tuple) and id(item) not in seen:
            seen.add(id(item))
            stack.extend(item.values() if isinstance(item, dict) else item)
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


def _write_pickle(file: IO[bytes], obj: Any, protocol: int) -> None:
    if isinstance(obj, Program):  # which is JSON, and holds no values
        file.write(oarlock.static.models.serialize_whole(obj))
        return
    _check_nesting(obj)
    if _is_state_dict(obj):
        names = {key: x.name for key, x in obj.items() if isinstance(x, Tensor)}
        obj = {key: pickled_array(x) if isinstance(x, _Stored) else x for key, x in obj.items()}
        obj[NAME_TABLE] = names
        if protocol < 4:
            checkpoints.split_large_arrays(obj)
    _Pickler(file, protocol).dump(obj)


def _write_safetensors(file: IO[bytes], obj: Any) -> None:
    if not isinstance(obj, dict):
        raise InvalidArgument(f"save: safetensors=True needs a dict, got {type(obj).__name__}")
    for key, value in obj.items():
        if not isinstance(value, _Stored | np.ndarray):
            raise InvalidArgument(
                f"save: safetensors=True needs tensors, got {type(value).__name__} for {key!r}"
            )
    safetensors.write(file, {k: _array(x) if isinstance(x, _Stored) else x for k, x in obj.items()})


def save(obj: Any, path: Any, protocol: int = 4, **configs: Any) -> None:
    """Write a tensor, a state dict or any nesting of them to a path or a binary file.

    A path holds the old file or the whole new one, whatever happens meanwhile. The file is a
    pickle; with `safetensors=True` a dict of tensors in that format; with `use_binary_format=True`
    the binary record of one tensor.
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
    target: contextlib.AbstractContextManager[IO[bytes]]
    if hasattr(path, "write"):
        target = contextlib.nullcontext(path)
    elif os.path.basename(name := _file_name("save", path)):
        target = atomic_write(name)
    else:
        raise InvalidArgument(f"save: needs a path that ends in a file name, got {name!r}")
    with target as file:
        if binary:
            records.write(file, _array(obj))
        elif configs.get("safetensors"):
            _write_safetensors(file, obj)
        else:
            _write_pickle(file, obj, protocol)


def _is_tensor_data(value: Any) -> bool:
    return isinstance(value, np.ndarray) and holds_numbers(value)


def _is_named_array(value: Any) -> bool:
    """The form in which a tensor outside a state dict is stored."""
    return (
        type(value) is tuple
        and len(value) == 2
        and isinstance(value[0], str)
        and _is_tensor_data(value[1])
    )


class _Restorer:
    """Puts tensors back into what was read. What was shared or circular stays so."""

    def __init__(self, as_numpy: bool, bare_arrays: bool) -> None:
        self.as_numpy, self.bare_arrays = as_numpy, bare_arrays
        self.done: dict[int, tuple[Any, Any]] = {}  # holds the original too, to keep its id taken
        self.adopted: set[int] = set()

    def tensor(self, array: np.ndarray, name: Any = None) -> Any:
        if self.as_numpy:
            return bfloat16_as_bits(array)
        x = adopt(array.copy() if id(array) in self.adopted else array)
        self.adopted.add(id(array))
        if isinstance(name, str):
            x.name = name
        return x

    def restore(self, value: Any) -> Any:
        if isinstance(value, str | int | float):
            return value
        if id(value) not in self.done:
            self.done[id(value)] = value, value
            self.done[id(value)] = value, self._restored(value)
        return self.done[id(value)][1]

    def _restored(self, value: Any) -> Any:
        if _is_named_array(value):
            return self.tensor(value[1], value[0])
        if _is_tensor_data(value):
            return self.tensor(value) if self.bare_arrays else value
        if isinstance(value, tuple):
            return getattr(value, "_make", type(value))([self.restore(item) for item in value])
        if isinstance(value, list):
            value[:] = [self.restore(item) for item in value]
        elif isinstance(value, dict):
            for key in list(value):
                value[key] = self.restore(value[key])
        elif pickles.is_of_added_class(value) and hasattr(value, "__dict__"):
            self.restore(vars(value))
        return value


def _with_tensors(content: Any, as_numpy: bool, keep_name_table: bool) -> Any:
    if isinstance(content, dict) and isinstance(names := content.get(NAME_TABLE), dict):
        restorer = _Restorer(as_numpy, bare_arrays=False)
        for key, value in list(content.items()):
            is_tensor = _is_tensor_data(value)
            content[key] = (
                restorer.tensor(value, names.get(key)) if is_tensor else restorer.restore(value)
            )
        if not keep_name_table:
            del content[NAME_TABLE]
        return content
    # As in Paddle: where nothing is marked as a tensor, every array is taken for one.
    return _Restorer(as_numpy, not _contains(content, _is_named_array)).restore(content)


def _content(source: Source) -> Any:
    if source.peek(13) == b'{"base_code":':
        return oarlock.static.deserialize_program(source.read(source.remaining))
    return checkpoints.read(source)


def _read(path: Any) -> Any:
    if hasattr(path, "read"):
        return _content(Source(path))
    name = _file_name("load", path)
    if not os.path.exists(name):
        raise MissingFile(f"load: there is no file {name!r}")
    if os.path.isdir(name):
        raise BadFile("it is a folder")
    with open(name, "rb") as file:
        source = Source(file)
        is_record = records.matches(source.peek(4))
        content = _content(source)
    if is_record and source.remaining:
        raise BadFile(
            "it holds more than one tensor and no names, as a .pdiparams file does; "
            "read that together with its program, by paddle.jit.load"
        )
    return content


def load(path: Any, **configs: Any) -> Any:
    """Read what `save` wrote, from a path or a binary file, without running code from it.

    The bytes tell the format, so `safetensors=True` is not needed. `return_numpy=True` gives arrays
    for tensors, and `keep_name_table=True` keeps a state dict's table of tensor names.
    """
    for option in ("model_filename", "params_filename"):
        if configs.pop(option, None) is not None:
            raise Unsupported(f"load: {option} names part of a program; use paddle.jit.load")
    _check_options("load", configs, ("return_numpy", "keep_name_table", "safetensors"))
    as_numpy, keep_names = bool(configs.get("return_numpy")), bool(configs.get("keep_name_table"))
    try:
        return _with_tensors(_read(path), as_numpy, keep_names)
    except (BadFile, RecursionError) as error:
        is_stream = hasattr(path, "read")
        name = getattr(path, "name", f"<{type(path).__name__}>") if is_stream else os.fsdecode(path)
        if isinstance(error, RecursionError):
            raise BadFile(f"load: cannot read {name!r}: it is nested too deeply") from None
        raise type(error)(f"load: cannot read {name!r}: {error}") from error.__cause__
