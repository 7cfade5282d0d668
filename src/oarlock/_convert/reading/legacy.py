"""Paddle 2's ops as Paddle 3's, by the rows of `legacy_rows`."""

import re
from typing import Any, NamedTuple

from oarlock._convert.reading.entry import Given
from oarlock._convert.reading.legacy_rows import ROWS
from oarlock._formats.programs import Operation


class _Row(NamedTuple):
    name: str
    words: list[str]
    results: list[str]


def _parsed(text: str) -> dict[str, _Row]:
    found = {}
    for line in re.split(r"\n+(?=\w)", text.strip()):
        names, _, rest = line.partition(":")
        words, _, results = rest.partition(">")
        for old, _, new in (name.partition("=") for name in names.split()):
            found[old] = _Row(new or old, words.split(), results.split() or ["Out"])
    return found


_ROWS = _parsed(ROWS)


def knows(name: str) -> bool:
    return name in _ROWS


def modern(op: Operation) -> tuple[Operation, list[str]]:
    """The op with operands and results in order, and the slots that its row does not know.

    An operand or a result is an id, a list of ids, or None.
    """
    row = _ROWS[op.name]
    named = {name for word in row.words for name in re.findall(r"\w+", word.rpartition("=")[2])}
    operands, attrs = [], {name: x for name, x in op.attrs.items() if name not in named}
    for word in row.words:
        new, renames, choices = word.partition("=")
        if word.endswith("!"):
            attrs[word[:-1]] = True
        elif not renames:
            if not word.startswith("~"):
                operands.append(_operand(op, word))
        elif found := [op.attrs[old] for old in choices.split("|") if old in op.attrs]:
            attrs[new] = next((x for x in found if x != []), [])
    results = [_slot(op.outputs, word) for word in row.results]
    slots = [f"the input {slot}" for slot, ids in op.inputs.items() if ids and slot not in named]
    return Operation(row.name, operands, results, attrs), slots


def _slot(slots: dict[str, list[str]], word: str) -> Any:
    found = slots.get(word.lstrip("*"))
    if not found:
        return None
    return found if word.startswith("*") or len(found) > 1 else found[0]


def _operand(op: Operation, choices: str) -> Any:
    for word in choices.split("|"):
        # This op names the array that it writes to only among its results.
        slots = op.outputs if (op.name, word) == ("write_to_array", "Out") else op.inputs
        if (found := _slot(slots, word)) is not None:
            return found
        if word in op.attrs:
            return Given(op.attrs[word])
    return None
