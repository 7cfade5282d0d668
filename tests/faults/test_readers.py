"""A damaged file is refused by name, before it takes the time or the memory that it asks for."""

import gzip
import lzma
import pickle
import tarfile
import tracemalloc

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


def header(size, kind=tarfile.REGTYPE, /, **extended):
    member = tarfile.TarInfo("batch")
    member.size, member.type, member.pax_headers = size, kind, extended
    return member.tobuf(tarfile.PAX_FORMAT if extended else tarfile.GNU_FORMAT) + bytes(1024)


def idx(*shape):
    return bytes([0, 0, 8, 3]) + np.array(shape, ">u4").tobytes()


BLOCK = bytes(100_000)
SPARSE = {"GNU.sparse.size": str(2**40), "GNU.sparse.map": "0,0"}
PARTS = {"UnpackBigParamInfor@@": {"x": {"OriginShape": [-1], "slices": list(range(2000))}}}
GREEDY = {
    "pickle: bytes": lambda: b"\x80\x04\x8e" + (2**40).to_bytes(8, "little"),
    "pickle: frame": lambda: b"\x80\x04\x95" + (2**40).to_bytes(8, "little"),
    "pickle: memo": lambda: b"\x80\x04Nr\xff\xff\xff\x7f.",
    "pickle: deep tuples as a key": lambda: b"\x80\x04})" + b"\x85" * 10**6 + b"Ns.",
    "pickle: deep tuples through the memo": lambda: (
        b"\x80\x04})q\x000" + b"h\x00\x85q\x000" * 10**6 + b"h\x00Ns."
    ),
    "pickle: deep tuples through a call": lambda: (
        b"\x80\x04}cbuiltins\ntuple\nq\x010)q\x000"
        + b"h\x01h\x00\x85\x85Rq\x000" * 10**6
        + b"h\x00Ns."
    ),
    "pickle: bytes as objects": lambda: pickle.dumps(np.zeros(9), 2).replace(b"f8", b"O8"),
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
    "tar: dictionary": lambda: b"\0" + b"\xff" * 8 + bytes(6),
    "tar: holes": lambda: header(0, **SPARSE),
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
def test_the_best_compression_is_read(tmp_path, kind):
    (path := tmp_path / "a").write_bytes(lzma.compress(two_files(), kind, preset=9))
    assert archives.tar_members(path, "batch") == {"batch": b"", "batch_2": bytes(5)}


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


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [("json", b'"N":"groups"', b'"N":7'), ("pdmodel", b"groups", b"group\xff")],
)
def test_an_attribute_whose_name_is_not_text(name, good, bad):
    read, make = READERS[name]
    with pytest.raises((BadFile, NotImplementedError)):
        read(make()[0].replace(good, bad))
