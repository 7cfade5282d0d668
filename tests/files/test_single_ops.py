"""The models of `single_ops.py`, against what Paddle 2.6 and 3.3 gave."""

import tarfile

import numpy as np
import pytest
from files import single_ops, zoo
from files.test_programs_in import PROGRAMS, cases_of
from helpers import assert_same, static_graph

import paddle
from oarlock.cli import main
from paddle import inference

LEFT_OUT = {
    # Paddle 2 steps by the ratio of the sizes, and Paddle 3 by the scale.
    "v2/bilinear_interp-0.pdmodel",
    "v2/nearest_interp-0.pdmodel",
    "v3/sequence_expand-0.json",  # the file does not say which input has no LoD
}


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("single_ops")
    for version in "v2", "v3":
        with tarfile.open(PROGRAMS / version / "single_ops.tar.xz") as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                (path := folder / version / member.name).parent.mkdir(exist_ok=True)
                path.write_bytes(archive.extractfile(member).read())
    return folder


def results_and_lods(found):
    return found[: len(found) // 2], found[len(found) // 2 :]


def expected_of(program):
    with np.load(f"{program}.npz") as file:
        return results_and_lods(list(file.values()))


@pytest.mark.parametrize("name", single_ops.MODELS)
def test_an_op_gives_what_it_gave_in_paddle(recorded, name):
    files = [f"v2/{name}.pdmodel", f"v3/{name}.pdmodel", f"v3/{name}.json"]
    programs = [recorded / x for x in files if x not in LEFT_OUT and (recorded / x).exists()]
    assert programs
    for program in programs:
        found, lods = results_and_lods(single_ops.predict(program, name))
        expected, expected_lods = expected_of(program)
        zoo.compare(found, expected)
        for lod, expected_lod in zip(lods, expected_lods, strict=True):
            assert not expected_lod.size or lod.tolist() == expected_lod.tolist()


@pytest.mark.parametrize("name", ["multiclass_nms-2", "multiclass_nms3-0", "multiclass_nms3-1"])
def test_boxes_keep_their_order_in_onnx(recorded, tmp_path, name):
    runtime, program = pytest.importorskip("onnxruntime"), recorded / f"v3/{name}.pdmodel"
    (tmp_path / "m.pdmodel").write_bytes(program.read_bytes())
    (tmp_path / "m.pdiparams").write_bytes(program.with_suffix(".pdmodel.params").read_bytes())
    assert not main(["convert", str(tmp_path / "m.pdmodel"), str(tmp_path / "m.onnx")])
    session, feeds = runtime.InferenceSession(tmp_path / "m.onnx"), {}
    for feed, x in single_ops.feeds_of(name).items():
        cut = isinstance(x, single_ops.Cut)
        feeds |= {feed: x.rows, f"{feed}@LENGTHS": np.diff(x.offsets)} if cut else {feed: x}
    found = session.run(None, {x.name: feeds[x.name] for x in session.get_inputs()})
    expected = expected_of(program)[0]
    zoo.compare(found[: len(expected)], expected)


@pytest.mark.parametrize("version", ["v2", "v3"])
@pytest.mark.parametrize("name", ["cnn_jit", "transformer_jit"])
def test_a_model_that_paddle_has_fused_for_onednn(recorded, version, name):
    folder = recorded / version / name
    assert b"fused_" in (folder / "_optimized.pdmodel").read_bytes()
    predictor = inference.create_predictor(inference.Config(str(folder), "_optimized"))
    for x, expected in cases_of(PROGRAMS / "v2" / name):
        zoo.compare([y.numpy() for y in predictor.run([paddle.to_tensor(x)])], expected)


def test_a_lod_must_be_given_and_must_fit(recorded):
    program = recorded / "v3/sequence_pool-0.pdmodel"
    predictor = inference.create_predictor(inference.Config(str(program), f"{program}.params"))
    (handle := predictor.get_input_handle("X0")).copy_from_cpu(np.ones((4, 2), "float32"))
    with pytest.raises(ValueError, match="'X0' has no LoD; call set_lod"):
        predictor.run()
    with pytest.raises(NotImplementedError, match="one level"):
        handle.set_lod([[0, 1], [0, 4]])
    with pytest.raises(ValueError, match="rise from 0"):
        handle.set_lod([[0, 3, 2]])
    handle.set_lod([[0, 1, 3]])
    with pytest.raises(ValueError, match="must end at the number of rows"):
        predictor.run()


def test_an_executor_and_a_layer_take_a_lod(recorded):
    program, name = "sequence_pool-0.pdmodel", "sequence_pool-0"
    (rows, offsets), files = single_ops.feeds_of(name)["X0"], {"model_filename": program}
    with static_graph() as executor:
        main_program, (feed,), fetches = paddle.static.load_inference_model(
            recorded / "v3", executor, **files, params_filename=f"{program}.params"
        )
        x = paddle.base.create_lod_tensor(rows, [np.diff(offsets).tolist()], paddle.CPUPlace())
        found = executor.run(main_program, {feed: x}, fetches)
    zoo.compare(found, expected_of(recorded / "v3" / program)[0])
    layer = paddle.jit.load(recorded / "v3", **files, params_filename=f"{program}.params")
    assert_same(layer(rows, np.diff(offsets)), found[0])
