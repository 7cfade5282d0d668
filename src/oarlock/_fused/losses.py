"""Losses whose gradient is not their composite's, and a check of values."""

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec
from oarlock._core.tensor import Tensor
from oarlock._fused.activations import clamp
from oarlock._fused.declare import fused
from oarlock._ops.transcendental import log1p


def _checked_range(x: Array, *, low: float, high: float, what: str) -> Array:
    if (wrong := (x < low) | (x > high)).any():
        raise ValueError(f"{what} must be in [{low}, {high}], got {x[wrong][0]}")
    return x.copy()


@op(_checked_range, x=lambda g: g, batch="axes")
def check_range(x: Spec, *, low: float, high: float, what: str) -> Spec:
    """`x`, unless an element lies outside [low, high], which raises."""
    return x


@fused(error=lambda g, error, low, high: g * clamp(error, low, high), elementwise=True)
def huber(error: Tensor, low: Tensor, high: Tensor) -> Tensor:
    """Half the square within two constant bounds, and beyond them the tangent."""
    slope = clamp(error, low, high)
    return slope * (error - 0.5 * slope)


def _logs(p: Tensor) -> tuple[Tensor, Tensor]:
    """log(p) and log(1 - p), no lower than -100."""
    log_p, log_rest = ops.log(ops.where(p == 0, 1, p)), log1p(-ops.where(p == 1, 0, p))
    return ops.where(p == 0, -100, ops.maximum(log_p, -100)), ops.where(p == 1, -100, log_rest)


def _label_grad(g: Tensor, p: Tensor) -> Tensor:
    log_p, log_rest = _logs(p)
    return g * (log_rest - log_p)


# The slope stays steep where the logarithms are cut off, so that a saturated mistake is corrected.
@fused(
    p=lambda g, p, label: g * (p - label) / ops.maximum(p * (1 - p), 1e-12),
    label=_label_grad,
    batch="broadcast",
)
def binary_cross_entropy_terms(p: Tensor, label: Tensor) -> Tensor:
    log_p, log_rest = _logs(check_range(p, low=0, high=1, what="a probability"))
    return (label - 1) * log_rest - label * log_p
