"""All the ops that can be read, and what a program has beyond them."""

from collections.abc import Iterator

from oarlock._convert.reading import (
    algebra,
    anchors,
    arithmetic,
    attention,
    creation,
    detection,
    fused,
    graphs,
    layers,
    legacy,
    losses,
    movement,
    quantized,
    recurrent,
    sequences,
)
from oarlock._convert.reading.entry import IDLE, Entry
from oarlock._convert.reading.gradients import gradients_of
from oarlock._errors import Unsupported
from oarlock._formats.programs import Operation, SavedProgram

_TOPICS = (
    algebra,
    anchors,
    arithmetic,
    attention,
    creation,
    detection,
    fused,
    graphs,
    layers,
    losses,
    movement,
    quantized,
    recurrent,
    sequences,
)
OPS: dict[str, Entry] = {name: entry for topic in _TOPICS for name, entry in topic.OPS.items()}
OPS |= gradients_of(OPS)

# The ops that `Reader` has a method for, with the attributes that it reads or that are idle.
CONTROL = {
    "assert": "summarize",
    "builtin.slice": "index",
    "builtin.split": "",
    "combine": "",
    "if": "",
    "pylayer": "backward_function_id",
    "shadow_output": "output_name",
    "while": "",
    "yield": "",
}
LEGACY_CONTROL = {
    "assert": "summarize",
    "conditional_block": "sub_block is_scalar_condition skip_eager_deletion_vars",
    "conditional_block_infer": "sub_block is_scalar_condition skip_eager_deletion_vars",
    "pylayer": "blocks",
    "select_input": "",
    "while": "sub_block skip_eager_deletion_vars",
}


def _unread(op: Operation, program: SavedProgram) -> Iterator[str]:
    if (attrs := (LEGACY_CONTROL if program.legacy else CONTROL).get(op.name)) is not None:
        entry = Entry(lambda: None, **dict.fromkeys(attrs.split(), IDLE))
        yield from (f"{op.name} with {x}" for x in entry.unread([], op.attrs))
    elif not (legacy.knows(op.name) if program.legacy else op.name.rstrip("_") in OPS):
        yield op.name
    else:
        new, slots = legacy.modern(op) if program.legacy else (op, [])
        found = OPS[new.name.rstrip("_")].unread(new.inputs, new.attrs)
        yield from (f"{op.name} with {x}" for x in [*slots, *found])


def check_supported(program: SavedProgram) -> None:
    if lacking := {what for op in program.body.walk() for what in _unread(op, program)}:
        raise Unsupported(f"it uses ops that oarlock lacks: {', '.join(sorted(lacking))}")
