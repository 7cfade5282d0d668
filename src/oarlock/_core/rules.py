"""Gradient rules, and what the tape saves for them.

Note [Rules name what they need]
A rule is a function written in ops. It takes `g`, the gradient of the result, and then asks by
parameter name for whatever else it needs: an input (`x`), an input's shape alone (`x_shape`), an
attribute (`axis`), all inputs or attributes (`inputs`, `attrs`), or the result (`out`). The tape
keeps exactly that. A joint rule may ask for `needs`, one flag for each input, directly after `g`,
and for one of several results as a constant with no history (`out_1`).

The result may be broadcast or of a wider type: the walk fits it to the input. A rule for a
complex op is the plain transpose of its derivative, with no conjugate: the walk conjugates where
gradients enter and leave.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from oarlock._core.tape import Joint, Node
from oarlock._core.tensor import Tensor

Reader = Callable[[Sequence[Any], dict[str, Any], Any], Any]


def parameter_names(function: Callable[..., Any]) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


class Signature:
    """The names of an op's inputs and attributes, read from the function that declares it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        code = function.__code__
        self.inputs: dict[str, int | slice] = {
            n: i for i, n in enumerate(parameter_names(function))
        }
        if code.co_flags & inspect.CO_VARARGS:
            rest = code.co_varnames[code.co_argcount + code.co_kwonlyargcount]
            self.inputs[rest] = slice(code.co_argcount, None)
        self.defaults: dict[str, Any] = function.__kwdefaults__ or {}

    def reader(self, name: str) -> Reader:
        if name == "out":
            return lambda inputs, attrs, out: out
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
        self.names = names[self.takes_needs :]
        self.readers = [signature.reader(name) for name in self.names]
        self.reads_out = "out" in names


def record_each(
    name: str,
    rules: Sequence[Rule | None],
    inputs: Sequence[Any],
    attrs: dict[str, Any],
    out: Tensor,
) -> None:
    """Put `out` on the tape, with an edge to each input that needs a gradient and has a rule."""
    edges, twin = [], None
    for x, rule in zip(inputs, rules, strict=False):
        if rule is not None and x is not None and x._node is not None:
            if rule.reads_out and twin is None:
                twin = out._alias()
            edges.append(
                (x._node, rule.function, [read(inputs, attrs, twin) for read in rule.readers])
            )
    if edges:
        out._node = Node(name, out._data, edges, twin)


def record_joint(
    name: str, rule: Rule, inputs: Sequence[Any], attrs: dict[str, Any], out: Any
) -> None:
    """Put `out`, a tensor or a tuple of them, on the tape with one rule for all inputs."""
    several = type(out) is tuple
    results = out if several else (out,)
    count, twin = len(results), None
    if rule.reads_out:
        twin = tuple(result._alias() for result in results) if several else out._alias()

    def pull(grads: dict[int, Tensor], needs: list[bool], *args: Any) -> Any:
        g = tuple(map(grads.get, range(count))) if several else grads[0]
        return rule.function(g, needs, *args) if rule.takes_needs else rule.function(g, *args)

    args = [read(inputs, attrs, out if twin is None else twin) for read in rule.readers]
    joint = Joint(name, [None if x is None else x._node for x in inputs], pull, args, twin)
    for index, result in enumerate(results):
        if not several or result._data.dtype.kind not in "biu":
            result._node = joint.port(index, result._data)
