"""What is saved loads again, or `save` says so; and loading runs no code that a file chooses."""

import argparse
import collections
import dataclasses
import datetime
import decimal
import enum
import fractions
import io
import logging.config
import os
import pathlib
import pickle
import random
import subprocess
import sys
import types
import uuid
import zoneinfo

import ml_dtypes
import numpy as np
import pytest

import paddle

pytestmark = pytest.mark.filterwarnings("error")
each_protocol = pytest.mark.parametrize("protocol", [2, 4, 5])
VarType = paddle.base.core.VarDesc.VarType
RAN = []


def saved(obj, protocol=4):
    paddle.save(obj, file := io.BytesIO(), protocol)
    return file.getvalue()


def loaded(data, **options):
    return paddle.load(io.BytesIO(data), **options)


def again(value, protocol=4):
    return loaded(saved({"w": paddle.ones([1]), "value": value}, protocol))["value"]


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    """Pickle looks for a class in its module."""
    monkeypatch.setitem(sys.modules, __name__.partition(".")[0], types.ModuleType("tests"))
    monkeypatch.setattr("oarlock._formats.pickled.names.trusted", {})
    RAN.clear()


class Strategy(str, enum.Enum):
    STEPS = "steps"


@dataclasses.dataclass(frozen=True)
class State:
    step: int
    rest: object = None

    @dataclasses.dataclass(slots=True)
    class Inner:
        best: float


Point = collections.namedtuple("Point", "x y")


class Config(dict):
    """A dict of the user's own."""


PLAIN = [
    *(paddle.bfloat16, VarType.FP32, paddle.CPUPlace(), paddle.device.Device("cuda:1")),
    *(
        np.dtype("<M8[ms]"),
        np.float32,
        np.bool_,
        float,
        paddle.CPUPlace,
        np.datetime64("2020-01-02"),
    ),
    datetime.datetime(2020, 1, 2, 3, tzinfo=datetime.timezone(datetime.timedelta(hours=8))),
    *(datetime.date(2020, 1, 2), datetime.time(1, 2), datetime.timedelta(3), range(1, 9, 2)),
    *(pathlib.Path("a/b"), pathlib.PureWindowsPath("c:/a"), uuid.UUID(int=5)),
    *(decimal.Decimal("1.10"), fractions.Fraction(1, 3), {np.int64(1): {Strategy.STEPS}}),
    *(collections.deque([1], 3), collections.Counter("aab"), collections.defaultdict(list, a=[1])),
    *(argparse.Namespace(rate=0.1), types.SimpleNamespace(rate=0.1), Point(1, [2])),
    State(7, [State.Inner(0.5), Strategy.STEPS, paddle.float16]),
]


@each_protocol
def test_plain_values(protocol):
    for value in PLAIN if protocol > 2 else PLAIN[:-1]:  # which has no name for a nested class
        back = again(value, protocol)
        assert (type(back), back, repr(back)) == (type(value), value, repr(value))


def test_a_time_zone():
    if "Asia/Shanghai" not in zoneinfo.available_timezones():
        pytest.skip("this system has no time zones")
    moment = datetime.datetime(2020, 1, 2, tzinfo=zoneinfo.ZoneInfo("Asia/Shanghai"))
    assert again(moment).tzinfo is moment.tzinfo


@each_protocol
def test_arrays_of_any_kind(protocol):
    record = np.dtype([("name", "U3"), ("box", ">f4", (2, 2)), ("at", [("day", "M8[D]")])], True)
    for array in [
        np.array(["2020-01-02T03"], "M8[3h]"),
        np.array([5], "m8[ns]"),
        np.array([("abc", [[1, 2], [3, 4]], (5,))], record),
        np.array([(1, [2])], "i4, O"),
        np.rec.array([(1, 2.0)], "i4, f8"),
        np.array([State(1), None]),
        np.array([1.5], ml_dtypes.bfloat16),
    ]:
        back = again(array, protocol)
        assert (type(back), back.dtype, repr(back)) == (type(array), array.dtype, repr(array))


@each_protocol
def test_generators_go_on_where_they_were(protocol):
    kinds = np.random.MT19937, np.random.PCG64, np.random.PCG64DXSM, np.random.Philox
    generators = [np.random.Generator(kind(1)) for kind in (*kinds, np.random.SFC64)]
    for generator in [*generators, np.random.RandomState(1)]:
        generator.normal()
        assert (
            again(generator, protocol).normal(size=3).tolist() == generator.normal(size=3).tolist()
        )
    assert again(own := random.Random(1), protocol).random() == own.random()
    states = saved([np.random.get_state(), paddle.get_rng_state()], protocol)
    expected = np.random.rand(), paddle.rand([2]).tolist()
    numpys, ours = loaded(states)
    np.random.set_state(numpys)
    paddle.set_rng_state(ours)
    assert (np.random.rand(), paddle.rand([2]).tolist()) == expected


def test_a_random_state_is_a_pair():
    paddle.seed(7)
    (state,) = paddle.get_rng_state()
    assert state == (7, 0) == state[:] and len(state) == 2 and {state} == {(7, 0)}
    assert type(state)((7, 1)) != state and np.array(state).tolist() == [7, 0]


def test_a_generator_cannot_be_made_to_read_beyond_its_numbers():
    data = pickle.dumps(np.random.RandomState(0), 4)
    data = data.replace(b"pos\x94Mp\x02", b"pos\x94M\xff\xff")  # it was 624
    with pytest.raises(ValueError, match="impossible random state"):
        loaded(data)


def test_paddles_own_classes():
    """Paddle 3.3.1 pickled these, with its random state before and after a draw."""
    content = paddle.load(pathlib.Path(__file__).with_name("paddles_classes.pd"))
    assert content["values"] == [paddle.float16, VarType.FP32, [1, 2], "cuda:1"]
    drawn = []
    for state in [*content["states"], content["states"][0]]:
        paddle.set_rng_state(state)
        assert state[0].current_seed() == 5
        drawn.append(paddle.rand([2]).tolist())
    assert drawn[0] == drawn[2] != drawn[1]


@pytest.mark.skipif("OARLOCK_ORACLE" not in os.environ, reason="needs the original")
def test_paddle_loads_ours(tmp_path):
    paddle.seed(-5)
    paddle.save([paddle.get_rng_state(), *PLAIN[:4]], path := tmp_path / "x")
    code = f"""
import paddle
state, *rest = paddle.load({str(path)!r})
paddle.set_rng_state(state)
print(0.4 < float(paddle.rand([999]).mean()) < 0.6, state[0].current_seed(), *rest)"""
    printed = subprocess.check_output([os.environ["OARLOCK_ORACLE"], "-c", code], text=True)
    expected = f"True {2**64 - 5} paddle.bfloat16 paddle.float32 Place(cpu) cuda:1"
    assert printed.splitlines()[-1] == expected


def test_our_classes_are_saved_under_paddles_names_without_importing_them():
    code = """
import io, pickle, sys, oarlock
content = [oarlock.get_rng_state(), oarlock.float16, oarlock.CPUPlace()]
oarlock.save(content, file := io.BytesIO())
assert b"oarlock" not in file.getvalue() and oarlock.load(io.BytesIO(file.getvalue())) == content
oarlock.set_rng_state(pickle.loads(pickle.dumps(content[0])))
assert "paddle" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)
    assert b"paddle.base.libpaddle" in pickle.dumps(paddle.get_rng_state())


def test_what_the_first_release_saved():
    place = b"\x80\x02coarlock._core.places\nCUDAPlace\n)\x81}V_name\nVgpu:3\nsb."
    assert loaded(place).gpu_device_id() == 3
    assert loaded(b"\x80\x02coarlock._core.dtypes\nDType\nK\x0f\x85R.") is paddle.float16
    paddle.set_rng_state([(5, 2)])
    assert tuple(paddle.get_rng_state()[0]) == (5, 2)


def test_objects_hold_tensors_and_each_other():
    x, config = paddle.ones([1]), Config(array=np.ones(1))
    config["self"], config["state"] = config, State(1, x)
    back, y = loaded(saved([config, x]))
    assert type(back) is Config and back["self"] is back and back["state"].rest is y
    assert (type(y), type(back["array"])) == (paddle.Tensor, np.ndarray)
    assert type(loaded(saved(State(1, x)), return_numpy=True).rest) is np.ndarray


def spy(name):
    return lambda *_: RAN.append(name)


class Spy(dict):
    """Plain data, with every method that a careless reader might call."""

    names = (
        "__init__ __call__ __getattr__ __setattr__ __getitem__ __setitem__ __iter__ __len__ __eq__"
        " __hash__ __contains__ __index__ __float__ __complex__ __bool__ get items values keys"
        " pop append extend update"
    )
    for name in names.split():
        locals()[name] = spy(name)
    field = property(spy("field"), spy("field"))


def named(kind):
    return f"c{kind.__module__}\n{kind.__qualname__}\n".encode()


SPY = named(Spy) + b")\x81"


def test_a_plain_object_is_made_without_its_code():
    array = pickle.dumps(np.ones(1), 2)[:-1]
    back = loaded(SPY + b"Va\n" + array + b"s}Vfield\nK\x01sb.")
    assert type(back) is Spy and vars(back) == {"field": 1}
    assert dict.__getitem__(back, "a").tolist() == [1] and not RAN


@pytest.mark.parametrize(
    "data",
    [
        named(Spy) + b")R",
        named(Spy),
        SPY + b")R",
        SPY + b"K\x01a",
        SPY + b"N}Vfield\nK\x01s\x86b",
        b"}" + SPY + b"Ns",
        b"\x8f(" + SPY + b"\x85\x90",
        b"cbuiltins\ncomplex\n" + SPY + b"\x85R",
        b"cbuiltins\nlist\n" + SPY + b"\x85R",
        b"cbuiltins\ngetattr\n" + SPY + b"Vfield\n\x86R",
        b"ccollections\ndefaultdict\n" + named(Spy) + b"\x85R",
        b"]q\x00(" + SPY + b"cbuiltins\nset\nh\x00\x85Re",
        b"}VUnpackBigParamInfor@@\n" + SPY + b"s",
        named(Strategy) + SPY + b"\x85R",
        named(Strategy) + b"}V_member_map_\nNsb",
    ],
    ids=range(15),
)
def test_no_use_of_a_plain_object_runs_its_code(data):
    with pytest.raises(ValueError, match="cannot read"):
        loaded(b"\x80\x04" + data + b".")
    assert not RAN


def test_nothing_is_imported(tmp_path, monkeypatch):
    (tmp_path / "absent.py").write_text("class Plain: pass")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "lazy", lazy := types.ModuleType("lazy"))
    lazy.__getattr__ = spy("__getattr__")
    for module in (b"absent", b"lazy"):
        with pytest.raises(ValueError, match="not imported"):
            loaded(b"\x80\x04c%s\nPlain\n)\x81." % module)
    assert "absent" not in sys.modules and not RAN


class Restores:
    def __setstate__(self, state):
        RAN.append(state)


class Finalizes:
    def __del__(self):
        pass


class Calls:
    def __reduce__(self):
        return State, (1,)


def restores():
    vars(made := Restores()).update(dtype=np.dtype("f4"), x=paddle.ones([1]))
    return made


@pytest.mark.parametrize(
    "make, cause",
    [
        (restores, "__setstate__"),
        (Finalizes, "__del__"),
        (Calls, "by a call"),
        (lambda: os.mkdir, "mkdir"),
        (lambda: State, "is a class"),
        (lambda: State(1, {State(2): 3}), "in a key"),
        (logging.config.ConvertingDict, "not plain data"),
        (lambda: np.ma.array([1]), "numpy.ma"),
    ],
)
def test_save_warns_of_what_load_refuses(make, cause):
    with pytest.warns(UserWarning, match=f"will refuse.*{cause}") as caught:
        data = saved({"deep": [make()]})
    assert caught[0].filename == __file__
    with pytest.raises(ValueError, match=cause):
        loaded(data)
    assert not RAN


def test_trusted_code_runs_at_loading_only():
    paddle.framework.io.allow_in_checkpoints(Restores, State)
    data = saved([restores(), Calls(), {State(2): State}])
    assert not RAN
    assert loaded(data)[1:] == [State(1), {State(2): State}]
    assert RAN[0]["dtype"] == np.float32 and RAN[0]["x"].tolist() == [1]


class Made:
    @classmethod
    def of(cls, number):
        return number + 1

    def __reduce__(self):
        return self.of, (1,)


def test_what_trusted_code_gives_may_be_called():
    paddle.framework.io.allow_in_checkpoints(Made, getattr)
    assert loaded(saved(Made())) == 2


def test_paddles_lookahead_state_has_no_steps():
    layer = paddle.nn.Linear(1, 1, paddle.nn.initializer.Constant(1.0), False)
    optimizer = paddle.incubate.LookAhead(paddle.optimizer.SGD(0.1, layer.parameters()), k=2)
    optimizer.set_state_dict({f"{layer.weight.name}_slow_0": paddle.zeros([1, 1])})
    for expected in (0.9, 0.85):  # as on Paddle
        layer.weight.sum().backward()
        optimizer.step()
        optimizer.clear_grad()
        assert layer.weight.item() == pytest.approx(expected)
