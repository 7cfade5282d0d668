"""The lists in docs/formats.md are those of the tables. Run this file to write them anew."""

import importlib
import pkgutil
import re
import textwrap
from pathlib import Path

from oarlock._convert.reading import legacy, reader
from oarlock._convert.writing import to_paddle
from oarlock._core.dispatch import REGISTRY
from oarlock.inference import config

DOC = Path(__file__).parents[2] / "docs/formats.md"


def listed(names):
    return textwrap.fill(", ".join(f"`{name}`" for name in sorted(names)), 100)


def unsaved_ops():
    """Each op with no spelling and no composite, and why."""
    importlib.import_module("oarlock.distributed.collective")
    for package in "_ops", "_fused", "_graph", "_convert.reading":
        path = importlib.import_module(f"oarlock.{package}").__path__
        for module in pkgutil.walk_packages(path, f"oarlock.{package}."):
            importlib.import_module(module.name)
    spelled = {*to_paddle.SPELLINGS, *to_paddle.REWRITES}
    assert spelled <= set(REGISTRY)
    ours = [op for op in REGISTRY.values() if not op.infer.__module__.startswith("test")]
    lacking = [op for op in ours if op.name not in spelled and not op.composite]
    assert {op for op in ours if op.unsaved} <= set(lacking)
    return {op.name: op.unsaved or "has no counterpart" for op in lacking}


def unspelled():
    groups = {}
    for name, reason in sorted(unsaved_ops().items(), key=lambda pair: pair[1]):
        groups.setdefault(reason, []).append(name)
    rows = [f"| {r} | {' '.join(listed(names).split())} |" for r, names in groups.items()]
    return "\n".join(["| It | Our op |", "|---|---|", *rows])


def current(text):
    lists = {
        "json": listed({*reader.OPS, *reader.CONTROL}),
        "pdmodel": listed({*legacy.ROWS, *reader.LEGACY_CONTROL}),
        "unspelled": unspelled(),
        "no effect": listed(row.split(":")[0] for row in config.NO_EFFECT.split()),
        "refused": listed(config.REFUSED.split()),
    }
    for name, content in lists.items():
        pattern = rf"(<!-- {name} -->\n).*?(<!-- end -->)"
        text, count = re.subn(pattern, rf"\g<1>{content}\n\2", text, count=1, flags=re.DOTALL)
        assert count == 1
    return text


def test_the_lists_are_current():
    assert DOC.read_text() == current(DOC.read_text())


def test_every_old_op_has_a_new_one():
    assert {row.split()[0] for row in legacy.ROWS.values()} <= set(reader.OPS)


if __name__ == "__main__":
    DOC.write_text(current(DOC.read_text()))
