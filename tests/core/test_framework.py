"""Devices, flags, versions and utilities."""

import collections

import numpy as np
import pytest
from helpers import leaf

import paddle
from paddle import utils


def test_everything_is_on_the_cpu():
    x = paddle.to_tensor(1, place="cpu")
    assert paddle.set_device("cpu") == x.place == paddle.CPUPlace()
    assert (str(x.place), x.device, x.get_device(), x.is_cuda) == ("Place(cpu)", "cpu", -1, False)
    with paddle.device.device_guard(paddle.device("cpu")):
        assert paddle.get_device() == "cpu"
    assert paddle.device.cuda.device_count() == paddle.device.device_count()


def test_a_device_that_is_not_there_can_be_named_but_not_used():
    device = paddle.device("xpu", 1)
    assert (device, device.type, device.index) == ("xpu:1", "xpu", 1)
    for use in (paddle.set_device, paddle.ones([1]).to, lambda _: paddle.XPUPlace(1)):
        with pytest.raises(ValueError, match="xpu:1"):
            use(device)


def test_the_state_of_a_device_repeats_its_random_numbers():
    paddle.device.manual_seed(3)
    state, first = paddle.device.get_rng_state(), paddle.rand([3]).tolist()
    paddle.device.set_rng_state(state)
    assert paddle.rand([3]).tolist() == first


def test_flags_are_set_all_or_not_at_all():
    name = "FLAGS_eager_delete_tensor_gb"
    with pytest.raises(ValueError, match="FLAGS_nonsense"):
        paddle.set_flags({name: 2.0, "FLAGS_nonsense": 1})
    with pytest.raises(NotImplementedError):
        paddle.set_flags({name: 2.0, "FLAGS_set_to_1d": True})
    assert paddle.get_flags(name) == {name: 0}


def test_the_nan_check_names_the_op_in_either_direction():
    x = leaf([0])
    paddle.set_flags({"FLAGS_check_nan_inf": True})
    try:
        with pytest.raises(RuntimeError, match="log"):
            x.log()
        with pytest.raises(RuntimeError, match="divide"):
            x.sqrt().backward()
    finally:
        paddle.set_flags({"FLAGS_check_nan_inf": False})
    assert np.isinf(float(x.log()))


def test_versions_compare_by_number():
    assert f"{paddle.version.major}.{paddle.version.minor}.{paddle.version.patch}" == "3.3.1"
    utils.require_version("3.3.1", "3.10")
    with pytest.raises(RuntimeError, match="VersionError"):
        utils.require_version("2", "3.3")
    with pytest.raises(ValueError, match="such as"):
        utils.require_version("three")


def test_try_import_says_what_to_install():
    assert utils.try_import("numpy") is np
    with pytest.raises(ImportError, match="pip install no_such_package"):
        utils.try_import("no_such_package.part")


def test_deprecation_warns_or_raises():
    with pytest.warns(FutureWarning, match="since 2.0.*new"):
        assert utils.deprecated("new", "2.0", level=1)(lambda: 4)() == 4
    with pytest.raises(RuntimeError, match="deprecated"):
        utils.deprecated(level=2)(lambda: 4)()


def test_structures_match_dicts_by_key_and_keep_their_types():
    pair = collections.namedtuple("pair", "left right")
    first, second = {"b": 1, "a": pair(2, [3])}, {"a": pair(20, [30]), "b": 10}
    total = utils.map_structure(lambda x, y: x + y, first, second)
    assert (list(total), total["a"].right, utils.flatten(total)) == (["b", "a"], [33], [22, 33, 11])
    with pytest.raises(ValueError, match="structures"):
        utils.assert_same_structure([1, [2]], [1, 2])


def test_a_guard_counts_names_afresh_and_restores_the_count():
    before = int(utils.unique_name.generate("oar").rpartition("_")[2])
    with utils.unique_name.guard("my_"):
        assert utils.unique_name.generate("oar") == "my_oar_0"
    assert utils.unique_name.generate("oar") == f"oar_{before + 1}"


def test_run_check_reports(capsys):
    utils.run_check()
    assert "works on cpu" in capsys.readouterr().out


def test_legacy_guards_restore_the_mode():
    with paddle.pir_utils.IrGuard():
        with paddle.base.dygraph.guard():
            assert paddle.base.in_dygraph_mode()
        assert paddle.framework.in_pir_mode()
    assert paddle.in_dynamic_mode()


def test_the_place_of_eager_mode_is_checked():
    with pytest.raises(ValueError, match="no-such-device"):
        paddle.disable_static("no-such-device")
    with pytest.raises(ValueError, match="no-such"), paddle.base.dygraph.guard("no-such-device"):
        pass
    with paddle.base.dygraph.guard(paddle.CPUPlace()):
        assert paddle.ones([1]).place.is_cpu_place()
