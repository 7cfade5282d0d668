"""Forward mode of any order. A load is a tensor and its derivatives along a curve.

Note [Series]
No op has a forward rule of its own. A linear op is applied to each term, a bilinear one follows
Leibniz, and a quotient is Leibniz solved for one factor. For any other op, y' = J(x) x', where the
product with J comes from its gradient rule: directly for an elementwise op, whose J is diagonal,
and else by `walk.transposed`. That rule is run on series, and term n of y is term n - 1 of its
result. Terms are computed on demand, so the rule may use y itself, as that of `exp` does. Order k
therefore costs k squared. None is a term that is known to be zero.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import comb
from typing import Any, NamedTuple

from oarlock import _ops as ops
from oarlock._autograd import walk
from oarlock._core import dtypes, tape
from oarlock._core.context import recording, resolve
from oarlock._core.dispatch import Attrs, Op
from oarlock._core.rules import Rule, Signature
from oarlock._core.tensor import Tensor
from oarlock._transforms.level import Level

Term = Tensor | None
_START = tape.Differentiable("jet", [Rule(lambda g: g, Signature(lambda x: None))])


class Series:
    """Term 0 is the value, and term n its derivative of order n."""

    __slots__ = ("make", "terms")

    def __init__(self, terms: list[Any], make: Callable[[int], Term] | None = None) -> None:
        self.terms, self.make = terms, make

    def __getitem__(self, n: int) -> Any:
        while n >= len(self.terms):
            if self.make is None:
                return None
            value, term = self.terms[0], self.make(len(self.terms))
            if term is not None and term._shape != value._shape:
                term = ops.broadcast_to(term, shape=value._shape)
            self.terms.append(term)
        return self.terms[n]

    def has_history(self) -> bool:
        return any(term is not None and term._node is not None for term in self.terms)

    def without_history(self) -> Series:
        return Series([term if term is None else term._alias() for term in self.terms])


class Call(NamedTuple):
    """One op on series, once the values of its results are known."""

    op: Op
    xs: list[Series]  # the inputs
    moving: list[int]  # the places of those whose derivatives reach the results
    attrs: Attrs
    ys: list[Series]  # the results
    several: bool  # the op returns a tuple


def total(terms: Iterable[Term]) -> Term:
    present = [term for term in terms if term is not None]
    return functools.reduce(ops.add, present) if present else None


def _times(count: int, term: Tensor) -> Tensor:
    return term if count == 1 else term * count


def _leibniz(product: Callable[..., Tensor], x: Series, y: Series, n: int, upto: int) -> Term:
    """The parts of term `n` of a product in which the order of `x` is at most `upto`."""
    weights = {j: comb(n, j) for j in range(upto + 1)}
    if x is y and product is ops.multiply:  # in a square, the parts are equal in pairs
        weights = {j: weight * (1 + (2 * j < n)) for j, weight in weights.items() if 2 * j <= n}
    return total(
        _times(weight, product(x[j], y[n - j]))
        for j, weight in weights.items()
        if x[j] is not None and y[n - j] is not None
    )


class Taylor(Level):
    """Carries the derivatives up to `order`."""

    differentiates = True

    def __init__(self, name: str, order: int) -> None:
        super().__init__(name)
        self.order = order
        # While the terms of one op are found: the series made for it, and its ops of one input.
        self._pending: list[Series] | None = None
        self._known: dict[tuple[Op, Series], Series] = {}

    def lower(self, value: Series) -> Tensor:
        return value.terms[0]

    readable = lower

    def spec(self, value: Series) -> tuple[Any, Any]:
        return value.terms[0]._shape, value.terms[0]._dtype

    def raised(self, x: Tensor) -> Series:
        return Series([ops.copy(x)])

    def curve(self, value: Tensor, derivatives: Sequence[Term]) -> Tensor:
        """The lifted tensor that passes through `value` with these derivatives."""
        terms = [x if x is None else resolve(x) for x in (value, *derivatives)]
        x = self.lifted(series := Series(terms))
        tape.record(_START, terms[:1], {}, x, "")
        if x._node is None and series.has_history():
            x._node = tape.Node(_START, x._data)
        return x

    def series(self, x: Any) -> Series:
        if x is None or x._level is not self:
            return Series([x])
        series: Series = x._data.value
        stopped = x._node is None and self._pending is None
        return series.without_history() if stopped and series.has_history() else series

    def rule(self, op: Op, inputs: Sequence[Any], attrs: Attrs) -> Any:
        xs = [*map(self.series, inputs)]
        moving = [
            at
            for at, x in enumerate(inputs)
            if x is not None and x._level is self and (op.joint or op.rules[at : at + 1] != [None])
        ]
        if moving and op.composite and not (op.elementwise and self.order == 1):
            return None
        if self._pending is not None:  # an op in the rule of another, whose terms come on demand
            return self._results(op, xs, moving, attrs)
        pending: list[Series] = []
        self._pending = pending
        try:
            out = self._results(op, xs, moving, attrs)
            for y in out if type(out) is tuple else (out,):
                if y._level is self:
                    self.finish(y._data.value)
            return out
        finally:
            for series in pending:
                series.make = None  # they hold each other, and large arrays
            self._pending = None
            self._known.clear()

    def finish(self, series: Series) -> None:
        """Compute all terms now, before the grad mode or an operand changes."""
        series[self.order]

    def _results(self, op: Op, xs: list[Series], moving: list[int], attrs: Attrs) -> Any:
        if len(xs) == 1 and not attrs and (op, xs[0]) in self._known:  # `sin` asks `cos` asks `sin`
            return self.lifted(self._known[op, xs[0]])
        out = op.call(*[x.terms[0] for x in xs], **attrs)
        values = out if type(out) is tuple else (out,)
        if not moving or not any(dtypes.is_inexact(y._dtype) for y in values):
            return out
        ys = [Series([y]) for y in values]
        make = self.terms_of(Call(op, xs, moving, attrs, ys, type(out) is tuple))
        make = functools.lru_cache(None)(make) if len(ys) > 1 else make
        for at, y in enumerate(ys):
            y.make = functools.partial(lambda at, n: make(n)[at], at)
        self._pending += ys  # type: ignore[operator]
        results = self._tensors_of(ys)
        if type(out) is tuple:
            return results
        if len(xs) == 1 and not attrs:
            self._known[op, xs[0]] = ys[0]
        return results[0]

    def _tensors_of(self, ys: list[Series]) -> tuple[Tensor, ...]:
        return tuple(self.lifted(y) if dtypes.is_inexact(y[0]._dtype) else y[0] for y in ys)

    def terms_of(self, call: Call) -> Callable[[int], Sequence[Term]]:
        """What gives term n of each result. See Note [Series]."""
        op, xs, moving, attrs, ys, _ = call
        diagonal = op.elementwise and all(x[0]._dtype.kind != "c" for x in (*xs, *ys))
        if op.linear and not (diagonal and len(moving) == 1):
            return lambda n: _linear(op, xs, n, attrs) or [None] * len(ys)
        if op.bilinear:
            return lambda n: [_bilinear(op, xs, n, attrs)]
        if op is ops.divide.op:
            return lambda n: [_quotient(xs[0], xs[1], ys[0], n)]
        if diagonal and (op.linear or self.order == 1):
            values = [x[0] for x in xs]
            return lambda n: [_by_rules(op, values, ys[0][0], {at: xs[at][n] for at in moving})]

        found: list[Series] = []

        def make(n: int) -> list[Term]:
            if not found:
                found.extend(self._derivatives(call, diagonal))
            return [series[n - 1] for series in found]

        return make

    def _derivatives(self, call: Call, diagonal: bool) -> list[Series]:
        """The series of y' for each result."""
        op, xs, moving, attrs, ys, several = call
        inputs = [self.lifted(x) if at in moving else x[0] for at, x in enumerate(xs)]
        speeds = {at: self.lifted(_derivative(xs[at])) for at in moving}
        results = self._tensors_of(ys)
        with self.entered():
            if diagonal:
                found: Any = [_by_rules(op, inputs, results[0], speeds)]
            else:
                for at in moving:
                    inputs[at]._node = tape.leaf(inputs[at]._data)
                results = tuple(y._alias() for y in results)
                tape.record(op, inputs, attrs, results if several else results[0], "")
                with recording(True):
                    push = walk.transposed(results, [inputs[at] for at in moving])
                    found = push([*speeds.values()])
        return [
            Series([None]) if y is None or y._level is not self else y._data.value for y in found
        ]


def _derivative(x: Series) -> Series:
    return Series([ops.zeros_like(x[0]) if x[1] is None else x[1]], lambda n: x[n + 1])


def _by_rules(op: Op, inputs: list[Tensor], out: Tensor, tangents: Mapping[int, Term]) -> Term:
    """The tangent of the result of an elementwise op."""
    parts = []
    for at, rule in op.ruled:
        if (tangent := tangents.get(at)) is not None:
            args = list(rule.read(inputs, {}, out))
            if rule.out_at is not None:
                args[rule.out_at] = out  # with its history
            parts.append(rule.function(tangent, *args))
    return total(parts)


def _linear(op: Op, xs: list[Series], n: int, attrs: Attrs) -> tuple[Tensor, ...]:
    places = range(len(xs)) if op.joint else [at for at, _ in op.ruled]
    if all(xs[at][n] is None for at in places):
        return ()
    inputs = [x[0] for x in xs]
    for at in places:
        inputs[at] = ops.zeros_like(xs[at][0]) if xs[at][n] is None else xs[at][n]
    out = op.call(*inputs, **attrs)
    return out if type(out) is tuple else (out,)


def _bilinear(op: Op, xs: list[Series], n: int, attrs: Attrs) -> Term:
    x, y, *added = xs
    product = functools.partial(op.call, **attrs) if attrs else op.call
    term = _leibniz(product, x, y, n, n)
    if added and added[0][n] is not None:
        return total([term, product(ops.zeros_like(x[0]), y[0], added[0][n])])
    return term


def _quotient(x: Series, y: Series, out: Series, n: int) -> Term:
    """Term `n` of `out`, from that of `x = out * y`, in which it alone is not known yet."""
    known = _leibniz(ops.multiply, out, y, n, n - 1)
    if known is None:
        return None if x[n] is None else x[n] / y[0]
    return (-known if x[n] is None else x[n] - known) / y[0]
