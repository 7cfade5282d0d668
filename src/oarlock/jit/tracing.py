"""The two ways to come by a trace: one that no caller can tell from eager mode, and Paddle's."""

import contextlib
import traceback
from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar

from oarlock._core import memory
from oarlock._core.context import is_recording, recording
from oarlock._core.lines import PACKAGE
from oarlock._core.random import default_generator
from oarlock._core.tensor import EagerTensor, Tensor
from oarlock._errors import ValueUnknown
from oarlock._graph import text
from oarlock._graph.builder import within
from oarlock._graph.free_numbers import FreeNumber
from oarlock._graph.training import Later
from oarlock._graph.values import Untraceable, Value
from oarlock.jit import arguments, rewrite
from oarlock.jit.arguments import Signature, likeness
from oarlock.jit.guards import Guard, is_tensors
from oarlock.jit.observer import Lenient, Observer, Stopped, Strict
from oarlock.jit.reach import Change, Reach
from oarlock.jit.results import traced_in
from oarlock.jit.settings import settings
from oarlock.jit.trace import Trace
from oarlock.jit.tracer import Tracer
from oarlock.optimizer.lr import LRScheduler

T = TypeVar("T")
Given = tuple[tuple[Any, ...], dict[str, Any]]


class Rehearsal:
    """A call in the default mode, which runs eagerly and is traced only afterwards.

    Note [Rehearsals]
    The eager run does all that the call must do, once, while its reach is found. If it met no
    obstacle and changed nothing, running the function again can do no harm, and so it is traced.
    The trace has a reach of its own, which undoes whatever it changes, and becomes its guard.
    """

    def __init__(self, target: Callable[..., Any], given: Given, call: Signature) -> None:
        self._target, self._given, self._call = target, given, call
        self._observer = Observer([target, *call.objects])
        self._parts, self._ambience = list(arguments.parts(given)), arguments.ambience()
        self._moment = _moment() if call.has_arrays else None
        self._tensors = [(x, likeness(x)) for x in call.tensors]

    def run(self) -> Any:
        return self._observer.run(self._target, *self._given)

    def left_no_mark(self) -> bool:
        """Whether a run that raised can be made again."""
        reach = self._observer.reach
        return not reach.obstacle and not any(reach.changes()) and self._moment == _moment()

    def check(self, result: Any) -> None:
        """Raise if a replay could not stand for the run."""
        observer, reach, call = self._observer, self._observer.reach, self._call
        if reach.obstacle:
            raise Untraceable(_at(reach.obstacle, observer.where))
        _check_changes(observer)
        if list(map(id, arguments.parts(self._given))) != list(map(id, self._parts)):
            raise Untraceable("it changes a list, a dict or a record that it was given")
        if arguments.ambience() != self._ambience:
            raise Untraceable("it changes the mode of gradients, amp, the default dtype or device")
        # A likeness ends in None for a tensor without history. Only an argument may gain one.
        thawed = [(x, old) for x, old in self._tensors if old[-1] is None]
        kept = [*(pair for pair in self._tensors if pair[1][-1] is not None), *reach.tensors]
        if any(likeness(x)[:-1] != old[:-1] for x, old in [*thawed, *kept]) or any(
            x.stop_gradient != (old[-1] is None) for x, old in kept
        ):
            raise Untraceable("it changes the shape or the stop_gradient of a tensor from outside")
        made = [x for x in traced_in(result, reach.reached) if isinstance(x, Tensor)]
        _check_attributes(reach, [*call.tensors, *(x for x, _ in reach.tensors), *made])

    def trace(self, tracer: Tracer, result: Any) -> Trace:
        """`tracer` was made before the run, which gave `result`."""
        observer = Strict([self._target, *self._call.objects])
        reach = observer.reach
        tracer.training.before = self._observer.reach.gradients
        try:
            with _undoing(reach, tracer):
                traced, assigned = _run(self._target, tracer, observer)
                if reach.obstacle:
                    raise Stopped
                self._compare(observer, tracer, traced, result)
                _check_changes(observer)
                made = _trace(tracer, traced, assigned)
                reach.restore()
                return _guarded(made, reach, self._call)
        except Stopped:
            raise Untraceable(_at(reach.obstacle, observer.where)) from None

    def _compare(self, observer: Observer, tracer: Tracer, traced: Any, result: Any) -> None:
        """Refuse a trace that has not gone as the eager run did, or whose results are not alike."""
        lines, reach = self._observer.lines, observer.reach
        for code, number in [*observer.lines, *lines]:
            if (code, number) not in lines or (code, number) not in observer.lines:
                where = f"{code.co_filename}:{number or code.co_firstlineno}"
                raise Untraceable(_at("it goes another way when it is traced", where))
        given = {id(x) for x in arguments.parts(tracer.given) if arguments.is_nest(x)}
        if any(id(x) in given for x in arguments.parts(traced) if not isinstance(x, tuple)):
            raise Untraceable("it returns a list, a dict or a record that it was given")
        if any(id(x) in reach.reached for x in self._call.tensors):
            raise Untraceable("it also knows one of its arguments by another name")
        ours = [x for x in traced_in(traced, reach.reached) if not isinstance(x, FreeNumber)]
        eager = traced_in(result, self._observer.reach.reached)
        if len(ours) != len(eager) or not all(map(_is_like, ours, eager)):
            raise Untraceable("its results are of other kinds when it is traced")
        inputs = tracer.inputs()
        own = [x for x in map(tracer.resolve, ours) if all(x is not c.stand_in for c in inputs)]
        tracked = any(capture.stand_in._node is not None for capture in inputs)
        if any(x._node is not None and (x._node.is_leaf or not tracked) for x in own):
            raise Untraceable("it returns a new leaf, or what depends on one alone")


def _moment() -> tuple[Any, ...]:
    return memory.clock.last_write, default_generator.get_state()


def _check_changes(observer: Observer) -> None:
    """A replay can put one tensor in the place of another, and do no more."""
    for change in observer.reach.changes():
        if not (is_tensors(change.old) and is_tensors(change.new)):
            name = observer.reach.name_of(change.holder)
            raise Untraceable(_at(f"it changes {name}", observer.last_naming(name)))


def _is_like(traced: Any, eager: Tensor) -> bool:
    if not isinstance(traced, Tensor) or (traced.ndim, traced._dtype) != (eager.ndim, eager._dtype):
        return False
    sizes = zip(traced._shape, eager._shape, strict=True)
    return all(type(a) is not int or a == b for a, b in sizes)


def _check_attributes(reach: Reach, tensors: list[Tensor]) -> None:
    """A tensor is an input or an output by its value alone."""
    for x in tensors:
        if names := reach.attributes & vars(x).keys() - vars(Tensor).keys():
            raise Untraceable(f"it uses {min(names)}, an attribute that was put on a tensor")


def for_call(
    target: Callable[..., Any],
    given: Given,
    call: Signature,
    free: Collection[int],
    as_numbers: bool,
) -> tuple[Trace, list[Tensor]]:
    """A trace as `full_graph=True` makes it, and its first inputs. Effects happen once."""

    def finish(made: Trace, reach: Reach, assigned: list[Change]) -> tuple[Trace, list[Tensor]]:
        if (inputs := made.inputs(call.tensors, call.numbers, made.captured)) is None:
            raise Untraceable("two tensors share a .grad")
        _keep_effects(reach, assigned)
        reach.forget_code()
        return _guarded(made, reach, call), inputs

    options = {"numbers": call.numbers, "free": free, "as_numbers": as_numbers, "trains": True}
    return _whole(target, given, finish, **options)


def for_export(target: Callable[..., Any], given: Given) -> Trace:
    """A trace of which only the graph is wanted. What Python has changed is undone."""

    def finish(made: Trace, reach: Reach, _: list[Change]) -> Trace:
        reach.restore()
        return made

    return _whole(target, given, finish)


def _whole(target: Callable[..., Any], given: Given, finish: Callable[..., T], **options: Any) -> T:
    """If Python asks for a tensor's value, the control flow is rewritten and traced again."""

    def attempt(run: Callable[..., Any], rewrites: bool) -> T:
        tracer = Tracer(given, rewrites=rewrites, **options)
        observer = Lenient([target, *Signature(*given).objects])
        with _undoing(observer.reach, tracer):
            result, assigned = _run(run, tracer, observer)
            return finish(_trace(tracer, result, assigned), observer.reach, assigned)

    try:
        return attempt(target, rewrites=False)
    except ValueUnknown:
        pass
    try:
        return attempt(rewrite.converted(target), rewrites=True)
    except (ValueUnknown, NameError) as error:
        raise Untraceable(explained(error)) from error


def _keep_effects(reach: Reach, assigned: list[Change]) -> None:
    """Take back the traced tensors, which each call will assign, and stop guarding the rest.

    An attribute stays guarded, so that a layer which counts its calls is traced for each.
    """
    changes = list(reach.changes())
    for change in assigned:
        change.put(change.old)
    for change in changes:
        if change.is_whole or not (change.is_attribute or traced_in(change.new)):
            change.forget()
    reach.empty_caches()


@contextlib.contextmanager
def _undoing(reach: Reach, tracer: Tracer) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        cause: BaseException | None = error
        while cause is not None:  # so that a generator which was left midway ends first
            traceback.clear_frames(cause.__traceback__)
            cause = cause.__context__
        reach.restore()
        raise
    finally:
        tracer.release()


def _run(
    target: Callable[..., Any], tracer: Tracer, observer: Observer
) -> tuple[Any, list[Change]]:
    """The traced result, and the places that were given something traced."""
    with within(tracer), recording(is_recording()):
        result = observer.run(target, *tracer.given)
    for error in filter(_caught_by_user, tracer.refusals):
        raise error
    if tracer.free and tracer.freedom is not None and (where := observer.last_naming("type")):
        raise Untraceable(_at("it could tell a free number by its type", where))
    if tracer.training is not None and tracer.training.later:
        _check_schedules(observer.reach, tracer.training.later, tracer.as_eager)
    tracer.lasting = lasting = observer.reach.reached
    changes = list(observer.reach.changes())
    return result, [c for c in changes if tracer.as_eager or _holds_traced(c.new, lasting)]


def _check_schedules(reach: Reach, later: list[Later], as_eager: bool) -> None:
    """They will be stepped after the graph, so nothing in it may depend on them."""
    for call in later:
        if id(call.owner) not in reach.reached or traced_in(call.args):
            raise Untraceable("it steps a schedule that it has made, or by a tensor")
    for space in reach.spaces.values():
        if isinstance(space.owner, LRScheduler):
            read = space.before.keys() if as_eager else space.before.keys() & reach.attributes
            if read:
                raise Untraceable(f"it steps a schedule, and may use its {min(read)}")


def _holds_traced(item: Any, lasting: Collection[int]) -> bool:
    return any(
        not isinstance(x, EagerTensor) or isinstance(x, Value) for x in traced_in(item, lasting)
    )


def _trace(tracer: Tracer, result: Any, assigned: list[Change]) -> Trace:
    with within(tracer):
        made = Trace(tracer, result, assigned)
    if settings.traces.level:
        settings.traces.say(text.listing(made.graph))
    return made


def _guarded(made: Trace, reach: Reach, call: Signature) -> Trace:
    made.guard_with(Guard(reach, call.tensors, call.objects))
    return made


def _caught_by_user(error: Exception) -> bool:
    catcher = error.__traceback__
    return catcher is not None and not catcher.tb_frame.f_code.co_filename.startswith(PACKAGE)


def _at(reason: str, where: str) -> str:
    return f"{reason}, at {where}" if where else reason


def explained(error: BaseException) -> str:
    """The reason, with the user's line that met it."""
    reason = str(error.args[0]) if error.args else type(error).__name__
    if isinstance(error, Untraceable) and error.__cause__ is not None:
        return reason
    if isinstance(error, NameError):
        reason += " (it may lack one shape, dtype or Python value across branches or rounds)"
    frames = traceback.extract_tb(error.__traceback__)[1:]
    users = [frame for frame in frames if not frame.filename.startswith(PACKAGE)]
    return _at(reason, f"{users[-1].filename}:{users[-1].lineno}" if users else "")
