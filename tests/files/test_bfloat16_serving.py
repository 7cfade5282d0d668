"""`enable_mkldnn_bfloat16`, on the processor's instruction or on its emulation."""

from unittest import mock

import numpy as np
import pytest
from kernels import needs_native
from paddle.static import InputSpec

import paddle
from oarlock._backends.native import lib
from oarlock._backends.native.weights import Weight
from paddle import inference, nn

pytestmark = needs_native


@pytest.fixture
def pairs():
    if not (lib.HAS_PAIR_DOT or lib.EMULATES_PAIR_DOT):
        pytest.skip("needs a processor that multiplies bfloat16")
    with mock.patch.object(lib, "HAS_PAIR_DOT", True):
        yield


def rounded(x):
    return x.astype("bfloat16").astype("float32")


def served(layer, x, folder, bfloat16):
    """The results of the interpreted, the recorded and the planned run."""
    spec = InputSpec([None, *x.shape[1:]], "float32", "x")
    paddle.jit.save(layer, str(folder / "model"), [spec])
    config = inference.Config(str(folder), "model")
    if bfloat16:
        config.enable_mkldnn_bfloat16()
    predictor = inference.create_predictor(config)
    return [predictor.run([x])[0].numpy() for _ in range(3)]


@pytest.mark.usefixtures("pairs")
@pytest.mark.parametrize(
    ("make", "shape", "rounds"),
    [
        (lambda: nn.Linear(70, 131), [2, 50, 70], True),
        (lambda: nn.Linear(1500, 64), [1, 1500], True),
        (lambda: nn.Conv2D(18, 67, 1), [2, 18, 7, 9], True),
        (lambda: nn.Conv2D(16, 9, 3, stride=2, padding=1), [1, 16, 11, 8], True),
        (lambda: nn.Conv2D(256, 256, 3, padding=1), [1, 256, 5, 5], True),
        (lambda: nn.Conv1D(20, 33, 5, dilation=2), [3, 20, 30], True),
        (lambda: nn.Linear(71, 131), [4, 71], False),
        (lambda: nn.Conv2D(32, 32, 3, groups=32), [1, 32, 8, 8], False),
    ],
)
def test_operands_are_rounded_and_sums_are_not(make, shape, rounds, tmp_path):
    paddle.seed(0)
    layer, x = nn.Sequential(make(), nn.Silu()), paddle.randn(shape)
    layer[0].bias.set_value(paddle.randn(layer[0].bias.shape))
    exact = layer(x).numpy()
    np.testing.assert_allclose(served(layer, x, tmp_path, False)[-1], exact, atol=1e-4)
    found = served(layer, x, tmp_path, True)
    if rounds:
        layer[0].weight.set_value(rounded(layer[0].weight))
        exact = layer(rounded(x)).numpy()
    for y in found:
        np.testing.assert_allclose(y, exact, atol=1e-4)


def test_without_the_instruction_nothing_changes(tmp_path):
    paddle.seed(0)
    layer, x = nn.Linear(64, 64), paddle.randn([8, 64])
    with mock.patch.object(lib, "HAS_PAIR_DOT", False):
        np.testing.assert_array_equal(*[served(layer, x, tmp_path, on) for on in (False, True)])


@pytest.mark.usefixtures("pairs")
def test_a_paired_weight_can_be_made_again():
    paddle.seed(0)
    array = paddle.randn([70, 18, 2, 3])
    (weight := Weight(array.numpy(), may_round=True)).paired((2, 3, 1, 0))
    np.testing.assert_array_equal(weight.array(), rounded(array).numpy())
