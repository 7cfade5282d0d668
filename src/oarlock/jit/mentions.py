"""The names that each line of some code mentions, from its bytecode."""

import collections
import dis
import functools
import re
import types
from dataclasses import dataclass, field

# `getattr(x.y, "name")`, perhaps with a default. It spells out the name as `x.y.name` does.
_SPELLED_OUT = re.compile(
    r"(PUSH_NULL )?LOAD_(FAST|DEREF|GLOBAL)\w* (LOAD_ATTR )*(?P<name>LOAD_CONST )"
    r"(?P<default>LOAD_(CONST|SMALL_INT|FAST|FAST_BORROW|DEREF) )?(?=PRECALL |CALL |CALL_FUNCTION )"
)


@dataclass
class Mentions:
    globals: set[str] = field(default_factory=set)
    variables: set[str] = field(default_factory=set)  # of an enclosing function
    attributes: set[str] = field(default_factory=set)
    probed: set[str] = field(default_factory=set)  # the attributes that may be missing
    imports: set[str] = field(default_factory=set)  # with a dot for each level of a relative one
    matches_class: bool = False


def _spelled_out(steps: list[dis.Instruction]) -> str | None:
    """The attribute that a call asks for, from the instructions after its `getattr`."""
    if (found := _SPELLED_OUT.match(text := "".join(f"{s.opname} " for s in steps))) is None:
        return None
    name, call = (steps[text.count(" ", 0, at)] for at in (found.start("name"), found.end()))
    is_ours = call.arg == (3 if found["default"] else 2)
    return name.argval if is_ours and isinstance(name.argval, str) else None


@functools.lru_cache(maxsize=4096)
def by_line(code: types.CodeType) -> dict[int | None, Mentions]:
    """None has the instructions that belong to no line."""
    lines = {at: line for start, end, line in code.co_lines() for at in range(start, end, 2)}
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    found: dict[int | None, Mentions] = collections.defaultdict(Mentions)
    for at, step in enumerate(steps):
        line, name = found[lines.get(step.offset)], step.argval
        if step.opname == "IMPORT_NAME":
            line.imports.add("." * steps[at - 2].argval + name)
        elif step.opname == "MATCH_CLASS":
            line.matches_class = True
        elif step.opname.endswith("DEREF"):
            line.variables.add(name)
        if step.opcode not in dis.hasname or step.opname == "IMPORT_NAME":
            continue
        if not step.opname.endswith(("_GLOBAL", "_NAME", "_GLOBALS")):
            line.attributes.add(name)
        elif name in ("getattr", "hasattr") and (asked := _spelled_out(steps[at + 1 : at + 16])):
            line.attributes.add(asked)
            line.probed.add(asked)
        else:
            line.globals.add(name)
    return found
