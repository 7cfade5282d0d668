"""How one of Paddle's ops meets the function that computes it.

Note [Reading an op]
Each of Paddle 3's ops has an `Entry`, or just a function. The function's leading parameters get
the op's operands, and the others get the attributes of their names. A list is one result, and a
tuple several. A parameter's name also says what it wants:

| Name | Gets |
|---|---|
| One of `_NUMBER` or `_NUMBERS`, or `axis` | Python numbers, unless it is annotated as a `Tensor` |
| One of `_SEQUENCES` | The tensor with its LoD, as `Sequences` |
| One that begins with an underscore | None: the operand cannot change a result |
| One of `CONTEXT` | What the reader knows |

Nothing is dropped in silence. An attribute that no parameter takes must be `IDLE`, or have a value
that `only` allows, by its entry or by `_EVERYWHERE`. Otherwise the program is refused.
"""

import functools
import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from oarlock._convert.reading.listed import as_numbers, as_tensors
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported

_NUMBER = {"at", "columns", "count", "end", "k", "max", "min", "p", "pad_value", "rows", "scale"}
_NUMBER |= {"atol", "minlength", "num_samples", "rcond", "rtol", "start", "step", "value"}
_NUMBERS = {"axes", "ends", "kernel_size", "offsets", "out_size", "output_size", "paddings"}
_NUMBERS |= {"repeat_times", "scales", "sections", "shape", "shifts", "sizes", "starts", "steps"}
_NUMBERS |= {"strides"}
_SEQUENCES = {"sequences", "guide", "regions"}

CONTEXT = (
    "training",
    "predicts",  # whether the graph is a Predictor's
    "declared",  # the types that the file gives the results
    "dated",  # see `SavedProgram`
    "is_one",  # see `Guesses`
)

IDLE = object()  # an attribute that cannot change a result


class Only(frozenset[Any]):
    """The values of an attribute at which it changes nothing."""


def only(*values: Any) -> Only:
    return Only(values)


@dataclass(eq=False)
class Given:
    """A value that comes from an attribute, and so is no tensor."""

    value: Any


@dataclass(frozen=True)
class Sequences:
    """Sequences laid end to end, or the boxes of several images. Paddle calls the cuts a LoD."""

    rows: Tensor
    known_lengths: Tensor | None

    @property
    def lengths(self) -> Tensor:
        if self.known_lengths is None:
            raise Unsupported("needs an operand with a LoD, and none reaches it")
        return self.known_lengths

    def holding(self, rows: Tensor) -> "Sequences":
        return Sequences(rows, self.known_lengths)


# These say where an op came from, choose a kernel, or are notes for Paddle's optimizers.
_NOTES = re.compile(
    r"""op_(role|role_var|namescope|device|callstack) | struct_name | chunk_id | origin_id
    | stop_gradient | persistable | is_test | place | place_type | force_cpu | inplace
    | use_(cudnn|gpudnn|mkldnn|onednn|addto|quantizer) | exhaustive_search | workspace_size_MB
    | force_fp32_output | [xy]_data_format | @?ALL_KERNELS_MUST_COMPUTE_RUNTIME_SHAPE@?
    | (\w+\d|out)_threshold | with_quant_attr | skip_quant | quantization_type | bit_length
    | (activation|weight)_bits | support_int8 | dynamic_fallback | is_inplace""",
    re.VERBOSE,
)
# What Paddle 2 gave many ops for the sake of oneDNN's fused and integer kernels.
_EVERYWHERE: dict[str, Any] = {
    **dict.fromkeys(("mkldnn_data_type", "onednn_data_type"), only("float32", "")),
    **dict.fromkeys(("fuse_relu", "fuse_with_relu", "fuse_brelu"), only(False)),
    **{
        f"{scale}_{operand}": only(1, (1,))
        for scale in ("Scale", "scale")
        for operand in ("x", "y", "in", "out", "data", "weights")
    },
    **dict.fromkeys(("Scale_in_eltwise", "scale_in_eltwise"), only(0, 1)),
    **dict.fromkeys(("Shift_data", "shift_data"), only(0)),
}
# An annotation is text where its file postpones them.
_TENSOR_TYPES = Tensor, Tensor | None, "Tensor", "Tensor | None"


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def plain(value: Any) -> Any:
    """An operand without its LoD."""
    if isinstance(value, list):
        return list(map(plain, value))
    return value.rows if isinstance(value, Sequences) else value


def _in_form(parameter: inspect.Parameter, value: Any, lift: Callable[[Any], Any]) -> Any:
    """`value` as the parameter wants it. `lift` makes tensors. See Note [Reading an op]."""
    name = parameter.name
    if name.startswith("_"):
        return None
    if isinstance(value, Given):
        return as_numbers(value.value) if name in _NUMBERS else _frozen(value.value)
    if name in _SEQUENCES and isinstance(value, list):
        return [_in_form(parameter, x, lift) for x in value]
    if name in _SEQUENCES and value is not None:
        lengths = value.known_lengths if isinstance(value, Sequences) else None
        return Sequences(lift(plain(value)), lengths)
    value = plain(value)
    numeric = name in _NUMBERS or name in _NUMBER or name == "axis"
    if value is None or not numeric or parameter.annotation in _TENSOR_TYPES:
        return lift(value)
    numbers = as_numbers(value)
    return numbers[0] if name not in _NUMBERS and len(numbers) == 1 else numbers


class Entry:
    """An op's function, and rules for the attributes that no parameter is named after.

    Each of `attrs` is the name of the parameter that takes it, `IDLE`, or `only(...)`.
    """

    def __init__(self, function: Callable[..., Any], /, **attrs: Any) -> None:
        self.function, self.attrs = function, attrs

    @functools.cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self.function).parameters

    def _parameter_for(self, attr: str) -> str | None:
        name = self.attrs.get(attr, attr)
        return name if name in self.parameters and name not in CONTEXT else None

    def knows(self, attr: str) -> bool:
        """Whether it reads an attribute of this name, or has a rule for it."""
        named = attr in self.attrs or attr in _EVERYWHERE
        return bool(named or self._parameter_for(attr) or _NOTES.fullmatch(attr))

    def gets(self, parameter: str, attrs: dict[str, Any]) -> bool:
        """Whether the parameter has its value from `attrs` or from the context."""
        return parameter in (*map(self._parameter_for, attrs), *CONTEXT, "name")

    def unread_attributes(self, attrs: dict[str, Any]) -> Iterator[str]:
        for attr, value in attrs.items():
            rule = self.attrs.get(attr, _EVERYWHERE.get(attr))
            if self._parameter_for(attr) or rule is IDLE or _NOTES.fullmatch(attr):
                continue
            if not isinstance(rule, Only) or _frozen(value) not in list(rule):
                yield f"{attr}={value!r:.40}"

    def unread(self, operands: list[Any], attrs: dict[str, Any]) -> Iterator[str]:
        """What the op has that the function would not heed."""
        yield from self.unread_attributes(attrs)
        names = [x.name for x in self.parameters.values() if x.kind is not x.KEYWORD_ONLY]
        for at, x in enumerate(operands):
            if x is not None and (at >= len(names) or self.gets(names[at], attrs)):
                yield f"operand {at}"

    def __call__(
        self,
        operands: list[Any],
        attrs: dict[str, Any],
        context: dict[str, Any],
        lift: Callable[[Any], Any] = as_tensors,
    ) -> Any:
        given = {name: Given(x) for attr, x in attrs.items() if (name := self._parameter_for(attr))}
        for (name, parameter), x in zip(self.parameters.items(), operands, strict=False):
            if x is not None or (parameter.default is parameter.empty and name not in given):
                given[name] = x
        arguments = {name: _in_form(self.parameters[name], x, lift) for name, x in given.items()}
        arguments |= {name: context[name] for name in CONTEXT if name in self.parameters}
        # The first goes by position, since a wrapper may have another name for it.
        first = [arguments.pop(name) for name in list(self.parameters)[:1] if name in arguments]
        return self.function(*first, **arguments)


def entries(table: dict[str, Any]) -> dict[str, Entry]:
    """A key may list several ops, and a function stands for its plain entry."""
    return {
        name: x if isinstance(x, Entry) else Entry(x)
        for names, x in table.items()
        for name in names.split()
    }


def namesakes(module: Any, names: str) -> dict[str, Any]:
    """Ops that are the function of their name, with attributes named as its parameters."""
    return {name: getattr(module, name) for name in names.split()}


def extending(inner: Callable[..., Any], without: str = "") -> Callable[[Any], Any]:
    """Decorates a function that hands its `**others` to `inner`, so that it has those parameters.

    Its own positional ones come first, and the keyword-only ones of both last.
    """

    def decorate(function: Any) -> Any:
        own = inspect.signature(function).parameters
        passed = inspect.signature(inner).parameters
        found = [x for x in own.values() if x.kind is not x.VAR_KEYWORD]
        found += [x for name, x in passed.items() if name not in (*own, *without.split())]
        function.__signature__ = inspect.Signature(sorted(found, key=lambda x: x.kind))
        return function

    return decorate


def taking(function: Callable[..., Any], operands: str) -> Callable[..., Any]:
    """`function` with its parameters in the order of an op's operands. Some may be idle."""

    def call(x: Tensor, **others: Any) -> Any:
        return function(x, **{name: y for name, y in others.items() if not name.startswith("_")})

    own, kind = inspect.signature(function).parameters, inspect.Parameter
    found = [kind(name, kind.POSITIONAL_OR_KEYWORD, annotation=Tensor) for name in operands.split()]
    found += [
        x.replace(kind=x.KEYWORD_ONLY) for x in own.values() if x.name not in operands.split()
    ]
    call.__signature__ = inspect.Signature(found)  # type: ignore[attr-defined]
    return call


class Undeclared(list[Any]):
    """Stands for `declared` in a raw kernel's call, where no file says how long a list is."""


def check_count(declared: list[Any], count: int, what: str) -> None:
    """Raise unless the op's first result is a list of `count` tensors.

    A file must name each of them, so a small one cannot ask for a huge number.
    """
    named = len(declared[0]) if isinstance(declared[0], list) else 1
    if named != count and not isinstance(declared, Undeclared):
        raise ValueError(f"it has {named} results for {count} {what}")
