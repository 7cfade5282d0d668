"""The array, and the functions that take it."""

import inspect
import operator
import sys
from types import SimpleNamespace

import numpy as np

from cupy import cuda

# These only look at an array's description, so they work from any card.
_VIEWS = """
    broadcast_arrays broadcast_to flip may_share_memory moveaxis size split swapaxes transpose view
"""
_WAITS = "bincount nonzero"  # the size of their result depends on values


def _root(values):
    while isinstance(values.base, np.ndarray):
        values = values.base
    return values


def borrowed(values, gpu, base=None, memory=None):
    if values.dtype.name.startswith("float8"):
        raise ValueError(f"Unsupported dtype {values.dtype}")
    array = object.__new__(ndarray)
    array._values, array._gpu, array.base, array._memory = values, gpu, base, memory
    return array


def allocated(values):
    return borrowed(values, cuda.get_device_id(), memory=cuda.get_allocator()(values.nbytes))


def _unwrapped(value, found):
    if isinstance(value, np.ndarray):
        raise AssertionError("a NumPy array was mixed with CuPy's")
    if isinstance(value, ndarray):
        found.append(value)
        return value._values
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(_unwrapped(x, found) for x in value)
    return value


def _wrapped(result, given):
    if isinstance(result, list | tuple):
        return (list if isinstance(result, list) else tuple)(_wrapped(x, given) for x in result)
    if not isinstance(result, np.ndarray | np.generic):
        return result
    for array in given:
        if result is array._values:
            return array
        if isinstance(result, np.ndarray) and _root(result) is _root(array._values):
            return borrowed(result, array._gpu, array if array.base is None else array.base)
    return allocated(np.asarray(result))


def _flushed(function):
    """CuPy compiles with -ftz=true."""

    def flushed(*args):
        out = function(*args)
        return np.where(abs(out) < 2.0**-126, out * 0, out) if out.dtype == np.float32 else out

    return flushed


def _floor_divide(x, y):
    is_exact = np.result_type(x, y).kind in "biu"
    return np.floor_divide(x, y) if is_exact else np.floor(x / y)


def _remainder(x, y):
    return np.remainder(x, y) if np.result_type(x, y).kind in "biu" else x - np.floor(x / y) * y


def _where(condition, x, y):
    """It has no loop for bfloat16."""
    out = np.where(condition, x, y)
    return out.astype("float32") if out.dtype.name == "bfloat16" else out


def _matmul(x, y):
    assert x.dtype.name != "bfloat16" or max(x.ndim, y.ndim) <= 2, "CuPy has no such batch"
    return np.matmul(x, y).astype(np.result_type(x, y))


_AS_IN_CUPY = {
    np.floor_divide: _floor_divide,
    np.ndarray.__floordiv__: _floor_divide,
    np.remainder: _remainder,
    np.ndarray.__mod__: _remainder,
    np.where: _where,
    np.matmul: _matmul,
    np.ndarray.__matmul__: _matmul,
    np.nextafter: _flushed(np.nextafter),
}


def call(function, *args, name="", **kwargs):
    given = []
    args = _unwrapped(args, given)
    kwargs = {key: _unwrapped(value, given) for key, value in kwargs.items()}
    if name not in _VIEWS.split():
        assert all(x._gpu == cuda.get_device_id() for x in given), "an array is on another card"
        cuda._counts["launches"] += name != "reshape"
    cuda._counts["waits"] += name in _WAITS.split()
    with np.errstate(all="ignore"):
        return _wrapped(_AS_IN_CUPY.get(function, function)(*args, **kwargs), given)


def _declared(lines):
    for line in filter(None, map(str.strip, lines.splitlines())):
        name, _, parameters = line.partition("(")
        yield name, inspect.signature(eval(f"lambda {parameters[:-1]}: None"))


def _strict(name, signature, function):
    def strict(*args, **kwargs):
        try:
            signature.bind(*args, **kwargs)
        except TypeError as error:
            raise AssertionError(f"CuPy has {name}{signature}: {error}") from None
        return call(function, *args, name=name, **kwargs)

    strict.__signature__ = signature
    return strict


def functions(module, lines):
    """The functions of `module` that `lines` declares, on stand-in arrays."""
    return {name: _strict(name, each, getattr(module, name)) for name, each in _declared(lines)}


class ufunc:
    def __init__(self, function):
        self._function = function

    def __call__(self, *args, out=None):
        return call(self._function, *args, **({} if out is None else {"out": out}))

    def reduce(self, array, axis=0, dtype=None, out=None, keepdims=False):
        assert self._function is np.add, "CuPy reduces with few ufuncs"
        return call(np.add.reduce, array, axis, dtype, out, keepdims)


class _Pointer:
    def __init__(self, array, offset=0):
        self._array, self.ptr = array, array._values.ctypes.data + offset

    def __add__(self, offset):
        return _Pointer(self._array, self.ptr - self._array._values.ctypes.data + offset)


def _index(index, array):
    """As NumPy's, but it always gives an array. CuPy wraps a bad index around, so none may come."""
    items = index if isinstance(index, tuple) else (index,)
    assert not any(isinstance(x, list) for x in items), "a list as an index is copied from the host"
    cuda._counts["waits"] += any(isinstance(x, ndarray) and x.dtype == bool for x in items)
    if any(isinstance(x, ndarray) for x in items):
        try:
            call(operator.getitem, array, items)
        except IndexError as error:
            raise AssertionError(f"CuPy would not raise: {error}") from None
    return items if any(x is ... for x in items) else (*items, ...)


class ndarray:
    __slots__ = ("__weakref__", "_gpu", "_memory", "_values", "base")
    __array_priority__ = 100
    __hash__ = None

    def __new__(cls, shape, dtype, memptr, strides):
        layout = {"shape": shape, "strides": strides, "typestr": f"V{np.dtype(dtype).itemsize}"}
        interface = {**layout, "data": (memptr.ptr, False), "version": 3}
        shared = SimpleNamespace(__array_interface__=interface, owner=memptr)
        return borrowed(np.asarray(shared).view(dtype), memptr._array._gpu)

    def __array__(self, dtype=None, copy=None):
        raise AssertionError("a CuPy array was turned into NumPy's")

    def __array_ufunc__(self, function, method, *inputs, **kwargs):
        own = getattr(sys.modules["cupy"], function.__name__)
        return getattr(own, method)(*inputs, **kwargs)

    def __array_function__(self, function, types, args, kwargs):
        module = sys.modules["cupy"]
        for part in function.__module__.split(".")[1:]:
            module = getattr(module, part)
        return getattr(module, function.__name__)(*args, **kwargs)

    @property
    def __cuda_array_interface__(self):
        return self._values.__array_interface__

    def __dlpack__(self, **options):
        return self._values.__dlpack__(**options)

    def __dlpack_device__(self):
        return 2, self._gpu

    device = property(lambda self: cuda.Device(self._gpu))
    data = property(_Pointer)
    flags = property(lambda self: SimpleNamespace(c_contiguous=self._values.flags.c_contiguous))
    T = property(lambda self: self.transpose())
    real = property(lambda self: call(np.real, self))
    imag = property(
        lambda self: call(np.imag, self), lambda self, value: call(setattr, self, "imag", value)
    )

    def __len__(self):
        return len(self._values)

    def __iter__(self):
        return (self[i] for i in range(len(self)))

    def __getitem__(self, index):
        return call(operator.getitem, self, _index(index, self), name="view")

    def __setitem__(self, index, value):
        call(operator.setitem, self, _index(index, self), value)

    def get(self):
        cuda._counts["waits"] += 1
        return self._values.copy()

    def item(self):
        return self.get().item()

    def tolist(self):
        return self.get().tolist()

    def __bool__(self):
        return bool(self.get())

    def __int__(self):
        return int(self.get())

    def __float__(self):
        return float(self.get())

    def __repr__(self):
        return repr(self.get())

    def __format__(self, spec):
        return format(self.get(), spec)


_METHODS = """
    all(self, axis=None)
    any(self, axis=None)
    argmax(self, axis=None)
    astype(self, dtype, order='K', *, copy=True)
    conj(self)
    copy(self, order='C')
    cumsum(self, axis=None)
    fill(self, value)
    max(self, axis=None, out=None, keepdims=False)
    min(self, axis=None, out=None, keepdims=False)
    prod(self, axis=None)
    ravel(self, order='C')
    reshape(self, *shape)
    sum(self, axis=None, dtype=None, out=None, keepdims=False)
    swapaxes(self, axis1, axis2)
    view(self, dtype=None)
"""
for _name, _method in functions(np.ndarray, _METHODS).items():
    setattr(ndarray, _name, _method)
# NumPy's integers will do as axes.
ndarray.transpose = lambda self, *axes: call(lambda x: x.transpose(*axes), self, name="view")
for _name in ["dtype", "itemsize", "nbytes", "ndim", "shape", "size", "strides"]:
    setattr(ndarray, _name, property(operator.attrgetter(f"_values.{_name}")))


def _operator(name):
    return lambda *args: call(getattr(np.ndarray, name), *args)


_OPERATORS = "add and floordiv lshift matmul mod mul or pow rshift sub truediv xor"
for _name in [
    *(prefix + name for prefix in ("", "r", "i") for name in _OPERATORS.split()),
    *["abs", "eq", "ge", "gt", "invert", "le", "lt", "ne", "neg"],
]:
    if _name != "imatmul":
        setattr(ndarray, f"__{_name}__", _operator(f"__{_name}__"))
