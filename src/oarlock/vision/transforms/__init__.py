"""Transforms of Pillow images, HWC arrays and CHW tensors."""

from oarlock.vision.transforms._fixed import *
from oarlock.vision.transforms._random import *
from oarlock.vision.transforms.functional import *
