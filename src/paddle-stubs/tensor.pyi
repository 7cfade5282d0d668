# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from collections.abc import Sequence
from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike
from oarlock._typing import IntLike
from oarlock._typing import IntsLike
from oarlock.tensor.attribute import FloatInfo
from oarlock.tensor.search import Picked
from typing import Any, overload
import builtins as _builtins

from oarlock.tensor.attribute import BFloat16Tensor as BFloat16Tensor
from oarlock.tensor.attribute import BoolTensor as BoolTensor
from oarlock.tensor.attribute import ByteTensor as ByteTensor
from oarlock.tensor.attribute import CharTensor as CharTensor
from oarlock.tensor.attribute import DoubleTensor as DoubleTensor
from oarlock.tensor.attribute import FloatTensor as FloatTensor
from oarlock._core.random import Generator as Generator
from oarlock.tensor.attribute import HalfTensor as HalfTensor
from oarlock.tensor.attribute import IntTensor as IntTensor
from oarlock.tensor.attribute import LongTensor as LongTensor
from oarlock.tensor.interchange import MmapStorage as MmapStorage
from oarlock.tensor.attribute import ShortTensor as ShortTensor
def abs(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The absolute value.'
def abs_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`abs`, written over its first argument, which is returned.'
def acos(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse cosine.'
def acos_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`acos`, written over its first argument, which is returned.'
def acosh(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse hyperbolic cosine.'
def acosh_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`acosh`, written over its first argument, which is returned.'
def add(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, *, alpha: Any = 1, **kwargs: Any) -> Tensor:
    '`x + alpha * y`.'
def add_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, *, alpha: Any = 1, **kwargs: Any) -> Tensor:
    '`add`, written over its first argument, which is returned.'
def add_n(inputs: Tensor | Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The sum of tensors of one shape. 0-D ones may be among tensors of one element.'
def addmm(input: Tensor, x: Tensor = ..., y: Tensor = ..., beta: _builtins.float = 1.0, alpha: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`beta * input + alpha * (x @ y)`, for matrices.'
def addmm_(input: Tensor, x: Tensor = ..., y: Tensor = ..., beta: _builtins.float = 1.0, alpha: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`addmm`, written over its first argument, which is returned.'
def all(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether every element over `axis`, or over all, is true.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def allclose(x: Tensor = ..., y: Tensor = ..., rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `isclose` holds everywhere, as a 0-D tensor.'
def amax(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "`max`, also under PyTorch's keywords.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label."
def amin(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "`min`, also under PyTorch's keywords.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label."
def angle(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The argument of a complex number, in radians.'
def angle_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`angle`, written over its first argument, which is returned.'
def any(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether some element over `axis`, or over all, is true.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def arange(start: Any = 0, end: Any = None, step: Any = 1, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`start`, `start + step`, ... before `end`; int64 unless one of the three is a float.'
def argmax(x: Tensor = ..., axis: Any = None, keepdim: _builtins.bool = False, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The index of the first largest element along `axis`, or in the flattened tensor.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def argmin(x: Tensor = ..., axis: Any = None, keepdim: _builtins.bool = False, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The index of the first smallest element along `axis`, or in the flattened tensor.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def argsort(x: Tensor = ..., axis: _builtins.int = -1, descending: _builtins.bool = False, stable: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The indices that sort `x` along `axis`. It is always stable, and NaN is the largest.'
def argwhere(input: Tensor, **kwargs: Any) -> Tensor:
    'The indices of the elements that are not zero, a row for each.'
from oarlock.tensor.array import array_length as array_length
from oarlock.tensor.array import array_read as array_read
from oarlock.tensor.array import array_write as array_write
def as_complex(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view of the pairs along the last axis as complex numbers.'
def as_real(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view of the real and imaginary parts along a new last axis.'
def as_strided(x: Tensor = ..., shape: Any = ..., stride: Any = ..., offset: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view of the memory behind `x`. Strides count elements, and `offset` bytes.'
from oarlock.tensor.construction import as_tensor as as_tensor
from oarlock.tensor.construction import asarray as asarray
def asin(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse sine.'
def asin_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`asin`, written over its first argument, which is returned.'
def asinh(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse hyperbolic sine.'
def asinh_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`asinh`, written over its first argument, which is returned.'
from oarlock.tensor.creation import assign as assign
def atan(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse tangent.'
def atan2(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The angle of the point (y, x), in [-pi, pi].'
def atan2_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`atan2`, written over its first argument, which is returned.'
def atan_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`atan`, written over its first argument, which is returned.'
def atanh(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse hyperbolic tangent.'
def atanh_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`atanh`, written over its first argument, which is returned.'
def atleast_1d(*inputs: Any, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Each input with one axis or more; a list, if there are several.'
def atleast_2d(*inputs: Any, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Each input with two axes or more, a vector as a row; a list, if there are several.'
def atleast_3d(*inputs: Any, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Each input with three axes or more, as in NumPy; a list, if there are several.'
def baddbmm(input: Tensor, x: Tensor = ..., y: Tensor = ..., beta: _builtins.float = 1.0, alpha: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`beta * input + alpha * (x @ y)`, for batches of matrices.'
def baddbmm_(input: Tensor, x: Tensor = ..., y: Tensor = ..., beta: _builtins.float = 1.0, alpha: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`baddbmm`, written over its first argument, which is returned.'
def bernoulli(x: Tensor = ..., p: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '1 with probability `p`, by default `x`, and else 0; in the shape and dtype of `x`.'
def bernoulli_(x: Tensor = ..., p: Any = 0.5, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Fill `x` with 1 with probability `p`, and else 0.'
def bincount(x: Tensor = ..., weights: Tensor | None = None, minlength: Any = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'How often each of 0, 1, 2, ... occurs in the vector `x`, or the sum of its weights.'
def binomial(count: Tensor, prob: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The number of successes in `count` trials, as int64.'
def bitwise_and(x: Tensor = ..., y: Any = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x & y`.'
def bitwise_and_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x &= y`.'
def bitwise_invert(x: Tensor = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`~x`.'
def bitwise_invert_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`~x`, written over `x`.'
def bitwise_left_shift(x: Tensor = ..., y: Any = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x << y`. Arithmetic and logical shifts to the left are the same.'
def bitwise_left_shift_(x: Tensor = ..., y: Any = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`bitwise_left_shift`, written over its first argument, which is returned.'
def bitwise_not(x: Tensor = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`~x`.'
def bitwise_not_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`~x`, written over `x`.'
def bitwise_or(x: Tensor = ..., y: Any = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x | y`.'
def bitwise_or_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x |= y`.'
def bitwise_right_shift(x: Tensor = ..., y: Any = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x >> y`, which keeps the sign; a logical shift brings in zeros.'
def bitwise_right_shift_(x: Tensor = ..., y: Any = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`bitwise_right_shift`, written over its first argument, which is returned.'
def bitwise_xor(x: Tensor = ..., y: Any = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x ^ y`.'
def bitwise_xor_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x ^= y`.'
def block_diag(inputs: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A matrix with the inputs along its diagonal, and zeros elsewhere.'
def bmm(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The products of two equally long batches of matrices.'
def broadcast_shape(x_shape: Sequence[_builtins.int], y_shape: Sequence[_builtins.int], **kwargs: Any) -> _builtins.list[_builtins.int]:
    'The shape that both broadcast to. -1 is a size that is not known.'
def broadcast_shapes(*shapes: Sequence[_builtins.int], **kwargs: Any) -> _builtins.list[_builtins.int]:
    'The shape that all of these broadcast to. -1 is a size that is not known.'
def broadcast_tensors(input: Sequence[Tensor], name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    'Each tensor broadcast to the shape that they have in common.'
def broadcast_to(x: Tensor = ..., shape: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` broadcast to `shape`, where -1 keeps that axis.'
def bucketize(x: Tensor = ..., sorted_sequence: Tensor = ..., out_int32: _builtins.bool = False, right: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The bucket of each element, among those that a sorted vector bounds.'
def cartesian_prod(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A row for each way to take one element of each vector.'
def cast(x: Tensor = ..., dtype: Any = ..., **kwargs: Any) -> Tensor:
    '`x` in another dtype; `x` itself if it has that one.'
def cast_(x: Tensor = ..., dtype: Any = ..., **kwargs: Any) -> Tensor:
    '`cast`, but its first argument becomes the result.'
def cat(x: Sequence[Tensor] = ..., axis: Any = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors joined along an axis that they have. A 0-D one counts as a vector.'
def cauchy_(x: Tensor = ..., loc: Any = 0, scale: Any = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Fill `x` with Cauchy numbers.'
def cdist(x: Tensor = ..., y: Tensor = ..., p: _builtins.float = 2.0, compute_mode: _builtins.str = 'use_mm_for_euclid_dist_if_necessary', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The distance from each row of `x` to each row of `y`. Batch axes broadcast.'
def ceil(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` rounded up.'
def ceil_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`ceil`, written over its first argument, which is returned.'
def cholesky(x: Tensor = ..., upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The triangle L with `L @ L.mT = x`, or its transpose, for positive definite matrices.'
def chunk(x: Tensor = ..., chunks: _builtins.int = ..., axis: Any = 0, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    'Copies of `chunks` equal parts of `x`.'
def clamp(x: Tensor = ..., min: Any = None, max: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` limited to [min, max]. The gradient passes at the bounds.'
def clamp_(x: Tensor = ..., min: Any = None, max: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`clip`, written over its first argument, which is returned.'
def clip(x: Tensor = ..., min: Any = None, max: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` limited to [min, max]. The gradient passes at the bounds.'
def clip_(x: Tensor = ..., min: Any = None, max: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`clip`, written over its first argument, which is returned.'
def clone(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy through which gradients pass.'
def column_stack(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors along axis 1, with vectors as columns.'
def combinations(x: Tensor = ..., r: _builtins.int = 2, with_replacement: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A row for each way to choose `r` elements of a vector.'
def complex(real: Tensor, imag: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`real + 1j * imag`.'
def concat(x: Sequence[Tensor] = ..., axis: Any = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors joined along an axis that they have. A 0-D one counts as a vector.'
def concatenate(x: Sequence[Tensor] = ..., axis: Any = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors joined along an axis that they have. A 0-D one counts as a vector.'
def conj(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The complex conjugate.'
def conj_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`conj`, written over its first argument, which is returned.'
def copysign(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The magnitude of `x` with the sign of `y`.'
def copysign_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`copysign`, written over its first argument, which is returned.'
def cos(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The cosine.'
def cos_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`cos`, written over its first argument, which is returned.'
def cosh(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The hyperbolic cosine.'
def cosh_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`cosh`, written over its first argument, which is returned.'
def count_nonzero(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'How many elements over `axis`, or over all, are not zero.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
from oarlock.tensor.array import create_array as create_array
def create_tensor(dtype: Any = ..., name: _builtins.str | None = None, persistable: _builtins.bool = False, **kwargs: Any) -> Tensor:
    'A tensor with no elements, to be filled later.'
from oarlock.tensor.slicing import crop as crop
def cross(x: Tensor = ..., y: Tensor = ..., axis: Any = 9, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The cross product along `axis`, by default the first of size 3.'
def cummax(x: Tensor = ..., axis: Any = None, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Picked:
    'The running maximum along `axis`, or of the flattened tensor, and its last index.'
def cummin(x: Tensor = ..., axis: Any = None, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Picked:
    'The running minimum along `axis`, or of the flattened tensor, and its last index.'
def cumprod(x: Tensor = ..., dim: Any = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The running product along `dim`, or of the flattened tensor.'
def cumprod_(x: Tensor = ..., dim: Any = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`cumprod`, written over `x`, which with no `dim` is flattened.'
def cumsum(x: Tensor = ..., axis: Any = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The running sum along `axis`, or of the flattened tensor. Integers add up in int64.'
def cumsum_(x: Tensor = ..., axis: Any = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`cumsum`, written over `x`, which with no `axis` is flattened.'
def cumulative_trapezoid(y: Tensor = ..., x: Tensor | None = None, dx: Any = None, axis: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`trapezoid` from the first point to each of the others.'
def deg2rad(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Degrees as radians.'
def deg2rad_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`deg2rad`, written over its first argument, which is returned.'
def diag(x: Tensor = ..., offset: _builtins.int = 0, padding_value: _builtins.float = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A matrix with the vector `x` on a diagonal, or a copy of a diagonal of the matrix `x`.'
def diag_embed(input: Tensor, offset: _builtins.int = 0, dim1: _builtins.int = -2, dim2: _builtins.int = -1, **kwargs: Any) -> Tensor:
    'Matrices over `dim1` and `dim2` that hold the last axis of `input` on a diagonal.'
def diagflat(x: Tensor = ..., offset: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A matrix with all elements of `x` on a diagonal.'
def diagonal(x: Tensor = ..., offset: _builtins.int = 0, axis1: _builtins.int = 0, axis2: _builtins.int = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view of the diagonals of two axes, as a new last axis. A positive offset lies above.'
def diagonal_scatter(x: Tensor = ..., y: Tensor = ..., offset: _builtins.int = 0, axis1: _builtins.int = 0, axis2: _builtins.int = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with `y` in place of its diagonals.'
def diff(x: Tensor = ..., n: _builtins.int = 1, axis: _builtins.int = -1, prepend: Tensor | None = None, append: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Each element minus the one before, `n` times over; for bools, whether they differ.'
def digamma(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The derivative of `lgamma`.'
def digamma_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`digamma`, written over its first argument, which is returned.'
def dist(x: Tensor = ..., y: Tensor = ..., p: _builtins.float = 2, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The p-norm of all elements of `x - y`.'
def div(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x / y`, which is float32 for integers unless it is rounded: by "trunc" or by "floor".'
def div_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`divide`, written over its first argument, which is returned.'
def divide(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x / y`, which is float32 for integers unless it is rounded: by "trunc" or by "floor".'
def divide_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`divide`, written over its first argument, which is returned.'
def dot(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The dot product of two vectors, or of each pair of rows of two matrices.'
def dsplit(x: Tensor = ..., num_or_indices: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    '`tensor_split` along axis 2.'
def dstack(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors along axis 2.'
def eigvalsh(x: Tensor = ..., UPLO: _builtins.str = 'L', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The rising eigenvalues of symmetric matrices, of which one triangle is read.'
from oarlock.tensor.contraction import einsum as einsum
@overload
def empty(shape: Any = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A tensor of zeros.'
@overload
def empty(*shape: IntLike, **kwargs: Any) -> Tensor: ...
def empty_like(x: Tensor = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Zeros in the shape of `x`.'
def eq(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x == y`.'
def eq_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`equal`, written over its first argument, which is returned.'
def equal(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x == y`.'
def equal_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`equal`, written over its first argument, which is returned.'
def equal_all(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether shapes and elements are the same, as a 0-D tensor.'
def erf(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The error function.'
def erf_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`erf`, written over its first argument, which is returned.'
def erfinv(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse of `erf`.'
def erfinv_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`erfinv`, written over its first argument, which is returned.'
def exp(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'e to the power of `x`.'
def exp_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`exp`, written over its first argument, which is returned.'
@overload
def expand(x: Tensor = ..., shape: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` broadcast to `shape`, where -1 keeps that axis.'
@overload
def expand(x: Tensor, *shape: IntLike, **kwargs: Any) -> Tensor: ...
def expand_as(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` broadcast to the shape of `y`.'
def expm1(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`exp(x) - 1`, accurate near zero.'
def expm1_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`expm1`, written over its first argument, which is returned.'
def eye(num_rows: Any = ..., num_columns: Any = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A matrix with ones on its diagonal and zeros elsewhere.'
def fill_diagonal_tensor_(x: Tensor = ..., y: Tensor = ..., offset: _builtins.int = 0, dim1: _builtins.int = 0, dim2: _builtins.int = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`fill_diagonal_tensor`, written over its first argument, which is returned.'
def finfo(dtype: Any = ..., **kwargs: Any) -> FloatInfo:
    'The range and precision of a floating dtype, or of the parts of a complex one.'
def flatten(x: Tensor = ..., start_axis: _builtins.int = 0, stop_axis: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with the axes from `start_axis` to `stop_axis` merged into one.'
def flatten_(x: Tensor = ..., start_axis: _builtins.int = 0, stop_axis: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`flatten`, but its first argument becomes the result.'
def flip(x: Tensor = ..., axis: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` backwards along the given axes.'
def floor(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` rounded down.'
def floor_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`floor`, written over its first argument, which is returned.'
def floor_divide(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x // y`, which rounds down.'
def floor_divide_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`floor_divide`, written over its first argument, which is returned.'
def floor_mod(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x % y`, signed like `y`.'
def floor_mod_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`remainder`, written over its first argument, which is returned.'
def fmax(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The larger of each pair, ignoring NaN.'
def fmax_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`fmax`, written over its first argument, which is returned.'
def fmin(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The smaller of each pair, ignoring NaN.'
def fmin_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`fmin`, written over its first argument, which is returned.'
def frac(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The fractional part, signed like `x`.'
def frac_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`frac`, written over its first argument, which is returned.'
def frexp(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
    'The mantissa, of magnitude in [0.5, 1), and the exponent of 2; both in the dtype of `x`.'
from oarlock.tensor.interchange import from_dlpack as from_dlpack
from oarlock.tensor.interchange import from_numpy as from_numpy
def full(shape: Any = ..., fill_value: Any = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A tensor that holds `fill_value` everywhere. An int gives the default float type too.'
def full_like(x: Tensor = ..., fill_value: Any = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`fill_value` in the shape of `x`, and by default its dtype.'
def gammainc(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The regularised lower incomplete gamma function.'
def gammainc_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`gammainc`, written over its first argument, which is returned.'
def gammaincc(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`1 - gammainc(x, y)`, accurate in the tail.'
def gammaincc_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`gammaincc`, written over its first argument, which is returned.'
def gammaln(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(abs(gamma(x)))`.'
def gammaln_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`lgamma`, written over its first argument, which is returned.'
def gather(x: Tensor = ..., index: Tensor = ..., axis: Any = None, name: _builtins.str | None = None, out: Tensor | None = None, *, dim: _builtins.int | None = None, sparse_grad: _builtins.bool = False, **kwargs: Any) -> Tensor:
    'The slices of `x` along `axis` at `index`; a 0-D index drops the axis.\n\nWith the axis before the index, as in PyTorch, this is `take_along_axis` without broadcasting.'
def gather_nd(x: Tensor = ..., index: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The elements or slices of `x` at the coordinates along the last axis of `index`.'
def gcd(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The greatest common divisor.'
def gcd_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`gcd`, written over its first argument, which is returned.'
def ge(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x >= y`.'
def ge_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`greater_equal`, written over its first argument, which is returned.'
def geometric_(x: Tensor = ..., probs: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Fill `x` with the number of trials up to and including the first success.'
def ger(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The matrix of each element of `x` times each of `y`.'
from oarlock.tensor.random import get_rng_state as get_rng_state
def greater(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x > y`.'
def greater_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`greater_than`, written over its first argument, which is returned.'
def greater_equal(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x >= y`.'
def greater_equal_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`greater_equal`, written over its first argument, which is returned.'
def greater_than(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x > y`.'
def greater_than_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`greater_than`, written over its first argument, which is returned.'
def gt(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x > y`.'
def gt_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`greater_than`, written over its first argument, which is returned.'
def heaviside(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '0 where `x` is negative, 1 where positive, else `y`.'
def heaviside_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`heaviside`, written over its first argument, which is returned.'
def histogram(input: Tensor, bins: _builtins.int = 100, min: _builtins.float = 0.0, max: _builtins.float = 0.0, weight: Tensor | None = None, density: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The count in each of `bins` even bins, as int64; weights or a density give float32.'
def histogram_bin_edges(input: Tensor, bins: _builtins.int = 100, min: _builtins.float = 0.0, max: _builtins.float = 0.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`bins` + 1 even float32 edges from `min` to `max`; if both are 0, over all of `input`.'
def histogramdd(x: Tensor = ..., bins: Any = 10, ranges: Any = None, density: _builtins.bool = False, weights: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, _builtins.list[Tensor]]:
    'The histogram of the points along the last axis of `x`, and the edges in each dimension.\n\n`bins` is a count, or for each dimension a count or its edges. `ranges` is min, max, min, ...'
def hsplit(x: Tensor = ..., num_or_indices: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    '`tensor_split` along axis 1, or along a vector.'
def hstack(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors side by side: along axis 1, or end to end if they are vectors.'
def hypot(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sqrt(x ** 2 + y ** 2)` without overflow.'
def hypot_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`hypot`, written over its first argument, which is returned.'
def i0(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The modified Bessel function of the first kind, of order 0.'
def i0_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`i0`, written over its first argument, which is returned.'
def i0e(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`i0(x) * exp(-abs(x))`.'
def i0e_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`i0e`, written over its first argument, which is returned.'
def i1(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The modified Bessel function of the first kind, of order 1.'
def i1_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`i1`, written over its first argument, which is returned.'
def i1e(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`i1(x) * exp(-abs(x))`.'
def i1e_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`i1e`, written over its first argument, which is returned.'
from oarlock.tensor.attribute import iinfo as iinfo
def imag(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The imaginary part; zeros for a real `x`.'
def increment(x: Tensor = ..., value: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Add `value` to the one element of `x`, in place.'
def index_add(x: Tensor = ..., index: Tensor = ..., axis: _builtins.int = ..., value: Tensor = ..., alpha: _builtins.float = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with `alpha * value` added to its slices along `axis` at `index`.'
def index_add_(x: Tensor = ..., index: Tensor = ..., axis: _builtins.int = ..., value: Tensor = ..., alpha: _builtins.float = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`index_add`, written over its first argument, which is returned.'
def index_fill(x: Tensor = ..., index: Tensor = ..., axis: _builtins.int = ..., value: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with `value` in its slices along `axis` at `index`.'
def index_fill_(x: Tensor = ..., index: Tensor = ..., axis: _builtins.int = ..., value: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`index_fill`, written over its first argument, which is returned.'
def index_put(x: Tensor = ..., indices: Sequence[Tensor] = ..., value: Tensor = ..., accumulate: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` after `x[indices] = value`, or with `value` added there once for each mention.'
def index_put_(x: Tensor = ..., indices: Sequence[Tensor] = ..., value: Tensor = ..., accumulate: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`index_put`, written over its first argument, which is returned.'
def index_sample(x: Tensor = ..., index: Tensor = ..., **kwargs: Any) -> Tensor:
    'From each row of the matrix `x`, the elements that the same row of `index` names.'
def index_select(x: Tensor = ..., index: Tensor = ..., axis: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The slices of `x` along `axis` at `index`.'
def inner(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The dot product of each vector along the last axis of `x` with each of `y`.'
def inverse(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse of each matrix. A singular one raises.'
def is_complex(x: Tensor = ..., **kwargs: Any) -> _builtins.bool:
    'Whether the dtype of `x` is complex.'
def is_empty(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` has no elements, as a 0-D tensor.'
def is_floating_point(x: Tensor = ..., **kwargs: Any) -> _builtins.bool:
    'Whether the dtype of `x` is a real floating one.'
def is_integer(x: Tensor = ..., **kwargs: Any) -> _builtins.bool:
    'Whether the dtype of `x` is an integer one; bool is not.'
def is_tensor(x: Any = ..., **kwargs: Any) -> _builtins.bool:
    'Whether `x` is a tensor, eager or in a graph.'
def isclose(x: Tensor = ..., y: Tensor = ..., rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `abs(x - y) <= atol + rtol * abs(y)`. An infinity is close only to itself.'
def isfinite(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` is neither infinite nor NaN.'
def isfinite_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`isfinite`, written over its first argument, which is returned.'
def isin(x: Tensor = ..., test_x: Tensor = ..., assume_unique: _builtins.bool = False, invert: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether each element occurs in `test_x`. `assume_unique` is a hint, and has no effect.'
def isinf(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` is infinite.'
def isinf_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`isinf`, written over its first argument, which is returned.'
def isnan(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` is NaN.'
def isnan_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`isnan`, written over its first argument, which is returned.'
def isneginf(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` is -inf.'
def isneginf_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`isneginf`, written over its first argument, which is returned.'
def isposinf(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` is +inf.'
def isposinf_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`isposinf`, written over its first argument, which is returned.'
def isreal(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether the imaginary part is zero.'
def isreal_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`isreal`, written over its first argument, which is returned.'
def kron(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The Kronecker product: a block `x[i] * y` in place of each element of `x`.'
def kthvalue(x: Tensor = ..., k: _builtins.int = ..., axis: _builtins.int | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Picked:
    'The `k`th smallest element along `axis`, counting from 1, and its index.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def lcm(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The least common multiple.'
def lcm_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`lcm`, written over its first argument, which is returned.'
def ldexp(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * 2 ** y`.'
def ldexp_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`ldexp`, written over its first argument, which is returned.'
def le(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x <= y`.'
def le_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`less_equal`, written over its first argument, which is returned.'
def lerp(x: Tensor = ..., y: Tensor = ..., weight: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x + weight * (y - x)`, exact at both ends.'
def lerp_(x: Tensor = ..., y: Tensor = ..., weight: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`lerp`, written over its first argument, which is returned.'
def less(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x < y`.'
def less_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`less_than`, written over its first argument, which is returned.'
def less_equal(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x <= y`.'
def less_equal_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`less_equal`, written over its first argument, which is returned.'
def less_than(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x < y`.'
def less_than_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`less_than`, written over its first argument, which is returned.'
def lgamma(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(abs(gamma(x)))`.'
def lgamma_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`lgamma`, written over its first argument, which is returned.'
def linspace(start: Any, stop: Any = ..., num: Any = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`num` evenly spaced numbers from `start` to `stop`, both included.'
def log(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The natural logarithm.'
def log10(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The logarithm to base 10.'
def log10_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log10`, written over its first argument, which is returned.'
def log1p(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(1 + x)`, accurate near zero.'
def log1p_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log1p`, written over its first argument, which is returned.'
def log2(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The logarithm to base 2.'
def log2_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log2`, written over its first argument, which is returned.'
def log_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log`, written over its first argument, which is returned.'
def log_normal(mean: Any = 1.0, std: Any = 2.0, shape: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`exp(normal(mean, std, shape))`.'
def log_normal_(x: Tensor = ..., mean: Any = 1.0, std: Any = 2.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Fill `x` with the exponentials of normal numbers.'
def logaddexp(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(exp(x) + exp(y))` without overflow.'
def logaddexp_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`logaddexp`, written over its first argument, which is returned.'
def logcumsumexp(x: Tensor = ..., axis: Any = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(cumsum(exp(x)))` without overflow.'
def logical_and(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether both are true.'
def logical_and_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`logical_and`, written over its first argument, which is returned.'
def logical_not(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` is false or zero.'
def logical_not_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`logical_not`, written over its first argument, which is returned.'
def logical_or(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether either is true.'
def logical_or_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`logical_or`, written over its first argument, which is returned.'
def logical_xor(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether just one is true.'
def logical_xor_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`logical_xor`, written over its first argument, which is returned.'
def logit(x: Tensor = ..., eps: _builtins.float | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(x / (1 - x))`, after limiting `x` to [eps, 1 - eps].'
def logit_(x: Tensor = ..., eps: _builtins.float | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`logit`, written over its first argument, which is returned.'
def logspace(start: Any, stop: Any = ..., num: Any = ..., base: Any = 10.0, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`base` to the powers of `linspace(start, stop, num)`.'
def logsumexp(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(sum(exp(x)))` without overflow; -inf over nothing.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def lt(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x < y`.'
def lt_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`less_than`, written over its first argument, which is returned.'
from oarlock.tensor.random import manual_seed as manual_seed
def masked_fill(x: Tensor = ..., mask: Tensor = ..., value: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with `value` wherever `mask` holds. The three broadcast.'
def masked_fill_(x: Tensor = ..., mask: Tensor = ..., value: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`masked_fill`, written over its first argument, which is returned.'
def masked_scatter(x: Tensor = ..., mask: Tensor = ..., value: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with the elements of `value`, in order, wherever `mask` holds.'
def masked_scatter_(x: Tensor = ..., mask: Tensor = ..., value: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`masked_scatter`, written over its first argument, which is returned.'
def masked_select(x: Tensor = ..., mask: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The elements where `mask` holds, as a vector. The two broadcast.'
def matmul(x: Tensor = ..., y: Tensor = ..., transpose_x: _builtins.bool = False, transpose_y: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The matrix product. Batch axes broadcast, and a vector's axis is gone from the result."
def matrix_transpose(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view with the last two axes swapped.'
def max(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The largest element over `axis`, or over all. Ties share the gradient.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def maximum(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The larger of each pair; a tie shares the gradient.'
def maximum_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`maximum`, written over its first argument, which is returned.'
def mean(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, *, dtype: DTypeLike | None = None, **kwargs: Any) -> Tensor:
    "The mean over `axis`, or over all; NaN over nothing. That of integers is truncated.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n    dtype: The type that `x` is converted to first, which is also the result's."
def median(x: Tensor = ..., axis: Any = None, keepdim: _builtins.bool = False, mode: _builtins.str = 'avg', name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'The median along `axis`, or of all: the mean of the middle two, or for "min" the lower.\n\nWith "min" and an axis, its indices come too. PyTorch\'s keywords make "min" the default.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
from oarlock.tensor.grids import meshgrid as meshgrid
def min(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The smallest element over `axis`, or over all. Ties share the gradient.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def minimum(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The smaller of each pair; a tie shares the gradient.'
def minimum_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`minimum`, written over its first argument, which is returned.'
def mm(input: Tensor, mat2: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The matrix product.'
def mod(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x % y`, signed like `y`.'
def mod_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`remainder`, written over its first argument, which is returned.'
def mode(x: Tensor = ..., axis: _builtins.int = -1, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Picked:
    'The smallest of the most frequent elements along `axis`, and its last index.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def moveaxis(x: Tensor = ..., source: Any = ..., destination: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view with the axes `source` at the places `destination`, and the others in order.'
def msort(input: Tensor, **kwargs: Any) -> Tensor:
    '`input` sorted along its first axis.'
def mul(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * y`.'
def mul_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`multiply`, written over its first argument, which is returned.'
def multi_dot(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The product of matrices in the cheapest order. The first and the last may be vectors.'
def multigammaln(x: Tensor = ..., p: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The logarithm of the multivariate gamma function in `p` dimensions.'
def multigammaln_(x: Tensor = ..., p: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`multigammaln`, written over its first argument, which is returned.'
def multinomial(x: Tensor = ..., num_samples: Any = 1, replacement: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Indices along the last axis, drawn in proportion to the weights `x`.'
def multiplex(inputs: Sequence[Tensor] = ..., index: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Row i of `inputs[index[i]]`, for each i.'
def multiply(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * y`.'
def multiply_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`multiply`, written over its first argument, which is returned.'
def mv(x: Tensor = ..., vec: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The product of a matrix and a vector.'
def nan_to_num(x: Tensor = ..., nan: _builtins.float = 0.0, posinf: _builtins.float | None = None, neginf: _builtins.float | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with numbers for NaN and the infinities; by default the largest finite ones.'
def nan_to_num_(x: Tensor = ..., nan: _builtins.float = 0.0, posinf: _builtins.float | None = None, neginf: _builtins.float | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`nan_to_num`, written over its first argument, which is returned.'
def nanmean(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The mean of the elements that are not NaN.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def nanmedian(x: Tensor = ..., axis: Any = None, keepdim: _builtins.bool = False, mode: _builtins.str = 'avg', name: _builtins.str | None = None, **kwargs: Any) -> Any:
    '`median` of the elements that are not NaN. That of integers is truncated.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def nanquantile(x: Tensor = ..., q: Any = ..., axis: Any = None, keepdim: _builtins.bool = False, interpolation: _builtins.str = 'linear', **kwargs: Any) -> Tensor:
    '`quantile` of the elements that are not NaN.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.'
def nansum(x: Tensor = ..., axis: IntsLike | None = None, dtype: DTypeLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The sum of the elements that are not NaN.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label."
def narrow(input: Tensor, dim: _builtins.int, start: Any, length: _builtins.int, **kwargs: Any) -> Tensor:
    'A view of `length` slices along `dim`, from `start`.'
def ne(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x != y`.'
def ne_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`not_equal`, written over its first argument, which is returned.'
def neg(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`-x`.'
def neg_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`neg`, written over its first argument, which is returned.'
def negative(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`-x`.'
def negative_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`neg`, written over its first argument, which is returned.'
def nextafter(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The float next to `x` towards `y`.'
def nextafter_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`nextafter`, written over its first argument, which is returned.'
def nonzero(x: Tensor = ..., as_tuple: _builtins.bool = False, **kwargs: Any) -> Any:
    'The indices of the elements that are not zero: a row for each, or a vector for each axis.'
def norm(x: Tensor = ..., p: Any = None, axis: Any = None, keepdim: _builtins.bool = False, out: Tensor | None = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`matrix_norm` for two axes; `vector_norm` for any other number, or for all elements.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def normal(mean: Any = 0.0, std: Any = 1.0, shape: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Normal, in the shape and dtype of `mean` or `std` if one is a tensor, or else in `shape`.'
def normal_(x: Tensor = ..., mean: Any = 0.0, std: Any = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Fill `x` with normal numbers.'
def not_equal(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x != y`.'
def not_equal_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`not_equal`, written over its first argument, which is returned.'
def numel(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The number of elements, as a 0-D int64 tensor.'
@overload
def ones(shape: Any = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A tensor of ones.'
@overload
def ones(*shape: IntLike, **kwargs: Any) -> Tensor: ...
def ones_like(x: Tensor = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Ones in the shape of `x`.'
def outer(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The matrix of each element of `x` times each of `y`.'
def pdist(x: Tensor = ..., p: _builtins.float = 2.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The distance between each row of a matrix and each later one, as a vector.'
@overload
def permute(input: Tensor, dims: Any, **kwargs: Any) -> Tensor:
    'A view whose axis i is axis `dims[i]` of `input`.'
@overload
def permute(input: Tensor, *dims: IntLike, **kwargs: Any) -> Tensor: ...
def poisson(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Poisson counts with the rates `x`, in its dtype.'
def polar(abs: Tensor, angle: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`abs * exp(1j * angle)`.'
def polygamma(x: Tensor = ..., n: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The derivative of order `n` of `digamma`.'
def polygamma_(x: Tensor = ..., n: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`polygamma`, written over its first argument, which is returned.'
def positive(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` itself.'
def pow(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x ** y`.'
def pow_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`pow`, written over its first argument, which is returned.'
def prod(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, dtype: DTypeLike | None = None, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The product over `axis`, or over all.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    name: Not used. In Paddle it is only a label."
def put_along_axis(arr: Tensor = ..., indices: Tensor = ..., values: Any = ..., axis: _builtins.int = ..., reduce: _builtins.str = 'assign', include_self: _builtins.bool = True, broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
    '`arr` with `values` at the places that `indices` names along `axis`.\n\n`reduce` is "assign", or combines the values of one place: "add", "mul", "mean", "amax", "amin".'
def put_along_axis_(arr: Tensor = ..., indices: Tensor = ..., values: Any = ..., axis: _builtins.int = ..., reduce: _builtins.str = 'assign', include_self: _builtins.bool = True, broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
    '`put_along_axis`, written over its first argument, which is returned.'
def quantile(x: Tensor = ..., q: Any = ..., axis: Any = None, keepdim: _builtins.bool = False, interpolation: _builtins.str = 'linear', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The quantiles over `axis`, or over all. Several `q` make a new first axis.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def rad2deg(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Radians as degrees.'
def rad2deg_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`rad2deg`, written over its first argument, which is returned.'
@overload
def rand(shape: Any = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Uniform in [0, 1); for a complex dtype, both parts are.'
@overload
def rand(*shape: IntLike, **kwargs: Any) -> Tensor: ...
def rand_like(input: Tensor, name: _builtins.str | None = None, *, dtype: Any = None, **kwargs: Any) -> Tensor:
    'Uniform in [0, 1), in the shape of `input` and by default its dtype.'
def randint(low: Any = 0, high: Any = None, shape: Any = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Integers uniform in [low, high), or in [0, low) if there is no `high`.'
def randint_like(x: Tensor = ..., low: Any = 0, high: Any = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`randint` in the shape of `x`, and by default its dtype.'
@overload
def randn(shape: Any = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Standard normal; for a complex dtype, each part has variance 1/2.'
@overload
def randn(*shape: IntLike, **kwargs: Any) -> Tensor: ...
def randn_like(x: Tensor = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Standard normal, in the shape of `x` and by default its dtype.'
def randperm(n: Any, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '0 to n - 1 in random order.'
def range(start: Any = 0, end: Any = None, step: Any = 1, dtype: Any = None, *, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`start`, `start + step`, ... up to and including `end`, by default as floats.'
def rank(input: Tensor, **kwargs: Any) -> Tensor:
    'The number of axes, as a 0-D int32 tensor.'
def ravel(input: Tensor, **kwargs: Any) -> Tensor:
    'All elements as a vector.'
def real(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The real part; a real `x` itself.'
def reciprocal(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`1 / x`.'
def reciprocal_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`reciprocal`, written over its first argument, which is returned.'
def reduce_as(x: Tensor = ..., target: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` summed down to the shape of `target`, which must broadcast to its own.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
def remainder(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x % y`, signed like `y`.'
def remainder_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`remainder`, written over its first argument, which is returned.'
def renorm(x: Tensor = ..., p: _builtins.float = ..., axis: _builtins.int = ..., max_norm: _builtins.float = ..., **kwargs: Any) -> Tensor:
    '`x` with each slice along `axis` scaled down to a p-norm of `max_norm`, if it is above.'
def renorm_(x: Tensor = ..., p: _builtins.float = ..., axis: _builtins.int = ..., max_norm: _builtins.float = ..., **kwargs: Any) -> Tensor:
    '`renorm`, written over its first argument, which is returned.'
def repeat_interleave(x: Tensor = ..., repeats: Any = ..., axis: _builtins.int | None = None, name: _builtins.str | None = None, *, output_size: _builtins.int | None = None, **kwargs: Any) -> Tensor:
    'Each slice along `axis`, or each element, repeated in its place: by one count, or its own.'
@overload
def reshape(x: Tensor = ..., shape: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` in `shape`, where -1 takes what is left and 0 keeps that axis.'
@overload
def reshape(x: Tensor, *shape: IntLike, **kwargs: Any) -> Tensor: ...
@overload
def reshape_(x: Tensor = ..., shape: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`reshape`, but its first argument becomes the result.'
@overload
def reshape_(x: Tensor, *shape: IntLike, **kwargs: Any) -> Tensor: ...
def reverse(x: Tensor = ..., axis: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` backwards along the given axes.'
def roll(x: Tensor = ..., shifts: Any = ..., axis: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` shifted along axes, or along all its elements; what leaves one end enters the other.'
def rot90(x: Tensor = ..., k: _builtins.int = 1, axes: Sequence[_builtins.int] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` after `k` quarter turns, from the first of `axes` towards the second.'
def round(x: Tensor = ..., decimals: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` rounded to `decimals` places; a half goes to the even neighbour.'
def round_(x: Tensor = ..., decimals: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`round`, written over its first argument, which is returned.'
def row_stack(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors along axis 0, with vectors as rows.'
def rsqrt(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`1 / sqrt(x)`.'
def rsqrt_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`rsqrt`, written over its first argument, which is returned.'
def scale(x: Tensor = ..., scale: Any = 1.0, bias: _builtins.float = 0.0, bias_after_scale: _builtins.bool = True, act: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * scale + bias`, or `(x + bias) * scale`, in the dtype of `x`; then the activation.'
def scale_(x: Tensor = ..., scale: Any = 1.0, bias: _builtins.float = 0.0, bias_after_scale: _builtins.bool = True, act: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`scale`, written over its first argument, which is returned.'
def scatter(x: Tensor = ..., index: Any = None, updates: Any = None, overwrite: Any = True, name: _builtins.str | None = None, out: Tensor | None = None, *, dim: _builtins.int | None = None, src: Any = None, value: Any = None, reduce: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with `updates` as its rows at `index`. For a repeated index the last stays, or the sum.\n\nWith an axis before the index, as in PyTorch, this is `put_along_axis` without broadcasting.'
def scatter_(x: Tensor = ..., index: Any = None, updates: Any = None, overwrite: Any = True, name: _builtins.str | None = None, out: Tensor | None = None, *, dim: _builtins.int | None = None, src: Any = None, value: Any = None, reduce: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`scatter`, written over its first argument, which is returned.'
def scatter_add(input: Tensor, dim: _builtins.int, index: Tensor, src: Tensor, **kwargs: Any) -> Tensor:
    '`input` with `src` added at the places that `index` names along `dim`.'
def scatter_add_(input: Tensor, dim: _builtins.int, index: Tensor, src: Tensor, **kwargs: Any) -> Tensor:
    '`scatter_add`, written over its first argument, which is returned.'
def scatter_nd(index: Tensor, updates: Tensor, shape: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Zeros of `shape`, with `updates` added at the coordinates along the last axis of `index`.'
def scatter_nd_add(x: Tensor = ..., index: Tensor = ..., updates: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with `updates` added at the coordinates along the last axis of `index`.'
def scatter_reduce(input: Tensor, dim: _builtins.int, index: Tensor, src: Tensor, reduce: _builtins.str, *, include_self: _builtins.bool = True, **kwargs: Any) -> Tensor:
    'As `scatter_add`, combining by "sum", "prod", "mean", "amax" or "amin".'
def searchsorted(sorted_sequence: Tensor = ..., values: Tensor = ..., out_int32: _builtins.bool = False, right: _builtins.bool = False, name: _builtins.str | None = None, *, side: _builtins.str | None = None, sorter: Tensor | None = None, **kwargs: Any) -> Tensor:
    'The first, or with `right` the last, place where each value keeps the sequence sorted.'
from oarlock.tensor.random import seed as seed
def select_scatter(x: Tensor = ..., values: Tensor = ..., axis: _builtins.int = ..., index: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with `values` in place of slice `index` along `axis`.'
from oarlock.tensor.printing import set_printoptions as set_printoptions
from oarlock.tensor.random import set_rng_state as set_rng_state
def sgn(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '-1, 0 or 1; for a complex number, `x / abs(x)`.'
def sgn_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sign`, written over its first argument, which is returned.'
def shape(input: Tensor, **kwargs: Any) -> Tensor:
    'The sizes as an int64 tensor; in a Program, those of each run.'
def shard_index(input: Tensor, index_num: _builtins.int, nshards: _builtins.int, shard_id: _builtins.int, ignore_value: _builtins.int = -1, **kwargs: Any) -> Tensor:
    'Each index counted from the start of shard `shard_id`; `ignore_value` if it is outside.'
def sigmoid(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`1 / (1 + exp(-x))`.'
def sigmoid_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sigmoid`, written over its first argument, which is returned.'
def sign(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '-1, 0 or 1; for a complex number, `x / abs(x)`.'
def sign_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sign`, written over its first argument, which is returned.'
def signbit(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether the sign bit is set, as it is in -0.0.'
def signbit_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`signbit`, written over its first argument, which is returned.'
def sin(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The sine.'
def sin_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sin`, written over its first argument, which is returned.'
def sinc(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sin(pi x) / (pi x)`, and 1 at zero.'
def sinc_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sinc`, written over its first argument, which is returned.'
def sinh(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The hyperbolic sine.'
def sinh_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sinh`, written over its first argument, which is returned.'
def slice(input: Tensor, axes: Sequence[_builtins.int] = ..., starts: Any = ..., ends: Any = ..., **kwargs: Any) -> Tensor:
    'A view from `starts` to `ends` along `axes`, with the bounds read as Python reads them.'
def slice_scatter(x: Tensor = ..., value: Tensor = ..., axes: Sequence[_builtins.int] = ..., starts: Any = ..., ends: Any = ..., strides: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with `value` in place of a strided slice.'
def softmax(input: Tensor, dim: _builtins.int | None = None, dtype: Any = None, *, axis: _builtins.int | None = None, **kwargs: Any) -> Tensor:
    'Softmax along `dim` or `axis`; by default 0 for a tensor of 0, 1 or 3 axes, and else 1.'
def sort(x: Tensor = ..., axis: _builtins.int = -1, descending: _builtins.bool = False, stable: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` sorted along `axis`. It is always stable, and NaN is the largest.'
def split(x: Tensor = ..., num_or_sections: Any = ..., axis: Any = 0, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    'Copies of equal parts of `x`, or of parts with the given sizes, of which one may be -1.'
def sqrt(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The square root.'
def sqrt_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sqrt`, written over its first argument, which is returned.'
def square(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * x`.'
def square_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`square`, written over its first argument, which is returned.'
def squeeze(x: Tensor = ..., axis: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view without the axes of size 1, among those given or else among all.\n\nA Program fixes ranks: a free size that is named must be 1 when it runs, and any other stays.'
def squeeze_(x: Tensor = ..., axis: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`squeeze`, but its first argument becomes the result.'
def stack(x: Sequence[Tensor] = ..., axis: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors joined along a new axis.'
def standard_gamma(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Gamma with the concentrations `x` and a rate of 1. It has no gradient.'
@overload
def standard_normal(shape: Any = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Standard normal; for a complex dtype, each part has variance 1/2.'
@overload
def standard_normal(*shape: IntLike, **kwargs: Any) -> Tensor: ...
def stanh(x: Tensor = ..., scale_a: _builtins.float = 0.67, scale_b: _builtins.float = 1.7159, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`scale_b * tanh(scale_a * x)`.'
def std(x: Tensor = ..., axis: Any = None, unbiased: _builtins.bool = True, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The square root of `var`. Where that is zero, so is the gradient.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def strided_slice(x: Tensor = ..., axes: Sequence[_builtins.int] = ..., starts: Any = ..., ends: Any = ..., strides: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view from `starts` to `ends` along `axes`, in steps of `strides`.'
def sub(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, *, alpha: Any = 1, **kwargs: Any) -> Tensor:
    '`x - alpha * y`.'
def sub_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, *, alpha: Any = 1, **kwargs: Any) -> Tensor:
    '`subtract`, written over its first argument, which is returned.'
def subtract(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, *, alpha: Any = 1, **kwargs: Any) -> Tensor:
    '`x - alpha * y`.'
def subtract_(x: Tensor = ..., y: Any = ..., name: _builtins.str | None = None, *, alpha: Any = 1, **kwargs: Any) -> Tensor:
    '`subtract`, written over its first argument, which is returned.'
def sum(x: Tensor = ..., axis: IntsLike | None = None, dtype: DTypeLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The sum over `axis`, or over all. Integers and bools add up in int64.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes. A sum over all is 0-D.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> x.sum().item(), paddle.sum(x, axis=1).tolist()\n    (21, [6, 15])"
def swapaxes(x: Tensor = ..., perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None, **kwargs: Any) -> Tensor:
    'A view whose axis i is axis `perm[i]` of `x`. Two ints in place of `perm` swap those axes.\n\nAxes beyond the end of `perm` stay where they are.'
def swapaxes_(x: Tensor = ..., perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None, **kwargs: Any) -> Tensor:
    '`transpose`, but its first argument becomes the result.'
def swapdims(x: Tensor = ..., perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None, **kwargs: Any) -> Tensor:
    'A view whose axis i is axis `perm[i]` of `x`. Two ints in place of `perm` swap those axes.\n\nAxes beyond the end of `perm` stay where they are.'
def swapdims_(x: Tensor = ..., perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None, **kwargs: Any) -> Tensor:
    '`transpose`, but its first argument becomes the result.'
def t(input: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The transpose of a matrix; a vector or a number as it is.'
def t_(input: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`t`, but its first argument becomes the result.'
def take(x: Tensor = ..., index: Tensor = ..., mode: _builtins.str = 'raise', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The elements at flat indices. `mode` is "raise", "wrap" or "clip" for those out of range.'
def take_along_axis(arr: Tensor = ..., indices: Tensor = ..., axis: _builtins.int = ..., broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
    'For each place of `indices`, the element that it names along `axis`.'
def take_along_dim(arr: Tensor = ..., indices: Tensor = ..., axis: _builtins.int = ..., broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
    'For each place of `indices`, the element that it names along `axis`.'
def tan(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tangent.'
def tan_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`tan`, written over its first argument, which is returned.'
def tanh(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The hyperbolic tangent.'
def tanh_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`tanh`, written over its first argument, which is returned.'
def tensor_split(x: Tensor = ..., num_or_indices: Any = ..., axis: Any = 0, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    'Copies of nearly equal parts of `x`, or of the parts between the given indices.'
def tensordot(x: Tensor = ..., y: Tensor = ..., axes: Any = 2, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The sum of products over `axes`: a count, one list for both tensors, or a list for each.'
@overload
def tile(x: Tensor = ..., repeat_times: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` repeated along each axis. The counts and the axes are matched from the end.'
@overload
def tile(x: Tensor, *repeat_times: IntLike, **kwargs: Any) -> Tensor: ...
from oarlock.tensor.interchange import to_dlpack as to_dlpack
from oarlock.tensor.construction import to_tensor as to_tensor
from oarlock.tensor.conversion import tolist as tolist
def top_p_sampling(x: Tensor = ..., ps: Tensor = ..., threshold: Tensor | None = None, topp_seed: Tensor | None = None, seed: _builtins.int = -1, k: _builtins.int = 0, mode: _builtins.str = 'truncated', return_top: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
    'For each row of probabilities, one drawn from the largest that add up to `ps`, and its index.\n\nThose below `threshold` are left out. `return_top` appends the `k` largest and their indices.'
def topk(x: Tensor = ..., k: Any = ..., axis: _builtins.int | None = None, largest: _builtins.bool = True, sorted: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Picked:
    'The `k` largest or smallest elements along `axis`, always in order, and their indices.'
def trace(x: Tensor = ..., offset: _builtins.int = 0, axis1: _builtins.int = 0, axis2: _builtins.int = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The sum along each diagonal of two axes.'
def transpose(x: Tensor = ..., perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None, **kwargs: Any) -> Tensor:
    'A view whose axis i is axis `perm[i]` of `x`. Two ints in place of `perm` swap those axes.\n\nAxes beyond the end of `perm` stay where they are.'
def transpose_(x: Tensor = ..., perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None, **kwargs: Any) -> Tensor:
    '`transpose`, but its first argument becomes the result.'
def trapezoid(y: Tensor = ..., x: Tensor | None = None, dx: Any = None, axis: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The integral of `y` over the points `x`, or over points `dx` apart.'
def tril(x: Tensor = ..., diagonal: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The matrices `x` with zeros above that diagonal.'
def tril_(x: Tensor = ..., diagonal: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`tril`, written over its first argument, which is returned.'
from oarlock.tensor.grids import tril_indices as tril_indices
def triu(x: Tensor = ..., diagonal: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The matrices `x` with zeros below that diagonal.'
def triu_(x: Tensor = ..., diagonal: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`triu`, written over its first argument, which is returned.'
from oarlock.tensor.grids import triu_indices as triu_indices
def true_divide(input: Tensor, other: Any, **kwargs: Any) -> Tensor:
    '`input / other`.'
def trunc(input: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`input` rounded towards zero.'
def trunc_(input: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`trunc`, written over its first argument, which is returned.'
def unbind(input: Tensor, axis: _builtins.int = 0, **kwargs: Any) -> _builtins.list[Tensor]:
    'A view of each slice along `axis`, without that axis.'
def unflatten(x: Tensor = ..., axis: _builtins.int = ..., shape: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with one axis split into `shape`, of which one size may be -1.'
def unfold(x: Tensor = ..., axis: _builtins.int = ..., size: _builtins.int = ..., step: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view of the windows of `size` along `axis`, `step` apart, with a new last axis for each.'
def uniform(shape: Any = ..., dtype: Any = None, min: Any = 0, max: Any = 1.0, seed: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Uniform in [min, max). A `seed` other than 0 gives the same numbers at each call.'
def unique(x: Tensor = ..., return_index: _builtins.bool = False, return_inverse: _builtins.bool = False, return_counts: _builtins.bool = False, axis: _builtins.int | None = None, dtype: Any = 'int64', sorted: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'The distinct elements, or slices along `axis`, always in order.\n\nOn request also the first index of each, the place of each input among them, and their counts.'
def unique_consecutive(x: Tensor = ..., return_inverse: _builtins.bool = False, return_counts: _builtins.bool = False, axis: _builtins.int | None = None, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'One element, or slice along `axis`, of each run of equal ones; the rest as in `unique`.'
def unsqueeze(x: Tensor = ..., axis: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view with axes of size 1 inserted, one after the other.'
def unsqueeze_(x: Tensor = ..., axis: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`unsqueeze`, but its first argument becomes the result.'
def unstack(x: Tensor = ..., axis: _builtins.int = 0, num: _builtins.int | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    'A copy of each slice along `axis`, without that axis. `num` says how many there are.'
def vander(x: Tensor = ..., n: _builtins.int | None = None, increasing: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The powers of the vector `x` from n - 1 down to 0, or increasing, as columns.'
def var(x: Tensor = ..., axis: Any = None, unbiased: _builtins.bool | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, *, correction: _builtins.float = 1, **kwargs: Any) -> Tensor:
    'The variance over `axis`, or over all: the squared deviations over n - `correction`.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def vecdot(x: Tensor = ..., y: Tensor = ..., axis: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The sum of `conj(x) * y` along `axis`.'
@overload
def view(x: Tensor = ..., shape_or_dtype: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The same memory in another shape, or its bytes as another dtype.'
@overload
def view(x: Tensor, *shape_or_dtype: IntLike, **kwargs: Any) -> Tensor: ...
def view_as(x: Tensor = ..., other: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The same memory in the shape of `other`.'
def view_as_complex(input: Tensor, **kwargs: Any) -> Tensor:
    "PyTorch's name for `as_complex`."
def view_as_real(input: Tensor, **kwargs: Any) -> Tensor:
    "PyTorch's name for `as_real`."
def vsplit(x: Tensor = ..., num_or_indices: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    '`tensor_split` along the rows.'
def vstack(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors along axis 0, with vectors as rows.'
def where(condition: Tensor, x: Any = None, y: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    '`x` where the condition holds and `y` elsewhere; with neither, where it holds.'
def where_(condition: Tensor, x: Any = None, y: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`where`, written over `x`, which is returned.'
@overload
def zeros(shape: Any = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A tensor of zeros.'
@overload
def zeros(*shape: IntLike, **kwargs: Any) -> Tensor: ...
def zeros_like(x: Tensor = ..., dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Zeros in the shape of `x`.'
array: Any
attribute: Any
creation: Any
linalg: Any
logic: Any
manipulation: Any
math: Any
ops: Any
random: Any
search: Any
stat: Any
tensor: Any
to_string: Any
def __getattr__(name: _builtins.str) -> Any: ...
