"""The settings of `make docs`. It writes a page of the reference for each public module."""

import inspect
import re
import shutil
import sys
from pathlib import Path

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent / "tools"))

project = html_title = "oarlock"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.autosummary", "sphinx.ext.napoleon"]
html_theme = "furo"
html_show_copyright = html_copy_source = False
default_role = "code"
myst_heading_anchors = 3
napoleon_custom_sections = ["Shapes"]
napoleon_use_rtype = False
autosummary_generate = False
add_module_names = False
toc_object_entries_show_parents = "hide"
python_maximum_signature_line_length = 88
python_use_unqualified_type_names = True
autodoc_default_options = {"members": True}
autodoc_inherit_docstrings = False


def page(path, directives):
    return f"{path}\n{'=' * len(path)}\n\n{directives}\n"


def write_reference(_):
    from public_api import MODULES, is_ours, members

    shutil.rmtree(folder := DOCS / "reference", ignore_errors=True)
    folder.mkdir()
    pages = {}
    for path in MODULES:
        found = {name: member for name, member in members(path).items() if is_ours(member)}
        found.pop("Tensor", None)
        if found:
            summary = "".join(f"\n   {name}" for name in found)
            entries = [
                f".. auto{'class' if inspect.isclass(member) else 'function'}:: {name}"
                for name, member in found.items()
            ]
            head = [f".. module:: {path}", f".. autosummary::\n   :nosignatures:\n{summary}"]
            pages[path] = "\n\n".join([*head, *entries])
    pages["paddle.Tensor"] = ".. autoclass:: paddle.Tensor\n   :inherited-members:"
    for path, directives in pages.items():
        (folder / f"{path}.rst").write_text(page(path, directives), encoding="utf-8")


def add_contents(_, name, text):
    """The manual's pages stand in the order of the README's table."""
    if name == "index":
        readme = (DOCS.parent / "README.md").read_text(encoding="utf-8")
        manual = "\n".join(re.findall(r"^\| \[.*?\]\(docs/(.*?)\.md\)", readme, re.MULTILINE))
        for caption, names in ("Manual", manual), ("Reference", "reference/*"):
            text[0] += f"\n```{{toctree}}\n:hidden:\n:glob:\n:caption: {caption}\n\n{names}\n```\n"


def setup(app):
    app.connect("builder-inited", write_reference)
    app.connect("source-read", add_contents)
