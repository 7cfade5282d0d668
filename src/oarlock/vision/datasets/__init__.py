"""Datasets of images, from folders, from local files or downloaded.

Shared arguments:
    transform: A function that each image goes through when it is read.
    data_file, image_path: The path of the file of images. None means the copy in the cache.
    label_file, label_path: The path of the file of labels, or None likewise.
    mode: The part to read, "train" or "test".
    download: Whether a file that the cache lacks is downloaded. If not, that raises.
    backend: "pil" for Pillow images, "cv2" for float arrays, or "tensor" for float CHW tensors.
        None means what `set_image_backend` chose.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.vision.datasets.folder import DatasetFolder, ImageFolder
from oarlock.vision.datasets.published import (
    MNIST,
    VOC2012,
    Cifar10,
    Cifar100,
    FashionMNIST,
    Flowers,
)

__all__ = [
    "MNIST",
    "VOC2012",
    "Cifar10",
    "Cifar100",
    "DatasetFolder",
    "FashionMNIST",
    "Flowers",
    "ImageFolder",
]

_explain(globals())
