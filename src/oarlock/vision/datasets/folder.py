"""Datasets of the files in a folder.

Shared arguments:
    root: The folder, which is searched to any depth.
    loader: A function from a path to its sample. None reads the image in RGB.
    extensions: The endings of the files to take, in any case. None means those of common images.
    is_valid_file: A function from a path to whether to take it, in place of `extensions`.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from oarlock._errors import InvalidArgument
from oarlock._typing import PathLike
from oarlock.io import Dataset
from oarlock.vision import image

IMG_EXTENSIONS = (".jpg", ".jpeg", ".png", ".ppm", ".bmp", ".pgm", ".tif", ".tiff", ".webp")
Function = Callable[[Any], Any] | None


def pil_loader(path: str) -> Any:
    """The image at `path` in RGB, whatever its own mode."""
    return image.read(path, "RGB")


def default_loader(path: str) -> Any:
    """The image at `path` in RGB: an array under the backend "cv2", and else Pillow's."""
    return image.read_as_opencv(path) if image.get_image_backend() == "cv2" else pil_loader(path)


def has_valid_extension(filename: str, extensions: Sequence[str]) -> bool:
    """Whether the name ends in one of `extensions`, in any case."""
    endings = [extensions] if isinstance(extensions, str) else extensions
    return filename.lower().endswith(tuple(ending.lower() for ending in endings))


def _visible(folder: str) -> list[os.DirEntry[str]]:
    """The entries by name, without what editors, archivers and file managers leave behind."""
    with os.scandir(folder) as entries:
        kept = [x for x in entries if not x.name.startswith(".") and x.name != "__MACOSX"]
    return sorted(kept, key=lambda entry: entry.name)


def _files(folder: str, ancestors: tuple[str, ...] = ()) -> Iterator[str]:
    if (real := os.path.realpath(folder)) in ancestors:  # a link that leads in a circle
        return
    entries = _visible(folder)
    yield from (entry.path for entry in entries if not entry.is_dir())
    for entry in filter(os.DirEntry.is_dir, entries):
        yield from _files(entry.path, (*ancestors, real))


class _Folder(Dataset):
    samples: list[Any]

    def __init__(
        self,
        root: PathLike,
        loader: Function = None,
        extensions: Sequence[str] | None = None,
        transform: Function = None,
        is_valid_file: Function = None,
    ) -> None:
        if extensions is not None and is_valid_file is not None:
            raise InvalidArgument(
                f"{type(self).__name__}: needs one of extensions and is_valid_file, got both"
            )
        self.root, self.transform = os.path.expanduser(root), transform
        self.loader, self.extensions = loader or default_loader, extensions or IMG_EXTENSIONS
        self._scan(is_valid_file or (lambda path: has_valid_extension(path, self.extensions)))
        if not self.samples:
            where = "subfolders of " if isinstance(self, DatasetFolder) else ""
            wanted = "that is_valid_file accepts" if is_valid_file else f"of {self.extensions}"
            raise RuntimeError(
                f"{type(self).__name__}: found no file {wanted} in {where}{self.root}"
            )

    def _scan(self, wanted: Callable[[str], Any]) -> None:
        raise NotImplementedError

    def _load(self, path: str) -> Any:
        sample = self.loader(path)
        return sample if self.transform is None else self.transform(sample)

    def __len__(self) -> int:
        return len(self.samples)


class DatasetFolder(_Folder):
    """Images with their classes, which are the subfolders of `root`. Hidden files are skipped."""

    def _scan(self, wanted: Callable[[str], Any]) -> None:
        self.classes = [entry.name for entry in _visible(self.root) if entry.is_dir()]
        self.class_to_idx = {name: index for index, name in enumerate(self.classes)}
        self.samples = [
            (path, index)
            for name, index in self.class_to_idx.items()
            for path in filter(wanted, _files(os.path.join(self.root, name)))
        ]
        self.targets = [index for _, index in self.samples]

    def __getitem__(self, index: int) -> tuple[Any, int]:
        path, target = self.samples[index]
        return self._load(path), target


class ImageFolder(_Folder):
    """Every image below `root`, each in a list of one. Hidden files are skipped."""

    def _scan(self, wanted: Callable[[str], Any]) -> None:
        self.samples = list(filter(wanted, _files(self.root)))

    def __getitem__(self, index: int) -> list[Any]:
        return [self._load(self.samples[index])]
