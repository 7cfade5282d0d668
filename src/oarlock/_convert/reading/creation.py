"""Paddle's ops that make tensors, as ours. See Note [Reading an op]."""

import operator
from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._convert.reading.arithmetic import whole
from oarlock._convert.reading.entry import IDLE, Entry, entries, namesakes, only
from oarlock._convert.reading.listed import Listed, constant
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, known
from oarlock._core.tensor import Tensor
from oarlock.nn import functional as F
from oarlock.tensor.random import key_of


def _full(shape: Shape, value: Any, dtype: Any, str_value: str = "") -> Any:
    if str_value and known(value):  # more exact than the float32 beside it
        value = int(str_value) if str_value.lstrip("-").isdecimal() else float(str_value)
    return constant([value], shape, dtype)


def _full_like(x: Tensor, value: Any = 0, dtype: Any = None) -> Tensor:
    return ops.full(shape=x._shape, value=value, dtype=x._dtype if dtype is None else dtype)


def _with_batch(x: Tensor, shape: Shape, source: int, target: int) -> Shape:
    return tuple(x._shape[source] if at == target else n for at, n in enumerate(shape))


def _full_batch(
    x: Tensor,
    shape: Shape,
    value: Any,
    dtype: Any,
    input_dim_idx: int,
    output_dim_idx: int,
    str_value: str = "",
) -> Any:
    return _full(_with_batch(x, shape, input_dim_idx, output_dim_idx), value, dtype, str_value)


def _uniform(shape: Shape, min: Any, max: Any, dtype: Any, seed: int = 0) -> Tensor:
    return T.uniform(shape, dtype, min, max, seed)


def _gaussian(shape: Shape, mean: float, std: float, dtype: Any, seed: int = 0) -> Tensor:
    return ops.normal(key_of(seed), shape=shape, dtype=dtype) * std + mean


def _range(function: Callable[..., Tensor]) -> Entry:
    return Entry(
        lambda start, end, step, declared: function(start, end, step, declared[0].dtype), dtype=IDLE
    )


_NO_DIAGONAL = {"diag_num": only(0), "diag_step": IDLE, "diag_val": IDLE}

OPS = entries(
    {
        **namesakes(T, "bernoulli multinomial poisson standard_gamma triu_indices"),
        "arange": _range(T.arange),
        "assign_value": lambda _=None, *, values, shape, dtype: constant(values, shape, dtype),
        "binomial": lambda trials, chances: T.binomial(trials, chances),
        "dirichlet": lambda x: (y := T.standard_gamma(x)) / y.sum(-1, keepdim=True),
        "empty zeros": lambda shape, dtype: constant([0], shape, dtype),
        "empty_like zeros_like full_like fill": _full_like,
        "exponential": lambda x, lam: T.empty_like(x).exponential_(lam),
        "eye": lambda rows, columns, dtype: T.eye(
            whole(rows), whole(rows if columns == -1 else columns), dtype
        ),
        "full": lambda _=None, *, shape, value, dtype: _full(shape, value, dtype),
        "fill_constant": _full,
        "full_batch_size_like": _full_batch,
        "full_int_array": lambda value, dtype: Listed(map(operator.index, value), dtype),
        "full_with_tensor": lambda value, shape, dtype: ops.full(
            shape=shape, value=value, dtype=dtype
        ),
        "gaussian": _gaussian,
        "gaussian_inplace": lambda x, mean, std, seed: _gaussian(
            x._shape, mean, std, x._dtype, seed
        ),
        "gumbel_softmax": F.gumbel_softmax,
        "linspace": lambda start, end, count, dtype: T.linspace(start, end, count, dtype),
        "logspace": lambda start, end, count, value, dtype: T.logspace(
            start, end, count, value, dtype
        ),
        "numel": T.numel,
        "ones": lambda shape, dtype: constant([1], shape, dtype),
        "ones_like": lambda x, dtype=None: _full_like(x, 1, dtype),
        "randint": Entry(
            lambda shape, low, high, dtype: T.randint(low, high, shape, dtype), seed=only(0)
        ),
        "randperm": Entry(lambda n, dtype: T.randperm(n, dtype), seed=only(0)),
        "range_v2": _range(T.range),
        "shape": lambda x: Listed(x._shape, dtypes.INT32),
        "shape64": lambda x: Listed(x._shape, dtypes.INT64),
        "top_p_sampling": (
            lambda x, ps, threshold, topp_seed, seed=-1, k=0, mode="truncate": T.top_p_sampling(
                x, ps, threshold, topp_seed, seed, k, mode, return_top=k > 0
            )
        ),
        "tril_indices": Entry(T.tril_indices, rows="row", cols="col"),
        "uniform": Entry(_uniform, **_NO_DIAGONAL),
        "uniform_inplace": Entry(
            lambda x, min, max, seed: _uniform(x._shape, min, max, x._dtype, seed), **_NO_DIAGONAL
        ),
        "uniform_random_batch_size_like": Entry(
            lambda x, shape, input_dim_idx, output_dim_idx, min, max, dtype, seed: _uniform(
                _with_batch(x, shape, input_dim_idx, output_dim_idx), min, max, dtype, seed
            ),
            **_NO_DIAGONAL,
        ),
    }
)
