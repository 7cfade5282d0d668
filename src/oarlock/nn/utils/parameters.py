"""Many parameters, or their gradients, as one vector."""

from __future__ import annotations

from collections.abc import Iterable
from math import prod

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.sample_norms import at_least_float32
from oarlock._graph.program import in_dynamic_mode
from oarlock._graph.training import traced_training
from oarlock._typing import NumberLike
from oarlock.nn.functional._shared import check_shape, vector_norm

__all__ = ["clip_grad_norm_", "clip_grad_value_", "parameters_to_vector", "vector_to_parameters"]


def _flat(x: Tensor) -> Tensor:
    return ops.reshape(x, shape=(prod(x._shape),))


def _gradients(parameters: Tensor | Iterable[Tensor], caller: str) -> list[Tensor]:
    if not in_dynamic_mode() and traced_training() is None:
        raise RuntimeError(f"{caller}: a Program has no `.grad`; give the optimizer a grad_clip")
    listed = [parameters] if isinstance(parameters, Tensor) else dict.fromkeys(parameters)
    return [g for x in listed if (g := x.grad) is not None]


def clip_grad_norm_(
    parameters: Tensor | Iterable[Tensor],
    max_norm: NumberLike,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
) -> Tensor:
    """Scale the gradients in place to a joint norm of at most `max_norm`. Returns the old norm.

    Args:
        parameters: The tensors whose `.grad` is clipped.
        norm_type: The order of the norm: 2 is Euclidean, and infinity takes the largest magnitude.
        error_if_nonfinite: Whether a norm that is infinite or NaN raises.
    """
    grads, p = _gradients(parameters, "clip_grad_norm_"), float(norm_type)
    if not grads:
        return ops.full(shape=(), value=0, dtype=dtypes.default_float())
    with recording(False):
        norms = [vector_norm(_flat(at_least_float32(g)), p, 0, keepdim=True) for g in grads]
        total = vector_norm(ops.concat(*ops.promote(*norms), axis=0), p, 0)
        if error_if_nonfinite and not ops.isfinite(total):
            raise RuntimeError(f"clip_grad_norm_: the norm must be finite, got {total._number()}")
        factor = ops.minimum(float(max_norm) / (total + 1e-6), 1)
        for g in grads:
            overwrite(g, g * factor)
    return total


def clip_grad_value_(parameters: Tensor | Iterable[Tensor], clip_value: float) -> None:
    """Limit the gradients of `parameters` to `[-clip_value, clip_value]`, in place."""
    if clip_value < 0:
        raise InvalidArgument(f"clip_grad_value_: the limit must not be negative, got {clip_value}")
    with recording(False):
        for g in _gradients(parameters, "clip_grad_value_"):
            overwrite(g, ops.minimum(ops.maximum(g, -clip_value), clip_value))


def parameters_to_vector(parameters: Iterable[Tensor], name: str | None = None) -> Tensor:
    """The elements of all `parameters`, as a new leaf that needs a gradient."""
    with recording(False):
        vector = ops.concat(*ops.promote(*map(_flat, parameters)), axis=0)
    vector.stop_gradient = False
    return vector


def vector_to_parameters(
    vec: Tensor, parameters: Iterable[Tensor], name: str | None = None
) -> None:
    """Undoes `parameters_to_vector`: copies the elements of `vec` into `parameters`."""
    parameters, start = list(parameters), 0
    check_shape("vector_to_parameters", "vec", vec, (sum(prod(x._shape) for x in parameters),))
    with recording(False):
        for x in parameters:
            part = ops.slice_axis(vec, 0, start, start := start + prod(x._shape))
            overwrite(x, ops.reshape(part, shape=x._shape))
