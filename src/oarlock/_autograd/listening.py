"""Tells listeners of a leaf's gradient as soon as it is whole, and when backward has ended.

Note [Early leaves]
The walk takes nodes by age, so parameters, which are older than any activation, would all come
last. A leaf that is listened to takes its turn just after its oldest reader instead.
"""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

from oarlock._core.tape import Node, Tap


class _Passes(threading.local):
    listened = False  # on the class, for all threads: until it is set, a pass pays nothing
    endings: dict[int, Any] | None = None


passes = _Passes()
# Each is called once, when a backward pass has ended.
after_next_backward: list[Callable[[], None]] = []


def listen(tap: Tap, listener: Callable[[], None]) -> None:
    """Call `listener` in backward, whenever the `.grad` of `tap` has been added to."""
    _Passes.listened = True
    tap.listeners.append(listener)


def endings() -> dict[int, Any]:
    """What a listener puts here is called, in the order of the keys, after the outermost pass."""
    assert passes.endings is not None
    return passes.endings


@contextlib.contextmanager
def ending() -> Iterator[None]:
    """Surrounds a backward pass. The outermost one calls the `endings` when it is over."""
    outer = passes.endings
    passes.endings = own = {} if outer is None else outer
    try:
        yield
    finally:
        passes.endings = outer
    if outer is None:
        for key in sorted(own):
            own[key]()


def early_turns(nodes: list[Any]) -> dict[Any, float]:
    """For each leaf with listeners that `nodes` lead to, the time at which to visit it."""
    seen, readers = set(nodes), dict[Any, int]()
    while nodes:
        node = nodes.pop()
        for parent in node.parents():
            if type(parent) is Node and parent.tap is not None and parent.tap.listeners:
                readers[parent] = min(node.time, readers.get(parent, node.time))
            elif parent not in seen:
                seen.add(parent)
                nodes.append(parent)
    # Each gets its own fraction, since the walk's heap cannot order nodes with equal times.
    pairs = enumerate(readers.items(), 1)
    return {leaf: time - number / (len(readers) + 1) for number, (leaf, time) in pairs}
