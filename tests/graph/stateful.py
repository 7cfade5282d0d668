"""Random functions that read and write Python's state, and callers that change it between calls."""

import random
import textwrap

WORLD = """
import collections, contextvars, dataclasses, functools, io, itertools, operator, random
import threading, types, weakref
import numpy as np
import paddle
from paddle import nn

class Base:
    shared = 1.0
class Plain(Base):
    @property
    def derived(self): return self.hidden * 2
    def __getitem__(self, key): return self.rows[key]
    def __setitem__(self, key, value): self.rows[key] = value
    def method(self): return self.own
class Slotted:
    __slots__ = ("value",)
class Dotted(dict):
    __getattr__, __setattr__ = dict.__getitem__, dict.__setitem__
@dataclasses.dataclass
class Config:
    rate: float = 1.0
class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        self.inner, self.drop, self.config = nn.Linear(2, 2), nn.Dropout(0.5), Config()
        self.norm, self.scale, self.memory = nn.BatchNorm1D(2), 1.0, paddle.ones([2])
        self.register_buffer("buffer", paddle.ones([2]))
    def forward(self, x):
        return self.drop(self.inner(x)) * self.scale / self.config.rate
def defaulted(value=1.0): return value
def marked(): return marked.mark
def counted():
    while True:
        LOG.append("step")
        yield len(LOG)
@functools.lru_cache
def cached(key): return paddle.full([2], float(len(LOG)))

paddle.seed(0), random.seed(0), np.random.seed(0)
GAIN, TENSOR, LOG, HOOKS, NAME, marked.mark = 1.0, paddle.ones([2]), [], [], "named", 1.0
plain, slotted, net, module = Plain(), Slotted(), Net(), types.ModuleType("settings")
plain.hidden = plain.own = plain.named = slotted.value = module.value = 1.0
plain.rows, plain.deep = [1.0], types.SimpleNamespace(er=types.SimpleNamespace(value=1.0))
table, dotted, array = {"k": [1.0, {"j": 1.0}], "t": paddle.ones([2])}, Dotted(v=1.0), np.ones(2)
queue, members, frozen = collections.deque([1.0], 3), {1.0}, (Config(),)
local, variable = threading.local(), contextvars.ContextVar("variable", default=1.0)
local.value, weak, bound = 1.0, weakref.ref(plain), plain.method
partial, ordered = functools.partial(operator.getitem, plain.rows, 0), collections.OrderedDict(a=1)
counter, steps, stream, activation = itertools.count(), counted(), io.StringIO(), paddle.tanh
own_random, own_numpy, given = random.Random(0), np.random.default_rng(0), Config()
"""

# Each place of a number: how it is read, and how it is given the value {}.
NUMBERS = [
    *((place, place + " = {}") for place in (
        "GAIN", "cell", "Base.shared", "slotted.value", "module.value", "net.scale", "plain[0]",
        "net.config.rate", "plain.deep.er.value", "table['k'][0]", "table['k'][1]['j']", "dotted.v",
        "array[1]", "frozen[0].rate", "local.value", "vars(plain)['own']", "option.rate",
    )),
    ("plain.shared", "plain.shared = {}"),
    ("plain.shared", "Plain.shared = {}"),
    ("plain.derived", "plain.hidden = {}"),
    ("bound()", "plain.own = {}"),
    ("weak().own", "plain.own = {}"),
    ("partial()", "plain.rows[0] = {}"),
    ("marked()", "marked.mark = {}"),
    ("defaulted()", "defaulted.__defaults__ = ({},)"),
    ("getattr(plain, NAME)", "setattr(plain, NAME, {})"),
    ("getattr(plain, 'absent', 1)", "plain.absent = {}"),
    ("table.get('absent', 1)", "table['absent'] = {}"),
    ("globals()['GAIN']", "GAIN = {}"),
    ("sum(queue)", "queue.append({})"),
    ("len(members)", "members.add({})"),
    ("max(ordered.values())", "ordered[len(ordered)] = {}"),
    ("float(array.sum())", "array.fill({})"),
    ("variable.get()", "variable.set({})"),
    ("float(net.buffer[0])", "net.buffer.fill_({})"),
]  # fmt: skip
TENSORS = ["TENSOR", "held", "table['t']", "net.memory", "net.buffer"]
DRAWS = [
    "next(counter)", "next(steps)", "random.random()", "own_random.random()", "np.random.rand()",
    "own_numpy.random()", "paddle.rand([2])", "cached(len(LOG) % 2)", "y.sum().item()",
]  # fmt: skip
LAYERS = ["net(y)", "net.inner(y)", "net.drop(y)", "net.norm(y)", "activation(y)", "y / y.shape[0]"]
EFFECTS = [
    "LOG.append(len(LOG))", "LOG.append(y.detach())", "print(y.shape, file=stream)",
    "paddle.seed(len(LOG))", "paddle.rand([1])", "net.train(not net.training)",
    "y.stop_gradient or y.register_hook(lambda g: LOG.append(g))",
]  # fmt: skip
UPHEAVALS = [
    "net.train(not net.training)", "net.drop.p = 0.25", "net.inner = nn.Linear(2, 2)",
    "net.config = Config(3.0)", "activation = paddle.sin", "Net.forward = lambda self, x: x * 3",
    "net.inner.bias.stop_gradient = True", "NAME = 'own'", "HOOKS and HOOKS.pop().remove()",
    "HOOKS.append(net.inner.register_forward_post_hook(lambda layer, x, y: y * GAIN))",
    "HOOKS.append(net.register_forward_pre_hook(lambda layer, x: LOG.append('hook')))",
]  # fmt: skip

FUNCTIONS = """
def make():
    cell, held = 1.0, paddle.ones([2])
    def function(x, factor, option):
        nonlocal cell, held
        global GAIN, TENSOR
        early, y = x, x * factor
{body}
        return early, y
    def change(step, option):
        nonlocal cell, held
        global GAIN, TENSOR, NAME, activation
{changes}
    def state(option):
        return [{state}]
    return function, change, state
"""


def source(seed, steps):
    """It defines `make()`, which gives a function, `change(step, option)` and `state(option)`."""
    draw = random.Random(seed)
    places, tensors = draw.sample(NUMBERS, 3), draw.sample(TENSORS, 2)

    def read():
        number, tensor = draw.choice(places)[0], draw.choice(tensors)
        choices = [f"y * {number}", f"y + {tensor}", draw.choice(LAYERS)]
        return "y = " + draw.choice([*choices, f"y.sin() if {number} > 2 else y - 1"])

    def write():
        (number, store), tensor = draw.choice(places), draw.choice(tensors)
        choices = [store.format(f"{number} % 3 + 1"), store.format(2.0), draw.choice(EFFECTS)]
        choices += [f"{tensor} = y.detach().mean(0)", f"{tensor}.scale_(0.5)"]
        return draw.choice([*choices, f"y = y + {draw.choice(DRAWS)}"])

    def change():
        number, tensor = draw.choice([1.0, 2, 3.5]), draw.choice(tensors)
        choices = [draw.choice(places)[1].format(number)] * 3 + [draw.choice(UPHEAVALS)] * 2
        return draw.choice([*choices, f"{tensor} = paddle.rand([2])", f"{tensor}.fill_({number})"])

    body = [read() for _ in range(5)] + [write() for _ in range(draw.choice([0, 0, 1, 2]))]
    body += [f"if {places[0][0]} > 3: {write()}"] * (draw.random() < 0.3)
    body += ["early = y"] * (draw.random() < 0.5)
    draw.shuffle(body)
    changes = [f"if step == {step}: {change()}" for step in range(steps) if draw.random() < 0.3]
    state = [number for number, _ in NUMBERS] + TENSORS
    state += ["net.norm._mean", "net.training", "stream.getvalue()", "*LOG", "*net.parameters()"]
    return WORLD + FUNCTIONS.format(
        body=textwrap.indent("\n".join(body), " " * 8),
        changes=textwrap.indent("\n".join([*changes, "pass"]), " " * 8),
        state=", ".join(state),
    )
