"""Linear maps, embeddings, dropout, distances and changes of shape.

Shared arguments:
    out_features: The size of the result's last axis.
"""

from __future__ import annotations

from typing import Any, TypeVar

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes
from oarlock._core.sizes import positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import DTypeLike, IntLike, IntsLike, NumberLike, PlaceLike, ShapeLike
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.nn.functional import common as F
from oarlock.nn.functional._shared import check_shape
from oarlock.nn.initializer import Initializer
from oarlock.nn.layer._settings import Configured
from oarlock.nn.layer.layers import Layer
from oarlock.nn.layer.parameters import Parameter
from oarlock.tensor import flatten
from oarlock.tensor._arguments import integers
from oarlock.tensor._spellings import spellings

__all__ = [
    "AlphaDropout",
    "Bilinear",
    "CosineSimilarity",
    "Dropout",
    "Dropout2D",
    "Dropout3D",
    "Embedding",
    "FeatureAlphaDropout",
    "Flatten",
    "Identity",
    "Linear",
    "PairwiseDistance",
    "Unflatten",
]

T = TypeVar("T")


class Identity(Layer):
    """Returns its input. It takes any arguments, so that it can stand in for any layer.

    Shapes:
        Anything gives itself.

    Example:
        >>> x = paddle.ones([2])
        >>> paddle.nn.Identity(64, unused=True)(x) is x
        True
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()

    def forward(self, input: T) -> T:
        return input


class Linear(Layer):
    """`x @ weight + bias`. The weight starts as `XavierUniform` fills it.

    Args:
        in_features: The size of the input's last axis.

    Shapes:
        `[..., in_features]` gives `[..., out_features]`. The weight is
        `[in_features, out_features]`, the transpose of PyTorch's, and the bias `[out_features]`.

    Example:
        >>> linear = paddle.nn.Linear(4, 2)
        >>> linear(paddle.ones([8, 5, 4])).shape, linear.weight.shape
        (paddle.Size([8, 5, 2]), paddle.Size([4, 2]))
    """

    def __init__(
        self,
        in_features: IntLike,
        out_features: IntLike,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtypes.get_default_dtype())
        self._weight_attr, self._bias_attr, self.name = weight_attr, bias_attr, name
        self.weight = self.create_parameter([in_features, out_features], weight_attr)
        self.bias = self.create_parameter([out_features], bias_attr, is_bias=True)

    def forward(self, input: Tensor) -> Tensor:
        return F.linear(input, self.weight, self.bias)

    def extra_repr(self) -> str:
        inputs, outputs = self.weight.shape
        name = f", name={self.name}" if self.name else ""
        return f"in_features={inputs}, out_features={outputs}, dtype={self._dtype}{name}"


class Bilinear(Layer):
    """`x1 @ weight[k] @ x2 + bias[k]` for each output `k`.

    Args:
        in1_features: The size of the last axis of `x1`.
        in2_features: The size of the last axis of `x2`.
    """

    def __init__(
        self,
        in1_features: IntLike,
        in2_features: IntLike,
        out_features: IntLike,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtypes.get_default_dtype())
        self.weight = self.create_parameter([out_features, in1_features, in2_features], weight_attr)
        self.bias = self.create_parameter([1, out_features], bias_attr, is_bias=True)

    def forward(self, x1: Tensor, x2: Tensor) -> Tensor:
        """`[N, out_features]`, for `x1` of `[N, in1_features]` and `x2` of `[N, in2_features]`."""
        return F.bilinear(x1, x2, self.weight, self.bias)

    def extra_repr(self) -> str:
        out, first, second = self.weight.shape
        return (
            f"in1_features={first}, in2_features={second}, out_features={out}, dtype={self._dtype}"
        )


class _ZeroRow(Initializer):
    def __init__(self, row: int) -> None:
        self._row = row

    def forward(self, param: Tensor, block: object = None) -> None:
        overwrite(param, ops.set_slice(param, ops.constant(0, param._dtype), index=(self._row,)))


class Embedding(Layer):
    """A table of vectors, looked up by number. See `paddle.nn.functional.embedding`.

    Args:
        num_embeddings: The number of rows.
        embedding_dim: The length of a row.
        _weight: A tensor to use as the table, in place of a new one.
        _freeze: Whether the table gets no gradient.
        dtype: The type of the table. None means the default float type.

    Shapes:
        Integers of any shape `[...]` give `[..., embedding_dim]`. The weight is
        `[num_embeddings, embedding_dim]`.

    Example:
        >>> table = paddle.nn.Embedding(10, 3, padding_idx=0)
        >>> vectors = table(paddle.to_tensor([[7, 0]]))
        >>> vectors.shape, vectors[0, 1].tolist()
        (paddle.Size([1, 2, 3]), [0.0, 0.0, 0.0])
    """

    def __init__(
        self,
        num_embeddings: IntLike,
        embedding_dim: IntLike,
        padding_idx: IntLike | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        *,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
        _weight: Tensor | None = None,
        _freeze: bool = False,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
        weight_attr: ParamAttrLike | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtypes.to_numpy(dtype).name)
        shape = integers([num_embeddings, embedding_dim])
        if min(shape) <= 0:
            raise InvalidArgument(f"Embedding: sizes must be positive, got {list(shape)}")
        self._num_embeddings, self._embedding_dim = shape
        self._padding_idx, self._max_norm, self._norm_type = padding_idx, max_norm, norm_type
        self._sparse, self._scale_grad_by_freq = sparse, scale_grad_by_freq
        padding = F.padding_row(padding_idx, shape[0])
        if _weight is None:
            self.weight = self.create_parameter(shape, weight_attr, dtype, device=device)
            if padding is not None:
                _ZeroRow(padding)(self.weight)
        else:
            check_shape("Embedding", "_weight", _weight, shape)
            self.weight = _weight if isinstance(_weight, Parameter) else Parameter(_weight)
        if _freeze:
            self.weight.stop_gradient = True

    def forward(self, x: Tensor) -> Tensor:
        return F.embedding(
            x,
            self.weight,
            self._padding_idx,
            self._max_norm,
            self._norm_type,
            self._sparse,
            self._scale_grad_by_freq,
        )

    def extra_repr(self) -> str:
        padding = "" if self._padding_idx is None else f"padding_idx={self._padding_idx}, "
        return (
            f"{self._num_embeddings}, {self._embedding_dim}, {padding}sparse={self._sparse}, "
            f"scale_grad_by_freq={self._scale_grad_by_freq}"
        )


class Flatten(Layer):
    """Joins a run of axes into one: by default, all but the batch.

    Args:
        start_axis: The first axis of the run.
        stop_axis: The last axis of the run. A negative one counts from the end.

    Shapes:
        By default, `[N, C, H, W]` gives `[N, C * H * W]`.

    Example:
        >>> paddle.nn.Flatten()(paddle.ones([8, 3, 4, 4])).shape
        paddle.Size([8, 48])
    """

    def __init__(self, start_axis: int = 1, stop_axis: int = -1) -> None:
        super().__init__()
        self.start_axis, self.stop_axis = start_axis, stop_axis

    def forward(self, input: Tensor) -> Tensor:
        return flatten(input, self.start_axis, self.stop_axis)


class Unflatten(Configured):
    """Splits `axis` into the sizes `shape`, of which one may be -1 for what remains."""

    def __init__(self, axis: int, shape: ShapeLike, name: str | None = None) -> None:
        super().__init__(name, axis=axis, shape=shape)

    def forward(self, input: Tensor) -> Tensor:
        axis, old = positive_axis(self.axis, input.ndim, "Unflatten"), input._shape
        return ops.reshape(input, shape=(*old[:axis], *integers(self.shape), *old[axis + 1 :]))


class Dropout(Configured):
    """Zeroes elements at random, in training mode only. See `paddle.nn.functional.dropout`.

    Shapes:
        Any shape gives the same.

    Example:
        >>> dropout, x = paddle.nn.Dropout(0.75), paddle.ones([1000])
        >>> dropout(x).max().item(), dropout.eval()(x).max().item()
        (4.0, 1.0)
    """

    def __init__(
        self,
        p: NumberLike = 0.5,
        inplace: bool = False,
        axis: IntsLike | None = None,
        mode: str = "upscale_in_train",
        name: str | None = None,
    ) -> None:
        super().__init__(name, p=p, axis=axis, mode=mode, inplace=inplace)

    def forward(self, input: Tensor) -> Tensor:
        return F.dropout(input, self.p, self.axis, self.training, self.inplace, self.mode)


class Dropout2D(Configured):
    """In training mode, zeroes whole channels of images. See `paddle.nn.functional.dropout2d`.

    Shapes:
        `[N, C, H, W]` gives the same.

    Example:
        >>> y = paddle.nn.Dropout2D(0.5)(paddle.ones([1, 100, 2, 2]))
        >>> sorted(set(y.sum(axis=[0, 2, 3]).tolist()))  # all of a channel, or none
        [0.0, 8.0]
    """

    def __init__(self, p: float = 0.5, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(name, p=p, data_format=data_format)

    def forward(self, input: Tensor) -> Tensor:
        return F.dropout2d(input, self.p, self.training, self.data_format)


class Dropout3D(Configured):
    """In training mode, zeroes whole channels of volumes. See `paddle.nn.functional.dropout3d`."""

    def __init__(self, p: float = 0.5, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(name, p=p, data_format=data_format)

    def forward(self, input: Tensor) -> Tensor:
        return F.dropout3d(input, self.p, self.training, self.data_format)


class AlphaDropout(Configured):
    """Dropout for SELU networks. See `paddle.nn.functional.alpha_dropout`."""

    def __init__(self, p: float = 0.5, name: str | None = None) -> None:
        super().__init__(name, p=p)

    def forward(self, input: Tensor) -> Tensor:
        return F.alpha_dropout(input, self.p, self.training)


class FeatureAlphaDropout(Configured):
    """Dropout of whole channels for SELU networks, each with probability `p`."""

    def __init__(self, p: float = 0.5, name: str | None = None) -> None:
        super().__init__(name, p=p)

    def forward(self, input: Tensor) -> Tensor:
        return F.feature_alpha_dropout(input, self.p, self.training)


class CosineSimilarity(Configured):
    """The cosine of the angle between vectors. See `paddle.nn.functional.cosine_similarity`."""

    @spellings
    def __init__(self, axis: int = 1, eps: float = 1e-8) -> None:
        super().__init__(None, _axis=axis, _eps=eps)

    def forward(self, x1: Tensor, x2: Tensor) -> Tensor:
        """The cosine for each pair of vectors of `x1` and `x2`, which broadcast."""
        return F.cosine_similarity(x1, x2, self._axis, self._eps)


class PairwiseDistance(Configured):
    """The norm of `x - y` along the last axis. See `paddle.nn.functional.pairwise_distance`."""

    @spellings
    def __init__(
        self, p: float = 2.0, epsilon: float = 1e-6, keepdim: bool = False, name: str | None = None
    ) -> None:
        super().__init__(name, p=p, epsilon=epsilon, keepdim=keepdim)

    def forward(self, x: Tensor, y: Tensor) -> Tensor:
        return F.pairwise_distance(x, y, self.p, self.epsilon, self.keepdim)
