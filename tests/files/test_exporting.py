"""What deployers need of the files that we write, and of `oarlock convert`."""

import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from files import deployed, exported, zoo
from helpers import assert_same
from paddle.nn import functional as F
from paddle.static import InputSpec
from paddle.vision import ops

import paddle
from oarlock._convert.writing import onnx_file
from oarlock.cli import main
from paddle import nn

onnx, runtime = pytest.importorskip("onnx"), pytest.importorskip("onnxruntime")

PROGRAMS = Path(__file__).with_name("programs")
IMAGES = [InputSpec([None, 2, 6, 6], "float32", "x")]
X = np.random.default_rng(0).normal(size=(3, 2, 6, 6)).astype("float32")


def in_onnxruntime(path, x):
    onnx.checker.check_model(path, full_check=True)
    session = runtime.InferenceSession(str(path))
    return session.run(None, {session.get_inputs()[0].name: x})


def ops_in(path):
    return [node.op_type for node in onnx.load(path).graph.node if node.op_type != "Identity"]


@pytest.mark.parametrize("order", [0, 2])
def test_onnxruntime_runs_detectors_and_loops(tmp_path, order):
    cases = [case for case in deployed.CASES if case.order >= order]
    assert exported.failures(cases, tmp_path, "onnx", order) == []


def test_onnxruntime_draws_from_the_right_distributions(tmp_path):
    exported.check_samplers(deployed.SAMPLERS, tmp_path, "onnx")


@pytest.mark.parametrize(
    "layer, expected",
    [
        (nn.AdaptiveMaxPool2D(1), "GlobalMaxPool"),
        (nn.Hardsigmoid(), "HardSigmoid"),
        (nn.LayerNorm(6), "LayerNormalization"),
        (nn.LeakyReLU(), "LeakyRelu"),
        (nn.Pad2D([1, 0, 2, 0], "replicate"), "Pad"),
        (nn.Pad2D(1, value=2), "Pad"),
        (nn.ReLU6(), "Clip"),
    ],
)
def test_what_onnx_has_an_op_for_is_that_op(tmp_path, layer, expected):
    paddle.onnx.export(layer, tmp_path / "m", IMAGES)
    assert ops_in(tmp_path / "m.onnx") == [expected]
    zoo.compare(in_onnxruntime(tmp_path / "m.onnx", X), zoo.results(layer, X))


def test_padding_of_free_sizes_computes_none(tmp_path):
    paddle.onnx.export(nn.Pad2D([1, 2, 0, 1]), tmp_path / "m", [InputSpec([None] * 4)])
    assert ops_in(tmp_path / "m.onnx") == ["Pad"]


def test_boxes_are_chosen_and_pooled_by_onnxs_own_ops(tmp_path):
    spec = list(map(InputSpec, ([None, 2], [None, 2], [None], [1, 2, 5, 5])))
    paddle.onnx.export(deployed.kept_and_pooled, tmp_path / "m", spec)
    found = set(ops_in(tmp_path / "m.onnx"))
    assert {"NonMaxSuppression", "RoiAlign", "MaxRoiPool"} <= found and "Loop" not in found


@pytest.mark.parametrize("opset", range(11, 22))
def test_each_operator_set(tmp_path, opset):
    layers = nn.Conv2D(2, 3, 3), nn.Hardswish(), nn.Upsample(scale_factor=2), nn.LayerNorm(8)
    net = nn.Sequential(*layers, nn.GELU(), nn.Softmax(1), nn.Flatten())
    paddle.onnx.export(net, tmp_path / "m", IMAGES, opset_version=opset)
    assert onnx.load(tmp_path / "m.onnx").opset_import[0].version == opset
    zoo.compare(in_onnxruntime(tmp_path / "m.onnx", X), zoo.results(net, X))


@pytest.mark.parametrize("function, first", [(paddle.fft.fft, 17), (paddle.diag_embed, 16)])
def test_an_op_that_needs_a_later_operator_set_is_named(tmp_path, function, first):
    cause = rf"in {function.__name__}, .*needs operator set {first}, not 11"
    with pytest.raises(NotImplementedError, match=cause):
        paddle.onnx.export(lambda x: function(x), tmp_path / "m", IMAGES, 11)
    assert not list(tmp_path.iterdir())


def test_what_no_runtime_does_to_integers_is_refused(tmp_path):
    spec = [InputSpec([1, 1, 4, 4], "int32"), InputSpec([1, 1, 2, 2], "int32")]
    with pytest.raises(NotImplementedError, match="needs floats, got int32"):
        paddle.onnx.export(lambda x, w: F.conv2d_transpose(x, w), tmp_path / "m", spec)


@pytest.mark.parametrize("function", [paddle.diag_embed, lambda x: paddle.complex(x, x).real()])
def test_what_onnxruntime_lacks_for_halves_is_widened(tmp_path, function):
    paddle.onnx.export(function, tmp_path / "m", [InputSpec(X.shape, "float16")])
    x = X.astype("float16")
    zoo.compare(in_onnxruntime(tmp_path / "m.onnx", x), zoo.results(function, x))


def test_a_free_size_has_one_name_wherever_it_stands(tmp_path):
    paddle.onnx.export(lambda x: F.relu(x).sum(1), tmp_path / "m", IMAGES)
    graph = onnx.load(tmp_path / "m.onnx").graph
    names = [x.type.tensor_type.shape.dim[0].dim_param for x in (*graph.input, *graph.output)]
    assert names == ["x_dim0", "x_dim0"]


def test_large_weights_go_to_a_file_of_their_own(tmp_path, monkeypatch):
    monkeypatch.setattr(onnx_file, "_LARGEST", 2000)
    net = nn.Sequential(nn.Linear(6, 70), nn.Linear(70, 50))
    paddle.onnx.export(net, tmp_path / "m", IMAGES)
    assert (tmp_path / "m.onnx").stat().st_size < 2000 < (tmp_path / "m.onnx.data").stat().st_size
    zoo.compare(in_onnxruntime(tmp_path / "m.onnx", X), zoo.results(net, X))


def test_choosing_boxes_holds_no_square_of_overlaps():
    corners = paddle.rand([1, 3000, 2]) * 5
    boxes, scores = deployed.boxes(corners, corners * 0 + 2), paddle.rand([1, 1, 3000])
    tracemalloc.start()
    ops.nms(boxes[0], 0.3, scores[0, 0])
    ops.matrix_nms(boxes, scores, 0, 0, -1, 10, background_label=-1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3000**2


def test_saving_in_the_old_format_replaces_the_new(tmp_path):
    for kind in "json", "pdmodel":
        exported.save(net := nn.Conv2D(2, 3, 3), tmp_path / "m", IMAGES, kind)
    assert not (tmp_path / "m.json").exists()
    assert_same(paddle.jit.load(tmp_path / "m")(X), net(paddle.to_tensor(X)), 1e-5, 1e-6)


@pytest.mark.parametrize("source", ["v2/cnn_jit.pdmodel", "v3/cnn_jit"])
@pytest.mark.parametrize("kind", ["json", "pdmodel", "onnx"])
def test_convert(tmp_path, source, kind):
    old, out = paddle.jit.load(PROGRAMS / source), tmp_path / f"new/m.{kind}"
    shape = [8 if size < 0 else size for size in old._input_spec()[0].shape]
    x = np.random.default_rng(0).normal(size=shape).astype("float32")
    assert main(["convert", str(PROGRAMS / source), str(out)]) == 0
    if kind == "onnx":
        return zoo.compare(in_onnxruntime(out, x), zoo.results(old, x))
    zoo.compare(zoo.results(new := paddle.jit.load(out), x), zoo.results(old, x))
    trained = [sum(not p.stop_gradient for p in net.parameters()) for net in (old, new)]
    assert trained[0] == trained[1] > 0


def test_convert_fixes_and_frees_sizes(tmp_path):
    paddle.jit.save(nn.Conv2D(2, 3, 3), tmp_path / "m", IMAGES)
    options = ["--shape", "x=1,2,-1,8", "--opset", "13"]
    assert main(["convert", str(tmp_path / "m"), str(tmp_path / "m.onnx"), *options]) == 0
    model = onnx.load(tmp_path / "m.onnx")
    sizes = [n.dim_value or n.dim_param for n in model.graph.input[0].type.tensor_type.shape.dim]
    assert sizes == [1, 2, "x_dim2", 8] and model.opset_import[0].version == 13


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("absent m.onnx", "no saved model"),
        ("m m.tflite", "must end in"),
        ("m m.pdmodel", "would replace the parameters"),
        ("m m.onnx --opset 3", "from 11"),
        ("m n.json --opset 13", "only for .onnx"),
        ("m m.onnx --shape y=1", "one of ['x']"),
        ("m m.onnx --shape x=1,2,a,6", "needs 4 sizes"),
    ],
)
def test_convert_names_what_is_wrong(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    paddle.jit.save(nn.Conv2D(2, 3, 3), "m", IMAGES)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(["convert", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
