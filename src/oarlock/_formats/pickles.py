"""Reading a pickle without running what it names.

Note [What a pickle may do]
A pickle calls whatever functions it names, with any arguments. So it gets only the names in a
table, and gets stand-ins for those that are unsafe even by themselves: `bytes(n)` takes any amount
of memory, and NumPy will read a file's bytes as pointers to objects. So a file never gets hold of a
real dtype. A first pass over its opcodes refuses what would crash the unpickler itself.
"""

import collections
import operator
import pickle
import pickletools
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._formats.files import BadFile, Source, byte_count

MAX_TUPLE_DEPTH = 500


class NotAllowed(BadFile, pickle.UnpicklingError):
    """The file names a class or a function that is not on the allow-list."""


def _require(condition: Any, what: str) -> None:
    if not condition:
        raise BadFile(f"it is damaged, or holds {what}")


class _Dtype:
    """Stands for a dtype. Of its state only the byte order counts: NumPy would believe the rest."""

    def __init__(self, code: str, *_: Any) -> None:
        _require(isinstance(code, str), "a dtype that is not NumPy's own")
        self.dtype = np.dtype(code)
        _require(self.dtype.kind in "biufcSUO", f"an array of {self.dtype}, which is not supported")

    def __setstate__(self, state: Any) -> None:
        _require(all(part is None for part in state[2:5]), "a structured array")
        if self.dtype != (ordered := self.dtype.newbyteorder(state[1])):
            self.dtype = ordered


def _real(dtype: Any) -> np.dtype:
    _require(isinstance(dtype, _Dtype), "an array without a dtype")
    return dtype.dtype


class _Array(np.ndarray):
    """An array that checks the state that it is given."""

    def __setstate__(self, state: Any) -> None:
        shape, dtype, fortran, data = state[-4:]
        dtype = _real(dtype)
        _require(self.size == 0, "an array that is filled twice")
        _require(isinstance(data, list if dtype.hasobject else bytes), "an array without data")
        size = len(data) * (dtype.itemsize if dtype.hasobject else 1)
        _require(size == byte_count(shape, dtype), "an array whose data does not fit its shape")
        super().__setstate__((1, shape, dtype, fortran, data))  # takes the bytes without a copy

    def __reduce_ex__(self, protocol: Any) -> Any:
        return np.asarray(self).__reduce_ex__(protocol)


def _from_buffer(data: Any, dtype: Any, shape: Any, order: Any = "C", axes: Any = None) -> Any:
    _require(isinstance(data, bytes | bytearray), "an array without data")
    _require(len(data) == byte_count(shape, _real(dtype)), "an array whose data does not fit")
    flat = np.frombuffer(data, dtype.dtype)
    return flat.reshape(shape, order=order) if axes is None else flat.reshape(shape).transpose(axes)


def _scalar(dtype: Any, data: Any) -> Any:
    return _from_buffer(data, dtype, ())[()] if _real(dtype).itemsize else dtype.dtype.type()


def _encode(text: str, encoding: str) -> bytes:
    _require(encoding == "latin1", "text in a codec that pickle does not use")
    return text.encode("latin1")


def _copier(kind: type) -> Callable[..., Any]:
    def copy(data: bytes = b"") -> Any:
        _require(isinstance(data, bytes), "a size in place of bytes")
        return kind(data)

    return copy


def _tuple(items: Any = ()) -> tuple[Any, ...]:
    _require(isinstance(items, tuple), "a tuple that pickle would not write")
    return items


def _dense_tensor(expression: Any, variables: Any) -> np.ndarray:
    """Paddle stores a static graph's tensor as the call `eval("data", {"data": array})`."""
    if expression != "data" or not isinstance(variables.get("data"), np.ndarray):
        raise _refusal("builtins.eval")
    return variables["data"]


_BUILT_IN: dict[str, Any] = {
    "numpy.ndarray": None,  # only ever an argument of the next
    "numpy.core.multiarray._reconstruct": lambda *_: _Array(0, np.int8),
    "numpy.core.multiarray.scalar": _scalar,
    "numpy.core.numeric._frombuffer": _from_buffer,
    "numpy.dtype": lambda *arguments: _Dtype(*arguments),
    "_codecs.encode": _encode,
    "builtins.bytes": _copier(bytes),
    "builtins.bytearray": _copier(bytearray),
    "builtins.eval": _dense_tensor,
    "builtins.tuple": _tuple,
    "builtins.long": int,
    "collections.OrderedDict": collections.OrderedDict,
    "collections.defaultdict": collections.defaultdict,
    **{
        f"builtins.{kind.__name__}": kind
        for kind in (complex, dict, float, frozenset, int, list, set, slice)
    },
}
_added: dict[str, Any] = {}
_RENAMED = {
    "numpy._core.": "numpy.core.",
    "__builtin__.": "builtins.",
    "oarlock._core.places.": "oarlock._backends.places.",
}


def allow(item: Any) -> None:
    """Let files name the class or function `item`."""
    _added[f"{item.__module__}.{item.__qualname__}"] = item


def is_of_added_class(value: Any) -> bool:
    return any(type(value) is item for item in _added.values())


def _refusal(name: str) -> NotAllowed:
    return NotAllowed(
        f"it names {name!r}, and loading would run that code; if you trust it, pass it to "
        "paddle.framework.io.allow_in_checkpoints first"
    )


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        full = f"{module}.{name}"
        for old, new in _RENAMED.items():
            full = full.replace(old, new)
        if full not in _added and full not in _BUILT_IN:
            raise _refusal(full)
        return _added[full] if full in _added else _BUILT_IN[full]


def _check_opcodes(file: Any, size: int) -> None:
    """Refuse sizes beyond the file, a memo that is all gaps, and tuples too deep to hash.

    Python hashes a tuple by unchecked recursion. So this follows each object's depth on the stack.
    """
    stack: list[int] = []
    marks: list[int] = []
    memo: dict[int, int] = {}
    steps: Any = pickletools.genops(file)
    for count, (code, argument, _) in enumerate(steps):
        name, taken = code.name, code.stack_before
        if name == "MARK":
            marks.append(len(stack))
        elif name == "FRAME":
            _require(argument <= size, "a frame that is longer than the file")
        elif name.endswith("GET"):
            stack.append(memo[argument])
        elif name.endswith("PUT") or name == "MEMOIZE":
            _require((argument or 0) <= count + 255, "a memo that is larger than the file")
            memo[len(memo) if argument is None else argument] = stack[-1]
        elif name == "POP" and marks and marks[-1] == len(stack):
            marks.pop()
        else:
            marked = pickletools.markobject in taken
            start = (
                marks.pop() - taken.index(pickletools.markobject)
                if marked
                else len(stack) - len(taken)
            )
            depth = max(stack[start:], default=0) + ("TUPLE" in name)
            _require(depth <= MAX_TUPLE_DEPTH, "too deep a nesting")
            stack[start:] = [depth] * len(code.stack_after)


def _real_objects(value: Any, done: dict[int, Any]) -> Any:
    """`value` with NumPy's own arrays and dtypes in place of the stand-ins."""
    if isinstance(value, str | int | float) or id(value) in done:
        return done.get(id(value), (value,))[0]
    done[id(value)] = value, value
    if isinstance(value, _Array | _Dtype):
        done[id(value)] = np.asarray(value) if isinstance(value, _Array) else value.dtype, value
    elif isinstance(value, tuple):
        items = [_real_objects(item, done) for item in value]
        if any(map(operator.is_not, items, value)):
            done[id(value)] = getattr(value, "_make", type(value))(items), value
    if isinstance(value, dict | list) or (isinstance(value, _Array) and value.dtype.hasobject):
        holder: Any = value.flat if isinstance(value, _Array) else value
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            holder[key] = _real_objects(holder[key], done)
    if is_of_added_class(value) and hasattr(value, "__dict__"):
        _real_objects(vars(value), done)
    return done[id(value)][0]


def read(source: Source) -> Any:
    """The next pickled object. See Note [What a pickle may do]."""
    try:
        file = source.skim(_check_opcodes)
        return _real_objects(_Unpickler(file, encoding="latin1").load(), {})
    except (BadFile, MemoryError, OSError):
        raise
    except Exception as error:  # what damage raises depends on where it lies
        raise BadFile(f"it is damaged or is not a checkpoint ({error!r:.200})") from error
