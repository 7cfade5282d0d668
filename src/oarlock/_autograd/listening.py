"""Tells listeners of a leaf's gradient as soon as it is whole, and when backward has ended.

Note [Early leaves]
The walk takes nodes by age, so parameters, which are older than any activation, would all come
last. For the length of a pass, a leaf that is listened to is dated just before its oldest reader.
"""

import threading
from collections.abc import Callable, Sequence
from typing import Any

from oarlock._core.state import resolve
from oarlock._core.tape import Node, Tap
from oarlock._core.tensor import Tensor


class _Passes(threading.local):
    listened = False  # on the class, for all threads: until it is set, a pass pays nothing
    endings: dict[int, Any] | None = None


_passes = _Passes()


def listen(tap: Tap, listener: Callable[[], None]) -> None:
    """Call `listener` in backward, whenever the `.grad` of `tap` has been added to."""
    _Passes.listened = True
    tap.listeners.append(listener)


def endings() -> dict[int, Any]:
    """What a listener puts here is called, in the order of the keys, after the outermost pass."""
    assert _passes.endings is not None
    return _passes.endings


def run_pass(walk: Callable[..., None], outputs: Sequence[Tensor], seeds: Any) -> None:
    """Run the `walk` back from `outputs`."""
    if not _passes.listened:
        return walk(outputs, seeds)
    outer = _passes.endings
    _passes.endings = own = {} if outer is None else outer
    readers = _oldest_readers(outputs)
    ages = {leaf: leaf.time for leaf in readers}
    for number, (leaf, time) in enumerate(readers.items(), 1):  # no two times may be equal
        leaf.time = time + number / (len(readers) + 1)
    try:
        walk(outputs, seeds)
    finally:
        _passes.endings = outer
        for leaf, time in ages.items():
            leaf.time = time
    for key in sorted(own) if outer is None else ():
        own[key]()


def _oldest_readers(outputs: Sequence[Tensor]) -> dict[Any, Any]:
    """For each leaf with listeners, the time of the oldest node that gives it a gradient."""
    stack: list[Any] = [node for y in outputs if (node := resolve(y)._node)]
    seen, times = set(stack), dict[Any, Any]()
    while stack:
        node = stack.pop()
        for parent in node.parents():
            if type(parent) is Node and parent.tap is not None and parent.tap.listeners:
                times[parent] = max(node.time, times.get(parent, node.time))
            elif parent not in seen:
                seen.add(parent)
                stack.append(parent)
    return times
