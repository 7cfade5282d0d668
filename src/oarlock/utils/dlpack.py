"""Sharing memory with other libraries through DLPack."""

from oarlock._core.docstrings import explain as _explain
from oarlock.tensor.interchange import from_dlpack, to_dlpack

__all__ = ["from_dlpack", "to_dlpack"]
_explain(globals())
