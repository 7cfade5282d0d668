"""Making parameters."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._autograd.writes import share_data
from oarlock._core import dtypes, names, parameter
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph.program import create_persistent, default_main_program, in_static_mode
from oarlock._typing import DTypeLike, ShapeLike
from oarlock.framework.param_attr import ParamAttr, ParamAttrLike
from oarlock.nn.initializer import Constant, XavierUniform
from oarlock.nn.initializer.initializer import global_initializer
from oarlock.nn.initializer.lazy_init import LazyGuard
from oarlock.tensor._arguments import integers

__all__ = ["Parameter"]


class _AnyParameter(type):
    def __instancecheck__(cls, instance: Any) -> bool:
        if cls is Parameter:
            return isinstance(instance, parameter.Parameter)
        return super().__instancecheck__(instance)


class Parameter(parameter.EagerParamBase, metaclass=_AnyParameter):
    """A parameter on the memory of `data`. Every parameter counts as an instance.

    Args:
        data: A tensor. None makes an empty parameter.
        requires_grad: Whether it is trained.
    """

    def __init__(self, data: Tensor | None = None, requires_grad: bool = True) -> None:
        if not isinstance(data, Tensor | None):
            raise TypeError(f"Parameter: needs a tensor, got {type(data).__name__}")
        super().__init__([0], dtypes.default_float(), trainable=requires_grad)
        if data is not None:
            share_data(self, data)


def _default_initializer(dtype: np.dtype, is_bias: bool) -> Any:
    if is_bias or dtype == np.int8:  # quantized weights, which a checkpoint fills
        return Constant(0.0)
    if not dtypes.is_floating(dtype):
        raise TypeError(f"create_parameter: a parameter of {dtype} needs an initializer")
    return XavierUniform()


def _declared(name: str, shape: tuple[int, ...], dtype: np.dtype) -> Tensor | None:
    """In a Program, layers that give one name share one parameter."""
    for x in default_main_program().all_parameters():
        if x.name == name:
            if (x._shape, x._dtype) != (shape, dtype):
                raise InvalidArgument(
                    f"create_parameter: {name} exists as {x._dtype}{list(x._shape)}, "
                    f"got {dtype}{list(shape)}"
                )
            return x
    return None


class LayerHelper:
    """Makes the parameters of the layer `name`."""

    get_default_dtype = staticmethod(dtypes.get_default_dtype)

    def __init__(self, name: str) -> None:
        self.name = name

    def create_parameter(
        self,
        attr: Any,
        shape: Any,
        dtype: Any = None,
        is_bias: bool = False,
        default_initializer: Any = None,
    ) -> Any:
        attr = ParamAttr._to_attr(attr)
        if attr is False:
            return None
        shape, dtype = integers(shape), dtypes.to_numpy(dtype)
        if any(size < 0 for size in shape):
            raise InvalidArgument(
                f"create_parameter: sizes must not be negative, got {list(shape)}"
            )
        if attr.name and in_static_mode() and (x := _declared(attr.name, shape, dtype)) is not None:
            return x
        initializer = (
            attr.initializer
            or global_initializer(is_bias)
            or default_initializer
            or _default_initializer(dtype, is_bias)
        )
        name = attr.name or names.generate(f"{self.name}.{'b' if is_bias else 'w'}")
        if hasattr(attr, "reparametrized"):  # static.WeightNormParamAttr
            return attr.reparametrized(name, shape, dtype, initializer)
        options = {
            "name": name,
            "trainable": attr.trainable,
            "optimize_attr": {"learning_rate": attr.learning_rate},
            "regularizer": attr.regularizer,
            "do_model_average": attr.do_model_average,
            "need_clip": attr.need_clip,
        }
        if LazyGuard.depth and not in_static_mode():
            lazy = parameter.EagerParamBase(shape, dtype, **options)
            lazy._deferred_initializer = initializer
            return lazy
        return create_persistent(name, shape, dtype, initializer, options)


def create_parameter(
    shape: ShapeLike,
    dtype: DTypeLike | None,
    name: str | None = None,
    attr: ParamAttrLike | None = None,
    is_bias: bool = False,
    default_initializer: Callable[..., Any] | None = None,
) -> Tensor:
    """A parameter that belongs to no layer yet.

    Args:
        shape: Its sizes.
        dtype: Its type. None means the default float type.
        name: Its name, if there is no `attr`. Otherwise the stem of its generated name.
        attr: A `ParamAttr`, or an initializer, a regularizer or a name that stands for one. False
            makes no parameter.
        is_bias: Whether it starts at zero, and not as `XavierUniform` fills it, when no initializer
            is given.
        default_initializer: Fills it, unless `attr` or `set_global_initializer` gives an
            initializer.

    Returns:
        A tensor of that shape, which needs a gradient unless `attr` says otherwise.

    Example:
        >>> ones = paddle.nn.initializer.Constant(1.0)
        >>> scale = paddle.create_parameter([2], "float32", default_initializer=ones)
        >>> scale.tolist(), scale.stop_gradient
        ([1.0, 1.0], False)
    """
    helper = LayerHelper(name or names.generate("create_parameter"))
    attr = ParamAttr(name=name) if attr is None else attr
    return helper.create_parameter(attr, shape, dtype, is_bias, default_initializer)
