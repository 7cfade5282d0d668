# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.vision.transforms._fixed import BaseTransform as BaseTransform
from oarlock.vision.transforms._random import BrightnessTransform as BrightnessTransform
from oarlock.vision.transforms._fixed import CenterCrop as CenterCrop
from oarlock.vision.transforms._random import ColorJitter as ColorJitter
from oarlock.vision.transforms._fixed import Compose as Compose
from oarlock.vision.transforms._random import ContrastTransform as ContrastTransform
from oarlock.vision.transforms._fixed import Grayscale as Grayscale
from oarlock.vision.transforms._random import HueTransform as HueTransform
from oarlock.vision.transforms._fixed import Normalize as Normalize
from oarlock.vision.transforms._fixed import Pad as Pad
from oarlock.vision.transforms._random import RandomAffine as RandomAffine
from oarlock.vision.transforms._random import RandomCrop as RandomCrop
from oarlock.vision.transforms._random import RandomErasing as RandomErasing
from oarlock.vision.transforms._random import RandomHorizontalFlip as RandomHorizontalFlip
from oarlock.vision.transforms._random import RandomPerspective as RandomPerspective
from oarlock.vision.transforms._random import RandomResizedCrop as RandomResizedCrop
from oarlock.vision.transforms._random import RandomRotation as RandomRotation
from oarlock.vision.transforms._random import RandomVerticalFlip as RandomVerticalFlip
from oarlock.vision.transforms._fixed import Resize as Resize
from oarlock.vision.transforms._random import SaturationTransform as SaturationTransform
from oarlock.vision.transforms._fixed import ToTensor as ToTensor
from oarlock.vision.transforms._fixed import Transpose as Transpose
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
from . import functional as functional
functional_cv2: Any
functional_pil: Any
functional_tensor: Any
transforms: Any
