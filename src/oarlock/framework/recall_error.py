"""The messages by which trainers report a run that has gone wrong, for tools that search logs."""

from oarlock._core.tensor import Tensor

AADIFF_ERROR = "PaddleRecall error(101): AAdiff"
LOSS_NAN_ERROR = "PaddleRecall error(102): LossNan"
SHARDING_PAD_NON_ZERO_ERROR = "PaddleRecall error(103): ShardingPadNonZero"
LOSS_INF_ERROR = "PaddleRecall error(104): LossInf"


def check_naninf(tensor: Tensor) -> str | None:
    """The message for a loss that is not finite, or None."""
    if tensor.isnan().any():
        return LOSS_NAN_ERROR
    return LOSS_INF_ERROR if tensor.isinf().any() else None
