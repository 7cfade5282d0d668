"""How an op's rules are written: for its gradient, with what the tape saves, and for `vmap`.

Note [Rules name what they need]
A rule is a function written in ops. It takes `g`, the gradient of the result, and then asks by
parameter name for whatever else it needs: an input (`x`), an input's shape alone (`x_shape`), an
attribute (`axis`), all inputs or attributes (`inputs`, `attrs`), or the result (`out`). The tape
keeps exactly that. A joint rule may ask for `needs`, one flag for each input, directly after `g`,
and for one of several results as a constant with no history (`out_1`).

The result may be broadcast or of a wider type: the walk fits it to the input. A rule for a
complex op is the plain transpose of its derivative, with no conjugate: the walk conjugates where
gradients enter and leave.

Note [Batching rules]
Under `vmap` a mapped tensor stands for a batch, whose axis comes first. Elementwise ops and
composites need no rule. Others name their kind as `batch`: "axes" takes any leading axes, which
move its `axis` or `axes`; "samples" treats the rows of its first axis one by one; "broadcast"
broadcasts its inputs' leading axes; "drawn" draws each element by itself, from a key. Or `batch` is
a function of a `Batch` and the op's own arguments, which gives the results for the whole batch, or
None to leave them to the composite. The rest loop.
"""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, Protocol

Reader = Callable[[Sequence[Any], dict[str, Any], Any], Any]


def parameter_names(function: Callable[..., Any]) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def _results(inputs: Any, attrs: Any, out: Any) -> Any:
    """The results without their history, which would make a cycle. The walk can put it back."""
    return tuple([y._alias() for y in out]) if type(out) is tuple else out._alias()


class Signature:
    """The names of an op's inputs and attributes, read from the function that declares it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        code, names = function.__code__, parameter_names(function)
        self.inputs: dict[str, int | slice] = {name: at for at, name in enumerate(names)}
        if code.co_flags & inspect.CO_VARARGS:
            rest = code.co_varnames[code.co_argcount + code.co_kwonlyargcount]
            self.inputs[rest] = slice(code.co_argcount, None)
        self.required = names[: len(names) - len(function.__defaults__ or ())]
        self.defaults: dict[str, Any] = function.__kwdefaults__ or {}

    def span(self, names: tuple[str, ...]) -> slice | None:
        """Where these stand among the inputs, if they are just some inputs in a row."""
        spans = (slice(at, at + len(names)) for at in range(len(self.required) + 1))
        return next((span for span in spans if self.required[span] == names), None)

    def arguments(self, names: tuple[str, ...]) -> Reader:
        """What reads the values of these names from a call's inputs, attributes and result."""
        readers = [self._reader(name) for name in names]
        if len(readers) == 1:
            (read,) = readers
            return lambda inputs, attrs, out: (read(inputs, attrs, out),)
        return lambda inputs, attrs, out: [read(inputs, attrs, out) for read in readers]

    def _reader(self, name: str) -> Reader:
        if name == "out":
            return _results
        if name.startswith("out_") and name[4:].isdigit():
            index = int(name[4:])
            return lambda inputs, attrs, out: out[index]._alias()
        if name == "inputs":
            return lambda inputs, attrs, out: inputs
        if name == "attrs":
            return lambda inputs, attrs, out: attrs
        if (at := self.inputs.get(name)) is not None:
            if isinstance(at, slice):
                return lambda inputs, attrs, out: inputs[at]
            return lambda inputs, attrs, out: inputs[at] if at < len(inputs) else None
        if (of := self.inputs.get(name.removesuffix("_shape"))) is not None:
            if isinstance(of, slice):
                return lambda inputs, attrs, out: [x._data.shape for x in inputs[of]]
            return lambda inputs, attrs, out: inputs[of]._data.shape
        return lambda inputs, attrs, out: attrs[name] if name in attrs else self.defaults[name]


class Rule:
    """See Note [Rules name what they need]."""

    def __init__(self, function: Callable[..., Any], signature: Signature) -> None:
        self.function = function
        names = parameter_names(function)[1:]
        self.takes_needs = names[:1] == ("needs",)
        names = names[self.takes_needs :]
        self.out_at = names.index("out") if "out" in names else None
        self.read = signature.arguments(names)
        self.span = signature.span(names)  # if there is one, it is quicker than `read`


class Batch(Protocol):
    """What a batching rule asks about its inputs, which have the shapes of one sample."""

    count: int

    def maps(self, *inputs: Any) -> bool:
        """Whether any of them differs from sample to sample."""

    def whole(self, x: Any) -> Any:
        """All samples of `x`, repeated if it is not mapped."""

    def aligned(self, x: Any, rank: int) -> Any:
        """What broadcasts as the samples of `x` would, in a batch of samples of `rank`."""

    def by_samples(self, op: Any, inputs: Sequence[Any], attrs: Any, shared_from: int) -> Any:
        """The results by the rule "samples"; None if an input from `shared_from` on is mapped."""
