"""Declares a fused op by decorating its composite.

    @fused(native_softmax, x=lambda g, out, axis: softmax_grad(g, out, axis=axis))
    def softmax(x: Tensor, *, axis: int) -> Tensor: ...

The composite is the definition, the shape rule, and the kernel wherever the native one returns
None. It is also the gradient, unless rules are given. A fast backward is itself a fused op whose
composite recomputes any saved statistics, or the higher derivatives would be silently wrong.
"""

import functools
from collections.abc import Callable
from typing import Any

from oarlock._autograd.walk import pullback
from oarlock._core.dispatch import Op, OpFunction, declare
from oarlock._core.rules import Signature
from oarlock._core.sizes import Spec
from oarlock._core.state import Mode, recording, using
from oarlock._core.tensor import Tensor, wrap
from oarlock._kernels.arrays import Kernel, is_writable, owner


class _ShapesOnly(Mode):
    """Runs shape rules in place of kernels."""

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        specs = op.check([None if x is None else x._data for x in inputs], attrs)
        return tuple(map(_described, specs)) if type(specs) is tuple else _described(specs)


def _described(data: Any) -> Tensor:
    tensor = object.__new__(Tensor)
    tensor._data, tensor._node = Spec(data.shape, data.dtype), None
    return tensor


def _lowered(
    composite: Callable[..., Any], mode: Mode | None, lift: Callable[[Any], Tensor]
) -> Kernel:
    def run(*data: Any, **attrs: Any) -> Any:
        with using(mode), recording(False):
            out = composite(*[None if x is None else lift(x) for x in data], **attrs)
        return tuple(y._data for y in out) if type(out) is tuple else out._data

    return run


def _fresh(results: Any, arrays: tuple[Any, ...]) -> Any:
    """A composite may hand back a view of an input, but a kernel may not."""
    taken, fresh = {id(owner(x)) for x in arrays if x is not None}, []
    for y in results if type(results) is tuple else (results,):
        fresh.append(y if is_writable(y) and id(owner(y)) not in taken else y.copy())
        taken.add(id(owner(y)))
    return tuple(fresh) if type(results) is tuple else fresh[0]


def through_composite(op: Op, g: Any, needs: list[bool], inputs: Any, attrs: dict[str, Any]) -> Any:
    """The joint rule that any fused op can fall back on."""
    assert op.composite is not None
    return pullback(functools.partial(op.composite, **attrs), inputs, needs, g)


def fused(
    native: Kernel | None = None, /, *, infer: Callable[..., Any] | None = None, **options: Any
) -> Callable[[Callable[..., Any]], OpFunction]:
    """`infer` is for a composite that cannot run on unknown sizes, such as a loop over time."""

    def decorate(composite: Callable[..., Any]) -> OpFunction:
        signature, composed = Signature(composite), _lowered(composite, None, wrap)

        def kernel(*arrays: Any, **attrs: Any) -> Any:
            out = native(*arrays, **attrs) if native else None
            return _fresh(composed(*arrays, **attrs), arrays) if out is None else out

        kernel.driver = native  # type: ignore[attr-defined]
        function: OpFunction
        if options.keys().isdisjoint({"grads", *signature.inputs}):
            options["grads"] = lambda g, needs, inputs, attrs: through_composite(
                function.op, g, needs, inputs, attrs
            )
        shape_rule = infer or _lowered(composite, _ShapesOnly(), _described)
        options.update(composite=composite, kernel_checks=infer is None)
        function = declare(composite.__name__, kernel, shape_rule, signature, **options)
        function.__doc__ = composite.__doc__
        return function

    return decorate
