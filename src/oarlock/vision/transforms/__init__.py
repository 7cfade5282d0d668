"""Transforms of Pillow images, HWC arrays and CHW tensors."""

from oarlock.vision.transforms.functional import *
from oarlock.vision.transforms.transforms import *
