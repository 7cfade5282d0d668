from functools import partial

import numpy as np
import scipy.integrate
import scipy.stats

import paddle
from table import Case

ROWS, CUBE = ("n", 4), ("n", 2, 5)
TIES = np.array([[3, 1, 3, 1, 2], [0, 5, 5, 4, 5], [3, 1, 3, 1, 2]])
GAPS = np.array([[1.0, np.nan, 4.0, 2.0], [3.0, 0.0, 7.0, np.nan]])
EDGES = np.array([-1.0, 0.0, 0.5])


def along(name, reference, **options):
    """Over the first axis, whose size a Program does not know, and over the last."""
    return [
        Case(name, [CUBE], lambda x: reference(x, axis=0), {"axis": 0}, empty=False),
        Case(name, [CUBE], lambda x: reference(x, axis=-1), {"axis": -1}, **options),
    ]


def picked(find):
    def reference(x, axis):
        indices = find(x, axis)
        return np.take_along_axis(x, indices, axis), indices

    return reference


def running(extreme):
    def find(x, axis):
        prefixes = [np.take(x, range(n + 1), axis) for n in range(x.shape[axis])]
        return np.stack([extreme(prefix, axis) for prefix in prefixes], axis)

    return picked(find)


def ranked(rank):
    """The element of that rank along the last axis, and its index."""
    return lambda x: (np.sort(x)[..., rank], np.argsort(x)[..., rank])


def with_gaps(name, reference, **kwargs):
    def gaps(x, where):
        return where(x > 1, np.nan, x)

    return Case(
        name,
        [CUBE],
        lambda x: reference(gaps(x, np.where), axis=(1, 2), **kwargs),
        call=lambda x: getattr(paddle, name)(gaps(x, paddle.where), axis=[1, 2], **kwargs),
        empty=False,
    )


def in_float32(reference):
    return lambda *arrays: np.float32(reference(*arrays))


def histogramdd(x, weights):
    counts, edges = np.histogramdd(x, [2, 3], density=True, weights=weights)
    return counts, *edges


def flat_histogramdd(x, weights):
    counts, edges = paddle.histogramdd(x, [2, 3], density=True, weights=weights)
    return counts, *edges


CASES = [
    *along("min", np.min, zero_dim=True),
    *along("amax", np.max, zero_dim=True),
    *along("amin", np.min, zero_dim=True),
    *along("var", lambda x, axis: np.var(x, axis, ddof=1)),
    *along("std", lambda x, axis: np.std(x, axis, ddof=1)),
    *along("median", np.median, empty=False),
    *along("sort", np.sort),
    *along("cumsum", np.cumsum),
    *along("cummax", running(np.argmax)),
    *along("cummin", running(np.argmin)),
    *along("logcumsumexp", np.logaddexp.accumulate),
    *along("diff", np.diff),
    *along("trapezoid", scipy.integrate.trapezoid),
    *along("cumulative_trapezoid", scipy.integrate.cumulative_trapezoid),
    *(
        Case(name, [TIES - 1], partial(getattr(np, name), axis=0), {"axis": 0}, order=0)
        for name in ("all", "any", "argmin", "count_nonzero")
    ),
    with_gaps("nansum", np.nansum),
    with_gaps("nanmean", np.nanmean),
    with_gaps("nanmedian", np.nanmedian),
    with_gaps("nanquantile", np.nanquantile, q=[0.2, 0.7]),
    Case("median", [GAPS], lambda x: np.median(x, 0), {"axis": 0}, order=0),
    Case("median", [ROWS], ranked(1), {"axis": 1, "mode": "min"}),
    *(
        Case(
            "quantile",
            [CUBE],
            lambda x, how=how: np.quantile(x, [0.3, 1], (0, 2), method=how, keepdims=True),
            {"q": [0.3, 1], "axis": [0, 2], "keepdim": True, "interpolation": how},
            empty=False,
        )
        for how in ("linear", "lower", "higher", "midpoint", "nearest")
    ),
    Case("var", [ROWS], lambda x: np.var(x, ddof=2), {"correction": 2}, empty=False),
    Case("reduce_as", [CUBE, np.ones((2, 1))], lambda x, _: x.sum((0, 2))[:, None]),
    Case("cumsum", [ROWS], np.cumsum, zero_dim=True),
    Case("cumprod", [ROWS], lambda x: x.cumprod(0), {"dim": 0}),
    Case("trapezoid", [ROWS, (4,)], scipy.integrate.trapezoid, label="points"),
    Case("msort", [ROWS], lambda x: np.sort(x, 0)),
    Case("argsort", [TIES], lambda x: np.argsort(-x, kind="stable"), {"descending": True}, order=0),
    Case("topk", [ROWS], lambda x: picked(lambda x, _: np.argsort(-x)[:, :2])(x, 1), {"k": 2}),
    Case("kthvalue", [ROWS], ranked(2), {"k": 3}),
    Case("mode", [TIES], lambda x: (scipy.stats.mode(x, 1)[0], np.array([3, 4, 3])), order=0),
    Case("mode", [ROWS], ranked(0)),
    Case("nonzero", [TIES - 1], np.argwhere, order=0),
    Case("argwhere", [TIES - 1], np.argwhere, order=0),
    Case("isin", [TIES, np.array([1, 4])], np.isin, order=0),
    Case("searchsorted", [EDGES, ROWS], np.searchsorted, order=0, zero_dim=True),
    Case("bucketize", [ROWS, EDGES], np.digitize, {"right": True}, order=0),
    Case("unique", [ROWS], np.unique, zero_dim=True),
    Case(
        "unique",
        [TIES],
        lambda x: [np.squeeze(y) for y in np.unique(x, True, True, True, 0)],
        {"return_index": True, "return_inverse": True, "return_counts": True, "axis": 0},
        order=0,
    ),
    Case("unique_consecutive", [TIES[1]], lambda x: x[[0, 1, 3, 4]], order=0),
    Case("bincount", [TIES[1], (5,)], lambda x, w: np.bincount(x, w, 7), {"minlength": 7}),
    Case("histogram", [ROWS], lambda x: np.histogram(x, 3)[0], {"bins": 3}, order=0),
    Case(
        "histogram_bin_edges",
        [ROWS],
        in_float32(lambda x: np.histogram_bin_edges(x, 3)),
        {"bins": 3},
        order=0,
        empty=False,
    ),
    Case("histogramdd", [(9, 2), ((9,), "positive")], histogramdd, call=flat_histogramdd, order=0),
]
