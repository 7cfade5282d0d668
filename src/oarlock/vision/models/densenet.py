"""DenseNet."""

from __future__ import annotations

import oarlock
from oarlock import nn
from oarlock._core.tensor import Tensor
from oarlock.vision.models._blocks import Chain, Classifier, chosen, linear, old_dropout
from oarlock.vision.models._weights import variant

__all__ = ["DenseNet", "densenet121", "densenet161", "densenet169", "densenet201", "densenet264"]

# The channels that each layer adds, and the layers of each block.
_SIZES = {
    121: (32, (6, 12, 24, 16)),
    161: (48, (6, 12, 36, 24)),
    169: (32, (6, 12, 32, 32)),
    201: (32, (6, 12, 48, 32)),
    264: (32, (6, 12, 64, 48)),
}


def _norm_then_conv(inputs: int, outputs: int, size: int) -> nn.Layer:
    norm = nn.BatchNorm(inputs, act="relu")
    return Chain(
        _batch_norm=norm, _conv=nn.Conv2D(inputs, outputs, size, 1, size // 2, bias_attr=False)
    )


class _DenseLayer(Chain):
    def __init__(self, inputs: int, width: int, growth: int, dropout: float) -> None:
        super().__init__(
            bn_ac_func1=_norm_then_conv(inputs, width, 1),
            bn_ac_func2=_norm_then_conv(width, growth, 3),
        )
        if dropout:
            self.add(dropout_func=old_dropout(dropout))

    def forward(self, x: Tensor) -> Tensor:
        return oarlock.concat([x, super().forward(x)], 1)


class DenseNet(Classifier):
    """Blocks in which each layer sees the outputs of all earlier ones (Huang et al., 2016).

    Args:
        layers: The depth: 121, 161, 169, 201 or 264.
        bn_size: The width of a layer's bottleneck, as a multiple of the channels that it adds.
        dropout: The probability of dropout after each layer.
    """

    def __init__(
        self,
        layers: int = 121,
        bn_size: int = 4,
        dropout: float = 0.0,
        num_classes: int = 1000,
        with_pool: bool = True,
    ) -> None:
        growth, counts = chosen("DenseNet", "layers", layers, _SIZES)
        channels = 2 * growth
        stem = Chain(
            _conv=nn.Conv2D(3, channels, 7, 2, 3, bias_attr=False),
            _batch_norm=nn.BatchNorm(channels, act="relu"),
        )
        super().__init__(conv1_func=stem, pool2d_max=nn.MaxPool2D(3, 2, 1))
        for stage, count in enumerate(counts, 2):
            self.add_sublayer(f"db_conv_{stage}", block := Chain())
            for number in range(1, count + 1):
                block.add_sublayer(
                    f"conv{stage}_{number}",
                    _DenseLayer(channels, bn_size * growth, growth, dropout),
                )
                channels += growth
            if stage < 5:
                halving = Chain(
                    conv_ac_func=_norm_then_conv(channels, channels // 2, 1),
                    pool2d_avg=nn.AvgPool2D(2, 2),
                )
                self.add_sublayer(f"tr_conv{stage}_blk", halving)
                channels //= 2
        self.add(batch_norm=nn.BatchNorm(channels, act="relu"))
        self.finish(
            with_pool, num_classes, "pool2d_avg", "out", lambda: linear(channels, num_classes)
        )


densenet121 = variant(DenseNet, "DenseNet121", 121)
densenet161 = variant(DenseNet, "DenseNet161", 161)
densenet169 = variant(DenseNet, "DenseNet169", 169)
densenet201 = variant(DenseNet, "DenseNet201", 201)
densenet264 = variant(DenseNet, "DenseNet264", 264)
