"""Whole training loops on a GPU: eagerly, traced, as a Program, and in half precision."""

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same, static_graph

import paddle
from paddle import nn

pytestmark = pytest.mark.gpu
RNG = np.random.default_rng(0)
LABELS = RNG.integers(0, 3, 6)
IMAGES = RNG.normal(size=(6, 2, 6, 6)).astype("float32")
TOKENS = RNG.integers(0, 9, (6, 3))


def convolutional():
    layers = nn.Conv2D(2, 4, 3, padding=1, bias_attr=False), nn.BatchNorm2D(4), nn.ReLU()
    head = nn.MaxPool2D(2), nn.AdaptiveAvgPool2D(2), nn.Flatten(), nn.Dropout(0.1), nn.Linear(16, 3)
    return nn.Sequential(*layers, *head), IMAGES


class Reader(nn.Layer):
    def __init__(self):
        super().__init__()
        self.embed, self.lstm, self.head = nn.Embedding(9, 8), nn.LSTM(8, 8), nn.Linear(8, 3)
        self.encode = nn.TransformerEncoderLayer(8, 2, 16, activation="gelu")

    def forward(self, tokens):
        return self.head(self.lstm(self.encode(self.embed(tokens)))[0][:, -1])


MODELS = {"convolutional": convolutional, "reader": lambda: (Reader(), TOKENS)}
OPTIMIZERS = {
    "sgd": lambda p: paddle.optimizer.SGD(0.1, p),
    "momentum": lambda p: paddle.optimizer.Momentum(0.05, 0.9, p, True, 1e-3),
    "adamw": lambda p: paddle.optimizer.AdamW(
        paddle.optimizer.lr.ExponentialDecay(0.01, 0.9),
        epsilon=1e-4,
        parameters=p,
        grad_clip=nn.ClipGradByGlobalNorm(1.0),
    ),
    "rmsprop": lambda p: paddle.optimizer.RMSProp(0.01, parameters=p),
}


def trainer(model_name, optimizer_name, device, traced=False):
    """The model is made on the CPU and moved, so that each device starts from the same weights."""
    paddle.seed(1)
    model, data = MODELS[model_name]()
    optimizer = OPTIMIZERS[optimizer_name](model.parameters())
    model.to(device)
    forward = paddle.jit.to_static(model.forward, full_graph=True) if traced else model
    x, labels = (paddle.to_tensor(a, place=device) for a in (data, LABELS))

    def step():
        loss = F.cross_entropy(forward(x), labels)
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        if not isinstance(optimizer._learning_rate, float):
            optimizer._learning_rate.step()
        return loss

    return model, optimizer, step


@pytest.mark.parametrize("traced", [False, True])
@pytest.mark.parametrize(
    ("model", "optimizer"), [*(("convolutional", name) for name in OPTIMIZERS), ("reader", "adamw")]
)
def test_losses_follow_those_of_the_cpu(model, optimizer, traced):
    def losses(device):
        step = trainer(model, optimizer, device, traced)[2]
        return [float(step()) for _ in range(4)]

    assert_same(losses("gpu"), losses("cpu"), rtol=1e-3)


@pytest.mark.parametrize("traced", [False, True])
@pytest.mark.parametrize("model", MODELS)
def test_a_step_makes_no_trip_through_the_host(model, traced, counts):
    step = trainer(model, "adamw", "gpu", traced)[2]
    step()
    counts.clear()
    step()
    assert (counts["waits"], counts["uploads"]) == (0, 0)
    assert counts["cross_entropy"] == counts["cross_entropy_grad"] == 1
    assert counts["adam"] and counts["batch_norm_grad"] + counts["row_norm_grad"]


def test_a_chain_is_one_kernel(counts):
    from oarlock._backends.native import lib

    if not lib.LOOPS:
        pytest.skip("chains are formed only in an install with native kernels")

    def chain(x, y):
        z = paddle.tanh(x * 2 + y)
        return paddle.where(z > 0, z, paddle.exp(z) - 1), z < y

    arrays = RNG.normal(size=(40, 30)), RNG.normal(size=30)
    traced = paddle.jit.to_static(chain, full_graph=True)
    for place in ("cpu", "cpu", "cpu", "gpu", "gpu"):  # the CPU gets a plan, which the GPU skips
        counts.clear()
        results = traced(*[paddle.to_tensor(a, place=place) for a in arrays])
        assert counts["chain"] == (place == "gpu")
        for got, wanted in zip(results, chain(*map(paddle.to_tensor, arrays)), strict=True):
            assert_same(got, wanted)


def test_branches_and_loops_in_a_graph():
    def function(x):
        while x.sum() < 40:
            x = F.dropout(x, 0.1) * 2 + 1 if x.mean() > 0 else x + 3
        return x

    def results(place):
        paddle.seed(3)
        x = paddle.to_tensor([-1.0, -2, 0.5], place=place, stop_gradient=False)
        y = paddle.jit.to_static(function, full_graph=True)(x)
        return y, paddle.grad(y.sum(), x)[0]

    for got, wanted in zip(results("gpu"), results("cpu"), strict=True):
        assert got.is_cuda
        assert_same(got, wanted)


def test_a_program_runs_where_its_executor_is():
    def losses(place):
        with static_graph():
            x = paddle.static.data("x", [None, 72])
            weight = paddle.ParamAttr(initializer=nn.initializer.Constant(0.01))
            loss = (paddle.static.nn.fc(x, 2, weight_attr=weight) - 1).square().mean()
            paddle.optimizer.Adam(0.01).minimize(loss)
            executor = paddle.static.Executor(place)
            for _ in range(3):
                executor.run(paddle.static.default_startup_program())
            feed = {"x": IMAGES.reshape(6, 72)}
            assert executor.run(None, feed, [loss], return_numpy=False)[0].place == place
            return [executor.run(feed=feed, fetch_list=[loss])[0] for _ in range(3)]

    assert_same(losses(paddle.CUDAPlace(0)), losses(paddle.CPUPlace()), rtol=1e-4)


@pytest.mark.parametrize(
    ("level", "dtype"), [("O1", "float16"), ("O2", "float16"), ("O1", "bfloat16")]
)
def test_amp(level, dtype):
    paddle.set_device("gpu")
    paddle.seed(1)
    model = convolutional()[0]
    optimizer = paddle.optimizer.Adam(0.03, parameters=model.parameters())
    model, optimizer = paddle.amp.decorate(model, optimizer, level, dtype)
    scaler = paddle.amp.GradScaler(init_loss_scaling=2.0**20)  # too high for float16
    x, labels, losses = paddle.to_tensor(IMAGES), paddle.to_tensor(LABELS), []
    for _ in range(20):
        with paddle.amp.auto_cast(level=level, dtype=dtype):
            logits = model(x)
            loss = F.cross_entropy(logits, labels)
        scaler.scale(loss).backward()
        scaler.step(optimizer)
        scaler.update()
        optimizer.clear_grad()
        losses.append(float(loss))
    assert (logits.dtype, loss.dtype) == (getattr(paddle, dtype), paddle.float32)
    assert (scaler.state_dict()["scale"] < 2**20) == (dtype == "float16")
    assert losses[-1] < losses[0] / 2


@pytest.mark.parametrize(("first", "second"), [("gpu", "cpu"), ("cpu", "gpu")])
def test_a_checkpoint_moves_between_devices(first, second, tmp_path):
    model, optimizer, step = trainer("convolutional", "adamw", first)
    step()
    paddle.save([model.state_dict(), optimizer.state_dict()], tmp_path / "both")
    paddle.seed(2)
    expected = [float(step()) for _ in range(3)]
    model, optimizer, step = trainer("convolutional", "adamw", second)
    for holder, state in zip((model, optimizer), paddle.load(tmp_path / "both"), strict=True):
        holder.set_state_dict(state)
    paddle.seed(2)
    assert_same([float(step()) for _ in range(3)], expected, rtol=1e-3)


def test_an_optimizer_follows_a_model_that_moves():
    model = convolutional()[0]
    optimizer = paddle.optimizer.Adam(parameters=model.parameters())
    for place in ("cpu", "gpu"):
        model.to(place)(paddle.to_tensor(IMAGES, place=place)).sum().backward()
        optimizer.step()
    assert all(x.is_cuda for x in optimizer.state_dict().values() if paddle.is_tensor(x))


@pytest.mark.parametrize("workers", [0, 1])
def test_a_loader_gives_batches_on_the_current_device(workers):
    paddle.set_device("gpu")
    tensors = [paddle.to_tensor(a, place="cpu" if workers else None) for a in (IMAGES, LABELS)]
    dataset = paddle.io.TensorDataset(tensors)
    _, (x, labels) = paddle.io.DataLoader(dataset, batch_size=4, num_workers=workers)
    assert x.is_cuda and labels.tolist() == LABELS[4:].tolist()
    x, _ = next(iter(paddle.io.DataLoader(dataset, places=paddle.CPUPlace())))
    assert not x.is_cuda


def test_a_saved_model_runs_on_either_device(tmp_path):
    paddle.set_device("gpu")
    model, path = convolutional()[0].eval(), str(tmp_path / "model")
    expected = model(paddle.to_tensor(IMAGES))
    paddle.jit.save(model, path, [paddle.static.InputSpec([None, 2, 6, 6])])
    for device in ("gpu", "cpu"):
        paddle.set_device(device)
        got = paddle.jit.load(path)(paddle.to_tensor(IMAGES))
        assert got.is_cuda == (device == "gpu")
        assert_same(got, expected, 1e-4, 1e-6)


def test_model_fit():
    paddle.set_device("gpu")
    paddle.seed(1)
    model = paddle.Model(convolutional()[0])
    optimizer = paddle.optimizer.Adam(0.05, parameters=model.parameters())
    model.prepare(optimizer, nn.CrossEntropyLoss(), paddle.metric.Accuracy())
    dataset = paddle.io.TensorDataset([paddle.to_tensor(a) for a in (IMAGES, LABELS[:, None])])
    model.fit(dataset, batch_size=6, epochs=25, verbose=0)
    assert model.evaluate(dataset, batch_size=6, verbose=0)["acc"] == 1
