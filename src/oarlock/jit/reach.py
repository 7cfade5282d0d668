"""All the Python state that one run of a function can touch, as it was before the run could.

Note [Reach]
A line of Python can touch only what it names, and what the containers that it names hold. So before
a line runs for the first time, each name on it is looked up in all that has been reached so far,
and what is found is reached in turn, and remembered. That is more than the line does touch, and
never less. An object that hides its state, such as an iterator, a file or a random generator, is an
obstacle, and so is a builtin that reaches outside, such as `print`.

A run that met no obstacle depends on nothing but what is remembered here, and can have changed
nothing else.
"""

import collections
import functools
import gc
import importlib.util
import inspect
import sys
import types
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from oarlock._core.tensor import EagerTensor, Tensor
from oarlock._core.trees import Nest
from oarlock._graph.conditional import ABSENT
from oarlock._graph.training import State, state_of, tap_of
from oarlock.jit import objects, trust
from oarlock.jit.arguments import is_same, likeness
from oarlock.jit.mentions import Mentions
from oarlock.nn.layer.layers import Layer
from oarlock.optimizer import Optimizer
from oarlock.optimizer.lr import LRScheduler

MOST_ITEMS = 50_000  # in containers; to check more at each call would cost more than a replay saves
MOST_BYTES = 2**22  # in arrays, likewise

_CONTAINERS = (list, set, collections.deque, *objects.MAPPINGS)
# What the call of any Layer reads, and what no call of one does.
_OF_EACH_LAYER = {"training", "forward", "__call__", "_parameters", "_sub_layers", "_buffers"}
_OF_EACH_LAYER |= {"_forward_pre_hooks", "_forward_post_hooks", "_dtype"}
_IDLE = {"_helper", "_full_name", "_state_dict_hooks", "_non_persistable_buffer_names_set"}
_IDLE |= {"_hooks_with_kwargs", "_hooks_always_called"}
_OF_EACH_PARAMETER = "_name", "need_clip", "optimize_attr", "regularizer"  # what optimizers read
_OF_EACH_FUNCTION = "__code__", "__defaults__", "__kwdefaults__"


@dataclass(eq=False)
class Space:
    """The attributes of an object, a class or a module, or the globals of some code."""

    owner: Any
    mapping: Any
    wanted: set[str]  # the names that count here
    before: dict[str, Any] = field(default_factory=dict)
    is_whole: bool = False  # any name may be asked for

    def missing(self) -> set[str]:
        return self.wanted - self.before.keys()

    def added(self) -> set[str]:
        if self.is_whole:
            return self.mapping.keys() - self.before.keys() - _IDLE
        return self.mapping.keys() & self.missing()

    def forget(self, name: str) -> None:
        self.before.pop(name, None)
        self.wanted = self.wanted - {name}

    def put(self, name: str, value: Any) -> None:
        if not isinstance(self.owner, type):
            _put_item(self.mapping, name, value)
        elif value is ABSENT:
            type.__delattr__(self.owner, name)
        else:
            type.__setattr__(self.owner, name, value)


class Change(NamedTuple):
    holder: Any  # the name of the place, or else the cell or container
    old: Any
    new: Any
    put: Callable[[Any], None]  # gives the place a value
    forget: Callable[[], Any]  # takes the place out of the reach
    is_attribute: bool = False  # of an instance
    is_whole: bool = False  # the place is all that a container holds


def _put_item(container: Any, key: Any, value: Any) -> None:
    base = objects.native_base(type(container))
    base.__delitem__(container, key) if value is ABSENT else base.__setitem__(container, key, value)


def _put_all(container: Any, content: list[list[Any]]) -> None:
    objects.refill(container, *content)


def _put_field(owner: Any, name: str, value: Any) -> None:
    object.__delattr__(owner, name) if value is ABSENT else object.__setattr__(owner, name, value)


class Reach:
    """See Note [Reach]."""

    def __init__(self, roots: Iterable[Any]) -> None:
        self.obstacle = ""  # the first one
        self.reached: dict[int, Any] = {}
        self.codes: set[types.CodeType] = set()
        self.tensors: list[tuple[Tensor, Any]] = []  # each with its likeness
        self.gradients: dict[int, State | None] = {}  # the state of each one's `.grad`, by id
        self.spaces: dict[tuple[int, bool], Space] = {}
        self.fields: dict[tuple[int, str], tuple[Any, str, Any]] = {}  # owner, name and value
        self.containers: dict[int, tuple[Any, list[list[Any]]]] = {}
        self.arrays: dict[int, tuple[np.ndarray, np.ndarray]] = {}
        self.caches: list[tuple[Any, int]] = []  # each `lru_cache`, with its count of misses
        self.attributes: set[str] = set()
        self.probed: set[str] = set()
        self._named = set(_OF_EACH_LAYER)  # the attributes, and those that our own code reads
        self._variables: set[str] = set()
        self._cells: dict[str, list[types.CellType]] = collections.defaultdict(list)
        self._by_any_name = False
        self._items = self._bytes = 0
        self._pending: list[Any] = [EagerTensor, *roots]
        self._follow()

    def obstruct(self, reason: str) -> None:
        self.obstacle = self.obstacle or reason

    def mention(self, line: Mentions, frame: types.FrameType) -> None:
        """Reach what a line names."""
        self._globals(frame.f_globals, line.globals)
        self._globals(frame.f_builtins, {x for x in line.globals if x not in frame.f_globals})
        for name in line.variables - self._variables:
            self._variables.add(name)
            for cell in self._cells.get(name, ()):
                self._field(cell, "cell_contents")
        for name in line.imports:
            self._import(name, frame.f_globals.get("__package__"))
        if line.matches_class or line.attributes & trust.ANY_NAME_ATTRIBUTES:
            self._use_any_name()
        for name in line.attributes & trust.UNFOLLOWED_ATTRIBUTES:
            self.obstruct(f"it uses {name}")
        names = line.globals | line.attributes
        if names & {"type", "__class__"} and names & {"Tensor", "__name__"}:
            self.obstruct("it could tell a traced tensor by its type")
        self.probed |= line.probed
        self.attributes |= line.attributes
        self.name(line.attributes)

    def name(self, attributes: set[str]) -> None:
        """Reach these attributes of all objects."""
        if new := attributes - self._named:
            self._named |= new
            for (_, is_globals), space in self.spaces.items():
                if not is_globals:
                    self._take(space, new)
        self._follow()

    def _globals(self, scope: dict[str, Any], names: set[str]) -> None:
        if names:
            space = self.spaces.setdefault((id(scope), True), Space(None, scope, set()))
            self._take(space, names - space.wanted)
            space.wanted |= names

    def _take(self, space: Space, names: Iterable[str]) -> None:
        for name in (space.mapping.keys() & names) - space.before.keys():
            self._pending.append(space.before.setdefault(name, space.mapping[name]))

    def _field(self, owner: Any, name: str) -> None:
        if (id(owner), name) not in self.fields:
            self._pending.append(value := _field_of(owner, name))
            self.fields[id(owner), name] = owner, name, value

    def _import(self, name: str, package: str | None) -> None:
        name = importlib.util.resolve_name(name, package or "__main__")
        for module in (name, name.partition(".")[0]):
            if module in sys.modules:
                self._pending.append(sys.modules[module])
            else:
                self.obstruct(f"it imports {name}")

    def _use_any_name(self) -> None:
        if not self._by_any_name:
            self._by_any_name = True
            for space in self.spaces.values():
                self._take_any(space)

    def _take_any(self, space: Space) -> None:
        owner = space.owner
        if isinstance(owner, types.ModuleType):
            name = owner.__name__
            if name.partition(".")[0] != "oarlock" and not trust.is_pure_module(name):
                self.obstruct(f"it computes the name of an attribute, and uses the module {name}")
        elif isinstance(owner, type):
            if not trust.is_trusted_class(owner) and owner is not EagerTensor:
                self._take(space, [name for name in space.mapping if not name.startswith("__")])
        elif owner is not None:
            self._take(space, space.mapping.keys() - space.missing() - _IDLE)
            space.is_whole = True

    def _follow(self) -> None:
        while self._pending:
            if id(item := self._pending.pop()) not in self.reached:
                self.reached[id(item)] = item
                self._visit(item)

    def _visit(self, item: Any) -> None:
        kind = type(item)
        if any(item is function for function in trust.BY_ANY_NAME):
            self._use_any_name()
        elif issubclass(kind, Nest):
            self._take(self._space(item, vars(item)), vars(item))
        elif issubclass(kind, Tensor):
            self.tensors.append((item, likeness(item)))
            self.gradients[id(item)] = state_of(tap_of(item))
        elif issubclass(kind, type):
            self._class(item)
        elif trust.is_value(item):
            pass
        elif kind is types.FunctionType:
            self._function(item)
        elif kind is types.BuiltinFunctionType and not _is_free_standing(item):
            self._pending.append(item.__self__)
        elif kind in (types.BuiltinFunctionType, np.ufunc, type(np.sum)):
            if not trust.is_pure(item):
                self.obstruct(f"it uses {item.__name__}")
        elif trust.is_trusted_class(kind) and "__wrapped__" in (objects.namespace(item) or ()):
            self._pending.append(item.__wrapped__)  # another function under `to_static`
        else:
            self._object(item, objects.native_base(kind))

    def _class(self, kind: type) -> None:
        self._pending += [*kind.__mro__[1:], type(kind)]
        if not objects.is_python_class(kind):
            if not trust.is_pure(kind):
                self.obstruct(f"it uses the class {kind.__name__}")
            return
        space = self._space(kind, vars(kind))
        if not trust.is_trusted_class(kind):  # operators, which a line uses without naming them
            special = (name for name in space.mapping if name.startswith("__"))
            self._take(space, [name for name in special if callable(space.mapping[name])])

    def _function(self, function: types.FunctionType) -> None:
        code = function.__code__
        if trust.is_trusted(code.co_filename):
            self._pending.append(vars(function).get("__wrapped__"))
            return
        self.codes.add(code)
        self._space(function, vars(function))
        for name in _OF_EACH_FUNCTION:
            self._field(function, name)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            self._cells[name].append(cell)
            if name in self._variables:
                self._field(cell, "cell_contents")

    def _object(self, item: Any, base: type) -> None:
        kind = type(item)
        if base in _CONTAINERS:
            self._container(item)
            self._pending += [item.default_factory] if base is collections.defaultdict else []
        elif base in trust.HOLDERS:
            self._pending += gc.get_referents(item)
        elif base is np.ndarray and not item.dtype.hasobject:
            self._array(item)
        elif base not in trust.VALUES and base is not types.ModuleType:
            self.obstruct(f"it uses an object of the type {base.__name__}")
            if isinstance(item, functools._lru_cache_wrapper):
                self.caches.append((item, item.cache_info().misses))
            return
        if objects.is_python_class(kind) and base is not types.ModuleType:
            for name in ("__class__", *objects.slot_names(kind)):
                self._field(item, name)
        if base not in trust.HOLDERS and (own := objects.namespace(item)) is not None:
            space = self._space(item, own)
            self.fields[id(item), "__dict__"] = item, "__dict__", own
            if isinstance(item, Optimizer):
                self._optimizer(space)
            elif _is_read_by_us(kind):
                self._take(space, own.keys() - _IDLE)

    def _optimizer(self, space: Space) -> None:
        """A graph asks for the rate at each run. See Note [Training in a trace]."""
        self._take(space, space.mapping.keys() - {"_learning_rate"})
        for parameter in {*space.mapping.get("_known", ()), *space.mapping.get("_state", ())}:
            for name in _OF_EACH_PARAMETER:
                self._field(parameter, name)

    def _space(self, owner: Any, mapping: Any) -> Space:
        self.spaces[id(owner), False] = space = Space(owner, mapping, self._named)
        self._take(space, self._named)
        if self._by_any_name:
            self._take_any(space)
        return space

    def _container(self, container: Any) -> None:
        self._items += objects.native_base(type(container)).__len__(container)
        if self._items > MOST_ITEMS:
            return self.obstruct("it uses containers with too many items to check")
        content = [list(part) for part in objects.contents(container)]
        self.containers.setdefault(id(container), (container, content))
        self._pending += [x for part in content for x in part]
        return None

    def _array(self, array: np.ndarray) -> None:
        self._bytes += array.nbytes
        if self._bytes > MOST_BYTES:
            self.obstruct("it uses NumPy arrays with too many items to check")
        else:
            self.arrays[id(array)] = array, np.array(array)

    def changes(self) -> Iterator[Change]:
        """What is no longer as it was."""
        for space in self.spaces.values():
            own = space.owner is not None and not isinstance(space.owner, type | types.ModuleType)
            for name in [*space.before, *space.added()]:
                old, new = space.before.get(name, ABSENT), space.mapping.get(name, ABSENT)
                if not is_same(old, new):
                    put, forget = partial(space.put, name), partial(space.forget, name)
                    yield Change(name, old, new, put, forget, own)
        for key, (owner, name, old) in self.fields.items():
            if not is_same(old, new := _field_of(owner, name)):
                put, drop = partial(_put_field, owner, name), partial(self.fields.__delitem__, key)
                own = type(owner) is not types.CellType
                yield Change(name if own else owner, old, new, put, drop, own)
        for at, (container, before) in self.containers.items():
            yield from _changes_in(container, before, partial(self.containers.pop, at, None))
        for at, (array, old) in self.arrays.items():
            if array.tobytes() != old.tobytes():
                put, drop = partial(np.copyto, array), partial(self.arrays.__delitem__, at)
                yield Change(array, old, None, put, drop, is_whole=True)

    def name_of(self, holder: Any) -> str:
        """For a message: the variable or the attribute that leads to what holds a change."""
        if isinstance(holder, str):
            return holder
        named = [pair for space in self.spaces.values() for pair in space.before.items()]
        named += [(name, cell) for name, cells in self._cells.items() for cell in cells]
        for name, x in named:
            if x is holder or self.fields.get((id(x), "cell_contents"), (x,))[-1] is holder:
                return name
        return f"a {type(holder).__name__}"

    def restore(self) -> None:
        """Undo the changes. An `lru_cache` that may have got traced tensors is emptied."""
        for change in list(self.changes()):
            change.put(change.old)
        self.empty_caches()

    def forget_code(self) -> None:
        """Take functions and classes to stay as they are, which leaves fewer places to check."""
        for key, (_, name, _) in list(self.fields.items()):
            if name in (*_OF_EACH_FUNCTION, "__class__", "__dict__"):
                del self.fields[key]
        for space in self.spaces.values():
            if isinstance(space.owner, LRScheduler):  # and a schedule to be read only by name
                space.before = {k: x for k, x in space.before.items() if k in self.attributes}
                space.wanted, space.is_whole = set(space.before), False
            elif isinstance(space.owner, type | types.ModuleType | types.FunctionType):
                data = {name: x for name, x in space.before.items() if not inspect.isroutine(x)}
                space.before, space.wanted = data, set(data)
            elif space.owner is not None:
                space.wanted = space.wanted & {"forward", *self.attributes}

    def empty_caches(self) -> None:
        for cache, misses in self.caches:
            if cache.cache_info().misses != misses:
                cache.cache_clear()


def _changes_in(container: Any, before: list[list[Any]], forget: Any) -> Iterator[Change]:
    now = [list(part) for part in objects.contents(container)]
    if len(before) == 2 and list(map(id, before[0])) == list(map(id, now[0][: len(before[0])])):
        pairs = zip(now[0], [*before[1], *[ABSENT] * len(now[0])], now[1], strict=False)
    elif isinstance(container, list) and len(before[0]) == len(now[0]):
        pairs = zip(range(len(now[0])), before[0], now[0], strict=True)
    else:
        if [list(map(id, part)) for part in before] != [list(map(id, part)) for part in now]:
            put = partial(_put_all, container)
            yield Change(container, before, now, put, forget, is_whole=True)
        return
    for key, old, new in pairs:
        if not is_same(old, new):
            yield Change(container, old, new, partial(_put_item, container, key), forget)


def _field_of(owner: Any, name: str) -> Any:
    try:
        return object.__getattribute__(owner, name)
    except (AttributeError, ValueError):  # the latter for an empty cell
        return ABSENT


def _is_free_standing(builtin: Any) -> bool:
    return builtin.__self__ is None or isinstance(builtin.__self__, types.ModuleType)


@objects.per_class
def _is_read_by_us(kind: type) -> bool:
    """Whether code of ours, which is not watched, may read any attribute of such an object."""
    return any(trust.is_trusted_class(base) and base not in Layer.__mro__ for base in kind.__mro__)
