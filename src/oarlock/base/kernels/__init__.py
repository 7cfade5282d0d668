"""Paddle's raw kernels, as the ops of saved models.

Note [Raw kernels]
A kernel is an op of `_convert/reading/`, called at once. All that it needs beyond that table is the
order of its arguments and results, which `tools/write-kernels` lists in two files. A row there is
`name arguments > results`, where `*` marks a list of tensors, `:` an attribute and `#` the length
of a list of results. A result that Paddle keeps only for its own gradients is None.
"""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from oarlock._autograd.writes import in_place, rebind, reshaping_in_place
from oarlock._convert.reading import legacy
from oarlock._convert.reading.entry import Entry, Given, Undeclared, plain
from oarlock._convert.reading.gradients import Gradient
from oarlock._convert.reading.guesses import Guesses
from oarlock._convert.reading.listed import as_numbers, as_tensors
from oarlock._convert.reading.table import OPS
from oarlock._core import dtypes, trees
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._formats.programs import Operation, Type
from oarlock._imports.later import Placeholder
from oarlock.base.kernels import experts, memory, training

_WRITTEN_OUT = {**experts.KERNELS, **training.KERNELS}
_RESHAPING = frozenset(["cast", "flatten", "reshape", "squeeze", "transpose", "unsqueeze"])
_WITH_RUNNING_SCALE = "moving_average_abs_max", "moving_average_abs_max_scale", "range_abs_max"
# Called at once, these give only their first result.
_ONE_RESULT = """conv3d dropout flatten group_norm huber_loss instance_norm layer_norm reshape
    roi_pool rrelu segment_pool send_u_recv send_ue_recv squeeze unsqueeze warpctc warprnnt
    yolo_loss"""


class _Row(NamedTuple):
    arguments: list[str]
    results: list[str]


@functools.cache
def _rows(file: str) -> dict[str, _Row]:
    lines = Path(__file__).with_name(file).read_text(encoding="utf-8").splitlines()
    halves = ((left.split(), right.split()) for left, right in (x.split(">") for x in lines))
    return {name: _Row(arguments, results) for (name, *arguments), results in halves}


def _attribute(name: str, value: Any) -> Any:
    if name.endswith("dtype") and value is not None:
        return dtypes.to_numpy(dtypes.VarType(value) if type(value) is int else value)
    if isinstance(value, list | tuple) or (isinstance(value, Tensor) and value.ndim):
        return list(as_numbers(value)) if any(map(_is_tensor, trees.leaves(value))) else value
    return value.item() if isinstance(value, Tensor) else value


def _is_tensor(x: Any) -> bool:
    return isinstance(x, Tensor)


def _run(name: str, operands: list[Any], attrs: dict[str, Any], count: int) -> list[Any]:
    entry = OPS[name]
    if lacking := list(entry.unread(operands, attrs)):
        raise Unsupported(f"{name}: oarlock lacks it with {', '.join(lacking)}")
    if name.endswith(_WITH_RUNNING_SCALE) and not attrs.get("is_test"):
        raise Unsupported(f"{name}: needs is_test; the layers of paddle.nn.quant can train")
    first = next(filter(_is_tensor, trees.leaves(operands)), None)
    kind = None if first is None else Type(first._shape, first._dtype)
    context = {
        "training": not attrs.get("is_test"),
        "predicts": False,
        "dated": False,
        "is_one": Guesses(None).is_one,
        "declared": Undeclared([kind] * count),
    }
    found = entry(operands, attrs, context)
    results = [as_tensors(plain(y)) for y in (found if isinstance(found, tuple) else [found])]
    return (results + [None] * count)[:count]


def _operands_and_attrs(entry: Entry, given: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """An argument that a saved program holds as an operand has no attribute of its name."""
    operands = [x for word, x in given.items() if word[0] != ":"]
    attrs = {word[1:]: _attribute(word, x) for word, x in given.items() if word[0] == ":"}
    if isinstance(entry, Gradient):
        attrs.pop("reduce_all", None)  # the axes say the same
        moved = list(attrs)[: len(entry.roles) - len(operands)]
        return operands + [Given(attrs.pop(name)) for name in moved], attrs
    for name in [name for name in attrs if not entry.knows(name)]:
        free = [x for x in list(entry.parameters)[len(operands) :] if not entry.gets(x, attrs)]
        if free:
            operands += [None] * (list(entry.parameters).index(free[0]) - len(operands))
            operands.append(Given(attrs.pop(name)))
    return operands, attrs


def _put_in(holder: Tensor, result: Tensor) -> Tensor:
    return rebind(holder, lambda _: result)


def _row(module: str, file: str, name: str) -> _Row:
    if name not in _rows(file):
        raise AttributeError(f"module 'paddle.{module}' has no attribute {name!r}")
    return _rows(file)[name]


def _named(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    function.__name__ = function.__qualname__ = base = name.removesuffix("_")
    if name == base:
        return function
    return reshaping_in_place(function) if base in _RESHAPING else in_place(function)


def modern(name: str) -> Any:
    """The kernel of `paddle._C_ops`."""
    row, base = _row("_C_ops", "modern.txt", name), name.removesuffix("_")
    if name in _WRITTEN_OUT:
        return _WRITTEN_OUT[name]
    count = 1 if base in _ONE_RESULT.split() else len(row.results)
    if (
        base not in OPS
        or not count
        or (name != base and (count > 1 or row.arguments[0] == "output"))
    ):
        return Placeholder(f"paddle._C_ops.{name}")

    def kernel(*args: Any) -> Any:
        if len(args) > len(row.arguments) or len(args) < sum(x[0] != ":" for x in row.arguments):
            raise InvalidArgument(f"{name}: needs {len(row.arguments)} arguments, got {len(args)}")
        given = dict(zip(row.arguments, args, strict=False))
        results = _run(base, *_operands_and_attrs(OPS[base], given), count)
        return tuple(results) if count > 1 else results[0]

    return _named(name, kernel)


def old(name: str) -> Any:
    """The kernel of `paddle._legacy_C_ops`."""
    row = _row("_legacy_C_ops", "legacy.txt", name)
    if name == "coalesce_tensor":
        return memory.coalesce_tensor
    slots = [word.lstrip("*") for word in row.arguments]
    if not legacy.knows(name) or not row.results:
        return Placeholder(f"paddle._legacy_C_ops.{name}")

    def kernel(*args: Any) -> Any:
        tensors, pairs = args[: len(slots)], args[len(slots) :]
        if len(tensors) < len(slots) or len(pairs) % 2 or any(type(x) is str for x in tensors):
            raise InvalidArgument(
                f"{name}: needs {', '.join(slots)}, and then pairs of a name and a value"
            )
        given = dict(zip(slots, tensors, strict=True))
        inputs = {
            slot: trees.as_list(x)
            for slot, x in given.items()
            if x is not None and slot[0] != "#" and slot not in row.results
        }
        attrs = {key: _attribute(key, x) for key, x in zip(pairs[::2], pairs[1::2], strict=True)}
        op, unknown = legacy.modern(Operation(name, inputs, {x: [x] for x in row.results}, attrs))
        if unknown:
            raise Unsupported(f"{name}: oarlock lacks it with {', '.join(unknown)}")
        found = _run(op.name, op.inputs, op.attrs, len(op.outputs))
        by_slot = {trees.as_list(x)[0]: y for x, y in zip(op.outputs, found, strict=True) if x}
        for slot, y in by_slot.items():
            if _is_tensor(given.get(slot)):  # it takes a tensor to hold this result
                by_slot[slot] = _put_in(given[slot], y)
        results = [by_slot.get(slot) for slot in row.results]
        return tuple(results) if len(results) > 1 else results[0]

    return _named(name, kernel)
