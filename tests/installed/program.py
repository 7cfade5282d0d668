"""A user's program. `tools/check-install` checks its types, freezes it and runs that."""

import tempfile

import numpy as np
import paddle.nn as nn
import paddle.nn.functional as F
from paddle.io import DataLoader, TensorDataset
from paddle.nn.initializer import Normal
from paddle.optimizer.lr import StepDecay
from paddle.vision import transforms

import paddle
from paddle import inference


class Net(nn.Layer):
    def __init__(self, classes: int) -> None:
        super().__init__()
        attr = paddle.ParamAttr(initializer=Normal(0, 0.3))
        self.conv = nn.Conv2D(1, 8, 3, padding=1, weight_attr=attr)
        self.head = nn.Sequential(nn.Flatten(), nn.Linear(32, classes))

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.head(F.max_pool2d(F.relu(self.conv(x)), kernel_size=(2, 2)))


def train(net: Net, images: paddle.Tensor, labels: paddle.Tensor) -> None:
    optimizer = paddle.optimizer.AdamW(StepDecay(0.02, 100), parameters=net.parameters())
    traced = paddle.jit.to_static(net)
    for _ in range(10):
        for x, y in DataLoader(TensorDataset([images, labels]), batch_size=16, num_workers=1):
            F.cross_entropy(traced(x), y).backward()
            optimizer.step()
            optimizer.clear_grad()
    print("traces:", traced.forward.get_traced_count())


def serve(net: Net, images: np.ndarray) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        paddle.jit.save(net, f"{folder}/net", [paddle.static.InputSpec([None, 1, 4, 4])])
        config = inference.Config(f"{folder}/net.json", f"{folder}/net.pdiparams")
        predictor = inference.create_predictor(config)
    predictor.get_input_handle(predictor.get_input_names()[0]).copy_from_cpu(images)
    predictor.run()
    return predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu()


def main() -> None:
    paddle.seed(0)
    labels = paddle.arange(64, dtype=paddle.int64) % 2
    images = paddle.rand([64, 1, 4, 4]) + labels.astype("float32").reshape([-1, 1, 1, 1])
    images = paddle.stack([transforms.normalize(image, [1.0], [0.5]) for image in images], dim=0)
    train(net := Net(2), images, labels)
    right = serve(net, images.numpy()).argmax(1) == labels.numpy()
    print(f"accuracy {right.mean():.2f}")
    print("a raw kernel gives", paddle._C_ops.add(labels, labels).sum().item())


if __name__ == "__main__":
    main()
