"""Our ops as ONNX's."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from onnx import helper

from oarlock._backends.numpy.box_pooling import Bins
from oarlock._backends.placement import on_host
from oarlock._backends.windows import Window
from oarlock._convert.writing import onnx_rewrites
from oarlock._convert.writing.lowering import lowered
from oarlock._convert.writing.onnx_writer import OnnxWriter, code_of, declared
from oarlock._convert.writing.rewrites.complex_numbers import with_real_ends
from oarlock._convert.writing.writer import Model, Written, direct, new_key, slice_parts, type_of
from oarlock._core.dtypes import BOOL, FLOAT32, FLOAT64, INT32, INT64
from oarlock._core.sizes import Shape, known
from oarlock._formats.programs import Type
from oarlock._graph.ir import Graph, Var

_MODES = {"reflect": "reflect", "replicate": "edge", "circular": "wrap"}


def _get_slice(w: OnnxWriter, x: Written, *, index: Any) -> Written:
    narrowed, dropped, added = slice_parts(index)
    if narrowed := [(axis, item) for axis, item in narrowed if (x.shape[axis], item) != (1, 0)]:
        starts, ends, steps = w.bounds(narrowed)
        x = w.op("Slice", x, starts, ends, w.vector([axis for axis, _ in narrowed]), steps)
    x = w.along("Squeeze", x, dropped) if dropped else x
    return w.along("Unsqueeze", x, added) if added else x


def _pad(w: OnnxWriter, x: Written, *, margins: Any, value: Any = 0, mode: str = "") -> Written:
    before, after = zip(*margins, strict=True)
    if mode:
        return w.op("Pad", x, w.vector(before + after), mode=_MODES[mode])
    return w.op("Pad", x, w.vector(before + after), w.scalar(value, x.dtype))


def _linear(name: str) -> Callable[..., Written]:
    return lambda w, x, step, *, axis: w.op(
        name, x, step, w.constant(np.zeros(step.shape, "int8")), axis=axis if step.ndim else None
    )


def _window(window: Window) -> dict[str, Any]:
    return {"strides": window.stride, "pads": window.before + window.after}


def _conv(name: str) -> Callable[..., Written]:
    return lambda w, *xs, window, groups, size=(): w.op(
        name, *filter(None, xs), dilations=window.dilation, group=groups, **_window(window)
    )


def _max_pool(w: OnnxWriter, x: Written, *, size: Shape, window: Window) -> Any:
    attrs = _window(window) | {"kernel_shape": size}
    if not w.wanted[1]:
        return w.op("MaxPool", x, **attrs)
    y, places = w.op("MaxPool", x, gives=[w.results[0], Type(INT64, w.results[0].shape)], **attrs)
    plane = w.op("ReduceProd", w.sizes(x, 2), keepdims=0)
    return y, w.cast(w.op("Mod", places, plane, gives=places.type), INT32)


def _resize(w: OnnxWriter, x: Written, *, size: Shape, scales: Any, how: Any) -> Written:
    centred = how.kind == "cubic" or (how.kind == "linear" and how.align_mode == 0)
    places = "pytorch_half_pixel" if centred else "asymmetric"
    attrs = {"coordinate_transformation_mode": "align_corners" if how.align_corners else places}
    attrs |= {"mode": how.kind, "nearest_mode": "floor"}
    absent = w.constant([], FLOAT32) if w.opset < 13 else None
    if all(scales) and not how.align_corners:
        return w.op("Resize", x, absent, w.constant([1, 1, *scales], FLOAT32), **attrs)
    whole = w.op("Concat", w.sizes(x, 0, 2), w.vector(size), axis=0)
    return w.op("Resize", x, absent, absent, whole, **attrs)


def _grid_sample(w: OnnxWriter, x: Written, grid: Written, *, mode: str, **attrs: Any) -> Written:
    mode = mode.removeprefix("bi") if w.opset >= 20 else mode
    return w.op("GridSample", x, grid, mode=mode, **attrs)


def _images(w: OnnxWriter, corners: Written, counts: Written) -> Written:
    """The image of each box: how many images end at or before it."""
    kind, one = Type(INT64, (-1,)), w.scalar(1)
    boxes = w.op("Range", w.scalar(0), _size(w, corners, axis=0), one, gives=kind)
    ends = w.op("CumSum", w.cast(counts, INT64), w.scalar(0), gives=kind)
    ended = w.op(
        "Less", ends, w.lifted(w.op("Add", boxes, one, gives=kind), 1), gives=Type(BOOL, ())
    )
    return w.along("ReduceSum", w.cast(ended, INT64), [1], keepdims=0, gives=kind)


def _box_means(w: OnnxWriter, x: Written, corners: Written, counts: Written, *, bins: Bins) -> Any:
    attrs: dict[str, Any] = {"output_height": bins.size[0], "output_width": bins.size[1]}
    attrs |= {"sampling_ratio": max(bins.samples, 0), "spatial_scale": bins.scale}
    if w.opset >= 16:
        attrs["coordinate_transformation_mode"] = (
            "half_pixel" if bins.aligned else "output_half_pixel"
        )
    return w.op("RoiAlign", x, w.cast(corners, x.dtype), _images(w, corners, counts), **attrs)


def _box_maxima(w: OnnxWriter, x: Written, corners: Written, counts: Written, *, bins: Bins) -> Any:
    columns = w.lifted(_images(w, corners, counts), 1), corners
    boxes = w.op("Concat", *(w.cast(part, x.dtype) for part in columns), axis=1)
    return w.op("MaxRoiPool", x, boxes, pooled_shape=bins.size, spatial_scale=bins.scale)


def _unsuppressed(
    w: OnnxWriter, *boxes_and_ranks: Written, threshold: float, limit: int
) -> Written:
    most = w.vector([2**31 - 1 if limit < 0 else limit])
    thresholds = w.constant([threshold], FLOAT32), w.constant([0], FLOAT32)
    return w.op("NonMaxSuppression", *boxes_and_ranks, most, *thresholds)


def _rnn(name: str, order: list[int], **constant: Any) -> Callable[..., list[Written]]:
    """`order` gives ONNX's gates by their places among ours."""

    def spell(w: OnnxWriter, x: Written, *others: Any, reverse: bool, activation: str = "") -> Any:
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
        return [w.along("Squeeze", z, [axis], gives=z.type) for z, axis in squeezed]

    return spell


def _branch(w: OnnxWriter, holds: Written, *operands: Written, branches: Any) -> list[Written]:
    gives = w.results
    first, second = (w.nested([], lambda g=graph: w.run(g, operands)) for graph in branches)  # type: ignore[misc]
    return w.op("If", holds, gives=gives, then_branch=first, else_branch=second)


def _loop(w: OnnxWriter, holds: Written, *operands: Written, body: Graph) -> list[Written]:
    count, gives = len(w.results), w.results
    inputs = list(map(w.new, [Type(INT64, ()), Type(BOOL, ()), *gives]))
    rounds, _, *carried = inputs

    def fill() -> list[Written]:
        *found, again = w.run(body, [rounds, *carried, *operands[count:]])
        return [w.scalar(again, BOOL), *found]

    inner = w.nested(inputs, fill)
    return w.op("Loop", None, w.scalar(holds, BOOL), *operands[:count], gives=gives, body=inner)


def _top(w: OnnxWriter, x: Written, count: Written, axis: int, largest: bool) -> Written:
    return w.op("TopK", x, count, gives=[x.type, w.results[0]], axis=axis, largest=int(largest))[1]


def _full(w: OnnxWriter, *, shape: Shape, value: Any, dtype: np.dtype) -> Written:
    one = w.scalar(value, dtype)
    return w.op("Expand", one, w.vector(shape)) if shape else one


def _remainder(w: OnnxWriter, x: Written, y: Written) -> Written:
    if x.dtype.kind in "iu":
        return w.op("Mod", x, y)
    rest, zero = w.op("Mod", x, y, fmod=1), w.scalar(0, x.dtype)  # with the sign of x
    wrong = w.op("Less", w.op("Mul", w.op("Sign", rest), y), zero)
    return w.op("Where", wrong, w.op("Add", rest, y), rest)


def _bitwise(name: str) -> Callable[..., Written]:
    return lambda w, *xs: w.op(name if xs[0].dtype == BOOL else f"Bitwise{name}", *xs)


def _reduction(name: str) -> Callable[..., Written]:
    return lambda w, x, *, axes, keepdim=False: w.along(name, x, axes, keepdims=int(keepdim))


def _extreme_place(name: str) -> Callable[..., Written]:
    return lambda w, x, *, axis, keepdim=False: w.op(name, x, axis=axis, keepdims=int(keepdim))


def _random(name: str) -> Callable[..., Written]:
    def spell(w: OnnxWriter, key: Written, *, shape: Shape, dtype: np.dtype) -> Written:
        kind = Type(FLOAT64 if dtype == FLOAT64 else FLOAT32, w.results[0].shape)
        like = _full(w, shape=shape, value=0, dtype=kind.dtype)
        return w.cast(w.drawn(key, lambda: w.op(name, like, gives=kind)), dtype)

    return spell


def _size(w: OnnxWriter, x: Written, *, axis: int) -> Written:
    return w.op("Gather", w.op("Shape", x), w.scalar(axis), gives=Type(INT64, ()))


def _nonzero(w: OnnxWriter, x: Written) -> list[Written]:
    table = w.op("NonZero", x)
    return [w.op("Gather", table, w.scalar(axis)) for axis in range(x.ndim)]


def _scatter(w: OnnxWriter, x: Written, values: Written, rows: Written, **attrs: str) -> Written:
    """Not `ScatterND`, whose threads in onnxruntime race for a row that comes twice."""
    if values.ndim > 1:
        column = w.along("Unsqueeze", rows, list(range(1, values.ndim)))
        rows = w.op("Expand", column, w.op("Shape", values))
    return w.op("ScatterElements", x, rows, values, **attrs)


def _split(w: OnnxWriter, x: Written, *, sizes: Shape, axis: int) -> list[Written]:
    return w.along("Split", x, sizes, gives=w.results, axis=axis)


_SAME = """Abs Acos Acosh Add Asin Asinh Atan Atanh Ceil Concat Cos Cosh Equal Erf Exp Floor Gather
    Gelu HardSwish IsInf IsNaN Less Log Relu Round Sigmoid Sign Sin Sinh Softmax Sqrt Tan Tanh
    Transpose"""
_RENAMED = """clipped:Clip determinant:Det divide:Div less_equal:LessOrEqual log_softmax:LogSoftmax
    maximum:Max minimum:Min multiply:Mul negative:Neg power:Pow select:Where subtract:Sub
    take:Gather"""

SPELLINGS: dict[str, Callable[..., Any]] = {
    **{name.lower(): direct(name) for name in _SAME.split()},
    **{pair.split(":")[0]: direct(pair.split(":")[1]) for pair in _RENAMED.split()},
    **{f"bitwise_{name.lower()}": _bitwise(name) for name in ("And", "Or", "Xor", "Not")},
    **{name: _reduction(f"Reduce{name.title()}") for name in ("sum", "max", "min", "prod")},
    "adaptive_avg_pool": lambda w, x, *, size: w.op("GlobalAveragePool", x),
    "adaptive_max_pool": lambda w, x, *, size: w.op("GlobalMaxPool", x),
    "arange": lambda w, *, shape: w.op("Range", *map(w.scalar, (0, *shape, 1))),
    "argmax": _extreme_place("ArgMax"),
    "argmin": _extreme_place("ArgMin"),
    "argsort": lambda w, x, *, axis, descending=False: _top(
        w, x, w.sizes(x, axis, axis + 1), axis, descending
    ),
    "argtopk": lambda w, x, *, k, axis, largest: _top(w, x, w.vector([k]), axis, largest),
    "avg_pool": lambda w, x, *, size, window, count: w.op(
        "AveragePool", x, kernel_shape=size, count_include_pad=count == "padded", **_window(window)
    ),
    "batch_norm": lambda w, *xs, epsilon, **_: w.op(
        "BatchNormalization", *xs, epsilon=float(epsilon)
    ),
    "bordered": _pad,
    "box_maxima": _box_maxima,
    "box_means": _box_means,
    "branch": _branch,
    "broadcast_to": lambda w, x, *, shape: w.op("Expand", x, w.vector(shape)),
    "continued": _pad,
    "conv": _conv("Conv"),
    "conv_input_grad": _conv("ConvTranspose"),
    "convert": lambda w, x, *, dtype: w.cast(x, dtype),
    "cumsum": lambda w, x, *, axis: w.op("CumSum", x, w.scalar(axis)),
    "dft": lambda w, x: w.op("DFT", x),
    "draw_key": new_key,
    "floor_divide": direct("Div"),  # of integers that divide without remainder
    "from_array": lambda w, *, value: w.constant(value),
    "from_bytes": _linear("DequantizeLinear"),
    "full": _full,
    "get_slice": _get_slice,
    "grid_sample": _grid_sample,
    "gru": _rnn("GRU", [1, 0, 2], linear_before_reset=1),
    "layer_norm": lambda w, *xs, epsilon: w.op("LayerNormalization", *xs, epsilon=float(epsilon)),
    "loop": _loop,
    "lstm": _rnn("LSTM", [0, 3, 1, 2]),
    "matmul": lambda w, x, y, _=None: w.op("MatMul", x, y),
    "max_pool": _max_pool,
    "nonzero": _nonzero,
    "normal": _random("RandomNormalLike"),
    "ramp": lambda w, x, *, slope, offset: w.op("HardSigmoid", x, alpha=slope, beta=offset),
    "reinterpret": lambda w, x, *, dtype: w.op("BitCast", x, to=code_of(dtype)),
    "remainder": _remainder,
    "reshape": lambda w, x, *, shape: w.op(
        "Reshape", x, w.vector(shape), allowzero=1 if w.opset >= 14 and -1 not in shape else None
    ),
    "resize": _resize,
    "scatter": _scatter,
    "scatter_add": lambda w, values, rows, *, shape: _scatter(
        w, _full(w, shape=shape, value=0, dtype=values.dtype), values, rows, reduction="add"
    ),
    "simple_rnn": _rnn("RNN", [0]),
    "size": _size,
    "sloped": lambda w, x, *, slope: w.op("LeakyRelu", x, alpha=slope),
    "split": _split,
    "to_bytes": _linear("QuantizeLinear"),
    "uniform": _random("RandomUniformLike"),
    "unsuppressed": _unsuppressed,
}


def _ends(values: list[Written], variables: list[Var], names: dict[Any, str]) -> list[Any]:
    """A free size is named after the first input or result that has it."""

    def sizes(x: Written, var: Var) -> list[Any]:
        axes = enumerate(var.shape)
        return [n if known(n) else names.setdefault(n, f"{x.id}_dim{axis}") for axis, n in axes]

    return [declared(x, sizes(x, var)) for x, var in zip(values, variables, strict=False)]


def _as_stored(array: np.ndarray) -> np.ndarray:
    return np.stack([array.real, array.imag], -1) if array.dtype.kind == "c" else array


def convert(model: Model, opset: int, caller: str) -> tuple[Any, dict[str, np.ndarray]]:
    """The ModelProto without its initializers, and their values."""
    narrowed: set[str] = set()
    target = onnx_rewrites.target(SPELLINGS, opset, narrowed)
    graph = lowered(with_real_ends(model.graph), target, caller)
    w = OnnxWriter(SPELLINGS, caller, opset)
    if narrowed:
        message = f"onnxruntime lacks float64 for {', '.join(sorted(narrowed))}"
        warnings.warn(f"{caller}: {message}, so the file has them in float32", stacklevel=4)
    feeds = [Written(n, type_of(var)) for n, var in zip(model.feeds, graph.inputs, strict=False)]
    read, variables = graph.reads(), graph.inputs[len(feeds) :]
    state = [
        w.parameter(name, _as_stored(on_host(x._data))) if var in read else w.new(type_of(var))
        for (name, x), var in zip(model.state.items(), variables, strict=True)
    ]
    fetches = list(map(Written, model.fetch_names(), map(type_of, graph.outputs)))
    for y, fetch in zip(w.run(graph, [*feeds, *state]), fetches, strict=True):
        w.nodes.append(helper.make_node("Identity", [y.id], [fetch.id], f"/{fetch.id}_node"))
    names: dict[Any, str] = {}
    takes, gives = _ends(feeds, graph.inputs, names), _ends(fetches, graph.outputs, names)
    whole = helper.make_graph(w.nodes, "model", takes, gives)
    sets = [helper.make_opsetid("", opset)]
    proto = helper.make_model_gen_version(whole, opset_imports=sets, producer_name="oarlock")
    return proto, w.arrays
