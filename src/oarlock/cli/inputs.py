"""A model's inputs as the commands get them: shapes as text, and arrays in `.npz` files."""

import re
import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path

import numpy as np

from oarlock._convert.saved_model import SavedModel


def shapes_of(saved: SavedModel, given: list[str]) -> tuple[tuple[int, ...], ...]:
    """The shapes of the feeds: as saved, or as `given` in texts like `image=-1,3,640,640`."""
    shapes = {name: kind.shape for name, kind in saved.feeds.items()}
    for text in given:
        name, _, sizes = (part.strip() for part in text.rpartition("="))
        if name not in shapes:
            raise ValueError(f"--shape needs NAME=SIZES for one of {list(shapes)}, got {text!r}")
        words = [word.strip() for word in sizes.strip("[]()").split(",")]
        rank = len(shapes[name])
        if len(words) != rank or not all(re.fullmatch(r"-1|\d{1,9}", word) for word in words):
            raise ValueError(f"--shape needs {rank} sizes, or -1 for a free one, got {text!r}")
        shapes[name] = tuple(map(int, words))
    return tuple(shapes.values())


def arrays_in(path: Path, wanted: Collection[str]) -> tuple[dict[str, np.ndarray], list[str]]:
    """The arrays of an `.npz` that have a wanted name, and the names of all that it holds."""
    with path.open("rb") as file:
        try:
            with np.lib.npyio.NpzFile(file) as held:
                return {name: np.asarray(held[name]) for name in held if name in wanted}, list(held)
        except (zipfile.BadZipFile, zlib.error, ValueError, EOFError) as error:
            advice = "write it with numpy.savez(file, NAME=array)"
            raise ValueError(f"{path} is no .npz of numbers ({error}); {advice}") from None
