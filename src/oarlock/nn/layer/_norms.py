"""What the normalisation layers share."""

from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import IntLike
from oarlock.framework.param_attr import ParamAttr
from oarlock.nn.initializer import Constant
from oarlock.nn.layer.layers import Layer


def scale_and_shift(
    layer: Layer, length: IntLike, weight_attr: Any, bias_attr: Any, dtype: Any = None
) -> tuple[Any, Any]:
    """Ones and zeros to learn; None for an attr that is False."""
    return (
        layer.create_parameter([length], weight_attr, dtype, default_initializer=Constant(1.0)),
        layer.create_parameter([length], bias_attr, dtype, is_bias=True),
    )


def untrained(
    layer: Layer, length: IntLike, initializer: Any, dtype: Any, name: str | None = None
) -> Any:
    """State that Paddle lists among the parameters, though no gradient moves it."""
    attr = ParamAttr(name=name, initializer=initializer, trainable=False)
    return layer.create_parameter([length], attr, dtype)


def check_rank(layer: Layer, x: Tensor, ranks: tuple[int, ...]) -> None:
    if ranks and isinstance(x, Tensor) and len(x._shape) not in ranks:
        wanted = " or ".join(f"{rank}-D" for rank in ranks)
        raise InvalidArgument(
            f"{type(layer).__name__}: needs a {wanted} input, got shape {list(x._shape)}"
        )
