"""Checkpoints of which each rank writes its own part, and which load on any number of ranks.

Shared arguments:
    path: The checkpoint's folder, which all ranks must see.
    unique_id: The number of a checkpoint in that folder; by default the newest.
    aoa_config: Renames and rearranges tensors on the way. Its key "aoa_statements" has a list of
        statements such as `"q^T, k^T -> qk, axis=1"`, and "aoa_config_reverse" runs them backwards.
    safetensors: Whether `path` may also be a folder of whole tensors in that format, with no index.
    key: The tensor's name in the state dict.
"""

from oarlock.distributed.flex_checkpoint.assembling import full_param
from oarlock.distributed.flex_checkpoint.loading import load_merged_state_dict, load_state_dict
from oarlock.distributed.flex_checkpoint.metadata import (
    LocalTensorIndex,
    LocalTensorMetadata,
    Metadata,
)
from oarlock.distributed.flex_checkpoint.saving import save_state_dict
from oarlock.distributed.flex_checkpoint.weights import (
    ShardedStateDict,
    ShardedWeight,
    build_sharded_state_dict,
    create_sharded_weight_with_new_local,
    flatten_state_dict,
    make_replicated_sharded_weight,
    make_tp_sharded_weight_for_checkpoint,
    optimizer_shards,
    shard_weight,
)
