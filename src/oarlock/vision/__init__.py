"""Images: transforms, datasets, well-known networks and the ops of detection."""

from oarlock._core.docstrings import explain as _explain
from oarlock.vision.datasets import *
from oarlock.vision.image import get_image_backend as get_image_backend
from oarlock.vision.image import image_load as image_load
from oarlock.vision.image import set_image_backend as set_image_backend
from oarlock.vision.models import *
from oarlock.vision.transforms import *

from . import datasets, models, ops, transforms

__all__ = ["get_image_backend", "image_load", "set_image_backend"]
_explain(globals())
