# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from collections.abc import Sequence
from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike
from oarlock._typing import IntLike
from oarlock._typing import IntsLike
from oarlock._typing import NumberLike
from oarlock._typing import ShapeLike
from oarlock._typing import TensorData
from oarlock._typing import TensorLike
from oarlock._typing import Tensors
from oarlock.tensor.attribute import FloatInfo
from oarlock.tensor.search import Picked
from typing import Any, overload
import builtins as _builtins
import numpy as _np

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
    'The absolute value.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([-3, 0, 2])\n    >>> paddle.abs(x).tolist()\n    [3, 0, 2]'
def abs_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`abs`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def acos(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse cosine.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def acos_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`acos`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def acosh(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse hyperbolic cosine.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def acosh_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`acosh`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def add(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, *, alpha: NumberLike = 1, **kwargs: Any) -> Tensor:
    '`x + alpha * y`.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    alpha: A factor for `y`.\n\nReturns:\n    A tensor of the shape that `x` and `y` broadcast to, in their common dtype.\n\nExample:\n    >>> x, y = paddle.to_tensor([[10], [20]]), paddle.to_tensor([1, 2])\n    >>> paddle.add(x, y).tolist()\n    [[11, 12], [21, 22]]'
def add_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, *, alpha: NumberLike = 1, **kwargs: Any) -> Tensor:
    '`add`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    alpha: A factor for `y`.'
def add_n(inputs: Tensors = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The elementwise sum of several tensors.\n\nArgs:\n    inputs: A list of tensors of one shape, or one tensor. They do not broadcast, except that\n        0-D ones may stand among tensors of one element.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor of that shape.\n\nExample:\n    >>> parts = [paddle.to_tensor([1, 2]), paddle.to_tensor([10, 20])]\n    >>> paddle.add_n(parts).tolist()\n    [11, 22]'
def addmm(input: Tensor, x: Tensor = ..., y: Tensor = ..., beta: NumberLike = 1.0, alpha: NumberLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`beta * input + alpha * (x @ y)`, for matrices.\n\nArgs:\n    beta: The factor for `input`, which must broadcast to the product. With 0, even NaN in it is\n        dropped.\n    alpha: The factor for the product.\n    name: Not used. In Paddle it is only a label.'
def addmm_(input: Tensor, x: Tensor = ..., y: Tensor = ..., beta: NumberLike = 1.0, alpha: NumberLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`addmm`, written over its first argument, which is returned.\n\nArgs:\n    beta: The factor for `input`, which must broadcast to the product. With 0, even NaN in it is\n        dropped.\n    alpha: The factor for the product.\n    name: Not used. In Paddle it is only a label.'
def all(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether every element over `axis`, or over all, is true or not zero.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A bool tensor with the shape of `x`, less the reduced axes.\n\nExample:\n    >>> x = paddle.to_tensor([[True, True], [True, False]])\n    >>> x.all().item(), paddle.all(x, axis=1).tolist()\n    (False, [True, False])'
def allclose(x: Tensor = ..., y: Tensor = ..., rtol: NumberLike = 1e-05, atol: NumberLike = 1e-08, equal_nan: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `isclose` holds everywhere, as a 0-D tensor.\n\nArgs:\n    rtol: The gap that is allowed, as a fraction of `abs(y)`.\n    atol: The gap that is allowed on top of that.\n    equal_nan: Whether NaN counts as close to NaN.\n    name: Not used. In Paddle it is only a label.'
def amax(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The same as `max`. Unlike that, it also takes PyTorch's keywords, such as `dim`.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label."
def amin(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The same as `min`. Unlike that, it also takes PyTorch's keywords, such as `dim`.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label."
def angle(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The argument of a complex number, in radians.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def angle_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`angle`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def any(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether some element over `axis`, or over all, is true or not zero.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A bool tensor with the shape of `x`, less the reduced axes.\n\nExample:\n    >>> x = paddle.to_tensor([[True, False], [False, False]])\n    >>> x.any().item(), paddle.any(x, axis=1).tolist()\n    (True, [True, False])'
def arange(start: NumberLike = 0, end: NumberLike | None = None, step: NumberLike = 1, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`start`, `start + step`, and so on, up to but without `end`.\n\nArgs:\n    start: The first number.\n    end: The bound. With None, the numbers run from 0 and `start` is the bound.\n    step: The gap from one number to the next. It may be negative, but not 0.\n    dtype: The element type. None means int64, or the default float type if `start`, `end` or\n        `step` is a float.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A vector of `ceil((end - start) / step)` numbers, or an empty one.\n\nExample:\n    >>> paddle.arange(4).tolist()\n    [0, 1, 2, 3]\n    >>> paddle.arange(1, 0, -0.25).tolist()\n    [1.0, 0.75, 0.5, 0.25]'
def argmax(x: Tensor = ..., axis: IntLike | None = None, keepdim: _builtins.bool = False, dtype: DTypeLike = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The index of the largest element along `axis`. Of equal ones, it is the first.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis to search along. With None, the index counts through the flattened `x`.\n    keepdim: Whether each reduced axis stays, with size 1.\n    dtype: The type of the indices: int32 or int64.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    Indices with the shape of `x`, less that axis.\n\nExample:\n    >>> scores = paddle.to_tensor([[1, 9, 3], [7, 2, 7]])\n    >>> paddle.argmax(scores, axis=-1).tolist(), scores.argmax().item()\n    ([1, 0], 1)'
def argmin(x: Tensor = ..., axis: IntLike | None = None, keepdim: _builtins.bool = False, dtype: DTypeLike = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The index of the smallest element along `axis`. Of equal ones, it is the first.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis to search along. With None, the index counts through the flattened `x`.\n    keepdim: Whether each reduced axis stays, with size 1.\n    dtype: The type of the indices: int32 or int64.\n    name: Not used. In Paddle it is only a label.'
def argsort(x: Tensor = ..., axis: IntLike = -1, descending: _builtins.bool = False, stable: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The indices that sort `x` along `axis`. NaN counts as the largest.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis to work along. A negative one counts from the end.\n    descending: Whether the largest comes first.\n    stable: No effect: equal elements always keep their order.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    An int64 tensor with the shape of `x`, with which `take_along_axis` sorts.\n\nExample:\n    >>> x = paddle.to_tensor([30, 10, 20])\n    >>> x.argsort().tolist(), x.argsort(descending=True).tolist()\n    ([1, 2, 0], [0, 2, 1])'
def argwhere(input: Tensor, **kwargs: Any) -> Tensor:
    'The indices of the elements that are not zero, a row for each.'
from oarlock.tensor.array import array_length as array_length
from oarlock.tensor.array import array_read as array_read
from oarlock.tensor.array import array_write as array_write
def as_complex(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view of the pairs along the last axis as complex numbers.'
def as_real(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view of the real and imaginary parts along a new last axis.'
def as_strided(x: Tensor = ..., shape: ShapeLike = ..., stride: IntsLike = ..., offset: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view of the memory behind `x`, with any shape and strides. Its elements may overlap.\n\nArgs:\n    shape: The size of each axis of the result.\n    stride: For each axis, the step in memory from one element to the next, counted in elements.\n    offset: Where in that memory the first element lies, counted in bytes.\n    name: Not used. In Paddle it is only a label.'
from oarlock.tensor.construction import as_tensor as as_tensor
from oarlock.tensor.construction import asarray as asarray
def asin(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse sine.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def asin_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`asin`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def asinh(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse hyperbolic sine.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def asinh_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`asinh`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
from oarlock.tensor.creation import assign as assign
def atan(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse tangent.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def atan2(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`atan(x / y)` in the quadrant of their signs, from -pi to pi.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def atan2_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`atan2`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def atan_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`atan`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def atanh(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse hyperbolic tangent.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def atanh_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`atanh`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def atleast_1d(*inputs: TensorData, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Each input with one axis or more; a list, if there are several.'
def atleast_2d(*inputs: TensorData, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Each input with two axes or more, a vector as a row; a list, if there are several.'
def atleast_3d(*inputs: TensorData, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Each input with three axes or more, as in NumPy; a list, if there are several.'
def baddbmm(input: Tensor, x: Tensor = ..., y: Tensor = ..., beta: NumberLike = 1.0, alpha: NumberLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`beta * input + alpha * (x @ y)`, for batches of matrices.\n\nArgs:\n    beta: The factor for `input`, which must broadcast to the product. With 0, even NaN in it is\n        dropped.\n    alpha: The factor for the product.\n    name: Not used. In Paddle it is only a label.'
def baddbmm_(input: Tensor, x: Tensor = ..., y: Tensor = ..., beta: NumberLike = 1.0, alpha: NumberLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`baddbmm`, written over its first argument, which is returned.\n\nArgs:\n    beta: The factor for `input`, which must broadcast to the product. With 0, even NaN in it is\n        dropped.\n    alpha: The factor for the product.\n    name: Not used. In Paddle it is only a label.'
def bernoulli(x: Tensor = ..., p: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Random ones and zeros, in the shape and dtype of `x`.\n\nArgs:\n    x: The probability of a one at each place, unless `p` is given.\n    p: That probability: a number, or a tensor that broadcasts to `x`.\n    name: Not used. In Paddle it is only a label.'
def bernoulli_(x: Tensor = ..., p: TensorLike = 0.5, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Fill `x` with random ones and zeros.\n\nArgs:\n    p: The probability of a one: a number, or a tensor that broadcasts to `x`.\n    name: Not used. In Paddle it is only a label.'
def bincount(x: Tensor = ..., weights: Tensor | None = None, minlength: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'How often each of 0, 1, 2 and so on occurs in `x`.\n\nArgs:\n    x: A vector of integers from zero up.\n    weights: What each element adds to its count in place of 1, in the shape of `x`.\n    minlength: The least length of the result, which otherwise ends at the largest element.\n    name: Not used. In Paddle it is only a label.'
def binomial(count: Tensor, prob: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The random number of successes in `count` trials of probability `prob` each, as int64.'
def bitwise_and(x: Tensor = ..., y: TensorLike = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x & y`.\n\nArgs:\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
def bitwise_and_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x &= y`.'
def bitwise_invert(x: Tensor = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`~x`.\n\nArgs:\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
def bitwise_invert_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`~x`, written over `x`.'
def bitwise_left_shift(x: Tensor = ..., y: TensorLike = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x << y`.\n\nArgs:\n    is_arithmetic: No effect: arithmetic and logical shifts to the left are the same.\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
def bitwise_left_shift_(x: Tensor = ..., y: TensorLike = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`bitwise_left_shift`, written over its first argument, which is returned.\n\nArgs:\n    is_arithmetic: No effect: arithmetic and logical shifts to the left are the same.\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
def bitwise_not(x: Tensor = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`~x`.\n\nArgs:\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
def bitwise_not_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`~x`, written over `x`.'
def bitwise_or(x: Tensor = ..., y: TensorLike = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x | y`.\n\nArgs:\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
def bitwise_or_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x |= y`.'
def bitwise_right_shift(x: Tensor = ..., y: TensorLike = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x >> y`.\n\nArgs:\n    is_arithmetic: Whether copies of the sign bit come in from the left. Else zeros do.\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
def bitwise_right_shift_(x: Tensor = ..., y: TensorLike = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`bitwise_right_shift`, written over its first argument, which is returned.\n\nArgs:\n    is_arithmetic: Whether copies of the sign bit come in from the left. Else zeros do.\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
def bitwise_xor(x: Tensor = ..., y: TensorLike = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x ^ y`.\n\nArgs:\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
def bitwise_xor_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x ^= y`.'
def block_diag(inputs: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A matrix with the matrices `inputs` along its diagonal, and zeros elsewhere.'
def bmm(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The products of two equally long batches of matrices.\n\nArgs:\n    x: Matrices, `[batch, m, k]`.\n    y: Matrices, `[batch, k, n]`. Unlike in `matmul`, the batch does not broadcast.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor `[batch, m, n]`.\n\nExample:\n    >>> x, y = paddle.ones([8, 2, 3]), paddle.ones([8, 3, 5])\n    >>> paddle.bmm(x, y).shape\n    paddle.Size([8, 2, 5])'
def broadcast_shape(x_shape: ShapeLike, y_shape: ShapeLike, **kwargs: Any) -> _builtins.list[_builtins.int]:
    'The shape that `x_shape` and `y_shape` broadcast to. -1 is a size that is not known.'
def broadcast_shapes(*shapes: ShapeLike, **kwargs: Any) -> _builtins.list[_builtins.int]:
    'The shape that all of these broadcast to. -1 is a size that is not known.'
def broadcast_tensors(input: Sequence[Tensor], name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    'Each tensor broadcast to the shape that they have in common.\n\nArgs:\n    input: A list of tensors.\n    name: Not used. In Paddle it is only a label.'
def broadcast_to(x: Tensor = ..., shape: ShapeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy of `x`, broadcast to `shape`.\n\nArgs:\n    x: A tensor of any shape.\n    shape: The sizes of the result, matched with those of `x` from the end. Only a size of 1 can\n        grow, and -1 keeps a size as it is.\n    name: Not used. In Paddle it is only a label.'
def bucketize(x: Tensor = ..., sorted_sequence: Tensor = ..., out_int32: _builtins.bool = False, right: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The number of the bucket that each element falls into. Bucket 0 lies below all bounds.\n\nArgs:\n    x: A tensor of any shape.\n    sorted_sequence: The bounds between the buckets, as a rising vector.\n    out_int32: Whether the result is int32, rather than int64.\n    right: Whether a value goes after the elements that equal it, rather than before them.\n    name: Not used. In Paddle it is only a label.'
def cartesian_prod(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A row for each way to take one element of each vector.\n\nArgs:\n    x: A list of vectors.\n    name: Not used. In Paddle it is only a label.'
def cast(x: Tensor = ..., dtype: DTypeLike = ..., **kwargs: Any) -> Tensor:
    '`x` in another dtype. Gradients pass between floating types.\n\nArgs:\n    x: A tensor of any shape.\n    dtype: The type to convert to, or its name, such as "float32". Floats become integers by\n        rounding towards zero.\n\nReturns:\n    A tensor with the shape of `x`; `x` itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([-1.7, 0.0, 2.9])\n    >>> paddle.cast(x, "int32").tolist()\n    [-1, 0, 2]'
def cast_(x: Tensor = ..., dtype: DTypeLike = ..., **kwargs: Any) -> Tensor:
    '`cast`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    dtype: The type to convert to, or its name, such as "float32". Floats become integers by\n        rounding towards zero.'
def cat(x: Tensors = ..., axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors joined along an axis that they have. A 0-D one counts as a vector.\n\nArgs:\n    x: A list or tuple of tensors whose shapes differ only along `axis`. Dtypes are promoted.\n    axis: The axis to join along. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor, whose size along `axis` is the sum of theirs.\n\nExample:\n    >>> a, b = paddle.to_tensor([[1, 2]]), paddle.to_tensor([[3, 4]])\n    >>> paddle.concat([a, b]).tolist(), paddle.concat([a, b], axis=1).tolist()\n    ([[1, 2], [3, 4]], [[1, 2, 3, 4]])'
def cauchy_(x: Tensor = ..., loc: TensorLike = 0, scale: TensorLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Fill `x` with Cauchy random numbers.\n\nArgs:\n    loc: The median.\n    scale: The distance from it to either quartile.\n    name: Not used. In Paddle it is only a label.'
def cdist(x: Tensor = ..., y: Tensor = ..., p: NumberLike = 2.0, compute_mode: _builtins.str = 'use_mm_for_euclid_dist_if_necessary', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The distance from each row of `x` to each row of `y`, as `[..., m, n]`.\n\nArgs:\n    x: Points, `[..., m, d]`.\n    y: Points, `[..., n, d]`. The batch axes broadcast.\n    p: The order of the norm, from 0 to inf. 2 gives Euclid\'s distance.\n    compute_mode: Whether `p=2` goes through a matrix product, which is faster and less exact.\n        "use_mm_for_euclid_dist" always does, and "donot_use_mm_for_euclid_dist" never. The\n        default does where m or n is above 25.\n    name: Not used. In Paddle it is only a label.'
def ceil(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` rounded up.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def ceil_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`ceil`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def cholesky(x: Tensor = ..., upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The lower triangle L with `L @ L.mT = x`.\n\nArgs:\n    x: Symmetric or Hermitian matrices that are positive definite, `[..., n, n]`.\n    upper: Whether to give the conjugate transpose of L.\n    name: Not used. In Paddle it is only a label.'
def chunk(x: Tensor = ..., chunks: IntLike = ..., axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    '`x` cut into equal parts along an axis. `tensor_split` allows unequal ones.\n\nArgs:\n    x: A tensor with one axis or more.\n    chunks: The number of parts, which must divide the size.\n    axis: The axis to cut along. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A list of copies, whose shapes are that of `x` except along `axis`.\n\nExample:\n    >>> q, k, v = paddle.zeros([8, 12]).chunk(3, axis=-1)\n    >>> q.shape\n    paddle.Size([8, 4])'
def clamp(x: Tensor = ..., min: TensorLike | None = None, max: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` limited to the range from `min` to `max`. The gradient passes within it, and at its ends.\n\nArgs:\n    x: A tensor of any shape.\n    min: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    max: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor with the shape of `x`, or the one that it broadcasts to with the bounds.\n\nExample:\n    >>> x = paddle.to_tensor([-2.0, 0.5, 3.0])\n    >>> paddle.clip(x, 0, 1).tolist(), x.clip(min=0).tolist()\n    ([0.0, 0.5, 1.0], [0.0, 0.5, 3.0])'
def clamp_(x: Tensor = ..., min: TensorLike | None = None, max: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`clip`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape.\n    min: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    max: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    name: Not used. In Paddle it is only a label.'
def clip(x: Tensor = ..., min: TensorLike | None = None, max: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` limited to the range from `min` to `max`. The gradient passes within it, and at its ends.\n\nArgs:\n    x: A tensor of any shape.\n    min: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    max: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor with the shape of `x`, or the one that it broadcasts to with the bounds.\n\nExample:\n    >>> x = paddle.to_tensor([-2.0, 0.5, 3.0])\n    >>> paddle.clip(x, 0, 1).tolist(), x.clip(min=0).tolist()\n    ([0.0, 0.5, 1.0], [0.0, 0.5, 3.0])'
def clip_(x: Tensor = ..., min: TensorLike | None = None, max: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`clip`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape.\n    min: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    max: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    name: Not used. In Paddle it is only a label.'
def clone(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy through which gradients pass. `x.detach().clone()` is one with no history.\n\nArgs:\n    x: The tensor to copy.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape and dtype of `x`, in memory of its own.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> x.clone().fill_(0).tolist(), x.tolist()\n    ([0, 0], [1, 2])'
def column_stack(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors along axis 1, with vectors as columns.'
def combinations(x: Tensor = ..., r: _builtins.int = 2, with_replacement: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A row for each way to choose `r` elements of a vector, without regard to their order.\n\nArgs:\n    x: The vector.\n    with_replacement: Whether an element may be chosen more than once.\n    name: Not used. In Paddle it is only a label.'
def complex(real: Tensor, imag: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`real + 1j * imag`.'
def concat(x: Tensors = ..., axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors joined along an axis that they have. A 0-D one counts as a vector.\n\nArgs:\n    x: A list or tuple of tensors whose shapes differ only along `axis`. Dtypes are promoted.\n    axis: The axis to join along. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor, whose size along `axis` is the sum of theirs.\n\nExample:\n    >>> a, b = paddle.to_tensor([[1, 2]]), paddle.to_tensor([[3, 4]])\n    >>> paddle.concat([a, b]).tolist(), paddle.concat([a, b], axis=1).tolist()\n    ([[1, 2], [3, 4]], [[1, 2, 3, 4]])'
def concatenate(x: Tensors = ..., axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors joined along an axis that they have. A 0-D one counts as a vector.\n\nArgs:\n    x: A list or tuple of tensors whose shapes differ only along `axis`. Dtypes are promoted.\n    axis: The axis to join along. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor, whose size along `axis` is the sum of theirs.\n\nExample:\n    >>> a, b = paddle.to_tensor([[1, 2]]), paddle.to_tensor([[3, 4]])\n    >>> paddle.concat([a, b]).tolist(), paddle.concat([a, b], axis=1).tolist()\n    ([[1, 2], [3, 4]], [[1, 2, 3, 4]])'
def conj(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The complex conjugate.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def conj_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`conj`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def copysign(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The magnitude of `x` with the sign of `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def copysign_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`copysign`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def cos(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The cosine of radians.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([0.0, 3.142])\n    >>> [round(each, 3) for each in paddle.cos(x).tolist()]\n    [1.0, -1.0]'
def cos_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`cos`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def cosh(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The hyperbolic cosine.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def cosh_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`cosh`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def count_nonzero(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'How many elements over `axis`, or over all, are not zero.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
from oarlock.tensor.array import create_array as create_array
def create_tensor(dtype: DTypeLike = ..., name: _builtins.str | None = None, persistable: _builtins.bool = False, **kwargs: Any) -> Tensor:
    "A tensor with no elements, to be filled later, as by `paddle.assign`.\n\nArgs:\n    dtype: The element type.\n    name: The tensor's `name`.\n    persistable: Marks it as state that outlives one run of a Program."
from oarlock.tensor.slicing import crop as crop
def cross(x: Tensor = ..., y: Tensor = ..., axis: IntLike | None = 9, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The cross product of vectors of three elements. `x` and `y` broadcast together.\n\nArgs:\n    axis: The axis that holds the vectors. None and 9 both mean the first of size 3.\n    name: Not used. In Paddle it is only a label.'
def cummax(x: Tensor = ..., axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Picked:
    'The running maximum along `axis`, and the index at which it last occurred.\n\nArgs:\n    axis: The axis to run along. With None, where that is allowed, `x` is flattened first.\n    dtype: The type of the indices: int32 or int64.\n    name: Not used. In Paddle it is only a label.'
def cummin(x: Tensor = ..., axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Picked:
    'The running minimum along `axis`, and the index at which it last occurred.\n\nArgs:\n    axis: The axis to run along. With None, where that is allowed, `x` is flattened first.\n    dtype: The type of the indices: int32 or int64.\n    name: Not used. In Paddle it is only a label.'
def cumprod(x: Tensor = ..., dim: IntLike | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The running product along `dim`, or of the flattened tensor.\n\nArgs:\n    dim: The axis to run along. With None, where that is allowed, `x` is flattened first.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    name: Not used. In Paddle it is only a label."
def cumprod_(x: Tensor = ..., dim: IntLike | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "`cumprod`, written over `x`, which with no `dim` is flattened.\n\nArgs:\n    dim: The axis to run along. With None, where that is allowed, `x` is flattened first.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    name: Not used. In Paddle it is only a label."
def cumsum(x: Tensor = ..., axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The running sum along `axis`. Integers and bools add up in int64.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis to run along. With None, `x` is flattened first.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`, or with no `axis` a vector.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> paddle.cumsum(x, axis=1).tolist(), x.cumsum().tolist()\n    ([[1, 3], [3, 7]], [1, 3, 6, 10])"
def cumsum_(x: Tensor = ..., axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "`cumsum`, written over `x`, which with no `axis` is flattened.\n\nArgs:\n    axis: The axis to run along. With None, where that is allowed, `x` is flattened first.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    name: Not used. In Paddle it is only a label."
def cumulative_trapezoid(y: Tensor = ..., x: Tensor | None = None, dx: NumberLike | None = None, axis: IntLike = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`trapezoid` from the first point to each of the others, so `axis` is shorter by one.\n\nArgs:\n    x: The points at which `y` was sampled: a vector, or a tensor with the shape of `y`.\n    dx: The distance between neighbouring points, if `x` is not given. With neither, it is 1.\n    axis: The axis that counts the samples.\n    name: Not used. In Paddle it is only a label.'
def deg2rad(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Degrees as radians.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def deg2rad_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`deg2rad`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def diag(x: Tensor = ..., offset: IntLike = 0, padding_value: NumberLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A matrix with the vector `x` on a diagonal, or a copy of a diagonal of the matrix `x`.\n\nArgs:\n    x: A vector or a matrix.\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    padding_value: What a new matrix holds off that diagonal.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    For a vector of length n, a square matrix of size `n + abs(offset)`. For a matrix, a vector.\n\nExample:\n    >>> square = paddle.diag(paddle.to_tensor([1, 2]))\n    >>> square.tolist(), paddle.diag(square).tolist()\n    ([[1, 0], [0, 2]], [1, 2])'
def diag_embed(input: TensorData, offset: IntLike = 0, dim1: IntLike = -2, dim2: IntLike = -1, **kwargs: Any) -> Tensor:
    'Square matrices of zeros that hold the last axis of `input` on a diagonal.\n\nArgs:\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    dim1: The axis of the result that counts the rows.\n    dim2: The one that counts the columns.'
def diagflat(x: Tensor = ..., offset: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A matrix with all elements of `x` on a diagonal.\n\nArgs:\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    name: Not used. In Paddle it is only a label.'
def diagonal(x: Tensor = ..., offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view of the diagonals of two axes. Those axes go, and the diagonal is the last one.\n\nArgs:\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    axis1: The axis that counts the rows of each matrix.\n    axis2: The axis that counts the columns.\n    name: Not used. In Paddle it is only a label.'
def diagonal_scatter(x: Tensor = ..., y: Tensor = ..., offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy of `x` with `y` in place of its diagonals.\n\nArgs:\n    y: The new values, in the shape that `diagonal` gives.\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    axis1: The axis that counts the rows of each matrix.\n    axis2: The axis that counts the columns.\n    name: Not used. In Paddle it is only a label.'
def diff(x: Tensor = ..., n: _builtins.int = 1, axis: IntLike = -1, prepend: Tensor | None = None, append: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Each element minus the one before it; for bools, whether they differ.\n\nArgs:\n    n: How many times over. Each time makes the axis shorter by one.\n    axis: The axis to take differences along.\n    prepend: A tensor that is first joined to the start of `x` along `axis`.\n    append: One that is joined to its end.\n    name: Not used. In Paddle it is only a label.'
def digamma(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The derivative of `lgamma`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def digamma_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`digamma`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def dist(x: Tensor = ..., y: Tensor = ..., p: NumberLike = 2, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The p-norm of all elements of `x - y`.\n\nArgs:\n    p: The order of the norm: 2 is Euclid's, 1 adds up the magnitudes, inf takes the largest and\n        -inf the smallest, and 0 counts those that are not zero. Any other number works too.\n    name: Not used. In Paddle it is only a label."
def div(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x / y`.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    rounding_mode: "trunc" rounds the quotient towards zero, and "floor" rounds it down.\n\nReturns:\n    A tensor of the shape that `x` and `y` broadcast to. Integers give float32, unless they are\n    rounded.\n\nExample:\n    >>> x, y = paddle.to_tensor([7, -7]), paddle.to_tensor(2)\n    >>> x.divide(y).tolist(), x.divide(y, rounding_mode="floor").tolist()\n    ([3.5, -3.5], [3, -4])'
def div_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`divide`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    rounding_mode: "trunc" rounds the quotient towards zero, and "floor" rounds it down.'
def divide(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x / y`.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    rounding_mode: "trunc" rounds the quotient towards zero, and "floor" rounds it down.\n\nReturns:\n    A tensor of the shape that `x` and `y` broadcast to. Integers give float32, unless they are\n    rounded.\n\nExample:\n    >>> x, y = paddle.to_tensor([7, -7]), paddle.to_tensor(2)\n    >>> x.divide(y).tolist(), x.divide(y, rounding_mode="floor").tolist()\n    ([3.5, -3.5], [3, -4])'
def divide_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`divide`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    rounding_mode: "trunc" rounds the quotient towards zero, and "floor" rounds it down.'
def dot(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The dot product of two vectors, or of each pair of rows of two matrices.\n\nArgs:\n    x: A vector `[n]`, or a matrix `[batch, n]`.\n    y: A tensor of the same shape.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A 0-D tensor for vectors, and `[batch]` for matrices.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> x[0].dot(x[1]).item(), x.dot(x).tolist()\n    (11, [5, 25])'
def dsplit(x: Tensor = ..., num_or_indices: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    '`tensor_split` along axis 2.\n\nArgs:\n    num_or_indices: A number of parts, of which the first ones are longer by one if it does not\n        divide the size. Or a list of the positions at which to cut.\n    name: Not used. In Paddle it is only a label.'
def dstack(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors along axis 2.'
def eigvalsh(x: Tensor = ..., UPLO: _builtins.str = 'L', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The eigenvalues, from the smallest up.\n\nArgs:\n    x: Symmetric or Hermitian matrices, `[..., n, n]`.\n    UPLO: The triangle of `x` that is read: "L" for the lower, "U" for the upper.\n    name: Not used. In Paddle it is only a label.'
from oarlock.tensor.contraction import einsum as einsum
@overload
def empty(shape: ShapeLike = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A tensor of zeros. `empty` is the same function, so that runs can be repeated.\n\nArgs:\n    shape: The size of each axis, as ints or tensors, or as one tensor of integers.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`, whose sizes may also be given one by one. `[]` gives a 0-D one.\n\nExample:\n    >>> paddle.zeros([2], "int32").tolist()\n    [0, 0]\n    >>> paddle.zeros(2, 3).shape\n    paddle.Size([2, 3])'
@overload
def empty(*shape: IntLike, **kwargs: Any) -> Tensor: ...
def empty_like(x: Tensor = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Zeros in the shape of `x`. `empty_like` is the same function.\n\nArgs:\n    x: The tensor whose shape is taken.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor with the shape of `x`, and no history.\n\nExample:\n    >>> x = paddle.to_tensor([[3, 1]])\n    >>> paddle.zeros_like(x).tolist()\n    [[0, 0]]'
def eq(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x == y`, for each pair.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> y = paddle.to_tensor([1, 3])\n    >>> paddle.equal(x, y).tolist()\n    [True, False]'
def eq_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def equal(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x == y`, for each pair.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> y = paddle.to_tensor([1, 3])\n    >>> paddle.equal(x, y).tolist()\n    [True, False]'
def equal_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def equal_all(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether shapes and elements are the same, as a 0-D tensor.'
def erf(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The error function.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([0.0, 1.0])\n    >>> [round(each, 3) for each in paddle.erf(x).tolist()]\n    [0.0, 0.843]'
def erf_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`erf`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def erfinv(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse of `erf`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def erfinv_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`erfinv`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def exp(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'e to the power of `x`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([0.0, 1.0])\n    >>> [round(each, 3) for each in paddle.exp(x).tolist()]\n    [1.0, 2.718]'
def exp_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`exp`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
@overload
def expand(x: Tensor = ..., shape: ShapeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` broadcast to `shape`, whose sizes may also be given one by one.\n\nArgs:\n    x: A tensor of any shape.\n    shape: The sizes of the result, matched with those of `x` from the end. Only a size of 1 can\n        grow, and -1 keeps a size as it is.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`. Unlike in PyTorch it is a copy, and no view.\n\nExample:\n    >>> column = paddle.to_tensor([[1], [2]])\n    >>> paddle.expand(column, [-1, 3]).tolist()\n    [[1, 1, 1], [2, 2, 2]]'
@overload
def expand(x: Tensor, *shape: IntLike, **kwargs: Any) -> Tensor: ...
def expand_as(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` broadcast to the shape of `y`.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor of which only the shape is read.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy with the shape of `y` and the dtype of `x`.\n\nExample:\n    >>> row = paddle.to_tensor([1, 2])\n    >>> row.expand_as(paddle.zeros([2, 2])).tolist()\n    [[1, 2], [1, 2]]'
def expm1(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`exp(x) - 1`, accurate near zero.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def expm1_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`expm1`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def eye(num_rows: IntLike = ..., num_columns: IntLike | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A matrix with ones on its diagonal and zeros elsewhere.\n\nArgs:\n    num_rows: The height.\n    num_columns: The width. None makes it square.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of shape `[num_rows, num_columns]`.\n\nExample:\n    >>> paddle.eye(2).tolist()\n    [[1.0, 0.0], [0.0, 1.0]]\n    >>> paddle.eye(1, 3, "int64").tolist()\n    [[1, 0, 0]]'
def fill_diagonal_tensor_(x: Tensor = ..., y: Tensor = ..., offset: IntLike = 0, dim1: IntLike = 0, dim2: IntLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`fill_diagonal_tensor`, written over its first argument, which is returned.\n\nArgs:\n    y: The new values, in the shape that `diagonal` gives.\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    dim1: The axis that counts the rows of each matrix.\n    dim2: The axis that counts the columns.\n    name: Not used. In Paddle it is only a label.'
def finfo(dtype: DTypeLike = ..., **kwargs: Any) -> FloatInfo:
    'The range and precision of a floating dtype, or of the parts of a complex one.\n\nArgs:\n    dtype: A floating or complex dtype, or its name.\n\nReturns:\n    A record of Python values: the finite bounds `min` and `max`; `eps`, the gap from 1 to the\n    next number; `tiny` or `smallest_normal`, the least positive number of full precision;\n    `resolution`, the power of ten that the precision reaches; `bits`; and the name `dtype`.\n\nExample:\n    >>> limits = paddle.finfo(paddle.float16)\n    >>> limits.max, limits.eps == 2**-10\n    (65504.0, True)'
def flatten(x: Tensor = ..., start_axis: IntLike = 0, stop_axis: IntLike = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with the axes from `start_axis` to `stop_axis` merged into one.\n\nArgs:\n    x: A tensor of any shape.\n    start_axis: The first of the axes to merge.\n    stop_axis: The last of them, which is included. Negative axes count from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the product of those sizes in their place: a view of `x` if its strides allow\n    one. A 0-D `x` gives shape `[1]`.\n\nExample:\n    >>> images = paddle.zeros([8, 3, 4, 4])\n    >>> paddle.flatten(images, start_axis=1).shape\n    paddle.Size([8, 48])'
def flatten_(x: Tensor = ..., start_axis: IntLike = 0, stop_axis: IntLike = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`flatten`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    start_axis: The first of the axes to merge.\n    stop_axis: The last of them, which is included. Negative axes count from the end.\n    name: Not used. In Paddle it is only a label.'
def flip(x: Tensor = ..., axis: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` backwards along the given axes.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reverse. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> x.flip(-1).tolist()\n    [[2, 1], [4, 3]]'
def floor(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` rounded down.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([-1.5, 1.5])\n    >>> [round(each, 3) for each in paddle.floor(x).tolist()]\n    [-2.0, 1.0]'
def floor_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`floor`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def floor_divide(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x // y`, which rounds down.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def floor_divide_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`floor_divide`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def floor_mod(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x % y`, signed like `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def floor_mod_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`remainder`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def fmax(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The larger of each pair, ignoring NaN.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def fmax_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`fmax`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def fmin(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The smaller of each pair, ignoring NaN.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def fmin_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`fmin`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def frac(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The fractional part, signed like `x`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def frac_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`frac`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def frexp(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
    'The mantissa, of magnitude in [0.5, 1), and the exponent of 2; both in the dtype of `x`.'
from oarlock.tensor.interchange import from_dlpack as from_dlpack
from oarlock.tensor.interchange import from_numpy as from_numpy
def full(shape: ShapeLike = ..., fill_value: TensorLike | _builtins.str = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A tensor that holds `fill_value` everywhere.\n\nArgs:\n    shape: The size of each axis, as ints or tensors, or as one tensor of integers.\n    fill_value: A number, a tensor of one element, or a number\'s text, such as "inf".\n    dtype: The element type. None means the default float type, also for an int, but bool for a\n        bool and complex128 for a complex number.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`.\n\nExample:\n    >>> x = paddle.full([1, 2], 7)\n    >>> x.tolist(), paddle.full([2], 7, "int64").tolist()\n    ([[7.0, 7.0]], [7, 7])'
def full_like(x: Tensor = ..., fill_value: TensorLike | _builtins.str = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`fill_value` in the shape of `x`.\n\nArgs:\n    x: The tensor whose shape is taken.\n    fill_value: A number, a tensor of one element, or a number\'s text, such as "inf".\n    dtype: The element type. None means the default float type, or that of `x` if there is one.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor with the shape of `x`, and no history.\n\nExample:\n    >>> labels = paddle.to_tensor([3, 1])\n    >>> paddle.full_like(labels, -100).tolist()\n    [-100, -100]'
def gammainc(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The regularised lower incomplete gamma function of `x`, integrated up to `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def gammainc_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`gammainc`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def gammaincc(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`1 - gammainc(x, y)`, accurate in the tail.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def gammaincc_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`gammaincc`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def gammaln(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(abs(gamma(x)))`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def gammaln_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`lgamma`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def gather(x: Tensor = ..., index: Tensor | _builtins.int = ..., axis: IntLike | None = None, name: _builtins.str | None = None, out: Tensor | None = None, *, dim: IntLike | None = None, sparse_grad: _builtins.bool = False, **kwargs: Any) -> Tensor:
    "The slices of `x` along `axis` at `index`.\n\nWith `dim`, or with the axis before the index as in PyTorch, it picks single elements: it is\nthen `take_along_axis` without broadcasting.\n\nArgs:\n    x: The tensor to read from.\n    index: Integers, as a vector, a column or a 0-D tensor.\n    axis: The axis that the indices count along. None means 0.\n    name: Not used. In Paddle it is only a label.\n    out: A tensor that receives the result, and is returned.\n    dim: The axis of PyTorch's form, in which `index` has as many axes as `x`.\n    sparse_grad: True is not supported, and raises.\n\nReturns:\n    A copy with the shape of `x`, except that `axis` has the length of `index`. A 0-D index\n    drops the axis. PyTorch's form gives the shape of `index`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4], [5, 6]])\n    >>> paddle.gather(x, paddle.to_tensor([2, 0])).tolist()\n    [[5, 6], [1, 2]]"
def gather_nd(x: Tensor = ..., index: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The elements or slices of `x` at the coordinates along the last axis of `index`.\n\nArgs:\n    x: The tensor to read from.\n    index: Integers, `[..., k]`. Each k of them name a place in the first k axes of `x`.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy of shape `index.shape[:-1] + x.shape[k:]`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> paddle.gather_nd(x, paddle.to_tensor([[0, 1], [1, 0]])).tolist()\n    [2, 3]'
def gcd(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The greatest common divisor.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def gcd_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`gcd`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def ge(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x >= y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def ge_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`greater_equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def geometric_(x: Tensor = ..., probs: NumberLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Fill `x` with the random number of trials up to and including the first success.\n\nArgs:\n    probs: The probability of a success, in `(0, 1]`: a number, or a tensor that broadcasts to\n        `x`.\n    name: Not used. In Paddle it is only a label.'
def ger(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The matrix of each element of `x` times each of `y`.'
from oarlock.tensor.random import get_rng_state as get_rng_state
def greater(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x > y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def greater_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`greater_than`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def greater_equal(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x >= y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def greater_equal_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`greater_equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def greater_than(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x > y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def greater_than_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`greater_than`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def gt(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x > y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def gt_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`greater_than`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def heaviside(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '0 where `x` is negative, 1 where positive, else `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def heaviside_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`heaviside`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def histogram(input: Tensor, bins: IntLike = 100, min: NumberLike = 0.0, max: NumberLike = 0.0, weight: Tensor | None = None, density: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'How many elements fall into each bin, as int64. Weights or a density give float32.\n\nA bin includes its left edge, and the last one its right edge too. Elements outside all bins are\nleft out.\n\nArgs:\n    bins: The number of bins, which have one width.\n    min: An outer edge. If both are 0, the extremes of `input` serve.\n    max: An outer edge. If both are 0, the extremes of `input` serve.\n    weight: What each element adds to its count in place of 1, in the shape of `input`.\n    density: Whether the counts are scaled so that their integral over all bins is 1.\n    name: Not used. In Paddle it is only a label.'
def histogram_bin_edges(input: Tensor, bins: IntLike = 100, min: NumberLike = 0.0, max: NumberLike = 0.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The `bins + 1` edges of even bins from `min` to `max`, as float32.\n\nArgs:\n    bins: The number of bins, which have one width.\n    min: An outer edge. If both are 0, the extremes of `input` serve.\n    max: An outer edge. If both are 0, the extremes of `input` serve.\n    name: Not used. In Paddle it is only a label.'
def histogramdd(x: Tensor = ..., bins: IntLike | Sequence[IntLike] = 10, ranges: Sequence[NumberLike] | None = None, density: _builtins.bool = False, weights: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, _builtins.list[Tensor]]:
    'The histogram of points in d dimensions, with d axes, and a list of the edges in each.\n\nArgs:\n    x: The points, `[..., d]`.\n    bins: The number of bins in all dimensions, or for each a number or a vector of its edges.\n    ranges: The outer edges, as one flat list: min and max of the first dimension, then of the\n        second, and so on. None means the extremes of the points.\n    density: Whether the counts are scaled so that their integral over all bins is 1.\n    weights: What each point adds to its count in place of 1, in the shape `x.shape[:-1]`.\n    name: Not used. In Paddle it is only a label.'
def hsplit(x: Tensor = ..., num_or_indices: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    '`tensor_split` along axis 1, or along a vector.\n\nArgs:\n    num_or_indices: A number of parts, of which the first ones are longer by one if it does not\n        divide the size. Or a list of the positions at which to cut.\n    name: Not used. In Paddle it is only a label.'
def hstack(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors side by side: along axis 1, or end to end if they are vectors.'
def hypot(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sqrt(x ** 2 + y ** 2)` without overflow.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def hypot_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`hypot`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def i0(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The modified Bessel function of the first kind, of order 0.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def i0_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`i0`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def i0e(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`i0(x) * exp(-abs(x))`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def i0e_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`i0e`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def i1(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The modified Bessel function of the first kind, of order 1.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def i1_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`i1`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def i1e(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`i1(x) * exp(-abs(x))`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def i1e_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`i1e`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
from oarlock.tensor.attribute import iinfo as iinfo
def imag(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The imaginary part; zeros for a real `x`.'
def increment(x: Tensor = ..., value: NumberLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Add `value` to the one element of `x`, in place.'
def index_add(x: Tensor = ..., index: Tensor | _builtins.int = ..., axis: IntLike = ..., value: Tensor = ..., alpha: NumberLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy of `x` with `alpha * value` added to its slices along `axis` at `index`.\n\nArgs:\n    index: A vector of integers. One that repeats adds each time.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    value: A tensor with the shape of `x`, except that `axis` has the length of `index`.\n    alpha: A factor for `value`.\n    name: Not used. In Paddle it is only a label.'
def index_add_(x: Tensor = ..., index: Tensor | _builtins.int = ..., axis: IntLike = ..., value: Tensor = ..., alpha: NumberLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`index_add`, written over its first argument, which is returned.\n\nArgs:\n    index: A vector of integers. One that repeats adds each time.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    value: A tensor with the shape of `x`, except that `axis` has the length of `index`.\n    alpha: A factor for `value`.\n    name: Not used. In Paddle it is only a label.'
def index_fill(x: Tensor = ..., index: Tensor | _builtins.int = ..., axis: IntLike = ..., value: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy of `x` with `value` all over its slices along `axis` at `index`.\n\nArgs:\n    index: A vector of integers.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    value: A number, or a tensor of one element.\n    name: Not used. In Paddle it is only a label.'
def index_fill_(x: Tensor = ..., index: Tensor | _builtins.int = ..., axis: IntLike = ..., value: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`index_fill`, written over its first argument, which is returned.\n\nArgs:\n    index: A vector of integers.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    value: A number, or a tensor of one element.\n    name: Not used. In Paddle it is only a label.'
def index_put(x: Tensor = ..., indices: Sequence[Tensor] = ..., value: TensorLike = ..., accumulate: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy of `x` as it is after `x[indices] = value`.\n\nArgs:\n    indices: Tensors of integers or masks for the leading axes, which broadcast together.\n    value: The new values, which broadcast to `x[indices]`.\n    accumulate: Whether they are added to the old ones, each time that a place is named.\n    name: Not used. In Paddle it is only a label.'
def index_put_(x: Tensor = ..., indices: Sequence[Tensor] = ..., value: TensorLike = ..., accumulate: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`index_put`, written over its first argument, which is returned.\n\nArgs:\n    indices: Tensors of integers or masks for the leading axes, which broadcast together.\n    value: The new values, which broadcast to `x[indices]`.\n    accumulate: Whether they are added to the old ones, each time that a place is named.\n    name: Not used. In Paddle it is only a label.'
def index_sample(x: Tensor = ..., index: Tensor = ..., **kwargs: Any) -> Tensor:
    'From each row of the matrix `x`, the elements that the same row of `index` names.\n\nArgs:\n    x: The tensor to read from.\n    index: A matrix of integers with as many rows as `x`. The result has its shape.'
def index_select(x: Tensor = ..., index: Tensor | _builtins.int = ..., axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The slices of `x` along `axis` at `index`. PyTorch's order, `(x, axis, index)`, works too.\n\nArgs:\n    x: The tensor to read from.\n    index: A vector of integers, which may repeat.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy with the shape of `x`, except that `axis` has the length of `index`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> paddle.index_select(x, paddle.to_tensor([2, 0]), axis=1).tolist()\n    [[3, 1], [6, 4]]"
def inner(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The dot product of each vector along the last axis of `x` with each of `y`.'
def inverse(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse of each matrix. A singular one raises.'
def is_complex(x: Tensor = ..., **kwargs: Any) -> _builtins.bool:
    'Whether the dtype of `x` is complex.'
def is_empty(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` has no elements, as a 0-D tensor.'
def is_floating_point(x: Tensor = ..., **kwargs: Any) -> _builtins.bool:
    'Whether the dtype of `x` is a real floating one.\n\nArgs:\n    x: Any tensor.\n\nReturns:\n    A Python bool.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> paddle.is_floating_point(x), paddle.is_floating_point(x / 2)\n    (False, True)'
def is_integer(x: Tensor = ..., **kwargs: Any) -> _builtins.bool:
    'Whether the dtype of `x` is an integer one; bool is not.'
def is_tensor(x: _builtins.object = ..., **kwargs: Any) -> _builtins.bool:
    'Whether `x` is a tensor, eager or in a graph.\n\nArgs:\n    x: Anything.\n\nReturns:\n    A Python bool. Parameters are tensors, and NumPy arrays are not.\n\nExample:\n    >>> x = paddle.ones([2])\n    >>> paddle.is_tensor(x), paddle.is_tensor(x.numpy())\n    (True, False)'
def isclose(x: Tensor = ..., y: Tensor = ..., rtol: NumberLike = 1e-05, atol: NumberLike = 1e-08, equal_nan: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `abs(x - y) <= atol + rtol * abs(y)`. An infinity is close only to itself.\n\nArgs:\n    rtol: The gap that is allowed, as a fraction of `abs(y)`.\n    atol: The gap that is allowed on top of that.\n    equal_nan: Whether NaN counts as close to NaN.\n    name: Not used. In Paddle it is only a label.'
def isfinite(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` is neither infinite nor NaN.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def isfinite_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`isfinite`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def isin(x: Tensor = ..., test_x: Tensor = ..., assume_unique: _builtins.bool = False, invert: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether each element of `x` occurs in `test_x`, as bools in the shape of `x`.\n\nArgs:\n    x: A tensor of any shape.\n    test_x: The values to look among, in any shape.\n    assume_unique: A hint for speed, which has no effect.\n    invert: Whether to give the opposite answer.\n    name: Not used. In Paddle it is only a label.'
def isinf(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` is infinite.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def isinf_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`isinf`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def isnan(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` is NaN.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def isnan_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`isnan`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def isneginf(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` is -inf.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def isneginf_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`isneginf`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def isposinf(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` is +inf.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def isposinf_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`isposinf`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def isreal(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether the imaginary part is zero.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def isreal_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`isreal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def kron(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The Kronecker product: a block `x[i] * y` in place of each element of `x`.'
def kthvalue(x: Tensor = ..., k: IntLike = ..., axis: IntLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Picked:
    'The element of rank `k` along `axis`, and its index.\n\nArgs:\n    x: A tensor of any shape.\n    k: The rank, where 1 is the smallest.\n    axis: The axis to search along. None means the last.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def lcm(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The least common multiple.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def lcm_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`lcm`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def ldexp(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * 2 ** y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def ldexp_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`ldexp`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def le(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x <= y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def le_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`less_equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def lerp(x: Tensor = ..., y: Tensor = ..., weight: NumberLike | _np.ndarray = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x + weight * (y - x)`, exact at both ends.\n\nArgs:\n    y: A tensor or a number. The two operands broadcast together.\n    weight: How far to go from `x` towards `y`: a number, or a tensor that broadcasts.\n    name: Not used. In Paddle it is only a label.'
def lerp_(x: Tensor = ..., y: Tensor = ..., weight: NumberLike | _np.ndarray = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`lerp`, written over its first argument, which is returned.\n\nArgs:\n    y: A tensor or a number. The two operands broadcast together.\n    weight: How far to go from `x` towards `y`: a number, or a tensor that broadcasts.\n    name: Not used. In Paddle it is only a label.'
def less(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x < y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def less_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`less_than`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def less_equal(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x <= y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def less_equal_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`less_equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def less_than(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x < y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def less_than_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`less_than`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def lgamma(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(abs(gamma(x)))`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def lgamma_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`lgamma`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def linspace(start: NumberLike, stop: NumberLike = ..., num: IntLike = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`num` evenly spaced numbers from `start` to `stop`, both included.\n\nArgs:\n    start: The first number.\n    stop: The last number.\n    num: How many numbers.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A vector of `num` numbers.\n\nExample:\n    >>> x = paddle.linspace(0, 1, 5)\n    >>> x.tolist()\n    [0.0, 0.25, 0.5, 0.75, 1.0]'
def log(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The natural logarithm.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([1.0, 10.0])\n    >>> [round(each, 3) for each in paddle.log(x).tolist()]\n    [0.0, 2.303]'
def log10(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The logarithm to base 10.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def log10_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log10`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def log1p(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(1 + x)`, accurate near zero.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def log1p_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log1p`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def log2(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The logarithm to base 2.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def log2_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log2`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def log_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def log_normal(mean: TensorLike = 1.0, std: TensorLike = 2.0, shape: ShapeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Random numbers whose logarithm is normal: `exp(normal(mean, std, shape))`.\n\nArgs:\n    mean: The mean of the normal distribution.\n    std: Its standard deviation.\n    shape: The size of each axis. It is needed, and read, only if `mean` and `std` are numbers.\n    name: Not used. In Paddle it is only a label.'
def log_normal_(x: Tensor = ..., mean: TensorLike = 1.0, std: TensorLike = 2.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Fill `x` with random numbers whose logarithm is normal.\n\nArgs:\n    mean: The mean of the normal distribution.\n    std: Its standard deviation.\n    name: Not used. In Paddle it is only a label.'
def logaddexp(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(exp(x) + exp(y))` without overflow.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def logaddexp_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`logaddexp`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def logcumsumexp(x: Tensor = ..., axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "`log(cumsum(exp(x)))` without overflow.\n\nArgs:\n    axis: The axis to run along. With None, where that is allowed, `x` is flattened first.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    name: Not used. In Paddle it is only a label."
def logical_and(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether both are true.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([True, False])\n    >>> y = paddle.to_tensor([True, True])\n    >>> paddle.logical_and(x, y).tolist()\n    [True, False]'
def logical_and_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`logical_and`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def logical_not(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x` is false or zero.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def logical_not_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`logical_not`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def logical_or(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether either is true.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def logical_or_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`logical_or`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def logical_xor(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether just one is true.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def logical_xor_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`logical_xor`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def logit(x: Tensor = ..., eps: _builtins.float | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(x / (1 - x))`, the inverse of `sigmoid`.\n\nArgs:\n    eps: If given, `x` is first limited to `[eps, 1 - eps]`, which keeps the result finite.\n    name: Not used. In Paddle it is only a label.'
def logit_(x: Tensor = ..., eps: _builtins.float | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`logit`, written over its first argument, which is returned.\n\nArgs:\n    eps: If given, `x` is first limited to `[eps, 1 - eps]`, which keeps the result finite.\n    name: Not used. In Paddle it is only a label.'
def logspace(start: NumberLike, stop: NumberLike = ..., num: IntLike = ..., base: NumberLike = 10.0, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`base` to the powers of `linspace(start, stop, num)`.\n\nArgs:\n    start: An exponent: `start` is the first, and `stop` the last.\n    stop: An exponent: `start` is the first, and `stop` the last.\n    num: How many numbers.\n    base: The number that is raised to each exponent.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.\n    name: Not used. In Paddle it is only a label.'
def logsumexp(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(sum(exp(x)))` without overflow; -inf over nothing.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def lt(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x < y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def lt_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`less_than`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
from oarlock.tensor.random import manual_seed as manual_seed
def masked_fill(x: Tensor = ..., mask: Tensor = ..., value: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy of `x` with `value` wherever `mask` is true.\n\nArgs:\n    mask: A bool tensor, which broadcasts with `x`.\n    value: A number, or a tensor that broadcasts with `x`.\n    name: Not used. In Paddle it is only a label.'
def masked_fill_(x: Tensor = ..., mask: Tensor = ..., value: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`masked_fill`, written over its first argument, which is returned.\n\nArgs:\n    mask: A bool tensor, which broadcasts with `x`.\n    value: A number, or a tensor that broadcasts with `x`.\n    name: Not used. In Paddle it is only a label.'
def masked_scatter(x: Tensor = ..., mask: Tensor = ..., value: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy of `x` with the elements of `value`, one after another, wherever `mask` is true.\n\nArgs:\n    mask: A bool tensor, which broadcasts with `x`.\n    value: A tensor of any shape, with an element for each such place. Spare ones are not used.\n    name: Not used. In Paddle it is only a label.'
def masked_scatter_(x: Tensor = ..., mask: Tensor = ..., value: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`masked_scatter`, written over its first argument, which is returned.\n\nArgs:\n    mask: A bool tensor, which broadcasts with `x`.\n    value: A tensor of any shape, with an element for each such place. Spare ones are not used.\n    name: Not used. In Paddle it is only a label.'
def masked_select(x: Tensor = ..., mask: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The elements of `x` where `mask` is true.\n\nArgs:\n    x: The tensor to read from.\n    mask: A bool tensor. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A vector, in row order, whose length depends on the values of `mask`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, -2], [-3, 4]])\n    >>> paddle.masked_select(x, x > 0).tolist()\n    [1, 4]'
def matmul(x: Tensor = ..., y: Tensor = ..., transpose_x: _builtins.bool = False, transpose_y: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The matrix product, `x @ y`.\n\nArgs:\n    x: Matrices `[..., m, k]`, or a vector `[k]`.\n    y: Matrices `[..., k, n]`, or a vector `[k]`.\n    transpose_x: Whether the last two axes of that operand are swapped first. A\n        vector stays as it is.\n    transpose_y: Whether the last two axes of that operand are swapped first. A\n        vector stays as it is.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor `[..., m, n]`, whose batch axes are those of `x` and `y`, broadcast together. Where\n    an operand is a vector, its m or n is missing.\n\nExample:\n    >>> x = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]])\n    >>> paddle.matmul(x, x, transpose_y=True).tolist()\n    [[5.0, 11.0], [11.0, 25.0]]'
def matrix_transpose(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view with the last two axes swapped.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
def max(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The largest element over `axis`, or over all. Ties share the gradient.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    The values alone, with the shape of `x` less the reduced axes. `argmax` gives the indices.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 5], [4, 2]])\n    >>> x.max().item(), paddle.max(x, axis=1).tolist()\n    (5, [5, 4])'
def maximum(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The larger of each pair; a tie shares the gradient.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 5])\n    >>> y = paddle.to_tensor([3, 2])\n    >>> paddle.maximum(x, y).tolist()\n    [3, 5]'
def maximum_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`maximum`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def mean(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, *, dtype: DTypeLike | None = None, **kwargs: Any) -> Tensor:
    "The mean over `axis`, or over all; NaN over nothing. That of integers is truncated.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n    dtype: The type that `x` is converted to first, which is also the result's.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes. A mean over all is 0-D.\n\nExample:\n    >>> x = paddle.to_tensor([[1.0, 2.0], [3.0, 6.0]])\n    >>> x.mean().item(), paddle.mean(x, axis=1, keepdim=True).tolist()\n    (3.0, [[1.5], [4.5]])"
def median(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, mode: _builtins.str = 'avg', name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'The median over `axis`, or over all. It is NaN if any element is.\n\nWith `mode="min"` and an axis, it returns the pair of values and indices. A call with PyTorch\'s\nkeywords, such as `dim`, has that mode by default.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    mode: What an even count gives: "avg" the mean of the middle two, and "min" the lower one.\n    name: Not used. In Paddle it is only a label.'
from oarlock.tensor.grids import meshgrid as meshgrid
def min(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The smallest element over `axis`, or over all. Ties share the gradient.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    The values alone, with the shape of `x` less the reduced axes. `argmin` gives the indices.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 5], [4, 2]])\n    >>> x.min().item(), paddle.min(x, axis=1).tolist()\n    (1, [1, 2])'
def minimum(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The smaller of each pair; a tie shares the gradient.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 5])\n    >>> y = paddle.to_tensor([3, 2])\n    >>> paddle.minimum(x, y).tolist()\n    [1, 2]'
def minimum_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`minimum`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def mm(input: Tensor, mat2: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The matrix product. Like `matmul`, it also takes batches and vectors.\n\nArgs:\n    input: A matrix `[m, k]`.\n    mat2: A matrix `[k, n]`.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A matrix `[m, n]`.\n\nExample:\n    >>> row = paddle.to_tensor([[1.0, 2.0]])\n    >>> paddle.mm(row.T, row).tolist()\n    [[1.0, 2.0], [2.0, 4.0]]'
def mod(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x % y`, signed like `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def mod_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`remainder`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def mode(x: Tensor = ..., axis: IntLike = -1, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Picked:
    'The smallest of the most frequent elements along `axis`, and its last index.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis to work along. A negative one counts from the end.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def moveaxis(x: Tensor = ..., source: IntsLike = ..., destination: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view with the axes `source` at the places `destination`, and the others in order.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
def msort(input: Tensor, **kwargs: Any) -> Tensor:
    '`input` sorted along its first axis.'
def mul(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> y = paddle.to_tensor([[1], [10]])\n    >>> paddle.multiply(x, y).tolist()\n    [[1, 2], [10, 20]]'
def mul_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`multiply`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def multi_dot(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The product of matrices in the cheapest order. The first and the last may be vectors.'
def multigammaln(x: Tensor = ..., p: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The logarithm of the multivariate gamma function.\n\nArgs:\n    p: The number of dimensions, from 1 up. `x` must be above `(p - 1) / 2`.\n    name: Not used. In Paddle it is only a label.'
def multigammaln_(x: Tensor = ..., p: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`multigammaln`, written over its first argument, which is returned.\n\nArgs:\n    p: The number of dimensions, from 1 up. `x` must be above `(p - 1) / 2`.\n    name: Not used. In Paddle it is only a label.'
def multinomial(x: Tensor = ..., num_samples: IntLike = 1, replacement: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Random indices, as int64: `[num_samples]` for a vector, and a row for each row of a matrix.\n\nArgs:\n    x: The weight of each index, from zero up. They need not add up to 1.\n    num_samples: How many to draw from each row.\n    replacement: Whether an index may be drawn more than once.\n    name: Not used. In Paddle it is only a label.'
def multiplex(inputs: Sequence[Tensor] = ..., index: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A tensor whose row i is row i of `inputs[index[i]]`.\n\nArgs:\n    inputs: Tensors of one shape.\n    index: For each row, the number of the tensor to take it from: a vector or a column.\n    name: Not used. In Paddle it is only a label.'
def multiply(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> y = paddle.to_tensor([[1], [10]])\n    >>> paddle.multiply(x, y).tolist()\n    [[1, 2], [10, 20]]'
def multiply_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`multiply`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def mv(x: Tensor = ..., vec: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The product of the matrix `x`, `[m, n]`, and the vector `vec`, `[n]`.'
def nan_to_num(x: Tensor = ..., nan: NumberLike = 0.0, posinf: NumberLike | None = None, neginf: NumberLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with numbers in place of NaN and the infinities.\n\nArgs:\n    nan: What replaces NaN.\n    posinf: What replaces +inf. None means the largest finite number of the dtype.\n    neginf: What replaces -inf. None means the most negative one.\n    name: Not used. In Paddle it is only a label.'
def nan_to_num_(x: Tensor = ..., nan: NumberLike = 0.0, posinf: NumberLike | None = None, neginf: NumberLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`nan_to_num`, written over its first argument, which is returned.\n\nArgs:\n    nan: What replaces NaN.\n    posinf: What replaces +inf. None means the largest finite number of the dtype.\n    neginf: What replaces -inf. None means the most negative one.\n    name: Not used. In Paddle it is only a label.'
def nanmean(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The mean of the elements that are not NaN.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def nanmedian(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, mode: _builtins.str = 'avg', name: _builtins.str | None = None, **kwargs: Any) -> Any:
    '`median` of the elements that are not NaN. That of integers is truncated.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    mode: What an even count gives: "avg" the mean of the middle two, and "min" the lower one.\n    name: Not used. In Paddle it is only a label.'
def nanquantile(x: Tensor = ..., q: NumberLike | Sequence[_builtins.float] | _np.ndarray = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, interpolation: _builtins.str = 'linear', **kwargs: Any) -> Tensor:
    '`quantile` of the elements that are not NaN.\n\nArgs:\n    x: A tensor of any shape.\n    q: A fraction from 0 to 1, or several, which make a new first axis. 0.5 is the median.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    interpolation: What a quantile between two elements gives: "linear", "lower", "higher",\n        "midpoint" or "nearest".'
def nansum(x: Tensor = ..., axis: IntsLike | None = None, dtype: DTypeLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The sum of the elements that are not NaN.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label."
def narrow(input: Tensor, dim: IntLike, start: IntLike, length: IntLike, **kwargs: Any) -> Tensor:
    'A view of `length` slices along `dim`, from `start`.'
def ne(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x != y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def ne_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`not_equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def neg(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`-x`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def neg_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`neg`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def negative(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`-x`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def negative_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`neg`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def nextafter(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The float next to `x` towards `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def nextafter_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`nextafter`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def nonzero(x: Tensor = ..., as_tuple: _builtins.bool = False, **kwargs: Any) -> Any:
    'The indices of the elements that are not zero, in row order.\n\nArgs:\n    x: A tensor of any shape.\n    as_tuple: Whether to give a vector of indices for each axis, so that `x[result]` reads those\n        elements.\n\nReturns:\n    An int64 matrix `[count, x.ndim]`, or a tuple of `x.ndim` vectors `[count]`.\n\nExample:\n    >>> x = paddle.to_tensor([[0, 5], [7, 0]])\n    >>> paddle.nonzero(x).tolist()\n    [[0, 1], [1, 0]]'
def norm(x: Tensor = ..., p: NumberLike | _builtins.str | None = None, axis: IntsLike | None = None, keepdim: _builtins.bool = False, out: Tensor | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`matrix_norm` for two axes; `vector_norm` for any other number, or for all elements.\n\nArgs:\n    x: A tensor of any shape.\n    p: The order, as those two functions take it. None and "fro" mean the root of the sum of\n        squares. "nuc" with no `axis` takes the last two axes.\n    axis: The axis or axes to reduce. None means all elements as one vector, also for a matrix.\n    keepdim: Whether each reduced axis stays, with size 1.\n    out: A tensor that receives the result, and is returned.\n    dtype: The type that `x` is converted to first.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes.\n\nExample:\n    >>> x = paddle.to_tensor([[3.0, 4.0], [0.0, 12.0]])\n    >>> x.norm().item(), x.norm(p=1, axis=1).tolist()\n    (13.0, [7.0, 12.0])'
def normal(mean: TensorLike = 0.0, std: TensorLike = 1.0, shape: ShapeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Normal random numbers.\n\nArgs:\n    mean: The mean: a number, or a tensor with one for each element.\n    std: The standard deviation, likewise.\n    shape: The size of each axis. It is needed, and read, only if `mean` and `std` are numbers.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape` in the default float type, or else with the shape and dtype of the\n    tensors among `mean` and `std`.\n\nExample:\n    >>> paddle.normal(0.0, 0.02, [2, 3]).shape\n    paddle.Size([2, 3])\n    >>> paddle.normal(paddle.to_tensor([1.0, 5.0]), std=0.0).tolist()\n    [1.0, 5.0]'
def normal_(x: Tensor = ..., mean: TensorLike = 0.0, std: TensorLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Fill `x` with normal random numbers.\n\nArgs:\n    mean: The mean of the normal distribution.\n    std: Its standard deviation.\n    name: Not used. In Paddle it is only a label.'
def not_equal(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether `x != y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def not_equal_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`not_equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def numel(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The number of elements. `x.size` gives it as a Python int.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A 0-D int64 tensor.\n\nExample:\n    >>> x = paddle.zeros([2, 3])\n    >>> x.numel().item()\n    6'
@overload
def ones(shape: ShapeLike = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A tensor of ones.\n\nArgs:\n    shape: The size of each axis, as ints or tensors, or as one tensor of integers.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`, whose sizes may also be given one by one. `[]` gives a 0-D one.\n\nExample:\n    >>> paddle.ones([1, 2]).tolist()\n    [[1.0, 1.0]]\n    >>> paddle.ones([2], "bool").tolist()\n    [True, True]'
@overload
def ones(*shape: IntLike, **kwargs: Any) -> Tensor: ...
def ones_like(x: Tensor = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Ones in the shape of `x`.\n\nArgs:\n    x: The tensor whose shape is taken.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor with the shape of `x`, and no history.\n\nExample:\n    >>> ids = paddle.to_tensor([[3, 1]])\n    >>> paddle.ones_like(ids, "float32").tolist()\n    [[1.0, 1.0]]'
def outer(x: Tensor = ..., y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The matrix of each element of `x` times each of `y`.'
def pdist(x: Tensor = ..., p: NumberLike = 2.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The distance between each row of a matrix and each later one, as a vector.\n\nArgs:\n    p: The order of the norm: 2 is Euclid's, 1 adds up the magnitudes, inf takes the largest and\n        -inf the smallest, and 0 counts those that are not zero. Any other number works too.\n    name: Not used. In Paddle it is only a label."
@overload
def permute(input: Tensor, dims: IntsLike, **kwargs: Any) -> Tensor:
    'A view whose axis i is axis `dims[i]` of `input`.\n\nArgs:\n    input: A tensor of any shape.'
@overload
def permute(input: Tensor, *dims: IntLike, **kwargs: Any) -> Tensor: ...
def poisson(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Poisson counts with the rates `x`, in its dtype.'
def polar(abs: Tensor, angle: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The complex numbers of magnitude `abs` at `angle` radians: `abs * exp(1j * angle)`.'
def polygamma(x: Tensor = ..., n: IntLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A derivative of `digamma`.\n\nArgs:\n    n: Its order, where 0 is `digamma` itself.\n    name: Not used. In Paddle it is only a label.'
def polygamma_(x: Tensor = ..., n: IntLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`polygamma`, written over its first argument, which is returned.\n\nArgs:\n    n: Its order, where 0 is `digamma` itself.\n    name: Not used. In Paddle it is only a label.'
def positive(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` itself.'
def pow(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x ** y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([2, 3])\n    >>> y = paddle.to_tensor(2)\n    >>> paddle.pow(x, y).tolist()\n    [4, 9]'
def pow_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`pow`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def prod(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, dtype: DTypeLike | None = None, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The product over `axis`, or over all.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes. A product over all is 0-D.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> x.prod().item(), x.prod(axis=0).tolist()\n    (24, [3, 8])"
def put_along_axis(arr: Tensor = ..., indices: Tensor = ..., values: TensorLike = ..., axis: IntLike = ..., reduce: _builtins.str = 'assign', include_self: _builtins.bool = True, broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
    'A copy of `arr` with `values` at the places that `indices` names along `axis`.\n\nFor matrices and axis 1, `out[i, indices[i, j]] = values[i, j]`.\n\nArgs:\n    arr: The tensor whose elements are replaced.\n    indices: Integers with as many axes as `arr`.\n    values: A number, or a tensor that broadcasts to `indices`.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    reduce: "assign" replaces. "add", "mul" or "multiply", "mean", "amax" and "amin" combine all\n        the values that are bound for one place.\n    include_self: Whether the old value of a place is among those that are combined there.\n    broadcast: Whether `indices` broadcasts with `arr` along the other axes. Else it may have\n        any size there up to that of `arr`, and spare values are not used.'
def put_along_axis_(arr: Tensor = ..., indices: Tensor = ..., values: TensorLike = ..., axis: IntLike = ..., reduce: _builtins.str = 'assign', include_self: _builtins.bool = True, broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
    '`put_along_axis`, written over its first argument, which is returned.\n\nArgs:\n    arr: The tensor whose elements are replaced.\n    indices: Integers with as many axes as `arr`.\n    values: A number, or a tensor that broadcasts to `indices`.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    reduce: "assign" replaces. "add", "mul" or "multiply", "mean", "amax" and "amin" combine all\n        the values that are bound for one place.\n    include_self: Whether the old value of a place is among those that are combined there.\n    broadcast: Whether `indices` broadcasts with `arr` along the other axes. Else it may have\n        any size there up to that of `arr`, and spare values are not used.'
def quantile(x: Tensor = ..., q: NumberLike | Sequence[_builtins.float] | _np.ndarray = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, interpolation: _builtins.str = 'linear', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The quantiles over `axis`, or over all. They are NaN if any element is.\n\nArgs:\n    x: A tensor of any shape.\n    q: A fraction from 0 to 1, or several, which make a new first axis. 0.5 is the median.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    interpolation: What a quantile between two elements gives: "linear", "lower", "higher",\n        "midpoint" or "nearest".\n    name: Not used. In Paddle it is only a label.'
def rad2deg(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Radians as degrees.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def rad2deg_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`rad2deg`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
@overload
def rand(shape: ShapeLike = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Random numbers, uniform in `[0, 1)`. For a complex dtype, both parts are.\n\nArgs:\n    shape: The size of each axis, as ints or tensors, or as one tensor of integers.\n    dtype: The element type. None means the default float type, or that of a tensor that is given.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`, whose sizes may also be given one by one.\n\nExample:\n    >>> x = paddle.rand([2, 3])\n    >>> x.shape, ((0 <= x) & (x < 1)).all().item()\n    (paddle.Size([2, 3]), True)'
@overload
def rand(*shape: IntLike, **kwargs: Any) -> Tensor: ...
def rand_like(input: Tensor, name: _builtins.str | None = None, *, dtype: DTypeLike | None = None, **kwargs: Any) -> Tensor:
    'Random numbers, uniform in `[0, 1)`, in the shape of `input`.\n\nArgs:\n    name: Not used. In Paddle it is only a label.\n    dtype: The element type. None means the default float type, or that of a tensor that is given.'
def randint(low: IntLike = 0, high: IntsLike | None = None, shape: ShapeLike = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "Random integers, uniform in `[low, high)`. PyTorch's `randint(high, shape)` works too.\n\nArgs:\n    low: The lower bound, which is included.\n    high: The upper bound, which is left out. With None, the range is from 0 to `low`.\n    shape: The size of each axis, as ints or tensors, or as one tensor of integers.\n    dtype: The element type. None means int64.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`.\n\nExample:\n    >>> labels = paddle.randint(0, 10, [4])\n    >>> labels.shape, labels.dtype, (labels < 10).all().item()\n    (paddle.Size([4]), paddle.int64, True)"
def randint_like(x: Tensor = ..., low: IntLike = 0, high: IntLike | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Random integers, uniform in `[low, high)`, in the shape of `x`.\n\nArgs:\n    low: The lower bound, which is included.\n    high: The upper bound, which is left out. With None, the range is from 0 to `low`.\n    dtype: The element type. None means the default float type, or that of a tensor that is given.\n    name: Not used. In Paddle it is only a label.'
@overload
def randn(shape: ShapeLike = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Normal random numbers of mean 0 and variance 1.\n\nEach part of a complex one has variance 1/2.\n\nArgs:\n    shape: The size of each axis, as ints or tensors, or as one tensor of integers.\n    dtype: The element type. None means the default float type, or that of a tensor that is given.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`, whose sizes may also be given one by one.\n\nExample:\n    >>> noise = paddle.randn([2, 3])\n    >>> noise.shape, noise.dtype\n    (paddle.Size([2, 3]), paddle.float32)'
@overload
def randn(*shape: IntLike, **kwargs: Any) -> Tensor: ...
def randn_like(x: Tensor = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Normal random numbers of mean 0 and variance 1, in the shape of `x`.\n\nArgs:\n    dtype: The element type. None means the default float type, or that of a tensor that is given.\n    name: Not used. In Paddle it is only a label.'
def randperm(n: IntLike, dtype: DTypeLike | None = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The integers from 0 to n - 1 in random order.\n\nArgs:\n    n: How many.\n    dtype: The element type.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A vector of length `n`.\n\nExample:\n    >>> order = paddle.randperm(4)\n    >>> sorted(order.tolist())\n    [0, 1, 2, 3]'
def range(start: NumberLike = 0, end: NumberLike | None = None, step: NumberLike = 1, dtype: DTypeLike | None = None, *, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`start`, `start + step`, and so on, up to and including `end`. Compare `arange`.\n\nArgs:\n    start: The first number.\n    end: The bound. With None, the numbers run from 0 and `start` is the bound.\n    step: The gap from one number to the next. It may be negative, but not 0.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.\n    name: Not used. In Paddle it is only a label.'
def rank(input: Tensor, **kwargs: Any) -> Tensor:
    'The number of axes, as a 0-D int32 tensor.\n\nArgs:\n    input: A tensor of any shape.'
def ravel(input: Tensor, **kwargs: Any) -> Tensor:
    'All elements as a vector.\n\nArgs:\n    input: A tensor of any shape.'
def real(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The real part; a real `x` itself.'
def reciprocal(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`1 / x`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def reciprocal_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`reciprocal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def reduce_as(x: Tensor = ..., target: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` summed down to the shape of `target`, which must broadcast to its own.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
def remainder(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x % y`, signed like `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
def remainder_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`remainder`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
def renorm(x: Tensor = ..., p: NumberLike = ..., axis: IntLike = ..., max_norm: NumberLike = ..., **kwargs: Any) -> Tensor:
    "`x` with each slice scaled down where its p-norm is too large.\n\nArgs:\n    p: The order of the norm: 2 is Euclid's, 1 adds up the magnitudes, inf takes the largest and\n        -inf the smallest, and 0 counts those that are not zero. Any other number works too.\n    axis: The axis that counts the slices. Each norm is taken over all the other axes.\n    max_norm: The largest norm that a slice may keep."
def renorm_(x: Tensor = ..., p: NumberLike = ..., axis: IntLike = ..., max_norm: NumberLike = ..., **kwargs: Any) -> Tensor:
    "`renorm`, written over its first argument, which is returned.\n\nArgs:\n    p: The order of the norm: 2 is Euclid's, 1 adds up the magnitudes, inf takes the largest and\n        -inf the smallest, and 0 counts those that are not zero. Any other number works too.\n    axis: The axis that counts the slices. Each norm is taken over all the other axes.\n    max_norm: The largest norm that a slice may keep."
def repeat_interleave(x: Tensor = ..., repeats: IntLike = ..., axis: IntLike | None = None, name: _builtins.str | None = None, *, output_size: IntLike | None = None, **kwargs: Any) -> Tensor:
    '`x` with each slice along `axis` repeated in its place.\n\nArgs:\n    x: A tensor of any shape.\n    repeats: One count for all slices, or a tensor with a count for each.\n    axis: The axis to repeat along. With None, `x` is flattened first.\n    name: Not used. In Paddle it is only a label.\n    output_size: The size that the result must have along `axis`. It is only checked.\n\nReturns:\n    A new tensor whose size along `axis` is the sum of the counts.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> paddle.repeat_interleave(x, 2).tolist()\n    [1, 1, 2, 2]\n    >>> x.repeat_interleave(paddle.to_tensor([3, 1])).tolist()\n    [1, 1, 1, 2]'
@overload
def reshape(x: Tensor = ..., shape: ShapeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The elements of `x`, in row order, in another shape.\n\nArgs:\n    x: A tensor of any shape.\n    shape: The new sizes: a list of ints or tensors, one tensor, or ints one by one. One may be\n        -1, which takes what is left. 0 keeps the size that `x` has at that position.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`: a view of `x` if its strides allow one, and else a copy.\n\nExample:\n    >>> x = paddle.zeros([2, 3, 4])\n    >>> paddle.reshape(x, [0, -1]).shape\n    paddle.Size([2, 12])'
@overload
def reshape(x: Tensor, *shape: IntLike, **kwargs: Any) -> Tensor: ...
@overload
def reshape_(x: Tensor = ..., shape: ShapeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`reshape` in place: `x` itself takes the new shape.\n\nArgs:\n    x: A tensor of any shape.\n    shape: The new sizes: a list of ints or tensors, one tensor, or ints one by one. One may be\n        -1, which takes what is left. 0 keeps the size that `x` has at that position.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    `x`.\n\nExample:\n    >>> x = paddle.arange(6)\n    >>> x.reshape_([2, -1]) is x, x.shape\n    (True, paddle.Size([2, 3]))'
@overload
def reshape_(x: Tensor, *shape: IntLike, **kwargs: Any) -> Tensor: ...
def reverse(x: Tensor = ..., axis: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` backwards along the given axes.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reverse. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> x.flip(-1).tolist()\n    [[2, 1], [4, 3]]'
def roll(x: Tensor = ..., shifts: IntsLike = ..., axis: IntsLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` shifted in a ring: what leaves one end of an axis enters at the other.\n\nArgs:\n    x: A tensor of any shape.\n    shifts: How many places elements move towards the end, or if negative towards the start: one\n        number for each of `axis`.\n    axis: The axis or axes to shift along. With None, the elements shift as if `x` were flat.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> paddle.roll(x, 1, axis=1).tolist()\n    [[3, 1, 2], [6, 4, 5]]'
def rot90(x: Tensor = ..., k: _builtins.int = 1, axes: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` after `k` quarter turns, from the first of `axes` towards the second.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
def round(x: Tensor = ..., decimals: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` rounded to the nearest. A half goes to the even neighbour.\n\nArgs:\n    decimals: The decimal places to keep. -1 rounds to tens, -2 to hundreds, and so on.\n    name: Not used. In Paddle it is only a label.'
def round_(x: Tensor = ..., decimals: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`round`, written over its first argument, which is returned.\n\nArgs:\n    decimals: The decimal places to keep. -1 rounds to tens, -2 to hundreds, and so on.\n    name: Not used. In Paddle it is only a label.'
def row_stack(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors along axis 0, with vectors as rows.'
def rsqrt(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`1 / sqrt(x)`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([0.25, 4.0])\n    >>> [round(each, 3) for each in paddle.rsqrt(x).tolist()]\n    [2.0, 0.5]'
def rsqrt_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`rsqrt`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def scale(x: Tensor = ..., scale: NumberLike = 1.0, bias: NumberLike = 0.0, bias_after_scale: _builtins.bool = True, act: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * scale + bias`, in the dtype of `x`.\n\nArgs:\n    scale: The factor: a number, or a tensor of one element.\n    bias: The number to add.\n    bias_after_scale: With False it computes `(x + bias) * scale`.\n    act: An activation for the result: "relu", "sigmoid", "tanh" or "gelu".\n    name: Not used. In Paddle it is only a label.'
def scale_(x: Tensor = ..., scale: NumberLike = 1.0, bias: NumberLike = 0.0, bias_after_scale: _builtins.bool = True, act: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`scale`, written over its first argument, which is returned.\n\nArgs:\n    scale: The factor: a number, or a tensor of one element.\n    bias: The number to add.\n    bias_after_scale: With False it computes `(x + bias) * scale`.\n    act: An activation for the result: "relu", "sigmoid", "tanh" or "gelu".\n    name: Not used. In Paddle it is only a label.'
def scatter(x: Tensor = ..., index: Tensor | _builtins.int | None = None, updates: Tensor | None = None, overwrite: TensorLike = True, name: _builtins.str | None = None, out: Tensor | None = None, *, dim: IntLike | None = None, src: TensorLike | None = None, value: TensorLike | None = None, reduce: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy of `x` with `updates` as its rows at `index`.\n\nWith `dim`, or as `scatter(x, dim, index, src)` in PyTorch\'s order, it writes single elements:\nit is then `put_along_axis` without broadcasting.\n\nArgs:\n    x: A tensor with one axis or more. Its rows are the slices along axis 0.\n    index: The numbers of the rows, as a vector, a column or a 0-D tensor.\n    updates: A row for each index, `[len(index), *x.shape[1:]]`; for a 0-D index, that row\n        alone.\n    overwrite: Whether the last row stays where an index repeats. Else their sum does. The old\n        row is dropped either way.\n    name: Not used. In Paddle it is only a label.\n    out: A tensor that receives the result, and is returned.\n    dim: The axis of PyTorch\'s form, in which `index` has as many axes as `x`.\n    src: The tensor or the number that PyTorch\'s form writes.\n    value: The tensor or the number that PyTorch\'s form writes.\n    reduce: How PyTorch\'s form combines them with the old values, such as "add" or "multiply".\n        None replaces those.\n\nReturns:\n    A tensor with the shape and dtype of `x`.\n\nExample:\n    >>> x, index = paddle.to_tensor([1, 2, 3]), paddle.to_tensor([0, 0])\n    >>> updates = paddle.to_tensor([10, 20])\n    >>> paddle.scatter(x, index, updates, overwrite=False).tolist()\n    [30, 2, 3]'
def scatter_(x: Tensor = ..., index: Tensor | _builtins.int | None = None, updates: Tensor | None = None, overwrite: TensorLike = True, name: _builtins.str | None = None, out: Tensor | None = None, *, dim: IntLike | None = None, src: TensorLike | None = None, value: TensorLike | None = None, reduce: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`scatter`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor with one axis or more. Its rows are the slices along axis 0.\n    index: The numbers of the rows, as a vector, a column or a 0-D tensor.\n    updates: A row for each index, `[len(index), *x.shape[1:]]`; for a 0-D index, that row\n        alone.\n    overwrite: Whether the last row stays where an index repeats. Else their sum does. The old\n        row is dropped either way.\n    name: Not used. In Paddle it is only a label.\n    out: A tensor that receives the result, and is returned.\n    dim: The axis of PyTorch\'s form, in which `index` has as many axes as `x`.\n    src: The tensor or the number that PyTorch\'s form writes.\n    value: The tensor or the number that PyTorch\'s form writes.\n    reduce: How PyTorch\'s form combines them with the old values, such as "add" or "multiply".\n        None replaces those.'
def scatter_add(input: Tensor, dim: IntLike, index: Tensor, src: Tensor, **kwargs: Any) -> Tensor:
    'A copy of `input` with `src` added at the places that `index` names along `dim`.\n\nArgs:\n    dim: The axis that the indices count along. A negative one counts from the end.\n    index: Integers with as many axes as `input`. For matrices and axis 1, `src[i, j]` goes to\n        `[i, index[i, j]]`.\n    src: The new values, with as many axes as `index` and at least its sizes.'
def scatter_add_(input: Tensor, dim: IntLike, index: Tensor, src: Tensor, **kwargs: Any) -> Tensor:
    '`scatter_add`, written over its first argument, which is returned.\n\nArgs:\n    dim: The axis that the indices count along. A negative one counts from the end.\n    index: Integers with as many axes as `input`. For matrices and axis 1, `src[i, j]` goes to\n        `[i, index[i, j]]`.\n    src: The new values, with as many axes as `index` and at least its sizes.'
def scatter_nd(index: Tensor, updates: Tensor, shape: ShapeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Zeros of `shape`, with `updates` added at the coordinates in `index`.\n\nArgs:\n    index: Integers, `[..., k]`. Each k of them name a place in the first k axes of the result.\n    updates: The values, of shape `index.shape[:-1] + shape[k:]`.\n    name: Not used. In Paddle it is only a label.'
def scatter_nd_add(x: Tensor = ..., index: Tensor = ..., updates: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy of `x` with `updates` added at the coordinates in `index`.\n\nArgs:\n    index: Integers, `[..., k]`. Each k of them name a place in the first k axes of `x`.\n    updates: The values, of shape `index.shape[:-1] + x.shape[k:]`.\n    name: Not used. In Paddle it is only a label.'
def scatter_reduce(input: Tensor, dim: IntLike, index: Tensor, src: Tensor, reduce: _builtins.str, *, include_self: _builtins.bool = True, **kwargs: Any) -> Tensor:
    'A copy of `input` with `src` combined into the places that `index` names along `dim`.\n\nArgs:\n    dim: The axis that the indices count along. A negative one counts from the end.\n    index: Integers with as many axes as `input`, read as in `scatter_add`.\n    src: The new values, with as many axes as `index` and at least its sizes.\n    reduce: How the values of one place combine: "sum", "prod", "mean", "amax" or "amin".\n    include_self: Whether the old value of a place is among those that are combined there.'
def searchsorted(sorted_sequence: Tensor = ..., values: Tensor = ..., out_int32: _builtins.bool = False, right: _builtins.bool = False, name: _builtins.str | None = None, *, side: _builtins.str | None = None, sorter: Tensor | None = None, **kwargs: Any) -> Tensor:
    'For each value, the position at which it would go into a sorted sequence.\n\nArgs:\n    sorted_sequence: Numbers that rise along the last axis: a vector, or a sequence for each row\n        of `values`.\n    values: The numbers to place. The result has their shape.\n    out_int32: Whether the result is int32, rather than int64.\n    right: Whether a value goes after the elements that equal it, rather than before them.\n    name: Not used. In Paddle it is only a label.\n    side: "left" or "right", as another way to set `right`.\n    sorter: The indices that sort `sorted_sequence`, if that is not in order itself.'
from oarlock.tensor.random import seed as seed
def select_scatter(x: Tensor = ..., values: Tensor = ..., axis: IntLike = ..., index: IntLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy of `x` with `values` in place of slice `index` along `axis`, which they lack.'
from oarlock.tensor.printing import set_printoptions as set_printoptions
from oarlock.tensor.random import set_rng_state as set_rng_state
def sgn(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '-1, 0 or 1; for a complex number, `x / abs(x)`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([-3, 0, 2])\n    >>> paddle.sign(x).tolist()\n    [-1, 0, 1]'
def sgn_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sign`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def shape(input: Tensor, **kwargs: Any) -> Tensor:
    'The sizes of `input` as a tensor. In a Program they are those of each run.\n\nThere `input.shape` has -1 for a size that is not known yet.\n\nArgs:\n    input: A tensor of any shape.\n\nReturns:\n    An int64 vector with an element for each axis.\n\nExample:\n    >>> x = paddle.zeros([2, 3])\n    >>> paddle.shape(x).tolist()\n    [2, 3]'
def shard_index(input: Tensor, index_num: _builtins.int, nshards: _builtins.int, shard_id: _builtins.int, ignore_value: _builtins.int = -1, **kwargs: Any) -> Tensor:
    'Indices into a table that is cut into shards, as one of those shards counts them.\n\nArgs:\n    input: Integers in `[0, index_num)`.\n    index_num: The size of the whole table.\n    nshards: The number of shards. Each covers `ceil(index_num / nshards)` indices.\n    shard_id: The shard from whose start the results count.\n    ignore_value: The result for an index that lies in another shard.'
def sigmoid(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`1 / (1 + exp(-x))`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def sigmoid_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sigmoid`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def sign(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '-1, 0 or 1; for a complex number, `x / abs(x)`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([-3, 0, 2])\n    >>> paddle.sign(x).tolist()\n    [-1, 0, 1]'
def sign_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sign`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def signbit(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Whether the sign bit is set, as it is in -0.0.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def signbit_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`signbit`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def sin(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The sine of radians.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([0.0, 1.571])\n    >>> [round(each, 3) for each in paddle.sin(x).tolist()]\n    [0.0, 1.0]'
def sin_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sin`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def sinc(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sin(pi x) / (pi x)`, and 1 at zero.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def sinc_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sinc`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def sinh(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The hyperbolic sine.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def sinh_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sinh`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def slice(input: Tensor, axes: IntsLike = ..., starts: IntsLike = ..., ends: IntsLike = ..., **kwargs: Any) -> Tensor:
    'The part of `input` from `starts` to `ends` along `axes`, as `input[start:end]` gives it.\n\nArgs:\n    input: A tensor of any shape.\n    axes: The axes to slice. The others stay whole.\n    starts: The first position along each of `axes`. A negative one counts from the end.\n    ends: The position before which each slice stops. As in Python, it may lie beyond the end.\n\nReturns:\n    A view with as many axes as `input`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> paddle.slice(x, axes=[1], starts=[1], ends=[100]).tolist()\n    [[2, 3], [5, 6]]'
def slice_scatter(x: Tensor = ..., value: Tensor = ..., axes: IntsLike = ..., starts: IntsLike = ..., ends: IntsLike = ..., strides: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A copy of `x` with `value` in place of the part that `strided_slice` would give.\n\nArgs:\n    axes: The axes to slice. The others stay whole.\n    starts: The first position along each of `axes`. A negative one counts from the end.\n    ends: The position before which each slice stops. As in Python, it may lie beyond the end.\n    strides: The step along each of `axes`. A negative one goes backwards.\n    name: Not used. In Paddle it is only a label.'
def softmax(input: Tensor, dim: IntLike | None = None, dtype: DTypeLike | None = None, *, axis: IntLike | None = None, **kwargs: Any) -> Tensor:
    "Softmax with PyTorch's parameters. `paddle.nn.functional.softmax` has Paddle's.\n\nArgs:\n    dim: The axis along which the results add up to 1. None means 0 for a tensor of 0, 1 or 3\n        axes, and else 1.\n    dtype: The type that `input` is converted to first.\n    axis: Another name for `dim`."
def sort(x: Tensor = ..., axis: IntLike = -1, descending: _builtins.bool = False, stable: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` sorted along `axis`, with NaN as the largest. `argsort` gives the indices.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis to work along. A negative one counts from the end.\n    descending: Whether the largest comes first.\n    stable: No effect: equal elements always keep their order.\n    name: Not used. In Paddle it is only a label.'
def split(x: Tensor = ..., num_or_sections: IntsLike = ..., axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    "`x` cut into parts along an axis.\n\nArgs:\n    x: A tensor with one axis or more.\n    num_or_sections: The number of equal parts, which must divide the size; unlike in PyTorch,\n        it is not the size of a part. Or a list of the parts' sizes, of which one may be -1 for\n        the rest.\n    axis: The axis to cut along. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A list of copies, whose shapes are that of `x` except along `axis`.\n\nExample:\n    >>> x = paddle.arange(6)\n    >>> [part.tolist() for part in paddle.split(x, 2)]\n    [[0, 1, 2], [3, 4, 5]]\n    >>> [part.tolist() for part in paddle.split(x, [2, -1])]\n    [[0, 1], [2, 3, 4, 5]]"
def sqrt(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The square root.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([2.0, 9.0])\n    >>> [round(each, 3) for each in paddle.sqrt(x).tolist()]\n    [1.414, 3.0]'
def sqrt_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sqrt`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def square(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * x`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([-3, 2])\n    >>> paddle.square(x).tolist()\n    [9, 4]'
def square_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`square`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def squeeze(x: Tensor = ..., axis: IntsLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` without axes of size 1.\n\nA Program must know the number of axes while it is built. So an axis whose size it does not know\nyet stays, unless `axis` names it: then its size must be 1 in each run.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to drop, of which any with another size stays. None means all.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A view of `x` with the remaining sizes.\n\nExample:\n    >>> x = paddle.zeros([1, 3, 1])\n    >>> x.squeeze().shape, x.squeeze(-1).shape\n    (paddle.Size([3]), paddle.Size([1, 3]))'
def squeeze_(x: Tensor = ..., axis: IntsLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`squeeze`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to drop, of which any with another size stays. None means all.\n    name: Not used. In Paddle it is only a label.'
def stack(x: Tensors = ..., axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors joined along a new axis.\n\nArgs:\n    x: A list or tuple of tensors of one shape. Dtypes are promoted.\n    axis: Where the new axis stands in the result. -1 is the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor with their shape, and an axis of size `len(x)` inserted.\n\nExample:\n    >>> a, b = paddle.to_tensor([1, 2]), paddle.to_tensor([3, 4])\n    >>> paddle.stack([a, b]).tolist(), paddle.stack([a, b], axis=-1).tolist()\n    ([[1, 2], [3, 4]], [[1, 3], [2, 4]])'
def standard_gamma(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Gamma with the concentrations `x` and a rate of 1. It has no gradient.'
@overload
def standard_normal(shape: ShapeLike = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Normal random numbers of mean 0 and variance 1.\n\nEach part of a complex one has variance 1/2.\n\nArgs:\n    shape: The size of each axis, as ints or tensors, or as one tensor of integers.\n    dtype: The element type. None means the default float type, or that of a tensor that is given.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`, whose sizes may also be given one by one.\n\nExample:\n    >>> noise = paddle.randn([2, 3])\n    >>> noise.shape, noise.dtype\n    (paddle.Size([2, 3]), paddle.float32)'
@overload
def standard_normal(*shape: IntLike, **kwargs: Any) -> Tensor: ...
def stanh(x: Tensor = ..., scale_a: NumberLike = 0.67, scale_b: NumberLike = 1.7159, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`scale_b * tanh(scale_a * x)`.'
def std(x: Tensor = ..., axis: IntsLike | None = None, unbiased: _builtins.bool = True, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The standard deviation: the square root of `var`. Where it is zero, so is its gradient.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    unbiased: Whether to divide by n - 1, for n elements, rather than by n.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def strided_slice(x: Tensor = ..., axes: IntsLike = ..., starts: IntsLike = ..., ends: IntsLike = ..., strides: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view from `starts` to `ends` along `axes`, in steps of `strides`.\n\nArgs:\n    axes: The axes to slice. The others stay whole.\n    starts: The first position along each of `axes`. A negative one counts from the end.\n    ends: The position before which each slice stops. As in Python, it may lie beyond the end.\n    strides: The step along each of `axes`. A negative one goes backwards.\n    name: Not used. In Paddle it is only a label.'
def sub(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, *, alpha: NumberLike = 1, **kwargs: Any) -> Tensor:
    '`x - alpha * y`.\n\nArgs:\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    alpha: A factor for `y`.'
def sub_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, *, alpha: NumberLike = 1, **kwargs: Any) -> Tensor:
    '`subtract`, written over its first argument, which is returned.\n\nArgs:\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    alpha: A factor for `y`.'
def subtract(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, *, alpha: NumberLike = 1, **kwargs: Any) -> Tensor:
    '`x - alpha * y`.\n\nArgs:\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    alpha: A factor for `y`.'
def subtract_(x: Tensor = ..., y: TensorLike = ..., name: _builtins.str | None = None, *, alpha: NumberLike = 1, **kwargs: Any) -> Tensor:
    '`subtract`, written over its first argument, which is returned.\n\nArgs:\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    alpha: A factor for `y`.'
def sum(x: Tensor = ..., axis: IntsLike | None = None, dtype: DTypeLike | _builtins.bool | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The sum over `axis`, or over all. Integers and bools add up in int64.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes. A sum over all is 0-D.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> x.sum().item(), paddle.sum(x, axis=1).tolist()\n    (21, [6, 15])"
def swapaxes(x: Tensor = ..., perm: IntsLike | None = None, name: _builtins.str | IntLike | None = None, *, dim0: IntLike | None = None, dim1: IntLike | None = None, **kwargs: Any) -> Tensor:
    '`x` with its axes in another order. `x.transpose(0, 1)` swaps two, as in PyTorch.\n\nArgs:\n    x: A tensor of any shape.\n    perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay\n        where they are.\n    name: Not used, unless it and `perm` are ints: those are then the axes to swap.\n    dim0: One of two axes to swap, in place of `perm`.\n    dim1: One of two axes to swap, in place of `perm`.\n\nReturns:\n    A view whose size i is `x.shape[perm[i]]`.\n\nExample:\n    >>> images = paddle.zeros([8, 3, 4, 5])\n    >>> paddle.transpose(images, [0, 2, 3, 1]).shape\n    paddle.Size([8, 4, 5, 3])'
def swapaxes_(x: Tensor = ..., perm: IntsLike | None = None, name: _builtins.str | IntLike | None = None, *, dim0: IntLike | None = None, dim1: IntLike | None = None, **kwargs: Any) -> Tensor:
    '`transpose`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay\n        where they are.\n    name: Not used, unless it and `perm` are ints: those are then the axes to swap.\n    dim0: One of two axes to swap, in place of `perm`.\n    dim1: One of two axes to swap, in place of `perm`.'
def swapdims(x: Tensor = ..., perm: IntsLike | None = None, name: _builtins.str | IntLike | None = None, *, dim0: IntLike | None = None, dim1: IntLike | None = None, **kwargs: Any) -> Tensor:
    '`x` with its axes in another order. `x.transpose(0, 1)` swaps two, as in PyTorch.\n\nArgs:\n    x: A tensor of any shape.\n    perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay\n        where they are.\n    name: Not used, unless it and `perm` are ints: those are then the axes to swap.\n    dim0: One of two axes to swap, in place of `perm`.\n    dim1: One of two axes to swap, in place of `perm`.\n\nReturns:\n    A view whose size i is `x.shape[perm[i]]`.\n\nExample:\n    >>> images = paddle.zeros([8, 3, 4, 5])\n    >>> paddle.transpose(images, [0, 2, 3, 1]).shape\n    paddle.Size([8, 4, 5, 3])'
def swapdims_(x: Tensor = ..., perm: IntsLike | None = None, name: _builtins.str | IntLike | None = None, *, dim0: IntLike | None = None, dim1: IntLike | None = None, **kwargs: Any) -> Tensor:
    '`transpose`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay\n        where they are.\n    name: Not used, unless it and `perm` are ints: those are then the axes to swap.\n    dim0: One of two axes to swap, in place of `perm`.\n    dim1: One of two axes to swap, in place of `perm`.'
def t(input: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The transpose of a matrix; a vector or a number as it is.\n\nArgs:\n    input: A tensor with two axes at most.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A view `[n, m]` of a matrix `[m, n]`, or else `input` itself.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2, 3]])\n    >>> x.t().tolist()\n    [[1], [2], [3]]'
def t_(input: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`t`, but its first argument becomes the result.\n\nArgs:\n    input: A tensor with two axes at most.\n    name: Not used. In Paddle it is only a label.'
def take(x: Tensor = ..., index: Tensor = ..., mode: _builtins.str = 'raise', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The elements of the flattened `x` at `index`.\n\nArgs:\n    x: The tensor to read from.\n    index: Integers of any shape, which the result has too.\n    mode: For an index out of range: "raise" refuses it, "wrap" takes it modulo the number of\n        elements, and "clip" takes the nearer end. Only under "clip" does a negative index not\n        count from the end.\n    name: Not used. In Paddle it is only a label.'
def take_along_axis(arr: Tensor = ..., indices: Tensor = ..., axis: IntLike = ..., broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
    'For each place of `indices`, the element that it names along `axis`.\n\nFor matrices and axis 1, `out[i, j] = arr[i, indices[i, j]]`.\n\nArgs:\n    arr: The tensor to read from.\n    indices: Integers with as many axes as `arr`, such as `argsort` and `topk` give.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    broadcast: Whether `indices` broadcasts with `arr` along the other axes. Else it may have\n        any size there up to that of `arr`.\n\nReturns:\n    A copy with the shape of `indices`, after any broadcasting.\n\nExample:\n    >>> scores = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> paddle.take_along_axis(scores, paddle.to_tensor([[2], [0]]), axis=1).tolist()\n    [[3], [4]]'
def take_along_dim(arr: Tensor = ..., indices: Tensor = ..., axis: IntLike = ..., broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
    'For each place of `indices`, the element that it names along `axis`.\n\nFor matrices and axis 1, `out[i, j] = arr[i, indices[i, j]]`.\n\nArgs:\n    arr: The tensor to read from.\n    indices: Integers with as many axes as `arr`, such as `argsort` and `topk` give.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    broadcast: Whether `indices` broadcasts with `arr` along the other axes. Else it may have\n        any size there up to that of `arr`.\n\nReturns:\n    A copy with the shape of `indices`, after any broadcasting.\n\nExample:\n    >>> scores = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> paddle.take_along_axis(scores, paddle.to_tensor([[2], [0]]), axis=1).tolist()\n    [[3], [4]]'
def tan(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tangent of radians.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def tan_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`tan`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def tanh(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The hyperbolic tangent.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([-1.0, 20.0])\n    >>> [round(each, 3) for each in paddle.tanh(x).tolist()]\n    [-0.762, 1.0]'
def tanh_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`tanh`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
def tensor_split(x: Tensor = ..., num_or_indices: IntsLike = ..., axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    'Copies of nearly equal parts of `x`, or of the parts between the given indices.\n\nArgs:\n    num_or_indices: A number of parts, of which the first ones are longer by one if it does not\n        divide the size. Or a list of the positions at which to cut.\n    axis: The axis to cut along. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.'
def tensordot(x: Tensor = ..., y: Tensor = ..., axes: IntsLike | Sequence[IntsLike] = 2, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The sum of products over pairs of axes. The other axes of `x` stay, then those of `y`.\n\nArgs:\n    axes: A count n pairs the last n axes of `x` with the first n of `y`. A list names the same\n        axes in both. Two lists name those of `x` and those of `y`; the shorter is continued\n        from the longer.\n    name: Not used. In Paddle it is only a label.'
@overload
def tile(x: Tensor = ..., repeat_times: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The whole of `x`, repeated along each axis.\n\nArgs:\n    x: A tensor of any shape.\n    repeat_times: The count for each axis, in a list or one by one. Counts and axes are matched\n        from the end, and whichever are fewer get ones in front.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor, each of whose sizes is that of `x` times its count.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> paddle.tile(x, [2, 2]).tolist()\n    [[1, 2, 1, 2], [1, 2, 1, 2]]'
@overload
def tile(x: Tensor, *repeat_times: IntLike, **kwargs: Any) -> Tensor: ...
from oarlock.tensor.interchange import to_dlpack as to_dlpack
from oarlock.tensor.construction import to_tensor as to_tensor
from oarlock.tensor.conversion import tolist as tolist
def top_p_sampling(x: Tensor = ..., ps: Tensor = ..., threshold: Tensor | None = None, topp_seed: Tensor | None = None, seed: _builtins.int = -1, k: _builtins.int = 0, mode: _builtins.str = 'truncated', return_top: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
    'Nucleus sampling: for each row, draw one of the likeliest entries.\n\nIt returns their probabilities and their indices, both `[batch, 1]`. The likeliest entry always\ntakes part.\n\nArgs:\n    x: Probabilities, `[batch, classes]`.\n    ps: For each row, the total that the entries to draw from must reach, from the likeliest\n        down.\n    threshold: For each row, the probability below which an entry is left out.\n    topp_seed: Seeds for single rows are not supported, so anything but None raises.\n    seed: With -1 it draws from the random stream. Any other gives the same draw at each call.\n    k: How many entries `return_top` gives.\n    mode: Anything but "truncated" raises.\n    return_top: Whether two more results hold the `k` largest of each row, and their indices.\n    name: Not used. In Paddle it is only a label.'
def topk(x: Tensor = ..., k: IntLike = ..., axis: IntLike | None = None, largest: _builtins.bool = True, sorted: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Picked:
    'The `k` largest elements along `axis`, from the largest down, and their indices.\n\nArgs:\n    x: A tensor of any shape.\n    k: How many, up to the size of that axis.\n    axis: The axis to search along. None means the last.\n    largest: With False it gives the smallest, from the smallest up.\n    sorted: No effect: the result is always in order.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    The named pair `values` and `indices`, of which the second is int64. Both have the shape of\n    `x`, with `k` along `axis`.\n\nExample:\n    >>> values, indices = paddle.topk(paddle.to_tensor([1, 9, 3, 7]), k=2)\n    >>> values.tolist(), indices.tolist()\n    ([9, 7], [1, 3])'
def trace(x: Tensor = ..., offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The sum along each diagonal of two axes.\n\nArgs:\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    axis1: The axis that counts the rows of each matrix.\n    axis2: The axis that counts the columns.\n    name: Not used. In Paddle it is only a label.'
def transpose(x: Tensor = ..., perm: IntsLike | None = None, name: _builtins.str | IntLike | None = None, *, dim0: IntLike | None = None, dim1: IntLike | None = None, **kwargs: Any) -> Tensor:
    '`x` with its axes in another order. `x.transpose(0, 1)` swaps two, as in PyTorch.\n\nArgs:\n    x: A tensor of any shape.\n    perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay\n        where they are.\n    name: Not used, unless it and `perm` are ints: those are then the axes to swap.\n    dim0: One of two axes to swap, in place of `perm`.\n    dim1: One of two axes to swap, in place of `perm`.\n\nReturns:\n    A view whose size i is `x.shape[perm[i]]`.\n\nExample:\n    >>> images = paddle.zeros([8, 3, 4, 5])\n    >>> paddle.transpose(images, [0, 2, 3, 1]).shape\n    paddle.Size([8, 4, 5, 3])'
def transpose_(x: Tensor = ..., perm: IntsLike | None = None, name: _builtins.str | IntLike | None = None, *, dim0: IntLike | None = None, dim1: IntLike | None = None, **kwargs: Any) -> Tensor:
    '`transpose`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay\n        where they are.\n    name: Not used, unless it and `perm` are ints: those are then the axes to swap.\n    dim0: One of two axes to swap, in place of `perm`.\n    dim1: One of two axes to swap, in place of `perm`.'
def trapezoid(y: Tensor = ..., x: Tensor | None = None, dx: NumberLike | None = None, axis: IntLike = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The integral of the samples `y` along `axis`, by the trapezoidal rule.\n\nArgs:\n    x: The points at which `y` was sampled: a vector, or a tensor with the shape of `y`.\n    dx: The distance between neighbouring points, if `x` is not given. With neither, it is 1.\n    axis: The axis that counts the samples.\n    name: Not used. In Paddle it is only a label.'
def tril(x: Tensor = ..., diagonal: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The matrices `x` with zeros above that diagonal.\n\nArgs:\n    diagonal: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    name: Not used. In Paddle it is only a label.'
def tril_(x: Tensor = ..., diagonal: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`tril`, written over its first argument, which is returned.\n\nArgs:\n    diagonal: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    name: Not used. In Paddle it is only a label.'
from oarlock.tensor.grids import tril_indices as tril_indices
def triu(x: Tensor = ..., diagonal: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The matrices `x` with zeros below that diagonal.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    diagonal: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy with the shape and dtype of `x`.\n\nExample:\n    >>> x = paddle.ones([3, 3], "int64")\n    >>> paddle.triu(x, diagonal=1).tolist()\n    [[0, 1, 1], [0, 0, 1], [0, 0, 0]]'
def triu_(x: Tensor = ..., diagonal: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`triu`, written over its first argument, which is returned.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    diagonal: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    name: Not used. In Paddle it is only a label.'
from oarlock.tensor.grids import triu_indices as triu_indices
def true_divide(input: Tensor, other: TensorLike, **kwargs: Any) -> Tensor:
    '`input / other`.\n\nArgs:\n    other: A tensor or a number. The two operands broadcast together.'
def trunc(input: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`input` rounded towards zero.'
def trunc_(input: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`trunc`, written over its first argument, which is returned.'
def unbind(input: Tensor, axis: IntLike = 0, **kwargs: Any) -> _builtins.list[Tensor]:
    'A view of each slice along `axis`, without that axis.\n\nArgs:\n    input: A tensor with one axis or more.\n    axis: The axis to cut along. A negative one counts from the end.\n\nReturns:\n    A list as long as that axis, of tensors that share the memory of `input`.\n\nExample:\n    >>> left, right = paddle.to_tensor([[1, 2], [3, 4]]).unbind(axis=1)\n    >>> left.tolist(), right.tolist()\n    ([1, 3], [2, 4])'
def unflatten(x: Tensor = ..., axis: IntLike = ..., shape: ShapeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with the axis `axis` split into several.\n\nArgs:\n    x: A tensor of any shape.\n    shape: Their sizes, whose product is the size of that axis. One may be -1.\n    name: Not used. In Paddle it is only a label.'
def unfold(x: Tensor = ..., axis: IntLike = ..., size: IntLike = ..., step: IntLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view of sliding windows. `axis` then counts the windows, and a new last axis runs in each.\n\nArgs:\n    axis: The axis to slide along.\n    size: The length of a window.\n    step: The distance from the start of one window to that of the next.\n    name: Not used. In Paddle it is only a label.'
def uniform(shape: ShapeLike = ..., dtype: DTypeLike | None = None, min: NumberLike = 0, max: NumberLike = 1.0, seed: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Random numbers, uniform in `[min, max)`.\n\nArgs:\n    shape: The size of each axis, as ints or tensors, or as one tensor of integers.\n    dtype: The element type. None means the default float type, or that of a tensor that is given.\n    min: The lower bound, which is included.\n    max: The upper bound, which is left out.\n    seed: With 0, the numbers come from the random stream. Any other gives the same numbers at each\n        call, and leaves the stream alone.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`.\n\nExample:\n    >>> x = paddle.uniform([2, 3], min=-1, max=1)\n    >>> x.shape, (x.abs() <= 1).all().item()\n    (paddle.Size([2, 3]), True)'
def unique(x: Tensor = ..., return_index: _builtins.bool = False, return_inverse: _builtins.bool = False, return_counts: _builtins.bool = False, axis: IntLike | None = None, dtype: DTypeLike = 'int64', sorted: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'The distinct elements in rising order.\n\nWith any of the three options that ask for more, it returns a tuple, in their order.\n\nArgs:\n    x: A tensor of any shape.\n    return_index: Whether to give the index at which each first occurs.\n    return_inverse: Whether to give, for each element or slice of `x`, its place in the result.\n    return_counts: Whether to give how often each occurs.\n    axis: The axis whose whole slices are compared. With None, `x` is flattened.\n    dtype: The type of the indices and the counts: int32 or int64.\n    sorted: No effect: the result is always in order.\n    name: Not used. In Paddle it is only a label.'
def unique_consecutive(x: Tensor = ..., return_inverse: _builtins.bool = False, return_counts: _builtins.bool = False, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'One element of each run of equal neighbours.\n\nWith either of the two options that ask for more, it returns a tuple, in their order.\n\nArgs:\n    x: A tensor of any shape.\n    return_inverse: Whether to give, for each element or slice of `x`, its place in the result.\n    return_counts: Whether to give the length of each run.\n    axis: The axis whose whole slices are compared. With None, `x` is flattened.\n    dtype: The type of the indices and the counts: int32 or int64.\n    name: Not used. In Paddle it is only a label.'
def unsqueeze(x: Tensor = ..., axis: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with new axes of size 1.\n\nArgs:\n    x: A tensor of any shape.\n    axis: Where the new axis stands, with -1 for the end. Several are inserted one after the\n        other, each into the result of the one before.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A view of `x` with that many more axes.\n\nExample:\n    >>> x = paddle.zeros([3])\n    >>> x.unsqueeze(0).shape, x.unsqueeze([0, -1]).shape\n    (paddle.Size([1, 3]), paddle.Size([1, 3, 1]))'
def unsqueeze_(x: Tensor = ..., axis: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`unsqueeze`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    axis: Where the new axis stands, with -1 for the end. Several are inserted one after the\n        other, each into the result of the one before.\n    name: Not used. In Paddle it is only a label.'
def unstack(x: Tensor = ..., axis: IntLike = 0, num: IntLike | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    'A copy of each slice along `axis`, without that axis.\n\nArgs:\n    axis: The axis to cut along. A negative one counts from the end.\n    num: The size of that axis. Only a Program that does not know the size needs it.'
def vander(x: Tensor = ..., n: IntLike | None = None, increasing: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The Vandermonde matrix, whose columns are powers of the vector `x`.\n\nArgs:\n    n: The number of columns. None means the length of `x`.\n    increasing: Whether the exponents rise from 0 to n - 1. Else they fall to 0.\n    name: Not used. In Paddle it is only a label.'
def var(x: Tensor = ..., axis: IntsLike | None = None, unbiased: _builtins.bool | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, *, correction: _builtins.float = 1, **kwargs: Any) -> Tensor:
    'The variance over `axis`, or over all. By default it divides by n - 1, for n elements.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    unbiased: True divides by n - 1, and False by n. Give this or `correction`.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n    correction: What is taken off n before dividing.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes.\n\nExample:\n    >>> x = paddle.to_tensor([1.0, 3.0])\n    >>> x.var().item(), x.var(unbiased=False).item()\n    (2.0, 1.0)'
def vecdot(x: Tensor = ..., y: Tensor = ..., axis: IntLike = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The sum of `conj(x) * y` along `axis`.'
@overload
def view(x: Tensor = ..., shape_or_dtype: ShapeLike | DTypeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The same memory in another shape, or its bytes as another dtype.\n\nArgs:\n    x: The tensor to look at. If its strides do not allow the shape, this raises where `reshape`\n        would copy.\n    shape_or_dtype: The new sizes, in a list or one by one, of which one may be -1. Or a dtype,\n        whose width rescales the last axis.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor that shares the memory of `x`, so that a write to either shows in both.\n\nExample:\n    >>> x = paddle.zeros([4], "int32")\n    >>> x.view([2, 2])[1] = 7\n    >>> x.tolist(), x.view("uint8").shape\n    ([0, 0, 7, 7], paddle.Size([16]))'
@overload
def view(x: Tensor, *shape_or_dtype: IntLike, **kwargs: Any) -> Tensor: ...
def view_as(x: Tensor = ..., other: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The same memory in the shape of `other`.'
def view_as_complex(input: Tensor, **kwargs: Any) -> Tensor:
    "PyTorch's name for `as_complex`."
def view_as_real(input: Tensor, **kwargs: Any) -> Tensor:
    "PyTorch's name for `as_real`."
def vsplit(x: Tensor = ..., num_or_indices: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
    '`tensor_split` along the rows.\n\nArgs:\n    num_or_indices: A number of parts, of which the first ones are longer by one if it does not\n        divide the size. Or a list of the positions at which to cut.\n    name: Not used. In Paddle it is only a label.'
def vstack(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The tensors along axis 0, with vectors as rows.'
def where(condition: Tensor, x: TensorLike | None = None, y: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    '`x` where `condition` is true, and `y` elsewhere.\n\nArgs:\n    condition: A bool tensor.\n    x: A tensor or a number. Give both, or neither.\n    y: A tensor or a number. Give both, or neither.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of the shape that all three broadcast to. With neither `x` nor `y`, the places\n    where `condition` is true, as a tuple with a vector of indices for each axis.\n\nExample:\n    >>> x = paddle.to_tensor([-1.0, 2.0])\n    >>> paddle.where(x > 0, x, 0.0).tolist()\n    [0.0, 2.0]'
def where_(condition: Tensor, x: Tensor | None = None, y: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Write `y` over `x` wherever `condition` is false, and return `x`.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
@overload
def zeros(shape: ShapeLike = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A tensor of zeros. `empty` is the same function, so that runs can be repeated.\n\nArgs:\n    shape: The size of each axis, as ints or tensors, or as one tensor of integers.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`, whose sizes may also be given one by one. `[]` gives a 0-D one.\n\nExample:\n    >>> paddle.zeros([2], "int32").tolist()\n    [0, 0]\n    >>> paddle.zeros(2, 3).shape\n    paddle.Size([2, 3])'
@overload
def zeros(*shape: IntLike, **kwargs: Any) -> Tensor: ...
def zeros_like(x: Tensor = ..., dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Zeros in the shape of `x`. `empty_like` is the same function.\n\nArgs:\n    x: The tensor whose shape is taken.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor with the shape of `x`, and no history.\n\nExample:\n    >>> x = paddle.to_tensor([[3, 1]])\n    >>> paddle.zeros_like(x).tolist()\n    [[0, 0]]'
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
