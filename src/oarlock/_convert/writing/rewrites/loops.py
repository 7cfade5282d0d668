"""Ops that loop over time, and the gradients of loops, for any number of rounds."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.walk import needed, pullback
from oarlock._convert.writing.lowering import as_is, unlowered
from oarlock._convert.writing.rewrites.shared import counting, filled, iterate, picked, repeat
from oarlock._core.dispatch import REGISTRY, OpFunction
from oarlock._core.dtypes import BOOL, INT64, is_inexact
from oarlock._core.sizes import known
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._fused import alignment, recurrent
from oarlock._graph import execute
from oarlock._graph.ir import Graph
from oarlock._graph.loop import Unrolled
from oarlock._graph.python_calls import Gradients

_STEPS = {
    "gru": recurrent.gru_step,
    "lstm": recurrent.lstm_step,
    "simple_rnn": recurrent.simple_step,
}


def _forwards(function: OpFunction) -> Callable[..., Any]:
    """Spellings get a recurrent layer that runs forwards and has both biases."""

    def rewrite(x: Tensor, *others: Any, reverse: bool, **attrs: Any) -> Any:
        *given, b_ih, b_hh, lengths = others
        zeros = filled(given[-1]._shape[:1], 0, x._dtype)
        biases = [zeros if b is None else b for b in (b_ih, b_hh)]

        ends = None if lengths is None else ops.minimum(ops.cast(lengths, INT64), x._shape[0])

        def turned(z: Tensor) -> Tensor:
            if ends is None:
                return ops.reverse(z, 0)
            time = counting(z._shape[0], 1)
            mirrored = ops.where(time < ends, ends - 1 - time, time)
            return ops.gather(z, mirrored, counting(z._shape[1]))

        x = turned(x) if reverse else x
        y, *last = as_is(function, x, *given, *biases, ends, reverse=False, **attrs)
        if ends is not None or not known(x._shape[0]):
            # onnxruntime gives zeros as the last state of an empty sequence.
            steps = filled((), x._shape[0]) if ends is None else ops.insert_axes(ends, (1,))
            for at, first in enumerate(given[:-2]):
                last[at] = ops.where(steps > 0, last[at], first)
        return turned(y) if reverse else y, *last

    return rewrite


def _over_time(step: Any, xs: Sequence[Tensor], *state: Tensor, reverse: bool = False) -> list[Any]:
    """A loop over the first axis of `xs`. It gives the rows that it made, and the last state.

    `step(t, *rows, *state)` gives a row of the shape of `state[0]`, and then the new state.
    """
    time, row = xs[0]._shape[0], state[0]

    def body(i: Tensor, rows: Tensor, *state: Tensor) -> list[Tensor]:
        t = time - 1 - i if reverse else i
        y, *new = step(t, *(picked(x, t, 0) for x in xs), *state)
        return [ops.where(counting(time, y.ndim) == t, y, rows), *new]

    return repeat(filled((), time), body, filled((time, *row._shape), 0, row._dtype), *state)


def _recurrent(name: str, x: Tensor, *others: Any, reverse: bool, **attrs: Any) -> tuple[Any, ...]:
    *states, w_ih, w_hh, b_ih, b_hh, lengths = others

    def step(t: Tensor, from_x: Tensor, *old: Tensor) -> list[Tensor]:
        from_h = ops.matmul(old[0], ops.swap_axes(w_hh), b_hh)
        new = _STEPS[name](from_x, from_h, *old, **attrs)  # type: ignore[operator]
        live = True if lengths is None else ops.insert_axes(lengths, (1,)) > t
        return [ops.where(live, a, b) for a, b in zip((new[0], *new), (0, *old), strict=True)]

    from_x = ops.matmul(x, ops.swap_axes(w_ih), b_ih)
    return tuple(_over_time(step, [from_x], *states, reverse=reverse))


def _paths(advance: Callable[..., Tensor], *xs: Tensor) -> Tensor:
    """The forward variables of an alignment: `advance(last, *rows)` gives each from the last."""
    first = counting(xs[0]._shape[2]) == 0
    start = ops.where(first, filled(xs[0]._shape[1:], 0, xs[0]._dtype), alignment.IMPOSSIBLE)
    later = _over_time(lambda t, *given: [advance(given[-1], *given[:-1])] * 2, xs, start)[0]
    return ops.concat(ops.insert_axes(start, (0,)), later, axis=0)


def _gather_tree(ids: Tensor, parents: Tensor) -> Tensor:
    samples = counting(ids._shape[1], 1)

    def step(t: Tensor, tokens: Tensor, origins: Tensor, beams: Tensor) -> list[Tensor]:
        return [ops.cast(ops.gather(x, samples, beams), INT64) for x in (tokens, origins)]

    start = ops.broadcast_to(counting(ids._shape[2]), shape=ids._shape[1:])
    return _over_time(step, [ids, parents], start, reverse=True)[0]


_LOOPS: dict[str, Any] = {
    **{name: functools.partial(_recurrent, name) for name in _STEPS},
    "ctc_paths": lambda emissions, skips: _paths(
        functools.partial(alignment.ctc_step, skips=skips), emissions
    ),
    "transducer_paths": functools.partial(_paths, alignment.transducer_step),
}


def _looped(name: str, options: Any, free: bool) -> Callable[..., Sequence[Tensor]]:
    """The op as a function that can be differentiated: unrolled, unless its time is `free`."""
    attrs = dict(options)
    if name == "recur_grad":
        return lambda saved, *tensors: _loop_grad(free, *tensors, **attrs)
    if name == "loop_grad":
        return functools.partial(_loop_grad, free, **attrs)
    function: Any = _LOOPS[name] if free else REGISTRY[name].composite

    def results(*xs: Any) -> tuple[Tensor, ...]:
        found = function(*xs, **attrs)
        return found if type(found) is tuple else (found,)

    return results


def _loop_grad(free: bool, *tensors: Any, of: str, options: Any, wanted: Any) -> tuple[Any, ...]:
    inputs, seeds = tensors[: len(wanted)], tensors[len(wanted) :]

    def results(*xs: Any) -> tuple[Any, ...]:  # a last one may be only for a native kernel
        return (*_looped(of, options, free)(*xs), None)[: len(seeds)]

    return needed(pullback(results, inputs, wanted, seeds), inputs, wanted)


def _gradient_over_time(*tensors: Any, **attrs: Any) -> tuple[Tensor, ...]:
    free = not known(tensors[0]._shape[0])
    return unlowered(functools.partial(_loop_grad, free, **attrs), *tensors)


def _backwards(body: Graph, wanted: Gradients, *tensors: Tensor) -> tuple[Tensor, ...]:
    """The gradients of a loop. To store nothing, each round back runs those before it again."""
    count, seeds = len(body.outputs) - 1, wanted.seeds(tensors)
    pred, *operands = tensors[: len(wanted.needs)]
    first, captured = operands[:count], operands[count:]
    varies = [is_inexact(x._dtype) for x in first] + list(wanted.needs[1 + count :])

    def advance(i: Tensor, *xs: Tensor) -> tuple[Tensor, ...]:
        return execute.replay(body, [i, *xs])

    def counted(i: Tensor, _: Tensor, *carried: Tensor) -> list[Tensor]:
        *new, again = advance(i, *carried, *captured)
        return [i + 1, ops.reshape(again, shape=()), *new]

    start = filled((), 0), ops.reshape(ops.cast(pred, BOOL), shape=()), *first
    rounds, _, *last = iterate(lambda i, again, *_: again, counted, *start)

    def back(done: Tensor, *g: Tensor) -> Sequence[Tensor]:
        i, given = rounds - 1 - done, iter(g)
        xs = [*repeat(i, lambda j, *ys: advance(j, *ys, *captured)[:count], *first), *captured]
        own = tuple(next(given) if need else None for need in varies[:count])
        found = pullback(lambda *zs: advance(i, *zs)[:count], xs, varies, own)
        new, totals = needed(found, xs, varies), list(given)
        carried = len(new) - len(totals)
        return [*new[:carried], *map(ops.add, new[carried:], totals)]

    g = needed([*seeds, *[None] * len(captured)], [*last, *captured], varies)
    found = iter(repeat(rounds, back, *g))
    every = [None, *(next(found) if need else None for need in varies)]
    return needed(every, [pred, *operands], wanted.needs)


def _in_graph(function: Any) -> Callable[..., Sequence[Tensor]]:
    """What `call_python` runs, as ops, if it is a gradient of any order of a loop."""
    if not isinstance(function, Gradients):
        raise Unsupported("calls Python")
    if isinstance(function.function, Unrolled):
        return functools.partial(_backwards, function.function.body, function)
    return replace(function, function=_in_graph(function.function))  # type: ignore[arg-type]


REWRITES: dict[str, Any] = {name: _forwards(REGISTRY[name].call) for name in _STEPS}  # type: ignore[arg-type]

DEFINITIONS: dict[str, Any] = {
    "call_python": lambda *xs, function, **_: unlowered(_in_graph(function), *xs),
    "ctc_paths": _LOOPS["ctc_paths"],
    "gather_tree": _gather_tree,
    "loop_grad": _gradient_over_time,
    "recur_grad": lambda saved, *tensors, **attrs: _gradient_over_time(*tensors, **attrs),
    "split_steps": lambda x: [ops.get_slice(x, index=(t,)) for t in range(x._shape[0])],
    "transducer_paths": _LOOPS["transducer_paths"],
}
