"""State dicts that say which part of each tensor this rank holds."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from math import prod
from typing import Any, NamedTuple

from oarlock._core.sizes import Shape, positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.distributed.flex_checkpoint.metadata import LocalTensorMetadata
from oarlock.distributed.group import Group
from oarlock.distributed.topology import model_parallel_group
from oarlock.optimizer import Optimizer


class Slice(NamedTuple):
    """The `_kept` of a parameter that keeps only some of its elements, flat."""

    shape: Shape
    elements: slice


@dataclasses.dataclass(eq=False)
class ShardedWeight:
    """This rank's block of a larger tensor.

    Args:
        local_tensor: The block's elements.
        local_shape: The block's shape.
        global_shape: The shape of the whole tensor.
        global_offset: Where the block begins, on each axis.
        is_flattened: Whether `local_tensor` is flat, and holds only some of the block's elements.
        flattened_range: Which those are, in row-major order.
    """

    key: str
    local_tensor: Tensor = dataclasses.field(repr=False)
    local_shape: Shape
    global_shape: Shape
    global_offset: Shape
    is_flattened: bool = False
    flattened_range: slice | None = None

    def __iter__(self) -> Any:
        return iter(list(vars(self).values())[:5])

    def __getitem__(self, index: int) -> Any:
        return list(self)[index]

    def described(self) -> LocalTensorMetadata:
        offset, shape, whole = (
            tuple(map(int, sizes))
            for sizes in (self.global_offset, self.local_shape, self.global_shape)
        )
        flat = self.flattened_range if self.is_flattened else None
        span = None if flat is None else flat.indices(prod(shape))[:2]
        inside = len(offset) == len(shape) == len(whole) and all(
            0 <= at <= limit - size for at, size, limit in zip(offset, shape, whole, strict=True)
        )
        held = self.local_tensor._shape
        if not inside or prod(held) != (len(range(*span)) if span else prod(shape)):
            raise InvalidArgument(f"a tensor of shape {list(held)} does not fit {self}")
        dtype = self.local_tensor._dtype.name
        return LocalTensorMetadata(offset, shape, dtype, whole, span is not None, span)


ShardedStateDict = dict[str, ShardedWeight]


def make_replicated_sharded_weight(key: str, tensor: Tensor) -> ShardedWeight:
    """A tensor that tensor parallelism does not cut."""
    shape, elements = getattr(tensor, "_kept", None) or (tensor._shape, None)
    flat = tensor._shape != shape
    return ShardedWeight(
        key, tensor, shape, shape, (0,) * len(shape), flat, elements if flat else None
    )


def shard_weight(key: str, weight: Tensor, axis: int, group: Group) -> ShardedWeight:
    """`weight` as this rank's part of a tensor that `group` cuts evenly along `axis`.

    Args:
        group: The ranks that hold the parts, in order.
    """
    shard = make_replicated_sharded_weight(key, weight)
    shape, offset = list(shard.local_shape), list(shard.global_offset)
    axis = positive_axis(axis, len(shape), "shard_weight")
    offset[axis], shape[axis] = shape[axis] * group.rank, shape[axis] * group.nranks
    return dataclasses.replace(shard, global_shape=tuple(shape), global_offset=tuple(offset))


def build_sharded_state_dict(
    state_dict: Mapping[str, Tensor], shard_rules: Mapping[str, int] | None = None, prefix: str = ""
) -> ShardedStateDict:
    """A `ShardedWeight` for each tensor of `state_dict`.

    Args:
        shard_rules: For each key whose tensor the tensor-parallel group cuts, the axis. The other
            tensors are whole on each rank.
        prefix: What to put before each key.
    """
    rules = shard_rules or {}
    return {
        prefix + key: (
            make_tp_sharded_weight_for_checkpoint(prefix + key, x, rules[key])
            if key in rules
            else make_replicated_sharded_weight(prefix + key, x)
        )
        for key, x in state_dict.items()
    }


def make_tp_sharded_weight_for_checkpoint(
    key: str, tensor: Tensor, tensor_parallel_axis: int = 0
) -> ShardedWeight:
    """`shard_weight` in the tensor-parallel group."""
    return shard_weight(key, tensor, tensor_parallel_axis, model_parallel_group())


def create_sharded_weight_with_new_local(
    new_key: str, new_local_tensor: Tensor, reference_tensor: ShardedWeight
) -> ShardedWeight:
    """Another tensor in the place of `reference_tensor`."""
    shard = dataclasses.replace(reference_tensor, key=new_key, local_tensor=new_local_tensor)
    shard.described()
    return shard


def state_shard(key: str, x: Tensor, kind: str, param: Tensor, of: ShardedWeight) -> ShardedWeight:
    """`x`, which an optimizer keeps for `param`: laid out as that is, or a number for all of it."""
    elements = param._kept.elements if hasattr(param, "_kept") else None
    shape = (elements.stop - elements.start,) if elements else param._shape
    if x._shape != shape or kind.endswith("_pow_acc"):
        return make_replicated_sharded_weight(key, x)
    place = of.local_shape, of.global_shape, of.global_offset
    return ShardedWeight(key, x, *place, elements is not None, elements)


def optimizer_shards(optimizer: Optimizer, model: Mapping[str, ShardedWeight]) -> ShardedStateDict:
    """The optimizer's state as `KEY.KIND_0`, where KEY is the model's first for the parameter."""
    keys = {model[key].local_tensor.name: key for key in sorted(model, reverse=True)}
    shards = {}
    for kind, tensors in {**optimizer._accumulators, "w": optimizer._master_weights}.items():
        for param in optimizer._all_parameters():
            if (x := tensors.get(optimizer._label(param))) is None:
                continue
            if param.name not in keys:
                raise KeyError(f"sharded_state_dict: the model has no parameter {param.name}")
            name = f"{keys[param.name]}.{kind}_0"
            shards[name] = state_shard(name, x, kind, param, model[keys[param.name]])
    return shards


def flatten_state_dict(state_dict: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Nested dicts as one with dotted keys, and the path of each of those keys."""
    flat, paths = {}, {}

    def add(value: Any, path: tuple[str, ...]) -> None:
        if isinstance(value, Mapping):
            for name, item in value.items():
                add(item, (*path, str(name)))
        elif not (path and isinstance(value, Tensor | ShardedWeight)):
            raise InvalidArgument(
                "a distributed checkpoint needs dicts of tensors, "
                f"got {type(value).__name__} at {list(path)}"
            )
        elif (key := ".".join(path)) in flat:
            raise InvalidArgument(f"two entries of the state dict are both named {key!r}")
        else:
            flat[key], paths[key] = value, path

    add(state_dict, ())
    return flat, paths


def as_shards(flat: Mapping[str, Any]) -> ShardedStateDict:
    return {
        key: x if isinstance(x, ShardedWeight) else make_replicated_sharded_weight(key, x)
        for key, x in flat.items()
    }
