"""Variables that last from run to run, besides plain parameters."""

from collections.abc import Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes, names
from oarlock._core.sizes import Shape, positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._graph.program import create_persistent, in_static_mode
from oarlock.framework.param_attr import ParamAttr
from oarlock.tensor._arguments import integers


def create_global_var(
    shape: Sequence[int],
    value: float,
    dtype: Any,
    persistable: bool = False,
    force_cpu: bool = False,
    name: str | None = None,
) -> Tensor:
    """A variable of the scope that the startup Program fills with `value`."""
    sizes, dtype = integers(shape), dtypes.to_numpy(dtype)

    def fill(x: Tensor) -> None:
        overwrite(x, ops.full(shape=sizes, value=value, dtype=dtype))

    x = create_persistent(name or names.generate("global_var"), sizes, dtype, fill)
    x.persistable = persistable
    return x


class WeightNormParamAttr(ParamAttr):
    """Makes a Program's weight from a direction `_v`, and a length `_g` per index of `dim`."""

    def __init__(
        self,
        dim: int | None = None,
        name: str | None = None,
        initializer: Any = None,
        learning_rate: float = 1.0,
        regularizer: Any = None,
        trainable: bool = True,
        do_model_average: bool = False,
        need_clip: bool = True,
    ) -> None:
        super().__init__(
            name, initializer, learning_rate, regularizer, trainable, do_model_average, need_clip
        )
        self.dim = dim

    def reparametrized(self, name: str, shape: Shape, dtype: Any, initializer: Any) -> Tensor:
        """The weight, which starts as `initializer` would have made it."""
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


def setitem(x: Tensor, index: Any, value: Any) -> Tensor:
    """`x[index] = value`, and then `x`."""
    x[index] = value
    return x
