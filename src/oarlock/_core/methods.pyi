# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from collections.abc import Callable
from collections.abc import Sequence
from oarlock._core.random import Generator
from oarlock._core.storage import DenseTensor
from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike
from oarlock._typing import IntLike
from oarlock._typing import IntsLike
from oarlock._typing import NumberLike
from oarlock._typing import PlaceLike
from oarlock._typing import ShapeLike
from oarlock._typing import TensorData
from oarlock._typing import TensorLike
from oarlock.tensor.gradient import GradNode
from oarlock.tensor.gradient import HookHandle
from oarlock.tensor.search import Picked
from typing import Any, overload
from typing import SupportsIndex
import builtins as _builtins
import numpy as _np
import oarlock._backends.places as _places
import oarlock._core.dtypes as _dtypes

class Methods:
    def __getattr__(self, name: str) -> Any: ...
    def __setattr__(self, name: str, value: Any) -> None: ...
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
        'The absolute value.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([-3, 0, 2])\n    >>> paddle.abs(x).tolist()\n    [3, 0, 2]'
    def abs_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`abs`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def acos(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse cosine.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def acos_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`acos`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def acosh(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse hyperbolic cosine.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def acosh_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`acosh`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def add(self, y: TensorLike = ..., name: _builtins.str | None = None, *, alpha: NumberLike = 1, **kwargs: Any) -> Tensor:
        '`x + alpha * y`.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    alpha: A factor for `y`.\n\nReturns:\n    A tensor of the shape that `x` and `y` broadcast to, in their common dtype.\n\nExample:\n    >>> x, y = paddle.to_tensor([[10], [20]]), paddle.to_tensor([1, 2])\n    >>> paddle.add(x, y).tolist()\n    [[11, 12], [21, 22]]'
    def add_(self, y: TensorLike = ..., name: _builtins.str | None = None, *, alpha: NumberLike = 1, **kwargs: Any) -> Tensor:
        '`add`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    alpha: A factor for `y`.'
    def add_n(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The elementwise sum of several tensors.\n\nArgs:\n    inputs: A list of tensors of one shape, or one tensor. They do not broadcast, except that\n        0-D ones may stand among tensors of one element.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor of that shape.\n\nExample:\n    >>> parts = [paddle.to_tensor([1, 2]), paddle.to_tensor([10, 20])]\n    >>> paddle.add_n(parts).tolist()\n    [11, 22]'
    def addmm(self, x: Tensor = ..., y: Tensor = ..., beta: NumberLike = 1.0, alpha: NumberLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`beta * input + alpha * (x @ y)`, for matrices.\n\nArgs:\n    beta: The factor for `input`, which must broadcast to the product. With 0, even NaN in it is\n        dropped.\n    alpha: The factor for the product.\n    name: Not used. In Paddle it is only a label.'
    def addmm_(self, x: Tensor = ..., y: Tensor = ..., beta: NumberLike = 1.0, alpha: NumberLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`addmm`, written over its first argument, which is returned.\n\nArgs:\n    beta: The factor for `input`, which must broadcast to the product. With 0, even NaN in it is\n        dropped.\n    alpha: The factor for the product.\n    name: Not used. In Paddle it is only a label.'
    def all(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether every element over `axis`, or over all, is true or not zero.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A bool tensor with the shape of `x`, less the reduced axes.\n\nExample:\n    >>> x = paddle.to_tensor([[True, True], [True, False]])\n    >>> x.all().item(), paddle.all(x, axis=1).tolist()\n    (False, [True, False])'
    def allclose(self, y: Tensor = ..., rtol: NumberLike = 1e-05, atol: NumberLike = 1e-08, equal_nan: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `isclose` holds everywhere, as a 0-D tensor.\n\nArgs:\n    rtol: The gap that is allowed, as a fraction of `abs(y)`.\n    atol: The gap that is allowed on top of that.\n    equal_nan: Whether NaN counts as close to NaN.\n    name: Not used. In Paddle it is only a label.'
    def amax(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The same as `max`. Unlike that, it also takes PyTorch's keywords, such as `dim`.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label."
    def amin(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The same as `min`. Unlike that, it also takes PyTorch's keywords, such as `dim`.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label."
    def angle(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The argument of a complex number, in radians.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def angle_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`angle`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def any(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether some element over `axis`, or over all, is true or not zero.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A bool tensor with the shape of `x`, less the reduced axes.\n\nExample:\n    >>> x = paddle.to_tensor([[True, False], [False, False]])\n    >>> x.any().item(), paddle.any(x, axis=1).tolist()\n    (True, [True, False])'
    def apply(self, func: Callable[[Tensor], Tensor]) -> Tensor:
        '`func` of this tensor, which must not need a gradient.\n\nArgs:\n    func: It is called once, with the whole tensor.\n\nReturns:\n    What `func` returns.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> x.apply(lambda whole: whole * 3).tolist()\n    [3, 6]'
    def apply_(self, func: Callable[[Tensor], Tensor]) -> Tensor:
        'Write `func(self)` over this tensor, which must not need a gradient, and return it.'
    def argmax(self, axis: IntLike | None = None, keepdim: _builtins.bool = False, dtype: DTypeLike = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The index of the largest element along `axis`. Of equal ones, it is the first.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis to search along. With None, the index counts through the flattened `x`.\n    keepdim: Whether each reduced axis stays, with size 1.\n    dtype: The type of the indices: int32 or int64.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    Indices with the shape of `x`, less that axis.\n\nExample:\n    >>> scores = paddle.to_tensor([[1, 9, 3], [7, 2, 7]])\n    >>> paddle.argmax(scores, axis=-1).tolist(), scores.argmax().item()\n    ([1, 0], 1)'
    def argmin(self, axis: IntLike | None = None, keepdim: _builtins.bool = False, dtype: DTypeLike = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The index of the smallest element along `axis`. Of equal ones, it is the first.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis to search along. With None, the index counts through the flattened `x`.\n    keepdim: Whether each reduced axis stays, with size 1.\n    dtype: The type of the indices: int32 or int64.\n    name: Not used. In Paddle it is only a label.'
    def argsort(self, axis: IntLike = -1, descending: _builtins.bool = False, stable: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The indices that sort `x` along `axis`. NaN counts as the largest.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis to work along. A negative one counts from the end.\n    descending: Whether the largest comes first.\n    stable: No effect: equal elements always keep their order.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    An int64 tensor with the shape of `x`, with which `take_along_axis` sorts.\n\nExample:\n    >>> x = paddle.to_tensor([30, 10, 20])\n    >>> x.argsort().tolist(), x.argsort(descending=True).tolist()\n    ([1, 2, 0], [0, 2, 1])'
    def argwhere(self, **kwargs: Any) -> Tensor:
        'The indices of the elements that are not zero, a row for each.'
    def as_complex(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view of the pairs along the last axis as complex numbers.'
    def as_real(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view of the real and imaginary parts along a new last axis.'
    def as_strided(self, shape: ShapeLike = ..., stride: IntsLike = ..., offset: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view of the memory behind `x`, with any shape and strides. Its elements may overlap.\n\nArgs:\n    shape: The size of each axis of the result.\n    stride: For each axis, the step in memory from one element to the next, counted in elements.\n    offset: Where in that memory the first element lies, counted in bytes.\n    name: Not used. In Paddle it is only a label.'
    def asin(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse sine.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def asin_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`asin`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def asinh(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse hyperbolic sine.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def asinh_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`asinh`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def astype(self, dtype: DTypeLike = ..., **kwargs: Any) -> Tensor:
        '`x` in another dtype, as `cast` gives it.\n\nArgs:\n    x: A tensor of any shape.\n    dtype: The type to convert to, or its name, such as "float32". Floats become integers by\n        rounding towards zero.\n\nReturns:\n    A tensor with the shape of `x`; `x` itself if it has that dtype.\n\nExample:\n    >>> mask = paddle.to_tensor([True, False])\n    >>> mask.astype("float32").tolist()\n    [1.0, 0.0]'
    def atan(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse tangent.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def atan2(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`atan(x / y)` in the quadrant of their signs, from -pi to pi.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def atan2_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`atan2`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def atan_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`atan`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def atanh(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse hyperbolic tangent.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def atanh_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`atanh`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def atleast_1d(self, *inputs: TensorData, name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'Each input with one axis or more; a list, if there are several.'
    def atleast_2d(self, *inputs: TensorData, name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'Each input with two axes or more, a vector as a row; a list, if there are several.'
    def atleast_3d(self, *inputs: TensorData, name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'Each input with three axes or more, as in NumPy; a list, if there are several.'
    def backward(self, grad_tensor: Tensor | None = None, retain_graph: _builtins.bool = False) -> None:
        'Add the gradient of this tensor to the `.grad` of each leaf that it depends on.\n\nGradients add up over calls, until they are cleared. On a constant it does nothing.\n\nArgs:\n    grad_tensor: The weight of each element of this tensor, in its shape. None means ones,\n        so that the sum is differentiated.\n    retain_graph: Whether the history is kept for another call. Else it is freed.\n\nExample:\n    >>> x = paddle.to_tensor([1.0, 3.0], stop_gradient=False)\n    >>> (x**2).sum().backward()\n    >>> x.grad.tolist()\n    [2.0, 6.0]'
    def baddbmm(self, x: Tensor = ..., y: Tensor = ..., beta: NumberLike = 1.0, alpha: NumberLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`beta * input + alpha * (x @ y)`, for batches of matrices.\n\nArgs:\n    beta: The factor for `input`, which must broadcast to the product. With 0, even NaN in it is\n        dropped.\n    alpha: The factor for the product.\n    name: Not used. In Paddle it is only a label.'
    def baddbmm_(self, x: Tensor = ..., y: Tensor = ..., beta: NumberLike = 1.0, alpha: NumberLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`baddbmm`, written over its first argument, which is returned.\n\nArgs:\n    beta: The factor for `input`, which must broadcast to the product. With 0, even NaN in it is\n        dropped.\n    alpha: The factor for the product.\n    name: Not used. In Paddle it is only a label.'
    def bernoulli_(self, p: TensorLike = 0.5, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with random ones and zeros.\n\nArgs:\n    p: The probability of a one: a number, or a tensor that broadcasts to `x`.\n    name: Not used. In Paddle it is only a label.'
    def bfloat16(self) -> Tensor:
        'This tensor as bfloat16.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.bfloat16().dtype\n    paddle.bfloat16'
    def bincount(self, weights: Tensor | None = None, minlength: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'How often each of 0, 1, 2 and so on occurs in `x`.\n\nArgs:\n    x: A vector of integers from zero up.\n    weights: What each element adds to its count in place of 1, in the shape of `x`.\n    minlength: The least length of the result, which otherwise ends at the largest element.\n    name: Not used. In Paddle it is only a label.'
    def bitwise_and(self, y: TensorLike = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x & y`.\n\nArgs:\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
    def bitwise_and_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x &= y`.'
    def bitwise_invert(self, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`~x`.\n\nArgs:\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
    def bitwise_invert_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`~x`, written over `x`.'
    def bitwise_left_shift(self, y: TensorLike = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x << y`.\n\nArgs:\n    is_arithmetic: No effect: arithmetic and logical shifts to the left are the same.\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
    def bitwise_left_shift_(self, y: TensorLike = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`bitwise_left_shift`, written over its first argument, which is returned.\n\nArgs:\n    is_arithmetic: No effect: arithmetic and logical shifts to the left are the same.\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
    def bitwise_not(self, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`~x`.\n\nArgs:\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
    def bitwise_not_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`~x`, written over `x`.'
    def bitwise_or(self, y: TensorLike = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x | y`.\n\nArgs:\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
    def bitwise_or_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x |= y`.'
    def bitwise_right_shift(self, y: TensorLike = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x >> y`.\n\nArgs:\n    is_arithmetic: Whether copies of the sign bit come in from the left. Else zeros do.\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
    def bitwise_right_shift_(self, y: TensorLike = ..., is_arithmetic: _builtins.bool = True, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`bitwise_right_shift`, written over its first argument, which is returned.\n\nArgs:\n    is_arithmetic: Whether copies of the sign bit come in from the left. Else zeros do.\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
    def bitwise_xor(self, y: TensorLike = ..., out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x ^ y`.\n\nArgs:\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.'
    def bitwise_xor_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x ^= y`.'
    @property
    def block(self) -> Any:
        'The top block of the default Program, which legacy code passes to initializers.'
    def block_diag(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A matrix with the matrices `inputs` along its diagonal, and zeros elsewhere.'
    def bmm(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The products of two equally long batches of matrices.\n\nArgs:\n    x: Matrices, `[batch, m, k]`.\n    y: Matrices, `[batch, k, n]`. Unlike in `matmul`, the batch does not broadcast.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor `[batch, m, n]`.\n\nExample:\n    >>> x, y = paddle.ones([8, 2, 3]), paddle.ones([8, 3, 5])\n    >>> paddle.bmm(x, y).shape\n    paddle.Size([8, 2, 5])'
    def bool(self) -> Tensor:
        'This tensor as bool.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.bool().dtype\n    paddle.bool'
    def broadcast_shape(self, y_shape: ShapeLike, **kwargs: Any) -> _builtins.list[_builtins.int]:
        'The shape that `x_shape` and `y_shape` broadcast to. -1 is a size that is not known.'
    def broadcast_shapes(self, *shapes: ShapeLike, **kwargs: Any) -> _builtins.list[_builtins.int]:
        'The shape that all of these broadcast to. -1 is a size that is not known.'
    def broadcast_tensors(self, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        'Each tensor broadcast to the shape that they have in common.\n\nArgs:\n    input: A list of tensors.\n    name: Not used. In Paddle it is only a label.'
    def broadcast_to(self, shape: ShapeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy of `x`, broadcast to `shape`.\n\nArgs:\n    x: A tensor of any shape.\n    shape: The sizes of the result, matched with those of `x` from the end. Only a size of 1 can\n        grow, and -1 keeps a size as it is.\n    name: Not used. In Paddle it is only a label.'
    def bucketize(self, sorted_sequence: Tensor = ..., out_int32: _builtins.bool = False, right: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The number of the bucket that each element falls into. Bucket 0 lies below all bounds.\n\nArgs:\n    x: A tensor of any shape.\n    sorted_sequence: The bounds between the buckets, as a rising vector.\n    out_int32: Whether the result is int32, rather than int64.\n    right: Whether a value goes after the elements that equal it, rather than before them.\n    name: Not used. In Paddle it is only a label.'
    def byte(self) -> Tensor:
        'This tensor as uint8.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.byte().dtype\n    paddle.uint8'
    def cast(self, dtype: DTypeLike = ..., **kwargs: Any) -> Tensor:
        '`x` in another dtype. Gradients pass between floating types.\n\nArgs:\n    x: A tensor of any shape.\n    dtype: The type to convert to, or its name, such as "float32". Floats become integers by\n        rounding towards zero.\n\nReturns:\n    A tensor with the shape of `x`; `x` itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([-1.7, 0.0, 2.9])\n    >>> paddle.cast(x, "int32").tolist()\n    [-1, 0, 2]'
    def cast_(self, dtype: DTypeLike = ..., **kwargs: Any) -> Tensor:
        '`cast`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    dtype: The type to convert to, or its name, such as "float32". Floats become integers by\n        rounding towards zero.'
    def cauchy_(self, loc: TensorLike = 0, scale: TensorLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with Cauchy random numbers.\n\nArgs:\n    loc: The median.\n    scale: The distance from it to either quartile.\n    name: Not used. In Paddle it is only a label.'
    def cdist(self, y: Tensor = ..., p: NumberLike = 2.0, compute_mode: _builtins.str = 'use_mm_for_euclid_dist_if_necessary', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The distance from each row of `x` to each row of `y`, as `[..., m, n]`.\n\nArgs:\n    x: Points, `[..., m, d]`.\n    y: Points, `[..., n, d]`. The batch axes broadcast.\n    p: The order of the norm, from 0 to inf. 2 gives Euclid\'s distance.\n    compute_mode: Whether `p=2` goes through a matrix product, which is faster and less exact.\n        "use_mm_for_euclid_dist" always does, and "donot_use_mm_for_euclid_dist" never. The\n        default does where m or n is above 25.\n    name: Not used. In Paddle it is only a label.'
    def cdouble(self) -> Tensor:
        'This tensor as complex128.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.cdouble().dtype\n    paddle.complex128'
    def ceil(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` rounded up.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def ceil_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`ceil`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def cfloat(self) -> Tensor:
        'This tensor as complex64.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.cfloat().dtype\n    paddle.complex64'
    def char(self) -> Tensor:
        'This tensor as int8.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.char().dtype\n    paddle.int8'
    def cholesky(self, upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The lower triangle L with `L @ L.mT = x`.\n\nArgs:\n    x: Symmetric or Hermitian matrices that are positive definite, `[..., n, n]`.\n    upper: Whether to give the conjugate transpose of L.\n    name: Not used. In Paddle it is only a label.'
    def cholesky_inverse(self, upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse of a matrix whose Cholesky factor is `x`.\n\nArgs:\n    upper: Whether that is the upper factor, so that the matrix is `x.mT @ x`, not `x @ x.mT`.\n    name: Not used. In Paddle it is only a label.'
    def cholesky_solve(self, y: Tensor = ..., upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The solution of `a @ out = x`, given the Cholesky factor of the matrix `a`.\n\nArgs:\n    x: The right-hand sides, `[..., n, k]`.\n    y: What `cholesky(a)` gave, `[..., n, n]`.\n    upper: Whether that is the upper factor.\n    name: Not used. In Paddle it is only a label.'
    def chunk(self, chunks: IntLike, axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        '`x` cut into equal parts along an axis. `tensor_split` allows unequal ones.\n\nArgs:\n    x: A tensor with one axis or more.\n    chunks: The number of parts, which must divide the size.\n    axis: The axis to cut along. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A list of copies, whose shapes are that of `x` except along `axis`.\n\nExample:\n    >>> q, k, v = paddle.zeros([8, 12]).chunk(3, axis=-1)\n    >>> q.shape\n    paddle.Size([8, 4])'
    def clamp(self, min: TensorLike | None = None, max: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` limited to the range from `min` to `max`. The gradient passes within it, and at its ends.\n\nArgs:\n    x: A tensor of any shape.\n    min: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    max: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor with the shape of `x`, or the one that it broadcasts to with the bounds.\n\nExample:\n    >>> x = paddle.to_tensor([-2.0, 0.5, 3.0])\n    >>> paddle.clip(x, 0, 1).tolist(), x.clip(min=0).tolist()\n    ([0.0, 0.5, 1.0], [0.0, 0.5, 3.0])'
    def clamp_(self, min: TensorLike | None = None, max: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`clip`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape.\n    min: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    max: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    name: Not used. In Paddle it is only a label.'
    def clear_grad(self, set_to_zero: _builtins.bool = True) -> None:
        'Forget what backward has added to `.grad`.\n\nArgs:\n    set_to_zero: Whether `.grad` becomes zeros, rather than None. A sparse one always\n        becomes None.\n\nExample:\n    >>> x = paddle.to_tensor([1.0], stop_gradient=False)\n    >>> (3 * x).backward()\n    >>> x.clear_grad()\n    >>> x.grad.tolist()\n    [0.0]'
    def clear_gradient(self, set_to_zero: _builtins.bool = True) -> None:
        'Forget what backward has added to `.grad`.\n\nArgs:\n    set_to_zero: Whether `.grad` becomes zeros, rather than None. A sparse one always\n        becomes None.\n\nExample:\n    >>> x = paddle.to_tensor([1.0], stop_gradient=False)\n    >>> (3 * x).backward()\n    >>> x.clear_grad()\n    >>> x.grad.tolist()\n    [0.0]'
    def clip(self, min: TensorLike | None = None, max: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` limited to the range from `min` to `max`. The gradient passes within it, and at its ends.\n\nArgs:\n    x: A tensor of any shape.\n    min: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    max: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor with the shape of `x`, or the one that it broadcasts to with the bounds.\n\nExample:\n    >>> x = paddle.to_tensor([-2.0, 0.5, 3.0])\n    >>> paddle.clip(x, 0, 1).tolist(), x.clip(min=0).tolist()\n    ([0.0, 0.5, 1.0], [0.0, 0.5, 3.0])'
    def clip_(self, min: TensorLike | None = None, max: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`clip`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape.\n    min: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    max: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side\n        open.\n    name: Not used. In Paddle it is only a label.'
    def clone(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy through which gradients pass. `x.detach().clone()` is one with no history.\n\nArgs:\n    x: The tensor to copy.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape and dtype of `x`, in memory of its own.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> x.clone().fill_(0).tolist(), x.tolist()\n    ([0, 0], [1, 2])'
    def coalesce(self, *args: Any, **kwargs: Any) -> Any:
        'The same, with each place once and in order.'
    def cols(self, *args: Any, **kwargs: Any) -> Any:
        'The column of each stored element.'
    def combinations(self, r: _builtins.int = 2, with_replacement: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A row for each way to choose `r` elements of a vector, without regard to their order.\n\nArgs:\n    x: The vector.\n    with_replacement: Whether an element may be chosen more than once.\n    name: Not used. In Paddle it is only a label.'
    def complex128(self) -> Tensor:
        'This tensor as complex128.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.complex128().dtype\n    paddle.complex128'
    def complex64(self) -> Tensor:
        'This tensor as complex64.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.complex64().dtype\n    paddle.complex64'
    def concat(self, axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The tensors joined along an axis that they have. A 0-D one counts as a vector.\n\nArgs:\n    x: A list or tuple of tensors whose shapes differ only along `axis`. Dtypes are promoted.\n    axis: The axis to join along. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor, whose size along `axis` is the sum of theirs.\n\nExample:\n    >>> a, b = paddle.to_tensor([[1, 2]]), paddle.to_tensor([[3, 4]])\n    >>> paddle.concat([a, b]).tolist(), paddle.concat([a, b], axis=1).tolist()\n    ([[1, 2], [3, 4]], [[1, 2, 3, 4]])'
    def cond(self, p: NumberLike | _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The condition number of each matrix: its norm times that of its inverse.\n\nArgs:\n    p: The norm, as `matrix_norm` takes it. None means 2. All but 2 and -2 need square matrices.\n    name: Not used. In Paddle it is only a label.'
    def conj(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The complex conjugate.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def conj_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`conj`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def contiguous(self) -> Tensor:
        'This tensor if its elements lie in row order, or else a copy whose elements do.\n\nReturns:\n    A tensor with the same shape and values, of which `view` can take any shape.\n\nExample:\n    >>> turned = paddle.ones([2, 3]).transpose([1, 0])\n    >>> turned.is_contiguous(), turned.contiguous().is_contiguous()\n    (False, True)'
    def copy_(self, other: Tensor, blocking: _builtins.bool = True) -> Tensor:
        'Take the values of `other`, and its shape if that differs, with no record for gradients.\n\nThe copy is complete before it is read, so `blocking` has no effect.'
    def copysign(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The magnitude of `x` with the sign of `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def copysign_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`copysign`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def corrcoef(self, rowvar: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "Pearson's correlation of each pair of variables, as a square matrix; 0-D for one variable.\n\nArgs:\n    x: A matrix of observations of several variables, or a vector for one.\n    rowvar: Whether each row is a variable, and each column an observation. False swaps them.\n    name: Not used. In Paddle it is only a label."
    def cos(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The cosine of radians.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([0.0, 3.142])\n    >>> [round(each, 3) for each in paddle.cos(x).tolist()]\n    [1.0, -1.0]'
    def cos_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`cos`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def cosh(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The hyperbolic cosine.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def cosh_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`cosh`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def count_nonzero(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'How many elements over `axis`, or over all, are not zero.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def cov(self, rowvar: _builtins.bool = True, ddof: _builtins.bool = True, fweights: Tensor | None = None, aweights: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The covariance of each pair of variables, as a square matrix; 0-D for one variable.\n\nArgs:\n    x: A matrix of observations of several variables, or a vector for one.\n    rowvar: Whether each row is a variable, and each column an observation. False swaps them.\n    ddof: Whether to divide by one less than the number of observations, which removes the bias.\n    fweights: For each observation, how many times it occurred: a whole number from zero up.\n    aweights: For each observation, its importance: any number from zero up.\n    name: Not used. In Paddle it is only a label.'
    def cpu(self) -> Tensor:
        "This tensor in the host's memory. Gradients pass.\n\nReturns:\n    A copy there, or this tensor itself if it lies there.\n\nExample:\n    >>> x = paddle.ones([2])\n    >>> x.cpu().place\n    Place(cpu)"
    def create_parameter(self, *args: Any, **kwargs: Any) -> Any:
        '`paddle.nn.layer.parameters.create_parameter`, as a method.'
    def create_tensor(self, name: _builtins.str | None = None, persistable: _builtins.bool = False, **kwargs: Any) -> Tensor:
        "A tensor with no elements, to be filled later, as by `paddle.assign`.\n\nArgs:\n    dtype: The element type.\n    name: The tensor's `name`.\n    persistable: Marks it as state that outlives one run of a Program."
    def cross(self, y: Tensor = ..., axis: IntLike | None = 9, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The cross product of vectors of three elements. `x` and `y` broadcast together.\n\nArgs:\n    axis: The axis that holds the vectors. None and 9 both mean the first of size 3.\n    name: Not used. In Paddle it is only a label.'
    def crows(self, *args: Any, **kwargs: Any) -> Any:
        'Where each row starts among the stored elements.'
    def cuda(self, device_id: PlaceLike | None = None, blocking: _builtins.bool = True) -> Tensor:
        "This tensor on a GPU. Gradients pass.\n\nArgs:\n    device_id: The GPU's number, name or place. None means the current one, or the first.\n    blocking: No effect: a copy is complete before it is read.\n\nReturns:\n    A copy there, or this tensor itself if it lies there.\n\nExample:\n    >>> x = paddle.ones([2])\n    >>> x = x.cuda() if paddle.device.cuda.device_count() else x\n    >>> x.tolist()\n    [1.0, 1.0]"
    def cummax(self, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Picked:
        'The running maximum along `axis`, and the index at which it last occurred.\n\nArgs:\n    axis: The axis to run along. With None, where that is allowed, `x` is flattened first.\n    dtype: The type of the indices: int32 or int64.\n    name: Not used. In Paddle it is only a label.'
    def cummin(self, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Picked:
        'The running minimum along `axis`, and the index at which it last occurred.\n\nArgs:\n    axis: The axis to run along. With None, where that is allowed, `x` is flattened first.\n    dtype: The type of the indices: int32 or int64.\n    name: Not used. In Paddle it is only a label.'
    def cumprod(self, dim: IntLike | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The running product along `dim`, or of the flattened tensor.\n\nArgs:\n    dim: The axis to run along. With None, where that is allowed, `x` is flattened first.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    name: Not used. In Paddle it is only a label."
    def cumprod_(self, dim: IntLike | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "`cumprod`, written over `x`, which with no `dim` is flattened.\n\nArgs:\n    dim: The axis to run along. With None, where that is allowed, `x` is flattened first.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    name: Not used. In Paddle it is only a label."
    def cumsum(self, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The running sum along `axis`. Integers and bools add up in int64.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis to run along. With None, `x` is flattened first.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`, or with no `axis` a vector.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> paddle.cumsum(x, axis=1).tolist(), x.cumsum().tolist()\n    ([[1, 3], [3, 7]], [1, 3, 6, 10])"
    def cumsum_(self, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "`cumsum`, written over `x`, which with no `axis` is flattened.\n\nArgs:\n    axis: The axis to run along. With None, where that is allowed, `x` is flattened first.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    name: Not used. In Paddle it is only a label."
    def cumulative_trapezoid(self, x: Tensor | None = None, dx: NumberLike | None = None, axis: IntLike = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`trapezoid` from the first point to each of the others, so `axis` is shorter by one.\n\nArgs:\n    x: The points at which `y` was sampled: a vector, or a tensor with the shape of `y`.\n    dx: The distance between neighbouring points, if `x` is not given. With neither, it is 1.\n    axis: The axis that counts the samples.\n    name: Not used. In Paddle it is only a label.'
    @property
    def data(self) -> Tensor:
        'The same memory with no history. Assigning points this tensor at other memory.'
    @data.setter
    def data(self, value: Any) -> None: ...
    def data_ptr(self) -> _builtins.int:
        'The address of the first element. The others lie as `strides` says.'
    def deg2rad(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Degrees as radians.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def deg2rad_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`deg2rad`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def dense_dim(self) -> _builtins.int:
        'How many axes follow the sparse ones.'
    def detach(self) -> Tensor:
        'This tensor as a constant: the same memory, with no history.\n\nReturns:\n    A tensor with `stop_gradient=True`. A write to either shows in both.\n\nExample:\n    >>> x = paddle.to_tensor([3.0], stop_gradient=False)\n    >>> (x * x.detach()).backward()\n    >>> x.grad.tolist()\n    [3.0]'
    def detach_(self) -> Tensor:
        "Drop this tensor's history."
    @property
    def device(self) -> _places.Device:
        '`place` under PyTorch\'s name for it, such as "cpu" or "cuda:0".'
    def diag(self, offset: IntLike = 0, padding_value: NumberLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A matrix with the vector `x` on a diagonal, or a copy of a diagonal of the matrix `x`.\n\nArgs:\n    x: A vector or a matrix.\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    padding_value: What a new matrix holds off that diagonal.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    For a vector of length n, a square matrix of size `n + abs(offset)`. For a matrix, a vector.\n\nExample:\n    >>> square = paddle.diag(paddle.to_tensor([1, 2]))\n    >>> square.tolist(), paddle.diag(square).tolist()\n    ([[1, 0], [0, 2]], [1, 2])'
    def diag_embed(self, offset: IntLike = 0, dim1: IntLike = -2, dim2: IntLike = -1, **kwargs: Any) -> Tensor:
        'Square matrices of zeros that hold the last axis of `input` on a diagonal.\n\nArgs:\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    dim1: The axis of the result that counts the rows.\n    dim2: The one that counts the columns.'
    def diagflat(self, offset: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A matrix with all elements of `x` on a diagonal.\n\nArgs:\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    name: Not used. In Paddle it is only a label.'
    def diagonal(self, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view of the diagonals of two axes. Those axes go, and the diagonal is the last one.\n\nArgs:\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    axis1: The axis that counts the rows of each matrix.\n    axis2: The axis that counts the columns.\n    name: Not used. In Paddle it is only a label.'
    def diagonal_scatter(self, y: Tensor = ..., offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy of `x` with `y` in place of its diagonals.\n\nArgs:\n    y: The new values, in the shape that `diagonal` gives.\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    axis1: The axis that counts the rows of each matrix.\n    axis2: The axis that counts the columns.\n    name: Not used. In Paddle it is only a label.'
    def diff(self, n: _builtins.int = 1, axis: IntLike = -1, prepend: Tensor | None = None, append: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Each element minus the one before it; for bools, whether they differ.\n\nArgs:\n    n: How many times over. Each time makes the axis shorter by one.\n    axis: The axis to take differences along.\n    prepend: A tensor that is first joined to the start of `x` along `axis`.\n    append: One that is joined to its end.\n    name: Not used. In Paddle it is only a label.'
    def digamma(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The derivative of `lgamma`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def digamma_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`digamma`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def dim(self) -> _builtins.int:
        'The number of axes.\n\nReturns:\n    A Python int, the same as `ndim`.\n\nExample:\n    >>> x = paddle.zeros([2, 3])\n    >>> x.dim(), x.sum().dim()\n    (2, 0)'
    def dist(self, y: Tensor = ..., p: NumberLike = 2, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The p-norm of all elements of `x - y`.\n\nArgs:\n    p: The order of the norm: 2 is Euclid's, 1 adds up the magnitudes, inf takes the largest and\n        -inf the smallest, and 0 counts those that are not zero. Any other number works too.\n    name: Not used. In Paddle it is only a label."
    def div(self, y: TensorLike = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x / y`.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    rounding_mode: "trunc" rounds the quotient towards zero, and "floor" rounds it down.\n\nReturns:\n    A tensor of the shape that `x` and `y` broadcast to. Integers give float32, unless they are\n    rounded.\n\nExample:\n    >>> x, y = paddle.to_tensor([7, -7]), paddle.to_tensor(2)\n    >>> x.divide(y).tolist(), x.divide(y, rounding_mode="floor").tolist()\n    ([3.5, -3.5], [3, -4])'
    def div_(self, y: TensorLike = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`divide`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    rounding_mode: "trunc" rounds the quotient towards zero, and "floor" rounds it down.'
    def divide(self, y: TensorLike = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x / y`.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    rounding_mode: "trunc" rounds the quotient towards zero, and "floor" rounds it down.\n\nReturns:\n    A tensor of the shape that `x` and `y` broadcast to. Integers give float32, unless they are\n    rounded.\n\nExample:\n    >>> x, y = paddle.to_tensor([7, -7]), paddle.to_tensor(2)\n    >>> x.divide(y).tolist(), x.divide(y, rounding_mode="floor").tolist()\n    ([3.5, -3.5], [3, -4])'
    def divide_(self, y: TensorLike = ..., name: _builtins.str | None = None, *, rounding_mode: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`divide`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    rounding_mode: "trunc" rounds the quotient towards zero, and "floor" rounds it down.'
    def dot(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The dot product of two vectors, or of each pair of rows of two matrices.\n\nArgs:\n    x: A vector `[n]`, or a matrix `[batch, n]`.\n    y: A tensor of the same shape.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A 0-D tensor for vectors, and `[batch]` for matrices.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> x[0].dot(x[1]).item(), x.dot(x).tolist()\n    (11, [5, 25])'
    def double(self) -> Tensor:
        'This tensor as float64.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.double().dtype\n    paddle.float64'
    def dsplit(self, num_or_indices: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        '`tensor_split` along axis 2.\n\nArgs:\n    num_or_indices: A number of parts, of which the first ones are longer by one if it does not\n        divide the size. Or a list of the positions at which to cut.\n    name: Not used. In Paddle it is only a label.'
    def eig(self, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
        'The eigenvalues, and the right eigenvectors as columns; both are complex.\n\nArgs:\n    x: Square matrices, `[..., n, n]`.\n    name: Not used. In Paddle it is only a label.'
    def eigvals(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The eigenvalues, as complex numbers.\n\nArgs:\n    x: Square matrices, `[..., n, n]`.\n    name: Not used. In Paddle it is only a label.'
    def eigvalsh(self, UPLO: _builtins.str = 'L', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The eigenvalues, from the smallest up.\n\nArgs:\n    x: Symmetric or Hermitian matrices, `[..., n, n]`.\n    UPLO: The triangle of `x` that is read: "L" for the lower, "U" for the upper.\n    name: Not used. In Paddle it is only a label.'
    def element_size(self) -> _builtins.int:
        'The bytes of one element.'
    def eq(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x == y`, for each pair.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> y = paddle.to_tensor([1, 3])\n    >>> paddle.equal(x, y).tolist()\n    [True, False]'
    def eq_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def equal(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x == y`, for each pair.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> y = paddle.to_tensor([1, 3])\n    >>> paddle.equal(x, y).tolist()\n    [True, False]'
    def equal_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def equal_all(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether shapes and elements are the same, as a 0-D tensor.'
    def erf(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The error function.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([0.0, 1.0])\n    >>> [round(each, 3) for each in paddle.erf(x).tolist()]\n    [0.0, 0.843]'
    def erf_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`erf`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def erfinv(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse of `erf`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def erfinv_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`erfinv`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def exp(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'e to the power of `x`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([0.0, 1.0])\n    >>> [round(each, 3) for each in paddle.exp(x).tolist()]\n    [1.0, 2.718]'
    def exp_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`exp`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    @overload
    def expand(self, shape: ShapeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` broadcast to `shape`, whose sizes may also be given one by one.\n\nArgs:\n    x: A tensor of any shape.\n    shape: The sizes of the result, matched with those of `x` from the end. Only a size of 1 can\n        grow, and -1 keeps a size as it is.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`. Unlike in PyTorch it is a copy, and no view.\n\nExample:\n    >>> column = paddle.to_tensor([[1], [2]])\n    >>> paddle.expand(column, [-1, 3]).tolist()\n    [[1, 1, 1], [2, 2, 2]]'
    @overload
    def expand(self, *shape: IntLike, **kwargs: Any) -> Tensor: ...
    def expand_as(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` broadcast to the shape of `y`.\n\nArgs:\n    x: A tensor of any shape.\n    y: A tensor of which only the shape is read.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy with the shape of `y` and the dtype of `x`.\n\nExample:\n    >>> row = paddle.to_tensor([1, 2])\n    >>> row.expand_as(paddle.zeros([2, 2])).tolist()\n    [[1, 2], [1, 2]]'
    def expm1(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`exp(x) - 1`, accurate near zero.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def expm1_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`expm1`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def exponential_(self, lam: NumberLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with exponential random numbers of rate `lam`, whose mean is `1 / lam`.'
    def fill_(self, value: TensorLike) -> Tensor:
        'Write the number `value` everywhere, and return this tensor.'
    def fill_diagonal_(self, value: NumberLike = ..., offset: IntLike = 0, wrap: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Write the number `value` on a diagonal of `x`, and return `x`.\n\nArgs:\n    x: A matrix, or with no `offset` a tensor of more axes that all have one size.\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    wrap: Whether the diagonal of a tall matrix starts again further down, after a gap of one\n        row.\n    name: Not used. In Paddle it is only a label.'
    def fill_diagonal_tensor(self, y: Tensor = ..., offset: IntLike = 0, dim1: IntLike = 0, dim2: IntLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy of `x` with `y` in place of its diagonals.\n\nArgs:\n    y: The new values, in the shape that `diagonal` gives.\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    dim1: The axis that counts the rows of each matrix.\n    dim2: The axis that counts the columns.\n    name: Not used. In Paddle it is only a label.'
    def fill_diagonal_tensor_(self, y: Tensor = ..., offset: IntLike = 0, dim1: IntLike = 0, dim2: IntLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`fill_diagonal_tensor`, written over its first argument, which is returned.\n\nArgs:\n    y: The new values, in the shape that `diagonal` gives.\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    dim1: The axis that counts the rows of each matrix.\n    dim2: The axis that counts the columns.\n    name: Not used. In Paddle it is only a label.'
    def flatten(self, start_axis: IntLike = 0, stop_axis: IntLike = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with the axes from `start_axis` to `stop_axis` merged into one.\n\nArgs:\n    x: A tensor of any shape.\n    start_axis: The first of the axes to merge.\n    stop_axis: The last of them, which is included. Negative axes count from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the product of those sizes in their place: a view of `x` if its strides allow\n    one. A 0-D `x` gives shape `[1]`.\n\nExample:\n    >>> images = paddle.zeros([8, 3, 4, 4])\n    >>> paddle.flatten(images, start_axis=1).shape\n    paddle.Size([8, 48])'
    def flatten_(self, start_axis: IntLike = 0, stop_axis: IntLike = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`flatten`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    start_axis: The first of the axes to merge.\n    stop_axis: The last of them, which is included. Negative axes count from the end.\n    name: Not used. In Paddle it is only a label.'
    def flip(self, axis: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` backwards along the given axes.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reverse. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> x.flip(-1).tolist()\n    [[2, 1], [4, 3]]'
    def float(self) -> Tensor:
        'This tensor as float32.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.float().dtype\n    paddle.float32'
    def float16(self) -> Tensor:
        'This tensor as float16.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.float16().dtype\n    paddle.float16'
    def float32(self) -> Tensor:
        'This tensor as float32.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.float32().dtype\n    paddle.float32'
    def float64(self) -> Tensor:
        'This tensor as float64.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.float64().dtype\n    paddle.float64'
    def floor(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` rounded down.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([-1.5, 1.5])\n    >>> [round(each, 3) for each in paddle.floor(x).tolist()]\n    [-2.0, 1.0]'
    def floor_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`floor`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def floor_divide(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x // y`, which rounds down.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def floor_divide_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`floor_divide`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def floor_mod(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x % y`, signed like `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def floor_mod_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`remainder`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def fmax(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The larger of each pair, ignoring NaN.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def fmax_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`fmax`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def fmin(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The smaller of each pair, ignoring NaN.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def fmin_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`fmin`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def frac(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The fractional part, signed like `x`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def frac_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`frac`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def frexp(self, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
        'The mantissa, of magnitude in [0.5, 1), and the exponent of 2; both in the dtype of `x`.'
    def gammainc(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The regularised lower incomplete gamma function of `x`, integrated up to `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def gammainc_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`gammainc`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def gammaincc(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`1 - gammainc(x, y)`, accurate in the tail.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def gammaincc_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`gammaincc`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def gammaln(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(abs(gamma(x)))`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def gammaln_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`lgamma`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def gather(self, index: Tensor | _builtins.int, axis: IntLike | None = None, name: _builtins.str | None = None, out: Tensor | None = None, *, dim: IntLike | None = None, sparse_grad: _builtins.bool = False, **kwargs: Any) -> Tensor:
        "The slices of `x` along `axis` at `index`.\n\nWith `dim`, or with the axis before the index as in PyTorch, it picks single elements: it is\nthen `take_along_axis` without broadcasting.\n\nArgs:\n    x: The tensor to read from.\n    index: Integers, as a vector, a column or a 0-D tensor.\n    axis: The axis that the indices count along. None means 0.\n    name: Not used. In Paddle it is only a label.\n    out: A tensor that receives the result, and is returned.\n    dim: The axis of PyTorch's form, in which `index` has as many axes as `x`.\n    sparse_grad: True is not supported, and raises.\n\nReturns:\n    A copy with the shape of `x`, except that `axis` has the length of `index`. A 0-D index\n    drops the axis. PyTorch's form gives the shape of `index`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4], [5, 6]])\n    >>> paddle.gather(x, paddle.to_tensor([2, 0])).tolist()\n    [[5, 6], [1, 2]]"
    def gather_nd(self, index: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The elements or slices of `x` at the coordinates along the last axis of `index`.\n\nArgs:\n    x: The tensor to read from.\n    index: Integers, `[..., k]`. Each k of them name a place in the first k axes of `x`.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy of shape `index.shape[:-1] + x.shape[k:]`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> paddle.gather_nd(x, paddle.to_tensor([[0, 1], [1, 0]])).tolist()\n    [2, 3]'
    def gcd(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The greatest common divisor.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def gcd_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`gcd`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def ge(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x >= y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def ge_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`greater_equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def geometric_(self, probs: NumberLike, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with the random number of trials up to and including the first success.\n\nArgs:\n    probs: The probability of a success, in `(0, 1]`: a number, or a tensor that broadcasts to\n        `x`.\n    name: Not used. In Paddle it is only a label.'
    def get_device(self) -> _builtins.int:
        'The number of the GPU that holds this tensor, or -1.'
    def get_map_tensor(self) -> _builtins.dict[_builtins.str, _builtins.int]:
        'The table that `set_vocab` attached.'
    def get_strides(self) -> _builtins.list[_builtins.int]:
        '`strides`, as a method.'
    def get_tensor(self) -> DenseTensor:
        "A handle on this tensor's data, for reading and setting it.\n\nReturns:\n    A `DenseTensor`, which `np.array` reads. Its `set(array, place)` replaces the data of\n    this tensor, with any shape and dtype.\n\nExample:\n    >>> x = paddle.zeros([2])\n    >>> x.get_tensor().set(paddle.arange(3).numpy(), paddle.CPUPlace())\n    >>> x.tolist()\n    [0, 1, 2]"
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
    def greater(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x > y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def greater_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`greater_than`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def greater_equal(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x >= y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def greater_equal_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`greater_equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def greater_than(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x > y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def greater_than_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`greater_than`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def gt(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x > y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def gt_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`greater_than`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def half(self) -> Tensor:
        'This tensor as float16.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.half().dtype\n    paddle.float16'
    def heaviside(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '0 where `x` is negative, 1 where positive, else `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def heaviside_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`heaviside`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def histogram(self, bins: IntLike = 100, min: NumberLike = 0.0, max: NumberLike = 0.0, weight: Tensor | None = None, density: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'How many elements fall into each bin, as int64. Weights or a density give float32.\n\nA bin includes its left edge, and the last one its right edge too. Elements outside all bins are\nleft out.\n\nArgs:\n    bins: The number of bins, which have one width.\n    min: An outer edge. If both are 0, the extremes of `input` serve.\n    max: An outer edge. If both are 0, the extremes of `input` serve.\n    weight: What each element adds to its count in place of 1, in the shape of `input`.\n    density: Whether the counts are scaled so that their integral over all bins is 1.\n    name: Not used. In Paddle it is only a label.'
    def histogram_bin_edges(self, bins: IntLike = 100, min: NumberLike = 0.0, max: NumberLike = 0.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The `bins + 1` edges of even bins from `min` to `max`, as float32.\n\nArgs:\n    bins: The number of bins, which have one width.\n    min: An outer edge. If both are 0, the extremes of `input` serve.\n    max: An outer edge. If both are 0, the extremes of `input` serve.\n    name: Not used. In Paddle it is only a label.'
    def histogramdd(self, bins: IntLike | Sequence[IntLike] = 10, ranges: Sequence[NumberLike] | None = None, density: _builtins.bool = False, weights: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, _builtins.list[Tensor]]:
        'The histogram of points in d dimensions, with d axes, and a list of the edges in each.\n\nArgs:\n    x: The points, `[..., d]`.\n    bins: The number of bins in all dimensions, or for each a number or a vector of its edges.\n    ranges: The outer edges, as one flat list: min and max of the first dimension, then of the\n        second, and so on. None means the extremes of the points.\n    density: Whether the counts are scaled so that their integral over all bins is 1.\n    weights: What each point adds to its count in place of 1, in the shape `x.shape[:-1]`.\n    name: Not used. In Paddle it is only a label.'
    def householder_product(self, tau: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The first n columns of the product of Householder reflections, in the shape of `x`.\n\nArgs:\n    x: Matrices `[..., m, n]`, with `m >= n`. Below the diagonal, each column holds the vector\n        of a reflection, whose element on the diagonal counts as 1.\n    tau: The weight of each reflection, `[..., k]`, where k is at most the lesser of m and n.\n    name: Not used. In Paddle it is only a label.'
    def hsplit(self, num_or_indices: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        '`tensor_split` along axis 1, or along a vector.\n\nArgs:\n    num_or_indices: A number of parts, of which the first ones are longer by one if it does not\n        divide the size. Or a list of the positions at which to cut.\n    name: Not used. In Paddle it is only a label.'
    def hypot(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sqrt(x ** 2 + y ** 2)` without overflow.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def hypot_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`hypot`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def i0(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The modified Bessel function of the first kind, of order 0.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def i0_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`i0`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def i0e(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`i0(x) * exp(-abs(x))`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def i0e_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`i0e`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def i1(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The modified Bessel function of the first kind, of order 1.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def i1_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`i1`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def i1e(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`i1(x) * exp(-abs(x))`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def i1e_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`i1e`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def imag(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The imaginary part; zeros for a real `x`.'
    def increment(self, value: NumberLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Add `value` to the one element of `x`, in place.'
    def index_add(self, index: Tensor | _builtins.int, axis: IntLike = ..., value: Tensor = ..., alpha: NumberLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy of `x` with `alpha * value` added to its slices along `axis` at `index`.\n\nArgs:\n    index: A vector of integers. One that repeats adds each time.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    value: A tensor with the shape of `x`, except that `axis` has the length of `index`.\n    alpha: A factor for `value`.\n    name: Not used. In Paddle it is only a label.'
    def index_add_(self, index: Tensor | _builtins.int, axis: IntLike = ..., value: Tensor = ..., alpha: NumberLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`index_add`, written over its first argument, which is returned.\n\nArgs:\n    index: A vector of integers. One that repeats adds each time.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    value: A tensor with the shape of `x`, except that `axis` has the length of `index`.\n    alpha: A factor for `value`.\n    name: Not used. In Paddle it is only a label.'
    def index_fill(self, index: Tensor | _builtins.int, axis: IntLike = ..., value: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy of `x` with `value` all over its slices along `axis` at `index`.\n\nArgs:\n    index: A vector of integers.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    value: A number, or a tensor of one element.\n    name: Not used. In Paddle it is only a label.'
    def index_fill_(self, index: Tensor | _builtins.int, axis: IntLike = ..., value: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`index_fill`, written over its first argument, which is returned.\n\nArgs:\n    index: A vector of integers.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    value: A number, or a tensor of one element.\n    name: Not used. In Paddle it is only a label.'
    def index_put(self, indices: Sequence[Tensor], value: TensorLike = ..., accumulate: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy of `x` as it is after `x[indices] = value`.\n\nArgs:\n    indices: Tensors of integers or masks for the leading axes, which broadcast together.\n    value: The new values, which broadcast to `x[indices]`.\n    accumulate: Whether they are added to the old ones, each time that a place is named.\n    name: Not used. In Paddle it is only a label.'
    def index_put_(self, indices: Sequence[Tensor], value: TensorLike = ..., accumulate: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`index_put`, written over its first argument, which is returned.\n\nArgs:\n    indices: Tensors of integers or masks for the leading axes, which broadcast together.\n    value: The new values, which broadcast to `x[indices]`.\n    accumulate: Whether they are added to the old ones, each time that a place is named.\n    name: Not used. In Paddle it is only a label.'
    def index_sample(self, index: Tensor, **kwargs: Any) -> Tensor:
        'From each row of the matrix `x`, the elements that the same row of `index` names.\n\nArgs:\n    x: The tensor to read from.\n    index: A matrix of integers with as many rows as `x`. The result has its shape.'
    def index_select(self, index: Tensor | _builtins.int, axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The slices of `x` along `axis` at `index`. PyTorch's order, `(x, axis, index)`, works too.\n\nArgs:\n    x: The tensor to read from.\n    index: A vector of integers, which may repeat.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy with the shape of `x`, except that `axis` has the length of `index`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> paddle.index_select(x, paddle.to_tensor([2, 0]), axis=1).tolist()\n    [[3, 1], [6, 4]]"
    def indices(self, *args: Any, **kwargs: Any) -> Any:
        'A row of coordinates for each sparse axis.'
    def inner(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The dot product of each vector along the last axis of `x` with each of `y`.'
    @property
    def inplace_version(self) -> _builtins.int:
        'How often this memory has been written to.'
    def int(self) -> Tensor:
        'This tensor as int32.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.int().dtype\n    paddle.int32'
    def int16(self) -> Tensor:
        'This tensor as int16.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.int16().dtype\n    paddle.int16'
    def int32(self) -> Tensor:
        'This tensor as int32.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.int32().dtype\n    paddle.int32'
    def int64(self) -> Tensor:
        'This tensor as int64.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.int64().dtype\n    paddle.int64'
    def int8(self) -> Tensor:
        'This tensor as int8.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.int8().dtype\n    paddle.int8'
    def inverse(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The inverse of each matrix. A singular one raises.'
    def is_coalesced(self, *args: Any, **kwargs: Any) -> Any:
        'Whether it is known to be coalesced.'
    def is_complex(self, **kwargs: Any) -> _builtins.bool:
        'Whether the dtype of `x` is complex.'
    def is_contiguous(self) -> _builtins.bool:
        'Whether the elements lie in row order, with no gaps.'
    @property
    def is_cuda(self) -> _builtins.bool:
        'Whether this tensor lies on a GPU.'
    def is_dense(self) -> _builtins.bool:
        'Whether all elements are stored.'
    def is_dist(self) -> _builtins.bool:
        'False: every tensor is whole in its process.'
    def is_empty(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` has no elements, as a 0-D tensor.'
    def is_floating_point(self, **kwargs: Any) -> _builtins.bool:
        'Whether the dtype of `x` is a real floating one.\n\nArgs:\n    x: Any tensor.\n\nReturns:\n    A Python bool.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> paddle.is_floating_point(x), paddle.is_floating_point(x / 2)\n    (False, True)'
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
        'Whether `x` is a tensor, eager or in a graph.\n\nArgs:\n    x: Anything.\n\nReturns:\n    A Python bool. Parameters are tensors, and NumPy arrays are not.\n\nExample:\n    >>> x = paddle.ones([2])\n    >>> paddle.is_tensor(x), paddle.is_tensor(x.numpy())\n    (True, False)'
    def isclose(self, y: Tensor = ..., rtol: NumberLike = 1e-05, atol: NumberLike = 1e-08, equal_nan: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `abs(x - y) <= atol + rtol * abs(y)`. An infinity is close only to itself.\n\nArgs:\n    rtol: The gap that is allowed, as a fraction of `abs(y)`.\n    atol: The gap that is allowed on top of that.\n    equal_nan: Whether NaN counts as close to NaN.\n    name: Not used. In Paddle it is only a label.'
    def isfinite(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` is neither infinite nor NaN.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def isfinite_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`isfinite`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def isin(self, test_x: Tensor = ..., assume_unique: _builtins.bool = False, invert: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether each element of `x` occurs in `test_x`, as bools in the shape of `x`.\n\nArgs:\n    x: A tensor of any shape.\n    test_x: The values to look among, in any shape.\n    assume_unique: A hint for speed, which has no effect.\n    invert: Whether to give the opposite answer.\n    name: Not used. In Paddle it is only a label.'
    def isinf(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` is infinite.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def isinf_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`isinf`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def isnan(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` is NaN.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def isnan_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`isnan`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def isneginf(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` is -inf.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def isneginf_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`isneginf`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def isposinf(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` is +inf.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def isposinf_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`isposinf`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def isreal(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether the imaginary part is zero.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def isreal_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`isreal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def istft(self, *args: Any, **kwargs: Any) -> Any:
        '`paddle.signal.istft`, as a method.'
    def item(self, *index: SupportsIndex) -> Any:
        'One element as a Python number.\n\nArgs:\n    index: Nothing, if the tensor has just one element. Else a position in the flattened\n        tensor, or one for each axis.\n\nReturns:\n    A bool, an int, a float or a complex number, according to the dtype.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> x.sum().item(), x.item(1, 0)\n    (10, 3)'
    @property
    def itemsize(self) -> _builtins.int:
        'The bytes of one element.'
    def kron(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The Kronecker product: a block `x[i] * y` in place of each element of `x`.'
    def kthvalue(self, k: IntLike, axis: IntLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Picked:
        'The element of rank `k` along `axis`, and its index.\n\nArgs:\n    x: A tensor of any shape.\n    k: The rank, where 1 is the smallest.\n    axis: The axis to search along. None means the last.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    @property
    def layout(self) -> _builtins.str:
        'Always "NCHW": shapes are the ones that a program sees, however the memory is ordered.'
    def lcm(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The least common multiple.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def lcm_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`lcm`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def ldexp(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x * 2 ** y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def ldexp_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`ldexp`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def le(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x <= y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def le_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`less_equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def lerp(self, y: Tensor = ..., weight: NumberLike | _np.ndarray = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x + weight * (y - x)`, exact at both ends.\n\nArgs:\n    y: A tensor or a number. The two operands broadcast together.\n    weight: How far to go from `x` towards `y`: a number, or a tensor that broadcasts.\n    name: Not used. In Paddle it is only a label.'
    def lerp_(self, y: Tensor = ..., weight: NumberLike | _np.ndarray = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`lerp`, written over its first argument, which is returned.\n\nArgs:\n    y: A tensor or a number. The two operands broadcast together.\n    weight: How far to go from `x` towards `y`: a number, or a tensor that broadcasts.\n    name: Not used. In Paddle it is only a label.'
    def less(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x < y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def less_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`less_than`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def less_equal(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x <= y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def less_equal_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`less_equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def less_than(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x < y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def less_than_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`less_than`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def lgamma(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(abs(gamma(x)))`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def lgamma_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`lgamma`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def log(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The natural logarithm.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([1.0, 10.0])\n    >>> [round(each, 3) for each in paddle.log(x).tolist()]\n    [0.0, 2.303]'
    def log10(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The logarithm to base 10.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def log10_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log10`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def log1p(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(1 + x)`, accurate near zero.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def log1p_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log1p`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def log2(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The logarithm to base 2.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def log2_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log2`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def log_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def log_normal_(self, mean: TensorLike = 1.0, std: TensorLike = 2.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with random numbers whose logarithm is normal.\n\nArgs:\n    mean: The mean of the normal distribution.\n    std: Its standard deviation.\n    name: Not used. In Paddle it is only a label.'
    def logaddexp(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(exp(x) + exp(y))` without overflow.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def logaddexp_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`logaddexp`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def logcumsumexp(self, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "`log(cumsum(exp(x)))` without overflow.\n\nArgs:\n    axis: The axis to run along. With None, where that is allowed, `x` is flattened first.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    name: Not used. In Paddle it is only a label."
    def logical_and(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether both are true.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([True, False])\n    >>> y = paddle.to_tensor([True, True])\n    >>> paddle.logical_and(x, y).tolist()\n    [True, False]'
    def logical_and_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`logical_and`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def logical_not(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x` is false or zero.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def logical_not_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`logical_not`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def logical_or(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether either is true.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def logical_or_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`logical_or`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def logical_xor(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether just one is true.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def logical_xor_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`logical_xor`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def logit(self, eps: _builtins.float | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(x / (1 - x))`, the inverse of `sigmoid`.\n\nArgs:\n    eps: If given, `x` is first limited to `[eps, 1 - eps]`, which keeps the result finite.\n    name: Not used. In Paddle it is only a label.'
    def logit_(self, eps: _builtins.float | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`logit`, written over its first argument, which is returned.\n\nArgs:\n    eps: If given, `x` is first limited to `[eps, 1 - eps]`, which keeps the result finite.\n    name: Not used. In Paddle it is only a label.'
    def logsumexp(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`log(sum(exp(x)))` without overflow; -inf over nothing.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def long(self) -> Tensor:
        'This tensor as int64.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.long().dtype\n    paddle.int64'
    def lstsq(self, y: Tensor = ..., rcond: NumberLike | None = None, driver: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor, Tensor, Tensor]:
        'The shortest `out` that brings `x @ out` closest to `y`, in the sense of least squares.\n\nIt returns that solution, the sum of squared residuals for each column of `y`, and the rank and\nthe singular values of `x`. Residuals need a tall `x` of full rank. A result that is missing is\nempty.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    y: Matrices, `[..., m, k]`.\n    rcond: Singular values up to this fraction of the largest count as zero. None means the\n        dtype\'s epsilon times the longer side.\n    driver: It only selects the results. "gelsd" and "gelss" give all. "gels" gives no rank,\n        "gelsy" or None no residuals, and neither gives singular values.\n    name: Not used. In Paddle it is only a label.'
    def lt(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x < y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def lt_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`less_than`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def lu(self, pivot: _builtins.bool = True, get_infos: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
        "The LU factors, packed into one matrix, and the pivots. `lu_unpack` spells them out.\n\nPivot i is the row that was swapped with row i, where rows count from 1.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    pivot: Whether rows are swapped at all, which keeps the errors small.\n    get_infos: Whether a third result says where U's diagonal has its first zero, counted from\n        1. It is 0 if there is none.\n    name: Not used. In Paddle it is only a label."
    def lu_unpack(self, y: Tensor = ..., unpack_ludata: _builtins.bool = True, unpack_pivots: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
        'The matrices P, L and U for the two results of `lu`, with `P @ L @ U` the matrix that it got.\n\nArgs:\n    x: The packed factors.\n    y: The pivots.\n    unpack_ludata: Whether L and U are wanted. Else they come empty.\n    unpack_pivots: Whether P is wanted. Else it comes empty.\n    name: Not used. In Paddle it is only a label.'
    @property
    def mT(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view with the last two axes swapped.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
    def masked_fill(self, mask: Tensor, value: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy of `x` with `value` wherever `mask` is true.\n\nArgs:\n    mask: A bool tensor, which broadcasts with `x`.\n    value: A number, or a tensor that broadcasts with `x`.\n    name: Not used. In Paddle it is only a label.'
    def masked_fill_(self, mask: Tensor, value: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`masked_fill`, written over its first argument, which is returned.\n\nArgs:\n    mask: A bool tensor, which broadcasts with `x`.\n    value: A number, or a tensor that broadcasts with `x`.\n    name: Not used. In Paddle it is only a label.'
    def masked_scatter(self, mask: Tensor, value: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy of `x` with the elements of `value`, one after another, wherever `mask` is true.\n\nArgs:\n    mask: A bool tensor, which broadcasts with `x`.\n    value: A tensor of any shape, with an element for each such place. Spare ones are not used.\n    name: Not used. In Paddle it is only a label.'
    def masked_scatter_(self, mask: Tensor, value: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`masked_scatter`, written over its first argument, which is returned.\n\nArgs:\n    mask: A bool tensor, which broadcasts with `x`.\n    value: A tensor of any shape, with an element for each such place. Spare ones are not used.\n    name: Not used. In Paddle it is only a label.'
    def masked_select(self, mask: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The elements of `x` where `mask` is true.\n\nArgs:\n    x: The tensor to read from.\n    mask: A bool tensor. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A vector, in row order, whose length depends on the values of `mask`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, -2], [-3, 4]])\n    >>> paddle.masked_select(x, x > 0).tolist()\n    [1, 4]'
    def matmul(self, y: Tensor = ..., transpose_x: _builtins.bool = False, transpose_y: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The matrix product, `x @ y`.\n\nArgs:\n    x: Matrices `[..., m, k]`, or a vector `[k]`.\n    y: Matrices `[..., k, n]`, or a vector `[k]`.\n    transpose_x: Whether the last two axes of that operand are swapped first. A\n        vector stays as it is.\n    transpose_y: Whether the last two axes of that operand are swapped first. A\n        vector stays as it is.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor `[..., m, n]`, whose batch axes are those of `x` and `y`, broadcast together. Where\n    an operand is a vector, its m or n is missing.\n\nExample:\n    >>> x = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]])\n    >>> paddle.matmul(x, x, transpose_y=True).tolist()\n    [[5.0, 11.0], [11.0, 25.0]]'
    def matrix_power(self, n: IntLike, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Each matrix to the integer power `n`, which may be negative.'
    def matrix_transpose(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view with the last two axes swapped.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
    def max(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The largest element over `axis`, or over all. Ties share the gradient.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    The values alone, with the shape of `x` less the reduced axes. `argmax` gives the indices.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 5], [4, 2]])\n    >>> x.max().item(), paddle.max(x, axis=1).tolist()\n    (5, [5, 4])'
    def maximum(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The larger of each pair; a tie shares the gradient.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 5])\n    >>> y = paddle.to_tensor([3, 2])\n    >>> paddle.maximum(x, y).tolist()\n    [3, 5]'
    def maximum_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`maximum`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def mean(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, *, dtype: DTypeLike | None = None, **kwargs: Any) -> Tensor:
        "The mean over `axis`, or over all; NaN over nothing. That of integers is truncated.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n    dtype: The type that `x` is converted to first, which is also the result's.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes. A mean over all is 0-D.\n\nExample:\n    >>> x = paddle.to_tensor([[1.0, 2.0], [3.0, 6.0]])\n    >>> x.mean().item(), paddle.mean(x, axis=1, keepdim=True).tolist()\n    (3.0, [[1.5], [4.5]])"
    def median(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, mode: _builtins.str = 'avg', name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'The median over `axis`, or over all. It is NaN if any element is.\n\nWith `mode="min"` and an axis, it returns the pair of values and indices. A call with PyTorch\'s\nkeywords, such as `dim`, has that mode by default.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    mode: What an even count gives: "avg" the mean of the middle two, and "min" the lower one.\n    name: Not used. In Paddle it is only a label.'
    def min(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The smallest element over `axis`, or over all. Ties share the gradient.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    The values alone, with the shape of `x` less the reduced axes. `argmin` gives the indices.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 5], [4, 2]])\n    >>> x.min().item(), paddle.min(x, axis=1).tolist()\n    (1, [1, 2])'
    def minimum(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The smaller of each pair; a tie shares the gradient.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 5])\n    >>> y = paddle.to_tensor([3, 2])\n    >>> paddle.minimum(x, y).tolist()\n    [1, 2]'
    def minimum_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`minimum`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def mm(self, mat2: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The matrix product. Like `matmul`, it also takes batches and vectors.\n\nArgs:\n    input: A matrix `[m, k]`.\n    mat2: A matrix `[k, n]`.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A matrix `[m, n]`.\n\nExample:\n    >>> row = paddle.to_tensor([[1.0, 2.0]])\n    >>> paddle.mm(row.T, row).tolist()\n    [[1.0, 2.0], [2.0, 4.0]]'
    def mod(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x % y`, signed like `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def mod_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`remainder`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def mode(self, axis: IntLike = -1, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Picked:
        'The smallest of the most frequent elements along `axis`, and its last index.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis to work along. A negative one counts from the end.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def moveaxis(self, source: IntsLike, destination: IntsLike, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view with the axes `source` at the places `destination`, and the others in order.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
    def msort(self, **kwargs: Any) -> Tensor:
        '`input` sorted along its first axis.'
    def mul(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x * y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> y = paddle.to_tensor([[1], [10]])\n    >>> paddle.multiply(x, y).tolist()\n    [[1, 2], [10, 20]]'
    def mul_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`multiply`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def multi_dot(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The product of matrices in the cheapest order. The first and the last may be vectors.'
    def multigammaln(self, p: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The logarithm of the multivariate gamma function.\n\nArgs:\n    p: The number of dimensions, from 1 up. `x` must be above `(p - 1) / 2`.\n    name: Not used. In Paddle it is only a label.'
    def multigammaln_(self, p: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`multigammaln`, written over its first argument, which is returned.\n\nArgs:\n    p: The number of dimensions, from 1 up. `x` must be above `(p - 1) / 2`.\n    name: Not used. In Paddle it is only a label.'
    def multinomial(self, num_samples: IntLike = 1, replacement: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Random indices, as int64: `[num_samples]` for a vector, and a row for each row of a matrix.\n\nArgs:\n    x: The weight of each index, from zero up. They need not add up to 1.\n    num_samples: How many to draw from each row.\n    replacement: Whether an index may be drawn more than once.\n    name: Not used. In Paddle it is only a label.'
    def multiplex(self, index: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A tensor whose row i is row i of `inputs[index[i]]`.\n\nArgs:\n    inputs: Tensors of one shape.\n    index: For each row, the number of the tensor to take it from: a vector or a column.\n    name: Not used. In Paddle it is only a label.'
    def multiply(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x * y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> y = paddle.to_tensor([[1], [10]])\n    >>> paddle.multiply(x, y).tolist()\n    [[1, 2], [10, 20]]'
    def multiply_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`multiply`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def mv(self, vec: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The product of the matrix `x`, `[m, n]`, and the vector `vec`, `[n]`.'
    def nan_to_num(self, nan: NumberLike = 0.0, posinf: NumberLike | None = None, neginf: NumberLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with numbers in place of NaN and the infinities.\n\nArgs:\n    nan: What replaces NaN.\n    posinf: What replaces +inf. None means the largest finite number of the dtype.\n    neginf: What replaces -inf. None means the most negative one.\n    name: Not used. In Paddle it is only a label.'
    def nan_to_num_(self, nan: NumberLike = 0.0, posinf: NumberLike | None = None, neginf: NumberLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`nan_to_num`, written over its first argument, which is returned.\n\nArgs:\n    nan: What replaces NaN.\n    posinf: What replaces +inf. None means the largest finite number of the dtype.\n    neginf: What replaces -inf. None means the most negative one.\n    name: Not used. In Paddle it is only a label.'
    def nanmean(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The mean of the elements that are not NaN.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def nanmedian(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, mode: _builtins.str = 'avg', name: _builtins.str | None = None, **kwargs: Any) -> Any:
        '`median` of the elements that are not NaN. That of integers is truncated.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    mode: What an even count gives: "avg" the mean of the middle two, and "min" the lower one.\n    name: Not used. In Paddle it is only a label.'
    def nanquantile(self, q: NumberLike | Sequence[_builtins.float] | _np.ndarray, axis: IntsLike | None = None, keepdim: _builtins.bool = False, interpolation: _builtins.str = 'linear', **kwargs: Any) -> Tensor:
        '`quantile` of the elements that are not NaN.\n\nArgs:\n    x: A tensor of any shape.\n    q: A fraction from 0 to 1, or several, which make a new first axis. 0.5 is the median.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    interpolation: What a quantile between two elements gives: "linear", "lower", "higher",\n        "midpoint" or "nearest".'
    def nansum(self, axis: IntsLike | None = None, dtype: DTypeLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The sum of the elements that are not NaN.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label."
    def narrow(self, dim: IntLike, start: IntLike, length: IntLike, **kwargs: Any) -> Tensor:
        'A view of `length` slices along `dim`, from `start`.'
    def ndimension(self) -> _builtins.int:
        'The number of axes.\n\nReturns:\n    A Python int, the same as `ndim`.\n\nExample:\n    >>> x = paddle.zeros([2, 3])\n    >>> x.dim(), x.sum().dim()\n    (2, 0)'
    def ne(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x != y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def ne_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`not_equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def neg(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`-x`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def neg_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`neg`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def negative(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`-x`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def negative_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`neg`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    @overload
    def new_empty(self, size: ShapeLike, *, dtype: DTypeLike | None = None, **kwargs: Any) -> Tensor:
        'Zeros in the shape `size`, on the device of `x`.\n\nArgs:\n    x: The tensor whose device and dtype are taken.\n    size: The size of each axis, as ints or tensors, or as one tensor of integers.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.'
    @overload
    def new_empty(self, *size: IntLike, **kwargs: Any) -> Tensor: ...
    def new_full(self, size: ShapeLike, fill_value: TensorLike | _builtins.str, *, dtype: DTypeLike | None = None, **kwargs: Any) -> Tensor:
        '`fill_value` in the shape `size`, on the device of `x`.\n\nArgs:\n    x: The tensor whose device and dtype are taken.\n    size: The size of each axis, as ints or tensors, or as one tensor of integers.\n    fill_value: A number, a tensor of one element, or a number\'s text, such as "inf".\n    dtype: The element type. None means the default float type, or that of `x` if there is one.'
    @overload
    def new_ones(self, size: ShapeLike, *, dtype: DTypeLike | None = None, **kwargs: Any) -> Tensor:
        'Ones in the shape `size`, on the device of `x`.\n\nArgs:\n    x: The tensor whose device and dtype are taken.\n    size: The size of each axis, as ints or tensors, or as one tensor of integers.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.'
    @overload
    def new_ones(self, *size: IntLike, **kwargs: Any) -> Tensor: ...
    @overload
    def new_zeros(self, size: ShapeLike, *, dtype: DTypeLike | None = None, **kwargs: Any) -> Tensor:
        'Zeros in the shape `size`, on the device of `x`.\n\nArgs:\n    x: The tensor whose device and dtype are taken.\n    size: The size of each axis, as ints or tensors, or as one tensor of integers.\n    dtype: The element type. None means the default float type, or that of `x` if there is one.'
    @overload
    def new_zeros(self, *size: IntLike, **kwargs: Any) -> Tensor: ...
    def nextafter(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The float next to `x` towards `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def nextafter_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`nextafter`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def nnz(self, *args: Any, **kwargs: Any) -> Any:
        'How many elements are stored.'
    def nonzero(self, as_tuple: _builtins.bool = False, **kwargs: Any) -> Any:
        'The indices of the elements that are not zero, in row order.\n\nArgs:\n    x: A tensor of any shape.\n    as_tuple: Whether to give a vector of indices for each axis, so that `x[result]` reads those\n        elements.\n\nReturns:\n    An int64 matrix `[count, x.ndim]`, or a tuple of `x.ndim` vectors `[count]`.\n\nExample:\n    >>> x = paddle.to_tensor([[0, 5], [7, 0]])\n    >>> paddle.nonzero(x).tolist()\n    [[0, 1], [1, 0]]'
    def norm(self, p: NumberLike | _builtins.str | None = None, axis: IntsLike | None = None, keepdim: _builtins.bool = False, out: Tensor | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`matrix_norm` for two axes; `vector_norm` for any other number, or for all elements.\n\nArgs:\n    x: A tensor of any shape.\n    p: The order, as those two functions take it. None and "fro" mean the root of the sum of\n        squares. "nuc" with no `axis` takes the last two axes.\n    axis: The axis or axes to reduce. None means all elements as one vector, also for a matrix.\n    keepdim: Whether each reduced axis stays, with size 1.\n    out: A tensor that receives the result, and is returned.\n    dtype: The type that `x` is converted to first.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes.\n\nExample:\n    >>> x = paddle.to_tensor([[3.0, 4.0], [0.0, 12.0]])\n    >>> x.norm().item(), x.norm(p=1, axis=1).tolist()\n    (13.0, [7.0, 12.0])'
    def normal_(self, mean: TensorLike = 0.0, std: TensorLike = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with normal random numbers.\n\nArgs:\n    mean: The mean of the normal distribution.\n    std: Its standard deviation.\n    name: Not used. In Paddle it is only a label.'
    def not_equal(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether `x != y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def not_equal_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`not_equal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    @property
    def num_shard(self) -> None:
        'None: no tensor is cut into shards.'
    def numel(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The number of elements. `x.size` gives it as a Python int.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A 0-D int64 tensor.\n\nExample:\n    >>> x = paddle.zeros([2, 3])\n    >>> x.numel().item()\n    6'
    def numpy(self, set_to_1d: _builtins.bool = False) -> _np.ndarray:
        'A copy as a NumPy array. The tensor may lie on any device, and may need a gradient.\n\nArgs:\n    set_to_1d: No effect, as in Paddle 3: a 0-D tensor gives a 0-D array.\n\nReturns:\n    A row-major array of the same shape and dtype. bfloat16 comes as its bits, in uint16.\n\nExample:\n    >>> x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)\n    >>> x.numpy()\n    array([1., 2.], dtype=float32)'
    @property
    def offset(self) -> _builtins.int:
        'How many bytes into its memory this tensor starts.'
    def ormqr(self, tau: Tensor, y: Tensor = ..., left: _builtins.bool = True, transpose: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`Q @ y` or `y @ Q`, for the Q that `householder_product` gives, or its adjoint.\n\nWhere only the whole square Q fits `y`, that is taken.\n\nArgs:\n    x: The vectors of the reflections, as `householder_product` takes them.\n    tau: The weight of each reflection, `[..., k]`, where k is at most the lesser of m and n.\n    y: The matrices to multiply.\n    left: Whether Q stands on the left.\n    transpose: Whether the conjugate transpose of Q takes its place.\n    name: Not used. In Paddle it is only a label.'
    def outer(self, y: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The matrix of each element of `x` times each of `y`.'
    def pca_lowrank(self, q: IntLike | None = None, center: _builtins.bool = True, niter: IntLike = 2, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor, Tensor]:
        'U, S and V as `svd_lowrank` gives them. The columns of V are the principal directions.\n\nArgs:\n    x: A row for each sample, `[..., m, n]`.\n    q: How many singular values to estimate. None means 6, or the lesser of m and n if that is less.\n    center: Whether the mean of the rows is subtracted first.\n    niter: The rounds of power iteration. More are slower, and more accurate.\n    name: Not used. In Paddle it is only a label.'
    @overload
    def permute(self, dims: IntsLike, **kwargs: Any) -> Tensor:
        'A view whose axis i is axis `dims[i]` of `input`.\n\nArgs:\n    input: A tensor of any shape.'
    @overload
    def permute(self, *dims: IntLike, **kwargs: Any) -> Tensor: ...
    def pin_memory(self, blocking: _builtins.bool = True) -> Tensor:
        'This tensor in page-locked host memory. `blocking` has no effect.'
    def pinv(self, rcond: NumberLike = 1e-15, hermitian: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The pseudo-inverse `[..., n, m]` of matrices `[..., m, n]`.\n\nArgs:\n    rcond: Singular values up to this fraction of the largest count as zero.\n    hermitian: Whether `x` is known to be symmetric or Hermitian, so that its eigenvalues serve in\n        place of singular values.\n    name: Not used. In Paddle it is only a label.'
    def polar(self, angle: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The complex numbers of magnitude `abs` at `angle` radians: `abs * exp(1j * angle)`.'
    def polygamma(self, n: IntLike, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A derivative of `digamma`.\n\nArgs:\n    n: Its order, where 0 is `digamma` itself.\n    name: Not used. In Paddle it is only a label.'
    def polygamma_(self, n: IntLike, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`polygamma`, written over its first argument, which is returned.\n\nArgs:\n    n: Its order, where 0 is `digamma` itself.\n    name: Not used. In Paddle it is only a label.'
    def pow(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x ** y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.\n\nExample:\n    >>> x = paddle.to_tensor([2, 3])\n    >>> y = paddle.to_tensor(2)\n    >>> paddle.pow(x, y).tolist()\n    [4, 9]'
    def pow_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`pow`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def prod(self, axis: IntsLike | None = None, keepdim: _builtins.bool = False, dtype: DTypeLike | None = None, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The product over `axis`, or over all.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    out: A tensor that receives the result, and is returned.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes. A product over all is 0-D.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> x.prod().item(), x.prod(axis=0).tolist()\n    (24, [3, 8])"
    def put_along_axis(self, indices: Tensor, values: TensorLike = ..., axis: IntLike = ..., reduce: _builtins.str = 'assign', include_self: _builtins.bool = True, broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
        'A copy of `arr` with `values` at the places that `indices` names along `axis`.\n\nFor matrices and axis 1, `out[i, indices[i, j]] = values[i, j]`.\n\nArgs:\n    arr: The tensor whose elements are replaced.\n    indices: Integers with as many axes as `arr`.\n    values: A number, or a tensor that broadcasts to `indices`.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    reduce: "assign" replaces. "add", "mul" or "multiply", "mean", "amax" and "amin" combine all\n        the values that are bound for one place.\n    include_self: Whether the old value of a place is among those that are combined there.\n    broadcast: Whether `indices` broadcasts with `arr` along the other axes. Else it may have\n        any size there up to that of `arr`, and spare values are not used.'
    def put_along_axis_(self, indices: Tensor, values: TensorLike = ..., axis: IntLike = ..., reduce: _builtins.str = 'assign', include_self: _builtins.bool = True, broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
        '`put_along_axis`, written over its first argument, which is returned.\n\nArgs:\n    arr: The tensor whose elements are replaced.\n    indices: Integers with as many axes as `arr`.\n    values: A number, or a tensor that broadcasts to `indices`.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    reduce: "assign" replaces. "add", "mul" or "multiply", "mean", "amax" and "amin" combine all\n        the values that are bound for one place.\n    include_self: Whether the old value of a place is among those that are combined there.\n    broadcast: Whether `indices` broadcasts with `arr` along the other axes. Else it may have\n        any size there up to that of `arr`, and spare values are not used.'
    def qr(self, mode: _builtins.str = 'reduced', name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'Q with orthonormal columns, and an upper triangle R, with `Q @ R = x`.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    mode: "reduced" gives Q `[..., m, k]` and R `[..., k, n]`, where k is the lesser of m and n.\n        "complete" has m in place of k. "r" gives the reduced R alone.\n    name: Not used. In Paddle it is only a label.'
    def quantile(self, q: NumberLike | Sequence[_builtins.float] | _np.ndarray, axis: IntsLike | None = None, keepdim: _builtins.bool = False, interpolation: _builtins.str = 'linear', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The quantiles over `axis`, or over all. They are NaN if any element is.\n\nArgs:\n    x: A tensor of any shape.\n    q: A fraction from 0 to 1, or several, which make a new first axis. 0.5 is the median.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    interpolation: What a quantile between two elements gives: "linear", "lower", "higher",\n        "midpoint" or "nearest".\n    name: Not used. In Paddle it is only a label.'
    def rad2deg(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Radians as degrees.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def rad2deg_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`rad2deg`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def random_(self, from_: IntLike = 0, to: IntLike | None = None, *, generator: Generator | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with random integers, uniform in `[from_, to)`.\n\nArgs:\n    from_: The lower bound. Given alone, it is the upper bound, and the range starts at 0.\n    to: The upper bound. With no bounds, the range is all from 0 up that the dtype holds\n        exactly.\n    generator: Not supported: anything but None raises.'
    def rank(self, **kwargs: Any) -> Tensor:
        'The number of axes, as a 0-D int32 tensor.\n\nArgs:\n    input: A tensor of any shape.'
    def ravel(self, **kwargs: Any) -> Tensor:
        'All elements as a vector.\n\nArgs:\n    input: A tensor of any shape.'
    def real(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The real part; a real `x` itself.'
    def reciprocal(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`1 / x`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def reciprocal_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`reciprocal`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def reconstruct_from_(self, other: Tensor) -> None:
        'Take the memory and the history of `other`.'
    def reduce_as(self, target: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` summed down to the shape of `target`, which must broadcast to its own.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
    def register_hook(self, hook: Callable[[Tensor], Tensor | None]) -> HookHandle:
        'Call `hook(grad)` in backward. A tensor that it returns replaces the gradient.\n\nThe handle that is returned takes the hook off by `remove()`.'
    def remainder(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x % y`, signed like `y`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape that `x` and `y` broadcast to.'
    def remainder_(self, y: TensorLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`remainder`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    y: A tensor or a number. It and `x` broadcast together.\n    name: Not used. In Paddle it is only a label.'
    def renorm(self, p: NumberLike = ..., axis: IntLike = ..., max_norm: NumberLike = ..., **kwargs: Any) -> Tensor:
        "`x` with each slice scaled down where its p-norm is too large.\n\nArgs:\n    p: The order of the norm: 2 is Euclid's, 1 adds up the magnitudes, inf takes the largest and\n        -inf the smallest, and 0 counts those that are not zero. Any other number works too.\n    axis: The axis that counts the slices. Each norm is taken over all the other axes.\n    max_norm: The largest norm that a slice may keep."
    def renorm_(self, p: NumberLike = ..., axis: IntLike = ..., max_norm: NumberLike = ..., **kwargs: Any) -> Tensor:
        "`renorm`, written over its first argument, which is returned.\n\nArgs:\n    p: The order of the norm: 2 is Euclid's, 1 adds up the magnitudes, inf takes the largest and\n        -inf the smallest, and 0 counts those that are not zero. Any other number works too.\n    axis: The axis that counts the slices. Each norm is taken over all the other axes.\n    max_norm: The largest norm that a slice may keep."
    @overload
    def repeat(self, repeats: IntsLike, **kwargs: Any) -> Tensor:
        "The whole of `input`, repeated along each axis: PyTorch's name for `tile`.\n\nArgs:\n    input: A tensor of any shape.\n    repeats: The count for each axis, in a list or one by one, matched from the end.\n\nReturns:\n    A new tensor, each of whose sizes is that of `input` times its count.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> x.repeat(2, 1).tolist()\n    [[1, 2], [1, 2]]"
    @overload
    def repeat(self, *repeats: IntLike, **kwargs: Any) -> Tensor: ...
    def repeat_interleave(self, repeats: IntLike, axis: IntLike | None = None, name: _builtins.str | None = None, *, output_size: IntLike | None = None, **kwargs: Any) -> Tensor:
        '`x` with each slice along `axis` repeated in its place.\n\nArgs:\n    x: A tensor of any shape.\n    repeats: One count for all slices, or a tensor with a count for each.\n    axis: The axis to repeat along. With None, `x` is flattened first.\n    name: Not used. In Paddle it is only a label.\n    output_size: The size that the result must have along `axis`. It is only checked.\n\nReturns:\n    A new tensor whose size along `axis` is the sum of the counts.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> paddle.repeat_interleave(x, 2).tolist()\n    [1, 1, 2, 2]\n    >>> x.repeat_interleave(paddle.to_tensor([3, 1])).tolist()\n    [1, 1, 1, 2]'
    @property
    def requires_grad(self) -> _builtins.bool:
        'The opposite of `stop_gradient`.'
    @requires_grad.setter
    def requires_grad(self, value: Any) -> None: ...
    def requires_grad_(self, requires_grad: _builtins.bool = True) -> Tensor:
        'Set `requires_grad`, and return this tensor.'
    @overload
    def reshape(self, shape: ShapeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The elements of `x`, in row order, in another shape.\n\nArgs:\n    x: A tensor of any shape.\n    shape: The new sizes: a list of ints or tensors, one tensor, or ints one by one. One may be\n        -1, which takes what is left. 0 keeps the size that `x` has at that position.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of `shape`: a view of `x` if its strides allow one, and else a copy.\n\nExample:\n    >>> x = paddle.zeros([2, 3, 4])\n    >>> paddle.reshape(x, [0, -1]).shape\n    paddle.Size([2, 12])'
    @overload
    def reshape(self, *shape: IntLike, **kwargs: Any) -> Tensor: ...
    @overload
    def reshape_(self, shape: ShapeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`reshape` in place: `x` itself takes the new shape.\n\nArgs:\n    x: A tensor of any shape.\n    shape: The new sizes: a list of ints or tensors, one tensor, or ints one by one. One may be\n        -1, which takes what is left. 0 keeps the size that `x` has at that position.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    `x`.\n\nExample:\n    >>> x = paddle.arange(6)\n    >>> x.reshape_([2, -1]) is x, x.shape\n    (True, paddle.Size([2, 3]))'
    @overload
    def reshape_(self, *shape: IntLike, **kwargs: Any) -> Tensor: ...
    def resize_(self, shape: ShapeLike = ..., fill_zero: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Give `x` any shape: its leading elements stay, and new ones are zero.\n\nArgs:\n    shape: The size of each axis of the result.\n    fill_zero: No effect: new elements are always zero.\n    name: Not used. In Paddle it is only a label.'
    def retain_grads(self) -> None:
        'Keep the latest gradient in `.grad`, although this is no leaf.\n\nAs in Paddle, it is that of the present value, and from before any hook added later.'
    def reverse(self, axis: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` backwards along the given axes.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reverse. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2], [3, 4]])\n    >>> x.flip(-1).tolist()\n    [[2, 1], [4, 3]]'
    def roll(self, shifts: IntsLike, axis: IntsLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` shifted in a ring: what leaves one end of an axis enters at the other.\n\nArgs:\n    x: A tensor of any shape.\n    shifts: How many places elements move towards the end, or if negative towards the start: one\n        number for each of `axis`.\n    axis: The axis or axes to shift along. With None, the elements shift as if `x` were flat.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> paddle.roll(x, 1, axis=1).tolist()\n    [[3, 1, 2], [6, 4, 5]]'
    def rot90(self, k: _builtins.int = 1, axes: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` after `k` quarter turns, from the first of `axes` towards the second.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
    def round(self, decimals: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` rounded to the nearest. A half goes to the even neighbour.\n\nArgs:\n    decimals: The decimal places to keep. -1 rounds to tens, -2 to hundreds, and so on.\n    name: Not used. In Paddle it is only a label.'
    def round_(self, decimals: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`round`, written over its first argument, which is returned.\n\nArgs:\n    decimals: The decimal places to keep. -1 rounds to tens, -2 to hundreds, and so on.\n    name: Not used. In Paddle it is only a label.'
    def rows(self, *args: Any, **kwargs: Any) -> Any:
        "The table's row for each row of `numpy()`."
    def rsqrt(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`1 / sqrt(x)`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([0.25, 4.0])\n    >>> [round(each, 3) for each in paddle.rsqrt(x).tolist()]\n    [2.0, 0.5]'
    def rsqrt_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`rsqrt`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def scale(self, scale: NumberLike = 1.0, bias: NumberLike = 0.0, bias_after_scale: _builtins.bool = True, act: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x * scale + bias`, in the dtype of `x`.\n\nArgs:\n    scale: The factor: a number, or a tensor of one element.\n    bias: The number to add.\n    bias_after_scale: With False it computes `(x + bias) * scale`.\n    act: An activation for the result: "relu", "sigmoid", "tanh" or "gelu".\n    name: Not used. In Paddle it is only a label.'
    def scale_(self, scale: NumberLike = 1.0, bias: NumberLike = 0.0, bias_after_scale: _builtins.bool = True, act: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`scale`, written over its first argument, which is returned.\n\nArgs:\n    scale: The factor: a number, or a tensor of one element.\n    bias: The number to add.\n    bias_after_scale: With False it computes `(x + bias) * scale`.\n    act: An activation for the result: "relu", "sigmoid", "tanh" or "gelu".\n    name: Not used. In Paddle it is only a label.'
    def scatter(self, index: Tensor | _builtins.int | None = None, updates: Tensor | None = None, overwrite: TensorLike = True, name: _builtins.str | None = None, out: Tensor | None = None, *, dim: IntLike | None = None, src: TensorLike | None = None, value: TensorLike | None = None, reduce: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy of `x` with `updates` as its rows at `index`.\n\nWith `dim`, or as `scatter(x, dim, index, src)` in PyTorch\'s order, it writes single elements:\nit is then `put_along_axis` without broadcasting.\n\nArgs:\n    x: A tensor with one axis or more. Its rows are the slices along axis 0.\n    index: The numbers of the rows, as a vector, a column or a 0-D tensor.\n    updates: A row for each index, `[len(index), *x.shape[1:]]`; for a 0-D index, that row\n        alone.\n    overwrite: Whether the last row stays where an index repeats. Else their sum does. The old\n        row is dropped either way.\n    name: Not used. In Paddle it is only a label.\n    out: A tensor that receives the result, and is returned.\n    dim: The axis of PyTorch\'s form, in which `index` has as many axes as `x`.\n    src: The tensor or the number that PyTorch\'s form writes.\n    value: The tensor or the number that PyTorch\'s form writes.\n    reduce: How PyTorch\'s form combines them with the old values, such as "add" or "multiply".\n        None replaces those.\n\nReturns:\n    A tensor with the shape and dtype of `x`.\n\nExample:\n    >>> x, index = paddle.to_tensor([1, 2, 3]), paddle.to_tensor([0, 0])\n    >>> updates = paddle.to_tensor([10, 20])\n    >>> paddle.scatter(x, index, updates, overwrite=False).tolist()\n    [30, 2, 3]'
    def scatter_(self, index: Tensor | _builtins.int | None = None, updates: Tensor | None = None, overwrite: TensorLike = True, name: _builtins.str | None = None, out: Tensor | None = None, *, dim: IntLike | None = None, src: TensorLike | None = None, value: TensorLike | None = None, reduce: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`scatter`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor with one axis or more. Its rows are the slices along axis 0.\n    index: The numbers of the rows, as a vector, a column or a 0-D tensor.\n    updates: A row for each index, `[len(index), *x.shape[1:]]`; for a 0-D index, that row\n        alone.\n    overwrite: Whether the last row stays where an index repeats. Else their sum does. The old\n        row is dropped either way.\n    name: Not used. In Paddle it is only a label.\n    out: A tensor that receives the result, and is returned.\n    dim: The axis of PyTorch\'s form, in which `index` has as many axes as `x`.\n    src: The tensor or the number that PyTorch\'s form writes.\n    value: The tensor or the number that PyTorch\'s form writes.\n    reduce: How PyTorch\'s form combines them with the old values, such as "add" or "multiply".\n        None replaces those.'
    def scatter_add(self, dim: IntLike, index: Tensor, src: Tensor, **kwargs: Any) -> Tensor:
        'A copy of `input` with `src` added at the places that `index` names along `dim`.\n\nArgs:\n    dim: The axis that the indices count along. A negative one counts from the end.\n    index: Integers with as many axes as `input`. For matrices and axis 1, `src[i, j]` goes to\n        `[i, index[i, j]]`.\n    src: The new values, with as many axes as `index` and at least its sizes.'
    def scatter_add_(self, dim: IntLike, index: Tensor, src: Tensor, **kwargs: Any) -> Tensor:
        '`scatter_add`, written over its first argument, which is returned.\n\nArgs:\n    dim: The axis that the indices count along. A negative one counts from the end.\n    index: Integers with as many axes as `input`. For matrices and axis 1, `src[i, j]` goes to\n        `[i, index[i, j]]`.\n    src: The new values, with as many axes as `index` and at least its sizes.'
    def scatter_nd(self, updates: Tensor, shape: ShapeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Zeros of `shape`, with `updates` added at the coordinates in `index`.\n\nArgs:\n    index: Integers, `[..., k]`. Each k of them name a place in the first k axes of the result.\n    updates: The values, of shape `index.shape[:-1] + shape[k:]`.\n    name: Not used. In Paddle it is only a label.'
    def scatter_nd_add(self, index: Tensor, updates: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy of `x` with `updates` added at the coordinates in `index`.\n\nArgs:\n    index: Integers, `[..., k]`. Each k of them name a place in the first k axes of `x`.\n    updates: The values, of shape `index.shape[:-1] + x.shape[k:]`.\n    name: Not used. In Paddle it is only a label.'
    def scatter_reduce(self, dim: IntLike, index: Tensor, src: Tensor, reduce: _builtins.str, *, include_self: _builtins.bool = True, **kwargs: Any) -> Tensor:
        'A copy of `input` with `src` combined into the places that `index` names along `dim`.\n\nArgs:\n    dim: The axis that the indices count along. A negative one counts from the end.\n    index: Integers with as many axes as `input`, read as in `scatter_add`.\n    src: The new values, with as many axes as `index` and at least its sizes.\n    reduce: How the values of one place combine: "sum", "prod", "mean", "amax" or "amin".\n    include_self: Whether the old value of a place is among those that are combined there.'
    def select_scatter(self, values: Tensor = ..., axis: IntLike = ..., index: IntLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy of `x` with `values` in place of slice `index` along `axis`, which they lack.'
    def set_(self, source: Tensor | None = None, shape: ShapeLike | None = None, stride: IntsLike | None = None, offset: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Make `x` show the memory of another tensor, as `as_strided` would, and return `x`.\n\nArgs:\n    source: That tensor, with the dtype of `x`. With None, `x` becomes empty.\n    shape: The new shape. None means that of `source`.\n    stride: The step along each axis, in elements. None means row order if `shape` is given, and\n        else the strides of `source`.\n    offset: Where in that memory the first element lies, counted in bytes.\n    name: Not used. In Paddle it is only a label.'
    def set_tensor(self, value: Tensor | DenseTensor) -> None:
        'Point this tensor at the memory of the tensor `value`, which both then share.'
    def set_value(self, value: TensorData) -> None:
        'Take new values in place, with no record for gradients. It works on parameters too.\n\nArgs:\n    value: A tensor or an array with the shape and the dtype of this one.\n\nExample:\n    >>> layer = paddle.nn.Linear(2, 1)\n    >>> layer.weight.set_value(paddle.ones([2, 1]))\n    >>> layer.weight.tolist()\n    [[1.0], [1.0]]'
    def set_vocab(self, vocab: _builtins.dict[_builtins.str, _builtins.int]) -> None:
        'Attach `vocab`, a table from words to numbers, for `get_map_tensor` to read.'
    def sgn(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '-1, 0 or 1; for a complex number, `x / abs(x)`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([-3, 0, 2])\n    >>> paddle.sign(x).tolist()\n    [-1, 0, 1]'
    def sgn_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sign`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def shard_index(self, index_num: _builtins.int, nshards: _builtins.int, shard_id: _builtins.int, ignore_value: _builtins.int = -1, **kwargs: Any) -> Tensor:
        'Indices into a table that is cut into shards, as one of those shards counts them.\n\nArgs:\n    input: Integers in `[0, index_num)`.\n    index_num: The size of the whole table.\n    nshards: The number of shards. Each covers `ceil(index_num / nshards)` indices.\n    shard_id: The shard from whose start the results count.\n    ignore_value: The result for an index that lies in another shard.'
    def short(self) -> Tensor:
        'This tensor as int16.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.short().dtype\n    paddle.int16'
    def sigmoid(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`1 / (1 + exp(-x))`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def sigmoid_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sigmoid`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def sign(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '-1, 0 or 1; for a complex number, `x / abs(x)`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([-3, 0, 2])\n    >>> paddle.sign(x).tolist()\n    [-1, 0, 1]'
    def sign_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sign`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def signbit(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Whether the sign bit is set, as it is in -0.0.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def signbit_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`signbit`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def sin(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The sine of radians.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([0.0, 1.571])\n    >>> [round(each, 3) for each in paddle.sin(x).tolist()]\n    [0.0, 1.0]'
    def sin_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sin`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def sinc(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sin(pi x) / (pi x)`, and 1 at zero.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def sinc_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sinc`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def sinh(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The hyperbolic sine.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def sinh_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sinh`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def slice(self, axes: IntsLike = ..., starts: IntsLike = ..., ends: IntsLike = ..., **kwargs: Any) -> Tensor:
        'The part of `input` from `starts` to `ends` along `axes`, as `input[start:end]` gives it.\n\nArgs:\n    input: A tensor of any shape.\n    axes: The axes to slice. The others stay whole.\n    starts: The first position along each of `axes`. A negative one counts from the end.\n    ends: The position before which each slice stops. As in Python, it may lie beyond the end.\n\nReturns:\n    A view with as many axes as `input`.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> paddle.slice(x, axes=[1], starts=[1], ends=[100]).tolist()\n    [[2, 3], [5, 6]]'
    def slice_scatter(self, value: Tensor = ..., axes: IntsLike = ..., starts: IntsLike = ..., ends: IntsLike = ..., strides: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A copy of `x` with `value` in place of the part that `strided_slice` would give.\n\nArgs:\n    axes: The axes to slice. The others stay whole.\n    starts: The first position along each of `axes`. A negative one counts from the end.\n    ends: The position before which each slice stops. As in Python, it may lie beyond the end.\n    strides: The step along each of `axes`. A negative one goes backwards.\n    name: Not used. In Paddle it is only a label.'
    def slogdet(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The signs of the determinants and the logarithms of their magnitudes, as `[2, ...]`.'
    def softmax(self, dim: IntLike | None = None, dtype: DTypeLike | None = None, *, axis: IntLike | None = None, **kwargs: Any) -> Tensor:
        "Softmax with PyTorch's parameters. `paddle.nn.functional.softmax` has Paddle's.\n\nArgs:\n    dim: The axis along which the results add up to 1. None means 0 for a tensor of 0, 1 or 3\n        axes, and else 1.\n    dtype: The type that `input` is converted to first.\n    axis: Another name for `dim`."
    def solve(self, y: Tensor = ..., left: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The solution of `x @ out = y`.\n\nArgs:\n    x: Square matrices, `[..., n, n]`.\n    y: Matrices `[..., n, k]`, or vectors `[..., n]`.\n    left: With False it solves `out @ x = y`, where `y` is `[..., k, n]` or one vector.\n    name: Not used. In Paddle it is only a label.'
    def sort(self, axis: IntLike = -1, descending: _builtins.bool = False, stable: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` sorted along `axis`, with NaN as the largest. `argsort` gives the indices.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis to work along. A negative one counts from the end.\n    descending: Whether the largest comes first.\n    stable: No effect: equal elements always keep their order.\n    name: Not used. In Paddle it is only a label.'
    def sparse_dim(self) -> _builtins.int:
        'How many leading axes are sparse.'
    def split(self, num_or_sections: IntsLike, axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        "`x` cut into parts along an axis.\n\nArgs:\n    x: A tensor with one axis or more.\n    num_or_sections: The number of equal parts, which must divide the size; unlike in PyTorch,\n        it is not the size of a part. Or a list of the parts' sizes, of which one may be -1 for\n        the rest.\n    axis: The axis to cut along. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A list of copies, whose shapes are that of `x` except along `axis`.\n\nExample:\n    >>> x = paddle.arange(6)\n    >>> [part.tolist() for part in paddle.split(x, 2)]\n    [[0, 1, 2], [3, 4, 5]]\n    >>> [part.tolist() for part in paddle.split(x, [2, -1])]\n    [[0, 1], [2, 3, 4, 5]]"
    def split_with_sizes(self, split_sizes: Sequence[IntLike], dim: IntLike = 0, **kwargs: Any) -> _builtins.list[Tensor]:
        'Copies of the parts of `x` along `dim`.\n\nArgs:\n    split_sizes: The size of each part. They must add up to that of the axis.\n    dim: The axis to cut along. A negative one counts from the end.'
    def sqrt(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The square root.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([2.0, 9.0])\n    >>> [round(each, 3) for each in paddle.sqrt(x).tolist()]\n    [1.414, 3.0]'
    def sqrt_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`sqrt`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def square(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x * x`.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([-3, 2])\n    >>> paddle.square(x).tolist()\n    [9, 4]'
    def square_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`square`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def squeeze(self, axis: IntsLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` without axes of size 1.\n\nA Program must know the number of axes while it is built. So an axis whose size it does not know\nyet stays, unless `axis` names it: then its size must be 1 in each run.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to drop, of which any with another size stays. None means all.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A view of `x` with the remaining sizes.\n\nExample:\n    >>> x = paddle.zeros([1, 3, 1])\n    >>> x.squeeze().shape, x.squeeze(-1).shape\n    (paddle.Size([3]), paddle.Size([1, 3]))'
    def squeeze_(self, axis: IntsLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`squeeze`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to drop, of which any with another size stays. None means all.\n    name: Not used. In Paddle it is only a label.'
    def stack(self, axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The tensors joined along a new axis.\n\nArgs:\n    x: A list or tuple of tensors of one shape. Dtypes are promoted.\n    axis: Where the new axis stands in the result. -1 is the end.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor with their shape, and an axis of size `len(x)` inserted.\n\nExample:\n    >>> a, b = paddle.to_tensor([1, 2]), paddle.to_tensor([3, 4])\n    >>> paddle.stack([a, b]).tolist(), paddle.stack([a, b], axis=-1).tolist()\n    ([[1, 2], [3, 4]], [[1, 3], [2, 4]])'
    def stanh(self, scale_a: NumberLike = 0.67, scale_b: NumberLike = 1.7159, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`scale_b * tanh(scale_a * x)`.'
    def std(self, axis: IntsLike | None = None, unbiased: _builtins.bool = True, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The standard deviation: the square root of `var`. Where it is zero, so is its gradient.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    unbiased: Whether to divide by n - 1, for n elements, rather than by n.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
    def stft(self, *args: Any, **kwargs: Any) -> Any:
        '`paddle.signal.stft`, as a method.'
    def stride(self, dim: IntLike | None = None) -> Any:
        'The step in memory along the axis `dim`, in elements; with None, a list for all axes.'
    def strided_slice(self, axes: IntsLike = ..., starts: IntsLike = ..., ends: IntsLike = ..., strides: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view from `starts` to `ends` along `axes`, in steps of `strides`.\n\nArgs:\n    axes: The axes to slice. The others stay whole.\n    starts: The first position along each of `axes`. A negative one counts from the end.\n    ends: The position before which each slice stops. As in Python, it may lie beyond the end.\n    strides: The step along each of `axes`. A negative one goes backwards.\n    name: Not used. In Paddle it is only a label.'
    @property
    def strides(self) -> _builtins.list[_builtins.int]:
        'The step along each axis, in elements.'
    def sub(self, y: TensorLike = ..., name: _builtins.str | None = None, *, alpha: NumberLike = 1, **kwargs: Any) -> Tensor:
        '`x - alpha * y`.\n\nArgs:\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    alpha: A factor for `y`.'
    def sub_(self, y: TensorLike = ..., name: _builtins.str | None = None, *, alpha: NumberLike = 1, **kwargs: Any) -> Tensor:
        '`subtract`, written over its first argument, which is returned.\n\nArgs:\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    alpha: A factor for `y`.'
    def subtract(self, y: TensorLike = ..., name: _builtins.str | None = None, *, alpha: NumberLike = 1, **kwargs: Any) -> Tensor:
        '`x - alpha * y`.\n\nArgs:\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    alpha: A factor for `y`.'
    def subtract_(self, y: TensorLike = ..., name: _builtins.str | None = None, *, alpha: NumberLike = 1, **kwargs: Any) -> Tensor:
        '`subtract`, written over its first argument, which is returned.\n\nArgs:\n    y: A tensor or a number. The two operands broadcast together.\n    name: Not used. In Paddle it is only a label.\n    alpha: A factor for `y`.'
    def sum(self, axis: IntsLike | None = None, dtype: DTypeLike | _builtins.bool | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        "The sum over `axis`, or over all. Integers and bools add up in int64.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    dtype: The type that `x` is converted to first, which is also the result's.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes. A sum over all is 0-D.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> x.sum().item(), paddle.sum(x, axis=1).tolist()\n    (21, [6, 15])"
    def svd_lowrank(self, q: IntLike | None = None, niter: IntLike = 2, M: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor, Tensor]:
        'An estimate of the `q` largest singular values and their vectors, by random projection.\n\nIt gives U `[..., m, q]`, S `[..., q]` and V `[..., n, q]`. Unlike in `svd`, V is not\ntransposed.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    q: How many singular values to estimate. None means 6, or the lesser of m and n if that is less.\n    niter: The rounds of power iteration. More are slower, and more accurate.\n    M: A tensor that is subtracted from `x` first, such as its mean.\n    name: Not used. In Paddle it is only a label.'
    def swapaxes(self, perm: IntsLike | None = None, name: _builtins.str | IntLike | None = None, *, dim0: IntLike | None = None, dim1: IntLike | None = None, **kwargs: Any) -> Tensor:
        '`x` with its axes in another order. `x.transpose(0, 1)` swaps two, as in PyTorch.\n\nArgs:\n    x: A tensor of any shape.\n    perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay\n        where they are.\n    name: Not used, unless it and `perm` are ints: those are then the axes to swap.\n    dim0: One of two axes to swap, in place of `perm`.\n    dim1: One of two axes to swap, in place of `perm`.\n\nReturns:\n    A view whose size i is `x.shape[perm[i]]`.\n\nExample:\n    >>> images = paddle.zeros([8, 3, 4, 5])\n    >>> paddle.transpose(images, [0, 2, 3, 1]).shape\n    paddle.Size([8, 4, 5, 3])'
    def swapaxes_(self, perm: IntsLike | None = None, name: _builtins.str | IntLike | None = None, *, dim0: IntLike | None = None, dim1: IntLike | None = None, **kwargs: Any) -> Tensor:
        '`transpose`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay\n        where they are.\n    name: Not used, unless it and `perm` are ints: those are then the axes to swap.\n    dim0: One of two axes to swap, in place of `perm`.\n    dim1: One of two axes to swap, in place of `perm`.'
    def swapdims(self, perm: IntsLike | None = None, name: _builtins.str | IntLike | None = None, *, dim0: IntLike | None = None, dim1: IntLike | None = None, **kwargs: Any) -> Tensor:
        '`x` with its axes in another order. `x.transpose(0, 1)` swaps two, as in PyTorch.\n\nArgs:\n    x: A tensor of any shape.\n    perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay\n        where they are.\n    name: Not used, unless it and `perm` are ints: those are then the axes to swap.\n    dim0: One of two axes to swap, in place of `perm`.\n    dim1: One of two axes to swap, in place of `perm`.\n\nReturns:\n    A view whose size i is `x.shape[perm[i]]`.\n\nExample:\n    >>> images = paddle.zeros([8, 3, 4, 5])\n    >>> paddle.transpose(images, [0, 2, 3, 1]).shape\n    paddle.Size([8, 4, 5, 3])'
    def swapdims_(self, perm: IntsLike | None = None, name: _builtins.str | IntLike | None = None, *, dim0: IntLike | None = None, dim1: IntLike | None = None, **kwargs: Any) -> Tensor:
        '`transpose`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay\n        where they are.\n    name: Not used, unless it and `perm` are ints: those are then the axes to swap.\n    dim0: One of two axes to swap, in place of `perm`.\n    dim1: One of two axes to swap, in place of `perm`.'
    def t(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The transpose of a matrix; a vector or a number as it is.\n\nArgs:\n    input: A tensor with two axes at most.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A view `[n, m]` of a matrix `[m, n]`, or else `input` itself.\n\nExample:\n    >>> x = paddle.to_tensor([[1, 2, 3]])\n    >>> x.t().tolist()\n    [[1], [2], [3]]'
    def t_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`t`, but its first argument becomes the result.\n\nArgs:\n    input: A tensor with two axes at most.\n    name: Not used. In Paddle it is only a label.'
    def take(self, index: Tensor, mode: _builtins.str = 'raise', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The elements of the flattened `x` at `index`.\n\nArgs:\n    x: The tensor to read from.\n    index: Integers of any shape, which the result has too.\n    mode: For an index out of range: "raise" refuses it, "wrap" takes it modulo the number of\n        elements, and "clip" takes the nearer end. Only under "clip" does a negative index not\n        count from the end.\n    name: Not used. In Paddle it is only a label.'
    def take_along_axis(self, indices: Tensor, axis: IntLike = ..., broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
        'For each place of `indices`, the element that it names along `axis`.\n\nFor matrices and axis 1, `out[i, j] = arr[i, indices[i, j]]`.\n\nArgs:\n    arr: The tensor to read from.\n    indices: Integers with as many axes as `arr`, such as `argsort` and `topk` give.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    broadcast: Whether `indices` broadcasts with `arr` along the other axes. Else it may have\n        any size there up to that of `arr`.\n\nReturns:\n    A copy with the shape of `indices`, after any broadcasting.\n\nExample:\n    >>> scores = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> paddle.take_along_axis(scores, paddle.to_tensor([[2], [0]]), axis=1).tolist()\n    [[3], [4]]'
    def take_along_dim(self, indices: Tensor, axis: IntLike = ..., broadcast: _builtins.bool = True, **kwargs: Any) -> Tensor:
        'For each place of `indices`, the element that it names along `axis`.\n\nFor matrices and axis 1, `out[i, j] = arr[i, indices[i, j]]`.\n\nArgs:\n    arr: The tensor to read from.\n    indices: Integers with as many axes as `arr`, such as `argsort` and `topk` give.\n    axis: The axis that the indices count along. A negative one counts from the end.\n    broadcast: Whether `indices` broadcasts with `arr` along the other axes. Else it may have\n        any size there up to that of `arr`.\n\nReturns:\n    A copy with the shape of `indices`, after any broadcasting.\n\nExample:\n    >>> scores = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])\n    >>> paddle.take_along_axis(scores, paddle.to_tensor([[2], [0]]), axis=1).tolist()\n    [[3], [4]]'
    def tan(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The tangent of radians.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
    def tan_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`tan`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def tanh(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The hyperbolic tangent.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.\n\nExample:\n    >>> x = paddle.to_tensor([-1.0, 20.0])\n    >>> [round(each, 3) for each in paddle.tanh(x).tolist()]\n    [-0.762, 1.0]'
    def tanh_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`tanh`, written over its first argument, which is returned.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.'
    def tensor_split(self, num_or_indices: IntsLike = ..., axis: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        'Copies of nearly equal parts of `x`, or of the parts between the given indices.\n\nArgs:\n    num_or_indices: A number of parts, of which the first ones are longer by one if it does not\n        divide the size. Or a list of the positions at which to cut.\n    axis: The axis to cut along. A negative one counts from the end.\n    name: Not used. In Paddle it is only a label.'
    def tensordot(self, y: Tensor = ..., axes: IntsLike | Sequence[IntsLike] = 2, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The sum of products over pairs of axes. The other axes of `x` stay, then those of `y`.\n\nArgs:\n    axes: A count n pairs the last n axes of `x` with the first n of `y`. A list names the same\n        axes in both. Two lists name those of `x` and those of `y`; the shorter is continued\n        from the longer.\n    name: Not used. In Paddle it is only a label.'
    @overload
    def tile(self, repeat_times: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The whole of `x`, repeated along each axis.\n\nArgs:\n    x: A tensor of any shape.\n    repeat_times: The count for each axis, in a list or one by one. Counts and axes are matched\n        from the end, and whichever are fewer get ones in front.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A new tensor, each of whose sizes is that of `x` times its count.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> paddle.tile(x, [2, 2]).tolist()\n    [[1, 2, 1, 2], [1, 2, 1, 2]]'
    @overload
    def tile(self, *repeat_times: IntLike, **kwargs: Any) -> Tensor: ...
    def to(self, *args: PlaceLike | DTypeLike | Tensor | None, device: PlaceLike | None = None, dtype: DTypeLike | None = None, other: Tensor | None = None, blocking: _builtins.bool | None = None, non_blocking: _builtins.bool | None = None, copy: _builtins.bool = False) -> Tensor:
        'This tensor on a device, in a dtype, or like another tensor. Gradients pass.\n\nArgs:\n    device: Where it goes, such as "cpu", "gpu:0" or a `Place`. None leaves it where it is.\n    dtype: The type to convert to. None keeps the present one.\n    other: A tensor whose device and dtype are both taken.\n    blocking: No effect: a copy is complete before it is read.\n    non_blocking: No effect: a copy is complete before it is read.\n    copy: Whether to copy even if nothing changes.\n    args: Any of `device`, `dtype` and `other`, in any order.\n\nReturns:\n    A tensor of the same shape; this one itself if nothing changes and `copy` is False.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> x.to("cpu", "float64").dtype, x.to("int64") is x\n    (paddle.float64, True)'
    def to_dense(self) -> Tensor:
        'A tensor that stores all of the elements.'
    def to_sparse_coo(self, sparse_dim: _builtins.int) -> Tensor:
        'The slices along the first `sparse_dim` axes that are not all zero, as a COO tensor.'
    def to_sparse_csr(self) -> Tensor:
        'The elements of a matrix, or a batch of them, that are not zero, as a CSR tensor.'
    def tolist(self) -> Any:
        'The elements as nested lists of Python numbers.\n\nArgs:\n    x: A tensor of any shape.\n\nReturns:\n    Lists as deep as `x` has axes. A 0-D tensor gives a bare number.\n\nExample:\n    >>> x = paddle.arange(4).reshape([2, 2])\n    >>> x.tolist(), x.sum().tolist()\n    ([[0, 1], [2, 3]], 6)'
    def top_p_sampling(self, ps: Tensor, threshold: Tensor | None = None, topp_seed: Tensor | None = None, seed: _builtins.int = -1, k: _builtins.int = 0, mode: _builtins.str = 'truncated', return_top: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
        'Nucleus sampling: for each row, draw one of the likeliest entries.\n\nIt returns their probabilities and their indices, both `[batch, 1]`. The likeliest entry always\ntakes part.\n\nArgs:\n    x: Probabilities, `[batch, classes]`.\n    ps: For each row, the total that the entries to draw from must reach, from the likeliest\n        down.\n    threshold: For each row, the probability below which an entry is left out.\n    topp_seed: Seeds for single rows are not supported, so anything but None raises.\n    seed: With -1 it draws from the random stream. Any other gives the same draw at each call.\n    k: How many entries `return_top` gives.\n    mode: Anything but "truncated" raises.\n    return_top: Whether two more results hold the `k` largest of each row, and their indices.\n    name: Not used. In Paddle it is only a label.'
    def topk(self, k: IntLike, axis: IntLike | None = None, largest: _builtins.bool = True, sorted: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Picked:
        'The `k` largest elements along `axis`, from the largest down, and their indices.\n\nArgs:\n    x: A tensor of any shape.\n    k: How many, up to the size of that axis.\n    axis: The axis to search along. None means the last.\n    largest: With False it gives the smallest, from the smallest up.\n    sorted: No effect: the result is always in order.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    The named pair `values` and `indices`, of which the second is int64. Both have the shape of\n    `x`, with `k` along `axis`.\n\nExample:\n    >>> values, indices = paddle.topk(paddle.to_tensor([1, 9, 3, 7]), k=2)\n    >>> values.tolist(), indices.tolist()\n    ([9, 7], [1, 3])'
    def trace(self, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The sum along each diagonal of two axes.\n\nArgs:\n    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    axis1: The axis that counts the rows of each matrix.\n    axis2: The axis that counts the columns.\n    name: Not used. In Paddle it is only a label.'
    def transpose(self, perm: IntsLike | None = None, name: _builtins.str | IntLike | None = None, *, dim0: IntLike | None = None, dim1: IntLike | None = None, **kwargs: Any) -> Tensor:
        '`x` with its axes in another order. `x.transpose(0, 1)` swaps two, as in PyTorch.\n\nArgs:\n    x: A tensor of any shape.\n    perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay\n        where they are.\n    name: Not used, unless it and `perm` are ints: those are then the axes to swap.\n    dim0: One of two axes to swap, in place of `perm`.\n    dim1: One of two axes to swap, in place of `perm`.\n\nReturns:\n    A view whose size i is `x.shape[perm[i]]`.\n\nExample:\n    >>> images = paddle.zeros([8, 3, 4, 5])\n    >>> paddle.transpose(images, [0, 2, 3, 1]).shape\n    paddle.Size([8, 4, 5, 3])'
    def transpose_(self, perm: IntsLike | None = None, name: _builtins.str | IntLike | None = None, *, dim0: IntLike | None = None, dim1: IntLike | None = None, **kwargs: Any) -> Tensor:
        '`transpose`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay\n        where they are.\n    name: Not used, unless it and `perm` are ints: those are then the axes to swap.\n    dim0: One of two axes to swap, in place of `perm`.\n    dim1: One of two axes to swap, in place of `perm`.'
    def trapezoid(self, x: Tensor | None = None, dx: NumberLike | None = None, axis: IntLike = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The integral of the samples `y` along `axis`, by the trapezoidal rule.\n\nArgs:\n    x: The points at which `y` was sampled: a vector, or a tensor with the shape of `y`.\n    dx: The distance between neighbouring points, if `x` is not given. With neither, it is 1.\n    axis: The axis that counts the samples.\n    name: Not used. In Paddle it is only a label.'
    def tril(self, diagonal: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The matrices `x` with zeros above that diagonal.\n\nArgs:\n    diagonal: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    name: Not used. In Paddle it is only a label.'
    def tril_(self, diagonal: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`tril`, written over its first argument, which is returned.\n\nArgs:\n    diagonal: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    name: Not used. In Paddle it is only a label.'
    def triu(self, diagonal: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The matrices `x` with zeros below that diagonal.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    diagonal: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A copy with the shape and dtype of `x`.\n\nExample:\n    >>> x = paddle.ones([3, 3], "int64")\n    >>> paddle.triu(x, diagonal=1).tolist()\n    [[0, 1, 1], [0, 0, 1], [0, 0, 0]]'
    def triu_(self, diagonal: IntLike = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`triu`, written over its first argument, which is returned.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    diagonal: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.\n    name: Not used. In Paddle it is only a label.'
    def true_divide(self, other: TensorLike, **kwargs: Any) -> Tensor:
        '`input / other`.\n\nArgs:\n    other: A tensor or a number. The two operands broadcast together.'
    def trunc(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`input` rounded towards zero.'
    def trunc_(self, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`trunc`, written over its first argument, which is returned.'
    @property
    def type(self) -> _dtypes.VarType:
        "The kind of variable, in the numbering of Paddle's files: a dense tensor."
    def type_as(self, other: Tensor, **kwargs: Any) -> Tensor:
        '`x` in the dtype of `other`.'
    def uint8(self) -> Tensor:
        'This tensor as uint8.\n\nReturns:\n    A tensor of the same shape; this one itself if it has that dtype.\n\nExample:\n    >>> x = paddle.to_tensor([1, 0])\n    >>> x.uint8().dtype\n    paddle.uint8'
    def unbind(self, axis: IntLike = 0, **kwargs: Any) -> _builtins.list[Tensor]:
        'A view of each slice along `axis`, without that axis.\n\nArgs:\n    input: A tensor with one axis or more.\n    axis: The axis to cut along. A negative one counts from the end.\n\nReturns:\n    A list as long as that axis, of tensors that share the memory of `input`.\n\nExample:\n    >>> left, right = paddle.to_tensor([[1, 2], [3, 4]]).unbind(axis=1)\n    >>> left.tolist(), right.tolist()\n    ([1, 3], [2, 4])'
    def unflatten(self, axis: IntLike = ..., shape: ShapeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with the axis `axis` split into several.\n\nArgs:\n    x: A tensor of any shape.\n    shape: Their sizes, whose product is the size of that axis. One may be -1.\n    name: Not used. In Paddle it is only a label.'
    def unfold(self, axis: IntLike = ..., size: IntLike = ..., step: IntLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'A view of sliding windows. `axis` then counts the windows, and a new last axis runs in each.\n\nArgs:\n    axis: The axis to slide along.\n    size: The length of a window.\n    step: The distance from the start of one window to that of the next.\n    name: Not used. In Paddle it is only a label.'
    def uniform_(self, min: NumberLike = 0, max: NumberLike = 1.0, seed: _builtins.int = 0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Fill `x` with random numbers, uniform in `[min, max)`.\n\nArgs:\n    min: The lower bound, which is included.\n    max: The upper bound, which is left out.\n    seed: With 0, the numbers come from the random stream. Any other gives the same numbers at each\n        call, and leaves the stream alone.\n    name: Not used. In Paddle it is only a label.'
    def unique(self, return_index: _builtins.bool = False, return_inverse: _builtins.bool = False, return_counts: _builtins.bool = False, axis: IntLike | None = None, dtype: DTypeLike = 'int64', sorted: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'The distinct elements in rising order.\n\nWith any of the three options that ask for more, it returns a tuple, in their order.\n\nArgs:\n    x: A tensor of any shape.\n    return_index: Whether to give the index at which each first occurs.\n    return_inverse: Whether to give, for each element or slice of `x`, its place in the result.\n    return_counts: Whether to give how often each occurs.\n    axis: The axis whose whole slices are compared. With None, `x` is flattened.\n    dtype: The type of the indices and the counts: int32 or int64.\n    sorted: No effect: the result is always in order.\n    name: Not used. In Paddle it is only a label.'
    def unique_consecutive(self, return_inverse: _builtins.bool = False, return_counts: _builtins.bool = False, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Any:
        'One element of each run of equal neighbours.\n\nWith either of the two options that ask for more, it returns a tuple, in their order.\n\nArgs:\n    x: A tensor of any shape.\n    return_inverse: Whether to give, for each element or slice of `x`, its place in the result.\n    return_counts: Whether to give the length of each run.\n    axis: The axis whose whole slices are compared. With None, `x` is flattened.\n    dtype: The type of the indices and the counts: int32 or int64.\n    name: Not used. In Paddle it is only a label.'
    def unsqueeze(self, axis: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`x` with new axes of size 1.\n\nArgs:\n    x: A tensor of any shape.\n    axis: Where the new axis stands, with -1 for the end. Several are inserted one after the\n        other, each into the result of the one before.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A view of `x` with that many more axes.\n\nExample:\n    >>> x = paddle.zeros([3])\n    >>> x.unsqueeze(0).shape, x.unsqueeze([0, -1]).shape\n    (paddle.Size([1, 3]), paddle.Size([1, 3, 1]))'
    def unsqueeze_(self, axis: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        '`unsqueeze`, but its first argument becomes the result.\n\nArgs:\n    x: A tensor of any shape.\n    axis: Where the new axis stands, with -1 for the end. Several are inserted one after the\n        other, each into the result of the one before.\n    name: Not used. In Paddle it is only a label.'
    def unstack(self, axis: IntLike = 0, num: IntLike | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        'A copy of each slice along `axis`, without that axis.\n\nArgs:\n    axis: The axis to cut along. A negative one counts from the end.\n    num: The size of that axis. Only a Program that does not know the size needs it.'
    def value(self) -> Tensor:
        'This tensor itself.'
    def values(self, *args: Any, **kwargs: Any) -> Any:
        'The stored elements.'
    def vander(self, n: IntLike | None = None, increasing: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The Vandermonde matrix, whose columns are powers of the vector `x`.\n\nArgs:\n    n: The number of columns. None means the length of `x`.\n    increasing: Whether the exponents rise from 0 to n - 1. Else they fall to 0.\n    name: Not used. In Paddle it is only a label.'
    def var(self, axis: IntsLike | None = None, unbiased: _builtins.bool | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, *, correction: _builtins.float = 1, **kwargs: Any) -> Tensor:
        'The variance over `axis`, or over all. By default it divides by n - 1, for n elements.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    unbiased: True divides by n - 1, and False by n. Give this or `correction`.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n    correction: What is taken off n before dividing.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes.\n\nExample:\n    >>> x = paddle.to_tensor([1.0, 3.0])\n    >>> x.var().item(), x.var(unbiased=False).item()\n    (2.0, 1.0)'
    @overload
    def view(self, shape_or_dtype: ShapeLike | DTypeLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The same memory in another shape, or its bytes as another dtype.\n\nArgs:\n    x: The tensor to look at. If its strides do not allow the shape, this raises where `reshape`\n        would copy.\n    shape_or_dtype: The new sizes, in a list or one by one, of which one may be -1. Or a dtype,\n        whose width rescales the last axis.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor that shares the memory of `x`, so that a write to either shows in both.\n\nExample:\n    >>> x = paddle.zeros([4], "int32")\n    >>> x.view([2, 2])[1] = 7\n    >>> x.tolist(), x.view("uint8").shape\n    ([0, 0, 7, 7], paddle.Size([16]))'
    @overload
    def view(self, *shape_or_dtype: IntLike, **kwargs: Any) -> Tensor: ...
    def view_as(self, other: Tensor, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'The same memory in the shape of `other`.'
    def view_as_complex(self, **kwargs: Any) -> Tensor:
        "PyTorch's name for `as_complex`."
    def view_as_real(self, **kwargs: Any) -> Tensor:
        "PyTorch's name for `as_real`."
    def vsplit(self, num_or_indices: IntsLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.list[Tensor]:
        '`tensor_split` along the rows.\n\nArgs:\n    num_or_indices: A number of parts, of which the first ones are longer by one if it does not\n        divide the size. Or a list of the positions at which to cut.\n    name: Not used. In Paddle it is only a label.'
    def where(self, x: TensorLike | None = None, y: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Any:
        '`x` where `condition` is true, and `y` elsewhere.\n\nArgs:\n    condition: A bool tensor.\n    x: A tensor or a number. Give both, or neither.\n    y: A tensor or a number. Give both, or neither.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor of the shape that all three broadcast to. With neither `x` nor `y`, the places\n    where `condition` is true, as a tuple with a vector of indices for each axis.\n\nExample:\n    >>> x = paddle.to_tensor([-1.0, 2.0])\n    >>> paddle.where(x > 0, x, 0.0).tolist()\n    [0.0, 2.0]'
    def where_(self, x: Tensor | None = None, y: TensorLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
        'Write `y` over `x` wherever `condition` is false, and return `x`.\n\nArgs:\n    x: A tensor of any shape.\n    name: Not used. In Paddle it is only a label.'
    def zero_(self) -> Tensor:
        'Write zeros everywhere.'
