"""GoogLeNet and Inception V3."""

from collections.abc import Sequence
from typing import Any

import oarlock
from oarlock import nn
from oarlock._core.tensor import Tensor
from oarlock.nn import functional as F
from oarlock.vision.models._blocks import Chain, linear, old_dropout
from oarlock.vision.models._weights import variant
from oarlock.vision.ops import ConvNormActivation as Conv

__all__ = ["GoogLeNet", "InceptionV3", "googlenet", "inception_v3"]


class _Branches(nn.Layer):
    """Paths side by side, joined along the channels. A path is its layers by name, in order.

    Layers whose names end in "a" and "b" are a fork at the end of their path.
    """

    def __init__(self, *paths: dict[str, nn.Layer]) -> None:
        super().__init__()
        self._paths = [list(path) for path in paths]
        for path in paths:
            for name, layer in path.items():
                self.add_sublayer(name, layer)

    def forward(self, x: Tensor) -> Tensor:
        ends = []
        for path in self._paths:
            y, fork = x, [name for name in path if name.endswith(("a", "b"))]
            for name in path[: len(path) - len(fork)]:
                y = getattr(self, name)(y)
            ends += [getattr(self, name)(y) for name in fork] or [y]
        return oarlock.concat(ends, 1)


def _plain(inputs: int, outputs: int, size: int, stride: int = 1) -> nn.Layer:
    return Chain(_conv=nn.Conv2D(inputs, outputs, size, stride, size // 2, bias_attr=False))


# The channels of: 1 x 1; before and after 3 x 3; before and after 5 x 5; after pooling.
_GOOGLENET = {
    "3a": (64, 96, 128, 16, 32, 32),
    "3b": (128, 128, 192, 32, 96, 64),
    "4a": (192, 96, 208, 16, 48, 64),
    "4b": (160, 112, 224, 24, 64, 64),
    "4c": (128, 128, 256, 24, 64, 64),
    "4d": (112, 144, 288, 32, 64, 64),
    "4e": (256, 160, 320, 32, 128, 128),
    "5a": (256, 160, 320, 32, 128, 128),
    "5b": (384, 192, 384, 48, 128, 128),
}


class GoogLeNet(nn.Layer):
    """Returns the main output and two auxiliary ones (Szegedy et al., 2014)."""

    def __init__(self, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        self.num_classes, self.with_pool = num_classes, with_pool
        self._conv, self._pool = _plain(3, 64, 7, 2), nn.MaxPool2D(3, 2)
        self._conv_1, self._conv_2 = _plain(64, 64, 1), _plain(64, 192, 3)
        n = 192
        for name, (one, to_three, three, to_five, five, pooled) in _GOOGLENET.items():
            block = _Branches(
                {"_conv1": _plain(n, one, 1)},
                {"_conv3r": _plain(n, to_three, 1), "_conv3": _plain(to_three, three, 3)},
                {"_conv5r": _plain(n, to_five, 1), "_conv5": _plain(to_five, five, 5)},
                {"_pool": nn.MaxPool2D(3, 1, 1), "_convprj": _plain(n, pooled, 1)},
            )
            self.add_sublayer(f"_ince{name}", block)
            n = one + three + five + pooled
        if num_classes > 0:
            self._drop, self._fc_out = old_dropout(0.4), linear(1024, num_classes)
            self._conv_o1, self._fc_o1 = _plain(512, 128, 1), linear(1152, 1024)
            self._drop_o1, self._out1 = old_dropout(0.7), linear(1024, num_classes)
            self._conv_o2, self._fc_o2 = _plain(528, 128, 1), linear(1152, 1024)
            self._drop_o2, self._out2 = old_dropout(0.7), linear(1024, num_classes)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        x, after = self._conv_2(self._conv_1(self._pool(self._conv(x)))), {}
        for name in _GOOGLENET:
            x = self._pool(x) if name.endswith("a") else x
            x = after[name] = F.relu(getattr(self, f"_ince{name}")(x))
        first, second = after["4a"], after["4d"]
        if self.with_pool:
            x = F.adaptive_avg_pool2d(x, 1)
            first, second = F.avg_pool2d(first, 5, 3), F.avg_pool2d(second, 5, 3)
        if self.num_classes > 0:
            x = self._fc_out(self._drop(x).flatten(1))
            first = self._out1(self._drop_o1(F.relu(self._fc_o1(self._conv_o1(first).flatten(1)))))
            second = self._out2(self._drop_o2(self._fc_o2(self._conv_o2(second).flatten(1))))
        return x, first, second


def _path(
    name: str, inputs: int, *steps: tuple[int, Any], halves: bool = False
) -> dict[str, nn.Layer]:
    """A convolution for each (channels, kernel size), numbered if there are several."""
    path: dict[str, nn.Layer] = {}
    for number, (outputs, size) in enumerate(steps, 1):
        window = (2, 0) if halves and number == len(steps) else (1, None)
        path[f"{name}_{number}" if len(steps) > 1 else name] = Conv(inputs, outputs, size, *window)
        inputs = outputs
    return path


def _averaging(inputs: int, outputs: int) -> dict[str, nn.Layer]:
    pool = nn.AvgPool2D(3, 1, 1, exclusive=False)
    return {"branch_pool": pool, "branch_pool_conv": Conv(inputs, outputs, 1)}


def _fork(name: str) -> dict[str, nn.Layer]:
    return {f"{name}a": Conv(384, 384, (1, 3)), f"{name}b": Conv(384, 384, (3, 1))}


def _v3_blocks() -> Sequence[nn.Layer]:
    row, column = (1, 7), (7, 1)
    blocks = [
        _Branches(
            _path("branch1x1", n, (64, 1)),
            _path("branch5x5", n, (48, 1), (64, 5)),
            _path("branch3x3dbl", n, (64, 1), (96, 3), (96, 3)),
            _averaging(n, pooled),
        )
        for n, pooled in ((192, 32), (256, 64), (288, 64))
    ]
    blocks.append(
        _Branches(
            _path("branch3x3", 288, (384, 3), halves=True),
            _path("branch3x3dbl", 288, (64, 1), (96, 3), (96, 3), halves=True),
            {"branch_pool": nn.MaxPool2D(3, 2)},
        )
    )
    blocks += [
        _Branches(
            _path("branch1x1", 768, (192, 1)),
            _path("branch7x7", 768, (n, 1), (n, row), (192, column)),
            _path("branch7x7dbl", 768, (n, 1), (n, column), (n, row), (n, column), (192, row)),
            _averaging(768, 192),
        )
        for n in (128, 160, 160, 192)
    ]
    blocks.append(
        _Branches(
            _path("branch3x3", 768, (192, 1), (320, 3), halves=True),
            _path("branch7x7x3", 768, (192, 1), (192, row), (192, column), (192, 3), halves=True),
            {"branch_pool": nn.MaxPool2D(3, 2)},
        )
    )
    return blocks + [
        _Branches(
            _path("branch1x1", n, (320, 1)),
            _path("branch3x3_1", n, (384, 1)) | _fork("branch3x3_2"),
            _path("branch3x3dbl", n, (448, 1), (384, 3)) | _fork("branch3x3dbl_3"),
            _averaging(n, 192),
        )
        for n in (1280, 2048)
    ]


class InceptionV3(Chain):
    """Inception blocks with factored convolutions (Szegedy et al., 2015)."""

    def __init__(self, num_classes: int = 1000, with_pool: bool = True) -> None:
        stem = Chain(conv_1a_3x3=Conv(3, 32, 3, 2, 0), conv_2a_3x3=Conv(32, 32, 3, 1, 0))
        stem.add(conv_2b_3x3=Conv(32, 64, 3), max_pool=nn.MaxPool2D(3, 2))
        stem.add(
            conv_3b_1x1=Conv(64, 80, 1),
            conv_4a_3x3=Conv(80, 192, 3, 1, 0),
            max_pool_2=nn.MaxPool2D(3, 2),
        )
        super().__init__(inception_stem=stem, inception_block_list=nn.Sequential(*_v3_blocks()))
        self.num_classes, self.with_pool = num_classes, with_pool
        if with_pool:
            self.add(avg_pool=nn.AdaptiveAvgPool2D(1))
        if num_classes > 0:
            self.add(flatten=nn.Flatten(), dropout=old_dropout(0.2), fc=linear(2048, num_classes))


googlenet = variant(GoogLeNet, "GoogLeNet")
inception_v3 = variant(InceptionV3, "inception_v3")
