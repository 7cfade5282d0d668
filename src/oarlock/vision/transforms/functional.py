"""Each function takes a Pillow image, an HWC array or a CHW tensor, and returns the same kind."""

from oarlock.vision.transforms._colour import *  # noqa: F403
from oarlock.vision.transforms._geometry import *  # noqa: F403
from oarlock.vision.transforms._images import _is_numpy_image as _is_numpy_image
from oarlock.vision.transforms._images import _is_pil_image as _is_pil_image
from oarlock.vision.transforms._images import _is_tensor_image as _is_tensor_image
