"""A damaged file is refused by name, before it takes the time or the memory that it asks for."""

import gzip
import io
import lzma
import pickle
import tarfile
import tracemalloc
import zipfile
import zlib

import numpy as np
import pytest
from faults.readers import FINDINGS, READERS, read_or_refuse

from oarlock._formats import archives
from oarlock._formats.files import BadFile


@pytest.mark.parametrize(
    "path", sorted(FINDINGS.glob("*/*")), ids=lambda path: f"{path.parent.name}-{path.name[:16]}"
)
def test_what_fuzzing_has_found(path):
    with pytest.raises((BadFile, NotImplementedError)):
        READERS[path.parent.name][0](path.read_bytes())


@pytest.mark.parametrize("name", READERS)
def test_good_files_are_read_and_damaged_ones_do_no_harm(name):
    (read, make), rng = READERS[name], np.random.default_rng(0)
    files = sorted(make(), key=len)[:8]
    for data in files:
        read(data)
        for at in rng.integers(len(data), size=40 // len(files)):
            read_or_refuse(name, data[:at])
            read_or_refuse(name, data[:at] + rng.bytes(1) + data[at + 1 :])


class Call:
    def __init__(self, function, *arguments):
        self.call = function, arguments

    def __reduce__(self):
        return self.call


def header(size, kind=tarfile.REGTYPE, /, **extended):
    member = tarfile.TarInfo("batch")
    member.size, member.type, member.pax_headers = size, kind, extended
    return member.tobuf(tarfile.PAX_FORMAT if extended else tarfile.GNU_FORMAT) + bytes(1024)


def idx(*shape):
    return bytes([0, 0, 8, 3]) + np.array(shape, ">u4").tobytes()


def xz_claiming_4_gb(content):
    data = bytearray(lzma.compress(content, preset=0))
    data[16] = 40  # in the header of the first block, whose checksum follows
    data[20:24] = zlib.crc32(data[12:20]).to_bytes(4, "little")
    return bytes(data)


def lzma_claiming_4_gb(content):
    return b"]\xff\xff\xff\xff" + lzma.compress(content, lzma.FORMAT_ALONE, preset=0)[5:]


BLOCK = bytes(100_000)
SPARSE = {"GNU.sparse.size": str(2**40), "GNU.sparse.map": "0,0"}
PARTS = {"UnpackBigParamInfor@@": {"x": {"OriginShape": [-1], "slices": list(range(2000))}}}
# Each puts a list in the memo at 0, and then has a step to repeat.
DOUBLING = b"\x80\x02]q\x00K\x01acbuiltins\nslice\nK\x00\x85Rq\x010", b"h\x01h\x00s"
NEW_SETS = (
    b"\x80\x02(" + b"".join(b"M" + n.to_bytes(2, "little") for n in range(4900)) + b"lq\x00",
    b"cbuiltins\nfrozenset\nh\x00\x85\x81",
)
GREEDY = {
    "pickle: bytes": lambda: b"\x80\x04\x8e" + (2**40).to_bytes(8, "little"),
    "pickle: frame": lambda: b"\x80\x04\x95" + (2**40).to_bytes(8, "little"),
    "pickle: empty rows": lambda: pickle.dumps(Call(list, np.empty((2**40, 0)))),
    "pickle: many copies": lambda: pickle.dumps([Call(list, BLOCK) for _ in range(10_000)]),
    "pickle: empty rows as a pair": lambda: pickle.dumps(Call(dict, [np.empty((2**40, 0))])),
    "pickle: a list in its own slice": lambda: DOUBLING[0] + DOUBLING[1] * 24 + b".",
    "pickle: many new sets": lambda: NEW_SETS[0] + NEW_SETS[1] * 1000 + b".",
    "pickle: one part many times": lambda: pickle.dumps(
        dict.fromkeys(range(2000), np.frombuffer(BLOCK)) | PARTS
    ),
    "pickle: deep lists": lambda: b"\x80\x04" + b"]" * 20_000 + b"a" * 19_999 + b".",
    "safetensors: header": lambda: (2**31).to_bytes(8, "little") + b"{}",
    "idx: shape": lambda: idx(2**31, 2**20, 4),
    "idx: more than its shape": lambda: gzip.compress(idx(1, 1, 1)) + gzip.compress(BLOCK) * 2000,
    "tar: member": lambda: header(2**40),
    "tar: negative size": lambda: header(0)[:512] + header(-512),
    "tar: negative extended size": lambda: header(0)[:512] + header(0, size="-1536"),
    "tar: name": lambda: header(2**40, tarfile.GNUTYPE_LONGNAME),
    "tar: holes": lambda: header(0, **SPARSE),
    "tar: xz dictionary": lambda: xz_claiming_4_gb(header(0)),
    "tar: lzma dictionary": lambda: lzma_claiming_4_gb(header(0)),
    "tar: dictionary of a later stream": lambda: (
        lzma.compress(header(5)[:512], preset=0) + xz_claiming_4_gb(bytes(2048))
    ),
}


@pytest.mark.parametrize("case", GREEDY)
def test_a_small_file_that_asks_for_much(case):
    data = GREEDY[case]()
    tracemalloc.start()
    try:
        with pytest.raises(BadFile, match="cannot read"):
            READERS[case.partition(":")[0]][0](data)
        assert tracemalloc.get_traced_memory()[1] < 50 << 20
    finally:
        tracemalloc.stop()


def two_files():
    return header(0)[:512] + header(5, path="batch_2")


@pytest.mark.parametrize("kind", [lzma.FORMAT_XZ, lzma.FORMAT_ALONE])
def test_the_dictionary_of_the_best_compression_is_granted(tmp_path, kind):
    (path := tmp_path / "a").write_bytes(lzma.compress(two_files(), kind, preset=9))
    assert archives.tar_members(path, "batch") == {"batch": b"", "batch_2": bytes(5)}


def test_the_dictionary_of_a_zip_archive(tmp_path):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("a", "text")
    (path := tmp_path / "a.zip").write_bytes(data := file.getvalue())
    archives.unpack(str(path), str(tmp_path))
    assert (tmp_path / "a").read_text() == "text"
    path.write_bytes(data[:36] + b"\xff" * 4 + data[40:])
    with pytest.raises(BadFile, match="dictionary"):
        archives.unpack(str(path), str(tmp_path))


SPOILED = {
    "bad checksum": lambda data: data[:512] + b"?" + data[513:],
    "truncated header": lambda data: data[:600],
    "CRC check": lambda data: gzip.compress(data + bytes(2**16), 0).replace(b"batch_2", b"batch_3"),
}


@pytest.mark.parametrize("cause", SPOILED)
def test_damage_after_the_first_file_is_not_taken_for_the_end(tmp_path, cause):
    (path := tmp_path / "a").write_bytes(SPOILED[cause](two_files()))
    with pytest.raises(BadFile, match=cause):
        archives.tar_members(path, "batch")


def test_what_follows_a_whole_compressed_archive_is_passed_over(tmp_path):
    (path := tmp_path / "a").write_bytes(gzip.compress(two_files()) + b"a signature")
    assert len(archives.tar_members(path, "batch")) == 2
