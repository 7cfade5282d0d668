"""Tensor's gradient: computing, reading, clearing and watching it."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd import history, rows
from oarlock._autograd.history import set_history
from oarlock._backends import places
from oarlock._core.context import building, resolve
from oarlock._core.outside import outside_graphs
from oarlock._core.tape import Node, Port, Tap
from oarlock._core.tensor import EagerTensor, Tensor
from oarlock._errors import InvalidArgument, Untransformable
from oarlock._graph.training import tap_of, traced_training
from oarlock._graph.values import Untraceable
from oarlock.autograd.gradients import run_backward
from oarlock.tensor._methods import extends_tensor


class HookHandle:
    """Removes the hook that it came with."""

    def __init__(self, tap: Tap, hook: Callable[..., Any]) -> None:
        self._hooks, self._number = tap.hooks, tap.add_hook(hook)

    def remove(self) -> bool:
        """Take the hook off, and say whether it was still on."""
        return self._hooks.pop(self._number, None) is not None


class GradNode:
    """One step of a tensor's history, to look at."""

    def __init__(self, node: Node) -> None:
        self._step = node

    def name(self) -> str:
        """The name of the op's gradient, in Paddle's form."""
        if self._step.is_leaf:
            return "GradNodeAccumulation"
        name = self._step.op.name.replace("power", "pow")
        return f"{name.title().replace('_', '')}GradNode"

    @property
    def next_functions(self) -> list[GradNode | None]:
        """The steps that made this one's inputs; for a leaf, None."""
        step = self._step.joint if isinstance(self._step, Port) else self._step
        return [*map(GradNode, step.parents())] or [None]


def _holder(x: Tensor) -> Tensor:
    """What has the `.grad` of `x`. See Note [Training in a trace]."""
    return x if (training := traced_training()) is None else training.open(x)


def _grad_dtype(x: Tensor) -> np.dtype:
    return x._dtype if (tap := tap_of(x)) is None or tap.dtype is None else tap.dtype


@extends_tensor
class _Gradient(Tensor):
    def backward(self, grad_tensor: Tensor | None = None, retain_graph: bool = False) -> None:
        """Add the gradient of this tensor to the `.grad` of each leaf that it depends on.

        Gradients add up over calls, until they are cleared. On a constant it does nothing.

        Args:
            grad_tensor: The weight of each element of this tensor, in its shape. None means ones,
                so that the sum is differentiated.
            retain_graph: Whether the history is kept for another call. Else it is freed.

        Example:
            >>> x = paddle.to_tensor([1.0, 3.0], stop_gradient=False)
            >>> (x**2).sum().backward()
            >>> x.grad.tolist()
            [2.0, 6.0]
        """
        if grad_tensor is not None:
            if not isinstance(grad_tensor, Tensor):
                raise AssertionError("The type of grad_tensor must be paddle.Tensor")
            if grad_tensor._shape != self._shape:
                raise AssertionError(
                    f"Tensor shape not match, Tensor of grad_tensor has {list(grad_tensor._shape)} "
                    f"where {list(self._shape)} is needed"
                )
        run_backward([self], [grad_tensor], retain_graph)

    @property
    def grad(self) -> Tensor | None:
        """What backward has added up here: for a leaf, or after `retain_grads`."""
        x: Tensor = self
        if building():
            if traced_training() is None and isinstance(self, EagerTensor):
                self._array()  # an export would keep one `.grad` for ever
            x = _holder(self)
        if (tap := tap_of(x)) is None:
            return None
        if tap.grad is None and tap.zeroed:
            with places.placed_on(self.place):
                tap.grad = ops.cast(ops.zeros_like(x), _grad_dtype(x))
        return tap.grad

    @grad.setter
    def grad(self, value: Tensor | None) -> None:
        x = _holder(self)
        if value is None:
            self.clear_gradient(False)
        elif (node := x._node or x._parked) is None or value._shape != self._shape:
            raise InvalidArgument(
                f"grad: needs stop_gradient=False and shape {list(self._shape)}, "
                f"got {self.stop_gradient} and {list(value._shape)}"
            )
        elif type(value) is rows.Rows:
            node.tapped().grad = rows.on_stored(lambda g: ops.cast(g, _grad_dtype(x)), value)
        else:
            node.tapped().grad = history.detach(ops.cast(value, _grad_dtype(x)))

    grad_ = grad

    def _grad_ivar(self) -> Tensor | None:
        return self.grad

    _grad_value = _grad_ivar

    @property
    @outside_graphs
    def grad_fn(self) -> GradNode | None:
        """The last step of this tensor's history."""
        return None if self._node is None else GradNode(self._node)

    @property
    def requires_grad(self) -> bool:
        """The opposite of `stop_gradient`."""
        return not self.stop_gradient

    @requires_grad.setter
    def requires_grad(self, value: bool) -> None:
        if not isinstance(value, bool):
            raise TypeError(f"requires_grad: needs a bool, got {type(value).__name__}")
        self.stop_gradient = not value

    def requires_grad_(self, requires_grad: bool = True) -> Tensor:
        """Set `requires_grad`, and return this tensor."""
        self.requires_grad = requires_grad
        return self

    def gradient(self) -> Any:
        """`.grad` as a NumPy array. A sparse one comes with the numbers of its rows."""
        if (g := self.grad) is None:
            return None
        return (g.numpy(), np.array(g.rows())) if g.is_selected_rows() else g.numpy()

    def clear_gradient(self, set_to_zero: bool = True) -> None:
        """Forget what backward has added to `.grad`.

        Args:
            set_to_zero: Whether `.grad` becomes zeros, rather than None. A sparse one always
                becomes None.

        Example:
            >>> x = paddle.to_tensor([1.0], stop_gradient=False)
            >>> (3 * x).backward()
            >>> x.clear_grad()
            >>> x.grad.tolist()
            [0.0]
        """
        if (tap := tap_of(_holder(self))) is not None:
            set_to_zero = set_to_zero and type(tap.grad) is not rows.Rows
            tap.zeroed = set_to_zero and (tap.zeroed or tap.grad is not None)
            tap.grad = None

    clear_grad = _zero_grads = clear_gradient

    def _copy_gradient_from(self, source: Tensor) -> None:
        self.grad = ops.copy(history.detach(source))

    @outside_graphs
    def retain_grads(self) -> None:
        """Keep the latest gradient in `.grad`, although this is no leaf.

        As in Paddle, it is that of the present value, and from before any hook added later.
        """
        if self.is_leaf or not self._has_data:
            return
        own = weakref.ref(self)

        def keep(g: Tensor) -> None:
            if (x := own()) is not None and (node := x._node or x._parked) is not None:
                node.tapped().grad = history.detach(ops.copy(g))

        self._node.tapped().add_hook(keep)  # type: ignore[union-attr]

    @outside_graphs
    def register_hook(self, hook: Callable[[Tensor], Tensor | None]) -> HookHandle:
        """Call `hook(grad)` in backward. A tensor that it returns replaces the gradient.

        The handle that is returned takes the hook off by `remove()`.
        """
        if (node := (x := resolve(self))._node) is None:
            raise RuntimeError("register_hook: needs a tensor with stop_gradient=False")
        if x._level and x._lowest()._node is not None:
            raise Untransformable(
                f"register_hook: a hook inside {x._level.name} cannot see the gradients that are "
                "taken outside; register it on an argument or a result"
            )
        if self._has_data and x is not self and (builder := x._data.owner).replayed:
            reason = "register_hook: a hook on a tensor from outside would outlive the traced call"
            raise builder.refuse(Untraceable(reason))
        return HookHandle(node.tapped(), hook)

    @outside_graphs
    def _register_backward_hook(self, hook: Callable[[], None]) -> None:
        """Call `hook()` whenever backward has added to the `.grad` of this leaf."""
        if self._node is None or not self._node.is_leaf:
            raise InvalidArgument("_register_backward_hook: needs a leaf with stop_gradient=False")
        self._node.tapped().listeners.append(hook)

    def detach(self) -> Tensor:
        """This tensor as a constant: the same memory, with no history.

        Returns:
            A tensor with `stop_gradient=True`. A write to either shows in both.

        Example:
            >>> x = paddle.to_tensor([3.0], stop_gradient=False)
            >>> (x * x.detach()).backward()
            >>> x.grad.tolist()
            [3.0]
        """
        return history.detach(self)

    def detach_(self) -> Tensor:
        """Drop this tensor's history."""
        self._drop_derivatives()
        set_history(self, None)
        self._link = None
        return self
