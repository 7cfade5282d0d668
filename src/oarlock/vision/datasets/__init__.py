"""Datasets of images, from folders, from local files or downloaded."""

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
