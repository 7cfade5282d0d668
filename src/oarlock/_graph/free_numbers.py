"""Sizes and floats that a trace leaves free, and that Python takes for plain numbers.

Note [Free numbers]
Arithmetic on a free number gives another, and an op takes one as it takes a Symbol. A comparison is
answered for the call that is being traced, and the trace then serves only calls that would get the
same answer. Whatever else needs its value raises, and the function is traced for exact numbers.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from oarlock._core.sizes import Symbol, known
from oarlock._errors import ValueUnknown

_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "floor_divide": operator.floordiv,
    "remainder": operator.mod,
    "power": operator.pow,
    "minimum": min,
    "maximum": max,
    "broadcast": lambda a, b: a if b == 1 else b,
}


class Freedom:
    """The free numbers of one trace, and what Python has been told about them."""

    def __init__(self, traced_for: Sequence[Any], refuse: Callable[[Exception], Exception]) -> None:
        self.traced_for = traced_for  # the numbers of a call: its sizes and its floats
        self.places: dict[Symbol, int] = {}  # among those
        self.answers: list[tuple[Callable[[Any, Any], bool], Any, Any, bool]] = []
        self.refuse = refuse

    def value(self, x: Any, numbers: Sequence[Any]) -> Any:
        """What the Symbol or number `x` is for a call."""
        if not isinstance(x, Symbol):
            return x
        if x in self.places:
            return numbers[self.places[x]]
        if x.kind not in _ARITHMETIC:
            raise self.refuse(ValueUnknown("Python needs a size that only running the ops tells"))
        return _ARITHMETIC[x.kind](*[self.value(part, numbers) for part in x.operands])

    def answer(self, test: Callable[[Any, Any], bool], a: Any, b: Any) -> bool:
        """`test(a, b)` for the call that is being traced. Later calls must give the same."""
        found = bool(test(self.value(a, self.traced_for), self.value(b, self.traced_for)))
        if not known(a, b):
            self.answers.append((test, a, b, found))
        return found

    def admits(self, numbers: Sequence[Any]) -> bool:
        return all(
            test(self.value(a, numbers), self.value(b, numbers)) == found
            for test, a, b, found in self.answers
        )


def _operand(x: Any) -> Any:
    """None for what is no number, such as a tensor or an array, whose own operator then serves."""
    if isinstance(x, Symbol):
        return x.plain
    return x if type(x) in (int, float, bool) else None


def _arithmetic(kind: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    def combine(freedom: Freedom, a: Any, b: Any) -> Any:
        if (a := _operand(a)) is None or (b := _operand(b)) is None:
            return NotImplemented
        divides = kind in ("divide", "floor_divide", "remainder")
        if divides and freedom.answer(operator.eq, b, 0):
            raise ZeroDivisionError("division by zero")
        if kind == "power" and freedom.answer(operator.lt, b, 0):  # even of an int, it is a float
            a = a * 1.0
        return FreeNumber(_ARITHMETIC[kind](a, b), freedom)

    return (lambda a, b: combine(a.freedom, a, b)), (lambda a, b: combine(a.freedom, b, a))


def _comparison(test: Callable[[Any, Any], bool]) -> Callable[..., Any]:
    def compare(self: "FreeNumber", other: Any) -> Any:
        if (number := _operand(other)) is not None:
            return self.freedom.answer(test, self.plain, number)
        return self._refuse() if hasattr(other, "__array_interface__") else NotImplemented

    return compare


class FreeNumber(Symbol):
    """See Note [Free numbers]."""

    __slots__ = ("_symbol", "freedom")
    __array_ufunc__ = None  # NumPy would keep it as an object

    def __init__(self, symbol: Symbol, freedom: Freedom) -> None:
        super().__init__(symbol.kind, *symbol.operands)
        self._symbol, self.freedom = symbol, freedom

    @property
    def plain(self) -> Symbol:
        return self._symbol

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """What `isinstance` goes by."""
        return type(self.freedom.value(self._symbol, self.freedom.traced_for))

    __add__, __radd__ = _arithmetic("add")
    __sub__, __rsub__ = _arithmetic("subtract")
    __mul__, __rmul__ = _arithmetic("multiply")
    __truediv__, __rtruediv__ = _arithmetic("divide")
    __floordiv__, __rfloordiv__ = _arithmetic("floor_divide")
    __mod__, __rmod__ = _arithmetic("remainder")
    __pow__, __rpow__ = _arithmetic("power")
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __bool__(self) -> bool:  # type: ignore[override]
        return bool(self != 0)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise self.freedom.refuse(ValueUnknown("Python needs the value of a free size or float"))

    __index__ = __float__ = __hash__ = __repr__ = __format__ = __array__ = _refuse
