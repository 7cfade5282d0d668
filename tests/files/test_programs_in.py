"""Programs that Paddle 2.6 and 3.3 wrote."""

import json
import shutil
import tarfile
from pathlib import Path

import numpy as np
import paddle.nn.functional as F
import pytest
from files import zoo
from helpers import assert_same, static_graph

import paddle
from oarlock._formats import pdmodel
from paddle import nn

HERE = Path(__file__).parent
PROGRAMS = HERE / "programs"
SAMPLES = [
    PROGRAMS / version / f"{model}_{kind}"
    for version in ("v2", "v3")
    for model in ("cnn", "transformer")
    for kind in ("jit", "static")
]
samples = pytest.mark.parametrize("prefix", SAMPLES, ids=lambda p: f"{p.parent.name}-{p.name}")
versions = pytest.mark.parametrize("version", ["v2", "v3"])
SUFFIX = {"v2": ".pdmodel", "v3": ".json"}


def cases_of(prefix):
    """Each input, with its results."""
    with np.load(prefix.with_name(prefix.name.split("_")[0] + "_io.npz")) as file:
        found = [[file[key] for key in file if key.startswith(f"case{case}")] for case in "01"]
    assert all(len(case) > 1 for case in found)
    return [(x, expected) for x, *expected in found]


def copied(version, folder, name="cnn_jit"):
    ends = SUFFIX[version], ".pdiparams"
    return [
        Path(shutil.copy(PROGRAMS / version / (name + end), folder / f"m{end}")) for end in ends
    ]


def check_is_cnn(layer, version):
    x, expected = cases_of(PROGRAMS / version / "cnn_jit")[0]
    zoo.compare(zoo.results(layer, x), expected)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zoo")
    for version in SUFFIX:
        (folder / version).mkdir()
        with tarfile.open(PROGRAMS / version / "zoo.tar.xz") as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                (folder / version / member.name).write_bytes(archive.extractfile(member).read())
    return folder


@samples
def test_jit_load(prefix):
    layer = paddle.jit.load(prefix)
    for x, expected in cases_of(prefix):
        zoo.compare(zoo.results(layer, x), expected)


@samples
def test_load_inference_model(prefix):
    with static_graph() as executor:
        program, (feed,), fetches = paddle.static.load_inference_model(prefix, executor)
        for x, expected in cases_of(prefix):
            zoo.compare(executor.run(program, {feed: x}, fetches), expected)


@samples
def test_predictor(prefix):
    config = paddle.inference.Config(str(prefix.parent), prefix.name)
    predictor = paddle.inference.create_predictor(config)
    for x, expected in cases_of(prefix):
        zoo.compare([y.numpy() for y in predictor.run([paddle.to_tensor(x)])], expected)


@versions
@pytest.mark.parametrize("name", zoo.MODELS)
def test_zoo(recorded, version, name):
    zoo.run(recorded / version, name)


def cnn():
    first = nn.Conv2D(1, 8, 3, padding=1, bias_attr=False), nn.BatchNorm2D(8), nn.ReLU()
    second = nn.MaxPool2D(2), nn.Conv2D(8, 8, 3, padding=1, groups=8), nn.Hardswish()
    return nn.Sequential(*first, *second, nn.AdaptiveAvgPool2D(2), nn.Flatten(), nn.Linear(32, 10))


@versions
def test_training_resumes_as_in_paddle(version):
    with paddle.utils.unique_name.guard():
        net = cnn()
        rate = paddle.optimizer.lr.StepDecay(0.01, 2, 0.5)
        optimizer = paddle.optimizer.Adam(rate, parameters=net.parameters())
    net.set_state_dict(paddle.load(HERE / "checkpoints" / version / "cnn.pdparams"))
    optimizer.set_state_dict(paddle.load(HERE / "checkpoints" / version / "cnn.pdopt"))
    with np.load(PROGRAMS / version / "cnn_next_step.npz") as step:
        F.cross_entropy(net(paddle.to_tensor(step["x"])), paddle.to_tensor(step["y"])).backward()
        optimizer.step()
        for key, value in net.state_dict().items():
            assert_same(value, step[f"after/{key}"], 1e-4, 1e-5)


@versions
def test_the_transformers_state_dict(version):
    state = paddle.load(PROGRAMS / version / "transformer.pdparams")
    with np.load(PROGRAMS / version / "transformer.pdparams.npz") as expected:
        assert sorted(state) == sorted(expected)
        for key, value in state.items():
            assert_same(value, expected[key], 0, 0)


@versions
def test_fine_tuning_has_the_gradients_of_the_layers(version):
    loaded, net = paddle.jit.load(PROGRAMS / version / "cnn_jit"), cnn()
    net.set_state_dict(paddle.load(HERE / "checkpoints" / version / "cnn.pdparams"))
    net.eval()  # the saved batch norm keeps its statistics
    loaded.train()
    x, found = paddle.to_tensor(cases_of(PROGRAMS / version / "cnn_jit")[0][0]), []
    for layer in net, loaded:
        layer(x).square().sum().backward()
        grads = [p.grad.numpy() for p in layer.parameters() if not p.stop_gradient]
        found.append(sorted(grads, key=lambda g: (g.shape, g.sum())))
    assert len(found[0]) == 7
    zoo.compare(*found)


@versions
@pytest.mark.parametrize("name", ["branches", "loops", "decoding", "recurrent", "region_head"])
def test_gradients_pass_through_control_flow_and_regions(recorded, version, name):
    layer = paddle.jit.load(recorded / version / name)
    with np.load(recorded / version / f"{name}.npz") as cases:
        data = cases["1/0"]
    direction = np.random.default_rng(0).normal(size=data.shape).astype("float32")
    direction[:, 0] *= name != "region_head"  # the boxes are made of it, and take no gradient

    def loss(x):
        out = layer(x)
        return (out[0] if isinstance(out, list) else out).sin().sum()

    x = paddle.to_tensor(data, stop_gradient=False)
    slope = (paddle.grad(loss(x), x)[0].numpy() * direction).sum()
    above, below = (float(loss(paddle.to_tensor(data + h * direction))) for h in (1e-3, -1e-3))
    assert slope == pytest.approx((above - below) / 2e-3, rel=0.02, abs=0.01)


@versions
def test_training_turns_on_the_dropout_of_paddle_2_alone(recorded, version):
    layer, x = paddle.jit.load(recorded / version / "norms"), paddle.ones([1, 4, 8, 8])
    assert layer(x)[4].numpy().all()
    layer.train()
    assert layer(x)[4].numpy().all() == (version == "v3")


@pytest.mark.parametrize(
    "version, program, parameters",
    [
        ("v3", "inference.json", "inference.pdiparams"),
        ("v2", "inference.pdmodel", "inference.pdiparams"),
        ("v2", "model.pdmodel", "model.pdiparams"),
        ("v2", "__model__", "__params__"),
        ("v2", "model", "params"),
    ],
)
def test_a_folder_is_searched(tmp_path, version, program, parameters):
    for path, name in zip(copied(version, tmp_path), (program, parameters), strict=True):
        path.rename(tmp_path / name)
    check_is_cnn(paddle.jit.load(tmp_path), version)
    named = paddle.jit.load(tmp_path, model_filename=program, params_filename=parameters)
    check_is_cnn(named, version)


def test_a_file_for_each_parameter(tmp_path):
    shutil.copy(PROGRAMS / "v2/cnn_jit.pdmodel", tmp_path / "__model__")
    for name, array in paddle.jit.load(PROGRAMS / "v2/cnn_jit")._models["forward"].arrays.items():
        paddle.save(paddle.to_tensor(array), str(tmp_path / name), use_binary_format=True)
    check_is_cnn(paddle.jit.load(tmp_path), "v2")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_json_that_an_editor_saved_again(tmp_path, encoding):
    program, _ = copied("v3", tmp_path)
    text = json.dumps(json.loads(program.read_text(), parse_int=float), indent=2, sort_keys=True)
    program.write_bytes(f"\n{text}\n".replace("\n", "\r\n").encode(encoding))
    check_is_cnn(paddle.jit.load(tmp_path / "m"), "v3")


@versions
@pytest.mark.parametrize("which", [0, 1], ids=["program", "parameters"])
def test_a_file_that_is_cut_short_is_named(tmp_path, version, which):
    path = copied(version, tmp_path)[which]
    whole = path.read_bytes()
    for size in range(0, len(whole) - 100, len(whole) // 25):
        path.write_bytes(whole[:size])
        with pytest.raises(ValueError, match=rf"{path.name}.*(cut short|empty|no program)"):
            paddle.jit.load(tmp_path / "m")


@versions
def test_any_damage_to_a_program_loads_or_is_named(tmp_path, version):
    path, rng = copied(version, tmp_path)[0], np.random.default_rng(0)
    whole, refused = path.read_bytes(), 0
    for _ in range(300):
        data = bytearray(whole)
        data[rng.integers(len(data))] = rng.choice([*b'0129-[{"', 0, 255])
        path.write_bytes(data)
        try:
            paddle.jit.load(tmp_path / "m")
        except (ValueError, NotImplementedError) as error:
            assert str(tmp_path) in str(error)
            refused += 1
    assert refused > 50


@versions
def test_parameters_of_another_program(tmp_path, version):
    _, parameters = copied(version, tmp_path)
    own = parameters.read_bytes()
    for other in (PROGRAMS / version / "transformer_jit.pdiparams").read_bytes(), own + own:
        parameters.write_bytes(other)
        with pytest.raises(ValueError, match=r"m\.pdiparams.*belongs to another program"):
            paddle.jit.load(tmp_path / "m")
    parameters.unlink()
    with pytest.raises(ValueError, match=r"no file .*m\.pdiparams"):
        paddle.jit.load(tmp_path / "m")


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        (b"<html>404</html>", "HTML"),
        (b'// a note\n{"base_code": {}}', "not valid JSON"),
        (b'{"name": 1}', "no program"),
    ],
)
def test_other_files_are_told_apart(tmp_path, content, cause):
    (tmp_path / "m.json").write_bytes(content)
    with pytest.raises(ValueError, match=rf"m\.json.*{cause}"):
        paddle.jit.load(tmp_path / "m")


@versions
def test_unknown_ops_are_all_listed(tmp_path, version):
    program, _ = copied(version, tmp_path)
    program.write_bytes(
        program.read_bytes().replace(b"relu", b"rule").replace(b"pool2d", b"loop2d")
    )
    with pytest.raises(NotImplementedError, match=r"lacks: loop2d, rule$"):
        paddle.jit.load(tmp_path / "m")


def test_a_block_cannot_contain_itself():
    program = pdmodel._message()()
    program.blocks.add().ops.add(name="while").attrs.add(name="sub_block", kind=8, block=0)
    with pytest.raises(ValueError, match="damaged"):
        pdmodel.read(program.SerializeToString())


def test_one_element_keeps_its_axis_in_the_oldest_programs(tmp_path):
    program = pdmodel._message()()
    block = program.blocks.add()
    for name, size in {"x": -1, "total": 1, "y": -1}.items():
        kind = block.variables.add(name=name).type
        kind.code, kind.dense.tensor.dtype = 7, 5
        kind.dense.tensor.dims.append(size)
    steps = [("feed", [], "x"), ("reduce_sum", ["x"], "total"), ("concat", ["x", "total"], "y")]
    for name, inputs, output in [*steps, ("fetch", ["y"], "fetch")]:
        op = block.ops.add(name=name)
        op.inputs.add(name="X", variables=inputs)
        op.outputs.add(name="Out", variables=[output])
        if name != "reduce_sum":
            op.attrs.add(name="axis" if name == "concat" else "col", kind=0, int=0)
    (tmp_path / "m.pdmodel").write_bytes(program.SerializeToString())
    assert_same(paddle.jit.load(tmp_path / "m")(np.float32([1, 2])), [1, 2, 3])
