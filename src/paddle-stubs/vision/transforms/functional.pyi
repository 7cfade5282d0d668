# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.vision.transforms._colour import adjust_brightness as adjust_brightness
from oarlock.vision.transforms._colour import adjust_contrast as adjust_contrast
from oarlock.vision.transforms._colour import adjust_hue as adjust_hue
from oarlock.vision.transforms._colour import adjust_saturation as adjust_saturation
from oarlock.vision.transforms._geometry import affine as affine
from oarlock.vision.transforms._geometry import center_crop as center_crop
from oarlock.vision.transforms._geometry import crop as crop
from oarlock.vision.transforms._colour import erase as erase
from oarlock.vision.transforms._geometry import hflip as hflip
from oarlock.vision.transforms._colour import normalize as normalize
from oarlock.vision.transforms._geometry import pad as pad
from oarlock.vision.transforms._geometry import perspective as perspective
from oarlock.vision.transforms._geometry import resize as resize
from oarlock.vision.transforms._geometry import rotate as rotate
from oarlock.vision.transforms._colour import to_grayscale as to_grayscale
from oarlock.vision.transforms._colour import to_tensor as to_tensor
from oarlock.vision.transforms._geometry import vflip as vflip
