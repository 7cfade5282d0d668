"""What Paddle's ops lack, in terms of ours. See `lowering`."""

from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.windows import Window
from oarlock._convert.writing import rewrites
from oarlock._convert.writing.lowering import as_is
from oarlock._core.dispatch import REGISTRY
from oarlock._core.dtypes import BOOL
from oarlock._core.tensor import Tensor
from oarlock._fused import norms


def _whole_slice(x: Tensor, value: Tensor, *, index: Any) -> Tensor:
    value = ops.broadcast_to(ops.cast(value, x._dtype), shape=ops.get_slice(x, index=index)._shape)
    index = tuple(item for item in index if item is not None)
    value = ops.reshape(value, shape=ops.get_slice(x, index=index)._shape)
    return as_is(ops.set_slice, x, value, index=index)


def _in_two_dimensions(name: str) -> Callable[..., Any]:
    """Paddle has no windows on one axis, so a height of 1 is put in."""

    def lifted(key: str, value: Any) -> Any:
        if key == "window":
            return Window(*((n, *old) for n, old in zip((1, 1, 0, 0), value, strict=True)))
        first = {"size": 1, "scales": value[0] and 1.0} if isinstance(value, tuple) else {}
        return (first[key], *value) if key in first else value

    def rewrite(*xs: Any, **attrs: Any) -> Any:
        if xs[0].ndim != 3:
            return None
        tall = [ops.insert_axes(x, (2,)) if x is not None and x.ndim == 3 else x for x in xs]
        found = REGISTRY[name].call(*tall, **{key: lifted(key, v) for key, v in attrs.items()})
        several = isinstance(found, tuple)
        flat = [
            ops.get_slice(y, index=(*[slice(None)] * 2, 0)) for y in (found if several else [found])
        ]
        return tuple(flat) if several else flat[0]

    return rewrite


def _select(holds: Tensor, x: Tensor, y: Tensor) -> Tensor:
    if x._dtype == BOOL:
        return (holds & x) | (~holds & y)
    return as_is(ops.select, *rewrites.broadcast(holds, x, y))


def _wide_layer_norm(*inputs: Tensor, epsilon: float) -> Any:
    """Paddle's op takes no epsilon above 0.001."""
    return None if epsilon < 1e-3 else norms.layer_norm.op.composite(*inputs, epsilon=epsilon)  # type: ignore[misc]


_WINDOWED = "adaptive_avg_pool adaptive_max_pool avg_pool conv conv_input_grad max_pool resize"

REWRITES: dict[str, Any] = rewrites.REWRITES | {
    **{
        name: rewrites.then(
            _in_two_dimensions(name), rewrites.REWRITES.get(name, lambda *_, **__: None)
        )
        for name in _WINDOWED.split()
    },
    "atan2": lambda y, x: as_is(REGISTRY["atan2"].call, *rewrites.broadcast(y, x)),  # type: ignore[arg-type]
    "layer_norm": _wide_layer_norm,
    "pad_slice": lambda x, *, index, shape: ops.set_slice(
        ops.full(shape=shape, value=0, dtype=x._dtype), x, index=index
    ),
    "select": _select,
    "set_slice": _whole_slice,
}
