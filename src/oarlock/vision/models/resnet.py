"""ResNet, ResNeXt and Wide ResNet."""

from __future__ import annotations

from typing import Any

from oarlock import nn
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.vision.models._blocks import Classifier, chosen
from oarlock.vision.models._weights import variant

__all__ = [
    "ResNet",
    "resnet18",
    "resnet34",
    "resnet50",
    "resnet101",
    "resnet152",
    "resnext50_32x4d",
    "resnext50_64x4d",
    "resnext101_32x4d",
    "resnext101_64x4d",
    "resnext152_32x4d",
    "resnext152_64x4d",
    "wide_resnet50_2",
    "wide_resnet101_2",
]

_DEPTHS = {
    18: (2, 2, 2, 2),
    34: (3, 4, 6, 3),
    50: (3, 4, 6, 3),
    101: (3, 4, 23, 3),
    152: (3, 8, 36, 3),
}


class BasicBlock(nn.Layer):
    """Two 3 x 3 convolutions beside a shortcut."""

    expansion = 1

    def __init__(
        self,
        inplanes: int,
        planes: int,
        stride: int = 1,
        downsample: Any = None,
        groups: int = 1,
        base_width: int = 64,
        dilation: int = 1,
        norm_layer: Any = None,
    ) -> None:
        super().__init__()
        if (groups, base_width, dilation) != (1, 64, 1):
            raise InvalidArgument(
                "BasicBlock: needs groups 1, base_width 64 and dilation 1, "
                f"got {groups}, {base_width} and {dilation}"
            )
        norm = norm_layer or nn.BatchNorm2D
        self.conv1, self.bn1 = (
            nn.Conv2D(inplanes, planes, 3, stride, 1, bias_attr=False),
            norm(planes),
        )
        self.relu = nn.ReLU()
        self.conv2, self.bn2 = nn.Conv2D(planes, planes, 3, 1, 1, bias_attr=False), norm(planes)
        self.downsample, self.stride = downsample, stride

    def forward(self, x: Tensor) -> Tensor:
        out = self.bn2(self.conv2(self.relu(self.bn1(self.conv1(x)))))
        return self.relu(out + (x if self.downsample is None else self.downsample(x)))


class BottleneckBlock(nn.Layer):
    """A narrow 3 x 3 convolution between two of 1 x 1, beside a shortcut."""

    expansion = 4

    def __init__(
        self,
        inplanes: int,
        planes: int,
        stride: int = 1,
        downsample: Any = None,
        groups: int = 1,
        base_width: int = 64,
        dilation: int = 1,
        norm_layer: Any = None,
    ) -> None:
        super().__init__()
        norm = norm_layer or nn.BatchNorm2D
        width, outputs = planes * base_width // 64 * groups, planes * self.expansion
        self.conv1, self.bn1 = nn.Conv2D(inplanes, width, 1, bias_attr=False), norm(width)
        self.conv2 = nn.Conv2D(width, width, 3, stride, dilation, dilation, groups, bias_attr=False)
        self.bn2 = norm(width)
        self.conv3, self.bn3 = nn.Conv2D(width, outputs, 1, bias_attr=False), norm(outputs)
        self.relu, self.downsample, self.stride = nn.ReLU(), downsample, stride

    def forward(self, x: Tensor) -> Tensor:
        out = self.relu(self.bn2(self.conv2(self.relu(self.bn1(self.conv1(x))))))
        out = self.bn3(self.conv3(out))
        return self.relu(out + (x if self.downsample is None else self.downsample(x)))


class ResNet(Classifier):
    """Four stages of residual blocks (He et al., 2015).

    Args:
        block: The class of a block, `BasicBlock` or `BottleneckBlock`.
        depth: 18, 34, 50, 101 or 152, which sets the number of blocks in each stage.
        width: The channels in each group of the first stage's 3 x 3 convolutions.
        groups: The number of those groups, as in ResNeXt. A `BasicBlock` needs 1, and a `width` of
            64.
    """

    def __init__(
        self,
        block: type[Any],
        depth: int = 50,
        width: int = 64,
        num_classes: int = 1000,
        with_pool: bool = True,
        groups: int = 1,
    ) -> None:
        super().__init__(conv1=nn.Conv2D(3, 64, 7, 2, 3, bias_attr=False), bn1=nn.BatchNorm2D(64))
        self.add(relu=nn.ReLU(), maxpool=nn.MaxPool2D(3, 2, 1))
        channels = 64
        for stage, count in enumerate(chosen("ResNet", "depth", depth, _DEPTHS)):
            planes, stride, shortcut = 64 << stage, 2 if stage else 1, None
            outputs = planes * block.expansion
            if stride != 1 or channels != outputs:
                projection = nn.Conv2D(channels, outputs, 1, stride, bias_attr=False)
                shortcut = nn.Sequential(projection, nn.BatchNorm2D(outputs))
            blocks = [block(channels, planes, stride, shortcut, groups, width)]
            blocks += [block(outputs, planes, 1, None, groups, width) for _ in range(count - 1)]
            self.add_sublayer(f"layer{stage + 1}", nn.Sequential(*blocks))
            channels = outputs
        self.finish(
            with_pool, num_classes, "avgpool", "fc", lambda: nn.Linear(channels, num_classes)
        )


resnet18 = variant(ResNet, "resnet18", BasicBlock, 18)
resnet34 = variant(ResNet, "resnet34", BasicBlock, 34)
resnet50 = variant(ResNet, "resnet50", BottleneckBlock, 50)
resnet101 = variant(ResNet, "resnet101", BottleneckBlock, 101)
resnet152 = variant(ResNet, "resnet152", BottleneckBlock, 152)
resnext50_32x4d = variant(ResNet, "resnext50_32x4d", BottleneckBlock, 50, 4, groups=32)
resnext50_64x4d = variant(ResNet, "resnext50_64x4d", BottleneckBlock, 50, 4, groups=64)
resnext101_32x4d = variant(ResNet, "resnext101_32x4d", BottleneckBlock, 101, 4, groups=32)
resnext101_64x4d = variant(ResNet, "resnext101_64x4d", BottleneckBlock, 101, 4, groups=64)
resnext152_32x4d = variant(ResNet, "resnext152_32x4d", BottleneckBlock, 152, 4, groups=32)
resnext152_64x4d = variant(ResNet, "resnext152_64x4d", BottleneckBlock, 152, 4, groups=64)
wide_resnet50_2 = variant(ResNet, "wide_resnet50_2", BottleneckBlock, 50, 128)
wide_resnet101_2 = variant(ResNet, "wide_resnet101_2", BottleneckBlock, 101, 128)
