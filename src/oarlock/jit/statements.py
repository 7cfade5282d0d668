"""Python's control flow as functions, which rewritten code calls. See `rewrite`."""

import functools
import types
from collections.abc import Callable, Iterable, Sized
from dataclasses import dataclass
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes, trees
from oarlock._core.context import current_builder, recording
from oarlock._core.lines import user_line
from oarlock._core.sizes import known
from oarlock._core.tensor import Tensor
from oarlock._errors import ValueUnknown
from oarlock._graph import conditional, effects, loop
from oarlock._graph.arrays import TensorArray
from oarlock._graph.conditional import ABSENT
from oarlock._graph.values import Untraceable, verbatim
from oarlock.jit.settings import settings
from oarlock.jit.variables import State, Variables

Block = Callable[[], Any]
_READS = "numpy", "item"
# Once a tensor may end a loop, each further round is traced as a branch, but only so many.
_MAX_UNROLLED = 256  # of an iterator of no known length
_MAX_UNROLLED_RANGE = 64  # of a range; a longer one becomes a loop of the graph


class _Again(BaseException):
    """Something was learnt that the statement must be traced with from its start."""


def _is_open(x: Any) -> bool:
    """Whether only running the graph will tell."""
    return isinstance(x, Tensor) and current_builder() is not None


def _settled(x: Any) -> Any:
    """A tensor that depends on no input as its number, and anything else as it is."""
    try:
        return x._array().item() if isinstance(x, Tensor) else x
    except ValueUnknown:
        return x


def truth(x: Any) -> Any:
    if isinstance(x, TensorArray):
        return x.length() > 0
    if not _is_open(x):
        return bool(x)
    conditional.check_condition(x._data)
    return ops.cast(ops.reshape(x, shape=()) if x.ndim else x, dtypes.BOOL)


def not_(x: Any) -> Any:
    return ~x if isinstance(x, Tensor) else not x


def and_(first: Any, second: Block) -> Any:
    return if_(truth(first), second, lambda: first)


def or_(first: Any, second: Block) -> Any:
    return if_(truth(first), lambda: first, second)


def assert_(test: Any, message: Block | None = None) -> None:
    if _is_open(test := _settled(test)):
        try:
            text = "" if message is None else str(message())
        except ValueUnknown:
            text = ""
        effects.require(test, message=text or f"assert at {user_line()}", error=AssertionError)
    elif not test:
        raise AssertionError(*([] if message is None else [message()]))


def _traced(block: Callable[..., Any], *args: Any) -> Any:
    try:
        return block(*args)
    except (ValueUnknown, NameError):
        raise
    except Exception as error:
        # Eagerly it might never have run, so neither the caller nor an `except` may see this.
        raise Untraceable(
            f"code that runs only if a tensor says so raised {error!r}"
        ).with_traceback(error.__traceback__) from None


def _retried(attempt: Block, variables: Variables) -> Any:
    """Trace a statement until nothing more is learnt about it."""
    try:
        while True:
            try:
                return attempt()
            except _Again as again:
                variables.make_arrays(again.args[0])
    except Exception as error:
        current_builder().refuse(error)
        raise


def _filled(value: Any, other: Any) -> Any:
    """A value for a variable that has none, in the structure of `other`."""
    if value is not ABSENT:
        return value
    return trees.map_leaves(lambda x: ABSENT if isinstance(x, Tensor) else x, other)


def if_(test: Any, if_true: Block, if_false: Block, temporaries: tuple[str, ...] = ()) -> Any:
    if not _is_open(test := _settled(test)):
        return if_true() if test else if_false()
    variables = Variables([if_true, if_false], temporaries)
    return _retried(lambda: _branch(test, if_true, if_false, variables), variables)


def _branch(test: Tensor, if_true: Block, if_false: Block, variables: Variables) -> Any:
    start = variables.read()
    merged, keys = dict(start), []

    def run(block: Block) -> tuple[Any, State]:
        try:
            return _traced(block), variables.read()
        finally:
            variables.write(start)

    def reconcile(first: Any, second: Any) -> tuple[Any, Any]:
        (a, one), (b, other) = first, second
        if lists := variables.growing_lists(one, other):
            raise _Again(lists)
        if one.keys() != other.keys():
            raise Untraceable("both branches must set the same attributes and dict keys")
        merged.clear()
        pairs = []
        for key, x in one.items():
            y, merged[key] = other[key], start.get(key)
            if key in start and all(variables.same(key, start[key], z) for z in (x, y)):
                continue
            pair = _filled(x, y), _filled(y, x)
            if x is y:
                merged[key] = x
            elif key[0] in variables.cells and conditional.mismatch(*pair):
                merged[key] = ABSENT  # which matters only if it is read later
            else:
                keys.append(key)
                pairs.append(pair)
        return [a, *(x for x, _ in pairs)], [b, *(y for _, y in pairs)]

    result, *values = conditional.cond(test, lambda: run(if_true), lambda: run(if_false), reconcile)
    variables.write(merged | dict(zip(keys, values, strict=True)))
    return result


def while_(test: Block, body: Block, temporaries: tuple[str, ...] = ()) -> None:
    while not _is_open(pred := test()):
        if not pred:
            return
        body()
    variables = Variables([test, body], temporaries)
    if variables.any_bound():  # what the rounds so far left behind may be read by the next
        variables = Variables([test, body], ())
    carried: State = {}
    _retried(lambda: _repeat(pred, test, body, variables, carried), variables)


def _repeat(pred: Tensor, test: Block, body: Block, variables: Variables, carried: State) -> None:
    """Build the loop, or add to `carried` what else it changes and ask to start again."""
    start = variables.read()

    def one_round(values: list[Any]) -> tuple[list[Any], Any]:
        variables.write(start | dict(zip(carried, values, strict=True)))
        try:
            _traced(body)
            again, end = _traced(test), variables.read()
        finally:
            variables.write(start)
        if lists := variables.growing_lists(start, end):
            raise _Again(lists)
        if end.keys() != start.keys():
            raise Untraceable("a loop on a tensor must not add attributes or dict keys")
        news = [k for k in start if k not in carried and not variables.same(k, start[k], end[k])]
        for key in news:
            carried[key] = _filled(start[key], end[key])
        if news:
            raise _Again([])
        return [end[key] for key in carried], again

    values = loop.while_loop(pred, one_round, list(carried.values()))
    variables.write(start | dict(zip(carried, values, strict=True)))


@dataclass
class _Range:
    """A range of which a bound is a tensor."""

    start: Any
    stop: Any
    step: Any

    def __iter__(self) -> Any:
        raise ValueUnknown("only a `for` statement can take a range that depends on a tensor")


@dataclass
class _Rows:
    """A sequence whose length is a tensor."""

    length: Tensor
    item: Callable[[Tensor], Any]

    def __iter__(self) -> Any:
        raise ValueUnknown("only a `for` statement can take items whose number is unknown")


def _rows(items: Any) -> Any:
    """`items` as `_Rows` if their number is unknown."""
    if isinstance(items, Tensor | TensorArray) and isinstance(length := _len(items), Tensor):
        return _Rows(length, items.__getitem__)
    return items


def _enumerate(iterable: Any, start: int = 0) -> Any:
    if not isinstance(rows := _rows(iterable), _Rows):
        return enumerate(iterable, start)
    return _Rows(rows.length, lambda at: (at + start, rows.item(at)))


def _zip(*sequences: Any, strict: bool = False) -> Any:
    columns = list(map(_rows, sequences))
    if strict or not columns or not all(isinstance(rows, _Rows) for rows in columns):
        return zip(*sequences, strict=strict)
    length = functools.reduce(ops.minimum, [rows.length for rows in columns])
    return _Rows(length, lambda at: tuple(rows.item(at) for rows in columns))


def for_(
    items: Iterable[Any], body: Callable[[Any], Any], go_on: Block, temporaries: tuple[str, ...]
) -> None:
    if isinstance(items, _Range):
        return _count(items, body, go_on, temporaries)
    if isinstance(rows := _rows(items), _Rows):
        return _count(_Range(0, rows.length, 1), lambda at: body(rows.item(at)), go_on, temporaries)
    for rounds, item in enumerate(items):
        if not _is_open(pred := go_on()):
            body(item)
        elif isinstance(items, range) and len(items) - rounds > _MAX_UNROLLED_RANGE:
            return _count(_Range(item, items.stop, items.step), body, go_on, ())
        elif rounds > _MAX_UNROLLED and not isinstance(items, Sized):
            raise Untraceable("a loop over an endless iterator must not depend on a tensor to end")
        else:
            if_(pred, _given(body, item), lambda: None)
        if not _is_open(pred := go_on()) and not pred:
            break
    return None


def _given(body: Callable[[Any], Any], item: Any) -> Block:
    return lambda: body(item)


def _count(
    span: _Range, body: Callable[[Any], Any], go_on: Block, temporaries: tuple[str, ...]
) -> None:
    stop, step = span.stop, span.step
    at = ops.copy(ops.cast(ops.operand(span.start, dtypes.INT64), dtypes.INT64))

    def advance() -> None:
        nonlocal at
        body(at)
        at = at + step

    while_(lambda: ((stop - at) * step > 0) & truth(go_on()), advance, temporaries)


def _range(*bounds: Any) -> Any:
    bounds = tuple(map(_settled, bounds))
    if not any(map(_is_open, bounds)):
        return range(*bounds)
    if len(bounds) > 3 or any(ops.operand(x, dtypes.INT64)._dtype.kind not in "iu" for x in bounds):
        raise TypeError(f"range: needs at most three integers, got {bounds}")
    given = [ops.reshape(x, shape=()) if _is_open(x) else x for x in bounds]
    return _Range(*([0, *given, 1] if len(given) == 1 else [*given, 1][:3]))


def _len(items: Any) -> Any:
    if isinstance(items, TensorArray):
        return items.length()
    if isinstance(items, Tensor) and items.ndim and not known(items._shape[0]):
        return ops.size(items, axis=0)
    return len(items)


def _number(kind: type, *args: Any, **kwargs: Any) -> Any:
    """`int(x)`, `float(x)` or `bool(x)`, as a 0-D tensor."""
    if len(args) == 1 and _is_open(x := _settled(args[0])):
        with recording(False):
            return ops.cast(ops.reshape(x, shape=()), ops.operand(kind(1), dtypes.BOOL)._dtype)
    return kind(*args, **kwargs)


def _read(method: Any, *index: Any) -> Any:
    """`x.numpy()` or `x.item()`, which stay tensors if only running the graph will tell."""
    try:
        return method(*index)
    except ValueUnknown:
        x = method.__self__.detach()
    if method.__name__ == "numpy":
        return ops.copy(x)
    return ops.reshape(x[index] if len(index) > 1 else x.reshape([-1])[index or ...], shape=())


def _joining(function: Callable[..., Any], x: Any = None, *args: Any, **kwargs: Any) -> Any:
    if not isinstance(x, TensorArray):
        return function(*args, **kwargs) if x is None else function(x, *args, **kwargs)
    axis = args[0] if args else kwargs.get("axis", kwargs.get("dim", 0))
    return x.stack(axis) if function.__name__ == "stack" else x.concat(axis)


_BUILTINS: dict[int, Any] = {id(range): _range, id(len): _len, id(enumerate): _enumerate}
_BUILTINS |= {id(zip): _zip} | {id(k): functools.partial(_number, k) for k in (int, float, bool)}


def _as_written(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    before = verbatim.set(True)
    try:
        return function(*args, **kwargs)
    finally:
        verbatim.reset(before)


def callee(function: Any, converted: Callable[[Any], Any]) -> Any:
    """What to call in the place of `function`."""
    if id(function) in _BUILTINS:
        return _BUILTINS[id(function)]
    is_method = isinstance(function, types.MethodType) and _is_open(function.__self__)
    if is_method and function.__name__ in _READS:
        return functools.partial(_read, function)
    ours = str(getattr(function, "__module__", "")).startswith("oarlock.tensor")
    if ours and getattr(function, "__name__", "") in ("stack", "concat", "cat"):
        return functools.partial(_joining, function)
    plain = function.__func__ if isinstance(function, types.MethodType) else function
    if isinstance(plain, types.FunctionType) and plain in settings.ignored_functions:
        return functools.partial(_as_written, function)
    return converted(function)
