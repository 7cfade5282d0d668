"""Running micro-batches through the stages of a pipeline.

Note [One forward, one backward]
A stage first runs one forward for each stage after it, and then alternates. So it holds the
activations of at most as many micro-batches as there are stages. Sends never wait, and each
direction between two stages carries one kind of message in one order, so no two stages can wait
for each other.

Shared arguments:
    data: One batch, in a form that `PipelineParallel` describes.
    scaler: A `GradScaler` for the loss.
    loss_fn_idx: Which of the `PipelineLayer`'s loss functions to use, if it has a list.
    return_micro_batch_loss: Whether to return the loss of each micro-batch, and not their mean.
    static_scheduler: Must be False.
    return_host_tensor: Whether to move the results to the host.
"""

from __future__ import annotations

import collections
import pickle
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from oarlock import autograd
from oarlock._backends.placement import on_host, put
from oarlock._backends.places import current_place
from oarlock._core import trees
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import FailedCheck, Unsupported
from oarlock.amp import GradScaler
from oarlock.distributed.gradients import gradient_of, set_gradient
from oarlock.distributed.group import Group
from oarlock.distributed.hybrid.models import MetaParallelBase
from oarlock.distributed.hybrid.stages import PipelineLayer
from oarlock.distributed.objects import from_all
from oarlock.distributed.stepping import OptimizerLike, OptimizerOnRanks
from oarlock.distributed.strategy import DistributedStrategy
from oarlock.distributed.topology import HybridCommunicateGroup
from oarlock.optimizer.lr import LRScheduler

__all__ = ["PipelineDatasetPreprocessor", "PipelineParallel"]


class _Outline:
    def __init__(self, x: Tensor) -> None:
        self.shape, self.dtype, self.stop_gradient = x._shape, x._dtype, x.stop_gradient


class _Pipe:
    """Carries nested tensors and other values. Their outline goes ahead, so shapes may vary."""

    def __init__(self, group: Group) -> None:
        self.channel = (
            group.channel.duplicate("PipelineParallel") if group.nranks > 1 else group.channel
        )

    def send(self, tree: Any, stage: int) -> None:
        outline = trees.map_leaves(lambda x: _Outline(x) if isinstance(x, Tensor) else x, tree)
        text = np.frombuffer(pickle.dumps(outline), np.uint8)
        arrays = [on_host(x._array()) for x in trees.leaves(tree) if isinstance(x, Tensor)]
        for array in (np.array(text.size), text, *arrays):
            self.channel.send(np.asarray(array, order="C"), stage, sync=False)

    def receive(self, stage: int) -> Any:
        def filled(shape: Any, dtype: Any) -> np.ndarray:
            self.channel.receive(array := np.empty(shape, dtype), stage, lambda: None, sync=True)
            return array

        def leaf(outline: Any) -> Any:
            if not isinstance(outline, _Outline):
                return outline
            x = wrap(put(filled(outline.shape, outline.dtype), current_place()))
            x.stop_gradient = outline.stop_gradient
            return x

        return trees.map_leaves(leaf, pickle.loads(filled(filled((), np.int64), np.uint8).data))


def _with_history(tree: Any) -> list[Tensor]:
    return [x for x in trees.leaves(tree) if isinstance(x, Tensor) and not x.stop_gradient]


class PipelineDatasetPreprocessor(NamedTuple):
    """Data that `function()` gives once the batch begins."""

    function: Callable[[], Any]


class PipelineParallel(MetaParallelBase):
    """Trains a `PipelineLayer` on batches of `accumulate_steps` micro-batches.

    The data is `[inputs, labels]`, or an iterator of such micro-batches. Each of the two is a
    tensor to cut along its first axis, a list with an item for each micro-batch, or a tuple or dict
    of those. Only the first stage reads the inputs, and only the last the labels.
    """

    _dp_comm_overlap = _sharding_comm_overlap = False

    def __init__(
        self, layers: PipelineLayer, hcg: HybridCommunicateGroup, strategy: DistributedStrategy
    ) -> None:
        if not isinstance(layers, PipelineLayer):
            raise TypeError(f"a pipeline needs a PipelineLayer, got {type(layers).__name__}")
        super().__init__(layers, hcg, strategy)
        self.micro_batch_size = strategy.pipeline_configs["micro_batch_size"]
        self.accumulate_steps = strategy.pipeline_configs["accumulate_steps"]
        self._delay_scale_loss = strategy.hybrid_configs["pp_configs"].delay_scale_loss
        self.pp_group, self._chunk_2_comm_buffers = hcg.get_pipe_parallel_group(), dict[int, Any]()
        self.stage_id, self.num_stages = self.pp_group.rank, self.pp_group.nranks
        self._pipe = _Pipe(self.pp_group)

    def is_pipeline_first_stage(self, ignore_virtual: bool = False) -> bool:
        return self.stage_id == 0

    def is_pipeline_last_stage(self, ignore_virtual: bool = False) -> bool:
        return self.stage_id == self.num_stages - 1

    def _micro_batch(self, data: Any, index: int) -> Any:
        count, size = self.accumulate_steps, self.micro_batch_size
        if isinstance(data, tuple):
            return tuple(self._micro_batch(item, index) for item in data)
        if isinstance(data, dict):
            return {key: self._micro_batch(item, index) for key, item in data.items()}
        length = count * size if isinstance(data, Tensor) else count
        if isinstance(data, list | Tensor) and len(data) != length:
            raise FailedCheck(
                f"a pipeline's batch must be {count} micro-batches (accumulate_steps) of {size} "
                f"(micro_batch_size), got a {type(data).__name__} of length {len(data)}"
            )
        if isinstance(data, Tensor):
            return data[index * size : (index + 1) * size].detach()
        return data[index] if isinstance(data, list) else data

    def _micro_batches(self, data: Any) -> Iterator[Any]:
        data = data.function() if isinstance(data, PipelineDatasetPreprocessor) else data
        first, last = self.is_pipeline_first_stage(), self.is_pipeline_last_stage()
        if isinstance(data, Iterator):
            return data
        if (first or last) and not (isinstance(data, list | tuple) and len(data) == 2):
            raise FailedCheck(f"a pipeline's data must be [inputs, labels], got {data!r:.80}")
        return (
            [
                self._micro_batch(data[at], n) if reads else None
                for at, reads in enumerate((first, last))
            ]
            for n in range(self.accumulate_steps)
        )

    def _forward(self, batches: Iterator[Any], loss_fn: int | None) -> tuple[Any, Any]:
        """What the stage before has sent, and this stage's result or loss."""
        first, last = self.is_pipeline_first_stage(), self.is_pipeline_last_stage()
        x, labels = next(batches) if first or last else (None, None)
        received = None if first else self._pipe.receive(self.stage_id - 1)
        # A layer may write to its input, which it could not do to a leaf.
        inner = trees.map_leaves(lambda x: x.clone() if _with_history(x) else x, received)
        y = self._layers(x if first else inner)
        if not last:
            self._pipe.send(y, self.stage_id + 1)
        elif loss_fn is not None:
            if self._layers._loss_fn[loss_fn] is None:
                raise FailedCheck("the PipelineLayer needs a loss_fn")
            y = self._layers._loss_fn[loss_fn](y, labels)
        return received, y

    def _backward(self, received: Any, y: Any, scaler: Any) -> None:
        if self.is_pipeline_last_stage():
            loss = y if self._delay_scale_loss else y / self.accumulate_steps
            (scaler.scale(loss) if scaler else loss).backward()
        else:
            grads = self._pipe.receive(self.stage_id + 1)
            pairs = [(x, g) for x, g in zip(_with_history(y), grads, strict=True) if g is not None]
            if pairs:
                autograd.backward([x for x, _ in pairs], [g for _, g in pairs])
        if not self.is_pipeline_first_stage():
            self._pipe.send([x.grad for x in _with_history(received)], self.stage_id - 1)

    def _loss_on_all_stages(self, losses: list[Tensor], each: bool) -> Tensor:
        self._pipe.channel.drain()
        own = np.array([x.astype("float32").numpy() for x in losses])
        found = from_all(own, self.pp_group, "the pipeline's loss")[-1]
        return wrap(put(np.array(found if each else found.mean(0)), current_place()))

    def forward_backward_pipeline(
        self,
        data: Any,
        scaler: GradScaler | None = None,
        static_scheduler: bool = False,
        return_micro_batch_loss: bool = False,
        loss_fn_idx: int = 0,
    ) -> Tensor:
        """Add up the gradients of the mean loss, and return that.

        See Note [One forward, one backward]. With the strategy's `delay_scale_loss`, the gradients
        are those of the losses' sum.
        """
        if static_scheduler:
            raise Unsupported("forward_backward_pipeline: static_scheduler must be False")
        batches, losses = self._micro_batches(data), []
        waiting: collections.deque[tuple[Any, Any]] = collections.deque()
        for _ in range(self.accumulate_steps):
            waiting.append(self._forward(batches, loss_fn_idx))
            if self.is_pipeline_last_stage():
                losses.append(waiting[-1][1].detach())
            if len(waiting) == self.num_stages - self.stage_id:
                self._backward(*waiting.popleft(), scaler)
        while waiting:
            self._backward(*waiting.popleft(), scaler)
        self._layers.allreduce_shared_weight_gradients()
        return self._loss_on_all_stages(losses, return_micro_batch_loss)

    def _prepare_training(self, data: Any, optimizer: Any, lr_scheduler: Any) -> Any:
        if not isinstance(optimizer, OptimizerOnRanks) and self.num_stages > 1:
            raise FailedCheck("a pipeline needs the optimizer from fleet.distributed_optimizer")
        self._layers.train()
        return data

    def train_batch(
        self,
        data: Any,
        optimizer: OptimizerLike,
        lr_scheduler: LRScheduler | None = None,
        scaler: GradScaler | None = None,
        loss_fn_idx: int = 0,
        return_micro_batch_loss: bool = False,
    ) -> Tensor:
        """One step of the optimizer and the scheduler. Every stage gets the mean loss."""
        data = self._prepare_training(data, optimizer, lr_scheduler)
        loss = self.forward_backward_pipeline(
            data, scaler, False, return_micro_batch_loss, loss_fn_idx
        )
        for x in self._layers.parameters() if self._delay_scale_loss else ():
            if (grad := gradient_of(x)) is not None:
                set_gradient(x, grad / self.accumulate_steps)
        if scaler:
            scaler.step(optimizer)
            scaler.update()
        else:
            optimizer.step()
        optimizer.clear_grad()
        if lr_scheduler is not None:
            lr_scheduler.step()
        return loss

    def eval_batch(
        self,
        data: Any,
        compute_loss: bool = False,
        loss_fn_idx: int = 0,
        return_host_tensor: bool = False,
    ) -> Any:
        """The mean loss, or else this stage's result for each micro-batch."""
        self._layers.eval()
        batches, loss_fn = self._micro_batches(data), loss_fn_idx if compute_loss else None
        with autograd.no_grad():
            results = [self._forward(batches, loss_fn)[1] for _ in range(self.accumulate_steps)]
        if compute_loss:
            return self._loss_on_all_stages(results if self.is_pipeline_last_stage() else [], False)
        self._pipe.channel.drain()
        if return_host_tensor:
            return trees.map_leaves(lambda x: x.cpu() if isinstance(x, Tensor) else x, results)
        return results
