"""Random views, writes and backward passes, against a functional model in NumPy.

The model never writes: each step makes new arrays of values, and of their derivatives by every
element of the two parameters. A view is a list of places in those arrays.
"""

import collections
from dataclasses import dataclass

import numpy as np
import pytest
from helpers import assert_same
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import paddle
from oarlock._autograd import exposure, refresh

SHAPE, SIZE = (3, 4), 12
picks = st.integers(0, 30)
VIEWS = {
    "first": lambda x: x[0],
    "tail": lambda x: x[1:],
    "backwards": lambda x: x[::-1],
    "every other": lambda x: x[..., ::2],
    "new axis": lambda x: x[None],
    "transpose": lambda x: x.transpose(list(range(x.ndim))[::-1]),
    "diagonal": lambda x: x.diagonal(),
    "flat": lambda x: x.reshape([-1]),
    "pairs": lambda x: x.reshape([-1, 2]),
}


def mask(x):
    return np.arange(np.prod(x.shape, dtype=int)).reshape(x.shape) % 2 == 0


# What is done to x, given a 0-D y; and the new value with its slopes by x and by y.
WRITES = {
    "add_": (lambda x, y: x.add_(y), lambda x, y: (x + y, 1, 1)),
    "multiply_": (lambda x, y: x.multiply_(y), lambda x, y: (x * y, y, x)),
    "scale_": (lambda x, y: x.scale_(-0.5), lambda x, y: (-0.5 * x, -0.5, 0)),
    "tanh_": (lambda x, y: x.tanh_(), lambda x, y: (np.tanh(x), 1 - np.tanh(x) ** 2, 0)),
    "fill_": (lambda x, y: x.fill_(0.25), lambda x, y: (0.25, 0, 0)),
    "assign": (lambda x, y: x.__setitem__(..., y), lambda x, y: (y, 0, 1)),
    "assign by mask": (
        lambda x, y: x.__setitem__(paddle.to_tensor(mask(x)), y),
        lambda x, y: (np.where(mask(x), y, x), ~mask(x), mask(x)),
    ),
}
outcomes = collections.Counter()


@dataclass(eq=False)
class Box:
    array: np.ndarray
    is_parameter: bool = False


@dataclass
class Modelled:
    tensor: paddle.Tensor
    memory: Box
    history: Box  # a detached tensor shares the memory, but not this
    places: np.ndarray

    @property
    def value(self):
        return self.memory.array[self.places]

    @property
    def slopes(self):
        return self.history.array[self.places]

    def viewed(self, view):
        return Modelled(view(self.tensor), self.memory, self.history, np.asarray(view(self.places)))

    def replace(self, box, new):
        box.array = box.array.copy()
        box.array[self.places] = new


def fresh(tensor, value, slopes, is_parameter=False):
    places = np.arange(value.size).reshape(value.shape)
    return Modelled(
        tensor, Box(value.ravel()), Box(slopes.reshape(-1, 2 * SIZE), is_parameter), places
    )


def chain(slope, x):
    return np.asarray(slope, float)[..., None] * x.slopes


class ViewsAndWrites(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        values = np.random.default_rng(0).uniform(-1, 1, (2, *SHAPE))
        self.parameters = [paddle.to_tensor(value, stop_gradient=False) for value in values]
        slopes = np.split(np.eye(2 * SIZE), 2)
        self.all = [
            fresh(*three, True) for three in zip(self.parameters, values, slopes, strict=True)
        ]
        self.all.append(fresh(paddle.to_tensor(values[0]), values[0], 0 * slopes[0]))
        first = self.all[0]
        for x in (first, first.viewed(VIEWS["transpose"])):  # the second is not row-major
            self.all.append(fresh(x.tensor * 2, 2 * x.value, 2 * x.slopes))

    def pick(self, number):
        return self.all[-1 - number % len(self.all)]

    def element(self, number):
        x = self.pick(number)
        return x.viewed(lambda x: x[(-1,) * x.ndim]) if x.places.ndim else x

    @rule(x=picks, name=st.sampled_from(list(VIEWS)))
    def view(self, x, name):
        places = (x := self.pick(x)).places
        if name in ("flat", "pairs"):  # Paddle shares memory only where it is contiguous
            fits = places.size % 2 == 0 and (np.diff(places.ravel()) == 1).all()
        else:
            fits = 1 + (name == "diagonal") <= places.ndim < 4 and VIEWS[name](places).size
        if fits:
            self.all.append(x.viewed(VIEWS[name]))

    @rule(x=picks)
    def detach(self, x):
        x = self.pick(x)
        self.all.append(Modelled(x.tensor.detach(), x.memory, Box(0 * x.history.array), x.places))

    @rule(x=picks, y=picks, compiled=st.booleans())
    def compute(self, x, y, compiled):
        x, y = self.pick(x), self.element(y)
        function = COMPILED["compute"] if compiled else compute
        value = np.tanh(x.value * y.value)
        slopes = chain((1 - value**2) * y.value, x) + chain((1 - value**2) * x.value, y)
        self.all.append(fresh(function(x.tensor, y.tensor), value, slopes))

    @rule(
        x=picks,
        y=picks,
        name=st.sampled_from(list(WRITES)),
        recorded=st.sampled_from([True, True, False]),
        compiled=st.booleans(),
    )
    def write(self, x, y, name, recorded, compiled):
        x, y = self.pick(x), self.element(y)
        recorded &= not x.history.is_parameter
        value, by_x, by_y = WRITES[name][1](x.value, y.value)
        slopes = chain(by_x, x) + chain(by_y, y)
        with paddle.set_grad_enabled(recorded):
            (COMPILED[name] if compiled else WRITES[name][0])(x.tensor, y.tensor)
        x.replace(x.memory, value)
        if recorded:
            x.replace(x.history, slopes)

    @rule(x=picks)
    def set_value(self, x):
        x = self.pick(x)
        x.tensor.set_value(value := np.asarray(np.cos(x.value)))
        x.replace(x.memory, value)

    @rule(number=st.integers(0, 1))
    def step(self, number):
        x = self.all[number]
        x.tensor.grad = paddle.to_tensor(x.value)
        paddle.optimizer.SGD(0.25, parameters=[x.tensor]).step()
        x.replace(x.memory, 0.75 * x.value)

    @rule(x=picks)
    def hand_out(self, x):
        x = self.pick(x)
        array = np.from_dlpack(x.tensor.detach())
        assert_same(array, x.value)
        assert array.ctypes.data == x.tensor.data_ptr()
        for size, ours, theirs in zip(array.shape, x.tensor.strides, array.strides, strict=True):
            assert size == 1 or 8 * ours == theirs

    @rule(x=picks)
    def forget(self, x):
        if len(self.all) > 5:
            del self.all[2 + x % (len(self.all) - 2)]

    @rule(x=picks, create_graph=st.booleans())
    def backward(self, x, create_graph):
        x = self.pick(x)
        loss = x.tensor.sin().sum() + 0 * sum(p.sum() for p in self.parameters)
        try:
            found = paddle.grad(loss, self.parameters, retain_graph=True, create_graph=create_graph)
        except RuntimeError as error:
            assert "written to after the forward pass" in str(error)
            outcomes["refused"] += 1
            return
        expected = chain(np.cos(x.value), x).reshape(-1, 2, *SHAPE).sum(0)
        assert_same(paddle.stack(found), expected)
        outcomes["compared"] += 1

    @invariant()
    def values_agree(self):
        for x in self.all:
            assert_same(x.tensor, x.value)

    def teardown(self):
        for number in range(len(self.all)):
            self.backward(number, False)


def compute(x, y):
    return (x * y).tanh()


COMPILED = {name: paddle.jit.to_static(write) for name, (write, _) in WRITES.items()}
COMPILED["compute"] = paddle.jit.to_static(compute)


@pytest.mark.parametrize("views_that_keep_up", [0, 2])
def test_a_gradient_is_right_or_refused(views_that_keep_up, recwarn, monkeypatch):
    monkeypatch.setattr(refresh, "_AT_ONCE", views_that_keep_up)
    monkeypatch.setattr(exposure, "_MOST_MIRRORS", 4 * views_that_keep_up)
    options = settings(
        max_examples=80,
        stateful_step_count=20,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(ViewsAndWrites, settings=options)
    assert outcomes["compared"] > 3 * outcomes["refused"] > 0
