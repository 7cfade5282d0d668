"""The Python state that a branch or a loop body can change, read and put back as one dict."""

import types
from collections.abc import Callable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._graph.arrays import TensorArray
from oarlock._graph.conditional import ABSENT
from oarlock._graph.values import Untraceable
from oarlock.jit.guards import containers_of, refill

Key = tuple[int, Any]  # a cell or a container, and the place in it
State = dict[Key, Any]
WHOLE = object()  # the place of a cell's value, and of all that a list or a set holds


def content(cell: types.CellType) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return ABSENT


def unchanged(key: Key, old: Any, new: Any, variables: "Variables") -> bool:
    if isinstance(variables.containers.get(key[0]), list) and key[1] is WHOLE:
        return list(map(id, old)) == list(map(id, new))
    return old is new


class Variables:
    """The variables of some functions, and the lists, dicts and attributes that those hold."""

    def __init__(self, functions: list[Callable[..., Any]], temporaries: tuple[str, ...]) -> None:
        self.cells: dict[int, types.CellType] = {}
        self.containers: dict[int, Any] = {}
        self.globals: dict[Key, dict[str, Any]] = {}
        self.temporaries: list[types.CellType] = []
        for function in functions:
            self._add_function(function, temporaries)

    def _add_function(self, function: Any, temporaries: tuple[str, ...] = ()) -> None:
        code, scope = function.__code__, function.__globals__
        if str(scope.get("__name__")).startswith("oarlock.jit.rewrite"):
            return
        for name in scope.keys() & code.co_names:
            self.globals[id(scope), name] = scope
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            if name in temporaries and code.co_name.startswith("_block_"):
                self.temporaries.append(cell)
            elif id(cell) not in self.cells:
                self.cells[id(cell)] = cell
                self._add_value(content(cell), temporaries)

    def _add_value(self, value: Any, temporaries: tuple[str, ...]) -> None:
        if isinstance(value, types.FunctionType):
            self._add_function(value, temporaries)
        elif isinstance(value, list | dict):
            self.containers[id(value)] = value
        elif not isinstance(value, Tensor | TensorArray | types.ModuleType | types.MethodType):
            if type(getattr(value, "__dict__", None)) is dict:
                self.containers.update((id(found), found) for found in containers_of(value))

    def any_bound(self) -> bool:
        return any(content(cell) is not ABSENT for cell in self.temporaries)

    def read(self) -> State:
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
            refill(container, items[key][WHOLE] if isinstance(container, list) else items[key])
        for cell in self.temporaries:
            _bind(cell, ABSENT)

    def growing_lists(self, start: State, *ends: State) -> list[list[Any]]:
        """The lists whose length is not the same in all of `ends`."""
        found = []
        for key, items in self.containers.items():
            if isinstance(items, list):
                holders = [(cell, WHOLE) for cell in self.cells if start[cell, WHOLE] is items]
                replaced = any(
                    getattr(end[at], "_origin", None) is items for end in ends for at in holders
                )
                if replaced or len({len(end[key, WHOLE]) for end in ends}) > 1:
                    found.append(items)
        return found

    def make_arrays(self, lists: list[list[Any]]) -> None:
        """Put a tensor array in the place of each of these lists."""
        for items in lists:
            holders = [cell for cell in self.cells.values() if content(cell) is items]
            if not holders or not all(isinstance(x, Tensor) for x in items):
                raise Untraceable(
                    "a list whose length depends on a tensor must be a local variable that holds "
                    "tensors"
                )
            array = TensorArray(items)
            array._origin = items  # type: ignore[attr-defined]
            for cell in holders:
                cell.cell_contents = array
            del self.containers[id(items)]


def _bind(cell: types.CellType, value: Any) -> None:
    cell.cell_contents = value
    if value is ABSENT:
        del cell.cell_contents
