# int8 with paddle.quantization: calibrate and export a CNN, and fine-tune it in two ways.
import numpy as np
from paddle.quantization import PTQ, QAT, ImperativeQuantAware, QuantConfig
from paddle.quantization.observers import AbsmaxObserver
from paddle.quantization.quanters import FakeQuanterWithAbsMaxObserver
from seeded import report, seed_weights
from stages import WORK, digest, results, stage

import paddle
from paddle import nn

IMAGE = np.random.RandomState(0).randn(4, 3, 8, 8).astype("float32")
SPEC = [paddle.static.InputSpec([4, 3, 8, 8], "float32")]


def network():
    return seed_weights(
        nn.Sequential(nn.Conv2D(3, 4, 3), nn.ReLU(), nn.Flatten(), nn.Linear(144, 3))
    )


def fine_tune(net):
    optimizer, seen = paddle.optimizer.SGD(0.01, parameters=net.parameters()), []
    for _ in range(3):
        loss = net(paddle.to_tensor(IMAGE)).square().mean()
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        seen.append(float(loss))
    return seen


def calibrate_and_export():
    tool = PTQ(QuantConfig(activation=AbsmaxObserver(), weight=AbsmaxObserver()))
    net = network()
    net.eval()
    net = tool.quantize(net)
    net(paddle.to_tensor(IMAGE))
    net = tool.convert(net)
    paddle.jit.save(net, str(WORK / "exports" / "ptq"), SPEC)
    return digest(net(paddle.to_tensor(IMAGE)).numpy())


def train_aware():
    quanter = FakeQuanterWithAbsMaxObserver()
    return fine_tune(QAT(QuantConfig(activation=quanter, weight=quanter)).quantize(network()))


def as_paddleslim_does():
    net = network()
    ImperativeQuantAware(weight_quantize_type="channel_wise_abs_max").quantize(net)
    return fine_tune(net)


stage("ptq.export", calibrate_and_export)
stage("qat.train", train_aware)
stage("slim.train", as_paddleslim_does)
report(**results)
