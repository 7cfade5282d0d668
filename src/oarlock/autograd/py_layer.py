"""Functions with a gradient of the user's own."""

from typing import Any

from oarlock import _ops as ops
from oarlock._core import memory, trees
from oarlock._core.errors import InvalidArgument, Overwritten
from oarlock._core.state import recording, resolve, state
from oarlock._core.tape import Joint
from oarlock._core.tensor import Tensor
from oarlock._graph.builder import current_builder
from oarlock._graph.custom import with_gradient


class PyLayerContext:
    """Carries what `forward` leaves for `backward`; any attribute may be set on it."""

    def __init__(self) -> None:
        self._saved: tuple[Any, ...] = ()
        self._saved_at = 0
        self._constant: tuple[Tensor, ...] = ()
        self.materialize_grads = True

    def save_for_backward(self, *tensors: Any) -> None:
        self._saved = tensors

    def saved_tensor(self) -> tuple[Any, ...]:
        for x in trees.leaves(self._saved) if self._saved_at else ():
            if (
                isinstance(x, Tensor)
                and x._has_data
                and memory.writes_since(x._data, self._saved_at)
            ):
                raise Overwritten(
                    "PyLayer: backward needs a tensor that was written to after forward"
                )
        return self._saved

    def mark_non_differentiable(self, *tensors: Tensor) -> None:
        """These results get no history."""
        self._constant = tensors

    def mark_not_inplace(self, *tensors: Tensor) -> None:
        """An input that is returned as it is always comes back as a new tensor here."""

    def set_materialize_grads(self, value: bool) -> None:
        """Whether `backward` gets zeros, rather than None, for a result that was not used."""
        self.materialize_grads = value


class PyLayer:
    """Subclass it with static `forward(ctx, ...)` and `backward(ctx, *grads)`, and call `apply`.

    `backward` gets a gradient for each tensor that `forward` returned, and returns one for each
    tensor that it took.
    """

    @staticmethod
    def forward(ctx: Any, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError("a PyLayer must define forward")

    @staticmethod
    def backward(ctx: Any, *args: Any) -> Any:
        raise NotImplementedError("a PyLayer must define backward")

    @classmethod
    def apply(cls, *args: Any, **kwargs: Any) -> Any:
        ctx = PyLayerContext()
        inputs = [resolve(x) for x in _tensors_in([args, kwargs])]
        nodes = [x._node for x in inputs]
        with recording(False):
            result = cls.forward(ctx, *args, **kwargs)
        if not state.grad_enabled or not any(nodes):
            return result
        specs = [(y._shape, y._dtype) for y in _tensors_in(result)]

        def pull(grads: dict[int, Tensor], needs: list[bool], ctx: PyLayerContext) -> list[Any]:
            given = [
                ops.copy(ops.conj(grads[index]))
                if index in grads
                else ops.full(shape=shape, value=0, dtype=dtype)
                if ctx.materialize_grads
                else None
                for index, (shape, dtype) in enumerate(specs)
            ]
            found = trees.leaves(cls.backward(ctx, *given))
            if len(found) != len(nodes):
                raise InvalidArgument(
                    f"{cls.__name__}.backward must return {len(nodes)} gradients, got {len(found)}"
                )
            return [None if g is None else ops.copy(ops.conj(g)) for g in found]

        if (builder := current_builder()) is not None and builder.replayed:
            return _in_graph(result, inputs, ctx, lambda gs: pull(dict(enumerate(gs)), [], ctx))
        joint = Joint(cls.__name__, nodes, pull, [ctx])
        ctx._saved_at = joint.time
        indices = iter(range(len(specs)))

        def attach(y: Any) -> Any:
            if not isinstance(y, Tensor):
                return y
            index, constant = next(indices), any(y is x for x in ctx._constant)
            return resolve(y)._alias(None if constant else joint.port(index, y._data))

        return trees.map_leaves(attach, result)


def _in_graph(result: Any, inputs: list[Tensor], ctx: PyLayerContext, backward: Any) -> Any:
    """A graph that is replayed has no tape to hold `backward`, so an op holds it."""
    outputs = iter(
        with_gradient([resolve(y)._alias() for y in _tensors_in(result)], inputs, backward)
    )

    def attach(y: Any) -> Any:
        if not isinstance(y, Tensor):
            return y
        return next(outputs)._alias() if any(y is x for x in ctx._constant) else next(outputs)

    return trees.map_leaves(attach, result)


def _tensors_in(tree: Any) -> list[Tensor]:
    return [x for x in trees.leaves(tree) if isinstance(x, Tensor)]
