"""The settings of `make docs`."""

import re
import shutil
import sys
from pathlib import Path

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent / "tools"))

from reference import ALIASES, pages  # noqa: E402

project = html_title = "oarlock"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "furo"
html_show_copyright = html_copy_source = False
default_role = "code"
myst_heading_anchors = 3
napoleon_custom_sections = ["Shapes"]
napoleon_use_rtype = False
add_module_names = False
toc_object_entries = False  # each page of the reference begins with its own table
python_maximum_signature_line_length = 88
python_use_unqualified_type_names = True
autodoc_type_aliases = {name: name for name in ALIASES}
autodoc_inherit_docstrings = False
suppress_warnings = ["ref.python"]  # `Tensor` in a signature is also a class of `inference`


def write_reference(_):
    shutil.rmtree(folder := DOCS / "reference", ignore_errors=True)
    folder.mkdir()
    for path, text in pages().items():
        (folder / f"{path}.rst").write_text(text, encoding="utf-8")


def add_contents(_, name, text):
    """The manual's pages stand in the order of the README's table."""
    if name == "index":
        readme = (DOCS.parent / "README.md").read_text(encoding="utf-8")
        manual = "\n".join(re.findall(r"^\| \[.*?\]\(docs/(.*?)\.md\)", readme, re.MULTILINE))
        for caption, names in ("Manual", manual), ("Reference", "reference/*"):
            text[0] += f"\n```{{toctree}}\n:hidden:\n:glob:\n:caption: {caption}\n\n{names}\n```\n"


def name_aliases(*event):
    """Sphinx shows its own wrapper around an alias that is part of a union."""
    wrapper = r"TypeAliasForwardRef\('(\w+)'\)"
    return tuple(text and re.sub(wrapper, r"\1", text) for text in event[-2:])


def setup(app):
    app.connect("autodoc-process-signature", name_aliases)
    app.connect("builder-inited", write_reference)
    app.connect("source-read", add_contents)
