"""Data parallelism in which a rank keeps only its share of the optimizer's state (stage 1), of the
gradients too (stage 2), and of the parameters too (stage 3).
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.distributed.sharding.models import (
    GroupShardedScaler,
    GroupShardedStage2,
    GroupShardedStage3,
    group_sharded_parallel,
    save_group_sharded_model,
)
from oarlock.distributed.sharding.optimizers import (
    DygraphShardingOptimizer,
    GroupShardedOptimizerStage2,
)

__all__ = ["group_sharded_parallel", "save_group_sharded_model"]
_explain(globals())
