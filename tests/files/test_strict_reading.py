"""What a file says is heeded, or else it is refused by name."""

import json
import re

import numpy as np
import pytest
from files.test_programs_in import copied
from helpers import assert_same
from paddle.incubate.nn import functional as incubating
from paddle.nn import functional as F

import paddle
from oarlock._convert.reading import legacy
from oarlock._convert.reading.table import OPS
from oarlock._formats import pdmodel, pir
from oarlock._formats.programs import Block, Operation, SavedProgram, Type
from oarlock.cli import main

FLOAT32 = np.dtype("float32")


def saved(folder, shapes, *steps, version=4):
    """A `.json` whose feeds are the values from 1 on. It returns the last op's last result."""
    types = {at: Type(FLOAT32, shape) for at, shape in enumerate(shapes, 1)}
    feeds, operations = {f"x{at}": at for at in types}, [Operation(*step) for step in steps]
    types |= {value: Type(FLOAT32, (-1,)) for op in operations for value in op.outputs}
    program = SavedProgram(Block([], operations), types, feeds, [("y", operations[-1].outputs[-1])])
    content = json.loads(pir.write(program))
    content["base_code"]["version"] = version
    (folder / "m.json").write_text(json.dumps(content))
    return folder / "m.json"


def numbers(value, *items):
    return "full_int_array", [], [value], {"value": list(items), "dtype": np.dtype("int64")}


def normal(*shape):
    return paddle.to_tensor(np.random.default_rng(shape).normal(size=shape).astype("float32"))


def check_refused(path, capsys, *causes):
    with pytest.raises(NotImplementedError) as error:
        paddle.jit.load(path)
    assert main(["check", str(path)]) == 1
    for text in str(error.value), capsys.readouterr().out:
        assert all(cause in text for cause in (path.name, *causes)), text


@pytest.mark.parametrize(
    "name, operands, attrs, cause",
    [
        ("relu", [1], {"slope": 0.5}, "relu with slope=0.5"),
        ("relu", [1, 1, 1], {}, "relu with operand 1"),
        ("relu", [1], {"mkldnn_data_type": "int8"}, "relu with mkldnn_data_type='int8'"),
        ("softmax", [1, 1], {"axis": 0}, "softmax with operand 1"),
        ("legacy_matmul", [1, 1], {"head_number": 2}, "legacy_matmul with head_number=2"),
        ("sin_grad", [1, 1], {"phase": 1}, "sin_grad with phase=1"),
        ("sin_grad", [1], {}, "sin_grad with 1 operands in place of 2"),
        ("sin_double_grad", [1, 1, 1], {"phase": 1}, "sin_double_grad with phase=1"),
        ("shadow_output", [1], {"twice": True}, "shadow_output with twice=True"),
        ("quantize_linear", [1, 1, 1], {"qmax": 448}, "float8"),
    ],
)
def test_what_is_not_heeded_is_refused(tmp_path, capsys, name, operands, attrs, cause):
    check_refused(saved(tmp_path, [(2, 2)], (name, operands, [2], attrs)), capsys, cause)


def test_a_result_that_only_paddle_keeps_is_refused(tmp_path, capsys):
    step = "layer_norm", [1, None, None], [2, 3], {"epsilon": 0.1, "begin_norm_axis": 1}
    check_refused(saved(tmp_path, [(2, 2)], step), capsys, "result 1 of layer_norm")


def test_paddle_2s_slots_and_attributes_are_all_listed(tmp_path, capsys):
    path, _ = copied("v2", tmp_path)
    message = pdmodel._message().FromString(path.read_bytes())
    ops = {op.name: op for op in message.blocks[0].ops}
    ops["pool2d"].inputs.add(name="Mask", variables=ops["pool2d"].inputs[0].variables)
    ops["relu"].inputs.add(name="Empty")
    ops["conv2d"].attrs.add(name="Scale_in", kind=1, float=2)
    path.write_bytes(message.SerializeToString())
    check_refused(path, capsys, "lacks: conv2d with Scale_in=2.0, pool2d with the input Mask")


def test_notes_and_defaults_are_accepted(tmp_path):
    attrs = {"struct_name": "/a/", "use_cudnn": True, "out_threshold": 3.0, "head_number": 1}
    path, x = saved(tmp_path, [(2, 2)], ("legacy_matmul", [1, 1], [2], attrs)), normal(2, 2)
    assert_same(paddle.jit.load(path)(x), x @ x)
    assert main(["check", str(path)]) == 0


def test_each_op_of_paddle_2_has_an_entry():
    assert {row.name for row in legacy._ROWS.values()} <= OPS.keys()


@pytest.mark.parametrize("version, expected", [(1, [4, 3, 2, 1, 0]), (4, [])])
def test_the_files_version_says_what_an_end_of_minus_one_means(tmp_path, version, expected):
    bounds = numbers(2, 4), numbers(3, -1), numbers(4, -1)
    step = "strided_slice", [1, 2, 3, 4], [5], {"axes": [0]}
    layer = paddle.jit.load(saved(tmp_path, [(6,)], *bounds, step, version=version))
    assert layer(paddle.arange(6.0)).tolist() == expected


@pytest.mark.parametrize("axes", [(), (0,), (0, 2)])
def test_squeeze_looks_at_the_sizes_of_each_run(tmp_path, axes):
    path = saved(tmp_path, [(-1, 1, -1)], numbers(2, *axes), ("squeeze", [1, 2], [3], {}))
    predictor = paddle.inference.create_predictor(paddle.inference.Config(str(tmp_path), "m"))
    for run in paddle.jit.load(path), lambda x: predictor.run([x])[0]:
        for shape in (1, 1, 1), (3, 1, 1), (1, 1, 0), (0, 1, 2), (1, 1, 1):
            assert_same(run(normal(*shape)), normal(*shape).squeeze(axes or None))


@pytest.mark.parametrize("sizes", [(1, 3), (3, 1), (3, 3), (0, 1), (1, 0), (1, 1)])
def test_free_sizes_broadcast_and_reshape(tmp_path, sizes):
    steps = ("add", [1, 2], [3], {}), numbers(4, 0, 2, 2), ("reshape", [3, 4], [5], {})
    x, y = (normal(n, 4) for n in sizes)
    found = paddle.jit.load(saved(tmp_path, [(-1, 4)] * 2, *steps))(x, y)
    assert_same(found, (x + y).numpy().reshape(len(x + y), 2, 2))


def test_a_resize_to_the_same_size_copies(tmp_path):
    attrs = {"interp_method": "nearest", "scale": [1.1, 1.1], "align_corners": False}
    step = "nearest_interp", [1, None, None, None], [2], attrs
    x = normal(1, 2, 5, 5)
    assert_same(paddle.jit.load(saved(tmp_path, [(1, 2, -1, -1)], step))(x), x)


def test_gradient_ops_of_three_orders(tmp_path):
    x, g, h, k = (normal(4) + at for at in range(4))
    steps = [
        ("sin_grad", [1, 2], [5], {}),
        ("sin_double_grad", [1, 2, 3], [7, 6], {}),
        ("sin_triple_grad", [1, 2, 3, 4, None], [9, 10, 8], {}),
    ]
    for step, expected in zip(steps, [g * x.cos(), h * x.cos(), -k * g * x.sin()], strict=True):
        layer = paddle.jit.load(saved(tmp_path, [(4,)] * 4, step))
        assert_same(layer(x, g, h, k), expected, 1e-5, 1e-6)


def test_a_list_is_sliced_and_a_value_printed(tmp_path, capsys):
    steps = [("create_array", [], [4], {"dtype": FLOAT32})]
    for at in range(3):
        steps += [numbers(10 + at, at), ("array_write_", [4, at + 1, 10 + at], [20 + at], {})]
    steps += [numbers(5, 9), ("slice_array", [4, 11, 5], [6], {})]
    steps += [("array_to_tensor", [6], [7], {"axis": 0}), ("print", [7], [8], {"message": "tail"})]
    layer = paddle.jit.load(saved(tmp_path, [(1,)] * 3, *steps))
    assert layer(*paddle.arange(3.0).split(3)).tolist() == [1, 2]
    assert re.fullmatch(r"tail .*\[1.0, 2.0\]\n", capsys.readouterr().out)


QKV, X = [(2, 5, 2, 4)] * 3, (2, 5, 8)
MODES = {"dropout_implementation": "upscale_in_train"}
ON_A_GPU = {
    "flash_attn": (
        QKV,
        [1, 2, 3, None, None],
        {"dropout": 0.5, "causal": True, "return_softmax": False, "is_test": True, "rng_name": ""},
        lambda *xs: F.scaled_dot_product_attention(*xs, is_causal=True),
    ),
    "flash_attn_qkvpacked": (
        [(2, 5, 3, 2, 4)],
        [1, None, None],
        {"dropout": 0.0, "causal": True, "return_softmax": False, "is_test": True, "rng_name": ""},
        lambda x: F.scaled_dot_product_attention(*x.unbind(2), is_causal=True),
    ),
    "flashmask_attention": (
        QKV,
        [1, 2, 3, None, None],
        {"dropout": 0.0, "causal": True, "return_softmax": False, "is_test": True, "rng_name": ""},
        lambda *xs: F.scaled_dot_product_attention(*xs, is_causal=True),
    ),
    "fused_attention": (
        [X, (3, 2, 4, 8), (8, 8), (8,), (8,)],
        [1, 4, 5, 2, None, None, None, 3, None, None, None],
        {"pre_layer_norm": True, "epsilon": 0.5, "attn_dropout_seed": 1}
        | {"attn_dropout_implementation": "upscale_in_train", **MODES},
        lambda *xs: incubating.fused_multi_head_attention(
            *xs[:3], True, *xs[3:], pre_ln_epsilon=0.5, training=False
        ),
    ),
    "fused_bias_act": ([X, (8,)], [1, 2], {"act_method": "swiglu"}, lambda x, b: F.swiglu(x + b)),
    "fused_dropout_add": (
        [X, X],
        [1, 2, None],
        {"p": 0.25, "mode": "downgrade_in_infer", "is_test": True, "seed": 0, "fix_seed": False},
        lambda x, y: 0.75 * x + y,
    ),
    "fused_rotary_position_embedding": (
        QKV,
        [1, 2, 3, None, None, None],
        {"use_neox_rotary_style": False, "time_major": False, "rotary_emb_base": 100.0},
        lambda *xs: incubating.fused_rotary_position_embedding(
            *xs, use_neox_rotary_style=False, rotary_emb_base=100.0
        )[2],
    ),
    "fused_feedforward": (
        [X, (8, 3), (3, 8), (3,)],
        [1, None, None, 2, 4, 3, None],
        {"act_method": "gelu", "dropout1_prob": 0.25, "dropout2_prob": 0.0, "ln2_epsilon": 0.5}
        | {f"dropout{at}_implementation": "downgrade_in_infer" for at in "12"},
        lambda x, a, b, bias: F.layer_norm(x + 0.75 * F.gelu(x @ a + bias) @ b, 8, epsilon=0.5),
    ),
}


@pytest.mark.parametrize("name", ON_A_GPU)
def test_an_op_that_paddle_runs_on_a_gpu_only(tmp_path, name):
    shapes, operands, attrs, reference = ON_A_GPU[name]
    count = {"fused_attention": 20, "fused_rotary_position_embedding": 3}.get(name, 1)
    results = list(range(20, 20 + count))
    layer = paddle.jit.load(saved(tmp_path, shapes, (name, operands, results, attrs)))
    xs = [normal(*shape).roll(at) for at, shape in enumerate(shapes)]
    assert_same(layer(*xs), reference(*xs), 1e-4, 1e-5)
