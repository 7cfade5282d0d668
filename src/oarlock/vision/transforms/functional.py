"""Each function takes a Pillow image, an HWC array or a CHW tensor, and returns the same kind."""

from oarlock.vision.transforms._colour import *
from oarlock.vision.transforms._geometry import *
