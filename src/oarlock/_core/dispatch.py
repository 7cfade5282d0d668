"""The op: declared once, then run now, recorded on the tape, or appended to a graph.

    @op(kernels.matmul, x=lambda g, y: ..., y=lambda g, x: ...)
    def matmul(x: Spec, y: Spec) -> Spec: ...

The decorated function is the shape rule. Tensors go by position (an optional one may be None) and
attributes by keyword. It raises a plain ValueError, IndexError or TypeError for bad shapes, indices
or dtypes, and the dispatcher adds the op's name and Paddle's type. Keywords named after inputs are
their gradient rules; `grads` is one rule for all inputs, which an op with several results needs.
See Note [Rules name what they need].
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, cast

import numpy as np

from oarlock._core import errors, memory, views
from oarlock._core.rules import Rule, Signature, record_each, record_joint
from oarlock._core.state import state
from oarlock._core.tensor import EagerTensor, Tensor, wrap
from oarlock._kernels.arrays import Kernel, owner, run_kernel

REGISTRY: dict[str, Op] = {}
on_declaration: list[Callable[[Op], None]] = []
_new = object.__new__


@dataclass(eq=False, slots=True)
class Op:
    name: str
    kernel: Kernel  # returns fresh memory, unless the op is a view
    infer: Callable[..., Any]
    rules: Sequence[Rule | None] = ()
    joint: Rule | None = None
    # For a view: `put_back(base, new_view, **attrs)` is the base after a write to the view.
    put_back: Callable[..., Tensor] | None = None
    # Writes the results over the leading inputs; `writes.update` uses it where no history is kept.
    in_place: Kernel | None = None
    # The kernel refuses all that the shape rule does, so eagerly the rule only words the error.
    kernel_checks: bool = False
    impure: bool = False  # equal inputs may give other results: never merged or folded
    effects: bool = False  # runs even if nothing reads its results
    elementwise: bool = False
    composite: Callable[..., Any] | None = None  # the definition of a fused op
    # The part of the kernel that needs no NumPy. It returns None for arrays that it does not serve.
    driver: Kernel | None = field(init=False)
    call: Callable[..., Any] = field(init=False)

    def __post_init__(self) -> None:
        self.driver = self.kernel if self.put_back else getattr(self.kernel, "driver", None)
        if REGISTRY.setdefault(self.name, self) is not self:
            raise ValueError(f"the op {self.name} is declared twice")
        for prepare in on_declaration:
            prepare(self)

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return _registered, (self.name,)

    def check(self, data: Sequence[Any], attrs: dict[str, Any]) -> Any:
        """The spec of the result, or a tuple of them."""
        try:
            return self.infer(*data, **attrs)
        except (ValueError, IndexError, TypeError) as error:
            raise self.worded(error) from None

    def compute(self, arrays: Sequence[Any], attrs: dict[str, Any]) -> Any:
        """The resulting array, or a tuple of them."""
        if not self.kernel_checks:
            self.check(arrays, attrs)
        try:
            result = self.driver and self.driver(*arrays, **attrs)
        except (ValueError, IndexError, TypeError):  # to be met again, and worded
            result = None
        if result is None:
            result = self.launch(self.kernel, arrays, attrs)
        if type(result) is np.ndarray:
            return result
        return (
            tuple(map(_as_array, result)) if isinstance(result, tuple | list) else _as_array(result)
        )

    def launch(self, kernel: Kernel, arrays: Sequence[Any], attrs: dict[str, Any]) -> Any:
        try:
            return run_kernel(kernel, arrays, attrs)
        except (ValueError, IndexError, TypeError) as error:
            self.check(arrays, attrs)
            raise self.worded(error) from None

    def run(self, inputs: Sequence[Any], attrs: dict[str, Any]) -> Any:
        """Compute eagerly and record."""
        try:
            arrays = [None if x is None else x._data for x in inputs]
        except AttributeError:
            raise self.not_tensors(inputs) from None
        result = self.compute(arrays, attrs)
        if type(result) is tuple:
            out: Any = tuple(map(wrap, result))
        else:
            out = _new(EagerTensor)
            out._data, out._node = result, None
        if self.put_back is not None:
            source = arrays[0]
            if result.base is not source and result.size and owner(result) is not owner(source):
                memory.mirror(source, result)
            views.link(out, inputs[0], self, attrs)
        for x in inputs:
            if x is not None and x._node is not None:
                self.record(inputs, attrs, out)
                break
        return out

    def record(self, inputs: Sequence[Any], attrs: dict[str, Any], out: Any) -> None:
        """Put `out` on the tape, given that an input needs a gradient."""
        if not state.grad_enabled:
            return
        if self.joint is None:
            record_each(self.name, self.rules, inputs, attrs, out)
        else:
            record_joint(self.name, self.joint, inputs, attrs, out)

    def not_tensors(self, inputs: Sequence[Any]) -> Exception:
        got = ", ".join(type(x).__name__ for x in inputs)
        return errors.InvalidArgument(f"{self.name}: needs tensors, got {got}")

    def worded(self, error: Exception) -> Exception:
        if isinstance(error, errors.Tagged | errors.ValueUnknown):
            return error
        if isinstance(error, IndexError):
            return errors.OutOfRange(f"{self.name}: {error}")
        kind = errors.UnsupportedDtype if isinstance(error, TypeError) else errors.InvalidArgument
        return kind(f"{self.name}: {error}")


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
    call.__name__ = call.__qualname__ = declared.name
    call.op = declared  # type: ignore[attr-defined]
    declared.call = call
    return cast(OpFunction, call)


def declare(
    name: str, kernel: Kernel, infer: Callable[..., Any], signature: Signature, **options: Any
) -> OpFunction:
    """An op from its parts. `options` holds its gradient rules and any fields of `Op`."""
    rules = [Rule(options.pop(x), signature) if x in options else None for x in signature.inputs]
    joint = Rule(options.pop("grads"), signature) if "grads" in options else None
    declared = Op(name, kernel, infer, rules, joint, **options)

    def call(*inputs: Any, **attrs: Any) -> Any:
        mode = state.mode
        return declared.run(inputs, attrs) if mode is None else mode.apply(declared, inputs, attrs)

    return expose(declared, call)


def op(kernel: Kernel, /, **options: Any) -> Callable[[Callable[..., Any]], OpFunction]:
    """Declare an op by decorating its shape rule. A trailing underscore is no part of its name."""

    def decorate(infer: Callable[..., Any]) -> OpFunction:
        function = declare(infer.__name__.rstrip("_"), kernel, infer, Signature(infer), **options)
        functools.update_wrapper(function, infer, assigned=("__doc__", "__module__"), updated=())
        return function

    return decorate
