# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.vision.image import get_image_backend as get_image_backend
from oarlock.vision.image import image_load as image_load
from oarlock.vision.image import set_image_backend as set_image_backend
from . import datasets as datasets
from . import models as models
from . import ops as ops
from . import transforms as transforms
