"""The lists in docs/formats.md are those of the tables. Run this file to write them anew."""

import re
import textwrap
from pathlib import Path

from oarlock.inference import config

DOC = Path(__file__).parents[2] / "docs/formats.md"


def listed(names):
    return textwrap.fill(", ".join(f"`{name}`" for name in sorted(names)), 100)


def current(text):
    lists = {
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


if __name__ == "__main__":
    DOC.write_text(current(DOC.read_text()))
