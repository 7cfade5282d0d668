"""Layers whose weight the tensor-parallel group cuts. Before `fleet.init`, a rank has it all.

Shared arguments:
    in_features: The width of the whole input, over all ranks.
    out_features: That of the whole result.
    weight_attr: A `ParamAttr` for this rank's part of the weight, or just its initializer.
    has_bias: Whether to add a bias.
    gather_output: Whether each rank gets all outputs, and not only its own.
    input_is_parallel: Whether each rank is given only its own part of the features.
    fuse_matmul_bias: Only tunes speed in Paddle, and has no effect.
    mp_group: The ranks that share the layer out; by default fleet's tensor-parallel group.
"""

from __future__ import annotations

import contextlib
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck
from oarlock._typing import IntsLike
from oarlock.distributed.flex_checkpoint import shard_weight
from oarlock.distributed.group import Group
from oarlock.distributed.hybrid import regions
from oarlock.distributed.random_streams import MODEL_PARALLEL_RNG, get_rng_state_tracker
from oarlock.distributed.topology import model_parallel_group
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.nn import Layer, functional

__all__ = [
    "ColumnParallelLinear",
    "ColumnSequenceParallelLinear",
    "ParallelCrossEntropy",
    "RowParallelLinear",
    "RowSequenceParallelLinear",
    "VocabParallelEmbedding",
    "dropout",
]


class _Cut(Layer):
    mp_async_allreduce = mp_skip_c_identity = mp_fused_linear_param_grad_add = False

    def __init__(
        self, kind: str, group: Group | None, weight_attr: ParamAttrLike | None, name: str | None
    ) -> None:
        super().__init__(kind)
        self.model_parallel_group = group = model_parallel_group(group)
        self.world_size, self.rank, self.is_mp = group.nranks, group.rank, group.nranks > 1
        self._weight_attr, self._name = weight_attr, name

    def _part_of(self, size: int, name: str) -> int:
        if size % self.world_size:
            raise FailedCheck(
                f"{type(self).__name__}: {name} must be divisible by the {self.world_size} ranks "
                f"of the group, got {size}"
            )
        return size // self.world_size

    def _create_part(self, shape: list[int], axis: int, is_bias: bool = False) -> Any:
        """Each rank draws other numbers for its part."""
        tracker = get_rng_state_tracker()
        has_stream = self.is_mp and MODEL_PARALLEL_RNG in tracker.states_
        with tracker.rng_state() if has_stream else contextlib.nullcontext():
            x: Any = self.create_parameter(
                shape, None if is_bias else self._weight_attr, is_bias=is_bias
            )
        x.is_distributed = self.is_mp
        if self.is_mp:
            x.split_axis = axis
        return x

    _axes: dict[str, int]

    def sharded_state_dict(self, structured_name_prefix: str = "") -> dict[str, Any]:
        state = super().sharded_state_dict(structured_name_prefix)
        for name, axis in self._axes.items():
            if (key := structured_name_prefix + name) in state:
                state[key] = shard_weight(
                    key, state[key].local_tensor, axis, self.model_parallel_group
                )
        return state


class VocabParallelEmbedding(_Cut):
    """An embedding of which each rank has a run of rows.

    Args:
        num_embeddings: The rows of the whole table, which the ranks must divide.
        embedding_dim: The length of a row.
    """

    _axes = {"weight": 0}

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        weight_attr: ParamAttrLike | None = None,
        mp_group: Group | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__("embedding", mp_group, weight_attr, name)
        self.num_embeddings = self.origin_num_embeddings = num_embeddings
        self._size = [self._part_of(num_embeddings, "num_embeddings"), embedding_dim]
        self.vocab_start_index = self.rank * self._size[0]
        self.weight = self._create_part(self._size, 0)

    def forward(self, x: Tensor) -> Tensor:
        if not self.is_mp:
            return functional.embedding(x, self.weight)
        own = regions._c_lookup_table(self.weight, x, self.vocab_start_index, self.num_embeddings)
        return regions._mp_allreduce(own, group=self.model_parallel_group)


class _Column(_Cut):
    _axes = {"weight": 1, "bias": 0}
    linear = staticmethod(functional.linear)

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: ParamAttrLike | None = None,
        has_bias: bool | None = None,
        gather_output: bool = True,
        fuse_matmul_bias: bool = False,
        mp_group: Group | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__("linear", mp_group, weight_attr, name)
        self.gather_output, self.fuse_matmul_bias = gather_output, fuse_matmul_bias
        self.output_size_per_partition = size = self._part_of(out_features, "out_features")
        self.weight = self._create_part([in_features, size], 1)
        self.bias = self._create_part([size], 0, is_bias=True) if has_bias else None


class ColumnParallelLinear(_Column):
    """A linear layer of which each rank has some columns, and so computes some outputs.

    Shapes:
        [..., in_features] gives [..., out_features], or without `gather_output` this rank's part of
        the last axis. The weight is [in_features, out_features / ranks].

    Example:
        >>> from paddle.distributed.fleet.meta_parallel import ColumnParallelLinear
        >>> layer = ColumnParallelLinear(4, 8, gather_output=False)
        >>> list(layer(paddle.ones([3, 4])).shape)  # with two ranks, [3, 4]
        [3, 8]
    """

    def forward(self, x: Tensor) -> Tensor:
        group = self.model_parallel_group
        y = self.linear(regions._c_identity(x, group), self.weight, self.bias)
        return regions._c_concat(y, group) if self.gather_output else y


class ColumnSequenceParallelLinear(_Column):
    """`ColumnParallelLinear` for an input whose first axis the ranks share out."""

    def forward(self, x: Tensor) -> Tensor:
        group = self.model_parallel_group
        y = self.linear(regions.all_gather(x, group), self.weight, self.bias)
        return regions._c_concat(y, group) if self.gather_output else y


class _Row(_Cut):
    _axes = {"weight": 0}
    linear = staticmethod(functional.linear)

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: ParamAttrLike | None = None,
        has_bias: bool = True,
        input_is_parallel: bool = False,
        fuse_matmul_bias: bool = False,
        mp_group: Group | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__("linear", mp_group, weight_attr, name)
        self.in_features, self.out_features = in_features, out_features
        self.input_is_parallel, self.fuse_matmul_bias = input_is_parallel, fuse_matmul_bias
        self.input_size_per_partition = size = self._part_of(in_features, "in_features")
        self.weight = self._create_part([size, out_features], 0)
        self.bias = self._create_bias() if has_bias else None

    def _create_bias(self) -> Any:
        return self.create_parameter([self.out_features], is_bias=True)

    def _sum(self, y: Tensor) -> Tensor:
        return regions._mp_allreduce(y, group=self.model_parallel_group)

    def forward(self, x: Tensor) -> Tensor:
        own = x if self.input_is_parallel else regions._c_split(x, self.model_parallel_group)
        y, bias = self._sum(self.linear(own, self.weight)), self.bias
        return y if bias is None else y + bias.astype(y.dtype)


class RowParallelLinear(_Row):
    """A linear layer of which each rank has some rows. The ranks' products are added.

    Shapes:
        [..., in_features], or with `input_is_parallel` this rank's part of the last axis, gives
        [..., out_features]. The weight is [in_features / ranks, out_features].

    Example:
        >>> from paddle.distributed.fleet.meta_parallel import RowParallelLinear
        >>> layer = RowParallelLinear(8, 2, input_is_parallel=True)
        >>> list(layer(paddle.ones([3, 8])).shape)  # with two ranks, from [3, 4]
        [3, 2]
    """


class RowSequenceParallelLinear(_Row):
    """`RowParallelLinear` with a result whose first axis the ranks share out."""

    mp_scale = None

    def _create_bias(self) -> Any:
        regions.mark_as_sequence_parallel_parameter(bias := super()._create_bias())
        return bias

    def _sum(self, y: Tensor) -> Tensor:
        return regions.reduce_scatter(y, self.model_parallel_group)


class ParallelCrossEntropy(Layer):
    """The cross-entropy of each row, with a last axis of 1, for logits whose classes are cut.

    Args:
        ignore_index: A label whose rows give a loss of 0.
    """

    def __init__(
        self, mp_group: Group | None = None, name: str | None = None, ignore_index: int = -100
    ) -> None:
        super().__init__()
        self.model_parallel_group = group = model_parallel_group(mp_group)
        self.world_size, self.rank = group.nranks, group.rank
        self.name, self.ignore_index = name, ignore_index

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return regions._c_softmax_with_cross_entropy(
            input, label, self.model_parallel_group, ignore_index=self.ignore_index
        )


def dropout(
    x: Tensor,
    p: float = 0.5,
    axis: IntsLike | None = None,
    rng_name: str | None = None,
    training: bool = True,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """`nn.functional.dropout` that draws from the tracker's stream `rng_name`."""
    with get_rng_state_tracker().rng_state(rng_name) if rng_name else contextlib.nullcontext():
        return functional.dropout(x, p, axis, training=training, mode=mode)
