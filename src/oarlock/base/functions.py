"""Functions on tensors that Paddle keeps in its inner modules alone."""

from __future__ import annotations

from typing import Any

import oarlock
from oarlock._core.tensor import Tensor
from oarlock._graph.arrays import TensorArray
from oarlock._typing import DTypeLike, NumberLike, PlaceLike, ShapeLike
from oarlock.static.variables import create_global_var as create_global_var
from oarlock.tensor import random
from oarlock.tensor._arguments import integers

gaussian = random.gaussian
# These are public as methods.
exponential_, fill_, fill_diagonal_, fill_diagonal_tensor, random_, repeat = (
    Tensor.exponential_,
    Tensor.fill_,
    Tensor.fill_diagonal_,
    Tensor.fill_diagonal_tensor,
    Tensor.random_,
    Tensor.repeat,
)
resize_, set_, split_with_sizes = Tensor.resize_, Tensor.set_, Tensor.split_with_sizes
uniform_, zero_ = Tensor.uniform_, Tensor.zero_


def fill_constant(
    shape: ShapeLike,
    dtype: DTypeLike,
    value: NumberLike | str,
    force_cpu: bool = False,
    out: Tensor | None = None,
    place: PlaceLike | None = None,
    name: str | None = None,
) -> Tensor:
    """`full`, with its arguments in the old order."""
    full: Any = oarlock.full
    return full(shape, value, dtype, out=out, device="cpu" if force_cpu else place)


def gaussian_(
    x: Tensor, mean: float = 0.0, std: float = 1.0, seed: int = 0, name: str | None = None
) -> Tensor:
    """`normal_`, with a seed."""
    return random.refill(x, gaussian(x._shape, mean, std, seed, x._dtype))


def uniform_random_batch_size_like(
    input: Tensor,
    shape: ShapeLike,
    dtype: DTypeLike = "float32",
    input_dim_idx: int = 0,
    output_dim_idx: int = 0,
    min: float = -1.0,
    max: float = 1.0,
    seed: int = 0,
) -> Tensor:
    """`uniform`, with one size taken from `input`."""
    sizes = list(integers(shape))
    sizes[output_dim_idx] = input._shape[input_dim_idx]
    return random.uniform(sizes, dtype, min, max, seed)


def tensor_array_to_tensor(
    input: list[Tensor] | TensorArray,
    axis: int = 1,
    use_stack: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """The tensors of an array joined along `axis`, and the size of each there."""
    if not isinstance(input, list | TensorArray):
        raise TypeError(f"tensor_array_to_tensor: needs an array, got {type(input).__name__}")
    out = (oarlock.stack if use_stack else oarlock.concat)(input, axis)  # type: ignore[arg-type]
    if isinstance(input, TensorArray):
        return out, oarlock.full([input.length()], input[0]._shape[axis], "int64")
    return out, oarlock.stack([oarlock.full([], x._shape[axis], "int64") for x in input])


def _restrict_nonzero(condition: Tensor, total_true_num: int) -> Tensor:
    """`nonzero`, for a caller that knows how many there are."""
    return oarlock.reshape(oarlock.nonzero(condition), [total_true_num, condition.ndim])


def embedding_renorm_(x: Tensor, weight: Tensor, max_norm: float, norm_type: float = 2.0) -> Tensor:
    """Shrink those of the rows `x` of `weight` that are longer than `max_norm`."""
    oarlock.nn.functional.embedding(x, weight, max_norm=max_norm, norm_type=norm_type)
    return weight
