"""Programs that we write, for Paddle and for ONNX."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from files import exported, zoo
from helpers import assert_same, static_graph
from paddle.static import InputSpec
from table import all_cases

import paddle
from oarlock._convert.writing import paddle_rewrites, to_paddle
from oarlock._core.dispatch import REGISTRY
from oarlock._formats import pairs, pdmodel
from paddle import nn, static

WRITABLE = [name for name in zoo.MODELS if not name.endswith("_head")]
ROWS = [InputSpec([None, 3], "float32", "x")]
X = np.arange(6, dtype="float32").reshape(2, 3)


def in_onnxruntime(path):
    runtime, onnx = pytest.importorskip("onnxruntime"), pytest.importorskip("onnx")
    onnx.checker.check_model(path, full_check=True)
    session = runtime.InferenceSession(str(path))
    names = [x.name for x in session.get_inputs()]
    return lambda *xs: session.run(None, dict(zip(names, xs, strict=True)))


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zoo")
    for name in WRITABLE:
        zoo.write(folder, name)
    return folder


@pytest.mark.parametrize("name", WRITABLE)
def test_we_load_what_we_write(written, name):
    zoo.run(written, name)


@pytest.mark.skipif("OARLOCK_ORACLE" not in os.environ, reason="needs a Python with Paddle 3.3.1")
def test_paddle_loads_what_we_write(written, tmp_path):
    zoo.write(tmp_path, "vision_mobilenet_v3_small")
    with static_graph() as executor:
        x = static.data("x", [None, 3])
        y = static.nn.fc(x, 2, activation="tanh")
        executor.run(static.default_startup_program())
        static.save_inference_model(tmp_path / "static", x, y, executor)
        cases = {"0/0": X, "1/0": X[:1]}
        cases |= {f"{n}/1": executor.run(None, {"x": cases[f"{n}/0"]}, y)[0] for n in "01"}
    np.savez(tmp_path / "static.npz", **cases)
    for folder, count in (written, len(WRITABLE)), (tmp_path, 2):
        command = [os.environ["OARLOCK_ORACLE"], zoo.__file__, "run", folder]
        done = subprocess.run(command, capture_output=True, text=True)
        assert f"{count} of {count} passed" in done.stdout, done.stdout + done.stderr[-2000:]


@pytest.mark.parametrize("name", WRITABLE)
def test_onnx(tmp_path, name):
    pytest.importorskip("onnx")
    net, spec, samples = zoo.build(name)
    paddle.onnx.export(net, tmp_path / name, spec)
    run = in_onnxruntime(tmp_path / f"{name}.onnx")
    for x in samples:
        zoo.compare(run(x), zoo.results(net, x))


def test_an_operator_set_that_is_too_early_gives_the_default(tmp_path):
    onnx = pytest.importorskip("onnx")
    with pytest.warns(UserWarning, match="18, not 10"):
        paddle.onnx.export(nn.Linear(3, 2), tmp_path / "m", ROWS, opset_version=10)
    assert onnx.load(tmp_path / "m.onnx").opset_import[0].version == 18


@pytest.mark.parametrize("kind, first", [("json", 0), ("pdmodel", 3)])
def test_functions_are_saved_and_loaded(tmp_path, kind, first):
    """A sample of the records. `test_sweep_out.py` saves them all."""
    for case in exported.records()[first::6]:
        (trial,) = exported.trials(case, 0, [3])
        spec = list(map(InputSpec, case.static_shapes(), (x.dtype for x in trial.inputs)))
        exported.save(exported.function_of(case, 0), tmp_path / "m", spec, kind)
        found = paddle.jit.load(tmp_path / "m")(*trial.inputs)
        found = [y.numpy() for y in (found if isinstance(found, list) else [found])]
        assert not exported.fault_in([found], [trial], kind), case.id


def test_only_calls_to_python_and_to_other_processes_cannot_be_saved():
    all_cases()  # which imports the ops
    target = paddle_rewrites.target(to_paddle.SPELLINGS)
    served = {*target.spelled, *target.definitions}.union(*target.rewrites)
    left = {
        name: op.unsaved for name, op in REGISTRY.items() if not (name in served or op.composite)
    }
    excused = "calls Python", "needs other processes", "is made only by"
    assert left and [name for name, reason in left.items() if not reason.startswith(excused)] == []


def test_ops_that_cannot_be_written_are_all_named(tmp_path):
    def bases(x):
        return paddle.linalg.svd(x)[0], paddle.linalg.eigh(x)[1]

    pytest.importorskip("onnx")
    with pytest.raises(NotImplementedError, match=r"svd \(.*_out.py:\d+\).*; eigh"):
        paddle.onnx.export(bases, tmp_path / "m", [InputSpec([3, 3])])
    assert not list(tmp_path.iterdir())


def test_saving_is_in_eval_mode_and_restores_the_modes(tmp_path):
    net = nn.Sequential(nn.BatchNorm1D(3), nn.Dropout(0.5))
    net[0].eval()
    paddle.jit.save(net, tmp_path / "m", ROWS)
    assert [layer.training for layer in net.sublayers(True)] == [True, False, True]
    assert_same(paddle.jit.load(tmp_path / "m")(X), X, 1e-4)


def test_a_loaded_model_is_trained_and_saved_again(tmp_path):
    paddle.jit.save(nn.Linear(3, 2), tmp_path / "m", ROWS)
    loaded = paddle.jit.load(tmp_path / "m")
    before = loaded(X)
    before.sum().backward()
    paddle.optimizer.SGD(0.5, loaded.parameters()).step()
    paddle.jit.save(loaded, tmp_path / "m")
    moved = 0.5 * (X @ X.sum(0)[:, None] + len(X))
    assert_same(paddle.jit.load(tmp_path / "m")(X), before.numpy() - moved, 1e-5)


def test_other_static_methods_are_saved_beside(tmp_path):
    class Net(nn.Linear):
        @paddle.jit.to_static(input_spec=ROWS)
        def doubled(self, x):
            return self.forward(x) * 2

    paddle.jit.save(net := Net(3, 2), tmp_path / "m", ROWS)
    loaded = paddle.jit.load(tmp_path / "m")
    assert_same(loaded.doubled(X), loaded(X) * 2)
    assert len(loaded.parameters()) == 2
    net.bias.set_value(net.bias + 1)
    paddle.jit.save(net.forward, tmp_path / "m", ROWS)
    with pytest.warns(UserWarning, match=r"doubled\.json.*another save"):
        assert not hasattr(paddle.jit.load(tmp_path / "m"), "doubled")


def constant_layer(value):
    return nn.Linear(3, 1, nn.initializer.Constant(value), False)


def loaded_value(prefix):
    return float(paddle.jit.load(prefix)(np.eye(3, dtype="float32")[:1]))


class Killed(BaseException):
    pass


@pytest.mark.parametrize("renames, survivor", [(0, 1), (1, 1), (2, 2)])
def test_a_killed_save_leaves_one_whole_model(tmp_path, monkeypatch, renames, survivor):
    paddle.jit.save(constant_layer(1), tmp_path / "m", ROWS)
    replace, left = os.replace, iter(range(renames))

    def dying(*paths):
        if next(left, None) is None:
            raise Killed
        replace(*paths)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(os, "replace", dying)
        paddle.jit.save(constant_layer(2), tmp_path / "m", ROWS)
    assert loaded_value(tmp_path / "m") == survivor
    paddle.jit.save(constant_layer(3), tmp_path / "m", ROWS)
    assert sorted(os.listdir(tmp_path)) == ["m.json", "m.pdiparams"]


def test_halves_of_two_saves_are_refused(tmp_path):
    for value, name in enumerate("ab"):
        paddle.jit.save(constant_layer(value), tmp_path / name, ROWS)
    os.replace(tmp_path / "b.pdiparams", tmp_path / "a.pdiparams")
    with pytest.raises(ValueError, match=r"a\.pdiparams.*not saved together with .*a\.json"):
        paddle.jit.load(tmp_path / "a")


def test_an_old_program_is_not_given_new_parameters(tmp_path):
    old = Path(zoo.__file__).parent / "programs/v2/cnn_jit"
    (tmp_path / "m.pdmodel").write_bytes(old.with_suffix(".pdmodel").read_bytes())
    paddle.jit.save(paddle.jit.load(old), tmp_path / "m")
    with pytest.raises(ValueError, match=r"saved together with .*m\.json"):
        paddle.jit.load(tmp_path / "m.pdmodel")


def test_links_and_permissions_are_kept(tmp_path):
    (real := tmp_path / "real").touch(0o640)
    (tmp_path / "m.pdiparams").symlink_to(real)
    paddle.jit.save(constant_layer(4), tmp_path / "m", ROWS)
    assert (tmp_path / "m.pdiparams").is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert loaded_value(tmp_path / "m") == 4


def test_a_checksum_names_no_other_file(tmp_path):
    (tmp_path / "m").touch()
    with pytest.raises(ValueError, match="damaged"):
        pairs.open_data(str(tmp_path / "m"), "../m", "index")


def trained_program(executor):
    x = static.data("x", [None, 3])
    y = nn.functional.dropout(static.nn.batch_norm(static.nn.fc(x, 2)), 0.5)
    for_test = static.default_main_program().clone(for_test=True)
    paddle.optimizer.Adam(0.1).minimize(y.square().mean())
    executor.run(static.default_startup_program())
    executor.run(feed={"x": X})
    return x, y, executor.run(for_test, {"x": X}, [y])


def test_an_inference_model_leaves_training_behind(tmp_path):
    with static_graph() as executor:
        x, y, expected = trained_program(executor)
        static.save_inference_model(tmp_path / "m", [x], [y], executor)
        pruned = static.normalize_program(static.default_main_program(), [x], [y])
        for _ in range(2):
            zoo.compare(executor.run(pruned, {"x": X}, [y]), expected)
        text = static.serialize_program([x], [y])
        parameters = static.serialize_persistables([x], [y], executor)
        with pytest.raises(ValueError, match=r"not given.*'x'"):
            static.save_inference_model(tmp_path / "m", [static.data("z", [1])], [y], executor)
    zoo.compare(zoo.results(paddle.jit.load(tmp_path / "m"), X), expected)
    with static_graph() as executor:
        program = static.deserialize_program(text)
        static.deserialize_persistables(program, parameters, executor)
        zoo.compare(executor.run(program, {"x": X}, ["fetch_name_0"]), expected)


def test_the_state_of_a_program_comes_back(tmp_path):
    with static_graph() as executor:
        trained_program(executor)
        program, scope = static.default_main_program(), static.global_scope()
        weight = program.all_parameters()[0].name

        def after_a_step():
            paddle.seed(0)
            executor.run(feed={"x": X})
            return np.array(scope.find_var(weight))

        static.save(program, tmp_path / "a")
        expected = after_a_step()
        static.load(program, tmp_path / "a")
        assert_same(after_a_step(), expected)
        static.set_program_state(program, state := static.load_program_state(tmp_path / "a"))
        assert_same(after_a_step(), expected)
        with pytest.raises(ValueError, match=f"{weight} must be"):
            static.set_program_state(program, state | {weight: np.zeros(1)})
        assert_same(np.array(scope.find_var(weight)), expected)
        static.save(program, tmp_path / "b")
        os.replace(tmp_path / "b.pdopt", tmp_path / "a.pdopt")
        with pytest.raises(ValueError, match="not saved together"):
            static.load(program, tmp_path / "a")


def test_paddle_save_takes_a_program_and_its_state(tmp_path):
    with static_graph() as executor:
        y = static.nn.fc(static.data("x", [None, 3]), 2)
        executor.run(static.default_startup_program())
        program, expected = static.default_main_program(), executor.run(None, [{"x": X}], [y])
        paddle.save(program, tmp_path / "program")
        paddle.save(program.state_dict("param"), tmp_path / "state")
        paddle.optimizer.SGD(0.1).minimize(y.sum())
        with pytest.raises(NotImplementedError, match="updates its state"):
            paddle.save(program, tmp_path / "program")
    with static_graph() as executor:
        program = paddle.load(tmp_path / "program")
        program.set_state_dict(paddle.load(tmp_path / "state"))
        zoo.compare(executor.run(program, {"x": X}, ["fetch_name_0"]), expected)


@pytest.mark.parametrize("rows", [(2, 2), (1, 3), (3, 1), (0, 1), (1, 0)])
def test_two_free_batches_broadcast(tmp_path, rows):
    def chosen(x, places):
        return paddle.take_along_axis(x, places, 1), paddle.where(places > 0, x, -x)

    x, places = np.arange(rows[0] * 3.0, dtype="float32").reshape(-1, 3), np.ones((rows[1], 1), int)
    paddle.jit.save(chosen, tmp_path / "m", [*ROWS, InputSpec([None, 1], "int64")])
    found = paddle.jit.load(tmp_path / "m")(x, places)
    assert_same(found[1], np.where(places > 0, x, -x))
    assert_same(found[0], np.take_along_axis(x, places, 1))


def test_the_bytes_of_the_old_format_are_read_back():
    old = pdmodel.read((Path(zoo.__file__).parent / "programs/v2/cnn_jit.pdmodel").read_bytes())
    old.checksum = "0123abcd"
    again = pdmodel.read(pdmodel.write(old))
    assert (again.feeds, again.fetches, again.checksum) == (old.feeds, old.fetches, old.checksum)
    assert again.body == old.body and again.parameter_types() == old.parameter_types()


def test_the_runtime_layer_gives_each_saved_method_as_a_list(tmp_path):
    from paddle.jit.layer import Layer

    class Net(paddle.nn.Linear):
        @paddle.jit.to_static(input_spec=[paddle.static.InputSpec([None, 2])], full_graph=True)
        def pair(self, x):
            return x @ self.weight, 2 * x

    net, x, loaded = Net(2, 3), paddle.ones([1, 2]), Layer()
    paddle.jit.save(net, str(tmp_path / "m"), [x], combine_params=True)
    loaded.load(str(tmp_path / "m"), paddle.CPUPlace())
    (y,), (_, doubled) = loaded.forward(x), loaded.pair(x)
    assert paddle.allclose(y, net(x), atol=1e-5) and y.stop_gradient
    assert doubled.tolist() == [[2, 2]]
