"""Random ops. Each is a pure function of a key, so only `draw_key` depends on the random state."""

from typing import Any

import numpy as np

from oarlock._backends.numpy import random
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.random import default_generator
from oarlock._core.rules import Batch
from oarlock._core.sizes import Shape, Spec
from oarlock._core.tensor import Tensor
from oarlock._ops.arithmetic import where
from oarlock._ops.operands import check_shape, ones_like


@op(default_generator.next_key, impure=True, kernel_checks=True, routed=False)
def draw_key() -> Spec:
    return Spec((2,), dtypes.INT64)


def floating_spec(shape: Shape, dtype: np.dtype) -> Spec:
    if not dtypes.is_floating(dtype):
        raise TypeError(f"needs a floating type, got {dtype}")
    return Spec(check_shape(shape), dtype)


@op(random.uniform, batch="drawn")
def uniform(key: Spec, *, shape: Shape, dtype: np.dtype) -> Spec:
    """Uniform in [0, 1)."""
    return floating_spec(shape, dtype)


@op(random.normal, batch="drawn")
def normal(key: Spec, *, shape: Shape, dtype: np.dtype) -> Spec:
    return floating_spec(shape, dtype)


def _batch_dropped(b: Batch, x: Tensor, key: Tensor, **attrs: Any) -> Tensor:
    if b.maps(key):
        return dropout(b.whole(x), b.whole(key)[0], **attrs)
    mask = dropout(ones_like(x), key, **attrs)
    return where(mask == 0, 0, b.whole(x) * mask)


@op(
    random.dropout,
    x=lambda g, key, attrs: dropout(g, key, **attrs),
    kernel_checks=True,
    widens=True,
    linear=True,
    batch=_batch_dropped,
)
def dropout(x: Spec, key: Spec, *, p: float, upscale: bool, training: bool) -> Spec:
    """Zeroes elements with probability `p` in training. The key stands for the mask.

    The mean is kept by scaling up in training if `upscale` is set, or else down in inference.
    """
    return x
