# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
import builtins as _builtins
from typing import Any

from oarlock._core.tensor import Tensor

class Methods:
    def __getattr__(self, name: str) -> Any: ...
    def __getitem__(self, index: Any) -> Tensor: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...
    def __float__(self) -> _builtins.float: ...
    def __int__(self) -> _builtins.int: ...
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
    def abs(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The absolute value.'
    def abs_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`abs`, written over its first argument, which is returned.'
    def acos(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The inverse cosine.'
    def acos_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`acos`, written over its first argument, which is returned.'
    def acosh(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The inverse hyperbolic cosine.'
    def acosh_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`acosh`, written over its first argument, which is returned.'
    def add(self, y: Any = ..., name: Any = ..., *, alpha: Any = ..., **kwargs: Any) -> Tensor:
        '`x + alpha * y`.'
    def add_(self, y: Any = ..., name: Any = ..., *, alpha: Any = ..., **kwargs: Any) -> Tensor:
        '`add`, written over its first argument, which is returned.'
    def add_n(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The sum of tensors of one shape. 0-D ones may be among tensors of one element.'
    def addmm(self, x: Any = ..., y: Any = ..., beta: Any = ..., alpha: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`beta * input + alpha * (x @ y)`, for matrices.'
    def addmm_(self, x: Any = ..., y: Any = ..., beta: Any = ..., alpha: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`addmm`, written over its first argument, which is returned.'
    def all(self, axis: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether every element over `axis`, or over all, is true.'
    def allclose(self, y: Any = ..., rtol: Any = ..., atol: Any = ..., equal_nan: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether `isclose` holds everywhere, as a 0-D tensor.'
    def amax(self, axis: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        "`max`, also under PyTorch's keywords."
    def amin(self, axis: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        "`min`, also under PyTorch's keywords."
    def angle(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The argument of a complex number, in radians.'
    def angle_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`angle`, written over its first argument, which is returned.'
    def any(self, axis: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether some element over `axis`, or over all, is true.'
    def apply(self, func: Any) -> Tensor:
        '`func` of this tensor, which must not need a gradient.'
    def apply_(self, func: Any) -> Tensor:
        '`apply`, written over this tensor.'
    def argmax(self, axis: Any = ..., keepdim: Any = ..., dtype: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The index of the first largest element along `axis`, or in the flattened tensor.'
    def argmin(self, axis: Any = ..., keepdim: Any = ..., dtype: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The index of the first smallest element along `axis`, or in the flattened tensor.'
    def argsort(self, axis: Any = ..., descending: Any = ..., stable: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The indices that sort `x` along `axis`. It is always stable, and NaN is the largest.'
    def argwhere(self, **kwargs: Any) -> Tensor:
        'The indices of the elements that are not zero, a row for each.'
    def as_complex(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'A view of the pairs along the last axis as complex numbers.'
    def as_real(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'A view of the real and imaginary parts along a new last axis.'
    def as_strided(self, shape: Any = ..., stride: Any = ..., offset: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'A view of the memory behind `x`. Strides count elements, and `offset` bytes.'
    def asin(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The inverse sine.'
    def asin_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`asin`, written over its first argument, which is returned.'
    def asinh(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The inverse hyperbolic sine.'
    def asinh_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`asinh`, written over its first argument, which is returned.'
    def astype(self, dtype: Any = ..., **kwargs: Any) -> Tensor:
        '`x` in another dtype; `x` itself if it has that one.'
    def atan(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The inverse tangent.'
    def atan2(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The angle of the point (y, x), in [-pi, pi].'
    def atan2_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`atan2`, written over its first argument, which is returned.'
    def atan_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`atan`, written over its first argument, which is returned.'
    def atanh(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The inverse hyperbolic tangent.'
    def atanh_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`atanh`, written over its first argument, which is returned.'
    def atleast_1d(self, *inputs: Any, name: Any = ..., **kwargs: Any) -> Any:
        'Each input with one axis or more; a list, if there are several.'
    def atleast_2d(self, *inputs: Any, name: Any = ..., **kwargs: Any) -> Any:
        'Each input with two axes or more, a vector as a row; a list, if there are several.'
    def atleast_3d(self, *inputs: Any, name: Any = ..., **kwargs: Any) -> Any:
        'Each input with three axes or more, as in NumPy; a list, if there are several.'
    def backward(self, grad_tensor: Any = ..., retain_graph: Any = ...) -> Any:
        "Add this tensor's gradient to the `.grad` of each leaf. The seed defaults to ones."
    def baddbmm(self, x: Any = ..., y: Any = ..., beta: Any = ..., alpha: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`beta * input + alpha * (x @ y)`, for batches of matrices.'
    def baddbmm_(self, x: Any = ..., y: Any = ..., beta: Any = ..., alpha: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`baddbmm`, written over its first argument, which is returned.'
    def bernoulli_(self, p: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Fill `x` with 1 with probability `p`, and else 0.'
    def bfloat16(self) -> Tensor:
        'This tensor as bfloat16; itself if it has that dtype.'
    def bincount(self, weights: Any = ..., minlength: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'How often each of 0, 1, 2, ... occurs in the vector `x`, or the sum of its weights.'
    def bitwise_and(self, y: Any = ..., out: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x & y`.'
    def bitwise_and_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x &= y`.'
    def bitwise_invert(self, out: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`~x`.'
    def bitwise_invert_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`~x`, written over `x`.'
    def bitwise_left_shift(self, y: Any = ..., is_arithmetic: Any = ..., out: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x << y`. Arithmetic and logical shifts to the left are the same.'
    def bitwise_left_shift_(self, y: Any = ..., is_arithmetic: Any = ..., out: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`bitwise_left_shift`, written over its first argument, which is returned.'
    def bitwise_not(self, out: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`~x`.'
    def bitwise_not_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`~x`, written over `x`.'
    def bitwise_or(self, y: Any = ..., out: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x | y`.'
    def bitwise_or_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x |= y`.'
    def bitwise_right_shift(self, y: Any = ..., is_arithmetic: Any = ..., out: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x >> y`, which keeps the sign; a logical shift brings in zeros.'
    def bitwise_right_shift_(self, y: Any = ..., is_arithmetic: Any = ..., out: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`bitwise_right_shift`, written over its first argument, which is returned.'
    def bitwise_xor(self, y: Any = ..., out: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x ^ y`.'
    def bitwise_xor_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x ^= y`.'
    @property
    def block(self) -> Any:
        'The top block of the default Program, which legacy code passes to initializers.'
    def block_diag(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'A matrix with the inputs along its diagonal, and zeros elsewhere.'
    def bmm(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The products of two equally long batches of matrices.'
    def bool(self) -> Tensor:
        'This tensor as bool; itself if it has that dtype.'
    def broadcast_shape(self, y_shape: Any = ..., **kwargs: Any) -> Any:
        'The shape that both broadcast to. -1 is a size that is not known.'
    def broadcast_shapes(self, *shapes: Any, **kwargs: Any) -> Any:
        'The shape that all of these broadcast to. -1 is a size that is not known.'
    def broadcast_tensors(self, name: Any = ..., **kwargs: Any) -> Any:
        'Each tensor broadcast to the shape that they have in common.'
    def broadcast_to(self, shape: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` broadcast to `shape`, where -1 keeps that axis.'
    def bucketize(self, sorted_sequence: Any = ..., out_int32: Any = ..., right: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The bucket of each element, among those that a sorted vector bounds.'
    def byte(self) -> Tensor:
        'This tensor as uint8; itself if it has that dtype.'
    def cast(self, dtype: Any = ..., **kwargs: Any) -> Tensor:
        '`x` in another dtype; `x` itself if it has that one.'
    def cast_(self, dtype: Any = ..., **kwargs: Any) -> Tensor:
        '`cast`, but its first argument becomes the result.'
    def cauchy_(self, loc: Any = ..., scale: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Fill `x` with Cauchy numbers.'
    def cdist(self, y: Any = ..., p: Any = ..., compute_mode: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The distance from each row of `x` to each row of `y`. Batch axes broadcast.'
    def cdouble(self) -> Tensor:
        'This tensor as complex128; itself if it has that dtype.'
    def ceil(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` rounded up.'
    def ceil_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`ceil`, written over its first argument, which is returned.'
    def cfloat(self) -> Tensor:
        'This tensor as complex64; itself if it has that dtype.'
    def char(self) -> Tensor:
        'This tensor as int8; itself if it has that dtype.'
    def cholesky(self, upper: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The triangle L with `L @ L.mT = x`, or its transpose, for positive definite matrices.'
    def cholesky_inverse(self, upper: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The inverse of `x @ x.mT`, or with `upper` of `x.mT @ x`.'
    def cholesky_solve(self, y: Any = ..., upper: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The solution of `a @ out = x`, where `y` is the Cholesky factor of a.'
    def chunk(self, chunks: Any = ..., axis: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'Copies of `chunks` equal parts of `x`.'
    def clamp(self, min: Any = ..., max: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` limited to [min, max]. The gradient passes at the bounds.'
    def clamp_(self, min: Any = ..., max: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`clip`, written over its first argument, which is returned.'
    def clear_grad(self, set_to_zero: Any = ...) -> Any:
        'Make `.grad` zeros, or None. A sparse one always becomes None.'
    def clear_gradient(self, set_to_zero: Any = ...) -> Any:
        'Make `.grad` zeros, or None. A sparse one always becomes None.'
    def clip(self, min: Any = ..., max: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` limited to [min, max]. The gradient passes at the bounds.'
    def clip_(self, min: Any = ..., max: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`clip`, written over its first argument, which is returned.'
    def clone(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'A copy through which gradients pass.'
    def coalesce(self) -> Any:
        'The same, with each place once and in order.'
    def cols(self) -> Any:
        'The column of each stored element.'
    def combinations(self, r: Any = ..., with_replacement: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'A row for each way to choose `r` elements of a vector.'
    def complex128(self) -> Tensor:
        'This tensor as complex128; itself if it has that dtype.'
    def complex64(self) -> Tensor:
        'This tensor as complex64; itself if it has that dtype.'
    def concat(self, axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The tensors joined along an axis that they have. A 0-D one counts as a vector.'
    def cond(self, p: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The condition number in the norm `p` of `matrix_norm`, by default 2.'
    def conj(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The complex conjugate.'
    def conj_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`conj`, written over its first argument, which is returned.'
    def contiguous(self) -> Tensor:
        'This tensor if its elements lie in row order, or else a copy whose elements do.'
    def copy_(self, other: Any, blocking: Any = ...) -> Tensor:
        'Take the values of `other`, and its shape if that differs, off the tape.'
    def copysign(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The magnitude of `x` with the sign of `y`.'
    def copysign_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`copysign`, written over its first argument, which is returned.'
    def corrcoef(self, rowvar: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        "Pearson's correlation of the rows, or of the columns."
    def cos(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The cosine.'
    def cos_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`cos`, written over its first argument, which is returned.'
    def cosh(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The hyperbolic cosine.'
    def cosh_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`cosh`, written over its first argument, which is returned.'
    def count_nonzero(self, axis: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'How many elements over `axis`, or over all, are not zero.'
    def cov(self, rowvar: Any = ..., ddof: Any = ..., fweights: Any = ..., aweights: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The covariance of the rows, or of the columns. `fweights` count, and `aweights` weigh.'
    def cpu(self) -> Tensor:
        'This tensor on the host.'
    def create_parameter(self, *args: Any, **kwargs: Any) -> Any:
        '`paddle.nn.layer.parameters.create_parameter`, as a method.'
    def create_tensor(self, name: Any = ..., persistable: Any = ..., **kwargs: Any) -> Tensor:
        'A tensor with no elements, to be filled later.'
    def cross(self, y: Any = ..., axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The cross product along `axis`, by default the first of size 3.'
    def crows(self) -> Any:
        'Where each row starts among the stored elements.'
    def cuda(self, device_id: Any = ..., blocking: Any = ...) -> Tensor:
        'This tensor on that GPU, or on the current one.'
    def cummax(self, axis: Any = ..., dtype: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'The running maximum along `axis`, or of the flattened tensor, and its last index.'
    def cummin(self, axis: Any = ..., dtype: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'The running minimum along `axis`, or of the flattened tensor, and its last index.'
    def cumprod(self, dim: Any = ..., dtype: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The running product along `dim`, or of the flattened tensor.'
    def cumprod_(self, dim: Any = ..., dtype: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`cumprod`, written over `x`, which with no `dim` is flattened.'
    def cumsum(self, axis: Any = ..., dtype: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The running sum along `axis`, or of the flattened tensor. Integers add up in int64.'
    def cumsum_(self, axis: Any = ..., dtype: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`cumsum`, written over `x`, which with no `axis` is flattened.'
    def cumulative_trapezoid(self, x: Any = ..., dx: Any = ..., axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`trapezoid` from the first point to each of the others.'
    @property
    def data(self) -> Tensor:
        'The same memory with no history. Assigning points this tensor at other memory.'
    @data.setter
    def data(self, value: Any) -> None: ...
    def data_ptr(self) -> Any:
        'The address of the first element. The others lie as `strides` says.'
    def deg2rad(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'Degrees as radians.'
    def deg2rad_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`deg2rad`, written over its first argument, which is returned.'
    def dense_dim(self) -> Any:
        'How many axes follow the sparse ones.'
    def detach(self) -> Tensor:
        'The same memory with no history.'
    def detach_(self) -> Tensor:
        "Drop this tensor's history."
    @property
    def device(self) -> Any: ...
    def diag(self, offset: Any = ..., padding_value: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'A matrix with the vector `x` on a diagonal, or a copy of a diagonal of the matrix `x`.'
    def diag_embed(self, offset: Any = ..., dim1: Any = ..., dim2: Any = ..., **kwargs: Any) -> Tensor:
        'Matrices over `dim1` and `dim2` that hold the last axis of `input` on a diagonal.'
    def diagflat(self, offset: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'A matrix with all elements of `x` on a diagonal.'
    def diagonal(self, offset: Any = ..., axis1: Any = ..., axis2: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'A view of the diagonals of two axes, as a new last axis. A positive offset lies above.'
    def diagonal_scatter(self, y: Any = ..., offset: Any = ..., axis1: Any = ..., axis2: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with `y` in place of its diagonals.'
    def diff(self, n: Any = ..., axis: Any = ..., prepend: Any = ..., append: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Each element minus the one before, `n` times over; for bools, whether they differ.'
    def digamma(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The derivative of `lgamma`.'
    def digamma_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`digamma`, written over its first argument, which is returned.'
    def dim(self) -> Any:
        'The number of axes.'
    def dist(self, y: Any = ..., p: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The p-norm of all elements of `x - y`.'
    def div(self, y: Any = ..., name: Any = ..., *, rounding_mode: Any = ..., **kwargs: Any) -> Tensor:
        '`x / y`, which is float32 for integers unless it is rounded: by "trunc" or by "floor".'
    def div_(self, y: Any = ..., name: Any = ..., *, rounding_mode: Any = ..., **kwargs: Any) -> Tensor:
        '`divide`, written over its first argument, which is returned.'
    def divide(self, y: Any = ..., name: Any = ..., *, rounding_mode: Any = ..., **kwargs: Any) -> Tensor:
        '`x / y`, which is float32 for integers unless it is rounded: by "trunc" or by "floor".'
    def divide_(self, y: Any = ..., name: Any = ..., *, rounding_mode: Any = ..., **kwargs: Any) -> Tensor:
        '`divide`, written over its first argument, which is returned.'
    def dot(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The dot product of two vectors, or of each pair of rows of two matrices.'
    def double(self) -> Tensor:
        'This tensor as float64; itself if it has that dtype.'
    def dsplit(self, num_or_indices: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        '`tensor_split` along axis 2.'
    def eig(self, name: Any = ..., **kwargs: Any) -> Any:
        'The eigenvalues and the right eigenvectors of square matrices, as complex numbers.'
    def eigvals(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The eigenvalues of square matrices, as complex numbers.'
    def eigvalsh(self, UPLO: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The rising eigenvalues of symmetric matrices, of which one triangle is read.'
    def element_size(self) -> Any:
        'The bytes of one element.'
    def eq(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x == y`.'
    def eq_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`equal`, written over its first argument, which is returned.'
    def equal(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x == y`.'
    def equal_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`equal`, written over its first argument, which is returned.'
    def equal_all(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether shapes and elements are the same, as a 0-D tensor.'
    def erf(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The error function.'
    def erf_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`erf`, written over its first argument, which is returned.'
    def erfinv(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The inverse of `erf`.'
    def erfinv_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`erfinv`, written over its first argument, which is returned.'
    def exp(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'e to the power of `x`.'
    def exp_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`exp`, written over its first argument, which is returned.'
    def expand(self, *args: Any, **kwargs: Any) -> Tensor:
        '`x` broadcast to `shape`, where -1 keeps that axis.'
    def expand_as(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` broadcast to the shape of `y`.'
    def expm1(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`exp(x) - 1`, accurate near zero.'
    def expm1_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`expm1`, written over its first argument, which is returned.'
    def exponential_(self, lam: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Fill `x` with exponential numbers of rate `lam`.'
    def fill_(self, value: Any) -> Tensor:
        'Write one number everywhere.'
    def fill_diagonal_(self, value: Any = ..., offset: Any = ..., wrap: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        "Write `value` on a diagonal. With `wrap`, a tall matrix has a new one after a row's gap."
    def fill_diagonal_tensor(self, y: Any = ..., offset: Any = ..., dim1: Any = ..., dim2: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with `y` in place of its diagonals.'
    def fill_diagonal_tensor_(self, y: Any = ..., offset: Any = ..., dim1: Any = ..., dim2: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`fill_diagonal_tensor`, written over its first argument, which is returned.'
    def flatten(self, start_axis: Any = ..., stop_axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with the axes from `start_axis` to `stop_axis` merged into one.'
    def flatten_(self, start_axis: Any = ..., stop_axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`flatten`, but its first argument becomes the result.'
    def flip(self, axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` backwards along the given axes.'
    def float(self) -> Tensor:
        'This tensor as float32; itself if it has that dtype.'
    def float16(self) -> Tensor:
        'This tensor as float16; itself if it has that dtype.'
    def float32(self) -> Tensor:
        'This tensor as float32; itself if it has that dtype.'
    def float64(self) -> Tensor:
        'This tensor as float64; itself if it has that dtype.'
    def floor(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` rounded down.'
    def floor_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`floor`, written over its first argument, which is returned.'
    def floor_divide(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x // y`, which rounds down.'
    def floor_divide_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`floor_divide`, written over its first argument, which is returned.'
    def floor_mod(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x % y`, signed like `y`.'
    def floor_mod_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`remainder`, written over its first argument, which is returned.'
    def fmax(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The larger of each pair, ignoring NaN.'
    def fmax_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`fmax`, written over its first argument, which is returned.'
    def fmin(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The smaller of each pair, ignoring NaN.'
    def fmin_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`fmin`, written over its first argument, which is returned.'
    def frac(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The fractional part, signed like `x`.'
    def frac_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`frac`, written over its first argument, which is returned.'
    def frexp(self, name: Any = ..., **kwargs: Any) -> Any:
        'The mantissa, of magnitude in [0.5, 1), and the exponent of 2; both in the dtype of `x`.'
    def gammainc(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The regularised lower incomplete gamma function.'
    def gammainc_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`gammainc`, written over its first argument, which is returned.'
    def gammaincc(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`1 - gammainc(x, y)`, accurate in the tail.'
    def gammaincc_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`gammaincc`, written over its first argument, which is returned.'
    def gammaln(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`log(abs(gamma(x)))`.'
    def gammaln_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`lgamma`, written over its first argument, which is returned.'
    def gather(self, index: Any = ..., axis: Any = ..., name: Any = ..., out: Any = ..., *, dim: Any = ..., sparse_grad: Any = ..., **kwargs: Any) -> Tensor:
        'The slices of `x` along `axis` at `index`; a 0-D index drops the axis.'
    def gather_nd(self, index: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The elements or slices of `x` at the coordinates along the last axis of `index`.'
    def gcd(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The greatest common divisor.'
    def gcd_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`gcd`, written over its first argument, which is returned.'
    def ge(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x >= y`.'
    def ge_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`greater_equal`, written over its first argument, which is returned.'
    def geometric_(self, probs: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Fill `x` with the number of trials up to and including the first success.'
    def get_device(self) -> Any:
        'The number of the GPU that holds this tensor, or -1.'
    def get_map_tensor(self) -> Any:
        'The table that `set_vocab` attached.'
    def get_strides(self) -> Any:
        '`strides`, as a method.'
    def get_tensor(self) -> Any:
        "A handle on this tensor's data, for reading and setting it."
    @property
    def grad(self) -> Any:
        'What backward has added up here: for a leaf, or after `retain_grads`.'
    @grad.setter
    def grad(self, value: Any) -> None: ...
    @property
    def grad_(self) -> Any:
        'What backward has added up here: for a leaf, or after `retain_grads`.'
    @grad_.setter
    def grad_(self, value: Any) -> None: ...
    @property
    def grad_fn(self) -> Any:
        "The last step of this tensor's history."
    def gradient(self) -> Any:
        '`.grad` as a NumPy array. A sparse one comes with the numbers of its rows.'
    def greater(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x > y`.'
    def greater_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`greater_than`, written over its first argument, which is returned.'
    def greater_equal(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x >= y`.'
    def greater_equal_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`greater_equal`, written over its first argument, which is returned.'
    def greater_than(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x > y`.'
    def greater_than_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`greater_than`, written over its first argument, which is returned.'
    def gt(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x > y`.'
    def gt_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`greater_than`, written over its first argument, which is returned.'
    def half(self) -> Tensor:
        'This tensor as float16; itself if it has that dtype.'
    def heaviside(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '0 where `x` is negative, 1 where positive, else `y`.'
    def heaviside_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`heaviside`, written over its first argument, which is returned.'
    def histogram(self, bins: Any = ..., min: Any = ..., max: Any = ..., weight: Any = ..., density: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The count in each of `bins` even bins, as int64; weights or a density give float32.'
    def histogram_bin_edges(self, bins: Any = ..., min: Any = ..., max: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`bins` + 1 even float32 edges from `min` to `max`; if both are 0, over all of `input`.'
    def histogramdd(self, bins: Any = ..., ranges: Any = ..., density: Any = ..., weights: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'The histogram of the points along the last axis of `x`, and the edges in each dimension.'
    def householder_product(self, tau: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The leading columns of the product of the reflections in `x`, whose weights are `tau`.'
    def hsplit(self, num_or_indices: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        '`tensor_split` along axis 1, or along a vector.'
    def hypot(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`sqrt(x ** 2 + y ** 2)` without overflow.'
    def hypot_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`hypot`, written over its first argument, which is returned.'
    def i0(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The modified Bessel function of the first kind, of order 0.'
    def i0_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`i0`, written over its first argument, which is returned.'
    def i0e(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`i0(x) * exp(-abs(x))`.'
    def i0e_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`i0e`, written over its first argument, which is returned.'
    def i1(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The modified Bessel function of the first kind, of order 1.'
    def i1_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`i1`, written over its first argument, which is returned.'
    def i1e(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`i1(x) * exp(-abs(x))`.'
    def i1e_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`i1e`, written over its first argument, which is returned.'
    def imag(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The imaginary part; zeros for a real `x`.'
    def increment(self, value: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Add `value` to the one element of `x`, in place.'
    def index_add(self, index: Any = ..., axis: Any = ..., value: Any = ..., alpha: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with `alpha * value` added to its slices along `axis` at `index`.'
    def index_add_(self, index: Any = ..., axis: Any = ..., value: Any = ..., alpha: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`index_add`, written over its first argument, which is returned.'
    def index_fill(self, index: Any = ..., axis: Any = ..., value: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with `value` in its slices along `axis` at `index`.'
    def index_fill_(self, index: Any = ..., axis: Any = ..., value: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`index_fill`, written over its first argument, which is returned.'
    def index_put(self, indices: Any = ..., value: Any = ..., accumulate: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` after `x[indices] = value`, or with `value` added there once for each mention.'
    def index_put_(self, indices: Any = ..., value: Any = ..., accumulate: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`index_put`, written over its first argument, which is returned.'
    def index_sample(self, index: Any = ..., **kwargs: Any) -> Tensor:
        'From each row of the matrix `x`, the elements that the same row of `index` names.'
    def index_select(self, index: Any = ..., axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The slices of `x` along `axis` at `index`.'
    def indices(self) -> Any:
        'A row of coordinates for each sparse axis.'
    def inner(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The dot product of each vector along the last axis of `x` with each of `y`.'
    @property
    def inplace_version(self) -> Any:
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
    def inverse(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The inverse of each matrix. A singular one raises.'
    def is_coalesced(self) -> Any:
        'Whether it is known to be coalesced.'
    def is_complex(self, **kwargs: Any) -> Any:
        'Whether the dtype of `x` is complex.'
    def is_contiguous(self) -> Any:
        'Whether the elements lie in row order, with no gaps.'
    @property
    def is_cuda(self) -> Any: ...
    def is_dense(self) -> Any:
        'Whether all elements are stored.'
    def is_dist(self) -> Any:
        'False: every tensor is whole in its process.'
    def is_empty(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether `x` has no elements, as a 0-D tensor.'
    def is_floating_point(self, **kwargs: Any) -> Any:
        'Whether the dtype of `x` is a real floating one.'
    def is_integer(self, **kwargs: Any) -> Any:
        'Whether the dtype of `x` is an integer one; bool is not.'
    def is_same_shape(self, y: Any) -> Any:
        'Whether `y` has the same shape.'
    def is_selected_rows(self) -> Any:
        'Whether this is the gradient of a sparse embedding.'
    def is_sparse(self) -> Any:
        'Whether this is a COO or a CSR tensor.'
    def is_sparse_coo(self) -> Any:
        'Whether this stores the coordinates of its elements.'
    def is_sparse_csr(self) -> Any:
        'Whether this stores its elements row by row.'
    def is_tensor(self, **kwargs: Any) -> Any:
        'Whether `x` is a tensor, eager or in a graph.'
    def isclose(self, y: Any = ..., rtol: Any = ..., atol: Any = ..., equal_nan: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether `abs(x - y) <= atol + rtol * abs(y)`. An infinity is close only to itself.'
    def isfinite(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether `x` is neither infinite nor NaN.'
    def isfinite_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`isfinite`, written over its first argument, which is returned.'
    def isin(self, test_x: Any = ..., assume_unique: Any = ..., invert: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether each element occurs in `test_x`. `assume_unique` is a hint, and has no effect.'
    def isinf(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether `x` is infinite.'
    def isinf_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`isinf`, written over its first argument, which is returned.'
    def isnan(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether `x` is NaN.'
    def isnan_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`isnan`, written over its first argument, which is returned.'
    def isneginf(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether `x` is -inf.'
    def isneginf_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`isneginf`, written over its first argument, which is returned.'
    def isposinf(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether `x` is +inf.'
    def isposinf_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`isposinf`, written over its first argument, which is returned.'
    def isreal(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether the imaginary part is zero.'
    def isreal_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`isreal`, written over its first argument, which is returned.'
    def istft(self, *args: Any, **kwargs: Any) -> Any:
        '`paddle.signal.istft`, as a method.'
    def item(self, *index: Any) -> Any:
        'The one element, or the one at a flat or full index, as a Python number.'
    @property
    def itemsize(self) -> Any:
        'The bytes of one element.'
    def kron(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The Kronecker product: a block `x[i] * y` in place of each element of `x`.'
    def kthvalue(self, k: Any = ..., axis: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'The `k`th smallest element along `axis`, counting from 1, and its index.'
    @property
    def layout(self) -> Any: ...
    def lcm(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The least common multiple.'
    def lcm_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`lcm`, written over its first argument, which is returned.'
    def ldexp(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x * 2 ** y`.'
    def ldexp_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`ldexp`, written over its first argument, which is returned.'
    def le(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x <= y`.'
    def le_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`less_equal`, written over its first argument, which is returned.'
    def lerp(self, y: Any = ..., weight: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x + weight * (y - x)`, exact at both ends.'
    def lerp_(self, y: Any = ..., weight: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`lerp`, written over its first argument, which is returned.'
    def less(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x < y`.'
    def less_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`less_than`, written over its first argument, which is returned.'
    def less_equal(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x <= y`.'
    def less_equal_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`less_equal`, written over its first argument, which is returned.'
    def less_than(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x < y`.'
    def less_than_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`less_than`, written over its first argument, which is returned.'
    def lgamma(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`log(abs(gamma(x)))`.'
    def lgamma_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`lgamma`, written over its first argument, which is returned.'
    def log(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The natural logarithm.'
    def log10(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The logarithm to base 10.'
    def log10_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`log10`, written over its first argument, which is returned.'
    def log1p(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`log(1 + x)`, accurate near zero.'
    def log1p_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`log1p`, written over its first argument, which is returned.'
    def log2(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The logarithm to base 2.'
    def log2_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`log2`, written over its first argument, which is returned.'
    def log_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`log`, written over its first argument, which is returned.'
    def log_normal_(self, mean: Any = ..., std: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Fill `x` with the exponentials of normal numbers.'
    def logaddexp(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`log(exp(x) + exp(y))` without overflow.'
    def logaddexp_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`logaddexp`, written over its first argument, which is returned.'
    def logcumsumexp(self, axis: Any = ..., dtype: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`log(cumsum(exp(x)))` without overflow.'
    def logical_and(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether both are true.'
    def logical_and_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`logical_and`, written over its first argument, which is returned.'
    def logical_not(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether `x` is false or zero.'
    def logical_not_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`logical_not`, written over its first argument, which is returned.'
    def logical_or(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether either is true.'
    def logical_or_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`logical_or`, written over its first argument, which is returned.'
    def logical_xor(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether just one is true.'
    def logical_xor_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`logical_xor`, written over its first argument, which is returned.'
    def logit(self, eps: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`log(x / (1 - x))`, after limiting `x` to [eps, 1 - eps].'
    def logit_(self, eps: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`logit`, written over its first argument, which is returned.'
    def logsumexp(self, axis: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`log(sum(exp(x)))` without overflow; -inf over nothing.'
    def long(self) -> Tensor:
        'This tensor as int64; itself if it has that dtype.'
    def lstsq(self, y: Any = ..., rcond: Any = ..., driver: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'The shortest least-squares solution, its squared residuals, the rank, the singular values.'
    def lt(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x < y`.'
    def lt_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`less_than`, written over its first argument, which is returned.'
    def lu(self, pivot: Any = ..., get_infos: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        "L and U in one matrix, the row swaps, and on request the first zero of U's diagonal."
    def lu_unpack(self, y: Any = ..., unpack_ludata: Any = ..., unpack_pivots: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'The matrices P, L and U for the two results of `lu`; those not asked for are empty.'
    @property
    def mT(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'A view with the last two axes swapped.'
    def masked_fill(self, mask: Any = ..., value: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with `value` wherever `mask` holds. The three broadcast.'
    def masked_fill_(self, mask: Any = ..., value: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`masked_fill`, written over its first argument, which is returned.'
    def masked_scatter(self, mask: Any = ..., value: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with the elements of `value`, in order, wherever `mask` holds.'
    def masked_scatter_(self, mask: Any = ..., value: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`masked_scatter`, written over its first argument, which is returned.'
    def masked_select(self, mask: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The elements where `mask` holds, as a vector. The two broadcast.'
    def matmul(self, y: Any = ..., transpose_x: Any = ..., transpose_y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        "The matrix product. Batch axes broadcast, and a vector's axis is gone from the result."
    def matrix_power(self, n: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Each matrix to the integer power `n`, which may be negative.'
    def matrix_transpose(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'A view with the last two axes swapped.'
    def max(self, axis: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The largest element over `axis`, or over all. Ties share the gradient.'
    def maximum(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The larger of each pair; a tie shares the gradient.'
    def maximum_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`maximum`, written over its first argument, which is returned.'
    def mean(self, axis: Any = ..., keepdim: Any = ..., name: Any = ..., *, dtype: Any = ..., **kwargs: Any) -> Tensor:
        'The mean over `axis`, or over all; NaN over nothing. That of integers is truncated.'
    def median(self, axis: Any = ..., keepdim: Any = ..., mode: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'The median along `axis`, or of all: the mean of the middle two, or for "min" the lower.'
    def min(self, axis: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The smallest element over `axis`, or over all. Ties share the gradient.'
    def minimum(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The smaller of each pair; a tie shares the gradient.'
    def minimum_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`minimum`, written over its first argument, which is returned.'
    def mm(self, mat2: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The matrix product.'
    def mod(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x % y`, signed like `y`.'
    def mod_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`remainder`, written over its first argument, which is returned.'
    def mode(self, axis: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'The smallest of the most frequent elements along `axis`, and its last index.'
    def moveaxis(self, source: Any = ..., destination: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'A view with the axes `source` at the places `destination`, and the others in order.'
    def msort(self, **kwargs: Any) -> Tensor:
        '`input` sorted along its first axis.'
    def mul(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x * y`.'
    def mul_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`multiply`, written over its first argument, which is returned.'
    def multi_dot(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The product of matrices in the cheapest order. The first and the last may be vectors.'
    def multigammaln(self, p: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The logarithm of the multivariate gamma function in `p` dimensions.'
    def multigammaln_(self, p: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`multigammaln`, written over its first argument, which is returned.'
    def multinomial(self, num_samples: Any = ..., replacement: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Indices along the last axis, drawn in proportion to the weights `x`.'
    def multiplex(self, index: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Row i of `inputs[index[i]]`, for each i.'
    def multiply(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x * y`.'
    def multiply_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`multiply`, written over its first argument, which is returned.'
    def mv(self, vec: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The product of a matrix and a vector.'
    def nan_to_num(self, nan: Any = ..., posinf: Any = ..., neginf: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with numbers for NaN and the infinities; by default the largest finite ones.'
    def nan_to_num_(self, nan: Any = ..., posinf: Any = ..., neginf: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`nan_to_num`, written over its first argument, which is returned.'
    def nanmean(self, axis: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The mean of the elements that are not NaN.'
    def nanmedian(self, axis: Any = ..., keepdim: Any = ..., mode: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        '`median` of the elements that are not NaN. That of integers is truncated.'
    def nanquantile(self, q: Any = ..., axis: Any = ..., keepdim: Any = ..., interpolation: Any = ..., **kwargs: Any) -> Tensor:
        '`quantile` of the elements that are not NaN.'
    def nansum(self, axis: Any = ..., dtype: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The sum of the elements that are not NaN.'
    def narrow(self, dim: Any = ..., start: Any = ..., length: Any = ..., **kwargs: Any) -> Tensor:
        'A view of `length` slices along `dim`, from `start`.'
    def ndimension(self) -> Any:
        'The number of axes.'
    def ne(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x != y`.'
    def ne_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`not_equal`, written over its first argument, which is returned.'
    def neg(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`-x`.'
    def neg_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`neg`, written over its first argument, which is returned.'
    def negative(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`-x`.'
    def negative_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`neg`, written over its first argument, which is returned.'
    def new_empty(self, *args: Any, **kwargs: Any) -> Tensor:
        'Zeros in the shape `size`, by default with the dtype of `x`.'
    def new_full(self, size: Any = ..., fill_value: Any = ..., *, dtype: Any = ..., **kwargs: Any) -> Tensor:
        '`fill_value` in the shape `size`, by default with the dtype of `x`.'
    def new_ones(self, *args: Any, **kwargs: Any) -> Tensor:
        'Ones in the shape `size`, by default with the dtype of `x`.'
    def new_zeros(self, *args: Any, **kwargs: Any) -> Tensor:
        'Zeros in the shape `size`, by default with the dtype of `x`.'
    def nextafter(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The float next to `x` towards `y`.'
    def nextafter_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`nextafter`, written over its first argument, which is returned.'
    def nnz(self) -> Any:
        'How many elements are stored.'
    def nonzero(self, as_tuple: Any = ..., **kwargs: Any) -> Any:
        'The indices of the elements that are not zero: a row for each, or a vector for each axis.'
    def norm(self, p: Any = ..., axis: Any = ..., keepdim: Any = ..., out: Any = ..., dtype: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`matrix_norm` for two axes; `vector_norm` for any other number, or for all elements.'
    def normal_(self, mean: Any = ..., std: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Fill `x` with normal numbers.'
    def not_equal(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x != y`.'
    def not_equal_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`not_equal`, written over its first argument, which is returned.'
    @property
    def num_shard(self) -> Any: ...
    def numel(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The number of elements, as a 0-D int64 tensor.'
    def numpy(self, set_to_1d: Any = ...) -> Any:
        'A row-major copy. bfloat16 comes as its bits, in uint16.'
    @property
    def offset(self) -> Any:
        'How many bytes into its memory this tensor starts.'
    def ormqr(self, tau: Any = ..., y: Any = ..., left: Any = ..., transpose: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`Q @ y` or `y @ Q`, for the Q that `householder_product` gives, or its adjoint.'
    def outer(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The matrix of each element of `x` times each of `y`.'
    def pca_lowrank(self, q: Any = ..., center: Any = ..., niter: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        '`svd_lowrank` of the rows of `x`, by default about their mean.'
    def permute(self, *args: Any, **kwargs: Any) -> Tensor:
        'A view whose axis i is axis `dims[i]` of `input`.'
    def pin_memory(self, blocking: Any = ...) -> Tensor:
        'This tensor in page-locked host memory.'
    def pinv(self, rcond: Any = ..., hermitian: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The pseudo-inverse. Singular values up to `rcond` times the largest count as zero.'
    def polar(self, angle: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`abs * exp(1j * angle)`.'
    def polygamma(self, n: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The derivative of order `n` of `digamma`.'
    def polygamma_(self, n: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`polygamma`, written over its first argument, which is returned.'
    def pow(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x ** y`.'
    def pow_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`pow`, written over its first argument, which is returned.'
    def prod(self, axis: Any = ..., keepdim: Any = ..., dtype: Any = ..., out: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The product over `axis`, or over all.'
    def put_along_axis(self, indices: Any = ..., values: Any = ..., axis: Any = ..., reduce: Any = ..., include_self: Any = ..., broadcast: Any = ..., **kwargs: Any) -> Tensor:
        '`arr` with `values` at the places that `indices` names along `axis`.'
    def put_along_axis_(self, indices: Any = ..., values: Any = ..., axis: Any = ..., reduce: Any = ..., include_self: Any = ..., broadcast: Any = ..., **kwargs: Any) -> Tensor:
        '`put_along_axis`, written over its first argument, which is returned.'
    def qr(self, mode: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'An orthonormal Q and an upper triangle R: "reduced", "complete", or for "r" only R.'
    def quantile(self, q: Any = ..., axis: Any = ..., keepdim: Any = ..., interpolation: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The quantiles over `axis`, or over all. Several `q` make a new first axis.'
    def rad2deg(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'Radians as degrees.'
    def rad2deg_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`rad2deg`, written over its first argument, which is returned.'
    def random_(self, from_: Any = ..., to: Any = ..., *, generator: Any = ..., **kwargs: Any) -> Tensor:
        'Fill `x` with integers uniform in [from_, to); by default up to what its dtype holds.'
    def rank(self, **kwargs: Any) -> Tensor:
        'The number of axes, as a 0-D int32 tensor.'
    def ravel(self, **kwargs: Any) -> Tensor:
        'All elements as a vector.'
    def real(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The real part; a real `x` itself.'
    def reciprocal(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`1 / x`.'
    def reciprocal_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`reciprocal`, written over its first argument, which is returned.'
    def reconstruct_from_(self, other: Any) -> Any:
        'Take the memory and the history of `other`.'
    def reduce_as(self, target: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` summed down to the shape of `target`, which must broadcast to its own.'
    def register_hook(self, hook: Any) -> Any:
        'Call `hook(grad)` in backward; a tensor that it returns replaces the gradient.'
    def remainder(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x % y`, signed like `y`.'
    def remainder_(self, y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`remainder`, written over its first argument, which is returned.'
    def renorm(self, p: Any = ..., axis: Any = ..., max_norm: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with each slice along `axis` scaled down to a p-norm of `max_norm`, if it is above.'
    def renorm_(self, p: Any = ..., axis: Any = ..., max_norm: Any = ..., **kwargs: Any) -> Tensor:
        '`renorm`, written over its first argument, which is returned.'
    def repeat(self, *args: Any, **kwargs: Any) -> Tensor:
        "`tile`, under PyTorch's name."
    def repeat_interleave(self, repeats: Any = ..., axis: Any = ..., name: Any = ..., *, output_size: Any = ..., **kwargs: Any) -> Tensor:
        'Each slice along `axis`, or each element, repeated in its place: by one count, or its own.'
    @property
    def requires_grad(self) -> Any:
        'The opposite of `stop_gradient`.'
    @requires_grad.setter
    def requires_grad(self, value: Any) -> None: ...
    def requires_grad_(self, requires_grad: Any = ...) -> Tensor:
        'Set `requires_grad`, and return this tensor.'
    def reshape(self, *args: Any, **kwargs: Any) -> Tensor:
        '`x` in `shape`, where -1 takes what is left and 0 keeps that axis.'
    def reshape_(self, *args: Any, **kwargs: Any) -> Tensor:
        '`reshape`, but its first argument becomes the result.'
    def resize_(self, shape: Any = ..., fill_zero: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Give `x` any shape: its leading elements stay, and new ones are zero.'
    def retain_grads(self) -> Any:
        'Keep the latest gradient in `.grad`, although this is no leaf.'
    def reverse(self, axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` backwards along the given axes.'
    def roll(self, shifts: Any = ..., axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` shifted along axes, or along all its elements; what leaves one end enters the other.'
    def rot90(self, k: Any = ..., axes: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` after `k` quarter turns, from the first of `axes` towards the second.'
    def round(self, decimals: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` rounded to `decimals` places; a half goes to the even neighbour.'
    def round_(self, decimals: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`round`, written over its first argument, which is returned.'
    def rows(self) -> Any:
        "The table's row for each row of `numpy()`."
    def rsqrt(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`1 / sqrt(x)`.'
    def rsqrt_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`rsqrt`, written over its first argument, which is returned.'
    def scale(self, scale: Any = ..., bias: Any = ..., bias_after_scale: Any = ..., act: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x * scale + bias`, or `(x + bias) * scale`, in the dtype of `x`; then the activation.'
    def scale_(self, scale: Any = ..., bias: Any = ..., bias_after_scale: Any = ..., act: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`scale`, written over its first argument, which is returned.'
    def scatter(self, index: Any = ..., updates: Any = ..., overwrite: Any = ..., name: Any = ..., out: Any = ..., *, dim: Any = ..., src: Any = ..., value: Any = ..., reduce: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with `updates` as its rows at `index`. For a repeated index the last stays, or the sum.'
    def scatter_(self, index: Any = ..., updates: Any = ..., overwrite: Any = ..., name: Any = ..., out: Any = ..., *, dim: Any = ..., src: Any = ..., value: Any = ..., reduce: Any = ..., **kwargs: Any) -> Tensor:
        '`scatter`, written over its first argument, which is returned.'
    def scatter_add(self, dim: Any = ..., index: Any = ..., src: Any = ..., **kwargs: Any) -> Tensor:
        '`input` with `src` added at the places that `index` names along `dim`.'
    def scatter_add_(self, dim: Any = ..., index: Any = ..., src: Any = ..., **kwargs: Any) -> Tensor:
        '`scatter_add`, written over its first argument, which is returned.'
    def scatter_nd(self, updates: Any = ..., shape: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Zeros of `shape`, with `updates` added at the coordinates along the last axis of `index`.'
    def scatter_nd_add(self, index: Any = ..., updates: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with `updates` added at the coordinates along the last axis of `index`.'
    def scatter_reduce(self, dim: Any = ..., index: Any = ..., src: Any = ..., reduce: Any = ..., *, include_self: Any = ..., **kwargs: Any) -> Tensor:
        'As `scatter_add`, combining by "sum", "prod", "mean", "amax" or "amin".'
    def select_scatter(self, values: Any = ..., axis: Any = ..., index: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with `values` in place of slice `index` along `axis`.'
    def set_(self, source: Any = ..., shape: Any = ..., stride: Any = ..., offset: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Make `x` show the memory of `source`, as `as_strided` would; with no source, nothing.'
    def set_tensor(self, value: Any) -> Any:
        'Point this tensor at the memory of another.'
    def set_value(self, value: Any) -> Any:
        'Take the values of a tensor or an array of the same shape and dtype, off the tape.'
    def set_vocab(self, vocab: Any) -> Any:
        'Attach a table from words to numbers.'
    def sgn(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '-1, 0 or 1; for a complex number, `x / abs(x)`.'
    def sgn_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`sign`, written over its first argument, which is returned.'
    def shard_index(self, index_num: Any = ..., nshards: Any = ..., shard_id: Any = ..., ignore_value: Any = ..., **kwargs: Any) -> Tensor:
        'Each index counted from the start of shard `shard_id`; `ignore_value` if it is outside.'
    def short(self) -> Tensor:
        'This tensor as int16; itself if it has that dtype.'
    def sigmoid(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`1 / (1 + exp(-x))`.'
    def sigmoid_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`sigmoid`, written over its first argument, which is returned.'
    def sign(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '-1, 0 or 1; for a complex number, `x / abs(x)`.'
    def sign_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`sign`, written over its first argument, which is returned.'
    def signbit(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'Whether the sign bit is set, as it is in -0.0.'
    def signbit_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`signbit`, written over its first argument, which is returned.'
    def sin(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The sine.'
    def sin_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`sin`, written over its first argument, which is returned.'
    def sinc(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`sin(pi x) / (pi x)`, and 1 at zero.'
    def sinc_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`sinc`, written over its first argument, which is returned.'
    def sinh(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The hyperbolic sine.'
    def sinh_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`sinh`, written over its first argument, which is returned.'
    def slice(self, axes: Any = ..., starts: Any = ..., ends: Any = ..., **kwargs: Any) -> Tensor:
        'A view from `starts` to `ends` along `axes`, with the bounds read as Python reads them.'
    def slice_scatter(self, value: Any = ..., axes: Any = ..., starts: Any = ..., ends: Any = ..., strides: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with `value` in place of a strided slice.'
    def slogdet(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The signs of the determinants, stacked on the logarithms of their magnitudes.'
    def softmax(self, dim: Any = ..., dtype: Any = ..., *, axis: Any = ..., **kwargs: Any) -> Tensor:
        'Softmax along `dim` or `axis`; by default 0 for a tensor of 0, 1 or 3 axes, and else 1.'
    def solve(self, y: Any = ..., left: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The solution of `x @ out = y`, or if not `left` of `out @ x = y`. `y` may hold vectors.'
    def sort(self, axis: Any = ..., descending: Any = ..., stable: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` sorted along `axis`. It is always stable, and NaN is the largest.'
    def sparse_dim(self) -> Any:
        'How many leading axes are sparse.'
    def split(self, num_or_sections: Any = ..., axis: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'Copies of equal parts of `x`, or of parts with the given sizes, of which one may be -1.'
    def split_with_sizes(self, split_sizes: Any = ..., dim: Any = ..., **kwargs: Any) -> Any:
        'Copies of the parts of `x` with the given sizes.'
    def sqrt(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The square root.'
    def sqrt_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`sqrt`, written over its first argument, which is returned.'
    def square(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`x * x`.'
    def square_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`square`, written over its first argument, which is returned.'
    def squeeze(self, axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'A view without the axes of size 1, among those given or else among all.'
    def squeeze_(self, axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`squeeze`, but its first argument becomes the result.'
    def stack(self, axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The tensors joined along a new axis.'
    def stanh(self, scale_a: Any = ..., scale_b: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`scale_b * tanh(scale_a * x)`.'
    def std(self, axis: Any = ..., unbiased: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The square root of `var`. Where that is zero, so is the gradient.'
    def stft(self, *args: Any, **kwargs: Any) -> Any:
        '`paddle.signal.stft`, as a method.'
    def stride(self, dim: Any = ...) -> Any:
        'The step along one axis, or along each.'
    def strided_slice(self, axes: Any = ..., starts: Any = ..., ends: Any = ..., strides: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'A view from `starts` to `ends` along `axes`, in steps of `strides`.'
    @property
    def strides(self) -> Any:
        'The step along each axis, in elements.'
    def sub(self, y: Any = ..., name: Any = ..., *, alpha: Any = ..., **kwargs: Any) -> Tensor:
        '`x - alpha * y`.'
    def sub_(self, y: Any = ..., name: Any = ..., *, alpha: Any = ..., **kwargs: Any) -> Tensor:
        '`subtract`, written over its first argument, which is returned.'
    def subtract(self, y: Any = ..., name: Any = ..., *, alpha: Any = ..., **kwargs: Any) -> Tensor:
        '`x - alpha * y`.'
    def subtract_(self, y: Any = ..., name: Any = ..., *, alpha: Any = ..., **kwargs: Any) -> Tensor:
        '`subtract`, written over its first argument, which is returned.'
    def sum(self, axis: Any = ..., dtype: Any = ..., keepdim: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The sum over `axis`, or over all. Integers and bools add up in int64.'
    def svd_lowrank(self, q: Any = ..., niter: Any = ..., M: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'U, S and V for about the `q` largest singular values of `x - M`, by random projection.'
    def swapaxes(self, perm: Any = ..., name: Any = ..., *, dim0: Any = ..., dim1: Any = ..., **kwargs: Any) -> Tensor:
        'A view whose axis i is axis `perm[i]` of `x`. Two ints in place of `perm` swap those axes.'
    def swapaxes_(self, perm: Any = ..., name: Any = ..., *, dim0: Any = ..., dim1: Any = ..., **kwargs: Any) -> Tensor:
        '`transpose`, but its first argument becomes the result.'
    def swapdims(self, perm: Any = ..., name: Any = ..., *, dim0: Any = ..., dim1: Any = ..., **kwargs: Any) -> Tensor:
        'A view whose axis i is axis `perm[i]` of `x`. Two ints in place of `perm` swap those axes.'
    def swapdims_(self, perm: Any = ..., name: Any = ..., *, dim0: Any = ..., dim1: Any = ..., **kwargs: Any) -> Tensor:
        '`transpose`, but its first argument becomes the result.'
    def t(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The transpose of a matrix; a vector or a number as it is.'
    def t_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`t`, but its first argument becomes the result.'
    def take(self, index: Any = ..., mode: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The elements at flat indices. `mode` is "raise", "wrap" or "clip" for those out of range.'
    def take_along_axis(self, indices: Any = ..., axis: Any = ..., broadcast: Any = ..., **kwargs: Any) -> Tensor:
        'For each place of `indices`, the element that it names along `axis`.'
    def take_along_dim(self, indices: Any = ..., axis: Any = ..., broadcast: Any = ..., **kwargs: Any) -> Tensor:
        'For each place of `indices`, the element that it names along `axis`.'
    def tan(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The tangent.'
    def tan_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`tan`, written over its first argument, which is returned.'
    def tanh(self, name: Any = ..., **kwargs: Any) -> Tensor:
        'The hyperbolic tangent.'
    def tanh_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`tanh`, written over its first argument, which is returned.'
    def tensor_split(self, num_or_indices: Any = ..., axis: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'Copies of nearly equal parts of `x`, or of the parts between the given indices.'
    def tensordot(self, y: Any = ..., axes: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The sum of products over `axes`: a count, one list for both tensors, or a list for each.'
    def tile(self, *args: Any, **kwargs: Any) -> Tensor:
        '`x` repeated along each axis. The counts and the axes are matched from the end.'
    def to(self, *args: Any, device: Any = ..., dtype: Any = ..., other: Any = ..., blocking: Any = ..., non_blocking: Any = ..., copy: Any = ...) -> Tensor:
        'This tensor on a device, in a dtype, or like another; itself if it is that already.'
    def to_dense(self) -> Tensor:
        'A tensor that stores all of the elements.'
    def to_sparse_coo(self, sparse_dim: Any) -> Tensor:
        'The slices along the first `sparse_dim` axes that are not all zero, as a COO tensor.'
    def to_sparse_csr(self) -> Tensor:
        'The elements of a matrix, or a batch of them, that are not zero, as a CSR tensor.'
    def tolist(self) -> Any:
        'The elements as nested lists of Python numbers.'
    def top_p_sampling(self, ps: Any = ..., threshold: Any = ..., topp_seed: Any = ..., seed: Any = ..., k: Any = ..., mode: Any = ..., return_top: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'For each row of probabilities, one drawn from the largest that add up to `ps`, and its index.'
    def topk(self, k: Any = ..., axis: Any = ..., largest: Any = ..., sorted: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'The `k` largest or smallest elements along `axis`, always in order, and their indices.'
    def trace(self, offset: Any = ..., axis1: Any = ..., axis2: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The sum along each diagonal of two axes.'
    def transpose(self, perm: Any = ..., name: Any = ..., *, dim0: Any = ..., dim1: Any = ..., **kwargs: Any) -> Tensor:
        'A view whose axis i is axis `perm[i]` of `x`. Two ints in place of `perm` swap those axes.'
    def transpose_(self, perm: Any = ..., name: Any = ..., *, dim0: Any = ..., dim1: Any = ..., **kwargs: Any) -> Tensor:
        '`transpose`, but its first argument becomes the result.'
    def trapezoid(self, x: Any = ..., dx: Any = ..., axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The integral of `y` over the points `x`, or over points `dx` apart.'
    def tril(self, diagonal: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The matrices `x` with zeros above that diagonal.'
    def tril_(self, diagonal: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`tril`, written over its first argument, which is returned.'
    def triu(self, diagonal: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The matrices `x` with zeros below that diagonal.'
    def triu_(self, diagonal: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`triu`, written over its first argument, which is returned.'
    def true_divide(self, other: Any = ..., **kwargs: Any) -> Tensor:
        '`input / other`.'
    def trunc(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`input` rounded towards zero.'
    def trunc_(self, name: Any = ..., **kwargs: Any) -> Tensor:
        '`trunc`, written over its first argument, which is returned.'
    @property
    def type(self) -> Any: ...
    def type_as(self, other: Any = ..., **kwargs: Any) -> Tensor:
        '`x` in the dtype of `other`.'
    def uint8(self) -> Tensor:
        'This tensor as uint8; itself if it has that dtype.'
    def unbind(self, axis: Any = ..., **kwargs: Any) -> Any:
        'A view of each slice along `axis`, without that axis.'
    def unflatten(self, axis: Any = ..., shape: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`x` with one axis split into `shape`, of which one size may be -1.'
    def unfold(self, axis: Any = ..., size: Any = ..., step: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'A view of the windows of `size` along `axis`, `step` apart, with a new last axis for each.'
    def uniform_(self, min: Any = ..., max: Any = ..., seed: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'Fill `x` with numbers uniform in [min, max).'
    def unique(self, return_index: Any = ..., return_inverse: Any = ..., return_counts: Any = ..., axis: Any = ..., dtype: Any = ..., sorted: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'The distinct elements, or slices along `axis`, always in order.'
    def unique_consecutive(self, return_inverse: Any = ..., return_counts: Any = ..., axis: Any = ..., dtype: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        'One element, or slice along `axis`, of each run of equal ones; the rest as in `unique`.'
    def unsqueeze(self, axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'A view with axes of size 1 inserted, one after the other.'
    def unsqueeze_(self, axis: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`unsqueeze`, but its first argument becomes the result.'
    def unstack(self, axis: Any = ..., num: Any = ..., **kwargs: Any) -> Any:
        'A copy of each slice along `axis`, without that axis. `num` says how many there are.'
    def value(self) -> Tensor:
        'This tensor itself.'
    def values(self) -> Any:
        'The stored elements.'
    def vander(self, n: Any = ..., increasing: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The powers of the vector `x` from n - 1 down to 0, or increasing, as columns.'
    def var(self, axis: Any = ..., unbiased: Any = ..., keepdim: Any = ..., name: Any = ..., *, correction: Any = ..., **kwargs: Any) -> Tensor:
        'The variance over `axis`, or over all: the squared deviations over n - `correction`.'
    def view(self, *args: Any, **kwargs: Any) -> Tensor:
        'The same memory in another shape, or its bytes as another dtype.'
    def view_as(self, other: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        'The same memory in the shape of `other`.'
    def view_as_complex(self, **kwargs: Any) -> Tensor:
        "PyTorch's name for `as_complex`."
    def view_as_real(self, **kwargs: Any) -> Tensor:
        "PyTorch's name for `as_real`."
    def vsplit(self, num_or_indices: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        '`tensor_split` along the rows.'
    def where(self, x: Any = ..., y: Any = ..., name: Any = ..., **kwargs: Any) -> Any:
        '`x` where the condition holds and `y` elsewhere; with neither, where it holds.'
    def where_(self, x: Any = ..., y: Any = ..., name: Any = ..., **kwargs: Any) -> Tensor:
        '`where`, written over `x`, which is returned.'
    def zero_(self) -> Tensor:
        'Write zeros everywhere.'
