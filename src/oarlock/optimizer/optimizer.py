"""What all optimizers share: groups, the learning rate, clipping, decay and the step.

Note [Hooks of an optimizer]
Libraries subclass optimizers through Paddle's underscored methods, so those keep Paddle's names
and arguments. `_append_optimize_op` is the only way to an update, eagerly and in a Program, and is
called once for each parameter. While it runs, a group's options are in the optimizer's attributes.

Shared arguments:
    loss: The tensor to minimize.
    startup_program: Not used. State is made in the default start-up Program.
    no_grad_set: Tensors, or their names, that are not updated. In a Program no gradient flows
        through them.
"""

from __future__ import annotations

import contextlib
import numbers
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol

import numpy as np

import oarlock
from oarlock import _ops as ops
from oarlock._autograd import walk
from oarlock._autograd.rows import Rows, same_rows
from oarlock._autograd.writes import overwrite, update, update_each
from oarlock._backends import places
from oarlock._core import dtypes
from oarlock._core.context import building, recording
from oarlock._core.dispatch import OpFunction
from oarlock._core.outside import outside_graphs
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._graph.program import (
    Program,
    default_main_program,
    in_dynamic_mode,
    in_static_mode,
)
from oarlock._graph.training import rate_from, traced_training
from oarlock._typing import NumberLike
from oarlock.optimizer import _checkpoint
from oarlock.optimizer._accumulators import Accumulators, is_half
from oarlock.optimizer.lr import LRScheduler
from oarlock.regularizer import L2Decay, WeightDecayRegularizer

Pair = tuple[Tensor, Tensor]
Group = dict[str, Any]
Rate = float | np.floating | LRScheduler
Parameters = Iterable[Tensor] | Iterable[Group] | None
Decay = NumberLike | WeightDecayRegularizer | None
Clip = Callable[[list[Pair]], Any] | None


class OptimizerLike(Protocol):
    """An optimizer, or what wraps one, as those of `distributed.fleet` do."""

    def step(self) -> Any: ...
    def minimize(self, *args: Any, **kwargs: Any) -> Any: ...


def _regularizer(weight_decay: Any) -> Any:
    if isinstance(weight_decay, numbers.Real | Tensor):
        return L2Decay(float(weight_decay))
    if weight_decay is not None and not callable(weight_decay):
        raise TypeError(f"weight_decay must be a number or a regularizer, got {weight_decay!r}")
    return weight_decay


class Optimizer(Accumulators):
    """The base of all optimizers.

    A step of training is `loss.backward()`, `step()` and `clear_grad()`. In static mode,
    `minimize(loss)` adds all that to the Program. A subclass defines
    `_append_optimize_op(block, param_and_grad)`, which updates one parameter.

    Example:
        >>> w = paddle.to_tensor([1.0], stop_gradient=False)
        >>> optimizer = paddle.optimizer.SGD(0.5, [{"params": [w], "learning_rate": 0.5}])
        >>> w.sum().backward(); optimizer.step(); optimizer.clear_grad()
        >>> w.item(), w.grad.item()
        (0.75, 0.0)
    """

    _group_options: tuple[str, ...] = ()  # a group's "x" stands in for the attribute `_x`

    def __init__(
        self,
        learning_rate: Rate,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        kind = type(self).__name__
        if isinstance(parameters, Tensor | dict):
            raise TypeError(
                f"{kind}: needs a list of parameters or groups, got a {type(parameters).__name__}"
            )
        if parameters is None and not in_static_mode():
            raise AttributeError(f"{kind}: needs `parameters`, except in static mode")
        if not isinstance(learning_rate, numbers.Real | LRScheduler):
            raise TypeError(
                f"{kind}: learning_rate must be a float or an LRScheduler, got {learning_rate!r}"
            )
        if grad_clip is not None and not callable(grad_clip):
            raise TypeError(f"{kind}: grad_clip must be an nn.ClipGradBy*, got {grad_clip!r}")
        self._learning_rate: Any = learning_rate
        self._grad_clip, self._name = grad_clip, name
        self.regularization = _regularizer(weight_decay)
        self._start_state()
        self._rate: Any = None  # of the step under way: a number, or in a Program a Symbol
        # Updates that one call of a kernel will make together, by their rule, dtype and options.
        self._waiting: dict[Any, list[tuple[Tensor, ...]]] | None = None

        given: list[Any] = [] if parameters is None else list(parameters)
        self._param_groups: list[Any] = []
        self._known: set[Tensor] = set()  # all that the groups have been given
        if given and isinstance(given[0], dict):
            for group in given:
                self._add_param_group(dict(group))
        else:
            self._param_groups = self._distinct(given)
            self._known.update(given)
        self._parameter_list: Any = None if parameters is None else self._param_groups

    # Parameters and groups

    def _distinct(self, parameters: Iterable[Any]) -> list[Tensor]:
        """A weight that two layers share is updated once."""
        parameters = list(parameters)
        for param in parameters:
            if not isinstance(param, Tensor):
                raise TypeError(
                    f"{type(self).__name__}: parameters must be tensors, got {type(param).__name__}"
                )
        return list(dict.fromkeys(parameters))

    def _groups(self) -> list[Group]:
        groups = self._param_groups
        return groups if groups and isinstance(groups[0], dict) else [{"params": groups}]

    def _all_parameters(self) -> list[Tensor]:
        return [param for group in self._groups() for param in group["params"]]

    def _add_param_group(self, param_group: Group) -> None:
        given = param_group["params"]
        if isinstance(given, set):
            raise TypeError("the parameters of a group need an order; got a set, pass a list")
        params = param_group["params"] = self._distinct(
            [given] if isinstance(given, Tensor) else given
        )
        if (again := self._known.intersection(params)) and again & set(self._all_parameters()):
            raise ValueError("some parameters appear in more than one parameter group")
        self._known.update(params)
        if self._param_groups and isinstance(self._param_groups[0], Tensor):
            self._param_groups[:] = [{"params": list(self._param_groups)}]
        param_group.setdefault("grad_clip", self._grad_clip)
        if "weight_decay" not in self._group_options:
            regularizer = _regularizer(param_group.setdefault("weight_decay", self.regularization))
            for param in params:
                param.regularizer = regularizer
        for param in params:
            vars(param).setdefault("optimize_attr", {})["learning_rate"] = param_group.get(
                "learning_rate", 1.0
            )
        self._param_groups.append(param_group)

    @contextlib.contextmanager
    def _options_of(self, group: Group) -> Iterator[None]:
        chosen = {
            f"_{key}": group[key] for key in (*self._group_options, "grad_clip") if key in group
        }
        own = {key: getattr(self, key) for key in chosen}
        try:
            vars(self).update(chosen)
            yield
        finally:
            vars(self).update(own)

    # The learning rate

    @outside_graphs
    def get_lr(self) -> float:
        """The present learning rate."""
        rate = self._learning_rate
        return float(rate() if isinstance(rate, LRScheduler) else rate)

    @outside_graphs
    def set_lr(self, value: float) -> None:
        """Change the learning rate to `value`. One that a scheduler controls raises."""
        if not isinstance(value, numbers.Real):
            raise TypeError(f"set_lr: needs a float, got {type(value).__name__}")
        if isinstance(self._learning_rate, LRScheduler):
            raise RuntimeError("set_lr: a scheduler controls this rate; see set_lr_scheduler")
        self._learning_rate = float(value)

    @outside_graphs
    def set_lr_scheduler(self, scheduler: LRScheduler) -> None:
        """Take the learning rate from `scheduler` from now on."""
        if not isinstance(scheduler, LRScheduler):
            raise TypeError(
                f"set_lr_scheduler: needs an LRScheduler, got {type(scheduler).__name__}"
            )
        self._learning_rate = scheduler

    def _global_learning_rate(self, program: Any = None) -> Tensor:
        return ops.host_number(read=self.get_lr, dtype=dtypes.default_float())

    def _rate_of(self, param: Tensor) -> Any:
        attributes = getattr(param, "optimize_attr", None)
        factor = attributes.get("learning_rate", 1.0) if attributes else 1.0
        if isinstance(factor, Tensor):  # a tensor is the rate itself
            return factor._number()
        return self._rate if factor == 1.0 else self._rate * factor

    def _create_param_lr(self, param_and_grad: Pair) -> Tensor:
        param = param_and_grad[0]
        dtype = dtypes.FLOAT64 if param._dtype == dtypes.FLOAT64 else dtypes.FLOAT32
        return ops.full(shape=(), value=self._rate_of(param), dtype=dtype)

    # Steps

    def step(self) -> None:
        """Update each trainable parameter that has a gradient."""
        if in_static_mode():
            raise RuntimeError("step: a Program has no `.grad`; call minimize(loss) in static mode")
        for group in self._groups():
            self._apply(self._with_gradients(group["params"]), group)

    def clear_grad(self, set_to_zero: bool = True) -> None:
        """Make the gradients of the trainable parameters zeros or, without `set_to_zero`, None."""
        for group in self._groups():
            for param in group["params"]:
                if param._node is not None:
                    param.clear_gradient(set_to_zero)

    clear_gradients = clear_grad

    def zero_grad(self, set_to_none: bool = True) -> None:
        """PyTorch's spelling of `clear_grad`, where `set_to_none` is `not set_to_zero`."""
        self.clear_grad(not set_to_none)

    def minimize(
        self,
        loss: Tensor,
        startup_program: Program | None = None,
        parameters: Iterable[Tensor | str] | None = None,
        no_grad_set: Iterable[Tensor | str] | None = None,
    ) -> tuple[list[Any], list[Pair]]:
        """Add the gradients and updates to the Program; eagerly, step after `loss.backward()`.

        Args:
            parameters: The tensors to update, or their names. None means the optimizer's own.

        Returns:
            An empty list, where Paddle has its ops, and the parameters with their gradients.
        """
        pairs = self.backward(loss, startup_program, parameters, no_grad_set)
        return self._apply_optimize(loss, startup_program, pairs), pairs

    def backward(
        self,
        loss: Tensor,
        startup_program: Program | None = None,
        parameters: Iterable[Tensor | str] | None = None,
        no_grad_set: Iterable[Tensor | str] | None = None,
        callbacks: Sequence[object] | None = None,
    ) -> list[Pair]:
        """The first half of `minimize`: pairs of a parameter and its gradient.

        Eagerly these are the gradients that `loss.backward()` has left.

        Args:
            parameters: The tensors to pair, or their names. None means the optimizer's own.
            callbacks: Must be None.
        """
        if not isinstance(loss, Tensor):
            raise TypeError(f"minimize: the loss must be a tensor, got {type(loss).__name__}")
        if callbacks:
            raise Unsupported("Optimizer.backward: callbacks must be None")
        program = default_main_program()
        chosen, blocked = (
            [program.var(x) if isinstance(x, str) else x for x in items or ()]
            for items in (parameters, no_grad_set)
        )
        if not chosen:
            everything = self._parameter_list is None
            chosen = program.all_parameters() if everything else self._all_parameters()
        skipped = set(blocked)
        chosen = [x for x in self._distinct(chosen) if x._node is not None and x not in skipped]
        if in_dynamic_mode() or ((training := traced_training()) and training.has_backward):
            return self._with_gradients(chosen)
        found = walk.gradients([loss], chosen, None, create_graph=True, blocked=blocked)
        pairs = [(x, g) for x, g in zip(chosen, found, strict=True) if g is not None]
        for param, grad in pairs:
            grad.name = f"{param.name}@GRAD"
        return pairs

    def apply_gradients(self, params_grads: Iterable[tuple[Tensor, Any]]) -> list[Any]:
        """The second half of `minimize`: clip, add the decay and update.

        `params_grads` holds pairs of a parameter and its gradient, as `backward` gives them.
        """
        grads = {x: g for x, g in params_grads if g is not None and x._node is not None}
        for group in self._groups():
            if len(group) > 1:
                self._apply([(x, grads.pop(x)) for x in group["params"] if x in grads], group)
        self._apply(list(grads.items()), {})
        return []

    def _apply_optimize(
        self, loss: Any, startup_program: Any, params_grads: Any, param_group_idx: int = 0
    ) -> list[Any]:
        if not isinstance(params_grads, dict):
            return self.apply_gradients(params_grads)
        self._apply(params_grads["params"], params_grads)
        return []

    @staticmethod
    def _with_gradients(params: list[Tensor]) -> list[Pair]:
        return [(x, g) for x in params if x._node is not None and (g := x.grad) is not None]

    def _apply(self, pairs: list[Pair], group: Group) -> None:
        if not pairs:
            return
        with recording(False), self._options_of(group), places.placed_on(pairs[0][0].place):
            sparse = {param: g for param, g in pairs if type(g) is Rows}
            if self._grad_clip is not None:
                pairs = self._grad_clip(pairs)
            default = None if "weight_decay" in group else self.regularization
            pairs = self.append_regularization_ops(pairs, default)
            if sparse:  # a lazy step keeps to the rows, whatever has made the gradient dense
                pairs = [(x, same_rows(sparse.get(x), g)) for x, g in pairs]
            self._create_optimization_pass(pairs)

    def _create_optimization_pass(self, parameters_and_grads: list[Pair]) -> list[Any]:
        block = default_main_program().global_block()
        self._prepare([param for param, _ in parameters_and_grads])
        self._rate = rate_from(lambda: self.get_lr())
        # An override may look at what its `super()` did, so only our own updates wait.
        own = getattr(self._append_optimize_op, "__module__", "").startswith("oarlock.")
        waiting = self._waiting = {} if own and not building() else None
        try:
            for pair in parameters_and_grads:
                self._append_optimize_op(block, pair)
            self._waiting = None
            for (rule, _, *attrs), inputs in (waiting or {}).items():
                update_each(rule, inputs, **dict(attrs))
            self._finish_update(block, parameters_and_grads)
        finally:
            self._waiting = self._rate = None
        return []

    def append_regularization_ops(
        self, parameters_and_grads: list[Pair], regularization: WeightDecayRegularizer | None = None
    ) -> list[Pair]:
        """Pairs of a parameter and its gradient, with the term of a regularizer added to each.

        Args:
            parameters_and_grads: The pairs, as `backward` gives them.
            regularization: The regularizer of the parameters that have none of their own.
        """
        regularized = self._create_regularization_of_grad
        return [(x, regularized(x, g, regularization)) for x, g in parameters_and_grads]

    def _create_regularization_of_grad(
        self, param: Tensor, grad: Tensor, regularization: Any = None
    ) -> Tensor:
        regularizer = getattr(param, "regularizer", None) or regularization
        if regularizer is None or grad is None:
            return grad
        return grad + regularizer(self._master_of(param), grad, None)

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        raise NotImplementedError(f"{type(self).__name__} must define _append_optimize_op")

    def _finish_update(self, block: Any, parameters_and_grads: list[Pair]) -> None:
        """Called once the parameters of a group are updated."""

    def _update(
        self, rule: OpFunction, pair: Pair, state: tuple[Tensor, ...], /, **attrs: Any
    ) -> None:
        """Run `rule` over a parameter and its state, in at least float32."""
        param, grad = pair
        if type(grad) is Rows and self._keeps_to_rows(grad):
            return self._update_rows(rule, param, grad, state, attrs)
        dtype = param._data.dtype
        if dtype.itemsize >= 4 and grad._data.dtype == dtype:
            if self._waiting is None or not rule.op.step:
                update(rule, param, *state, grad, **attrs)
            else:
                key = rule, dtype, *attrs.items()
                self._waiting.setdefault(key, []).append((param, *state, grad))
            return
        wide = ops.cast(self._master_of(param), dtypes.FLOAT32) if is_half(param) else param
        update(rule, wide, *state, ops.cast(grad, wide._dtype), **attrs)
        if wide is not param:
            overwrite(param, wide)

    def _keeps_to_rows(self, grad: Rows) -> bool:
        """Whether a step changes only the rows of this sparse gradient."""
        return False

    def _update_rows(
        self, rule: OpFunction, param: Tensor, grad: Rows, state: tuple[Tensor, ...], attrs: Any
    ) -> None:
        """`_update` of copies of the rows, which are then put back."""
        ids, values = grad.merged()
        master, dtype = self._master_of(param), dtypes.promote(param._dtype, dtypes.FLOAT32)
        wholes = master, *state
        parts = [
            ops.cast(ops.gather(x, ids), dtype) if x._shape == param._shape else x for x in wholes
        ]
        update(rule, *parts, ops.cast(values, dtype), **attrs)
        for whole, part in {**dict(zip(wholes, parts, strict=True)), param: parts[0]}.items():
            if part is not whole:
                update(ops.scatter, whole, ops.cast(part, whole._dtype), ids)

    # Checkpoints

    def state_dict(self) -> dict[str, Any]:
        """The moments, master weights and scheduler state, under Paddle's keys."""
        return _checkpoint.collect(self)

    def sharded_state_dict(self, model_sharded_state_dict: dict[str, Any]) -> dict[str, Any]:
        """The moments and master weights as `ShardedWeight` records, under the model's keys.

        `model_sharded_state_dict` is what the model's `sharded_state_dict()` gave.
        """
        return oarlock.distributed.flex_checkpoint.optimizer_shards(self, model_sharded_state_dict)

    def set_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Resume from a `state_dict`, also in a rebuilt model whose generated names differ."""
        _checkpoint.restore(self, state_dict)

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """PyTorch's spelling of `set_state_dict`: resume from a `state_dict`."""
        self.set_state_dict(state_dict)
