"""Shapes, joins, repetition, slices, views, gathers and scatters."""

import functools
import itertools

import numpy as np
import scipy.linalg

import paddle
from table import Case

ROWS, BLOCK = ("n", 4), ("n", 2, 4)
PICKS = np.array([3, 1, 1])
ALONG = np.array([[0, 2, 2], [3, 3, 3], [1, 0, 2]])
POINTS = np.array([[0, 1], [2, 3], [0, 1]])
MASK = np.array([True, False, True, True])


def listed(name, inputs, reference, **options):
    """A function that takes its tensors in one list."""
    call = lambda *xs: getattr(paddle, name)(list(xs))  # noqa: E731
    return Case(name, inputs, lambda *xs: reference(xs), call=call, **options)


def assigned(x, index, value):
    out = x.copy()
    out[index] = value
    return out


def added(x, index, value):
    out = x.copy()
    np.add.at(out, index, value)
    return out


def combined(reduce, include_self):
    def reference(x, index, values):
        out = x.copy()
        for row, column in np.ndindex(x.shape):
            arrived = list(values[row][index[row] == column])
            if arrived:
                out[row, column] = reduce([x[row, column]] * include_self + arrived)
        return out

    return reference


SHAPES = [
    Case("shape", [ROWS], lambda x: np.array(x.shape, "int64"), order=0, zero_dim=True),
    Case("numel", [ROWS], lambda x: np.int64(x.size), order=0, zero_dim=True),
    Case("is_empty", [ROWS], lambda x: np.bool_(not x.size), order=0, zero_dim=True),
    Case("rank", [ROWS], lambda x: np.int32(x.ndim), order=0, zero_dim=True),
    Case("cast", [ROWS], lambda x: x.astype("int32"), {"dtype": "int32"}, order=0, zero_dim=True),
    Case("ravel", [BLOCK], np.ravel, zero_dim=True),
    Case("squeeze", [("n", 1, 4, 1)], lambda x: x[..., 0], {"axis": [-1, 2]}),
    Case("unflatten", [ROWS], lambda x: x.reshape(len(x), 2, 2), {"axis": -1, "shape": [2, -1]}),
    Case("permute", [BLOCK], lambda x: x.transpose(2, 0, 1), {"dims": [-1, 0, 1]}),
    *(
        Case(name, [BLOCK], lambda x: x.swapaxes(0, 2), {"dim0": 0, "dim1": -1})
        for name in ("swapaxes", "swapdims")
    ),
    Case(
        "moveaxis",
        [BLOCK],
        lambda x: np.moveaxis(x, [0, -1], [1, 0]),
        {"source": [0, -1], "destination": [1, 0]},
    ),
    Case("t", [ROWS], np.transpose, zero_dim=True),
    Case("matrix_transpose", [BLOCK], lambda x: x.swapaxes(1, 2)),
    *(
        Case(f"atleast_{n}d", [("n",), ROWS], getattr(np, f"atleast_{n}d"), zero_dim=True)
        for n in (1, 2, 3)
    ),
]

JOINS = [
    *(listed(name, [ROWS, (2, 4)], np.vstack) for name in ("cat", "concatenate", "row_stack")),
    *(
        listed(name, [("n",), ("n",)], getattr(np, name), zero_dim=True)
        for name in ("hstack", "vstack", "dstack", "column_stack")
    ),
    listed("block_diag", [ROWS, (2,)], lambda xs: scipy.linalg.block_diag(*xs), empty=False),
    Case("split", [ROWS], lambda x: np.split(x, [1], 1), {"num_or_sections": [1, -1], "axis": -1}),
    Case("split", [ROWS], lambda x: x[1:], call=lambda x: x.split([1, -1])[1], empty=False),
    Case("chunk", [ROWS], lambda x: np.split(x, 2, 1), {"chunks": 2, "axis": 1}),
    Case("tensor_split", [ROWS], lambda x: np.array_split(x, 2), {"num_or_indices": 2}),
    Case("hsplit", [ROWS], lambda x: np.hsplit(x, [1, -1]), {"num_or_indices": [1, -1]}),
    Case("vsplit", [ROWS], lambda x: np.vsplit(x, [2]), {"num_or_indices": [2]}),
    Case("dsplit", [BLOCK], lambda x: np.array_split(x, 3, 2), {"num_or_indices": 3}),
    *(Case(name, [ROWS], lambda x: list(x.T), {"axis": -1}) for name in ("unbind", "unstack")),
]

REPETITION = [
    Case("broadcast_to", [("n", 1)], lambda x: np.tile(x, (2, 1, 3)), {"shape": [2, -1, 3]}),
    Case("expand_as", [(4,), ROWS], lambda x, y: x + 0 * y, zero_dim=True),
    listed("broadcast_tensors", [("n", 1), (4,)], lambda xs: np.broadcast_arrays(*xs)),
    Case(
        "tile", [ROWS], lambda x: np.tile(x, (2, 3, 1)), {"repeat_times": [2, 3, 1]}, zero_dim=True
    ),
    Case("repeat_interleave", [ROWS], lambda x: x.repeat(2), {"repeats": 2}, zero_dim=True),
    Case(
        "repeat_interleave",
        [ROWS, np.array([1, 0, 3, 1])],
        lambda x, n: x.repeat(n, 1),
        {"axis": 1},
    ),
    *(
        Case(name, [ROWS], np.flip, {"axis": [0, -1]}, zero_dim=True)
        for name in ("flip", "reverse")
    ),
    Case("roll", [ROWS], lambda x: np.roll(x, -5), {"shifts": -5}, zero_dim=True),
    Case("roll", [ROWS], lambda x: np.roll(x, [4, 1], [0, 1]), {"shifts": [4, 1], "axis": [0, 1]}),
    *(Case("rot90", [ROWS], lambda x, k=k: np.rot90(x, k), {"k": k}) for k in (-1, 0, 1, 2)),
    listed(
        "cartesian_prod",
        [("n",), (2,)],
        lambda xs: np.array(list(itertools.product(*xs))).reshape(-1, 2),
    ),
    Case("combinations", [(4,)], lambda x: np.array(list(itertools.combinations(x, 3))), {"r": 3}),
]

SPAN = {"axes": [-1, 0], "starts": [3, 1], "ends": [-9, 9], "strides": [-2, 1]}
SLICES = [
    Case(
        "slice", [ROWS], lambda x: x[1:, :-1], {"axes": [0, 1], "starts": [1, 0], "ends": [9, -1]}
    ),
    Case("strided_slice", [ROWS], lambda x: x[1:, ::-2], SPAN),
    Case("slice_scatter", [ROWS, (2,)], lambda x, y: assigned(x, np.s_[1:, ::-2], y), SPAN),
    Case(
        "select_scatter",
        [ROWS, ("n",)],
        lambda x, y: assigned(x, np.s_[:, -2], y),
        {"axis": 1, "index": -2},
    ),
    Case("narrow", [ROWS], lambda x: x[:, 1:3], {"dim": 1, "start": -3, "length": 2}),
    Case("crop", [ROWS], lambda x: x[:, 1:3], {"shape": [-1, 2], "offsets": [0, 1]}),
    *(
        Case(name, [BLOCK], functools.partial(getattr(np, name), **options), options)
        for name in ("diagonal", "trace")
        for options in ({"offset": 1}, {"offset": -1, "axis1": -1, "axis2": 0}, {"offset": 7})
    ),
    Case(
        "diagonal_scatter",
        [(3, 4), (3,)],
        lambda x, y: assigned(x, ([0, 1, 2], [1, 2, 3]), y),
        {"offset": 1},
    ),
    Case(
        "Tensor.fill_diagonal_tensor",
        [(3, 4), (2,)],
        lambda x, y: assigned(x, ([1, 2], [0, 1]), y),
        {"offset": -1},
    ),
    Case("view", [ROWS], lambda x: x.reshape(-1, 4, 1), {"shape_or_dtype": [-1, 4, 1]}),
    Case("view_as", [ROWS, ("n", 4, 1)], lambda x, y: x.reshape(y.shape)),
    Case(
        "as_strided",
        [(6,)],
        lambda x: x[[[1, 2, 3], [3, 4, 5]]],
        {"shape": [2, 3], "stride": [2, 1], "offset": 8},
    ),
    Case(
        "unfold",
        [("n", 5, 2)],
        lambda x: np.lib.stride_tricks.sliding_window_view(x, 3, 1)[:, ::2],
        {"axis": 1, "size": 3, "step": 2},
    ),
]

GATHERS = [
    *(
        Case(name, [ROWS, PICKS], lambda x, i: x[:, i], {"axis": -1})
        for name in ("gather", "index_select")
    ),
    Case("gather", [ROWS, np.array(-1)], lambda x, i: x[:, i], {"axis": 1}, label="0-D"),
    Case("gather", [(3, 4), ALONG], lambda x, i: np.take_along_axis(x, i, 1), {"dim": 1}),
    Case("gather_nd", [(3, 4, "n"), POINTS], lambda x, i: x[tuple(i.T)]),
    *(
        Case(name, [ROWS, PICKS[None]], lambda x, i: x[:, i[0]], {"axis": 1})
        for name in ("take_along_axis", "take_along_dim")
    ),
    Case("index_sample", [(3, 4), ALONG], lambda x, i: np.take_along_axis(x, i, 1)),
    *(
        Case(
            "take",
            [ROWS, ALONG * 5 - 2],
            lambda x, i, m=mode: x.take(i, mode=m),
            {"mode": mode},
            empty=False,
        )
        for mode in ("wrap", "clip")
    ),
    Case(
        "multiplex",
        [(3, 4), (3, 4), np.array([[1], [0], [1]])],
        lambda x, y, i: np.where(i, y, x),
        call=lambda x, y, i: paddle.multiplex([x, y], i),
    ),
    Case(
        "shard_index",
        [np.array([[16], [1], [10]])],
        lambda i: np.array([[6], [-1], [0]]),
        {"index_num": 20, "nshards": 2, "shard_id": 1},
        order=0,
    ),
]

SCATTERS = [
    Case("scatter", [(4, "n"), PICKS, (3, "n")], assigned),
    Case(
        "scatter",
        [(4, "n"), PICKS, (3, "n")],
        lambda x, i, y: added(assigned(x, i, 0), i, y),
        {"overwrite": False},
    ),
    Case("scatter_nd_add", [(3, 4), POINTS, (3,)], lambda x, i, y: added(x, tuple(i.T), y)),
    Case(
        "scatter_nd",
        [POINTS, (3,)],
        lambda i, y: added(np.zeros((3, 4)), tuple(i.T), y),
        {"shape": [3, 4]},
    ),
    Case(
        "put_along_axis",
        [ROWS, PICKS[None], ("n", 3)],
        lambda x, i, y: assigned(x, np.s_[:, i[0]], y),
        {"axis": 1},
    ),
    *(
        Case(
            "put_along_axis",
            [(3, 4), ALONG, (3, 3)],
            combined(reduce, own),
            {"axis": 1, "reduce": name, "include_self": own},
        )
        for name, reduce in {
            "add": sum,
            "mul": np.prod,
            "mean": np.mean,
            "amax": max,
            "amin": min,
        }.items()
        for own in (True, False)
    ),
    Case(
        "scatter_add",
        [(3, 4), ALONG, (3, 3)],
        combined(sum, True),
        call=lambda x, i, y: paddle.scatter_add(x, 1, i, y),
    ),
    Case(
        "scatter_reduce",
        [(3, 4), ALONG, (3, 3)],
        combined(np.prod, True),
        call=lambda x, i, y: paddle.scatter_reduce(x, 1, i, y, "prod"),
    ),
    Case(
        "index_add",
        [ROWS, PICKS, ("n", 3)],
        lambda x, i, y: added(x, np.s_[:, i], 2 * y),
        call=lambda x, i, y: paddle.index_add(x, i, 1, y, alpha=2),
    ),
    Case(
        "index_fill",
        [ROWS, PICKS],
        lambda x, i: assigned(x, np.s_[:, i], 7),
        {"axis": 1, "value": 7},
    ),
    *(
        Case(
            "index_put",
            [(4, "n"), PICKS, ("n",)],
            reference,
            call=lambda x, i, y, add=reference is added: paddle.index_put(x, (i,), y, add),
            label=reference.__name__,
        )
        for reference in (assigned, added)
    ),
    Case("masked_fill", [ROWS, MASK, ()], lambda x, mask, y: np.where(mask, y, x)),
    Case(
        "masked_scatter",
        [ROWS, MASK, (2, 5)],
        lambda x, mask, y: assigned(x, np.s_[:, mask], y.ravel()[: 3 * len(x)].reshape(-1, 3)),
    ),
]

CASES = SHAPES + JOINS + REPETITION + SLICES + GATHERS + SCATTERS
