"""NumPy's objects from what a pickle says of them. NumPy itself would believe all of it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._formats.files import byte_count, require

MAX_RECORD_BYTES = 2**16  # of a record with objects, whose size the file's length does not bound
MAX_POOL_WORDS = 1024
_ALIGNED = 0x80  # among the flags of a dtype


def _dtype(code: Any, *_: Any, state: Any) -> np.dtype:
    require(isinstance(code, str | type), "a dtype that is not NumPy's own")
    order, part, names, fields, size = state[1:6]
    if part is not None:
        return np.dtype((_checked(part[0]), part[1]))
    if names is not None:
        formats = [_checked(fields[name][0]) for name in names]
        offsets = [fields[name][1] for name in names]
        layout = {"names": names, "formats": formats, "offsets": offsets, "itemsize": size}
        layout["aligned"] = bool(state[7] & _ALIGNED)
        return np.dtype((np.record if code is np.record else np.void, layout))
    dtype = np.dtype(code)
    if dtype.kind in "mM":
        unit, count = state[8][1][:2]
        dtype = np.dtype(f"{dtype.kind}8[{count:d}{unit.decode()}]")
    require(dtype.kind in "biufcmMSUVO", f"an array of {dtype}, which is not supported")
    ordered = dtype.newbyteorder(order)
    return dtype if ordered == dtype else ordered


def _checked(dtype: Any) -> np.dtype:
    require(isinstance(dtype, np.dtype), "an array without a dtype")
    return dtype


def reconstruct(kind: Any, *_: Any, state: Any) -> np.ndarray:
    shape, dtype, fortran, data = state[-4:]
    require(kind in (np.ndarray, np.recarray), "an array of an unknown class")
    size = byte_count(shape, _checked(dtype))
    require(dtype.itemsize or not dtype.names, "an array of empty records")
    require(dtype.subdtype is None, "an array whose elements are arrays")
    if dtype.hasobject:
        require(type(data) is list and dtype.itemsize <= MAX_RECORD_BYTES, "an array without data")
        require(len(data) * dtype.itemsize == size, "an array whose data does not fit its shape")
    else:
        data = data.encode("latin1") if type(data) is str else data  # as Python 2 wrote it
        require(type(data) is bytes, "an array without data")
        require(len(data) == size, "an array whose data does not fit its shape")
    array = kind(0, np.int8)
    array.__setstate__((1, shape, dtype, fortran, data))  # takes the bytes without a copy
    return array


def _from_buffer(data: Any, dtype: Any, shape: Any, order: Any = "C", axes: Any = None) -> Any:
    require(isinstance(data, bytes | bytearray), "an array without data")
    require(len(data) == byte_count(shape, _checked(dtype)), "an array whose data does not fit")
    flat = np.frombuffer(data, dtype)  # which refuses a dtype that has objects
    return flat.reshape(shape, order=order) if axes is None else flat.reshape(shape).transpose(axes)


def _scalar(dtype: Any, data: Any) -> Any:
    return _from_buffer(data, dtype, ())[()] if _checked(dtype).itemsize else dtype.type()


# The generators, and how far each may be into its store of numbers: NumPy would read beyond it.
_POSITIONS = {"MT19937": 624, "PCG64": 0, "PCG64DXSM": 0, "Philox": 4, "SFC64": 0}


def _with_state(generator: Any, state: Any) -> Any:
    if state is not None:
        at = state.get("buffer_pos", 0), state["state"].get("pos", 0)
        end = _POSITIONS[state["bit_generator"]]
        require(all(type(x) is int and 0 <= x <= end for x in at), "an impossible random state")
        generator.state = state
    return generator


def _bit_generator(kind: Any, *, state: Any = None) -> Any:
    """NumPy 1 gives the name of its class; NumPy 2 gives the class, and its seeds too."""
    if isinstance(kind, np.random.BitGenerator):
        return _with_state(kind, state)
    require((name := getattr(kind, "__name__", kind)) in _POSITIONS, "an unknown generator")
    state, seeds = state if type(state) is tuple else (state, None)
    require(isinstance(seeds, np.random.SeedSequence | None), "a generator without seeds")
    return _with_state(getattr(np.random, name)(seeds), state)


def _generator(bits: Any, *_: Any, state: Any = None) -> Any:
    return np.random.Generator(_bit_generator(bits, state=state))


def _random_state(bits: Any, *_: Any, state: Any) -> Any:
    generator = np.random.RandomState(_bit_generator(bits, state=state))
    generator.set_state(state)  # for the normal number that it keeps
    return generator


def _seed_sequence(*_: Any, state: Any) -> Any:
    entropy, spawned, _pool, size, key = state[:5]
    require(size <= MAX_POOL_WORDS, "an impossible random state")
    return np.random.SeedSequence(
        entropy, spawn_key=key, pool_size=size, n_children_spawned=spawned
    )


MAKERS: dict[str, Callable[..., Any]] = {
    "numpy.dtype": _dtype,
    "numpy.core.multiarray._reconstruct": reconstruct,
    "numpy.core.multiarray.scalar": _scalar,
    "numpy.core.numeric._frombuffer": _from_buffer,
    "numpy.random._pickle.__bit_generator_ctor": _bit_generator,
    "numpy.random._pickle.__generator_ctor": _generator,
    "numpy.random._pickle.__randomstate_ctor": _random_state,
    "numpy.random.bit_generator.__pyx_unpickle_SeedSequence": _seed_sequence,
}
# Classes that a file may mention, and never call.
CLASSES = {
    *(f"numpy.{kind.__name__}" for kind in np.sctypeDict.values()),
    *(f"numpy.{name}" for name in ("bool_", "ndarray", "recarray", "record")),
    *(f"numpy.random._{name.lower().removesuffix('dxsm')}.{name}" for name in _POSITIONS),
    *(f"ml_dtypes.{name}" for name in ("bfloat16", "float8_e4m3fn", "float8_e5m2")),
    "numpy.random.bit_generator.SeedSequence",
}
