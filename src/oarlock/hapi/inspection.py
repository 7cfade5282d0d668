"""A network's layers, parameters and arithmetic, found by running it once.

Shared arguments:
    net: The layer, which is run once in evaluation mode.
    input_size: The shape of its input, an `InputSpec`, or a list of those for several inputs. A
        size of None or -1 counts as 1.
"""

from __future__ import annotations

import numbers
from collections.abc import Callable, Sequence
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

import oarlock
from oarlock import nn
from oarlock._core import trees
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._typing import DTypeLike

if TYPE_CHECKING:  # eager training does not load `static`
    from oarlock.static.input_spec import InputSpec

InputSizes: TypeAlias = "InputSpec | Sequence[int | Sequence[int | None] | InputSpec | None]"


class _Call(NamedTuple):
    layer: Any
    inputs: Any
    output: Any


def _calls(net: nn.Layer, inputs: Sequence[Any]) -> list[_Call]:
    """The calls of all layers in one evaluation, which leaves their modes as they were."""
    calls: list[_Call] = []
    modes = [(layer, layer.training) for layer in net.sublayers(include_self=True)]
    hooks = [
        layer.register_forward_post_hook(lambda *call: calls.append(_Call(*call)))
        for layer, _ in modes
    ]
    try:
        net.eval()
        with oarlock.no_grad():
            net(*inputs)
    finally:
        for hook, (layer, training) in zip(hooks, modes, strict=True):
            hook.remove()
            layer.training = training
    return calls


def _examples(sizes: Any, dtypes: Any) -> list[Tensor]:
    """Zeros for a shape, an InputSpec or a list of them. A free size is 1."""
    if hasattr(sizes, "shape") or all(isinstance(n, numbers.Integral | None) for n in sizes):
        sizes = [sizes]
    dtypes = dtypes if isinstance(dtypes, list | tuple) else [dtypes] * len(sizes)
    return [
        oarlock.zeros(
            [1 if n in (None, -1) else n for n in getattr(size, "shape", size)],
            dtype or getattr(size, "dtype", None),
        )
        for size, dtype in zip(sizes, dtypes, strict=True)
    ]


def _count(tensors: Any) -> int:
    return sum(prod(x.shape) for x in trees.leaves(tensors) if isinstance(x, Tensor))


def _row(call: _Call, *counts: int) -> list[str]:
    shapes = [
        ", ".join(str(list(x.shape)) for x in trees.leaves(side) if isinstance(x, Tensor))
        for side in (call.inputs, call.output)
    ]
    counts = (_count(call.layer.parameters(include_sublayers=False)), *counts)
    return [call.layer.full_name(), *shapes, *(f"{count:,}" for count in counts)]


def _print_table(head: list[str], rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    rule = ["-" * width for width in widths]
    for row in (head, rule, *rows, rule):
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def summary(
    net: nn.Layer,
    input_size: InputSizes | None = None,
    dtypes: DTypeLike | Sequence[DTypeLike] | None = None,
    input: object = None,
) -> dict[str, np.int64]:
    """Print each layer's shapes and its number of parameters.

    Args:
        dtypes: The dtype of all inputs, or one for each. None means a spec's, or else the default.
        input: The one argument to call `net` with, in place of zeros of `input_size`.

    Returns:
        A dict of "total_params" and "trainable_params".
    """
    if input is None and input_size is None:
        raise InvalidArgument("summary: needs input_size or input, got neither")
    calls = _calls(net, _examples(input_size, dtypes) if input is None else [input])
    shown = [call for call in calls if not isinstance(call.layer, nn.Sequential)]
    _print_table(["Layer", "Input shape", "Output shape", "Parameters"], list(map(_row, shown)))
    total = _count(net.parameters())
    trainable = _count([x for x in net.parameters() if not x.stop_gradient])
    print(f"Total params: {total:,}\nTrainable params: {trainable:,}")
    print(f"Non-trainable params: {total - trainable:,}")
    return {"total_params": np.int64(total), "trainable_params": np.int64(trainable)}


def _convolution(layer: Any, x: Tensor, y: Tensor) -> int:
    channels = layer._in_channels // layer._groups
    return _count(y) * (channels * prod(layer.weight.shape[2:]) + (layer.bias is not None))


def _adaptive_pooling(layer: Any, x: Tensor, y: Tensor) -> int:
    return (prod(a // b for a, b in zip(x.shape[2:], y.shape[2:], strict=True)) + 1) * _count(y)


# What Paddle counts: one for each multiply-add. A layer of another kind counts as nothing.
_OPERATIONS: dict[Any, Callable[[Any, Tensor, Tensor], int]] = {
    (nn.Conv1D, nn.Conv2D, nn.Conv3D): _convolution,
    (nn.Conv1DTranspose, nn.Conv2DTranspose, nn.Conv3DTranspose): _convolution,
    (nn.AdaptiveAvgPool1D, nn.AdaptiveAvgPool2D, nn.AdaptiveAvgPool3D): _adaptive_pooling,
    (nn.AvgPool1D, nn.AvgPool2D, nn.AvgPool3D): lambda layer, x, y: _count(y),
    (nn.BatchNorm, nn.BatchNorm2D): lambda layer, x, y: 2 * _count(x),
    nn.LeakyReLU: lambda layer, x, y: _count(x),
    nn.Linear: lambda layer, x, y: layer.weight.shape[0] * _count(y),
}


def _operations(call: _Call, custom: dict[type, Callable[..., Any]]) -> int:
    layer = call.layer
    if type(layer) in custom:  # such a function adds to the layer's `total_ops`
        vars(layer)["total_ops"] = oarlock.zeros([1], "int64")
        custom[type(layer)](*call)
        count = int(layer.total_ops)
        del layer.total_ops
        return count
    counter = next((f for kinds, f in _OPERATIONS.items() if isinstance(layer, kinds)), None)
    return counter(layer, call.inputs[0], call.output) if counter else 0


def flops(
    net: nn.Layer,
    input_size: InputSizes,
    custom_ops: dict[type, Callable[..., Any]] | None = None,
    print_detail: bool = False,
) -> int:
    """The multiply-adds of one forward pass, counted as Paddle counts them.

    Args:
        custom_ops: By class of layer, a function of the layer, its inputs and its output, which
            adds its count to `layer.total_ops`.
        print_detail: Whether to print a row for each layer too.
    """
    if not isinstance(net, nn.Layer):
        raise Unsupported(f"flops: needs a Layer, got {type(net).__name__}")
    calls = _calls(net, _examples(input_size, None))
    counted = [(call, _operations(call, custom_ops or {})) for call in calls]
    if print_detail:
        rows = [_row(call, count) for call, count in counted if count or not call.layer.sublayers()]
        _print_table(["Layer", "Input shape", "Output shape", "Parameters", "Flops"], rows)
    total = sum(count for _, count in counted)
    print(f"Total Flops: {total}     Total Params: {_count(net.parameters())}")
    return total
