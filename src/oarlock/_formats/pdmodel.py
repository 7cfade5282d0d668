"""Paddle 2's programs: `.pdmodel` or `__model__`, in protobuf."""

import functools
from typing import Any

import numpy as np

from oarlock._core import dtypes
from oarlock._formats.files import MAX_RANK, BadFile
from oarlock._formats.programs import (
    MAX_DEPTH,
    Block,
    Double,
    Floats,
    Long,
    Operation,
    SavedProgram,
    Sizes,
    Type,
)
from oarlock._formats.records import DTYPES, code_of

# The fields that we use, as "number name type"; a star marks a repeated one. The checksum is our
# own, and other readers pass over it.
_SCHEMA = {
    "Program": "1 blocks *Block, 4 version Version, 1000 checksum bytes",
    "Version": "1 number int64",
    "Block": "1 index int32, 2 parent int32, 3 variables *Variable, 4 ops *Op",
    "Variable": "1 name string, 2 type Kind, 3 persistable bool, 5 is_parameter bool, "
    "6 stop_gradient bool",
    "Kind": "1 code int32, 3 dense Dense",
    "Dense": "1 tensor Tensor, 2 levels int32",
    "Tensor": "1 dtype int32, 2 dims *int64",
    "Op": "1 inputs *Slot, 2 outputs *Slot, 3 name string, 4 attrs *Attribute",
    "Slot": "1 name string, 2 variables *string",
    "Attribute": "1 name string, 2 kind int32, 3 int int32, 4 float float, 5 string bytes, "
    "6 ints *int32, 7 floats *float, 8 strings *bytes, 10 bool bool, 11 bools *bool, "
    "12 block int32, 13 long int64, 14 blocks *int32, 15 longs *int64, 16 doubles *double, "
    "17 variable string, 18 variables *string, 19 double double, 20 scalar Scalar, "
    "21 scalars *Scalar",
    "Scalar": "2 bool bool, 3 int int64, 4 real double",
}
# An attribute's kind is the place of its field among these.
_KINDS = [field.split()[1] for field in _SCHEMA["Attribute"].split(",")[2:]]
_DENSE, _FEEDS, _FETCHES, _SCOPES = 7, 9, 10, 11
_WRITTEN_VERSION = 2006000


@functools.cache
def _message() -> Any:
    from google.protobuf import descriptor_pb2, message_factory

    file = descriptor_pb2.FileDescriptorProto(name="pdmodel.proto")
    for name, fields in _SCHEMA.items():
        message = file.message_type.add(name=name)
        for number, field, kind in map(str.split, fields.split(",")):
            entry = message.field.add(name=field, number=int(number))
            entry.label = entry.LABEL_REPEATED if kind[0] == "*" else entry.LABEL_OPTIONAL
            if (kind := kind.lstrip("*")) in _SCHEMA:
                entry.type, entry.type_name = entry.TYPE_MESSAGE, f".{kind}"
            else:
                entry.type = getattr(entry, f"TYPE_{kind.upper()}")
    return message_factory.GetMessages([file])["Program"]


def read(data: bytes) -> SavedProgram:
    from google.protobuf.message import DecodeError

    try:
        message = _message().FromString(data)
    except (DecodeError, UnicodeDecodeError):
        raise BadFile("it is cut short or damaged, or is no program of Paddle's") from None
    if not (blocks := message.blocks):
        raise BadFile("it is no program of Paddle's")
    program = SavedProgram(legacy=True, checksum=_plain(message.checksum) or None)
    program.dated = message.version.number < 3_000_000
    try:
        for variable in (variable for block in blocks for variable in block.variables):
            program.types.setdefault(variable.name, _type(variable.type))
            if not variable.type.dense.levels:
                program.uncut.add(variable.name)
            if variable.persistable and variable.type.code == _DENSE:
                program.parameters[str(variable.name)] = variable.name
        program.body = _block(dict(enumerate(blocks)), 0, 0)
        _take_ends(program)
    except (LookupError, TypeError, UnicodeDecodeError) as error:
        raise BadFile(f"it is damaged: a part is missing or of another kind ({error!r})") from None
    return program


def _type(kind: Any) -> Type | None:
    tensor = kind.dense.tensor
    if kind.code != _DENSE or tensor.dtype not in DTYPES or len(tensor.dims) > MAX_RANK:
        return None
    return Type(dtypes.to_numpy(DTYPES[tensor.dtype]), tuple(max(n, -1) for n in tensor.dims))


def _block(unused: dict[int, Any], index: int, depth: int) -> Block:
    if depth > MAX_DEPTH:
        raise BadFile(f"its branches and loops are nested more than {MAX_DEPTH} deep")
    block = Block()
    for op in unused.pop(index).ops:  # a block has one owner, so none can contain itself
        if not all(isinstance(each.name, str) for each in (*op.attrs, *op.inputs, *op.outputs)):
            raise BadFile("it is damaged: a name is not UTF-8")
        attrs = {attr.name: _attribute(attr) for attr in op.attrs if attr.name != "op_callstack"}
        inputs, outputs = (
            {slot.name: list(slot.variables) for slot in slots} for slots in (op.inputs, op.outputs)
        )
        for attr in op.attrs:  # an attribute that is a variable is an input by another name
            if _KINDS[attr.kind].startswith("variable"):
                inputs[attr.name] = list(attr.variables) or [attr.variable]
                del attrs[attr.name]
        # The second of a `pylayer`'s blocks is its backward function.
        owned = [attrs["sub_block"]] if "sub_block" in attrs else attrs.get("blocks", [])[:1]
        inner = [_block(unused, at, depth + 1) for at in owned]
        block.operations.append(Operation(str(op.name), inputs, outputs, attrs, inner))
    return block


def _attribute(attr: Any) -> Any:
    kind = _KINDS[attr.kind]
    value = getattr(attr, kind)
    if attr.name.endswith("dtype") and kind == "int":
        return dtypes.to_numpy(DTYPES[value]) if value in DTYPES else None
    return [_plain(item) for item in value] if kind.endswith("s") else _plain(value)


def _plain(value: Any) -> Any:
    if hasattr(value, "ListFields"):
        return value.ListFields()[0][1]
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def _take_ends(program: SavedProgram) -> None:
    """Move feeds and fetches out of the body."""
    operations = program.body.operations
    ends = [op for op in operations if op.name in ("feed", "fetch")]
    for op in sorted(ends, key=lambda op: op.attrs["col"]):
        if op.name == "feed":
            program.feeds[op.outputs["Out"][0]] = op.outputs["Out"][0]
        else:
            program.fetches.append((op.inputs["X"][0], op.inputs["X"][0]))
    program.body.operations = [op for op in operations if op.name not in ("feed", "fetch")]


def write(program: SavedProgram) -> bytes:
    """A variable that has no type is written as the scope of a block."""
    message = _message()(version={"number": _WRITTEN_VERSION})
    if program.checksum:
        message.checksum = program.checksum.encode()
    first = message.blocks.add(index=0, parent=-1)
    for name, code in ("feed", _FEEDS), ("fetch", _FETCHES):
        first.variables.add(name=name, type={"code": code}, persistable=True)
    for name in program.parameters:
        flags = {"persistable": True, "is_parameter": True, "stop_gradient": name in program.frozen}
        first.variables.add(name=name, type=_written_type(program.types[name]), **flags)
    feeds = [
        Operation("feed", {"X": ["feed"]}, {"Out": [name]}, {"col": column})
        for column, name in enumerate(program.feeds)
    ]
    fetches = [
        Operation("fetch", {"X": [name]}, {"Out": ["fetch"]}, {"col": column})
        for column, (name, _) in enumerate(program.fetches)
    ]
    declared = {variable.name for variable in first.variables}

    def fill(block: Any, operations: list[Operation]) -> None:
        for op in operations:
            for name in (name for names in op.outputs.values() for name in names):
                if name not in declared:
                    block.variables.add(name=name, type=_written_type(program.types.get(name)))
                    declared.add(name)
            inputs, outputs = (
                [{"name": slot, "variables": names} for slot, names in slots.items()]
                for slots in (op.inputs, op.outputs)
            )
            attrs = [_written_attribute(name, value) for name, value in op.attrs.items()]
            written = block.ops.add(name=op.name, inputs=inputs, outputs=outputs, attrs=attrs)
            for inner in op.blocks:
                own = message.blocks.add(index=len(message.blocks), parent=block.index)
                written.attrs.add(name="sub_block", kind=_KINDS.index("block"), block=own.index)
                fill(own, inner.operations)

    fill(first, [*feeds, *program.body.operations, *fetches])
    return message.SerializeToString()


def _written_type(kind: Type | None) -> dict[str, Any]:
    if kind is None:
        return {"code": _SCOPES}
    return {"code": _DENSE, "dense": {"tensor": {"dtype": code_of(kind.dtype), "dims": kind.shape}}}


def _written_attribute(name: str, value: Any) -> dict[str, Any]:
    fields = {bool: "bool", int: "int", Long: "long", float: "float", Double: "double"}
    if isinstance(value, str):
        field, value = "string", value.encode()
    elif isinstance(value, np.dtype):
        field, value = "int", code_of(value)
    elif isinstance(value, Sizes | Floats):
        field = "longs" if isinstance(value, Sizes) else "floats"
    elif isinstance(value, list | tuple):
        field = f"{fields[type(value[0]) if value else int]}s"
    else:
        field = fields[type(value)]
    return {"name": name, "kind": _KINDS.index(field), field: value}
