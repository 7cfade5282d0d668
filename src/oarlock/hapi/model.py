"""A network with its training, evaluation and prediction loops.

Shared arguments:
    inputs: The arguments of the network: a tensor or an array, or a list of them.
    labels: What the loss and the metrics get after the outputs, in the same form.
    train_data, eval_data, test_data: A `Dataset`, or what yields batches, such as a `DataLoader`.
        The inputs come first in a sample, and then the labels.
    batch_size: The number of samples in a batch, where the data is a `Dataset`.
    num_workers: The number of processes that read a `Dataset`, or 0 to read in this one.
    log_freq: The steps between two reports of progress.
    verbose: 0 prints nothing, 1 a bar, and 2 a line for each report.
    callbacks: A `paddle.callbacks.Callback`, or a list of them. One of the kind of a default
        replaces that.
    num_iters: The most batches to go through.
    path: The name of the files, without their endings.
"""

from __future__ import annotations

import contextlib
import inspect
import itertools
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

import oarlock
from oarlock import amp, distributed
from oarlock import callbacks as builtin
from oarlock._core import trees
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._graph.program import in_static_mode
from oarlock._typing import DTypeLike, PathLike, TensorData
from oarlock.hapi import replicas, resuming
from oarlock.hapi.inspection import InputSizes, summary
from oarlock.io import DataLoader, Dataset, DistributedBatchSampler, IterableDataset
from oarlock.io.dataset import DatasetLike
from oarlock.metric import Metric
from oarlock.nn import Layer
from oarlock.optimizer.optimizer import OptimizerLike

if TYPE_CHECKING:  # eager training does not load `static`
    from oarlock.static.input_spec import InputSpec

Notify = Callable[..., None]
Data = DatasetLike | Iterable[Any]
Callbacks = builtin.Callback | Sequence[builtin.Callback] | None
Specs: TypeAlias = "InputSpec | Sequence[InputSpec] | None"
_CASTING_OPTIONS = ("level", "dtype", "custom_white_list", "custom_black_list")


def _listed(items: Any) -> list[Any]:
    return [] if items is None else trees.as_list(items)


def _tensors(items: Any) -> list[Tensor]:
    return [x if isinstance(x, Tensor) else oarlock.to_tensor(x) for x in _listed(items)]


def _loader(
    data: Any, batch_size: int, workers: int, shuffle: bool = False, drop_last: bool = False
) -> Any:
    if isinstance(data, IterableDataset):
        return DataLoader(data, batch_size=batch_size, drop_last=drop_last, num_workers=workers)
    if isinstance(data, Dataset):
        sampler = DistributedBatchSampler(data, batch_size, shuffle=shuffle, drop_last=drop_last)
        return DataLoader(data, batch_sampler=sampler, num_workers=workers)
    return data


def _steps(loader: Any, limit: int | None = None) -> int | None:
    with contextlib.suppress(TypeError):
        return len(loader) if limit is None else min(len(loader), limit)
    return limit


class Model:
    """Trains, evaluates and runs `network`. If that is under `to_static`, so is each training step.

    Args:
        inputs: An `InputSpec` for each input. They tell how many fields of a batch are inputs, and
            give the shapes for `summary` and for `save(training=False)`.
        labels: An `InputSpec` for each label. Without any spec, the network gets as many fields as
            its `forward` must have.
    """

    def __init__(
        self,
        network: Layer,
        inputs: Specs | dict[str, InputSpec] | None = None,
        labels: Specs | None = None,
    ) -> None:
        if in_static_mode():
            raise Unsupported("Model: needs eager mode; call paddle.disable_static() first")
        if isinstance(inputs, dict):
            inputs = [inputs[name] for name in inspect.signature(network.forward).parameters]
        self.network, self._inputs, self._labels = network, _listed(inputs), _listed(labels)
        self.mode, self.stop_training = "train", False
        self._seen_inputs: list[tuple[list[int | None], Any]] = []
        self._parallel: distributed.DataParallel | None = None  # from the first training step on
        self._join = replicas.Joiner()
        self._traced_step: Any = None
        self.prepare()

    def prepare(
        self,
        optimizer: OptimizerLike | None = None,
        loss: Callable[..., Any] | None = None,
        metrics: Metric | Sequence[Metric] | None = None,
        amp_configs: str | dict[str, Any] | None = None,
    ) -> None:
        """Set what training and evaluation need.

        Args:
            optimizer: What updates the parameters. Only training needs it.
            loss: A layer or a function of the outputs and then the labels.
            metrics: A `paddle.metric.Metric`, or a list of them.
            amp_configs: For mixed precision, a level such as "O1"; or a dict of `amp.auto_cast`'s
                "level", "dtype" and two lists, and of the arguments of `amp.GradScaler`.
        """
        if loss is not None and not callable(loss):
            raise TypeError(f"prepare: loss must be a layer or a function, got {loss!r}")
        for metric in _listed(metrics):
            if not isinstance(metric, Metric):
                raise TypeError(f"prepare: needs instances of paddle.metric.Metric, got {metric!r}")
        self._optimizer: Any = optimizer
        self._loss, self._metrics = loss, _listed(metrics)
        options: dict[str, Any] = (
            {"level": amp_configs or "O0"}
            if not isinstance(amp_configs, dict)
            else {"level": "O1", **amp_configs}
        )
        self._casting: dict[str, Any] = {
            name: options.pop(name) for name in _CASTING_OPTIONS if name in options
        }
        self._scaler = amp.GradScaler(self._casting["level"] != "O0", **options)
        amp.decorate(
            self.network, optimizer, self._casting["level"], self._casting.get("dtype", "float16")
        )

    def parameters(self, *args: Any, **kwargs: Any) -> Any:
        """The network's parameters."""
        return self.network.parameters(*args, **kwargs)

    def _begin(self, mode: str, inputs: Any) -> list[Tensor]:
        self.mode = mode
        self.network.train() if mode == "train" else self.network.eval()
        inputs = _tensors(inputs)
        self._seen_inputs = [([None, *x.shape[1:]], x.dtype) for x in inputs]
        return inputs

    def _forward(self, inputs: list[Tensor]) -> list[Tensor]:
        with amp.auto_cast(**self._casting):
            return trees.as_list(self.network(*inputs))

    def _losses(self, fields: list[Tensor]) -> list[Tensor]:
        return [] if self._loss is None else trees.as_list(self._loss(*fields))

    def _scores(self, fields: list[Tensor]) -> list[Any]:
        """What the update of each metric returned."""
        with oarlock.no_grad():
            return [
                metric.update(*map(np.asarray, trees.as_list(metric.compute(*fields))))
                for metric in self._metrics
            ]

    def _results(self, losses: list[Tensor], scores: list[Any]) -> Any:
        arrays = [loss.numpy() for loss in losses]
        return (arrays, scores) if arrays and scores else arrays or scores

    def train_batch(
        self, inputs: TensorData, labels: TensorData | None = None, update: bool = True
    ) -> Any:
        """One step of training.

        Args:
            update: Whether the optimizer steps. If not, the gradients add up for a later call.

        Returns:
            A list of losses, paired with a list of metrics if there are any.
        """
        if self._optimizer is None or self._loss is None:
            raise RuntimeError("Model: training needs an optimizer and a loss; call prepare first")
        if self._parallel is None and distributed.get_world_size() > 1:
            self._parallel = replicas.parallel(self.network)
        inputs, labels = self._begin("train", inputs), _tensors(labels)
        outputs, losses = self._learner()(inputs, labels, bool(update))
        return self._results(losses, self._scores(outputs + labels))

    def _learner(self) -> Callable[..., Any]:
        """The whole step is traced if the network is, in the mode that keeps to eager results."""
        if getattr(self.network.forward, "full_graph", True) or self._parallel is not None:
            return self._learn
        self._traced_step = self._traced_step or oarlock.jit.to_static(self._learn)
        return self._traced_step

    def _learn(self, inputs: list[Tensor], labels: list[Tensor], update: bool) -> Any:
        outputs = self._forward(inputs)
        losses = self._losses(outputs + labels)
        with (
            contextlib.nullcontext()
            if update or self._parallel is None
            else self._parallel.no_sync()
        ):
            self._scaler.scale(sum(losses[1:], losses[0])).backward()
        if update:
            self._scaler.step(self._optimizer)
            self._scaler.update()
            self.network.clear_gradients()
        return [y.detach() if isinstance(y, Tensor) else y for y in outputs], losses

    def eval_batch(self, inputs: TensorData, labels: TensorData | None = None) -> Any:
        """What `train_batch` returns, in evaluation mode and without a step."""
        with oarlock.no_grad():
            outputs = self._forward(self._begin("eval", inputs))
            fields = self._join(outputs + _tensors(labels), inputs)
            return self._results(self._losses(fields), self._scores(fields))

    def predict_batch(self, inputs: TensorData) -> list[np.ndarray]:
        """The network's outputs, as arrays."""
        with oarlock.no_grad():
            outputs = self._forward(self._begin("test", inputs))
            return [output.numpy() for output in self._join(outputs, inputs)]

    @contextlib.contextmanager
    def _joining(self, loader: Any) -> Iterator[None]:
        """A block in which each rank evaluates or predicts a share, and gets the whole result."""
        outer, self._join = self._join, replicas.Joiner(loader)
        try:
            yield
        finally:
            self._join = outer

    def _metric_names(self) -> list[str]:
        names = [name for metric in self._metrics for name in trees.as_list(metric.name())]
        return names if self._loss is None else ["loss", *names]

    def _split(self, batch: Any, labelled: bool = True) -> tuple[list[Any], list[Any]]:
        """Inputs and labels. Without specs, the network gets as many fields as it must have."""
        fields = trees.leaves(batch)
        count = len(self._inputs)
        if not count and self._labels and labelled:
            count = len(fields) - len(self._labels)
        if not count:
            parameters = inspect.signature(self.network.forward).parameters.values()
            count = sum(
                p.kind is p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in parameters
            )
        return fields[: count or 1], fields[count or 1 :]

    def _notifier(self, given: Any, defaults: list[Any], **params: Any) -> Notify:
        """A sender of events to the callbacks. A given one replaces the default of its kind."""
        given = _listed(given)
        kept = [one for one in defaults if not any(isinstance(x, type(one)) for x in given)]
        callbacks = sorted(given + kept, key=lambda x: not isinstance(x, builtin.ProgBarLogger))
        if distributed.get_rank():  # the first rank speaks for all
            reporters = builtin.ProgBarLogger, builtin.VisualDL
            callbacks = [x for x in callbacks if not isinstance(x, reporters)]
        for callback in callbacks:
            callback.set_model(self)
            callback.set_params({**params, "metrics": self._metric_names()})

        def notify(event: str, *arguments: Any) -> None:
            for callback in callbacks:
                getattr(callback, event)(*arguments)

        return notify

    def _run_epoch(
        self, mode: str, batches: Iterable[Any], notify: Notify, run: Callable[..., Any]
    ) -> dict[str, Any]:
        logs: dict[str, Any] = {}
        for metric in self._metrics:
            metric.reset()
        for step, batch in enumerate(batches):
            notify(f"on_{mode}_batch_begin", step, logs)
            inputs, labels = self._split(batch)
            results = run(step, inputs, labels)
            values = [x for metric in self._metrics for x in trees.as_list(metric.accumulate())]
            if self._loss is not None:
                losses = results[0] if self._metrics else results
                values.insert(0, [float(np.mean(loss)) for loss in losses])
            logs.update(zip(self._metric_names(), values, strict=True))
            logs.update(step=step, batch_size=len(inputs[0]))
            notify(f"on_{mode}_batch_end", step, logs)
            if mode == "train" and self.stop_training:
                break
        return logs

    def _evaluate(self, loader: Any, notify: Notify, limit: int | None = None) -> dict[str, Any]:
        notify("on_eval_begin", {"steps": _steps(loader, limit), "metrics": self._metric_names()})
        batches = itertools.islice(loader, limit)
        with self._joining(loader):
            logs = self._run_epoch(
                "eval", batches, notify, lambda _, *batch: self.eval_batch(*batch)
            )
        notify("on_eval_end", logs)
        return logs

    def fit(
        self,
        train_data: Data | None = None,
        eval_data: Data | None = None,
        batch_size: int | Sequence[int] = 1,
        epochs: int = 1,
        eval_freq: int = 1,
        log_freq: int = 10,
        save_dir: PathLike | None = None,
        save_freq: int = 1,
        verbose: int = 2,
        drop_last: bool = False,
        shuffle: bool = True,
        num_workers: int = 0,
        callbacks: Callbacks | None = None,
        accumulate_grad_batches: int = 1,
        num_iters: int | None = None,
    ) -> None:
        """Train, and evaluate on `eval_data` if that is given.

        Args:
            batch_size: The number of samples in a batch of a `Dataset`, or a pair for training and
                for evaluation.
            epochs: The number of passes over `train_data`.
            eval_freq: An evaluation follows the first epoch, and then every so many.
            save_dir: The folder for checkpoints. None saves nothing.
            save_freq: A checkpoint follows the first epoch, and then every so many.
            drop_last: Whether training leaves out a `Dataset`'s last batch if it has fewer samples.
            shuffle: Whether training takes a `Dataset` in a new order each epoch.
            accumulate_grad_batches: The batches whose gradients add up for one step of the
                optimizer.
            num_iters: The number of batches to train on in all, in place of `epochs`.
        """
        if train_data is None:
            raise InvalidArgument("fit: needs train_data, got None")
        sizes = trees.as_list(batch_size)
        train = _loader(train_data, sizes[0], num_workers, shuffle, drop_last)
        held_out = _loader(eval_data, sizes[-1], num_workers)
        steps, left = _steps(train, num_iters), num_iters
        if num_iters is not None and steps:
            epochs = -(-num_iters // steps)
        for callback in _listed(callbacks):
            if isinstance(callback, builtin.EarlyStopping):
                callback.save_dir = save_dir or callback.save_dir
        defaults = [
            builtin.ProgBarLogger(log_freq, verbose),
            builtin.ModelCheckpoint(save_freq, save_dir),
            builtin.LRScheduler(),
        ]
        notify = self._notifier(
            callbacks, defaults, batch_size=sizes[0], epochs=epochs, steps=steps, verbose=verbose
        )

        def train_step(step: int, inputs: Any, labels: Any) -> Any:
            update = (step + 1) % accumulate_grad_batches == 0 or step + 1 in (steps, left)
            return self.train_batch(inputs, labels, update)

        self.stop_training = False
        logs: builtin.Logs = {}
        notify("on_train_begin", logs)
        for epoch in range(epochs):
            notify("on_epoch_begin", epoch, {})
            logs = self._run_epoch("train", itertools.islice(train, left), notify, train_step)
            left = None if left is None else left - logs.get("step", -1) - 1
            if self._parallel is not None:  # each rank has its own running statistics
                distributed.sync_params_buffers(self.network, self._parallel.group)
            notify("on_epoch_end", epoch, logs)
            if held_out is not None and epoch % eval_freq == 0:
                logs = self._evaluate(held_out, notify)
            if self.stop_training or left == 0:
                break
        notify("on_train_end", logs)
        if self._parallel is not None:  # so that any rank can read the checkpoints now
            distributed.barrier(self._parallel.group)

    def evaluate(
        self,
        eval_data: Data,
        batch_size: int = 1,
        log_freq: int = 10,
        verbose: int = 2,
        num_workers: int = 0,
        callbacks: Callbacks | None = None,
        num_iters: int | None = None,
    ) -> dict[str, Any]:
        """The metrics over all the data and, as in Paddle, the loss of the last batch."""
        notify = self._notifier(
            callbacks, [builtin.ProgBarLogger(log_freq, verbose)], verbose=verbose
        )
        logs = self._evaluate(_loader(eval_data, batch_size, num_workers), notify, num_iters)
        return {name: logs[name] for name in self._metric_names() if name in logs}

    def predict(
        self,
        test_data: Data,
        batch_size: int = 1,
        num_workers: int = 0,
        stack_outputs: bool = False,
        verbose: int = 1,
        callbacks: Callbacks | None = None,
    ) -> list[Any]:
        """For each output, a tuple of its batches, or with `stack_outputs` one array."""
        loader = _loader(test_data, batch_size, num_workers)
        notify = self._notifier(
            callbacks, [builtin.ProgBarLogger(verbose=verbose)], verbose=verbose
        )
        notify("on_predict_begin", {"steps": _steps(loader)})
        batches = []
        logs: builtin.Logs = {}
        with self._joining(loader):
            for step, batch in enumerate(loader):
                notify("on_predict_batch_begin", step, logs)
                inputs, _ = self._split(batch, labelled=False)
                batches.append(self.predict_batch(inputs))
                logs = {"step": step, "batch_size": len(inputs[0])}
                notify("on_predict_batch_end", step, logs)
        notify("on_predict_end", logs)
        outputs = list(zip(*batches, strict=True))
        return [np.concatenate(parts) for parts in outputs] if stack_outputs else outputs

    def _input_specs(self, caller: str) -> list[Any]:
        specs = self._inputs or [oarlock.static.InputSpec(*seen) for seen in self._seen_inputs]
        if not specs:
            raise RuntimeError(
                f"{caller}: needs the shapes of the inputs; give Model `inputs`, or run a batch"
            )
        return specs

    def save(self, path: PathLike, training: bool = True) -> None:
        """Write the model, on rank 0.

        Args:
            training: True writes `path.pdparams` and `path.pdopt`, to resume from. False writes a
                program for inference, as `jit.save` does.
        """
        path = os.fspath(path)
        if not os.path.basename(path):
            raise InvalidArgument(f"save: needs a path that ends in a file name, got {path!r}")
        if distributed.get_rank():
            return
        if not training:
            oarlock.jit.save(self.network, path, self._input_specs("save"))
            return
        state = None if self._optimizer is None else self._optimizer.state_dict()
        resuming.save_pair(path, self.network.state_dict(), state)

    def load(
        self, path: PathLike, skip_mismatch: bool = False, reset_optimizer: bool = False
    ) -> None:
        """Read the parameters and the optimizer's state that `save` wrote.

        Args:
            skip_mismatch: Whether a parameter that is absent or does not fit only warns.
            reset_optimizer: Whether to leave the optimizer's state unread.
        """
        path = os.fspath(path).removesuffix(".pdparams").removesuffix(".pdopt")
        (stored, mark), matching = resuming.load_parameters(path), {}
        for key, own in self.network.state_dict().items():
            if key in stored and list(stored[key].shape) == own.shape:
                matching[key] = stored[key]
                continue
            got = list(stored[key].shape) if key in stored else "none"
            problem = f"load: {key} needs shape {list(own.shape)}, and {path}.pdparams has {got}"
            if not skip_mismatch:
                raise InvalidArgument(problem)
            warnings.warn(problem, stacklevel=2)
        resumes = not reset_optimizer and self._optimizer is not None
        if resumes and (state := resuming.load_optimizer_state(path, mark)) is not None:
            self._optimizer.set_state_dict(state)
        self.network.set_state_dict({**self.network.state_dict(), **matching})

    def summary(
        self,
        input_size: InputSizes | None = None,
        dtype: DTypeLike | Sequence[DTypeLike] | None = None,
    ) -> dict[str, np.int64]:
        """Print a table of the layers, and return the numbers of parameters.

        Args:
            input_size: The shape of the input, or a list of shapes. None takes them from the specs,
                or else from the last batch.
            dtype: The dtype of all inputs, or one for each.
        """
        return summary(self.network, input_size or self._input_specs("summary"), dtype)
