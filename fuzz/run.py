"""Fuzzes one reader with atheris. `make fuzz` runs them all.

    PYTHONPATH=src:tests python fuzz/run.py READER SECONDS

An input that makes the reader fail, hang or take gigabytes is written to its folder in
tests/faults/findings, where the tests read it from then on.
"""

import contextlib
import functools
import json
import random
import resource
import sys
import warnings
from collections.abc import MutableSequence, Sized
from pathlib import Path
from typing import Any

import atheris

WATCHED = ["oarlock._formats", "oarlock._convert", "oarlock.framework.io", "pickle", "tarfile"]
ODD_VALUES: list[Any] = [0, 1, -1, -2, 7, 2**12, 2**24, 2**31 - 1, 2**31, 2**62, 10**30, 0.5, 1e300]
ODD_VALUES += ["", "x", True, None, [], [[]], {}]


def mutate_json(data: bytes, rng: random.Random) -> bytes:
    """Changes one value, since changed bytes would rarely get past the JSON parser."""
    places: list[tuple[Any, Any]] = []
    pending = [root := json.loads(data)]
    while pending:
        if isinstance(item := pending.pop(), dict | list):
            keys = list(item if isinstance(item, dict) else range(len(item)))
            places += [(item, key) for key in keys]
            pending += [item[key] for key in keys]
    numbers = [(item, key) for item, key in places if key != "%" and type(item[key]) is int]
    container, key = rng.choice(rng.choice([places, numbers or places]))
    if rng.random() < 0.1:
        del container[key]
    else:
        others = [other[key] for other, same in places if same == key]
        container[key] = json.loads(json.dumps(rng.choice(rng.choice([others, ODD_VALUES]))))
    return json.dumps(root, separators=(",", ":")).encode()


def mutate_pdmodel(data: bytes, rng: random.Random) -> bytes:
    """Changes one of the fields that are read; most of a file's bytes are in others."""
    from google.protobuf.message import DecodeError

    from oarlock._formats.pdmodel import _message

    try:
        root = _message().FromString(data)
    except DecodeError:
        return atheris.Mutate(data, len(data))
    root.DiscardUnknownFields()
    places, pending = [], [root]
    while pending:
        for field, value in (message := pending.pop()).ListFields():
            if field.message_type:
                pending += value if isinstance(value, Sized) else [value]
            places.append((message, field.name, value))
    message, name, old = rng.choice(places)
    others = [x for other, same, x in places if same == name and type(other) is type(message)]
    odd = rng.choice(ODD_VALUES)
    with contextlib.suppress(TypeError, ValueError, OverflowError, AttributeError):  # it cannot fit
        if isinstance(old, MutableSequence) and rng.random() < 0.2:
            del old[rng.randrange(len(old))]
        elif isinstance(old, MutableSequence):
            old[rng.randrange(len(old))] = rng.choice([rng.choice(rng.choice(others)), odd])
        else:
            setattr(message, name, rng.choice([rng.choice(others), odd]))
    return root.SerializeToString()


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


MUTATORS = {"json": mutate_json, "pdmodel": mutate_pdmodel}
MUTATORS |= {"safetensors": mutate_safetensors, "tar": mutate_tar}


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
    # Linux would grant gigabytes that are never touched, and nothing would show the request.
    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
    limits = [f"-max_total_time={seconds}", "-timeout=10", "-rss_limit_mb=2048"]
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
