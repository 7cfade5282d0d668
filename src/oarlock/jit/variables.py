"""The Python state that a branch or a loop body can change, read and put back as one dict."""

import collections
import types
from collections.abc import Callable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._graph.arrays import TensorArray
from oarlock._graph.conditional import ABSENT
from oarlock._graph.values import Untraceable
from oarlock.jit.objects import refill
from oarlock.nn.layer.layers import Layer

Key = tuple[int, Any]  # a cell or a container, and the place in it
State = dict[Key, Any]
WHOLE = object()  # the place of a cell's value, and of all that a list holds
BLOCK = "_block_"  # starts the name of each function that was made from a statement's body

_CONTAINERS = (list, tuple, dict, set, collections.deque, Layer)
_MAX_SEARCHED = 256  # a larger container is data, and is not searched for others


def content(cell: types.CellType) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return ABSENT


class Variables:
    """The variables of some functions, and the lists, dicts and attributes that those hold."""

    def __init__(self, functions: list[Callable[..., Any]], temporaries: tuple[str, ...]) -> None:
        self.cells: dict[int, types.CellType] = {}
        self.containers: dict[int, Any] = {}
        self.globals: dict[Key, dict[str, Any]] = {}
        self.fixed: dict[int, tuple[Any, Any]] = {}  # sets and deques, each with a copy
        self.temporaries: list[types.CellType] = []
        self._temporary_names = temporaries
        for function in functions:
            self._add(function)

    def _add(self, value: Any) -> None:
        if isinstance(value, types.FunctionType):
            self._add_function(value)
        elif isinstance(value, set | collections.deque):
            self.fixed[id(value)] = value, value.copy()
        elif isinstance(value, list | tuple | dict):
            if id(value) not in self.containers:
                self.containers.update({} if isinstance(value, tuple) else {id(value): value})
                items = value.values() if isinstance(value, dict) else value
                for item in items if len(value) <= _MAX_SEARCHED else ():
                    self._add(item if isinstance(item, _CONTAINERS) else None)
        elif not isinstance(value, Tensor | TensorArray | types.ModuleType | types.MethodType):
            own = getattr(value, "__dict__", None)
            if type(own) is dict:
                self._add(own)

    def _add_function(self, function: Any) -> None:
        code, scope = function.__code__, function.__globals__
        for name in scope.keys() & code.co_names:
            self.globals[id(scope), name] = scope
            if isinstance(scope[name], _CONTAINERS):
                self._add(scope[name])
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            if name in self._temporary_names and code.co_name.startswith(BLOCK):
                self.temporaries.append(cell)
            elif id(cell) not in self.cells:
                self.cells[id(cell)] = cell
                self._add(content(cell))

    def any_bound(self) -> bool:
        return any(content(cell) is not ABSENT for cell in self.temporaries)

    def same(self, key: Key, old: Any, new: Any) -> bool:
        if isinstance(self.containers.get(key[0]), list):
            return list(map(id, old)) == list(map(id, new))
        return old is new

    def read(self) -> State:
        for container, before in self.fixed.values():
            order: Any = set if isinstance(container, set) else list
            if order(map(id, container)) != order(map(id, before)):
                refill(container, list(before))
                raise Untraceable(f"a tensor must not decide what a {type(before).__name__} holds")
        found: State = {(key, WHOLE): content(cell) for key, cell in self.cells.items()}
        found.update({key: scope[key[1]] for key, scope in self.globals.items()})
        for key, container in self.containers.items():
            if isinstance(container, list):
                found[key, WHOLE] = list(container)
            else:
                found.update({(key, name): x for name, x in container.items()})
        return found

    def write(self, values: State) -> None:
        """Set everything. The temporaries, and the variables that are ABSENT, become unbound."""
        items: dict[int, dict[Any, Any]] = {key: {} for key in self.containers}
        for (key, place), x in values.items():
            if key in self.cells:
                _bind(self.cells[key], x)
            elif key in items:
                items[key][place] = x
            else:
                self.globals[key, place][place] = x
        for key, container in self.containers.items():
            if isinstance(container, list):
                refill(container, items[key][WHOLE])
            else:
                refill(container, list(items[key]), list(items[key].values()))
        for cell in self.temporaries:
            _bind(cell, ABSENT)

    def growing_lists(self, *ends: State) -> list[list[Any]]:
        """The lists whose length is not the same in all of `ends`, or that became arrays."""
        cells = [(key, WHOLE) for key in self.cells]
        arrays = [end[at] for end in ends for at in cells if isinstance(end[at], TensorArray)]
        replaced = {id(array.origin) for array in arrays}
        return [
            items
            for key, items in self.containers.items()
            if isinstance(items, list)
            and (key in replaced or len({len(end[key, WHOLE]) for end in ends}) > 1)
        ]

    def make_arrays(self, lists: list[list[Any]]) -> None:
        """Put a tensor array in the place of each of these lists."""
        for items in lists:
            holders = [cell for cell in self.cells.values() if content(cell) is items]
            shared = any(x is items for (key, _), x in self.read().items() if key not in self.cells)
            if shared or not holders or not all(isinstance(x, Tensor) for x in items):
                raise Untraceable(
                    "a list whose length depends on a tensor must be a local variable that holds "
                    "tensors"
                )
            array = TensorArray(items)
            for cell in holders:
                cell.cell_contents = array
            del self.containers[id(items)]


def _bind(cell: types.CellType, value: Any) -> None:
    cell.cell_contents = value
    if value is ABSENT:
        del cell.cell_contents
