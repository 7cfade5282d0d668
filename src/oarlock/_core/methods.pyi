# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from collections.abc import Callable
from collections.abc import Sequence
from oarlock._core.storage import DenseTensor
from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike
from oarlock._typing import IntLike
from oarlock._typing import IntsLike
from oarlock._typing import VarType
from oarlock.tensor.conversion import ndarray
from oarlock.tensor.gradient import GradNode
from oarlock.tensor.gradient import HookHandle
from oarlock.tensor.members import Device
from oarlock.tensor.search import Picked
from typing import Any, overload
from typing import NoReturn
import builtins as _builtins

class Methods:
    def __getattr__(self, name: str) -> Any: ...
    def __getitem__(self, index: Any) -> Tensor: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...
    def __array__(self, dtype: Any = None, copy: Any = None) -> Any: ...
    def __float__(self) -> _builtins.float: ...
    def __int__(self) -> _builtins.int: ...
    def __index__(self) -> _builtins.int: ...
    def __neg__(self) -> Tensor: ...
    def __pos__(self) -> Tensor: ...
    def __abs__(self) -> Tensor: ...
    def __invert__(self) -> Tensor: ...
    def __eq__(self, other: Any) -> Tensor: ...  # type: ignore[override]
    def __ne__(self, other: Any) -> Tensor: ...  # type: ignore[override]
    def __lt__(self, other: Any) -> Tensor: ...
    def __le__(self, other: Any) -> Tensor: ...
    def __gt__(self, other: Any) -> Tensor: ...
    def __ge__(self, other: Any) -> Tensor: ...
    def __add__(self, other: Any) -> Tensor: ...
    def __sub__(self, other: Any) -> Tensor: ...
    def __mul__(self, other: Any) -> Tensor: ...
    def __truediv__(self, other: Any) -> Tensor: ...
    def __floordiv__(self, other: Any) -> Tensor: ...
    def __mod__(self, other: Any) -> Tensor: ...
    def __pow__(self, other: Any) -> Tensor: ...
    def __matmul__(self, other: Any) -> Tensor: ...
    def __and__(self, other: Any) -> Tensor: ...
    def __or__(self, other: Any) -> Tensor: ...
    def __xor__(self, other: Any) -> Tensor: ...
    def __lshift__(self, other: Any) -> Tensor: ...
    def __rshift__(self, other: Any) -> Tensor: ...
    def __radd__(self, other: Any) -> Tensor: ...
    def __rsub__(self, other: Any) -> Tensor: ...
    def __rmul__(self, other: Any) -> Tensor: ...
    def __rtruediv__(self, other: Any) -> Tensor: ...
    def __rfloordiv__(self, other: Any) -> Tensor: ...
    def __rmod__(self, other: Any) -> Tensor: ...
    def __rpow__(self, other: Any) -> Tensor: ...
    def __rmatmul__(self, other: Any) -> Tensor: ...
    def __rand__(self, other: Any) -> Tensor: ...
    def __ror__(self, other: Any) -> Tensor: ...
    def __rxor__(self, other: Any) -> Tensor: ...
    def __rlshift__(self, other: Any) -> Tensor: ...
    def __rrshift__(self, other: Any) -> Tensor: ...
    @property
    def T(self) -> Tensor:
        'A view with all axes reversed.'
    def abs(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The absolute value.'
    def abs_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`abs`, written over its first argument, which is returned.'
    def acos(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse cosine.'
    def acos_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`acos`, written over its first argument, which is returned.'
    def acosh(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse hyperbolic cosine.'
    def acosh_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`acosh`, written over its first argument, which is returned.'
    def add(self, y: Any = ..., name: _builtins.str | None = None, *, alpha: Any = 1, **kwargs: Any) -> Tensor:
        '`x + alpha * y`.'
    def add_(self, y: Any = ..., name: _builtins.str | None = None, *, alpha: Any = 1, **kwargs: Any) -> Tensor:
        '`add`, written over its first argument, which is returned.'
    def add_n(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The sum of tensors of one shape. 0-D ones may be among tensors of one element.'
    def addmm(self, x: Tensor = ..., y: Tensor = ..., beta: _builtins.float = 1.0, alpha: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`beta * input + alpha * (x @ y)`, for matrices.'
    def addmm_(self, x: Tensor = ..., y: Tensor = ..., beta: _builtins.float = 1.0, alpha: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`addmm`, written over its first argument, which is returned.'
    def all(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether every element over `axis`, or over all, is true.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def allclose(self, y: Tensor = ..., rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `isclose` holds everywhere, as a 0-D tensor.'
    def amax(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "`max`, also under PyTorch's keywords.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label."
    def amin(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "`min`, also under PyTorch's keywords.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label."
    def angle(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The argument of a complex number, in radians.'
    def angle_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`angle`, written over its first argument, which is returned.'
    def any(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether some element over `axis`, or over all, is true.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def apply(self, func: Callable[[Tensor], Tensor]) -> Tensor:
        '`func` of this tensor, which must not need a gradient.'
    def apply_(self, func: Callable[[Tensor], Tensor]) -> Tensor:
        '`apply`, written over this tensor.'
    def argmax(self, axis: Any = None, keepdim: _builtins.bool = False, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The index of the first largest element along `axis`, or in the flattened tensor.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def argmin(self, axis: Any = None, keepdim: _builtins.bool = False, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The index of the first smallest element along `axis`, or in the flattened tensor.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def argsort(self, axis: _builtins.int = -1, descending: _builtins.bool = False, stable: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The indices that sort `x` along `axis`. It is always stable, and NaN is the largest.'
    def argwhere(self, **kwargs: Any) -> Tensor:
        'The indices of the elements that are not zero, a row for each.'
    def as_complex(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view of the pairs along the last axis as complex numbers.'
    def as_real(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view of the real and imaginary parts along a new last axis.'
    def as_strided(self, shape: Any = ..., stride: Any = ..., offset: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view of the memory behind `x`. Strides count elements, and `offset` bytes.'
    def asin(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse sine.'
    def asin_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`asin`, written over its first argument, which is returned.'
    def asinh(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse hyperbolic sine.'
    def asinh_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`asinh`, written over its first argument, which is returned.'
    def astype(self, dtype: Any = ..., **kwargs: Any) -> Tensor:
        '`x` in another dtype; `x` itself if it has that one.'
    def atan(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse tangent.'
    def atan2(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The angle of the point (y, x), in [-pi, pi].'
    def atan2_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`atan2`, written over its first argument, which is returned.'
    def atan_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`atan`, written over its first argument, which is returned.'
    def atanh(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse hyperbolic tangent.'
    def atanh_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`atanh`, written over its first argument, which is returned.'
    def atleast_1d(self, *inputs: Any, name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'Each input with one axis or more; a list, if there are several.'
    def atleast_2d(self, *inputs: Any, name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'Each input with two axes or more, a vector as a row; a list, if there are several.'
    def atleast_3d(self, *inputs: Any, name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'Each input with three axes or more, as in NumPy; a list, if there are several.'
    def backward(self, grad_tensor: Tensor | None = None, retain_graph: _builtins.bool = False) -> None:
        "Add this tensor's gradient to the `.grad` of each leaf. The seed defaults to ones."
    def baddbmm(self, x: Tensor = ..., y: Tensor = ..., beta: _builtins.float = 1.0, alpha: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`beta * input + alpha * (x @ y)`, for batches of matrices.'
    def baddbmm_(self, x: Tensor = ..., y: Tensor = ..., beta: _builtins.float = 1.0, alpha: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`baddbmm`, written over its first argument, which is returned.'
    def bernoulli_(self, p: Any = 0.5, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with 1 with probability `p`, and else 0.'
    def bfloat16(self) -> Tensor:
        'This tensor as bfloat16; itself if it has that dtype.'
    def bincount(self, weights: Tensor | None = None, minlength: Any = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'How often each of 0, 1, 2, ... occurs in the vector `x`, or the sum of its weights.'
    def bitwise_and(self, y: Any = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x & y`.'
    def bitwise_and_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x &= y`.'
    def bitwise_invert(self, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`~x`.'
    def bitwise_invert_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`~x`, written over `x`.'
    def bitwise_left_shift(self, y: Any = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x << y`. Arithmetic and logical shifts to the left are the same.'
    def bitwise_left_shift_(self, y: Any = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`bitwise_left_shift`, written over its first argument, which is returned.'
    def bitwise_not(self, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`~x`.'
    def bitwise_not_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`~x`, written over `x`.'
    def bitwise_or(self, y: Any = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x | y`.'
    def bitwise_or_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x |= y`.'
    def bitwise_right_shift(self, y: Any = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x >> y`, which keeps the sign; a logical shift brings in zeros.'
    def bitwise_right_shift_(self, y: Any = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`bitwise_right_shift`, written over its first argument, which is returned.'
    def bitwise_xor(self, y: Any = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x ^ y`.'
    def bitwise_xor_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x ^= y`.'
    @property
    def block(self) -> Any:
        'The top block of the default Program, which legacy code passes to initializers.'
    def block_diag(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A matrix with the inputs along its diagonal, and zeros elsewhere.'
    def bmm(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The products of two equally long batches of matrices.'
    def bool(self) -> Tensor:
        'This tensor as bool; itself if it has that dtype.'
    def broadcast_shape(self, y_shape: Sequence[_builtins.int], **kwargs: Any) -> _builtins.list[_builtins.int]:
        'The shape that both broadcast to. -1 is a size that is not known.'
    def broadcast_shapes(self, *shapes: Sequence[_builtins.int], **kwargs: Any) -> _builtins.list[_builtins.int]:
        'The shape that all of these broadcast to. -1 is a size that is not known.'
    def broadcast_tensors(self, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        'Each tensor broadcast to the shape that they have in common.'
    def broadcast_to(self, shape: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` broadcast to `shape`, where -1 keeps that axis.'
    def bucketize(self, sorted_sequence: Tensor = ..., out_int32: _builtins.bool = False, right: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The bucket of each element, among those that a sorted vector bounds.'
    def byte(self) -> Tensor:
        'This tensor as uint8; itself if it has that dtype.'
    def cast(self, dtype: Any = ..., **kwargs: Any) -> Tensor:
        '`x` in another dtype; `x` itself if it has that one.'
    def cast_(self, dtype: Any = ..., **kwargs: Any) -> Tensor:
        '`cast`, but its first argument becomes the result.'
    def cauchy_(self, loc: Any = 0, scale: Any = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with Cauchy numbers.'
    def cdist(self, y: Tensor = ..., p: _builtins.float = 2.0, compute_mode: _builtins.str = 'use_mm_for_euclid_dist_if_necessary', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The distance from each row of `x` to each row of `y`. Batch axes broadcast.'
    def cdouble(self) -> Tensor:
        'This tensor as complex128; itself if it has that dtype.'
    def ceil(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` rounded up.'
    def ceil_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`ceil`, written over its first argument, which is returned.'
    def cfloat(self) -> Tensor:
        'This tensor as complex64; itself if it has that dtype.'
    def char(self) -> Tensor:
        'This tensor as int8; itself if it has that dtype.'
    def cholesky(self, upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The triangle L with `L @ L.mT = x`, or its transpose, for positive definite matrices.'
    def cholesky_inverse(self, upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse of `x @ x.mT`, or with `upper` of `x.mT @ x`.'
    def cholesky_solve(self, y: Tensor = ..., upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The solution of `a @ out = x`, where `y` is the Cholesky factor of a.'
    def chunk(self, chunks: _builtins.int, axis: Any = 0, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        'Copies of `chunks` equal parts of `x`.'
    def clamp(self, min: Any = None, max: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` limited to [min, max]. The gradient passes at the bounds.'
    def clamp_(self, min: Any = None, max: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`clip`, written over its first argument, which is returned.'
    def clear_grad(self, set_to_zero: _builtins.bool = True) -> None:
        'Make `.grad` zeros, or None. A sparse one always becomes None.'
    def clear_gradient(self, set_to_zero: _builtins.bool = True) -> None:
        'Make `.grad` zeros, or None. A sparse one always becomes None.'
    def clip(self, min: Any = None, max: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` limited to [min, max]. The gradient passes at the bounds.'
    def clip_(self, min: Any = None, max: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`clip`, written over its first argument, which is returned.'
    def clone(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy through which gradients pass.'
    def coalesce(self) -> NoReturn:
        'The same, with each place once and in order.'
    def cols(self) -> NoReturn:
        'The column of each stored element.'
    def combinations(self, r: _builtins.int = 2, with_replacement: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A row for each way to choose `r` elements of a vector.'
    def complex128(self) -> Tensor:
        'This tensor as complex128; itself if it has that dtype.'
    def complex64(self) -> Tensor:
        'This tensor as complex64; itself if it has that dtype.'
    def concat(self, axis: Any = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The tensors joined along an axis that they have. A 0-D one counts as a vector.'
    def cond(self, p: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The condition number in the norm `p` of `matrix_norm`, by default 2.'
    def conj(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The complex conjugate.'
    def conj_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`conj`, written over its first argument, which is returned.'
    def contiguous(self) -> Tensor:
        'This tensor if its elements lie in row order, or else a copy whose elements do.'
    def copy_(self, other: Tensor, blocking: _builtins.bool = True) -> Tensor:
        'Take the values of `other`, and its shape if that differs, off the tape.'
    def copysign(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The magnitude of `x` with the sign of `y`.'
    def copysign_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`copysign`, written over its first argument, which is returned.'
    def corrcoef(self, rowvar: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "Pearson's correlation of the rows, or of the columns."
    def cos(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The cosine.'
    def cos_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`cos`, written over its first argument, which is returned.'
    def cosh(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The hyperbolic cosine.'
    def cosh_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`cosh`, written over its first argument, which is returned.'
    def count_nonzero(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'How many elements over `axis`, or over all, are not zero.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def cov(self, rowvar: _builtins.bool = True, ddof: _builtins.bool = True, fweights: Tensor | None = None, aweights: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The covariance of the rows, or of the columns. `fweights` count, and `aweights` weigh.'
    def cpu(self) -> Tensor:
        'This tensor on the host.'
    def create_parameter(self, *args: Any, **kwargs: Any) -> Any:
        '`paddle.nn.layer.parameters.create_parameter`, as a method.'
    def create_tensor(self, name: _builtins.str | None = None, persistable: _builtins.bool = False, **kwargs: Any) -> Tensor:
        'A tensor with no elements, to be filled later.'
    def cross(self, y: Tensor = ..., axis: Any = 9, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The cross product along `axis`, by default the first of size 3.'
    def crows(self) -> NoReturn:
        'Where each row starts among the stored elements.'
    def cuda(self, device_id: Any = None, blocking: _builtins.bool = True) -> Tensor:
        'This tensor on that GPU, or on the current one.'
    def cummax(self, axis: Any = None, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Picked:
        'The running maximum along `axis`, or of the flattened tensor, and its last index.'
    def cummin(self, axis: Any = None, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Picked:
        'The running minimum along `axis`, or of the flattened tensor, and its last index.'
    def cumprod(self, dim: Any = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The running product along `dim`, or of the flattened tensor.'
    def cumprod_(self, dim: Any = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`cumprod`, written over `x`, which with no `dim` is flattened.'
    def cumsum(self, axis: Any = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The running sum along `axis`, or of the flattened tensor. Integers add up in int64.'
    def cumsum_(self, axis: Any = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`cumsum`, written over `x`, which with no `axis` is flattened.'
    def cumulative_trapezoid(self, x: Tensor | None = None, dx: Any = None, axis: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`trapezoid` from the first point to each of the others.'
    @property
    def data(self) -> Tensor:
        'The same memory with no history. Assigning points this tensor at other memory.'
    @data.setter
    def data(self, value: Any) -> None: ...
    def data_ptr(self) -> _builtins.int:
        'The address of the first element. The others lie as `strides` says.'
    def deg2rad(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Degrees as radians.'
    def deg2rad_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`deg2rad`, written over its first argument, which is returned.'
    def dense_dim(self) -> _builtins.int:
        'How many axes follow the sparse ones.'
    def detach(self) -> Tensor:
        'The same memory with no history.'
    def detach_(self) -> Tensor:
        "Drop this tensor's history."
    @property
    def device(self) -> Device:
        ...
    def diag(self, offset: _builtins.int = 0, padding_value: _builtins.float = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A matrix with the vector `x` on a diagonal, or a copy of a diagonal of the matrix `x`.'
    def diag_embed(self, offset: _builtins.int = 0, dim1: _builtins.int = -2, dim2: _builtins.int = -1, **kwargs: Any) -> Tensor:
        'Matrices over `dim1` and `dim2` that hold the last axis of `input` on a diagonal.'
    def diagflat(self, offset: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A matrix with all elements of `x` on a diagonal.'
    def diagonal(self, offset: _builtins.int = 0, axis1: _builtins.int = 0, axis2: _builtins.int = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view of the diagonals of two axes, as a new last axis. A positive offset lies above.'
    def diagonal_scatter(self, y: Tensor = ..., offset: _builtins.int = 0, axis1: _builtins.int = 0, axis2: _builtins.int = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with `y` in place of its diagonals.'
    def diff(self, n: _builtins.int = 1, axis: _builtins.int = -1, prepend: Tensor | None = None, append: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Each element minus the one before, `n` times over; for bools, whether they differ.'
    def digamma(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The derivative of `lgamma`.'
    def digamma_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`digamma`, written over its first argument, which is returned.'
    def dim(self) -> _builtins.int:
        'The number of axes.'
    def dist(self, y: Tensor = ..., p: _builtins.float = 2, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The p-norm of all elements of `x - y`.'
    def div(self, y: Any = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x / y`, which is float32 for integers unless it is rounded: by "trunc" or by "floor".'
    def div_(self, y: Any = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`divide`, written over its first argument, which is returned.'
    def divide(self, y: Any = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x / y`, which is float32 for integers unless it is rounded: by "trunc" or by "floor".'
    def divide_(self, y: Any = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`divide`, written over its first argument, which is returned.'
    def dot(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The dot product of two vectors, or of each pair of rows of two matrices.'
    def double(self) -> Tensor:
        'This tensor as float64; itself if it has that dtype.'
    def dsplit(self, num_or_indices: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        '`tensor_split` along axis 2.'
    def eig(self, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
        'The eigenvalues and the right eigenvectors of square matrices, as complex numbers.'
    def eigvals(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The eigenvalues of square matrices, as complex numbers.'
    def eigvalsh(self, UPLO: _builtins.str = 'L', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The rising eigenvalues of symmetric matrices, of which one triangle is read.'
    def element_size(self) -> _builtins.int:
        'The bytes of one element.'
    def eq(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x == y`.'
    def eq_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`equal`, written over its first argument, which is returned.'
    def equal(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x == y`.'
    def equal_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`equal`, written over its first argument, which is returned.'
    def equal_all(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether shapes and elements are the same, as a 0-D tensor.'
    def erf(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The error function.'
    def erf_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`erf`, written over its first argument, which is returned.'
    def erfinv(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse of `erf`.'
    def erfinv_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`erfinv`, written over its first argument, which is returned.'
    def exp(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'e to the power of `x`.'
    def exp_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`exp`, written over its first argument, which is returned.'
    @overload
    def expand(self, shape: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` broadcast to `shape`, where -1 keeps that axis.'
    @overload
    def expand(self, *shape: IntLike, **kwargs: Any) -> Tensor: ...
    def expand_as(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` broadcast to the shape of `y`.'
    def expm1(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`exp(x) - 1`, accurate near zero.'
    def expm1_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`expm1`, written over its first argument, which is returned.'
    def exponential_(self, lam: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with exponential numbers of rate `lam`.'
    def fill_(self, value: Any) -> Tensor:
        'Write one number everywhere.'
    def fill_diagonal_(self, value: _builtins.float = ..., offset: _builtins.int = 0, wrap: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "Write `value` on a diagonal. With `wrap`, a tall matrix has a new one after a row's gap."
    def fill_diagonal_tensor(self, y: Tensor = ..., offset: _builtins.int = 0, dim1: _builtins.int = 0, dim2: _builtins.int = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with `y` in place of its diagonals.'
    def fill_diagonal_tensor_(self, y: Tensor = ..., offset: _builtins.int = 0, dim1: _builtins.int = 0, dim2: _builtins.int = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`fill_diagonal_tensor`, written over its first argument, which is returned.'
    def flatten(self, start_axis: _builtins.int = 0, stop_axis: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with the axes from `start_axis` to `stop_axis` merged into one.'
    def flatten_(self, start_axis: _builtins.int = 0, stop_axis: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`flatten`, but its first argument becomes the result.'
    def flip(self, axis: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` backwards along the given axes.'
    def float(self) -> Tensor:
        'This tensor as float32; itself if it has that dtype.'
    def float16(self) -> Tensor:
        'This tensor as float16; itself if it has that dtype.'
    def float32(self) -> Tensor:
        'This tensor as float32; itself if it has that dtype.'
    def float64(self) -> Tensor:
        'This tensor as float64; itself if it has that dtype.'
    def floor(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` rounded down.'
    def floor_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`floor`, written over its first argument, which is returned.'
    def floor_divide(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x // y`, which rounds down.'
    def floor_divide_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`floor_divide`, written over its first argument, which is returned.'
    def floor_mod(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x % y`, signed like `y`.'
    def floor_mod_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`remainder`, written over its first argument, which is returned.'
    def fmax(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The larger of each pair, ignoring NaN.'
    def fmax_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`fmax`, written over its first argument, which is returned.'
    def fmin(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The smaller of each pair, ignoring NaN.'
    def fmin_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`fmin`, written over its first argument, which is returned.'
    def frac(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The fractional part, signed like `x`.'
    def frac_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`frac`, written over its first argument, which is returned.'
    def frexp(self, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
        'The mantissa, of magnitude in [0.5, 1), and the exponent of 2; both in the dtype of `x`.'
    def gammainc(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The regularised lower incomplete gamma function.'
    def gammainc_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`gammainc`, written over its first argument, which is returned.'
    def gammaincc(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`1 - gammainc(x, y)`, accurate in the tail.'
    def gammaincc_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`gammaincc`, written over its first argument, which is returned.'
    def gammaln(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(abs(gamma(x)))`.'
    def gammaln_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`lgamma`, written over its first argument, which is returned.'
    def gather(self, index: Tensor, axis: Any = None, name: _builtins.str | None = None, out: Tensor | None = None, *, dim: _builtins.int | None = None, sparse_grad: _builtins.bool = False, **kwargs: Any) -> Tensor:
        'The slices of `x` along `axis` at `index`; a 0-D index drops the axis.\n\nWith the axis before the index, as in PyTorch, this is `take_along_axis` without broadcasting.'
    def gather_nd(self, index: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The elements or slices of `x` at the coordinates along the last axis of `index`.'
    def gcd(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The greatest common divisor.'
    def gcd_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`gcd`, written over its first argument, which is returned.'
    def ge(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x >= y`.'
    def ge_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`greater_equal`, written over its first argument, which is returned.'
    def geometric_(self, probs: Any, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with the number of trials up to and including the first success.'
    def get_device(self) -> _builtins.int:
        'The number of the GPU that holds this tensor, or -1.'
    def get_map_tensor(self) -> _builtins.dict[_builtins.str, _builtins.int]:
        'The table that `set_vocab` attached.'
    def get_strides(self) -> _builtins.list[_builtins.int]:
        '`strides`, as a method.'
    def get_tensor(self) -> DenseTensor:
        "A handle on this tensor's data, for reading and setting it."
    @property
    def grad(self) -> Tensor | None:
        'What backward has added up here: for a leaf, or after `retain_grads`.'
    @grad.setter
    def grad(self, value: Any) -> None: ...
    @property
    def grad_(self) -> Tensor | None:
        'What backward has added up here: for a leaf, or after `retain_grads`.'
    @grad_.setter
    def grad_(self, value: Any) -> None: ...
    @property
    def grad_fn(self) -> GradNode | None:
        "The last step of this tensor's history."
    def gradient(self) -> Any:
        '`.grad` as a NumPy array. A sparse one comes with the numbers of its rows.'
    def greater(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x > y`.'
    def greater_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`greater_than`, written over its first argument, which is returned.'
    def greater_equal(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x >= y`.'
    def greater_equal_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`greater_equal`, written over its first argument, which is returned.'
    def greater_than(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x > y`.'
    def greater_than_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`greater_than`, written over its first argument, which is returned.'
    def gt(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x > y`.'
    def gt_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`greater_than`, written over its first argument, which is returned.'
    def half(self) -> Tensor:
        'This tensor as float16; itself if it has that dtype.'
    def heaviside(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '0 where `x` is negative, 1 where positive, else `y`.'
    def heaviside_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`heaviside`, written over its first argument, which is returned.'
    def histogram(self, bins: _builtins.int = 100, min: _builtins.float = 0.0, max: _builtins.float = 0.0, weight: Tensor | None = None, density: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The count in each of `bins` even bins, as int64; weights or a density give float32.'
    def histogram_bin_edges(self, bins: _builtins.int = 100, min: _builtins.float = 0.0, max: _builtins.float = 0.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`bins` + 1 even float32 edges from `min` to `max`; if both are 0, over all of `input`.'
    def histogramdd(self, bins: Any = 10, ranges: Any = None, density: _builtins.bool = False, weights: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, _builtins.list[Tensor]]:
        'The histogram of the points along the last axis of `x`, and the edges in each dimension.\n\n`bins` is a count, or for each dimension a count or its edges. `ranges` is min, max, min, ...'
    def householder_product(self, tau: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The leading columns of the product of the reflections in `x`, whose weights are `tau`.'
    def hsplit(self, num_or_indices: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        '`tensor_split` along axis 1, or along a vector.'
    def hypot(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sqrt(x ** 2 + y ** 2)` without overflow.'
    def hypot_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`hypot`, written over its first argument, which is returned.'
    def i0(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The modified Bessel function of the first kind, of order 0.'
    def i0_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`i0`, written over its first argument, which is returned.'
    def i0e(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`i0(x) * exp(-abs(x))`.'
    def i0e_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`i0e`, written over its first argument, which is returned.'
    def i1(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The modified Bessel function of the first kind, of order 1.'
    def i1_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`i1`, written over its first argument, which is returned.'
    def i1e(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`i1(x) * exp(-abs(x))`.'
    def i1e_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`i1e`, written over its first argument, which is returned.'
    def imag(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The imaginary part; zeros for a real `x`.'
    def increment(self, value: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Add `value` to the one element of `x`, in place.'
    def index_add(self, index: Tensor, axis: _builtins.int = ..., value: Tensor = ..., alpha: _builtins.float = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with `alpha * value` added to its slices along `axis` at `index`.'
    def index_add_(self, index: Tensor, axis: _builtins.int = ..., value: Tensor = ..., alpha: _builtins.float = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`index_add`, written over its first argument, which is returned.'
    def index_fill(self, index: Tensor, axis: _builtins.int = ..., value: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with `value` in its slices along `axis` at `index`.'
    def index_fill_(self, index: Tensor, axis: _builtins.int = ..., value: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`index_fill`, written over its first argument, which is returned.'
    def index_put(self, indices: Sequence[Tensor], value: Tensor = ..., accumulate: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` after `x[indices] = value`, or with `value` added there once for each mention.'
    def index_put_(self, indices: Sequence[Tensor], value: Tensor = ..., accumulate: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`index_put`, written over its first argument, which is returned.'
    def index_sample(self, index: Tensor, **kwargs: Any) -> Tensor:
        'From each row of the matrix `x`, the elements that the same row of `index` names.'
    def index_select(self, index: Tensor, axis: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The slices of `x` along `axis` at `index`.'
    def indices(self) -> NoReturn:
        'A row of coordinates for each sparse axis.'
    def inner(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The dot product of each vector along the last axis of `x` with each of `y`.'
    @property
    def inplace_version(self) -> _builtins.int:
        'How often this memory has been written to.'
    def int(self) -> Tensor:
        'This tensor as int32; itself if it has that dtype.'
    def int16(self) -> Tensor:
        'This tensor as int16; itself if it has that dtype.'
    def int32(self) -> Tensor:
        'This tensor as int32; itself if it has that dtype.'
    def int64(self) -> Tensor:
        'This tensor as int64; itself if it has that dtype.'
    def int8(self) -> Tensor:
        'This tensor as int8; itself if it has that dtype.'
    def inverse(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse of each matrix. A singular one raises.'
    def is_coalesced(self) -> NoReturn:
        'Whether it is known to be coalesced.'
    def is_complex(self, **kwargs: Any) -> _builtins.bool:
        'Whether the dtype of `x` is complex.'
    def is_contiguous(self) -> _builtins.bool:
        'Whether the elements lie in row order, with no gaps.'
    @property
    def is_cuda(self) -> _builtins.bool:
        ...
    def is_dense(self) -> _builtins.bool:
        'Whether all elements are stored.'
    def is_dist(self) -> _builtins.bool:
        'False: every tensor is whole in its process.'
    def is_empty(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` has no elements, as a 0-D tensor.'
    def is_floating_point(self, **kwargs: Any) -> _builtins.bool:
        'Whether the dtype of `x` is a real floating one.'
    def is_integer(self, **kwargs: Any) -> _builtins.bool:
        'Whether the dtype of `x` is an integer one; bool is not.'
    def is_same_shape(self, y: Tensor) -> _builtins.bool:
        'Whether `y` has the same shape.'
    def is_selected_rows(self) -> _builtins.bool:
        'Whether this is the gradient of a sparse embedding.'
    def is_sparse(self) -> _builtins.bool:
        'Whether this is a COO or a CSR tensor.'
    def is_sparse_coo(self) -> _builtins.bool:
        'Whether this stores the coordinates of its elements.'
    def is_sparse_csr(self) -> _builtins.bool:
        'Whether this stores its elements row by row.'
    def is_tensor(self, **kwargs: Any) -> _builtins.bool:
        'Whether `x` is a tensor, eager or in a graph.'
    def isclose(self, y: Tensor = ..., rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `abs(x - y) <= atol + rtol * abs(y)`. An infinity is close only to itself.'
    def isfinite(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` is neither infinite nor NaN.'
    def isfinite_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`isfinite`, written over its first argument, which is returned.'
    def isin(self, test_x: Tensor = ..., assume_unique: _builtins.bool = False, invert: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether each element occurs in `test_x`. `assume_unique` is a hint, and has no effect.'
    def isinf(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` is infinite.'
    def isinf_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`isinf`, written over its first argument, which is returned.'
    def isnan(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` is NaN.'
    def isnan_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`isnan`, written over its first argument, which is returned.'
    def isneginf(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` is -inf.'
    def isneginf_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`isneginf`, written over its first argument, which is returned.'
    def isposinf(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` is +inf.'
    def isposinf_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`isposinf`, written over its first argument, which is returned.'
    def isreal(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether the imaginary part is zero.'
    def isreal_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`isreal`, written over its first argument, which is returned.'
    def istft(self, *args: Any, **kwargs: Any) -> Any:
        '`paddle.signal.istft`, as a method.'
    def item(self, *index: _builtins.int) -> Any:
        'The one element, or the one at a flat or full index, as a Python number.'
    @property
    def itemsize(self) -> _builtins.int:
        'The bytes of one element.'
    def kron(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The Kronecker product: a block `x[i] * y` in place of each element of `x`.'
    def kthvalue(self, k: _builtins.int, axis: _builtins.int | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Picked:
        'The `k`th smallest element along `axis`, counting from 1, and its index.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    @property
    def layout(self) -> _builtins.str:
        ...
    def lcm(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The least common multiple.'
    def lcm_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`lcm`, written over its first argument, which is returned.'
    def ldexp(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x * 2 ** y`.'
    def ldexp_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`ldexp`, written over its first argument, which is returned.'
    def le(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x <= y`.'
    def le_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`less_equal`, written over its first argument, which is returned.'
    def lerp(self, y: Tensor = ..., weight: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x + weight * (y - x)`, exact at both ends.'
    def lerp_(self, y: Tensor = ..., weight: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`lerp`, written over its first argument, which is returned.'
    def less(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x < y`.'
    def less_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`less_than`, written over its first argument, which is returned.'
    def less_equal(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x <= y`.'
    def less_equal_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`less_equal`, written over its first argument, which is returned.'
    def less_than(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x < y`.'
    def less_than_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`less_than`, written over its first argument, which is returned.'
    def lgamma(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(abs(gamma(x)))`.'
    def lgamma_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`lgamma`, written over its first argument, which is returned.'
    def log(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The natural logarithm.'
    def log10(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The logarithm to base 10.'
    def log10_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log10`, written over its first argument, which is returned.'
    def log1p(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(1 + x)`, accurate near zero.'
    def log1p_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log1p`, written over its first argument, which is returned.'
    def log2(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The logarithm to base 2.'
    def log2_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log2`, written over its first argument, which is returned.'
    def log_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log`, written over its first argument, which is returned.'
    def log_normal_(self, mean: Any = 1.0, std: Any = 2.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with the exponentials of normal numbers.'
    def logaddexp(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(exp(x) + exp(y))` without overflow.'
    def logaddexp_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`logaddexp`, written over its first argument, which is returned.'
    def logcumsumexp(self, axis: Any = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(cumsum(exp(x)))` without overflow.'
    def logical_and(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether both are true.'
    def logical_and_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`logical_and`, written over its first argument, which is returned.'
    def logical_not(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` is false or zero.'
    def logical_not_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`logical_not`, written over its first argument, which is returned.'
    def logical_or(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether either is true.'
    def logical_or_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`logical_or`, written over its first argument, which is returned.'
    def logical_xor(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether just one is true.'
    def logical_xor_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`logical_xor`, written over its first argument, which is returned.'
    def logit(self, eps: _builtins.float | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(x / (1 - x))`, after limiting `x` to [eps, 1 - eps].'
    def logit_(self, eps: _builtins.float | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`logit`, written over its first argument, which is returned.'
    def logsumexp(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(sum(exp(x)))` without overflow; -inf over nothing.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def long(self) -> Tensor:
        'This tensor as int64; itself if it has that dtype.'
    def lstsq(self, y: Tensor = ..., rcond: _builtins.float | None = None, driver: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor, Tensor, Tensor]:
        'The shortest least-squares solution, its squared residuals, the rank, the singular values.\n\n`driver` only selects the results, of which the others are empty: "gels" has no rank, "gelsy"\nno residuals, and neither has singular values. Residuals need a tall `x` of full rank.'
    def lt(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x < y`.'
    def lt_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`less_than`, written over its first argument, which is returned.'
    def lu(self, pivot: _builtins.bool = True, get_infos: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
        "L and U in one matrix, the row swaps, and on request the first zero of U's diagonal.\n\nRows count from 1, and the last result is 0 for a matrix of full rank."
    def lu_unpack(self, y: Tensor = ..., unpack_ludata: _builtins.bool = True, unpack_pivots: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
        'The matrices P, L and U for the two results of `lu`; those not asked for are empty.'
    @property
    def mT(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view with the last two axes swapped.'
    def masked_fill(self, mask: Tensor, value: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with `value` wherever `mask` holds. The three broadcast.'
    def masked_fill_(self, mask: Tensor, value: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`masked_fill`, written over its first argument, which is returned.'
    def masked_scatter(self, mask: Tensor, value: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with the elements of `value`, in order, wherever `mask` holds.'
    def masked_scatter_(self, mask: Tensor, value: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`masked_scatter`, written over its first argument, which is returned.'
    def masked_select(self, mask: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The elements where `mask` holds, as a vector. The two broadcast.'
    def matmul(self, y: Tensor = ..., transpose_x: _builtins.bool = False, transpose_y: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The matrix product. Batch axes broadcast, and a vector's axis is gone from the result."
    def matrix_power(self, n: _builtins.int, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Each matrix to the integer power `n`, which may be negative.'
    def matrix_transpose(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view with the last two axes swapped.'
    def max(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The largest element over `axis`, or over all. Ties share the gradient.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def maximum(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The larger of each pair; a tie shares the gradient.'
    def maximum_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`maximum`, written over its first argument, which is returned.'
    def mean(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, *, dtype: DTypeLike | None = None, **kwargs: Any) -> Tensor:
        "The mean over `axis`, or over all; NaN over nothing. That of integers is truncated.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n    dtype: The type that `x` is converted to first, which is also the result's."
    def median(self, axis: Any = None, keepdim: _builtins.bool = False, mode: _builtins.str = 'avg', name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'The median along `axis`, or of all: the mean of the middle two, or for "min" the lower.\n\nWith "min" and an axis, its indices come too. PyTorch\'s keywords make "min" the default.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def min(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The smallest element over `axis`, or over all. Ties share the gradient.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def minimum(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The smaller of each pair; a tie shares the gradient.'
    def minimum_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`minimum`, written over its first argument, which is returned.'
    def mm(self, mat2: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The matrix product.'
    def mod(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x % y`, signed like `y`.'
    def mod_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`remainder`, written over its first argument, which is returned.'
    def mode(self, axis: _builtins.int = -1, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Picked:
        'The smallest of the most frequent elements along `axis`, and its last index.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def moveaxis(self, source: Any, destination: Any, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view with the axes `source` at the places `destination`, and the others in order.'
    def msort(self, **kwargs: Any) -> Tensor:
        '`input` sorted along its first axis.'
    def mul(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x * y`.'
    def mul_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`multiply`, written over its first argument, which is returned.'
    def multi_dot(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The product of matrices in the cheapest order. The first and the last may be vectors.'
    def multigammaln(self, p: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The logarithm of the multivariate gamma function in `p` dimensions.'
    def multigammaln_(self, p: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`multigammaln`, written over its first argument, which is returned.'
    def multinomial(self, num_samples: Any = 1, replacement: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Indices along the last axis, drawn in proportion to the weights `x`.'
    def multiplex(self, index: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Row i of `inputs[index[i]]`, for each i.'
    def multiply(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x * y`.'
    def multiply_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`multiply`, written over its first argument, which is returned.'
    def mv(self, vec: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The product of a matrix and a vector.'
    def nan_to_num(self, nan: _builtins.float = 0.0, posinf: _builtins.float | None = None, neginf: _builtins.float | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with numbers for NaN and the infinities; by default the largest finite ones.'
    def nan_to_num_(self, nan: _builtins.float = 0.0, posinf: _builtins.float | None = None, neginf: _builtins.float | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`nan_to_num`, written over its first argument, which is returned.'
    def nanmean(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The mean of the elements that are not NaN.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def nanmedian(self, axis: Any = None, keepdim: _builtins.bool = False, mode: _builtins.str = 'avg', name: _builtins.str | None = None, **kwargs: Any) -> Any:
        '`median` of the elements that are not NaN. That of integers is truncated.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def nanquantile(self, q: Any, axis: Any = None, keepdim: _builtins.bool = False, interpolation: _builtins.str = 'linear', **kwargs: Any) -> Tensor:
        '`quantile` of the elements that are not NaN.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.'
    def nansum(self, axis: IntsLike | None = None, dtype: DTypeLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The sum of the elements that are not NaN.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label."
    def narrow(self, dim: _builtins.int, start: Any, length: _builtins.int, **kwargs: Any) -> Tensor:
        'A view of `length` slices along `dim`, from `start`.'
    def ndimension(self) -> _builtins.int:
        'The number of axes.'
    def ne(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x != y`.'
    def ne_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`not_equal`, written over its first argument, which is returned.'
    def neg(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`-x`.'
    def neg_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`neg`, written over its first argument, which is returned.'
    def negative(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`-x`.'
    def negative_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`neg`, written over its first argument, which is returned.'
    @overload
    def new_empty(self, size: Any, *, dtype: Any = None, **kwargs: Any) -> Tensor:
        'Zeros in the shape `size`, by default with the dtype of `x`.'
    @overload
    def new_empty(self, *size: IntLike, **kwargs: Any) -> Tensor: ...
    def new_full(self, size: Any, fill_value: Any, *, dtype: Any = None, **kwargs: Any) -> Tensor:
        '`fill_value` in the shape `size`, by default with the dtype of `x`.'
    @overload
    def new_ones(self, size: Any, *, dtype: Any = None, **kwargs: Any) -> Tensor:
        'Ones in the shape `size`, by default with the dtype of `x`.'
    @overload
    def new_ones(self, *size: IntLike, **kwargs: Any) -> Tensor: ...
    @overload
    def new_zeros(self, size: Any, *, dtype: Any = None, **kwargs: Any) -> Tensor:
        'Zeros in the shape `size`, by default with the dtype of `x`.'
    @overload
    def new_zeros(self, *size: IntLike, **kwargs: Any) -> Tensor: ...
    def nextafter(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The float next to `x` towards `y`.'
    def nextafter_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`nextafter`, written over its first argument, which is returned.'
    def nnz(self) -> NoReturn:
        'How many elements are stored.'
    def nonzero(self, as_tuple: _builtins.bool = False, **kwargs: Any) -> Any:
        'The indices of the elements that are not zero: a row for each, or a vector for each axis.'
    def norm(self, p: Any = None, axis: Any = None, keepdim: _builtins.bool = False, out: Tensor | None = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`matrix_norm` for two axes; `vector_norm` for any other number, or for all elements.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def normal_(self, mean: Any = 0.0, std: Any = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with normal numbers.'
    def not_equal(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x != y`.'
    def not_equal_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`not_equal`, written over its first argument, which is returned.'
    @property
    def num_shard(self) -> None:
        ...
    def numel(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The number of elements, as a 0-D int64 tensor.'
    def numpy(self, set_to_1d: _builtins.bool = False) -> ndarray:
        "A row-major copy. bfloat16 comes as its bits, in uint16.\n\nPaddle 2.5's argument has no effect, as in Paddle 3: a 0-D tensor gives a 0-D array."
    @property
    def offset(self) -> _builtins.int:
        'How many bytes into its memory this tensor starts.'
    def ormqr(self, tau: Tensor, y: Tensor = ..., left: _builtins.bool = True, transpose: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`Q @ y` or `y @ Q`, for the Q that `householder_product` gives, or its adjoint.\n\nWhere only the whole square Q fits `y`, that is taken.'
    def outer(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The matrix of each element of `x` times each of `y`.'
    def pca_lowrank(self, q: _builtins.int | None = None, center: _builtins.bool = True, niter: _builtins.int = 2, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor, Tensor]:
        '`svd_lowrank` of the rows of `x`, by default about their mean.'
    @overload
    def permute(self, dims: Any, **kwargs: Any) -> Tensor:
        'A view whose axis i is axis `dims[i]` of `input`.'
    @overload
    def permute(self, *dims: IntLike, **kwargs: Any) -> Tensor: ...
    def pin_memory(self, blocking: _builtins.bool = True) -> Tensor:
        'This tensor in page-locked host memory.'
    def pinv(self, rcond: Any = 1e-15, hermitian: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The pseudo-inverse. Singular values up to `rcond` times the largest count as zero.'
    def polar(self, angle: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`abs * exp(1j * angle)`.'
    def polygamma(self, n: _builtins.int, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The derivative of order `n` of `digamma`.'
    def polygamma_(self, n: _builtins.int, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`polygamma`, written over its first argument, which is returned.'
    def pow(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x ** y`.'
    def pow_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`pow`, written over its first argument, which is returned.'
    def prod(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, dtype: DTypeLike | None = None, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The product over `axis`, or over all.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    name: Not used. In Paddle it is only a label."
    def put_along_axis(self, indices: Tensor, values: Any = ..., axis: _builtins.int = ..., reduce: _builtins.str = 'assign', include_self: _builtins.bool = True, broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
        '`arr` with `values` at the places that `indices` names along `axis`.\n\n`reduce` is "assign", or combines the values of one place: "add", "mul", "mean", "amax", "amin".'
    def put_along_axis_(self, indices: Tensor, values: Any = ..., axis: _builtins.int = ..., reduce: _builtins.str = 'assign', include_self: _builtins.bool = True, broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
        '`put_along_axis`, written over its first argument, which is returned.'
    def qr(self, mode: _builtins.str = 'reduced', name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'An orthonormal Q and an upper triangle R: "reduced", "complete", or for "r" only R.'
    def quantile(self, q: Any, axis: Any = None, keepdim: _builtins.bool = False, interpolation: _builtins.str = 'linear', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The quantiles over `axis`, or over all. Several `q` make a new first axis.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def rad2deg(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Radians as degrees.'
    def rad2deg_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`rad2deg`, written over its first argument, which is returned.'
    def random_(self, from_: _builtins.int = 0, to: _builtins.int | None = None, *, generator: Any = None, **kwargs: Any) -> Tensor:
        'Fill `x` with integers uniform in [from_, to); by default up to what its dtype holds.'
    def rank(self, **kwargs: Any) -> Tensor:
        'The number of axes, as a 0-D int32 tensor.'
    def ravel(self, **kwargs: Any) -> Tensor:
        'All elements as a vector.'
    def real(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The real part; a real `x` itself.'
    def reciprocal(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`1 / x`.'
    def reciprocal_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`reciprocal`, written over its first argument, which is returned.'
    def reconstruct_from_(self, other: Tensor) -> None:
        'Take the memory and the history of `other`.'
    def reduce_as(self, target: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` summed down to the shape of `target`, which must broadcast to its own.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
    def register_hook(self, hook: Callable[[Tensor], Tensor | None]) -> HookHandle:
        'Call `hook(grad)` in backward; a tensor that it returns replaces the gradient.'
    def remainder(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x % y`, signed like `y`.'
    def remainder_(self, y: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`remainder`, written over its first argument, which is returned.'
    def renorm(self, p: _builtins.float = ..., axis: _builtins.int = ..., max_norm: _builtins.float = ..., **kwargs: Any) -> Tensor:
        '`x` with each slice along `axis` scaled down to a p-norm of `max_norm`, if it is above.'
    def renorm_(self, p: _builtins.float = ..., axis: _builtins.int = ..., max_norm: _builtins.float = ..., **kwargs: Any) -> Tensor:
        '`renorm`, written over its first argument, which is returned.'
    @overload
    def repeat(self, repeats: Any, **kwargs: Any) -> Tensor:
        "`tile`, under PyTorch's name."
    @overload
    def repeat(self, *repeats: IntLike, **kwargs: Any) -> Tensor: ...
    def repeat_interleave(self, repeats: Any, axis: _builtins.int | None = None, name: _builtins.str | None = None, *, output_size: _builtins.int | None = None, **kwargs: Any) -> Tensor:
        'Each slice along `axis`, or each element, repeated in its place: by one count, or its own.'
    @property
    def requires_grad(self) -> _builtins.bool:
        'The opposite of `stop_gradient`.'
    @requires_grad.setter
    def requires_grad(self, value: Any) -> None: ...
    def requires_grad_(self, requires_grad: _builtins.bool = True) -> Tensor:
        'Set `requires_grad`, and return this tensor.'
    @overload
    def reshape(self, shape: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` in `shape`, where -1 takes what is left and 0 keeps that axis.'
    @overload
    def reshape(self, *shape: IntLike, **kwargs: Any) -> Tensor: ...
    @overload
    def reshape_(self, shape: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`reshape`, but its first argument becomes the result.'
    @overload
    def reshape_(self, *shape: IntLike, **kwargs: Any) -> Tensor: ...
    def resize_(self, shape: Any = ..., fill_zero: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Give `x` any shape: its leading elements stay, and new ones are zero.'
    def retain_grads(self) -> None:
        'Keep the latest gradient in `.grad`, although this is no leaf.\n\nAs in Paddle, it is that of the present value, and from before any hook added later.'
    def reverse(self, axis: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` backwards along the given axes.'
    def roll(self, shifts: Any, axis: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` shifted along axes, or along all its elements; what leaves one end enters the other.'
    def rot90(self, k: _builtins.int = 1, axes: Sequence[_builtins.int] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` after `k` quarter turns, from the first of `axes` towards the second.'
    def round(self, decimals: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` rounded to `decimals` places; a half goes to the even neighbour.'
    def round_(self, decimals: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`round`, written over its first argument, which is returned.'
    def rows(self) -> NoReturn:
        "The table's row for each row of `numpy()`."
    def rsqrt(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`1 / sqrt(x)`.'
    def rsqrt_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`rsqrt`, written over its first argument, which is returned.'
    def scale(self, scale: Any = 1.0, bias: _builtins.float = 0.0, bias_after_scale: _builtins.bool = True, act: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x * scale + bias`, or `(x + bias) * scale`, in the dtype of `x`; then the activation.'
    def scale_(self, scale: Any = 1.0, bias: _builtins.float = 0.0, bias_after_scale: _builtins.bool = True, act: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`scale`, written over its first argument, which is returned.'
    def scatter(self, index: Any = None, updates: Any = None, overwrite: Any = True, name: _builtins.str | None = None, out: Tensor | None = None, *, dim: _builtins.int | None = None, src: Any = None, value: Any = None, reduce: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with `updates` as its rows at `index`. For a repeated index the last stays, or the sum.\n\nWith an axis before the index, as in PyTorch, this is `put_along_axis` without broadcasting.'
    def scatter_(self, index: Any = None, updates: Any = None, overwrite: Any = True, name: _builtins.str | None = None, out: Tensor | None = None, *, dim: _builtins.int | None = None, src: Any = None, value: Any = None, reduce: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`scatter`, written over its first argument, which is returned.'
    def scatter_add(self, dim: _builtins.int, index: Tensor, src: Tensor, **kwargs: Any) -> Tensor:
        '`input` with `src` added at the places that `index` names along `dim`.'
    def scatter_add_(self, dim: _builtins.int, index: Tensor, src: Tensor, **kwargs: Any) -> Tensor:
        '`scatter_add`, written over its first argument, which is returned.'
    def scatter_nd(self, updates: Tensor, shape: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Zeros of `shape`, with `updates` added at the coordinates along the last axis of `index`.'
    def scatter_nd_add(self, index: Tensor, updates: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with `updates` added at the coordinates along the last axis of `index`.'
    def scatter_reduce(self, dim: _builtins.int, index: Tensor, src: Tensor, reduce: _builtins.str, *, include_self: _builtins.bool = True, **kwargs: Any) -> Tensor:
        'As `scatter_add`, combining by "sum", "prod", "mean", "amax" or "amin".'
    def select_scatter(self, values: Tensor = ..., axis: _builtins.int = ..., index: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with `values` in place of slice `index` along `axis`.'
    def set_(self, source: Tensor | None = None, shape: Any = None, stride: Any = None, offset: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Make `x` show the memory of `source`, as `as_strided` would; with no source, nothing.'
    def set_tensor(self, value: Tensor | DenseTensor) -> None:
        'Point this tensor at the memory of another.'
    def set_value(self, value: Any) -> None:
        'Take the values of a tensor or an array of the same shape and dtype, off the tape.'
    def set_vocab(self, vocab: _builtins.dict[_builtins.str, _builtins.int]) -> None:
        'Attach a table from words to numbers.'
    def sgn(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '-1, 0 or 1; for a complex number, `x / abs(x)`.'
    def sgn_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sign`, written over its first argument, which is returned.'
    def shard_index(self, index_num: _builtins.int, nshards: _builtins.int, shard_id: _builtins.int, ignore_value: _builtins.int = -1, **kwargs: Any) -> Tensor:
        'Each index counted from the start of shard `shard_id`; `ignore_value` if it is outside.'
    def short(self) -> Tensor:
        'This tensor as int16; itself if it has that dtype.'
    def sigmoid(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`1 / (1 + exp(-x))`.'
    def sigmoid_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sigmoid`, written over its first argument, which is returned.'
    def sign(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '-1, 0 or 1; for a complex number, `x / abs(x)`.'
    def sign_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sign`, written over its first argument, which is returned.'
    def signbit(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether the sign bit is set, as it is in -0.0.'
    def signbit_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`signbit`, written over its first argument, which is returned.'
    def sin(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The sine.'
    def sin_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sin`, written over its first argument, which is returned.'
    def sinc(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sin(pi x) / (pi x)`, and 1 at zero.'
    def sinc_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sinc`, written over its first argument, which is returned.'
    def sinh(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The hyperbolic sine.'
    def sinh_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sinh`, written over its first argument, which is returned.'
    def slice(self, axes: Sequence[_builtins.int] = ..., starts: Any = ..., ends: Any = ..., **kwargs: Any) -> Tensor:
        'A view from `starts` to `ends` along `axes`, with the bounds read as Python reads them.'
    def slice_scatter(self, value: Tensor = ..., axes: Sequence[_builtins.int] = ..., starts: Any = ..., ends: Any = ..., strides: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with `value` in place of a strided slice.'
    def slogdet(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The signs of the determinants, stacked on the logarithms of their magnitudes.'
    def softmax(self, dim: _builtins.int | None = None, dtype: Any = None, *, axis: _builtins.int | None = None, **kwargs: Any) -> Tensor:
        'Softmax along `dim` or `axis`; by default 0 for a tensor of 0, 1 or 3 axes, and else 1.'
    def solve(self, y: Tensor = ..., left: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The solution of `x @ out = y`, or if not `left` of `out @ x = y`. `y` may hold vectors.'
    def sort(self, axis: _builtins.int = -1, descending: _builtins.bool = False, stable: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` sorted along `axis`. It is always stable, and NaN is the largest.'
    def sparse_dim(self) -> _builtins.int:
        'How many leading axes are sparse.'
    def split(self, num_or_sections: Any, axis: Any = 0, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        'Copies of equal parts of `x`, or of parts with the given sizes, of which one may be -1.'
    def split_with_sizes(self, split_sizes: Sequence[_builtins.int], dim: _builtins.int = 0, **kwargs: Any) -> _builtins.list[Tensor]:
        'Copies of the parts of `x` with the given sizes.'
    def sqrt(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The square root.'
    def sqrt_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sqrt`, written over its first argument, which is returned.'
    def square(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x * x`.'
    def square_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`square`, written over its first argument, which is returned.'
    def squeeze(self, axis: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view without the axes of size 1, among those given or else among all.\n\nA Program fixes ranks: a free size that is named must be 1 when it runs, and any other stays.'
    def squeeze_(self, axis: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`squeeze`, but its first argument becomes the result.'
    def stack(self, axis: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The tensors joined along a new axis.'
    def stanh(self, scale_a: _builtins.float = 0.67, scale_b: _builtins.float = 1.7159, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`scale_b * tanh(scale_a * x)`.'
    def std(self, axis: Any = None, unbiased: _builtins.bool = True, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The square root of `var`. Where that is zero, so is the gradient.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def stft(self, *args: Any, **kwargs: Any) -> Any:
        '`paddle.signal.stft`, as a method.'
    def stride(self, dim: _builtins.int | None = None) -> Any:
        'The step along one axis, or along each.'
    def strided_slice(self, axes: Sequence[_builtins.int] = ..., starts: Any = ..., ends: Any = ..., strides: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view from `starts` to `ends` along `axes`, in steps of `strides`.'
    @property
    def strides(self) -> _builtins.list[_builtins.int]:
        'The step along each axis, in elements.'
    def sub(self, y: Any = ..., name: _builtins.str | None = None, *, alpha: Any = 1, **kwargs: Any) -> Tensor:
        '`x - alpha * y`.'
    def sub_(self, y: Any = ..., name: _builtins.str | None = None, *, alpha: Any = 1, **kwargs: Any) -> Tensor:
        '`subtract`, written over its first argument, which is returned.'
    def subtract(self, y: Any = ..., name: _builtins.str | None = None, *, alpha: Any = 1, **kwargs: Any) -> Tensor:
        '`x - alpha * y`.'
    def subtract_(self, y: Any = ..., name: _builtins.str | None = None, *, alpha: Any = 1, **kwargs: Any) -> Tensor:
        '`subtract`, written over its first argument, which is returned.'
    def sum(self, axis: IntsLike | None = None, dtype: DTypeLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The sum over `axis`, or over all. Integers and bools add up in int64.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes. A sum over all is 0-D.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> x.sum().item(), paddle.sum(x, axis=1).tolist()\n    (21, [6, 15])"
    def svd_lowrank(self, q: _builtins.int | None = None, niter: _builtins.int = 2, M: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor, Tensor]:
        'U, S and V for about the `q` largest singular values of `x - M`, by random projection.'
    def swapaxes(self, perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None, **kwargs: Any) -> Tensor:
        'A view whose axis i is axis `perm[i]` of `x`. Two ints in place of `perm` swap those axes.\n\nAxes beyond the end of `perm` stay where they are.'
    def swapaxes_(self, perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None, **kwargs: Any) -> Tensor:
        '`transpose`, but its first argument becomes the result.'
    def swapdims(self, perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None, **kwargs: Any) -> Tensor:
        'A view whose axis i is axis `perm[i]` of `x`. Two ints in place of `perm` swap those axes.\n\nAxes beyond the end of `perm` stay where they are.'
    def swapdims_(self, perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None, **kwargs: Any) -> Tensor:
        '`transpose`, but its first argument becomes the result.'
    def t(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The transpose of a matrix; a vector or a number as it is.'
    def t_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`t`, but its first argument becomes the result.'
    def take(self, index: Tensor, mode: _builtins.str = 'raise', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The elements at flat indices. `mode` is "raise", "wrap" or "clip" for those out of range.'
    def take_along_axis(self, indices: Tensor, axis: _builtins.int = ..., broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
        'For each place of `indices`, the element that it names along `axis`.'
    def take_along_dim(self, indices: Tensor, axis: _builtins.int = ..., broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
        'For each place of `indices`, the element that it names along `axis`.'
    def tan(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The tangent.'
    def tan_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`tan`, written over its first argument, which is returned.'
    def tanh(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The hyperbolic tangent.'
    def tanh_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`tanh`, written over its first argument, which is returned.'
    def tensor_split(self, num_or_indices: Any = ..., axis: Any = 0, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        'Copies of nearly equal parts of `x`, or of the parts between the given indices.'
    def tensordot(self, y: Tensor = ..., axes: Any = 2, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The sum of products over `axes`: a count, one list for both tensors, or a list for each.'
    @overload
    def tile(self, repeat_times: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` repeated along each axis. The counts and the axes are matched from the end.'
    @overload
    def tile(self, *repeat_times: IntLike, **kwargs: Any) -> Tensor: ...
    def to(self, *args: Any, device: Any = None, dtype: Any = None, other: Tensor | None = None, blocking: _builtins.bool | None = None, non_blocking: _builtins.bool | None = None, copy: _builtins.bool = False) -> Tensor:
        'This tensor on a device, in a dtype, or like another; itself if it is that already.\n\nA copy is complete before it is read, so `blocking` and `non_blocking` have no effect.'
    def to_dense(self) -> Tensor:
        'A tensor that stores all of the elements.'
    def to_sparse_coo(self, sparse_dim: _builtins.int) -> Tensor:
        'The slices along the first `sparse_dim` axes that are not all zero, as a COO tensor.'
    def to_sparse_csr(self) -> Tensor:
        'The elements of a matrix, or a batch of them, that are not zero, as a CSR tensor.'
    def tolist(self) -> Any:
        'The elements as nested lists of Python numbers.'
    def top_p_sampling(self, ps: Tensor, threshold: Tensor | None = None, topp_seed: Tensor | None = None, seed: _builtins.int = -1, k: _builtins.int = 0, mode: _builtins.str = 'truncated', return_top: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
        'For each row of probabilities, one drawn from the largest that add up to `ps`, and its index.\n\nThose below `threshold` are left out. `return_top` appends the `k` largest and their indices.'
    def topk(self, k: Any, axis: _builtins.int | None = None, largest: _builtins.bool = True, sorted: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Picked:
        'The `k` largest or smallest elements along `axis`, always in order, and their indices.'
    def trace(self, offset: _builtins.int = 0, axis1: _builtins.int = 0, axis2: _builtins.int = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The sum along each diagonal of two axes.'
    def transpose(self, perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None, **kwargs: Any) -> Tensor:
        'A view whose axis i is axis `perm[i]` of `x`. Two ints in place of `perm` swap those axes.\n\nAxes beyond the end of `perm` stay where they are.'
    def transpose_(self, perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None, **kwargs: Any) -> Tensor:
        '`transpose`, but its first argument becomes the result.'
    def trapezoid(self, x: Tensor | None = None, dx: Any = None, axis: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The integral of `y` over the points `x`, or over points `dx` apart.'
    def tril(self, diagonal: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The matrices `x` with zeros above that diagonal.'
    def tril_(self, diagonal: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`tril`, written over its first argument, which is returned.'
    def triu(self, diagonal: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The matrices `x` with zeros below that diagonal.'
    def triu_(self, diagonal: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`triu`, written over its first argument, which is returned.'
    def true_divide(self, other: Any, **kwargs: Any) -> Tensor:
        '`input / other`.'
    def trunc(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`input` rounded towards zero.'
    def trunc_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`trunc`, written over its first argument, which is returned.'
    @property
    def type(self) -> VarType:
        ...
    def type_as(self, other: Tensor, **kwargs: Any) -> Tensor:
        '`x` in the dtype of `other`.'
    def uint8(self) -> Tensor:
        'This tensor as uint8; itself if it has that dtype.'
    def unbind(self, axis: _builtins.int = 0, **kwargs: Any) -> _builtins.list[Tensor]:
        'A view of each slice along `axis`, without that axis.'
    def unflatten(self, axis: _builtins.int = ..., shape: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with one axis split into `shape`, of which one size may be -1.'
    def unfold(self, axis: _builtins.int = ..., size: _builtins.int = ..., step: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view of the windows of `size` along `axis`, `step` apart, with a new last axis for each.'
    def uniform_(self, min: Any = 0, max: Any = 1.0, seed: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with numbers uniform in [min, max).'
    def unique(self, return_index: _builtins.bool = False, return_inverse: _builtins.bool = False, return_counts: _builtins.bool = False, axis: _builtins.int | None = None, dtype: Any = 'int64', sorted: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'The distinct elements, or slices along `axis`, always in order.\n\nOn request also the first index of each, the place of each input among them, and their counts.'
    def unique_consecutive(self, return_inverse: _builtins.bool = False, return_counts: _builtins.bool = False, axis: _builtins.int | None = None, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'One element, or slice along `axis`, of each run of equal ones; the rest as in `unique`.'
    def unsqueeze(self, axis: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view with axes of size 1 inserted, one after the other.'
    def unsqueeze_(self, axis: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`unsqueeze`, but its first argument becomes the result.'
    def unstack(self, axis: _builtins.int = 0, num: _builtins.int | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        'A copy of each slice along `axis`, without that axis. `num` says how many there are.'
    def value(self) -> Tensor:
        'This tensor itself.'
    def values(self) -> NoReturn:
        'The stored elements.'
    def vander(self, n: _builtins.int | None = None, increasing: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The powers of the vector `x` from n - 1 down to 0, or increasing, as columns.'
    def var(self, axis: Any = None, unbiased: _builtins.bool | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, *, correction: _builtins.float = 1, **kwargs: Any) -> Tensor:
        'The variance over `axis`, or over all: the squared deviations over n - `correction`.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    @overload
    def view(self, shape_or_dtype: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The same memory in another shape, or its bytes as another dtype.'
    @overload
    def view(self, *shape_or_dtype: IntLike, **kwargs: Any) -> Tensor: ...
    def view_as(self, other: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The same memory in the shape of `other`.'
    def view_as_complex(self, **kwargs: Any) -> Tensor:
        "PyTorch's name for `as_complex`."
    def view_as_real(self, **kwargs: Any) -> Tensor:
        "PyTorch's name for `as_real`."
    def vsplit(self, num_or_indices: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        '`tensor_split` along the rows.'
    def where(self, x: Any = None, y: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Any:
        '`x` where the condition holds and `y` elsewhere; with neither, where it holds.'
    def where_(self, x: Any = None, y: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`where`, written over `x`, which is returned.'
    def zero_(self) -> Tensor:
        'Write zeros everywhere.'
