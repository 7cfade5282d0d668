"""Draws docs/speed.svg from the first table of docs/performance.md."""

import itertools
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
LEFT, ROW, LONGEST = 120, 26, 420


def speedups():
    """The workload and the speed-up are the table's first two columns."""
    lines = (DOCS / "performance.md").read_text(encoding="utf-8").splitlines()
    table = itertools.dropwhile(lambda line: not line.startswith("|"), lines)
    rows = [line.split("|") for line in itertools.takewhile(str.strip, table)][2:]
    return {row[1].strip(" *`"): float(row[2].strip(" *")) for row in rows}


def draw(values):
    unit, bottom = LONGEST / max(values.values()), ROW * (len(values) + 1) + 8
    parts = [
        '<text x="8" y="20">Speed on a CPU, eager mode (the line is PyTorch at its best)</text>'
    ]
    for y, (name, value) in zip(itertools.count(ROW + 8, ROW), values.items(), strict=False):
        parts += [
            f'<text x="{LEFT - 8}" y="{y + 14}" text-anchor="end">{name}</text>',
            f'<rect x="{LEFT}" y="{y}" width="{value * unit:.0f}" height="19" fill="#2b6cb0"/>',
            f'<text x="{LEFT + value * unit + 6:.0f}" y="{y + 14}">{value:.2f}&#215;</text>',
        ]
    parts.append(
        f'<path d="M{LEFT + unit:.0f} {ROW + 4}V{bottom}" stroke="#dd6b20" stroke-width="2"/>'
    )
    size = f'width="{LEFT + LONGEST + 60}" height="{bottom + 6}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    )
    return "\n".join([head, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])


if __name__ == "__main__":
    (DOCS / "speed.svg").write_text(draw(speedups()), encoding="utf-8")
