"""The base of all layers: calling, hooks, modes, state and dtypes."""

from __future__ import annotations

import contextlib
import functools
import re
import warnings
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeVar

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
from oarlock.nn.layer._hooks import Hook, HookRemoveHelper
from oarlock.nn.layer._state import Stateful
from oarlock.nn.layer.parameters import LayerHelper

__all__ = ["Layer", "Module"]

L = TypeVar("L", bound="Layer")


@functools.cache
def _snake_case(name: str) -> str:
    """Paddle's spelling, which checkpoints depend on: Conv2D is conv2d, and ReLU is re_lu."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])", "_", name).lower()


class Layer(Stateful):
    """A function with parameters. Subclasses assign their parts and define `forward`."""

    # A layer that keeps its dtype when `half` or `bfloat16` converts the model sets this.
    _keeps_precision = False

    def __init__(self, name_scope: str | None = None, dtype: Any = "float32") -> None:
        super().__init__()
        self.training = True
        self._full_name = names.generate(name_scope or _snake_case(type(self).__name__))
        self._helper = LayerHelper(self._full_name)
        self._dtype = dtype
        self._forward_pre_hooks: OrderedDict[int, Hook] = OrderedDict()
        self._forward_post_hooks: OrderedDict[int, Hook] = OrderedDict()
        self._hooks_with_kwargs: set[int] = set()
        self._hooks_always_called: set[int] = set()

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        """What the layer computes. Call the layer itself, so that its hooks run."""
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
        """Call `hook(layer, inputs[, kwargs])` before `forward`; it may return replacements."""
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
        """Call `hook(layer, inputs[, kwargs], outputs)` after `forward`; it may return others.

        With `always_call` it runs even if `forward` raises.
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
        shape: Any,
        attr: Any = None,
        dtype: Any = None,
        is_bias: bool = False,
        default_initializer: Any = None,
        device: Any = None,
    ) -> Any:
        """A parameter named after this layer, yet to be assigned; None if `attr` is False."""
        attr = None if isinstance(attr, str) and not attr else attr
        with places.placed_on(places.to_place(device)):
            return self._helper.create_parameter(attr, shape, dtype, is_bias, default_initializer)

    def create_tensor(
        self, name: str | None = None, persistable: bool | None = None, dtype: Any = None
    ) -> Tensor:
        """An empty tensor named after this layer, to be assigned to later."""
        name = f"{self._full_name}.{name or names.generate('_generated_var')}"
        x = create_persistent(name, (0,), dtypes.to_numpy(dtype), lambda x: None)
        x.persistable = bool(persistable)
        return x

    create_variable = create_tensor

    def train(self: L, mode: bool = True) -> L:
        """Switch this layer and all below it to training, or with False to inference."""
        if not isinstance(mode, bool):
            raise ValueError(f"train: mode must be a bool, got {mode!r}")
        return self._set_training(mode)

    def eval(self: L) -> L:
        """Switch this layer and all below it to inference."""
        return self._set_training(False)

    def _set_training(self: L, mode: bool) -> L:
        for layer in self.sublayers(include_self=True):
            layer.training = mode
        return self

    def apply(self: L, fn: Callable[[Any], Any]) -> L:
        """Call `fn` on every sublayer, children first, and then on this one."""
        for layer in self.children():
            layer.apply(fn)
        fn(self)
        return self

    def clear_gradients(self, set_to_zero: bool = True) -> None:
        """Make the gradients of trainable parameters zeros, or None."""
        for x in self.parameters():
            if x.trainable:
                x.clear_gradient(set_to_zero)

    def zero_grad(self, set_to_none: bool = True) -> None:
        """Make the gradients of all parameters None, or zeros."""
        for x in self.parameters():
            x.clear_gradient(not set_to_none)

    def requires_grad_(self: L, requires_grad: bool = True) -> L:
        """Thaw or freeze all parameters."""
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
        device: Any = None,
        dtype: Any = None,
        blocking: bool | None = None,
        non_blocking: bool | None = None,
    ) -> L:
        """Move to `device`, and cast the floating parameters and buffers to `dtype`.

        The first argument may also be a dtype, or a tensor to match. Blocking has no effect.
        """
        if isinstance(device, Tensor):
            device, dtype = device.place, device.dtype
        elif device is not None and dtype is None:
            with contextlib.suppress(dtypes.UnknownDtype):
                device, dtype = None, dtypes.to_numpy(device)
        if device is not None:
            place = places.to_place(device)
            for layer in self.sublayers(include_self=True):
                for _, x in layer._own_state(all_buffers=True):
                    _move_in_place(x, place)
        return self if dtype is None else self._cast_state(dtype, floats_only=True)

    def astype(self: L, dtype: Any = None) -> L:
        """Cast all parameters and buffers, integers too."""
        return self if dtype is None else self._cast_state(dtype, floats_only=False)

    def _convert_floats(self: L, dtype: str, excluded_layers: Any) -> L:
        if excluded_layers is None:
            kept = [x for x in self.sublayers(True) if x._keeps_precision and dtype != "float32"]
            excluded_layers = list(map(type, kept))
        listed = excluded_layers if isinstance(excluded_layers, list | tuple) else [excluded_layers]
        return self._cast_state(dtype, True, tuple(listed))

    def float16(self: L, excluded_layers: Any = None) -> L:
        """Cast floats to float16, except in the given classes of layer: by default, batch norms."""
        return self._convert_floats("float16", excluded_layers)

    def bfloat16(self: L, excluded_layers: Any = None) -> L:
        """Cast floats to bfloat16, except in the given classes: by default, batch norms."""
        return self._convert_floats("bfloat16", excluded_layers)

    def float(self: L, excluded_layers: Any = None) -> L:
        """Cast floats to float32, except in layers of the given classes."""
        return self._convert_floats("float32", excluded_layers)

    def half(self: L) -> L:
        """Cast all floats to float16."""
        return self.to(dtype="float16")

    def double(self: L) -> L:
        """Cast all floats to float64."""
        return self.to(dtype="float64")

    def type(self: L, dst_type: Any) -> L:
        """Cast all parameters and buffers, integers too."""
        return self.astype(dst_type)

    def cpu(self: L) -> L:
        """Move to the host."""
        return self.to("cpu")

    def cuda(self: L, device: Any = None) -> L:
        """Move to a GPU."""
        return self.to(places.to_gpu(device))

    def xpu(self: L, device: Any = None) -> L:
        """Raises, as Paddle does where there is no such device."""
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
