"""Quantized models on the integer kernels, against the same models computed in floats."""

from unittest import mock

import numpy as np
import pytest
from files import exported
from kernels import needs_native
from paddle.nn import functional as F
from paddle.quantization import PTQ, ImperativeQuantAware, QuantConfig
from paddle.quantization.observers import AbsmaxObserver
from paddle.static import InputSpec

import paddle
from oarlock._backends.native import lib
from oarlock._formats import pdmodel
from oarlock._fused.quantization import dequantize, quantize
from paddle import inference, nn

pytestmark = needs_native
X = np.random.default_rng(0).standard_normal((2, 3, 8, 8)).astype("float32")
IMAGES = [InputSpec([None, 3, 8, 8], "float32", "x")]
LEVELS = np.int8(np.random.default_rng(1).integers(-128, 128, (5, 3, 3, 3)))


def predictor_for(path, int8):
    config = inference.Config()
    config.set_prog_file(path)
    if int8:
        config.enable_mkldnn_int8()
    assert config.mkldnn_int8_enabled() == config.onednn_int8_enabled() == int8
    return inference.create_predictor(config)


def served(path, x, int8):
    """The result, and how many integer kernels gave it."""
    predictor = predictor_for(path, int8)
    with mock.patch.object(lib, "integer_conv", wraps=lib.integer_conv) as kernel:
        (y,) = predictor.run([x])
    for _ in range(2):  # recorded, and planned
        np.testing.assert_allclose(predictor.run([x])[0].numpy(), y.numpy(), 1e-5, 1e-5)
    return y.numpy(), kernel.call_count


def check(path, count, share=1e-5):
    (expected, none), (got, found) = (served(path, X, int8) for int8 in (False, True))
    assert (none, found) == (0, count)
    np.testing.assert_allclose(got, expected, atol=share * abs(expected).max())


def network():
    paddle.seed(0)
    first = nn.Conv2D(3, 6, 3, padding=1), nn.BatchNorm2D(6), nn.Hardswish()
    return nn.Sequential(*first, nn.Conv2D(6, 6, 3, groups=6), nn.Flatten(), nn.Linear(216, 5))


@pytest.mark.parametrize("kind", ["json", "pdmodel"])
def test_a_calibrated_model(tmp_path, kind):
    tool = PTQ(QuantConfig(activation=AbsmaxObserver(), weight=AbsmaxObserver()))
    net = tool.quantize(network().eval())
    net(paddle.to_tensor(X))
    exported.save(tool.convert(net), tmp_path / "m", IMAGES, kind)
    check(tmp_path / f"m.{kind}", 2, share=0.01)  # a last bit can move a level


@pytest.mark.parametrize("weights", ["abs_max", "channel_wise_abs_max"])
def test_a_model_that_was_trained_to_be_quantized(tmp_path, weights):
    tool, net = ImperativeQuantAware(weight_quantize_type=weights), network()
    tool.quantize(net)
    net(paddle.to_tensor(X))
    tool.save_quantized_model(net, str(tmp_path / "m"), IMAGES)
    check(tmp_path / "m", 2, share=0.01)


def rounded(x, limit=(2.0,), axis=-1, top=127, round_type=0):
    limit = paddle.to_tensor(limit)
    levels = quantize(x, limit, axis=axis, top=top, round_type=round_type)
    return dequantize(levels, limit, axis=axis, top=top)


def weight(axis=0, levels=LEVELS):
    limits = paddle.arange(1.0, 1 + levels.shape[axis])
    return dequantize(paddle.to_tensor(levels), limits, axis=axis, top=127)


def by_channel(*values):
    return paddle.to_tensor(values).reshape([3, 1, 1])


def shifted(x, *zeros):
    zeros = by_channel(*zeros)
    return rounded(x * by_channel(20.0, 30, 70) + zeros, (127.0,)) - zeros


SPELLINGS = {
    "plain": (1, lambda x: F.conv2d(rounded(x), weight(), padding=1)),
    "four bits": (1, lambda x: F.conv2d(rounded(x, top=7, round_type=1), weight(), padding=1)),
    "bare levels": (1, lambda x: F.conv2d(rounded(x), paddle.to_tensor(np.float32(LEVELS))) / 9),
    "after a bias": (1, lambda x: F.conv2d(rounded(x * 2 + by_channel(0.3, 1, 0)), weight())),
    "zeros": (1, lambda x: F.conv2d(shifted(x, -127.0, 5, 90), weight(), padding=1)),
    "zeros between levels": (1, lambda x: F.conv2d(shifted(x, 0.25, 5, 0), weight())),
    "transposed": (
        1,
        lambda x: paddle.matmul(rounded(x[..., :3]), weight(0, LEVELS[..., 0, 0]), False, True),
    ),
    "shared": (
        2,
        lambda x: F.conv2d(y := rounded(x), weight()) + F.conv2d(y, -2 * weight()) + y.mean(),
    ),
    "flattened": (1, lambda x: rounded(x[..., :3, :3]).flatten(1) @ weight().flatten(1).t()),
    "channels last": (1, lambda x: F.conv2d(rounded(x[..., :3]), weight(), data_format="NHWC")),
    "moved channels": (
        0,
        lambda x: F.conv2d(shifted(x[:, :, :3], 1.0, 5, 0).swapaxes(1, 2), weight()),
    ),
    "no level for the padding": (
        0,
        lambda x: F.conv2d(shifted(x, 0.25, 5, 0), weight(), padding=1),
    ),
    "nine bits": (0, lambda x: F.conv2d(rounded(x, top=255), weight())),
    "a step for each channel": (0, lambda x: F.conv2d(rounded(x, (1.0, 2, 3), 1), weight())),
    "a step for each input": (0, lambda x: F.conv2d(rounded(x), weight(axis=1))),
    "float weight": (0, lambda x: F.conv2d(rounded(x), paddle.to_tensor(np.float32(LEVELS / 7)))),
    "float input": (0, lambda x: F.conv2d(x, weight())),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_just_what_integers_compute_alike_goes_to_them(tmp_path, name):
    count, function = SPELLINGS[name]
    exported.save(function, tmp_path / "m", IMAGES, "json")
    check(tmp_path / "m.json", count)


def test_the_older_ops_of_paddleslim(tmp_path):
    def run(x):
        return F.conv2d(rounded(x), rounded(paddle.to_tensor(X[:, :, :3, :3]), (1.0, 2), 0))

    exported.save(run, tmp_path / "m", IMAGES, "pdmodel")
    program = pdmodel.read((tmp_path / "m.pdmodel").read_bytes())
    for op in program.body.operations:
        if op.name == "dequantize_linear":
            op.name, op.attrs, op.outputs = "assign", {}, {"Out": op.outputs["Y"]}
            op.inputs = {"X": op.inputs["X"]}
        elif op.name == "quantize_linear" and op.attrs["quant_axis"] == 0:
            op.name, op.attrs = "fake_channel_wise_quantize_dequantize_abs_max", {}
            op.inputs, op.outputs = {"X": op.inputs["X"]}, {"Out": op.outputs["Y"]}
        elif op.name == "quantize_linear":
            op.name, op.attrs = "fake_quantize_dequantize_moving_average_abs_max", {}
            op.inputs = {"X": op.inputs["X"], "InScale": op.inputs["Scale"]}
            op.outputs = {"Out": op.outputs["Y"]}
    (tmp_path / "m.pdmodel").write_bytes(pdmodel.write(program))
    check(tmp_path / "m.pdmodel", 1)


def test_an_empty_batch(tmp_path):
    exported.save(SPELLINGS["plain"][1], tmp_path / "m", IMAGES, "json")
    assert predictor_for(tmp_path / "m", True).run([X[:0]])[0].shape == [0, 5, 8, 8]
