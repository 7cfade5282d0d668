"""Distributions of correlated vectors, and of their correlations."""

from __future__ import annotations

import math

import oarlock
from oarlock._core.sizes import broadcast_shapes, differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import TensorData
from oarlock.distribution.continuous import Beta
from oarlock.distribution.distribution import Distribution, Shape, floats
from oarlock.distribution.kl import register_kl

__all__ = ["LKJCholesky", "MultivariateNormal"]


def _log_diagonal(matrix: Tensor) -> Tensor:
    return matrix.diagonal(axis1=-2, axis2=-1).log()


class MultivariateNormal(Distribution):
    """A Gaussian vector. It takes exactly one of the three matrices, each `[..., n, n]`.

    Args:
        loc: The mean, `[..., n]`.
        covariance_matrix: The covariance, which is positive definite.
        precision_matrix: Its inverse.
        scale_tril: Its lower Cholesky factor.
    """

    def __init__(
        self,
        loc: TensorData,
        covariance_matrix: Tensor | None = None,
        precision_matrix: Tensor | None = None,
        scale_tril: Tensor | None = None,
    ) -> None:
        given = [x for x in (covariance_matrix, precision_matrix, scale_tril) if x is not None]
        if len(given) != 1:
            raise InvalidArgument(
                f"MultivariateNormal: needs one of the three matrices, got {len(given)}"
            )
        loc, matrix = floats(loc, *given)
        loc = loc if loc.ndim else loc.reshape([1])
        if matrix.ndim < 2 or differ(*matrix._shape[-2:]):
            raise InvalidArgument(f"MultivariateNormal: needs a square matrix, got {matrix.shape}")
        if precision_matrix is not None:
            matrix = oarlock.linalg.inv(matrix)
        self._unbroadcasted_scale_tril = (
            oarlock.linalg.cholesky(matrix) if scale_tril is None else matrix
        )
        *batch, size = broadcast_shapes(loc._shape, matrix._shape[:-1])
        super().__init__(batch, (size,))
        self.loc, self.dtype = loc.expand(self._extend_shape(())), loc.dtype

    @property
    def scale_tril(self) -> Tensor:
        return self._unbroadcasted_scale_tril.expand([*self.loc._shape, *self.event_shape])

    @property
    def covariance_matrix(self) -> Tensor:
        return oarlock.matmul(self.scale_tril, self.scale_tril, transpose_y=True)

    @property
    def precision_matrix(self) -> Tensor:
        return oarlock.linalg.inv(self.covariance_matrix)

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return self.scale_tril.square().sum(-1).expand(self.loc._shape)

    def rsample(self, shape: Shape = ()) -> Tensor:
        noise = oarlock.randn([*self._extend_shape(shape), 1], self.dtype)
        return self.loc + (self._unbroadcasted_scale_tril @ noise).squeeze(-1)

    def _whitened_square(self, columns: Tensor) -> Tensor:
        return (
            oarlock.linalg.triangular_solve(self._unbroadcasted_scale_tril, columns, upper=False)
            .square()
            .sum([-2, -1])
        )

    def _log_normalizer(self) -> Tensor:
        return (
            _log_diagonal(self.scale_tril).sum(-1) + self.event_shape[0] * math.log(2 * math.pi) / 2
        )

    def log_prob(self, value: Tensor) -> Tensor:
        return -self._whitened_square((value - self.loc).unsqueeze(-1)) / 2 - self._log_normalizer()

    def entropy(self) -> Tensor:
        return (self._log_normalizer() + self.event_shape[0] / 2).expand(self.batch_shape)


@register_kl(MultivariateNormal, MultivariateNormal)
def _multivariate_normals(p: MultivariateNormal, q: MultivariateNormal) -> Tensor:
    return q._whitened_square(p.scale_tril) / 2 - q.log_prob(p.loc) - p.entropy()


class LKJCholesky(Distribution):
    """Cholesky factors of correlation matrices C, weighted by `det(C) ** (concentration - 1)`.

    Args:
        dim: The number of rows of a matrix, at least 2.
        sample_method: "onion" or "cvine". Both give this distribution, which is drawn as "onion".
    """

    def __init__(
        self, dim: int = 2, concentration: TensorData = 1.0, sample_method: str = "onion"
    ) -> None:
        if not isinstance(dim, int):
            raise TypeError(f"LKJCholesky: dim must be an int, got {dim!r}")
        if dim < 2 or sample_method not in ("onion", "cvine"):
            raise InvalidArgument(
                "LKJCholesky: needs a dim of at least 2 and the method 'onion' or 'cvine', "
                f"got {dim!r} and {sample_method!r}"
            )
        (self.concentration,) = floats(concentration)
        self._require(self.concentration > 0, "a concentration above 0", self.concentration)
        self.dim, self.sample_method, self.dtype = dim, sample_method, self.concentration.dtype
        super().__init__(self.concentration._shape, (dim, dim))
        # Row i has i entries before the diagonal, whose squares add up to a Beta(i / 2, rest).
        self._half_rows = oarlock.arange(1, dim, dtype=self.dtype) / 2
        self._rest = self.concentration.unsqueeze(-1) + (dim - 1) / 2 - self._half_rows

    def rsample(self, shape: Shape = ()) -> Tensor:
        squares = Beta(self._half_rows, self._rest).rsample(shape).unsqueeze(-1)
        directions = oarlock.randn([*squares._shape[:-1], self.dim], self.dtype).tril()
        directions = directions / directions.norm(2, -1, keepdim=True)
        identity = oarlock.eye(self.dim, dtype=self.dtype)
        rows = squares.sqrt() * directions + (1 - squares).sqrt() * identity[1:]
        return oarlock.concat([identity[:1].expand([*rows._shape[:-2], 1, self.dim]), rows], -2)

    def log_prob(self, value: Tensor) -> Tensor:
        half, rest = self._half_rows, self._rest
        normalizers = half * math.log(math.pi) + rest.lgamma() - (half + rest).lgamma()
        return (2 * (rest - 1) * _log_diagonal(value)[..., 1:] - normalizers).sum(-1)
