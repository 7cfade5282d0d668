"""Covariance and correlation matrices.

Shared arguments:
    x: A matrix of observations of several variables, or a vector for one.
    rowvar: Whether each row is a variable, and each column an observation. False swaps them.
"""

from __future__ import annotations

from oarlock import _ops as ops
from oarlock._core.sizes import differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops.complex_parts import real
from oarlock._ops.matrices import adjoint, product
from oarlock.tensor._methods import method
from oarlock.tensor.manipulation import atleast_2d, squeeze
from oarlock.tensor.slicing import diagonal


def _weights(given: Tensor | None, x: Tensor, whole: bool) -> Tensor:
    if given is None:
        return ops.full(shape=x._shape[1:], value=1, dtype=x._dtype)
    wrong = (given < 0) | (given != ops.floor(given)) if whole else given < 0
    bad = wrong._lowest().sum()._number()
    if differ(given._shape, x._shape[1:]) or (known(bad) and bad):
        raise InvalidArgument(
            f"cov: needs {x._shape[1]} weights from zero up, of which fweights are whole numbers, "
            f"got shape {list(given._shape)} with {bad} others"
        )
    return ops.cast(given, x._dtype)


@method
def cov(
    x: Tensor,
    rowvar: bool = True,
    ddof: bool = True,
    fweights: Tensor | None = None,
    aweights: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """The covariance of each pair of variables, as a square matrix; 0-D for one variable.

    Args:
        ddof: Whether to divide by one less than the number of observations, which removes the bias.
        fweights: For each observation, how many times it occurred: a whole number from zero up.
        aweights: For each observation, its importance: any number from zero up.
    """
    if x.ndim not in (1, 2):
        raise InvalidArgument(f"cov: needs a vector or a matrix, got shape {list(x._shape)}")
    x = atleast_2d(ops.floating(x if rowvar else x.T))
    importance = _weights(aweights, x, whole=False)
    weights = _weights(fweights, x, whole=True) * importance
    total = weights.sum()
    centred = x - (x * weights).sum(1, keepdim=True) / total
    freedom = real(total - int(ddof) * (weights * importance).sum() / total)
    return squeeze(product(centred * weights, adjoint(centred)) / ops.maximum(freedom, 0))


@method
def corrcoef(x: Tensor, rowvar: bool = True, name: str | None = None) -> Tensor:
    """Pearson's correlation of each pair of variables, as a square matrix; 0-D for one variable."""
    covariance = cov(x, rowvar)
    if not covariance.ndim:
        return covariance / covariance
    spread = ops.sqrt(real(diagonal(covariance)))
    out = covariance / spread / ops.insert_axes(spread, (1,))
    return out if out._dtype.kind == "c" else out.clip(-1, 1)
