"""Draws docs/speed.svg from two tables of docs/performance.md."""

import itertools
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
PANELS = {
    "Eager mode": "Training: speed-up over tuned PyTorch",
    "Serving": "Serving: over OpenVINO and onnxruntime",
}
LEFT, ROW, UNIT, PANEL = 124, 20, 105, 390  # in pixels; a UNIT is the peer's speed


def speedups(section):
    """The workload and the speed-up are the first two columns of a section's first table."""
    text = (DOCS / "performance.md").read_text(encoding="utf-8").partition(f"## {section}\n")[2]
    table = itertools.dropwhile(lambda line: not line.startswith("|"), text.splitlines())
    rows = [line.split("|") for line in itertools.takewhile(str.strip, table)][2:]
    return {row[1].strip(" *`"): float(row[2].strip(" *")) for row in rows}


def panel(title, values):
    yield f'<text x="8" y="18" font-weight="bold">{title}</text>'
    for y, (name, value) in zip(itertools.count(30, ROW), values.items(), strict=False):
        colour = "#1a365d" if name == "Geometric mean" else "#4a8fd6"
        yield f'<text x="{LEFT - 8}" y="{y + 12}" text-anchor="end">{name}</text>'
        yield f'<rect x="{LEFT}" y="{y}" width="{value * UNIT:.0f}" height="15" fill="{colour}"/>'
        end = LEFT + max(value, 1) * UNIT
        yield f'<text x="{end + 6:.0f}" y="{y + 12}">{value:.2f}&#215;</text>'
    yield f'<path d="M{LEFT + UNIT} 26v{ROW * len(values) + 4}" stroke="#dd6b20" stroke-width="2"/>'


def draw(tables):
    size = f'width="{PANEL * len(tables)}" height="{ROW * max(map(len, tables.values())) + 38}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">',
        f'<rect {size} fill="white"/>',
    ]
    for number, table in enumerate(tables.items()):
        parts += [f'<g transform="translate({number * PANEL})">', *panel(*table), "</g>"]
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    tables = {title: speedups(section) for section, title in PANELS.items()}
    (DOCS / "speed.svg").write_text(draw(tables), encoding="utf-8")
