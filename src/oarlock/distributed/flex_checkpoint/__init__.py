"""Checkpoints of which each rank writes its own part, and which load on any number of ranks."""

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
