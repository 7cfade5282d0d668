"""Paddle 3's programs: `.json`.

The keys are short: "#" is an entry's kind, "%" a value's id, "TT" its type and "D" an entry's data.
An op has its operands under "I", its results under "O" and its attributes under "A". An op of the
kind "p" is a parameter.
"""

import itertools
import json
import math
from collections.abc import Iterator
from typing import Any, cast

import numpy as np

from oarlock._core import dtypes
from oarlock._formats.files import MAX_RANK, BadFile
from oarlock._formats.programs import (
    MAX_DEPTH,
    Block,
    Double,
    Id,
    Long,
    Operation,
    SavedProgram,
    Sizes,
    Type,
)

_DTYPES = {"bool": "bool", "i8": "int8", "ui8": "uint8", "i16": "int16", "i32": "int32"}
_DTYPES |= {"i64": "int64", "f16": "float16", "bf16": "bfloat16", "f32": "float32"}
_DTYPES |= {"f64": "float64", "c64": "complex64", "c128": "complex128"}
_CODES = {name: code for code, name in _DTYPES.items()}
_DIALECTS = {"combine": 0, "builtin.split": 0, "yield": 2}
_BUILTIN = {"0.split": "builtin.split", "0.slice": "builtin.slice"}  # on lists, not on tensors
_NOT_FINITE = {"INF": math.inf, "-INF": -math.inf, "NaN": math.nan}
_CHECKSUM = "parameters_crc32"
_OF_DAMAGE = LookupError, TypeError, ValueError, OverflowError, AttributeError, RecursionError

CPU = object()  # the attribute `place`


def matches(data: bytes) -> bool:
    """A `.pdmodel` may begin with a newline and a brace too, but its parent block is -1."""
    start = data[:256].decode(json.detect_encoding(data), "ignore")
    return start.lstrip("\ufeff \t\r\n").startswith("{") and b"\x10\xff\xff" not in data[:12]


def _number(text: str) -> float:
    """Some tools write every number with a point."""
    value = float(text)
    is_whole = value.is_integer() and abs(value) < 2**53 and str(value) != "-0.0"
    return int(value) if is_whole else value


def read(data: bytes) -> SavedProgram:
    try:
        content = json.loads(data, parse_float=_number)
    except (ValueError, RecursionError) as error:
        raise BadFile(f"it is cut short or is not valid JSON ({error})") from None
    header = content.get("base_code") if isinstance(content, dict) else None
    if not isinstance(header, dict) or header.get("magic") != "pir":
        raise BadFile("it is JSON, but no program of Paddle's")
    program = SavedProgram(dated=header.get("version") == 1, checksum=header.get(_CHECKSUM))
    try:
        program.body = _block(content["program"]["regions"][0], program, 0)
        _take_ends(program)
    except BadFile:
        raise
    except _OF_DAMAGE as error:
        raise BadFile(f"it is damaged: a part is missing or of another kind ({error!r})") from None
    return program


def _block(region: Any, program: SavedProgram, depth: int) -> Block:
    if depth > MAX_DEPTH:
        raise BadFile(f"its branches and loops are nested more than {MAX_DEPTH} deep")
    entry, block = region["blocks"][0], Block()
    for argument in entry.get("args", []):
        block.arguments.append(_id(argument["#"]))
        program.types[argument["#"]] = _type(argument.get("TT"))
    for op in entry["ops"]:
        results = [op["O"]] if op["#"] == "p" else op.get("O", [])
        program.types.update({_id(result["%"]): _type(result.get("TT")) for result in results})
        if op["#"] == "p" and op["A"][3].endswith("__non_persistable"):  # an RNN's dropout state
            attrs = {"shape": [], "value": 0, "dtype": np.dtype("uint8")}
            block.operations.append(Operation("full", [], [op["O"]["%"]], attrs))
            continue
        if op["#"] == "p":
            name = str(op["A"][3])
            program.parameters[name] = op["O"]["%"]
            if op.get("OA", [1, 0, 1])[1]:  # its flags: persistable, stop_gradient, trainable
                program.frozen.add(name)
            continue
        name = _BUILTIN.get(op["#"]) or op["#"].split(".", 1)[-1]
        block.operations.append(
            Operation(
                name,
                [_id(operand["%"]) or None for operand in op.get("I", [])],
                [result["%"] for result in results],
                {str(attr["N"]): _attribute(attr["AT"]) for attr in op.get("A", [])},
                [_block(inner, program, depth + 1) for inner in op.get("regions", [])],
            )
        )
    return block


def _id(value: Any) -> int:
    if type(value) is not int:
        raise BadFile(f"it is damaged: a value's id must be an integer, got {value!r:.40}")
    return value


def _take_ends(program: SavedProgram) -> None:
    """Move feeds and fetches out of the body."""
    operations, ends = program.body.operations, ("data", "feed", "fetch")
    program.feeds = {
        str(op.attrs["name"]): op.outputs[0] for op in operations if op.name in ends[:2]
    }
    fetches = sorted(
        (op for op in operations if op.name == "fetch"), key=lambda op: op.attrs["col"]
    )
    program.fetches = [(str(op.attrs["name"]), op.inputs[0]) for op in fetches]
    program.body.operations = [op for op in operations if op.name not in ends]


def _type(entry: Any) -> Any:
    kind = entry["#"] if entry else None
    if kind == "0.t_vec":
        return [_type(item) for item in entry["D"]]
    if kind != "0.t_dtensor" or (name := _DTYPES.get(entry["D"][0]["#"][4:])) is None:
        return None
    shape = entry["D"][1]
    if len(shape) > MAX_RANK or any(type(size) is not int for size in shape):
        raise BadFile("it is damaged: a value has an impossible shape")
    return Type(dtypes.to_numpy(name), tuple(max(size, -1) for size in shape))


def _attribute(entry: Any) -> Any:
    kind, value = entry["#"], entry.get("D")
    if "VD" in entry:
        return _NOT_FINITE[entry["VD"]]
    if kind == "0.a_array":
        return [_attribute(item) for item in value]
    if kind == "1.a_dtype":
        return dtypes.to_numpy(value) if value in _CODES else None
    if kind in ("0.a_c64", "0.a_c128"):
        return complex(*value)
    return value[-1] if kind == "1.a_scalar" else value


def write(program: SavedProgram) -> bytes:
    """The ids of values are positive ints, and negative for the arguments of a block."""
    types, operations = program.types, []
    for name, value in program.feeds.items():
        attrs = {"name": name, "shape": Sizes(types[value].shape), "dtype": types[value].dtype}
        operations.append(Operation("data", [], [value], attrs | {"place": CPU}))
    operations += program.body.operations
    for column, (name, value) in enumerate(program.fetches):
        result = max(cast(dict[int, Any], types), default=0) + 1
        types = types | {result: types[value]}
        operations.append(Operation("fetch", [value], [result], {"name": name, "col": column}))
    region = _written_region(Block([], operations), types, itertools.count())
    region["blocks"][0]["ops"][:0] = [
        {
            "#": "p",
            "A": [0, 1, 1, name],
            "O": _written_result(value, types),
            "OA": [1, int(name in program.frozen), int(name not in program.frozen)],
        }
        for name, value in reversed(program.parameters.items())  # as Paddle lists them
    ]
    header = {"magic": "pir", "trainable": True, "version": 4}
    header |= {_CHECKSUM: program.checksum} if program.checksum else {}
    content = {"base_code": header, "program": {"regions": [region]}}
    return json.dumps(content, separators=(",", ":"), allow_nan=False).encode()


def _written_region(block: Block, types: dict[Id, Any], numbers: Iterator[int]) -> dict[str, Any]:
    number, entries = next(numbers), []
    for op in block.operations:
        entry = {
            "#": f"{_DIALECTS.get(op.name, 1)}.{op.name.removeprefix('builtin.')}",
            "A": [{"N": name, "AT": _written_attribute(value)} for name, value in op.attrs.items()],
            "I": [{"%": value or 0} for value in op.inputs],
            "O": [_written_result(value, types) for value in op.outputs],
        }
        if op.blocks:
            entry["regions"] = [_written_region(inner, types, numbers) for inner in op.blocks]
        entries.append(entry)
    arguments = [{"#": value, "TT": _written_type(types[value])} for value in block.arguments]
    written = {"#": f"block_{number}", "args": arguments, "ops": entries}
    return {"#": f"region_{number}", "blocks": [written]}


def _written_result(value: Id, types: dict[Id, Any]) -> dict[str, Any]:
    return {"%": value, "TT": _written_type(types[value])}


def _written_type(kind: Any) -> dict[str, Any]:
    if isinstance(kind, list):
        return {"#": "0.t_vec", "D": list(map(_written_type, kind))}
    if kind.dtype.name not in _CODES:
        raise ValueError(f"a saved program holds {', '.join(_CODES)}, got {kind.dtype}")
    element = {"#": f"0.t_{_CODES[kind.dtype.name]}"}
    return {"#": "0.t_dtensor", "D": [element, list(kind.shape), "NCHW", [], 0]}


def _written_attribute(value: Any) -> dict[str, Any]:
    if value is CPU:
        return {"#": "1.a_place", "D": [1, 0, ""]}
    if isinstance(value, np.dtype):
        return {"#": "1.a_dtype", "D": value.name}
    if isinstance(value, Sizes):
        return {"#": "1.a_intarray", "D": list(value)}
    if isinstance(value, list | tuple):
        return {"#": "0.a_array", "D": list(map(_written_attribute, value))}
    kinds = {bool: "bool", int: "i32", Long: "i64", float: "f32", Double: "f64", str: "str"}
    kind = f"0.a_{kinds[type(value)]}"
    if isinstance(value, float) and not math.isfinite(value):
        return {"#": kind, "VD": "NaN" if math.isnan(value) else "INF" if value > 0 else "-INF"}
    return {"#": kind, "D": value}
