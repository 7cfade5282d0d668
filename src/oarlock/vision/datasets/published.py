"""Well-known datasets, from local files or from Paddle's download addresses."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from oarlock._core import dtypes
from oarlock._errors import FailedCheck
from oarlock._formats import archives, pickles
from oarlock._formats.files import BadFile, Source
from oarlock._typing import PathLike
from oarlock.io import Dataset
from oarlock.utils.download import dataset_file
from oarlock.vision import image

Transform = Callable[[Any], Any] | None


class _Published(Dataset):
    """`images` holds arrays or encoded files, and `labels` an array for each."""

    NAME: str
    URL_PREFIX: str
    MD5: dict[str, str]
    images: Any
    labels: Any

    def __init__(
        self, mode: str, modes: Collection[str], transform: Transform, backend: str | None
    ) -> None:
        self.mode, self.transform = mode.lower(), transform
        if self.mode not in modes:
            raise FailedCheck(
                f"{type(self).__name__}: mode must be one of {list(modes)}, got {mode!r}"
            )
        self.backend, self.dtype = image.checked_backend(backend), dtypes.get_default_dtype()

    def _file(self, given: PathLike | None, name: str, download: bool) -> str:
        return dataset_file(given, self.NAME, self.URL_PREFIX + name, self.MD5[name], download)

    def __getitem__(self, idx: int) -> tuple[Any, Any]:
        from PIL import Image

        stored = self.images[idx]
        if isinstance(stored, bytes):
            picture = image.decode(stored, f"{idx} of {self.NAME}", "RGB")
        else:
            picture = Image.fromarray(stored)
        sample = image.in_backend(picture, self.backend, self.dtype)
        return sample if self.transform is None else self.transform(sample), self._label(idx)

    def _label(self, idx: int) -> Any:
        return np.array(self.labels[idx], np.int64)

    def __len__(self) -> int:
        return len(self.labels)


class MNIST(_Published):
    """Handwritten digits of 28 x 28 pixels, each with a label of shape [1]."""

    NAME, URL_PREFIX = "mnist", "https://dataset.bj.bcebos.com/mnist/"
    MD5 = {
        "train-images-idx3-ubyte.gz": "f68b3c2dcbeaaa9fbdd348bbdeb94873",
        "train-labels-idx1-ubyte.gz": "d53e105ee54ea40749a09fcbcd1e9432",
        "t10k-images-idx3-ubyte.gz": "9fb629c4189551a2d022fa330f9573f3",
        "t10k-labels-idx1-ubyte.gz": "ec29112dd5afa0611ce80d1b7f02629c",
    }

    def __init__(
        self,
        image_path: PathLike | None = None,
        label_path: PathLike | None = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        super().__init__(mode, ("train", "test"), transform, backend)
        part = "train" if self.mode == "train" else "t10k"
        self.image_path = self._file(image_path, f"{part}-images-idx3-ubyte.gz", download)
        self.label_path = self._file(label_path, f"{part}-labels-idx1-ubyte.gz", download)
        self.images = archives.read_idx(self.image_path, 3)
        self.labels = archives.read_idx(self.label_path, 1).astype(np.int64)[:, None]
        if len(self.images) != len(self.labels):
            raise BadFile(
                f"{self.image_path} has {len(self.images)} images, "
                f"and {self.label_path} has {len(self.labels)} labels"
            )


class FashionMNIST(MNIST):
    """Ten kinds of clothing, in the form of MNIST."""

    NAME, URL_PREFIX = "fashion-mnist", "https://dataset.bj.bcebos.com/fashion_mnist/"
    MD5 = {
        "train-images-idx3-ubyte.gz": "8d4fb7e6c68d591d4c3dfef9ec88bf0d",
        "train-labels-idx1-ubyte.gz": "25c81989df183df01b3e8a0aad5dffbe",
        "t10k-images-idx3-ubyte.gz": "bef4ecab320f06d8554ea6380940ec79",
        "t10k-labels-idx1-ubyte.gz": "bb300cfdad3c16e7a12a480ee83cd310",
    }


class Cifar10(_Published):
    """Colour images of 32 x 32 pixels in 10 classes, each with a 0-D label."""

    NAME, URL_PREFIX = "cifar", "https://dataset.bj.bcebos.com/cifar/"
    MD5 = {"cifar-10-python.tar.gz": "c58f30108f718f92721af3b95e74349a"}
    _MEMBERS, _LABELS = {"train": r"data_batch_\d+$", "test": "test_batch$"}, "labels"

    def __init__(
        self,
        data_file: PathLike | None = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        super().__init__(mode, self._MEMBERS, transform, backend)
        self.data_file = self._file(data_file, next(iter(self.MD5)), download)
        members = archives.tar_members(self.data_file, self._MEMBERS[self.mode])
        with archives.reading(self.data_file):
            batches = [pickles.read(Source(io.BytesIO(members[name]))) for name in sorted(members)]
            batches = [{os.fsdecode(key): x for key, x in batch.items()} for batch in batches]
            self.labels = np.concatenate([batch[self._LABELS] for batch in batches])
            planes = np.concatenate([batch["data"] for batch in batches])
            self.images = planes.reshape(len(self.labels), 3, 32, 32).transpose(0, 2, 3, 1)


class Cifar100(Cifar10):
    """As `Cifar10`, in 100 classes."""

    MD5 = {"cifar-100-python.tar.gz": "eb9058c3a382ffc7106e4002c42a8d85"}
    _MEMBERS, _LABELS = {"train": r"\btrain$", "test": r"\btest$"}, "fine_labels"


class Flowers(_Published):
    """Photographs of 102 kinds of flower, with labels from 1. Needs SciPy.

    Args:
        setid_file: The same for the file that splits them into parts.
        mode: The part to read: "train", "valid" or "test".
    """

    NAME, URL_PREFIX = "flowers", "http://paddlemodels.bj.bcebos.com/flowers/"
    MD5 = {
        "102flowers.tgz": "52808999861908f626f3c1f4e79d11fa",
        "imagelabels.mat": "e0620be6f572b9609742df49c70aed4d",
        "setid.mat": "a5357ecc9cb78c4bef273ce3793fc85c",
    }
    _SETS = {"train": "tstid", "test": "trnid", "valid": "valid"}  # Paddle trains on the largest

    def __init__(
        self,
        data_file: PathLike | None = None,
        label_file: PathLike | None = None,
        setid_file: PathLike | None = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        from scipy.io import loadmat

        super().__init__(mode, self._SETS, transform, backend)
        with archives.reading(path := self._file(setid_file, "setid.mat", download)):
            self.indexes = loadmat(path)[self._SETS[self.mode]][0]
        with archives.reading(path := self._file(label_file, "imagelabels.mat", download)):
            self.labels = loadmat(path)["labels"][0][self.indexes - 1, None]
        self.data_file = self._file(data_file, "102flowers.tgz", download)
        members = archives.tar_members(self.data_file, r"\.jpg$")
        with archives.reading(self.data_file):
            self.images = [members[f"jpg/image_{index:05}.jpg"] for index in self.indexes]


class VOC2012(_Published):
    """Photographs, each with the class of every pixel.

    Args:
        mode: The part to read. As in Paddle, "train" is VOC's "trainval", "test" its "train", and
            "valid" its "val".
    """

    NAME, URL_PREFIX = "voc2012", "https://dataset.bj.bcebos.com/voc/"
    MD5 = {"VOCtrainval_11-May-2012.tar": "6cd6e144f989b92b3379bac3b3de84fd"}
    _SETS = {"train": "trainval", "test": "train", "valid": "val"}

    def __init__(
        self,
        data_file: PathLike | None = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        super().__init__(mode, self._SETS, transform, backend)
        self.data_file = path = self._file(data_file, next(iter(self.MD5)), download)
        listings = archives.tar_members(path, rf"Segmentation/{self._SETS[self.mode]}\.txt$")
        names = b" ".join(listings.values()).decode("utf-8-sig").split()
        wanted = "|".join(map(re.escape, names))
        members = archives.tar_members(path, f"(JPEGImages|SegmentationClass)/({wanted})[.]")
        with archives.reading(path):
            self.images = [members[f"VOCdevkit/VOC2012/JPEGImages/{x}.jpg"] for x in names]
            self.labels = [members[f"VOCdevkit/VOC2012/SegmentationClass/{x}.png"] for x in names]

    def _label(self, idx: int) -> Any:
        classes = image.decode(self.labels[idx], f"{idx} of the labels of {self.NAME}")
        return image.in_backend(classes, self.backend, self.dtype)
