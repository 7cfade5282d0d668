"""Our ops as Paddle 3's."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._backends.numpy.box_pooling import Bins
from oarlock._backends.placement import on_host
from oarlock._backends.windows import Window
from oarlock._convert.writing import paddle_rewrites
from oarlock._convert.writing.lowering import lowered
from oarlock._convert.writing.paddle_writer import PaddleWriter
from oarlock._convert.writing.writer import (
    Model,
    Written,
    direct,
    fixed,
    new_key,
    slice_parts,
    type_of,
)
from oarlock._core import dtypes
from oarlock._core.dtypes import BOOL, FLOAT32, INT32, INT64
from oarlock._core.sizes import Shape
from oarlock._formats.pir import CPU
from oarlock._formats.programs import Double, Long, SavedProgram, Type
from oarlock._graph.ir import Graph

_BYTE = np.dtype("uint8")


def _free(kind: Any, rank: int | None = None) -> Type:
    return Type(kind.dtype, (-1,) * (len(kind.shape) if rank is None else rank))


def _full(w: PaddleWriter, *, shape: Shape, value: Any, dtype: np.dtype) -> Written:
    if fixed(*shape, value):
        return w.number(value, dtype, shape)
    one = w.number(value, dtype, ())
    return w.op("expand", one, w.vector(shape)) if shape else one


def _from_array(w: PaddleWriter, *, value: np.ndarray) -> Written:
    if value.size == 1:
        return w.number(value.item(), value.dtype, value.shape)
    return w.constant(value)


def _get_slice(w: PaddleWriter, x: Written, *, index: Any) -> Written:
    narrowed, dropped, added = slice_parts(index)
    kind, axes = w.results[0], [axis for axis, _ in narrowed]
    before_adding = Type(x.dtype, tuple(n for at, n in enumerate(kind.shape) if at not in added))
    if all(not isinstance(item, slice) or item.step in (None, 1) for _, item in narrowed):
        if narrowed:
            flags = [Long(-1)] * len(axes)
            attrs = {"axes": _longs(axes), "infer_flags": flags, "decrease_axis": _longs(dropped)}
            x = w.op("slice", x, *w.bounds(narrowed)[:2], gives=before_adding, **attrs)
    else:
        x = w.op("strided_slice", x, *w.bounds(narrowed), gives=_free(x), axes=axes)
        x = w.op("squeeze", x, w.vector(dropped), gives=before_adding) if dropped else x
    return w.op("unsqueeze", x, w.vector(added)) if added else x


def _set_slice(w: PaddleWriter, x: Written, value: Written, *, index: Any) -> Written:
    """`value` has the shape of the slice, and `index` has no None."""
    narrowed, dropped, _ = slice_parts(index)
    if not narrowed:
        return value
    axes = {"axes": _longs(axis for axis, _ in narrowed), "decrease_axes": _longs(dropped)}
    return w.op("set_value_with_tensor", x, value, *w.bounds(narrowed), **axes, none_axes=[])


def _longs(numbers: Any) -> list[Long]:
    return list(map(Long, numbers))


def _layout(x: Written) -> str:
    return "NCDHW" if x.ndim == 5 else "NCHW"


def _margins(window: Window) -> list[int]:
    pairs = zip(window.before, window.after, strict=True)
    return list(window.before if window.before == window.after else sum(pairs, ()))


def _conv_attrs(x: Written, window: Window, groups: int) -> dict[str, Any]:
    steps = {"strides": window.stride, "paddings": _margins(window), "dilations": window.dilation}
    return steps | {"padding_algorithm": "EXPLICIT", "groups": groups, "data_format": _layout(x)}


def _conv(w: PaddleWriter, x: Written, weight: Written, bias: Any = None, **attrs: Any) -> Written:
    y = w.op(f"conv{x.ndim - 2}d", x, weight, **_conv_attrs(x, **attrs))
    if bias is None:
        return y
    return w.op("add", y, w.reshape(bias, (1, bias.shape[0], *[1] * (x.ndim - 2))))


def _conv_transposed(
    w: PaddleWriter, y: Written, weight: Written, *, size: Any, **attrs: Any
) -> Written:
    attrs = _conv_attrs(y, **attrs) | {"output_padding": []}
    if y.ndim == 5:
        return w.op("conv3d_transpose", y, weight, output_size=[], **attrs)
    return w.op("conv2d_transpose", y, weight, w.vector([]), **attrs)


def _pool(
    w: PaddleWriter, x: Written, kind: str, size: Shape, window: Any = None, count: str = "inside"
) -> Written:
    attrs = {
        "strides": _longs(window.stride if window else [1] * len(size)),
        "paddings": _longs(_margins(window) if window else [0] * len(size)),
        "ceil_mode": False,
        "exclusive": count == "inside",
        "data_format": _layout(x),
        "pooling_type": kind,
        "global_pooling": False,
        "adaptive": window is None,
        "padding_algorithm": "EXPLICIT",
    }
    if x.ndim == 4:
        return w.op("pool2d", x, w.vector(size), **attrs)
    return w.op("pool3d", x, kernel_size=_longs(size), **attrs)


def _max_pool(
    w: PaddleWriter, x: Written, *, size: Shape, window: Window | None = None
) -> list[Written]:
    if window and not w.wanted[1]:
        return [_pool(w, x, "max", size, window)]
    moves = window or Window((1,) * len(size), (), (0,) * len(size), ())
    attrs = {"kernel_size": size, "strides": moves.stride, "paddings": moves.before}
    attrs |= {"global_pooling": False, "adaptive": not window, "ceil_mode": False}  # type: ignore[dict-item]
    return w.op(f"max_pool{len(size)}d_with_index", x, gives=tuple(w.results), **attrs)


def _resize(w: PaddleWriter, x: Written, *, size: Shape, scales: Any, how: Any) -> Written:
    method = how.kind
    if method != "nearest":
        method = ("bi" if x.ndim == 4 else "tri") + method
    by_scale = all(scales)
    sizes = (-1, *size)[-3:] if fixed(*size) and not by_scale else (-1, -1, -1)
    computed_size = None if by_scale or fixed(*size) else w.cast(w.vector(size), INT32)
    return w.op(
        f"{method}_interp",
        *(x, computed_size, None, None),
        **dict(zip(("out_d", "out_h", "out_w"), sizes, strict=True)),
        data_format="NCHW",
        scale=list(map(Double, scales)) if by_scale else [],
        interp_method=method,
        align_corners=how.align_corners,
        align_mode=how.align_mode,
    )


def _batch_norm(w: PaddleWriter, x: Written, *vectors: Written, **attrs: Any) -> Written:
    weight, bias, mean, variance = vectors
    flags = {"is_test": True, "use_global_stats": True, "trainable_statistics": False}
    numbers = {name: float(attrs[name]) for name in ("momentum", "epsilon")}
    gives = *w.results, Type(_BYTE, (-1,))
    operands = x, mean, variance, weight, bias
    return w.op("batch_norm", *operands, gives=gives, data_format="NCHW", **flags, **numbers)[0]


def _layer_norm(w: PaddleWriter, x: Written, *affine: Written, epsilon: float) -> Written:
    gives = x.type, *[Type(x.dtype, x.shape[:-1])] * 2
    attrs = {"epsilon": float(epsilon), "begin_norm_axis": x.ndim - 1}
    return w.op("layer_norm", x, *affine, gives=gives, **attrs)[0]


def _rnn(mode: str) -> Callable[..., list[Written]]:
    def spell(
        w: PaddleWriter, x: Written, *others: Any, reverse: bool, activation: str = ""
    ) -> Any:
        states, weights, lengths = others[:-5], list(others[-5:-1]), others[-1]
        stacked = Type(x.dtype, (1, *states[0].shape))
        states = [w.op("unsqueeze", state, w.vector([0]), gives=stacked) for state in states]  # type: ignore[assignment]
        y, _, last, _ = w.op(
            "rnn",
            *(x, states, weights, lengths and w.cast(lengths, INT32), w.number(0, _BYTE, ())),
            gives=(w.results[0], Type(_BYTE, ()), [stacked] * len(states), Type(_BYTE, ())),
            dropout_prob=0.0,
            is_bidirec=False,
            input_size=weights[0].shape[1],
            hidden_size=weights[1].shape[1],
            num_layers=1,
            mode=mode + activation.upper(),
            seed=0,
            is_test=True,
        )
        return [y, *(w.op("squeeze", s, w.vector([0]), gives=w.results[1]) for s in w.parts(last))]

    return spell


def _branch(w: PaddleWriter, holds: Written, *operands: Written, branches: Any) -> list[Written]:
    gives = tuple(w.results)
    blocks = [w.nested([], lambda graph=graph: w.run(graph, operands)) for graph in branches]  # type: ignore[misc]
    return w.op("if", holds, gives=gives, blocks=blocks)


def _loop(w: PaddleWriter, holds: Written, *operands: Written, body: Graph) -> list[Written]:
    count, gives = len(w.results), (Type(INT64, ()), *w.results)
    arguments = [w.new(kind, sign=-1) for kind in gives]
    rounds, *carried = arguments

    def fill() -> list[Written]:
        *found, again = w.run(body, [rounds, *carried, *operands[count:]])
        later = w.op("add", rounds, w.number(1, INT64, ()), gives=rounds.type)
        return [w.reshape(again, holds.shape), later, *found]

    starts = [w.op("assign", x, gives=kind) for x, kind in zip(operands, gives[1:], strict=False)]
    first = w.apart([holds, w.number(0, INT64, ()), *starts])
    return w.op("while", *first, gives=gives, blocks=[w.nested(arguments, fill)])[1:]


def _size(w: PaddleWriter, x: Written, *, axis: int) -> Written:
    return _get_slice(w, w.op("shape64", x, gives=Type(INT64, (x.ndim,))), index=(axis,))


def _nonzero(w: PaddleWriter, x: Written) -> list[Written]:
    table = w.op("nonzero", x, gives=Type(INT64, (-1, x.ndim)))
    return [_get_slice(w, table, index=(slice(None), axis)) for axis in range(x.ndim)]


def _scatter_add(w: PaddleWriter, values: Written, rows: Written, *, shape: Shape) -> Written:
    zeros = _full(w, shape=shape, value=0, dtype=values.dtype)
    return w.op("scatter_nd_add", zeros, w.reshape(rows, (-1, 1)), values)


def _reduction(name: str, **constant: Any) -> Callable[..., Written]:
    return lambda w, x, *, axes, keepdim=False: w.op(
        name, x, w.vector(axes), keepdim=keepdim, **constant
    )


def _extreme_place(name: str) -> Callable[..., Written]:
    return lambda w, x, *, axis, keepdim=False: w.op(
        name, x, w.number(axis), keepdims=keepdim, flatten=False, dtype=INT64
    )


def _random(name: str, *operands: float, **attrs: float) -> Callable[..., Written]:
    def spell(w: PaddleWriter, key: Written, *, shape: Shape, dtype: np.dtype) -> Written:
        given = w.vector(shape), *(w.number(n, FLOAT32) for n in operands)
        return w.drawn(key, lambda: w.op(name, *given, **attrs, seed=0, dtype=dtype, place=CPU))

    return spell


def _sampler(name: str) -> Callable[..., Written]:
    return lambda w, key, *parameters: w.op(name, *parameters)


def _indices(w: PaddleWriter, name: str, x: Written, *operands: Written, **attrs: Any) -> Written:
    gives = Type(x.dtype, w.results[0].shape), w.results[0]
    return w.op(name, x, *operands, gives=gives, **attrs)[1]


def _several(name: str) -> Callable[..., list[Written]]:
    return lambda w, *xs, **attrs: w.op(name, *xs, gives=tuple(w.results), **attrs)


def _box_pooling(
    w: PaddleWriter, x: Written, corners: Written, counts: Written, *, bins: Bins
) -> Any:
    attrs = {"pooled_height": bins.size[0], "pooled_width": bins.size[1]}
    own: dict[str, Any] = {
        "roi_align": {"sampling_ratio": bins.samples, "aligned": bins.aligned},
        "psroi_pool": {"output_channels": w.results[0].shape[1]},
        "roi_pool": {},
    }[bins.kind]
    operands = x, w.cast(corners, x.dtype), w.cast(counts, INT32)
    own["spatial_scale"] = bins.scale
    return w.op(bins.kind, *operands, gives=tuple(w.results), **attrs, **own)


def _convert(w: PaddleWriter, x: Written, *, dtype: np.dtype) -> Written:
    if x.dtype.kind == "c" and dtypes.is_floating(dtype):
        x = w.op("real", x, gives=Type(dtypes.real_part(x.dtype), x.shape))
    return w.cast(x, dtype)


def _clipped(w: PaddleWriter, x: Written, low: Written | None, high: Written | None) -> Written:
    ends = (low, -math.inf), (high, math.inf)
    return w.op("clip", x, *(bound or w.number(none, x.dtype, ()) for bound, none in ends))


def _pad(
    w: PaddleWriter, x: Written, *, margins: Any, mode: str = "constant", value: Any = 0
) -> Written:
    if not paddle_rewrites.pads_a_volume(x, margins=margins):
        return w.op("pad", x, w.number(value, x.dtype), paddings=sum(margins, ()))
    paddings = w.vector(sum(margins[:1:-1], ()))
    return w.op("pad3d", x, paddings, mode=mode, pad_value=Double(value), data_format="NCDHW")


def _fourier(name: str, **constant: Any) -> Callable[..., Written]:
    """Our transforms do not scale, so the op is told that the other direction does."""

    def spell(
        w: PaddleWriter, x: Written, *, axis: int, inverse: bool = False, size: int = 0
    ) -> Any:
        attrs = {"last_dim_size": Long(size)} if size else constant
        forward = not (inverse or size)
        scaled = "backward" if forward else "forward"
        return w.op(name, x, axes=[Long(axis)], normalization=scaled, forward=forward, **attrs)

    return spell


def _lu(w: PaddleWriter, x: Written, *, pivot: bool) -> list[Written]:
    return w.op("lu", x, gives=(*w.results, Type(INT32, x.shape[:-2])), pivot=pivot)[:2]


def _slogdet(w: PaddleWriter, x: Written) -> list[Written]:
    sign, size = w.results
    both = w.op("slogdet", x, gives=Type(x.dtype, (2, *sign.shape)))
    w.results = [sign]  # the type that `_get_slice` gives
    found = [_get_slice(w, both, index=(at,)) for at in (0, 1)]
    return [found[0], _convert(w, found[1], dtype=size.dtype)]


def _linear(name: str) -> Callable[..., Written]:
    def spell(
        w: PaddleWriter, x: Written, limit: Written, *, axis: int, top: int, round_type: int = 0
    ) -> Written:
        levels = {"bit_length": top.bit_length() + 1, "qmin": -top - 1, "qmax": top}
        attrs = {"round_type": round_type, "is_test": True, "only_observer": False}
        zeros = w.constant(np.zeros(limit.shape, limit.dtype))
        operands = x, w.as_parameter(limit), zeros, zeros, zeros  # the last two are for training
        gives = w.results[0], *[limit.type] * 3
        return w.op(name, *operands, gives=gives, quant_axis=axis, **levels, **attrs)[0]

    return spell


def _bitwise(name: str) -> Callable[..., Written]:
    return lambda w, *xs: w.op(f"{'logical' if xs[0].dtype == BOOL else 'bitwise'}_{name}", *xs)


_SAME = """abs acos acosh add asin asinh atan atan2 atanh ceil complex conj cos cosh divide equal
    erf erfinv exp expm1 floor floor_divide gammaincc gather_tree grid_sample hardswish imag inverse
    isinf isnan less_equal lgamma log log10 log1p log2 log_softmax maximum minimum multiply
    nextafter not_equal relu remainder rsqrt sigmoid sign silu sin sinh softmax solve sqrt subtract
    tan tanh transpose trunc"""

SPELLINGS: dict[str, Callable[..., Any]] = {
    **{name: direct(name) for name in _SAME.split()},
    **{f"bitwise_{name}": _bitwise(name) for name in ("and", "not", "or", "xor")},
    "adaptive_avg_pool": lambda w, x, *, size: _pool(w, x, "avg", size),
    "adaptive_max_pool": _max_pool,
    "arange": lambda w, *, shape: w.op(
        "arange", *map(w.number, (0, *shape, 1)), dtype=INT64, place=CPU
    ),
    "argmax": _extreme_place("argmax"),
    "argmin": _extreme_place("argmin"),
    "argsort": lambda w, x, *, axis, descending=False: _indices(
        w, "argsort", x, axis=axis, descending=descending, stable=True
    ),
    "argtopk": lambda w, x, *, k, axis, largest: _indices(
        w, "topk", x, w.number(k, INT32), axis=axis, largest=largest, sorted=True
    ),
    "avg_pool": lambda w, x, **attrs: _pool(w, x, "avg", **attrs),
    "batch_norm": _batch_norm,
    "bessel": lambda w, x, *, order, scaled: w.op(f"i{order}{'e' * scaled}", x),
    "binomial": _sampler("binomial"),
    "bordered": _pad,
    "box_maxima": _box_pooling,
    "box_means": _box_pooling,
    "branch": _branch,
    "broadcast_to": lambda w, x, *, shape: w.op("expand", x, w.vector(shape)) if shape else x,
    "cholesky": direct("cholesky", upper=False),
    "clipped": _clipped,
    "concat": lambda w, *parts, axis: w.op("concat", list(parts), w.number(axis, INT32)),
    "continued": _pad,
    "conv": _conv,
    "conv_input_grad": _conv_transposed,
    "convert": _convert,
    "cumprod": lambda w, x, *, axis: w.op("cumprod", x, dim=axis, exclusive=False, reverse=False),
    "cumsum": lambda w, x, *, axis: w.op(
        "cumsum", x, w.number(axis, INT32), flatten=False, exclusive=False, reverse=False
    ),
    "dequantize": _linear("dequantize_linear"),
    "determinant": direct("det"),
    "draw_key": new_key,
    "eig": _several("eig"),
    "eigh": lambda w, x, *, triangle: _several("eigh")(w, x, UPLO=triangle),
    "fft": _fourier("fft_c2c"),
    "from_array": _from_array,
    "full": _full,
    "gelu": direct("gelu", approximate=False),
    "generate_proposals": _several("generate_proposals"),
    "get_slice": _get_slice,
    "gru": _rnn("GRU"),
    "irfft": _fourier("fft_c2r"),
    "layer_norm": _layer_norm,
    "less": direct("less_than"),
    "logcumsumexp": direct("logcumsumexp", flatten=False, exclusive=False, reverse=False),
    "loop": _loop,
    "lstm": _rnn("LSTM"),
    "lu": _lu,
    "matmul": lambda w, x, y, _=None: w.op("matmul", x, y, transpose_x=False, transpose_y=False),
    "matrix_nms": _several("matrix_nms"),
    "max": _reduction("max"),
    "max_pool": _max_pool,
    "min": _reduction("min"),
    "multiclass_nms": _several("multiclass_nms3"),
    "multinomial": lambda w, key, weights, *, count, replacement: w.op(
        "multinomial", weights, w.number(count, INT32), replacement=replacement
    ),
    "negative": lambda w, x: w.op("multiply", x, w.number(-1, x.dtype, ())),
    "nms": _several("nms"),
    "nonzero": _nonzero,
    "normal": _random("gaussian", mean=0.0, std=1.0),
    "poisson": _sampler("poisson"),
    "polygamma": lambda w, x, *, n: w.op("polygamma", x, n=n) if n else w.op("digamma", x),
    "power": direct("elementwise_pow"),
    "prod": _reduction("prod", reduce_all=False),
    "qr": lambda w, x, *, complete: _several("qr")(
        w, x, mode="complete" if complete else "reduced"
    ),
    "quantize": _linear("quantize_linear"),
    "ramp": direct("hardsigmoid"),
    "reinterpret": direct("view_dtype"),
    "reshape": lambda w, x, *, shape: w.reshape(x, shape, w.results[0]),
    "resize": _resize,
    "rfft": _fourier("fft_r2c", onesided=True),
    "round": direct("round", decimals=0),
    "running_argmax": lambda w, x, *, axis, largest: _indices(
        w, "cummax" if largest else "cummin", x, axis=axis, dtype=INT64
    ),
    "scatter": lambda w, x, values, rows: w.op("scatter", x, rows, values, overwrite=True),
    "scatter_add": _scatter_add,
    "select": direct("where"),
    "set_slice": _set_slice,
    "simple_rnn": _rnn("RNN_"),
    "singular_values": direct("svdvals"),
    "size": _size,
    "slogdet": _slogdet,
    "sloped": lambda w, x, *, slope: w.op("leaky_relu", x, negative_slope=Double(slope)),
    "split": lambda w, x, *, sizes, axis: w.parts(
        w.op("split", x, w.vector(sizes), w.number(axis, INT32), gives=list(w.results))
    ),
    "standard_gamma": _sampler("standard_gamma"),
    "sum": lambda w, x, **attrs: _reduction("sum", dtype=x.dtype)(w, x, **attrs),
    "svd": lambda w, x, *, full: _several("svd")(w, x, full_matrices=full),
    "take": lambda w, x, index, *, axis: w.op("gather", x, index, w.number(axis, INT32)),
    "uniform": _random("uniform", 0, 1),
}


def convert(
    model: Model, caller: str, legacy: bool = False
) -> tuple[SavedProgram, dict[str, np.ndarray]]:
    """The program, and the values of its parameters."""
    graph = model.graph
    if not legacy:
        graph = paddle_rewrites.plain_for_weights(graph, len(model.feeds))
    graph = lowered(graph, paddle_rewrites.target(SPELLINGS, legacy), caller)
    w = PaddleWriter(SPELLINGS, caller, legacy)
    feeds = [w.new(type_of(var)) for var in graph.inputs[: len(model.feeds)]]
    w.program.feeds = {name: x.id for name, x in zip(model.feeds, feeds, strict=True)}
    read, variables = graph.reads(), graph.inputs[len(feeds) :]
    state = [
        w.parameter(name, on_host(x._data), x.stop_gradient) if var in read else w.new(type_of(var))
        for (name, x), var in zip(model.state.items(), variables, strict=True)
    ]
    results = w.apart(w.run(graph, [*feeds, *state]))
    w.program.fetches = [(name, y.id) for name, y in zip(model.fetch_names(), results, strict=True)]
    return w.program, {name: w.arrays[name] for name in sorted(w.program.parameters)}
