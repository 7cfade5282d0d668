"""Fuzzes one reader with atheris. `make fuzz` runs them all.

    PYTHONPATH=src:tests python fuzz/run.py READER SECONDS

An input that makes the reader fail, hang or take gigabytes is written to its folder in
tests/faults/findings, where the tests read it from then on.
"""

import functools
import json
import random
import sys
import warnings
from pathlib import Path
from typing import Any

import atheris

WATCHED = ["oarlock._formats", "oarlock._convert", "oarlock.framework.io", "pickle", "tarfile"]
ODD_VALUES = [0, 1, -1, -2, 7, 2**31, 2**62, 10**30, 0.5, 1e300, "", "x", True, None, [], [[]], {}]


def mutate_json(data: bytes, rng: random.Random) -> bytes:
    """Changes one value, since changed bytes would rarely get past the JSON parser."""
    places: list[tuple[Any, Any]] = []
    pending = [root := json.loads(data)]
    while pending:
        if isinstance(item := pending.pop(), dict | list):
            keys = list(item if isinstance(item, dict) else range(len(item)))
            places += [(item, key) for key in keys]
            pending += [item[key] for key in keys]
    container, key = rng.choice(places)
    if rng.random() < 0.1:
        del container[key]
    else:
        others = [other[key] for other, same in places if same == key]
        container[key] = json.loads(json.dumps(rng.choice(rng.choice([others, ODD_VALUES]))))
    return json.dumps(root, separators=(",", ":")).encode()


def mutate_safetensors(data: bytes, rng: random.Random) -> bytes:
    end = 8 + int.from_bytes(data[:8], "little")
    header = mutate_json(data[8:end], rng)
    return len(header).to_bytes(8, "little") + header + data[end:]


def mutate_tar(data: bytes, rng: random.Random) -> bytes:
    """Keeps the checksum of each header right."""
    changed = bytearray(atheris.Mutate(data, len(data)))
    for at in range(0, len(changed) - 511, 512):
        if changed[at + 257 : at + 262] == b"ustar":
            changed[at + 148 : at + 156] = b" " * 8
            changed[at + 148 : at + 155] = b"%06o\0" % sum(changed[at : at + 512])
    return bytes(changed)


MUTATORS = {"json": mutate_json, "safetensors": mutate_safetensors, "tar": mutate_tar}


def mutate(name: str, data: bytes, most: int, seed: int) -> bytes:
    rng = random.Random(seed)
    if name in MUTATORS and data and rng.random() < 0.8:
        try:
            return MUTATORS[name](data, rng)[:most]
        except (ValueError, IndexError, RecursionError):  # it has no structure left
            pass
    return atheris.Mutate(data, most)


def main(name: str, seconds: str, *options: str) -> None:
    from faults import readers

    warnings.simplefilter("ignore")
    corpus, findings = Path("build/fuzz/corpus", name), readers.FINDINGS / name
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(readers.READERS[name][1]()):
        (corpus / f"good-{number}").write_bytes(data)
    limits = [f"-max_total_time={seconds}", "-timeout=30", "-rss_limit_mb=2048"]
    atheris.Setup(
        [sys.argv[0], str(corpus), f"-artifact_prefix={findings}/", *limits, *options],
        functools.partial(readers.read_or_refuse, name),
        custom_mutator=functools.partial(mutate, name),
    )
    atheris.Fuzz()


if __name__ == "__main__":
    for module in ("pickle", "tarfile"):
        sys.modules.pop(module, None)
    with atheris.instrument_imports(include=WATCHED, enable_loader_override=False):
        import faults.readers  # noqa: F401
    main(*sys.argv[1:])
