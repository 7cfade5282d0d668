"""Reading a pickle without running what it names.

Note [What a pickle may do]
A pickle calls whatever functions it names, with any arguments. So it gets only the names in a
table, and gets stand-ins for those that are unsafe even by themselves: `bytes(n)` takes any amount
of memory, and NumPy will read a file's bytes as pointers to objects. The unpickler is the standard
library's Python one, whose steps can be checked; the C one allocates whatever a file claims. An
array costs a few dozen steps whatever its size, so that is not slow.
"""

import collections
import pickle
from collections.abc import Callable, Sized
from typing import Any, ClassVar

import numpy as np

from oarlock._formats.files import BadFile, Source, byte_count

MAX_TUPLE_DEPTH = 200
_MAX_TUPLE_COUNT = 10**8
_MAX_REUSE = 16  # calls may be given so many items for each byte of the file


class NotAllowed(BadFile, pickle.UnpicklingError):
    """The file names a class or a function that is not on the allow-list."""


def _require(condition: Any, what: str) -> None:
    if not condition:
        raise BadFile(f"it is damaged, or holds {what}")


def _dtype(code: str, *_: Any) -> np.dtype:
    _require(isinstance(code, str), "a dtype that is not NumPy's own")
    dtype = np.dtype(code, copy=True)
    _require(dtype.kind in "biufcSUO", f"an array of {dtype}, which is not supported")
    return dtype


def _from_buffer(
    data: Any, dtype: Any, shape: Any, order: Any = "C", axes: Any = None
) -> np.ndarray:
    _require(isinstance(data, bytes | bytearray), "an array without data")
    _require(isinstance(dtype, np.dtype), "an array without a dtype")
    _require(len(data) == byte_count(shape, dtype), "an array whose data does not fit its shape")
    flat = np.frombuffer(data, dtype)
    return flat.reshape(shape, order=order) if axes is None else flat.reshape(shape).transpose(axes)


def _scalar(dtype: Any, data: Any) -> Any:
    return dtype.type() if dtype.itemsize == 0 else _from_buffer(data, dtype, ())[()]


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
    "numpy.core.multiarray._reconstruct": lambda *_: np.empty(0, np.int8),
    "numpy.core.multiarray.scalar": _scalar,
    "numpy.core.numeric._frombuffer": _from_buffer,
    "numpy.dtype": _dtype,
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


def _set_byte_order(dtype: np.dtype, state: Any) -> None:
    _require(all(part is None for part in state[2:5]), "a structured array")
    # The file's sizes and flags are ignored: NumPy would believe them.
    dtype.__setstate__(dtype.newbyteorder(state[1]).__reduce__()[2])  # type: ignore[attr-defined]


def _fill(array: np.ndarray, state: Any) -> None:
    shape, dtype, _, data = state[-4:]
    _require(array.size == 0 and isinstance(dtype, np.dtype), "an array without a dtype")
    _require(isinstance(data, list if dtype.hasobject else bytes), "an array without data")
    size = len(data) * (dtype.itemsize if dtype.hasobject else 1)
    _require(size == byte_count(shape, dtype), "an array whose data does not fit its shape")
    array.__setstate__(state)  # takes over the bytes without a copy


def _check_takes_items(target: Any) -> None:
    """A list that is put into a slice of itself doubles, each time for a few bytes."""
    _require(type(target) not in (list, bytearray, np.ndarray), "keys for a sequence")


_PLAIN_BUILD: Any = pickle._Unpickler.dispatch[pickle.BUILD[0]]


class _Unpickler(pickle._Unpickler):
    """See Note [What a pickle may do]."""

    dispatch: ClassVar[dict[int, Any]] = dict(pickle._Unpickler.dispatch)
    stack: list[Any]
    metastack: list[list[Any]]
    read: Callable[[int], bytes]

    def __init__(self, source: Source) -> None:
        super().__init__(source, encoding="latin1")
        self._source = source
        self._nested: dict[int, tuple[int, int, Any]] = {}
        self._allowance = _MAX_REUSE * source.remaining + 2**20

    def _charge(self, arguments: Any) -> None:
        """A call may copy its arguments, and a few bytes can pass the same ones again and again."""
        _require(isinstance(arguments, tuple | list), "a call that pickle would not write")
        sized = (x for x in arguments if isinstance(x, Sized) and getattr(x, "ndim", None) != 0)
        self._allowance -= len(arguments) + sum(map(len, sized))
        _require(self._allowance >= 0, "far more copies than its size accounts for")

    def _charge_call(self, function: Any, arguments: Any) -> None:
        self._charge(arguments)
        if isinstance(function, type) and issubclass(function, dict):  # it copies each pair too
            for pairs in arguments:
                if isinstance(pairs, list | tuple) or getattr(pairs, "ndim", 0) > 0:
                    self._charge(list(pairs))

    def _check_call(self) -> None:
        self._charge_call(*self.stack[-2:])

    def _check_call_with_keywords(self) -> None:
        self._charge_call(*self.stack[-3:-1])

    def _check_item(self) -> None:
        _check_takes_items(self.stack[-3])

    def _check_items(self) -> None:
        _check_takes_items(self.metastack[-1][-1])

    def _instantiate(self, kind: Any, arguments: Any) -> None:
        self._charge_call(kind, arguments)
        super()._instantiate(kind, arguments)  # type: ignore[misc]

    def find_class(self, module: str, name: str) -> Any:
        full = f"{module}.{name}"
        usual = full.replace("numpy._core.", "numpy.core.").replace("__builtin__.", "builtins.")
        if usual in _added:
            return _added[usual]
        if usual not in _BUILT_IN:
            raise _refusal(usual)
        return _BUILT_IN[usual]

    def _build(self) -> None:
        target = self.stack[-2]
        if isinstance(target, np.dtype):
            _set_byte_order(target, self.stack.pop())
        elif type(target) is np.ndarray:
            self._charge(self.stack[-1])
            _fill(target, self.stack.pop())
        else:
            takes_state = type(target) is collections.OrderedDict or is_of_added_class(target)
            _require(takes_state, f"attributes for a {type(target).__name__}")
            _PLAIN_BUILD(self)

    def _bytearray(self) -> None:
        size = int.from_bytes(self.read(8), "little")
        small = size < 2**20  # pickle puts small data inside a frame, and large data between two
        self.stack.append(bytearray(self.read(size)) if small else self._source.read_buffer(size))

    def _measure_tuple(self) -> None:
        """Python hashes a tuple by unchecked recursion, so a deep one as a key would crash it."""
        made = self.stack[-1]
        inner = [self._nested.get(id(item), (1, 1)) for item in made if type(item) is tuple]
        if inner:
            depth, count = 1 + max(item[0] for item in inner), 1 + sum(item[1] for item in inner)
            _require(depth <= MAX_TUPLE_DEPTH and count <= _MAX_TUPLE_COUNT, "too deep a nesting")
            self._nested[id(made)] = depth, count, made


def _in_turn(first: Callable[[Any], None], second: Callable[[Any], None]) -> Callable[[Any], None]:
    def step(unpickler: _Unpickler) -> None:
        first(unpickler)
        second(unpickler)

    return step


_Unpickler.dispatch[pickle.BUILD[0]] = _Unpickler._build
_Unpickler.dispatch[pickle.BYTEARRAY8[0]] = _Unpickler._bytearray
for (_code,) in (pickle.TUPLE, pickle.TUPLE1, pickle.TUPLE2, pickle.TUPLE3):
    _Unpickler.dispatch[_code] = _in_turn(_Unpickler.dispatch[_code], _Unpickler._measure_tuple)
for (_code,), _check in {
    pickle.REDUCE: _Unpickler._check_call,
    pickle.NEWOBJ: _Unpickler._check_call,
    pickle.NEWOBJ_EX: _Unpickler._check_call_with_keywords,
    pickle.SETITEM: _Unpickler._check_item,
    pickle.SETITEMS: _Unpickler._check_items,
}.items():
    _Unpickler.dispatch[_code] = _in_turn(_check, _Unpickler.dispatch[_code])


def read(source: Source) -> Any:
    """The next pickled object."""
    try:
        return _Unpickler(source).load()
    except (BadFile, MemoryError, OSError):
        raise
    except Exception as error:  # what damage raises depends on where it lies
        raise BadFile(f"it is damaged or is not a checkpoint ({error!r:.200})") from error
