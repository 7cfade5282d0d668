"""The builder of `to_static`: it gives a function stand-ins for its arguments."""

from collections.abc import Callable, Collection, Container, Sequence
from typing import Any

from oarlock._core import dtypes
from oarlock._core.context import current_builder
from oarlock._core.sizes import Symbol
from oarlock._core.tensor import Tensor
from oarlock._errors import ValueUnknown
from oarlock._graph.builder import Builder, Capture
from oarlock._graph.free_numbers import Freedom, FreeNumber
from oarlock._graph.ir import Var
from oarlock._graph.training import Training
from oarlock._graph.values import AsEager, Traced, Value
from oarlock.jit import arguments, rewrite


class Tracer(Builder):
    """`numbers` are those of the call's `Signature`, and those at the places `free` may vary.

    Python gets a free size as a 0-D tensor, as in Paddle, or with `as_numbers` as a free number.
    """

    def __init__(
        self,
        given: Any,
        numbers: Sequence[Any] = (),
        free: Collection[int] = (),
        *,
        as_eager: bool = False,
        as_numbers: bool = False,
        rewrites: bool = False,
        trains: bool = False,
    ) -> None:
        super().__init__(value_type=AsEager if as_eager else Traced)
        self.replayed, self.as_eager, self.rewrites = True, as_eager, rewrites
        self.numbers, self.free = list(numbers), frozenset(free)
        if as_eager or as_numbers:
            self.freedom = Freedom(self.numbers, self.refuse)
        self.arguments: list[Capture] = []
        self.were_frozen: list[bool] = []
        self.floats: list[tuple[int, Value]] = []  # the free ones, by their place
        self.tracked: set[Var] = set()  # the inputs that come with a history
        self.lasting: Collection[int] = ()  # the objects that were there before the call, by id
        self._count = 0
        self.training = Training(self) if trains else None
        self.given = arguments.map_leaves(self._stand_in, given)

    def _stand_in(self, x: Any) -> Any:
        if arguments.may_be_free(x):
            self._count += 1
            return self._free_float(self._count - 1) if self._count - 1 in self.free else x
        if not isinstance(x, Tensor):
            return x
        for capture in self.arguments:
            if capture.source is x:
                return capture.stand_in
        places = range(self._count, self._count + x.ndim)
        self._count += x.ndim
        loose = [axis for axis, at in enumerate(places) if at in self.free]
        stand_in = self.stand_in_for(x, loose)
        if self.freedom is not None:
            self.freedom.places.update({stand_in._shape[axis]: places[axis] for axis in loose})  # type: ignore[misc]
        self.arguments.append(Capture(x, stand_in._data, stand_in))
        self.were_frozen.append(x._node is None)
        return stand_in

    def stand_in_for(self, x: Tensor, free_axes: Container[int] = ()) -> Value:
        stand_in = super().stand_in_for(x, free_axes)
        if x._node is not None:
            self.tracked.add(stand_in._data)
        if self.training is not None:
            self.training.note(x, stand_in)
        return stand_in

    def _free_float(self, at: int) -> FreeNumber:
        assert self.freedom is not None
        self.floats.append((at, x := self.input((), dtypes.FLOAT64)))
        self.freedom.places[symbol := Symbol("item", x._data, x)] = at
        return FreeNumber(symbol, self.freedom)

    def inputs(self) -> list[Capture]:
        floats = [Capture(x, x._data, x) for _, x in self.floats]
        gradients = self.training.held if self.training else []
        return [*self.arguments, *floats, *self.captures.values(), *gradients]

    def check_is_free(self, symbol: Symbol) -> Symbol:
        """Raise unless the arguments alone tell its value."""
        if self.freedom is None:
            raise ValueUnknown("Python needs a size that only running the ops tells")
        self.freedom.value(symbol, self.numbers)
        return symbol

    def forward_of(self, layer: Any) -> Callable[..., Any]:
        return rewrite.converted(layer.forward) if self.rewrites else layer.forward

    def release(self) -> None:
        """Let go of the call's tensors and objects, since variables keep their builder."""
        self.arguments, self.given, self.lasting, self.refusals = [], None, (), []
        self.captures.clear()
        self.training = None


def inlined(target: Callable[..., Any]) -> Callable[..., Any]:
    """What to run for a `to_static` function while some graph is being built."""
    return (
        rewrite.converted(target) if getattr(current_builder().root(), "rewrites", True) else target
    )
