"""`FLAGS_check_nan_inf` and `amp.debugging` name the first op and the user's line."""

import csv
import inspect
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same, leaf, scalar_of, static_graph
from paddle.amp import debugging
from paddle.amp.debugging import DebugMode, TensorCheckerConfig
from table import all_cases

import paddle
from oarlock._core.context import context


@pytest.fixture(autouse=True)
def checking():
    paddle.set_flags({"FLAGS_check_nan_inf": 1})
    yield
    paddle.set_flags({"FLAGS_check_nan_inf": 0, "FLAGS_check_nan_inf_level": 0})
    assert context.plain


def model(x):
    shifted = x - 1
    root = shifted.sqrt()
    return (root * 2).sum()


LINE = f"test_finding_nan.py:{inspect.getsourcelines(model)[1] + 2}"
FORWARD, BACKWARD = rf"sqrt: gave NaN .*{LINE} \(", f"{LINE}, in the gradient of sqrt"


@pytest.mark.parametrize("function", [model, paddle.jit.to_static(model, full_graph=True)])
@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_forward_and_backward_name_the_line(function, dtype):
    function(leaf([2, 5], dtype)).backward()
    with pytest.raises(RuntimeError, match=FORWARD):
        function(leaf([2, 0], dtype))
    loss = function(leaf([2, 1], dtype))
    with pytest.raises(RuntimeError, match=BACKWARD):
        loss.backward()
    assert paddle.is_grad_enabled()


def test_a_program_that_was_built_and_planned_before_the_check_began():
    paddle.set_flags({"FLAGS_check_nan_inf": False})
    with static_graph() as executor:
        x = paddle.static.data("x", [None], "float32")
        x.stop_gradient = False
        fetches = paddle.static.gradients(model(x), x)

        def run(value):
            return executor.run(feed={"x": np.float32([value])}, fetch_list=fetches)[0]

        assert [run(1)[0] for _ in range(3)] == [np.inf] * 3
        paddle.set_flags({"FLAGS_check_nan_inf": True})
        assert run(2) == 1
        for value, message in ((0, FORWARD), (1, BACKWARD)):
            with pytest.raises(RuntimeError, match=message):
                run(value)


def test_a_line_inside_a_branch():
    with static_graph() as executor:
        x = paddle.static.data("x", [1], "float32")
        y = paddle.static.nn.cond(x < 5, lambda: model(x), lambda: x.sum())
        with pytest.raises(RuntimeError, match=FORWARD):
            executor.run(feed={"x": np.float32([0])}, fetch_list=[y])


def test_other_threads_are_checked():
    with ThreadPoolExecutor(1) as thread, pytest.raises(RuntimeError, match=FORWARD):
        thread.submit(model, leaf([0])).result()


def test_the_environment_turns_it_on():
    code = "import paddle\npaddle.zeros([1]).log()"
    variables = os.environ | {"FLAGS_check_nan_inf": "true"}
    done = subprocess.run([sys.executable, "-c", code], env=variables, capture_output=True)
    assert b"log: gave NaN or infinity at <string>:2" in done.stderr


def test_a_mask_may_be_infinite_but_data_may_not_be_nan():
    x = leaf([1, 2])
    F.softmax(x + paddle.to_tensor([0, -np.inf], "float64"))[0].backward()
    assert_same(x.grad, [0, 0])
    with pytest.raises(RuntimeError, match="add"):
        x + leaf([0, np.nan])


def test_a_step_that_overflows_leaves_the_parameter_alone():
    x = leaf([3e38], "float32")
    (-x).backward()
    with pytest.raises(RuntimeError, match="sgd"):
        paddle.optimizer.SGD(3e38, parameters=[x]).step()
    assert_same(x, [3e38])


def test_no_function_of_the_table_raises_a_false_alarm():
    alarms = []
    for case in all_cases():
        if "nan" in case.id:  # its record puts NaNs in
            continue
        wrt = case.differentiable() if case.order else ()

        def run(case=case, wrt=wrt):
            arrays = enumerate(case.arrays())
            xs = [paddle.to_tensor(a, stop_gradient=i not in wrt) for i, a in arrays]
            outputs = case.run(*xs)
            if wrt:
                scalar_of(outputs).backward()
            return [*xs, *outputs, *(x.grad for x in xs if x.grad is not None)]

        paddle.set_flags({"FLAGS_check_nan_inf": True})
        try:
            run()
        except RuntimeError as error:
            paddle.set_flags({"FLAGS_check_nan_inf": False})
            if all(np.isfinite(y.numpy()).all() for y in run()):
                alarms.append(f"{case.id}: {error}")
    assert not alarms, "\n".join(alarms)


def test_level_one_reports_and_goes_on(capsys):
    paddle.set_flags({"FLAGS_check_nan_inf_level": 1})
    assert np.isnan(float(model(leaf([0]))))
    assert LINE in capsys.readouterr().out.splitlines()[0]
    with pytest.raises(ValueError, match="0, 1, 2 or 3"):
        paddle.set_flags({"FLAGS_check_nan_inf_level": 4})


def test_the_checker_keeps_to_its_ops_and_steps():
    def stops(config):
        debugging.enable_tensor_checker(config)
        try:
            (leaf([0]) / leaf([0])).backward()
        except RuntimeError:
            return True
        finally:
            debugging.disable_tensor_checker()
        return False

    assert stops(TensorCheckerConfig(True, checked_op_list=["elementwise_div"]))
    assert not stops(TensorCheckerConfig(True, checked_op_list=["exp"]))
    assert not stops(TensorCheckerConfig(True, skipped_op_list=["elementwise_div"]))
    assert not stops(TensorCheckerConfig(False))
    config = TensorCheckerConfig(True, debug_step=[2, 3])
    assert [stops(config) for _ in range(5)] == [False, True, True, False, False]


def test_switching_off_inside_another_mode():
    with paddle.autograd.saved_tensors_hooks(lambda x: x, lambda x: x):
        debugging.disable_tensor_checker()
        model(leaf([0]))
    model(leaf([0]))


def test_check_numerics_counts():
    x = paddle.to_tensor([1, 0, np.inf, np.nan, -3])
    counts, values = debugging.check_numerics(x, "op", "x", DebugMode.CHECK_NAN_INF)
    assert_same(counts, [1, 1, 1])
    assert_same(values, [np.inf, -3, np.nan])
    with pytest.raises(RuntimeError, match="op x"):
        debugging.check_numerics(x, "op", "x")


def test_a_layer_checks_what_enters_and_leaves():
    class Log(paddle.nn.Layer):
        @debugging.check_layer_numerics
        def forward(self, x):
            return x.log()

    debugging.disable_tensor_checker()
    assert_same(Log()(leaf([1])), [0])
    for value, message in ((0, "Log output"), (np.inf, "Log input")):
        with pytest.raises(RuntimeError, match=message):
            Log()(leaf([value]))


def test_ops_are_counted_by_dtype(capsys):
    x = paddle.ones([2])
    with debugging.collect_operator_stats():
        (x + x + x).astype("float16").exp()
    rows = {name: counts for name, *counts in map(str.split, capsys.readouterr().out.splitlines())}
    assert (rows["add"], rows["exp"]) == (["0", "0", "2", "0"], ["1", "0", "0", "0"])


def test_two_runs_are_compared(tmp_path):
    for dtype in ("float32", "float16"):
        x = leaf([12], dtype)
        config = TensorCheckerConfig(True, DebugMode.CHECK_ALL_FOR_OVERFLOW, str(tmp_path / dtype))
        debugging.enable_tensor_checker(config)
        (x * 1).exp()
    debugging.compare_accuracy(tmp_path / "float32", tmp_path / "float16", tmp_path / "both.csv")
    (row,) = csv.DictReader((tmp_path / "both.csv").read_text().splitlines())
    assert (row["op"], row["num_inf_1"], row["num_inf_2"]) == ("exp", "0", "1")
    assert float(row["max_1"]) == pytest.approx(np.exp(12))
