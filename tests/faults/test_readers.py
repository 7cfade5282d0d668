"""A damaged file is refused by name, before it takes the time or the memory that it asks for."""

import gzip
import pickle
import tarfile
import tracemalloc

import numpy as np
import pytest
from faults.readers import FINDINGS, READERS, read_or_refuse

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


BLOCK = bytes(100_000)
SPARSE = {"GNU.sparse.size": str(2**40), "GNU.sparse.map": "0,0"}
GREEDY = {
    "pickle: bytes": lambda: b"\x80\x04\x8e" + (2**40).to_bytes(8, "little"),
    "pickle: frame": lambda: b"\x80\x04\x95" + (2**40).to_bytes(8, "little"),
    "pickle: empty rows": lambda: pickle.dumps(Call(list, np.empty((2**40, 0)))),
    "pickle: many copies": lambda: pickle.dumps([Call(list, BLOCK) for _ in range(10_000)]),
    "pickle: deep lists": lambda: b"\x80\x04" + b"]" * 20_000 + b"a" * 19_999 + b".",
    "safetensors: header": lambda: (2**31).to_bytes(8, "little") + b"{}",
    "idx: shape": lambda: idx(2**31, 2**20, 4),
    "idx: more than its shape": lambda: gzip.compress(idx(1, 1, 1)) + gzip.compress(BLOCK) * 2000,
    "tar: member": lambda: header(2**40),
    "tar: negative size": lambda: header(0)[:512] + header(-512),
    "tar: negative extended size": lambda: header(0)[:512] + header(0, size="-1536"),
    "tar: name": lambda: header(2**40, tarfile.GNUTYPE_LONGNAME),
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
