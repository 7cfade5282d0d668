"""Layers that round their input to a few bits and scale it back, and those that only find scales.

A scale is the largest magnitude that can be kept. Gradients pass through unchanged.

Shared arguments:
    name: The prefix of the names of the scale and the other state.
    dtype: The type of that state.
    reduce_type: With "max", the scale that is kept is the largest of all processes.
"""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.reruns import advance
from oarlock._core import names
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock._fused.norms import at_least_float32
from oarlock._fused.quantization import fake_quantize, largest_magnitude, top_level
from oarlock._graph.program import in_dynamic_mode
from oarlock._typing import DTypeLike
from oarlock.nn.initializer import Constant
from oarlock.nn.layer._norms import untrained
from oarlock.nn.layer.layers import Layer


class _Scaled(Layer):
    """Holds `_scale`. With the `reduce_type` "max", that is the largest of all processes."""

    _scale: Any
    _quant_axis = -1

    def __init__(
        self, prefix: str, dtype: DTypeLike, reduce_type: str | None, bits: int = 8
    ) -> None:
        super().__init__()
        self._dtype = dtype
        if reduce_type not in (None, "max"):
            raise InvalidArgument(
                f"{type(self).__name__}: reduce_type must be 'max' or None, got {reduce_type!r}"
            )
        self._prefix, self._reduce_type, self._quant_bits = prefix, reduce_type, bits

    def _create(self, name: str, value: float, length: int = 1) -> Any:
        name = names.generate(f"{self._prefix}.{name}")
        return untrained(self, length, Constant(value), self._dtype, name)

    def _keep(self, scale: Tensor) -> Tensor:
        if self._reduce_type == "max":
            from oarlock import distributed  # slow to import

            distributed.all_reduce(scale := scale.clone(), distributed.ReduceOp.MAX)
        return advance(self._scale, ops.cast(scale, self._scale._dtype))

    def _rounded(self, x: Tensor, scale: Tensor) -> Tensor:
        wide, top = at_least_float32(x), top_level(self._quant_bits)
        limit = ops.cast(scale, wide._dtype)
        y = fake_quantize(wide, limit, axis=self._quant_axis, top=top, round_type=1)
        return ops.cast(y, x._dtype)


class _OwnScale(_Scaled):
    def forward(self, input: Tensor) -> Tensor:
        with recording(False):
            scale = largest_magnitude(input, self._quant_axis)
            # A graph for inference keeps no state.
            if self._scale is not None and (self.training or in_dynamic_mode()):
                self._keep(scale)
        return self._rounded(input, scale)


class FakeQuantAbsMax(_OwnScale):
    """Scales by the input's largest magnitude. With `quant_on_weight`, it records that."""

    def __init__(
        self,
        name: str | None = None,
        quant_bits: int = 8,
        dtype: DTypeLike = "float32",
        quant_on_weight: bool = False,
        reduce_type: str | None = None,
    ) -> None:
        super().__init__(name or "quant_dequant", dtype, reduce_type, quant_bits)
        self._scale = self._create("scale", 0.001) if quant_on_weight else None


class FakeQuantChannelWiseAbsMax(_OwnScale):
    """Scales each of a weight's `channel_num` slices along `quant_axis` by its own magnitude.

    Args:
        quant_on_weight: Must be True.
    """

    def __init__(
        self,
        name: str | None = None,
        channel_num: int | None = None,
        quant_bits: int = 8,
        quant_axis: int = 0,
        dtype: DTypeLike = "float32",
        quant_on_weight: bool = False,
        reduce_type: str | None = None,
    ) -> None:
        super().__init__(name or "quant_dequant", dtype, reduce_type, quant_bits)
        if not quant_on_weight or channel_num is None:
            raise FailedCheck(
                "FakeQuantChannelWiseAbsMax: needs quant_on_weight=True and a channel_num"
            )
        self._quant_axis, self._channel_num = quant_axis, channel_num
        self._scale = self._create("scale", 0.0, channel_num)


class _MovingScale(_Scaled):
    """The scale is `_accum / _state`: decaying sums of the inputs' magnitudes, and of ones."""

    def _create_state(self, moving_rate: float, scale: float, sums: float) -> None:
        self._moving_rate, self._scale = moving_rate, self._create("scale", scale)
        self._state, self._accum = self._create("state", sums), self._create("accum", sums)

    def _observe(self, x: Tensor) -> Tensor:
        if not self.training:
            return self._scale
        with recording(False):
            size = ops.cast(largest_magnitude(x, -1), self._accum._dtype)
            count = advance(self._state, self._moving_rate * self._state + 1)
            total = advance(self._accum, self._moving_rate * self._accum + size)
            return self._keep(total / count)


class FakeQuantMovingAverageAbsMax(_MovingScale):
    """Scales by a moving average of the largest magnitudes, which only training moves."""

    def __init__(
        self,
        name: str | None = None,
        moving_rate: float = 0.9,
        quant_bits: int = 8,
        dtype: DTypeLike = "float32",
        reduce_type: str | None = None,
    ) -> None:
        super().__init__(name or "quant_dequant", dtype, reduce_type, quant_bits)
        self._create_state(moving_rate, 0.001, 1.0)

    def forward(self, input: Tensor) -> Tensor:
        return self._rounded(input, self._observe(input))


class MovingAverageAbsMaxScale(_MovingScale):
    """Returns its input, and in training keeps a moving average of the largest magnitudes."""

    def __init__(
        self,
        name: str | None = None,
        moving_rate: float = 0.9,
        dtype: DTypeLike = "float32",
        reduce_type: str | None = None,
    ) -> None:
        super().__init__(name or "outscale", dtype, reduce_type)
        self._create_state(moving_rate, 0.0, 0.0)

    def forward(self, input: Tensor) -> Tensor:
        self._observe(input)
        return input


class _OnOutput(Layer):
    """Passes a layer's result on to another, unless it is several tensors."""

    _layer: Any

    def _run(self, then: Layer, inputs: Any, kwargs: Any) -> Any:
        out = self._layer(*inputs, **kwargs)
        return then(out) if isinstance(out, Tensor) else out


class MAOutputScaleLayer(_OnOutput):
    """`layer`, with a `MovingAverageAbsMaxScale` on its result."""

    def __init__(
        self,
        layer: Layer | None = None,
        moving_rate: float = 0.9,
        name: str | None = None,
        dtype: DTypeLike = "float32",
        reduce_type: str | None = None,
    ) -> None:
        super().__init__()
        self._layer = layer
        name = name or self._layer.full_name()
        self._ma_output_scale = MovingAverageAbsMaxScale(name, moving_rate, dtype, reduce_type)

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return self._run(self._ma_output_scale, inputs, kwargs)


class FakeQuantMAOutputScaleLayer(_OnOutput):
    """`layer`, with a `FakeQuantMovingAverageAbsMax` on its result.

    Args:
        weight_bits: Not used: it rounds no weight.
    """

    def __init__(
        self,
        layer: Layer,
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        name: str | None = None,
        reduce_type: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__()
        self._layer = layer
        self._fake_quant_output = FakeQuantMovingAverageAbsMax(
            name or layer.full_name(), moving_rate, activation_bits, reduce_type=reduce_type
        )

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return self._run(self._fake_quant_output, inputs, kwargs)
