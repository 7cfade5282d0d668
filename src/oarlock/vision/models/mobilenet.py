"""The three MobileNets."""

from __future__ import annotations

import functools
from typing import Any

from oarlock import nn
from oarlock._core.tensor import Tensor
from oarlock.vision.models._blocks import Chain, Classifier
from oarlock.vision.models._weights import filled
from oarlock.vision.ops import ConvNormActivation as Conv

__all__ = [
    "MobileNetV1",
    "MobileNetV2",
    "MobileNetV3Large",
    "MobileNetV3Small",
    "mobilenet_v1",
    "mobilenet_v2",
    "mobilenet_v3_large",
    "mobilenet_v3_small",
]


def _eights(channels: float) -> int:
    """The nearest multiple of 8 that is not a tenth smaller."""
    rounded = max(8, int(channels + 4) // 8 * 8)
    return rounded + 8 if rounded < 0.9 * channels else rounded


class _Residual(Chain):
    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)


class MobileNetV1(Classifier):
    """Depthwise separable convolutions (Howard et al., 2017)."""

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        channels = int(32 * scale)
        super().__init__(conv1=Conv(3, channels, 3, 2))
        widths = {"2_1": 64, "2_2": 128, "3_1": 128, "3_2": 256, "4_1": 256, "4_2": 512}
        widths |= {f"5_{number}": 512 for number in range(1, 6)} | {"5_6": 1024, "6": 1024}
        for name, width in widths.items():
            stride, outputs = 2 if name in ("2_2", "3_2", "4_2", "5_6") else 1, int(width * scale)
            depthwise = Conv(channels, channels, 3, stride, groups=channels)
            self.add_sublayer(
                f"conv{name}",
                Chain(_depthwise_conv=depthwise, _pointwise_conv=Conv(channels, outputs, 1)),
            )
            channels = outputs
        self.finish(
            with_pool, num_classes, "pool2d_avg", "fc", lambda: nn.Linear(channels, num_classes)
        )


# Expansion, channels, blocks, and the stride of the first.
_V2 = (
    (1, 16, 1, 1),
    (6, 24, 2, 2),
    (6, 32, 3, 2),
    (6, 64, 4, 2),
    (6, 96, 3, 1),
    (6, 160, 3, 2),
    (6, 320, 1, 1),
)


class MobileNetV2(Classifier):
    """Inverted residual blocks (Sandler et al., 2018)."""

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        conv = functools.partial(Conv, activation_layer=nn.ReLU6)
        channels, last = _eights(32 * scale), _eights(1280 * max(scale, 1))
        features: list[nn.Layer] = [conv(3, channels, 3, 2)]
        for expansion, width, count, first_stride in _V2:
            for stride in [first_stride] + [1] * (count - 1):
                wide, outputs = channels * expansion, _eights(width * scale)
                layers: list[nn.Layer] = [conv(channels, wide, 1)] if expansion != 1 else []
                layers += [conv(wide, wide, 3, stride, groups=wide)]
                layers += [nn.Conv2D(wide, outputs, 1, bias_attr=False), nn.BatchNorm2D(outputs)]
                kind = _Residual if stride == 1 and channels == outputs else Chain
                features.append(kind(conv=nn.Sequential(*layers)))
                channels = outputs
        super().__init__(features=nn.Sequential(*features, conv(channels, last, 1)))
        self.finish(
            with_pool,
            num_classes,
            "pool2d_avg",
            "classifier",
            lambda: nn.Sequential(nn.Dropout(0.2), nn.Linear(last, num_classes)),
        )


class _SqueezeExcitation(Chain):
    def __init__(self, channels: int) -> None:
        narrow = _eights(channels // 4)
        super().__init__(avgpool=nn.AdaptiveAvgPool2D(1), fc1=nn.Conv2D(channels, narrow, 1))
        self.add(
            activation=nn.ReLU(),
            fc2=nn.Conv2D(narrow, channels, 1),
            scale_activation=nn.Hardsigmoid(),
        )

    def forward(self, x: Tensor) -> Tensor:
        return x * super().forward(x)


class _MobileNetV3(Classifier):
    # Kernel size, inner and output channels, squeeze and excitation, activation, stride.
    _BLOCKS: tuple[tuple[int, int, int, bool, Any, int], ...]
    _HIDDEN: int

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        norm = functools.partial(nn.BatchNorm2D, epsilon=0.001, momentum=0.99)
        conv = functools.partial(Conv, norm_layer=norm, activation_layer=nn.Hardswish)
        channels, hidden = _eights(16 * scale), _eights(self._HIDDEN * scale)
        super().__init__(conv=conv(3, channels, 3, 2))
        blocks = []
        for size, inner, width, excites, activation, stride in self._BLOCKS:
            wide, outputs = _eights(inner * scale), _eights(width * scale)
            blocks.append(block := _Residual() if stride == 1 and channels == outputs else Chain())
            if wide != channels:
                block.add(expand_conv=conv(channels, wide, 1, activation_layer=activation))
            block.add(
                bottleneck_conv=conv(
                    wide, wide, size, stride, groups=wide, activation_layer=activation
                )
            )
            if excites:
                block.add(mid_se=_SqueezeExcitation(wide))
            block.add(linear_conv=conv(wide, outputs, 1, activation_layer=None))
            channels = outputs
        self.add(blocks=nn.Sequential(*blocks), lastconv=conv(channels, 6 * channels, 1))

        def head() -> nn.Layer:
            first = nn.Linear(6 * channels, hidden)
            return nn.Sequential(
                first, nn.Hardswish(), nn.Dropout(0.2), nn.Linear(hidden, num_classes)
            )

        self.finish(with_pool, num_classes, "avgpool", "classifier", head)


class MobileNetV3Small(_MobileNetV3):
    """The smaller network of Howard et al., 2019."""

    _HIDDEN = 1024
    _BLOCKS = (
        (3, 16, 16, True, nn.ReLU, 2),
        (3, 72, 24, False, nn.ReLU, 2),
        (3, 88, 24, False, nn.ReLU, 1),
        (5, 96, 40, True, nn.Hardswish, 2),
        *[(5, 240, 40, True, nn.Hardswish, 1)] * 2,
        (5, 120, 48, True, nn.Hardswish, 1),
        (5, 144, 48, True, nn.Hardswish, 1),
        (5, 288, 96, True, nn.Hardswish, 2),
        *[(5, 576, 96, True, nn.Hardswish, 1)] * 2,
    )


class MobileNetV3Large(_MobileNetV3):
    """The larger network of Howard et al., 2019."""

    _HIDDEN = 1280
    _BLOCKS = (
        (3, 16, 16, False, nn.ReLU, 1),
        (3, 64, 24, False, nn.ReLU, 2),
        (3, 72, 24, False, nn.ReLU, 1),
        (5, 72, 40, True, nn.ReLU, 2),
        *[(5, 120, 40, True, nn.ReLU, 1)] * 2,
        (3, 240, 80, False, nn.Hardswish, 2),
        (3, 200, 80, False, nn.Hardswish, 1),
        *[(3, 184, 80, False, nn.Hardswish, 1)] * 2,
        (3, 480, 112, True, nn.Hardswish, 1),
        (3, 672, 112, True, nn.Hardswish, 1),
        (5, 672, 160, True, nn.Hardswish, 2),
        *[(5, 960, 160, True, nn.Hardswish, 1)] * 2,
    )


def mobilenet_v1(pretrained: bool = False, scale: float = 1.0, **kwargs: Any) -> MobileNetV1:
    """`MobileNetV1`, to which other keywords go. Weights exist for a `scale` of 1."""
    return filled(MobileNetV1(scale, **kwargs), f"mobilenetv1_{float(scale)}", pretrained)


def mobilenet_v2(pretrained: bool = False, scale: float = 1.0, **kwargs: Any) -> MobileNetV2:
    """`MobileNetV2`, to which other keywords go. Weights exist for a `scale` of 1."""
    return filled(MobileNetV2(scale, **kwargs), f"mobilenet_v2_x{float(scale)}", pretrained)


def mobilenet_v3_small(
    pretrained: bool = False, scale: float = 1.0, **kwargs: Any
) -> MobileNetV3Small:
    """`MobileNetV3Small`, to which other keywords go. Weights exist for a `scale` of 1."""
    return filled(
        MobileNetV3Small(scale, **kwargs), f"mobilenet_v3_small_x{float(scale)}", pretrained
    )


def mobilenet_v3_large(
    pretrained: bool = False, scale: float = 1.0, **kwargs: Any
) -> MobileNetV3Large:
    """`MobileNetV3Large`, to which other keywords go. Weights exist for a `scale` of 1."""
    return filled(
        MobileNetV3Large(scale, **kwargs), f"mobilenet_v3_large_x{float(scale)}", pretrained
    )
