"""Quantization against the values that Paddle gave, and where Paddle gives none."""

import copy
import io

import numpy as np
import pytest
from helpers import static_graph
from paddle.quantization.imperative.fuse_utils import fuse_layers
from paddle.quantization.observers import AbsmaxObserver, GroupWiseWeightObserver
from paddle.quantization.quanters import FakeQuanterWithAbsMaxObserver
from quantization import cases
from quantization.cases import Net, images, normal, seeded
from recording import assert_matches, recorded

import paddle
from oarlock._convert.model_files import parse_parameters
from oarlock._formats import records
from oarlock._formats.programs import Type
from paddle import nn
from paddle import quantization as Q

RECORDED = recorded(cases)
SPEC = [paddle.static.InputSpec([None, 3, 4, 4], "float32")]


@pytest.mark.parametrize("name", cases.RUNS)
def test_as_in_paddle(name):
    assert_matches(cases.RUNS[name](), RECORDED[name])


def assert_close(got, expected, tolerance=1e-5):
    np.testing.assert_allclose(got.numpy(), expected.numpy(), rtol=tolerance, atol=tolerance)


def calibrated(net, *samples, weight=None):
    tool = Q.PTQ(Q.QuantConfig(AbsmaxObserver(), weight or AbsmaxObserver()))
    net = tool.quantize(net.eval())
    for sample in samples:
        net(sample)
    return tool.convert(net)


def assert_saved(path, net, tolerance=1e-4):
    """The file holds Paddle's quantizing ops, and computes what `net` does at any batch size."""
    (program,) = (x for x in path.parent.iterdir() if x.suffix in (".json", ".pdmodel"))
    assert b"quantize_linear" in program.read_bytes() and b'round"' not in program.read_bytes()
    x = normal(3, 3, 4, 4, seed=5)
    assert_close(paddle.jit.load(str(path))(x), net(x), tolerance)


def test_a_calibrated_model_is_saved(tmp_path):
    net = calibrated(Net(), images(), weight=cases.ByChannel(bits=8))
    paddle.jit.save(net, tmp_path / "net", SPEC)
    assert_saved(tmp_path / "net", net)


def test_a_trained_model_is_converted_and_saved(tmp_path):
    quanter = FakeQuanterWithAbsMaxObserver()
    tool = Q.QAT(Q.QuantConfig(quanter, quanter))
    net = tool.quantize(Net())
    for _ in range(40):
        net(images() * 2)
    converted = tool.convert(net.eval())
    assert_close(converted(images()), net(images()), 0.05)
    paddle.jit.save(converted, tmp_path / "net", SPEC)
    assert_saved(tmp_path / "net", converted)


@pytest.mark.parametrize("weights", ["abs_max", "channel_wise_abs_max"])
@pytest.mark.parametrize("onnx_format", [False, True])
def test_an_aware_model_is_saved_and_left_as_it_was(weights, onnx_format, tmp_path):
    tool = Q.ImperativeQuantAware(weight_quantize_type=weights, onnx_format=onnx_format)
    net = tool.quantize(Net())
    for _ in range(10):
        net(images() * 3)  # so that nothing is clipped, where the two formats differ
    before = cases.described(net)
    tool.save_quantized_model(net, tmp_path / "net", SPEC)
    assert cases.described(net) == before and all(x.training for x in net.sublayers(True))
    assert paddle.get_flags("FLAGS_enable_pir_api")["FLAGS_enable_pir_api"]
    assert_saved(tmp_path / "net", net.eval(), 0.1 if onnx_format else 1e-4)
    saved = paddle.jit.load(str(tmp_path / "net")).state_dict().values()
    assert [x.dtype for x in saved if x.shape == [50, 3]] == [paddle.int8]


def test_an_aware_model_is_saved_in_static_mode(tmp_path):
    net = (tool := Q.ImperativeQuantAware()).quantize(Net())
    net(images())
    with static_graph():
        tool.save_quantized_model(net, tmp_path / "net", SPEC)
        assert not paddle.in_dynamic_mode()
    assert_saved(tmp_path / "net", net.eval())


@pytest.mark.parametrize("quantizer", [Q.AbsmaxQuantizer, Q.HistQuantizer, Q.KLQuantizer])
def test_a_sampled_model_is_saved(quantizer, tmp_path):
    tool = Q.ImperativePTQ(Q.PTQConfig(quantizer(), Q.PerChannelAbsmaxQuantizer()))
    net = Net().eval()
    net.idle = nn.Linear(2, 2)
    sampled = tool.quantize(net, fuse=True, fuse_list=[["stem.0", "stem.1"]])
    sampled(normal(512, 3, 4, 4))
    tool.save_quantized_model(sampled, tmp_path / "net", SPEC)
    kinds = [type(x).__name__ for x in (sampled.stem[0], sampled.head, sampled.spared, net.head)]
    assert kinds == ["QuantizedConv2D", "QuantizedLinear", "Linear", "Linear"]
    assert_saved(tmp_path / "net", sampled)
    assert_close(sampled(images()), net(images()), 0.1)


def test_levels_may_be_declared_as_floats():
    """As Paddle's own `save_quantized_model` writes them."""
    records.write(file := io.BytesIO(), np.array([-127, 3], "int8"))
    declared = {"w": Type(np.dtype("float32"), (2,))}
    levels = parse_parameters(declared, io.BytesIO(file.getvalue()))["w"]
    assert (levels.dtype, levels.tolist()) == ("float32", [-127, 3])


def test_a_histogram_is_merged_as_its_range_grows():
    quantizer = Q.HistQuantizer(bins=8, upsample_bins=4, hist_percent=0.8)
    for values in [0, 0], [1, -2, 3, 8, 0.2, 4.5], [1, 2.2], [12, -1], [-30]:
        quantizer.sample_data(None, [paddle.to_tensor(values, "float32")])
    quantizer.cal_thresholds()
    assert quantizer.hists[0].tolist() == [6.75, 1.75, 1, 0.5, 0, 0, 0, 1]  # as in Paddle
    assert quantizer.thresholds == [5.625]


def test_training_under_to_static_moves_the_scales_alike():
    quanter = FakeQuanterWithAbsMaxObserver(bit_length=5)
    net = Q.QAT(Q.QuantConfig(quanter, quanter)).quantize(Net())
    traced = paddle.jit.to_static(copy.deepcopy(net), full_graph=True)
    assert_matches(cases.trained(traced), cases.trained(net))


def test_groups_have_the_size_that_is_asked_for():
    net = seeded(nn.Sequential(nn.Linear(8, 3)))
    weight = net[0].weight.numpy().reshape(4, 2, 3)
    made = calibrated(net, normal(2, 8), weight=GroupWiseWeightObserver(4, group_size=2))[0]
    levels = np.round(weight / np.abs(weight).max(1, keepdims=True) * 7)
    assert made.weight.tolist() == levels.reshape(8, 3).tolist()


def test_shared_layers_and_weights_survive_conversion():
    first, second = nn.Linear(3, 3), nn.Linear(3, 3)
    second.weight = seeded(first).weight
    net, x = nn.Sequential(first, second, nn.Sequential(first)), normal(4, 3)
    assert_close(calibrated(net, x)(x), net(x), 0.03)


def test_a_recurrent_layer_stays_in_floats():
    net, x = nn.Sequential(nn.LSTM(3, 2)), normal(2, 4, 3)
    assert_close(calibrated(net, x)(x)[0], net(x)[0])


def test_a_norm_is_folded_into_a_linear_layer():
    net = seeded(nn.Sequential(nn.Linear(4, 3), nn.BatchNorm1D(3))).eval()
    assert_close(fuse_layers(net, [["0", "1"]])(normal(2, 4)), net(normal(2, 4)))
    with pytest.raises(ValueError, match=r"are \['BatchNorm1D', 'Linear'\]"):
        fuse_layers(net, [["1", "0"]])


def test_parallel_layers_in_a_group_of_one():
    from paddle.distributed.fleet.meta_parallel import ColumnParallelLinear, RowParallelLinear

    parts = ColumnParallelLinear(3, 4, has_bias=True), RowParallelLinear(4, 2)
    nets = nn.Sequential(*parts), nn.Sequential(nn.Linear(3, 4), nn.Linear(4, 2))
    cut, whole = (Q.ImperativeQuantAware(weight_bits=3).quantize(seeded(x)) for x in nets)
    assert type(cut[1]._layer).__name__ == "QuantizedRowParallelLinear"
    assert_close(cut(normal(2, 3)), whole(normal(2, 3)))


def test_a_converted_model_can_be_cast():
    net = calibrated(seeded(nn.Sequential(nn.Linear(3, 3))), x := normal(4, 3))
    expected = net(x)
    assert_close(net.to(dtype="float64")(x.astype("float64")), expected)


def test_raw_kernels_as_paddleslim_calls_them():
    from paddle.base.framework import _create_tensor

    x, scale = normal(2, 3), paddle.zeros([3])
    x.stop_gradient = False
    out = _create_tensor(type=x.type, name="out", shape=x.shape, dtype=x.dtype, persistable=False)
    kernel = paddle._legacy_C_ops.fake_channel_wise_quantize_dequantize_abs_max
    y, _ = kernel(x, out, scale, "bit_length", 4, "quant_axis", 1)
    layer = nn.quant.quant_layers.FakeQuantChannelWiseAbsMax("w", 3, 4, 1, quant_on_weight=True)
    assert (y.tolist(), scale.tolist()) == (layer(x).tolist(), layer._scale.tolist())
    assert paddle.grad(y, x)[0].tolist() == [[1] * 3] * 2
    with pytest.raises(NotImplementedError, match="needs is_test"):
        kernel = paddle._C_ops.fake_quantize_dequantize_moving_average_abs_max
        kernel(x, *[paddle.ones([1])] * 3, 0.9, 8, False, 1)


@Q.quanter("Declared")
class DeclaredLayer(cases.ByChannelLayer):
    pass


def test_the_decorator_declares_a_factory():
    made = globals()["Declared"](3)._instance(nn.Linear(2, 2))
    assert (type(made), made.bits, made.axis) == (DeclaredLayer, 3, 1)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: calibrated(Net()), AssertionError, "Run the model on samples"),
        (lambda: Q.PTQ(Q.QuantConfig(None, None)).quantize(Net()), AssertionError, "eval mode"),
        (lambda: Q.QAT(Q.QuantConfig(None, None)).quantize(Net().eval()), ValueError, "training"),
        (lambda: Q.ImperativeQuantAware(["ReLU"]), AssertionError, "got 'ReLU'"),
        (lambda: Q.ImperativeQuantAware(weight_bits=32), AssertionError, "2 to 16"),
        (lambda: Q.ImperativeQuantAware(["Linear"], "lsq_weight"), NotImplementedError, "lsq"),
    ],
)
def test_mistakes_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
