"""Whole networks, eagerly and as Programs."""

import numpy as np
import pytest
from helpers import assert_same, static_graph
from paddle.nn import functional as F

import paddle
from paddle import nn, static


def train_eagerly(build, batches):
    paddle.seed(1)
    net, loss_of = build()
    optimizer, losses = paddle.optimizer.Adam(0.02, parameters=net.parameters()), []
    for batch in batches:
        loss = loss_of(*map(paddle.to_tensor, batch))
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        losses.append(float(loss))
    return losses


def train_as_program(build, batches, shapes):
    with static_graph() as executor:
        _, loss_of = build()
        feeds = [static.data(f"x{i}", shape, batches[0][i].dtype) for i, shape in enumerate(shapes)]
        loss = loss_of(*feeds)
        paddle.optimizer.Adam(0.02).minimize(loss)
        paddle.seed(1)
        executor.run(static.default_startup_program())
        fed = ({f"x{i}": x for i, x in enumerate(batch)} for batch in batches)
        return [float(executor.run(feed=feed, fetch_list=[loss])[0]) for feed in fed]


def check_agreement(build, batches, shapes):
    eager = train_eagerly(build, batches * 10)
    assert_same(train_as_program(build, batches * 10, shapes), eager, rtol=1e-3)
    assert sum(eager[-2:]) < 0.8 * sum(eager[:2])


def floats(*shape):
    return np.random.default_rng(0).normal(size=shape).astype("float32")


@pytest.mark.parametrize("wrap", [lambda x: x, nn.utils.weight_norm, nn.utils.spectral_norm])
def test_a_convolutional_network(wrap):
    def build():
        net = nn.Sequential(
            wrap(nn.Conv2D(2, 4, 3, padding=1, bias_attr=False)),
            *(nn.BatchNorm2D(4), nn.ReLU(), nn.MaxPool2D(2), nn.Dropout(0.25)),
            *(nn.Flatten(), nn.Linear(36, 3)),
        )
        return net, lambda x, y: F.cross_entropy(net(x), y)

    batches = [(floats(n, 2, 6, 6), np.arange(n) % 3) for n in (8, 5)]
    check_agreement(build, batches, [[None, 2, 6, 6], [None]])


@pytest.mark.parametrize("kind", [nn.SimpleRNN, nn.GRU, nn.LSTM])
def test_a_recogniser_of_any_length(kind):
    def build():
        net = nn.LayerList([kind(3, 4, 2, "bidirect", dropout=0.1), nn.Linear(8, 4)])

        def loss_of(x, steps, labels):
            logits = net[1](net[0](x, sequence_length=steps)[0]).transpose([1, 0, 2])
            return F.ctc_loss(logits, labels, steps, steps // 2)

        return net, loss_of

    batches = [
        (
            floats(len(steps), max(steps), 3),
            np.array(steps),
            np.resize([1, 2, 3, 3], (len(steps), 3)),
        )
        for steps in ([6, 4], [3, 5, 4])
    ]
    check_agreement(build, batches, [[None, None, 3], [None], [None, None]])


def test_a_transformer_of_any_length():
    def build():
        net = nn.Transformer(8, 2, 1, 1, 16)

        def loss_of(x, y):
            mask = net.generate_square_subsequent_mask(paddle.shape(y)[1])
            return F.mse_loss(net(x, y, tgt_mask=mask), y)

        return net, loss_of

    batches = [(floats(n, 5 - n, 8), floats(n, n + 1, 8)) for n in (2, 3)]
    check_agreement(build, batches, [[None, None, 8]] * 2)


def test_second_derivatives_over_an_unknown_time():
    def curvature(x, differentiate):
        (slope,) = differentiate(nn.LSTM(2, 3)(x)[0].sum(), [x])
        return differentiate((slope * slope).sum(), [x])[0]

    x = floats(2, 4, 2)
    paddle.seed(1)
    leaf = paddle.to_tensor(x, stop_gradient=False)
    expected = curvature(leaf, lambda y, xs: paddle.grad(y, xs, create_graph=True)).numpy()
    with static_graph() as executor:
        value = static.data("x", [None, None, 2])
        value.stop_gradient = False
        result = curvature(value, static.gradients)
        paddle.seed(1)
        executor.run(static.default_startup_program())
        assert_same(executor.run(feed={"x": x}, fetch_list=[result])[0], expected, rtol=1e-4)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: F.interpolate(x, scale_factor=2),
        lambda x: F.interpolate(x, scale_factor=1.5, mode="bilinear"),
        lambda x: F.interpolate(x[:, :, ::2], size=paddle.shape(x)[2:], mode="bicubic"),
        lambda x: F.pad(x, [1, 2, 0, 1], "reflect"),
        lambda x: F.pad(x, [1, 2, 0, 1], "circular"),
        lambda x: F.pad(x, [0, paddle.shape(x)[3] % 3, -1, 0], value=1.0),
        lambda x: F.fold(F.unfold(x, 2), paddle.shape(x)[2:], 2),
        lambda x: F.pixel_unshuffle(F.pixel_shuffle(x, 2), 2),
        lambda x: F.grid_sample(x, x[:, :2].transpose([0, 2, 3, 1]), padding_mode="reflection"),
        lambda x: F.affine_grid(x[:, 0, :2, :3], paddle.shape(x)),
    ],
)
def test_a_program_takes_images_of_any_size(function):
    x = floats(2, 4, 5, 4)
    leaf = paddle.to_tensor(x, stop_gradient=False)
    y = function(leaf)
    expected = y.numpy(), paddle.grad((y * y).sum(), leaf)[0].numpy()
    with static_graph() as executor:
        value = static.data("x", [None, 4, None, None])
        value.stop_gradient = False
        y = function(value)
        fetches = [y, *static.gradients((y * y).sum(), value)]
        for got, wanted in zip(
            executor.run(feed={"x": x}, fetch_list=fetches), expected, strict=True
        ):
            assert_same(got, wanted, rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("reverse", [False, True])
def test_any_cell_over_an_unknown_time(reverse):
    def build():
        net = nn.RNN(nn.LSTMCell(2, 3, proj_size=2), reverse)

        def loss_of(x, steps):
            y, (h, _) = net(x, sequence_length=steps)
            return F.mse_loss(y, x * 0.1 + 0.5) + F.mse_loss(h, x[:, 0] * 0.1)

        return net, loss_of

    batches = [(floats(len(steps), max(steps), 2), np.array(steps)) for steps in ([4, 2], [1])]
    check_agreement(build, batches, [[None, None, 2], [None]])


def test_beam_search_in_a_program():
    def search(h):
        decoder = nn.BeamSearchDecoder(
            nn.GRUCell(3, 4), 0, 1, 3, nn.Embedding(5, 3), nn.Linear(4, 5)
        )
        tokens, states, lengths = nn.dynamic_decode(decoder, h, 5, return_length=True)
        return [tokens, states.log_probs, lengths]

    paddle.seed(1)
    expected = [y.numpy() for y in search(paddle.to_tensor(floats(2, 4)))]
    with static_graph() as executor:
        fetches = search(static.data("h", [None, 4]))
        paddle.seed(1)
        executor.run(static.default_startup_program())
        found = executor.run(feed={"h": floats(2, 4)}, fetch_list=fetches)
    assert expected[0].shape[1] > 2
    for got, wanted in zip(found, expected, strict=True):
        assert_same(got, wanted, rtol=1e-5)
