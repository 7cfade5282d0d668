"""Variables that last from run to run, besides plain parameters."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes, names
from oarlock._core.sizes import Shape, positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._graph.program import create_persistent, in_static_mode
from oarlock._typing import DTypeLike, ShapeLike, TensorData
from oarlock.framework.param_attr import ParamAttr
from oarlock.regularizer import WeightDecayRegularizer
from oarlock.tensor._arguments import integers


def create_global_var(
    shape: ShapeLike,
    value: float,
    dtype: DTypeLike,
    persistable: bool = False,
    force_cpu: bool = False,
    name: str | None = None,
) -> Tensor:
    """A variable of the scope that the startup Program fills with `value`.

    Args:
        shape, dtype: The variable's own, which never changes.
        persistable: Whether `static.save` and the Program's `state_dict` include it.
        force_cpu: Has no effect: a Program runs on one device.
        name: Its name in the scope; by default a new one.
    """
    sizes, dtype = integers(shape), dtypes.to_numpy(dtype)

    def fill(x: Tensor) -> None:
        overwrite(x, ops.full(shape=sizes, value=value, dtype=dtype))

    x = create_persistent(name or names.generate("global_var"), sizes, dtype, fill)
    x.persistable = persistable
    return x


class WeightNormParamAttr(ParamAttr):
    """A `ParamAttr` that makes a Program's weight from two parameters, as `g * v / norm(v)`.

    Args:
        dim: The axis along which each slice has a length `g` of its own. None gives one for all.
        name: The weight's name, to which the two parameters add `_g` and `_v`.
        initializer: Fills the direction `v`. The lengths start as its own.
        learning_rate: A factor on the optimizer's rate.
        regularizer: Takes the place of the optimizer's weight decay.
        trainable: Whether the two get gradients.
        do_model_average: Whether `ModelAverage` averages them.
        need_clip: Whether the optimizer's clipping applies to their gradients.
    """

    def __init__(
        self,
        dim: int | None = None,
        name: str | None = None,
        initializer: Callable[..., Any] | None = None,
        learning_rate: float = 1.0,
        regularizer: WeightDecayRegularizer | None = None,
        trainable: bool = True,
        do_model_average: bool = False,
        need_clip: bool = True,
    ) -> None:
        super().__init__(
            name, initializer, learning_rate, regularizer, trainable, do_model_average, need_clip
        )
        self.dim = dim

    def reparametrized(
        self, name: str, shape: Shape, dtype: np.dtype, initializer: Callable[..., Any]
    ) -> Tensor:
        """The weight `name` of `shape` and `dtype`, which starts as `initializer` would make it."""
        if not in_static_mode():
            raise Unsupported("WeightNormParamAttr: needs static mode; use nn.utils.weight_norm")
        kept = None if self.dim is None else positive_axis(self.dim, len(shape), "weight norm")
        axes = tuple(axis for axis in range(len(shape)) if axis != kept)
        options = {
            "trainable": self.trainable,
            "optimize_attr": {"learning_rate": self.learning_rate},
            "regularizer": self.regularizer,
            "do_model_average": self.do_model_average,
            "need_clip": self.need_clip,
        }

        def length() -> Tensor:
            return ops.sqrt(ops.sum_(v * v, axes=axes, keepdim=True))

        v = create_persistent(f"{name}_v", shape, dtype, initializer, options)
        sizes = tuple(size if axis == kept else 1 for axis, size in enumerate(shape))
        g = create_persistent(f"{name}_g", sizes, dtype, lambda g: overwrite(g, length()), options)
        return v * (g / length())


def setitem(x: Tensor, index: object, value: TensorData) -> Tensor:
    """`x[index] = value`, and then `x`."""
    x[index] = value
    return x
