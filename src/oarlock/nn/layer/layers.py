"""The base of all layers: calling, hooks, modes, state and dtypes.

Shared arguments:
    prepend: Whether the hook runs before those that are registered already.
    with_kwargs: Whether the hook gets the keyword arguments of the call too.
"""

from __future__ import annotations

import contextlib
import functools
import re
import warnings
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import replace_data
from oarlock._backends import placement, places
from oarlock._core import dtypes, names
from oarlock._core.calls import call_beside, is_plain, rename
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import Refused
from oarlock._graph.builder import forward_of
from oarlock._graph.program import create_persistent
from oarlock._graph.program import in_to_static_mode as in_declarative_mode  # noqa: F401
from oarlock._typing import DTypeLike, PlaceLike, ShapeLike
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.nn.layer._hooks import Hook, HookRemoveHelper
from oarlock.nn.layer._state import Stateful
from oarlock.nn.layer.parameters import LayerHelper

__all__ = ["Layer", "Module"]

L = TypeVar("L", bound="Layer")
LayerClasses: TypeAlias = type | Sequence[type]


@functools.cache
def _snake_case(name: str) -> str:
    """Paddle's spelling, which checkpoints depend on: Conv2D is conv2d, and ReLU is re_lu."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])", "_", name).lower()


class Layer(Stateful):
    """A function with parameters. Subclasses assign their parts and define `forward`.

    A parameter or a layer that is assigned to an attribute is registered under that name. Any other
    tensor becomes a buffer that the state dict leaves out.

    Args:
        name_scope: The stem of the generated names of the layer and its parameters. None takes it
            from the name of the class.
        dtype: The type of the layer's floats. A plain `Layer` only notes it, and `create_parameter`
            does not follow it.

    Example:
        >>> class Doubler(paddle.nn.Layer):
        ...     def forward(self, x):
        ...         return 2 * x
        >>> Doubler()(paddle.to_tensor([1, 2])).tolist()
        [2, 4]
    """

    # A layer that keeps its dtype when `half` or `bfloat16` converts the model sets this.
    _keeps_precision = False

    def __init__(self, name_scope: str | None = None, dtype: DTypeLike = "float32") -> None:
        super().__init__()
        self.training = True
        self._full_name = names.generate(name_scope or _snake_case(type(self).__name__))
        self._helper = LayerHelper(self._full_name)
        self._dtype: Any = dtype
        self._forward_pre_hooks: OrderedDict[int, Hook] = OrderedDict()
        self._forward_post_hooks: OrderedDict[int, Hook] = OrderedDict()
        self._hooks_with_kwargs: set[int] = set()
        self._hooks_always_called: set[int] = set()

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        """What the layer computes. Call the layer itself, so that its hooks run.

        Returns:
            Whatever the subclass computes.

        Example:
            >>> class Add(paddle.nn.Layer):
            ...     def forward(self, x, y=1):
            ...         return x + y
            >>> Add()(paddle.to_tensor(2), y=5).item()
            7
        """
        raise NotImplementedError(f"{type(self).__name__} must define forward")

    def __call__(self, /, *inputs: Any, **kwargs: Any) -> Any:
        try:  # see Note [Public calls]
            if not is_plain((*inputs, *kwargs.values()) if kwargs else inputs):
                return call_beside(self._name_in_errors(), self._call_with_hooks, inputs, kwargs)
            if self._forward_pre_hooks or self._forward_post_hooks:
                return self._call_with_hooks(*inputs, **kwargs)
            return self.forward(*inputs, **kwargs)
        except Refused as error:
            rename(error, self._name_in_errors())
            raise

    def _name_in_errors(self) -> str:
        """Empty if the calls within are the user's own."""
        module = getattr(type(self).forward, "__module__", "")
        return type(self).__name__ if module.startswith("oarlock.") else ""

    def _call_with_hooks(self, /, *inputs: Any, **kwargs: Any) -> Any:
        outputs, called = None, set()

        def after(number: int, hook: Hook) -> Any:
            called.add(number)
            extra = [kwargs] if number in self._hooks_with_kwargs else []
            return hook(self, inputs, *extra, outputs)

        try:
            for number, hook in list(self._forward_pre_hooks.items()):
                if number in self._hooks_with_kwargs:
                    inputs, kwargs = hook(self, inputs, kwargs) or (inputs, kwargs)
                elif (result := hook(self, inputs)) is not None:
                    inputs = result if isinstance(result, tuple) else (result,)
            outputs = forward_of(self)(*inputs, **kwargs)
            for number, hook in list(self._forward_post_hooks.items()):
                if (result := after(number, hook)) is not None:
                    outputs = result
        except Exception:
            for number, hook in list(self._forward_post_hooks.items()):
                if number in self._hooks_always_called - called:
                    try:
                        after(number, hook)
                    except Exception as error:  # it must not hide the first one
                        warnings.warn(f"a forward hook failed too: {error!r}", stacklevel=3)
            raise
        return outputs

    def register_forward_pre_hook(
        self, hook: Hook, *, prepend: bool = False, with_kwargs: bool = False
    ) -> HookRemoveHelper:
        """Call `hook` before each `forward`, until `remove()` is called on the result.

        Args:
            hook: Called as `hook(layer, inputs)`, and may return other inputs. With `with_kwargs`
                it is `hook(layer, inputs, kwargs)`, and may return a pair of both.
        """
        handle = HookRemoveHelper(self._forward_pre_hooks, hook, prepend)
        if with_kwargs:
            self._hooks_with_kwargs.add(handle._hook_id)
        return handle

    def register_forward_post_hook(
        self,
        hook: Hook,
        *,
        prepend: bool = False,
        with_kwargs: bool = False,
        always_call: bool = False,
    ) -> HookRemoveHelper:
        """Call `hook` after each `forward`, until `remove()` is called on the result.

        Args:
            hook: Called as `hook(layer, inputs, outputs)`, and may return other outputs. With
                `with_kwargs` it is `hook(layer, inputs, kwargs, outputs)`.
            always_call: Whether the hook runs even if `forward` raises.
        """
        handle = HookRemoveHelper(self._forward_post_hooks, hook, prepend)
        if with_kwargs:
            self._hooks_with_kwargs.add(handle._hook_id)
        if always_call:
            self._hooks_always_called.add(handle._hook_id)
        return handle

    register_forward_hook = register_forward_post_hook

    def backward(self, *inputs: Any) -> Any:
        """Layers have no backward of their own: call it on the loss."""
        raise ValueError("Layer.backward: call backward on a tensor, such as the loss")

    def full_name(self) -> str:
        """The generated name, such as `linear_0`."""
        return self._full_name

    def create_parameter(
        self,
        shape: ShapeLike,
        attr: ParamAttrLike | None = None,
        dtype: DTypeLike | None = None,
        is_bias: bool = False,
        default_initializer: Callable[..., Any] | None = None,
        device: PlaceLike | None = None,
    ) -> Any:
        """A new parameter that is named after this layer. Assign it to an attribute to register it.

        See `paddle.create_parameter`.

        Returns:
            The parameter, or None if `attr` is False.

        Example:
            >>> layer = paddle.nn.Layer()
            >>> layer.shift = layer.create_parameter([2], is_bias=True)
            >>> layer.state_dict()["shift"].tolist()
            [0.0, 0.0]
        """
        attr = None if isinstance(attr, str) and not attr else attr
        with places.placed_on(places.to_place(device)):
            return self._helper.create_parameter(attr, shape, dtype, is_bias, default_initializer)

    def create_tensor(
        self,
        name: str | None = None,
        persistable: bool | None = None,
        dtype: DTypeLike | None = None,
    ) -> Tensor:
        """An empty tensor named after this layer, to be assigned to later.

        Args:
            name: What follows the layer's own name in the tensor's. None generates it.
            persistable: Whether a Program keeps its value between runs, and saves it.
            dtype: Its type. None means the default float type.
        """
        name = f"{self._full_name}.{name or names.generate('_generated_var')}"
        x = create_persistent(name, (0,), dtypes.to_numpy(dtype), lambda x: None)
        x.persistable = bool(persistable)
        return x

    create_variable = create_tensor

    def train(self: L, mode: bool = True) -> L:
        """Switch this layer and all below it to training, in which they start.

        The mode changes layers such as dropout and batch norm. It does not decide whether gradients
        are recorded.

        Args:
            mode: False switches to inference instead.

        Returns:
            This layer.

        Example:
            >>> model = paddle.nn.Sequential(paddle.nn.Dropout()).eval()
            >>> model.train()[0].training
            True
        """
        if not isinstance(mode, bool):
            raise ValueError(f"train: mode must be a bool, got {mode!r}")
        return self._set_training(mode)

    def eval(self: L) -> L:
        """Switch this layer and all below it to inference.

        Dropout then drops nothing, and batch norm takes its running statistics. Gradients are still
        recorded, unless under `paddle.no_grad`.

        Returns:
            This layer.

        Example:
            >>> dropout = paddle.nn.Dropout(0.9).eval()
            >>> dropout(paddle.ones([3])).tolist()
            [1.0, 1.0, 1.0]
        """
        return self._set_training(False)

    def _set_training(self: L, mode: bool) -> L:
        for layer in self.sublayers(include_self=True):
            layer.training = mode
        return self

    def apply(self: L, fn: Callable[[Any], Any]) -> L:
        """Call `fn` on every sublayer, children first, and then on this one.

        Args:
            fn: Takes a layer. Its result is not used.

        Returns:
            This layer.

        Example:
            >>> model, seen = paddle.nn.Sequential(paddle.nn.ReLU()), []
            >>> model = model.apply(lambda layer: seen.append(type(layer).__name__))
            >>> seen
            ['ReLU', 'Sequential']
        """
        for layer in self.children():
            layer.apply(fn)
        fn(self)
        return self

    def clear_gradients(self, set_to_zero: bool = True) -> None:
        """Make the gradients of trainable parameters zeros, or None if not `set_to_zero`."""
        for x in self.parameters():
            if x.trainable:
                x.clear_gradient(set_to_zero)

    def zero_grad(self, set_to_none: bool = True) -> None:
        """Make the gradients of all parameters None, or zeros if not `set_to_none`."""
        for x in self.parameters():
            x.clear_gradient(not set_to_none)

    def requires_grad_(self: L, requires_grad: bool = True) -> L:
        """Let all parameters have gradients, or freeze them if `requires_grad` is False."""
        for x in self.parameters():
            x.stop_gradient = not requires_grad
        return self

    def extra_repr(self) -> str:
        """The settings that `repr` shows."""
        return ""

    def __repr__(self) -> str:
        lines = self.extra_repr().splitlines()
        if len(lines) <= 1 and not self._sub_layers:
            return f"{type(self).__name__}({''.join(lines)})"
        lines += [f"({name}): {layer!r}" for name, layer in self._sub_layers.items()]
        body = "\n".join(["", *lines]).replace("\n", "\n  ")
        return f"{type(self).__name__}({body}\n)"

    def _cast_state(self: L, dtype: Any, floats_only: bool, excluded: tuple[Any, ...] = ()) -> L:
        """Cast tensors in place, so that optimizers and other holders see the change."""
        dtype = dtypes.to_numpy(dtype)
        for layer in self.sublayers(include_self=True):
            if isinstance(layer, excluded):
                continue
            for _, x in layer._own_state(all_buffers=True):
                if x._dtype != dtype and (dtypes.is_inexact(x._dtype) or not floats_only):
                    _cast_in_place(x, dtype)
            layer._dtype = dtype.name
        return self

    def to(
        self: L,
        device: PlaceLike | DTypeLike | Tensor | None = None,
        dtype: DTypeLike | None = None,
        blocking: bool | None = None,
        non_blocking: bool | None = None,
    ) -> L:
        """Move and cast the parameters and buffers in place, and return this layer.

        Args:
            device: Where to move them, such as "cpu" or "gpu:0". It may also be a dtype, or a
                tensor whose device and dtype to take.
            dtype: The type to cast the floats to. Integers stay as they are.
            blocking, non_blocking: Only tunes speed on Paddle, and has no effect.
        """
        if isinstance(device, Tensor):
            dtype, device = device.dtype, device.place
        elif device is not None and dtype is None:
            with contextlib.suppress(dtypes.UnknownDtype):
                device, dtype = None, dtypes.to_numpy(device)
        if device is not None:
            place = places.to_place(device)
            for layer in self.sublayers(include_self=True):
                for _, x in layer._own_state(all_buffers=True):
                    _move_in_place(x, place)
        return self if dtype is None else self._cast_state(dtype, floats_only=True)

    def astype(self: L, dtype: DTypeLike | None = None) -> L:
        """Cast all parameters and buffers to `dtype`, integers too."""
        return self if dtype is None else self._cast_state(dtype, floats_only=False)

    def _convert_floats(self: L, dtype: str, excluded_layers: Any) -> L:
        if excluded_layers is None:
            kept = [x for x in self.sublayers(True) if x._keeps_precision and dtype != "float32"]
            excluded_layers = list(map(type, kept))
        listed = excluded_layers if isinstance(excluded_layers, list | tuple) else [excluded_layers]
        return self._cast_state(dtype, True, tuple(listed))

    def float16(self: L, excluded_layers: LayerClasses | None = None) -> L:
        """Cast floats to float16.

        Args:
            excluded_layers: A class of layers whose own tensors stay as they are, or a list of
                classes. None means the batch norms.
        """
        return self._convert_floats("float16", excluded_layers)

    def bfloat16(self: L, excluded_layers: LayerClasses | None = None) -> L:
        """Cast floats to bfloat16.

        Args:
            excluded_layers: A class of layers whose own tensors stay as they are, or a list of
                classes. None means the batch norms.
        """
        return self._convert_floats("bfloat16", excluded_layers)

    def float(self: L, excluded_layers: LayerClasses | None = None) -> L:
        """Cast floats to float32, except in layers of the class or classes `excluded_layers`."""
        return self._convert_floats("float32", excluded_layers)

    def half(self: L) -> L:
        """Cast all floats to float16."""
        return self.to(dtype="float16")

    def double(self: L) -> L:
        """Cast all floats to float64."""
        return self.to(dtype="float64")

    def type(self: L, dst_type: DTypeLike) -> L:
        """Cast all parameters and buffers to `dst_type`, integers too."""
        return self.astype(dst_type)

    def cpu(self: L) -> L:
        """Move to the host."""
        return self.to("cpu")

    def cuda(self: L, device: PlaceLike | None = None) -> L:
        """Move to a GPU.

        Args:
            device: Its number, name or place. None means the current GPU, or else the first.
        """
        return self.to(places.to_gpu(device))

    def xpu(self: L, device: int | None = None) -> L:
        """Raises, as Paddle does where there is no such device.

        Args:
            device: The number of the XPU.
        """
        return self.to(f"xpu:{device or 0}")


Module = Layer


def _move_in_place(x: Any, place: places.Place) -> None:
    """So that optimizers and other holders see the change. A Program runs where its Executor is."""
    if x._has_data and x.place != place:
        grad = x.grad
        replace_data(x, placement.put(x._array(), place))
        if grad is not None:
            x.grad = grad.to(place)


def _cast_in_place(x: Any, dtype: np.dtype) -> None:
    grad = x.grad
    with recording(False):
        replace_data(x, ops.cast(x, dtype)._array())
    if grad is not None and dtypes.is_inexact(dtype):
        x.grad = grad
