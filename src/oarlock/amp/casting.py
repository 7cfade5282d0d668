"""Running products in half precision, and what is sensitive in float32.

Shared arguments:
    dtype: The half precision, "float16" or "bfloat16".
    device_type: Has no effect: one setting holds for all devices.
    device: A place, or a name such as "gpu:0". None means the current device.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from oarlock import nn
from oarlock._backends import places
from oarlock._core import dtypes, trees
from oarlock._core.context import changed, transforms
from oarlock._core.dispatch import Op
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._typing import DTypeLike
from oarlock.nn.layer.layers import Layer, _cast_in_place
from oarlock.optimizer.optimizer import OptimizerLike

_NORMS = (
    nn.BatchNorm,
    nn.BatchNorm1D,
    nn.BatchNorm2D,
    nn.BatchNorm3D,
    nn.LayerNorm,
    nn.InstanceNorm1D,
    nn.InstanceNorm2D,
    nn.InstanceNorm3D,
    nn.SyncBatchNorm,
)
_OUR_NAMES = {
    "matmul_v2": "matmul",
    "conv2d": "conv",
    "reduce_sum": "sum",
    "elementwise_add": "add",
    "elementwise_sub": "subtract",
    "elementwise_mul": "multiply",
    "elementwise_div": "divide",
    "elementwise_pow": "power",
    "pow": "power",
}


def has_half_precision() -> bool:
    return places.current_place().is_gpu_place()


def _casts_to(dtype: str) -> bool:
    return has_half_precision() or (dtype == "bfloat16" and dtypes.cpu_casts.on)


@dataclass(frozen=True)
class _Casting:
    """The transform of `auto_cast`. The two lists name ops, and come before an op's own trait."""

    dtype: str
    enabled: bool
    white: frozenset[str]
    black: frozenset[str]
    lifts = False

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        kind = "half" if op.name in self.white else "full" if op.name in self.black else op.amp
        if self.enabled and kind:
            dtype = dtypes.to_numpy(self.dtype) if kind == "half" else dtypes.FLOAT32
            inputs = tuple(_cast(x, dtype) for x in inputs)
        return op.call(*inputs, **attrs)


def _cast(x: Any, dtype: np.dtype) -> Any:
    castable = isinstance(x, Tensor) and dtypes.is_floating(x._dtype) and x._dtype.itemsize <= 4
    return x.astype(dtype) if castable and x._dtype != dtype else x


def _casting() -> _Casting | None:
    return next((x for x in transforms() if isinstance(x, _Casting)), None)


def _checked(caller: str, level: str, dtype: Any) -> tuple[str, str]:
    level, dtype = level.upper(), dtypes.to_numpy(dtype).name
    if level not in ("O0", "OD", "O1", "O2"):
        raise InvalidArgument(f"{caller}: level must be O0, OD, O1 or O2, got {level!r}")
    if dtype not in ("float16", "bfloat16"):
        raise InvalidArgument(f"{caller}: dtype must be float16 or bfloat16, got {dtype}")
    return level, dtype


def op_names(names: Iterable[str] | None) -> frozenset[str]:
    return frozenset(_OUR_NAMES.get(name, name) for name in names or ())


@contextlib.contextmanager
def auto_cast(
    enable: bool = True,
    custom_white_list: Iterable[str] | None = None,
    custom_black_list: Iterable[str] | None = None,
    level: str = "O1",
    dtype: DTypeLike = "float16",
    use_promote: bool = True,
) -> Iterator[None]:
    """A block in which products run in half precision, and sensitive ops in float32.

    On a CPU it needs `dtype="bfloat16"` and `FLAGS_use_cpu_bfloat16`, and otherwise casts nothing.
    Of nested blocks, the innermost decides.

    Args:
        enable: Whether to cast. False turns an outer block off.
        custom_white_list: The names of further ops to run in `dtype`, such as "elementwise_add".
        custom_black_list: The names of further ops to run in float32.
        level: "O0" casts nothing. "OD", "O1" and "O2" cast the same ops; "O2" is for a model whose
            parameters `decorate` has cast.
        use_promote: Must be True: an op on neither list takes the widest dtype of its inputs.

    Returns:
        A context manager, which also serves as a decorator.

    Example:
        >>> x = paddle.ones([2, 2])
        >>> with paddle.amp.auto_cast(custom_black_list=["matmul"]):
        ...     (x @ x).dtype
        paddle.float32
    """
    level, dtype = _checked("auto_cast", level, dtype)
    white, black = op_names(custom_white_list), op_names(custom_black_list)
    if white & black:
        raise InvalidArgument(f"auto_cast: an op can be on one list, got {sorted(white & black)}")
    enabled = enable and level != "O0" and _casts_to(dtype)
    if not enabled and _casting() is None:
        yield
        return
    if enabled and not use_promote:
        raise Unsupported("auto_cast: use_promote must be True, got False")
    others = [x for x in transforms() if not isinstance(x, _Casting)]  # the innermost block decides
    with changed(transforms=(*others, _Casting(dtype, enabled, white, black))):
        yield


def autocast(
    device_type: str | None,
    dtype: DTypeLike | None = "float16",
    enabled: bool = True,
    cache_enabled: bool = True,
) -> contextlib.AbstractContextManager[None]:
    """`auto_cast` in PyTorch's spelling.

    Args:
        enabled: Whether to cast.
        cache_enabled: Has no effect. In PyTorch it only tunes speed.
    """
    return auto_cast(enabled, dtype=dtype or "float16")


def decorate(
    models: Layer | Sequence[Layer],
    optimizers: OptimizerLike | Sequence[OptimizerLike] | None = None,
    level: str = "O1",
    dtype: DTypeLike = "float16",
    master_weight: bool | None = None,
    save_dtype: str | None = None,
    master_grad: bool = False,
    excluded_layers: Layer | type[Layer] | Sequence[Layer | type[Layer]] | None = None,
) -> Any:
    """Cast the parameters of models to half precision in place, for `auto_cast` at level "O2".

    Those of batch, layer and instance norms stay as they are. At any other level, and on a device
    where `auto_cast` casts nothing, nothing changes.

    Args:
        models: A layer, or a list of them.
        optimizers: Their optimizer, or a list of them.
        level: "O2" casts. "O0", "OD" and "O1" do not.
        master_weight: Whether the optimizers keep float32 copies to update. None means that they
            do.
        save_dtype: The name of the dtype that floats have in a state dict. None keeps their own.
        master_grad: Whether gradients add up in float32.
        excluded_layers: Layers, or classes of layer, that are not cast either.

    Returns:
        `models`, or the pair of `models` and `optimizers` if those were given.

    Example:
        >>> model = paddle.nn.Linear(4, 2)
        >>> adam = paddle.optimizer.Adam(parameters=model.parameters())
        >>> model, adam = paddle.amp.decorate(model, adam, level="O2")
        >>> model.weight.dtype  # on a GPU, float16
        paddle.float32
    """
    level, dtype = _checked("decorate", level, dtype)
    if save_dtype not in (None, "float16", "bfloat16", "float32", "float64"):
        raise InvalidArgument(f"decorate: save_dtype must be a float's name, got {save_dtype!r}")
    if level == "O2" and _casts_to(dtype):
        for model in trees.as_list(models):
            _cast_layers(model, dtype, trees.as_list(excluded_layers or []))
            if master_grad:
                _widen_gradients(model)
            if save_dtype is not None:
                model.register_state_dict_hook(functools.partial(_saved_as, save_dtype))
        for optimizer in trees.as_list(optimizers or []):
            optimizer._multi_precision = master_weight is not False
    return models if optimizers is None else (models, optimizers)


def _widen_gradients(model: Any) -> None:
    for x in model.parameters():
        if x._node is not None and x._dtype.itemsize < 4:
            x._node.tapped().dtype = dtypes.FLOAT32


def _saved_as(dtype: str, state: dict[str, Tensor]) -> None:
    for key, x in state.items():
        if dtypes.is_floating(x._dtype):
            state[key] = x.detach().astype(dtype)
            state[key].name = x.name


def _cast_layers(model: Any, dtype: str, excluded: list[Any]) -> None:
    """`excluded` holds layers and classes of layer."""
    kept = [x for x in excluded if not isinstance(x, type)]
    kinds = (*_NORMS, *(x for x in excluded if isinstance(x, type)))
    for layer in model.sublayers(include_self=True):
        if isinstance(layer, kinds):
            kept.append(layer)
    spared = {id(x) for layer in kept for x in layer.parameters()}
    for x in model.parameters():
        if id(x) not in spared and dtypes.is_floating(x._dtype):
            _cast_in_place(x, dtypes.to_numpy(dtype))


def is_autocast_enabled(device_type: str | None = None) -> bool:
    """Whether ops are being cast now."""
    return (mode := _casting()) is not None and mode.enabled


def get_autocast_dtype(device_type: str | None = None) -> str:
    """The dtype that products are cast to."""
    return "float16" if (mode := _casting()) is None else mode.dtype


get_autocast_cpu_dtype = get_autocast_gpu_dtype = get_autocast_dtype


def is_float16_supported(device: places.Place | str | None = None) -> bool:
    """Whether `auto_cast` casts to float16 on the device, as it does on a GPU."""
    place = places.current_place() if device is None else device
    if isinstance(place, places.Place):
        return place.is_gpu_place()
    return str(place).startswith(("gpu", "cuda"))


def is_bfloat16_supported(device: places.Place | str | None = None) -> bool:
    """Whether `auto_cast` casts to bfloat16: on a GPU, or with `FLAGS_use_cpu_bfloat16`."""
    return is_float16_supported(device) or dtypes.cpu_casts.on
