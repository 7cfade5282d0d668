"""Weights that a hook computes from other parameters before each call of their layer.

Shared arguments:
    layer: The layer, which is changed in place.
    name: The attribute of the weight.
"""

from __future__ import annotations

from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.reruns import advance
from oarlock._autograd.writes import overwrite
from oarlock._core.context import recording
from oarlock._core.sizes import Shape, positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph.program import create_persistent
from oarlock.framework.param_attr import ParamAttr
from oarlock.nn.functional.norm import normalize
from oarlock.nn.initializer import Initializer
from oarlock.nn.layer.common import Linear
from oarlock.nn.layer.layers import L, Layer

__all__ = ["remove_weight_norm", "spectral_norm", "weight_norm"]


class _Computed(Initializer):
    """Runs where parameters are initialised, which for a Program is the startup Program."""

    def __init__(self, compute: Any) -> None:
        self._compute = compute

    def forward(self, param: Tensor, block: object = None) -> None:
        overwrite(param, self._compute())


def _add_parameter(layer: Layer, name: str, shape: Shape, like: Tensor, compute: Any) -> None:
    attr = ParamAttr(initializer=_Computed(compute), trainable=not like.stop_gradient)
    layer.add_parameter(name, layer.create_parameter(shape, attr, like._dtype))


class _Hook:
    def __init__(self, name: str, dim: int | None) -> None:
        self.name, self.dim = name, dim

    def weight(self, layer: Layer) -> Tensor:
        raise NotImplementedError

    def __call__(self, layer: Layer, inputs: Any) -> None:
        vars(layer)[self.name] = self.weight(layer)


def _parameter(layer: Layer, name: str, caller: str) -> Tensor:
    if any(isinstance(h, _Hook) and h.name == name for h in layer._forward_pre_hooks.values()):
        raise RuntimeError(f"{caller}: {name!r} is normalised already")
    if layer._parameters.get(name) is None:
        raise InvalidArgument(f"{caller}: {type(layer).__name__} has no parameter {name!r}")
    return layer._parameters[name]


class WeightNorm(_Hook):
    def norm(self, v: Tensor) -> Tensor:
        axes = tuple(axis for axis in range(v.ndim) if axis != self.dim)
        return ops.sqrt(ops.sum_(v * v, axes=axes) + 1e-12)

    def weight(self, layer: Layer) -> Tensor:
        v, g = getattr(layer, f"{self.name}_v"), getattr(layer, f"{self.name}_g")
        trailing = 0 if self.dim is None else v.ndim - self.dim - 1
        return v * ops.reshape(g / self.norm(v), shape=(*g._shape, *[1] * trailing))


def weight_norm(layer: L, name: str = "weight", dim: int | None = 0) -> L:
    """Make a weight the product of a direction `<name>_v` and a length `<name>_g`.

    Args:
        dim: The axis that has a length for each index. None or -1 means one for the whole.
    """
    w = _parameter(layer, name, "weight_norm")
    hook = WeightNorm(
        name, None if dim in (None, -1) else positive_axis(dim, w.ndim, "weight_norm")
    )
    del layer._parameters[name]
    _add_parameter(layer, f"{name}_v", w._shape, w, lambda: w)
    lengths = () if hook.dim is None else (w._shape[hook.dim],)
    _add_parameter(layer, f"{name}_g", lengths, w, lambda: hook.norm(w))
    layer.register_forward_pre_hook(hook)
    hook(layer, ())
    return layer


def remove_weight_norm(layer: L, name: str = "weight") -> L:
    """Undo `weight_norm`, keeping the weight's present value."""
    for number, hook in layer._forward_pre_hooks.items():
        if isinstance(hook, WeightNorm) and hook.name == name:
            v = getattr(layer, f"{name}_v")
            delattr(layer, name)
            _add_parameter(layer, name, v._shape, v, lambda hook=hook: hook.weight(layer))
            del layer._parameters[f"{name}_v"], layer._parameters[f"{name}_g"]
            del layer._forward_pre_hooks[number]
            return layer
    raise InvalidArgument(f"remove_weight_norm: {name!r} has no weight norm")


class SpectralNorm(_Hook):
    dim: int

    def __init__(self, name: str, dim: int, n_power_iterations: int, eps: float) -> None:
        super().__init__(name, dim)
        self.n_power_iterations, self.eps = n_power_iterations, eps

    def weight(self, layer: Layer) -> Tensor:
        w, u, v = (getattr(layer, f"{self.name}_{part}") for part in ("orig", "u", "v"))
        matrix = ops.reshape(ops.move_axis(w, self.dim, 0), shape=(*u._shape, *v._shape))
        with recording(False):
            left, right, fixed = u, v, matrix.detach()
            for _ in range(self.n_power_iterations if layer.training else 0):
                right = advance(v, normalize(left @ fixed, axis=0, epsilon=self.eps))
                left = advance(u, normalize(fixed @ right, axis=0, epsilon=self.eps))
        # Copies, since the layer may be called again before backward needs these.
        return w / (ops.copy(left) @ matrix @ ops.copy(right))


def spectral_norm(
    layer: L,
    name: str = "weight",
    n_power_iterations: int = 1,
    eps: float = 1e-12,
    dim: int | None = None,
) -> L:
    """Make a weight the parameter `<name>_orig` over its largest singular value.

    Each call in training improves the estimate of that value, whose vectors are the buffers
    `<name>_u` and `<name>_v`.

    Args:
        n_power_iterations: How many steps of power iteration each such call takes.
        eps: The least that the norm of a vector counts as.
        dim: The axis that gives the rows, when the weight is seen as a matrix. None means that of
            the outputs: 1 for `Linear` and transposed convolutions, and otherwise 0.

    Returns:
        `layer`.

    Example:
        >>> layer = paddle.nn.Linear(1, 1, paddle.nn.initializer.Constant(5.0))
        >>> layer = paddle.nn.utils.spectral_norm(layer)
        >>> round(layer(paddle.ones([1])).item(), 3), layer.weight_orig.item()
        (1.0, 5.0)
    """
    if n_power_iterations < 1:
        raise InvalidArgument(f"spectral_norm: needs an iteration, got {n_power_iterations}")
    w = _parameter(layer, name, "spectral_norm")
    if dim is None:
        dim = int(isinstance(layer, Linear) or getattr(layer, "_transposed", False))
    dim = positive_axis(dim, w.ndim, "spectral_norm")

    def draw(x: Tensor) -> None:
        drawn = ops.normal(ops.draw_key(), shape=x._shape, dtype=x._dtype)
        overwrite(x, normalize(drawn, axis=0, epsilon=eps))

    layer.add_parameter(f"{name}_orig", layer._parameters.pop(name))
    for part, size in ("u", w._shape[dim]), ("v", prod(w._shape) // w._shape[dim]):
        vector = create_persistent(f"{w.name}_{part}", (size,), w._dtype, draw)
        layer.register_buffer(f"{name}_{part}", vector)
    layer.register_forward_pre_hook(SpectralNorm(name, dim, n_power_iterations, eps))
    vars(layer)[name] = ops.copy(w)
    return layer
