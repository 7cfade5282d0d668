"""Each parser as a function of bytes, with good files to start from. `make fuzz` uses these."""

import collections
import contextlib
import dataclasses
import datetime
import enum
import gzip
import io
import lzma
import tarfile
import tempfile
from fractions import Fraction
from pathlib import Path

import numpy as np

import paddle
from oarlock._convert.model_files import parse_program
from oarlock._convert.saved_model import SavedModel
from oarlock._errors import Unsupported
from oarlock._formats import archives
from oarlock._formats.files import BadFile

FILES = Path(__file__).parents[1] / "files"
FINDINGS = Path(__file__).parent / "findings"  # a folder for each reader


Point = collections.namedtuple("Point", "x y")


class Mode(enum.Enum):
    ON = "on"


@dataclasses.dataclass(slots=True)
class Progress:
    mode: Mode
    at: Point


def _saved(obj, **options):
    paddle.save(obj, file := io.BytesIO(), **options)
    return file.getvalue()


def _state():
    dtypes = ["float32", "int64", "bool", "bfloat16"]
    return {dtype: paddle.ones([2, 3][:rank], dtype) for rank, dtype in enumerate(dtypes)}


def _pickles():
    plain = [{1, 2}, b"x", 2**70, 1j, slice(2), np.float32(1), np.array(["a"]), np.array([None])]
    plain += [datetime.datetime(2020, 1, 2, tzinfo=datetime.timezone.utc), Path("a"), range(3)]
    plain += [paddle.float16, paddle.CPUPlace(), collections.deque([1]), Fraction(1, 3)]
    records = np.zeros(2, [("when", "M8[s]"), ("what", "O"), ("where", "f4", 2)])
    made = [records, np.random.default_rng(0), Progress(Mode.ON, Point(1, 2))]
    objects = _state(), [plain, (_state(),)], made
    # A whole one has 12 kB, and would slow the fuzzer down.
    random_state = b"cpaddle.base.libpaddle\nGeneratorState\n)\x81(K\x00K\x05K\x00]K1atb."
    return [
        random_state,
        *(_saved(x, protocol=protocol) for x in objects for protocol in (2, 4, 5)),
    ]


def _idx():
    data = bytes([0, 0, 8, 3]) + np.array([2, 3, 2], ">u4").tobytes() + bytes(12)
    return [data, gzip.compress(data, mtime=0)]


def _tar(mode, kind):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode=mode, format=kind) as archive:
        for name in ("set/batch_1", "long" * 30 + "/batch_2"):
            member = tarfile.TarInfo(name)
            member.size = 5
            archive.addfile(member, io.BytesIO(b"12345"))
    return file.getvalue()[:4096]


def _tars():
    kinds = tarfile.GNU_FORMAT, tarfile.PAX_FORMAT
    files = [_tar(f"w:{packing}", kind) for packing in ("", "gz", "bz2", "xz") for kind in kinds]
    return [*files, lzma.compress(files[0], lzma.FORMAT_ALONE)]  # its header has no checksum


def _programs(version, suffix):
    """Those of the zoo use nearly every op that is read."""
    folder = FILES / "programs" / version
    zoo = archives.tar_members(folder / "zoo.tar.xz", f"{suffix}$")
    return [path.read_bytes() for path in sorted(folder.glob(f"cnn*{suffix}"))] + [*zoo.values()]


def _load(data):
    paddle.load(io.BytesIO(data))


def _from_disk(read, *arguments):
    def reader(data):
        with tempfile.NamedTemporaryFile() as file:
            file.write(data)
            file.flush()
            read(file.name, *arguments)

    return reader


def _build_program(data):
    SavedModel(parse_program(data), {}, "<fuzz>")


READERS = {
    "pickle": (_load, _pickles),
    "safetensors": (_load, lambda: [_saved(_state(), safetensors=True)]),
    "record": (_load, lambda: [_saved(x, use_binary_format=True) for x in _state().values()]),
    "idx": (_from_disk(archives.read_idx, 3), _idx),
    "tar": (_from_disk(archives.tar_members, "batch"), _tars),
    "json": (_build_program, lambda: _programs("v3", ".json")),
    "pdmodel": (_build_program, lambda: _programs("v2", ".pdmodel")),
}


def read_or_refuse(name, data):
    """Any other exception, MemoryError too, is a fault."""
    with contextlib.suppress(BadFile, Unsupported):
        READERS[name][0](data)
