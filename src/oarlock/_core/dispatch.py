"""The op: declared once, then run now, recorded on the tape, or appended to a graph.

    @op(kernels.matmul, x=lambda g, y: ..., y=lambda g, x: ...)
    def matmul(x: Spec, y: Spec) -> Spec: ...

The decorated function is the shape rule. Tensors go by position (an optional one may be None) and
attributes by keyword. It raises a plain ValueError, IndexError or TypeError for bad shapes, indices
or dtypes, and the dispatcher adds the op's name and Paddle's type. Keywords named after inputs are
their gradient rules; `grads` is one rule for all inputs, which an op with several results needs.
Other keywords are traits: the fields of `Op`. A back end's driver comes before the NumPy kernel.
See Note [Rules name what they need].
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, cast

import numpy as np
from numpy import ndarray

from oarlock import _errors as errors
from oarlock._backends import placement
from oarlock._backends.arrays import Kernel, is_narrow_float, is_writable, owner, run_kernel
from oarlock._backends.base import Backend
from oarlock._backends.native.backend import HOST
from oarlock._backends.places import CPU, current, placed_on
from oarlock._core import memory, views
from oarlock._core.context import changed, context, unseen
from oarlock._core.dtypes import FLOAT32
from oarlock._core.lines import user_line
from oarlock._core.rules import Rule, Signature
from oarlock._core.shortcuts import take
from oarlock._core.tape import Differentiable, line_if_needed, record
from oarlock._core.tensor import Tensor, wrap
from oarlock._core.watching import Event, Work, is_watched, watched

Arrays = Sequence[Any]  # with None for an optional input that is absent
Attrs = dict[str, Any]

REGISTRY: dict[str, Op] = {}
_MISTAKES = ValueError, IndexError, TypeError


@dataclass(eq=False, repr=False, slots=True, kw_only=True)
class Op(Differentiable):
    """An op and its traits. Passes, amp and the writers of files ask these, and never its name."""

    infer: Callable[..., Any]
    kernel: Kernel | None = None  # in NumPy; returns fresh memory, unless the op is a view
    composite: Callable[..., Any] | None = None  # the definition of a fused op
    # Kernel and drivers refuse all that the shape rule does, so eagerly that only words the error.
    kernel_checks: bool = False
    widens: bool = False  # without a driver, half precision is computed in float32 and rounded once

    # Its kind. For a view, `put_back(base, new_view, **attrs)` is the base after a write to it.
    put_back: Callable[..., Tensor] | None = None
    elementwise: bool = False
    impure: bool = False  # equal inputs may give other results: never merged or folded
    effects: bool = False  # runs even if nothing reads its results
    writes: int = 0  # how many leading inputs a driver may write the results over
    step: bool = False  # of an optimizer: such a driver takes the inputs of many calls at once
    routed: bool = True  # False if the kernel itself copes with arrays of any device
    key_at: int | None = None  # the input that is a random key

    # For `vmap` and forward mode. See Note [Batching rules] and Note [Series].
    batch: Callable[..., Any] | Literal["axes", "samples", "broadcast", "drawn", None] = None
    shared_from: int | None = None  # `batch` serves if the inputs from this one on are not mapped
    linear: bool = False  # in the inputs that have a gradient, taken together
    bilinear: bool = False  # in each of its first two inputs; a third is added

    amp: Literal["half", "full", None] = None  # the precision that `auto_cast` gives its inputs
    takes_epilogue: bool = False  # its native driver can go on to a residual and an activation
    activation: bool = False  # or the gradient of one: worth moving into the kernel next to it
    unsaved: str = ""  # why no file can hold it

    call: Callable[..., Any] = field(init=False)

    def __post_init__(self) -> None:
        Differentiable.__post_init__(self)
        if REGISTRY.setdefault(self.name, self) is not self:
            raise ValueError(f"the op {self.name} is declared twice")

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return _registered, (self.name,)

    def apply(self, inputs: Sequence[Any], attrs: Attrs) -> Any:
        """The way of every call that is not plain. See Note [The context]."""
        if transforms := context.transforms:
            with changed(transforms=transforms[:-1]):
                return transforms[-1].apply(self, tuple(inputs), attrs)
        if context.builder is not None:
            return context.builder.apply(self, tuple(inputs), attrs)
        return self.run(inputs, attrs, is_watched())

    def run(self, inputs: Sequence[Any], attrs: Attrs, seen: bool = False) -> Any:
        """Compute eagerly and record."""
        try:
            arrays = [None if x is None else x._data for x in inputs]
        except AttributeError:
            raise self.not_tensors(inputs) from None
        result = (
            self.shown(Work.OP, self.compute, arrays, attrs)
            if seen
            else self.compute(arrays, attrs)
        )
        out = tuple(map(wrap, result)) if type(result) is tuple else wrap(result)
        self.conclude(out, inputs, attrs)
        return out

    def conclude(self, out: Any, inputs: Sequence[Any], attrs: Attrs) -> None:
        """Tie a new result to its base, if it is a view, and put it on the tape."""
        if self.put_back is not None:
            source, view = inputs[0]._data, out._data
            base = view.base
            shares = base is source or (base is not None and base is source.base)
            # If the kernel had to copy, the two are kept equal. See Note [Mirrors].
            if not shares and view.size and owner(view) is not owner(source):
                memory.mirror(source, view, functools.partial(self.kernel, **attrs))  # type: ignore
            views.link(out, inputs[0], self, attrs)
        if not context.grad_enabled:
            return
        for x in inputs:
            if x is not None and x._node is not None:
                first = (out[0]._data if out else None) if type(out) is tuple else out._data
                record(self, inputs, attrs, out, line_if_needed(first))
                break

    def shown(
        self, work: Work, run: Callable[[Arrays, Attrs], Any], arrays: Arrays, attrs: Attrs
    ) -> Any:
        """`run(arrays, attrs)`, before the eyes of the watchers."""
        event = Event(work, self.name, self, arrays, attrs, user_line())
        return watched(event, lambda: run(arrays, attrs))

    def check(self, data: Sequence[Any], attrs: Attrs) -> Any:
        """The spec of the result, or a tuple of them."""
        try:
            return self.infer(*data, **attrs)
        except _MISTAKES as error:
            raise self.worded(error) from None

    def compute(self, arrays: Arrays, attrs: Attrs, backend: Backend | None = None) -> Any:
        """The resulting array, or a tuple of them: by `backend`, or by that of the operands."""
        if backend is None:
            if not self.kernel_checks:
                self.check(arrays, attrs)
            if not _at_home(arrays) and self.routed:
                return self._routed(self.compute, arrays, attrs, fixed=bool(self.put_back))
            backend = HOST
        try:
            driver = self.name in backend.drivers and backend.drivers.find(self.name, arrays)
            if driver and (result := driver(*arrays, **attrs)) is not None:
                if backend is not HOST and self.put_back and backend.module and result.size:
                    memory.alias(arrays[0], result)  # its arrays do not know what they show
            elif self.put_back and backend.module:  # a view's kernel serves any NumPy-like array
                result = self.kernel(*arrays, **attrs)  # type: ignore[misc]
            else:
                result = self._without_driver(arrays, attrs, backend)
        except _MISTAKES as error:
            self.check(arrays, attrs)
            raise self.worded(error) from None
        if type(result) is ndarray:
            return result
        return (
            tuple(map(_as_array, result)) if isinstance(result, tuple | list) else _as_array(result)
        )

    def _without_driver(self, arrays: Arrays, attrs: Attrs, backend: Backend) -> Any:
        """By the first way that serves: in float32, in NumPy, by the composite, or on the host."""
        if self.widens and backend.module is not None and is_narrow_float(arrays[0].dtype):
            return self._widened(arrays, attrs, backend)
        if self.kernel is not None and backend.runs_numpy_kernel(self.name):
            return run_kernel(self.kernel, arrays, attrs)
        if self.composite is not None:
            with unseen():
                out = self.composite(*[None if x is None else wrap(x) for x in arrays], **attrs)
            return _fresh(out, arrays)
        with placed_on(CPU):
            out = self.compute([*map(placement.on_host, arrays)], attrs, HOST)
        return [*map(backend.upload, out)] if type(out) is tuple else backend.upload(out)

    def _widened(self, arrays: Arrays, attrs: Attrs, backend: Backend) -> Any:
        def cast(x: Any, dtype: np.dtype) -> Any:
            convert = REGISTRY["convert"].compute
            return x if x.dtype == dtype else convert([x], {"dtype": dtype}, backend)

        narrow = arrays[0].dtype
        wide = [x if x is None or x.dtype != narrow else cast(x, FLOAT32) for x in arrays]
        if type(out := self.compute(wide, attrs, backend)) is not tuple:
            return cast(out, narrow)
        return [cast(y, spec.dtype) for y, spec in zip(out, self.check(arrays, attrs), strict=True)]

    def write(self, arrays: Arrays, attrs: Attrs, backend: Backend | None = None) -> Any:
        """Write the results over the leading arrays and give those, or None if no driver can."""
        if backend is None:
            if not self.kernel_checks:
                self.check(arrays, attrs)
            if not _at_home(arrays):
                return self._routed(self.write, arrays, attrs, fixed=1)
            backend = HOST
        try:
            driver = backend.in_place.find(self.name, arrays)
            return self.written(arrays) if driver and run_kernel(driver, arrays, attrs) else None
        except _MISTAKES as error:
            self.check(arrays, attrs)
            raise self.worded(error) from None

    def written(self, arrays: Arrays) -> Arrays:
        """Those that `write` writes to. Each call of a step has one more input, the gradient."""
        if not self.step:
            return arrays[: self.writes]
        written = list(arrays)
        del written[self.writes :: self.writes + 1]
        return written

    def _routed(self, run: Callable[..., Any], arrays: Arrays, attrs: Attrs, fixed: int) -> Any:
        """`run` on the device of the operands, of which the first `fixed` must not be moved.

        A random key stays on the host. See Note [Operands from the host].
        """
        key_at = self.key_at
        operands = [x for at, x in enumerate(arrays) if x is not None and at != key_at]
        place = placement.common_place(self.name, operands, fixed)
        with placement.allocating(self.name, place):
            here = [x if at == key_at else placement.brought_here(x) for at, x in enumerate(arrays)]
            return run_kernel(run, (here, attrs, place._backend()), {})

    def not_tensors(self, inputs: Sequence[Any]) -> Exception:
        got = ", ".join(type(x).__name__ for x in inputs)
        return errors.InvalidArgument(f"{self.name}: needs tensors, got {got}")

    def worded(self, error: Exception) -> Exception:
        """A plain error of the shape rule or the kernel, with the op's name and Paddle's type."""
        if isinstance(error, errors.Tagged | errors.ValueUnknown):
            return error
        if isinstance(error, IndexError):
            return errors.OutOfRange(f"{self.name}: {error}")
        kind = errors.UnsupportedDtype if isinstance(error, TypeError) else errors.InvalidArgument
        return kind(f"{self.name}: {error}")


def _at_home(arrays: Arrays) -> bool:
    """Whether an op on these runs on the host, with no more ado."""
    for x in arrays:
        if type(x) is not ndarray and x is not None:
            return False
    return current.place is CPU


def _fresh(out: Any, arrays: Arrays) -> Any:
    """The arrays of a composite's results. It may give a view of an input; a kernel may not."""
    taken, fresh = {id(owner(x)) for x in arrays if x is not None}, []
    for y in (y._data for y in (out if type(out) is tuple else (out,))):
        shared = not is_writable(y) or id(owner(y)) in taken or memory.is_mirror(y)
        fresh.append(y.copy() if shared else y)
        taken.add(id(owner(y)))
    return fresh if type(out) is tuple else fresh[0]


def _registered(name: str) -> Op:
    return REGISTRY[name]


def _as_array(result: Any) -> Any:
    """NumPy gives a scalar where a result is 0-D."""
    return np.asarray(result) if isinstance(result, np.generic | int | float) else result


class OpFunction(Protocol):
    """What a declaration gives: a plain function, with its record as `op`."""

    op: Op

    def __call__(self, *inputs: Any, **attrs: Any) -> Any: ...


def expose(declared: Op, call: Callable[..., Any]) -> OpFunction:
    """Make `call` the function of the op `declared`, so that each leads to the other."""
    call.__name__ = call.__qualname__ = declared.name
    call.op = declared  # type: ignore[attr-defined]
    declared.call = call
    return cast(OpFunction, call)


def declare(
    name: str,
    kernel: Kernel | None,
    infer: Callable[..., Any],
    signature: Signature,
    **options: Any,
) -> OpFunction:
    """An op from its parts. `options` holds its gradient rules and any fields of `Op`."""
    rules = [Rule(options.pop(x), signature) if x in options else None for x in signature.inputs]
    joint = Rule(options.pop("grads"), signature) if "grads" in options else None
    key_at: Any = signature.inputs.get("key")
    declared = Op(name, rules, joint, kernel=kernel, infer=infer, key_at=key_at, **options)

    def call(*inputs: Any, **attrs: Any) -> Any:
        if (out := take(call, inputs, attrs)) is not None:
            return out
        return declared.run(inputs, attrs) if context.plain else declared.apply(inputs, attrs)

    return expose(declared, call)


def op(kernel: Kernel, /, **options: Any) -> Callable[[Callable[..., Any]], OpFunction]:
    """Declare an op by decorating its shape rule. A trailing underscore is no part of its name."""

    def decorate(infer: Callable[..., Any]) -> OpFunction:
        function = declare(infer.__name__.rstrip("_"), kernel, infer, Signature(infer), **options)
        functools.update_wrapper(function, infer, assigned=("__doc__", "__module__"), updated=())
        return function

    return decorate
