"""What a traced function does to train: `.grad`, `backward`, and the learning rate.

Note [Training in a trace]
A stand-in is a leaf with a `.grad` of its own, so `backward` and the optimizers run on stand-ins as
they are, and become ops and writes. When the function first touches a `.grad`, the stand-in's takes
on the state of the real one: none, zeros, or a tensor, which becomes an input. A replay needs those
states again, and leaves in each `.grad` what the stand-in's ended with.

A schedule stays in Python, since it changes at each call. The graph asks for the rate when it runs,
and a schedule that is stepped after the rate was read is stepped after the graph.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from oarlock import _ops as ops
from oarlock._autograd import listening
from oarlock._core import dtypes
from oarlock._core.context import current_builder, resolve
from oarlock._core.tape import Node, Port, Tap, reached_from
from oarlock._core.tensor import EagerTensor, Tensor
from oarlock._graph.builder import Builder, Capture, Outside
from oarlock._graph.values import Untraceable

# The shape, dtype and type of array of the tensor in a `.grad`, or None; `Tap.zeroed`; `Tap.dtype`.
State = tuple[Any, bool, Any]
_EMPTY: State = None, False, None


def tap_of(x: Tensor) -> Tap | None:
    node = x._node or x._parked
    return None if node is None else node.tap


def state_of(tap: Tap | None) -> State | None:
    """What a replay needs of the `.grad` in `tap`, or None if no graph can stand for that."""
    if tap is None:
        return _EMPTY
    if tap.hooks or tap.listeners:
        return None
    if (g := tap.grad) is None:
        return None, tap.zeroed, tap.dtype
    if type(g) is not EagerTensor or g._node is not None:
        return None
    return (g._data.shape, g._data.dtype, type(g._data)), tap.zeroed, tap.dtype


class Later(NamedTuple):
    """A call of a method that follows the graph."""

    owner: Any
    name: str
    args: tuple[Any, ...]

    def __call__(self) -> None:
        getattr(self.owner, self.name)(*self.args)


class Training:
    """Belongs to the builder of a call. See Note [Training in a trace]."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._inputs: dict[Tensor, State | None] = {}  # by stand-in
        self.before: Mapping[int, State | None] = {}  # by a source's id, if it has changed since
        self.opened: dict[Tensor, State] = {}  # the stand-ins whose `.grad` was touched
        self.held: list[Capture] = []  # the tensors that were in those
        self.later: list[Later] = []
        self.has_backward = self.has_read_rate = False

    def note(self, source: Tensor, stand_in: Tensor) -> None:
        state = self.before.get(id(source), state_of(tap_of(source)))
        self._inputs[stand_in] = state if source.is_leaf else None

    def refuse(self, reason: str) -> Exception:
        return self._builder.refuse(Untraceable(reason))

    def open(self, x: Tensor) -> Tensor:
        """The traced tensor whose `.grad` stands for that of `x`."""
        x = resolve(x)
        if x in self.opened or x not in self._inputs:
            return x
        state, tap = self._inputs[x], tap_of(x)
        if state is None or (tap is None and state != _EMPTY):
            raise self.refuse("it uses a .grad that is sparse, has hooks, or is not of a leaf")
        self.opened[x] = state
        if tap is not None:
            held, tap.zeroed, tap.dtype = state
            if held is not None:
                tap.grad = grad = self._builder.input(*held[:2])
                self.held.append(Capture(grad, grad._data, grad))
        return x

    def open_leaves(self, outputs: Sequence[Tensor]) -> None:
        """Prepare for `backward` from `outputs`."""
        self.has_backward = True
        if listening.after_next_backward:
            raise self.refuse("a hook waits for the end of backward")
        reached = reached_from(node for y in outputs if (node := resolve(y)._node))
        if any(type(node) is Outside for node in reached):
            raise self.refuse("backward needs the history of a tensor from outside")
        for x in list(self._inputs):
            if (x._node or x._parked) in reached:
                self.open(x)

    @property
    def is_used(self) -> bool:
        return bool(self.has_backward or self.opened or self.later)


def traced_training() -> Training | None:
    """The `Training` of the call that is being traced, if any."""
    if (builder := current_builder()) is None or (training := builder.root().training) is None:
        return None
    if builder.parent is not None:
        raise training.refuse("a branch or a loop cannot use .grad or backward")
    return training


def rate_from(read: Callable[[], float]) -> Any:
    """`read()`, which a graph calls at each run.

    `jit/observer.py` does not look into it, so the trace does not depend on the schedule's state.
    """
    if (builder := current_builder()) is None:
        return read()
    if (training := builder.root().training) is not None:
        if training.later:
            raise training.refuse("it steps an optimizer after it has stepped a schedule")
        training.has_read_rate = True
    return ops.host_number(read=read, dtype=dtypes.FLOAT64)._number()


def after_rates(owner: Any, name: str, *args: Any) -> None:
    """Call a method of a schedule: now, or after each run of a graph that has read a rate."""
    call, builder = Later(owner, name, args), current_builder()
    training = builder and builder.root().training
    if training and training.has_read_rate and traced_training():
        training.later.append(call)
    else:
        call()


def is_spent(node: Node) -> bool:
    """Whether backward has passed, and freed it."""
    return node.joint.args is None if type(node) is Port else node.edges is None


def spend(y: Tensor, like: Any) -> None:
    """Give `y` the history that backward leaves to the result of the op `like`."""
    y._node = Node(like, y._data)
    y._node.edges = None
