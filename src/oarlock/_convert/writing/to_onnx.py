"""Our ops as ONNX's."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from onnx import helper, numpy_helper

from oarlock._backends.placement import on_host
from oarlock._backends.windows import Window
from oarlock._convert.writing.lowering import lowered
from oarlock._convert.writing.onnx_rewrites import REWRITES
from oarlock._convert.writing.writer import (
    LAST,
    Model,
    Writer,
    Written,
    fixed,
    slice_parts,
    type_of,
)
from oarlock._core.dtypes import BOOL, FLOAT32, INT32, INT64
from oarlock._core.sizes import Shape
from oarlock._errors import Unsupported
from oarlock._formats.programs import Type
from oarlock._graph.ir import Graph

OPSET = 18
_code = helper.np_dtype_to_tensor_dtype


class _Writer(Writer):
    def __init__(self) -> None:
        self.caller, self.spellings, self.numbers = "onnx.export", SPELLINGS, itertools.count()
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def new(self, kind: Type) -> Written:
        return Written(f"%{next(self.numbers)}", kind)

    def op(self, name: str, *operands: Any, gives: Any = None, **attrs: Any) -> Any:
        """Gives one value for a Type, and several for a list."""
        gives = self.results[0] if gives is None else gives
        results = list(map(self.new, gives if isinstance(gives, list) else [gives]))
        self.need_fixed(f"each attribute of {name}", *attrs.values())
        inputs = [x.id if x else "" for x in operands]
        self.nodes.append(helper.make_node(name, inputs, [y.id for y in results], **attrs))
        return results if isinstance(gives, list) else results[0]

    def constant(self, value: Any, dtype: Any = None, name: str | None = None) -> Written:
        array = np.asarray(value).astype(dtype or value.dtype, order="C", copy=False)
        x = Written(name, type_of(array)) if name else self.new(type_of(array))
        self.constants.append(numpy_helper.from_array(array, x.id))
        return x

    def cast(self, x: Written, dtype: np.dtype) -> Written:
        kind = Type(dtype, x.shape)
        return x if x.dtype == dtype else self.op("Cast", x, gives=kind, to=_code(dtype))

    def scalar(self, value: Any, dtype: np.dtype = INT64) -> Written:
        if fixed(value):
            return self.constant(value, dtype)
        value = self.cast(value, dtype)
        return self.op("Squeeze", value, gives=Type(dtype, ())) if value.shape else value

    def vector(self, numbers: Sequence[Any]) -> Written:
        if fixed(*numbers):
            return self.constant(numbers, INT64)
        parts = [self.vector([n]) if fixed(n) else self.lifted(self.scalar(n)) for n in numbers]
        return self.op("Concat", *parts, gives=Type(INT64, (len(parts),)), axis=0)

    def lifted(self, x: Written, axis: int = 0) -> Written:
        kind = Type(x.dtype, (*x.shape[:axis], 1, *x.shape[axis:]))
        return self.op("Unsqueeze", x, self.vector([axis]), gives=kind)

    def after_value(self, place: Written) -> Written:
        end = self.op("Add", self.scalar(place), self.scalar(1), gives=Type(INT64, ()))
        wraps = self.op("Equal", end, self.scalar(0), gives=Type(BOOL, ()))
        return self.op("Where", wraps, self.scalar(LAST), end, gives=end.type)

    def nested(self, inputs: list[Written], fill: Callable[[], list[Written]]) -> Any:
        outer, self.nodes = self.nodes, []
        outputs = [self.op("Identity", y, gives=y.type) for y in fill()]
        inner, self.nodes = self.nodes, outer
        takes, gives = ([_declared(x, sized=False) for x in side] for side in (inputs, outputs))
        return helper.make_graph(inner, f"graph_{next(self.numbers)}", takes, gives)


def _declared(x: Written, sized: bool = True) -> Any:
    sizes = [n if sized and n >= 0 else None for n in x.shape]
    return helper.make_tensor_value_info(x.id, _code(x.dtype), sizes)


def _get_slice(w: _Writer, x: Written, *, index: Any) -> Written:
    narrowed, dropped, added = slice_parts(index)
    if narrowed:
        starts, ends, steps = w.bounds(narrowed)
        x = w.op("Slice", x, starts, ends, w.vector([axis for axis, _ in narrowed]), steps)
    x = w.op("Squeeze", x, w.vector(dropped)) if dropped else x
    return w.op("Unsqueeze", x, w.vector(added)) if added else x


def _pad(w: _Writer, x: Written, *, index: Any, shape: Shape) -> Written:
    before = w.vector([item.start or 0 for item in index])
    spare = w.op("Sub", w.vector(shape), w.op("Shape", x))
    return w.op("Pad", x, w.op("Concat", before, w.op("Sub", spare, before), axis=0))


def _window(window: Window) -> dict[str, Any]:
    return {"strides": window.stride, "pads": window.before + window.after}


def _conv(name: str) -> Callable[..., Written]:
    return lambda w, *xs, window, groups, size=(): w.op(
        name, *filter(None, xs), dilations=window.dilation, group=groups, **_window(window)
    )


def _max_pool(w: _Writer, x: Written, *, size: Shape, window: Window) -> Any:
    attrs = _window(window) | {"kernel_shape": size}
    if not w.wanted[1]:
        return w.op("MaxPool", x, **attrs)
    y, places = w.op("MaxPool", x, gives=[w.results[0], Type(INT64, w.results[0].shape)], **attrs)
    plane = w.op("ReduceProd", w.op("Shape", x, start=2), keepdims=0)
    return y, w.cast(w.op("Mod", places, plane, gives=places.type), INT32)


def _resize(w: _Writer, x: Written, *, size: Shape, scales: Any, how: Any) -> Written:
    if how.kind == "cubic" and not how.align_corners and 1 in size:
        raise Unsupported("onnx.export: a bicubic resize to size 1 has other values in ONNX")
    centred = how.kind == "cubic" or (how.kind == "linear" and how.align_mode == 0)
    places = "pytorch_half_pixel" if centred else "asymmetric"
    attrs = {"coordinate_transformation_mode": "align_corners" if how.align_corners else places}
    attrs |= {"mode": how.kind, "nearest_mode": "floor"}
    if all(scales) and not how.align_corners:
        return w.op("Resize", x, None, w.constant([1, 1, *scales], FLOAT32), **attrs)
    whole = w.op("Concat", w.op("Shape", x, end=2), w.vector(size), axis=0)
    return w.op("Resize", x, None, None, whole, **attrs)


def _rnn(name: str, order: list[int], **constant: Any) -> Callable[..., list[Written]]:
    """`order` gives ONNX's gates by their places among ours."""

    def spell(w: _Writer, x: Written, *others: Any, reverse: bool, activation: str = "") -> Any:
        states, weights, lengths = others[:-5], others[-5:-1], others[-1]
        hidden = weights[1].shape[1]
        rows = w.constant(np.arange(len(order) * hidden).reshape(-1, hidden)[order].ravel(), INT64)
        w_ih, w_hh, *biases = (w.lifted(w.op("Gather", weight, rows)) for weight in weights)
        y, *last = w.op(
            name,
            *(x, w_ih, w_hh, w.op("Concat", *biases, axis=1), lengths and w.cast(lengths, INT32)),
            *map(w.lifted, states),
            gives=w.results[: 1 + len(states)],
            hidden_size=hidden,
            **({"activations": [activation.title()]} if activation else constant),
        )
        squeezed = [(y, 1), *((state, 0) for state in last)]
        return [w.op("Squeeze", z, w.vector([axis]), gives=z.type) for z, axis in squeezed]

    return spell


def _branch(w: _Writer, holds: Written, *operands: Written, branches: Any) -> list[Written]:
    gives = w.results
    first, second = (w.nested([], lambda g=graph: w.run(g, operands)) for graph in branches)  # type: ignore[misc]
    return w.op("If", holds, gives=gives, then_branch=first, else_branch=second)


def _loop(w: _Writer, holds: Written, *operands: Written, body: Graph) -> list[Written]:
    count, gives = len(w.results), w.results
    rounds, _, *carried = inputs = list(map(w.new, [Type(INT64, ()), Type(BOOL, ()), *gives]))

    def fill() -> list[Written]:
        *found, again = w.run(body, [rounds, *carried, *operands[count:]])
        return [w.scalar(again, BOOL), *found]

    inner = w.nested(inputs, fill)
    return w.op("Loop", None, w.scalar(holds, BOOL), *operands[:count], gives=gives, body=inner)


def _top(w: _Writer, x: Written, count: Written, axis: int, largest: bool) -> Written:
    return w.op("TopK", x, count, gives=[x.type, w.results[0]], axis=axis, largest=int(largest))[1]


def _full(w: _Writer, *, shape: Shape, value: Any, dtype: np.dtype) -> Written:
    one = w.scalar(value, dtype)
    return w.op("Expand", one, w.vector(shape)) if shape else one


def _remainder(w: _Writer, x: Written, y: Written) -> Written:
    if x.dtype.kind in "iu":
        return w.op("Mod", x, y)
    rest, zero = w.op("Mod", x, y, fmod=1), w.scalar(0, x.dtype)  # with the sign of x
    wrong = w.op("Less", w.op("Mul", w.op("Sign", rest), y), zero)
    return w.op("Where", wrong, w.op("Add", rest, y), rest)


def _same(name: str, **constant: Any) -> Callable[..., Written]:
    return lambda w, *xs, **attrs: w.op(name, *xs, **attrs, **constant)


def _bitwise(name: str) -> Callable[..., Written]:
    return lambda w, *xs: w.op(name if xs[0].dtype == BOOL else f"Bitwise{name}", *xs)


def _reduction(name: str) -> Callable[..., Written]:
    return lambda w, x, *, axes, keepdim=False: w.op(name, x, w.vector(axes), keepdims=int(keepdim))


def _extreme_place(name: str) -> Callable[..., Written]:
    return lambda w, x, *, axis, keepdim=False: w.op(name, x, axis=axis, keepdims=int(keepdim))


def _random(name: str) -> Callable[..., Written]:
    return lambda w, key, *, shape, dtype: w.op(name, _full(w, shape=shape, value=0, dtype=dtype))


_SAME = """Abs Acos Acosh Add Asin Asinh Atan Atanh Ceil Cos Cosh Equal Erf Exp Floor HardSwish
    IsInf IsNaN Less Log Relu Round Sigmoid Sign Sin Sinh Softmax Sqrt Tan Tanh Transpose"""
_RENAMED = """divide:Div less_equal:LessOrEqual log_softmax:LogSoftmax maximum:Max minimum:Min
    multiply:Mul negative:Neg power:Pow select:Where subtract:Sub concat:Concat"""

SPELLINGS: dict[str, Callable[..., Any]] = {
    **{name.lower(): _same(name) for name in _SAME.split()},
    **{pair.split(":")[0]: _same(pair.split(":")[1]) for pair in _RENAMED.split()},
    **{f"bitwise_{name.lower()}": _bitwise(name) for name in ("And", "Or", "Xor", "Not")},
    **{name: _reduction(f"Reduce{name.title()}") for name in ("sum", "max", "min", "prod")},
    "arange": lambda w, *, shape: w.op("Range", *map(w.scalar, (0, *shape, 1))),
    "argmax": _extreme_place("ArgMax"),
    "argmin": _extreme_place("ArgMin"),
    "argsort": lambda w, x, *, axis, descending=False: _top(
        w, x, w.op("Shape", x, start=axis, end=axis + 1), axis, descending
    ),
    "argtopk": lambda w, x, *, k, axis, largest: _top(w, x, w.vector([k]), axis, largest),
    "avg_pool": lambda w, x, *, size, window, count: w.op(
        "AveragePool", x, kernel_shape=size, count_include_pad=count == "padded", **_window(window)
    ),
    "batch_norm": lambda w, *xs, training, momentum, epsilon: [
        w.op("BatchNormalization", *xs, epsilon=float(epsilon)),
        *xs[3:],
    ],
    "branch": _branch,
    "broadcast_to": lambda w, x, *, shape: w.op("Expand", x, w.vector(shape)),
    "conv": _conv("Conv"),
    "conv_input_grad": _conv("ConvTranspose"),
    "convert": lambda w, x, *, dtype: w.cast(x, dtype),
    "copy": lambda w, x, **_: x,
    "cumsum": lambda w, x, *, axis: w.op("CumSum", x, w.scalar(axis)),
    "floor_divide": _same("Div"),  # of integers that divide without remainder
    "from_array": lambda w, *, value: w.constant(value),
    "full": _full,
    "get_slice": _get_slice,
    "grid_sample": _same("GridSample"),
    "gru": _rnn("GRU", [1, 0, 2], linear_before_reset=1),
    "layer_norm": lambda w, *xs, epsilon: w.op("LayerNormalization", *xs, epsilon=float(epsilon)),
    "loop": _loop,
    "lstm": _rnn("LSTM", [0, 3, 1, 2]),
    "matmul": lambda w, x, y, _=None: w.op("MatMul", x, y),
    "max_pool": _max_pool,
    "nonzero": lambda w, x: [
        w.op("Gather", table, w.scalar(axis))
        for table in [w.op("NonZero", x)]
        for axis in range(x.ndim)
    ],
    "normal": _random("RandomNormalLike"),
    "pad_slice": _pad,
    "remainder": _remainder,
    "reshape": lambda w, x, *, shape: w.op("Reshape", x, w.vector(shape), allowzero=1),
    "resize": _resize,
    "scatter": lambda w, x, values, rows: w.op("ScatterND", x, w.lifted(rows, 1), values),
    "scatter_add": lambda w, values, rows, *, shape: w.op(
        "ScatterND",
        *(_full(w, shape=shape, value=0, dtype=values.dtype), w.lifted(rows, 1), values),
        reduction="add",
    ),
    "simple_rnn": _rnn("RNN", [0]),
    "size": lambda w, x, *, axis: w.op("Gather", w.op("Shape", x), w.scalar(axis)),
    "split": lambda w, x, *, sizes, axis: w.op(
        "Split", x, w.vector(sizes), gives=w.results, axis=axis
    ),
    "take": _same("Gather"),
    "uniform": _random("RandomUniformLike"),
}


def convert(model: Model) -> Any:
    """The ModelProto, in operator set `OPSET`."""
    graph, w = lowered(model.graph, SPELLINGS, REWRITES, "onnx.export"), _Writer()
    feeds = [Written(n, type_of(var)) for n, var in zip(model.feeds, graph.inputs, strict=False)]
    read, variables = graph.reads(), graph.inputs[len(feeds) :]
    state = [
        w.constant(on_host(x._data), name=name) if var in read else w.new(type_of(var))
        for (name, x), var in zip(model.state.items(), variables, strict=True)
    ]
    fetches = [Written(f"fetch_name_{at}", type_of(var)) for at, var in enumerate(graph.outputs)]
    for y, fetch in zip(w.run(graph, [*feeds, *state]), fetches, strict=True):
        w.nodes.append(helper.make_node("Identity", [y.id], [fetch.id]))
    takes, gives = (list(map(_declared, side)) for side in (feeds, fetches))
    whole = helper.make_graph(w.nodes, "model", takes, gives, w.constants)
    sets = [helper.make_opsetid("", OPSET)]
    return helper.make_model_gen_version(whole, opset_imports=sets, producer_name="oarlock")
