"""Functions with a gradient of the user's own."""

from __future__ import annotations

import weakref
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from oarlock import _ops as ops
from oarlock._autograd.undo import as_saved
from oarlock._autograd.writes import take_over
from oarlock._core import memory, trees
from oarlock._core.context import current_builder, is_recording, levels, packer, recording, resolve
from oarlock._core.outside import outside_graphs
from oarlock._core.rules import Rule, Signature
from oarlock._core.tape import Differentiable, Packed, Port, line_if_needed, record
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock.autograd.opaque import as_one_op, tensors_in

_PULL = Rule(lambda g, pull: pull(g), Signature(lambda: None))


class PyLayerContext:
    """Carries what `forward` leaves for `backward`; any attribute may be set on it."""

    def __init__(self) -> None:
        self._saved: tuple[Any, ...] = ()
        self._saved_at = 0
        self._result_numbers: list[int | None] = []  # for each saved leaf, which result it is
        self._ports: weakref.WeakSet[Port] = weakref.WeakSet()
        self._constant: tuple[Tensor, ...] = ()
        self.materialize_grads = True

    if TYPE_CHECKING:  # so that a checker allows the user's own attributes

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def save_for_backward(self, *tensors: Any) -> None:
        """Keep tensors for `saved_tensor`."""
        self._saved = tensors

    def saved_tensor(self) -> tuple[Any, ...]:
        """What was saved. Inputs and results have their history, so `backward` has derivatives."""
        if not self._saved_at:
            return self._saved
        restored = map(self._restored, trees.leaves(self._saved), self._result_numbers)
        return trees.with_leaves(self._saved, restored)

    def _restored(self, x: Any, result_number: int | None) -> Any:
        x = x.unpack() if isinstance(x, Packed) else as_saved(x, self._saved_at, "PyLayer")
        port = next(iter(self._ports), None)
        if result_number is None or port is None:
            return x
        return x._alias(port.joint.port(result_number, x._data))

    def _seal(self, results: list[Tensor]) -> None:
        """Note which results were saved, and hand all that was saved to the hooks."""
        numbers = {id(y): n for n, y in enumerate(results) if not self._is_constant(y)}
        self._saved_at = memory.now()
        self._result_numbers = [
            numbers.get(id(x)) if getattr(x, "_node", None) is None else None
            for x in trees.leaves(self._saved)
        ]
        if (pack := packer()) is not None:
            self._saved = trees.map_leaves(pack, self._saved)

    def _is_constant(self, y: Tensor) -> bool:
        return any(y is x for x in self._constant)

    def mark_non_differentiable(self, *tensors: Tensor) -> None:
        """These results get no history."""
        self._constant = tensors

    def mark_not_inplace(self, *tensors: Tensor) -> None:
        """An input that is returned unchanged always comes back as a new tensor here."""

    def set_materialize_grads(self, value: bool) -> None:
        """If `value` is false, `backward` gets None, not zeros, for a result that was not used."""
        self.materialize_grads = value

    def set_grad_in_dtype_consistent(self, flag: bool) -> None:
        """The gradient of a result always has that result's dtype, so `flag` must be True."""
        if not flag:
            raise Unsupported("set_grad_in_dtype_consistent: a gradient has its result's dtype")


class PyLayer:
    """Subclass it with static `forward(ctx, ...)` and `backward(ctx, *grads)`, and call `apply`.

    `backward` gets a gradient for each tensor that `forward` returned, and returns one for each
    tensor that it took. It may leave out those of the last ones, if they need none.

    Example:
        >>> class Round(paddle.autograd.PyLayer):  # with the gradient of the identity
        ...     @staticmethod
        ...     def forward(ctx, x): return x.round()
        ...     @staticmethod
        ...     def backward(ctx, grad): return grad
        >>> x = paddle.to_tensor([0.3], stop_gradient=False)
        >>> Round.apply(x).backward(); x.grad.tolist()
        [1.0]
    """

    @staticmethod
    def forward(ctx: PyLayerContext, *args: Any, **kwargs: Any) -> Any:
        """Compute the results, with the tape off, and leave in `ctx` what `backward` needs."""
        raise NotImplementedError("a PyLayer must define forward")

    @staticmethod
    def backward(ctx: PyLayerContext, *args: Any, **kwargs: Any) -> Any:
        """From the gradients of the results, those of the inputs. `ctx` is that of `forward`."""
        raise NotImplementedError("a PyLayer must define backward")

    @classmethod
    def apply(cls, *args: Any, **kwargs: Any) -> Any:
        """Call `forward` with these arguments, and record `backward` as its gradient."""
        ctx = PyLayerContext()
        if not is_recording() and not levels():
            return cls.forward(ctx, *args, **kwargs)
        inputs = [resolve(x) for x in tensors_in([args, kwargs])]
        if any(x._level for x in inputs):
            return as_one_op(cls.__name__, cls.apply, partial(cls.forward, ctx), args, kwargs)
        nodes = [x._node for x in inputs]
        started = memory.now()
        with recording(False):
            result = cls.forward(ctx, *args, **kwargs)
        if not is_recording() or not any(nodes):
            return result
        specs = [(y._shape, y._dtype) for y in tensors_in(result)]

        def pull(grads: Sequence[Tensor | None]) -> list[Any]:
            given = [
                ops.copy(ops.conj(g))
                if g is not None
                else ops.full(shape=shape, value=0, dtype=dtype)
                if ctx.materialize_grads
                else None
                for g, (shape, dtype) in zip(grads, specs, strict=True)
            ]
            found = trees.leaves(cls.backward(ctx, *given))
            if len(found) > len(nodes) or any(nodes[len(found) :]):
                raise InvalidArgument(
                    f"{cls.__name__}.backward must return {len(nodes)} gradients, got {len(found)}"
                )
            found += [None] * (len(nodes) - len(found))
            return [None if g is None else ops.copy(ops.conj(g)) for g in found]

        if (builder := current_builder()) is not None and builder.replayed:
            return _in_graph(result, inputs, ctx, pull)
        before = [x._alias(node) for x, node in zip(inputs, nodes, strict=True)]
        op, line = Differentiable(cls.__name__, joint=_PULL), line_if_needed(inputs[0]._data)
        joint = record(op, before, {"pull": pull}, (None,) * len(specs), line)
        indices = iter(range(len(specs)))

        def attach(y: Any) -> Any:
            if not isinstance(y, Tensor):
                return y
            port = joint.port(next(indices), y._data)
            if ctx._is_constant(y):
                return resolve(y)._alias()
            ctx._ports.add(port)
            is_input = any(y is x for x in inputs)
            if is_input and y._has_data and memory.writes_since(y._data, started):
                return take_over(y, port)
            return resolve(y)._alias(port)

        attached = trees.map_leaves(attach, result)
        ctx._seal(tensors_in(result))
        return attached


@outside_graphs  # `backward` would be traced, and miss what has changed by the time that it runs
def _in_graph(result: Any, inputs: list[Tensor], ctx: PyLayerContext, backward: Any) -> Any:
    """A graph that is replayed has no tape to hold `backward`, so an op holds it."""
    from oarlock._graph.custom import with_gradient  # it loads the passes and the plans

    outputs = iter(
        with_gradient([resolve(y)._alias() for y in tensors_in(result)], inputs, backward)
    )

    def attach(y: Any) -> Any:
        if not isinstance(y, Tensor):
            return y
        return next(outputs)._alias() if ctx._is_constant(y) else next(outputs)

    return trees.map_leaves(attach, result)
