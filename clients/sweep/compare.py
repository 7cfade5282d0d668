"""Counts, for each library, how much of what works on the original gives its numbers here.

    python compare.py FOLDER [LIBRARY ...]

The status is 1 if fewer than 95% of the families do.
"""

import json
import math
import sys
from pathlib import Path

SIDES = "original", "ours"
LOSS, GRADIENT, OUTPUT = 1e-3, 1e-2, 2e-3  # relative; an output's to its largest magnitude


def read(path):
    return json.loads(path.read_text()) if path.exists() else {}


def same_step(a, b):
    limits = {"loss": LOSS, "gradient": GRADIENT}
    return all(math.isclose(a[key], b[key], rel_tol=limit) for key, limit in limits.items())


def same_output(a, b):
    limit = OUTPUT * max(map(abs, a["values"])) + 1e-7
    pairs = zip(a["values"], b["values"], strict=True)
    return a["shape"] == b["shape"] and all(abs(x - y) <= limit for x, y in pairs)


def same_outputs(a, b):
    return len(a) == len(b) and all(map(same_output, a, b))


def is_served(original, ours):
    """An export may hold fewer outputs than the eager call gives, and in another order."""
    outputs, known = ours.get("export"), original.get("export") or original["infer"]
    return bool(outputs) and all(any(same_output(x, y) for x in known) for y in outputs)


def needs_export(original, ours):
    """Whether the original, which has not tried to export, must do so for a verdict."""
    untried = original.keys() >= {"step", "infer"} and not original.keys() & {"export", "error"}
    return untried and "infer" in ours and not is_served(original, ours)


def works(original):
    ran = bool(original.keys() & {"step", "infer"})
    return ran and all(map(math.isfinite, original.get("step", {}).values()))


def fault(original, ours):
    """Why a family that works on the original does not count, or None."""
    error = ours.get("error", "not run").strip().splitlines()[-1]
    for stage, same in ("step", same_step), ("infer", same_outputs):
        if stage in original and stage not in ours:
            return f"{stage}: {error}"
        if stage in original and not same(original[stage], ours[stage]):
            return f"{stage}: {ours[stage]}, against {original[stage]}"
    if "error" in original or not original.keys() >= {"step", "infer"}:
        return None
    if is_served(original, ours):
        return None
    return f"export: {ours.get('export', error)}, against {original.get('export', 'no trial')}"


def report(folder):
    """Print a library's counts and faults, and return how many families agree and work."""
    results = {
        path.stem: (read(path), read(folder / "ours" / path.name))
        for path in sorted(folder.glob("original/*.json"))
    }
    theirs, ours = (side.get("modules", {}) for side in results.pop("imports", ({}, {})))
    modules = {name: ours.get(name, "not run") for name, x in theirs.items() if x is True}
    faults = {name: fault(*pair) for name, pair in results.items() if works(pair[0])}
    agreeing = [name for name, why in faults.items() if why is None]
    exported = sum("infer" in results[x][0] and is_served(*results[x]) for x in agreeing)
    unrun = sum("seconds" not in results[x][1] for x in faults)
    print(
        f"{folder.name}: {sum(x is True for x in modules.values())}/{len(modules)} modules "
        f"(of {len(theirs)}), {len(agreeing)}/{len(faults)} families (of {len(results)}), "
        f"{exported} served, {unrun} not run"
    )
    errors = {x.strip().splitlines()[-1]: name for name, x in modules.items() if x is not True}
    for name, why in [*((name, why) for why, name in errors.items()), *faults.items()]:
        if why:
            print(f"    {name}: {why:.330}")
    return len(agreeing), len(faults)


if __name__ == "__main__":
    root, names = Path(sys.argv[1]), sys.argv[2:]
    counts = [report(x) for x in sorted(root.iterdir()) if x.name in names or not names]
    agreeing, working = map(sum, zip(*counts, strict=True))
    print(f"{agreeing}/{working} families")
    sys.exit(not working or agreeing < 0.95 * working)
