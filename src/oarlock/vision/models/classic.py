"""LeNet, AlexNet, VGG and SqueezeNet."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import oarlock
from oarlock import nn
from oarlock._core.tensor import Tensor
from oarlock.vision.models._blocks import Chain, Classifier, chosen, linear, old_dropout
from oarlock.vision.models._weights import filled, variant

__all__ = [
    "VGG",
    "AlexNet",
    "LeNet",
    "SqueezeNet",
    "alexnet",
    "make_layers",
    "squeezenet1_0",
    "squeezenet1_1",
    "vgg11",
    "vgg13",
    "vgg16",
    "vgg19",
]


class LeNet(Classifier):
    """Two convolutions and three Linear layers, for grey images of 28 x 28 (LeCun et al., 1998)."""

    def __init__(self, num_classes: int = 10) -> None:
        first = nn.Conv2D(1, 6, 3, padding=1), nn.ReLU(), nn.MaxPool2D(2, 2)
        super().__init__(
            features=nn.Sequential(*first, nn.Conv2D(6, 16, 5), nn.ReLU(), nn.MaxPool2D(2, 2))
        )
        self.finish(
            False,
            num_classes,
            "",
            "fc",
            lambda: nn.Sequential(*map(nn.Linear, (400, 120, 84), (120, 84, num_classes))),
        )


class AlexNet(Chain):
    """Five convolutions and three Linear layers (Krizhevsky et al., 2012)."""

    def __init__(self, num_classes: int = 1000) -> None:
        def conv(inputs: int, outputs: int, size: int, stride: int, padding: int) -> nn.Layer:
            bound = (inputs * size * size) ** -0.5
            start = nn.initializer.Uniform(-bound, bound)
            return nn.Conv2D(
                inputs, outputs, size, stride, padding, weight_attr=start, bias_attr=start
            )

        def pooled(*sizes: int) -> nn.Layer:
            return Chain(_conv=conv(*sizes), relu=nn.ReLU(), _pool=nn.MaxPool2D(3, 2))

        super().__init__(_conv1=pooled(3, 64, 11, 4, 2), _conv2=pooled(64, 192, 5, 1, 2))
        self.add(_conv3=conv(192, 384, 3, 1, 1), _relu3=nn.ReLU())
        self.add(_conv4=conv(384, 256, 3, 1, 1), _relu4=nn.ReLU(), _conv5=pooled(256, 256, 3, 1, 1))
        self.num_classes = num_classes
        if num_classes > 0:
            self.add(_flatten=nn.Flatten(), _drop1=old_dropout(0.5))
            self.add(_fc6=linear(9216, 4096), _relu6=nn.ReLU(), _drop2=old_dropout(0.5))
            self.add(_fc7=linear(4096, 4096), _relu7=nn.ReLU(), _fc8=linear(4096, num_classes))


alexnet = variant(AlexNet, "AlexNet")


class VGG(Classifier):
    """`features`, then three Linear layers (Simonyan and Zisserman, 2014)."""

    def __init__(self, features: nn.Layer, num_classes: int = 1000, with_pool: bool = True) -> None:
        def head() -> nn.Layer:
            hidden = [
                x for n in (25088, 4096) for x in (nn.Linear(n, 4096), nn.ReLU(), nn.Dropout())
            ]
            return nn.Sequential(*hidden, nn.Linear(4096, num_classes))

        super().__init__(features=features)
        self.finish(with_pool, num_classes, "avgpool", "classifier", head, size=7)


def make_layers(cfg: Sequence[Any], batch_norm: bool = False) -> nn.Sequential:
    """VGG's features: a 3 x 3 convolution for each width in `cfg`, and pooling for each "M"."""
    layers: list[nn.Layer] = []
    channels = 3
    for item in cfg:
        if item == "M":
            layers.append(nn.MaxPool2D(2, 2))
        else:
            layers.append(nn.Conv2D(channels, item, 3, padding=1))
            layers += [nn.BatchNorm2D(item), nn.ReLU()] if batch_norm else [nn.ReLU()]
            channels = item
    return nn.Sequential(*layers)


def _vgg(counts: Sequence[int], pretrained: bool, batch_norm: bool, options: dict[str, Any]) -> VGG:
    stages = zip((64, 128, 256, 512, 512), counts, strict=True)
    features = make_layers([x for width, n in stages for x in [width] * n + ["M"]], batch_norm)
    return filled(VGG(features, **options), f"vgg{sum(counts) + 3}{'_bn' * batch_norm}", pretrained)


def vgg11(pretrained: bool = False, batch_norm: bool = False, **kwargs: Any) -> VGG:
    """VGG with 11 layers."""
    return _vgg((1, 1, 2, 2, 2), pretrained, batch_norm, kwargs)


def vgg13(pretrained: bool = False, batch_norm: bool = False, **kwargs: Any) -> VGG:
    """VGG with 13 layers."""
    return _vgg((2, 2, 2, 2, 2), pretrained, batch_norm, kwargs)


def vgg16(pretrained: bool = False, batch_norm: bool = False, **kwargs: Any) -> VGG:
    """VGG with 16 layers."""
    return _vgg((2, 2, 3, 3, 3), pretrained, batch_norm, kwargs)


def vgg19(pretrained: bool = False, batch_norm: bool = False, **kwargs: Any) -> VGG:
    """VGG with 19 layers."""
    return _vgg((2, 2, 4, 4, 4), pretrained, batch_norm, kwargs)


class _Fire(nn.Layer):
    def __init__(self, inputs: int, narrow: int) -> None:
        super().__init__()
        self._conv = Chain(_conv=nn.Conv2D(inputs, narrow, 1), relu=nn.ReLU())
        self._conv_path1 = Chain(_conv=nn.Conv2D(narrow, 4 * narrow, 1), relu=nn.ReLU())
        self._conv_path2 = Chain(_conv=nn.Conv2D(narrow, 4 * narrow, 3, padding=1), relu=nn.ReLU())

    def forward(self, x: Tensor) -> Tensor:
        x = self._conv(x)
        return oarlock.concat([self._conv_path1(x), self._conv_path2(x)], 1)


class SqueezeNet(Chain):
    """Eight fire modules (Iandola et al., 2016). `version` is "1.0" or "1.1"."""

    def __init__(self, version: str, num_classes: int = 1000, with_pool: bool = True) -> None:
        versions = {"1.0": (96, 7, 0, (1, 4, 8)), "1.1": (64, 3, 1, (1, 3, 5))}
        channels, size, padding, pooled = chosen("SqueezeNet", "version", version, versions)
        super().__init__(_conv=nn.Conv2D(3, channels, size, 2, padding), _relu=nn.ReLU())
        self.version, self.num_classes, self.with_pool = version, num_classes, with_pool
        for number, narrow in enumerate((16, 16, 32, 32, 48, 48, 64, 64), 1):
            if number in pooled:
                self.add_sublayer(f"_pool{number}", nn.MaxPool2D(3, 2))
            self.add_sublayer(f"_conv{number}", _Fire(channels, narrow))
            channels = 8 * narrow
        if num_classes > 0:
            self.add(_drop=old_dropout(0.5), _conv9=nn.Conv2D(channels, num_classes, 1))
        if with_pool:
            self.add(_relu9=nn.ReLU(), _avg_pool=nn.AdaptiveAvgPool2D(1), _flatten=nn.Flatten())


squeezenet1_0 = variant(SqueezeNet, "SqueezeNet1_0", "1.0")
squeezenet1_1 = variant(SqueezeNet, "SqueezeNet1_1", "1.1")
