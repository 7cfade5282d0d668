"""The PyTorch spellings that Paddle accepts, handled in one place.

A function is written with Paddle's parameters alone. `@spellings`, which `@method` implies, adds:

- each keyword of `ALIASES` that stands for a parameter it has (`input=`, `dim=`, `other=`);
- `out=`, a tensor or a tuple of them that receives the result;
- with `loose="shape"`, sizes given one by one in place of that parameter: `zeros(2, 3)`;
- with `creates=True`, the keywords `device`, `requires_grad` and `pin_memory`.

A keyword that the function declares itself is passed on untouched. See also Note [Public calls].
"""

import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, overload

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite, rebind
from oarlock._backends import places
from oarlock._core.calls import call_beside, is_plain, rename
from oarlock._core.context import is_recording, recording
from oarlock._core.parameter import Parameter
from oarlock._core.shortcuts import take
from oarlock._core.sizes import Symbol, differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Refused
from oarlock._ops.transfer import moved

F = TypeVar("F", bound=Callable[..., Any])

# A keyword stands for the first of these parameters that the function has.
ALIASES = {
    "A": ("x",),
    "B": ("y",),
    "axis0": ("dim0",),
    "axis1": ("dim1",),
    "boundaries": ("sorted_sequence",),
    "dilation": ("dilations",),
    "dim": ("axis", "axes"),
    "dim1": ("axis1",),
    "dim2": ("axis2",),
    "dimension": ("axis",),
    "dims": ("axis", "axes", "perm", "repeat_times"),
    "dtype": ("shape_or_dtype",),
    "elements": ("x",),
    "end": ("stop",),
    "end_dim": ("stop_axis",),
    "eps": ("epsilon",),
    "exponent": ("y",),
    "indices": ("num_or_indices",),
    "indices_or_sections": ("num_or_indices",),
    "input": ("x", "arr", "values"),
    "kernel_size": ("kernel_sizes",),
    "lambd": ("threshold",),
    "m": ("num_columns",),
    "mat2": ("y",),
    "n": ("num_rows",),
    "obj": ("x",),
    "ord": ("p",),
    "other": ("y",),
    "output_size": ("output_sizes",),
    "padding": ("paddings",),
    "return_indices": ("return_mask",),
    "sections": ("num_or_indices",),
    "size": ("shape", "shape_or_dtype"),
    "sizes": ("shape",),
    "source": ("value",),
    "start_dim": ("start_axis",),
    "steps": ("num",),
    "stride": ("strides",),
    "target": ("label",),
    "tensor": ("y",),
    "tensors": ("x", "inputs"),
    "test_elements": ("test_x",),
    "type": ("dtype",),
    "vec2": ("y",),
}

# PyTorch's functions of these names mean something else, so its keywords point to `paddle.compat`.
FALSE_FRIENDS = ("max", "min", "sort", "split", "unique")


class Spelling(NamedTuple):
    """The options of `spellings`."""

    loose: str | None = None
    creates: bool = False
    alias_defaults: dict[str, Any] = {}  # PyTorch's defaults, for a call that uses an alias


class BadArgument(InvalidArgument, TypeError):
    """Paddle raises either type, depending on the function."""


@overload
def spellings(function: F, /, **options: Any) -> F: ...
@overload
def spellings(**options: Any) -> Callable[[F], F]: ...
def spellings(function: Any = None, /, **options: Any) -> Any:
    """`function`, also accepting the spellings that this module describes."""
    if function is None:
        return functools.partial(spellings, **options)
    if hasattr(function, "spelling"):
        return function
    spelling, parameters = Spelling(**options), _parameters(function)
    own = frozenset(parameters)
    sizes_at = parameters.index(spelling.loose) if spelling.loose else sys.maxsize

    translated = functools.partial(_call_translated, function, own, spelling)
    # The arguments decide the device, except where they are only sizes and bounds.
    leaders = () if spelling.creates and parameters[0] != "x" else None

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if (out := take(call, args, kwargs)) is not None:
            return out
        if len(args) > sizes_at + 1 and _is_size(args[sizes_at + 1]):
            args = (*args[:sizes_at], args[sizes_at:])
        try:
            if not kwargs and is_plain(args):
                return function(*args)
            meant = function if own.issuperset(kwargs) else translated
            if is_plain((*args, *kwargs.values())):
                return meant(*args, **kwargs)
            return call_beside(function.__name__, meant, args, kwargs, leaders)
        except Refused as error:
            rename(error, function.__name__)
            raise
        except AttributeError as error:
            if error.name not in _TENSOR_FIELDS or isinstance(error.obj, Tensor):
                raise
            got = type(error.obj).__name__
            raise BadArgument(f"{function.__name__}: needs a tensor, got {got}") from None

    call.spelling = options  # type: ignore[attr-defined]
    return call


_TENSOR_FIELDS = ("_data", "_dtype", "_node", "_shape", "ndim")


def _parameters(function: Any) -> tuple[str, ...]:
    code = inspect.unwrap(function).__code__
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


def _is_size(value: Any) -> bool:
    return isinstance(value, int | Symbol | Tensor | np.integer) and not isinstance(value, bool)


def _call_translated(
    function: Any, own: frozenset[str], spelling: Spelling, /, *args: Any, **kwargs: Any
) -> Any:
    name, extra = function.__name__, {}
    for key in [key for key in kwargs if key not in own]:
        if key == "out" or (spelling.creates and key in ("device", "requires_grad", "pin_memory")):
            extra[key] = kwargs.pop(key)
        elif meant := next((each for each in ALIASES.get(key, ()) if each in own), None):
            if name in FALSE_FRIENDS:
                raise BadArgument(f"{name}: needs {meant}, got {key}; or use paddle.compat.{name}")
            if meant in kwargs:
                raise BadArgument(f"{name}: needs either {meant} or its alias {key}, got both")
            kwargs[meant] = kwargs.pop(key)
            kwargs = {**spelling.alias_defaults, **kwargs}
    device = "gpu_pinned" if extra.get("pin_memory") else extra.get("device")
    if device is None:
        result = function(*args, **kwargs)
    else:
        with places.placed_on(place := places.to_place(device)):
            result = moved(function(*args, **kwargs), place)
    result = deliver(result, extra.get("out"))
    if extra.get("requires_grad"):
        result.stop_gradient = False
    return result


def deliver(result: Any, out: Any) -> Any:
    """`out` with the value and history of `result`, or `result` itself if `out` is None."""
    if out is None or isinstance(out, str):  # Paddle 2 had `name` in its place
        return result
    if isinstance(result, tuple | list):
        if not isinstance(out, tuple | list) or len(out) != len(result):
            raise BadArgument(f"out must be a tuple of {len(result)} tensors")
        return getattr(result, "_make", type(result))(map(deliver, result, out))
    if not isinstance(out, Tensor):
        raise BadArgument(f"out must be a tensor, got {type(out).__name__}")
    stays_leaf = False
    if out.is_leaf and not out.stop_gradient:
        stays_leaf = result.stop_gradient or isinstance(out, Parameter)
        out.stop_gradient = not stays_leaf
    with recording(is_recording() and not stays_leaf):
        if out._dtype == result._dtype and not differ(out._shape, result._shape):
            return overwrite(out, result)
        fresh = ops.copy(result)  # the result may be a view of an input, or saved for a gradient
        return rebind(out, lambda _: fresh)
