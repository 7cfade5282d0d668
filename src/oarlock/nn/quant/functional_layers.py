"""Functions as layers, so that a quantizer, which walks the layers of a model, finds them.

Shared arguments:
    name_scope: What the layer's generated name begins with; by default the name of its class.
    dtype: Not used, since these layers have no parameters.
"""

from __future__ import annotations

from collections.abc import Sequence

from oarlock import tensor as T
from oarlock._core.tensor import Tensor
from oarlock._typing import IntLike, ShapeLike
from oarlock.nn.layer.layers import Layer


class FloatFunctionalLayer(Layer):
    """A layer that calls the function of its name."""


class add(FloatFunctionalLayer):
    """`paddle.add`."""

    def forward(self, x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
        return T.add(x, y)


class subtract(FloatFunctionalLayer):
    """`paddle.subtract`."""

    def forward(self, x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
        return T.subtract(x, y)


class multiply(FloatFunctionalLayer):
    """`paddle.multiply`."""

    def forward(self, x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
        return T.multiply(x, y)


class divide(FloatFunctionalLayer):
    """`paddle.divide`."""

    def forward(self, x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
        return T.divide(x, y)


class reshape(FloatFunctionalLayer):
    """`paddle.reshape`."""

    def forward(self, x: Tensor, shape: ShapeLike, name: str | None = None) -> Tensor:
        """`x` in `shape`, where one size may be -1, and 0 keeps that of its axis."""
        return T.reshape(x, shape)


class transpose(FloatFunctionalLayer):
    """`paddle.transpose`."""

    def forward(self, x: Tensor, perm: Sequence[int], name: str | None = None) -> Tensor:
        """`x` with its axes in the order `perm`."""
        return T.transpose(x, perm)


class concat(FloatFunctionalLayer):
    """`paddle.concat`."""

    def forward(self, x: Sequence[Tensor], axis: IntLike = 0, name: str | None = None) -> Tensor:
        """The tensors of `x`, joined along `axis`."""
        return T.concat(x, axis)


class flatten(FloatFunctionalLayer):
    """`paddle.flatten`."""

    def forward(
        self, x: Tensor, start_axis: int = 0, stop_axis: int = -1, name: str | None = None
    ) -> Tensor:
        """`x` with the axes from `start_axis` to `stop_axis`, both included, as one."""
        return T.flatten(x, start_axis, stop_axis)


class matmul(FloatFunctionalLayer):
    """`paddle.matmul`."""

    def forward(
        self,
        x: Tensor,
        y: Tensor,
        transpose_x: bool = False,
        transpose_y: bool = False,
        name: str | None = None,
    ) -> Tensor:
        """The matrix product of `x` and `y`."""
        return T.matmul(x, y, transpose_x, transpose_y)
