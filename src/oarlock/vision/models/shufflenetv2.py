"""ShuffleNet V2."""

from __future__ import annotations

from typing import Any

import oarlock
from oarlock import nn
from oarlock._core.tensor import Tensor
from oarlock.vision.models._blocks import Chain, Classifier, chosen
from oarlock.vision.models._weights import variant
from oarlock.vision.ops import ConvNormActivation as Conv

__all__ = [
    "ShuffleNetV2",
    "shufflenet_v2_swish",
    "shufflenet_v2_x0_5",
    "shufflenet_v2_x0_25",
    "shufflenet_v2_x0_33",
    "shufflenet_v2_x1_0",
    "shufflenet_v2_x1_5",
    "shufflenet_v2_x2_0",
]

# By scale: the channels of the three stages, and of the last convolution.
_WIDTHS = {
    0.25: (24, 48, 96, 512),
    0.33: (32, 64, 128, 512),
    0.5: (48, 96, 192, 1024),
    1.0: (116, 232, 464, 1024),
    1.5: (176, 352, 704, 1024),
    2.0: (224, 488, 976, 2048),
}


def _depthwise(channels: int, stride: int) -> nn.Layer:
    return Conv(channels, channels, 3, stride, groups=channels, activation_layer=None)


def _shuffled(first: Tensor, second: Tensor) -> Tensor:
    return nn.functional.channel_shuffle(oarlock.concat([first, second], 1), 2)


class _Unit(Chain):
    def __init__(self, half: int, act: Any) -> None:
        super().__init__(
            _conv_pw=Conv(half, half, 1, activation_layer=act), _conv_dw=_depthwise(half, 1)
        )
        self.add(_conv_linear=Conv(half, half, 1, activation_layer=act))

    def forward(self, x: Tensor) -> Tensor:
        kept, changed = x.chunk(2, 1)
        return _shuffled(kept, super().forward(changed))


class _HalvingUnit(nn.Layer):
    def __init__(self, inputs: int, half: int, act: Any) -> None:
        super().__init__()
        self._conv_dw_1 = _depthwise(inputs, 2)
        self._conv_linear_1 = Conv(inputs, half, 1, activation_layer=act)
        self._conv_pw_2 = Conv(inputs, half, 1, activation_layer=act)
        self._conv_dw_2 = _depthwise(half, 2)
        self._conv_linear_2 = Conv(half, half, 1, activation_layer=act)

    def forward(self, x: Tensor) -> Tensor:
        first = self._conv_linear_1(self._conv_dw_1(x))
        return _shuffled(first, self._conv_linear_2(self._conv_dw_2(self._conv_pw_2(x))))


class ShuffleNetV2(Classifier):
    """Units that work on half of the channels and then mix them (Ma et al., 2018).

    Args:
        scale: The width: 0.25, 0.33, 0.5, 1.0, 1.5 or 2.0.
        act: The activation: "relu", "swish" or None.
    """

    def __init__(
        self,
        scale: float = 1.0,
        act: str | None = "relu",
        num_classes: int = 1000,
        with_pool: bool = True,
    ) -> None:
        *widths, last = chosen("ShuffleNetV2", "scale", scale, _WIDTHS)
        activation = chosen(
            "ShuffleNetV2", "act", act, {"relu": nn.ReLU, "swish": nn.Swish, None: None}
        )
        channels = 24
        super().__init__(
            _conv1=Conv(3, channels, 3, 2, activation_layer=activation),
            _max_pool=nn.MaxPool2D(3, 2, 1),
        )
        for stage, width, count in zip((2, 3, 4), widths, (4, 8, 4), strict=True):
            self.add_sublayer(f"{stage}_1", _HalvingUnit(channels, width // 2, activation))
            for number in range(2, count + 1):
                self.add_sublayer(f"{stage}_{number}", _Unit(width // 2, activation))
            channels = width
        self.add(_last_conv=Conv(channels, last, 1, activation_layer=activation))
        self.finish(
            with_pool, num_classes, "_pool2d_avg", "_fc", lambda: nn.Linear(last, num_classes)
        )


shufflenet_v2_x0_25 = variant(ShuffleNetV2, "shufflenet_v2_x0_25", 0.25)
shufflenet_v2_x0_33 = variant(ShuffleNetV2, "shufflenet_v2_x0_33", 0.33)
shufflenet_v2_x0_5 = variant(ShuffleNetV2, "shufflenet_v2_x0_5", 0.5)
shufflenet_v2_x1_0 = variant(ShuffleNetV2, "shufflenet_v2_x1_0", 1.0)
shufflenet_v2_x1_5 = variant(ShuffleNetV2, "shufflenet_v2_x1_5", 1.5)
shufflenet_v2_x2_0 = variant(ShuffleNetV2, "shufflenet_v2_x2_0", 2.0)
shufflenet_v2_swish = variant(ShuffleNetV2, "shufflenet_v2_swish", 1.0, "swish")
