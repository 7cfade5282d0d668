"""Transforms of Pillow images, HWC arrays and CHW tensors."""

from oarlock._core.docstrings import explain as _explain
from oarlock._core.exports import exported as _exported
from oarlock.vision.transforms._fixed import *
from oarlock.vision.transforms._random import *
from oarlock.vision.transforms.functional import *

__all__ = _exported(globals())
_explain(globals())
