"""Declares a fused op by decorating its composite.

    @fused(x=lambda g, out, axis: softmax_grad(g, out, axis=axis))
    def softmax(x: Tensor, *, axis: int) -> Tensor: ...

The composite is the definition, the shape rule, and the kernel wherever a back end has no driver of
that name. It is also the gradient, unless rules are given. A fast backward is itself a fused op
whose composite recomputes any saved statistics, or the higher derivatives would be silently wrong.
"""

import functools
from collections.abc import Callable
from typing import Any

from oarlock._autograd.walk import pullback
from oarlock._core.context import recording, using
from oarlock._core.dispatch import Op, OpFunction, declare
from oarlock._core.rules import Signature
from oarlock._core.tensor import Tensor
from oarlock._ops.chains import stand_in


class _ShapesOnly:
    """A builder that keeps nothing but what the shape rules say."""

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        specs = op.check([None if x is None else x._data for x in inputs], attrs)
        return tuple(map(stand_in, specs)) if type(specs) is tuple else stand_in(specs)

    def resolve(self, x: Tensor) -> Tensor:
        return x


def _shapes_of(composite: Callable[..., Any], usually: Any, /, *data: Any, **attrs: Any) -> Any:
    """The shape rule that a composite implies: its ops are checked, and none of them runs."""
    if usually and (specs := usually(*data)) is not None:
        return specs
    with using(_ShapesOnly()), recording(False):
        out = composite(*[None if x is None else stand_in(x) for x in data], **attrs)
    return tuple(y._data for y in out) if type(out) is tuple else out._data


def through_composite(op: Op, g: Any, needs: list[bool], inputs: Any, attrs: dict[str, Any]) -> Any:
    """The joint rule that any fused op can fall back on."""
    assert op.composite is not None
    return pullback(functools.partial(op.composite, **attrs), inputs, needs, g)


def fused(
    *, infer: Callable[..., Any] | None = None, usually: Any = None, **options: Any
) -> Callable[[Callable[..., Any]], OpFunction]:
    """Declare a fused op. `options` holds its gradient rules and traits, as for `op`.

    `infer` is the shape rule of a composite that cannot run on unknown sizes, such as a loop over
    time. `usually` is a quick shape rule for the common operands, which gives None for others.
    """

    def decorate(composite: Callable[..., Any]) -> OpFunction:
        signature = Signature(composite)
        function: OpFunction
        if options.keys().isdisjoint({"grads", *signature.inputs}):
            options["grads"] = lambda g, needs, inputs, attrs: through_composite(
                function.op, g, needs, inputs, attrs
            )
        shape_rule = infer or functools.partial(_shapes_of, composite, usually)
        options.update(composite=composite, kernel_checks=infer is None)
        function = declare(composite.__name__, None, shape_rule, signature, **options)
        function.__doc__ = composite.__doc__
        return function

    return decorate
