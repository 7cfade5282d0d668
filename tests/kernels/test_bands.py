"""Layers that a Predictor runs by bands of rows give what they give one by one."""

import itertools
from unittest import mock

import numpy as np
import pytest
from files.served import Net, check, floats, runner, served
from paddle.nn import functional as F

import paddle
from kernels import needs_native
from oarlock import _ops as ops
from oarlock._backends.native import lib
from oarlock._core.context import using
from oarlock._graph.builder import Builder
from oarlock._graph.specialise import bands
from paddle import nn

pytestmark = needs_native


def in_turn(*layers):
    def run(x, *layers):
        for layer in layers:
            x = layer(x)
        return x

    return Net(run, *layers)


def split_and_joined(x, first, inner, last):
    a, b = F.silu(first(x)).chunk(2, 1)
    return last(paddle.concat([a, b, b + inner(b)], 1))


def pyramid(x, down, side, last):
    coarse = F.interpolate(down(F.max_pool2d(x, 3, 2, 1)), scale_factor=2)
    return last(coarse * F.sigmoid(side(x)))


NETS = {
    "expand and project": lambda: in_turn(
        nn.Conv2D(8, 24, 1),
        nn.Hardswish(),
        nn.Conv2D(24, 24, 5, padding=2, groups=24),
        nn.Conv2D(24, 5, 1),
    ),
    "strides that skip rows": lambda: in_turn(
        nn.Conv2D(8, 16, 1), nn.Conv2D(16, 40, 1, 3), nn.Conv2D(40, 30, 2, (2, 1))
    ),
    "dilated and lopsided": lambda: in_turn(
        nn.Conv2D(8, 12, 3, padding=[3, 0, 1, 1]),
        nn.Conv2D(12, 12, 3, padding=2, dilation=2, groups=3),
    ),
    "windows in the padding": lambda: in_turn(nn.Conv2D(8, 9, 1), nn.Conv2D(9, 9, 1, padding=30)),
    "tiled": lambda: in_turn(
        nn.Conv2D(8, 16, 1), nn.Conv2D(16, 17, 3, padding=1), nn.ReLU(), nn.Conv2D(17, 16, 3)
    ),
    "transposed": lambda: in_turn(
        nn.Conv2D(8, 8, 3, 2),
        nn.Conv2DTranspose(8, 14, 2, 2),
        nn.ReLU(),
        nn.Conv2DTranspose(14, 1, (3, 2), (3, 2)),
        nn.Sigmoid(),
    ),
    "pooled last": lambda: Net(
        lambda x, conv: F.relu(F.max_pool2d(conv(x), 3, 2, ceil_mode=True)), nn.Conv2D(8, 20, 1)
    ),
    "split and joined": lambda: Net(
        split_and_joined, nn.Conv2D(8, 12, 1), nn.Conv2D(6, 6, 3, padding=1), nn.Conv2D(18, 4, 1)
    ),
    "pyramid": lambda: Net(pyramid, nn.Conv2D(8, 10, 1), nn.Conv2D(8, 10, 1), nn.Conv2D(10, 3, 3)),
}


@pytest.fixture
def banded():
    with mock.patch.object(lib, "in_bands", wraps=lib.in_bands) as kernel:
        yield kernel


@pytest.mark.parametrize(
    ("threads", "samples", "free"), [(1, 1, False), (3, 1, True), (2, 3, False)]
)
@pytest.mark.parametrize("name", NETS)
def test_layers_in_bands(tmp_path, banded, name, threads, samples, free):
    net, shape = NETS[name](), [samples, 8, 342 // samples, 62]
    predictor = served(tmp_path, net, [None, 8, None, None] if free else shape, threads)
    check(predictor, net, floats(*shape))
    assert banded.called and all(plan.whole for plan in runner(predictor).plans.values())


@pytest.mark.parametrize("second", [None, 1])
def test_an_index_that_is_no_range_of_channels_stays_out(second):
    shape = [2, 99, 99] if second is None else [2, 3, 9, 99, 99]
    with using(builder := Builder()):
        x = builder.input(shape, np.dtype("float32"))
        graph = builder.graph([x._data], [ops.get_slice(x, index=(slice(None), second))])
    assert bands.fuse(graph, graph).instructions == graph.instructions


def test_sizes_on_both_sides_of_what_pays(tmp_path, banded):
    predictor = served(tmp_path, net := NETS["pyramid"](), [None, 8, None, None], 2)
    for height, width, pays in [(4, 4, False), (30, 40, False), (300, 90, True), (4, 9000, False)]:
        banded.reset_mock()
        check(predictor, net, floats(1, 8, height, width))
        assert banded.called == pays


def test_a_shape_that_does_not_pay_leaves_smaller_requests_their_bands(tmp_path, banded):
    predictor = served(tmp_path, NETS["tiled"](), [None, 8, None, None], 2)
    predictor.run([floats(1, 8, 6, 9000)])  # so flat that both threads would do most rows
    assert not banded.called
    predictor.run([floats(1, 8, 200, 60)])
    assert banded.called


@pytest.mark.parametrize("name", NETS)
def test_a_small_request_does_not_try_bands(tmp_path, name):
    predictor = served(tmp_path, NETS[name](), [None, 8, None, None], 2)
    with mock.patch.object(lib, "joined", wraps=lib.joined) as tried:
        predictor.run([floats(1, 8, 38, 42)])
    assert not tried.called


@pytest.mark.parametrize(
    ("given", "shape"),
    [
        ([None, 8, None, None], (1, 8, 40, 40)),
        ([None, 8, None, None], (1, 8, 160, 640)),
        ([None, 8, 40, 40], (1, 8, 40, 40)),
    ],
)
def test_a_plan_gives_the_bits_of_the_first_run(tmp_path, given, shape):
    channels = itertools.pairwise([8, 32, 64, 64, 32, 32])
    net = in_turn(*[nn.Conv2D(inputs, outputs, 3, padding=1) for inputs, outputs in channels])
    predictor, x = served(tmp_path, net, given, 2), floats(*shape)
    first, recorded, planned = (predictor.run([x])[0].numpy() for _ in range(3))
    assert runner(predictor).plans
    np.testing.assert_array_equal(recorded, first)
    np.testing.assert_array_equal(planned, first)


def test_what_lies_between_the_layers_takes_little_memory(tmp_path):
    net = in_turn(nn.Conv2D(2, 64, 1), nn.Conv2D(64, 64, 3, groups=64), nn.Conv2D(64, 1, 1))
    predictor = served(tmp_path, net, [1, 2, None, None], 1)
    predictor.try_shrink_memory()
    predictor.run([floats(1, 2, 400, 200)])
    assert lib.idle_bytes() < 64 * 400 * 200 * 4 / 5


def test_sizes_that_do_not_fit_are_refused_by_name(tmp_path):
    predictor = served(tmp_path, NETS["pyramid"](), [None, 8, None, None])
    with pytest.raises(ValueError, match=r"multiply.*301"):
        predictor.run([floats(1, 8, 301, 90)])


def test_the_places_of_a_pool_count_from_the_top_of_the_image(tmp_path):
    def run(x, conv):
        y, places = F.max_pool2d(conv(x), 2, return_mask=True)
        return y * 0 + places.astype("float32")

    net = Net(run, nn.Conv2D(1, 24, 1))
    check(served(tmp_path, net, [1, 1, 200, 100], 1), net, np.float32(floats(1, 1, 200, 100) > 0))


def test_a_causal_convolution_does_not_see_later_rows(tmp_path, banded):
    net = in_turn(nn.Conv2D(16, 16, 1), nn.Conv2D(16, 16, 3, padding=[2, 0, 1, 1]))
    predictor, x = served(tmp_path, net, [1, 16, 200, 60], 1), floats(1, 16, 200, 60)
    before = predictor.run([x])[0].numpy()
    x[:, :, 102:] *= 3
    np.testing.assert_array_equal(predictor.run([x])[0].numpy()[:, :, :102], before[:, :, :102])
    assert banded.called


def test_a_value_that_is_not_finite_stays_in_its_windows(tmp_path):
    predictor = served(tmp_path, net := NETS["tiled"](), [1, 8, 200, 60], 2)
    (x := floats(1, 8, 200, 60))[0, 0, 101, 30] = np.nan
    got, expected = predictor.run([x])[0].numpy(), net(paddle.to_tensor(x)).numpy()
    np.testing.assert_allclose(got, expected, atol=1e-3)
    assert np.isnan(got).sum() == 16 * 5 * 5


def test_bands_round_to_bfloat16_as_whole_layers_do(tmp_path, banded):
    if not (lib.HAS_PAIR_DOT or lib.EMULATES_PAIR_DOT):
        pytest.skip("needs a processor that multiplies bfloat16")
    net, x = in_turn(nn.Conv2D(18, 70, 1), nn.Conv2D(70, 70, 3, groups=70)), floats(1, 18, 120, 40)
    with mock.patch.object(lib, "HAS_PAIR_DOT", True):
        (got,) = served(tmp_path, net, x.shape, 2, bfloat16=True).run([x])
    net.parts[0].weight.set_value(net.parts[0].weight.astype("bfloat16").astype("float32"))
    expected = net(paddle.to_tensor(x).astype("bfloat16").astype("float32"))
    np.testing.assert_allclose(got.numpy(), expected.numpy(), atol=1e-4)
    assert banded.called
