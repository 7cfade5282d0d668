# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.vision.datasets.published import Cifar10 as Cifar10
from oarlock.vision.datasets.published import Cifar100 as Cifar100
from oarlock.vision.datasets.folder import DatasetFolder as DatasetFolder
from oarlock.vision.datasets.published import FashionMNIST as FashionMNIST
from oarlock.vision.datasets.published import Flowers as Flowers
from oarlock.vision.datasets.folder import ImageFolder as ImageFolder
from oarlock.vision.datasets.published import MNIST as MNIST
from oarlock.vision.datasets.published import VOC2012 as VOC2012
cifar: Any
flowers: Any
mnist: Any
voc2012: Any
