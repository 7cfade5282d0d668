"""Linear maps, embeddings, dropout, distances and changes of shape."""

from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes
from oarlock._core.sizes import positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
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


class Identity(Layer):
    """Returns its input. It takes any arguments, so that it can stand in for any layer."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()

    def forward(self, input: Any) -> Any:
        return input


class Linear(Layer):
    """`x @ weight + bias`, for a weight of shape [in_features, out_features]."""

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: Any = None,
        bias_attr: Any = None,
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
    """`x1 @ weight[k] @ x2 + bias[k]` for each output k."""

    def __init__(
        self,
        in1_features: int,
        in2_features: int,
        out_features: int,
        weight_attr: Any = None,
        bias_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtypes.get_default_dtype())
        self.weight = self.create_parameter([out_features, in1_features, in2_features], weight_attr)
        self.bias = self.create_parameter([1, out_features], bias_attr, is_bias=True)

    def forward(self, x1: Tensor, x2: Tensor) -> Tensor:
        return F.bilinear(x1, x2, self.weight, self.bias)

    def extra_repr(self) -> str:
        out, first, second = self.weight.shape
        return (
            f"in1_features={first}, in2_features={second}, out_features={out}, dtype={self._dtype}"
        )


class _ZeroRow(Initializer):
    def __init__(self, row: int) -> None:
        self._row = row

    def forward(self, param: Tensor, block: Any = None) -> None:
        overwrite(param, ops.set_slice(param, ops.constant(0, param._dtype), index=(self._row,)))


class Embedding(Layer):
    """A table of vectors, looked up by number. See `functional.embedding`."""

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        *,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
        _weight: Tensor | None = None,
        _freeze: bool = False,
        device: Any = None,
        dtype: Any = None,
        weight_attr: Any = None,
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
    """Joins the axes from `start_axis` to `stop_axis` into one."""

    def __init__(self, start_axis: int = 1, stop_axis: int = -1) -> None:
        super().__init__()
        self.start_axis, self.stop_axis = start_axis, stop_axis

    def forward(self, input: Tensor) -> Tensor:
        return flatten(input, self.start_axis, self.stop_axis)


class Unflatten(Configured):
    """Splits `axis` into `shape`."""

    def __init__(self, axis: int, shape: Any, name: str | None = None) -> None:
        super().__init__(name, axis=axis, shape=shape)

    def forward(self, input: Tensor) -> Tensor:
        axis, old = positive_axis(self.axis, input.ndim, "Unflatten"), input._shape
        return ops.reshape(input, shape=(*old[:axis], *integers(self.shape), *old[axis + 1 :]))


class Dropout(Configured):
    """`functional.dropout`, in training mode only."""

    def __init__(
        self,
        p: float = 0.5,
        inplace: bool = False,
        axis: Any = None,
        mode: str = "upscale_in_train",
        name: str | None = None,
    ) -> None:
        super().__init__(name, p=p, axis=axis, mode=mode, inplace=inplace)

    def forward(self, input: Tensor) -> Tensor:
        return F.dropout(input, self.p, self.axis, self.training, self.inplace, self.mode)


class Dropout2D(Configured):
    """Dropout of whole channels of images."""

    def __init__(self, p: float = 0.5, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(name, p=p, data_format=data_format)

    def forward(self, input: Tensor) -> Tensor:
        return F.dropout2d(input, self.p, self.training, self.data_format)


class Dropout3D(Configured):
    """Dropout of whole channels of volumes."""

    def __init__(self, p: float = 0.5, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(name, p=p, data_format=data_format)

    def forward(self, input: Tensor) -> Tensor:
        return F.dropout3d(input, self.p, self.training, self.data_format)


class AlphaDropout(Configured):
    """Dropout for SELU networks."""

    def __init__(self, p: float = 0.5, name: str | None = None) -> None:
        super().__init__(name, p=p)

    def forward(self, input: Tensor) -> Tensor:
        return F.alpha_dropout(input, self.p, self.training)


class FeatureAlphaDropout(Configured):
    """Dropout of whole channels for SELU networks."""

    def __init__(self, p: float = 0.5, name: str | None = None) -> None:
        super().__init__(name, p=p)

    def forward(self, input: Tensor) -> Tensor:
        return F.feature_alpha_dropout(input, self.p, self.training)


class CosineSimilarity(Configured):
    """The cosine of the angle between vectors along `axis`."""

    def __init__(self, axis: int = 1, eps: float = 1e-8) -> None:
        super().__init__(None, _axis=axis, _eps=eps)

    def forward(self, x1: Tensor, x2: Tensor) -> Tensor:
        return F.cosine_similarity(x1, x2, self._axis, self._eps)


class PairwiseDistance(Configured):
    """The p-norm of the difference of two tensors along the last axis."""

    @spellings
    def __init__(
        self, p: float = 2.0, epsilon: float = 1e-6, keepdim: bool = False, name: str | None = None
    ) -> None:
        super().__init__(name, p=p, epsilon=epsilon, keepdim=keepdim)

    def forward(self, x: Tensor, y: Tensor) -> Tensor:
        return F.pairwise_distance(x, y, self.p, self.epsilon, self.keepdim)
