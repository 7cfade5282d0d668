"""Transforms of Pillow images, HWC arrays and CHW tensors.

Shared arguments:
    img, pic: A Pillow image, an array `[H, W]` or `[H, W, C]`, or a tensor `[C, H, W]`.
    keys: What each field of a tuple is, such as `("image", "image")`. Further fields pass
        unchanged. None means one image.
    interpolation: "nearest" or "bilinear"; for a Pillow image also "bicubic". Resizing takes
        "bicubic" and "area" for any image, and "lanczos", "hamming" and "box" for Pillow's.
    size, output_size: The result's `(height, width)`, or one number for a square.
    padding: The width of the border: one number, `(sides, top and bottom)`, or
        `(left, top, right, bottom)`.
    padding_mode: What the border holds: "constant" for `fill`, "edge" for the last pixel, or a
        mirror image without ("reflect") or with ("symmetric") that pixel.
    fill: The value of new pixels: one number, or one for each channel.
    center: The point `(x, y)` to turn about, from the top left corner. None means the middle.
    expand: Whether the result grows, so that no corner is cut off.
    mean, std: One number for each channel.
    to_rgb: Whether to reverse the channels first, from BGR.
    num_output_channels: 1, or 3 for three equal channels.
    prob: The probability that an image is changed at all.
    inplace: Whether to write into the image itself, rather than into a copy.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock._core.exports import exported as _exported
from oarlock.vision.transforms._fixed import *
from oarlock.vision.transforms._random import *
from oarlock.vision.transforms.functional import *

__all__ = _exported(globals())
_explain(globals())
