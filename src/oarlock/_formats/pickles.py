"""Reading a pickle without running what it names.

Note [What a pickle may do]
A pickle calls whatever it names, with any arguments. So the unpickler gets only stand-ins, which
note each call, and the objects are made afterwards. A name must be in our tables, whose makers
check their arguments; or be an imported class of plain data, whose objects are filled without its
code; or be trusted by the user. Hashing or converting a plain object would run its code too, so it
may lie in containers and in others of its kind, and is never a key or a maker's argument.
"""

import enum
import io
import pickle
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._formats.files import BadFile, Source, require
from oarlock._formats.pickled import arrays, names, opcodes, plain

_ATOMS = frozenset([str, int, float, bool, bytes, bytearray, type(None)])
Named = Callable[[str, np.ndarray], Any]


class _Call:
    """A call that the file asks for, with what it then does to the result."""

    name: str
    kind: type | None  # its class, if that is one of plain data
    arguments: tuple[Any, ...]
    options: dict[str, Any]
    items: list[Any]
    pairs: list[tuple[Any, Any]]
    state: Any = None
    initialized = False  # the class was called, and not just its `__new__`

    def __new__(cls, /, *arguments: Any, **options: Any) -> "_Call":
        self = super().__new__(cls)
        self.arguments, self.options, self.items, self.pairs = arguments, options, [], []
        return self

    def __init__(self, /, *arguments: Any, **options: Any) -> None:
        self.initialized = True

    def __call__(self, *arguments: Any) -> "_Call":
        return _CallOfResult(self, *arguments)

    def __setstate__(self, state: Any) -> None:
        self.state = state

    def __setitem__(self, key: Any, value: Any) -> None:
        self.pairs.append((key, value))

    def extend(self, items: list[Any]) -> None:
        self.items += items


class _CallOfResult(_Call):
    """Its first argument is what is called."""


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        full = names.current(module, name)
        is_listed = full in names.trusted or full in names.KNOWN
        kind = None if is_listed else names.plain_class(module, name)
        return type("_Named", (_Call,), {"name": full, "kind": kind})


class _Builder:
    """Makes the objects that were noted. What was shared or circular stays so."""

    def __init__(self, named: Named | None, rehearsing: bool) -> None:
        self.named, self.rehearsing = named, rehearsing
        self.done: dict[int, Any] = {}
        self.inert: set[int] = set()  # those that are finished, and hold no plain object
        self.plain_met = 0  # it grows just if what is being built holds a plain object

    def build(self, noted: Any) -> Any:
        if type(noted) in _ATOMS:
            return noted
        if id(noted) not in self.done:
            before = self.plain_met
            self.done.setdefault(id(noted), self.made(noted))
            if self.plain_met == before:
                self.inert.add(id(noted))
        self.plain_met += id(noted) not in self.inert
        return self.done[id(noted)]

    def build_inert(self, noted: Any) -> Any:
        """`build`, for a key or an argument. It refuses whatever holds a plain object."""
        before = self.plain_met
        built = self.build(noted)
        require(self.plain_met == before, "an object where its code would run, such as in a key")
        return built

    def made(self, noted: Any) -> Any:
        kind = type(noted)
        if kind is list:
            items = self.done[id(noted)] = []
            items += [self.build(item) for item in noted]
            return items
        if kind is dict:
            pairs = self.done[id(noted)] = {}
            for key, value in noted.items():
                pairs[self.build_inert(key)] = self.build(value)
            return pairs
        if kind is tuple:
            parts = tuple([self.build(item) for item in noted])
            is_named = [type(part) for part in parts[:3]] == [str, np.ndarray]
            return self.named(*parts) if self.named and is_named else parts
        if kind in (set, frozenset):
            return kind(map(self.build_inert, noted))
        if kind is memoryview:
            return bytes(noted)
        return self.mentioned(noted) if kind is type else self.called(noted)

    def mentioned(self, stand_in: type[_Call]) -> Any:
        """A class as a value. Whoever gets hold of it may call it."""
        name, kind = stand_in.name, stand_in.kind
        if name in names.trusted:
            return names.trusted[name]
        if kind is not None and issubclass(kind, enum.Enum):
            return kind
        if kind is not None:
            raise names.refusal(name, "is a class, and not one of its objects")
        return names.listed(name)

    def called(self, call: _Call) -> Any:
        if type(call) is _CallOfResult:
            if call.arguments[0].name in names.trusted:
                return self.trusted(call, self.build(call.arguments[0]), call.arguments[1:])
            function, *arguments = map(self.build_inert, call.arguments)
            name = f"{function.__module__}.{function.__qualname__}"
            require(name in names.MAKERS, "a call that pickle would not write")
            return names.MAKERS[name](*arguments)
        if call.name in names.trusted:
            return self.trusted(call, names.trusted[call.name], call.arguments)
        if call.name in names.MAKERS:
            return self.value(call)
        if call.kind is None:
            arguments = [self.build_inert(x) for x in call.arguments]
            require(call.name in plain.CONTAINERS, "a call that pickle would not write")
            require(range not in map(type, arguments), "a call that pickle would not write")
            target = plain.CONTAINERS[call.name](*arguments)
        elif issubclass(call.kind, enum.Enum):
            return plain.member(call.kind, *map(self.build_inert, call.arguments))
        elif call.initialized or call.options:
            raise names.refusal(call.name, "is made by a call of its code")
        else:
            self.plain_met += 1
            target = plain.blank(call.kind, [self.build(x) for x in call.arguments])
        self.done[id(call)] = target
        plain.fill(target, *self.contents(call))
        return target

    def contents(self, call: _Call) -> tuple[list[Any], list[tuple[Any, Any]], Any]:
        pairs = [(self.build_inert(key), self.build(value)) for key, value in call.pairs]
        return [self.build(item) for item in call.items], pairs, self.build(call.state)

    def value(self, call: _Call) -> Any:
        make = names.MAKERS[call.name]
        require(not (call.items or call.pairs or call.options), "a value with items")
        arguments = [self.build_inert(x) for x in call.arguments]
        if call.state is None:
            return make(*arguments)
        if make is arrays.reconstruct and self.build_inert(call.state[-3]) == np.dtype(object):
            state = [*map(self.build_inert, call.state[:-1]), self.build(call.state[-1])]
            return make(*arguments, state=state)  # a container like any other
        return make(*arguments, state=self.build_inert(call.state))

    def trusted(self, call: _Call, item: Any, noted: tuple[Any, ...]) -> Any:
        """What pickle itself would do."""
        arguments, options = [self.build(x) for x in noted], self.build(call.options)
        if self.rehearsing:
            self.done[id(call)] = call
            self.contents(call)
            return call
        made = item(*arguments) if call.initialized else item.__new__(item, *arguments, **options)
        self.done[id(call)] = made
        items, pairs, state = self.contents(call)
        for value in items:
            made.append(value)
        for key, value in pairs:
            made[key] = value
        if state is not None and hasattr(made, "__setstate__"):
            made.__setstate__(state)
        else:
            plain.fill(made, [], [], state)
        return made


def _load(open_file: Callable[[], Any], builder: _Builder) -> Any:
    try:
        return builder.build(_Unpickler(open_file(), encoding="latin1").load())
    except (BadFile, MemoryError, OSError):
        raise
    except RecursionError:
        raise BadFile("it is nested too deeply") from None
    except Exception as error:  # what damage raises depends on where it lies
        raise BadFile(f"it is damaged or is not a checkpoint ({error!r:.200})") from error


def read(source: Source, named: Named | None = None) -> Any:
    """The next pickled object, with `named(name, array)` for each such pair in it."""
    return _load(lambda: source.skim(opcodes.check), _Builder(named, rehearsing=False))


def rehearse(data: bytes) -> None:
    """Raise what `read` would for a pickle that we wrote, and run no trusted code."""
    _load(lambda: io.BytesIO(data), _Builder(None, rehearsing=True))
