"""Runs of Paddle's quantization, whose results from the original are in `recorded.json`."""

import functools

import numpy as np
from paddle.nn.quant import format, quant_layers
from paddle.quantization.factory import ObserverFactory
from paddle.quantization.imperative.fuse_utils import fuse_layers
from paddle.quantization.observers import AbsmaxObserver, GroupWiseWeightObserver
from paddle.quantization.quanters import FakeQuanterWithAbsMaxObserver
from recording import digest

import paddle
from paddle import nn
from paddle import quantization as Q

RUNS = {}


def runs(**variants):
    def add(run):
        for name, arguments in variants.items():
            RUNS[f"{run.__name__}.{name}"] = functools.partial(run, arguments)

    return add


def normal(*shape, seed=0):
    return paddle.to_tensor(np.random.RandomState(seed).normal(size=shape).astype("float32"))


def seeded(model):
    for at, (name, x) in enumerate(model.state_dict().items()):
        drawn = normal(*x.shape, seed=at) * 0.3
        x.set_value(drawn.abs() + 0.5 if name.endswith("_variance") else drawn)
    return model


class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        conv = nn.Conv2D(3, 4, 3, padding=1, padding_mode="reflect", bias_attr=False)
        self.stem = nn.Sequential(conv, nn.BatchNorm2D(4), nn.ReLU())
        self.up = nn.Conv2DTranspose(4, 2, 2)
        self.stub, self.head = nn.quant.Stub(), nn.Linear(50, 3)
        self.spared = nn.Linear(3, 3)
        self.spared.skip_quant = True
        seeded(self)

    def forward(self, input):
        return self.spared(self.head(self.stub(self.up(self.stem(input)).flatten(1))))


def images(seed=0):
    return normal(2, 3, 4, 4, seed=seed)


def described(model):
    kinds = {name: type(layer).__name__ for name, layer in model.named_sublayers()}
    return [kinds, {name: digest(x) for name, x in model.state_dict().items()}]


def trained(model):
    optimizer, losses = paddle.optimizer.SGD(0.01, parameters=model.parameters()), []
    for step in range(2):
        loss = model(images(step)).square().mean()
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        losses.append(loss.item())
    model.eval()
    return [losses, digest(model(images(9))), described(model)]


@runs(
    abs_max=lambda: quant_layers.FakeQuantAbsMax(quant_bits=4),
    abs_max_of_weight=lambda: quant_layers.FakeQuantAbsMax(quant_bits=4, quant_on_weight=True),
    moving=lambda: quant_layers.FakeQuantMovingAverageAbsMax(moving_rate=0.7, quant_bits=4),
    rows=lambda: quant_layers.FakeQuantChannelWiseAbsMax("w", 4, 4, 0, quant_on_weight=True),
    columns=lambda: quant_layers.FakeQuantChannelWiseAbsMax("w", 3, 4, 1, quant_on_weight=True),
    scale=lambda: quant_layers.MovingAverageAbsMaxScale(),
    output=lambda: quant_layers.MAOutputScaleLayer(nn.ReLU()),
    rounded_output=lambda: quant_layers.FakeQuantMAOutputScaleLayer(nn.Tanh(), activation_bits=3),
    linear=lambda: quant_layers.QuantizedLinear(
        seeded(nn.Linear(3, 3)), 3, 4, act_pre_layer=nn.Tanh
    ),
    own=lambda: quant_layers.QuantizedLinear(seeded(nn.Linear(3, 3)), weight_quant_layer=nn.Tanh),
)
def fake(make):
    layer, seen = make(), []
    for step, size in enumerate([3.0, 1.0, 9.0, 0.0]):
        layer.eval() if step >= 2 else layer.train()
        x = normal(4, 3, seed=step) * size
        x.stop_gradient = False
        y = layer(x)
        (y * normal(4, 3)).sum().backward()
        seen.append([digest(y), digest(x.grad), described(layer) if step == 2 else None])
    return seen


@runs(four_bits=4)
def matmul(bits):
    layer = quant_layers.QuantizedMatmul(activation_bits=bits)
    return [digest(layer(normal(4, 3), normal(2, 3, seed=1), transpose_y=True)), described(layer)]


@runs(
    whole=(2.0, 0.0, None, 4),
    columns=([2.0, 1.0, 0.5], [0.0] * 3, 1, 8),
    groups=([[2.0, 1.0, 0.5], [1.0, 3.0, 0.25]], [[0.0] * 3] * 2, -1, 4, 2),
    shifted_groups=([[0.2, 0.1, 0.5]], [[1.0, 0.0, -2.0]], -1, 4, 4),
    e4m3=([2.0, 1.0, 0.5], 0.0, 1, (4, 3)),
    e5m2=(2.0, 0.0, None, (5, 2)),
)
def linear(arguments):
    arguments = *map(paddle.to_tensor, arguments[:2]), *arguments[2:]
    levels = format.LinearQuanter(*arguments)(normal(4, 3))
    return [levels.tolist(), format.LinearDequanter(*arguments)(levels).tolist()]


class ByChannelLayer(Q.BaseObserver):
    """An observer as a library writes one."""

    def __init__(self, layer, bits):
        super().__init__()
        self.axis, self.bits, self.sizes = int(isinstance(layer, nn.Linear)), bits, None

    def forward(self, x):
        self.sizes = x.abs().max([at for at in range(x.ndim) if at != self.axis])
        return x

    def cal_thresholds(self):
        pass

    def scales(self):
        return self.sizes

    def zero_points(self):
        return paddle.zeros_like(self.sizes)

    def quant_axis(self):
        return self.axis

    def bit_length(self):
        return self.bits


class ByChannel(ObserverFactory):
    def _get_class(self):
        return ByChannelLayer


def with_exceptions(net):
    config = Q.QuantConfig(None, None)
    config.add_type_config([nn.Linear, nn.Conv2D], None, AbsmaxObserver(4))
    config.add_name_config(net.stem.full_name(), AbsmaxObserver(6), AbsmaxObserver(6))
    config.add_layer_config(net.spared)
    return config


def with_leaf(net):
    config = Q.QuantConfig(AbsmaxObserver(), AbsmaxObserver())
    config.add_customized_leaf(nn.Sequential)
    return config


@runs(
    all=lambda net: Q.QuantConfig(AbsmaxObserver(), AbsmaxObserver()),
    weights=lambda net: Q.QuantConfig(None, AbsmaxObserver(4)),
    activations=lambda net: Q.QuantConfig(AbsmaxObserver(), None),
    by_channel=lambda net: Q.QuantConfig(AbsmaxObserver(), ByChannel(bits=5)),
    exceptions=with_exceptions,
    leaf=with_leaf,
)
def ptq(configure):
    net = Net()
    net.eval()
    tool = Q.PTQ(configure(net))
    net = tool.quantize(net)
    for seed in range(3):
        net(images(seed))
    made = [tool.convert(net, remain_weight=remain) for remain in (False, True)]
    return [[digest(x(images(9))), described(x)] for x in made]


@runs(four_bits=4)
def groupwise(bits):
    net = seeded(nn.Sequential(nn.Linear(256, 3)))
    net.eval()
    tool = Q.PTQ(Q.QuantConfig(None, GroupWiseWeightObserver(bits)))
    tool.quantize(net, inplace=True)(normal(2, 256))
    net = tool.convert(net)
    return [digest(net(normal(2, 256))), described(net)]


@runs(five_bits=5)
def qat(bits):
    quanter = FakeQuanterWithAbsMaxObserver(0.5, bits)
    return trained(Q.QAT(Q.QuantConfig(quanter, quanter)).quantize(Net()))


@runs(
    plain={},
    by_channel={"weight_quantize_type": "channel_wise_abs_max", "onnx_format": True},
    only_linear={"quantizable_layer_type": ["Linear"]},
)
def aware(options):
    net = Net()
    net.sum = nn.quant.add()
    Q.ImperativeQuantAware(weight_bits=4, activation_bits=5, **options).quantize(net)
    return trained(net)


@runs(
    largest=lambda: Q.AbsmaxQuantizer(),
    kl=lambda: Q.KLQuantizer(),
    coarse_kl=lambda: Q.KLQuantizer(4, bins=200, upsample_bins=8),
)
def thresholds(make):
    quantizer, random = make(), np.random.RandomState(0)
    for size in (0.0, 1.0, 0.5, 1.7):
        drawn = random.normal(size=9000), random.laplace(size=4000), random.standard_t(2, 500)
        drawn = *drawn, np.zeros(3), np.array([0.1, 0.2, 5.0])
        quantizer.sample_data(None, tuple(paddle.to_tensor(x * size, "float32") for x in drawn))
    quantizer.cal_thresholds()
    return [float(x) for x in quantizer.thresholds]


@runs(conv=[["0", "1"]])
def fused(pairs):
    layers = nn.Conv2D(3, 4, 3, bias_attr=False), nn.BatchNorm2D(4), nn.Flatten()
    net = seeded(nn.Sequential(*layers, nn.Linear(16, 3), nn.BatchNorm1D(3)))
    net.eval()
    net = fuse_layers(net, pairs)
    return [digest(net(images())), described(net)]
