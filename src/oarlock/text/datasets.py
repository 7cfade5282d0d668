"""The two datasets of Paddle's tutorials that are not images.

Shared arguments:
    data_file: The path of the dataset's file. None means the copy in the cache.
    mode: The part to read, "train" or "test".
    download: Whether a file that the cache lacks is downloaded. If not, that raises.
"""

from __future__ import annotations

import collections
import contextlib
import string
from typing import Any

import numpy as np

from oarlock._core import dtypes
from oarlock._errors import FailedCheck
from oarlock._formats import archives
from oarlock._formats.files import BadFile
from oarlock._typing import PathLike
from oarlock.io import Dataset
from oarlock.utils.download import dataset_file

__all__ = ["Imdb", "UCIHousing"]


def _checked_mode(caller: str, mode: str) -> str:
    if mode.lower() not in ("train", "test"):
        raise FailedCheck(f"{caller}: mode must be 'train' or 'test', got {mode!r}")
    return mode.lower()


def _numbers(number: int, line: str) -> list[float]:
    """A comma may only part the 14 numbers of a row. As a decimal mark it would shift the rest."""
    line = line.strip().rstrip(",;")
    separator = next((mark for mark in ";," if mark in line), None)
    cells = line.split(separator)
    with contextlib.suppress(ValueError):
        if separator is None or len(cells) == 14:
            return [float(cell.strip('"')) for cell in cells]
    raise BadFile(f"line {number} needs 14 numbers with decimal points, and is {line!r:.200}")


class UCIHousing(Dataset):
    """13 scaled features of a district, and its house price. Four fifths are for training."""

    URL = "http://paddlemodels.bj.bcebos.com/uci_housing/housing.data"
    MD5 = "d4accdce7a25600298819f8e28e8d593"

    def __init__(
        self, data_file: PathLike | None = None, mode: str = "train", download: bool = True
    ) -> None:
        self.mode, self.dtype = _checked_mode("UCIHousing", mode), dtypes.get_default_dtype()
        self.data_file = dataset_file(data_file, "uci_housing", self.URL, self.MD5, download)
        with archives.reading(self.data_file), open(self.data_file, encoding="utf-8-sig") as file:
            numbers = np.array([x for row in enumerate(file, 1) for x in _numbers(*row)])
            if not numbers.size or numbers.size % 14:
                raise BadFile(f"it needs rows of 14 numbers, and has {numbers.size} in all")
        table = numbers.reshape(-1, 14)
        features, spread = table[:, :-1], np.ptp(table[:, :-1], axis=0)
        features[:] = (features - features.mean(axis=0)) / np.where(spread, spread, 1)
        self.data = np.split(table, [int(0.8 * len(table))])[self.mode == "test"]

    def __getitem__(self, idx: int) -> tuple[np.ndarray, np.ndarray]:
        row = self.data[idx].astype(self.dtype)
        return row[:-1], row[-1:]

    def __len__(self) -> int:
        return len(self.data)


class Imdb(Dataset):
    """Film reviews as word numbers, labelled 0 if positive and 1 if negative.

    `word_idx` numbers the words, as bytes, that occur more than `cutoff` times.
    "<unk>" stands for the rest.
    """

    URL = "https://dataset.bj.bcebos.com/imdb%2FaclImdb_v1.tar.gz"
    MD5 = "7c2ac02c03563afcf9b574c7e56c153a"

    def __init__(
        self,
        data_file: PathLike | None = None,
        mode: str = "train",
        cutoff: int = 150,
        download: bool = True,
    ) -> None:
        self.mode = _checked_mode("Imdb", mode)
        self.data_file = dataset_file(data_file, "imdb", self.URL, self.MD5, download)
        reviews = archives.tar_members(self.data_file, r"(train|test)/(pos|neg)/.*\.txt$")
        counts = collections.Counter(word for text in reviews.values() for word in _words(text))
        frequent = sorted((-count, word) for word, count in counts.items() if count > cutoff)
        self.word_idx: dict[Any, int] = {word: i for i, (_, word) in enumerate(frequent)}
        self.word_idx["<unk>"] = unknown = len(frequent)
        self.docs, self.labels = [], []
        for label, kind in enumerate(("pos", "neg")):
            for name, text in reviews.items():
                if f"{self.mode}/{kind}/" in name:
                    self.docs.append([self.word_idx.get(word, unknown) for word in _words(text)])
                    self.labels.append(label)

    def __getitem__(self, idx: int) -> tuple[np.ndarray, np.ndarray]:
        return np.array(self.docs[idx], np.int64), np.array([self.labels[idx]], np.int64)

    def __len__(self) -> int:
        return len(self.docs)


def _words(text: bytes) -> list[bytes]:
    return text.translate(None, string.punctuation.encode()).lower().split()
